"""Numbers, money, percentages, quantities and dates, as people write them."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from artifact_bank.terms import Date, Quantity, Value
from reasoner.english.tables import rows
from reasoner.english.words import lemma
from reasoner.logic.arithmetic import MONEY, RATIO

_MONTHS = "january february march april may june july august september october november december"
_MONTH = {name[:size]: n for n, name in enumerate(_MONTHS.split(), 1) for size in (3, 4, 9)}
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_SMALL += " fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SPELLED = {word: n for n, word in enumerate(_SMALL.split())}
_SPELLED |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_SCALES = {
    "hundred": 100,
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "trillion": 10**12,
}
_SCALES |= {"k": 10**3, "bn": 10**9, "dozen": 12}
_CURRENCIES = {"$": "USD", "dollar": "USD", "€": "EUR", "euro": "EUR", "£": "GBP", "¥": "JPY"}
_CURRENCIES |= {"yen": "JPY", "₹": "INR", "rupee": "INR"}
_CODES = [
    "USD",
    "EUR",
    "GBP",
    "JPY",
    "INR",
    "CHF",
    "CAD",
    "AUD",
    "NZD",
    "CNY",
    "SEK",
    "NOK",
    "DKK",
    "PLN",
    "BRL",
    "MXN",
    "ZAR",
]
_CURRENCIES |= {code.lower(): code for code in _CODES}
_PERCENT = ("%", "percent", "per cent")

# A leading zero marks a code such as 007, which is a name.
_DIGITS = r"-?(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,99}|0|(?=\.\d))(?:\.\d{1,100})?"
_AMOUNT = re.compile(
    rf"(?P<sign>-)?(?P<before>[$€£¥₹]|(?:{'|'.join(_CODES)}) ?)? ?"
    rf"(?:(?P<digits>{_DIGITS})|(?P<spelled>(?i:[a-z]+(?:-[a-z]+)?))\b)"
    rf"(?P<scales>(?: ?(?:{'|'.join(_SCALES)})\b)*) ?(?P<unit>[^\d\s,.-].*)?"
)
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_NAMED = r"(?P<month>[a-z]{3,9})\.?"
_DATES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<year>\d{4})-(?P<month>\d\d)(?:-(?P<day>\d\d))?",
        r"(?P<year>\d{4})/(?P<month>\d\d?)/(?P<day>\d\d?)",
        rf"(?:the )?{_DAY}(?: of |[ -]){_NAMED},?[ -](?P<year>\d{{4}})",
        rf"{_NAMED} (?:{_DAY},? )?(?P<year>\d{{4}})",
    )
]
_YEAR = re.compile(r"the year (\d{4})", re.IGNORECASE)
_NUMERIC_DATE = re.compile(r"(\d\d?)[/.-](\d\d?)[/.-](\d{4})")


def read_value(text: str) -> Value | None:
    """The number, quantity or date that the whole text is, if it can be only one."""
    if dates := read_dates(text):
        return dates[0] if len(dates) == 1 else None
    return read_amount(text)


def read_dates(text: str) -> list[Date]:
    """The dates that a text may be: two for 03/04/2026."""
    return list(dict.fromkeys(filter(None, (_date(*parts) for parts in _date_parts(text)))))


def read_amount(text: str) -> Fraction | Quantity | None:
    match = _AMOUNT.fullmatch(text)
    if not match or (amount := _number(match)) is None:
        return None
    if match["before"]:
        return None if match["unit"] else quantity(amount, match["before"].strip())
    return quantity(amount, match["unit"]) if match["unit"] else amount


def quantity(amount: Fraction, unit: str) -> Quantity | None:
    if unit.lower() in _PERCENT:
        return Quantity(amount, "%", amount / 100, RATIO, Fraction(1, 100))
    if currency := _CURRENCIES.get(unit.lower().removesuffix("s")):
        return Quantity(amount, currency, amount, MONEY + currency)
    if measure := _measure(unit):
        factor, offset, dimension = measure
        return Quantity(amount, unit, amount * factor + offset, dimension, factor)
    top, *bottom = re.split(r" ?/ ?| per ", unit, maxsplit=1)
    if bottom and (over := quantity(amount, top)) and (under := _measure(bottom[0])):
        return Quantity(
            amount,
            unit,
            over.size / under[0],
            f"{over.dimension}/{under[2]}",
            over.factor / under[0],
        )
    return None


@lru_cache(maxsize=4096)
def _measure(unit: str) -> tuple[Fraction, Fraction, str] | None:
    words = [lemma(word, "NNS") or word for word in unit.lower().split(" ")]
    names = [unit, " ".join(words)] if len(unit) > 2 else [unit]
    for name in (*names, " ".join([*words[:-1], words[-1].title()]) if len(words) > 1 else unit):
        for factor, offset, root in rows(
            "SELECT factor, offset, root FROM units WHERE name = ?", name
        ):
            return Fraction(factor), Fraction(offset), root
    return None


def _number(match: re.Match[str]) -> Fraction | None:
    if match["digits"]:
        amount = Fraction(match["digits"].replace(",", ""))
    elif all(part in _SPELLED for part in (match["spelled"] or "").lower().split("-")):
        amount = Fraction(sum(_SPELLED[part] for part in match["spelled"].lower().split("-")))
    else:
        return None
    for scale in match["scales"].split():
        amount *= _SCALES[scale]
    return -amount if match["sign"] else amount


def _date_parts(text: str) -> Iterator[tuple[int, int | None, int | None]]:
    for pattern in _DATES:
        if match := pattern.fullmatch(text):
            month = (
                int(match["month"])
                if match["month"].isdigit()
                else _MONTH.get(match["month"].lower(), 0)
            )
            yield int(match["year"]), month, int(match["day"]) if match["day"] else None
    if match := _YEAR.fullmatch(text):
        yield int(match[1]), None, None
    if match := _NUMERIC_DATE.fullmatch(text):
        first, second, year = map(int, match.groups())
        yield from ((year, second, first), (year, first, second))


def _date(year: int, month: int | None, day: int | None) -> Date | None:
    try:
        return Date.of(year, month, day) if month != 0 else None
    except ValueError:
        return None
