"""Refuses a grid that holds a second table, which would be read as more of the first."""

from itertools import groupby

from reasoner.files.cells import is_value
from reasoner.files.margins import NO_VALUE
from reasoner.files.tables import Row, Table, column_letters, column_name

_REMEDY = "Give each table a sheet or a file of its own, or add --shape table if they are one."
_USUAL_HEADINGS = {"id", "name"}


def check_beside(table: Table, line: int, headings: list[str], rows: list[Row]) -> None:
    """An empty column with names or ids after it parts two tables."""
    if table.input.options.shape:
        return
    used = {n for cells in (headings, *(c for _, c in rows)) for n, own in enumerate(cells) if own}
    runs = [[*run] for is_used, run in groupby(range(len(headings)), used.__contains__) if is_used]
    for first, *_ in [run for run in runs if run[1:]][1:]:
        below = [cell for _, cells in rows for cell in cells[first : first + 1] if cell]
        if column_name(headings[first]) in _USUAL_HEADINGS or not any(map(is_value, below)):
            raise table.error(
                line,
                f'a second table seems to start at "{headings[first]}" in column '
                f"{column_letters(first)}. {_REMEDY}",
            )


def check_below(table: Table) -> None:
    """An empty line with a row of headings after it parts two tables."""
    if table.input.options.shape:
        return
    rows, is_apart = table.held(), False
    for (last, above), (line, cells), (after, below) in zip(rows, rows[1:], rows[2:], strict=False):
        is_apart |= line > last + 1 and line > last + 1 + "".join(above).count("\n")
        if is_apart and sum(map(bool, cells)) > 1:
            if after == line + 1 and _heads(cells, below):
                raise table.error(
                    line,
                    f'a second table seems to start at "{next(filter(None, cells))}". If the '
                    f"lines above only describe it, remove them. {_REMEDY}",
                )
            is_apart = False


def _heads(cells: list[str], below: list[str]) -> bool:
    pairs = [(cell, other) for cell, other in zip(cells, below, strict=True) if cell or other]
    if not all(cell[:1].isalpha() and not is_value(cell) for cell, _ in pairs):
        return False
    return any(
        column_name(cell) in _USUAL_HEADINGS or (is_value(other) and cell not in (*NO_VALUE, "NA"))
        for cell, other in pairs
    )
