"""Reads rows of subject, relation and object. It goes through them twice, and holds none."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from artifact_bank.artifacts import Draft
from artifact_bank.form import Atom
from artifact_bank.rows import Cell, stated, valued
from artifact_bank.sources import NAMING
from artifact_bank.terms import Term
from reasoner.files.cells import MAY_BE_VALUE, TIME, TRUTHS, Column, time_in, typed
from reasoner.files.shapes import Ends
from reasoner.files.tables import Table, relation_name
from reasoner.progress import shown

IS_A = "is_a"
HOLDS = "holds"
"""A column that says "no" beside a triple that is known to be false."""

_CLASS_RELATIONS = (IS_A, "is", "isa", "instance_of", "rdf_type")


class Details:
    """The columns beside an edge's own, which become its qualifiers."""

    def __init__(self, table: Table, ends: Ends) -> None:
        self._holds = table.find(HOLDS)
        self._places = {table.header[n]: n for n in table.places(but=(*ends.places, self._holds))}
        self._columns = typed(table, {h: table.distinct(n) for h, n in self._places.items()})
        self.exist = bool(self._places) or self._holds is not None

    def atom(
        self, relation: str, args: tuple[Term, ...], cells: list[str], time: str | None = None
    ) -> Atom:
        negated = self._holds is not None and not TRUTHS.get(cells[self._holds].lower(), True)
        qualifiers: dict[str, Term] = {TIME: time} if time else {}
        for heading, place in self._places.items():
            if cell := cells[place]:
                value = self._columns[heading].value(cell)
                qualifiers[heading] = cell if time_in(cell, value) else value
        return Atom(relation, args, negated, tuple(sorted(qualifiers.items())))


def triple_facts(table: Table, ends: Ends) -> Iterator[Cell | Draft]:
    assert ends.relation is not None
    first, middle, last = ends.source, ends.relation, ends.target
    details, columns, named = (
        Details(table, ends),
        _survey(table, ends),
        lru_cache(None)(relation_name),
    )
    may_be_value, is_simple = MAY_BE_VALUE.match, not details.exist
    for line, cells in shown(table.rows, f"Loading {table.input.source}"):
        subject, heading, cell = cells[first], cells[middle], cells[last]
        relation, column = named(heading), columns.get(heading)
        if relation in _CLASS_RELATIONS:
            yield stated(details.atom(named(cell), (subject,), cells), line)
        elif is_simple and (column is None or not may_be_value(cell)):
            yield relation, subject, cell, 0, 0, line
        elif is_simple and column and ":" not in cell:
            yield valued(relation, subject, column.value(cell), line)
        else:
            value = column.value(cell) if column else str(cell)
            yield stated(
                details.atom(relation, (subject, value), cells, time_in(cell, value)), line
            )


def _survey(table: Table, ends: Ends) -> dict[str, Column]:
    """The types of the relations that have numbers or dates. It also checks each row."""
    assert ends.relation is not None
    first, middle, last = places = ends.source, ends.relation, ends.target
    values: dict[str, dict[str, int]] = defaultdict(dict)
    numbered, may_be_value = set[str](), MAY_BE_VALUE.match
    for line, cells in shown(table.rows, f"Reading {table.input.source}"):
        subject, heading, cell = cells[first], cells[middle], cells[last]
        if not (subject and heading and cell):
            missing = next(table.header[place] for place in places if not cells[place])
            raise table.error(line, f"the {missing} is missing. Fill it in, or remove the row.")
        if may_be_value(cell):
            values[heading].setdefault(cell, line)
        if subject[0].isdigit():
            numbered.add(subject)
    # Numbers that are mostly subjects too are the graph's ids, not amounts.
    amounts = {
        heading: cells
        for heading, cells in values.items()
        if 2 * len(cells.keys() & numbered) < len(cells) and relation_name(heading) not in NAMING
    }
    return typed(table, amounts)
