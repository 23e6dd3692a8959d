"""Puts a wrong answer right."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from artifact_bank.artifacts import Artifact, Draft
from artifact_bank.errors import ReasonerError
from artifact_bank.form import Correction
from artifact_bank.terms import Value, fold, plain
from reasoner import overrides
from reasoner.english.values import read_value
from reasoner.logic.knowledge import Knowledge
from reasoner.models import ModelUnavailable
from reasoner.outcomes import Answered, Outcome, Question, Via
from reasoner.teaching.changes import Change, entries
from reasoner.teaching.teacher import Teacher

Ask = Callable[[Question, Knowledge], Outcome]


def correct(
    teacher: Teacher,
    ask: Ask,
    question: Question,
    answers: Sequence[str],
    because: Sequence[str],
    wrong: Sequence[Artifact],
) -> Change:
    """Removes what is wrong, teaches what is missing, and overrides if that is not enough."""
    _check_choices(question, answers)
    # An earlier correction of the question gives way to this one.
    superseded = overrides.corrections(question, teacher.knowledge)
    change = teacher.forget(list({a.id: a for a in (*wrong, *superseded)}.values()))
    change += teacher.teach(because, None)
    try:
        outcome = ask(question, teacher.knowledge)
    except ModelUnavailable:
        outcome = ask(replace(question, via=Via.PROOF), teacher.knowledge)
    if not answers:
        return replace(change, outcome=outcome)
    reproduced = isinstance(outcome, Answered) and same_values(outcome.values, answers)
    spelled = tuple(_spelled(answer, teacher.knowledge) for answer in answers)
    correction = Correction(question.text, spelled, question.choices, overrides=not reproduced)
    ids = teacher.writer.add([Draft(correction, overrides.key(question.text))])
    teacher.refresh()
    stored = entries(filter(None, map(teacher.knowledge.bank.get, ids)), teacher.knowledge.things)
    return change + Change(
        stored, outcome=outcome if reproduced else ask(question, teacher.knowledge)
    )


def same_values(first: Sequence[str], second: Sequence[str]) -> bool:
    return set(map(comparable, first)) == set(map(comparable, second))


def comparable(text: str) -> Value:
    """Makes "5,000.00" equal "5000", and "ana_reyes" equal "Ana Reyes"."""
    value = read_value(text) if any(map(str.isdigit, text)) else None
    return fold(text) if value is None else value


def _spelled(answer: str, knowledge: Knowledge) -> str:
    if answer.lower() in ("yes", "no"):
        return answer.lower()
    value = comparable(answer)
    return (
        knowledge.things.called(knowledge.things.resolve(answer))
        if isinstance(value, str)
        else plain(value)
    )


def _check_choices(question: Question, answers: Sequence[str]) -> None:
    for answer in answers if question.choices else ():
        if fold(answer) not in map(fold, question.choices):
            raise ReasonerError(
                f'The answer "{answer}" is not one of the choices. Give one of them.'
            )
