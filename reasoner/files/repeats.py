"""What it means that rows of a table share a value in one column."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property

from reasoner.files.cells import TRUTHS, is_value
from reasoner.files.tables import Row, Table

CODE_WORDS = ("id", "key", "code", "no", "number", "uuid")
SAMPLE = 200


def is_text(table: Table, place: int) -> bool:
    cells = _sample(table, place)
    return 2 * sum(is_value(cell) or cell.lower() in TRUTHS for cell in cells) < len(cells)


def is_coded(table: Table, place: int) -> bool:
    return table.header[place].rpartition("_")[2] in CODE_WORDS


def _is_measure(table: Table, place: int) -> bool:
    """Whether a column holds numbers or dates that are no codes."""
    cells = _sample(table, place)
    return not is_coded(table, place) and 2 * sum(map(is_value, cells)) > len(cells)


def _sample(table: Table, place: int) -> list[str]:
    return [cell for cell in table.cells(place) if cell][:SAMPLE]


class Repeats:
    """`groups` has the rows under each value of the column `key`."""

    def __init__(self, table: Table, key: int) -> None:
        self._table, self._key = table, key
        self.groups: dict[str, list[Row]] = defaultdict(list)
        for row in table.held():
            self.groups[row[1][key]].append(row)
        self._varying = {name: _varying(rows) for name, rows in self.groups.items() if rows[1:]}
        self._lists = Counter(places[0] for places in self._varying.values() if len(places) == 1)

    @cached_property
    def _measures(self) -> set[int]:
        places = self._table.places(but=[self._key]) if self._varying else ()
        return {place for place in places if _is_measure(self._table, place)}

    @cached_property
    def changing(self) -> list[int]:
        """The columns of numbers or dates that belong to a row, and not to its key."""
        counts = Counter(place for places in self._varying.values() for place in places)
        return [
            place for place in sorted(self._measures) if 3 * counts[place] >= len(self._varying)
        ]

    @property
    def is_log(self) -> bool:
        """Whether each row is a record of its own, and not one more line of a list."""
        return bool(self.changing or (self._measures and not any(self._varying.values())))

    def are_one(self, name: str) -> bool:
        """Whether the rows of a name differ at most in one column of words."""
        if (places := self._varying.get(name)) is None:
            return True
        return not self.is_log and len(places) < 2 and self._measures.isdisjoint(places)

    def tell_apart(self) -> bool:
        return all(map(self.are_one, self._varying))

    def mostly_tell_apart(self) -> bool:
        clashing = sum(len(self.groups[name]) for name in self._varying if not self.are_one(name))
        count = len(self._table.held())
        return 3 * clashing < count or 4 * len(self.groups) > 3 * count

    def namesakes(self, name: str) -> Iterator[tuple[str, list[Row]]]:
        """The things among the rows of a name, each with a mark that tells it from the others."""
        lists = (place for place, _ in self._lists.most_common() if place not in self._measures)
        listed = None if self.is_log else next(lists, None)
        telling = [place for place in self._varying[name] if place != listed]
        things: dict[tuple[str, ...], list[Row]] = defaultdict(list)
        for row in self.groups[name]:
            things[tuple(row[1][place] for place in telling)].append(row)
        columns = [cells for cells in zip(*things, strict=True) if len(set(cells)) == len(things)]
        shortest = min(
            columns, key=lambda cells: (not all(cells), any(map(is_value, cells))), default=()
        )
        for rows, mark in zip(things.values(), shortest or map(", ".join, things), strict=True):
            for count, own in enumerate([[row] for row in rows] if self.is_log else [rows], 1):
                number = f"#{count}" if count > 1 or not telling else ""
                yield f"{mark} {number}".strip() or "?", own

    def lost_value(self) -> tuple[Row, int] | None:
        """The first row and column of a log whose value an earlier row of its key has too."""
        for name in self._varying if self.is_log else ():
            for place in self.changing or sorted(self._measures):
                seen: set[str] = set()
                for row in self.groups[name]:
                    if (cell := row[1][place]) and cell in seen:
                        return row, place
                    seen.add(cell)
        return None


def _varying(rows: list[Row]) -> list[int]:
    columns = zip(*(cells for _, cells in rows), strict=True)
    return [place for place, cells in enumerate(columns) if len(set(cells)) > 1]
