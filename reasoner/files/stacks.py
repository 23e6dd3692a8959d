"""Makes one table of a source's like tables, where each covers a period or a batch."""

import calendar
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from reasoner.files.rosters import Roster, roster_of, title_words
from reasoner.files.tables import Table

_MONTHS = "|".join(filter(None, (*calendar.month_name, *calendar.month_abbr)))
_PERIOD = re.compile(rf"(?i)(({_MONTHS}|q[1-4]|week ?\d+|(19|20)\d\d([-_]\d\d)*)[-_ ]?)+(\.\w+)?")


def stacked(rosters: Mapping[Table, Roster]) -> Iterator[tuple[Table, Roster]]:
    """A stack's roster goes with the first of its tables, and the others have none."""
    alike: dict[tuple[str, ...], list[Table]] = defaultdict(list)
    for table in rosters:
        alike[table.input.source, *sorted(table.header)].append(table)
    for tables in alike.values():
        are_periods = all(_PERIOD.fullmatch(table.title) for table in tables)
        if tables[1:] and (are_periods or _clash([rosters[table] for table in tables])):
            yield tables[0], roster_of(_stack(tables))
        else:
            yield from ((table, rosters[table]) for table in tables)


def _clash(rosters: list[Roster]) -> bool:
    """Whether they give one key other cells, or are logs with a row in common."""
    seen: dict[str, set[frozenset[tuple[str, str]]]] = {}
    for roster in rosters:
        header, key = roster.table.header, roster.key
        for member in roster.members:
            name = member.own if key is None or member.name else member.rows[0][1][key]
            rows = {frozenset(zip(header, cells, strict=True)) for _, cells in member.rows}
            if name in seen and (key is None or seen[name] != rows):
                return True
            seen[name] = rows
    return False


def _stack(tables: list[Table]) -> Table:
    first = tables[0]
    is_one_file = all(table.input is first.input for table in tables)
    heading = "sheet" if is_one_file else "file"
    while heading in first.header:
        heading = f"source_{heading}"
    rows = []
    for table in tables:
        places = [table.header.index(own) for own in first.header]
        rows += [(n, [*(cells[p] for p in places), table.title]) for n, cells in table.held()]
    is_named = len({tuple(title_words(table.title)) for table in tables}) == 1
    return replace(
        first,
        where=" or ".join(dict.fromkeys(table.where for table in tables)),
        title=first.title if is_named else first.input.title if is_one_file else first.input.source,
        header=[*first.header, heading],
        rows=rows,
        is_stack=True,
    )
