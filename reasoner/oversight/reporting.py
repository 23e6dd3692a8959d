"""How the bank is doing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import TYPE_CHECKING, Any

from artifact_bank.tickets import Stage, Ticket
from artifact_bank.track import Grade, Guarantee
from reasoner.gate import Gate
from reasoner.gate.drift import Drift
from reasoner.gate.figures import Bin, calibration_error, reliability, risk_by_coverage
from reasoner.gate.policies import calibration
from reasoner.gate.risk import upper_bound
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget
from reasoner.oversight.loads import Load, loads
from reasoner.oversight.teachers import Scorecard, scorecards
from reasoner.oversight.trends import Stretch, Topic, learning_curve, question_drift, weakest_topics
from reasoner.settings import Settings

if TYPE_CHECKING:
    from reasoner.decisions.overview import Standing


@dataclass(frozen=True)
class Accuracy:
    """The share right among the answers that were drawn for review, with its 95% interval."""

    share: float
    low: float
    high: float
    reviews: int


@dataclass(frozen=True)
class Reliability:
    """How today's confidence fits the judged candidates, which are `fair` if not volunteered."""

    error: float | None
    judged: int
    fair: bool
    bins: list[Bin]
    risks: list[tuple[float, float]]


@dataclass(frozen=True)
class Report:
    """`questions` counts those in the log, and `reasons` all of them that got no answer."""

    questions: int
    answered: int
    deferred: int
    coverage: float | None
    reasons: dict[str, int]
    accuracy: Accuracy | None
    calibration: Reliability
    policy: str
    threshold: float
    guarantee: Guarantee | None
    warning: str | None
    tickets: dict[str, int]
    experts: tuple[Load, ...]
    topics: tuple[Topic, ...]
    drift: Drift | None
    learning: tuple[Stretch, ...]
    teachers: tuple[Scorecard, ...]
    tasks: tuple[Standing, ...]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def report(
    knowledge: Knowledge, settings: Settings, today: date, tasks: tuple[Standing, ...]
) -> Report:
    bank, gate = knowledge.bank, Gate.of(knowledge, settings)
    log, tickets = [asked for _, asked in bank.log.questions()], bank.tickets.all()
    reasons = Counter(asked.reason for asked in log if asked.reason)
    answered, sample = len(log) - reasons.total(), calibration(bank)
    return Report(
        questions=len(log),
        answered=answered,
        deferred=sum(bool(asked.ticket) for asked in log),
        coverage=round(answered / len(log), 4) if log else None,
        reasons=dict(reasons.most_common()),
        accuracy=_accuracy(tickets),
        calibration=_reliability(bank.track.grades(), gate),
        policy=settings.policy,
        threshold=gate.policy.cutoff,
        guarantee=sample[1].guarantee if sample and settings.policy == "risk" else None,
        warning=gate.policy.warning,
        tickets=dict(Counter(ticket.stage for ticket in tickets)),
        experts=loads(knowledge, settings, today),
        topics=weakest_topics(log, bank),
        drift=question_drift(log),
        learning=learning_curve(log),
        teachers=scorecards(log, knowledge, Budget.of(settings), today),
        tasks=tasks,
    )


def _accuracy(tickets: Sequence[Ticket]) -> Accuracy | None:
    """A question that was drawn twice weighs twice, but is only one review."""
    done = [(t.grade, t.asks) for t in tickets if t.is_review and t.stage == Stage.RESOLVED]
    if not done:
        return None
    share = sum(asks for grade, asks in done if grade and grade.right) / sum(n for _, n in done)
    right, count = round(share * len(done)), len(done)
    low, high = 1 - upper_bound(count - right, count, 0.025), upper_bound(right, count, 0.025)
    return Accuracy(round(share, 4), round(low, 4), round(high, 4), count)


def _reliability(grades: Sequence[Grade], gate: Gate) -> Reliability:
    drawn = [grade for grade in grades if grade.drawn]
    today = [replace(g, score=gate.confidence(g.route, g.score)) for g in drawn or grades]
    judged = sum(grade.count for grade in today if grade.right is not None)
    bins, risks = reliability(today), risk_by_coverage(today)
    return Reliability(calibration_error(today), judged, bool(drawn), bins, risks)
