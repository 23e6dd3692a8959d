"""History, checks, reports and suggestions as a person sees them in a terminal."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.table import Table

from reasoner.commands.desks import show_experts
from reasoner.commands.rendering import line, show, show_conflicts, show_fields
from reasoner.commands.summary import findings

if TYPE_CHECKING:
    from reasoner.oversight.checking import Check
    from reasoner.oversight.chronicle import Record
    from reasoner.oversight.reporting import Report
    from reasoner.oversight.suggesting import Suggestions


def show_history(records: Sequence[Record], *, is_whole: bool) -> None:
    if not records:
        show(line("Nothing has been changed yet."))
    if not is_whole:
        show(line((f"These are the last {len(records)}. --json gives them all.", "dim")))
    for record in records:
        undone = f" (undone in {record.undone_in})" * bool(record.undone_in)
        said = (
            f"{record.author}: {record.action}, {record.added:,} added, {record.removed:,} removed"
        )
        show(line((f"{record.number} {record.time} ", "dim"), said, (undone, "yellow")))
        show(*(line((f"  #{e.id} ", "cyan"), (f"{e.what} ", "dim"), e.text) for e in record.events))
        show(*(line(f"  {key} = {new or 'its default'}") for key, new in record.settings.items()))


def show_check(check: Check) -> None:
    show(*[line(("Broken", "bold red"))] * bool(check.broken))
    for broken in check.broken:
        show(line((f"  #{broken.test} ", "cyan"), broken.question))
        show(line(f"    It should give {broken.expected}, but gives {broken.found}."))
        if change := broken.change:
            since = f"change {change.number}: {change.author}'s {change.action} of {change.time}"
            show(line((f"    It broke in {since}.", "yellow")))
        else:
            show(line(("    No change broke it: the date or the model is another.", "yellow")))
    show_conflicts(check.conflicts, check.conflict_count)
    show(*map(line, check.unfinished))
    held = check.tests - len(check.broken)
    summary = f"Tests that hold: {held:,} of {check.tests:,}. Conflicts: {check.conflict_count:,}."
    show(line((summary, "bold green" if check.passed else "bold")))


def show_report(report: Report) -> None:
    show_fields(findings(report))
    topics = Table("weakest topics", "questions", "unanswered", "wrong", "example", box=None)
    for topic in report.topics:
        counts = (f"{count:,}" for count in (topic.questions, topic.unanswered, topic.wrong))
        topics.add_row(line(topic.word), *counts, line(topic.example))
    if report.topics:
        show("", topics)
    if report.experts:
        show("")
        show_experts(report.experts)
    headings = "trust", "live", "waiting", "used", "contradicted", "reverted"
    table = Table("teacher", "", *headings, box=None)
    for each in report.teachers:
        table.add_row(
            line(each.name), each.kind, *(f"{getattr(each, name):,}" for name in headings)
        )
    if report.teachers:
        show("", table)


def show_suggestions(found: Suggestions) -> None:
    show(*[line(("Facts to find out", "bold"))] * bool(found.facts))
    for gap in found.facts:
        show(line(f"  {gap.question}", (f"  settles {gap.settles}, helps {gap.helps}", "dim")))
        show(*(line((f"    for: {text}", "dim")) for text in gap.examples if text != gap.question))
    show(*[line(("Rules that the facts support", "bold"))] * bool(found.rules))
    for rule in found.rules:
        show(line((f"  {rule.id} ", "cyan"), rule.text))
        show(line((f"    {rule.support:,} for, {rule.against:,} against, {rule.new:,} new", "dim")))
        show(*(line(("    but: ", "yellow"), text) for text in rule.counterexamples))
        show(*(line((f"    would add: {text}", "dim")) for text in rule.examples))
    show(*map(line, found.remarks))
    if found.rules:
        show(
            "", line(("Next: ", "bold"), "Nothing was added. `suggest --accept ID` teaches a rule.")
        )
    elif not found.facts:
        show(line("No logged question lacks a fact, and the facts support no new rule."))
