"""Finds the correction that was given for this question in other words."""

from dataclasses import dataclass

from artifact_bank.artifacts import Artifact, ArtifactKind
from artifact_bank.form import Correction, Query
from reasoner import models
from reasoner.english.mentions import asks_yes_or_no, content_words, has_denial
from reasoner.english.reader import Reader
from reasoner.english.statements import statement
from reasoner.english.tokens import tokenize
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.prover import YES
from reasoner.outcomes import Question, Reason
from reasoner.overrides import fits, key
from reasoner.proving import PROOF_CONFIDENCE, Hard
from reasoner.settings import Settings
from reasoner.soft import prompts
from reasoner.soft.lookalikes import is_about_lookalike, names_all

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
    bank = knowledge.bank
    ids = bank.matching(content_words(question.text), ArtifactKind.CORRECTION, _CANDIDATES)
    candidates = [
        Paraphrase(artifact, correction, PROOF_CONFIDENCE)
        for artifact in map(bank.get, sorted(set(ids) - bank.without, reverse=True))
        if artifact
        and isinstance(correction := artifact.reading, Correction)
        and fits(correction, question.choices)
    ]
    if any(found.artifact.text == key(question.text) for found in candidates):
        return None
    alike = [
        found for found in candidates if _may_be_same(question.text, found.correction.question)
    ]
    for found in alike:
        if found.correction.overrides and _reads_as(found.correction, question, hard, knowledge):
            return found
    if hard.evidence.obstacle is not Reason.UNKNOWN and not hard.by_absence:
        return None
    judged = (
        Paraphrase(
            found.artifact, found.correction, _likeness(question, found.correction, settings)
        )
        for found in alike
    )
    best = max(judged, key=lambda found: found.confidence, default=None)
    return best if best and best.confidence >= _SAME else None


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


def _marks(text: str) -> tuple[set[str], bool]:
    said = [token.word for token in tokenize(text)]
    numbers = {"".join(filter(str.isdigit, word)) for word in said} - {""}
    return numbers, has_denial(text)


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
