"""Turns evidence into an outcome."""

from dataclasses import fields

from reasoner.outcomes import (
    Abstained,
    Answered,
    Basis,
    Evidence,
    Grounds,
    Outcome,
    Question,
    Reason,
)
from reasoner.settings import Settings

# Whoever asks for a guess takes one that is more likely than not.
_EVEN = 0.5
_ADVICE = {
    Reason.UNKNOWN: (
        "The bank does not say. Teach the missing fact, or give the answer with correct."
    ),
    Reason.AMBIGUOUS: "Several things or readings fit. Ask again about one of them.",
    Reason.CONFLICT: (
        "The cited artifacts disagree. Forget or edit the wrong one, rank its teacher with trust, "
        "or teach the right fact with --replace."
    ),
    Reason.UNSURE: "The evidence is too weak. Teach it plainly, or give the answer with correct.",
    Reason.LIMIT: (
        "Forget or narrow the cited rule, or raise time_limit or memory_limit with config."
    ),
}


def decide(question: Question, evidence: Evidence, settings: Settings) -> Outcome:
    grounds = {field.name: getattr(evidence, field.name) for field in fields(Grounds)}
    grounds["confidence"] = round(evidence.confidence, 3)
    is_guess = question.guess and evidence.basis is Basis.MODEL
    needed = min(settings.threshold, _EVEN) if is_guess else settings.threshold
    if evidence.obstacle is None and evidence.confidence >= needed:
        return Answered(question=question.text, values=evidence.values, **grounds)
    reason = evidence.obstacle or Reason.UNSURE
    grounds["advice"] = evidence.advice or _ADVICE[reason]
    guess = evidence.values or question.choices[:1]
    return Abstained(question=question.text, reason=reason, guess=guess, **grounds)
