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
_FENCE = re.compile(r"(?m)^```\w*$")
_LONGEST_ENTITY = 1000


class Record(dict[str, Any]):
    """A JSON object, with the line on which it opens."""

    line = 0


def parse_json(text: str, where: str, first: int = 1) -> Any:
    """Numbers come as exact cells."""
    text = _FENCE.sub("", text) if text.startswith("```") else text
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
        remedy = (
            "If the file has one record a line, add --format jsonl."
            if error.msg == "Extra data"
            else "JSON allows no comments, no single quotes and no comma after the last item."
        )
        raise ReasonerError(
            f"{where}, line {first + error.lineno - 1}, column {error.colno}: {error.msg}. {remedy}"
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


def check_xml(input: Input) -> Counter[str]:
    """Refuses what is ill-formed, too deep or built from other files. Counts the elements."""
    parser, depth, elements = expat.ParserCreate(), 0, Counter[str]()

    def start(name: str, _: object) -> None:
        nonlocal depth
        elements[name.rpartition(":")[2]] += 1
        check_depth(input.where, parser.CurrentLineNumber, depth := depth + 1)

    def end(_: str) -> None:
        nonlocal depth
        depth -= 1

    def declare(name: str, _: object, value: str | None, *__: object) -> None:
        sizes[name] = _expanded_size(value, sizes)
        if sizes[name] > _LONGEST_ENTITY:
            raise ReasonerError(
                f"{input.where}, line {parser.CurrentLineNumber}: the entity {name} is another "
                f"file, or longer than {_LONGEST_ENTITY:,} characters. Write its text in place."
            )

    sizes: dict[str, int] = {}
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.EntityDeclHandler = declare
    try:
        with input.path.open("rb") as file:
            parser.ParseFile(file)
    except (expat.ExpatError, ValueError, LookupError) as error:
        problem = expat.ErrorString(parser.ErrorCode) or error
        raise ReasonerError(
            f"{input.where}, line {parser.ErrorLineNumber}: {problem}. "
            "Correct the XML there or, if the file is in another syntax, add --format."
        ) from error
    return elements


def _expanded_size(value: str | None, sizes: dict[str, int]) -> int:
    if value is None:
        return _LONGEST_ENTITY + 1
    return len(value) + sum(sizes.get(name, 0) for name in re.findall(r"&([^;&]+);", value))
