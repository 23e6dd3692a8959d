"""Turns evidence into an outcome."""

from dataclasses import fields

from reasoner.outcomes import Abstained, Answered, Evidence, Grounds, Outcome, Question, Reason
from reasoner.settings import Settings

_ADVICE = {
    Reason.UNKNOWN: (
        "The bank does not say. Teach the missing fact, or give the answer with correct."
    ),
    Reason.AMBIGUOUS: "Several things or readings fit. Ask again about one of them.",
    Reason.CONFLICT: "The cited artifacts disagree. Forget the wrong one, or teach with --replace.",
    Reason.UNSURE: "The evidence is too weak. Teach it plainly, or give the answer with correct.",
    Reason.LIMIT: (
        "Forget or narrow the cited rule, or raise time_limit or memory_limit with config."
    ),
}


def decide(question: Question, evidence: Evidence, settings: Settings) -> Outcome:
    grounds = {field.name: getattr(evidence, field.name) for field in fields(Grounds)}
    grounds["confidence"] = round(evidence.confidence, 3)
    if evidence.obstacle is None and evidence.confidence >= settings.threshold:
        return Answered(question=question.text, values=evidence.values, **grounds)
    reason = evidence.obstacle or Reason.UNSURE
    grounds["advice"] = evidence.advice or _ADVICE[reason]
    guess = evidence.values or question.choices[:1]
    return Abstained(question=question.text, reason=reason, guess=guess, **grounds)
