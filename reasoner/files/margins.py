"""Takes out of a table what is no data: marks for no value, units, remarks and totals."""

import re
from fractions import Fraction

from reasoner.english.values import quantity
from reasoner.files.cells import is_value
from reasoner.files.tables import Row, Table
from reasoner.files.totals import without_totals

_ERRORS = ("N/A", "DIV/0!", "VALUE!", "REF!", "NAME?", "NUM!", "NULL!", "SPILL!", "CALC!")
# Only these spellings: NAN is an airport, and Null a surname.
NO_VALUE = {"N/A", "n/a", "NULL", "null", "NaN", "nan", "\\N", "-", "\u2013", "\u2014"}
NO_VALUE |= {f"#{error}" for error in _ERRORS}


def tidy(table: Table, *, has_margins: bool = True) -> None:
    """Empties the cells that stand for no value, and drops rows that are no records."""
    rows, report = table.held(), table.input.report
    blanks = NO_VALUE | ({"NA"} if _writes_na(table) else set())
    for line, cells in rows:
        for place, cell in enumerate(cells):
            if cell in blanks:
                cells[place] = ""
                report.skip(f'"{cell}", which is no value', line)
    if not has_margins:
        table.rows = [row for row in rows if any(row[1])]
        return
    if len(rows) > 1 and _is_units(rows[0][1], rows[1][1]):
        line, units = rows.pop(0)
        report.skip(f"a row of units ({', '.join(filter(None, units))})", line)
    table.rows = [row for row in rows if not _is_aside(table, row)]
    table.rows = without_totals(table)


def _writes_na(table: Table) -> bool:
    """Whether NA stands among numbers or in two columns of words. Elsewhere it may be Namibia."""
    columns = (cells for place in table.places() if "NA" in (cells := table.cells(place)))
    others = [[cell for cell in cells if cell and cell != "NA"][:100] for cells in columns]
    wordy = sum(not all(map(str.isupper, cells)) for cells in others)
    return wordy > 1 or any(all(map(is_value, cells)) for cells in others)


def _is_units(cells: list[str], below: list[str]) -> bool:
    units = [(cell.strip("()[]"), other) for cell, other in zip(cells, below, strict=True) if cell]
    return bool(units) and all(
        is_value(other) and not is_value(unit) and quantity(Fraction(1), unit)
        for unit, other in units
    )


def _is_aside(table: Table, row: Row) -> bool:
    line, cells = row
    if not (filled := [*filter(None, cells)]):
        return True
    if len(cells) > 2 and filled == cells[:1] and re.match(r"#|\*|\w+: ", cells[0]):
        table.input.report.skip("a remark", line)
        return True
    return False
