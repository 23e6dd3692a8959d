"""Artifacts, and where they come from."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum

from artifact_bank.form import (
    Constraint,
    Declaration,
    Fact,
    Link,
    Merger,
    Period,
    Program,
    Rule,
    variables,
)
from artifact_bank.readings import Confirmation, Correction, Expert, Reading, Rejection, Trust
from artifact_bank.tasks import Disregard, Example, Task, TaskRule, Votes
from artifact_bank.track import Calibration


class ArtifactKind(StrEnum):
    FACT = "fact"
    RULE = "rule"
    NOTE = "note"
    LINK = "link"
    CORRECTION = "correction"
    CONFIRMATION = "confirmation"
    TRUST = "trust"
    CONSTRAINT = "constraint"
    REJECTION = "rejection"
    EXPERT = "expert"
    CALIBRATION = "calibration"
    TASK = "task"
    EXAMPLE = "example"
    VOTES = "votes"


TOLD = (ArtifactKind.FACT, ArtifactKind.RULE, ArtifactKind.NOTE, ArtifactKind.LINK)
"""The kinds that say something about the world, and so can be retrieved for a model to read."""
TESTS = (ArtifactKind.CORRECTION, ArtifactKind.CONFIRMATION)
"""The kinds that are standing tests."""
GOVERNING = (ArtifactKind.TRUST, ArtifactKind.EXPERT, ArtifactKind.CALIBRATION)
"""The kinds that say how the bank is run."""

PERSON_TRUST, FILE_TRUST, MODEL_TRUST = 60, 40, 10
ENGINE = "reasoner"
"""The source of the links that the engine adds by itself."""


class State(StrEnum):
    """Only a live artifact counts. One that waits is kept for a person to approve."""

    LIVE = "live"
    WAITING = "waiting"
    FORGOTTEN = "forgotten"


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
    trust: int = field(default=PERSON_TRUST, compare=False)
    """Its rank in the snapshot that it was read from."""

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
    def is_told(self) -> bool:
        """A task's rule is about its rows alone."""
        return self.kind in TOLD and not isinstance(self.reading, TaskRule | Disregard)

    @property
    def part_of(self) -> str:
        return self.reading.part_of if isinstance(self.reading, Fact | Rule) else ""

    @property
    def period(self) -> Period | None:
        return self.reading.period if isinstance(self.reading, Fact | Rule) else None

    def holds_on(self, day: date) -> bool:
        return (period := self.period) is None or period.has(day)

    def nearest_day(self, day: date) -> date:
        """The day itself if it holds then, or else the first or the last on which it does."""
        period = self.period or Period()
        return min(max(day, period.first or day), period.last or date.max)

    def draft(self) -> Draft:
        return Draft(self.reading, self.text, self.notation, self.line)


def least_trust(artifacts: Iterable[Artifact | None]) -> int:
    """That of the weakest claim. The engine's links only say what words mean."""
    return min((a.origin.trust for a in artifacts if a and a.origin.source != ENGINE), default=0)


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
        case Rule() | Declaration() | Program() | TaskRule() | Disregard():
            return ArtifactKind.RULE
        case Link() | Merger():
            return ArtifactKind.LINK
        case Correction():
            return ArtifactKind.CORRECTION
        case Confirmation():
            return ArtifactKind.CONFIRMATION
        case Trust():
            return ArtifactKind.TRUST
        case Constraint():
            return ArtifactKind.CONSTRAINT
        case Rejection():
            return ArtifactKind.REJECTION
        case Expert():
            return ArtifactKind.EXPERT
        case Calibration():
            return ArtifactKind.CALIBRATION
        case Task():
            return ArtifactKind.TASK
        case Example():
            return ArtifactKind.EXAMPLE
        case Votes():
            return ArtifactKind.VOTES
    return ArtifactKind.NOTE
