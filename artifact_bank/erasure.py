"""Takes artifacts out of a bank for good, with all that was derived from them."""

import json
import sqlite3
from collections.abc import Callable, Iterable

from artifact_bank.database import IN_LIST

_HOLDERS = (
    ("shelved", "id"),
    ("moves", "artifact"),
    ("amendments", "artifact"),
    ("successions", "artifact"),
    ("successions", "earlier"),
    ("citations", "artifact"),
    ("citations", "test"),
)
_NAMED = {
    "revisions": ("author",),
    "origins": ("author", "source", "path"),
    "questions": ("asker",),
    "tickets": ("asker",),
    "assignments": ("expert",),
    "digests": ("source",),
    "load_options": ("source", "path"),
}


def last_purge(connection: sqlite3.Connection) -> int:
    """What was asked before this revision may hold what it erased, and must not be stored."""
    sql = "SELECT coalesce(max(number), 0) FROM revisions WHERE action = 'purge'"
    return int(connection.execute(sql).fetchone()[0])


class Erasure:
    """It leaves the bytes in the file's free space, for `Bank.scrub` to clear after the commit."""

    def __init__(self, connection: sqlite3.Connection, revision: int) -> None:
        self._sql = connection
        connection.execute("INSERT OR IGNORE INTO unfinished VALUES (?)", (revision,))

    def erase(self, ids: Iterable[int]) -> None:
        """None of the artifacts may be live."""
        listed = json.dumps([*ids])
        for table, column in _HOLDERS:
            self._sql.execute(f"DELETE FROM {table} WHERE {column} {IN_LIST}", (listed,))
        self._sql.execute(
            "DELETE FROM origins "
            "WHERE NOT EXISTS (SELECT 1 FROM artifacts WHERE origin = origins.id) "
            "AND NOT EXISTS (SELECT 1 FROM shelved WHERE origin = origins.id)"
        )
        for table in "digests", "load_options":
            sources = "SELECT source FROM origins WHERE source IS NOT NULL"
            self._sql.execute(f"DELETE FROM {table} WHERE source NOT IN ({sources})")
        # They hold the names that each test looked at, and a purge asks every test again.
        self._sql.execute("DELETE FROM footprints")
        self._sql.execute("DELETE FROM fits")
        # The index keeps a deleted text's words until it is built anew.
        self._sql.execute("INSERT INTO words (words) VALUES ('rebuild')")

    def rename(self, renamed: Callable[[str], str]) -> None:
        """Changes the names of people, sources and files wherever they are recorded."""
        for table, columns in _NAMED.items():
            for column in columns:
                sql = f"SELECT DISTINCT {column} FROM {table} WHERE {column} IS NOT NULL"
                pairs = [(renamed(name), name) for (name,) in self._sql.execute(sql).fetchall()]
                sql = f"UPDATE OR REPLACE {table} SET {column} = ? WHERE {column} = ?"
                self._sql.executemany(sql, (pair for pair in pairs if pair[0] != pair[1]))

    def drop_records(self, is_named: Callable[[str], bool]) -> None:
        """Drops the remembered options and the past settings that hold a name."""
        self._sql.create_function("is_named", 1, is_named)
        self._sql.execute("DELETE FROM load_options WHERE is_named(options)")
        self._sql.execute("DELETE FROM adjustments WHERE is_named(printf('%s %s', old, new))")
