"""Lists the paths that really leave a thing, keeping those that best fit a question's cues."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import pairwise

from artifact_bank.form import Atom, Compare, Condition, Fact, Query
from artifact_bank.terms import Date, Term, Var
from reasoner.graph.cues import Cue, Cues, spells
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.things import NAMING

MOST_HOPS = 4

_BEAM = 10
_SAMPLE = 24
_WORTH_A_HOP = 0.3
_OUT_OF_ORDER = 0.12
_AGAINST_THE_GRAIN = 0.15
_WRONG_TYPE = 0.6
_MAY_BE_A_CLASS = 0.15
_DOUBLING_BACK = 0.15
_SHARING = 0.5

Likeness = Callable[[str, str], float]


@dataclass(frozen=True)
class Hop:
    relation: str
    forward: bool

    def undoes(self, other: Hop) -> bool:
        return self == Hop(other.relation, not other.forward)


@dataclass(frozen=True)
class Path:
    """`cues` gives, for each hop, the number of the cue that it answers to, or None."""

    start: str
    hops: tuple[Hop, ...] = ()
    cues: tuple[int | None, ...] = ()
    score: float = 0.0

    @property
    def returns(self) -> bool:
        return any(hop.undoes(before) for before, hop in pairwise(self.hops))

    def query(self) -> Query:
        """A path that doubles back asks for other things than those that it came from."""
        nodes: list[Term] = [self.start, *(Var(f"V{n}") for n in range(len(self.hops)))]
        conditions: list[Condition] = []
        for n, hop in enumerate(self.hops):
            ends = nodes[n], nodes[n + 1]
            conditions.append(Atom(hop.relation, ends if hop.forward else ends[::-1]))
            if n and hop.undoes(self.hops[n - 1]):
                conditions.append(Compare("!=", nodes[n + 1], nodes[n - 1]))
        find = Var(f"V{len(self.hops) - 1}")
        return Query(tuple(conditions), find)


class Walker:
    def __init__(self, knowledge: Knowledge, cues: Cues, likeness: Likeness) -> None:
        self._knowledge = knowledge
        self._cues = cues
        self._likeness = likeness
        self._reached = cache(self._sample)
        self._leaving = cache(self._hops)

    def ranked(self, start: str) -> list[Path]:
        beam, found = [Path(start)], dict[Path, float]()
        for _ in range(MOST_HOPS):
            longer = sorted(
                (p for path in beam for p in self._extended(path)), key=lambda p: -p.score
            )
            best: dict[tuple[Hop, ...], Path] = {}
            for path in longer:
                if len(best) < _BEAM and path.hops not in best and self._reached(start, path.hops):
                    best[path.hops] = path
            beam = list(best.values())
            found |= {path: path.score - self._misfit(path) for path in beam}
        return sorted(
            (Path(p.start, p.hops, p.cues, score) for p, score in found.items()),
            key=lambda p: -p.score,
        )

    def is_literal(self, path: Path) -> bool:
        """Whether the question's own words spell out this path, and nothing more."""
        used = [
            (hop, self._cues.cues[n])
            for hop, n in zip(path.hops, path.cues, strict=True)
            if n is not None
        ]
        rest = [cue for n, cue in enumerate(self._cues.cues) if n not in path.cues]
        spelled = all(
            spells(cue.text, hop.relation) and self._is_one_way(hop, cue) for hop, cue in used
        )
        repeated = (
            cue
            for cue in rest
            if not cue.owns and any(spells(cue.text, hop.relation) for hop in path.hops)
        )
        idle = {*repeated, *(cue for cue in rest if cue.optional and not self._is_in_bank(cue))}
        return (
            spelled
            and path.returns >= self._cues.returns
            and idle.issuperset(rest)
            and not self._misfit(path)
        )

    def _extended(self, path: Path) -> Iterator[Path]:
        for hop in self._leaving(path.start, path.hops):
            hops = (*path.hops, hop)
            doubles_back = bool(path.hops) and hop.undoes(path.hops[-1])
            if doubles_back and self._cues.returns and not path.returns:
                score = path.score + _SHARING / len(path.hops)
                yield Path(path.start, hops, (*path.cues, None), score)
            # Only a question about sharing goes back out from a number or a date.
            nodes = self._reached(path.start, path.hops)
            if not doubles_back or any(isinstance(node, str) for node in nodes):
                score = path.score + self._turn(path, hop) * doubles_back
                for number, gain in self._gains(path, hop):
                    yield Path(path.start, hops, (*path.cues, number), score + gain)

    def _turn(self, path: Path, hop: Hop) -> float:
        """What it is worth to double back on a word of the question."""
        if self._cues.repeats and len(path.hops) == 1:
            return _SHARING + _DOUBLING_BACK
        return -_DOUBLING_BACK * (1 if hop.forward else 2)

    def _gains(self, path: Path, hop: Hop) -> Iterator[tuple[int, float]]:
        """How well each cue that is still unused fits the hop."""
        skipped = 0
        for number, cue in enumerate(self._cues.cues):
            if number not in path.cues:
                cost = _WORTH_A_HOP + _OUT_OF_ORDER * skipped + _MAY_BE_A_CLASS * cue.optional
                cost += _AGAINST_THE_GRAIN * (cue.owns and not hop.forward)
                yield number, self._likeness(cue.text, hop.relation) - cost
                skipped += not cue.optional

    def _hops(self, start: str, hops: tuple[Hop, ...]) -> list[Hop]:
        nodes = self._spelled(self._reached(start, hops))
        found = (
            Hop(name, way)
            for way in (True, False)
            for name in self._knowledge.bank.relations_at(nodes, forward=way)
        )
        return [hop for hop in found if hop.relation not in NAMING]

    def _sample(self, start: str, hops: tuple[Hop, ...]) -> list[Term]:
        """Some of the values at the end of a path: enough to see where it can go on, even at a
        hub.
        """
        if not hops:
            return [start]
        last, nodes = hops[-1], self._spelled(self._reached(start, hops[:-1]))
        ends = (nodes, None) if last.forward else (None, nodes)
        facts = (
            artifact.reading
            for artifact in self._knowledge.bank.facts(last.relation, *ends, limit=_SAMPLE)
        )
        edges = (fact.atom for fact in facts if isinstance(fact, Fact) and len(fact.atom.args) == 2)
        values = dict.fromkeys(edge.args[last.forward] for edge in edges if not edge.negated)
        return [self._knowledge.things.resolve(value) for value in values]

    def _spelled(self, values: list[Term]) -> list[Term]:
        return [
            spelling for value in values for spelling in self._knowledge.things.spellings(value)
        ]

    def _misfit(self, path: Path) -> float:
        """ "When" asks for a date or a year, and "who" and "where" for a name."""
        values, asks = self._reached(path.start, path.hops), self._cues.asks
        wanted = (
            (Date, Fraction)
            if asks == "when"
            else str
            if asks in ("who", "whom", "where")
            else object
        )
        return 0.0 if any(isinstance(value, wanted) for value in values) else _WRONG_TYPE

    def _is_one_way(self, hop: Hop, cue: Cue) -> bool:
        """Words alone give the direction if they own the value, or if only one direction makes
        sense.
        """
        bank = self._knowledge.bank
        facts = [
            a.reading
            for a in bank.facts(hop.relation, limit=_SAMPLE * 4)
            if isinstance(a.reading, Fact)
        ]
        objects = [term for fact in facts for term in fact.atom.args[1:] if isinstance(term, str)]
        if cue.owns and not hop.relation.endswith(("_of", "s")):
            return hop.forward
        looping = (
            sum(1 for _ in bank.facts(hop.relation, objects, limit=_SAMPLE * 4)) if objects else 0
        )
        return looping * 20 <= len(facts) and (hop.forward or not cue.owns)

    def _is_in_bank(self, cue: Cue) -> bool:
        """A noun that is a class or a relation in the bank means that, and cannot be passed
        over.
        """
        usages = self._knowledge.wordings.usages("", True)
        return any(spells(cue.text, usage.relation) for usage in usages)
