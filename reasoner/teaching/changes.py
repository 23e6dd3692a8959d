"""What a command did to the bank, and artifacts as people see them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import islice
from typing import Any

from artifact_bank.artifacts import Artifact, ArtifactKind
from artifact_bank.readings import Confirmation, Correction
from reasoner.english.describing import reading_of
from reasoner.logic.things import Things
from reasoner.outcomes import Outcome

MOST_LISTED = 100
MOST_FOLLOWED = 2000
"""For a change of more artifacts, looking at everything is quicker than following each."""


@dataclass(frozen=True)
class Entry:
    """An artifact in words. `remarks` and `alternatives` come with the change that added it."""

    id: int
    kind: ArtifactKind
    text: str
    reading: str | None
    source: str | None
    line: int | None
    author: str
    time: str
    trust: int
    remarks: tuple[str, ...] = ()
    alternatives: tuple[str, ...] = ()

    @classmethod
    def of(cls, artifact: Artifact, things: Things) -> Entry:
        reading, origin = reading_of(artifact, things), artifact.origin
        test = artifact.reading if isinstance(artifact.reading, Correction | Confirmation) else None
        text = test.question if test else artifact.text
        return cls(
            artifact.id,
            artifact.kind,
            text or reading or "",
            reading,
            origin.source,
            artifact.line,
            origin.author,
            origin.time,
            origin.trust,
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            key: list(value) if isinstance(value, tuple) else value
            for key, value in vars(self).items()
            if value != ()
        }


def entries(
    artifacts: Iterable[Artifact], things: Things, limit: int | None = None
) -> tuple[Entry, ...]:
    return tuple(Entry.of(artifact, things) for artifact in islice(artifacts, limit))


@dataclass(frozen=True)
class Conflict:
    """Two claims that tie, and artifacts that give both, of which none can be left out."""

    text: str
    artifacts: tuple[Entry, ...]

    def to_dict(self) -> dict[str, Any]:
        ids, listed = [a.id for a in self.artifacts], [a.to_dict() for a in self.artifacts]
        return {"text": self.text, "ids": ids, "artifacts": listed}


@dataclass(frozen=True)
class Impact:
    """A standing test whose outcome a change altered. It is `broken`, `mended` or `changed`."""

    test: int
    question: str
    status: str
    expected: str
    before: str
    after: str

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Repair:
    """Changes that were tried, and gave the right answer. `breaks` lists other tests' questions."""

    text: str
    forget: tuple[int, ...]
    edit: tuple[tuple[int, str], ...]
    teach: tuple[str, ...]
    replace: bool
    breaks: tuple[str, ...]


@dataclass(frozen=True)
class Diagnosis:
    """`fault` is `misread`, `wrong` (a fact or a rule) or `missing`. The best repair is first."""

    fault: str
    text: str
    repairs: tuple[Repair, ...] = ()


@dataclass(frozen=True)
class Change:
    """`tests` are those that the engine added, and `waiting` what is kept for approval.

    `counts` are of the whole change, and `closed` are the tickets that it closed.
    """

    added: tuple[Entry, ...] = ()
    links: tuple[Entry, ...] = ()
    tests: tuple[Entry, ...] = ()
    waiting: tuple[Entry, ...] = ()
    hidden: tuple[Entry, ...] = ()
    removed: tuple[Entry, ...] = ()
    restored: tuple[Entry, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    impact: tuple[Impact, ...] = ()
    counts: dict[str, int] = field(default_factory=dict)
    closed: tuple[int, ...] = ()
    remarks: tuple[str, ...] = ()
    diagnosis: Diagnosis | None = None
    outcome: Outcome | None = None
    dry_run: bool = False

    def __add__(self, other: Change) -> Change:
        lists = {
            name: getattr(self, name) + getattr(other, name)
            for name in (*_LISTS, "closed", "remarks")
        }
        counts = {key: self.count(key) + other.count(key) for key in self.counts | other.counts}
        diagnosis, outcome = other.diagnosis or self.diagnosis, other.outcome or self.outcome
        return Change(**lists, counts=counts, diagnosis=diagnosis, outcome=outcome)

    def count(self, name: str) -> int:
        return self.counts.get(name, len(getattr(self, name, ())))

    def shortened(self) -> Change:
        return replace(self, added=self.added[:MOST_LISTED], removed=self.removed[:MOST_LISTED])

    def to_dict(self) -> dict[str, Any]:
        document: dict[str, Any] = {
            name: [item.to_dict() for item in getattr(self, name)] for name in _LISTS
        }
        counts = {"added": len(self.added), "removed": len(self.removed)} | self.counts
        document |= {"counts": counts, "remarks": list(self.remarks)}
        document |= {"closed": list(self.closed)} if self.closed else {}
        document |= {"dry_run": True} if self.dry_run else {}
        document |= {"diagnosis": asdict(self.diagnosis)} if self.diagnosis else {}
        return document | ({"outcome": self.outcome.to_dict()} if self.outcome else {})


def listing(name: str, artifacts: Sequence[Artifact], things: Things) -> Change:
    """A change with the first of some artifacts in one of its lists, and the count of all."""
    listed: dict[str, Any] = {name: entries(artifacts, things, MOST_LISTED)}
    return Change(**listed, counts={name: len(artifacts)}) if artifacts else Change()


_LISTS = (
    "added",
    "links",
    "tests",
    "waiting",
    "hidden",
    "removed",
    "restored",
    "conflicts",
    "impact",
)
