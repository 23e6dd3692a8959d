"""The track record: how confident the engine was, and whether it was right."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Collection
from dataclasses import dataclass

from artifact_bank.database import IN_LIST

_COLUMNS = "route, score, is_right, eligible, drawn, count"


@dataclass(frozen=True, slots=True)
class Grade:
    """A candidate's route and default confidence, and whether it was right if anyone has said.

    It is `eligible` if only the gate could keep it from being an answer, and `drawn` if it was
    picked for judging without regard to being right. It holds none of the question's words.
    """

    route: str
    score: float
    right: bool | None = None
    eligible: bool = True
    drawn: bool = False
    count: int = 1


@dataclass(frozen=True, slots=True)
class Guarantee:
    """With a chance of 1 - `delta`, at most `risk` of the answers from `score` up are wrong."""

    risk: float
    delta: float
    score: float


@dataclass(frozen=True, slots=True)
class Calibration:
    """The grades of a sample of questions, from a bank of some `size` and `settings`."""

    grades: tuple[Grade, ...]
    size: int
    settings: tuple[str, ...]
    guarantee: Guarantee | None = None


class Track:
    """The grades of the live artifacts, in a table that is quick to read."""

    def __init__(self, connection: sqlite3.Connection, without: Collection[int] = ()) -> None:
        self._sql, self._without = connection, json.dumps([*without])

    def add(self, artifact: int, grades: Collection[Grade]) -> None:
        rows = ((artifact, g.route, g.score, g.right, g.eligible, g.drawn, g.count) for g in grades)
        self._sql.executemany("INSERT INTO grades VALUES (?, ?, ?, ?, ?, ?, ?)", rows)

    def judged(self, route: str, *, drawn: bool, limit: int) -> list[tuple[float, int, int]]:
        """For each score among a route's newest grades: how many were right, and of how many."""
        sql = f"""
            SELECT score, sum(is_right * count), sum(count) FROM (
                SELECT * FROM grades WHERE route = ? AND drawn = ? AND is_right IS NOT NULL
                AND artifact NOT {IN_LIST} ORDER BY artifact DESC LIMIT ?)
            GROUP BY score"""
        return self._sql.execute(sql, (route, drawn, self._without, limit)).fetchall()

    def grades(self) -> list[Grade]:
        rows = self._sql.execute(f"SELECT {_COLUMNS} FROM grades ORDER BY artifact")
        return [
            Grade(route, score, right if right is None else bool(right), bool(e), bool(d), count)
            for route, score, right, e, d, count in rows
        ]
