"""A table: what CSV files, sheets, JSON records and a graph's nodes and edges all become."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from string import ascii_uppercase
from typing import TypeAlias

from artifact_bank.errors import ReasonerError
from artifact_bank.terms import fold
from reasoner.files.inputs import Input
from reasoner.files.limits import MOST_CELLS, MOST_COLUMNS

Row: TypeAlias = tuple[int, list[str]]
"""A line, and a cell for each column. An empty cell is unknown."""

# The columns that give a graph its form, as Gremlin's CSV format names them.
ID, CLASS, FROM, TO = "~id", "~label", "~from", "~to"
DIRECTION = "~direction"

_NEO4J = {"id": ID, "label": CLASS, "type": CLASS, "start_id": FROM, "end_id": TO}
_NEO4J_ROLE = re.compile(rf"\w*:({'|'.join(_NEO4J).upper()})(\(\w+\))?")
_TYPE_SUFFIX = re.compile(
    r":(int|long|float|double|bool|boolean|byte|short|char|string|date|datetime)(\[\])?$",
    re.IGNORECASE,
)


class Number(str):
    """A cell that its file knows to be a number, written with a decimal point."""

    __slots__ = ()


class Text(str):
    """A cell that its file declares to be text."""

    __slots__ = ()


class Several(str):
    """A cell that holds a list."""

    parts: tuple[str, ...]

    @classmethod
    def of(cls, parts: Iterable[str]) -> str:
        if not (kept := tuple(filter(None, parts))):
            return ""
        several = cls(", ".join(kept))
        several.parts = kept
        return several


def parts(cell: str) -> tuple[str, ...]:
    return cell.parts if isinstance(cell, Several) else (cell,) if cell else ()


@dataclass(eq=False)
class Table:
    input: Input
    where: str
    title: str
    """The name of the file, sheet or list."""
    header: list[str]
    rows: Iterable[Row]
    semicolons: bool = False
    is_stack: bool = False
    """It was made of several tables, and a column says which one a row came from."""

    def __post_init__(self) -> None:
        if len(self.header) > MOST_COLUMNS:
            raise ReasonerError(
                f"{self.where}: it has more than {MOST_COLUMNS:,} columns. Remove some."
            )

    def error(self, line: int, problem: str) -> ReasonerError:
        return ReasonerError(f"{self.where}{f', line {line}' if line else ''}: {problem}")

    def held(self) -> list[Row]:
        """The rows, which from now on stay in memory."""
        if not isinstance(self.rows, list):
            most = MOST_CELLS // max(len(self.header), 1)
            self.rows = list(islice(self.rows, most + 1))
            if len(self.rows) > most:
                raise self.error(0, f"it has more than {MOST_CELLS:,} cells. Split it.")
        return self.rows

    def cells(self, place: int) -> list[str]:
        return [cells[place] for _, cells in self.held()]

    def distinct(self, place: int) -> dict[str, int]:
        """A column's values, each with the line on which it first stands."""
        lines: dict[str, int] = {}
        for line, cells in self.held():
            for part in parts(cells[place]):
                lines.setdefault(part, line)
        return lines

    def find(self, *headings: str) -> int | None:
        """The place of the first of these that the header has."""
        return next((self.header.index(h) for h in headings if h in self.header), None)

    def places(self, *, but: Iterable[int | None] = ()) -> Iterator[int]:
        taken = set(but)
        return (place for place in range(len(self.header)) if place not in taken)


def column_letters(place: int) -> str:
    """What a spreadsheet calls a column."""
    more, last = divmod(place, len(ascii_uppercase))
    return (column_letters(more - 1) if more else "") + ascii_uppercase[last]


def column_name(heading: str) -> str:
    if heading.lower() in (ID, CLASS, FROM, TO, DIRECTION):
        return heading.lower()
    if role := _NEO4J_ROLE.fullmatch(heading):
        return _NEO4J[role[1].lower()]
    return relation_name(_TYPE_SUFFIX.sub("", heading))


def relation_name(heading: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|(?<=[a-z])(?=ID\b)", " ", heading)
    return "_".join(re.findall(r"\w+", fold(f"x {spaced}"))[1:]) or "_".join(heading.split())
