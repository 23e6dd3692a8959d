"""What atoms are about: names, kinds, exact numbers, quantities, dates and variables."""

from __future__ import annotations

import calendar
import re
import unicodedata
from dataclasses import dataclass, field
from datetime import date
from decimal import Context, Decimal
from fractions import Fraction
from typing import TypeAlias

_ARTICLE = re.compile(r"^(the|an?) (?=\S)")
_REPEATING_DIGITS = 12


@dataclass(frozen=True, slots=True)
class Var:
    name: str

    def __str__(self) -> str:
        return self.name


class Definite(str):
    """A name that is spoken with "the". It equals the bare name."""

    __slots__ = ()


class Unnamed(str):
    """Stands in for a value that is known to exist, such as "Ana's visa". It is never stored."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Kind:
    """An unnamed member of some classes: "a red label", "drivers". The noun comes last."""

    classes: tuple[str, ...]
    plural: bool = field(default=False, compare=False)

    def __str__(self) -> str:
        return " ".join(self.classes).replace("_", " ")


@dataclass(frozen=True, slots=True)
class Quantity:
    """An amount of a unit. `size` is in the dimension's base unit, so 1500 mg equals 1.5 g."""

    amount: Fraction = field(compare=False)
    unit: str = field(compare=False)
    size: Fraction
    dimension: str
    factor: Fraction = field(default=Fraction(1), compare=False)

    def of(self, amount: Fraction) -> Quantity:
        """Another amount of the same unit."""
        size = self.size + (amount - self.amount) * self.factor
        return Quantity(amount, self.unit, size, self.dimension, self.factor)

    def measure(self, size: Fraction) -> Fraction:
        """How many of this unit a size is."""
        return self.amount + (size - self.size) / self.factor

    def __str__(self) -> str:
        return f"{plain(self.amount)} {self.unit}"


@dataclass(frozen=True, slots=True)
class Date:
    """A day, a month or a year, as its first and last days."""

    first: date
    last: date

    @classmethod
    def of(cls, year: int, month: int | None = None, day: int | None = None) -> Date:
        first = date(year, month or 1, 1 if day is None else day)
        last_month = month or 12
        return cls(first, date(year, last_month, day or calendar.monthrange(year, last_month)[1]))

    def __str__(self) -> str:
        if self.first == self.last:
            return self.first.isoformat()
        return self.first.isoformat()[: 7 if self.first.month == self.last.month else 4]


@dataclass(frozen=True, slots=True)
class Calc:
    """Arithmetic: `+ - * /`, clingo's `//` and `\\`, `today`, or one of the engine's own."""

    op: str
    args: tuple[Term, ...] = ()


Value: TypeAlias = str | Fraction | Quantity | Date | Kind
Term: TypeAlias = Value | Var | Calc

TODAY = Calc("today")


def composed(text: str) -> str:
    """Text with one spelling for each accented letter, and ordinary spaces."""
    return unicodedata.normalize("NFC", text).replace("\u00a0", " ")


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    # Marks outside this block are vowels and tones of other scripts, not accents.
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")


def fold(name: str) -> str:
    """What is left of a name apart from case, accents, underscores and a leading article."""
    if not name.isascii():
        name = unaccented(name.replace("\u2019", "'"))
    return _ARTICLE.sub("", " ".join(name.casefold().replace("_", " ").split()))


def plain(value: Term) -> str:
    """A value as answers give it. Only a decimal that never ends is rounded."""
    if not isinstance(value, Fraction):
        return str(value)
    if value.denominator == 1:
        return str(value.numerator)
    places = value.denominator.bit_length()
    ends = 10**places % value.denominator == 0
    digits = len(str(int(value))) + (places if ends else _REPEATING_DIGITS)
    context = Context(prec=digits)
    return f"{context.divide(Decimal(value.numerator), value.denominator).normalize(context):f}"
