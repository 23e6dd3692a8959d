"""Holds a source's new content in a temporary table, and compares it with what the bank has.

All of it is SQL, so that the size of a file costs disk and not memory.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from artifact_bank.artifacts import Draft
from artifact_bank.rows import COLUMNS, Cell, columns

OF_SOURCE = "origin IN (SELECT id FROM origins WHERE source = :source AND path IS NOT NULL)"

_SAME = "subject, relation, object, negated, reading, text"
_TABLES = {
    "incoming": """(kind DEFAULT 'fact', notation DEFAULT 'data', text, line, reading,
        relation, subject, object, negated, sole)""",
    # Each row pairs an artifact's id with its place in `incoming`. Either may be missing.
    "changes": "(id INTEGER, place INTEGER)",
}
_CELLS = """
    INSERT INTO incoming (relation, subject, object, negated, sole, line)
    VALUES (?, ?, nullif(?, ''), ?, ?, nullif(?, 0))"""
_CHANGES = f"""
    INSERT INTO changes SELECT min(id), min(place) FROM (
        SELECT id, NULL AS place, 2 * coalesce(line, 0) + sole AS detail, {_SAME}
        FROM artifacts WHERE {OF_SOURCE} UNION ALL
        SELECT NULL, rowid, 2 * coalesce(line, 0) + sole, {_SAME} FROM incoming)
    GROUP BY {_SAME}
    HAVING min(id) IS NULL OR min(place) IS NULL OR min(detail) != max(detail)"""
_FEWEST_TO_REINDEX = 20_000


@dataclass(frozen=True)
class Difference:
    earlier: int
    """How many artifacts the source has."""
    fresh: int
    gone: list[int]


class Staging:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection
        self.size = 0
        for name, definition in _TABLES.items():
            connection.execute(f"CREATE TEMP TABLE IF NOT EXISTS {name} {definition}")
        self.clear()

    def clear(self) -> None:
        for name in _TABLES:
            self._sql.execute(f"DELETE FROM {name}")

    def add(self, items: Iterable[Cell | Draft]) -> None:
        drafts = f"INSERT INTO incoming VALUES ({', '.join('?' * 10)})"
        runs: Iterable[tuple[type, Iterator[Any]]] = groupby(items, type)
        for kind, run in runs:
            rows = map(columns, run) if kind is Draft else run
            self.size += self._sql.executemany(drafts if kind is Draft else _CELLS, rows).rowcount

    def compare(self, source: str) -> Difference:
        values = {"source": source}
        self._sql.execute(_CHANGES, values)
        [earlier] = self._sql.execute(f"SELECT count(*) FROM artifacts WHERE {OF_SOURCE}", values)
        [fresh] = self._sql.execute("SELECT count(*) FROM changes WHERE id IS NULL")
        gone = self._sql.execute("SELECT id FROM changes WHERE place IS NULL ORDER BY id")
        return Difference(earlier[0], fresh[0], [id for (id,) in gone])

    def copy_fresh(self, origin: int, count: int) -> None:
        """Stores what the bank lacks, in the order in which it came."""
        test = (
            ""
            if count == self.size
            else "WHERE +rowid IN (SELECT place FROM changes WHERE id IS NULL)"
        )
        with self._unindexed(count):
            self._sql.execute(
                f"INSERT INTO artifacts (origin, {COLUMNS}) "
                f"SELECT ?, {COLUMNS} FROM incoming {test} ORDER BY rowid",
                (origin,),
            )

    def update_kept(self, column: str) -> int:
        """Gives the kept artifacts their new `line` or `sole`, and returns how many changed."""
        return self._sql.execute(
            f"""UPDATE artifacts SET {column} = new.{column}
                FROM changes CROSS JOIN incoming AS new ON new.rowid = place
                WHERE artifacts.id = changes.id AND artifacts.{column} IS NOT new.{column}"""
        ).rowcount

    def changing_sole(self) -> list[int]:
        sql = """SELECT changes.id FROM changes CROSS JOIN artifacts AS old ON old.id = changes.id
                 CROSS JOIN incoming AS new ON new.rowid = place WHERE old.sole != new.sole"""
        return [id for (id,) in self._sql.execute(sql)]

    @contextmanager
    def _unindexed(self, adding: int) -> Iterator[None]:
        """Sorting a whole index anew is several times faster than adding much to it."""
        [(present,)] = self._sql.execute("SELECT coalesce(max(id), 0) FROM artifacts")
        sql = "SELECT name, sql FROM sqlite_schema WHERE type = 'index' AND tbl_name = 'artifacts'"
        is_much = adding > max(present / 4, _FEWEST_TO_REINDEX)
        dropped = []
        for name, definition in self._sql.execute(sql).fetchall() if is_much else ():
            try:
                self._sql.execute(f"DROP INDEX {name}")
            except sqlite3.OperationalError as error:
                # SQLite drops nothing while one of this connection's queries is unfinished.
                if error.sqlite_errorname != "SQLITE_LOCKED":
                    raise
                break
            dropped.append(definition)
        yield
        for definition in dropped:
            self._sql.execute(definition)
