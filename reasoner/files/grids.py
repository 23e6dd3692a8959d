"""Finds the table in a grid of cells: its header, and what stands above it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from artifact_bank.errors import ReasonerError
from reasoner.files.cells import is_value
from reasoner.files.headings import clash, column_names
from reasoner.files.inputs import Input
from reasoner.files.limits import LARGEST_HELD, check_size
from reasoner.files.margins import tidy
from reasoner.files.neighbours import check_below, check_beside
from reasoner.files.options import Format
from reasoner.files.shapes import EDGE, TRIPLE, is_triples
from reasoner.files.tables import FROM, TO, Row, Table, column_letters, column_name

HEAD_ROWS = 30

_RELATION = re.compile(r"[a-z][\w :/.#'-]*|[A-Z]+(_[A-Z]+)+|P\d+|[</]\S+")
_YEAR = re.compile(r"(19|20)\d\d")


def table_of(input: Input, where: str, title: str, grid: Iterable[Row]) -> Table:
    """`grid` has no empty rows, and can be iterated again. Only triples are left in it."""
    if not (head := list(islice(grid, HEAD_ROWS))):
        raise ReasonerError(f"{where}: it is empty. A table needs a header and at least one row.")
    table = Table(input, where, title, [], [])
    if header := _implied_header(head, input.options.shape):
        start, (line, headings) = -1, (0, header)
    else:
        start = _header_place(head, table)
        line, headings = head[start]
        headings = _with_first_heading(headings, head[start + 1 :], table, line)
        check_beside(table, line, headings, head[start + 1 :])
    for number, _ in head[: max(start, 0)]:
        input.report.skip("text above the header", number)
    table = Table(input, where, title, _names(headings, table, line), [])
    table.rows = _Body(table, grid, start + 1, line, headings)
    if not is_triples(table):
        check_size(where, input.path.stat().st_size, LARGEST_HELD)
        check_below(table)
        tidy(table)
    return table


@dataclass(frozen=True)
class _Body:
    """The rows below the header, cut to the columns that have a heading."""

    table: Table
    grid: Iterable[Row]
    start: int
    line: int
    headings: list[str]

    def __iter__(self) -> Iterator[Row]:
        headings = self.headings
        named = [place for place, heading in enumerate(headings) if heading]
        width = len(headings) if all(headings) else None
        for row in islice(self.grid, self.start, None):
            if row[1] != headings:
                yield row if len(row[1]) == width else self._fitted(*row, named)

    def _fitted(self, line: int, cells: list[str], named: list[int]) -> Row:
        kept = [cells[place] if place < len(cells) else "" for place in named]
        if sum(map(bool, kept)) < sum(map(bool, cells[not self.headings[0] :])):
            place = max(n for n, cell in enumerate(cells) if cell and n not in named)
            raise self.table.error(line, self._stray(line, place, cells[place]))
        return line, kept

    def _stray(self, line: int, place: int, cell: str) -> str:
        problem = f'"{cell[:40]}" has no heading on line {self.line or 1}'
        if self.table.input.format is Format.WORKBOOK:
            name = f"{column_letters(place)}{line}"
            return f"in cell {name}, {problem}. Name the column, or empty the cell."
        return (
            f"in column {place + 1}, {problem}. Name every column, and put quotes round any cell "
            "that holds the separator."
        )


def _implied_header(head: list[Row], shape: str | None) -> list[str] | None:
    """Triples and edges often come without a header."""
    first = head[0][1]
    names = set(map(column_name, first))
    if shape == "table" or any(names & set(words) for words in (*TRIPLE[::2], *EDGE)):
        return None
    if shape == "edges" and len(first) == 2:
        return [FROM, TO]
    if any(len(cells) != 3 for _, cells in head):
        return None
    later = [cells for _, cells in head[1:]]
    ends = {end for cells in later for end in cells[::2]}
    recurs = any(cells[1] == first[1] and cells != first for cells in later)
    is_linked = not ends.isdisjoint(first[::2]) and first not in later
    are_relations = all(_RELATION.fullmatch(cells[1]) for _, cells in head)
    if shape == "triples" or ((recurs or is_linked) and are_relations):
        return [words[0] for words in TRIPLE]
    return None


def _header_place(head: list[Row], table: Table) -> int:
    """The first row that could name every column, if those above it look like titles."""
    width = max(sum(map(bool, cells)) for _, cells in head)
    start = next((n for n, (_, cells) in enumerate(head) if sum(map(bool, cells)) > 1), 0)
    for place, (_, cells) in enumerate(head[:-1]):
        below = head[place + 1][1]
        covers = all("".join(cells[n : n + 1]) for n, cell in enumerate(below) if cell and n)
        if place >= start and covers and 2 * sum(map(bool, cells)) > width and may_head(cells):
            if all(_is_preamble(head, n, place) for n in range(start, place)):
                return place
            break
    line, cells = head[start]
    if not may_head(cells) and table.input.options.shape != "table":
        raise table.error(
            line,
            "this row looks like data, not a header. Add a row of column names above it, or give "
            "--shape table if it is the header, or --shape triples or --shape edges.",
        )
    return start


def may_head(cells: list[str]) -> bool:
    """Years and months head the columns of many a report, so a run of values may be a header."""
    values = [cell for cell in cells if is_value(cell) and not _YEAR.fullmatch(cell)]
    is_series = len(values) > 2 and all(re.search(r"[A-Za-z]{3}|\d-\d", cell) for cell in values)
    is_caption = cells[0].endswith(":") and not cells[-1].endswith(":")
    return not is_caption and (is_series or not values)


def _is_preamble(head: list[Row], place: int, header: int) -> bool:
    filled, named = (sum(map(bool, head[n][1])) for n in (place, header))
    is_apart = head[header][0] - head[place][0] > header - place
    cells = head[place][1]
    is_padded = len(cells) >= len(head[header][1]) and filled < named
    return (
        is_apart
        or is_padded
        or 2 * filled <= named
        or cells[0].endswith(":")
        or cells[0][:1] == "#"
    )


def _with_first_heading(headings: list[str], rows: list[Row], table: Table, line: int) -> list[str]:
    """Statistics programs write row names or row numbers in a first column with no heading."""
    firsts = [cells[0] for _, cells in rows if cells[0]]
    if headings[0] or not firsts:
        return headings
    if all(map(str.isdigit, firsts)):
        table.input.report.skip("the row numbers under an empty heading", line)
        return headings
    return ["key" if "name" in map(column_name, headings) else "name", *headings[1:]]


def _names(headings: list[str], table: Table, line: int) -> list[str]:
    names, taken = column_names(filter(None, headings)), dict[str, str]()
    for heading in filter(None, headings):
        if names[heading] in taken:
            raise table.error(line, clash(taken[names[heading]], heading))
        taken[names[heading]] = heading
    return list(taken)
