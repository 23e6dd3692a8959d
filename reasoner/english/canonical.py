"""One spelling for each rule and query, whatever its variables were called."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import TypeVar

from artifact_bank.form import (
    Absent,
    Compare,
    Condition,
    Conditions,
    Either,
    Query,
    Rule,
    Tally,
    substituted,
    variables,
)
from artifact_bank.terms import Term, Var
from reasoner.logic.instances import bound

T = TypeVar("T")

# "A" and "I" would read as words.
_LETTERS = "XYZWVUTSRQPNMLKJHGFEDCB"


def canonical(reading: T) -> T:
    match reading:
        case Rule(heads, body):
            body = _merged(body, variables(*heads))
            rename = lettering(*body, *heads)
            return replace(
                reading, heads=substituted(heads, rename), body=substituted(body, rename)
            )
        case Query(claim, find, given):
            kept = [find] if find else variables(*given) + variables(*claim) * bool(given)
            given, claim = _merged(given, kept), _merged(claim, kept)
            rename = lettering(*given, *claim)
            return replace(
                reading,
                claim=substituted(claim, rename),
                given=substituted(given, rename),
                find=Var(str(rename(find))) if find else None,
            )
    return reading


def lettering(*conditions: Condition) -> Callable[[Term], Term]:
    """Gives the variables letters, in the order in which they come."""
    fresh = (Var(f"{letter}{round or ''}") for round in count() for letter in _LETTERS)
    names: dict[Term, Term] = dict(zip(variables(*conditions), fresh, strict=False))
    return lambda term: names.get(term, term)


def _merged(body: Conditions, kept: list[Var]) -> Conditions:
    """Gives a tally's result the name of the variable that it is said to equal."""
    results = [condition.result for condition in body if isinstance(condition, Tally)]
    for condition in body:
        match condition:
            case Compare("=", Var() as name, Var() as result) if (
                result in results and result not in kept
            ):
                rest = (other for other in body if other is not condition)
                return _merged(bound(rest, {result: name}), kept)
    return tuple(_within(condition, kept) for condition in body)


def _within(condition: Condition, kept: list[Var]) -> Condition:
    if isinstance(condition, Either):
        return Either(tuple(_merged(option, kept) for option in condition.options))
    if isinstance(condition, Absent | Tally):
        return replace(condition, conditions=_merged(condition.conditions, kept))
    return condition
