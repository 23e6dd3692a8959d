"""A question's shape: its words with gaps for its names, so one reading serves all like it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from typing import NamedTuple

from artifact_bank.artifacts import Artifact
from artifact_bank.form import ANY_SHAPE, Conditions, Query, Rule, substituted, terms_in
from artifact_bank.readings import Correction, Reading, Shape
from artifact_bank.terms import Term, fold
from reasoner.english.mentions import mentions
from reasoner.english.sentence import Sentence
from reasoner.english.values import read_value
from reasoner.logic.knowledge import Knowledge

_MOST_GAPS = 3
_MOST_FILLERS = 12
_GAP = "_"

Program = Query | tuple[Reading, ...]


class _Filler(NamedTuple):
    start: int
    end: int
    term: Term


def shape_of(question: str, reading: Program, knowledge: Knowledge, *, binds: bool) -> Shape:
    """The gaps are where the question names something that the reading uses."""
    sentence, resolve = Sentence(question), knowledge.things.resolve
    used = {resolve(term) for part in _conditions(reading) for term in terms_in(part)}
    gaps: list[_Filler] = []
    for filler in _fillers(sentence, knowledge):
        is_used = not used.isdisjoint(_meanings(filler.term, knowledge))
        if is_used and len(gaps) < _MOST_GAPS and _are_apart([*gaps, filler]):
            gaps.append(filler)
    gaps.sort(key=_place)
    fillers = (next(t for t in _meanings(gap.term, knowledge) if t in used) for gap in gaps)
    return Shape(_words(sentence, gaps), tuple(fillers), reading, binds)


def bound_reading(question: str, knowledge: Knowledge) -> tuple[Program, Artifact] | None:
    """The reading that the newest correction of a question of this shape gave it."""
    bank = knowledge.bank
    if not bank.corrections(ANY_SHAPE, 1):
        return None
    sentence = Sentence(question)
    fillers = sorted(list(_fillers(sentence, knowledge))[:_MOST_FILLERS], key=_place)
    choices = (gaps for size in range(_MOST_GAPS + 1) for gaps in combinations(fillers, size))
    found = {
        id: gaps
        for gaps in filter(_are_apart, choices)
        for id in bank.corrections(_words(sentence, gaps), 1)
    }
    if not found or not (artifact := bank.get(max(found))):
        return None
    assert isinstance(artifact.reading, Correction) and artifact.reading.shape
    shape = artifact.reading.shape
    swaps = dict(zip(shape.fillers, (gap.term for gap in found[artifact.id]), strict=True))
    return _filled(shape.reading, swaps, knowledge), artifact


def _fillers(sentence: Sentence, knowledge: Knowledge) -> Iterator[_Filler]:
    """Longest first."""
    for mention in sorted(mentions(sentence.text, knowledge), key=lambda m: m.start - m.end):
        yield _Filler(mention.start, mention.end, mention.text)
    for place, token in enumerate(sentence.tokens):
        if token.text[0].isdigit() and (value := read_value(token.text)) is not None:
            yield _Filler(place, place + 1, value)


def _meanings(term: Term, knowledge: Knowledge) -> tuple[Term, ...]:
    return (*knowledge.things.meanings(term), term) if isinstance(term, str) else (term,)


def _place(filler: _Filler) -> tuple[int, int]:
    return filler.start, filler.end


def _are_apart(gaps: Sequence[_Filler]) -> bool:
    return all(first.end <= second.start for first, second in pairwise(sorted(gaps, key=_place)))


def _words(sentence: Sentence, gaps: Sequence[_Filler]) -> str:
    said = [fold(word) for word in sentence.words]
    for gap in reversed(gaps):
        said[gap.start : gap.end] = [_GAP]
    return f"{ANY_SHAPE} {' '.join(word for word in said if word != 'the')}"


def _conditions(reading: Program) -> list[Conditions]:
    if isinstance(reading, Query):
        return [reading.given, reading.claim]
    return [rule.heads + rule.body for rule in reading if isinstance(rule, Rule)]


def _filled(reading: Program, swaps: dict[Term, Term], knowledge: Knowledge) -> Program:
    def swap(term: Term) -> Term:
        return swaps.get(knowledge.things.resolve(term), term)

    if isinstance(reading, Query):
        given, claim = (substituted(part, swap) for part in (reading.given, reading.claim))
        return replace(
            reading, given=given, claim=claim, suppose=substituted(reading.suppose, swap)
        )
    return tuple(
        replace(each, heads=substituted(each.heads, swap), body=substituted(each.body, swap))
        if isinstance(each, Rule)
        else each
        for each in reading
    )
