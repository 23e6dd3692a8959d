"""Parses JSON and checks XML, within the limits of nesting, and with lines for their errors."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any
from xml.parsers import expat

from artifact_bank.errors import ReasonerError
from reasoner.files.inputs import Input
from reasoner.files.limits import DEEPEST, check_depth
from reasoner.files.scalars import number_of

_BRACKETS = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|([][{}\n])')
_LONGEST_ENTITY = 1000
_MORE_RECORDS = "If the file has one record a line, add --format jsonl."
_STRICT = "JSON allows no comments, no single quotes and no comma after the last item."


class Record(dict[str, Any]):
    """A JSON object, with the line on which it opens."""

    line = 0


def parse_json(text: str, where: str, first: int = 1) -> Any:
    """Numbers come as exact cells."""
    if not text.strip():
        return []
    lines = iter(list(object_lines(text, where, first)))

    def record(pairs: list[tuple[str, Any]]) -> Record:
        (made := Record(pairs)).line = next(lines)
        if len(made) < len(pairs):
            [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
            raise ReasonerError(f'{where}, line {made.line}: "{name}" is given twice. Remove one.')
        return made

    numbers = dict.fromkeys(("parse_float", "parse_int", "parse_constant"), number_of)
    try:
        return json.loads(text, object_pairs_hook=record, strict=True, **numbers)  # type: ignore[arg-type]
    except json.JSONDecodeError as error:
        raise ReasonerError(
            f"{where}, line {first + error.lineno - 1}, column {error.colno}: {error.msg}. "
            + (_MORE_RECORDS if error.msg == "Extra data" else _STRICT)
        ) from error
    except ArithmeticError as error:
        raise ReasonerError(f"{where}: a number is out of range. Put it in quotes.") from error


def object_lines(text: str, where: str, line: int = 1, deepest: int = DEEPEST) -> Iterator[int]:
    """The line on which each JSON object opens, in the order in which they close."""
    opened: list[int] = []
    for match in _BRACKETS.finditer(text):
        if (mark := match[1]) == "\n":
            line += 1
        elif mark in ("[", "{"):
            opened.append(line)
            check_depth(where, line, len(opened), deepest)
        elif mark and opened and (start := opened.pop()) and mark == "}":
            yield start


def check_xml(input: Input) -> tuple[Counter[str], str | None]:
    """Refuses what is ill-formed, too deep or built from other files.

    Returns the counts of the elements, and the encoding that the file declares.
    """
    scan = _Scan(input.where)
    try:
        with input.path.open("rb") as file:
            scan.parser.ParseFile(file)
    except (expat.ExpatError, ValueError, LookupError) as error:
        problem = expat.ErrorString(scan.parser.ErrorCode) or error
        raise ReasonerError(
            f"{input.where}, line {scan.parser.ErrorLineNumber}: {problem}. "
            "Correct the XML there or, if the file is in another syntax, add --format."
        ) from error
    return scan.elements, scan.encoding


class _Scan:
    def __init__(self, where: str) -> None:
        self._where, self._depth = where, 0
        self._entities: dict[str, int] = {}
        self.elements: Counter[str] = Counter()
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler, self.parser.EndElementHandler = self._start, self._end
        self.parser.EntityDeclHandler = self._declare
        self.encoding: str | None = None
        self.parser.XmlDeclHandler = self._open

    def _open(self, _: object, encoding: str | None, __: object) -> None:
        self.encoding = encoding

    def _start(self, name: str, _: object) -> None:
        self.elements[name.rpartition(":")[2]] += 1
        self._depth += 1
        check_depth(self._where, self.parser.CurrentLineNumber, self._depth)

    def _end(self, _: str) -> None:
        self._depth -= 1

    def _declare(self, name: str, _: object, value: str | None, *__: object) -> None:
        used = re.findall(r"&([^;&]+);", value or "")
        self._entities[name] = len(value or "") + sum(self._entities.get(n, 0) for n in used)
        if value is None or self._entities[name] > _LONGEST_ENTITY:
            raise ReasonerError(
                f"{self._where}, line {self.parser.CurrentLineNumber}: the entity {name} is "
                f"another file, or over {_LONGEST_ENTITY:,} characters. Write its text in place."
            )
