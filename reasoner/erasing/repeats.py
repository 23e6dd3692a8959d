"""Tells a question or an answer that repeats what is being erased, without having cited it."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import chain

from artifact_bank.artifacts import Artifact
from artifact_bank.form import Fact
from artifact_bank.readings import Confirmation, Correction
from artifact_bank.snapshot import Snapshot
from artifact_bank.terms import Term, fold, plain

_WORD = re.compile(r"\w+(?:[-.:/@]\w+)*")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3})")
_LONGEST_VALUE = 12
# Shorter numbers and words come up by chance.
_SHORTEST_VALUE = 4


class Repeats:
    """A value counts once no live fact has it, so make this after the artifacts have left."""

    def __init__(self, erased: Sequence[Artifact], bank: Snapshot) -> None:
        facts = (artifact.reading for artifact in erased if isinstance(artifact.reading, Fact))
        terms = {term for fact in facts for term in fact.atom.terms}
        self._values = {said: t for t in terms if len(said := _key(plain(t))) >= _SHORTEST_VALUE}
        self._texts = {_key(artifact.text) for artifact in erased if artifact.text}
        self._notes = [_key(a.text) for a in erased if a.text and a.reading is None]
        self._bank, self._is_gone = bank, cache(self._find_gone)

    def are_in(self, texts: Sequence[str]) -> bool:
        return any(map(self._is_in, texts))

    def is_quote(self, guess: str) -> bool:
        """A guess quotes a note without citing it."""
        return any(f" {_key(guess)} " in f" {note} " for note in self._notes)

    def _is_in(self, text: str) -> bool:
        said = _key(text).split()
        ends = ((n, n + size) for n in range(len(said)) for size in range(1, _LONGEST_VALUE + 1))
        values = filter(None, (self._values.get(" ".join(said[a:b])) for a, b in ends))
        return " ".join(said) in self._texts or any(map(self._is_gone, values))

    def _find_gone(self, value: Term) -> bool:
        ends = ([value], None), (None, [value])
        is_stated = any(chain(*(self._bank.facts(None, *end, limit=1) for end in ends)))
        return not is_stated and not (isinstance(value, str) and self._bank.spellings(fold(value)))


def texts_of(test: Artifact) -> list[str]:
    """A standing test's question with its choices, and its answers."""
    reading = test.reading
    assert isinstance(reading, Correction | Confirmation)
    wrong = reading.wrong if isinstance(reading, Confirmation) else ()
    return [reading.question, *reading.choices, *reading.answers, *wrong]


def _key(text: str) -> str:
    return " ".join(_WORD.findall(_THOUSANDS.sub("", fold(text))))
