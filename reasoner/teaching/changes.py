"""What a command did to the bank, and artifacts as people see them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from artifact_bank.artifacts import Artifact, ArtifactKind
from artifact_bank.form import Correction
from reasoner.english.describing import reading_of
from reasoner.logic.things import Things
from reasoner.outcomes import Outcome

MOST_LISTED = 100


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
    remarks: tuple[str, ...] = ()
    alternatives: tuple[str, ...] = ()

    @classmethod
    def of(cls, artifact: Artifact, things: Things) -> Entry:
        reading, origin = reading_of(artifact, things), artifact.origin
        text = (
            artifact.reading.question if isinstance(artifact.reading, Correction) else artifact.text
        )
        return cls(
            artifact.id,
            artifact.kind,
            text or reading or "",
            reading,
            origin.source,
            artifact.line,
            origin.author,
            origin.time,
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
class Change:
    """`conflicts` holds the artifacts that tie with an added one.

    `counts` are of the whole change.
    """

    added: tuple[Entry, ...] = ()
    links: tuple[Entry, ...] = ()
    hidden: tuple[Entry, ...] = ()
    removed: tuple[Entry, ...] = ()
    restored: tuple[Entry, ...] = ()
    conflicts: tuple[Entry, ...] = ()
    impact: tuple[str, ...] = ()
    counts: dict[str, int] = field(default_factory=dict)
    remarks: tuple[str, ...] = ()
    outcome: Outcome | None = None

    def __add__(self, other: Change) -> Change:
        lists = {
            name: getattr(self, name) + getattr(other, name)
            for name in (*_ENTRIES, "impact", "remarks")
        }
        counts = {
            key: self.counts.get(key, 0) + other.counts.get(key, 0)
            for key in self.counts | other.counts
        }
        return Change(**lists, counts=counts, outcome=other.outcome or self.outcome)

    def shortened(self) -> Change:
        return replace(self, added=self.added[:MOST_LISTED], removed=self.removed[:MOST_LISTED])

    def to_dict(self) -> dict[str, Any]:
        document: dict[str, Any] = {
            name: [entry.to_dict() for entry in getattr(self, name)] for name in _ENTRIES
        }
        counts = {"added": len(self.added), "removed": len(self.removed)} | self.counts
        document |= {"impact": list(self.impact), "counts": counts, "remarks": list(self.remarks)}
        return document | ({"outcome": self.outcome.to_dict()} if self.outcome else {})


_ENTRIES = ("added", "links", "hidden", "removed", "restored", "conflicts")
