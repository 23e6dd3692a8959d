"""Turns evidence into an outcome."""

from __future__ import annotations

from dataclasses import fields, replace
from functools import cache
from typing import Any

from artifact_bank.track import Grade
from reasoner.confidence import Route
from reasoner.gate.defaults import Estimate, estimate
from reasoner.gate.policies import Policy
from reasoner.gate.reasons import explained
from reasoner.gate.refitting import Refit, refit
from reasoner.logic.knowledge import Knowledge
from reasoner.outcomes import Abstained, Answered, Basis, Evidence, Grounds, Outcome, Question
from reasoner.settings import Settings

# Whoever asks for a guess takes one that is more likely than not.
_EVEN = 0.5
_GROUNDS = [field.name for field in fields(Grounds)]


def candidate(evidence: Evidence) -> Evidence | None:
    """What only a want of confidence could keep from being the answer."""
    return evidence.hope if evidence.obstacle else evidence


class Gate:
    """Caches what it fits to one revision's track record."""

    def __init__(self, knowledge: Knowledge, settings: Settings, _revision: int) -> None:
        self.policy = Policy.of(knowledge.bank, settings)
        self._bank = knowledge.bank
        self._refit = cache(self._fit)

    @staticmethod
    def of(knowledge: Knowledge, settings: Settings) -> Gate:
        """A confirmation adds to the track record, but leaves the knowledge as it was."""
        return knowledge.kept(Gate, settings, knowledge.bank.revision)

    def confidence(self, route: str, score: float) -> float:
        is_fixed = not score or route == Route.PERSON
        return score if is_fixed else round(self._refit(route)(score), 3)

    def accepts(self, route: str, score: float, stake: float = 1.0) -> bool:
        held = score if self.policy.is_sampled else self.confidence(route, score)
        return route == Route.PERSON or (1 - held) * stake <= 1 - self.policy.cutoff + 1e-9

    def decide(self, question: Question, evidence: Evidence) -> Outcome:
        best = candidate(evidence)
        found = estimate(best or evidence)
        confidence = self.confidence(found.route, found.score)
        is_guess = question.guess and evidence.basis is Basis.MODEL and confidence >= _EVEN
        if best and (is_guess or self.accepts(found.route, found.score, best.stake)):
            said = self._said(question, best, found, confidence, eligible=True)
            return Answered(values=best.values, **said)
        reason, why, advice = explained(evidence, found)
        shown = replace(evidence, advice=advice, signs=(best or evidence).signs)
        said = self._said(question, shown, found, confidence, eligible=bool(best))
        guess = evidence.values or question.choices[:1]
        return Abstained(reason=reason, guess=guess, why=why, **said)

    def _said(
        self,
        question: Question,
        evidence: Evidence,
        found: Estimate,
        confidence: float,
        *,
        eligible: bool,
    ) -> dict[str, Any]:
        return {name: getattr(evidence, name) for name in _GROUNDS} | {
            "question": question.text,
            "confidence": confidence,
            "novelty": round(found.novelty, 3),
            "ambiguity": round(found.ambiguity, 3),
            "grade": Grade(found.route.value, found.score, None, eligible) if found.score else None,
            "warning": self.policy.warning,
        }

    def _fit(self, route: str) -> Refit:
        return refit(self._bank.track, route)
