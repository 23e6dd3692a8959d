"""What a load needs to know of the files that a bank holds already."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from artifact_bank.database import IN_LIST

LABEL, NAME, ALIAS = NAMING = ("label", "name", "alias")
"""In a data file, these relations name their subject. The first that it has is shown."""

OF_SOURCE = "origin IN (SELECT id FROM origins WHERE source = :source AND path IS NOT NULL)"


class Membership(NamedTuple):
    """A data file says that a thing, which has `name` as its key or label, is of a class."""

    name: str
    thing: str
    class_name: str
    source: str


class Sources:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection

    def path(self, source: str) -> str | None:
        """Where the source's newest live artifact was loaded from."""
        sql = """SELECT path FROM origins WHERE source = ? AND path IS NOT NULL
                 AND EXISTS (SELECT 1 FROM artifacts WHERE origin = origins.id) ORDER BY id DESC"""
        return next((path for (path,) in self._sql.execute(sql, (source,)).fetchall()), None)

    def at(self, path: str) -> str | None:
        """The source that was loaded from a path."""
        found = self._sql.execute("SELECT source FROM origins WHERE path = ?", (path,)).fetchall()
        return next((source for (source,) in found if self.path(source) == path), None)

    def size(self, source: str) -> int:
        sql = f"SELECT count(*) FROM artifacts WHERE {OF_SOURCE}"
        return int(self._sql.execute(sql, {"source": source}).fetchall()[0][0])

    def is_current(self, source: str, digest: str | None) -> bool:
        """Whether the source has all that it had when it was loaded with this digest."""
        sql = "SELECT size FROM digests WHERE source = ? AND digest = ?"
        sizes = self._sql.execute(sql, (source, digest)).fetchall()
        return any(size == self.size(source) for (size,) in sizes)

    def options(self, source: str, path: str) -> dict[str, str]:
        """Those of a file's last load, for as long as its source has artifacts."""
        sql = "SELECT options FROM load_options WHERE source = ? AND path = ?"
        found = self._sql.execute(sql, (source, path)).fetchall()
        return dict(json.loads(found[0][0])) if found and self.path(source) else {}

    def memberships(self, names: Iterable[str]) -> Iterator[Membership]:
        sql = f"""
            SELECT called, subject, relation, source FROM (
                SELECT value AS called, value AS thing FROM json_each(?1) UNION
                SELECT value, name FROM json_each(?1) CROSS JOIN names ON fold = name_fold(value)
                WHERE name GLOB '<*:*>' UNION
                SELECT object, subject FROM artifacts INDEXED BY artifacts_by_object
                WHERE object {IN_LIST.replace("?", "?1")} AND relation IN {NAMING}
                    AND notation = 'data')
            CROSS JOIN artifacts INDEXED BY artifacts_by_subject ON subject = thing
            JOIN origins ON origins.id = origin
            WHERE object IS NULL AND notation = 'data' AND NOT negated ORDER BY artifacts.id"""
        return map(Membership._make, self._sql.execute(sql, (json.dumps([*names]),)))

    def class_sizes(self) -> dict[str, int]:
        sql = """SELECT relation, sum(uses) FROM relations WHERE notation = 'data'
                 AND role = 'fact' AND arity = 1 AND NOT negated GROUP BY relation"""
        return dict(self._sql.execute(sql))
