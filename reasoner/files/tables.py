"""Reads CSV and TSV: triples under the header subject, relation, object, or else a keyed table."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from artifact_bank.artifacts import Draft, Notation
from artifact_bank.errors import ReasonerError
from artifact_bank.form import Atom, Fact
from artifact_bank.terms import fold
from reasoner.english.words import tags
from reasoner.files.cells import Column
from reasoner.logic.things import NAMING
from reasoner.progress import shown

Row = tuple[int, list[str]]

_TRIPLE_HEADERS = (["subject", "relation", "object"], ["subject", "predicate", "object"])
_CLASS_RELATIONS = ("is", "is_a", "isa", "instance_of", "rdf_type")
_KEY_WORDS = ("id", "name", "key", "code", "no", "number", "title")
_TOTALS = re.compile(r"(grand )?totals?:?|sum:?", re.IGNORECASE)
_NO_VALUE = re.compile(r"#(N/A|DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!)|N/A|NULL|NaN")
_DELIMITERS = "\t;,|"
_HEAD_LINES = 20


@dataclass(frozen=True)
class Table:
    path: Path
    header: list[str]
    rows: list[Row]
    semicolons: bool
    dates: str | None

    def column(self, cells: Iterator[tuple[int, str]]) -> Column:
        lines: dict[str, int] = {}
        for line, cell in cells:
            lines.setdefault(cell, line)
        lines.pop("", None)
        return Column(lines, str(self.path), semicolons=self.semicolons, dates=self.dates)


def read_table(
    path: Path, text: str, key: str | None, dates: str | None
) -> tuple[str, Iterator[Draft]]:
    """What the file was taken to be, and its facts."""
    table = _parse(path, text, dates)
    for header in _TRIPLE_HEADERS if key is None else ():
        if set(header) <= set(table.header):
            return "triples", _triples(_in_order(table, header))
    if key is not None and relation_name(key) not in table.header:
        raise ReasonerError(
            f'{path}: there is no column "{key}". The columns are {", ".join(table.header)}.'
        )
    place = 0 if key is None else table.header.index(relation_name(key))
    what = f"a table keyed by {table.header[place]}"
    for line, cells in table.rows[1:][-1:]:
        if _TOTALS.fullmatch(cells[0]):
            what, table = (
                f"{what} (without the totals on line {line})",
                replace(table, rows=table.rows[:-1]),
            )
    return what, _cells(table, place)


def _in_order(table: Table, header: list[str]) -> Table:
    if extra := [name for name in table.header if name not in header]:
        raise ReasonerError(
            f'{table.path}: triples have no place for the column "{extra[0]}". '
            "Remove it, or load the file as a table with --key."
        )
    if header == table.header:
        return table
    places = [table.header.index(name) for name in header]
    rows = [(line, [cells[place] for place in places]) for line, cells in table.rows]
    return replace(table, header=header, rows=rows)


def relation_name(heading: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|(?<=[a-z])(?=ID\b)", " ", heading)
    return "_".join(re.findall(r"\w+", fold(f"x {spaced}"))[1:]) or "_".join(heading.split())


def _parse(path: Path, text: str, dates: str | None) -> Table:
    text, declared = re.subn(r"\Asep=(.)\n", lambda match: match[1] + "\n", text)
    delimiter = text[0] if declared else _delimiter(text)
    rows = list(_rows(path, text, delimiter))
    if not rows:
        raise ReasonerError(
            f"{path}: the file is empty. A table needs a header and at least one row."
        )
    # Titles above the header have a single cell.
    start = next(
        (n for n, (_, cells) in enumerate(rows[:_HEAD_LINES]) if sum(map(bool, cells)) > 1), 0
    )
    (line, headings), rows = rows[start], rows[start + 1 :]
    for number, cells in rows:
        if any(cell and not "".join(headings[n : n + 1]) for n, cell in enumerate(cells[1:], 1)):
            raise ReasonerError(
                f"{path}, line {number}: this row has a cell with no heading on line {line}. "
                f"Name every column, and put quotes round any cell that holds {delimiter!r}."
            )
    named = [n for n, heading in enumerate(headings) if heading]
    header = [relation_name(headings[n]) for n in named]
    if repeated := [name for name in header if header.count(name) > 1]:
        raise ReasonerError(
            f'{path}, line {line}: two columns are called "{repeated[0]}". Rename one.'
        )
    kept = [
        (number, [cells[n] if n < len(cells) else "" for n in named])
        for number, cells in rows
        if cells != headings
    ]
    return Table(path, header, kept, delimiter == ";", dates)


def _delimiter(text: str) -> str:
    """The mark that splits the most of the first lines into the same number of cells."""
    head = [line for line in text[:100_000].split("\n")[:_HEAD_LINES] if line.strip()]

    def evenness(delimiter: str) -> int:
        widths = [len(re.sub(r'"[^"]*"', "", line).split(delimiter)) for line in head]
        first = next((width for width in widths if width > 1), None)
        return widths.count(first) if first else 0

    return max(_DELIMITERS, key=evenness)


def _rows(path: Path, text: str, delimiter: str) -> Iterator[Row]:
    # In tab-separated files a quote is usually just a character, unless it wraps the whole cell.
    literal = delimiter == "\t" and re.search(r'(?m)(?:^|\t)"(?!(?:[^"]|"")*"(?:\t|$))', text)
    padded = re.sub(r'"[ ]+(?=[;,|\t]|$)', '"', text, flags=re.MULTILINE) if '" ' in text else text
    reader = csv.reader(
        io.StringIO(padded),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]) and not cells[0].startswith("```"):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise ReasonerError(
            f"{path}, line {line}: {error}. Check that its quotes are closed."
        ) from error


def _triples(table: Table) -> Iterator[Draft]:
    by_relation: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for line, cells in table.rows:
        if not all(cells):
            raise ReasonerError(
                f"{table.path}, line {line}: the {table.header[cells.index('')]} is "
                f"missing. Fill it in, or remove the row."
            )
        by_relation[cells[1]].append((line, cells[2]))
    names = {heading: relation_name(heading) for heading in by_relation}
    columns = {heading: table.column(iter(cells)) for heading, cells in by_relation.items()}
    subjects = {cells[0] for _, cells in table.rows}
    # Numbers that are mostly subjects too are the graph's ids, not amounts.
    linking = {
        h
        for h, cells in by_relation.items()
        if 2 * sum(cell in subjects for _, cell in cells) >= len(cells)
    }
    for line, (subject, heading, cell) in shown(table.rows, f"Loading {table.path.name}"):
        if names[heading] in _CLASS_RELATIONS:
            atom = Atom(relation_name(cell), (subject,))
        else:
            atom = Atom(
                names[heading],
                (subject, cell if heading in linking else columns[heading].value(cell)),
            )
        yield Draft(Fact(atom), None, Notation.DATA, line)


def _cells(table: Table, key: int) -> Iterator[Draft]:
    keys = [cells[key] for _, cells in table.rows]
    if "" in keys:
        line = table.rows[keys.index("")][0]
        raise ReasonerError(
            f"{table.path}, line {line}: the {table.header[key]} is empty. "
            f"Fill it in, or pick another column with --key."
        )
    class_name, sole = _class_name(table, key), len(set(keys)) == len(keys)
    columns = {
        n: table.column((line, cells[n]) for line, cells in table.rows)
        for n in range(len(table.header))
        if n != key
    }
    for line, cells in shown(table.rows, f"Loading {table.path.name}"):
        thing = _thing(class_name, cells[key])
        yield Draft(Fact(Atom(class_name, (thing,))), None, Notation.DATA, line)
        for place, column in columns.items():
            if (cell := cells[place]) and not _NO_VALUE.fullmatch(cell):
                yield Draft(
                    _cell(table.header[place], thing, cell, column, sole), None, Notation.DATA, line
                )


def _cell(relation: str, thing: str, cell: str, column: Column, sole: bool) -> Fact:
    if column.is_truth:
        return Fact(Atom(relation, (thing,), not column.truth(cell)))
    if relation.endswith("_id") and cell.isdigit():
        relation = relation.removesuffix("_id")
        return Fact(Atom(relation, (thing, _thing(relation, cell))), sole)
    return Fact(Atom(relation, (thing, cell if relation in NAMING else column.value(cell))), sole)


def _thing(class_name: str, key: str) -> str:
    """Row 1 of one table is not row 1 of another, so a bare number takes its class's name."""
    return f"{class_name.replace('_', ' ')} {key}" if key.isdigit() else key


def _class_name(table: Table, key: int) -> str:
    """The key column's name without "id" or "name", or else the file's, in the singular."""
    words = [word for word in table.header[key].split("_") if word not in _KEY_WORDS]
    *start, last = words or relation_name(table.path.stem).split("_")
    return "_".join([*start, tags(last).get("NNS", last)])
