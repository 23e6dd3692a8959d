"""Finds a table's key and name columns, and which of its rows are one thing."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from artifact_bank.sources import LABEL, NAME
from reasoner.english.words import tags
from reasoner.files.cells import TRUTHS, is_value
from reasoner.files.options import FORMATS
from reasoner.files.tables import ID, Row, Table, column_name, relation_name

NODE = "node"

_CODE_WORDS = ("id", "key", "code", "no", "number", "uuid")
_KEY_WORDS = (*_CODE_WORDS, "name", "title")
_FILLERS = ("data", "list", "table", "export", "info", "copy", "final", "latest")
_NAMES = (NAME, LABEL, "full_name", "display_name", "title")
_FIRST_NAMES = ("first_name", "firstname", "given_name", "forename")
_LAST_NAMES = ("last_name", "lastname", "family_name", "surname")
_CODE = re.compile(r"[A-Za-z]+[-_]?\d[\w-]*|0\d+")
_SAMPLE, _MOST_WORDS = 200, 6


@dataclass(eq=False)
class Member:
    """One thing of a table."""

    own: str
    """Tells it from the table's other things."""
    label: str
    """What it is called, if not `own`."""
    rows: list[Row]


@dataclass(eq=False)
class Roster:
    table: Table
    key: int | None
    class_name: str
    naming: tuple[int, ...]
    """The columns that name a row."""
    members: list[Member]

    @property
    def is_class_stated(self) -> bool:
        """Whether the key's heading names the class, which says more than a file's name does."""
        return self.key is not None and bool(_class_words(self.table.header[self.key]))


def roster_of(table: Table) -> Roster:
    key = _key(table)
    class_name = _class_name(table, key)
    naming = _naming(table, key, class_name)
    if key is None:
        members = list(_unkeyed(table, class_name))
    else:
        members = list(_keyed(table, key, class_name, is_identifier=_identifies(table, key)))
    for member in members:
        cells = member.rows[0][1]
        member.label = " ".join(filter(None, (cells[n] for n in naming))) or member.label
    return Roster(table, key, class_name, naming, members)


def numbered(class_name: str, key: str) -> str:
    """Row 1 of one table is not row 1 of another, so a bare number takes its class's name."""
    return f"{class_name.replace('_', ' ')} {key}" if key.isdigit() else str(key)


def title_words(title: str) -> list[str]:
    path = PurePosixPath(title)
    stem = path.stem if path.suffix[1:].lower() in FORMATS else path.name
    words = relation_name(stem).split("_")
    return [w for w in words if w not in _FILLERS and not re.fullmatch(r"v?\d+", w)] or words


def singular(words: list[str]) -> str:
    *start, last = words
    return "_".join([*start, tags(last).get("NNS") or tags(last).get("VBZ", last)])


def referred_class(heading: str) -> str:
    """The class that a column's heading would name: `customer` for `customer_id`."""
    return singular(_class_words(heading) or [heading])


def _class_words(heading: str) -> list[str]:
    is_plain_name = heading in (ID, *_NAMES, *_FIRST_NAMES, *_LAST_NAMES)
    return [] if is_plain_name else [w for w in heading.split("_") if w not in _KEY_WORDS]


def _class_name(table: Table, key: int | None) -> str:
    """The key column's name without "id" or "name", or else the table's, in the singular."""
    titled = singular(title_words(table.title))
    if ID in table.header or titled.rpartition("_")[2] in (NODE, "vertex"):
        return NODE
    words = [] if key is None else _class_words(table.header[key])
    return singular(words) if words else titled


def _key(table: Table) -> int | None:
    """An id, or else a first column of codes, the names, the first column, or a later one."""
    given, titled = table.input.options.key, singular(title_words(table.title))
    identifiers = (*([column_name(given)] if given else []), ID, "id", f"{titled}_id")
    if (place := table.find(*identifiers)) is not None:
        return place
    coded = [n for n in table.places() if table.header[n].rpartition("_")[2] in _CODE_WORDS]
    unique = [place for place in table.places() if _is_unique(table, place)]
    if (0 in coded and _tells_apart(table, 0)) or (0 in unique and _are_codes(table.cells(0))):
        return 0
    if (named := table.find(NAME, "full_name", f"{titled}_name")) is not None:
        codes = [place for place in coded if place in unique]
        return named if _tells_apart(table, named) or not codes else codes[0]
    if _mostly_tells_apart(table, 0) if _is_text(table, 0) else _counts_up(table.cells(0)):
        return 0
    # A log starts with dates, and its texts name no rows.
    is_log = any(re.search(r"\d[-/]\d|\d\.\d+\.", cell) for cell in table.cells(0)[:_SAMPLE])
    names = [n for n in unique if _is_text(table, n) and _wordiness(table, n)[1] <= _MOST_WORDS]
    later = [place for place in unique if place in coded or (place in names and not is_log)]
    return min(later, key=lambda n: (table.header[n] != titled, _wordiness(table, n)), default=None)


def _are_codes(cells: list[str]) -> bool:
    return all(_CODE.fullmatch(cell) for cell in cells[:_SAMPLE])


def _wordiness(table: Table, place: int) -> tuple[bool, int]:
    cells = table.cells(place)[:_SAMPLE]
    return not any(c[:1].isalpha() for c in cells), max(len(c.split()) for c in cells)


def _is_text(table: Table, place: int) -> bool:
    cells = [cell for cell in table.cells(place)[:_SAMPLE] if cell]
    return 2 * sum(is_value(cell) or cell.lower() in TRUTHS for cell in cells) < len(cells)


def _is_unique(table: Table, place: int) -> bool:
    cells = table.cells(place)
    return all(cells) and len(set(cells)) == len(cells)


def _counts_up(cells: list[str]) -> bool:
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 20]
    return len(numbers) == len(cells) and numbers == sorted(set(numbers))


def _groups(table: Table, key: int) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in table.held():
        groups[row[1][key]].append(row)
    return groups


def _varying(rows: list[Row]) -> list[int]:
    columns = zip(*(cells for _, cells in rows), strict=True) if rows[1:] else ()
    return [place for place, cells in enumerate(columns) if len(set(cells)) > 1]


def _tells_apart(table: Table, key: int) -> bool:
    """Whether rows that share this column's value differ in one column at most."""
    return all(len(_varying(rows)) < 2 for rows in _groups(table, key).values())


def _mostly_tells_apart(table: Table, key: int) -> bool:
    groups = _groups(table, key).values()
    clashing = [row for rows in groups if len(_varying(rows)) > 1 for row in rows]
    return 3 * len(clashing) < len(table.held()) or 4 * len(groups) > 3 * len(table.held())


def _identifies(table: Table, key: int) -> bool:
    """Rows that share an id, or a key that was given, are one thing however they differ."""
    heading, given = table.header[key], table.input.options.key
    return heading in (ID, given and column_name(given)) or heading.split("_")[-1] in _CODE_WORDS


def _naming(table: Table, key: int | None, class_name: str) -> tuple[int, ...]:
    if key is not None and table.header[key] in (*_NAMES, f"{class_name}_name"):
        return ()
    is_coded = key is None or _identifies(table, key) or not _is_text(table, key)
    names = _NAMES[:2] + ((*_NAMES[2:-1], f"{class_name}_name", class_name) if is_coded else ())
    halves = table.find(*_FIRST_NAMES), table.find(*_LAST_NAMES)
    for heading in (*names, None, *(("title", "username", "code") if is_coded else ())):
        if heading is None and is_coded and halves[0] is not None and halves[1] is not None:
            return halves[0], halves[1]
        place = table.find(heading or "")
        if (
            place is not None
            and place != key
            and (heading == NAME or _mostly_distinct(table, place))
        ):
            return (place,)
    return ()


def _mostly_distinct(table: Table, place: int) -> bool:
    cells = [cell for cell in table.cells(place) if cell]
    return 4 * len(set(cells)) > 3 * len(cells)


def _keyed(table: Table, key: int, class_name: str, *, is_identifier: bool) -> Iterator[Member]:
    groups = _groups(table, key)
    if "" in groups:
        raise table.error(
            groups[""][0][0],
            f"the {table.header[key]} is empty. Fill it in, or pick another column with --key.",
        )
    varying = {name: _varying(rows) for name, rows in groups.items() if rows[1:]}
    lists = Counter(places[0] for places in varying.values() if len(places) == 1)
    listed = [place for place, _ in lists.most_common(1)]
    for name, rows in groups.items():
        if is_identifier or len(varying.get(name, ())) < 2:
            yield Member(numbered(class_name, name), "", rows)
        else:
            yield from _namesakes(name, rows, [n for n in varying[name] if n not in listed])


def _namesakes(name: str, rows: list[Row], telling: list[int]) -> Iterator[Member]:
    """Rows of one name are as many things as the `telling` columns tell apart."""
    things: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in rows:
        things[tuple(row[1][place] for place in telling)].append(row)
    columns = [cells for cells in zip(*things, strict=True) if len(set(cells)) == len(things)]
    shortest = min(
        columns, key=lambda cells: (not all(cells), any(map(is_value, cells))), default=()
    )
    for own, mark in zip(things.values(), shortest or map(", ".join, things), strict=True):
        yield Member(f"{name} ({mark or '?'})", str(name), own)


def _unkeyed(table: Table, class_name: str) -> Iterator[Member]:
    """Each row is a thing, known by its first cells, so that it keeps its key when rows move."""
    seen: Counter[str] = Counter()
    for row in table.held():
        cells = [cell for cell in row[1] if cell]
        marks = [cell for cell in cells if not re.fullmatch(r"[-\d.,]{1,7}|\W.*", cell)] or cells
        seen[mark := ", ".join(cell[:30] for cell in marks[:3])] += 1
        repeat = f" #{seen[mark]}" if seen[mark] > 1 else ""
        yield Member(f"{class_name.replace('_', ' ')} ({mark}{repeat})", "", [row])
