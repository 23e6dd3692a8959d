"""A whole bank as JSON Lines: a header with the settings, then one artifact a line."""

import dataclasses
import json
import typing
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby, islice
from types import UnionType
from typing import Any, TextIO

from artifact_bank import codec
from artifact_bank.artifacts import Artifact, Draft, Notation, Origin
from artifact_bank.errors import ReasonerError
from artifact_bank.form import Fact, Program
from artifact_bank.rows import columns
from artifact_bank.snapshot import Snapshot
from reasoner.english.programs import read_program
from reasoner.files.decoding import cleaned
from reasoner.files.documents import object_lines
from reasoner.files.inputs import Input, counted
from reasoner.files.options import Format
from reasoner.files.records import json_lines
from reasoner.settings import Settings
from reasoner.teaching.changes import MOST_LISTED, Change, entries
from reasoner.teaching.teacher import Teacher

MARK, _VERSION = "reasoner_bank", 1
_BATCH = 50_000
_LARGEST_ID = 2**53


def write_backup(bank: Snapshot, file: TextIO) -> int:
    """A line with an origin stands above each run of artifacts that share it."""
    header = {MARK: _VERSION, "settings": bank.settings()}
    file.write(json.dumps(header, ensure_ascii=False) + "\n")
    count = 0
    for origin, artifacts in groupby(bank.artifacts(), lambda artifact: artifact.origin):
        stated = _given(dataclasses.asdict(origin) | {"trust": None})
        file.write(json.dumps({"origin": stated}, ensure_ascii=False))
        file.write("\n")
        for artifact in artifacts:
            fields = {"id": artifact.id, "text": artifact.text, "line": artifact.line}
            start = json.dumps(_given(fields | {"notation": artifact.notation}), ensure_ascii=False)
            file.write(f'{start[:-1]}, "reading": {codec.dumps(artifact.reading)}}}\n')
            count += 1
    return count


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def is_backup(input: Input) -> bool:
    if input.format is not Format.JSON_LINES:
        return False
    return f'"{MARK}"' in next(json_lines(input), (0, ""))[1]


def restore(teacher: Teacher, input: Input, *, is_named: bool) -> Change:
    """Adds the artifacts that the bank lacks. A new bank takes their ids and the settings too."""
    if is_named:
        raise ReasonerError(f"{input.where}: an export keeps its own sources. Leave out --source.")
    writer, first, backup = teacher.writer, teacher.writer.next_id(), _Backup(input)
    lacking, count = filter(_lacks(teacher), backup.artifacts()), 0
    for origin, run in groupby(lacking, lambda artifact: artifact.origin):
        while batch := list(islice(run, _BATCH)):
            backup.check_clingo(teacher)
            writer.restore(origin, ((a.id if first == 1 else None, a.draft()) for a in batch))
            count += len(batch)
    remarks = [
        f"{input.source}: read as an exported bank, with {counted(count, 'artifact')} to add."
    ]
    if backup.settings and first == 1:
        teacher.configure(backup.settings)
        remarks += [f"  Settings: {', '.join(f'{k} = {v}' for k, v in backup.settings.items())}."]
    teacher.arrive(range(first, writer.next_id()))
    bank, things = teacher.knowledge.bank, teacher.knowledge.things
    teacher.check_programs(a for a in bank.artifacts() if a.id >= first)
    added = entries((a for a in bank.artifacts() if a.id >= first), things, min(count, MOST_LISTED))
    return Change(added, counts={"added": count}, remarks=tuple(remarks))


def _lacks(teacher: Teacher) -> Callable[[Artifact], bool]:
    """A file that the bank has is left as it is, since two of its versions must not mix."""
    files: set[str | None] = set()
    lessons = set()
    for artifact in teacher.knowledge.bank.artifacts():
        if artifact.origin.path:
            files.add(artifact.origin.source)
        else:
            lessons.add((artifact.origin.owner, artifact.text, artifact.reading))

    def lacks(artifact: Artifact) -> bool:
        if artifact.origin.path:
            return artifact.origin.source not in files
        return (artifact.origin.owner, artifact.text, artifact.reading) not in lessons

    return lacks


class _Backup:
    def __init__(self, input: Input) -> None:
        self._input = input
        self.settings: dict[str, str] = {}
        self._origin: Origin | None = None
        self._last = 0
        self._clingo: list[str] = []

    def artifacts(self) -> Iterator[Artifact]:
        for line, text in json_lines(self._input):
            if text.count("[") + text.count("{") > 50:
                list(object_lines(text, self._input.where, line, deepest=200))
            try:
                yield from self._read(json.loads(text), line)
            except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError) as error:
                raise ReasonerError(
                    f"{self._input.where}, line {line}: this is not as export wrote it ({error}). "
                    "Mend or remove the line, or export the bank again."
                ) from error

    def check_clingo(self, teacher: Teacher) -> None:
        """Clingo is run from its text, so all that was read gets the checks of any program."""
        texts, self._clingo = dict.fromkeys(self._clingo), []
        if texts:
            read_program("\n".join(texts), f"The clingo in {self._input.where}", teacher.budget())

    def _read(self, fields: dict[str, Any], line: int) -> Iterator[Artifact]:
        if MARK in fields:
            self._read_header(fields)
        elif "origin" in fields:
            self._origin = self._checked(Origin(**fields["origin"]), Origin, line)
        elif self._origin is None:
            raise ValueError("no origin stands above it")
        else:
            reading = codec.loads(json.dumps(fields["reading"]))
            notation = Notation(fields["notation"])
            draft = Draft(reading, fields.get("text"), notation, fields.get("line"))
            self._checked(draft, Draft, line)
            _check_storable(draft)
            self._clingo += [draft.text or ""] * (notation is Notation.CLINGO)
            # Two branches that git has merged may each have used an id.
            self._last = max(self._last + 1, min(int(fields["id"]), _LARGEST_ID))
            yield Artifact(self._last, reading, draft.text, notation, draft.line, self._origin)

    def _read_header(self, fields: dict[str, Any]) -> None:
        if fields[MARK] != _VERSION:
            raise ReasonerError(
                f"{self._input.where}: a newer version of reasoner exported this. "
                "Upgrade teachable-reasoner."
            )
        parsed = Settings.parse(fields["settings"])
        self.settings = {key: str(getattr(parsed, key)) for key in fields["settings"]}

    def _checked(self, value: Any, hint: Any, line: int) -> Any:
        """The value, if it and all that is in it have the types that their classes declare."""
        kind: Any = type(value)
        if (inner := _fit(kind, hint)) is None:
            raise TypeError(f"{str(value)[:40]!r} is out of place")
        if isinstance(value, str) and cleaned(value, self._input.where, line) == "" != value:
            raise ValueError("a text is blank")
        if isinstance(value, Program):
            self._clingo.append(value.text)
        if isinstance(value, tuple):
            hints = [inner[0]] * len(value) if inner[-1] is ... else inner
            for item, own in zip(value, hints, strict=True):
                self._checked(item, own, line)
        elif hasattr(value, "__dataclass_fields__"):
            for name, own in _hints(kind).items():
                self._checked(getattr(value, name), own, line)
        return value


_hints = cache(typing.get_type_hints)


@cache
def _fit(kind: type, hint: Any) -> tuple[Any, ...] | None:
    """The parameters of the first of the hint's types that `kind` is, if there is one."""
    is_union = isinstance(hint, UnionType) or typing.get_origin(hint) is typing.Union
    options = typing.get_args(hint) if is_union else (hint, int) if hint is float else (hint,)
    fitting = (
        option for option in options if issubclass(kind, typing.get_origin(option) or option)
    )
    return next(map(typing.get_args, fitting), None)


def _check_storable(draft: Draft) -> None:
    columns(draft)
    if not draft.text and not (isinstance(draft.reading, Fact) and draft.notation is Notation.DATA):
        raise ValueError("it has no text")
    if isinstance(draft.reading, Program) and draft.notation is not Notation.CLINGO:
        raise ValueError("a program must be in clingo")
