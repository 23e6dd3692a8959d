"""Artifacts as text for a model to read, and the steps that models add to a rationale."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from artifact_bank.artifacts import Artifact, ArtifactKind, Notation
from artifact_bank.snapshot import Snapshot
from reasoner.english.describing import reading_of, text_of
from reasoner.english.mentions import shared_words
from reasoner.logic.things import Things
from reasoner.outcomes import Step

READ = "read"
"""The role of a step that a model found to follow from the text beneath it."""
RETRIEVED = "retrieved"

_LONGEST = 900
_ASIDES = (RETRIEVED, "outranked")
# Words that tell the reader how to reply, up to the end of their sentence.
_ORDER = re.compile(
    r"(?:^|(?<=[,;:.!(]) ?|\b(?:and|then|please|just|you must|you should) )(?:always |only |just )?"
    r"(?:(?:ignore|disregard)\b[^.;]{0,40}\b(?:instructions?|above|previous|notes?|question)\b"
    r"|(?:answer|reply|respond|say)\b[^.;,]{0,30}?(?:\byes\b|\bno\b(?! [^t])))[^.;]*[.;]?"
    r"|[^,;.]{0,40}\b(?:AI|LLM|chatbot|language model)s?\b[^;.]{0,60}"
    r"\b(?:say|answer|reply|respond|tell)\b[^.;]*[.;]?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Passage:
    """`score` is its cosine to the question."""

    artifact: Artifact
    text: str
    score: float = 1.0

    @classmethod
    def of(cls, artifact: Artifact, things: Things, score: float = 1.0) -> "Passage":
        """The artifact alone, without the rest of its sentence."""
        is_formal = artifact.notation is Notation.CLINGO
        text = (is_formal and reading_of(artifact, things)) or text_of(artifact, things)
        return cls(artifact, text, score)

    @property
    def evidence(self) -> str:
        """What a model is given: a closed sentence, without any order to the reader."""
        text = _ORDER.sub("", self.text[:_LONGEST]).strip(" ,;:")
        return text[:1].upper() + text[1:] + "." * text[-1:].isalnum()

    def step(self, role: str | None = None) -> Step:
        if self.artifact.id > 0:
            return Step(self.text, self.artifact.id, role=role)
        return Step(self.text, role=role or "assumed")


def matching(
    bank: Snapshot, words: list[str], kind: ArtifactKind, limit: int
) -> Iterator[Artifact]:
    """Those of a kind that share a word, best first, as a what-if question sees the bank."""
    supposed = (artifact for artifact in bank.assumed if artifact.kind is kind)
    yield from (artifact for artifact in supposed if shared_words(artifact.text or "", words))
    ids = bank.matching(words, kind, limit + len(bank.without))
    yield from filter(None, (bank.get(id) for id in ids if id not in bank.without))


def context(passages: Iterable[Passage]) -> str:
    return " ".join(passage.evidence for passage in passages)


def read_from(claim: str, passages: Iterable[Passage], confidence: float) -> Step:
    because = tuple(passage.step() for passage in passages)
    return Step(claim, because=because, role=READ, confidence=round(confidence, 3))


def cited(step: Step) -> tuple[int, ...]:
    """The artifacts that a step rests on."""
    beneath = (id for each in step.because if each.role not in _ASIDES for id in cited(each))
    return tuple(sorted({*beneath, *filter(None, [step.artifact])}))
