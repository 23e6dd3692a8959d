"""Settles the model's beliefs about one thing, and says why any of them gave way."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from artifact_bank.artifacts import Artifact
from reasoner.english.statements import Clause
from reasoner.logic import credible
from reasoner.logic.limits import Budget
from reasoner.logic.prover import NO, YES
from reasoner.outcomes import Step
from reasoner.soft import prompts
from reasoner.soft.passages import Passage
from reasoner.soft.witnesses import Witnesses, belief

FLIPPED = "flipped"

_MOST_REASONS = 3
_DEEPEST = 2
# A belief weighs this many times its log-odds: about 4 at 80%, and 9 at 95%.
_BELIEF_WEIGHT = 3.0
# Instruction-tuned models say no a little too readily.
_YES_BIAS = 0.3
_CERTAIN = 0.99


@dataclass(frozen=True)
class Belief:
    """`credence` is how likely the model, unaided, finds the answer yes. It is None if taught."""

    question: str
    value: str
    credence: float | None
    flipped: bool
    rationale: Step

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"rationale": self.rationale.to_dict()}


class Web:
    """Beliefs go by their place in `claims`. Those that are `fixed` come with their grounds."""

    def __init__(
        self,
        claims: Sequence[Clause],
        fixed: Mapping[int, tuple[bool, Step]],
        ties: Mapping[Artifact, credible.Clause],
        witnesses: Witnesses,
    ) -> None:
        self._claims, self._fixed, self._ties = claims, fixed, ties
        self._things = witnesses.knowledge.things
        asked = {n: claim.asked() for n, claim in enumerate(claims) if n not in fixed}
        found = prompts.credences(witnesses.model, [*asked.values()]) if asked else []
        self._credences = dict(zip(asked, found, strict=True))
        tied = {n for tie in ties.values() for n, _ in tie.ways}
        self._values = credible.most_credible(
            [_leaning(self._credences.get(n, 0.5), n in tied) for n in range(len(claims))],
            {n: holds for n, (holds, _) in fixed.items()},
            list(ties.values()),
            Budget.of(witnesses.settings),
        )

    def beliefs(self) -> Iterator[Belief]:
        for n, claim in enumerate(self._claims):
            credence = round(self._credences[n], 3) if n in self._credences else None
            value = YES if self._values[n] else NO
            yield Belief(claim.asked(), value, credence, self._is_flipped(n), self._step(n, ()))

    def _is_flipped(self, n: int) -> bool:
        """Whether it went against the model, and not merely from a near toss-up with no reason."""
        is_turned = n in self._credences and (self._credences[n] > 0.5) != self._values[n]
        return is_turned and bool(self._broken(n))

    def _step(self, n: int, path: tuple[int, ...]) -> Step:
        if n in self._fixed:
            return self._fixed[n][1]
        claim, credence = self._claims[n].said(self._values[n]), self._credences[n]
        if not self._is_flipped(n):
            return belief(claim, max(0.5, credence if self._values[n] else 1 - credence))
        reasons = tuple(self._reasons(n, path)) if len(path) < _DEEPEST else ()
        grounds = (min((s.confidence or _CERTAIN for s in r.because), default=0) for r in reasons)
        return replace(belief(claim, max([0.5, *grounds]), reasons), role=FLIPPED)

    def _broken(self, n: int) -> dict[Artifact, credible.Clause]:
        """The ties that would break if this belief alone were the other way."""
        back = [value != (other == n) for other, value in enumerate(self._values)]
        own = ((a, tie) for a, tie in self._ties.items() if (n, self._values[n]) in tie.ways)
        return {artifact: tie for artifact, tie in own if not tie.holds(back)}

    def _reasons(self, n: int, path: tuple[int, ...]) -> Iterator[Step]:
        """The heaviest first, and of those the ones whose other beliefs the model holds itself."""

        def rank(pair: tuple[Artifact, credible.Clause]) -> tuple[float, int]:
            held = ((self._credences.get(m, 0.5) > 0.5) == self._values[m] for m, _ in pair[1].ways)
            return -pair[1].weight, -sum(held)

        fresh = (p for p in self._broken(n).items() if all(m not in path for m, _ in p[1].ways))
        for artifact, tie in sorted(fresh, key=rank)[:_MOST_REASONS]:
            others = tuple(self._step(other, (*path, n)) for other, _ in tie.ways if other != n)
            yield replace(Passage.of(artifact, self._things).step(), because=others)


def _leaning(credence: float, is_tied: bool) -> float:
    bounded = min(max(credence, 1 - _CERTAIN), _CERTAIN)
    return _BELIEF_WEIGHT * (math.log(bounded / (1 - bounded)) + _YES_BIAS * is_tied)
