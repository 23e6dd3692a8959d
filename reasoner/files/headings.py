"""Gives a table's headings their column names, so that no two share one by accident."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from reasoner.files.tables import column_name

_SYMBOL = re.compile(r"[^\w\s()\[\]]|(?<![^\W_])_|_(?![^\W_])")
_SPOKEN = {"#": "sharp", "_": "underscore", ".": "dot", "-": "minus", "/": "slash", "@": "at"}
_HYPHEN = re.compile(r"(?<=\w)-(?=\w)")


def column_names(headings: Iterable[str]) -> dict[str, str]:
    """Headings that differ only in symbols, as C and C++ do, have them spelled out."""
    alike: dict[str, list[str]] = defaultdict(list)
    for heading in dict.fromkeys(headings):
        alike[column_name(heading)].append(heading)
    return {
        heading: (column_name(_spelled(heading)) if group[1:] else name) or "field"
        for name, group in alike.items()
        for heading in group
    }


def clash(first: str, second: str) -> str:
    if first == second:
        return f'two columns are called "{first}". Rename one.'
    return f'"{first}" and "{second}" would be one column. Rename one.'


def _spelled(heading: str) -> str:
    def word(match: re.Match[str]) -> str:
        name = _SPOKEN.get(match[0]) or unicodedata.name(match[0], "").removesuffix(" SIGN")
        return f" {name.lower()} "

    return _SYMBOL.sub(word, _HYPHEN.sub(" ", heading))
