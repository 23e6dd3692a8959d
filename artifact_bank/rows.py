"""Artifacts as rows of the `artifacts` table, and the vocabulary of many rows at once."""

import sqlite3
from fractions import Fraction
from typing import TypeAlias

from artifact_bank import codec
from artifact_bank.artifacts import Artifact, Draft, Notation, kind_of
from artifact_bank.form import Atom, Fact
from artifact_bank.terms import Date, Value

Cell: TypeAlias = tuple[str, str, str, int, int, int]
"""A data file's fact, without the cost of a `Draft`.

It holds the relation, the subject, the object's `codec.key` or "" if there is none, whether it is
negated, whether it is sole, and the line or 0.
"""

COLUMNS = "kind, notation, text, line, reading, relation, subject, object, negated, sole"

_ENDS = "SELECT {0} AS name, count(*) AS uses FROM artifacts {1} AND {0} >= ' ' GROUP BY {0}"
_NAMES = """
    INSERT INTO names SELECT folded, name, 1, :sign * uses FROM (
        SELECT name_fold(name) AS folded, name, uses FROM used UNION ALL
        SELECT word_fold(name), name, uses FROM used WHERE name GLOB '<*[A-Z]*>')
    WHERE folded IS NOT NULL ORDER BY folded
    ON CONFLICT DO UPDATE SET uses = uses + excluded.uses"""
_UNUSED_NAMES = """
    DELETE FROM names WHERE uses = 0
    AND fold IN (SELECT name_fold(name) FROM used UNION ALL SELECT word_fold(name) FROM used)"""
# Most rows are plain edges. It counts all as such from an index, and sorts only the odd ones.
_RELATIONS = """
    WITH odd AS (
        SELECT relation, 1 + (object IS NOT NULL) AS arity, negated, sole,
            reading IS NULL AS is_cell, count(*) AS uses
        FROM artifacts NOT INDEXED WHERE {rows} AND notation = 'data' AND relation IS NOT NULL
            AND (object IS NULL OR negated OR sole OR reading IS NOT NULL)
        GROUP BY 1, 2, 3, 4, 5)
    INSERT INTO relations
    SELECT relation, arity, negated, iif(sole, 'sole', 'fact'), 'data', :sign * sum(uses) FROM (
        SELECT relation, arity, negated, sole, uses FROM odd WHERE is_cell UNION ALL
        SELECT relation, 2, 0, 0, -uses FROM odd UNION ALL
        SELECT relation, 2, 0, 0, count(*) FROM artifacts {way} AND relation IS NOT NULL GROUP BY 1)
    GROUP BY 1, 2, 3, 4 HAVING sum(uses) != 0
    ON CONFLICT DO UPDATE SET uses = uses + excluded.uses"""


def columns(draft: Draft) -> tuple[object, ...]:
    """The values of `COLUMNS`."""
    reading = draft.reading
    stored = None if reading is None or codec.fits_columns(reading) else codec.dumps(reading)
    common = (kind_of(reading).value, draft.notation.value, draft.text, draft.line, stored)
    if not isinstance(reading, Fact):
        return *common, None, None, None, 0, 0
    atom = reading.atom
    subject, object, *_ = *map(codec.key, atom.args), None, None
    return *common, atom.relation, subject, object, int(atom.negated), int(reading.sole)


def stated(atom: Atom, line: int, *, sole: bool = False) -> Cell | Draft:
    """A data file's fact, as a cell if it fits in one."""
    if not codec.fits_columns(fact := Fact(atom, sole)):
        return Draft(fact, None, Notation.DATA, line or None)
    subject, object, *_ = *map(codec.key, atom.args), ""
    return atom.relation, subject, object, int(atom.negated), int(sole), line


def unstated(item: Cell | Draft) -> tuple[Atom, int]:
    """The atom and the line that `stated` was given."""
    if isinstance(item, Draft):
        assert isinstance(item.reading, Fact)
        return item.reading.atom, item.line or 0
    relation, subject, object, negated, _, line = item
    return Atom(
        relation, tuple(map(codec.from_key, filter(None, (subject, object)))), bool(negated)
    ), line


def valued(
    relation: str, subject: str, value: Value, line: int, sole: bool = False
) -> Cell | Draft:
    """What `stated` gives for a plain edge, in a fraction of the time."""
    if type(value) in (str, Fraction, Date):
        return relation, subject, codec.key(value), 0, int(sole), line
    return stated(Atom(relation, (subject, value)), line, sole=sole)


def is_cell(artifact: Draft | Artifact) -> bool:
    return artifact.notation is Notation.DATA and codec.fits_columns(artifact.reading)


def count_data(
    connection: sqlite3.Connection, rows: str, value: object, sign: int, *, in_bulk: bool = False
) -> None:
    """Counts the names at the ends of data facts, and the relations of those that are cells.

    `Tallies` does this for whatever is no cell. `rows` is a test with the parameter `:value`.
    `in_bulk` says that the rows are much of the bank, and that all their facts are data.
    """
    ways = {
        end: f"INDEXED BY artifacts_by_{end} WHERE {rows}"
        if in_bulk
        else f"NOT INDEXED WHERE {rows} AND notation = 'data'"
        for end in ("subject", "object", "relation")
    }
    # Values that are no names start with a character below the space.
    ends = " UNION ALL ".join(_ENDS.format(end, ways[end]) for end in ("subject", "object"))
    used = f"WITH used AS (SELECT name, sum(uses) AS uses FROM ({ends}) GROUP BY name)"
    statements = [used + _NAMES, _RELATIONS.format(rows=rows, way=ways["relation"])]
    if sign < 0:
        statements += [used + _UNUSED_NAMES, "DELETE FROM relations WHERE uses = 0"]
    for statement in statements:
        connection.execute(statement, {"value": value, "sign": sign})
