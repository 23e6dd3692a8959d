"""A bank's history in words."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass
from itertools import chain, islice
from typing import Any

from artifact_bank.artifacts import Artifact, State
from artifact_bank.history import History, Revision
from reasoner.logic.knowledge import Knowledge
from reasoner.teaching.changes import Entry

_SHOWN = 5
_FATES = {State.LIVE: "restored", State.WAITING: "waiting", State.FORGOTTEN: "removed"}


@dataclass(frozen=True)
class Event:
    """What a change did to an artifact: `added`, `removed`, `restored` or `waiting`."""

    what: str
    id: int
    text: str


@dataclass(frozen=True)
class Record(Revision):
    """A change, with its first few events, and the settings that it gave new values."""

    events: tuple[Event, ...]
    settings: dict[str, str | None]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def chronicle(knowledge: Knowledge, id: int | None, last: int | None) -> list[Record]:
    """Every change, or those to all versions of one artifact."""
    history = knowledge.bank.history
    versions = None if id is None else history.versions(id)
    records = []
    for revision in history.revisions(versions)[-(last or 0) :]:
        told = _events(revision, versions, history)
        events = (Event(what, a.id, Entry.of(a, knowledge.things).text) for what, a in told)
        settings = {each.key: each.new for each in history.adjustments(revision.number)}
        records.append(Record(**asdict(revision), events=tuple(events), settings=settings))
    return records


def _events(
    revision: Revision, ids: Collection[int] | None, history: History
) -> Iterator[tuple[str, Artifact]]:
    moved = ((_FATES[move.new], move.artifact) for move in history.moves(revision.number, ids))
    added = (("added", artifact) for artifact in history.added(revision.number, ids))
    events = {event[1].id: event for event in chain(islice(added, _SHOWN), islice(moved, _SHOWN))}
    return (events[id] for id in sorted(events))
