"""What happened to a bank: its revisions, and the artifacts that each added or moved."""

import json
import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from heapq import merge
from itertools import chain
from typing import NamedTuple

from artifact_bank.artifacts import TESTS, Artifact, State
from artifact_bank.database import IN_LIST, LARGEST_ID

UNDO, PURGE = "undo", "purge"

_REVISION = "SELECT number, action, author, time, added, removed, undone_in FROM revisions"
_ADDED_IN = "origin IN (SELECT id FROM origins WHERE revision = ?)"
_MOVED = "id IN (SELECT artifact FROM moves WHERE revision = ? AND old != new AND {})"


@dataclass(frozen=True)
class Revision:
    """One command that changed the bank. It counts the artifacts that became live, or ceased to."""

    number: int
    action: str
    author: str
    time: str
    added: int
    removed: int
    undone_in: int | None


class Move(NamedTuple):
    artifact: Artifact
    old: State
    new: State


class Adjustment(NamedTuple):
    """A change of a setting. None stands for its default."""

    key: str
    old: str | None
    new: str | None


class History:
    def __init__(
        self, connection: sqlite3.Connection, select: Callable[..., Iterator[Artifact]]
    ) -> None:
        self._sql, self._select = connection, select

    def get(self, id: int) -> Artifact | None:
        """The artifact, whatever its state."""
        tables = ("artifacts", "shelved") if abs(id) < LARGEST_ID else ()
        return next((a for table in tables for a in self._select("id = ?", id, table=table)), None)

    def among(self, ids: Iterable[int]) -> Iterator[Artifact]:
        return self._where(f"id {IN_LIST}", json.dumps([*ids]))

    def near(self, id: int, reach: int) -> Iterator[Artifact]:
        return self._where("id BETWEEN ? AND ?", id - reach, id + reach)

    def given(
        self, states: Collection[State], *, source: str | None = None, by: str | None = None
    ) -> list[Artifact]:
        """What one source gave, or else what a source or a person of some name gave or taught."""
        folds = "iif(source IS NULL, NULL, fold(source)), iif(path IS NULL, fold(author), NULL)"
        test = "source = ?" if by is None else f"fold(?) IN ({folds})"
        found = [*self._where(f"origin IN (SELECT id FROM origins WHERE {test})", by or source)]
        own = self.states(artifact.id for artifact in found)
        return [artifact for artifact in found if own[artifact.id] in states]

    def with_texts(self, texts: Iterable[str]) -> Iterator[Artifact]:
        return self._where(f"text {IN_LIST}", json.dumps([*texts]))

    def holding(self, words: Collection[str]) -> Iterator[Artifact]:
        """Those of any state that have one of some words in lower case, or more than ASCII."""
        content = "printf('%s %s %s %s %s', text, reading, relation, subject, object)"
        is_odd = (
            f"length(CAST({content} AS BLOB)) > length({content}) OR {content} GLOB '*%[0-9A-F]*'"
        )
        return self._where(
            " OR ".join([is_odd, *[f"instr(lower({content}), ?)"] * len(words)]), *words
        )

    def tests(self) -> Iterator[Artifact]:
        """The standing tests of any state."""
        return self._where("kind IN (?, ?) AND text IS NOT NULL", *TESTS)

    def at(self, keys: Iterable[str]) -> Iterator[Artifact]:
        """The facts of any state that have one of some names at either end."""
        listed = json.dumps([*keys])
        return self._where(f"(subject {IN_LIST} OR object {IN_LIST})", listed, listed)

    def citing(self, ids: Iterable[int]) -> Iterator[Artifact]:
        """The standing tests, of any state, whose answers have rested on some artifacts."""
        tests = f"SELECT test FROM citations WHERE artifact {IN_LIST}"
        return self._where(f"id IN ({tests})", json.dumps([*ids]))

    def is_erasure_unfinished(self) -> bool:
        return bool(self._sql.execute("SELECT 1 FROM unfinished").fetchall())

    def paths(self) -> list[str]:
        """Where each loaded file was last found."""
        sql = "SELECT DISTINCT path FROM origins WHERE path IS NOT NULL"
        return [path for (path,) in self._sql.execute(sql)]

    def tallies(self) -> Iterator[tuple[Artifact, State, int, int]]:
        """For each origin and state: one artifact, how many there are, and how many of them
        were taken out by someone other than their author.
        """
        sql = """
            SELECT min(id), 'live', count(*), 0 FROM artifacts GROUP BY origin UNION ALL
            SELECT min(shelved.id), state, count(*), sum(
                action NOT IN ('load', 'undo', 'purge') AND revisions.author != origins.author)
            FROM shelved JOIN origins ON origins.id = origin JOIN revisions ON number = (
                SELECT max(revision) FROM moves WHERE artifact = shelved.id)
            GROUP BY origin, state"""
        for id, state, count, reverted in self._sql.execute(sql).fetchall():
            if artifact := self.get(id):
                yield artifact, State(state), count, reverted

    def states(self, ids: Iterable[int]) -> dict[int, State]:
        sql = f"""SELECT id, 'live' FROM artifacts WHERE id {IN_LIST} UNION ALL
                  SELECT id, state FROM shelved WHERE id {IN_LIST}"""
        rows = self._sql.execute(sql, [json.dumps([*ids])] * 2)
        return {id: State(state) for id, state in rows}

    def revision(self, number: int) -> Revision | None:
        found = self._revisions("WHERE number = ?", number) if abs(number) < LARGEST_ID else []
        return next(iter(found), None)

    def revisions(self, ids: Iterable[int] | None = None) -> list[Revision]:
        """Every revision, or those that added or moved some artifacts. Oldest first."""
        if ids is None:
            return self._revisions("ORDER BY number")
        test = f"""WHERE number IN (
            SELECT revision FROM moves WHERE artifact {IN_LIST}
            UNION SELECT revision FROM origins WHERE id IN (
                SELECT origin FROM artifacts WHERE id {IN_LIST}
                UNION SELECT origin FROM shelved WHERE id {IN_LIST}))
            ORDER BY number"""
        return self._revisions(test, *[json.dumps([*ids])] * 3)

    def latest_by(self, author: str, before: int) -> Iterator[Revision]:
        """A person's revisions that are not undone, newest first."""
        sql = f"""{_REVISION} WHERE author = ? AND number < ? AND undone_in IS NULL
                  ORDER BY number DESC"""
        return (Revision(*row) for row in self._sql.execute(sql, (author, before)).fetchall())

    def added(self, revision: int, among: Collection[int] | None = None) -> Iterator[Artifact]:
        """The artifacts that a revision made, whatever became of them."""
        if among is not None:
            return self._where(f"id {IN_LIST} AND +{_ADDED_IN}", json.dumps([*among]), revision)
        tables = "artifacts", "shelved"
        return chain(*(self._select(_ADDED_IN, revision, table=table) for table in tables))

    def moves(self, revision: int, among: Collection[int] | None = None) -> Iterator[Move]:
        sql = "SELECT artifact, old, new FROM moves WHERE revision = ? AND old != new"
        for id, old, new in self._sql.execute(sql, (revision,)):
            if (among is None or id in among) and (artifact := self.get(id)):
                yield Move(artifact, State(old), State(new))

    def arrived(self, revision: int) -> Iterator[Artifact]:
        """The live artifacts that a revision added or brought back."""
        returned = self._select(_MOVED.format("new = 'live'"), revision)
        return chain(self._select(_ADDED_IN, revision), returned)

    def departed(self, revision: int) -> Iterator[Artifact]:
        """The artifacts that were live before a revision, and not after it."""
        left = _MOVED.format("old = 'live'")
        return self._where(f"{left} AND NOT {_ADDED_IN}", revision, revision)

    def amended(self, revision: int) -> Iterator[Artifact]:
        return self._select("id IN (SELECT artifact FROM amendments WHERE revision = ?)", revision)

    def adjustments(self, revision: int) -> list[Adjustment]:
        sql = "SELECT key, old, new FROM adjustments WHERE revision = ?"
        return [*map(Adjustment._make, self._sql.execute(sql, (revision,)))]

    def versions(self, id: int) -> list[int]:
        """The artifact, with all that edits put in its place or that it took the place of."""
        sql = """
            WITH RECURSIVE line (id) AS (
                SELECT ? UNION
                SELECT earlier FROM successions JOIN line ON artifact = line.id UNION
                SELECT artifact FROM successions JOIN line ON earlier = line.id)
            SELECT id FROM line ORDER BY id"""
        return [id for (id,) in self._sql.execute(sql, (id,))]

    def loaded_after(self, source: str, revision: int) -> Revision | None:
        """The newest later load that changed what a source has in force, and still counts."""
        own = "SELECT id FROM origins WHERE source = ?1 AND path IS NOT NULL"
        test = f"""WHERE action = 'load' AND number > ?2 AND undone_in IS NULL
            AND EXISTS (SELECT 1 FROM artifacts WHERE origin IN ({own}))
            AND (EXISTS (SELECT 1 FROM origins JOIN artifacts ON origin = origins.id
                         WHERE revision = number AND origins.id IN ({own}))
                OR EXISTS (SELECT 1 FROM moves CROSS JOIN shelved ON id = artifact
                           WHERE revision = number AND new = 'forgotten' AND origin IN ({own}))
                OR EXISTS (SELECT 1 FROM amendments CROSS JOIN artifacts ON id = artifact
                           WHERE revision = number AND origin IN ({own})))
            ORDER BY number DESC LIMIT 1"""
        return next(iter(self._revisions(test, source, revision)), None)

    def size(self) -> int:
        """How many artifacts are live."""
        sql = "SELECT coalesce(sum(added - removed), 0) FROM revisions"
        return int(self._sql.execute(sql).fetchone()[0])

    def turnover(self, id: int) -> tuple[int, int]:
        """How many artifacts have come or gone since a live one was added, and how many of the
        live ones among them bear on more than one question.
        """
        sql = """
            SELECT coalesce(sum(added + removed), 0), (
                SELECT count(*) FROM artifacts INDEXED BY artifacts_by_kind
                WHERE kind IN ('rule', 'link', 'correction', 'trust') AND text IS NOT NULL
                AND id > ?1)
            FROM revisions WHERE action NOT IN ('confirm', 'expert', 'calibrate') AND number > (
                SELECT revision FROM origins JOIN artifacts ON origin = origins.id
                WHERE artifacts.id = ?1)"""
        changed, general = self._sql.execute(sql, (id,)).fetchone()
        return changed, general

    def last_moved(self, id: int) -> int:
        sql = "SELECT coalesce(max(revision), 0) FROM moves WHERE artifact = ?"
        return int(self._sql.execute(sql, (id,)).fetchall()[0][0])

    def owners(self) -> list[str]:
        """The names of all sources, and of all who have changed the bank."""
        sql = """SELECT source FROM origins WHERE source IS NOT NULL
                 UNION SELECT author FROM origins UNION SELECT author FROM revisions"""
        return [name for (name,) in self._sql.execute(sql)]

    def _where(self, test: str, *values: object) -> Iterator[Artifact]:
        """The artifacts of any state that pass a test in SQL, oldest first."""
        # The plus keeps SQLite from walking the whole table for the sake of the order.
        found = (
            self._select(f"{test} ORDER BY +id", *values, table=table)
            for table in ("artifacts", "shelved")
        )
        return merge(*found, key=lambda artifact: artifact.id)

    def _revisions(self, test: str, *values: object) -> list[Revision]:
        return [Revision(*row) for row in self._sql.execute(f"{_REVISION} {test}", values)]
