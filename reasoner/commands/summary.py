"""A report's findings in sentences, for the terminal and the page alike."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reasoner.decisions.overview import Standing
    from reasoner.oversight.reporting import Report


def findings(report: Report) -> Iterator[tuple[str, str]]:
    """Each with its heading."""
    if report.coverage is None:
        yield "Coverage", "no question is in the log."
    else:
        shares = f"{report.answered:,} of {report.questions:,} logged questions were answered"
        yield "Coverage", f"{shares} ({report.coverage:.0%}), and {report.deferred:,} deferred."
    if report.reasons:
        yield "Not answered", _counts(report.reasons)
    yield "Accuracy", _accuracy(report)
    yield "Calibration", _calibration(report)
    risk = f", for a risk of {report.guarantee.risk:g}" if report.guarantee else ""
    yield "Policy", f"{report.policy}, which answers from {report.threshold:.0%} up{risk}."
    if report.warning:
        yield "Warning", report.warning
    if report.tickets:
        yield "Tickets", _counts(report.tickets)
    if drift := report.drift:
        likeness = "differ from" if drift.drifted else "are like"
        yield "Drift", f"recent questions {likeness} earlier ones.{drift.said()}"
    for task in report.tasks:
        yield f"Task {task.name}", task_finding(task)


def task_finding(task: Standing) -> str:
    if task.accuracy is None:
        return "too few examples to learn from."
    alone = f"the examples alone are {task.accuracy:.1%} right on rows that were held out."
    if not task.measured:
        return alone
    share, best = max(task.team, key=lambda point: point[1])
    people = f"People alone are {task.team[-1][1]:.1%}"
    return f"{alone} {people}, and deferring {share:.0%} gives {best:.1%}."


def _counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items()) + "."


def _accuracy(report: Report) -> str:
    if not (found := report.accuracy):
        return "unknown until answers are reviewed. `config review 0.02` draws some at random."
    interval = f"95% interval {found.low:.0%} to {found.high:.0%}"
    return f"{found.share:.0%} right in {found.reviews:,} random reviews ({interval})."


def _calibration(report: Report) -> str:
    found = report.calibration
    if found.error is None:
        return "the defaults, since no answer has been judged."
    bias = "" if found.fair else " People chose which to judge, so that overstates it."
    return f"confidence is off by {found.error:.1%} on {found.judged:,} judged questions.{bias}"
