"""Finds the columns whose cells look like numbers and are not."""

import re
from collections.abc import Mapping

from reasoner.english.words import tags
from reasoner.files.options import NONE
from reasoner.files.tables import Table, Text

_NUMBERING = re.compile(r"(^|_)(version|ver|release|revision|build|section|clause|chapter)$")
_DIALLED = re.compile(r"(^|_)(phone|telephone|tel|fax|mobile)(_number|_no)?$")
_INTERNATIONAL = re.compile(r"\+\d{7,15}")
_DOTTED = re.compile(r"\d+\.\d+")
_RESPELLED = re.compile(r"\+\d[\d.]*|-?\d+\.\d*0|\d+[eE]\d+|\d+,[\d,]+")
_LIST = re.compile(r"(?!\d{1,3}(,\d\d)*(,\d{3})+$)\d+(,\d+){2,}")
_HUNDREDS = re.compile(r"[1-9]\d\d(,[1-9]\d\d)+")
_NEAR = 100


def are_codes(table: Table, heading: str, cells: Mapping[str, int]) -> bool:
    """A column with a code such as 007 holds codes, so its 120 is a code too."""
    if any(map(_is_code, cells)) or _are_telephones(heading, cells):
        return True
    if _NUMBERING.search(heading) and any(map(_DOTTED.fullmatch, cells)):
        return True
    setting = table.input.options.decimal
    if setting in (None, NONE) and (doubt := _doubt(heading, cells)):
        if setting is None:
            raise table.error(
                cells[doubt[0]],
                f'"{doubt[0]}" could be a number, or {doubt[1]}. Add --decimal point for '
                f"numbers, or --decimal {NONE} to keep the {heading} as text.",
            )
        return True
    return False


def _is_code(cell: str) -> bool:
    if cell.isdigit():
        return cell[0] == "0" and len(cell) > 1
    is_declared = type(cell) is Text and _RESPELLED.fullmatch(cell)
    return bool(is_declared or ("," in cell and _LIST.fullmatch(cell)))


def _are_telephones(heading: str, cells: Mapping[str, int]) -> bool:
    if _DIALLED.search(heading):
        return any(len(cell) > 6 and cell.isdigit() for cell in cells) or _have_plus(cells)
    return _have_plus(cells) and not any(cell[0] == "-" for cell in cells)


def _have_plus(cells: Mapping[str, int]) -> bool:
    return any(cell[0] == "+" and _INTERNATIONAL.fullmatch(cell) for cell in cells)


def _doubt(heading: str, cells: Mapping[str, int]) -> tuple[str, str] | None:
    """A cell that may well be no number, and what else it may be."""
    for cell in cells:
        if cell.endswith(".10") and cell[:-1] in cells and _DOTTED.fullmatch(cell):
            return cell, f'a code that differs from "{cell[:-1]}"'
    listed = [cell for cell in cells if "," in cell]
    if listed and all(map(_is_run, listed)) and "NNS" in tags(heading.rpartition("_")[2]):
        return listed[0], "a list"
    return None


def _is_run(cell: str) -> bool:
    if not _HUNDREDS.fullmatch(cell):
        return False
    numbers = [*map(int, cell.split(","))]
    return numbers == sorted(set(numbers)) and numbers[-1] - numbers[0] < _NEAR
