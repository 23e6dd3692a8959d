"""Has the model give its reasons for a guess, and keeps those that stand up to checking."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from reasoner import models
from reasoner.english.mentions import content_words, covers, shared_words
from reasoner.logic.prover import NO, YES
from reasoner.outcomes import Step
from reasoner.soft import prompts
from reasoner.soft.passages import Passage, context
from reasoner.soft.support import support
from reasoner.soft.witnesses import PLAUSIBLE, Witnesses, belief

_DEPTH = 2
_MOST_PREMISES = 3
_OBVIOUS = 0.85


@dataclass(frozen=True)
class Explainer:
    """`retrieve` finds what the bank has on a statement."""

    witnesses: Witnesses
    retrieve: Callable[[str], Sequence[Passage]]

    def explain(self, claim: str, credence: float, above: tuple[str, ...] = ()) -> Step:
        """The belief, over premises if the model has any from which it follows."""
        if len(above) >= _DEPTH or (above and credence >= _OBVIOUS):
            return belief(claim, credence)
        model = self.witnesses.model
        path = (*above, claim)
        written = prompts.reasons(model, context(self.retrieve(claim)), claim)[:_MOST_PREMISES]
        kept = [s for text in dict.fromkeys(written) for s in self._premise(text, path)]
        premises = self._needed(list(dict.fromkeys(kept)), claim)
        return belief(claim, credence, tuple(self._deepened(step, path) for step in premises))

    def _premise(self, text: str, path: tuple[str, ...]) -> tuple[Step, ...]:
        """The artifacts that say it, or else the belief, unless something speaks against it."""
        if any(covers(claim, content_words(text)) for claim in path) or self.witnesses.rejection(
            text
        ):
            return ()
        passages, model = self.retrieve(text), self.witnesses.model
        if support(text, NO, passages, model):
            return ()
        if taught := support(text, YES, passages):
            return tuple(passage.step() for passage in taught.passages)
        credence = self.witnesses.credence(text)
        return (belief(text, credence),) * (credence > 0.5)

    def _needed(self, premises: list[Step], claim: str) -> list[Step]:
        if not premises or self.witnesses.follows(_joined(premises), claim) < PLAUSIBLE:
            return []
        for premise in premises[::-1]:
            fewer = [other for other in premises if other is not premise]
            keeps_words = covers(
                _joined(fewer), [*shared_words(premise.text, content_words(claim))]
            )
            premises = fewer if keeps_words and _is_plain_from(fewer, claim) else premises
        return premises

    def _deepened(self, step: Step, path: tuple[str, ...]) -> Step:
        return self.explain(step.text, step.confidence or 0, path) if step.belief else step


def _is_plain_from(premises: list[Step], claim: str) -> bool:
    return bool(premises) and models.judge().stance(_joined(premises), claim).entails >= _OBVIOUS


def _joined(premises: list[Step]) -> str:
    return " ".join(premise.text for premise in premises)
