"""Draws a report's charts, and its page."""

from __future__ import annotations

import io
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from reasoner.commands.pages import write_page
from reasoner.commands.summary import findings

if TYPE_CHECKING:
    from reasoner.decisions.overview import Standing
    from reasoner.oversight.reporting import Report

_UNJUDGED = "Nothing has been judged yet. Run calibrate, or resolve some tickets."


class Chart(NamedTuple):
    """`image` is a data address, or empty if there is nothing to draw."""

    title: str
    caption: str
    image: str = ""


def write_report(report: Report, path: Path) -> None:
    write_page("report.html", path, report=report, findings=findings(report), charts=charts(report))


def charts(report: Report) -> Iterator[Chart]:
    yield _risks(report)
    yield _reliability(report)
    yield _learning(report)
    yield from (_team(task) for task in report.tasks if task.team)


def _risks(report: Report) -> Chart:
    title = "Risk against coverage"
    if not (points := report.calibration.risks):
        return Chart(title, _UNJUDGED)
    axes = _axes("answered", "wrong among the answers")
    axes.plot(*zip(*points, strict=True), marker=".")
    if report.guarantee:
        axes.axhline(report.guarantee.risk, color="tab:orange", linestyle="--", label="guaranteed")
    axes.set(xlim=(0, 1.02))
    axes.set_ylim(0, max(axes.get_ylim()[1], 0.05))
    return Chart(title, "What a lower threshold would cost, on the judged questions.", _image(axes))


def _reliability(report: Report) -> Chart:
    title = "Reliability"
    if not (bins := report.calibration.bins):
        return Chart(title, _UNJUDGED)
    axes, largest = _axes("confidence", "right"), max(each.count for each in bins)
    axes.plot([0, 1], [0, 1], color="gray", linestyle="--")
    sizes = [15 + 200 * each.count / largest for each in bins]
    axes.scatter([each.confidence for each in bins], [each.accuracy for each in bins], sizes)
    caption = "Confidence is right on the line. A larger dot has more questions."
    return Chart(title, caption, _image(axes))


def _learning(report: Report) -> Chart:
    title = "Learning curve"
    if not report.learning:
        return Chart(title, "No question is in the log.")
    axes, ends = _axes("questions in the log", "share"), [each.end for each in report.learning]
    axes.plot(ends, [each.answered for each in report.learning], marker=".", label="answered")
    axes.plot(ends, [each.deferred for each in report.learning], marker=".", label="deferred")
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.set(ylim=(-0.03, 1.03), xlim=(0, ends[-1] * 1.03))
    return Chart(title, "As people teach it, fewer questions should be deferred.", _image(axes))


def _team(task: Standing) -> Chart:
    axes = _axes("deferred", "right")
    axes.plot(*zip(*task.team, strict=True), marker=".", label="team")
    axes.axhline(task.team[0][1], color="tab:orange", linestyle="--", label="model alone")
    axes.axhline(task.team[-1][1], color="tab:green", linestyle=":", label="people alone")
    people = "from their votes" if task.measured else "assumed, since the task has no votes"
    caption = f"On examples that were held out. How well people do is {people}."
    return Chart(f"Task {task.name}", caption, _image(axes))


def _axes(across: str, up: str) -> Axes:
    axes = Figure(figsize=(4.4, 3.3), layout="constrained").subplots()
    axes.set(xlabel=across, ylabel=up)
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)
    return axes


def _image(axes: Axes) -> str:
    if axes.get_legend_handles_labels()[1]:
        axes.legend()
    figure, drawn = axes.get_figure(root=True), io.BytesIO()
    assert figure
    figure.savefig(drawn, format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{b64encode(drawn.getvalue()).decode()}"
