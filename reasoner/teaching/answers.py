"""Compares a person's answers with the engine's."""

import re
from collections.abc import Sequence

from artifact_bank.terms import Term, Value, fold, plain
from reasoner.english.mentions import asks_yes_or_no
from reasoner.english.values import read_value
from reasoner.logic.knowledge import Knowledge
from reasoner.outcomes import Question

_BETWEEN = re.compile(r",? and |, ")
_PLURAL = re.compile(r"(?:who|what|which) (?:are|were)\b", re.IGNORECASE)
_TRUTHS = dict.fromkeys(("yes", "y", "true"), "yes") | dict.fromkeys(("no", "n", "false"), "no")


def same_values(first: Sequence[str], second: Sequence[str]) -> bool:
    return set(map(comparable, first)) == set(map(comparable, second))


def comparable(text: str) -> Value:
    """Makes "5,000.00" equal "5000", and "ana_reyes" equal "Ana Reyes"."""
    value = read_value(text) if any(map(str.isdigit, text)) else None
    return fold(text) if value is None else value


def separate(answers: Sequence[str], question: Question, knowledge: Knowledge) -> tuple[str, ...]:
    """ "Al and Ed" is two answers, unless it is a name in the bank or the bank knows neither."""
    if question.choices:
        return tuple(answers)
    found: list[str] = []
    for answer in answers:
        parts, meanings = _BETWEEN.split(answer), knowledge.things.meanings
        known = [part for part in parts if meanings(part)]
        is_list = (
            (known or _PLURAL.match(question.text))
            and not meanings(answer)
            and all(p in known or p[:1].isupper() for p in parts)
        )
        # "Saltby, Ohio" is one place.
        is_list = is_list and (" and " in answer or known == parts or bool(parts[2:]))
        truth = _TRUTHS.get(answer.lower().rstrip(".")) if asks_yes_or_no(question.text) else None
        found += parts if is_list else [truth or answer]
    return tuple(found)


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
