"""Finds a table's key and name columns, and which of its rows are one thing."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from artifact_bank.sources import LABEL, NAME
from reasoner.english.words import tags
from reasoner.files.options import FORMATS, NONE
from reasoner.files.repeats import CODE_WORDS, SAMPLE, Repeats, is_coded, is_text
from reasoner.files.tables import ID, Row, Table, column_name, relation_name

NODE = "node"

_KEY_WORDS = (*CODE_WORDS, "name", "title")
_FILLERS = ("data", "list", "table", "export", "info", "copy", "final", "latest")
_NAMES = (NAME, LABEL, "full_name", "display_name", "title")
_FIRST_NAMES = ("first_name", "firstname", "given_name", "forename")
_LAST_NAMES = ("last_name", "lastname", "family_name", "surname")
_CODE = re.compile(r"[A-Za-z]+[-_]?\d[\w-]*|0\d+")
_MOST_WORDS = 6


@dataclass(eq=False)
class Member:
    """One thing of a table."""

    own: str
    """Tells it from the table's other things."""
    label: str
    """What it is called, if not `own`."""
    rows: list[Row]
    name: str = ""
    """The cell in its key column, if that is a name, which namesakes may share."""
    alias: str = ""
    """Tells it from its namesakes, if it has kept its bare name as its key."""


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
    table, key = _with_full_names(table, _key(table))
    if table.is_stack and key is not None and not (_is_given(table, key) or _is_unique(table, key)):
        key = None
    class_name = _class_name(table, key)
    naming = _naming(table, key, class_name)
    if key is None:
        members = list(_unkeyed(table, class_name))
    else:
        members = list(_keyed(table, key, class_name))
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


def own_ids(table: Table) -> tuple[str, ...]:
    """The headings under which a table has ids for its own rows."""
    return ID, "id", f"{singular(title_words(table.title))}_id"


def _with_full_names(table: Table, key: int | None) -> tuple[Table, int | None]:
    """Half a name is no key, so the table gains a column of whole ones."""
    first, last = table.find(*_FIRST_NAMES), table.find(*_LAST_NAMES)
    if first is None or last is None or key is None:
        return table, key
    if key not in (first, last) or _is_given(table, key):
        return table, key
    rows = [
        (line, [*cells, f"{cells[first]} {cells[last]}".strip()]) for line, cells in table.held()
    ]
    return replace(table, header=[*table.header, NAME], rows=rows), len(table.header)


def _key(table: Table) -> int | None:
    """An id, or else a first column of codes, the names, the first column, or a later one."""
    given, titled = table.input.options.key, singular(title_words(table.title))
    if given == NONE and NONE not in table.header:
        return None
    if (place := table.find(*([column_name(given)] if given else []), *own_ids(table))) is not None:
        return place
    coded = [place for place in table.places() if is_coded(table, place)]
    unique = [place for place in table.places() if _is_unique(table, place)]
    first = Repeats(table, 0)
    if (0 in coded and first.tell_apart()) or (0 in unique and _are_codes(table.cells(0))):
        return 0
    if (named := table.find(NAME, "full_name", f"{titled}_name")) is not None:
        codes = [place for place in coded if place in unique]
        return named if not codes or Repeats(table, named).tell_apart() else codes[0]
    if first.mostly_tell_apart() if is_text(table, 0) else _counts_up(table.cells(0)):
        return 0
    # A log starts with dates, and its texts name no rows.
    is_log = any(re.search(r"\d[-/]\d|\d\.\d+\.", cell) for cell in table.cells(0)[:SAMPLE])
    names = [n for n in unique if is_text(table, n) and _wordiness(table, n)[1] <= _MOST_WORDS]
    later = [place for place in unique if place in coded or (place in names and not is_log)]
    return min(later, key=lambda n: (table.header[n] != titled, _wordiness(table, n)), default=None)


def _are_codes(cells: list[str]) -> bool:
    return all(_CODE.fullmatch(cell) for cell in cells[:SAMPLE])


def _wordiness(table: Table, place: int) -> tuple[bool, int]:
    cells = table.cells(place)[:SAMPLE]
    return not any(c[:1].isalpha() for c in cells), max(len(c.split()) for c in cells)


def _is_unique(table: Table, place: int) -> bool:
    cells = table.cells(place)
    return all(cells) and len(set(cells)) == len(cells)


def _counts_up(cells: list[str]) -> bool:
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 20]
    return len(numbers) == len(cells) and numbers == sorted(set(numbers))


def _is_given(table: Table, key: int) -> bool:
    return table.header[key] == column_name(table.input.options.key or "")


def _identifies(table: Table, key: int) -> bool:
    """Rows that share an id, or a key that was given, are one thing however they differ."""
    return table.header[key] == ID or _is_given(table, key) or is_coded(table, key)


def _naming(table: Table, key: int | None, class_name: str) -> tuple[int, ...]:
    if key is not None and table.header[key] in (*_NAMES, f"{class_name}_name"):
        return ()
    is_bare = key is None or _identifies(table, key) or not is_text(table, key)
    names = _NAMES[:2] + ((*_NAMES[2:-1], f"{class_name}_name", class_name) if is_bare else ())
    halves = table.find(*_FIRST_NAMES), table.find(*_LAST_NAMES)
    for heading in (*names, None, *(("title", "username", "code") if is_bare else ())):
        if heading is None and is_bare and halves[0] is not None and halves[1] is not None:
            return halves[0], halves[1]
        place = table.find(heading or "")
        if place is not None and place != key and _may_name(table, place):
            return (place,)
    return ()


def _may_name(table: Table, place: int) -> bool:
    cells = [cell for cell in table.cells(place) if cell]
    is_distinct = 4 * len(set(cells)) > 3 * len(cells)
    is_wording = is_text(table, place) or is_coded(table, place)
    return table.header[place] == NAME or (is_distinct and is_wording)


def _keyed(table: Table, key: int, class_name: str) -> Iterator[Member]:
    repeats, is_identifier = Repeats(table, key), _identifies(table, key)
    if "" in repeats.groups:
        raise table.error(
            repeats.groups[""][0][0],
            f"the {table.header[key]} is empty. Fill it in, or pick another column with --key.",
        )
    if is_identifier and not _is_given(table, key):
        _check_repeats(table, key, repeats)
    for name, rows in repeats.groups.items():
        if is_identifier or repeats.are_one(name):
            yield Member(numbered(class_name, name), "", rows, "" if is_identifier else str(name))
        else:
            for mark, own in repeats.namesakes(name):
                yield Member(f"{name} ({mark})", str(name), own, str(name))


def _check_repeats(table: Table, key: int, repeats: Repeats) -> None:
    """One thing holds a value once, so a total would miss the second of two equal ones."""
    heading = table.header[key]
    if heading in own_ids(table) and (not repeats.changing or repeats.mostly_tell_apart()):
        return
    if lost := repeats.lost_value():
        (line, cells), place = lost
        raise table.error(
            line,
            f'the {heading} "{cells[key]}" has the {table.header[place]} "{cells[place]}" again. '
            f"Add --key {NONE} if each row is a thing, or --key {heading} if that counts once.",
        )


def _unkeyed(table: Table, class_name: str) -> Iterator[Member]:
    """Each row is a thing, known by its first cells, so that it keeps its key when rows move."""
    seen: Counter[str] = Counter()
    for row in table.held():
        cells = [cell for cell in row[1] if cell]
        marks = [cell for cell in cells if not re.fullmatch(r"[-\d.,]{1,7}|\W.*", cell)] or cells
        seen[mark := ", ".join(cell[:30] for cell in marks[:3])] += 1
        repeat = f" #{seen[mark]}" if seen[mark] > 1 else ""
        yield Member(f"{class_name.replace('_', ' ')} ({mark}{repeat})", "", [row])
