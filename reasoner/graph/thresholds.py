"""An adjective that a correction shows to mean a limit on some number, as "busy" might."""

from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from itertools import count
from math import comb, floor
from typing import NamedTuple

from artifact_bank.terms import Term
from reasoner.graph.edges import Edges
from reasoner.graph.schema import SAMPLE, Hop
from reasoner.graph.steps import Having, Measure

# With fewer ways of choosing the answers, some number would part them from the rest by chance.
_FEWEST_CHOICES = 20
_OPS = {"over": ">", "under": "<"}


class Threshold(NamedTuple):
    """The limit lies somewhere between `low` and `high`."""

    side: str
    relation: str
    low: Fraction
    high: Fraction

    @property
    def meaning(self) -> str:
        return f"{self.side}:{self.relation}"

    def __str__(self) -> str:
        return f"{self.meaning}:{self.low}:{self.high}"

    @property
    def limit(self) -> Fraction:
        """The roundest number in between."""
        digits = len(str(floor(abs(self.high) + abs(self.low))))
        units = (Fraction(10) ** power * half for power in count(digits, -1) for half in (5, 1))
        rounded = (round((self.low + self.high) / 2 / unit) * unit for unit in units)
        return next(limit for limit in rounded if self.low < limit < self.high)

    @property
    def step(self) -> Having:
        return Having(Measure(Hop(self.relation)), (self.limit,), _OPS[self.side])


def taught_thresholds(meanings: Iterable[str]) -> list[Threshold]:
    """One for each relation: what all of its corrections allow, or else what the newest does."""
    found: dict[str, Threshold] = {}
    for meaning in meanings:
        match meaning.split(":"):
            case [side, relation, low, high] if side in _OPS:
                own = Threshold(side, relation, Fraction(low), Fraction(high))
                earlier = found.get(own.meaning, own)
                both = own._replace(low=max(own.low, earlier.low), high=min(own.high, earlier.high))
                found[own.meaning] = both if both.low < both.high else own
    return list(found.values())


def parting(things: Collection[Term], wanted: set[Term], edges: Edges) -> Iterator[Threshold]:
    """The limits that keep just the wanted things."""
    if comb(len(things), len(wanted)) < _FEWEST_CHOICES:
        return
    for hop in edges.schema.at(list(wanted)[:SAMPLE])[0]:
        if hop.forward and edges.schema.range(hop).ordered:
            numbers = [e for e in edges.follow(hop, things) if isinstance(e.far, Fraction)]
            kept: list[Fraction] = [e.far for e in numbers if e.near in wanted]  # type: ignore[misc]
            rest: list[Fraction] = [e.far for e in numbers if e.near not in wanted]  # type: ignore[misc]
            if len(kept) == len(wanted) and rest:
                if max(rest) < min(kept):
                    yield Threshold("over", hop.relation, max(rest), min(kept))
                elif max(kept) < min(rest):
                    yield Threshold("under", hop.relation, max(kept), min(rest))
