"""Runs the clingo statements that rules cannot hold, each with its whole connected component."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache

from artifact_bank.artifacts import Artifact, Notation
from artifact_bank.errors import ReasonerError
from artifact_bank.form import Absent, Atom, Program, Rule, Tally, atoms_in, nested, pattern
from artifact_bank.vocabulary import Role
from reasoner.logic import sandbox
from reasoner.logic.instances import Proof
from reasoner.logic.knowledge import STATING, Knowledge
from reasoner.logic.limits import Budget, LimitReached
from reasoner.logic.supports import Support, is_internal
from reasoner.logic.wordings import reshaped

_STATEMENT_ROLES = (Role.HEAD, Role.DEFINED, Role.BODY, Role.USED)

Known = Callable[[Atom], Iterable[tuple[Atom, tuple[Proof, ...]]]]


class NoAnswerSet(ReasonerError):
    def __init__(self, statements: Iterable[Artifact]) -> None:
        self.statements = tuple(statements)
        listed = " ".join(f"`{statement.text}`" for statement in self.statements)
        super().__init__(
            f"that would leave no answer set for {listed} "
            "Change the lesson, or forget the constraint or fact that it clashes with."
        )


@dataclass
class _Component:
    statements: dict[int, Artifact] = field(default_factory=dict)
    derived: dict[Atom, None] = field(default_factory=dict)
    inputs: dict[Atom, None] = field(default_factory=dict)
    results: list[Support] | None = None
    seeding: bool = False
    """Its inputs are being fetched, so it has no results to offer yet."""


class Programs:
    """Predicates are patterns here: atoms of variables, without a sign."""

    def __init__(self, knowledge: Knowledge, budget: Budget, known: Known) -> None:
        self._knowledge = knowledge
        self._budget = budget
        self._known = known
        self._components: dict[Atom, _Component] = {}
        self._in_use = knowledge.has_clingo
        self._is_open = cache(self._rests_on_program)

    def supports(self, wanted: Atom, others: Iterable[Support]) -> Iterator[Support]:
        """Replaces the supports from a component's own statements with what its answer sets
        hold.
        """
        if not self._in_use or is_internal(wanted):
            yield from others
            return
        wordings = self._knowledge.wordings.of(wanted)
        taken: set[int] = set()
        for wording in wordings:
            if self._is_open(predicate := pattern(wording.relation, len(wording.parts))):
                component = self._component(predicate)
                taken |= component.statements.keys()
                if component.seeding:
                    continue
                for result in self._results(component):
                    head = reshaped(result.head, wording, wanted, wordings[0])
                    if head and result.head.relation == wording.relation:
                        yield replace(result, head=head)
        yield from (s for s in others if not (s.artifact and s.artifact.id in taken))

    def check(self, changed: Iterable[Atom]) -> None:
        """Raises `NoAnswerSet` if a program that these atoms bear on has none."""
        if not self._in_use:
            return
        waiting = list(dict.fromkeys(map(_predicate, changed)))
        for predicate in waiting:
            programs = self._statements(predicate, Role.USED, Role.DEFINED)
            rules = self._statements(predicate, Role.BODY)
            waiting += {h: None for rule in rules for h in _derives(rule) if h not in waiting}
            for statement in (*programs, *self._statements(predicate, Role.HEAD)):
                if self._is_program(statement):
                    self._results(self._around(statement))

    def _statements(self, predicate: Atom, *roles: Role) -> list[Artifact]:
        signed = predicate, predicate.opposite()
        mentions = (self._knowledge.mentioning(atom, role) for atom in signed for role in roles)
        return list({artifact.id: artifact for found in mentions for _, artifact in found}.values())

    def _upstream(
        self, predicates: Iterable[Atom], *, formal: bool
    ) -> Iterator[tuple[Atom, Artifact]]:
        """Each predicate that these depend on, with each statement that derives it."""
        waiting = list(dict.fromkeys(predicates))
        seen = set(waiting)
        for predicate in waiting:
            for statement in self._statements(predicate, Role.HEAD, Role.DEFINED):
                if not formal or statement.notation is Notation.CLINGO:
                    yield predicate, statement
                    waiting += (fresh := [p for p in _needs(statement) if p not in seen])
                    seen.update(fresh)

    def _is_program(self, statement: Artifact) -> bool:
        """A clingo rule that depends on itself through `not` or a total needs answer sets too."""
        if (
            not isinstance(rule := statement.reading, Rule)
            or statement.notation is not Notation.CLINGO
        ):
            return isinstance(rule, Program)
        guarded = [c.conditions for c in nested(rule.body) if isinstance(c, Absent | Tally)]
        sources = (_predicate(atom) for conditions in guarded for atom in atoms_in(conditions))
        return any(found.id == statement.id for _, found in self._upstream(sources, formal=True))

    def _rests_on_program(self, predicate: Atom) -> bool:
        return any(self._is_program(s) for _, s in self._upstream([predicate], formal=True))

    def _component(self, predicate: Atom) -> _Component:
        if predicate not in self._components:
            self._around(next(self._upstream([predicate], formal=True))[1])
        return self._components.get(predicate) or _Component(results=[])

    def _around(self, start: Artifact) -> _Component:
        component = _Component({start.id: start})
        waiting = [start]
        for statement in waiting:
            component.inputs |= dict.fromkeys(_needs(statement))
            for predicate in (*_derives(statement), *filter(self._is_open, _needs(statement))):
                if predicate in self._components:
                    return self._components[predicate]
                if predicate not in component.derived:
                    component.derived[predicate] = None
                    for other in self._statements(predicate, *_STATEMENT_ROLES):
                        if (
                            other.notation is Notation.CLINGO
                            and other.id not in component.statements
                        ):
                            component.statements[other.id] = other
                            waiting.append(other)
        self._components |= dict.fromkeys(component.derived, component)
        return component

    def _results(self, component: _Component) -> list[Support]:
        statements = tuple(component.statements[id] for id in sorted(component.statements))
        if component.results is None:
            self._check_closed(component)
            component.seeding = True
            try:
                component.results = self._run(component, statements)
            except LimitReached as limit:
                limit.artifacts = limit.artifacts or statements
                raise
            finally:
                component.seeding = False
        return component.results

    def _check_closed(self, component: _Component) -> None:
        """An English rule can use a program's results or give it inputs, but cannot do both."""
        for _, rule in self._upstream(component.inputs | component.derived, formal=False):
            if rule.id not in component.statements:
                needed = (w for p in _needs(rule) for w in self._knowledge.wordings.of(p))
                if any(pattern(w.relation, len(w.parts)) in component.derived for w in needed):
                    raise LimitReached(
                        (
                            "an English rule stands between two parts of a clingo program; "
                            "teach it with --logic"
                        ),
                        (rule,),
                    )

    def _run(self, component: _Component, statements: tuple[Artifact, ...]) -> list[Support]:
        inputs: dict[Atom, tuple[Proof, ...]] = {}
        for predicate in component.inputs | component.derived:
            for signed in predicate, predicate.opposite():
                if self._knowledge.wordings.plays(signed, *STATING):
                    inputs.update(
                        (a, p)
                        for a, p in self._known(signed)
                        if not a.negated or any(step.artifact for step in p)
                    )
        texts = [statement.text or "" for statement in statements]
        models = sandbox.solve(texts, list(inputs), self._knowledge.things, self._budget)
        if models is None:
            raise NoAnswerSet(statements)
        grounds = tuple(dict.fromkeys(proof for proofs in inputs.values() for proof in proofs))
        return [
            Support(atom, stated=atom, also=statements, grounds=grounds, possible=not in_all)
            for atom, in_all in models.items()
            if _predicate(atom) in component.derived and atom not in inputs
        ]


def _predicate(atom: Atom) -> Atom:
    return pattern(atom.relation, len(atom.args))


def _derives(statement: Artifact) -> list[Atom]:
    reading = statement.reading
    assert isinstance(reading, Rule | Program)
    return [
        _predicate(a) for a in (reading.heads if isinstance(reading, Rule) else reading.defines)
    ]


def _needs(statement: Artifact) -> list[Atom]:
    reading = statement.reading
    assert isinstance(reading, Rule | Program)
    return [
        _predicate(a)
        for a in (atoms_in(reading.body) if isinstance(reading, Rule) else reading.uses)
    ]
