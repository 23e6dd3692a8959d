"""Collects the ground instances that a goal may depend on: its supports, rivals and exceptions.

It works backwards from the goal and remembers each demand, as magic sets do. It takes no view on
what is true: that is the solver's job.
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import Protocol

from artifact_bank.artifacts import Artifact
from artifact_bank.form import (
    Absent,
    Atom,
    Compare,
    Conditions,
    Tally,
    variables,
)
from artifact_bank.terms import Kind, Term, Var
from reasoner.logic import arithmetic
from reasoner.logic.instances import Binding, Instance, Premise, Slice, Tallied, Unless, bound
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget, LimitReached
from reasoner.logic.planning import plans
from reasoner.logic.supports import FREE, GOAL, NAMED, Support, is_internal, with_value


class Inquiry(Protocol):
    """What the slicer needs from whoever puts the question."""

    knowledge: Knowledge
    budget: Budget
    today: date

    def supports(self, wanted: Atom) -> Iterable[Support]: ...

    def tally(self, tally: Tally) -> Tallied | None: ...


@dataclass(slots=True)
class _Table:
    answers: dict[Atom, None] = field(default_factory=dict)
    waiting: list[_Job] = field(default_factory=list)


@dataclass(slots=True)
class _Job:
    """A support that is part of the way through its conditions."""

    support: Support
    table: _Table
    steps: Conditions
    binding: Binding
    premises: tuple[Premise, ...] = ()

    def after(self, binding: Binding, *premises: Premise) -> _Job:
        return _Job(self.support, self.table, self.steps[1:], binding, self.premises + premises)


class Slicer:
    def __init__(self, inquiry: Inquiry, *, rivals: bool = True) -> None:
        self.slice: Slice = {}
        self._inquiry = inquiry
        self._knowledge = inquiry.knowledge
        self._rivals = rivals
        self._tables: dict[Atom, _Table] = {}
        self._demands: deque[Atom] = deque()
        self._jobs: deque[_Job] = deque()
        self._exceptions: dict[Conditions, Atom] = {}
        self._goals = 0

    def want(self, conditions: Conditions, outputs: tuple[Var, ...] = ()) -> Iterable[Atom]:
        """Sets a goal. After `run`, the result holds an atom for each way of meeting it."""
        self._goals += 1
        table = _Table()
        self._start(Support(Atom(f"{GOAL} {self._goals}", outputs), conditions), table, {})
        return table.answers

    def run(self) -> Slice:
        try:
            while self._demands or self._jobs:
                while self._jobs:
                    self._inquiry.budget.spend()
                    self._advance(self._jobs.popleft())
                if self._demands:
                    self._open(self._demands.popleft())
        except LimitReached as limit:
            limit.artifacts = limit.artifacts or self._busiest_rule()
            raise
        return self.slice

    def _demand(self, wanted: Atom) -> _Table:
        if (table := self._tables.get(wanted)) is None:
            table = self._tables[wanted] = _Table()
            self._demands.append(wanted)
        return table

    def _open(self, wanted: Atom) -> None:
        table = self._tables[wanted]
        for support in self._inquiry.supports(wanted):
            self._inquiry.budget.spend()
            if (binding := unify(support.head, wanted, {})) is not None:
                self._start(support, table, binding)

    def _start(self, support: Support, table: _Table, binding: Binding) -> None:
        if not support.body and support.fact:
            self._add(Instance(support.head, support, binding), table)
            return
        for steps in plans(support.head, support.body, frozenset(binding)):
            edges = (s for s in steps if isinstance(s, Atom) and len(s.args) == 2 and not s.negated)
            if all(self._knowledge.may_hold(edge.relation) for edge in edges):
                self._jobs.append(_Job(support, table, steps, binding))

    def _advance(self, job: _Job) -> None:
        if not job.steps:
            self._finish(job)
            return
        match step := job.steps[0]:
            case Atom(relation=relation, args=args) if relation == NAMED:
                if not isinstance(_known(args[0], job.binding), Kind):
                    self._jobs.append(job.after(job.binding))
            case Atom():
                table = self._demand(step.mapped(lambda term: _known(term, job.binding)))
                table.waiting.append(job)
                for answer in table.answers:
                    self._resume(job, answer)
            case Compare():
                self._jobs.extend(self._compared(job, step))
            case Absent():
                self._jobs.extend(self._excepted(job, step))
            case Tally():
                self._jobs.extend(self._tallied(job, step))

    def _resume(self, job: _Job, answer: Atom) -> None:
        step = job.steps[0]
        assert isinstance(step, Atom)
        self._inquiry.budget.spend()
        if (binding := unify(step, answer, job.binding)) is not None:
            self._jobs.append(job.after(binding, answer))

    def _compared(self, job: _Job, step: Compare) -> Iterator[_Job]:
        sides = step.left, step.right
        left, right = (arithmetic.evaluate(t, job.binding, self._inquiry.today) for t in sides)
        if left is not None and right is not None:
            if arithmetic.compare(step.op, left, right):
                yield job.after(job.binding, bound([step], job.binding)[0])
        elif step.op == "=":
            for target, value in (step.left, right), (step.right, left):
                if isinstance(target, Var) and value is not None and target not in job.binding:
                    binding = job.binding | {target: value}
                    yield job.after(binding, bound([step], binding)[0])

    def _excepted(self, job: _Job, step: Absent) -> Iterator[_Job]:
        conditions = bound(step.conditions, job.binding)
        grounds = self._knowledge.declarations.completeness(conditions) if step.complete else ()
        if grounds is None:
            return
        if conditions not in self._exceptions:
            self.want(conditions)
            self._exceptions[conditions] = Atom(f"{GOAL} {self._goals}", ())
        yield job.after(job.binding, Unless(conditions, self._exceptions[conditions], grounds))

    def _tallied(self, job: _Job, step: Tally) -> Iterator[_Job]:
        if tallied := self._inquiry.tally(bound([step], job.binding)[0]):
            earlier = job.binding.get(step.result, tallied.value)
            if arithmetic.compare("=", earlier, tallied.value):
                yield job.after(job.binding | {step.result: tallied.value}, tallied)

    def _finish(self, job: _Job) -> None:
        support = job.support
        if support.cases and not job.binding.keys() >= set(variables(*support.cases)):
            return
        head = support.head.mapped(lambda term: _known(term, job.binding))
        self._add(Instance(head, support, job.binding, job.premises), job.table)
        for case in bound(support.cases, job.binding):
            self._demand(case)

    def _add(self, instance: Instance, table: _Table) -> None:
        head = instance.head
        if (instances := self.slice.get(head)) is None:
            instances = self.slice[head] = {}
            if self._rivals and not is_internal(head):
                self._demand_rivals(head)
        instances.setdefault(instance.identity(), instance)
        if head not in table.answers:
            table.answers[head] = None
            for job in table.waiting:
                self._resume(job, head)

    def _demand_rivals(self, atom: Atom) -> None:
        disputed, ends = self._knowledge.rivalry(atom.relation, len(atom.args), atom.negated)
        if disputed:
            self._demand(atom.opposite())
        for end in ends:
            for wanted in (
                with_value(atom, end, FREE),
                *self._knowledge.declarations.scope(atom, end),
            ):
                self._demand(wanted)

    def _busiest_rule(self) -> tuple[Artifact, ...]:
        supports = [i.support for instances in self.slice.values() for i in instances.values()]
        supports += [job.support for table in self._tables.values() for job in table.waiting]
        supports += [job.support for job in self._jobs]
        rules = [s.artifact for s in supports if s.artifact and s.body]
        busiest = Counter(rule.id for rule in rules).most_common(1)
        return tuple(next(rule for rule in rules if rule.id == id) for id, _ in busiest)


def unify(general: Atom, other: Atom, binding: Binding) -> Binding | None:
    """Extends the binding so that `general` agrees with what is known of `other`."""
    extended = dict(binding)
    for term, value in zip(general.terms, other.terms, strict=True):
        if value is FREE:
            continue
        if isinstance(term, Var):
            term = extended.setdefault(term, value)  # type: ignore[arg-type]
        if term != value:
            return None
    return extended


def _known(term: Term, binding: Binding) -> Term:
    return binding.get(term, FREE) if isinstance(term, Var) else term
