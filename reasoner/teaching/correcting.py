"""Puts a wrong answer right."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from artifact_bank.artifacts import Artifact, ArtifactKind, Draft
from artifact_bank.errors import ReasonerError
from artifact_bank.form import atoms_in
from artifact_bank.readings import Confirmation, Correction, Rejection
from artifact_bank.terms import fold
from artifact_bank.track import Grade
from reasoner import overrides
from reasoner.confidence import Route
from reasoner.english.reader import Reader
from reasoner.graph.shapes import shape_of
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.prover import NO, YES
from reasoner.outcomes import Answered, Basis, Outcome, Question, Step, Via
from reasoner.teaching.answers import same_values, separate, spelled
from reasoner.teaching.approval import waits
from reasoner.teaching.changes import Change, Entry
from reasoner.teaching.diagnosis import applied, diagnosed, misread
from reasoner.teaching.repairs import entailed
from reasoner.teaching.standing import Trial, or_by_proof
from reasoner.teaching.teacher import Teacher
from reasoner.teaching.tests import StandingTest, tests_of
from reasoner.teaching.wordings import by_reading, has_new_name, is_by_chance, with_lexicon
from reasoner.texts import check_text

_LONGEST_BELIEF = 2000
_FAR_FETCHED = 0.9
_IS_ID = re.compile(r"-?[0-9]{1,30}")
_IS_BELIEF = re.compile(r"b[0-9a-f]+")


@dataclass(frozen=True)
class Remedy:
    """What a person gives to put a question right."""

    answers: Sequence[str] = ()
    because: Sequence[str] = ()
    wrong: Sequence[Artifact] = ()
    reading: str | None = None
    rejected: Sequence[str] = ()
    """The model's beliefs that are wrong."""
    repair: int | None = None
    """The number of a repair that the diagnosis offers."""
    grade: Grade | None = None
    """That of the outcome which the person saw, if it need not be today's."""
    states: bool = False
    """An answer that no reading gives is to be taught as a fact, where it amounts to one."""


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


def correct(teacher: Teacher, question: Question, remedy: Remedy) -> Change:
    """Removes what is wrong, teaches what is missing, learns the wording, or else overrides."""
    remedy = replace(remedy, answers=given_answers(remedy.answers, question, teacher.knowledge))
    before, superseded = _asked(teacher, question).outcome, _superseded(teacher, question)
    graded = partial(_graded, before, remedy.grade, is_tested=bool(superseded))
    change = teacher.forget(list(dict.fromkeys((*remedy.wrong, *superseded))))
    if remedy.rejected:
        change += teacher.state([Rejection(belief) for belief in remedy.rejected])
    if remedy.because:
        change += teacher.teach(remedy.because, None)
    if not remedy.answers and remedy.reading is None:
        again = replace(question, guess=bool(remedy.rejected))
        return change + _by_outcome(teacher, again, before, was_tested=bool(superseded))
    if remedy.repair is not None:
        change += _repaired(teacher, question, remedy.answers, remedy.repair)
    if remedy.reading is None:
        outcome = before if change == Change() else _asked(teacher, question).outcome
        correction, lessons, more = _by_answer(teacher, question, outcome, remedy)
        change += more
    else:
        correction, lessons = by_reading(teacher, question, remedy.reading, remedy.answers)
    correction = replace(correction, grade=graded(correction.answers))
    entry, outcome = _stand(teacher, correction, question)
    return change + Change((replace(entry, remarks=lessons),), outcome=outcome)


def given_answers(answers: Sequence[str], question: Question, knowledge: Knowledge) -> list[str]:
    """One by one, and as the engine would spell them."""
    _check_choices(question, answers)
    return [spelled(answer, knowledge) for answer in separate(answers, question, knowledge)]


def _graded(
    outcome: Outcome, given: Grade | None, answers: Sequence[str], *, is_tested: bool = False
) -> Grade | None:
    """A question that has a test already is no fair trial of the engine."""
    if given or is_tested or not outcome.grade or outcome.route is Route.PERSON:
        return given
    return replace(outcome.grade, right=same_values(outcome.values or outcome.guess, answers))


def confirm(teacher: Teacher, question: Question, *, is_dated: bool) -> Change:
    """Makes today's answer a standing test. It changes no candidate."""
    trial = teacher.standing.trial(question)
    if not isinstance(outcome := trial.outcome, Answered):
        raise ReasonerError(
            f'"{question.text}" has no answer to confirm ({outcome.reason}). '
            "Give the right one with correct --answer."
        )
    on, bank = question.on if is_dated else None, teacher.knowledge.bank
    tests = tests_of(question.text, question.choices, on, bank)
    if any(t.reading.answers == outcome.values and t.is_current(bank) for t in tests):
        return Change(outcome=outcome)
    older = [t.artifact for t in tests if t.artifact.kind is ArtifactKind.CONFIRMATION]
    change = teacher.forget([artifact for artifact in older if _gives_way(artifact, teacher)])
    grade = _graded(outcome, None, outcome.values, is_tested=bool(tests))
    confirmation = Confirmation(question.text, outcome.values, question.choices, (), on, grade)
    return change + Change((_stand(teacher, confirmation, question, trial)[0],), outcome=outcome)


def _superseded(teacher: Teacher, question: Question) -> list[Artifact]:
    confirmed = tests_of(question.text, question.choices, None, teacher.knowledge.bank)
    earlier = (
        *overrides.corrections(question, teacher.knowledge),
        *(t.artifact for t in confirmed),
    )
    return [artifact for artifact in earlier if _gives_way(artifact, teacher)]


def _gives_way(test: Artifact, teacher: Teacher) -> bool:
    is_own = test.origin.author == teacher.writer.author
    return is_own or (test.origin.trust <= teacher.trust and not waits(teacher))


def _stand(
    teacher: Teacher,
    test: Correction | Confirmation,
    question: Question,
    trial: Trial | None = None,
) -> tuple[Entry, Outcome]:
    """Stores a test, and asks its question unless a `trial` has done so."""
    [id] = teacher.writer.add([Draft(test, overrides.key(question.text))])
    stored = teacher.knowledge.bank.get(id)
    assert stored
    trial = trial or _asked(teacher, question)
    if trial.question.via is None and not trial.question.guess:
        teacher.standing.adopt(StandingTest(stored, test), trial)
    return Entry.of(stored, teacher.knowledge.things), trial.outcome


def _asked(teacher: Teacher, question: Question) -> Trial:
    return or_by_proof(teacher.standing.trial, question)


def _by_outcome(
    teacher: Teacher, question: Question, before: Outcome, *, was_tested: bool
) -> Change:
    """Without an answer from the person, the test is the new answer, or that the old stays away."""
    trial = _asked(teacher, question)
    outcome = trial.outcome
    answers = outcome.values if outcome.basis is not Basis.MODEL else ()
    if answers and same_values(answers, before.values) and not was_tested:
        remark = "The answer is as it was. If it is wrong, give the right one with --answer."
        return Change(remarks=(remark,), outcome=outcome)
    if not answers and not before.values:
        return Change(outcome=outcome)
    wrong, grade = (
        () if answers else before.values,
        _graded(before, None, answers, is_tested=was_tested),
    )
    test = Confirmation(question.text, answers, question.choices, wrong, grade=grade)
    return Change(tests=(_stand(teacher, test, question, trial)[0],), outcome=outcome)


def _repaired(teacher: Teacher, question: Question, answers: Sequence[str], number: int) -> Change:
    outcome = _asked(teacher, question).outcome
    repairs = diagnosed(teacher, question, outcome, answers).repairs
    if not 0 < number <= len(repairs):
        offered = " ".join(f"{n}: {repair.text}" for n, repair in enumerate(repairs, 1))
        raise ReasonerError(
            f"There is no repair {number}. {offered or 'None is on offer; leave out --repair.'}"
        )
    return applied(repairs[number - 1], teacher)


def _by_answer(
    teacher: Teacher, question: Question, outcome: Outcome, remedy: Remedy
) -> tuple[Correction, tuple[str, ...], Change]:
    knowledge, answers = teacher.knowledge, remedy.answers
    correction = Correction(question.text, tuple(answers), question.choices)
    is_right = isinstance(outcome, Answered) and same_values(outcome.values, answers)
    if is_right and outcome.route is not Route.LIKENESS:
        # It must stay right when another correction goes, or moves the lexicon.
        query = outcome.query if outcome.route is Route.GRAPH and not question.choices else None
        shape = shape_of(question.text, query, knowledge, binds=False) if query else None
        is_override = outcome.basis is Basis.CORRECTION
        return replace(correction, overrides=is_override, shape=shape), (), Change()
    _check_truth(question, outcome, answers, knowledge)
    taught, learned, lessons = with_lexicon(teacher, question, correction)
    is_doubted = remedy.states and _is_far_fetched(question, outcome, knowledge)
    if learned is None or is_doubted or is_by_chance(learned.query, outcome, knowledge):
        if remedy.states and (stated := _stated(teacher, question, outcome, answers)):
            return correction, (), stated
        remark = (
            "No reading of the question gives this answer, so it holds for this question alone."
        )
        diagnosis = None if remedy.states else diagnosed(teacher, question, outcome, answers)
        return replace(correction, overrides=True), (remark,), Change(diagnosis=diagnosis)
    # The lexicon mends words, but not the grammar's reading or a reading's structure.
    is_fixed = outcome.is_parsed and isinstance(outcome, Answered)
    shape = shape_of(question.text, learned.query, knowledge, binds=is_fixed or not learned.senses)
    others = diagnosed(teacher, question, outcome, answers).repairs if is_fixed else ()
    diagnosis = None if is_right else misread(learned.query, others, knowledge)
    return replace(taught, shape=shape), lessons, Change(diagnosis=diagnosis)


def _is_far_fetched(question: Question, outcome: Outcome, knowledge: Knowledge) -> bool:
    """An expert gives an answer and sees no reading, so a wording needs more than a coincidence."""
    return has_new_name(question.text, knowledge) or (
        bool(outcome.signs) and outcome.novelty > _FAR_FETCHED
    )


def _stated(
    teacher: Teacher, question: Question, outcome: Outcome, answers: Sequence[str]
) -> Change | None:
    """Teaches the facts that the answer amounts to, if the question then has just that answer."""
    if outcome.query is None or outcome.route is Route.LIKENESS or question.choices:
        parsed = Reader(teacher.knowledge, question.speaker, question.on).question(question.text)
        queries = (query for own in parsed.readings if isinstance(own, tuple) for query in own)
        outcome = replace(outcome, query=next(queries, None), basis=None)
    if not (plan := entailed(outcome, answers, teacher)):
        return None
    with teacher.trying() as trial:
        try:
            added = applied(plan, trial).added
        except ReasonerError:
            return None
        after = trial.ask(replace(question, via=Via.PROOF))
    is_sound = all(entry.kind is ArtifactKind.FACT for entry in added)
    return applied(plan, teacher) if is_sound and same_values(after.values, answers) else None


def _check_truth(
    question: Question, outcome: Outcome, answers: Sequence[str], knowledge: Knowledge
) -> None:
    """ "Is it any good?" may still ask for one of the bank's values."""
    query = (
        None if question.choices or any(map(knowledge.things.meanings, answers)) else outcome.query
    )
    is_check = query and query.find is None and all(map(knowledge.knows, atoms_in(query.claim)))
    if is_check and tuple(answers) not in ((YES,), (NO,)):
        raise ReasonerError(
            f'"{question.text}" asks for yes or no, not {", ".join(answers)}. Give one of them, or '
            "correct --reading if it means something else."
        )


def _check_choices(question: Question, answers: Sequence[str]) -> None:
    for answer in answers if question.choices else ():
        if fold(answer) not in map(fold, question.choices):
            raise ReasonerError(
                f'The answer "{answer}" is not one of the choices. Give one of them.'
            )
