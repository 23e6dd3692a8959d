"""One question's dealings with the bank: its goals, its sub-questions and its budget."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from itertools import chain

from artifact_bank.artifacts import Draft
from artifact_bank.form import Absent, Atom, Conditions, Fact, Tally, nested
from artifact_bank.supposing import Supposed
from artifact_bank.terms import Kind, Quantity, Unnamed, Value, Var
from reasoner.logic import arithmetic
from reasoner.logic.instances import Instance, Proof, Tallied
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget, LimitReached
from reasoner.logic.programs import Programs
from reasoner.logic.proofs import Solution, cited
from reasoner.logic.slicer import Slicer
from reasoner.logic.solver import Problem
from reasoner.logic.supports import MEMBER, Strength, Support, is_internal

Goal = tuple[Conditions, tuple[Var, ...]]


@dataclass(frozen=True)
class Rows:
    """The ways of meeting a goal. Each atom's terms are the values of the goal's outputs."""

    solution: Solution
    candidates: list[Atom]

    @property
    def sure(self) -> list[Atom]:
        return [row for row in self.candidates if self.solution.is_sure(row)]

    @property
    def doubtful(self) -> list[Atom]:
        unsure = (row for row in self.candidates if not self.solution.is_sure(row))
        return [row for row in unsure if self.solution.may_hold(row)]

    def proofs(self, rows: Iterable[Atom]) -> tuple[Proof, ...]:
        return tuple(dict.fromkeys(proof for row in rows for proof in self.solution.proofs(row)))


class Inquiry:
    def __init__(
        self,
        knowledge: Knowledge,
        budget: Budget,
        today: date,
        *,
        contrapose: bool = False,
        strictly: bool = False,
    ):
        self.knowledge = knowledge
        self.budget = budget
        self.today = today
        self._contrapose = contrapose
        self._strictly = strictly
        self._programs = Programs(knowledge, budget, self._known)
        self._tallies: dict[Tally, Tallied | None] = {}
        self._counting: set[Tally] = set()
        self.searched: dict[Atom, None] = {}
        self._entailed: dict[tuple[frozenset[Atom], frozenset[Atom]], bool] = {}

    def solve(self, *goals: Goal) -> list[Rows]:
        slicer = Slicer(self)
        candidates = [slicer.want(*goal) for goal in goals]
        problem = Problem(slicer.run(), self.knowledge, self._more_specific, self.today)
        if watch := self.knowledge.watch:
            watch.held.update(slicer.slice)
            watch.notice(*(condition for conditions, _ in goals for condition in conditions))
        solution = Solution(problem, self.budget)
        return [Rows(solution, list(rows)) for rows in candidates]

    def rows(self, conditions: Conditions, *outputs: Var) -> Rows:
        return self.solve((conditions, outputs))[0]

    def supports(self, wanted: Atom) -> Iterable[Support]:
        self.searched[wanted] = None
        supports = self._programs.supports(wanted, self.knowledge.supports(wanted))
        if self._strictly:
            supports = filter(_has_no_exception, supports)
        if self._contrapose and not is_internal(wanted):
            supports = chain(supports, self.knowledge.contrapositives(wanted))
        if watch := self.knowledge.watch:
            supports = watch.seeking(wanted, supports)
        return _on(self.today, supports)

    def check_programs(self, changed: Iterable[Atom]) -> None:
        self._programs.check(changed)

    def tally(self, tally: Tally) -> Tallied | None:
        if tally in self._counting:
            raise LimitReached("a count or total depends on itself")
        if tally not in self._tallies:
            self._counting.add(tally)
            self._tallies[tally] = self._tally(tally)
            self._counting.remove(tally)
        return self._tallies[tally]

    def _tally(self, tally: Tally) -> Tallied | None:
        conditions = _possessions(tally) if tally.op == "amount" else tally.conditions
        rows = self.rows(conditions, tally.over, *tally.per)
        values: list[Value] = [row.args[0] for row in rows.sure]  # type: ignore[misc]
        grounds = self.knowledge.declarations.completeness(tally.conditions)
        if tally.op == "amount":
            value = _amount(values) if values or grounds is not None else None
        elif tally.op == "count":
            value = Fraction(len(values))
        else:
            value = arithmetic.aggregate(tally.op, values)
        if value is None and rows.doubtful:
            value = rows.doubtful[0].args[0]  # type: ignore[assignment]
        if value is None:
            return None
        proofs = rows.proofs(rows.sure + rows.doubtful) + cited(dict.fromkeys(grounds or ()))
        return Tallied(tally, value, proofs, disputed=bool(rows.doubtful))

    def _known(self, wanted: Atom) -> Iterator[tuple[Atom, tuple[Proof, ...]]]:
        """What surely holds of a relation, as input to a clingo program."""
        variables = [term for term in wanted.args if isinstance(term, Var)]
        rows = self.rows((wanted,), *variables)
        for row in rows.sure:
            yield Atom(wanted.relation, row.args, wanted.negated), rows.proofs([row])

    def _more_specific(self, first: Instance, second: Instance) -> bool:
        """Whether the first's conditions bring the second's with them, by the rules alone."""
        given, needed = _conditions_met(first), _conditions_met(second)
        if (given, needed) not in self._entailed:
            self._entailed[given, needed] = needed <= given or self._entails(given, needed)
        return self._entailed[given, needed]

    def _entails(self, given: frozenset[Atom], needed: frozenset[Atom]) -> bool:
        supposed = Supposed(self.knowledge.bank, [Draft(Fact(atom)) for atom in given])
        slicer = Slicer(
            _RulesAlone(self.knowledge.within(supposed), self.budget, self.today), rivals=False
        )
        met = slicer.want(tuple(needed))
        slicer.run()
        return bool(met)


@dataclass
class _RulesAlone:
    knowledge: Knowledge
    budget: Budget
    today: date

    def supports(self, wanted: Atom) -> Iterable[Support]:
        return _on(self.today, self.knowledge.supports(wanted, facts=False))

    def tally(self, tally: Tally) -> None:
        return None


def _on(day: date, supports: Iterable[Support]) -> Iterator[Support]:
    return (s for s in supports if s.artifact is None or s.artifact.holds_on(day))


def _conditions_met(instance: Instance) -> frozenset[Atom]:
    """A kind would bring its own classes with it, so a plain name stands in for it."""
    atoms = [atom for atom in instance.body if not is_internal(atom)]
    kinds = {term for atom in atoms for term in atom.args[:1] if isinstance(term, Kind)}
    return frozenset(atom.mapped(lambda t: f"some {t}" if t in kinds else t) for atom in atoms)


def _has_no_exception(support: Support) -> bool:
    excepted = any(isinstance(condition, Absent) for condition in nested(support.body))
    return support.strength is not Strength.DEFAULT and not excepted


def _possessions(tally: Tally) -> Conditions:
    """Lets "owns cars" take in "3 cars" and "a car" as well as the members of that class."""
    classes = [
        c
        for c in tally.conditions
        if isinstance(c, Atom) and c.terms == (tally.over,) and not c.negated
    ]
    rest = tuple(condition for condition in tally.conditions if condition not in classes)
    if not classes or not rest:
        return tally.conditions
    return (*rest, Atom(MEMBER, (tally.over, Kind(tuple(atom.relation for atom in classes)))))


def _amount(values: list[Value]) -> Value | None:
    stated = [
        v.amount if isinstance(v, Quantity) else v
        for v in values
        if isinstance(v, Fraction | Quantity)
    ]
    if stated:
        return stated[0] if len(set(stated)) == 1 else None
    named = [value for value in values if not isinstance(value, Kind | Unnamed)]
    if not named and any(getattr(value, "plural", True) for value in values):
        return None
    return Fraction(len(named) or min(len(values), 1))
