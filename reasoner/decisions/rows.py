"""Reads a task's rows and votes from a table."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from statistics import mean

from artifact_bank.errors import ReasonerError
from artifact_bank.tasks import CATEGORY, NAME, NUMBER, TEXT, Column, Example, Task
from artifact_bank.terms import Date, Quantity, Value
from reasoner.files.cells import is_value, typed
from reasoner.files.formats import content_of
from reasoner.files.inputs import gathered
from reasoner.files.options import Options
from reasoner.files.tables import Number, Table, column_name

MOST_ROWS = 200_000

_MOSTLY = 0.8
_PHRASE, _SENTENCE = 2.5, 5
_MANY = 20


@contextmanager
def table_at(file: str | Path, options: Options) -> Iterator[Table]:
    with gathered([file], None, options) as gathering:
        tables = [table for input in gathering.inputs for table in content_of(input).tables]
        if len(tables) != 1:
            raise ReasonerError(
                f"{file}: it holds {len(tables) or 'no'} tables. Give a file with one, such as a "
                "CSV file with a header."
            )
        if len(tables[0].held()) > MOST_ROWS:
            raise tables[0].error(0, f"it has more than {MOST_ROWS:,} rows. Split it.")
        yield tables[0]


def heading(table: Table, name: str, option: str) -> str:
    if column_name(name) not in table.header:
        raise table.error(
            0, f'there is no column "{name}". Give {option} one of {", ".join(table.header)}.'
        )
    return column_name(name)


def columns_of(table: Table, apart: Sequence[str | None]) -> tuple[Column, ...]:
    places = (place for place, name in enumerate(table.header) if name not in apart)
    return tuple(Column(table.header[n], _role([*filter(None, table.cells(n))])) for n in places)


def rows_of(table: Table, task: Task) -> list[tuple[int, Example]]:
    """Each with its line. A column that the table lacks is empty."""
    roles = {c.name: c.role for c in task.columns if c.name in table.header}
    cells = {
        name: table.distinct(table.header.index(name)) for name in roles if roles[name] != TEXT
    }
    columns = typed(table, {name: own for name, own in cells.items() if roles[name] == NUMBER})
    values: dict[str, Mapping[str, Value]] = {
        name: {cell: column.value(cell) for cell in cells[name]} for name, column in columns.items()
    }
    rows = []
    for line, row in table.held():
        own = dict(zip(table.header, row, strict=True))
        held = tuple((n, values.get(n, {}).get(own[n], str(own[n]))) for n in roles if own[n])
        key, label = (str(own.get(name or "", "")) for name in (task.key, task.label))
        rows.append((line, Example(task.name, key, held, plain_label(label) or None)))
    return rows


def votes_of(table: Table) -> Iterator[tuple[int, str, str, str]]:
    """The line, the example's key, the expert and the answer of each vote."""
    places = [
        table.header.index(heading(table, n, "its header")) for n in ("item", "expert", "answer")
    ]
    for line, row in table.held():
        item, expert, answer = (str(row[place]) for place in places)
        if answer and not (item and expert):
            raise table.error(line, "the vote has no item or no expert. Fill them in.")
        if answer:
            yield line, item, expert, plain_label(answer)


def plain_label(cell: str) -> str:
    """A column of whole numbers with a gap in it is saved as 1.0 by some programs."""
    return re.sub(r"^(-?\d+)\.0+$", r"\1", cell)


def magnitude(value: Value | None) -> float:
    """NaN for what is no number, amount or date."""
    match value:
        case Fraction():
            return float(max(min(value, Fraction(10**30)), Fraction(-(10**30))))
        case Quantity():
            return magnitude(value.size)
        case Date():
            return value.first.toordinal()
    return float("nan")


def _role(cells: list[str]) -> str:
    distinct = set(cells)
    if not cells:
        return CATEGORY
    if mean(isinstance(cell, Number) or is_value(cell) for cell in cells[:2000]) >= _MOSTLY:
        return NUMBER
    # Scripts without spaces have a word in every few characters.
    length = mean(
        len(c.split()) if c.isascii() else max(len(c.split()), len(c) / 3) for c in cells[:2000]
    )
    is_varied = 2 * len(distinct) > len(cells)
    if length >= _SENTENCE or (is_varied and length >= _PHRASE):
        return TEXT
    if len(distinct) >= _MANY and len(distinct) >= _MOSTLY * len(cells):
        return TEXT if length > 1.2 else NAME
    return CATEGORY
