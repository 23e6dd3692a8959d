"""Repeated decisions: a task, its examples and rules, and people's votes."""

from __future__ import annotations

from dataclasses import dataclass, field

from artifact_bank.form import Conditions
from artifact_bank.terms import Value, plain

TEXT, NUMBER, CATEGORY = "text", "number", "category"
NAME = "name"
"""A column that tells rows apart, and so says nothing of a new one. Only rules use it."""


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    role: str


@dataclass(frozen=True, slots=True)
class Stake:
    """How many usual errors it is worth to decide on one label where another is true."""

    true: str
    decided: str
    cost: float


@dataclass(frozen=True, slots=True)
class Task:
    """`label`, `key` and `group` name columns, and `gap` bounds the groups' rates of error.

    The truth is only ever seen for rows that get the label `accept`, so a share `explore` of the
    others get it too.
    """

    name: str
    label: str
    columns: tuple[Column, ...]
    key: str | None = None
    group: str | None = None
    gap: float = 0.05
    stakes: tuple[Stake, ...] = ()
    accept: str | None = None
    explore: float = 0.0

    def prose(self, row: Example) -> str:
        """What its text columns hold."""
        cells = dict(row.cells)
        return "\n".join(
            str(cells[c.name]) for c in self.columns if c.role == TEXT and c.name in cells
        )

    def text(self, row: Example) -> str:
        """What a row is stored under, and what the encoder reads if the task has text."""
        return self.prose(row) or row.said()


@dataclass(frozen=True, slots=True)
class Example:
    """A row, without its empty cells. It stands for `weight` rows whose labels were never seen.

    One that a person `decided` holds for that very row, whatever the rules say.
    """

    task: str
    key: str
    cells: tuple[tuple[str, Value], ...]
    label: str | None = None
    weight: float = 1.0
    decided: bool = False

    def said(self) -> str:
        cells = "; ".join(f"{name}: {plain(value)}" for name, value in self.cells)
        return f"{self.key} ({cells})" if self.key else cells or "an empty row"


@dataclass(frozen=True, slots=True)
class Votes:
    """One person's answers, by the keys of the examples."""

    task: str
    expert: str
    answers: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Clause:
    """What a task's rule asks of one column: `conditions` on the row, one of some `values` or
    `words`, or a `claim` for a model to judge. With none of these, it asks if the cell is empty.
    """

    column: str
    wording: str = field(compare=False)
    conditions: Conditions = ()
    values: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    place: str = ""
    """Where the words must stand, if at the "start" or the "end"."""
    claim: str = ""
    negated: bool = False

    @property
    def asks_if_empty(self) -> bool:
        return not (self.conditions or self.values or self.words or self.claim)


@dataclass(frozen=True, slots=True)
class TaskRule:
    """It applies if all the clauses of some option hold or, with no options, if no other rule does.

    Without a label, it demands a person.
    """

    task: str
    options: tuple[tuple[Clause, ...], ...]
    label: str | None
    exceptions: tuple[tuple[Clause, ...], ...] = ()

    @property
    def clauses(self) -> list[Clause]:
        return [clause for option in (*self.options, *self.exceptions) for clause in option]


@dataclass(frozen=True, slots=True)
class Disregard:
    """A column or a word that a task's predictor must not go by."""

    task: str
    column: str | None = None
    word: str | None = None
