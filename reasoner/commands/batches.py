"""Decisions as CSV, and tasks as a person sees them in a terminal."""

from __future__ import annotations

import csv
import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from artifact_bank.errors import ReasonerError
from reasoner.commands.rendering import line, show, show_fields, show_outcome
from reasoner.commands.summary import task_finding
from reasoner.files.delimited import guarded
from reasoner.outcomes import Deferred

if TYPE_CHECKING:
    from reasoner.decisions.deciding import Decision
    from reasoner.decisions.overview import Standing, Wanted

_HEADER = (
    "id",
    "status",
    "label",
    "guess",
    "confidence",
    "basis",
    "expert",
    "ticket",
    "explored",
    "why",
)


def check_target(out: Path | None, source: Path) -> None:
    """Before any ticket is opened."""
    if out is None:
        return
    if out.suffix.lower() != ".csv" or out.resolve() == source.resolve():
        raise ReasonerError(f"{out}: give --out a .csv file other than the one that is decided.")
    if out.is_dir() or not os.access(out if out.exists() else out.parent, os.W_OK):
        raise ReasonerError(f"{out}: it cannot be written. Name a file that you can write to.")


def write_batch(decisions: Sequence[Decision], out: Path | None) -> None:
    rows = [_HEADER, *([guarded(cell) for cell in _cells(decision)] for decision in decisions)]
    try:
        # Without the byte order mark, Excel takes the file for Windows-1252.
        with (
            out.open("w", encoding="utf-8-sig", newline="")
            if out
            else nullcontext(sys.stdout) as file
        ):
            is_seen = file.isatty()
            csv.writer(file).writerows(
                [line(c).plain for c in row] if is_seen else row for row in rows
            )
    except OSError as error:
        raise ReasonerError(
            f"{out}: {error.strerror}. Name a file that you can write to."
        ) from error


def show_batch(decisions: Sequence[Decision], *, explain: bool) -> None:
    """The summary goes to standard error, beside the CSV."""
    for decision in decisions if explain else ():
        show(line((decision.outcome.question, "bold")))
        show_outcome(replace(decision.outcome, warning=None), whole=True)
        show("")
    counts = Counter(decision.outcome.status for decision in decisions)
    said = ", ".join(f"{count:,} {status}" for status, count in counts.most_common())
    warnings = dict.fromkeys(
        f"Warning: {d.outcome.warning}" for d in decisions if d.outcome.warning
    )
    for text in f"Rows: {said or 'none'}.", *warnings:
        print(line(text).plain, file=sys.stderr)


def show_wanted(rows: Sequence[Wanted]) -> None:
    for each in rows:
        guess = f"  {each.guess}, {each.confidence:.0%}" if each.guess else ""
        show(
            line(
                each.row if each.row.startswith(each.id) else f"line {each.id}: {each.row}",
                (guess, "dim"),
            )
        )
    next_step = "Put their labels in a file, and give it to task add."
    show(line(("Next: ", "bold"), next_step) if rows else line("Every row is an example already."))


def show_tasks(tasks: Sequence[Standing]) -> None:
    for task in tasks:
        show(line((task.name, "bold")))
        show_fields(
            [
                ("  Columns", ", ".join(f"{name} ({role})" for name, role in task.columns.items())),
                (
                    "  Examples",
                    ", ".join(f"{label} ({n:,})" for label, n in task.labels.items()) or "none",
                ),
                ("  Rules", task.rules),
                ("  Accuracy", task_finding(task)),
                ("  Abstains by", task.abstains_by),
                ("  Defers by", task.defers_by),
            ]
        )
    show(*[line("There is no task. `task add` makes one.")] * (not tasks))


def _cells(decision: Decision) -> Iterator[str]:
    outcome = decision.outcome
    yield from (decision.id, outcome.status, "".join(outcome.values), "".join(outcome.guess))
    yield from (f"{outcome.confidence:g}", outcome.basis or "")
    yield from (outcome.expert, str(outcome.ticket)) if isinstance(outcome, Deferred) else ("", "")
    yield f"{decision.explored:g}" if decision.explored else ""
    steps = (
        [s for s in outcome.rationale.walk() if s.role != "outranked"] if outcome.rationale else []
    )
    said = [step.by or step.text for step in steps if step.by or not step.artifact]
    cited = [f"See {', '.join(f'#{id}' for id in outcome.cites)}."] * bool(outcome.cites)
    yield " ".join(said + cited) or outcome.advice or ""
