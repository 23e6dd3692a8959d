"""Reads a lesson as weighted constraints on the model's beliefs."""

from collections.abc import Iterator
from fractions import Fraction

from artifact_bank.artifacts import Draft
from artifact_bank.errors import ReasonerError
from artifact_bank.form import Constraint, Rule
from reasoner.english.readback import read_back
from reasoner.english.reader import Reader
from reasoner.english.tokens import sentences
from reasoner.english.traits import constraint_of, spelled_out
from reasoner.teaching.lessons import Lesson

_LIGHTEST, _HEAVIEST = 0.1, 100


def constraints(text: str, weight: float, reader: Reader) -> Iterator[Lesson]:
    if not _LIGHTEST <= weight <= _HEAVIEST:
        raise ReasonerError(
            f"weight: {weight} will not do. Give a number from {_LIGHTEST} to {_HEAVIEST}."
        )
    exact = Fraction(str(weight))
    for _, sentence in sentences(text):
        found = spelled_out(sentence, exact) or _parsed(sentence, exact, reader)
        yield Lesson(tuple(Draft(c, read_back(c) if found[1:] else sentence) for c in found))


def _parsed(sentence: str, weight: Fraction, reader: Reader) -> list[Constraint]:
    readings = next(iter(reader.lesson(sentence).readings), ())
    found = [c for r in readings if isinstance(r, Rule) and (c := constraint_of(r, weight))]
    if not found or len(found) < len(readings):
        raise ReasonerError(
            f'"{sentence}" is not a constraint on what one thing is, has or does. '
            'Write it like "If something is a bird, then it can fly."'
        )
    return found
