"""Questions, the evidence found for them, and their outcomes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from datetime import date
from enum import StrEnum
from typing import Any, ClassVar, TypeAlias
from zlib import crc32

from artifact_bank.form import Atom, Query
from artifact_bank.track import Grade
from reasoner.confidence import Route, Sign

_NEEDS = 2**20


class Via(StrEnum):
    PROOF = "proof"
    MODEL = "model"


class Basis(StrEnum):
    PROOF = "proof"
    TEXT = "text"
    MODEL = "model"
    CORRECTION = "correction"
    EXAMPLES = "examples"


class Reason(StrEnum):
    UNKNOWN = "unknown"
    AMBIGUOUS = "ambiguous"
    CONFLICT = "conflict"
    UNSURE = "unsure"
    LIMIT = "limit"
    DEMANDED = "demanded"
    """A task's rule demands a person."""


@dataclass(frozen=True)
class Question:
    text: str
    speaker: str
    on: date
    choices: tuple[str, ...] = ()
    via: Via | None = None
    guess: bool = False
    logic: bool = False
    missing: str | None = None
    """A value whose absence from the answer is to be explained."""
    whole: bool = False
    """Its outcome is to show the steps of its reading, and the graph around its answer."""


@dataclass(frozen=True)
class Step:
    """One claim of a rationale.

    `by` words the rule that gave it, and `role` marks a side remark or a step that a model took.
    Only such a step has a `confidence`, and only the model's own belief an id in `belief`.
    """

    text: str
    artifact: int | None = None
    because: tuple[Step, ...] = ()
    by: str | None = None
    role: str | None = None
    confidence: float | None = None
    belief: str | None = None
    why: str | None = None
    """What an outranked step lost by."""

    @property
    def id(self) -> int | str | None:
        """What `correct --wrong` takes."""
        return self.artifact or self.belief

    def walk(self) -> Iterator[Step]:
        """This step and all beneath it."""
        yield self
        for step in self.because:
            yield from step.walk()

    def to_dict(self) -> dict[str, Any]:
        named = {
            "id": self.belief,
            "by": self.by,
            "role": self.role,
            "why": self.why,
            "confidence": self.confidence,
        }
        extras = {key: value for key, value in named.items() if value}
        because = [step.to_dict() for step in self.because]
        return {"text": self.text, "artifact": self.artifact, **extras, "because": because}


@dataclass(frozen=True)
class Action:
    """One numbered step of a reading, with the first of the `size` results that it leaves."""

    verb: str
    text: str
    results: tuple[str, ...]
    size: int


@dataclass(frozen=True)
class Arc:
    subject: str
    relation: str
    object: str
    cited: bool


@dataclass(frozen=True, kw_only=True)
class Grounds:
    """What evidence and outcomes have in common."""

    confidence: float = 0.0
    basis: Basis | None = None
    route: Route | None = field(default=None, repr=False)
    signs: tuple[Sign, ...] = field(default=(), repr=False, compare=False)
    reading: str | None = None
    program: str | None = None
    cites: tuple[int, ...] = ()
    rationale: Step | None = None
    options: tuple[str, ...] = ()
    advice: str | None = None
    steps: tuple[Action, ...] = ()
    neighbourhood: tuple[Arc, ...] = ()
    query: Query | None = field(default=None, repr=False, compare=False)
    """The reading, in the logic form."""
    lacking: tuple[Atom, ...] = field(default=(), repr=False, compare=False)
    """The fewest facts that would settle it."""
    strange: tuple[str, ...] = field(default=(), repr=False, compare=False)
    """The keys of the words whose meaning the bank would have to be taught."""


@dataclass(frozen=True, kw_only=True)
class Evidence(Grounds):
    """The best candidate for an answer. `obstacle` says why it cannot be one, however confident."""

    values: tuple[str, ...] = ()
    obstacle: Reason | None = None
    stake: float = 1.0
    """How many usual errors it would be worth, if it were wrong."""
    hope: Evidence | None = None
    """The guess with all that it would rest on, for the gate to accept if it is likely enough."""


@dataclass(frozen=True, kw_only=True)
class _Outcome(Grounds):
    status: ClassVar[str]
    question: str
    novelty: float = 0.0
    ambiguity: float = 0.0
    grade: Grade | None = field(default=None, repr=False)
    """What the track record would get, if someone judged it."""
    why: str | None = None
    """Why it is unsure, in words."""
    warning: str | None = None

    @property
    def is_parsed(self) -> bool:
        """Whether it is a proof of a reading that no ranking chose."""
        return self.route in (Route.PARSED, Route.ABSENCE)

    @property
    def needs(self) -> tuple[int, ...]:
        """Stands for the lessons that it lacks, in numbers too short to give their words away."""
        lacking = (
            f"{a.relation} {[t for t in a.terms if isinstance(t, str)]}" for a in self.lacking
        )
        named = (*lacking, *self.strange)
        return tuple(sorted({crc32(text.encode()) % _NEEDS for text in named}))

    def to_dict(self) -> dict[str, Any]:
        return {
            "question": self.question,
            "status": self.status,
            "values": list(getattr(self, "values", ())),
            "guess": list(getattr(self, "guess", ())),
            "confidence": self.confidence,
            "novelty": self.novelty,
            "ambiguity": self.ambiguity,
            "basis": self.basis,
            "reason": getattr(self, "reason", None),
            "reading": self.reading,
            "cites": list(self.cites),
            "rationale": self.rationale and self.rationale.to_dict(),
            "options": list(self.options),
            "why": self.why,
            "advice": self.advice,
            "warning": self.warning,
            "program": self.program,
            "steps": [asdict(step) | {"results": list(step.results)} for step in self.steps],
            "neighbourhood": [asdict(arc) for arc in self.neighbourhood],
        }


@dataclass(frozen=True, kw_only=True)
class Answered(_Outcome):
    status: ClassVar[str] = "answered"
    values: tuple[str, ...]
    guess: tuple[str, ...] = field(default=(), init=False)
    reason: None = field(default=None, init=False)


@dataclass(frozen=True, kw_only=True)
class Abstained(_Outcome):
    status: ClassVar[str] = "abstained"
    reason: Reason
    guess: tuple[str, ...] = ()
    values: tuple[str, ...] = field(default=(), init=False)


@dataclass(frozen=True, kw_only=True)
class Deferred(_Outcome):
    """`panel` is all who were given the ticket, and `expert` the first of them."""

    status: ClassVar[str] = "deferred"
    reason: Reason
    ticket: int
    panel: tuple[str, ...]
    guess: tuple[str, ...] = ()
    values: tuple[str, ...] = field(default=(), init=False)

    @property
    def expert(self) -> str:
        return self.panel[0]

    def to_dict(self) -> dict[str, Any]:
        given = {"expert": self.expert, "ticket": self.ticket, "panel": list(self.panel)}
        return super().to_dict() | given


Outcome: TypeAlias = Answered | Abstained | Deferred
