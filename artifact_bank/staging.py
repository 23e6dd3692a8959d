"""Holds a source's new content in a temporary table, and compares it with what the bank has.

Rows pass through in batches and are sorted by SQLite, so a large file costs disk and not memory.
"""

import json
import sqlite3
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, groupby, islice
from operator import itemgetter
from typing import Any

from artifact_bank.artifacts import ArtifactKind, Draft
from artifact_bank.database import IN_LIST
from artifact_bank.rows import COLUMNS, Cell, columns
from artifact_bank.sources import OF_SOURCE, Sources

_SAME = "subject, relation, object, negated, reading, text"
_TABLES = {
    "incoming": """(kind DEFAULT 'fact', notation DEFAULT 'data', text, line, reading,
        relation, subject, object, negated, sole)""",
    # Each row pairs an artifact's id with its place in `incoming`. Either may be missing.
    "changes": "(id INTEGER, place INTEGER)",
}
_CELLS = "INSERT INTO incoming (relation, subject, object, negated, sole, line) VALUES "
_CELL = "(?, ?, nullif(?, ''), ?, ?, nullif(?, 0))"
_DRAFT = f"INSERT INTO incoming VALUES ({', '.join('?' * 10)})"
_CHANGES = f"""
    INSERT INTO changes SELECT min(id), min(place) FROM (
        SELECT id, NULL AS place, 2 * coalesce(line, 0) + sole AS detail, {_SAME}
        FROM artifacts WHERE {OF_SOURCE} UNION ALL
        SELECT NULL, rowid, 2 * coalesce(line, 0) + sole, {_SAME} FROM incoming)
    GROUP BY {_SAME}
    HAVING min(id) IS NULL OR min(place) IS NULL OR min(detail) != max(detail)"""
_REPEATS = f"""
    DELETE FROM incoming WHERE rowid IN (
        SELECT value FROM json_each(?1) EXCEPT
        SELECT min(rowid) FROM incoming WHERE rowid {IN_LIST.replace("?", "?1")} GROUP BY {_SAME})
    RETURNING kind, relation"""

_BATCH = 250
_FEWEST_TO_SORT = 20_000


@dataclass(frozen=True)
class Difference:
    earlier: int
    """How many artifacts the source has."""
    fresh: int
    gone: list[int]


class Staging:
    """`relations` counts the facts by their relations, and `others` the rest by their kinds."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection
        self._hashes = array("q")
        self.relations: Counter[str] = Counter()
        self.others: Counter[str] = Counter()
        for name, definition in _TABLES.items():
            connection.execute(f"CREATE TEMP TABLE IF NOT EXISTS {name} {definition}")
        self.clear()

    @property
    def size(self) -> int:
        return self.relations.total() + self.others.total()

    def clear(self) -> None:
        for name in _TABLES:
            self._sql.execute(f"DELETE FROM {name}")

    def add(self, items: Iterable[Cell | Draft]) -> None:
        runs: Iterable[tuple[type, Iterator[Any]]] = groupby(items, type)
        for kind, run in runs:
            while batch := list(islice(run, _BATCH)):
                (self._add_drafts if kind is Draft else self._add_cells)(batch)

    def _add_cells(self, cells: list[Cell]) -> None:
        # One statement for many rows halves the time, but only a few lengths stay compiled.
        if len(cells) == _BATCH:
            self._sql.execute(_CELLS + ", ".join([_CELL] * _BATCH), [*chain.from_iterable(cells)])
        else:
            self._sql.executemany(_CELLS + _CELL, cells)
        self._hashes.extend(map(hash, map(itemgetter(0, 1, 2), cells)))
        self.relations.update(map(itemgetter(0), cells))

    def _add_drafts(self, drafts: list[Draft]) -> None:
        self._sql.executemany(_DRAFT, rows := [*map(columns, drafts)])
        for kind, _, text, _, reading, relation, subject, object, *_ in rows:
            self._hashes.append(hash((relation, subject, object, text or reading)))
            self._count(kind, relation, +1)

    def _count(self, kind: Any, relation: Any, change: int) -> None:
        counts = self.others if relation is None else self.relations
        counts[ArtifactKind(kind) if relation is None else relation] += change

    def compare(self, source: str) -> Difference:
        """Drops what was added twice, and finds what the source has gained and lost."""
        for kind, relation in self._sql.execute(_REPEATS, (json.dumps(self._suspects()),)):
            self._count(kind, relation, -1)
        if not (earlier := Sources(self._sql).size(source)):
            return Difference(0, self.size, [])
        self._sql.execute(_CHANGES, {"source": source})
        [(fresh,)] = self._sql.execute("SELECT count(*) FROM changes WHERE id IS NULL")
        gone = self._sql.execute("SELECT id FROM changes WHERE place IS NULL ORDER BY id")
        return Difference(earlier, fresh, [id for (id,) in gone])

    def _suspects(self) -> list[int]:
        """The places of the rows that may be repeats."""
        if len(self._hashes) < _FEWEST_TO_SORT:
            return list(range(1, len(self._hashes) + 1))
        import numpy as np

        ordered = np.sort(hashes := np.frombuffer(self._hashes, np.int64))
        shared = np.unique(ordered[1:][ordered[1:] == ordered[:-1]])
        if not len(shared):
            return []
        nearest = shared[np.searchsorted(shared, hashes) % len(shared)]
        return [int(place) + 1 for place in np.flatnonzero(nearest == hashes)]

    def copy_fresh(self, origin: int, count: int) -> None:
        """Stores what the bank lacks, in the order in which it came."""
        test = (
            "true"
            if count == self.size
            else "rowid IN (SELECT place FROM changes WHERE id IS NULL)"
        )
        with self._unindexed(count):
            self._sql.execute(
                f"INSERT INTO artifacts (origin, {COLUMNS}) "
                f"SELECT ?, {COLUMNS} FROM incoming WHERE {test} ORDER BY rowid",
                (origin,),
            )

    def update_lines(self) -> int:
        """Gives the kept artifacts their new lines, and returns how many changed."""
        return self._sql.execute(
            """UPDATE artifacts SET line = new.line
               FROM changes CROSS JOIN incoming AS new ON new.rowid = place
               WHERE artifacts.id = changes.id AND artifacts.line IS NOT new.line"""
        ).rowcount

    def changing_sole(self) -> list[int]:
        sql = """SELECT changes.id FROM changes CROSS JOIN artifacts AS old ON old.id = changes.id
                 CROSS JOIN incoming AS new ON new.rowid = place WHERE old.sole != new.sole"""
        return [id for (id,) in self._sql.execute(sql)]

    @contextmanager
    def _unindexed(self, adding: int) -> Iterator[None]:
        """Sorting a whole index anew is several times faster than adding much to it at random."""
        sql = """SELECT name, sql FROM sqlite_schema
                 WHERE name IN ('artifacts_by_subject', 'artifacts_by_object')"""
        dropped = []
        for name, definition in (
            self._sql.execute(sql).fetchall() if is_bulk(self._sql, adding) else ()
        ):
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


def is_bulk(connection: sqlite3.Connection, count: int) -> bool:
    """Whether so many rows are better handled by going through whole indexes."""
    sql = "SELECT count(*) < 4 * ? FROM artifacts"
    return count > _FEWEST_TO_SORT and bool(connection.execute(sql, (count,)).fetchall()[0][0])
