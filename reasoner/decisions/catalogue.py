"""All that a bank holds of one task."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from difflib import get_close_matches
from functools import cached_property

from artifact_bank.artifacts import Artifact, ArtifactKind
from artifact_bank.errors import ReasonerError
from artifact_bank.snapshot import Snapshot
from artifact_bank.tasks import Disregard, Example, Task, TaskRule, Votes
from artifact_bank.terms import fold, plain
from artifact_bank.vocabulary import Role
from reasoner.experts.votes import consensus


def tasks(bank: Snapshot) -> dict[str, Task]:
    """By the fold of their names. Of two with one name, the newer counts."""
    found = (artifact.reading for artifact in bank.artifacts(ArtifactKind.TASK))
    return {fold(task.name): task for task in found if isinstance(task, Task)}


def task_called(name: str, bank: Snapshot) -> Task:
    if fold(name) in (known := tasks(bank)):
        return known[fold(name)]
    close = [known[other].name for other in get_close_matches(fold(name), known, 1, 0.7)]
    hint = (
        f"Did you mean {close[0]}?"
        if close
        else "`task add` makes one, and `task list` shows them."
    )
    raise ReasonerError(f'There is no task "{name}". {hint}')


class Catalogue:
    def __init__(self, task: Task, bank: Snapshot) -> None:
        self.task, self.bank = task, bank
        self.artifacts = list(bank.mentioning(fold(task.name), Role.TASK))
        self.rules = [(a, a.reading) for a in self.artifacts if isinstance(a.reading, TaskRule)]
        self.disregards = [a.reading for a in self.artifacts if isinstance(a.reading, Disregard)]

    @cached_property
    def rows(self) -> list[tuple[Artifact, Example]]:
        """Of those with one key, the most trusted counts, and then the newest."""
        found = [(a, a.reading) for a in self.artifacts if isinstance(a.reading, Example)]
        ranked = sorted(found, key=lambda pair: pair[0].origin.trust)
        single = {row.key or artifact.id: (artifact, row) for artifact, row in ranked}
        return sorted(single.values(), key=lambda pair: pair[0].id)

    @cached_property
    def votes(self) -> dict[str, dict[str, str]]:
        """For each example's key, each voter's answer. Both are folds."""
        votes: dict[str, dict[str, str]] = defaultdict(dict)
        for own in (a.reading for a in self.artifacts if isinstance(a.reading, Votes)):
            for key, answer in own.answers:
                votes[key][fold(own.expert)] = fold(answer)
        return {row.key: votes[row.key] for _, row in self.rows if row.key in votes}

    @cached_property
    def labels(self) -> dict[str, str]:
        """The first spelling of each label, by its fold."""
        votes = (a.reading for a in self.artifacts if isinstance(a.reading, Votes))
        said = [row.label for _, row in self.rows]
        said += [answer for own in votes for _, answer in own.answers]
        said += [rule.label for _, rule in self.rules]
        return dict(sorted({fold(s): s for s in reversed(dict.fromkeys(said)) if s}.items()))

    @cached_property
    def examples(self) -> list[tuple[Artifact, Example, str]]:
        """Each with the fold of its label. Votes, weighed by skill, give one that is missing."""
        known = {row.key: fold(row.label) for _, row in self.rows if row.label and row.key}
        beliefs = {}
        if self.votes.keys() - known:
            given = {key: known[key] for key in self.votes if key in known}
            beliefs = consensus(self.votes, given, max(len(self.labels), 2)).beliefs
        return [
            (artifact, row, fold(row.label) if row.label else _likeliest(beliefs[row.key]))
            for artifact, row in self.rows
            if row.label or row.key in beliefs
        ]

    def values(self, column: str) -> set[str]:
        """The folds of what the rows have in a column."""
        return {fold(plain(v)) for _, row in self.rows for name, v in row.cells if name == column}

    def digest(self, *more: object) -> str:
        """Stands for all that the predictor is derived from."""
        votes = [a.id for a in self.artifacts if isinstance(a.reading, Votes)]
        task, rows = self.task, [artifact.id for artifact, _ in self.rows]
        parts = task.name, task.columns, task.group, self.disregards, rows, votes, more
        return hashlib.sha256(repr(parts).encode()).hexdigest()


def _likeliest(beliefs: dict[str, float]) -> str:
    return max(sorted(beliefs), key=beliefs.__getitem__)
