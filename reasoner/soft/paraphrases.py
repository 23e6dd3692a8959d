"""Finds the correction that was given for this question in other words."""

import re
from dataclasses import dataclass
from fractions import Fraction

from artifact_bank.artifacts import Artifact, ArtifactKind
from artifact_bank.form import Query
from artifact_bank.readings import Correction
from reasoner import models
from reasoner.english.mentions import asks_yes_or_no, content_words, has_denial
from reasoner.english.reader import Reader
from reasoner.english.statements import statement
from reasoner.english.tokens import tokenize
from reasoner.english.values import read_value
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.prover import YES
from reasoner.outcomes import Question, Reason
from reasoner.overrides import corrections, fits, is_for, key
from reasoner.proving import PROOF_CONFIDENCE, Hard
from reasoner.settings import Settings
from reasoner.soft import prompts
from reasoner.soft.lookalikes import is_about_lookalike, names_all
from reasoner.soft.passages import matching

_CANDIDATES = 6
_NEAR = 0.55
_SAME = 0.5


@dataclass(frozen=True)
class Paraphrase:
    artifact: Artifact
    correction: Correction
    confidence: float


def paraphrased(
    question: Question, hard: Hard, knowledge: Knowledge, settings: Settings
) -> Paraphrase | None:
    """A model judges the likeness only of a question that no proof settles."""
    near = matching(
        knowledge.bank, content_words(question.text), ArtifactKind.CORRECTION, _CANDIDATES
    )
    candidates = [
        Paraphrase(artifact, correction, PROOF_CONFIDENCE)
        for artifact in sorted(near, key=lambda artifact: -artifact.id)
        if isinstance(correction := artifact.reading, Correction)
        and fits(correction, question.choices)
        and is_for(question, artifact)
        and artifact.text != key(question.text)
    ]
    is_open = hard.evidence.obstacle is Reason.UNKNOWN or hard.by_absence
    if not is_open and corrections(question, knowledge):
        return None
    alike = [
        found for found in candidates if _may_be_same(question.text, found.correction.question)
    ]
    for found in alike:
        if found.correction.overrides and _reads_as(found.correction, question, hard, knowledge):
            return found
    if not is_open:
        return None
    judged = (
        Paraphrase(
            found.artifact, found.correction, _likeness(question, found.correction, settings)
        )
        for found in alike
    )
    best = max(judged, key=lambda found: found.confidence, default=None)
    return best if best and best.confidence >= max(_SAME, settings.cutoff) else None


def _may_be_same(first: str, second: str) -> bool:
    """No model is trusted with a changed name, number or "not"."""
    return (
        asks_yes_or_no(first) == asks_yes_or_no(second)
        and _marks(first) == _marks(second)
        and all(
            names_all(one, other) and not is_about_lookalike(one, other)
            for one, other in ((first, second), (second, first))
        )
    )


def _marks(text: str) -> tuple[set[Fraction], bool]:
    spelled = (token.word for token in tokenize(text) if token.word != "one")
    numbers = {read_value(word) for word in (*spelled, *re.findall(r"\d[\d.]*\d|\d", text))}
    return {number for number in numbers if isinstance(number, Fraction)}, has_denial(text)


def _reads_as(correction: Correction, question: Question, hard: Hard, knowledge: Knowledge) -> bool:
    readings = (
        Reader(knowledge, question.speaker, question.on).question(correction.question).readings
    )
    queries = (query for reading in readings[:1] if isinstance(reading, tuple) for query in reading)
    return isinstance(hard.reading, Query) and hard.reading in queries


def _likeness(question: Question, correction: Correction, settings: Settings) -> float:
    texts = correction.question, question.text
    first, second = models.encoder(settings.encoder).encode(texts)
    if not correction.answers or first @ second < _NEAR:
        return 0.0
    answer = YES if asks_yes_or_no(question.text) else correction.answers[0]
    implied = models.judge().stance(*(statement(text, answer) for text in texts)).entails
    if implied < _SAME:
        return 0.0
    same = prompts.ask_the_same(models.language_model(settings.model), *texts)
    return (implied + same) / 2 * (same >= _SAME)
