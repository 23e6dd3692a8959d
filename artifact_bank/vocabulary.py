"""The names and relations that artifacts use, counted so that they go when the artifacts do."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from artifact_bank.artifacts import Artifact, Draft, Notation
from artifact_bank.form import (
    ANY_SHAPE,
    Atom,
    Constraint,
    Declaration,
    Fact,
    Link,
    Merger,
    Program,
    Rule,
    atoms_in,
    terms_in,
)
from artifact_bank.readings import Correction, Reading
from artifact_bank.tasks import Disregard, Example, Task, TaskRule, Votes
from artifact_bank.terms import Kind, fold

ANY_NAME = ""
"""Every merger mentions this, besides its two names."""


class Role(StrEnum):
    """The part that a relation plays in an artifact."""

    FACT = "fact"
    SOLE = "sole"
    HEAD = "head"
    BODY = "body"
    DECLARED = "declared"
    LINKED = "linked"
    DEFINED = "defined"
    USED = "used"
    KIND = "kind"
    """A fact or a rule's head has a kind, such as "a bonus", among its terms."""
    MEMBER = "member"
    """The class of such a kind."""
    TAUGHT = "taught"
    """Not a relation, but a word or a shape of question that a correction bears on."""
    CONSTRAINED = "constrained"
    """Not a relation, but the key of a trait that a constraint bears on."""
    MERGED = "merged"
    """Not a relation, but the fold of a name that is one with another."""
    TASK = "task"
    """Not a relation, but the fold of the name of the task that it belongs to."""


_NO_RELATIONS = (Role.TAUGHT, Role.CONSTRAINED, Role.MERGED, Role.TASK)


@dataclass(frozen=True, slots=True)
class Usage:
    relation: str
    arity: int
    negated: bool
    role: Role
    notation: Notation
    uses: int


def roles(reading: Reading | None) -> Iterator[tuple[Role, Atom]]:
    match reading:
        case Fact(atom):
            yield Role.SOLE if reading.sole or reading.displaces else Role.FACT, atom
            yield from _kinds(atom)
        case Rule(heads, body):
            for head in heads:
                yield Role.HEAD, head
                yield from [(Role.SOLE, head)] * (reading.displaces and len(head.args) == 2)
                yield from _kinds(head)
            yield from ((Role.BODY, atom) for atom in atoms_in(body))
        case Declaration(_, atom):
            yield Role.DECLARED, atom
        case Link(word, meaning):
            yield from ((Role.LINKED, atom) for atom in (word, meaning))
        case Merger(name, into):
            yield from ((Role.MERGED, Atom(key, ())) for key in (ANY_NAME, fold(name), fold(into)))
        case Program(_, defines, uses):
            yield from ((Role.DEFINED, atom) for atom in defines)
            yield from ((Role.USED, atom) for atom in uses)
        case Correction(shape=shape, words=words):
            shapes = [ANY_SHAPE, shape.words] if shape and shape.binds else []
            yield from ((Role.TAUGHT, Atom(word, ())) for word in (*words, *shapes))
        case Constraint(conditions, consequence):
            yield from ((Role.CONSTRAINED, Atom(t.key, ())) for t in (*conditions, consequence))
        case Task(task) | Example(task) | Votes(task) | TaskRule(task) | Disregard(task):
            yield Role.TASK, Atom(fold(task), ())


def _kinds(atom: Atom) -> Iterator[tuple[Role, Atom]]:
    for term in atom.terms:
        if isinstance(term, Kind):
            yield Role.KIND, atom
            yield from ((Role.MEMBER, Atom(name, (term,))) for name in term.classes)


def names_in(reading: Reading | None) -> list[str]:
    match reading:
        case Fact(atom):
            return [term for term in atom.terms if isinstance(term, str)]
        case Rule(heads, body):
            return [term for term in terms_in(heads + body) if isinstance(term, str)]
        case Merger(name, into):
            return [name, into]
    return []


class Tallies:
    """Collects the vocabulary of many artifacts, to write it in one go."""

    def __init__(self) -> None:
        self._names: Counter[tuple[str, bool]] = Counter()
        self._relations: Counter[tuple[str, int, bool, Role, Notation]] = Counter()

    def count(self, artifact: Draft | Artifact) -> None:
        notation = artifact.notation
        for name in names_in(artifact.reading):
            self._names[name, notation is Notation.DATA] += 1
        for role, atom in roles(artifact.reading):
            if role not in _NO_RELATIONS:
                self._relations[atom.relation, len(atom.args), atom.negated, role, notation] += 1

    def write(self, connection: sqlite3.Connection, sign: int) -> None:
        names = {(fold(name), str(name), exact): n for (name, exact), n in self._names.items()}
        for table, columns, counts in (
            ("names", "fold, name, exact", sorted(names.items())),
            ("relations", "relation, arity, negated, role, notation", self._relations.items()),
        ):
            marks = ", ".join("?" for _ in columns.split())
            connection.executemany(
                f"INSERT INTO {table} VALUES ({marks}, ?) "
                f"ON CONFLICT ({columns}) DO UPDATE SET uses = uses + excluded.uses",
                ((*key, sign * count) for key, count in counts),
            )
            if sign < 0:
                connection.executemany(
                    f"DELETE FROM {table} WHERE ({columns}) = ({marks}) AND uses = 0",
                    (key for key, _ in counts),
                )
