"""Spreads a sheet's merged cells over the rows and headings that they cover."""

from collections.abc import Sequence
from typing import NamedTuple

from reasoner.files.grids import HEAD_ROWS, may_head
from reasoner.files.tables import Row


class Merge(NamedTuple):
    """Places count from 0 and lines from 1. Both ends are included."""

    left: int
    top: int
    right: int
    bottom: int


def unmerged(grid: list[Row], merges: Sequence[Merge]) -> list[Row]:
    """A cell that spans rows is in each of them. One that spans headings is in front of each."""
    if not merges:
        return grid
    width = max(len(cells) for _, cells in grid)
    rows = {line: cells + [""] * (width - len(cells)) for line, cells in grid}
    merges = [m for m in merges if m.top in rows and m.left < width]
    for left, top, _, bottom in merges:
        for line in range(top + 1, min(bottom, grid[-1][0]) + 1):
            if line in rows:
                rows[line][left] = rows[top][left]
    wide = [line for line, _ in grid[:HEAD_ROWS] if sum(map(bool, rows[line])) > 1]
    top = wide[0] if wide else 0
    while _join(rows, top, [m for m in merges if m.top <= top <= m.bottom]):
        top += 1
    return list(rows.items())


def _join(rows: dict[int, list[str]], top: int, merges: list[Merge]) -> bool:
    """Moves a row of group headings into the row below, unless that names each column alone."""
    groups = [merge for merge in merges if merge.right > merge.left]
    if not groups or not may_head(lower := rows.get(top + 1, [""])) or not any(lower):
        return False
    upper = rows[top][:]
    for left, _, right, _ in groups:
        if not any(lower[left + 1 : right + 1]):
            return False
        for place in range(left + 1, min(right + 1, len(upper))):
            upper[place] = upper[left]
    under = [cell for over, cell in zip(upper, lower, strict=True) if over]
    if all(under) and len(set(under)) == len(under) and all(m.bottom == top for m in merges):
        return False
    del rows[top]
    rows[top + 1] = [
        " ".join(dict.fromkeys(filter(None, pair))) for pair in zip(upper, lower, strict=True)
    ]
    return True
