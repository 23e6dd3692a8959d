"""Gives a column's cells their types.

What could be read two ways is settled by the whole column, or else by the whole table.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from fractions import Fraction

from artifact_bank.terms import Date, Quantity, Value
from reasoner.english.values import read_dates, read_value
from reasoner.files.codes import are_codes
from reasoner.files.options import NONE
from reasoner.files.tables import Number, Table

TIME = "time"
"""The qualifier, or the end of a column's name, for the time that came with a date."""
TRUTHS = {"yes": True, "true": True, "no": False, "false": False}
MAY_BE_VALUE = re.compile(
    r"[-+(\u2212]? ?(?:[$€£¥₹]|[A-Z]{3} ?)? ?[-.\u2212]?\d"
    r"|(?i:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-zA-Z]{0,6}\.? \d"
)
"""A quick test that every typed cell passes."""

_INITIALS = {"y": True, "n": False}
_NUMERIC_DATE = re.compile(r"(\d\d?)([/.-])(\d\d?)\2(\d{4})")
_SHORT_YEAR = re.compile(r"(\d\d?/\d\d?/|\d\d\.\d\d\.|\d\d?-[A-Za-z]{3}-)(\d\d)")
_TIME = re.compile(
    r"(?<=\d\d)(?:,? |T)(\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[AP]M)?( ?(Z|UTC|[-+][\d:]+))?)$"
)
_MIDNIGHT = re.compile(r"[0:.]+Z?|12:00(:00)? AM")
_SPACED_DIGITS = re.compile(r"(?<=\d)[ '\u2019](?=\d{3}\b)")
_DECIMAL_COMMA = re.compile(
    r"\D{0,4}(\d{1,3}(\.\d{3})+,\d+|\d+,(\d{1,2}|\d{4,})|(0|\d{4,}),\d+"
    r"|\d{1,3}(\.\d{3}){2,})( ?\D+)?|-?\d,\d+[eE][-+]\d+"
)
_EITHER_MARK = re.compile(r"\D{0,4}[1-9]\d{0,2}[.,]\d{3}( ?\D+)?")
_PLAIN = re.compile(r"-?([1-9]\d{0,99}|0)\.\d{1,99}|-?\d(\.\d{1,99}[eE][-+]?|[eE][-+])\d{1,3}")
_NEGATIVE = re.compile(r"\((.+)\)|(.*\d)-")
_SWAP = str.maketrans(",.", ".,")
_DATE_WORDS = re.compile(
    r"(^|_)(date|dob|born|birthday|expiry|expires|deadline|since|until"
    r"|created|updated|published|hired|joined|started|ended)(_|$)"
)
_DAY_ZERO = date(1899, 12, 30)
_USUAL_SERIALS = range(10_000, 73_051)
# The century in which POSIX puts two-digit years.
_FIRST_YEAR = 1969
_PAST = re.compile(r"(^|_)(dob|born|birth\w*|died|death|founded|built|created|published)(_|$)")


class Column:
    """`cells` are a column's distinct texts, each with the line on which it first stands."""

    def __init__(self, table: Table, heading: str, cells: Mapping[str, int]) -> None:
        self._table, self._heading = table, heading
        self._first_year = date.today().year - 99 if _PAST.search(heading) else _FIRST_YEAR
        written = {
            c: n for c, n in cells.items() if type(c) is not Number and MAY_BE_VALUE.match(c)
        }
        self._lines = {_normal(cell, self._first_year): line for cell, line in written.items()}
        self.truths = _truths(cells)
        self.has_codes = are_codes(table, heading, written)
        numbers = () if self.has_codes else self._lines
        self.marks = {mark for cell in numbers if (mark := _decimal_mark(cell))}
        self.orders = {order for cell in self._lines if (order := _date_order(cell))}
        self._is_wordy = 2 * sum(not MAY_BE_VALUE.match(cell) for cell in cells) > len(cells)
        self._serials = self._are_serials(cells)
        self._commas, self._day_first, self._is_mark_given = False, True, False

    def settle(self, marks: set[str], orders: set[str]) -> None:
        """Takes what the table's other columns show, or says what cannot be known."""
        options, marks, orders = (
            self._table.input.options,
            self.marks or marks,
            self.orders or orders,
        )
        if (mark := options.unless_outdated("decimal", marks)) in ("point", "comma"):
            marks, self._is_mark_given = {mark}, True
        if (order := options.unless_outdated("dates", orders)) in ("dmy", "mdy"):
            orders = {order}
        self._commas, self._day_first = marks == {"comma"}, orders != {"mdy"}
        if not self.has_codes and len(marks) != 1 and (self._table.semicolons or self.marks):
            self._check_marks()
        if len(orders) != 1:
            self._check_dates()

    def value(self, cell: str) -> Value:
        if self.has_codes or not MAY_BE_VALUE.match(cell):
            return str(cell)
        if self._serials:
            day = _DAY_ZERO + timedelta(int(cell))
            return Date(day, day)
        if type(cell) is Number:
            return Fraction(cell)
        if cell.isascii() and cell.isdigit() and len(cell) < 100:
            return Fraction(int(cell))
        text = _normal(cell, self._first_year)
        if dates := read_dates(text):
            return dates[0 if self._day_first else -1]
        mark = None if self._is_mark_given else _decimal_mark(text)
        amount = _amount(
            text.translate(_SWAP) if (mark == "comma" if mark else self._commas) else text
        )
        # Among words and codes, "CAD4" is no money. Nor is a telephone number ever an amount.
        is_text = (self._is_wordy and isinstance(amount, Quantity)) or (
            cell[0] == "+" and " " in cell
        )
        return cell if amount is None or is_text else amount

    def _check_marks(self) -> None:
        for cell, line in self._lines.items():
            if _EITHER_MARK.fullmatch(cell) and _amount(cell) is not None:
                raise self._table.error(
                    line,
                    f'"{cell}" could have decimals or thousands. '
                    "Add --decimal point or --decimal comma.",
                )

    def _check_dates(self) -> None:
        for cell, line in self._lines.items():
            if _NUMERIC_DATE.fullmatch(cell) and len(dates := read_dates(cell)) > 1:
                first, second = (f"{d.first.day} {d.first:%B}" for d in dates)
                raise self._table.error(
                    line,
                    f'"{cell}" could be {first} or {second}. Add --dates dmy or --dates mdy.',
                )

    def _are_serials(self, cells: Mapping[str, int]) -> bool:
        """A spreadsheet that lost its formats shows a date as a count of days."""
        setting = self._table.input.options.dates
        if not cells or setting == NONE or not _DATE_WORDS.search(self._heading):
            return False
        if not all(len(c) == 5 and c.isdecimal() and int(c) in _USUAL_SERIALS for c in cells):
            return False
        if setting != "serial":
            cell, line = next(iter(cells.items()))
            raise self._table.error(
                line,
                f'the {self._heading} "{cell}" could be a number, or a spreadsheet\'s serial '
                f"number for the date {_DAY_ZERO + timedelta(int(cell))}. "
                "Add --dates serial or --dates none.",
            )
        return True


def typed(table: Table, cells: Mapping[str, Mapping[str, int]]) -> dict[str, Column]:
    """The columns with these headings and cells."""
    columns = {heading: Column(table, heading, own) for heading, own in cells.items()}
    marks = {mark for column in columns.values() for mark in column.marks}
    orders = {order for column in columns.values() for order in column.orders}
    for column in columns.values():
        column.settle(marks, orders)
    return columns


def time_in(cell: str, value: Value) -> str | None:
    """The time of day that was left over when the cell was read as a date."""
    found = _TIME.search(cell) if isinstance(value, Date) else None
    return found[1] if found and not _MIDNIGHT.fullmatch(found[1]) else None


def is_value(cell: str) -> bool:
    """Whether a cell is a number, an amount or a date, however its column would be read."""
    if not MAY_BE_VALUE.match(cell):
        return False
    text = _normal(cell)
    return bool(read_dates(text)) or any(
        _amount(t) is not None for t in (text, text.translate(_SWAP))
    )


def magnitudes(cell: str) -> dict[str, Fraction]:
    """The number in a cell, without its unit, under each decimal mark that fits."""
    if not MAY_BE_VALUE.match(cell):
        return {}
    text = _normal(cell)
    found = {"point": _amount(text), "comma": _amount(text.translate(_SWAP))}
    numbers = {mark: v.amount if isinstance(v, Quantity) else v for mark, v in found.items()}
    return {mark: number for mark, number in numbers.items() if isinstance(number, Fraction)}


def _truths(cells: Iterable[str]) -> dict[str, bool] | None:
    """What each cell says, if the column holds only yes and no."""
    if not cells or any(len(cell) > 5 for cell in cells):
        return None
    said = {cell.casefold() for cell in cells}
    meanings = _INITIALS if said == _INITIALS.keys() else TRUTHS
    # Alone, "NO" is more often Norway.
    if not said <= meanings.keys() or set(cells) == {"NO"}:
        return None
    return {cell: meanings[cell.casefold()] for cell in cells}


def _normal(cell: str, first_year: int = _FIRST_YEAR) -> str:
    if cell.isascii() and cell.isdigit():
        return cell
    text = unicodedata.normalize("NFKC", cell).replace("\u2212", "-")
    day = _TIME.sub("", text) if ":" in text else text
    if short := _SHORT_YEAR.fullmatch(day):
        return f"{short[1]}{first_year + (int(short[2]) - first_year) % 100}"
    return day if day != text and read_dates(day) else _SPACED_DIGITS.sub("", text)


def _amount(text: str) -> Value | None:
    if _PLAIN.fullmatch(text):
        return Fraction(text)
    # "12B" and "3M" are a seat and a firm more often than bytes and metres.
    if re.fullmatch(r"\d+[A-Za-z]", text):
        return None
    if negative := _NEGATIVE.fullmatch(text):
        text = f"-{negative[1] or negative[2]}"
    return read_value(text.removeprefix("+"))


def _decimal_mark(text: str) -> str | None:
    """The decimal mark that a number must have."""
    if "," in text or "." in text:
        swapped = text.translate(_SWAP)
        for mark, with_comma, with_point in ("comma", text, swapped), ("point", swapped, text):
            if _DECIMAL_COMMA.fullmatch(with_comma) and _amount(with_point) is not None:
                return mark
    return None


def _date_order(text: str) -> str | None:
    if not (match := _NUMERIC_DATE.fullmatch(text)) or not read_dates(text):
        return None
    if int(match[3]) > 12:
        return "mdy"
    return "dmy" if int(match[1]) > 12 or match[2] == "." else None
