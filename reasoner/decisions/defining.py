"""Adds a task with its examples and votes, changes its terms, and removes it."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from artifact_bank.artifacts import Artifact, Draft
from artifact_bank.errors import ReasonerError
from artifact_bank.tasks import CATEGORY, Column, Example, Stake, Task, Votes
from artifact_bank.terms import fold
from artifact_bank.tickets import Stage
from reasoner.decisions.catalogue import Catalogue, task_called, tasks
from reasoner.decisions.rows import columns_of, heading, rows_of, votes_of
from reasoner.english.readback import read_back
from reasoner.experts.staff import staff
from reasoner.files.tables import Table
from reasoner.proving import listed
from reasoner.teaching.changes import MOST_LISTED, Change, entries
from reasoner.teaching.teacher import Teacher

MOST_LABELS = 256

_MOST_GROUPS = 20
_STAKE = re.compile(r"(.+?)>(.+)=(\d+(?:\.\d+)?)")


def add(
    teacher: Teacher, name: str, table: Table, votes: Table | None, **columns: str | None
) -> Change:
    """`columns` name the `label`, the `key` and the `group`. A file given again is updated."""
    bank = teacher.knowledge.bank
    earlier = tasks(bank).get(fold(name))
    is_typed = bool(earlier and Catalogue(earlier, bank).rows)
    task = _defined(earlier, name, table, columns, is_typed=is_typed)
    change, rows = _put(teacher, task), rows_of(table, task)
    _check(rows, table, task)
    chances = teacher.knowledge.bank.workings.explored(task.name, (row.key for _, row in rows))
    drafts = [
        Draft(replace(row, weight=round(1 / chances.get(row.key, 1), 6)), task.text(row), line=line)
        for line, row in rows
    ]
    change += _renewed(teacher, task, table, drafts, Example)
    if votes:
        change += _renewed(teacher, task, votes, _ballots(teacher, task, votes), Votes)
    catalogue = Catalogue(task, teacher.knowledge.bank)
    if len(catalogue.labels) > MOST_LABELS:
        raise table.error(
            0,
            f'"{task.label}" has more than {MOST_LABELS} labels. Is it the column meant?',
        )
    return (change + Change(remarks=_remarks(catalogue, teacher))).shortened()


def amend(teacher: Teacher, name: str, costs: Sequence[str], **terms: Any) -> Change:
    task = task_called(name, teacher.knowledge.bank)
    labels = Catalogue(task, teacher.knowledge.bank).labels
    for key in {"gap", "explore"} & terms.keys():
        if not 0 <= terms[key] <= 1:
            raise ReasonerError(f"{key}: {terms[key]!r} will not do. Give a share from 0 to 1.")
    terms |= {"accept": label_of(terms["accept"], labels)} if "accept" in terms else {}
    stakes = {(s.true, s.decided): s for s in (*task.stakes, *(_stake(c, labels) for c in costs))}
    task = replace(task, stakes=tuple(s for s in stakes.values() if s.cost != 1), **terms)
    if "gap" in terms and not task.group:
        raise ReasonerError(f"{task.name} has no groups. Run `task add` again with --group COLUMN.")
    if task.explore and not (task.accept and task.key):
        raise ReasonerError("Exploring needs --accept LABEL, and a task that was added with --id.")
    return _put(teacher, task)


def remove(teacher: Teacher, name: str) -> Change:
    bank = teacher.knowledge.bank
    task = task_called(name, bank)
    closed = tuple(t.id for t in bank.tickets.open() if t.row and fold(t.row.task) == fold(name))
    for id in closed:
        bank.tickets.update(id, stage=Stage.SETTLED, closed_in=teacher.writer.revision)
    return teacher.forget(Catalogue(task, bank).artifacts) + Change(closed=closed)


def label_of(said: str, labels: dict[str, str]) -> str:
    if fold(said) not in labels:
        raise ReasonerError(
            f'There is no label "{said}". Give one of {listed([*labels.values()])}.'
        )
    return labels[fold(said)]


def _defined(
    earlier: Task | None, name: str, table: Table, given: dict[str, str | None], *, is_typed: bool
) -> Task:
    options = {"label": "--label", "key": "--id", "group": "--group"}
    kept = {part: given[part] or getattr(earlier, part, None) for part in options}
    label, key, group = (own and heading(table, own, options[part]) for part, own in kept.items())
    if not label:
        raise ReasonerError(f"A new task needs --label. Give one of {', '.join(table.header)}.")
    if label in (key, group) or (key and key == group):
        raise ReasonerError("--label, --id and --group must be different columns.")
    found = {column.name: column for column in columns_of(table, [label, key])}
    # A few new rows say less of a column than all the earlier ones did.
    if earlier and is_typed:
        found = {c.name: c for c in earlier.columns if c.name not in (label, key)}
    found |= {group: Column(group, CATEGORY)} if group else {}
    if not found.keys() - {group}:
        raise table.error(0, "there is no column to decide from. Add some beside the label.")
    task = earlier or Task(name, label, ())
    return replace(task, label=label, columns=tuple(found.values()), key=key, group=group)


def _check(rows: Sequence[tuple[int, Example]], table: Table, task: Task) -> None:
    if rows and not any(column.name in table.header for column in task.columns):
        raise table.error(
            0, f"it has none of the columns of {task.name}. Give it a task of its own."
        )
    lines: dict[str, int] = {}
    for line, row in rows:
        if row.key and lines.setdefault(row.key, line) != line:
            raise table.error(
                line, f'the id "{row.key}" is on line {lines[row.key]} too. Keep one.'
            )
    if len({dict(row.cells).get(task.group or "") for _, row in rows}) > _MOST_GROUPS:
        raise table.error(0, f'"{task.group}" has more than {_MOST_GROUPS} groups. Merge some.')


def _ballots(teacher: Teacher, task: Task, table: Table) -> list[Draft]:
    if not task.key:
        raise ReasonerError("Votes name their rows by id. Give --id COLUMN too.")
    keys = {row.key for _, row in Catalogue(task, teacher.knowledge.bank).rows}
    answers: dict[str, dict[str, str]] = defaultdict(dict)
    votes = list(votes_of(table))
    for _, item, expert, answer in votes:
        answers[expert] |= {item: answer} if item in keys else {}
    if votes and not any(answers.values()):
        raise table.error(
            votes[0][0], f'no example has the id "{votes[0][1]}", or any other here. Check --id.'
        )
    ballots = (Votes(task.name, name, tuple(own.items())) for name, own in answers.items() if own)
    return [Draft(ballot, read_back(ballot)) for ballot in ballots]


def _renewed(teacher: Teacher, task: Task, table: Table, drafts: list[Draft], kind: type) -> Change:
    """Leaves what the file still has as it is, so that its ids hold."""
    wanted, gone = Counter(draft.reading for draft in drafts), []
    source, earlier = _earlier(teacher, f"{task.name}/{table.input.source}", drafts, kind)
    for artifact in earlier:
        wanted[artifact.reading] -= 1
        gone += [artifact] * (wanted[artifact.reading] < 0)
    fresh = []
    for draft in drafts:
        fresh += [draft] * (wanted[draft.reading] > 0)
        wanted[draft.reading] -= 1
    change = teacher.forget(gone)
    ids = teacher.writer.add(fresh, source) if fresh else range(0)
    teacher.refresh()
    added = filter(None, map(teacher.knowledge.bank.get, ids[:MOST_LISTED]))
    return change + Change(entries(added, teacher.knowledge.things), counts={"added": len(ids)})


def _earlier(
    teacher: Teacher, name: str, drafts: list[Draft], kind: type
) -> tuple[str, list[Artifact]]:
    """The source of a file's earlier version. A namesake with mostly other rows is another file."""
    rows = {row for draft in drafts for row in _identities(draft.reading)}
    bank, versions = teacher.knowledge.bank, re.compile(rf"{re.escape(name)}( \(\d+\))?")
    held = {s: [*bank.artifacts(source=s)] for s in bank.history.owners() if versions.fullmatch(s)}
    for source, artifacts in held.items():
        own = [artifact for artifact in artifacts if isinstance(artifact.reading, kind)]
        old = {row for artifact in own for row in _identities(artifact.reading)}
        if 2 * len(old & rows) >= min(len(old), len(rows)) > 0:
            return source, own
    names = (name if n == 1 else f"{name} ({n})" for n in count(1))
    return next(source for source in names if not held.get(source)), []


def _identities(reading: object) -> list[object]:
    if isinstance(reading, Votes):
        return [(reading.expert, key) for key, _ in reading.answers]
    return [reading.key or reading.cells] if isinstance(reading, Example) else []


def _put(teacher: Teacher, task: Task) -> Change:
    own = Catalogue(task, teacher.knowledge.bank).artifacts
    earlier = [artifact for artifact in own if isinstance(artifact.reading, Task)]
    if [artifact.reading for artifact in earlier] == [task]:
        return Change()
    return teacher.forget(earlier) + teacher.state([task])


def _stake(text: str, labels: dict[str, str]) -> Stake:
    if not (found := _STAKE.fullmatch(text.replace("= ", "="))) or not math.isfinite(
        float(found[3])
    ):
        raise ReasonerError(f'cost: "{text}" will not do. Give it like "TRUE>DECIDED=5".')
    true, decided = (label_of(said.strip(), labels) for said in found.groups()[:2])
    if true == decided:
        raise ReasonerError(f'cost: "{text}" is of no error. Give two different labels.')
    return Stake(true, decided, float(found[3]))


def _remarks(catalogue: Catalogue, teacher: Teacher) -> tuple[str, ...]:
    counts = Counter(label for _, _, label in catalogue.examples).most_common()
    said = listed([f"{catalogue.labels[label]} ({size:,})" for label, size in counts])
    remarks = [f"{catalogue.task.name} has {len(catalogue.examples):,} examples: {said or 'none'}."]
    if unlabelled := len(catalogue.rows) - len(catalogue.examples):
        remarks.append(
            f"Rows with neither a label nor a vote, which teach nothing: {unlabelled:,}."
        )
    voters = {name for own in catalogue.votes.values() for name in own}
    if voters and voters.isdisjoint(staff(teacher.knowledge.bank)):
        remarks.append("None of the voters is an expert yet. `expert add NAME` lets one get rows.")
    return tuple(remarks)
