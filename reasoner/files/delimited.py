"""Reads CSV and TSV, whatever their separator."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from artifact_bank.errors import ReasonerError
from reasoner.files.decoding import blocks
from reasoner.files.grids import HEAD_ROWS, table_of
from reasoner.files.inputs import Input
from reasoner.files.tables import Row, Table

_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r"\Asep=(.)\n")
_STRAY_QUOTE = re.compile(r'(?m)"(?<![^\t\n]")(?!(?:[^"]|"")*+" *(?:\t|$))')
_PADDED_QUOTE = re.compile(r'(?m)" +(?=[;,|\t]|$)')
_FORMULA = re.compile(r"'*[=+@-]")


def guarded(text: str) -> str:
    """A cell that no spreadsheet takes for a formula. Reading takes the guard off again."""
    return f"'{text}" if _FORMULA.match(text) else text


def _unguarded(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def is_delimited(text: str) -> bool:
    """Whether a plain text is a table: each line has as many separators, and no space after one."""
    head = [line.strip(" ") for line in _head(text)]
    separator = _separator(text)
    widths = {line.count(separator) for line in head}
    is_prose = any(f"{separator} " in line for line in head) or all(
        line[0] == "\t" for line in head
    )
    return len(head) > 1 and len(widths) == 1 and 0 not in widths and not is_prose


def read_delimited(input: Input) -> Table:
    start = next(blocks(input), "")
    declared = _DECLARED.match(start)
    separator = declared[1] if declared else _separator(start)
    # In tab-separated files a quote is usually just a character, unless it wraps the whole cell.
    literal = separator == "\t" and any(map(_STRAY_QUOTE.search, blocks(input)))
    table = table_of(input, input.where, input.title, _Rows(input, separator, literal))
    table.semicolons = separator == ";"
    return table


@dataclass
class _Rows:
    """Reads the file anew each time that it is iterated."""

    input: Input
    separator: str
    literal: bool

    def __iter__(self) -> Iterator[Row]:
        reader = csv.reader(
            chain.from_iterable(map(self._lines, blocks(self.input))),
            delimiter=self.separator,
            quoting=csv.QUOTE_NONE if self.literal else csv.QUOTE_MINIMAL,
            skipinitialspace=True,
            strict=True,
        )
        line = 1
        try:
            for cells in reader:
                if reader.line_num > line and not self.input.options.shape:
                    self._check_span(cells, line, reader.line_num)
                if any(cells := [*map(self._clean, cells)]):
                    yield line, cells
                line = reader.line_num + 1
        except csv.Error as error:
            raise ReasonerError(
                f"{self.input.where}, line {line}: {error}. Check that its quotes are closed."
            ) from error

    def _check_span(self, cells: list[str], first: int, last: int) -> None:
        """Two stray quotes make one cell of the whole rows between them."""
        lines = self.separator.join(cells).split("\n")
        are_rows = {line.count(self.separator) + 1 for line in lines} == {len(cells)}
        if are_rows and cells[1:] and not any(f"{self.separator} " in cell for cell in cells):
            raise ReasonerError(
                f"{self.input.where}, line {first}: a quote opens here and closes on line {last}, "
                "which makes one cell of what look like rows. Remove it, or add --shape table "
                "if the cell has several lines."
            )

    def _lines(self, block: str) -> io.StringIO:
        self._clean = _unguarded if re.search("'[=+@-]", block) else str.strip
        block = _DECLARED.sub("\n", block) if block.startswith("sep=") else block
        pads = '" ' in block and not self.literal
        return io.StringIO(_PADDED_QUOTE.sub(_unpadded, block) if pads else block)


def _unpadded(match: re.Match[str]) -> str:
    """Drops the spaces after a closing quote, and keeps those after any other."""
    text, end = match.string, match.start() + 1
    closes = text.count('"', text.rfind("\n", 0, end) + 1, end) % 2 == 0
    return '"' if closes else match.group()


def _separator(start: str) -> str:
    """The mark that splits the most of the first lines into the same number of cells."""
    head = _head(start)

    def evenness(separator: str) -> int:
        widths = [line.count(separator) for line in head if separator in line]
        return max(map(widths.count, widths), default=0)

    return max(_SEPARATORS, key=evenness)


def _head(text: str) -> list[str]:
    """The first lines, without what is in quotes."""
    unquoted = re.sub(r'"[^"]*"', "", text[:100_000])
    return [line for line in unquoted.split("\n")[:HEAD_ROWS] if line.strip()]
