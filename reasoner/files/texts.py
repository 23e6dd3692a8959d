"""Reads a file as text, and finds the paragraphs of prose."""

import re
from collections.abc import Iterator
from pathlib import Path

from artifact_bank.errors import ReasonerError
from artifact_bank.terms import composed

LARGEST_FILE = 2**30

_BULLET = re.compile(r"^\s*(?:[-*+\u2022]|\d{1,3}[.)])\s+")
_HEADING = re.compile(r"^\s*(#{1,6}\s|[-=*_]{3,}\s*$)")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x7f]")
_WRAPPED = 55


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise ReasonerError(
                f"{path}: the file is larger than 1 GB. Split it, and load the parts."
            )
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise ReasonerError(
            f"{path}: {error.strerror}. Check the file's name and permissions."
        ) from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ReasonerError(
            f"{path}, line {line}: this is not UTF-8 text. "
            f'Save it as UTF-8 (in Excel, "CSV UTF-8").'
        ) from error
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise ReasonerError(
            f"{path}, line {line}: it holds the control character {control.group()!a}. "
            "Remove that, or save the file as plain text in UTF-8."
        )
    return composed(text)


def paragraphs(text: str) -> Iterator[tuple[int, str]]:
    """Each paragraph with its line. A line stands alone unless it was plainly wrapped."""
    lines = text.split("\n")
    punctuated = sum(line.rstrip().endswith((".", "!", "?")) for line in lines) * 8 >= sum(
        map(bool, lines)
    )
    start, held = 0, list[str]()
    for number, line in enumerate([*lines, ""], 1):
        skipped = not line.strip() or _HEADING.match(line)
        if held and (
            skipped or _BULLET.match(line) or not (punctuated and _runs_on(held[-1], line))
        ):
            yield start, "\n".join(held)
            held = []
        if not skipped:
            start = start if held else number
            held.append(_BULLET.sub("", line).strip())


def _runs_on(line: str, following: str) -> bool:
    if line.endswith((".", "!", "?")):
        return True
    return len(line) >= _WRAPPED or line.endswith(",") or following.lstrip()[:1].islower()
