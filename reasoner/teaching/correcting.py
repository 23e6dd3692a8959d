"""Puts a wrong answer right."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from artifact_bank.artifacts import Artifact, Draft
from artifact_bank.errors import ReasonerError
from artifact_bank.form import Correction, Query, Reading
from artifact_bank.terms import fold
from artifact_bank.vocabulary import Role, roles
from reasoner import overrides
from reasoner.graph.learning import Learned, learn, lessons_of
from reasoner.graph.shapes import Program, shape_of
from reasoner.logic.clingo_syntax import ANSWER
from reasoner.logic.knowledge import STATING, Knowledge
from reasoner.logic.limits import LimitReached
from reasoner.models import ModelUnavailable
from reasoner.outcomes import Answered, Basis, Outcome, Question, Reason, Step, Via
from reasoner.proving import PROOF_CONFIDENCE
from reasoner.solving import Solving
from reasoner.teaching.answers import gives, same_values, spelled, terms_of
from reasoner.teaching.changes import Change, Entry
from reasoner.teaching.lessons import check_text
from reasoner.teaching.teacher import Teacher

Ask = Callable[[Question, Knowledge], Outcome]

_LONGEST_BELIEF = 2000
_IS_ID = re.compile(r"-?[0-9]{1,30}")
_IS_BELIEF = re.compile(r"b[0-9a-f]+")
_IS_PROGRAM = re.compile(rf":-|^\s*{ANSWER}\b.*\.\s*$")


@dataclass(frozen=True)
class Remedy:
    """What a person gives to put a question right."""

    answers: Sequence[str] = ()
    because: Sequence[str] = ()
    wrong: Sequence[Artifact] = ()
    reading: str | None = None
    rejected: Sequence[str] = ()
    """The model's beliefs that are wrong."""


def parted(wrong: Sequence[int | str]) -> tuple[list[int], list[str]]:
    """The ids of artifacts, and the ids or the words of beliefs."""
    given = [str(id).strip().lstrip("#") for id in ([wrong] if isinstance(wrong, str) else wrong)]
    for id in given:
        if not (_IS_ID.fullmatch(id) or _IS_BELIEF.fullmatch(id) or " " in id):
            raise ReasonerError(
                f'"{id}" is not an id. Give one that explain shows, such as 12 or b3f9a2c.'
            )
    ids = [id for id in given if _IS_ID.fullmatch(id)]
    return list(map(int, ids)), [id for id in given if id not in ids]


def belief_called(name: str, rationales: Callable[[], Iterable[Step | None]]) -> str:
    """Beliefs are not stored, so an id is looked up in the question's rationales."""
    if not _IS_BELIEF.fullmatch(name):
        return check_text(name, "belief", _LONGEST_BELIEF)
    steps = (step for rationale in rationales() if rationale for step in rationale.walk())
    if step := next((step for step in steps if step.belief == name), None):
        return step.text
    raise ReasonerError(
        f"The guess at this question rests on no belief {name}. `explain --guess` shows their "
        "ids. You can also give --wrong the belief's words."
    )


def correct(teacher: Teacher, ask: Ask, question: Question, remedy: Remedy) -> Change:
    """Removes what is wrong, teaches what is missing, learns the wording, or else overrides."""
    _check_choices(question, remedy.answers)
    # An earlier correction of the question gives way to this one.
    superseded = overrides.corrections(question, teacher.knowledge)
    change = Change()
    if gone := list({a.id: a for a in (*remedy.wrong, *superseded)}.values()):
        change += teacher.forget(gone)
    if remedy.rejected:
        change += teacher.reject(remedy.rejected)
    if remedy.because:
        change += teacher.teach(remedy.because, None)
    if remedy.reading is None and not remedy.answers:
        again = replace(question, guess=bool(remedy.rejected))
        return replace(change, outcome=_asked(ask, again, teacher.knowledge))
    if remedy.reading is None:
        correction, lessons = _by_answer(teacher, ask, question, remedy.answers)
    else:
        correction, lessons = _by_reading(teacher, question, remedy.reading, remedy.answers)
    [id] = teacher.writer.add([Draft(correction, overrides.key(question.text))])
    stored = teacher.knowledge.bank.get(id)
    assert stored
    entry = replace(Entry.of(stored, teacher.knowledge.things), remarks=lessons)
    return change + Change((entry,), outcome=_asked(ask, question, teacher.knowledge))


def _asked(ask: Ask, question: Question, knowledge: Knowledge) -> Outcome:
    try:
        return ask(question, knowledge)
    except ModelUnavailable:
        return ask(replace(question, via=Via.PROOF), knowledge)


def _by_answer(
    teacher: Teacher, ask: Ask, question: Question, answers: Sequence[str]
) -> tuple[Correction, tuple[str, ...]]:
    knowledge = teacher.knowledge
    correction = Correction(
        question.text, tuple(spelled(a, knowledge) for a in answers), question.choices
    )
    outcome = _asked(ask, question, knowledge)
    if isinstance(outcome, Answered) and same_values(outcome.values, answers):
        # An answer that is right only by another correction must outlive that one.
        return replace(correction, overrides=outcome.basis is Basis.CORRECTION), ()
    correction, learned, lessons = _taught(teacher, question, correction)
    if learned is None:
        remark = (
            "No reading of the question gives this answer, so it holds for this question alone."
        )
        return replace(correction, overrides=True), (remark,)
    # The lexicon mends words, but not the grammar's reading or a reading's structure.
    is_fixed = outcome.basis is Basis.PROOF and outcome.confidence == PROOF_CONFIDENCE
    binds = is_fixed or not learned.senses
    return replace(
        correction, shape=shape_of(question.text, learned.query, knowledge, binds=binds)
    ), lessons


def _by_reading(
    teacher: Teacher, question: Question, text: str, answers: Sequence[str]
) -> tuple[Correction, tuple[str, ...]]:
    meant = replace(question, text=text, choices=(), logic=bool(_IS_PROGRAM.search(text)))
    hard = Solving(meant, teacher.knowledge, teacher.settings).solve()
    reading: Program | None = hard.reading
    if reading is None or not (hard.understood or meant.logic):
        raise ReasonerError(
            f'The reading "{text}" is not one that the bank can answer either. '
            "Use the bank's own words, which `schema` lists, or the program that explain shows."
        )
    if hard.evidence.obstacle is Reason.AMBIGUOUS:
        raise ReasonerError(f'The reading "{text}" is ambiguous. {hard.evidence.advice}')
    if not isinstance(reading, Query):
        _check_relations(reading, teacher.knowledge)
    values = () if hard.evidence.obstacle else hard.evidence.values
    if answers and not same_values(values, answers):
        raise ReasonerError(
            f'The reading "{text}" gives {", ".join(values) or "no answer"}, not '
            f"{', '.join(answers)}. Change the reading, or leave out --answer."
        )
    shape = shape_of(question.text, reading, teacher.knowledge, binds=True)
    correction = Correction(question.text, values, question.choices, shape=shape)
    correction, _, lessons = _taught(teacher, question, correction)
    gapped = shape.words.partition(" ")[2]
    return correction, (f'It is the reading of every question like "{gapped}".', *lessons)


def _taught(
    teacher: Teacher, question: Question, correction: Correction
) -> tuple[Correction, Learned | None, tuple[str, ...]]:
    """The correction with what the lexicon can learn from it, and that in words."""
    knowledge, answers = teacher.knowledge, correction.answers
    if question.choices or not answers:
        return correction, None, ()
    readings = Solving(question, knowledge, teacher.settings).graph_readings()
    if readings.is_check and answers != ("yes",):
        return correction, None, ()
    judge = bool if readings.is_check else partial(gives, answers=answers, knowledge=knowledge)
    try:
        learned = learn(readings, judge, [] if readings.is_check else terms_of(answers, knowledge))
    except LimitReached:
        learned = None
    if learned is None:
        return correction, None, ()
    taught = replace(correction, words=tuple(readings.words), rivals=learned.rivals)
    return taught, learned, lessons_of(learned, readings)


def _check_relations(statements: Sequence[Reading], knowledge: Knowledge) -> None:
    used = [pair for statement in statements for pair in roles(statement)]
    own = {atom.relation for role, atom in used if role in STATING}
    for role, atom in used:
        if role is Role.BODY and atom.relation not in own and not knowledge.knows(atom):
            raise ReasonerError(
                f'The reading uses "{atom.relation}", which the bank does not have. '
                "`schema` lists its relations and classes."
            )


def _check_choices(question: Question, answers: Sequence[str]) -> None:
    for answer in answers if question.choices else ():
        if fold(answer) not in map(fold, question.choices):
            raise ReasonerError(
                f'The answer "{answer}" is not one of the choices. Give one of them.'
            )
