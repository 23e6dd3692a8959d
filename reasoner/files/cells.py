"""Gives a column's cells their types.

What could be read two ways is settled by the whole column.
"""

import re
import unicodedata
from fractions import Fraction

from artifact_bank.errors import ReasonerError
from artifact_bank.terms import Date, Value
from reasoner.english.values import read_dates, read_value

DATE_ORDERS = ("dmy", "mdy")

_TRUTHS = {"yes": True, "true": True, "no": False, "false": False}
_NUMERIC_DATE = re.compile(r"(\d\d?)([/.-])(\d\d?)\2(\d{4})")
_MIDNIGHT = re.compile(r"[ T]00:00(:00(\.0+)?)?Z?$")
_SPACED_DIGITS = re.compile(r"(?<=\d)[ '\u00a0\u202f](?=\d{3}\b)")
_DECIMAL_COMMA = re.compile(
    r"\D{0,4}(\d{1,3}(\.\d{3})+,\d+|\d+,(\d{1,2}|\d{4,})|0,\d+|\d{1,3}(\.\d{3}){2,})( ?\D+)?"
)
_DECIMAL_POINT = re.compile(
    r"\D{0,4}(\d{1,3}(,\d{3})+\.\d+|\d+\.(\d{1,2}|\d{4,})|0\.\d+|\d{1,3}(,\d{3}){2,})( ?\D+)?"
)
_EITHER_MARK = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
_SCIENTIFIC = re.compile(r"-?\d(\.\d+)?[eE][-+]\d{1,2}")
_SWAP = str.maketrans(",.", ".,")


class Column:
    """`cells` are a column's distinct texts, each with the line on which it first stands."""

    def __init__(
        self, cells: dict[str, int], file: str, *, semicolons: bool, dates: str | None
    ) -> None:
        self.is_truth = bool(cells) and all(cell.casefold() in _TRUTHS for cell in cells)
        numeric = {
            _SPACED_DIGITS.sub("", cell): f"{file}, line {line}"
            for cell, line in cells.items()
            if _has_digit(cell)
        }
        self._commas = _has_decimal_commas(numeric, semicolons)
        self._day_first = _is_day_first(numeric, dates)
        # A column with a code such as 007 holds codes, so its 120 is a code too.
        self._codes = any(re.fullmatch(r"0\d+", cell) for cell in numeric)

    def truth(self, cell: str) -> bool:
        return _TRUTHS[cell.casefold()]

    def value(self, cell: str) -> Value:
        if self._codes or not _has_digit(cell):
            return cell
        text = _MIDNIGHT.sub("", unicodedata.normalize("NFKC", cell))
        if dates := read_dates(text):
            return dates[0 if self._day_first else -1]
        text = _SPACED_DIGITS.sub("", text).replace("\u2212", "-").removeprefix("+")
        text = text.translate(_SWAP) if self._commas else text
        if _SCIENTIFIC.fullmatch(text):
            return Fraction(text)
        value = read_value(re.sub(r"^\((.+)\)$", r"-\1", text))
        # "12B" and "3M" are a seat and a firm more often than bytes and metres.
        return (
            cell
            if value is None
            or re.fullmatch(r"\d+[A-Za-z]", text)
            or (cell[0] == "+" and " " in cell)
            else value
        )


def _has_digit(cell: str) -> bool:
    return re.match(r"\D{0,10}\d", cell) is not None


def _has_decimal_commas(cells: dict[str, str], semicolons: bool) -> bool:
    commas = [
        cell
        for cell in cells
        if _DECIMAL_COMMA.fullmatch(cell) and read_value(cell.translate(_SWAP)) is not None
    ]
    points = [
        cell for cell in cells if _DECIMAL_POINT.fullmatch(cell) and read_value(cell) is not None
    ]
    unclear = [cell for cell in cells if _EITHER_MARK.fullmatch(cell)]
    if unclear and (bool(commas) == bool(points)) and (semicolons or commas):
        raise ReasonerError(
            f'{cells[unclear[0]]}: "{unclear[0]}" could have decimals or thousands. '
            "Save the file with decimal points and no thousands separators."
        )
    return bool(commas) and not points


def _is_day_first(cells: dict[str, str], order: str | None) -> bool:
    dates = {
        cell: match for cell in cells if (match := _NUMERIC_DATE.fullmatch(_MIDNIGHT.sub("", cell)))
    }
    day_first = any(int(match[1]) > 12 or match[2] == "." for match in dates.values())
    month_first = any(int(match[3]) > 12 for match in dates.values())
    if order or day_first != month_first:
        return order == "dmy" if order else day_first
    for cell, match in dates.items():
        if len(options := read_dates(match.group())) > 1:
            first, second = (_spoken(option) for option in options)
            raise ReasonerError(
                f'{cells[cell]}: "{cell}" could be {first} or {second}. '
                f"Add --dates dmy or --dates mdy."
            )
    return True


def _spoken(date: Date) -> str:
    return f"{date.first.day} {date.first:%B}"
