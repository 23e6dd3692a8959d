"""Says why there is no answer, and what would help."""

from reasoner.confidence import Doubt, Route
from reasoner.gate.defaults import Estimate
from reasoner.outcomes import Evidence, Reason

_WHY = {
    Reason.UNKNOWN: "The bank has nothing that answers this.",
    Reason.AMBIGUOUS: "More than one thing or reading fits equally well.",
    Reason.CONFLICT: "What the bank holds on this disagrees, and neither side outranks the other.",
    Reason.UNSURE: "What is cited leaves room for another answer.",
    Reason.LIMIT: "The reasoning reached a limit of time or size.",
    Reason.DEMANDED: "A rule demands a person.",
}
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
    Reason.DEMANDED: "Add an expert who has room, and leave some budget for it.",
}
_LIKELY = 0.9
_STRICT = "Answers found in this way are not right often enough for the bank's policy."
_LABEL = "Add examples like this row, teach a rule, or add an expert."
_LOOSEN = "Give the answer with correct, calibrate on more cases, or loosen the policy with config."


def explained(evidence: Evidence, found: Estimate) -> tuple[Reason, str, str]:
    """The reason, the same in words, and the advice."""
    reason, is_gated = evidence.obstacle or Reason.UNSURE, evidence.hope or not evidence.obstacle
    if found.route is Route.EXAMPLES:
        rival = "".join(f", or {label}" for label in evidence.options)
        return reason, f"It could be {evidence.values[0]}{rival}.", _LABEL
    if is_gated and found.score >= _LIKELY:
        return Reason.UNSURE, _STRICT, _LOOSEN
    # A new word is worth naming unless its rivals are far more to blame.
    is_new = 2 * found.novelty > found.ambiguity
    if is_gated and (sign := found.weakest.get(Doubt.NOVELTY if is_new else Doubt.AMBIGUITY)):
        return reason, sign.why, sign.help
    return reason, _WHY[reason], evidence.advice or _ADVICE[reason]
