"""Repeated decisions: a task, its examples and people's votes, and what is kept beside them."""

from __future__ import annotations

import hashlib
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from artifact_bank.terms import Value, fold, plain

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


class Workings:
    """What is stored for a task apart from its artifacts."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection

    def fit(self, digest: str) -> str | None:
        """The predictor that was derived from the artifacts with this digest."""
        row = self._sql.execute("SELECT fit FROM fits WHERE digest = ?", (digest,)).fetchone()
        return row[0] if row else None

    def keep_fit(self, task: str, digest: str, fit: str) -> None:
        sql = "INSERT OR REPLACE INTO fits VALUES (?, ?, ?)"
        self._sql.execute(sql, (fold(task), digest, fit))

    def log_explored(self, task: str, chances: Mapping[str, float]) -> None:
        rows = ((_mark(task, key), chance) for key, chance in chances.items())
        self._sql.executemany("INSERT OR REPLACE INTO explorations VALUES (?, ?)", rows)

    def explored(self, task: str, keys: Iterable[str]) -> dict[str, float]:
        """The chance that each of the rows had of being accepted, if it was so by exploration."""
        chances = dict(self._sql.execute("SELECT row, chance FROM explorations"))
        return {key: chances[m] for key in keys if chances and (m := _mark(task, key)) in chances}


def draw(task: str, key: str) -> float:
    """A row's own random number from 0 to 1, so that deciding it again gives the same."""
    return _mark(task, key) / 2**56


def _mark(task: str, key: str) -> int:
    """A key may be a person's name, which a purge must not leave behind."""
    return int.from_bytes(hashlib.sha256(f"{fold(task)}\n{key}".encode()).digest()[:7])
