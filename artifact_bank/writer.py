"""One command's changes to a bank, inside one transaction."""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from itertools import repeat

from artifact_bank.artifacts import Artifact, Draft, Notation, Origin, apart
from artifact_bank.database import IN_LIST
from artifact_bank.form import Fact
from artifact_bank.rows import COLUMNS, columns, count_data, is_cell
from artifact_bank.snapshot import Snapshot
from artifact_bank.sources import Sources
from artifact_bank.staging import Difference, Staging, is_bulk
from artifact_bank.vocabulary import Tallies, roles

_FROM = "id >= :value"
_AMONG = f"id {IN_LIST.replace('?', ':value')}"


class Writer:
    def __init__(self, connection: sqlite3.Connection, action: str, author: str) -> None:
        self._sql = connection
        self.author = author
        self.changed = False
        self.sources = Sources(connection)
        now = datetime.now(UTC).isoformat(timespec="seconds")
        self._revision = self._new_revision(action, author, now)

    def snapshot(self) -> Snapshot:
        """The bank with the changes so far. Take a new one after each change."""
        return Snapshot(self._sql)

    def next_id(self) -> int:
        last = self._sql.execute("SELECT seq FROM sqlite_sequence WHERE name = 'artifacts'")
        return int((last.fetchall() or [(0,)])[0][0]) + 1

    def add(
        self, drafts: Iterable[Draft], source: str | None = None, path: str | None = None
    ) -> range:
        """Stores the drafts, and returns their ids."""
        origin = self._new_origin(self._revision, source, path)
        first = self.next_id()
        self._insert(zip(repeat(None), drafts), origin, self._revision)
        return range(first, self.next_id())

    def restore(self, origin: Origin, drafts: Iterable[tuple[int | None, Draft]]) -> None:
        """Stores drafts under their first author and time, and with their ids where given."""
        revision = self._new_revision("restore", origin.author, origin.time)
        self._sql.execute("DELETE FROM digests WHERE source = ?", (origin.source,))
        self._insert(drafts, self._new_origin(revision, origin.source, origin.path), revision)

    def staging(self) -> Staging:
        return Staging(self._sql)

    def merge(self, staging: Staging, difference: Difference, source: str, path: str) -> range:
        """Adds what is fresh in a compared staging, and returns its ids. It removes nothing."""
        if restated := staging.changing_sole():
            count_data(self._sql, _AMONG, json.dumps(restated), -1)
            staging.update_kept("sole")
            count_data(self._sql, _AMONG, json.dumps(restated), +1)
        moved = difference.earlier and staging.update_kept("line")
        sql = "UPDATE origins SET path = ?1 WHERE source = ?2 AND path != ?1"
        self.changed |= bool(self._sql.execute(sql, (path, source)).rowcount or moved or restated)
        first = self.next_id()
        if difference.fresh:
            staging.copy_fresh(self._new_origin(self._revision, source, path), difference.fresh)
            sql = "SELECT id FROM artifacts WHERE id >= ? AND coalesce(reading, text) IS NOT NULL"
            bank, ids = self.snapshot(), [id for (id,) in self._sql.execute(sql, (first,))]
            notations = self._index(((a.id, a) for a in map(bank.get, ids) if a), first)
            in_bulk = notations <= {Notation.DATA} and is_bulk(self._sql, difference.fresh)
            count_data(self._sql, _FROM, first, +1, in_bulk=in_bulk)
            self._record(self._revision, added=difference.fresh)
        staging.clear()
        return range(first, self.next_id())

    def keep_digest(self, source: str, digest: str | None) -> None:
        sql = "INSERT OR REPLACE INTO digests VALUES (?, ?, ?)"
        self._sql.execute(sql, (source, digest, self.sources.size(source)))

    def keep_options(self, source: str, by_path: Mapping[str, Mapping[str, str]]) -> None:
        rows = {(source, path, json.dumps(own)) for path, own in by_path.items() if own}
        sql = "DELETE FROM load_options WHERE source = ? RETURNING *"
        self.changed |= set(self._sql.execute(sql, (source,))) != rows
        self._sql.executemany("INSERT INTO load_options VALUES (?, ?, ?)", rows)

    def remove(self, artifacts: Sequence[Artifact]) -> None:
        """Moves live artifacts to the history."""
        tallies = Tallies()
        for artifact in artifacts:
            if not is_cell(artifact):
                tallies.count(artifact)
        tallies.write(self._sql, -1)
        ids = json.dumps([artifact.id for artifact in artifacts])
        if any(artifact.notation is Notation.DATA for artifact in artifacts):
            count_data(self._sql, _AMONG, ids, -1)
        sql = f"INSERT INTO forgotten SELECT *, ? FROM artifacts WHERE id {IN_LIST}"
        self._sql.execute(sql, (self._revision, ids))
        holders = {
            "artifacts": "id",
            "mentions": "artifact",
            "vectors": "artifact",
            "codes": "artifact",
            "words": "rowid",
        }
        for table, column in holders.items():
            self._sql.execute(f"DELETE FROM {table} WHERE {column} {IN_LIST}", (ids,))
        self._part(artifacts)
        self._record(self._revision, removed=len(artifacts))

    def _part(self, removed: Sequence[Artifact]) -> None:
        """Takes a sentence from what is left of it, or the forgotten words would live on there."""
        bank = self.snapshot()
        for left in (a for gone in removed if gone.part_of for a in bank.parts(gone)):
            sql = f"UPDATE artifacts SET ({COLUMNS}) = ({', '.join('?' * 10)}) WHERE id = ?"
            self._sql.execute(sql, (*columns(apart(left.draft())), left.id))

    def configure(self, settings: dict[str, str]) -> None:
        sql = "INSERT INTO settings VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value"
        self._sql.executemany(sql, settings.items())
        self.changed = True

    def _insert(
        self, drafts: Iterable[tuple[int | None, Draft]], origin: int, revision: int
    ) -> None:
        first = self.next_id()
        sql = f"INSERT INTO artifacts (id, origin, {COLUMNS}) VALUES ({', '.join('?' * 12)})"
        stored = [
            (self._sql.execute(sql, (id, origin, *columns(draft))).lastrowid or 0, draft)
            for id, draft in drafts
        ]
        if Notation.DATA in self._index(stored, first):
            count_data(self._sql, _FROM, first, +1)
        self._record(revision, added=len(stored))

    def _index(self, stored: Iterable[tuple[int, Draft | Artifact]], first: int) -> set[Notation]:
        """Derives the vocabulary, mentions and words of new artifacts. Returns their notations."""
        tallies, mentions, notations = Tallies(), list[tuple[str, str, int]](), set()
        for id, draft in stored:
            notations.add(draft.notation)
            if not is_cell(draft):
                tallies.count(draft)
            if not isinstance(draft.reading, Fact):
                mentions.extend((a.relation, role, id) for role, a in roles(draft.reading))
        tallies.write(self._sql, +1)
        self._sql.executemany(
            "INSERT INTO mentions VALUES (?, ?, ?) ON CONFLICT DO NOTHING", mentions
        )
        self._sql.execute(
            "INSERT INTO words (rowid, tokens) "
            "SELECT id, searchable(text, kind) FROM artifacts WHERE id >= ? AND text IS NOT NULL",
            (first,),
        )
        return notations

    def _new_revision(self, action: str, author: str, time: str) -> int:
        sql = "INSERT INTO revisions (action, author, time) VALUES (?, ?, ?)"
        return self._sql.execute(sql, (action, author, time)).lastrowid or 0

    def _new_origin(self, revision: int, source: str | None, path: str | None) -> int:
        sql = "INSERT INTO origins (revision, source, path) VALUES (?, ?, ?)"
        return self._sql.execute(sql, (revision, source, path)).lastrowid or 0

    def _record(self, revision: int, added: int = 0, removed: int = 0) -> None:
        sql = "UPDATE revisions SET added = added + ?, removed = removed + ? WHERE number = ?"
        self._sql.execute(sql, (added, removed, revision))
        self.changed |= bool(added or removed)
