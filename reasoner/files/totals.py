"""Tells a row that sums up other rows from a thing that is called Total."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from statistics import mean, median

from reasoner.files.cells import is_value, magnitudes
from reasoner.files.tables import Row, Table, column_name

_FIGURES: dict[str, Callable[[list[Fraction]], Fraction]] = {
    **dict.fromkeys(("total", "totals", "sum"), lambda numbers: sum(numbers, Fraction())),
    **dict.fromkeys(("average", "avg", "mean"), mean),
    **dict.fromkeys(("minimum", "min"), min),
    **dict.fromkeys(("maximum", "max"), max),
    "median": median,
    "count": lambda numbers: Fraction(len(numbers)),
}
_NAMES_TOO = ("min", "max", "count")
_CAPTION = re.compile(
    rf"(?i)(?P<sure>grand |sub-?)?(?P<word>{'|'.join(_FIGURES)}):?|.+ (sub-?)?total:?|total .+"
)
_LAST_ROWS = 8
_ROUNDING = Fraction(1, 100)


def without_totals(table: Table) -> list[Row]:
    rows, kept, start = table.held(), list[Row](), 0
    captions = [_caption(cells) for _, cells in rows]
    end = max((n for n, caption in enumerate(captions) if not caption), default=len(rows))
    for place, (row, caption) in enumerate(zip(rows, captions, strict=True)):
        is_last = place > max(end, len(rows) - _LAST_ROWS - 1)
        is_lone = not is_last or end + 2 == len(rows)
        if not (caption and kept) or (is_lone and caption[0].lower() in _NAMES_TOO):
            kept.append(row)
            continue
        candidate = _Candidate(table, row, caption, kept, start)
        if candidate.closes_the_table() if is_last else candidate.closes_a_section():
            table.input.report.skip("a row of totals", row[0])
        else:
            kept.append(row)
        start = len(kept)
    return kept


def _caption(cells: list[str]) -> re.Match[str] | None:
    """The row's only text, if it stands beside values and may name a figure."""
    if not (found := next(filter(None, map(_CAPTION.fullmatch, cells)), None)):
        return None
    others = [cell for cell in cells if cell and cell is not found.string]
    return found if others and all(map(is_value, others)) else None


class _Candidate:
    """`above` are the rows kept so far, and those from `start` on are its section."""

    def __init__(
        self, table: Table, row: Row, caption: re.Match[str], above: list[Row], start: int
    ) -> None:
        self._table, (self._line, self._cells), self._caption = table, row, caption
        self._above, self._section = above, above[start:]
        self._word = (caption["word"] or "total").lower()

    def closes_a_section(self) -> bool:
        is_marked = not self._caption["word"] or self._has_gaps()
        return bool(self._caption["sure"]) or (is_marked and self._fits(self._section))

    def closes_the_table(self) -> bool:
        if self._caption["sure"] or self._fits(self._section) or self._fits(self._above):
            return True
        if not self._caption["word"] or self._word in _NAMES_TOO or not self._is_possible():
            return False
        heading = self._table.header[self._cells.index(self._caption.string)]
        if column_name(self._table.input.options.key or "") == heading:
            return False
        if self._has_gaps():
            return True
        raise self._table.error(
            self._line,
            f'"{self._caption.string}" does not match the rows above it. Remove the row if it '
            f"sums them up, or add --key {heading} if it is a name.",
        )

    def _has_gaps(self) -> bool:
        """Whether it lacks the first cell or a text that the row above has."""
        pairs = enumerate(zip(self._cells, self._above[-1][1], strict=True))
        return any(not own and other and not (n and is_value(other)) for n, (own, other) in pairs)

    def _fits(self, rows: list[Row]) -> bool:
        figure = _FIGURES[self._word]
        return any(
            abs(figure(numbers) - own) <= abs(own) * _ROUNDING
            for own, numbers in self._columns(rows)
        )

    def _is_possible(self) -> bool:
        """No sum is less than one of its parts, and no other figure is outside their range."""
        is_sum = _FIGURES[self._word] is _FIGURES["sum"]
        return any(
            own >= max(numbers) or min(numbers) < 0
            if is_sum
            else min(numbers) <= own <= max(numbers)
            for own, numbers in self._columns(self._above)
        )

    def _columns(self, rows: list[Row]) -> Iterator[tuple[Fraction, list[Fraction]]]:
        """Each of its numbers with those above it, under either decimal mark."""
        for place, cell in enumerate(self._cells):
            for mark, own in magnitudes(cell).items():
                read = (magnitudes(cells[place]) for _, cells in rows)
                if numbers := [ways[mark] for ways in read if mark in ways]:
                    yield own, numbers
