"""Reads JSON and JSON Lines records as tables. A list of records inside one is a table too."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from artifact_bank.errors import ReasonerError
from reasoner.files.decoding import blocks, cleaned, whole_text
from reasoner.files.documents import Record, parse_json
from reasoner.files.grids import tidy
from reasoner.files.inputs import Input
from reasoner.files.limits import LARGEST_HELD, MOST_CELLS, check_size
from reasoner.files.rosters import numbered, singular, title_words
from reasoner.files.scalars import cell_of
from reasoner.files.tables import DIRECTION, Several, Table, column_name

_WRAPPERS = ("data", "results", "items", "records", "rows", "value")
_GRAPH_PARTS = ("links", "edges")

Flat = tuple[int, dict[str, str]]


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
    flattener = _Flattener(input)
    for title, records in _lists(input, document).items():
        for record in records:
            if not isinstance(record, Record):
                raise ReasonerError(
                    f"{input.where}: {str(record)[:40]!r} is no record. "
                    'Give a list of objects, like [{"name": "Ana", "team": "Sales"}].'
                )
            flattener.add(title, record)
    return [table_from(input, title, rows) for title, rows in flattener.rows.items()]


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
        return {input.source: document if isinstance(document, list) else [document]}
    if document and all(isinstance(value, Record) for value in document.values()):
        for key, record in document.items():
            record.setdefault("key" if "id" in record else "id", key)
        return {input.source: list(document.values())}
    lists = {name: value for name, value in document.items() if _is_records(value)}
    if not lists or not {"id", "name"}.isdisjoint(document):
        return {input.source: [document]}
    if others := [name for name, value in document.items() if name not in lists and value]:
        input.report.skip(
            f"fields beside the lists of records ({', '.join(others)})", document.line
        )
    for name in _GRAPH_PARTS if document.get("directed") is False else ():
        for edge in lists.get(name, ()):
            edge[DIRECTION] = "undirected"
    return {input.source if name in _WRAPPERS else name: own for name, own in lists.items()}


def _is_records(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, Record) for item in value)


def _leaves(items: list[Any]) -> Iterator[Any]:
    for item in items:
        yield from _leaves(item) if isinstance(item, list) else [item]


class _Flattener:
    def __init__(self, input: Input) -> None:
        self._where = input.where
        self.rows: dict[str, list[Flat]] = defaultdict(list)

    def add(self, title: str, record: Record, fallback: str | None = None) -> str:
        """Adds a record's row, and returns its key. One that has none gets `fallback` as its id."""
        key = next((record[name] for name in ("id", "name") if record.get(name)), None)
        fields = {"id": fallback} if fallback and key is None else {}
        self.rows[title].append((record.line, fields))
        class_name = singular(title_words(title))
        own = numbered(class_name, str(key or fallback or len(self.rows[title])))
        for heading, cell in self._fields(record, "", own):
            if fields.setdefault(heading, cell) != cell:
                raise ReasonerError(
                    f'{self._where}, line {record.line}: two fields are called "{heading}". '
                    "Rename one."
                )
        return own.strip()

    def _fields(self, record: Record, prefix: str, owner: str) -> Iterator[tuple[str, str]]:
        for name, value in record.items():
            heading = prefix + (column_name(cleaned(name, self._where, record.line)) or "field")
            value = list(_leaves(value)) if isinstance(value, list) else value
            if isinstance(value, Record):
                yield from self._fields(value, f"{heading}_", owner)
            elif _is_records(value):
                noun = singular(heading.split("_"))
                yield (
                    noun,
                    Several.of(
                        self.add(heading, item, f"{owner} {noun.replace('_', ' ')} {place}")
                        if isinstance(item, Record)
                        else cell_of(item, self._where, record.line)
                        for place, item in enumerate(value, 1)
                    ),
                )
            else:
                noun = singular(heading.split("_")) if isinstance(value, list) else heading
                yield noun, cell_of(value, self._where, record.line)
