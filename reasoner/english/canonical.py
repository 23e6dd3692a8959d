"""One spelling for each rule and query, whatever its variables were called."""

from dataclasses import replace
from itertools import count
from typing import TypeVar

from artifact_bank.form import Atom, Compare, Condition, Conditions, Query, Rule, nested, substituted, variables
from artifact_bank.terms import Term, Var

T = TypeVar("T")

# "A" and "I" would read as words.
_LETTERS = "XYZWVUTSRQPNMLKJHGFEDCB"


def canonical(reading: T) -> T:
    match reading:
        case Rule(heads, body):
            body = _inlined(body, variables(*heads))
            names = _names(*body, *heads)
            return replace(reading, heads=substituted(heads, names.rename), body=substituted(body, names.rename))  # type: ignore[type-var, return-value]
        case Query(claim, find, given):
            kept = [find] if find else []
            whole = _inlined(given + claim, kept)
            cut = sum(not _defines(condition, given + claim, kept) for condition in given)
            names = _names(*whole)
            given, claim = (substituted(part, names.rename) for part in (whole[:cut], whole[cut:]))
            return replace(reading, claim=claim, given=given, find=find and names[find])  # type: ignore[type-var, return-value]
    return reading


class _Names(dict[Term, Term]):
    def rename(self, term: Term) -> Term:
        return self.get(term, term) if isinstance(term, Var) else term


def _names(*conditions: Condition) -> _Names:
    fresh = (Var(f"{letter}{round or ''}") for round in count() for letter in _LETTERS)
    return _Names(zip(variables(*conditions), fresh, strict=False))


def _defines(condition: object, body: Conditions, kept: list[Var]) -> bool:
    """Whether a condition only gives a name to a sum that comparisons use."""
    if not isinstance(condition, Compare) or condition.op != "=" or not isinstance(condition.left, Var):
        return False
    if not condition.left.name.endswith("c") or condition.left in kept:
        return False
    holders = [c for c in nested(body) if isinstance(c, Atom)]
    return condition.left not in variables(*holders)


def _inlined(body: Conditions, kept: list[Var]) -> Conditions:
    for condition in body:
        if _defines(condition, body, kept):
            assert isinstance(condition, Compare)
            rest = (other for other in body if other is not condition)
            return _inlined(substituted(rest, _Names({condition.left: condition.right}).rename), kept)
    return body
