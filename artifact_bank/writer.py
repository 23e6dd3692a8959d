"""One command's changes to a bank, inside one transaction."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import repeat

from artifact_bank.artifacts import Artifact, Draft, Notation, Origin, State, apart
from artifact_bank.database import IN_LIST
from artifact_bank.erasure import Erasure
from artifact_bank.form import Fact
from artifact_bank.readings import Confirmation, Correction
from artifact_bank.rows import COLUMNS, columns, count_data, is_cell
from artifact_bank.snapshot import MOST_PARTS, Snapshot
from artifact_bank.sources import Sources
from artifact_bank.staging import Difference, Staging, is_bulk
from artifact_bank.track import Calibration, Track
from artifact_bank.vocabulary import Tallies, roles

_FROM = "id >= :value"
_AMONG = f"id {IN_LIST.replace('?', ':value')}"
_DERIVED = {
    "mentions": "artifact",
    "vectors": "artifact",
    "codes": "artifact",
    "grades": "artifact",
    "words": "rowid",
    "verdicts": "test",
    "footprints": "test",
}


class Writer:
    def __init__(self, connection: sqlite3.Connection, action: str, author: str) -> None:
        self._sql = connection
        self.author = author
        self.changed = False
        self.sources = Sources(connection)
        self._time = datetime.now(UTC).isoformat(timespec="seconds")
        sql = "INSERT INTO revisions (action, author, time) VALUES (?, ?, ?)"
        self.revision = connection.execute(sql, (action, author, self._time)).lastrowid or 0
        self.first_id = self.next_id()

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
        first = self.next_id()
        self._insert(zip(repeat(None), drafts), Origin(self.author, self._time, source, path))
        return range(first, self.next_id())

    def restore(self, origin: Origin, drafts: Iterable[tuple[int | None, Draft]]) -> None:
        """Stores drafts under their first author and time, and with their ids where given."""
        self._sql.execute("DELETE FROM digests WHERE source = ?", (origin.source,))
        self._insert(drafts, origin)

    def succeed(self, earlier: int, ids: Iterable[int]) -> None:
        """Records that an edit put some artifacts in the place of another."""
        self._sql.executemany("INSERT INTO successions VALUES (?, ?)", zip(ids, repeat(earlier)))

    def mark_undone(self, revision: int) -> None:
        """Undoing an undo makes what that had undone count again, and so on down the line."""
        self._sql.execute(
            "UPDATE revisions SET undoes = ? WHERE number = ?", (revision, self.revision)
        )
        sql = "UPDATE revisions SET undone_in = ? WHERE number = ? RETURNING undoes"
        undoer, is_undone = self.revision, True
        while revision:
            [(further,)] = self._sql.execute(sql, (undoer if is_undone else None, revision))
            undoer, revision, is_undone = revision, further, not is_undone
        self.changed = True

    @contextmanager
    def trying(self) -> Iterator[None]:
        """Takes back all that the block changes."""
        changed = self.changed
        self._sql.execute("SAVEPOINT trial")
        try:
            yield
        finally:
            # A full disk rolls the whole transaction back, and the savepoint with it.
            if self._sql.in_transaction:
                self._sql.execute("ROLLBACK TO trial")
                self._sql.execute("RELEASE trial")
                self._void_marks(since=self.revision)
            self.changed = changed

    def staging(self) -> Staging:
        return Staging(self._sql)

    def merge(self, staging: Staging, difference: Difference, source: str, path: str) -> range:
        """Adds what is fresh in a compared staging, and returns its ids. It removes nothing."""
        self.amend(restated := staging.changing_sole())
        moved = difference.earlier and staging.update_lines()
        sql = "UPDATE origins SET path = ?1 WHERE source = ?2 AND path != ?1"
        self.changed |= bool(self._sql.execute(sql, (path, source)).rowcount or moved or restated)
        first = self.next_id()
        if difference.fresh:
            origin = self._new_origin(Origin(self.author, self._time, source, path))
            staging.copy_fresh(origin, difference.fresh)
            sql = "SELECT id FROM artifacts WHERE id >= ? AND coalesce(reading, text) IS NOT NULL"
            bank, ids = self.snapshot(), [id for (id,) in self._sql.execute(sql, (first,))]
            notations = self._index(((a.id, a) for a in map(bank.get, ids) if a), _FROM, first)
            in_bulk = notations <= {Notation.DATA} and is_bulk(self._sql, difference.fresh)
            count_data(self._sql, _FROM, first, +1, in_bulk=in_bulk)
            self._record(added=difference.fresh)
        staging.clear()
        return range(first, self.next_id())

    def amend(self, ids: Sequence[int]) -> None:
        """Gives live cells of a file the other value of `sole`."""
        if ids:
            count_data(self._sql, _AMONG, among := json.dumps(ids), -1)
            self._sql.execute(f"UPDATE artifacts SET sole = NOT sole WHERE id {IN_LIST}", (among,))
            count_data(self._sql, _AMONG, among, +1)
            sql = "INSERT INTO amendments VALUES (?, ?)"
            self._sql.executemany(sql, zip(repeat(self.revision), ids))

    def keep_digest(self, source: str, digest: str | None) -> None:
        sql = "INSERT OR REPLACE INTO digests VALUES (?, ?, ?)"
        self._sql.execute(sql, (source, digest, self.sources.size(source)))

    def keep_options(self, source: str, by_path: Mapping[str, Mapping[str, str]]) -> None:
        rows = {(source, path, json.dumps(own)) for path, own in by_path.items() if own}
        sql = "DELETE FROM load_options WHERE source = ? RETURNING *"
        self.changed |= set(self._sql.execute(sql, (source,))) != rows
        self._sql.executemany("INSERT INTO load_options VALUES (?, ?, ?)", rows)

    def move(self, artifacts: Sequence[Artifact], state: State) -> None:
        """Puts artifacts in a state, from whichever they are in. They keep their ids."""
        states = self.snapshot().history.states(artifact.id for artifact in artifacts)
        moving = [artifact for artifact in artifacts if states[artifact.id] is not state]
        if not moving:
            return
        ids = json.dumps([artifact.id for artifact in moving])
        self._sql.executemany(
            "INSERT INTO moves VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET new = excluded.new",
            ((self.revision, a.id, states[a.id].value, state.value) for a in moving),
        )
        if state is State.LIVE:
            self._unshelve(moving, ids)
        else:
            self._shelve([a for a in moving if states[a.id] is State.LIVE])
            self._sql.execute(
                f"UPDATE shelved SET state = ? WHERE id {IN_LIST}", (state.value, ids)
            )
        self.part(moving)
        self._outdate(moving)
        self.changed = True

    def part(self, moved: Sequence[Artifact]) -> None:
        """Takes a sentence from its parts once they are not all together.

        Otherwise the words of a forgotten one would live on in the others.
        """
        history, ids = self.snapshot().history, {artifact.id for artifact in moved}
        for one in (artifact for artifact in moved if artifact.part_of):
            parts = [a for a in history.near(one.id, MOST_PARTS) if a.part_of == one.part_of]
            for part in () if ids.issuperset(other.id for other in parts) else parts:
                for table in "artifacts", "shelved":
                    sql = f"UPDATE {table} SET ({COLUMNS}) = ({', '.join('?' * 10)}) WHERE id = ?"
                    self._sql.execute(sql, (*columns(apart(part.draft())), part.id))

    def configure(self, settings: Mapping[str, str | None]) -> None:
        """None gives a setting its default again."""
        stored = self.snapshot().settings()
        for key, value in settings.items():
            if value != stored.get(key):
                self._sql.execute("DELETE FROM settings WHERE key = ?", (key,))
                sql = "INSERT INTO settings SELECT ?1, ?2 WHERE ?2 IS NOT NULL"
                self._sql.execute(sql, (key, value))
                sql = "INSERT INTO adjustments VALUES (?, ?, ?, ?)"
                self._sql.execute(sql, (self.revision, key, stored.get(key), value))
                self.changed = True

    def erasure(self) -> Erasure:
        self._void_marks()
        self.changed = True
        return Erasure(self._sql, self.revision)

    def _shelve(self, artifacts: Sequence[Artifact]) -> None:
        tallies = Tallies()
        for artifact in artifacts:
            if not is_cell(artifact):
                tallies.count(artifact)
        tallies.write(self._sql, -1)
        ids = json.dumps([artifact.id for artifact in artifacts])
        if any(artifact.notation is Notation.DATA for artifact in artifacts):
            count_data(self._sql, _AMONG, ids, -1)
        sql = f"INSERT INTO shelved SELECT *, ?, '' FROM artifacts WHERE id {IN_LIST}"
        self._sql.execute(sql, (self.revision, ids))
        for table, column in ({"artifacts": "id"} | _DERIVED).items():
            self._sql.execute(f"DELETE FROM {table} WHERE {column} {IN_LIST}", (ids,))
        own = sum(artifact.id >= self.first_id for artifact in artifacts)
        if own:
            self._void_marks(since=self.revision)
        self._record(added=-own, removed=len(artifacts) - own)

    def _unshelve(self, artifacts: Sequence[Artifact], ids: str) -> None:
        sql = f"INSERT INTO artifacts SELECT id, origin, {COLUMNS} FROM shelved WHERE id {IN_LIST}"
        self._sql.execute(sql, (ids,))
        self._sql.execute(f"DELETE FROM shelved WHERE id {IN_LIST}", (ids,))
        if Notation.DATA in self._index(((a.id, a) for a in artifacts), _AMONG, ids):
            count_data(self._sql, _AMONG, ids, +1)
        if any(artifact.text for artifact in artifacts):
            self._void_marks()
        self._record(added=len(artifacts))

    def _outdate(self, artifacts: Iterable[Artifact]) -> None:
        """Their sources no longer match any file, even at the same size."""
        sources = {artifact.origin.source for artifact in artifacts if artifact.origin.path}
        self._sql.executemany("DELETE FROM digests WHERE source = ?", zip(sources))

    def _void_marks(self, since: int = 0) -> None:
        """An index follows new ids and departures. Anything else must make it start afresh."""
        self._sql.execute("UPDATE revisions SET stamp = random() WHERE number >= ?", (since,))

    def _insert(self, drafts: Iterable[tuple[int | None, Draft]], origin: Origin) -> None:
        first, number = self.next_id(), self._new_origin(origin)
        sql = f"INSERT INTO artifacts (id, origin, {COLUMNS}) VALUES ({', '.join('?' * 12)})"
        stored = [
            (self._sql.execute(sql, (id, number, *columns(draft))).lastrowid or 0, draft)
            for id, draft in drafts
        ]
        if Notation.DATA in self._index(stored, _FROM, first):
            count_data(self._sql, _FROM, first, +1)
        self._record(added=len(stored))

    def _index(
        self, stored: Iterable[tuple[int, Draft | Artifact]], rows: str, value: object
    ) -> set[Notation]:
        """Derives the vocabulary, mentions, grades and words of new artifacts. Returns notations.

        `rows` picks them out in SQL, with the parameter `:value`.
        """
        tallies, mentions, notations = Tallies(), list[tuple[str, str, int]](), set()
        for id, draft in stored:
            notations.add(draft.notation)
            if not is_cell(draft):
                tallies.count(draft)
            if not isinstance(draft.reading, Fact):
                mentions.extend((a.relation, role, id) for role, a in roles(draft.reading))
            match draft.reading:
                case Correction(grade=grade) | Confirmation(grade=grade) if grade:
                    Track(self._sql).add(id, [grade])
                case Calibration(grades):
                    Track(self._sql).add(id, grades)
        tallies.write(self._sql, +1)
        self._sql.executemany(
            "INSERT INTO mentions VALUES (?, ?, ?) ON CONFLICT DO NOTHING", mentions
        )
        # Examples would crowd the notes out of a search by words.
        self._sql.execute(
            "INSERT INTO words (rowid, tokens) SELECT id, searchable(text, kind) FROM artifacts "
            f"WHERE {rows} AND text IS NOT NULL AND +kind != 'example'",
            {"value": value},
        )
        return notations

    def _new_origin(self, origin: Origin) -> int:
        sql = "INSERT INTO origins (revision, author, time, source, path) VALUES (?, ?, ?, ?, ?)"
        fields = self.revision, origin.author, origin.time, origin.source, origin.path
        return self._sql.execute(sql, fields).lastrowid or 0

    def _record(self, added: int = 0, removed: int = 0) -> None:
        sql = "UPDATE revisions SET added = added + ?, removed = removed + ? WHERE number = ?"
        self._sql.execute(sql, (added, removed, self.revision))
        self.changed |= bool(added or removed)
