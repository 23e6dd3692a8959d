"""Outcomes, changes and artifacts as a person sees them in a terminal."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text
from rich.tree import Tree

from reasoner.confidence import Route
from reasoner.outcomes import Action, Answered, Deferred, Outcome, Reason, Step
from reasoner.teaching.changes import Change, Conflict, Diagnosis, Entry

if TYPE_CHECKING:
    from rich.console import RenderableType

    from reasoner.soft.consistency import Belief

_BRIEF_DEPTH = 3
_BRIEF_BRANCHES = 6
_BRIEF_ENTRIES = 12
_BRIEF_ROWS = 3
_HEADINGS = {
    "added": "Added",
    "links": "Linked",
    "waiting": "Waiting for approval",
    "removed": "Removed",
    "hidden": "Now hidden",
    "restored": "Back in force",
    "tests": "Kept as a test",
}
_BASES = {
    "proof": "proved",
    "text": "read by the model",
    "model": "the model's own belief",
    "correction": "a person's correction",
    "examples": "from the examples",
}
_ROLES = {
    "missing": "",
    "refuted": "",
    "words": "",
    "columns": "",
    "flip": "",
    "read": "read by a model",
    "belief": "the model's belief",
    "flipped": "against the model's first belief",
}
_REASONS = {
    "unknown": "I don't know.",
    "ambiguous": "That could go more than one way.",
    "conflict": "What I was taught disagrees.",
    "unsure": "I'm not sure enough to say.",
    "demanded": "A rule demands a person.",
    "limit": "I had to stop reasoning.",
}


def show(*parts: RenderableType) -> None:
    console = Console(highlight=False)
    for part in parts:
        console.print(part)


def line(*parts: str | tuple[str, str]) -> Text:
    """Users' words stay words: neither rich's markup nor the terminal's escapes act in them."""
    pairs = (part if isinstance(part, tuple) else (part, "") for part in parts)
    return Text.assemble(
        *((re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text), style) for text, style in pairs)
    )


def show_outcome(outcome: Outcome, *, whole: bool = False) -> None:
    if isinstance(outcome, Answered):
        values = outcome.values if whole else _few(outcome.values, 25)
        show(line((", ".join(values) or "none", "bold green")))
    else:
        guess = f" Best guess: {', '.join(_few(outcome.guess, 5))}." if outcome.guess else ""
        asked = (
            f" I have asked {', '.join(outcome.panel)}." if isinstance(outcome, Deferred) else ""
        )
        show(line((_REASONS[outcome.reason] + asked, "bold yellow"), guess))
    if outcome.reading:
        show(_field("Reading", outcome.reading))
    if outcome.grade and outcome.grade.route != Route.GUESS:
        how = _BASES[outcome.basis] if outcome.basis else "a guess"
        how += " for the likeliest reading" * (outcome.route is Route.LIKENESS)
        show(_field("Confidence", f"{outcome.confidence:.0%}, {how}"))
    if outcome.why and (outcome.signs or outcome.reason is Reason.UNSURE):
        show(_field("Why", outcome.why))
    if outcome.options and not outcome.advice and outcome.route is not Route.EXAMPLES:
        show(_field("Candidates", "; ".join(outcome.options)))
    show(
        *[""] * bool(outcome.steps), *(_action(n, step) for n, step in enumerate(outcome.steps, 1))
    )
    if outcome.rationale:
        tree = Tree(_step(outcome.rationale), guide_style="dim")
        _grow(tree, outcome.rationale, None if whole else _BRIEF_DEPTH)
        show("", tree)
    if whole and outcome.program:
        show(
            "",
            line(
                (
                    "As a program, to edit and give to ask --logic or correct --reading:",
                    "dim",
                )
            ),
            line(outcome.program),
        )
    if outcome.advice:
        show("", line(("Next: ", "bold"), outcome.advice))
    if outcome.warning:
        show(line(("Warning: ", "bold yellow"), outcome.warning))


def show_beliefs(beliefs: Sequence[Belief]) -> None:
    for belief in beliefs:
        own = "taught" if belief.credence is None else f"the model gives yes {belief.credence:.0%}"
        said = line(f"{belief.question} ", (belief.value, "bold green"), (f" ({own})", "dim"))
        tree = Tree(said, guide_style="dim")
        if belief.flipped or belief.credence is None:
            _grow(tree.add(_step(belief.rationale)), belief.rationale, None)
        show(tree)


def show_change(change: Change) -> None:
    show(*map(line, change.remarks))
    for name, heading in _HEADINGS.items():
        if listed := getattr(change, name):
            brief = listed[:_BRIEF_ENTRIES] if name in change.counts else listed
            brief = [e for n, e in enumerate(brief) if n < _BRIEF_ROWS or e.kind != "example"]
            more = change.count(name) - len(brief)
            show(line((heading, "bold")), *map(entry, brief))
            show(*[line((f"  and {more:,} more", "dim"))] * (more > 0))
    show_conflicts(change.conflicts, change.count("conflicts"))
    show(*[line(("Impact on standing tests", "bold"))] * bool(change.impact))
    for each in change.impact:
        status = each.status, "red" if each.status == "broken" else "green"
        show(
            line(
                (f"  #{each.test} ", "cyan"),
                status,
                f" {each.question} {each.before} -> {each.after}",
            )
        )
    if not any(getattr(change, name) for name in (*_HEADINGS, "remarks", "impact")):
        show(line("Nothing changed: the bank has this already."))
    if change.outcome:
        show("")
        show_outcome(change.outcome)
    if change.diagnosis:
        _show_diagnosis(change.diagnosis)


def show_conflicts(conflicts: Sequence[Conflict], count: int) -> None:
    for conflict in conflicts[:_BRIEF_ENTRIES]:
        show(line(("Conflict: ", "bold yellow"), conflict.text))
        show(*(entry(artifact, by=True) for artifact in conflict.artifacts))
    more = count - len(conflicts[:_BRIEF_ENTRIES])
    show(*[line((f"And {more:,} more conflicts.", "dim"))] * (more > 0))


def _show_diagnosis(diagnosis: Diagnosis) -> None:
    show("", line(("Diagnosis: ", "bold"), diagnosis.text))
    for number, repair in enumerate(diagnosis.repairs, 1):
        show(line((f"  {number}. ", "cyan"), repair.text))
        show(*(line(("     It would break: ", "yellow"), text) for text in repair.breaks[:3]))
    if diagnosis.repairs:
        show(line(("Next: ", "bold"), "To make one of these repairs, add --repair and its number."))


def entry(artifact: Entry, *, by: bool = False) -> RenderableType:
    """With `by`, a lesson that has no source shows its author."""
    from rich.table import Table

    where = f"{artifact.source}:{artifact.line}" if artifact.line else artifact.source
    giver = where if artifact.source else artifact.author * by
    said = [line(artifact.reading or artifact.text, (f"  ({giver})" * bool(giver), "dim"))]
    said += [line((remark, "yellow")) for remark in artifact.remarks]
    said += [line(("It could also mean: ", "yellow"), other) for other in artifact.alternatives]
    row = Table.grid(padding=(0, 1))
    row.add_row(
        line((f"  #{artifact.id}", "cyan")), line((artifact.kind, "dim")), Text("\n").join(said)
    )
    return row


def show_fields(fields: Iterable[tuple[str, object]]) -> None:
    said = ((name, " ".join(v) if isinstance(v, list) else v) for name, v in fields)
    show(*(_field(name, str(value)) for name, value in said if value is not None))


def _field(name: str, value: str) -> Text:
    return line((f"{name}: ", "dim"), value)


def _few(values: Sequence[str], count: int) -> list[str]:
    return [*values[:count], *[f"and {len(values) - count:,} more"] * (len(values) > count)]


def _action(number: int, action: Action) -> Text:
    more = action.size - len(action.results)
    results = ", ".join(action.results) + f" and {more:,} more" * (more > 0)
    said = f" {action.text}: "
    return line(
        (f"{number}. {action.verb}", "bold"),
        said,
        (results or "nothing", "green" if results else "yellow"),
    )


def _step(step: Step) -> Text:
    id = f" #{step.id}" if step.id else ""
    marks = [
        _ROLES.get(step.role or "", step.role),
        step.why,
        step.confidence and f"{step.confidence:.0%}",
    ]
    role = f" ({', '.join(shown)})" if (shown := [mark for mark in marks if mark]) else ""
    if step.by:
        return line(
            step.text, (role, "yellow"), ("\nby", "dim"), (id, "cyan"), (f" {step.by}", "dim")
        )
    return line(step.text, (id, "cyan"), (role, "yellow"))


def _grow(tree: Tree, step: Step, depth: int | None) -> None:
    shown = [s for s in step.because if depth is None or s.role != "retrieved"]
    kept = shown if depth is None else shown[: _BRIEF_BRANCHES if depth else 0]
    for child in kept:
        _grow(tree.add(_step(child)), child, depth and depth - 1)
    if len(kept) < len(shown):
        tree.add(line(("explain shows the rest", "dim")))
