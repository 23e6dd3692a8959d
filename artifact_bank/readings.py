"""All that an artifact can say: logic, and what people say of answers and of each other."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from typing import TypeAlias

from artifact_bank.form import (
    Constraint,
    Declaration,
    Fact,
    Link,
    Merger,
    Period,
    Program,
    Query,
    Rule,
)
from artifact_bank.tasks import Disregard, Example, Task, TaskRule, Votes
from artifact_bank.terms import Term
from artifact_bank.track import Calibration, Grade


@dataclass(frozen=True, slots=True)
class Rival:
    """One way of reading a corrected question: its score without the lexicon, and its senses."""

    score: float
    senses: str
    right: bool


@dataclass(frozen=True, slots=True)
class Shape:
    """A question's right reading, and its words with a gap for each of `fillers`.

    One that `binds` is the reading of every question with those words.
    """

    words: str
    fillers: tuple[Term, ...]
    reading: Query | tuple[Reading, ...]
    """A query, or the statements of a clingo program."""
    binds: bool = False


@dataclass(frozen=True, slots=True)
class Correction:
    """A person's answer to a question. It overrides when no reasoning reproduced it.

    `rivals` are what the lexicon learns from, about `words`. `grade` is of the outcome before it.
    """

    question: str
    answers: tuple[str, ...]
    choices: tuple[str, ...] = ()
    overrides: bool = False
    shape: Shape | None = None
    words: tuple[str, ...] = ()
    rivals: tuple[Rival, ...] = ()
    grade: Grade | None = None


@dataclass(frozen=True, slots=True)
class Confirmation:
    """What a question should go on giving: its `answers` or, without any, anything but `wrong`.

    It changes no candidate. Without `on`, the question is asked for the current day.
    """

    question: str
    answers: tuple[str, ...]
    choices: tuple[str, ...] = ()
    wrong: tuple[str, ...] = ()
    on: date | None = None
    grade: Grade | None = None


@dataclass(frozen=True, slots=True)
class Trust:
    """The rank of the source or the person of this name."""

    name: str
    level: int


@dataclass(frozen=True, slots=True)
class Expert:
    """A person to defer to. `capacity` is in tickets a day, and `cost` is that of one ticket."""

    name: str
    topics: tuple[str, ...] = ()
    capacity: int | None = None
    cost: float = 0.0
    away: Period | None = None

    def is_in(self, day: date) -> bool:
        return not (self.away and self.away.has(day))


@dataclass(frozen=True, slots=True)
class Rejection:
    """A belief of the model that a person marked as wrong."""

    belief: str


Reading: TypeAlias = (
    Fact
    | Rule
    | Declaration
    | Link
    | Merger
    | Program
    | Correction
    | Confirmation
    | Trust
    | Constraint
    | Rejection
    | Expert
    | Calibration
    | Task
    | Example
    | Votes
    | TaskRule
    | Disregard
)
