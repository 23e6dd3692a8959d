"""Compares a person's answers with the engine's."""

from collections.abc import Sequence

from artifact_bank.terms import Term, Value, fold, plain
from reasoner.english.values import read_value
from reasoner.logic.knowledge import Knowledge


def same_values(first: Sequence[str], second: Sequence[str]) -> bool:
    return set(map(comparable, first)) == set(map(comparable, second))


def comparable(text: str) -> Value:
    """Makes "5,000.00" equal "5000", and "ana_reyes" equal "Ana Reyes"."""
    value = read_value(text) if any(map(str.isdigit, text)) else None
    return fold(text) if value is None else value


def spelled(answer: str, knowledge: Knowledge) -> str:
    """An answer as the engine would give it."""
    if answer.lower() in ("yes", "no"):
        return answer.lower()
    value, things = comparable(answer), knowledge.things
    return things.called(things.resolve(answer)) if isinstance(value, str) else plain(value)


def terms_of(answers: Sequence[str], knowledge: Knowledge) -> list[Term]:
    """The things and values that some answers may stand for."""
    names = (name for answer in answers for name, _ in knowledge.bank.spellings(fold(answer)))
    things = [thing for name in names for thing in knowledge.things.meanings(name)]
    return [*things, *(v for v in map(comparable, answers) if not isinstance(v, str))]


def gives(results: Sequence[Term], answers: Sequence[str], knowledge: Knowledge) -> bool:
    """Whether a reading's results are the answers. Namesakes count once."""
    if len(results) > 2 * len(answers) + 4 or len(results) < len(set(map(fold, answers))):
        return False
    return same_values([knowledge.things.called(result) for result in results], answers)
