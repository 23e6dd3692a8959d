"""Why conditions do not hold: what blocks them, and the least that would have to be taught."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from artifact_bank.form import Absent, Atom, Compare, Condition, Conditions, atoms_in, variables
from artifact_bank.terms import Var
from reasoner.logic.inquiry import Inquiry
from reasoner.logic.instances import Binding, Proof, Standing, bound
from reasoner.logic.planning import binds, plans
from reasoner.logic.slicer import unify
from reasoner.logic.supports import DIRECT, FREE, GOAL, Strength, Support, is_internal

_DEPTH = 3
_RULES_SHOWN = 5
_MOST_PROBES = 150


@dataclass(frozen=True)
class Failure:
    """`refuted`: known facts stand in the way. Otherwise teaching `lacking` would be enough."""

    proofs: tuple[Proof, ...]
    refuted: bool
    lacking: tuple[Atom, ...] = ()


class WhyNot:
    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry = inquiry
        self._probes = 0

    def of(self, conditions: Conditions) -> Failure:
        return self._body(Atom(GOAL, ()), conditions, {}, ())

    def _body(
        self, head: Atom, body: Conditions, binding: Binding, path: tuple[Atom, ...]
    ) -> Failure:
        orders = plans(head, body, frozenset(binding))[:_RULES_SHOWN]
        return _any_of([self._steps(bound(steps, binding), path) for steps in orders])

    def _steps(self, steps: Conditions, path: tuple[Atom, ...]) -> Failure:
        """Meets as many of the steps as it can, and explains the others."""
        met: Conditions = ()
        unmet: list[Condition] = []
        binding: Binding = {}
        proofs: tuple[Proof, ...] = ()
        for step in steps:
            if not _is_askable(step, met, unmet):
                unmet.append(step)
                continue
            outputs = list(dict.fromkeys(v for s in (*met, step) for v in binds(s)))
            self._probes += 1
            rows = self._inquiry.rows((*met, step), *outputs)
            if found := rows.sure:
                met, proofs = (*met, step), rows.proofs(found[:1])
                binding = dict(zip(outputs, found[0].args, strict=True))  # type: ignore[arg-type]
            else:
                unmet.append(step)
        failures = [self._step(step, path) for step in bound(unmet, binding)]
        return Failure(
            proofs + tuple(proof for failure in failures for proof in failure.proofs),
            any(failure.refuted for failure in failures),
            tuple(atom for failure in failures for atom in failure.lacking),
        )

    def _step(self, step: Condition, path: tuple[Atom, ...]) -> Failure:
        if isinstance(step, Atom):
            return self._atom(step, path)
        if isinstance(step, Compare) and not variables(step):
            return Failure((Proof(step, standing=Standing.REFUTED),), refuted=True)
        if isinstance(step, Absent):
            rows = self._inquiry.rows(step.conditions)
            if rows.sure:
                return Failure(rows.proofs(rows.sure), refuted=True)
        return Failure((Proof(step, standing=Standing.MISSING),), refuted=False)

    def _atom(self, atom: Atom, path: tuple[Atom, ...]) -> Failure:
        if is_internal(atom):
            return Failure((), refuted=False)
        held, denied = self._inquiry.solve(((atom,), ()), ((atom.opposite(),), ()))
        stated = not self._inquiry.knowledge.closed
        if denied.sure and not variables(atom) and stated:
            return Failure((Proof(atom, None, denied.proofs(denied.sure), Standing.REFUTED),), True)
        if held.doubtful or (held.sure and variables(atom)):
            return Failure(
                (Proof(atom, None, held.proofs(held.doubtful), Standing.MISSING),), False, (atom,)
            )
        rules = list(self._rules(atom, path))
        failure = _any_of(rules) if rules else Failure((), refuted=False)
        because = failure.proofs or (held.solution.blockers(atom) if not variables(atom) else ())
        proof = Proof(atom, None, (*because, *self._dormant(atom)), Standing.MISSING)
        return Failure((proof,), failure.refuted, failure.lacking or (atom,))

    def _dormant(self, atom: Atom) -> Iterator[Proof]:
        """The facts and rules that would give it on another day."""
        wanted, today = _wanted(atom), self._inquiry.today
        for support in islice(self._inquiry.knowledge.supports(wanted), _MOST_PROBES):
            is_dormant = support.artifact and not support.artifact.holds_on(today)
            if is_dormant and unify(support.head, wanted, {}) is not None:
                yield Proof(None, support.artifact, standing=Standing.DORMANT)

    def _rules(self, atom: Atom, path: tuple[Atom, ...]) -> Iterator[Failure]:
        wanted = _wanted(atom)
        if len(path) >= _DEPTH or any(wanted.relation == above.relation for above in path):
            return
        supports = [s for s in self._inquiry.supports(wanted) if _is_rule(s)]
        for support in supports[:_RULES_SHOWN]:
            binding = unify(support.head, wanted, {})
            if binding is not None and self._probes < _MOST_PROBES:
                failure = self._body(support.head, support.body, binding, (*path, wanted))
                proof = Proof(None, support.artifact, failure.proofs, Standing.BLOCKED)
                yield Failure((proof,), failure.refuted, failure.lacking)


def _wanted(atom: Atom) -> Atom:
    return atom.mapped(lambda term: FREE if isinstance(term, Var) else term)


def _is_rule(support: Support) -> bool:
    if support.artifact is None or support.fact or support.strength < Strength.DEFAULT:
        return False
    return not any(atom.relation.endswith(DIRECT) for atom in atoms_in(support.body))


def _is_askable(step: Condition, met: Conditions, unmet: list[Condition]) -> bool:
    """A step about a value that an unmet one should have given cannot be tried by itself."""
    lost = set(variables(*unmet)) - set(variables(*met))
    return lost.isdisjoint(variables(step))


def _any_of(failures: list[Failure]) -> Failure:
    open_ = [failure.lacking for failure in failures if not failure.refuted and failure.lacking]
    return Failure(
        tuple(proof for failure in failures for proof in failure.proofs),
        all(failure.refuted for failure in failures),
        min(open_, key=len, default=()),
    )
