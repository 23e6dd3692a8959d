"""Has clingo find the most credible set of beliefs under weighted clauses."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from reasoner.logic.limits import Budget

_PRECISION = 10
# Many rival classes can take long to prove best. A count, unlike a clock, always stops alike.
_OPTIONS = ["--opt-strategy=usc,oll,disjoint,succinct,stratify", "--solve-limit=10000"]


@dataclass(frozen=True)
class Clause:
    """It holds if some belief, by its number, has the value that is given for it."""

    ways: tuple[tuple[int, bool], ...]
    weight: float
    """Infinite for a strict rule, which gives way only to taught facts."""

    def holds(self, values: Sequence[bool]) -> bool:
        return any(values[belief] == value for belief, value in self.ways)


def most_credible(
    leanings: Sequence[float], fixed: Mapping[int, bool], clauses: Sequence[Clause], budget: Budget
) -> list[bool]:
    """A leaning is what it costs to give up a belief if positive, and to adopt it if negative."""
    import clingo

    control = clingo.Control(_OPTIONS, logger=lambda *_: None)
    control.add(Path(__file__).with_suffix(".lp").read_text(encoding="utf-8"))
    control.add("".join(_facts(leanings, fixed, clauses)))
    control.ground()
    models: list[set[int]] = []
    with control.solve(
        on_model=lambda m: models.append({s.arguments[0].number for s in m.symbols(shown=True)}),
        async_=True,
    ) as solving:
        if not solving.wait(budget.seconds_left()) or not models:
            raise budget.out_of_time()
    return [number in models[-1] for number in range(len(leanings))]


def _facts(
    leanings: Sequence[float], fixed: Mapping[int, bool], clauses: Sequence[Clause]
) -> Iterator[str]:
    for belief, leaning in enumerate(leanings):
        yield f"leans({belief},{int(leaning > 0)},{_whole(leaning)})."
    yield from (f"fixed({belief},{int(value)})." for belief, value in fixed.items())
    for number, clause in enumerate(clauses):
        weight, level = (1, 1) if math.isinf(clause.weight) else (_whole(clause.weight), 0)
        yield f"clause({number},{weight},{level})."
        yield from (f"met_by({number},{belief},{int(value)})." for belief, value in clause.ways)


def _whole(weight: float) -> int:
    return math.ceil(abs(weight) * _PRECISION)
