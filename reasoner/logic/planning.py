"""Orders a body's conditions so that each is looked up with as much known as possible."""

from collections.abc import Iterator
from functools import lru_cache

from artifact_bank.form import (
    Absent,
    Atom,
    Compare,
    Condition,
    Conditions,
    Either,
    Tally,
    leaves,
    variables,
)
from artifact_bank.terms import Var
from reasoner.logic.kinds import guards
from reasoner.logic.limits import LimitReached
from reasoner.logic.supports import MEMBER, NAMED, THING

_MOST_ALTERNATIVES = 4096


def plans(head: Atom, body: Conditions, known: frozenset[Var]) -> list[Conditions]:
    """One order for each alternative of the body. Each binds all of the head's variables."""
    # Equal conditions can differ in wording, which proofs show, so the cache holds only places.
    planned = []
    for alternative in alternatives(body):
        steps = alternative + guards(head, alternative)
        order = _order(steps, frozenset(variables(head)), known)
        planned.append(tuple(steps[s] if isinstance(s, int) else range_of(s, steps) for s in order))
    return planned


def range_of(variable: Var, steps: Conditions) -> Atom:
    """What a variable that nothing binds ranges over: whatever has an amount, or else
    everything.
    """
    for step in steps:
        for atom in step.conditions if isinstance(step, Tally) and step.op != "count" else ():
            if isinstance(atom, Atom) and not atom.negated and variable in atom.terms:
                return atom.mapped(
                    lambda t: Var(f"_{t}{variable}") if isinstance(t, Var) and t != variable else t
                )
    return Atom(THING, (variable,))


def alternatives(body: Conditions) -> list[Conditions]:
    found: list[Conditions] = [()]
    for condition in body:
        options: list[Conditions] = [(condition,)]
        if isinstance(condition, Either):
            options = [flat for option in condition.options for flat in alternatives(option)]
        found = [start + option for start in found for option in options]
        if len(found) > _MOST_ALTERNATIVES:
            raise LimitReached(f"a rule has more than {_MOST_ALTERNATIVES} alternatives")
    return found


@lru_cache(maxsize=4096)
def _order(steps: Conditions, head: frozenset[Var], known: frozenset[Var]) -> tuple[int | Var, ...]:
    """The places of the steps, with a variable wherever it must range over everything."""
    shared = head.union(*(binds(step) for step in steps))
    bound, left = set(known), list(range(len(steps)))
    order: list[int | Var] = []
    while left:
        objects = {t for i in left if isinstance(s := steps[i], Atom) for t in _objects(s)}
        costs = {i: _cost(steps[i], bound, shared, objects) for i in left}
        best = min(left, key=costs.__getitem__)
        missing = _needs(steps[best], bound, shared)
        order += [*missing, best]
        bound.update(missing, binds(steps[best]))
        left.remove(best)
    return (*order, *sorted(head - bound, key=str))


def _objects(atom: Atom) -> Iterator[object]:
    return iter(() if atom.negated or atom.relation == MEMBER else atom.terms[1:])


def binds(step: Condition) -> list[Var]:
    if isinstance(step, Tally):
        return [step.result]
    return [] if isinstance(step, Absent) else variables(step)


def _needs(step: Condition, bound: set[Var], shared: frozenset[Var]) -> list[Var]:
    """The variables that must get a value before the step can run."""
    if isinstance(step, Atom) and step.relation not in (MEMBER, NAMED):
        return []
    if isinstance(step, Absent | Tally):
        return [v for v in variables(*step.conditions) if v in shared and v not in bound]
    if isinstance(step, Compare) and step.op == "=":
        for target, source in (step.left, step.right), (step.right, step.left):
            ready = all(t in bound for t in leaves(source) if isinstance(t, Var))
            if isinstance(target, Var) and ready:
                return []
    return [variable for variable in variables(step) if variable not in bound]


def _cost(step: Condition, bound: set[Var], shared: frozenset[Var], objects: set[object]) -> int:
    if _needs(step, bound, shared):
        return 9
    if not isinstance(step, Atom):
        return 0 if isinstance(step, Compare) else 3
    free = {term for term in step.terms if isinstance(term, Var) and term not in bound}
    if not free:
        return 1
    if step.negated:
        return 8
    if len(step.terms) == 1:
        # A class lists only its named members, while an edge may also lead to "a dog".
        return 7 if free & objects else 5
    return 2 if any(term not in free for term in step.args) else 6
