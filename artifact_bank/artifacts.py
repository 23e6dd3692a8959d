"""Artifacts, where they come from, and the entries of a bank's history."""

from dataclasses import dataclass, replace
from enum import StrEnum

from artifact_bank.form import (
    Constraint,
    Correction,
    Declaration,
    Fact,
    Link,
    Program,
    Reading,
    Rejection,
    Rule,
    variables,
)


class ArtifactKind(StrEnum):
    FACT = "fact"
    RULE = "rule"
    NOTE = "note"
    LINK = "link"
    CORRECTION = "correction"
    CONSTRAINT = "constraint"
    REJECTION = "rejection"


TOLD = (ArtifactKind.FACT, ArtifactKind.RULE, ArtifactKind.NOTE, ArtifactKind.LINK)
"""The kinds that say something about the world, and so can be retrieved for a model to read."""


class Notation(StrEnum):
    """How an artifact was written, which decides how loosely its words and names match."""

    ENGLISH = "english"
    CLINGO = "clingo"
    DATA = "data"


@dataclass(frozen=True, slots=True)
class Origin:
    """Who added an artifact, and when. `path` is set when it belongs to a loaded file."""

    author: str
    time: str
    source: str | None = None
    path: str | None = None

    @property
    def owner(self) -> tuple[bool, str]:
        """The source or, for a lesson without one, the person whose word this is."""
        return (True, self.source) if self.source else (False, self.author)


@dataclass(frozen=True, slots=True)
class Draft:
    """An artifact that is not stored yet. A note has no reading, and a file's triple no text."""

    reading: Reading | None
    text: str | None = None
    notation: Notation = Notation.ENGLISH
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Artifact:
    id: int
    reading: Reading | None
    text: str | None
    notation: Notation
    line: int | None
    origin: Origin

    @property
    def kind(self) -> ArtifactKind:
        return kind_of(self.reading)

    @property
    def part_of(self) -> str:
        return self.reading.part_of if isinstance(self.reading, Fact | Rule) else ""

    def draft(self) -> Draft:
        return Draft(self.reading, self.text, self.notation, self.line)


@dataclass(frozen=True, slots=True)
class Revision:
    """One command that changed the bank."""

    number: int
    action: str
    author: str
    time: str
    added: int
    removed: int


def apart(draft: Draft) -> Draft:
    """Without the sentence that it was a part of."""
    reading = draft.reading
    return (
        replace(draft, reading=replace(reading, part_of=""))
        if isinstance(reading, Fact | Rule)
        else draft
    )


def kind_of(reading: Reading | None) -> ArtifactKind:
    match reading:
        case Fact():
            return ArtifactKind.FACT
        case Rule(heads, body=()) if not variables(*heads):
            return ArtifactKind.FACT
        case Rule() | Declaration() | Program():
            return ArtifactKind.RULE
        case Link():
            return ArtifactKind.LINK
        case Correction():
            return ArtifactKind.CORRECTION
        case Constraint():
            return ArtifactKind.CONSTRAINT
        case Rejection():
            return ArtifactKind.REJECTION
    return ArtifactKind.NOTE
