"""Whether a plain statement stands in a note, or is one of the model's own beliefs."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import chain

from artifact_bank.artifacts import Artifact, ArtifactKind
from artifact_bank.readings import Rejection
from reasoner import models
from reasoner.english.mentions import content_words, covers
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.prover import YES
from reasoner.outcomes import Step
from reasoner.overrides import key
from reasoner.settings import Settings
from reasoner.soft import prompts
from reasoner.soft.lookalikes import is_about_lookalike, names_all
from reasoner.soft.passages import Passage, matching
from reasoner.soft.support import support

BELIEF = "belief"
PLAUSIBLE = 0.3
"""What `follows` must give a step of a guess."""

_MOST_READ = 6
_SURELY = 0.8
_DENIED = 0.9


def belief(claim: str, confidence: float, because: tuple[Step, ...] = ()) -> Step:
    """Asking stores nothing, so a belief's id is made from its words."""
    id = "b" + hashlib.sha256(key(claim).encode()).hexdigest()[:6]
    return Step(claim, because=because, role=BELIEF, confidence=round(confidence, 3), belief=id)


def denied(claim: str, rejection: Step) -> Step:
    """The opposite of a rejected belief."""
    return Step(claim, because=(rejection,), confidence=_DENIED)


@dataclass(frozen=True)
class Witnesses:
    knowledge: Knowledge
    settings: Settings
    day: date

    def notes(self, words: list[str]) -> list[Passage]:
        return [Passage.of(a, self.knowledge.things) for a in self.having(words, ArtifactKind.NOTE)]

    def noted(self, claim: str) -> Step | None:
        for passage in self.notes(content_words(claim)):
            if (found := support(claim, YES, [passage])) and found.strength >= _SURELY:
                return found.step()
        return None

    @property
    def model(self) -> models.LanguageModel:
        return models.language_model(self.settings.model)

    def credence(self, claim: str) -> float:
        return prompts.credence(self.model, claim)

    def follows(self, premises: str, claim: str) -> float:
        """The language model sees a longer step than the judge, at many times the cost."""
        entails = models.judge().stance(premises, claim).entails
        if entails >= _SURELY:
            return entails
        return prompts.follows(self.model, premises, claim)

    def rejection(self, claim: str) -> Step | None:
        """The rejection of this belief, or of one that it implies."""
        found = (artifact for artifact in self.rejections(claim) if _repeats(claim, artifact))
        return next((Passage.of(a, self.knowledge.things).step() for a in found), None)

    def rejections(self, text: str) -> list[Artifact]:
        """Those that share most words with the text."""
        bank, kind = self.knowledge.bank, ArtifactKind.REJECTION
        return list(matching(bank, content_words(text), kind, _MOST_READ)) if bank.has(kind) else []

    def having(
        self, words: list[str], kind: ArtifactKind | None, limit: int = _MOST_READ
    ) -> Iterator[Artifact]:
        """The newest written artifacts that have all of the words."""
        bank = self.knowledge.bank
        ids = bank.having(words, kind, limit + len(bank.without)) if words else []
        supposed = (
            a for a in bank.assumed if kind in (None, a.kind) and covers(a.text or "", words)
        )
        stored = filter(None, (bank.get(id) for id in ids if id not in bank.without))
        return (artifact for artifact in chain(supposed, stored) if artifact.holds_on(self.day))


def _repeats(claim: str, rejection: Artifact) -> bool:
    assert isinstance(rejection.reading, Rejection)
    rejected = rejection.reading.belief
    return key(claim) == key(rejected) or (
        names_all(claim, rejected)
        and not is_about_lookalike(claim, rejected)
        and models.judge().stance(claim, rejected).entails >= _SURELY
    )
