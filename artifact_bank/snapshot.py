"""Everything that can be read from a bank at one revision."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

from artifact_bank import codec
from artifact_bank.artifacts import Artifact, ArtifactKind, Notation, Origin
from artifact_bank.database import IN_LIST, LARGEST_ID
from artifact_bank.form import Atom, Fact
from artifact_bank.fulltext import FullText
from artifact_bank.history import History
from artifact_bank.log import Log
from artifact_bank.ranks import Ranks
from artifact_bank.terms import Term
from artifact_bank.tickets import Tickets
from artifact_bank.track import Track
from artifact_bank.verdicts import Verdicts
from artifact_bank.vocabulary import Role, Usage
from artifact_bank.workings import Workings

_COLUMNS = "id, origin, notation, text, line, reading, relation, subject, object, negated, sole"
_NOTATIONS = {notation.value: notation for notation in Notation}
_LAST_CHARACTER = "\U0010ffff"
MOST_PARTS = 12

Triple = tuple[int, Term, Term]
"""An edge's id, subject and object."""
Column = Literal["vector", "code"]


class Mark(NamedTuple):
    """A point in a bank's history, which may be in the middle of a revision."""

    revision: int
    stamp: int
    removed: int


class Snapshot:
    assumed: Sequence[Artifact] = ()
    without: frozenset[int] = frozenset()

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection
        self._origins: dict[int, Origin] = {}
        self.revision: int = self._one("SELECT coalesce(max(number), 0) FROM revisions")

    def settings(self) -> dict[str, str]:
        return dict(self._sql.execute("SELECT key, value FROM settings"))

    @cached_property
    def ranks(self) -> Ranks:
        sql = "SELECT id, reading FROM artifacts WHERE kind = 'trust' AND text IS NOT NULL"
        rows = sorted(self._sql.execute(sql))
        return Ranks(codec.loads(stored) for id, stored in rows if id not in self.without)

    @property
    def history(self) -> History:
        return History(self._sql, self._select)

    @property
    def verdicts(self) -> Verdicts:
        return Verdicts(self._sql)

    @property
    def log(self) -> Log:
        return Log(self._sql)

    @property
    def tickets(self) -> Tickets:
        return Tickets(self._sql)

    @property
    def track(self) -> Track:
        return Track(self._sql, self.without)

    @property
    def workings(self) -> Workings:
        return Workings(self._sql)

    def get(self, id: int) -> Artifact | None:
        return next(self._select("id = ?", id), None) if abs(id) < LARGEST_ID else None

    def artifacts(
        self,
        kind: str | None = None,
        source: str | None = None,
        search: str | None = None,
        *,
        waiting: bool = False,
    ) -> Iterator[Artifact]:
        """The live or the waiting artifacts, oldest first.

        Each word of `search` must be in the text or the triple.
        """
        tests, values = ["state = 'waiting'" if waiting else "true"], []
        if kind is not None:
            written = "" if kind == ArtifactKind.FACT else " AND text IS NOT NULL"
            tests.append(f"kind = ?{written}")
            values.append(kind)
        if source is not None:
            tests.append("origin IN (SELECT id FROM origins WHERE source = ?)")
            values.append(source)
        for word in (search or "").split():
            content = "coalesce(text, subject || ' ' || relation || ' ' || coalesce(object, ''))"
            tests.append(f"instr(fold({content}), fold(?))")
            values.append(word)
        table = "shelved" if waiting else "artifacts"
        return self._select(f"{' AND '.join(tests)} ORDER BY id", *values, table=table)

    def has(self, kind: ArtifactKind) -> bool:
        """Whether there is a written artifact of this kind."""
        stored = self._select("kind = ? AND text IS NOT NULL LIMIT 1", kind)
        return any(artifact.kind is kind for artifact in (*self.assumed, *stored))

    def with_text(self, text: str) -> Iterator[Artifact]:
        return self._select("text = ? ORDER BY id", text)

    def parts(self, artifact: Artifact) -> list[Artifact]:
        """The live artifacts that one sentence gave, which were stored one after another."""
        if not artifact.part_of:
            return [artifact]
        near = self._select(
            "id BETWEEN ? AND ?", artifact.id - MOST_PARTS, artifact.id + MOST_PARTS
        )
        return [other for other in near if other.part_of == artifact.part_of]

    def matching(self, words: Iterable[str], kind: str | None, limit: int) -> list[int]:
        """The ids of written artifacts that share a word, in any inflection, best first."""
        return FullText(self._sql, kind).matching(words, limit)

    def having(self, words: Iterable[str], kind: str | None, limit: int) -> list[int]:
        """The ids of written artifacts that hold every word, in any inflection, newest first."""
        return FullText(self._sql, kind).having(words, limit)

    def frequency(self, word: str, cap: int) -> int:
        """How many written artifacts hold the word, counted no further than `cap`."""
        return FullText(self._sql).frequency(word, cap)

    def facts(
        self,
        relation: str | None,
        subjects: Sequence[Term] | None = None,
        objects: Sequence[Term] | None = None,
        *,
        limit: int = -1,
    ) -> Iterator[Artifact]:
        """The facts of a relation whose first and second terms are among those given."""
        tests, values = ([], []) if relation is None else (["relation = ?"], [relation])
        # With both ends known, the subject's index is the one that stays small at a hub.
        for column, wanted in ("subject", subjects), ("+object" if subjects else "object", objects):
            if wanted is not None:
                tests.append(f"{column} IN ({', '.join('?' * len(wanted))})")
                values.extend(map(codec.key, wanted))
        return self._select(f"{' AND '.join(tests)} LIMIT ?", *values, limit)

    def edges(
        self, relation: str, near: Sequence[Term] | None, *, forward: bool, limit: int = -1
    ) -> Iterator[Triple]:
        """What `facts` gives of a relation's affirmed edges, light enough for a hub.

        `near` holds their subjects if `forward`, or else their objects. None stands for any.
        An edge that holds only in some period has the id 0.
        """
        sql = "SELECT id, subject, object, reading FROM artifacts "
        values: tuple[object, ...] = (relation, limit)
        if near is not None:
            column = "subject" if forward else "object"
            sql += f"INDEXED BY artifacts_by_{column} WHERE {column} {IN_LIST} AND "
            values = (json.dumps([*map(codec.key, near)]), *values)
        sql += f"{'WHERE' * (near is None)} relation = ? AND object IS NOT NULL AND NOT negated"
        for id, first, second, stored in self._sql.execute(f"{sql} LIMIT ?", values):
            if stored is None:
                yield id, codec.from_key(first), codec.from_key(second)
            elif len((fact := codec.loads(stored)).atom.args) == 2:
                yield 0 if fact.period else id, fact.atom.args[0], fact.atom.args[1]

    def members(self, name: str, among: Iterable[Term] | None) -> Iterator[tuple[int, Term]]:
        """The id and the subject of each stored fact that puts a thing in a class."""
        sql = "SELECT id, subject FROM artifacts "
        values = [name]
        if among is not None:
            sql += f"INDEXED BY artifacts_by_subject WHERE subject {IN_LIST} AND "
            values.insert(0, json.dumps([*map(codec.key, among)]))
        sql += f"{'WHERE' * (among is None)} relation = ? AND object IS NULL AND NOT negated"
        rows = self._sql.execute(sql, values)
        return ((id, codec.from_key(key)) for id, key in rows if id not in self.without)

    def ends(self, relation: str, place: int) -> Iterator[tuple[str, bool, int]]:
        """The names in one place of a relation's facts: each, whether a file's, and how often."""
        column = ("subject", "object")[place]
        sql = f"""SELECT {column}, notation = 'data', count(*) FROM artifacts
                  WHERE relation = ? AND {column} >= ' ' GROUP BY 1, 2"""
        return self._sql.execute(sql, (relation,))

    def dated(self) -> list[Artifact]:
        """The facts and rules that hold only in some period."""
        found = self._select("text IS NOT NULL AND instr(reading, '{\"Period\":')")
        return [artifact for artifact in found if artifact.period]

    def denials(self, relation: str) -> Iterator[Artifact]:
        """The facts that deny a relation of something."""
        yield from self._select("relation = ? AND negated", relation)
        for artifact in self.assumed:
            fact = artifact.reading
            if isinstance(fact, Fact) and fact.atom.negated and fact.atom.relation == relation:
                yield artifact

    def mentioning(self, relation: str, role: Role) -> Iterator[Artifact]:
        """The rules, declarations, links or programs in which a relation plays a role."""
        mentions = "SELECT artifact FROM mentions WHERE relation = ? AND role = ?"
        return self._select(f"id IN ({mentions}) ORDER BY id", relation, role)

    def usages(self, relation: str = "", *, prefix: bool = False) -> list[Usage]:
        last = relation + _LAST_CHARACTER if prefix else relation
        sql = "SELECT * FROM relations WHERE relation BETWEEN ? AND ?"
        return [
            Usage(name, arity, bool(negated), Role(role), _NOTATIONS[notation], uses)
            for name, arity, negated, role, notation, uses in self._sql.execute(
                sql, (relation, last)
            )
        ]

    def uses_notation(self, notation: Notation) -> bool:
        return bool(
            self._one("SELECT EXISTS (SELECT 1 FROM relations WHERE notation = ?)", notation)
        )

    def has_clingo_rules(self) -> bool:
        sql = (
            "SELECT 1 FROM relations WHERE notation = 'clingo' AND role IN ('body', "
            "'defined', 'used')"
        )
        assumed = any(artifact.notation is Notation.CLINGO for artifact in self.assumed)
        return assumed or self._sql.execute(sql).fetchone() is not None

    def spellings(self, folded: str) -> list[tuple[str, bool]]:
        """The names with this fold, and for each whether a data file spells it so."""
        return self._sql.execute(
            "SELECT name, exact FROM names WHERE fold = ?", (folded,)
        ).fetchall()

    def uses(self, name: str) -> int:
        """How often the live artifacts spell a name just so."""
        sql = """SELECT coalesce(sum(uses), 0) FROM names
                 WHERE fold IN (fold(?1), name_fold(?1)) AND name = ?1"""
        return int(self._one(sql, str(name)))

    def names(self, prefix: str = "", limit: int = -1) -> Iterator[str]:
        """The names whose fold starts with `prefix`."""
        sql = "SELECT name FROM names WHERE fold BETWEEN ? AND ? LIMIT ?"
        return (
            name for (name,) in self._sql.execute(sql, (prefix, prefix + _LAST_CHARACTER, limit))
        )

    def written(self, after: int) -> list[int]:
        """The ids above `after` of the written artifacts that a model may read, oldest first."""
        sql = """
            SELECT id FROM artifacts INDEXED BY artifacts_written
            WHERE id > ? AND text IS NOT NULL AND kind IN ('fact', 'rule', 'note', 'link')
            ORDER BY id"""
        return [id for (id,) in self._sql.execute(sql, (after,))]

    def texts(self, ids: Sequence[int]) -> dict[int, str]:
        sql = f"SELECT id, text FROM artifacts WHERE id {IN_LIST} AND text IS NOT NULL"
        return dict(self._sql.execute(sql, (json.dumps(ids),)))

    def encoded(self, column: Column, encoder: str, ids: Sequence[int]) -> dict[int, bytes]:
        """The vectors or codes that are stored for these artifacts from this encoder."""
        sql = f"SELECT artifact, {column} FROM {column}s WHERE artifact {IN_LIST} AND encoder = ?"
        return dict(self._sql.execute(sql, (json.dumps(ids), encoder)))

    def mark(self) -> Mark:
        sql = "SELECT number, stamp, removed FROM revisions ORDER BY number DESC LIMIT 1"
        return Mark(*self._sql.execute(sql).fetchone())

    def unwritten_since(self, mark: Mark) -> list[int] | None:
        """The ids of written artifacts that have left since a mark, or None if the mark is void."""
        sql = "SELECT removed FROM revisions WHERE number = ? AND stamp = ?"
        if not (marked := self._sql.execute(sql, (mark.revision, mark.stamp)).fetchone()):
            return None
        first = mark.revision + (marked[0] == mark.removed)
        sql = "SELECT id FROM shelved WHERE removed_in >= ? AND text IS NOT NULL"
        return [id for (id,) in self._sql.execute(sql, (first,))]

    def relations_at(self, values: Iterable[Term], *, forward: bool) -> list[str]:
        """The relations of the stored facts that start, or end, at any of the values."""
        near = "subject" if forward else "object"
        # It skips from one relation to the next in the index, so a hub costs no more than a leaf.
        sql = f"""
            WITH RECURSIVE found (thing, name) AS (
                SELECT value, '' FROM json_each(?)
                UNION ALL
                SELECT thing, (SELECT min(relation) FROM artifacts
                               WHERE {near} = thing AND relation > name)
                FROM found WHERE name IS NOT NULL)
            SELECT DISTINCT name FROM found WHERE name > '' ORDER BY name"""
        keys = json.dumps([*map(codec.key, values)])
        return [name for (name,) in self._sql.execute(sql, (keys,))]

    def beginnings(self, prefixes: Iterable[str]) -> list[str]:
        """Those of the prefixes with which the fold of some name starts."""
        sql = """
            SELECT value FROM json_each(?)
            WHERE EXISTS (SELECT 1 FROM names WHERE fold BETWEEN value AND value || ?)"""
        found = self._sql.execute(sql, (json.dumps([*prefixes]), _LAST_CHARACTER))
        return [prefix for (prefix,) in found]

    def corrections(self, word: str, limit: int) -> list[int]:
        """The ids of the newest corrections that bear on a word, or on a shape of question."""
        sql = """
            SELECT artifact FROM mentions WHERE relation = ? AND role = ?
            ORDER BY artifact DESC LIMIT ?"""
        found = self._sql.execute(sql, (word, Role.TAUGHT, limit + len(self.without)))
        return [id for (id,) in found if id not in self.without][:limit]

    def _one(self, sql: str, *values: object) -> Any:
        return self._sql.execute(sql, values).fetchone()[0]

    def _select(self, test: str, *values: object, table: str = "artifacts") -> Iterator[Artifact]:
        rows = self._sql.execute(f"SELECT {_COLUMNS} FROM {table} WHERE {test}", values)
        return map(self._artifact, rows)

    def _artifact(self, row: tuple[Any, ...]) -> Artifact:
        id, origin, notation, text, line, stored, relation, subject, object, negated, sole = row
        reading = None
        if stored is not None:
            reading = codec.loads(stored)
        elif relation is not None:
            args = tuple(map(codec.from_key, filter(None, (subject, object))))
            reading = Fact(Atom(relation, args, bool(negated)), bool(sole))
        return Artifact(id, reading, text, _NOTATIONS[notation], line, self._origin(origin))

    def _origin(self, id: int) -> Origin:
        if id not in self._origins:
            sql = "SELECT author, time, source, path FROM origins WHERE id = ?"
            self._origins[id] = self.ranks.of(Origin(*self._sql.execute(sql, (id,)).fetchone()))
        return self._origins[id]
