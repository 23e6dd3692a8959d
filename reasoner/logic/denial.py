"""The conditions under which other conditions are known to be false."""

from collections.abc import Collection

from artifact_bank.form import Absent, Atom, Compare, Condition, Conditions, Either, variables
from artifact_bank.terms import Var
from reasoner.logic.arithmetic import OPPOSITE


def deny(conditions: Conditions, known: Collection[Var]) -> Conditions:
    """`known` are the variables that have values already. The others mean "something"."""
    closed = [c for c in conditions if all(variable in known for variable in variables(c))]
    options = [_opposite(condition, known) for condition in closed]
    if len(closed) < len(conditions):
        if len(conditions) == 1 and not isinstance(conditions[0], Atom | Compare):
            return _opposite(conditions[0], known)
        options.append((Absent(conditions, complete=True),))
    return options[0] if len(options) == 1 else (Either(tuple(options)),)


def _opposite(condition: Condition, known: Collection[Var]) -> Conditions:
    match condition:
        case Atom():
            return (condition.opposite(),)
        case Compare(op, left, right):
            return (Compare(OPPOSITE[op], left, right),)
        case Either(options):
            return tuple(part for option in options for part in deny(option, known))
        case Absent(inner, complete=False):
            return inner
        case Absent(inner):
            found = [*known, *variables(*(c for c in inner if not isinstance(c, Absent)))]
            parts = (deny(c.conditions, found) if isinstance(c, Absent) else (c,) for c in inner)
            return tuple(condition for part in parts for condition in part)
    return (Absent((condition,), complete=True),)
