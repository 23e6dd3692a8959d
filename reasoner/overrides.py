"""A person's answer to a question that no reasoning reproduces."""

from collections.abc import Sequence

from artifact_bank.artifacts import Artifact
from artifact_bank.form import Correction
from artifact_bank.terms import fold
from reasoner.english.readback import read_back
from reasoner.english.tokens import tokenize
from reasoner.logic.knowledge import Knowledge
from reasoner.outcomes import Basis, Evidence, Question, Step


def key(question: str) -> str:
    """What is left of a question apart from case, spacing and its final mark."""
    return " ".join(fold(token.word) for token in tokenize(question))


def corrections(question: Question, knowledge: Knowledge) -> list[Artifact]:
    """The corrections of this very question, oldest first."""
    return [
        artifact
        for artifact in knowledge.bank.with_text(key(question.text))
        if isinstance(correction := artifact.reading, Correction)
        and artifact.id not in knowledge.bank.without
        and fits(correction, question.choices)
    ]


def override(question: Question, knowledge: Knowledge) -> Evidence | None:
    if question.via or question.logic:
        return None
    for artifact in corrections(question, knowledge)[-1:]:
        if isinstance(artifact.reading, Correction) and artifact.reading.overrides:
            return overriding(question, artifact)
    return None


def overriding(question: Question, artifact: Artifact) -> Evidence:
    correction = artifact.reading
    assert isinstance(correction, Correction)
    spelled = {fold(choice): choice for choice in question.choices}
    return Evidence(
        values=tuple(spelled.get(fold(answer), answer) for answer in correction.answers),
        confidence=1.0,
        basis=Basis.CORRECTION,
        reading=question.text,
        cites=(artifact.id,),
        rationale=Step(read_back(correction), artifact.id),
    )


def fits(correction: Correction, choices: Sequence[str]) -> bool:
    """The best of some choices need not be the best of others."""
    offered = set(map(fold, choices))
    if correction.choices:
        return set(map(fold, correction.choices)) == offered
    return not offered or offered >= set(map(fold, correction.answers))
