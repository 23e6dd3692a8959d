"""Loads a file as a source. Loading it again applies only the difference."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from artifact_bank.artifacts import Artifact, Draft, kind_of
from artifact_bank.errors import ReasonerError
from artifact_bank.supposing import Supposed
from reasoner.english.programs import read_program
from reasoner.english.reader import Reader
from reasoner.files.cells import DATE_ORDERS
from reasoner.files.tables import read_table
from reasoner.files.texts import paragraphs, read_text
from reasoner.progress import shown
from reasoner.teaching.changes import MOST_LISTED, Change, entries
from reasoner.teaching.lessons import read_paragraph
from reasoner.teaching.teacher import Teacher

_TABLES = (".csv", ".tsv", ".tab")
_PROSE = (".txt", ".text", ".md", ".markdown", "")
_PROGRAM = ".lp"
_FEW = 4


@dataclass(frozen=True)
class File:
    path: Path
    text: str
    key: str | None
    dates: str | None

    @classmethod
    def read(cls, path: str | Path, key: str | None, dates: str | None) -> "File":
        path = Path(path)
        if dates not in (None, *DATE_ORDERS):
            raise ReasonerError(f'--dates: "{dates}" will not do. Give dmy or mdy.')
        if path.exists() and path.suffix.lower() not in (*_TABLES, *_PROSE, _PROGRAM):
            raise ReasonerError(
                f"{path}: {path.suffix} files cannot be loaded. "
                f"Save it as .csv, .tsv, .txt, .md or .lp."
            )
        return cls(path, read_text(path), key, dates)


def load(teacher: Teacher, files: list[File], source: str | None) -> Change:
    """Loads the files as one source. Without a name for it, there is one file, which names it."""
    name, place = source or files[0].path.name, str(files[0].path.resolve())
    earlier = [a for a in teacher.knowledge.bank.artifacts(source=name) if a.origin.path]
    if earlier and not source and earlier[0].origin.path != place:
        raise ReasonerError(
            f"{files[0].path}: the source {name} was loaded from {earlier[0].origin.path}. "
            f"Add --source {name} to replace it with this file, or --source with a new "
            f"name to keep both."
        )
    unseen = {_identity(artifact): artifact for artifact in earlier}
    seen: set[object] = set()
    kinds: Counter[str] = Counter()
    moved: dict[int, int | None] = {}

    def fresh(drafts: Iterable[Draft]) -> Iterator[Draft]:
        for draft in drafts:
            if (identity := _identity(draft)) not in seen:
                seen.add(identity)
                kinds[kind_of(draft.reading)] += 1
                if (kept := unseen.pop(identity, None)) is None:
                    yield draft
                elif kept.line != draft.line:
                    moved[kept.id] = draft.line

    read = [_read(teacher, file, earlier) for file in files]
    ids = teacher.writer.add(fresh(draft for _, drafts in read for draft in drafts), name, place)
    if not seen:
        raise ReasonerError(
            f"{files[0].path}: there is nothing in it to load. "
            f"To remove a source, use forget --source."
        )
    if len(unseen) > max(len(earlier) / 2, _FEW) and not source:
        raise ReasonerError(
            f"{files[0].path}: loading it again would remove {len(unseen):,} of its "
            f"{len(earlier):,} artifacts. "
            f"If that is meant, add --source {name}."
        )
    teacher.writer.move(moved)
    teacher.refresh()
    change = teacher.forget(list(unseen.values()))
    bank = teacher.knowledge.bank
    teacher.check_programs(filter(None, map(bank.get, ids)))
    tally = ", ".join(f"{count:,} {kind}{'s' * (count != 1)}" for kind, count in kinds.items())
    remark = (
        f"{name}: read as {' and '.join(dict.fromkeys(what for what, _ in read))}, with {tally}."
    )
    added = entries(filter(None, map(bank.get, islice(ids, MOST_LISTED))), teacher.knowledge.things)
    return replace(
        change, added=added, counts=change.counts | {"added": len(ids)}, remarks=(remark,)
    )


def _identity(artifact: Artifact | Draft) -> object:
    return artifact.reading or artifact.text


def _read(teacher: Teacher, file: File, earlier: list[Artifact]) -> tuple[str, Iterable[Draft]]:
    suffix = file.path.suffix.lower()
    if suffix in _TABLES:
        return read_table(file.path, file.text, file.key, file.dates)
    if suffix == _PROGRAM:
        return "a clingo program", read_program(file.text, str(file.path), teacher.budget())
    return "text", _prose(teacher, file, earlier)


def _prose(teacher: Teacher, file: File, earlier: list[Artifact]) -> list[Draft]:
    """Reads each sentence in the light of those before it, as if they had been taught in turn."""
    unchanged: dict[str | None, Draft] = {artifact.text: artifact.draft() for artifact in earlier}
    supposed = Supposed(teacher.knowledge.bank, ())
    reader = Reader(teacher.knowledge.within(supposed), teacher.writer.author, teacher.today)
    drafts: list[Draft] = []
    for line, paragraph in shown(list(paragraphs(file.text)), f"Reading {file.path.name}"):
        reader.new_paragraph()
        for lesson in read_paragraph(paragraph, reader, line):
            # A reading is fixed when it is taught, so an unchanged sentence keeps its own.
            drafts += (
                replace(unchanged.get(draft.text, draft), line=draft.line)
                for draft in lesson.drafts
            )
            supposed.assume(lesson.drafts)
            reader.knowledge = reader.knowledge.within(supposed)
    return drafts
