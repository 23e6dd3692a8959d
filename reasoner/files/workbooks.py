"""Reads each sheet of an Excel workbook as a table."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from typing import Any

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from artifact_bank.errors import ReasonerError
from reasoner.files.grids import table_of
from reasoner.files.inputs import Input
from reasoner.files.limits import LARGEST_HELD, MOST_CELLS, check_size
from reasoner.files.merges import Merge, unmerged
from reasoner.files.scalars import cell_of, number_of
from reasoner.files.tables import Row, Table

_UNNAMED = re.compile(r"(sheet|tabelle|feuil|hoja|foglio|blad|planilha|data) ?\d*", re.IGNORECASE)
_CURRENCY = re.compile(r"\[\$([$€£¥₹]|[A-Z]{3})[-\]]|(?<!\[)([$€£¥₹])")
_MERGE = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""")
_SENTENCE_WORDS, _FEWEST_LISTED = 3, 6


def read_workbook(input: Input) -> list[Table]:
    with _opened(input, values=True) as workbook:
        sheets = [_Sheet(input, sheet) for sheet in workbook.worksheets]
        grids = {
            sheet: unmerged(grid, sheet.merges()) for sheet in sheets if (grid := [*sheet.rows()])
        }
    tables = []
    for sheet, grid in grids.items():
        if len(grids) > 1 and _is_notes(grid):
            input.report.remarks.append(f'Skipped the sheet "{sheet.title}", which is no table.')
        else:
            title = input.title if _UNNAMED.fullmatch(sheet.title) else sheet.title
            tables.append(table_of(input, sheet.where, title, grid))
    return tables


@contextmanager
def _opened(input: Input, *, values: bool) -> Iterator[Any]:
    try:
        with input.path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            size = sum(part.file_size for part in zipfile.ZipFile(file).infolist())
            check_size(input.where, size, LARGEST_HELD)
            with closing(openpyxl.load_workbook(file, read_only=True, data_only=values)) as book:
                yield book
    except (ReasonerError, PermissionError):
        raise
    except Exception as error:  # openpyxl lets out whatever a damaged file makes it meet.
        raise ReasonerError(
            f"{input.where}: this is no workbook that can be read ({error}). "
            "Open it, remove any password, and save it as .xlsx."
        ) from error


class _Sheet:
    def __init__(self, input: Input, sheet: Any) -> None:
        self._input, self._sheet = input, sheet
        self.title: str = sheet.title
        self.where = f'{input.where}, sheet "{sheet.title}"'

    def rows(self) -> Iterator[Row]:
        # Many programs state a sheet's size wrongly.
        self._sheet.reset_dimensions()
        count = 0
        for line, row in enumerate(self._sheet.iter_rows(), 1):
            if (count := count + len(row) + 1) > MOST_CELLS:
                raise ReasonerError(f"{self.where}: it spans over {MOST_CELLS:,} cells. Split it.")
            if any(cells := [self._cell(cell, line) for cell in row]):
                yield line, cells

    def merges(self) -> list[Merge]:
        # openpyxl gives them only for a sheet that it holds whole, with an object for each cell.
        with self._sheet._get_source() as source:
            ranges: list[Any] = [
                range_boundaries(r.decode()) for r in _MERGE.findall(source.read())
            ]
        return [Merge(left - 1, top, right - 1, bottom) for left, top, right, bottom in ranges]

    def _cell(self, cell: Any, line: int) -> str:
        if (value := cell.value) is None:
            is_stored = isinstance(cell, ReadOnlyCell) and cell.data_type != "str"
            if is_stored and cell.coordinate in self._formulas:
                raise ReasonerError(
                    f"{self.where}, line {line}: the formula in {cell.coordinate} was never "
                    "calculated. Open the workbook in a spreadsheet program, and save it."
                )
            return ""
        if isinstance(value, bool) or not isinstance(value, int | float):
            return cell_of(unescape(value) if isinstance(value, str) else value, self.where, line)
        return _as_shown(value, cell.number_format or "")

    @cached_property
    def _formulas(self) -> set[str]:
        with _opened(self._input, values=False) as workbook:
            (sheet := workbook[self.title]).reset_dimensions()
            return {c.coordinate for row in sheet.iter_rows() for c in row if c.data_type == "f"}


def _as_shown(value: float, style: str) -> str:
    """A number with the 15 digits that Excel keeps, and the zeros, percent or currency it shows."""
    if re.fullmatch(r"00+", style) and value == int(value):
        return str(int(value)).zfill(len(style))
    if "%" in re.sub(r'"[^"]*"|\\.', "", style):
        return f"{number_of(f'{value * 100:.15g}')}%"
    number = number_of(str(value) if isinstance(value, int) else f"{value:.15g}")
    currency = _CURRENCY.search(style)
    return f"{currency[1] or currency[2]}{number}" if currency else number


def _is_notes(grid: list[Row]) -> bool:
    filled = [[cell for cell in cells if cell] for _, cells in grid]
    is_prose = any(len(cells[0].split()) >= _SENTENCE_WORDS for cells in filled[:2])
    is_prose &= len(filled) < _FEWEST_LISTED or any(cells[0].endswith(".") for cells in filled)
    return len(grid) == 1 or (is_prose and all(len(cells) == 1 for cells in filled))
