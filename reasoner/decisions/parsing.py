"""Has the grammar read what a rule says of a cell, such as that it is over twice another."""

import re
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from datetime import date
from string import ascii_lowercase

from artifact_bank.bank import Bank
from artifact_bank.database import MEMORY
from artifact_bank.form import Conditions, Query, atoms_in, renamed, terms_in, variables
from artifact_bank.tasks import NUMBER
from artifact_bank.terms import Kind
from reasoner.answering import knowledge_of
from reasoner.english.askback import ask_back
from reasoner.english.reader import Reader
from reasoner.settings import Settings

ROW = "Row"
"""What a clause's conditions call the row."""

# "Over 5 and under 9" would otherwise be read as over something that is under 9.
_ANOTHER_BOUND = re.compile(
    r" (and|but|or) (?:is )?(?=(?:not? )?(?:over|under|above|below|before|after|at (?:least|most)"
    r"|\w+ than)\b|[<>])"
)


class CellReader:
    """Columns stand in the sentence under made-up nouns, since their names may be any word."""

    def __init__(self, roles: Mapping[str, str], today: date) -> None:
        self._roles, self._today = roles, today
        self._nouns = {column: f"zork{_letters(n)}um" for n, column in enumerate(roles)}
        self._columns = {noun: column for column, noun in self._nouns.items()}

    def cell(self, column: str) -> str:
        return f"{ROW}'s {self._nouns[column]}"

    def read(self, column: str, said: str) -> tuple[Conditions, str] | None:
        """The conditions and their wording. `said` has `cell` for any other column."""
        own = self.cell(column)
        text = own + " " + _ANOTHER_BOUND.sub(lambda m: f" {m[1]} {own} is ", said) + "."
        with closing(Bank(MEMORY)) as empty, empty.reading() as snapshot:
            parsed = Reader(knowledge_of(snapshot, Settings()), "", self._today).question(text)
        queries = (q for reading in parsed.readings if isinstance(reading, tuple) for q in reading)
        if not (query := next(filter(self._is_sound, queries), None)):
            return None
        conditions = renamed(query.given + query.claim, lambda old: self._columns.get(old, old))
        return conditions, self._spoken(self._worded(query) or text[:-1])

    def _is_sound(self, query: Query) -> bool:
        """Beside cells, it may only ask the bank about the thing that a cell names."""
        conditions = query.given + query.claim
        cells = [atom for atom in atoms_in(conditions) if atom.relation in self._columns]
        others = [atom for atom in atoms_in(conditions) if atom not in cells]
        if query.find or query.suppose or not cells or any(ROW in a.terms for a in others):
            return False
        if {*variables(*conditions)} != {*variables(*cells, *others)}:
            return False
        names = [t for t in terms_in(conditions) if isinstance(t, str | Kind) and t != ROW]
        of_numbers = all(self._roles[self._columns[atom.relation]] == NUMBER for atom in cells)
        return not (of_numbers and (others or names))

    def _worded(self, query: Query) -> str | None:
        def part(claim: Conditions) -> str:
            given = (atom for atom in query.given if {*variables(atom)} & {*variables(*claim)})
            return ask_back(replace(query, claim=claim, given=(*given,)), str)

        parts = [part((claim,)) for claim in query.claim]
        if not all(t.startswith("Is it true that ") and " is X" not in t for t in parts):
            return None
        return " and ".join(text.removeprefix("Is it true that ").rstrip("?") for text in parts)

    def _spoken(self, wording: str) -> str:
        for noun, column in self._columns.items():
            spoken = f"the {column.replace('_', ' ')}"
            wording = re.sub(rf"{ROW}'s {noun}|the {noun} of {ROW}", spoken, wording)
        return wording


def _letters(number: int) -> str:
    return "".join(ascii_lowercase[int(digit)] for digit in str(number))
