"""Takes a period off a lesson ("From 1 June 2025, ..."), or a day off a question."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from artifact_bank.form import Fact, Period, Rule
from artifact_bank.readings import Reading
from artifact_bank.terms import Date, fold
from reasoner.english.changing import says
from reasoner.english.chart import Chart, Tree
from reasoner.english.grammar import grammar
from reasoner.english.lattice import lattice
from reasoner.english.meaning.times import named_day
from reasoner.english.mentions import has_condition, roots
from reasoner.english.sentence import Sentence
from reasoner.english.values import read_value
from reasoner.logic.knowledge import Knowledge

_LONGEST = 18
_LONGEST_OPENING = 4
_YEAR = re.compile(r"\d{4}")
_RANGE = re.compile(
    r"(from|between) (.+?) (to|until|till|through|and) (.+? .+?)( inclusive)?", re.IGNORECASE
)
_RELATIVES = frozenset({"who", "whom", "whose", "which", "that", "where", "because"})


@dataclass(frozen=True)
class Dated:
    """A lesson without its period, which came before it if it `leads`."""

    text: str
    period: Period
    leads: bool
    may_be_origin: bool
    """The date could be where something is from, as in "a car from 1999"."""

    def given(self, readings: Sequence[Reading]) -> tuple[Reading, ...]:
        """The readings with the period. "Licence L-1" is a licence on any day."""
        return tuple(
            replace(r, period=self.period)
            if isinstance(r, Fact | Rule) and not (readings[1:] and self._is_title(r))
            else r
            for r in readings
        )

    def _is_title(self, reading: Reading) -> bool:
        atom = reading.atom if isinstance(reading, Fact) else None
        return bool(
            atom
            and not atom.args[1:]
            and fold(f"{atom.relation} {atom.args[0]}") in fold(self.text)
        )

    def covers(self, readings: Sequence[Reading]) -> bool:
        """A period at the end may belong to the last clause alone, or to its last noun."""
        stated = [reading for reading in readings if isinstance(reading, Fact | Rule)]
        if len(stated) < len(readings) or self.leads:
            return len(stated) == len(readings)
        said = Sentence(self.text).words
        atoms = [
            r.atom if isinstance(r, Fact) else r.heads[0] for r in stated if not self._is_title(r)
        ]
        is_joined = (
            not {"and", "but", ";"}.isdisjoint(said) and len({a.relation for a in atoms}) > 1
        )
        is_complex = is_joined or has_condition(self.text) or not _RELATIVES.isdisjoint(said)
        # "Did not start until 2020" tells of a start.
        is_event = self.period.first is None and "did" in said
        return not (is_complex or is_event or self.may_be_origin)


def dated(text: str, knowledge: Knowledge, today: date) -> Dated | None:
    for tree, words, rest, leads in _cuts(text, "period", knowledge):
        ends = {part.label: _date(part, today) for part in tree.trees}
        first, last = ends.get("start"), ends.get("end")
        is_shift = any(
            grammar().has("SHIFT", root) for w in Sentence(rest).words for root in roots(w)
        )
        is_year = words[1:] == [str(first)] and str(first).isdigit()
        is_vague = is_year or (is_shift and (not last or bool(tree.leaf("TO_DATE"))))
        period = Period(first.first if first else None, last.last if last else None)
        return Dated(rest, period, leads, words[0] == "from" and is_vague)
    return None


def asked_on(text: str, knowledge: Knowledge, today: date) -> tuple[str, Period, bool] | None:
    """A question without its days, those days, and whether it says "as of" and not only "on"."""
    if not (_YEAR.search(text) or depends_on_the_day(text)):
        return None
    cut = next(_cuts(text, "as_of", knowledge), None)
    if not (cut and cut[0].leaf("AS_OF")) and (found := dated(text, knowledge, today)):
        first, last = found.period.first, found.period.last
        return (
            found.text,
            Period(first or min(today, last or today), last or max(today, first or today)),
            False,
        )
    for tree, _, rest, _ in filter(None, [cut]):
        days = _date(tree, today)
        return rest, Period(days.first, days.last), bool(tree.leaf("AS_OF"))
    return None


def depends_on_the_day(text: str) -> bool:
    said = Sentence(text).words
    return "ago" in said or says("DAY", said)


def _date(tree: Tree, today: date) -> Date:
    leaf = tree.leaves("DATE", "DAY")[0]
    return leaf.value if leaf.label == "DATE" else named_day(leaf.value, today)


def _cuts(
    text: str, symbol: str, knowledge: Knowledge
) -> Iterator[tuple[Tree, list[str], str, bool]]:
    """Each phrase at either end that parses as the symbol, longest first, with the other words."""
    sentence = Sentence(text)
    size, tokens = len(sentence), sentence.tokens
    opening = [(0, end) for end in range(min(_LONGEST, size - 1), 0, -1)]
    closing = [(start, size) for start in range(max(1, size - _LONGEST), size)]
    for start, end in opening + closing:
        if _may_open(sentence.words[start : start + _LONGEST_OPENING], symbol):
            phrase = Sentence(_completed(sentence.span(start, end)))
            for _, tree in Chart(grammar(), symbol, lattice(phrase, knowledge)).trees():
                before, after = text[: tokens[start].start], text[tokens[end - 1].end :]
                rest = before.rstrip(" ,") + after if start else after.lstrip(" ,:")
                yield tree, phrase.words, rest, not start
                break


def _completed(phrase: str) -> str:
    """ "From 3 to 9 March 2027" has the end of its first date from its second."""
    if found := _RANGE.fullmatch(phrase):
        opening, start, link, end, _ = found.groups()
        for kept in (2, 1):
            whole = " ".join([start, *end.split()[-kept:]])
            if not isinstance(read_value(start), Date) and isinstance(read_value(whole), Date):
                return f"{opening} {whole} {link} {end}"
    return phrase


def _may_open(words: list[str], symbol: str) -> bool:
    phrases = (" ".join(words[:size]) for size in range(1, len(words) + 1))
    terminals = (terminal for phrase in phrases for terminal in grammar().phrases.get(phrase, ()))
    return not grammar().firsts[symbol].isdisjoint(terminals)
