"""Finds the rows that a column's cells refer to."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from reasoner.files.identities import Directory, Home, Thing
from reasoner.files.rosters import NODE, Roster, numbered, referred_class

_UPWARD = ("parent", "manager", "supervisor", "boss", "reports_to")
"""Headings under which a bare number is another row of the same table."""


@dataclass(frozen=True)
class Reference:
    directory: Directory
    home: Home
    is_stated: bool
    """The heading names the class, so a namesake of another class is not what a cell means."""

    def key(self, cell: str, row: Sequence[str] = ()) -> str:
        name = numbered(self.home.class_name, cell)
        found = self.directory.named(name)
        if len(found) == 1 and not self.is_stated:
            return found[0].key
        fitting = [thing for thing in found if self.home in thing.homes] or [
            thing for thing in found if thing.is_a(self.home.class_name)
        ]
        if len(fitting) > 1:
            fitting = [t for t in fitting if t.key == name] or _likeliest(fitting, cell, row)
        if len(fitting) == 1:
            return fitting[0].key
        return (
            f"{name} ({self.home.class_name})" if found and not fitting and self.is_stated else name
        )


def column_reference(
    directory: Directory, roster: Roster, heading: str, cells: Collection[str]
) -> Reference | None:
    """The class that a column's heading names, or that most of its cells are members of."""
    source, named = roster.table.input.source, referred_class(heading)
    if cells and all(map(str.isdigit, cells)):
        if named in _UPWARD and not directory.sizes[named]:
            named = roster.class_name
        elif not heading.endswith("_id") and heading != named:
            return None
        home, count = _best(directory, [numbered(named, cell) for cell in cells], source, named)
        if 2 * count > len(cells) or heading.endswith("_id"):
            return Reference(directory, home or Home(named, source), is_stated=False)
        return None
    home, count = _best(directory, cells, source, named)
    is_stated = home is not None and home.class_name == named
    is_linked = home is not None and (is_stated or 2 * count > len(cells))
    return (
        Reference(directory, home, is_stated and heading not in _UPWARD)
        if home and is_linked
        else None
    )


def end_reference(
    directory: Directory, rosters: Sequence[Roster], source: str, cells: Collection[str]
) -> tuple[Reference, bool]:
    """What the ends of edges refer to, and whether that is a table's rows."""
    own_first = sorted(rosters, key=lambda roster: roster.table.input.source != source)
    classes = [roster.class_name for roster in own_first if any(map(str.isdigit, cells))]
    options = [
        _best(directory, [numbered(name, cell) for cell in cells], source, name)
        for name in dict.fromkeys([*classes, NODE])
    ]
    home, count = max(options, key=lambda option: option[1])
    if home and 2 * count > len(cells):
        return Reference(directory, home, is_stated=False), True
    return Reference(directory, Home(NODE, source), is_stated=False), False


def _best(
    directory: Directory, names: Collection[str], source: str, expected: str
) -> tuple[Home | None, int]:
    """The table that has the most of the names, and how many."""
    directory.fetch(names)
    votes = Counter(
        home for name in names for home in {h for t in directory.named(name) for h in t.homes}
    )
    most = max(votes.values(), default=0)

    def merit(home: Home) -> tuple[object, ...]:
        is_expected = home.class_name == expected and 2 * votes[home] >= most
        likeness = SequenceMatcher(None, home.source, source).ratio()
        return is_expected, votes[home], likeness, home

    best = max(votes, key=merit, default=None)
    return best, votes[best] if best else 0


def _likeliest(namesakes: list[Thing], cell: str, row: Sequence[str]) -> list[Thing]:
    """The namesakes whose key has another cell of the row in it, as "Paris (Texas)" has."""
    keys = {f"{cell} ({other})" for other in row}
    return [thing for thing in namesakes if thing.key in keys]
