"""What is kept of each standing test: its last outcome, and what asking it looked at."""

import json
import sqlite3
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from artifact_bank.database import IN_LIST

Print = tuple[str, str]
"""One part of a footprint: a key, and the relation that it is limited to, if any."""


class Verdict(NamedTuple):
    holds: bool
    answers: tuple[str, ...]
    reason: str | None
    day: date
    revision: int
    broken_in: int | None


class Verdicts:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection

    def get(self, test: int) -> Verdict | None:
        sql = "SELECT holds, answers, reason, day, revision, broken_in FROM verdicts WHERE test = ?"
        for holds, answers, reason, day, *numbers in self._sql.execute(sql, (test,)).fetchall():
            said = tuple(json.loads(answers))
            return Verdict(bool(holds), said, reason, date.fromisoformat(day), *numbers)
        return None

    def cited(self, test: int) -> list[int]:
        """What its expected answer has rested on."""
        sql = "SELECT artifact FROM citations WHERE test = ?"
        return [id for (id,) in self._sql.execute(sql, (test,))]

    def keep(
        self, test: int, verdict: Verdict, footprint: Iterable[Print], cites: Iterable[int]
    ) -> None:
        holds, answers, reason, day, *numbers = verdict
        self._sql.execute(
            "INSERT OR REPLACE INTO verdicts VALUES (?, ?, ?, ?, ?, ?, ?)",
            (test, holds, json.dumps(answers, ensure_ascii=False), reason, str(day), *numbers),
        )
        sql = "SELECT key, relation FROM footprints WHERE test = ?"
        old, new = set(self._sql.execute(sql, (test,))), set(footprint)
        sql = "DELETE FROM footprints WHERE (key, relation, test) = (?, ?, ?)"
        self._sql.executemany(sql, ((*part, test) for part in old - new))
        sql = "INSERT INTO footprints VALUES (?, ?, ?)"
        self._sql.executemany(sql, ((*part, test) for part in sorted(new - old)))
        sql = "INSERT INTO citations VALUES (?, ?) ON CONFLICT DO NOTHING"
        self._sql.executemany(sql, ((id, test) for id in cites))

    def stale(self, key: str, today: date) -> list[int]:
        """The tests with a key that were last asked on another day."""
        sql = "SELECT test FROM footprints JOIN verdicts USING (test) WHERE key = ? AND day != ?"
        return [test for (test,) in self._sql.execute(sql, (key, str(today)))]

    def relations(self, key: str) -> list[str]:
        """Those to which a key is limited in some footprint."""
        # It skips from one relation to the next in the index, however many tests have each.
        sql = """
            WITH RECURSIVE found (name) AS (
                SELECT min(relation) FROM footprints WHERE key = ?1 UNION ALL
                SELECT (SELECT min(relation) FROM footprints WHERE key = ?1 AND relation > name)
                FROM found WHERE name IS NOT NULL)
            SELECT name FROM found WHERE name IS NOT NULL"""
        return [name for (name,) in self._sql.execute(sql, (key,))]

    def having(self, key: str, relations: Iterable[str] = ("",)) -> set[int]:
        sql = f"SELECT test FROM footprints WHERE key = ? AND relation {IN_LIST}"
        return {test for (test,) in self._sql.execute(sql, (key, json.dumps([*relations])))}
