"""Artifacts as rows of the `artifacts` table, and the vocabulary of many rows at once."""

import sqlite3
from typing import TypeAlias

from artifact_bank import codec
from artifact_bank.artifacts import Artifact, Draft, Notation, kind_of
from artifact_bank.form import Atom, Fact

Cell: TypeAlias = tuple[str, str, str, int, int, int]
"""A data file's fact, without the cost of a `Draft`.

It holds the relation, the subject, the object's `codec.key` or "" if there is none, whether it is
negated, whether it is sole, and the line or 0.
"""

COLUMNS = "kind, notation, text, line, reading, relation, subject, object, negated, sole"

_NAMES = """
    INSERT INTO names SELECT {fold}(name), name, 1, :sign * count(*) FROM (
        SELECT subject AS name FROM artifacts WHERE {rows} AND notation = 'data'
            AND {test} UNION ALL
        SELECT object AS name FROM artifacts WHERE {rows} AND notation = 'data' AND {test})
    GROUP BY name {having} ORDER BY 1
    ON CONFLICT DO UPDATE SET uses = uses + excluded.uses"""
_FOLDS = (
    # Values that are no names start with a character below the space.
    ("name_fold", "name >= ' ' AND (reading IS NULL OR name GLOB '<*:*>')", ""),
    ("word_fold", "name GLOB '<*[A-Z]*'", "HAVING word_fold(name) IS NOT NULL"),
)
_RELATIONS = """
    INSERT INTO relations
    SELECT relation, 1 + (object IS NOT NULL), negated, iif(sole, 'sole', 'fact'), 'data',
        :sign * count(*)
    FROM artifacts WHERE {rows} AND notation = 'data' AND reading IS NULL AND relation IS NOT NULL
    GROUP BY 1, 2, 3, 4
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


def is_cell(artifact: Draft | Artifact) -> bool:
    return artifact.notation is Notation.DATA and codec.fits_columns(artifact.reading)


def count_cells(connection: sqlite3.Connection, rows: str, value: object, sign: int) -> None:
    """Does for the cells among some rows what `Tallies` does for all other artifacts.

    `rows` is a test with the parameter `:value`. Resources are indexed by their local names.
    """
    values = {"value": value, "sign": sign}
    for fold, test, having in _FOLDS:
        connection.execute(_NAMES.format(fold=fold, rows=rows, test=test, having=having), values)
        for end in ("subject", "object") if sign < 0 else ():
            spent = f"SELECT {fold}({end}) FROM artifacts WHERE {rows} AND {end} IS NOT NULL"
            connection.execute(f"DELETE FROM names WHERE uses = 0 AND fold IN ({spent})", values)
    connection.execute(_RELATIONS.format(rows=rows), values)
    connection.execute("DELETE FROM relations WHERE uses = 0")
