"""A person's answer to a question that no reasoning reproduces."""

import re
from collections.abc import Sequence
from dataclasses import replace

from artifact_bank.artifacts import Artifact, least_trust
from artifact_bank.readings import Confirmation, Correction
from artifact_bank.terms import fold
from reasoner.confidence import Route
from reasoner.english.describing import reading_of
from reasoner.english.readback import read_back
from reasoner.english.tokens import tokenize
from reasoner.logic.knowledge import Knowledge
from reasoner.outcomes import Basis, Evidence, Question, Step
from reasoner.proving import PROOF_CONFIDENCE

MY = re.compile(r"\b[Mm]y\b(?! [A-Z])")


def key(question: str) -> str:
    """What is left of a question apart from case, spacing and its final mark."""
    return " ".join(fold(token.word) for token in tokenize(question))


def corrections(question: Question, knowledge: Knowledge) -> list[Artifact]:
    """The corrections of this very question. The last counts: the most trusted, then the newest."""
    found = [
        artifact
        for artifact in knowledge.bank.with_text(key(question.text))
        if isinstance(correction := artifact.reading, Correction)
        and artifact.id not in knowledge.bank.without
        and fits(correction, question.choices)
        and is_for(question, artifact)
    ]
    return sorted(found, key=lambda artifact: artifact.origin.trust)


def is_for(question: Question, test: Artifact) -> bool:
    """What one person said of "my" is not so of another's."""
    return not MY.search(question.text) or fold(test.origin.author) == fold(question.speaker)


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
        route=Route.PERSON,
        reading=question.text,
        cites=(artifact.id,),
        rationale=Step(read_back(correction), artifact.id),
    )


def outranked(overriding: Evidence, proof: Evidence, knowledge: Knowledge) -> Evidence | None:
    """The proof, if all that it rests on is more trusted than the correction."""
    mine, theirs = ([*filter(None, map(knowledge.bank.get, e.cites))] for e in (overriding, proof))
    if proof.obstacle or not (proof.rationale and mine and theirs):
        return None
    correction, least = mine[0], least_trust(theirs)
    if least <= correction.origin.trust:
        return None
    why = (
        f"less trusted: {correction.origin.author} has {correction.origin.trust}, the proof {least}"
    )
    aside = Step(
        reading_of(correction, knowledge.things) or "", correction.id, role="outranked", why=why
    )
    because = (*proof.rationale.because, aside)
    return replace(proof, rationale=replace(proof.rationale, because=because))


def vouched(question: Question, evidence: Evidence, knowledge: Knowledge) -> Evidence | None:
    """The candidate past all doubt, if a person has given it as this question's answer."""
    tests = sorted(knowledge.bank.with_text(key(question.text)), key=lambda a: a.origin.trust)
    said = [
        (artifact, test)
        for artifact in tests
        if isinstance(test := artifact.reading, Correction | Confirmation)
        and artifact.id not in knowledge.bank.without
        and fits(test, question.choices)
    ]
    for artifact, test in said[-1:]:
        is_same = test.answers and set(map(fold, test.answers)) == set(map(fold, evidence.values))
        if is_same and (rationale := evidence.rationale):
            step = Step(read_back(test), artifact.id, role="vouched")
            return replace(
                evidence,
                confidence=PROOF_CONFIDENCE,
                route=Route.PERSON,
                signs=(),
                cites=tuple(sorted({*evidence.cites, artifact.id})),
                rationale=replace(rationale, because=(*rationale.because, step)),
            )
    return None


def fits(correction: Correction | Confirmation, choices: Sequence[str]) -> bool:
    """The best of some choices need not be the best of others."""
    offered = set(map(fold, choices))
    if correction.choices:
        return set(map(fold, correction.choices)) == offered
    return not offered or offered >= set(map(fold, correction.answers))
