"""A graph question's reading, as steps that each turn one set of things into the next."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import TypeAlias

from artifact_bank.form import (
    Absent,
    Atom,
    Compare,
    Condition,
    Conditions,
    Either,
    Query,
    Tally,
    substituted,
)
from artifact_bank.terms import Term, Var
from reasoner.graph.schema import Hop


@dataclass(frozen=True, slots=True)
class Find:
    things: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Follow:
    hop: Hop
    others: bool = False
    """It doubles back, and leaves out the things that it came from."""


@dataclass(frozen=True, slots=True)
class Is:
    name: str
    negated: bool = False


@dataclass(frozen=True, slots=True)
class Measure:
    """A thing's values along a hop or, if `counted`, how many it has. Without a hop, itself."""

    hop: Hop | None = None
    counted: bool = False
    among: str | None = None
    """Only the values of this class count."""


@dataclass(frozen=True, slots=True)
class Having:
    """Keeps the things with a measure that stands in `op` to one of `terms`, or with any at all.

    With `likewise`, the terms are things, and it is compared with their own measure.
    """

    measure: Measure
    terms: tuple[Term, ...] = ()
    op: str = "="
    negated: bool = False
    likewise: bool = False

    @property
    def joins(self) -> Hop | None:
        """Its hop, if it only asks for an edge to some named things."""
        is_plain = self == Having(Measure(self.measure.hop), self.terms) and self.terms
        return self.measure.hop if is_plain else None


@dataclass(frozen=True, slots=True)
class Best:
    measure: Measure
    op: str
    """max or min."""


@dataclass(frozen=True, slots=True)
class Total:
    op: str
    """count, or the sum or mean of the values just followed."""


Step: TypeAlias = Find | Follow | Is | Having | Best | Total
Steps: TypeAlias = tuple[Step, ...]


def hops_in(steps: Sequence[Step]) -> list[Hop]:
    return [step.hop for step in steps if isinstance(step, Follow)]


def not_returning(steps: Steps) -> Steps:
    """The steps, with each hop that doubles back leaving out what it came from."""
    return tuple(
        Follow(step.hop, others=True)
        if isinstance(step, Follow) and hops_in(steps[:place])[-1:] == [step.hop.back()]
        else step
        for place, step in enumerate(steps)
    )


def query_of(steps: Sequence[Step], *, yes_or_no: bool = False) -> Query:
    """The same reading in the logic form."""
    builder = _Builder()
    conditions, last = builder.chain(steps, fixed=yes_or_no)
    if yes_or_no:
        return _check(conditions, last)
    assert isinstance(last, Var)
    return Query(conditions, last)


def _check(conditions: Conditions, last: Term) -> Query:
    """ "Some X is the lead and X is Bo" says that Bo is the lead, which can also be refuted."""
    match conditions:
        case (*rest, Compare("=", Var() as var, value)) if var == last and rest:
            conditions = substituted(rest, lambda term: value if term == var else term)
    return Query(conditions[-1:], given=conditions[:-1])


class _Builder:
    def __init__(self) -> None:
        self._numbers = count()

    def chain(self, steps: Sequence[Step], *, fixed: bool = False) -> tuple[Conditions, Term]:
        """The conditions of some steps, and the term for what they end on.

        One named thing stands for itself, unless it is the answer and is not `fixed`.
        """
        conditions: list[Condition] = []
        before: Term = self._fresh()
        here = before
        for place, step in enumerate(steps):
            match step:
                case Find((thing,)) if fixed or hops_in(steps):
                    here = thing
                case Find(things):
                    conditions.append(_any([Compare("=", here, thing) for thing in things]))
                case Follow(hop, others):
                    before, here = here, self._fresh()
                    conditions.append(hop.atom(before, here))
                    conditions += [self._other(steps[:place], here)] if others else []
                case Is(name, negated):
                    member = Atom(name, (here,))
                    conditions.append(Absent((member,)) if negated else member)
                case Having():
                    conditions += self._having(step, here)
                case Best():
                    conditions += self._best(step, steps[:place], here)
                case Total(op):
                    assert isinstance(here, Var)
                    per = (before,) if op != "count" and isinstance(before, Var) else ()
                    conditions = [Tally(op, total := self._fresh(), here, tuple(conditions), per)]
                    here = total
        return tuple(conditions), here

    def _fresh(self) -> Var:
        return Var(f"V{next(self._numbers)}")

    def _other(self, steps: Sequence[Step], here: Term) -> Condition:
        left = max(place for place, step in enumerate(steps) if isinstance(step, Follow))
        match steps[0]:
            case Find((thing,)) if not hops_in(steps[:left]):
                return Compare("!=", here, thing)
        conditions, earlier = self.chain(steps[:left])
        return Absent(substituted(conditions, lambda term: here if term == earlier else term))

    def _measured(self, measure: Measure, thing: Term) -> tuple[list[Condition], Term]:
        if measure.hop is None:
            return [], thing
        edge = measure.hop.atom(thing, value := self._fresh())
        own: list[Condition] = [edge, *([Atom(measure.among, (value,))] if measure.among else [])]
        if not measure.counted:
            return own, value
        return [Tally("count", number := self._fresh(), value, tuple(own))], number

    def _having(self, step: Having, here: Term) -> list[Condition]:
        hop = step.measure.hop
        if hop is None and step.negated:
            return [Compare("!=", here, term) for term in step.terms]
        if hop and step.terms and step.op == "=" and not (step.likewise or step.measure.counted):
            tests = [_any([hop.atom(here, term) for term in step.terms])]
        else:
            tests, value = self._measured(step.measure, here)
            bounds = step.terms
            if step.likewise:
                theirs, bound = self._measured(step.measure, step.terms[0])
                tests, bounds = tests + theirs, (bound,)
            tests += [_any([Compare(step.op, value, bound) for bound in bounds])] if bounds else []
        if not step.negated:
            return tests
        known = [hop.atom(here, self._fresh())] if hop and step.terms else []
        return [*known, Absent(tuple(tests))]

    def _best(self, step: Best, earlier: Sequence[Step], here: Term) -> list[Condition]:
        rivals, rival = self.chain(earlier)
        ranged = self._ranged(step, earlier, rival)
        theirs, value = self._measured(step.measure, rival)
        assert isinstance(value, Var)
        best = Tally(step.op, self._fresh(), value, (*rivals, *ranged, *theirs))
        own, mine = self._measured(step.measure, here)
        return [*self._ranged(step, earlier, here), *own, best, Compare("=", mine, best.result)]

    def _ranged(self, step: Best, earlier: Sequence[Step], thing: Term) -> list[Condition]:
        """With no step before it, a count ranges over the things that have such an edge."""
        hop = step.measure.hop
        is_open = hop and step.measure.counted and not earlier
        return [hop.atom(thing, self._fresh())] if hop and is_open else []


def _any(options: Sequence[Condition]) -> Condition:
    return options[0] if len(options) == 1 else Either(tuple((option,) for option in options))
