"""Where a partial reading stands: a sample of its things, enough to see where it can go on."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from artifact_bank.terms import Term
from reasoner.graph.edges import Edges
from reasoner.graph.running import Runner, TooLarge
from reasoner.graph.schema import SAMPLE, Hop, Range, Schema
from reasoner.graph.steps import Best, Find, Follow, Having, Is, Step, Steps, Total

TYPES = ("type", "kind", "class", "category")


@dataclass(frozen=True, eq=False)
class Spot:
    """With no `things` it stands anywhere. If it is `empty`, they only show its kind of thing."""

    schema: Schema
    things: tuple[Term, ...] | None = None
    whole: bool = False
    empty: bool = False
    is_measure: bool = False

    @cached_property
    def range(self) -> Range:
        return Range(self.things or (), self.is_measure)

    @property
    def hops(self) -> list[Hop]:
        return self._edges[0]

    @property
    def classes(self) -> set[str]:
        return self._edges[1]

    @cached_property
    def kinds(self) -> set[Term]:
        """What kind of thing the graph says they are, by a class or by a relation like `type`."""
        if self.things is None:
            return set()
        typing = (hop.relation for hop in self.hops if hop.forward and hop.relation in TYPES)
        things, edges = self.schema.spelled(self.things), self.schema.knowledge.bank.edges
        stored = (edges(relation, things, forward=True, limit=SAMPLE * 2) for relation in typing)
        return {*self.classes, *(kind for found in stored for _, _, kind in found)}

    def is_like(self, other: Spot) -> bool:
        """Whether both hold one kind of thing, by what the graph says or else by their edges."""
        if self.kinds and other.kinds:
            return not self.kinds.isdisjoint(other.kinds)
        return not set(self.hops).isdisjoint(other.hops)

    @cached_property
    def _edges(self) -> tuple[list[Hop], set[str]]:
        if self.things is None:
            return Hop.both_ways(self.schema.relations), set(self.schema.classes)
        return self.schema.at(self.things)


class Spots:
    def __init__(self, edges: Edges) -> None:
        self._edges = edges
        self._runner = Runner(edges, SAMPLE * 8)
        self._schema = edges.schema
        self._found: dict[Steps, Spot] = {(): Spot(edges.schema)}

    def after(self, steps: Steps) -> Spot:
        if (spot := self._found.get(steps)) is None:
            spot = self._found[steps] = self._next(self.after(steps[:-1]), steps[-1])
        return spot

    def typical(self, hop: Hop) -> Spot:
        """The kind of thing at the end of a hop."""
        return self.after((Follow(hop),))

    def _next(self, spot: Spot, step: Step) -> Spot:
        match step:
            case Find(things):
                return Spot(self._schema, things, whole=True)
            case Follow(hop):
                is_measure = self._schema.range(hop).is_measure
                return replace(self._followed(spot, hop), is_measure=is_measure)
            case Total():
                return spot
        if spot.things is None:
            return Spot(self._schema, self._typical(step))
        if spot.empty or (not spot.whole and not isinstance(step, Is)):
            return spot
        try:
            kept = tuple(self._runner.results((Find(spot.things), step)))
        except TooLarge:
            return replace(spot, whole=False)
        if kept:
            return spot if kept == spot.things else replace(spot, things=kept)
        is_sort = isinstance(step, Is) and not step.negated
        return Spot(
            self._schema, self._typical(step) if is_sort else spot.things, False, spot.whole
        )

    def _followed(self, spot: Spot, hop: Hop) -> Spot:
        typical = self._schema.range(hop).values
        if spot.empty or (spot.things is None and typical):
            return Spot(self._schema, typical, empty=spot.empty)
        edges = self._edges.follow(hop, spot.things, SAMPLE * 2)
        things = tuple(dict.fromkeys(edge.far for edge in edges))
        whole = spot.whole and len(edges) < SAMPLE * 2 and len(things) <= SAMPLE
        return Spot(
            self._schema, things[:SAMPLE] or typical, whole and bool(things), whole and not things
        )

    def _typical(self, step: Is | Having | Best) -> tuple[Term, ...]:
        """Things of the kind that a filter keeps."""
        if isinstance(step, Is):
            stored = self._schema.members(step.name)
            return stored or tuple(self._edges.members(step.name, None))[:SAMPLE]
        assert step.measure.hop
        back = step.measure.hop.back()
        if isinstance(step, Having) and step.joins:
            return self._followed(Spot(self._schema, step.terms), back).things or ()
        return self._followed(Spot(self._schema), back).things or ()
