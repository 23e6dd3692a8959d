"""One command's changes to a bank, inside one transaction."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime

from artifact_bank import codec
from artifact_bank.artifacts import Artifact, Draft, kind_of
from artifact_bank.form import Fact
from artifact_bank.snapshot import IN_LIST, Snapshot
from artifact_bank.vocabulary import Tallies, roles


class Writer:
    def __init__(self, connection: sqlite3.Connection, action: str, author: str) -> None:
        self._sql = connection
        self.author = author
        self.changed = False
        now = datetime.now(UTC).isoformat(timespec="seconds")
        sql = "INSERT INTO revisions (action, author, time) VALUES (?, ?, ?)"
        self._revision = connection.execute(sql, (action, author, now)).lastrowid

    def snapshot(self) -> Snapshot:
        """The bank with the changes so far. Take a new one after each change."""
        return Snapshot(self._sql)

    def add(
        self, drafts: Iterable[Draft], source: str | None = None, path: str | None = None
    ) -> range:
        """Stores the drafts, and returns their ids."""
        sql = "INSERT INTO origins (revision, source, path) VALUES (?, ?, ?)"
        origin = self._sql.execute(sql, (self._revision, source, path)).lastrowid
        last = self._sql.execute("SELECT seq FROM sqlite_sequence WHERE name = 'artifacts'")
        first = (last.fetchone() or (0,))[0] + 1
        tallies, mentions = Tallies(), list[tuple[str, str, int]]()

        def rows() -> Iterator[tuple[object, ...]]:
            for id, draft in enumerate(drafts, first):
                tallies.count(draft)
                if not isinstance(draft.reading, Fact):
                    mentions.extend((a.relation, role, id) for role, a in roles(draft.reading))
                yield id, origin, *_columns(draft)

        sql = f"INSERT INTO artifacts VALUES ({', '.join('?' * 12)})"
        count = self._sql.executemany(sql, rows()).rowcount
        self._sql.executemany(
            "INSERT INTO mentions VALUES (?, ?, ?) ON CONFLICT DO NOTHING", mentions
        )
        self._sql.execute(
            "INSERT INTO words (rowid, text, kind) "
            "SELECT id, text, kind FROM artifacts WHERE id >= ? AND text IS NOT NULL",
            (first,),
        )
        tallies.write(self._sql, +1)
        self._record(added=count)
        return range(first, first + count)

    def remove(self, artifacts: Sequence[Artifact]) -> None:
        """Moves live artifacts to the history."""
        tallies = Tallies()
        for artifact in artifacts:
            tallies.count(artifact)
        ids = json.dumps([artifact.id for artifact in artifacts])
        sql = f"INSERT INTO forgotten SELECT *, ? FROM artifacts WHERE id {IN_LIST}"
        self._sql.execute(sql, (self._revision, ids))
        holders = {
            "artifacts": "id",
            "mentions": "artifact",
            "vectors": "artifact",
            "words": "rowid",
        }
        for table, column in holders.items():
            self._sql.execute(f"DELETE FROM {table} WHERE {column} {IN_LIST}", (ids,))
        tallies.write(self._sql, -1)
        self._record(removed=len(artifacts))

    def move(self, lines: dict[int, int | None]) -> None:
        """Records the new line numbers of a file's artifacts, by id."""
        sql = "UPDATE artifacts SET line = ? WHERE id = ?"
        self._sql.executemany(sql, ((line, id) for id, line in lines.items()))
        self.changed |= bool(lines)

    def configure(self, settings: dict[str, str]) -> None:
        sql = "INSERT INTO settings VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value"
        self._sql.executemany(sql, settings.items())
        self.changed = True

    def _record(self, added: int = 0, removed: int = 0) -> None:
        sql = "UPDATE revisions SET added = added + ?, removed = removed + ? WHERE number = ?"
        self._sql.execute(sql, (added, removed, self._revision))
        self.changed |= bool(added or removed)


def _columns(draft: Draft) -> tuple[object, ...]:
    reading = draft.reading
    stored = None if reading is None or codec.fits_columns(reading) else codec.dumps(reading)
    common = (kind_of(reading).value, draft.notation.value, draft.text, draft.line, stored)
    if not isinstance(reading, Fact):
        return *common, None, None, None, 0, 0
    atom = reading.atom
    subject, object, *_ = *map(codec.key, atom.args), None, None
    return *common, atom.relation, subject, object, int(atom.negated), int(reading.sole)
