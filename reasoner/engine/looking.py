"""The methods that look at a bank, or write it out."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from artifact_bank.artifacts import ArtifactKind, State
from artifact_bank.errors import ReasonerError
from reasoner.engine.core import LONGEST_QUESTION, Core, stored
from reasoner.graph.edges import Edges
from reasoner.graph.schema import Schema
from reasoner.logic.limits import Budget, LimitReached
from reasoner.logic.programs import NoAnswerSet
from reasoner.teaching.changes import Entry, entries
from reasoner.texts import check_text

if TYPE_CHECKING:
    from networkx import MultiDiGraph

    from reasoner.files.exports.exporting import Export
    from reasoner.graph.exploring import Overview, Profile


class Looking(Core):
    def list(
        self,
        *,
        kind: str | None = None,
        source: str | None = None,
        search: str | None = None,
        waiting: bool = False,
        limit: int | None = None,
    ) -> tuple[Entry, ...]:
        """The live artifacts, or those that wait for approval, oldest first."""
        if kind not in (None, *ArtifactKind):
            raise ReasonerError(
                f'There is no kind "{kind}". The kinds are {", ".join(ArtifactKind)}.'
            )
        with self._reading() as (knowledge, _):
            found = knowledge.bank.artifacts(kind, source, search, waiting=waiting)
            return entries(found, knowledge.things, limit)

    def show(self, id: int) -> Entry:
        """An artifact. Its remarks say why it does not count today, if it does not."""
        from reasoner.logic.contests import outranking

        with self._reading() as (knowledge, settings):
            artifact, today = stored(knowledge.bank, id, State.LIVE, State.WAITING), date.today()
            winners = outranking(artifact, knowledge, Budget.of(settings), today)
            remarks = [f"It is hidden by #{winner.id}." for winner in winners[:1]]
            remarks += [] if knowledge.bank.get(id) else ["It waits for approval."]
            remarks += [] if artifact.holds_on(today) else ["It does not hold today."]
            return replace(Entry.of(artifact, knowledge.things), remarks=tuple(remarks))

    def about(self, name: str) -> tuple[Profile, ...]:
        """What is known of a thing, or of each of its namesakes."""
        from reasoner.graph.exploring import profiles

        with self._exploring() as edges:
            return profiles(check_text(name, "name", LONGEST_QUESTION), edges)

    def schema(self) -> Overview:
        """The relations and classes, with counts."""
        from reasoner.graph.exploring import overview

        with self._exploring() as edges:
            return overview(edges)

    def export(self, file: str | Path, *, format: str | None = None) -> Export:
        """Writes the bank out, in the format that the extension names."""
        from reasoner.files.exports.exporting import export
        from reasoner.files.exports.in_force import InForce

        with self._reading() as current:
            return export(InForce(*current), self._bank.sources, file, format)

    def to_networkx(self) -> MultiDiGraph[str]:
        """The facts in force, as a graph that `load` takes."""
        from reasoner.files.exports.in_force import InForce
        from reasoner.files.exports.networks import to_networkx

        with self._reading() as current:
            return to_networkx(InForce(*current))

    @contextmanager
    def _exploring(self) -> Iterator[Edges]:
        with self._reading() as (knowledge, settings):
            try:
                yield Edges(knowledge.kept(Schema), Budget.of(settings), date.today())
            except (LimitReached, NoAnswerSet) as error:
                raise ReasonerError(
                    "The bank's rules could not be worked out within its limits. "
                    "`list --search NAME` shows the stated facts."
                ) from error
