"""Writes the facts as rows of subject, relation and object, in CSV, TSV or a workbook."""

import csv
import re
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from artifact_bank.errors import ReasonerError
from artifact_bank.terms import Term, plain
from reasoner.files.delimited import guarded
from reasoner.files.exports.in_force import InForce
from reasoner.files.exports.marks import AUTHOR, TRIPLE_HEADINGS
from reasoner.files.triples import HOLDS, IS_A

_MOST_ROWS, _LONGEST_CELL = 2**20, 32_767
_EXACT_DIGITS = 15


def write_delimited(bank: InForce, path: Path, separator: str) -> int:
    # Without the byte order mark, Excel takes the file for Windows-1252.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer, rows, count = csv.writer(file, delimiter=separator), _rows(bank), 0
        header = (guarded(str(heading)) for heading in next(rows))
        csv.writer(file, delimiter=separator, quoting=csv.QUOTE_ALL).writerow(header)
        for row in rows:
            writer.writerow(guarded(t) if isinstance(t, str) else plain(t) for t in row)
            count += 1
    return count


def write_workbook(bank: InForce, path: Path) -> int:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    rows = list(_rows(bank))
    if len(rows) > _MOST_ROWS or any(len(str(t)) > _LONGEST_CELL for row in rows for t in row):
        raise ReasonerError("The facts are too many or too long for a sheet. Export them as .csv.")
    workbook = Workbook(write_only=True)
    workbook.properties.creator = workbook.properties.lastModifiedBy = AUTHOR
    sheet = workbook.create_sheet("facts")

    def cell(term: Term) -> object:
        if isinstance(term, Fraction) and len(plain(term)) <= _EXACT_DIGITS:
            return float(term)
        (made := WriteOnlyCell(sheet, re.sub(r"[\v\f\x1c-\x1f]", " ", plain(term)))).data_type = "s"
        return made

    for row in rows:
        sheet.append([cell(term) if term != "" else None for term in row])
    workbook.save(path)
    return len(rows) - 1


def _rows(bank: InForce) -> Iterator[list[Term]]:
    """The header, then a row for each fact. Qualifiers have columns of their own."""
    shapes = {(atom.negated, tuple(dict(atom.qualifiers))) for atom, _ in bank.facts()}
    parts = sorted({part for _, own in shapes for part in own})
    holds = [HOLDS] * any(negated for negated, _ in shapes)
    yield [*TRIPLE_HEADINGS, *holds, *parts]
    for atom, _ in bank.triples():
        rest = [atom.relation, *atom.args[1:]] if atom.args[1:] else [IS_A, atom.relation]
        truth = ["no" if atom.negated else "yes"] * len(holds)
        yield [atom.args[0], *rest, *truth, *(dict(atom.qualifiers).get(p, "") for p in parts)]
