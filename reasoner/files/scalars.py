"""Writes the values of typed files as a table's cells."""

from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real

from artifact_bank.terms import plain
from reasoner.files.decoding import cleaned
from reasoner.files.tables import Number, Several, parts

_MOST_DIGITS = 400


def cell_of(value: object, where: str, line: int) -> str:
    match value:
        case None:
            return ""
        case Number():
            return value
        case bool():
            return "yes" if value else "no"
        case Integral() | Fraction():
            return Number(plain(Fraction(value)))
        case Real() | Decimal():
            return number_of(str(value))
        case datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
        case date():
            return value.isoformat()
        case list() | tuple() | set() | frozenset():
            items = value if isinstance(value, list | tuple) else sorted(value, key=str)
            return Several.of(part for item in items for part in parts(cell_of(item, where, line)))
    return cleaned(str(value), where, line)


def number_of(text: str) -> str:
    """The cell for a number in a programming language's notation. NaN is no value."""
    number = Decimal(text)
    if number.is_nan():
        return ""
    if number.is_infinite() or max(len(text), abs(number.adjusted())) > _MOST_DIGITS:
        return f"'{text}'" if number.is_finite() else text
    return Number(plain(Fraction(number)))
