"""Finds the records in JSON and JSON Lines, and reads them as tables."""

from collections.abc import Iterator
from typing import Any

from artifact_bank.errors import ReasonerError
from reasoner.files.decoding import blocks, whole_text
from reasoner.files.documents import Record, parse_json
from reasoner.files.flattening import Flat, flattened, is_records
from reasoner.files.inputs import Input
from reasoner.files.limits import LARGEST_HELD, MOST_CELLS, check_size
from reasoner.files.margins import tidy
from reasoner.files.tables import DIRECTION, Table

_WRAPPERS = ("data", "results", "items", "records", "rows", "value")
_GRAPH_PARTS = ("links", "edges")


def json_lines(input: Input) -> Iterator[tuple[int, str]]:
    lines = (line for block in blocks(input) for line in block.removesuffix("\n").split("\n"))
    numbered_lines = enumerate(map(str.strip, lines), 1)
    return ((n, line) for n, line in numbered_lines if line)


def read_json_lines(input: Input) -> list[Table]:
    check_size(input.where, input.path.stat().st_size, LARGEST_HELD)
    if next(json_lines(input), (0, ""))[1].startswith("["):
        return read_records(input, parse_json(whole_text(input), input.where))
    return read_records(input, [parse_json(text, input.where, n) for n, text in json_lines(input)])


def read_records(input: Input, document: Any) -> list[Table]:
    lists = _lists(input, document)
    for record in (record for records in lists.values() for record in records):
        if not isinstance(record, Record):
            raise ReasonerError(
                f"{input.where}: {str(record)[:40]!r} is no record. "
                'Give a list of objects, like [{"name": "Ana", "team": "Sales"}].'
            )
    return [table_from(input, title, rows) for title, rows in flattened(input, lists).items()]


def table_from(input: Input, title: str, records: list[Flat]) -> Table:
    """A table with a column for each field that any record has."""
    header = list({heading: None for _, fields in records for heading in fields})
    table = Table(input, input.where, title, header, [])
    if len(header) * len(records) > MOST_CELLS:
        raise table.error(0, f"it has more than {MOST_CELLS:,} cells. Split it.")
    table.rows = [(line, [fields.get(h, "") for h in header]) for line, fields in records]
    tidy(table, has_margins=False)
    return table


def _lists(input: Input, document: Any) -> dict[str, list[Any]]:
    """The lists of records in a document, by their titles."""
    if not isinstance(document, Record):
        return {input.title: document if isinstance(document, list) else [document]}
    if rows := _from_columns(document):
        return {input.title: rows}
    if document and all(isinstance(value, Record) for value in document.values()):
        for key, record in document.items():
            _give_key(record, key)
        return {input.title: list(document.values())}
    lists = {name: value for name, value in document.items() if is_records(value)}
    if not lists or not {"id", "name"}.isdisjoint(document):
        return {input.title: [document]}
    if others := [name for name, value in document.items() if name not in lists and value]:
        input.report.skip(
            f"fields beside the lists of records ({', '.join(others)})", document.line
        )
    for name in _GRAPH_PARTS if document.get("directed") is False else ():
        for edge in lists.get(name, ()):
            edge[DIRECTION] = "undirected"
    return {input.title if name in _WRAPPERS else name: own for name, own in lists.items()}


def _from_columns(document: Record) -> list[Record] | None:
    """The rows of a data frame that was saved a column at a time, or as `columns` and `data`."""
    index: list[Any] = []
    if all(isinstance(document.get(part), list) for part in ("columns", "data")):
        headings, rows = [*map(str, document["columns"])], document["data"]
        index = document["index"] if isinstance(document.get("index"), list) else []
    elif len(document) > 1 and all(isinstance(v, list) for v in document.values()):
        if len({*map(len, document.values())}) > 1 or any(map(is_records, document.values())):
            return None
        headings, rows = [*document], [[*row] for row in zip(*document.values(), strict=True)]
    elif _are_columns(document):
        headings, index = [*document], [*next(iter(document.values()))]
        rows = [[column[label] for column in document.values()] for label in index]
    else:
        return None
    if not all(isinstance(row, list) and len(row) == len(headings) for row in rows):
        return None
    records = [Record(zip(headings, row, strict=True)) for row in rows]
    for record, label in zip(records, index, strict=False):
        if not str(label).isdigit():
            _give_key(record, label)
    return records


def _are_columns(document: Record) -> bool:
    """Columns have the same labels, which count rows, or else each has values of its own type."""
    columns = [*document.values()]
    if not columns or not all(
        isinstance(c, Record) and c.keys() == columns[0].keys() for c in columns
    ):
        return False
    if all(map(str.isdigit, columns[0])) and ("0" in columns[0] or {"id", "name"} & {*document}):
        return True
    types = [frozenset(type(v) for v in column.values() if v is not None) for column in columns]
    return len(columns[0]) > 1 and {*map(len, types)} == {1} and len({*types}) > 1


def _give_key(record: Record, key: object) -> None:
    record.setdefault("key" if "id" in record else "id", key)
