"""Questions that wait for people. They are no artifacts, and no answer depends on them."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from datetime import date
from enum import StrEnum
from typing import Any

from artifact_bank import codec
from artifact_bank.database import IN_LIST, LARGEST_ID
from artifact_bank.tasks import Example
from artifact_bank.terms import fold
from artifact_bank.track import Grade


class Stage(StrEnum):
    OPEN = "open"
    RESOLVED = "resolved"
    SETTLED = "settled"
    """The bank came to answer it without the ticket's experts."""
    DISMISSED = "dismissed"


@dataclass(frozen=True)
class Ticket:
    """`key` is its words, and `alias` its reading. One without a `reason` is a review of an answer.

    `needs` stand for the lessons that it lacked in the revision when it was last `checked`, and
    `lessons` are the artifacts that resolving it added.
    """

    id: int
    key: str
    alias: str | None
    time: str
    asker: str
    text: str
    choices: tuple[str, ...]
    guess: tuple[str, ...]
    reason: str | None
    cites: tuple[int, ...]
    grade: Grade | None
    needs: tuple[int, ...]
    checked: int
    asks: int = 1
    stage: str = Stage.OPEN
    closed_in: int | None = None
    lessons: tuple[int, ...] = ()
    row: Example | None = None
    """The row to be decided, if it is a task's."""

    @property
    def is_review(self) -> bool:
        return self.reason is None


@dataclass(frozen=True)
class Assignment:
    """An expert's part in a ticket. Once they have `replied_in` a revision, no `answers` means
    that they declined. `expert` is a fold, and `day` is None if they took it up unasked.
    """

    ticket: int
    expert: str
    day: date | None
    answers: tuple[str, ...] = ()
    replied_in: int | None = None
    replied_on: date | None = None

    @property
    def is_pending(self) -> bool:
        return self.replied_in is None


_ENCODED = ("choices", "guess", "cites", "grade", "needs", "lessons", "row", "answers")
_DAYS = ("day", "replied_on")


class Tickets:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection

    def get(self, id: int) -> Ticket | None:
        return next(iter(self._tickets("id = ?", id)), None) if abs(id) < LARGEST_ID else None

    def among(self, ids: Iterable[int]) -> list[Ticket]:
        return self._tickets(f"id {IN_LIST}", json.dumps([*ids]))

    def latest(self, key: str, alias: str | None) -> Ticket | None:
        """An open one comes before any that is closed."""
        test = "key = ? OR alias = ? ORDER BY stage = 'open' DESC, id DESC LIMIT 1"
        return next(iter(self._tickets(test, key, alias)), None)

    def of_rows(self, rows: Iterable[Example]) -> dict[Example, Ticket]:
        """The latest of each row that has one."""
        keys = json.dumps([*map(row_key, rows)])
        return {t.row: t for t in self._tickets(f"key {IN_LIST} ORDER BY id", keys) if t.row}

    def open(self) -> list[Ticket]:
        return self._tickets("stage = 'open' ORDER BY id")

    def all(self) -> list[Ticket]:
        return self._tickets("true ORDER BY id")

    def add(self, ticket: Ticket) -> int:
        """Returns the id that it is given."""
        return self._insert("tickets", vars(ticket) | {"id": None})

    def update(self, id: int, **values: object) -> None:
        sql = f"UPDATE tickets SET {', '.join(f'{name} = ?' for name in values)} WHERE id = ?"
        self._sql.execute(sql, (*_row(values), id))

    def remove(self, ids: Sequence[int]) -> None:
        for table, column in ("tickets", "id"), ("assignments", "ticket"):
            self._sql.execute(f"DELETE FROM {table} WHERE {column} {IN_LIST}", (json.dumps(ids),))

    def assign(self, assignment: Assignment) -> None:
        """It takes the place of the same expert's earlier part in the ticket."""
        self._insert("assignments", vars(assignment))

    def assignments(self, tickets: Iterable[int]) -> list[Assignment]:
        return self._assignments(f"ticket {IN_LIST} ORDER BY rowid", json.dumps([*tickets]))

    def replies(self, expert: str, limit: int) -> list[Assignment]:
        """The newest first."""
        test = "expert = ? AND replied_in IS NOT NULL ORDER BY replied_in DESC LIMIT ?"
        return self._assignments(test, expert, limit)

    def experts(self) -> list[str]:
        return [name for (name,) in self._sql.execute("SELECT DISTINCT expert FROM assignments")]

    def replied(self, expert: str) -> tuple[int, int]:
        """How many tickets they have answered, and how many declined."""
        sql = """SELECT count(*), coalesce(sum(answers = '[]'), 0) FROM assignments
                 WHERE expert = ? AND replied_in IS NOT NULL"""
        count, declined = self._sql.execute(sql, (expert,)).fetchone()
        return count - declined, declined

    def given_on(self, day: date) -> Counter[str]:
        sql = "SELECT expert, count(*) FROM assignments WHERE day = ? GROUP BY expert"
        return Counter(dict(self._sql.execute(sql, (str(day),))))

    def take_back(self, revision: int) -> list[int]:
        """Withdraws the replies of a revision, and returns the tickets that this opens again."""
        self._sql.execute(
            "DELETE FROM assignments WHERE replied_in = ? AND day IS NULL", (revision,)
        )
        self._sql.execute(
            "UPDATE assignments SET answers = '[]', replied_in = NULL, replied_on = NULL "
            "WHERE replied_in = ?",
            (revision,),
        )
        sql = """
            UPDATE tickets SET stage = 'open', closed_in = NULL, lessons = '[]', checked = 0
            WHERE closed_in = ? AND NOT EXISTS (
                SELECT 1 FROM tickets AS later WHERE later.key = tickets.key AND id > tickets.id)
            RETURNING id"""
        return sorted(id for (id,) in self._sql.execute(sql, (revision,)))

    def _insert(self, table: str, values: dict[str, object]) -> int:
        columns, marks = ", ".join(values), ", ".join("?" * len(values))
        sql = f"INSERT OR REPLACE INTO {table} ({columns}) VALUES ({marks})"
        return self._sql.execute(sql, _row(values)).lastrowid or 0

    def _tickets(self, test: str, *values: object) -> list[Ticket]:
        return self._select(Ticket, "tickets", test, values)

    def _assignments(self, test: str, *values: object) -> list[Assignment]:
        return self._select(Assignment, "assignments", test, values)

    def _select(self, kind: Any, table: str, test: str, values: Sequence[object]) -> list[Any]:
        names = [field.name for field in fields(kind)]
        rows = self._sql.execute(f"SELECT {', '.join(names)} FROM {table} WHERE {test}", values)
        return [kind(*map(_value, names, row)) for row in rows]


def row_key(row: Example) -> str:
    return f"{fold(row.task)}\n\n{row.said()}"


def _row(values: dict[str, object]) -> list[object]:
    return [
        codec.dumps(value) if name in _ENCODED else value and str(value) if name in _DAYS else value
        for name, value in values.items()
    ]


def _value(name: str, stored: Any) -> object:
    if name in _DAYS:
        return stored and date.fromisoformat(stored)
    return codec.loads(stored) if name in _ENCODED else stored
