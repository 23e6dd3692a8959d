"""Runs steps a whole set at a time, and keeps the trail of edges to each result."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import takewhile
from typing import Any, TypeAlias

from artifact_bank.terms import Term
from reasoner.graph.edges import Edge, Edges, Ground
from reasoner.graph.schema import Hop
from reasoner.graph.steps import Best, Find, Follow, Having, Is, Measure, Step, Steps, Total
from reasoner.logic import arithmetic
from reasoner.logic.instances import Proof

Trail: TypeAlias = "tuple[Trail | Ground | None, ...]"
"""Nested grounds, oldest first. None marks an edge in dispute."""

_HUB = 1000


class TooLarge(Exception):
    """A hop has more edges than the runner was asked to follow."""


@dataclass
class Stage:
    """What some steps lead to, best first. Before any step there are no `things`, but anything."""

    things: dict[Term, Trail] | None = None
    left: tuple[frozenset[Term], ...] = ()
    """The things from which each hop so far set out."""
    followed: list[tuple[Term, Trail]] = field(default_factory=list)
    """The values of the last hop, one for each edge."""


class Runner:
    """Remembers each stage, since a question's readings share their first steps."""

    def __init__(self, edges: Edges, largest: int = -1) -> None:
        self._edges = edges
        self._largest = largest
        self._stages: dict[Steps, Stage] = {(): Stage()}
        self._too_large: set[Steps] = set()

    def results(self, steps: Steps) -> dict[Term, Trail]:
        return self._stage(self._around_a_hub(steps)).things or {}

    def _around_a_hub(self, steps: Steps) -> Steps:
        """A join of two names starts from the one with few edges."""
        match steps:
            case (Find(things), Follow(hop), *rest) if Follow(hop.back(), others=True) not in rest:
                filters = takewhile(lambda step: isinstance(step, Is | Having), rest)
                for join in (step for step in filters if isinstance(step, Having)):
                    if (other := join.joins) and self._is_smaller(
                        other.back(), join.terms, hop, things
                    ):
                        rest.remove(join)
                        swapped = Having(Measure(hop.back()), things)
                        return (Find(join.terms), Follow(other.back()), swapped, *rest)
        return steps

    def _is_smaller(
        self, hop: Hop, things: Collection[Term], other: Hop, others: Collection[Term]
    ) -> bool:
        fewer = self._edges.are_fewer
        return not fewer(other, others, _HUB) and fewer(hop, things, _HUB)

    def _stage(self, steps: Steps) -> Stage:
        if steps in self._too_large:
            raise TooLarge
        if steps not in self._stages:
            self._too_large.add(steps)
            self._stages[steps] = self._run(steps[-1], self._stage(steps[:-1]))
            self._too_large.remove(steps)
        return self._stages[steps]

    def _run(self, step: Step, stage: Stage) -> Stage:
        match step:
            case Find(things):
                return Stage(dict.fromkeys(things, ()))
            case Follow():
                return self._follow(step, stage)
            case Total(op):
                return Stage(_total(op, stage))
            case Is():
                kept = self._members(step, stage.things)
            case Having():
                kept = self._having(step, stage.things)
            case Best():
                kept = self._best(step, stage.things)
        return Stage(kept, stage.left, [pair for pair in stage.followed if pair[0] in kept])

    def _follow(self, step: Follow, stage: Stage) -> Stage:
        things = stage.things or {}
        leaving = self._leaving(step.hop, stage.things)
        followed: list[tuple[Term, Trail]] = [
            (edge.far, (things.get(near, ()), edge.ground))
            for near in (leaving if stage.things is None else things)
            for edge in leaving.get(near, ())
        ]
        came_from = stage.left[-1] if stage.left else frozenset()
        reached: dict[Term, Trail] = {}
        # What lies on the way back to the start is the least news, so it comes last.
        for far, trail in sorted(followed, key=lambda pair: pair[0] in came_from):
            if not (step.others and far in came_from):
                reached.setdefault(far, trail)
        return Stage(reached, (*stage.left, frozenset(things)), followed)

    def _members(self, step: Is, things: dict[Term, Trail] | None) -> dict[Term, Trail]:
        members = self._edges.members(step.name, things)
        if things is None:
            return {thing: (ground,) for thing, ground in members.items()}
        if step.negated:
            return {thing: trail for thing, trail in things.items() if thing not in members}
        return {t: (trail, members[t]) for t, trail in things.items() if t in members}

    def _having(self, step: Having, things: dict[Term, Trail] | None) -> dict[Term, Trail]:
        bounds: list[tuple[Any, Trail]] = [(term, ()) for term in step.terms]
        if step.likewise:
            bounds = self._measures(step.measure, {step.terms[0]: ()})[step.terms[0]]
        kept: dict[Term, Trail] = {}
        for thing, measures in self._measures(step.measure, things, step).items():
            met = [
                (trail, theirs)
                for value, trail in measures
                for bound, theirs in (bounds if step.terms else [(value, ())])
                if not step.terms or arithmetic.compare(step.op, value, bound)
            ]
            before = things[thing] if things else ()
            if met and not step.negated:
                kept[thing] = (before, *met[0])
            elif step.negated and not met and bool(measures) == bool(step.terms):
                kept[thing] = (before, *(trail for _, trail in measures))
        return kept

    def _best(self, step: Best, things: dict[Term, Trail] | None) -> dict[Term, Trail]:
        measures = self._measures(step.measure, things)
        values = [value for own in measures.values() for value, _ in own]
        if (best := arithmetic.aggregate(step.op, values)) is None:
            return {}
        before = things or {}
        trails = {
            thing: (before.get(thing, ()), *(trail for _, trail in own))
            for thing, own in measures.items()
            if own
        }
        field = tuple(trails.values())
        return {
            thing: (trails[thing], field)
            for thing, own in measures.items()
            if any(arithmetic.compare("=", value, best) for value, _ in own)
        }

    def _measures(
        self, measure: Measure, things: dict[Term, Trail] | None, test: Having | None = None
    ) -> dict[Term, list[tuple[Any, Trail]]]:
        if measure.hop is None:
            return {thing: [(thing, ())] for thing in things or ()}
        if test and self._is_narrower(test, things):
            edges = self._leaving_edges(measure.hop.back(), test.terms)
            leaving = _by_near(Edge(edge.far, edge.near, edge.ground) for edge in edges)
        else:
            leaving = self._leaving(measure.hop, things)
        if measure.among:
            values = {edge.far for edges in leaving.values() for edge in edges}
            members = self._edges.members(measure.among, values)
            leaving = {t: [e for e in edges if e.far in members] for t, edges in leaving.items()}
        own = {thing: leaving.get(thing, []) for thing in (leaving if things is None else things)}
        if not measure.counted:
            return {t: [(edge.far, (edge.ground,)) for edge in edges] for t, edges in own.items()}
        return {
            thing: [(Fraction(len(edges)), tuple(e.ground for e in edges))]
            for thing, edges in own.items()
        }

    def _is_narrower(self, test: Having, things: dict[Term, Trail] | None) -> bool:
        """Whether a join has fewer edges at the names that it asks for than at the things."""
        if not (hop := test.joins):
            return False
        return things is None or self._edges.are_fewer(hop.back(), test.terms, len(things))

    def _leaving(self, hop: Hop, things: dict[Term, Trail] | None) -> dict[Term, list[Edge]]:
        return _by_near(self._leaving_edges(hop, things))

    def _leaving_edges(self, hop: Hop, things: Collection[Term] | None) -> list[Edge]:
        edges = self._edges.follow(hop, things, self._largest)
        if 0 < self._largest <= len(edges):
            raise TooLarge
        return edges


def _by_near(edges: Iterable[Edge]) -> dict[Term, list[Edge]]:
    """An edge that two sources state is one edge."""
    grouped: dict[Term, dict[Term, Edge]] = defaultdict(dict)
    for edge in edges:
        grouped[edge.near].setdefault(edge.far, edge)
    return {near: list(own.values()) for near, own in grouped.items()}


def _total(op: str, stage: Stage) -> dict[Term, Trail]:
    if op == "count":
        things = stage.things or {}
        return {Fraction(len(things)): tuple(things.values())}
    values: list[Any] = [value for value, _ in stage.followed]
    total = arithmetic.aggregate(op, values) if values else None
    return {} if total is None else {total: tuple(trail for _, trail in stage.followed)}


def grounds_of(trail: Trail) -> Iterator[Ground | None]:
    """Trails share their beginnings, and each shared part is walked once."""
    waiting: list[Any] = [trail]
    seen: set[int] = set()
    while waiting:
        part = waiting.pop()
        if not isinstance(part, tuple) or (part and isinstance(part[0], Proof)):
            yield part
        elif id(part) not in seen:
            seen.add(id(part))
            waiting += reversed(part)
