"""Calibrations, experts and their queue as a person sees them in a terminal."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.table import Table

from reasoner.commands.rendering import line, show, show_change
from reasoner.proving import listed

if TYPE_CHECKING:
    from reasoner.calibrating import Calibrated
    from reasoner.experts.queueing import Queued
    from reasoner.oversight.loads import Load

_MOST_QUEUED = 50


def show_calibration(found: Calibrated) -> None:
    show_change(found.change)
    if found.left_out:
        show(line(f"Left out as repeated, corrected or confirmed: {found.left_out:,} cases."))
    if found.error_before is not None:
        errors = f"{found.error_before:.3f} before, {found.error_after:.3f} now"
        show(line(f"Calibration error on these {found.cases:,} cases: {errors}."))
    if found.precision is not None:
        answered = f"{found.coverage:.1%} of them get an answer"
        show(line(f"{answered}, and {found.precision:.1%} of those are right."))
    if found.reachable and found.bound is not None and found.delta:
        said = (
            f"On such questions, at most {found.bound:.1%} of the answers are wrong, "
            f"with {1 - found.delta:.1%} confidence."
        )
        show(line((said, "bold green")))


def show_queue(queued: Sequence[Queued]) -> None:
    for each in queued[:_MOST_QUEUED]:
        show(line((f"{each.ticket} ", "cyan"), each.question))
        said = [f"for {listed(each.experts) or 'whoever has room'}", each.reason or "review"]
        said += [f"choices: {'; '.join(each.choices)}"] * bool(each.choices)
        said += [f"{'guess' if each.reason else 'answered'}: {listed(each.guess)}"] * bool(
            each.guess
        )
        said += [f"would settle {each.teaches:g} asks"] * (each.teaches > 1)
        said += [f"votes so far: {each.votes}"] * bool(each.votes)
        show(line((f"  {', '.join(said)}", "dim")))
    if more := len(queued[_MOST_QUEUED:]):
        show(line((f"And {more:,} more. --json gives them all.", "dim")))
    next_step = "resolve TICKET --answer VALUE --as NAME"
    show(line(("Next: ", "bold"), next_step) if queued else line("No ticket is open."))


def show_experts(loads: Sequence[Load]) -> None:
    headings = "topics", "today", "open", "answered", "declined", "skill", "cost"
    table = Table("expert", *headings, box=None)
    for each in loads:
        table.add_row(
            line(each.name, (" (away)" * each.away, "yellow")),
            line("; ".join(each.topics) or "any"),
            f"{each.today:,}" + ("" if each.capacity is None else f" of {each.capacity:,}"),
            *(f"{count:,}" for count in (each.open, each.answered, each.declined)),
            f"{each.skill:.0%}",
            f"{each.cost:g}",
        )
    show(table if loads else line("There is no expert. `expert add NAME` adds one."))
