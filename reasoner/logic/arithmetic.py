"""Exact arithmetic and comparison. What has no meaning, such as 5 kg + 2 days, gives None."""

import operator
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from fractions import Fraction
from functools import reduce
from math import trunc
from typing import Any

from artifact_bank.terms import Calc, Date, Quantity, Term, Unnamed, Value, Var
from reasoner.logic.limits import LimitReached

TIME = "[second]"
MONEY = "[money] "
RATIO = "dimensionless"
OWN, YEARS_SINCE = "own", "years since"
OPPOSITE = {"=": "!=", "<": ">=", ">": "<=", "in": "out"}
OPPOSITE |= {second: first for first, second in OPPOSITE.items()}

_DAY = Fraction(86400)
_MONTH = _DAY * Fraction(1461, 48)
_LARGEST_BITS = 4000
_ORDERS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "!=": operator.ne,
}
_OPERATIONS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": lambda left, right: Fraction(trunc(left / right)),
    "\\": lambda left, right: left - right * trunc(left / right),
}


def evaluate(term: Term, binding: dict[Var, Value], today: date) -> Value | None:
    if isinstance(term, Var):
        return binding.get(term)
    if not isinstance(term, Calc):
        return term
    if not term.args:
        return Date(today, today)
    left, right = (evaluate(arg, binding, today) for arg in term.args)
    return calculate(term.op, left, right)


def calculate(op: str, left: Value | None, right: Value | None) -> Value | None:
    if op == OWN:
        return (
            Unnamed(f"{left}'s {right}")
            if isinstance(left, str) and not isinstance(left, Unnamed)
            else None
        )
    try:
        if isinstance(left, Date):
            return _from_date(op, left, right)
        if isinstance(left, Fraction | Quantity) and isinstance(right, Fraction | Quantity):
            return _from_amounts(op, left, right)
    except (ZeroDivisionError, OverflowError, ValueError):
        pass
    return None


def compare(op: str, left: Value, right: Value) -> bool:
    """Whether the comparison is known to hold. Unlike things are unequal, and have no order."""
    if isinstance(left, Date) or isinstance(right, Date):
        periods = _period(left), _period(right)
        if periods[0] and periods[1]:
            return _compare_dates(op, periods[0], periods[1])
    if sizes := _sizes(left, right):
        return op in _ORDERS and _ORDERS[op](*sizes)
    if isinstance(left, str) and isinstance(right, str) and op in ("=", "!="):
        return _ORDERS[op](left, right)
    return op == ("=" if left == right else "!=")


def aggregate(op: str, values: Sequence[Value]) -> Value | None:
    """The sum, mean, max or min, if all the values are alike."""
    if not values:
        return Fraction(0) if op == "sum" else None
    if op in ("max", "min"):
        if not all(compare(">=", values[0], v) or compare("<=", values[0], v) for v in values):
            return None
        order = ">" if op == "max" else "<"
        return reduce(lambda best, value: value if compare(order, value, best) else best, values)
    total: Value | None = values[0] if isinstance(values[0], Fraction | Quantity) else None
    for value in values[1:]:
        total = calculate("+", total, value)
    if op == "mean" and isinstance(total, Quantity):
        return total.of(total.amount / len(values))
    return total if op == "sum" else calculate("/", total, Fraction(len(values)))


def _sizes(left: Value, right: Value) -> tuple[Fraction, Fraction] | None:
    """Two amounts on one scale. A bare number can stand beside money, a share or a count."""
    if isinstance(left, Quantity) and isinstance(right, Quantity):
        return (left.size, right.size) if left.dimension == right.dimension else None
    sizes = [_bare(value) for value in (left, right)]
    return None if sizes[0] is None or sizes[1] is None else (sizes[0], sizes[1])


def _bare(value: Value) -> Fraction | None:
    if isinstance(value, Quantity):
        measured = "[" in value.dimension and not value.dimension.startswith(MONEY)
        return None if measured else value.size
    return value if isinstance(value, Fraction) else None


def _from_amounts(op: str, left: Fraction | Quantity, right: Fraction | Quantity) -> Value | None:
    quantities = [value for value in (left, right) if isinstance(value, Quantity)]
    if op in ("+", "-"):
        if (sizes := _sizes(left, right)) is None:
            return None
        if not quantities:
            return _computed(op, *sizes)
        return quantities[0].of(_computed(op, *map(quantities[0].measure, sizes)))
    units = [quantity for quantity in quantities if quantity.dimension != RATIO]
    if len(units) == 2:
        alike = op == "/" and units[0].dimension == units[1].dimension
        return _computed(op, units[0].size, units[1].size) if alike else None
    if units and units[0] is right and op != "*":
        return None
    amounts = (
        v if isinstance(v, Fraction) else v.amount if v in units else v.size for v in (left, right)
    )
    return units[0].of(_computed(op, *amounts)) if units else _computed(op, *amounts)


def _computed(op: str, left: Fraction, right: Fraction) -> Fraction:
    result = _OPERATIONS[op](left, right)
    if result.numerator.bit_length() + result.denominator.bit_length() > _LARGEST_BITS:
        raise LimitReached("a number grew past a thousand digits")
    return result


def _from_date(op: str, left: Date, right: Value | None) -> Value | None:
    if isinstance(right, Date) and op == YEARS_SINCE:
        ages = {
            left.first.year - day.year - (left.first.timetuple()[1:3] < day.timetuple()[1:3])
            for day in (right.first, right.last)
        }
        return Fraction(ages.pop()) if len(ages) == 1 else None
    if isinstance(right, Date) and op == "-":
        if left.first != left.last or right.first != right.last:
            return None
        days = Fraction((left.first - right.first).days)
        return Quantity(days, "days", days * _DAY, TIME, _DAY)
    if not isinstance(right, Quantity) or right.dimension != TIME or op not in ("+", "-"):
        return None
    size = right.size if op == "+" else -right.size
    if right.unit.startswith(("month", "year")) and size % _MONTH == 0:
        from dateutil.relativedelta import relativedelta

        months = relativedelta(months=int(size / _MONTH))
        return Date(left.first + months, left.last + months)
    shift = timedelta(days=trunc(size / _DAY))
    return Date(left.first + shift, left.last + shift)


def _period(value: Value) -> Date | None:
    if isinstance(value, Fraction) and value.denominator == 1 and 1 <= value <= date.max.year:
        return Date.of(int(value))
    return value if isinstance(value, Date) else None


def _compare_dates(op: str, left: Date, right: Date) -> bool:
    before, after = left.last < right.first, left.first > right.last
    not_before, not_after = left.first >= right.first, left.last <= right.last
    return {
        "<": before,
        ">": after,
        ">=": not_before,
        "<=": not_after,
        "in": not_before and not_after,
        "=": left == right,
        "out": before or after,
        "!=": before or after,
    }[op]
