"""Word forms from lemminflect and units from pint. Both are slow to import, so they are cached."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from reasoner.cache import cached

_VERSION = 2
_METRIC = [
    "meter",
    "gram",
    "liter",
    "second",
    "byte",
    "bit",
    "watt",
    "watt_hour",
    "joule",
    "calorie",
    "hertz",
    "volt",
    "ampere",
    "pascal",
    "mole",
    "newton",
    "ohm",
    "bar",
]
_PREFIXES = ("nano", "micro", "milli", "centi", "deci", "", "kilo", "mega", "giga", "tera")
_BINARY = ("kibibyte", "mebibyte", "gibibyte", "tebibyte")
_OTHERS = [
    "minute",
    "hour",
    "day",
    "week",
    "fortnight",
    "month",
    "year",
    "inch",
    "foot",
    "yard",
    "mile",
    "nautical_mile",
    "ounce",
    "pound",
    "stone",
    "metric_ton",
    "gallon",
    "pint",
    "quart",
    "fluid_ounce",
    "teaspoon",
    "tablespoon",
    "acre",
    "hectare",
    "mile_per_hour",
    "knot",
    "kilometer_per_hour",
    "kelvin",
    "degree_Celsius",
    "degree_Fahrenheit",
    "degree",
    "psi",
    "millimeter_Hg",
]


def rows(sql: str, *values: str) -> list[Any]:
    return _tables().execute(sql, values).fetchall()


@cache
def _tables() -> sqlite3.Connection:
    path = cached(f"english-{_VERSION}.sqlite", _build).resolve()
    return sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True, check_same_thread=False)


def _build(path: Path) -> None:
    with closing(sqlite3.connect(path)) as tables, tables:
        tables.execute("CREATE TABLE forms (form, tag, lemma)")
        tables.executemany("INSERT INTO forms VALUES (?, ?, ?)", _forms())
        tables.execute("CREATE INDEX by_form ON forms (form)")
        tables.execute("CREATE INDEX by_lemma ON forms (lemma)")
        tables.execute("CREATE TABLE units (name PRIMARY KEY, factor, offset, root) WITHOUT ROWID")
        tables.executemany("INSERT OR IGNORE INTO units VALUES (?, ?, ?, ?)", _units())


def _forms() -> Iterator[tuple[str, str, str]]:
    import lemminflect

    late: list[tuple[str, str, str]] = []
    base_tags = {"NOUN": "NN", "VERB": "VB", "ADJ": "JJ", "ADV": "RB"}
    # The public functions look words up, but none lists them.
    for word in filter(str.islower, lemminflect.Lemmatizer()._getLemmaDict()):
        for part, lemmas in lemminflect.getAllLemmas(word).items():
            if part in base_tags and word in lemmas:
                forms = {base_tags[part]: (word,)} | lemminflect.getAllInflections(word, part)
                if "VBD" in forms:
                    forms.setdefault("VBN", forms["VBD"])
                yield from ((form, tag, word) for tag in forms for form in forms[tag])
            elif part == "VERB" and not word.endswith(("s", "ing")):
                # Second spellings such as "lit" are listed only under their lemmas.
                listed = lemminflect.getAllInflections(lemmas[0], part).values()
                if not any(word in forms for forms in listed):
                    late += ((word, tag, lemmas[0]) for tag in ("VBD", "VBN"))
    yield from late


def _units() -> Iterator[tuple[str, str, str, str]]:
    import pint

    registry: Any = pint.UnitRegistry(non_int_type=Fraction)
    metric = [(prefix, unit) for prefix in _PREFIXES for unit in _METRIC]
    for prefix, unit in [*(("", unit) for unit in (*_OTHERS, *_BINARY)), *metric]:
        zero, one = (registry.Quantity(Fraction(n), prefix + unit).to_root_units() for n in (0, 1))
        root = " ".join(
            name if power == 1 else f"{name}^{power}" for name, power in sorted(one.unit_items())
        )
        symbol = registry.get_symbol(prefix + unit)
        own = registry._units[registry.get_name(unit)].aliases
        words = [prefix + name for name in (unit, *own) if len(name) > 2 or not prefix]
        spellings = [symbol, symbol.replace("\u00b5", "u"), symbol.replace("\u00b5", "mc")]
        spellings += [*(word.replace("_", " ") for word in words), symbol.replace("l", "L")]
        for name in spellings:
            yield name, str(one.magnitude - zero.magnitude), str(zero.magnitude), f"[{root}]"
