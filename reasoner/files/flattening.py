"""Makes rows of nested records. A list of records inside one is a table of its own."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from artifact_bank.errors import ReasonerError
from reasoner.files.cells import magnitudes
from reasoner.files.decoding import cleaned
from reasoner.files.documents import Record
from reasoner.files.headings import clash, column_names
from reasoner.files.inputs import Input
from reasoner.files.rosters import numbered, singular, title_words
from reasoner.files.scalars import cell_of
from reasoner.files.tables import Several, column_name

Flat = tuple[int, dict[str, str]]

_VALUE = "value"


def flattened(input: Input, lists: Mapping[str, list[Record]]) -> dict[str, list[Flat]]:
    """The rows under each title."""
    survey = _Survey()
    for record in (record for records in lists.values() for record in records):
        survey.see(record)
    flattener = _Flattener(input.where, survey)
    for title, records in lists.items():
        for record in records:
            flattener.add(title, record)
    input.report.remarks += (
        f"A list of {path} repeats a number, so each of its items is a row with a {_VALUE}."
        for path in sorted(survey.counted)
    )
    return {title: flattener.named(title) for title in flattener.rows}


def is_records(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, Record) for item in value)


def _leaves(items: list[Any]) -> Iterator[Any]:
    for item in items:
        yield from _leaves(item) if isinstance(item, list) else [item]


def _fields(record: Record, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each value that is no record, with its path."""
    for name, value in record.items():
        if isinstance(value, Record):
            yield from _fields(value, f"{prefix}{name}.")
        else:
            yield prefix + name, [*_leaves(value)] if isinstance(value, list) else value


def _is_amount(value: Any) -> bool:
    return isinstance(value, str) and bool(magnitudes(value))


def _key(record: Record) -> str | None:
    return next((str(record[name]).strip() for name in ("id", "name") if record.get(name)), None)


class _Survey:
    """Finds the inner values that would fall together if they were known by themselves alone."""

    def __init__(self) -> None:
        self.counted: set[str] = set()
        """The paths of the lists that repeat a number."""
        self.local: dict[str, set[str]] = defaultdict(set)
        """For a path, the keys that stand for other things in other records."""
        self._firsts: dict[tuple[str, str], Record] = {}

    def see(self, record: Record) -> None:
        for path, value in _fields(record):
            items = value if isinstance(value, list) else []
            counts = Counter(item for item in items if isinstance(item, str))
            if any(count > 1 and _is_amount(item) for item, count in counts.items()):
                self.counted.add(path)
            for item in items:
                if isinstance(item, Record):
                    self._compare(path, item)
                    self.see(item)

    def _compare(self, path: str, item: Record) -> None:
        if (key := _key(item)) and (
            first := self._firsts.setdefault((path, key), item)
        ) is not item:
            differs = any(first[name] != item[name] for name in first.keys() & item)
            is_entry = "id" not in item and any(_is_amount(v) for _, v in _fields(item))
            if differs or is_entry:
                self.local[path].add(key)


class _Flattener:
    """Until they are `named`, its rows have paths for headings."""

    def __init__(self, where: str, survey: _Survey) -> None:
        self._where, self._survey = where, survey
        self.rows: dict[str, list[Flat]] = defaultdict(list)
        self._lists: set[tuple[str, str]] = set()
        self._made: Counter[str] = Counter()

    def add(self, title: str, record: Record, id: str | None = None) -> str:
        """Adds a record's row, under `id` if one is given, and returns its key."""
        fields = {"id": id} if id else {}
        self.rows[title].append((record.line, fields))
        key = id or _key(record) or str(len(self.rows[title]))
        own = numbered(singular(title_words(title)), key).strip()
        for path, value in _fields(record):
            if isinstance(value, list):
                self._lists.add((title, path))
                cell = Several.of(self._items(path, value, own, record.line))
            else:
                cell = cell_of(value, self._where, record.line)
            if fields.setdefault(path, cell) != cell and path != "id":
                raise self._error(record.line, clash(path, path))
        return own

    def _items(self, path: str, items: list[Any], owner: str, line: int) -> Iterator[str]:
        title = column_name(cleaned(path, self._where, line)) or "field"
        noun, local = singular(title.split("_")).replace("_", " "), self._survey.local[path]
        for place, item in enumerate(items, 1):
            if path in self._survey.counted and _is_amount(item):
                (item := Record({_VALUE: item})).line = line
            if not isinstance(item, Record):
                yield cell_of(item, self._where, line)
            elif (key := _key(item)) is None:
                yield self.add(title, item, self._unused(f"{owner} {noun} {place}"))
            elif key in local:
                yield self.add(title, item, self._unused(f"{numbered(noun, key)} ({owner})"))
            else:
                yield self.add(title, item, key if local else None)

    def _unused(self, key: str) -> str:
        self._made[key] += 1
        return key if self._made[key] == 1 else f"{key} #{self._made[key]}"

    def named(self, title: str) -> list[Flat]:
        names, rows = self._names(title), []
        for line, fields in self.rows[title]:
            paths: dict[str, str] = {}
            for path, cell in fields.items():
                if fields[first := paths.setdefault(names[path], path)] != cell:
                    raise self._error(line, clash(first, path))
            rows.append((line, {name: fields[path] for name, path in paths.items()}))
        return rows

    def _names(self, title: str) -> dict[str, str]:
        """A list is named by one of its items, unless another field has that name."""
        lines = {path: line for line, fields in self.rows[title] for path in fields}
        texts = {path: cleaned(path, self._where, line) for path, line in lines.items()}
        by_text = column_names(texts.values())
        names = {path: by_text[text] for path, text in texts.items()}
        for path, name in names.items():
            if (title, path) in self._lists and singular(name.split("_")) not in by_text.values():
                names[path] = singular(name.split("_"))
        return names

    def _error(self, line: int, problem: str) -> ReasonerError:
        return ReasonerError(f"{self._where}, line {line}: {problem}")
