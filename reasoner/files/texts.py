"""Reads prose into facts, rules and notes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from artifact_bank.artifacts import Draft
from artifact_bank.supposing import Supposed
from reasoner.english.reader import Reader
from reasoner.files.decoding import whole_text
from reasoner.files.inputs import gathered
from reasoner.files.options import Options
from reasoner.progress import shown
from reasoner.teaching.lessons import read_paragraph
from reasoner.teaching.teacher import Teacher

_BULLET = re.compile(r"^\s*(?:[-*+\u2022]|\d{1,3}[.)])\s+")
_HEADING = re.compile(r"^\s*(#{1,6}\s|[-=*_]{3,}\s*$)")
_WRAPPED = 55


def read_text(path: Path) -> str:
    with gathered([path], None, Options(format="txt")) as found:
        return whole_text(found.inputs[0])


def read_prose(text: str, source: str, teacher: Teacher) -> list[Draft]:
    """Reads each sentence in the light of those before it, as if they had been taught in turn."""
    bank = teacher.knowledge.bank
    unchanged = {a.text: a.draft() for a in bank.artifacts(source=source) if a.origin.path}
    supposed = Supposed(bank, ())
    reader = Reader(teacher.knowledge.within(supposed), teacher.writer.author, teacher.today)
    drafts: dict[object, Draft] = {}
    for line, paragraph in shown(list(paragraphs(text)), f"Reading {source}"):
        reader.new_paragraph()
        for lesson in read_paragraph(paragraph, reader, line):
            for draft in lesson.drafts:
                # A reading is fixed when it is taught, so an unchanged sentence keeps its own.
                kept = replace(unchanged.get(draft.text, draft), line=draft.line)
                drafts.setdefault(kept.reading or kept.text, kept)
            supposed.assume(lesson.drafts)
            reader.knowledge = reader.knowledge.within(supposed)
    return list(drafts.values())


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
