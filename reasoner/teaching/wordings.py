"""Learns from a correction what a question's words mean."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from artifact_bank.errors import ReasonerError
from artifact_bank.form import Query, atoms_in
from artifact_bank.readings import Correction, Reading
from artifact_bank.vocabulary import Role, roles
from reasoner.english.mentions import content_words, covers, mentions, proper_words
from reasoner.graph.learning import Learned, learn, lessons_of
from reasoner.graph.shapes import Program, shape_of
from reasoner.logic.clingo_syntax import ANSWER
from reasoner.logic.knowledge import STATING, Knowledge
from reasoner.logic.limits import LimitReached
from reasoner.outcomes import Outcome, Question, Reason
from reasoner.solving import Solving
from reasoner.teaching.answers import gives, same_values, terms_of
from reasoner.teaching.teacher import Teacher

_IS_PROGRAM = re.compile(rf":-|^\s*{ANSWER}\b.*\.\s*$")


def by_reading(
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
    correction, _, lessons = with_lexicon(teacher, question, correction)
    gapped = shape.words.partition(" ")[2]
    return correction, (f'It is the reading of every question like "{gapped}".', *lessons)


def with_lexicon(
    teacher: Teacher, question: Question, correction: Correction
) -> tuple[Correction, Learned | None, tuple[str, ...]]:
    """The correction with what the lexicon can learn from it, and that in words."""
    knowledge, answers = teacher.knowledge, correction.answers
    if question.choices or not answers:
        return correction, None, ()
    readings = Solving(question, knowledge, teacher.settings).graph_readings()
    # Some reading would hold of anything, if a name that is new to the bank could be a word.
    # And any edge at all would bear out a yes about one thing alone.
    names = {mention.end for mention in mentions(question.text, knowledge)}
    is_open = len(names) < 2 or has_new_name(question.text, knowledge)
    if readings.is_check and (answers != ("yes",) or is_open):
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


def has_new_name(text: str, knowledge: Knowledge) -> bool:
    known = " ".join(mention.text for mention in mentions(text, knowledge))
    return not covers(known, proper_words(text))


def is_by_chance(learned: Query, outcome: Outcome, knowledge: Knowledge) -> bool:
    """Whether the question was read in the bank's own words, and the other reading drops one.

    Then a fact is wrong or missing, and some other relation merely happens to have the answer.
    """
    read = outcome.query
    is_parsed = outcome.is_parsed or outcome.lacking or outcome.reason is Reason.CONFLICT
    if not read or not is_parsed or not all(map(knowledge.knows, atoms_in(read.claim))):
        return False
    used = {atom.relation for atom in atoms_in(learned.given + learned.claim)}
    named = (atom for atom in atoms_in(read.claim) if content_words(atom.relation))
    wordings = (
        {w.relation for w in knowledge.wordings.of(atom)} for atom in named if atom.args[1:]
    )
    return read.find is None or any(map(used.isdisjoint, wordings))


def _check_relations(statements: Sequence[Reading], knowledge: Knowledge) -> None:
    used = [pair for statement in statements for pair in roles(statement)]
    own = {atom.relation for role, atom in used if role in STATING}
    for role, atom in used:
        if role is Role.BODY and atom.relation not in own and not knowledge.knows(atom):
            raise ReasonerError(
                f'The reading uses "{atom.relation}", which the bank does not have. '
                "`schema` lists its relations and classes."
            )
