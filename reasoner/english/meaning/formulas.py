"""What a sentence says, before it is known to be a lesson, a condition or a question."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import combinations
from typing import TypeAlias

from artifact_bank.form import (
    Absent,
    Atom,
    Compare,
    Conditions,
    Either,
    Tally,
    substituted,
    variables,
)
from artifact_bank.terms import Term, Var
from reasoner.logic.denial import deny


class Unreadable(Exception):
    """This parse has no sound reading. `at` is the word to blame, if one is."""

    def __init__(self, why: str = "", at: int | None = None) -> None:
        super().__init__(why)
        self.at = at


class Force(Enum):
    GENERIC = auto()
    """"A bird" or "birds": a default in a statement, and some bird in a condition."""
    ANY = auto()
    """Like `GENERIC`, but strict."""
    SOME = auto()
    ALL = auto()
    THE = auto()
    """Taken for granted, so that denying the sentence does not deny it."""


UNIVERSAL = (Force.GENERIC, Force.ANY, Force.ALL)


@dataclass(frozen=True)
class Said:
    """An atom, with what stating it also says, and how to test it if not as it stands."""

    atom: Atom | None
    sole: bool = False
    entails: tuple[Formula, ...] = ()
    tested: Formula | None = None


@dataclass(frozen=True)
class Equal:
    subject: Term
    value: Term
    modal: tuple[str, ...] = ()
    now: bool = False


@dataclass(frozen=True)
class And:
    parts: tuple[Formula, ...] = ()


@dataclass(frozen=True)
class Or:
    parts: tuple[Formula, ...]


@dataclass(frozen=True)
class Not:
    inner: Formula


@dataclass(frozen=True)
class Unknown:
    inner: Formula


@dataclass(frozen=True)
class Usually:
    inner: Formula


@dataclass(frozen=True)
class Quantified:
    force: Force
    var: Var
    restriction: Formula
    inner: Formula


@dataclass(frozen=True)
class When:
    condition: Formula
    inner: Formula
    strict: bool = True


Formula: TypeAlias = (
    Said | Equal | Compare | Tally | And | Or | Not | Unknown | Usually | Quantified | When
)

TRUE = And()


def both(*parts: Formula) -> Formula:
    flat = [piece for part in parts for piece in (part.parts if isinstance(part, And) else [part])]
    return flat[0] if len(flat) == 1 else And(tuple(flat))


def joined(label: str, parts: list[Formula], *, only_one: bool = False) -> Formula:
    """The parts of a list, under the "all", "any" or "no" with which its label starts."""
    if not label.startswith("any"):
        return And(tuple(parts if label.startswith("all") else map(negation, parts)))
    pairs = combinations(parts, 2) if only_one else ()
    return both(Or(tuple(parts)), *(Not(And(pair)) for pair in pairs))


def negation(formula: Formula) -> Formula:
    return formula.inner if isinstance(formula, Not) else Not(formula)


def claims(formula: Formula, change: Callable[[Formula], Formula]) -> Formula:
    """Rebuilds a formula with each thing that it claims changed. Restrictions stay as they are."""
    if isinstance(formula, And | Or):
        return replace(formula, parts=tuple(claims(part, change) for part in formula.parts))
    if isinstance(formula, Not | Unknown | Usually | Quantified | When):
        return replace(formula, inner=claims(formula.inner, change))
    return change(formula)


def claimed(formula: Formula) -> list[Formula]:
    found: list[Formula] = []

    def noted(claim: Formula) -> Formula:
        found.append(claim)
        return claim

    claims(formula, noted)
    return found


def conditions(formula: Formula) -> Conditions:
    """What must be found in the bank for the formula to hold."""
    match formula:
        case Said(tested=tested) if tested is not None:
            return conditions(tested)
        case Said(atom) if atom:
            return (atom,)
        case Equal(subject, value, modal=()):
            return (Compare("=", subject, value),)
        case Compare() | Tally():
            return (formula,)
        case And(parts):
            return tuple(dict.fromkeys(c for part in parts for c in conditions(part)))
        case Or(parts):
            return (Either(tuple(map(conditions, parts))),)
        case Usually(inner) | Not(Not(inner)):
            return conditions(inner)
        case Unknown(inner):
            return (Absent(conditions(inner)),)
        case Not(inner):
            given, claim = presupposed(inner)
            local = set(introduced(inner)).difference(variables(*given))
            return given + deny(claim, set(variables(*claim)) - local)
        case Quantified(Force.ALL, _, restriction, Not(inner)):
            return conditions(Not(replace(formula, force=Force.SOME, inner=inner)))
        case Quantified(Force.ALL, var, restriction, inner):
            members = conditions(restriction)
            example = renamed(members, [var, *introduced(restriction)])
            return (*example, Absent((*members, Absent(conditions(inner)))))
        case Quantified(_, _, restriction, inner):
            return conditions(both(restriction, inner))
    raise Unreadable("a condition cannot hold an 'if' or a 'must be' of its own")


def presupposed(
    formula: Formula, local: frozenset[Var] = frozenset()
) -> tuple[Conditions, Conditions]:
    """Splits the conditions into those that the formula takes for granted, and its claim."""
    match formula:
        case Said(tested=tested) if tested is not None:
            return presupposed(tested, local)
        case And(parts):
            pairs = [presupposed(part, local) for part in parts]
            return tuple(c for g, _ in pairs for c in g), tuple(
                c for _, claim in pairs for c in claim
            )
        case Quantified(force, var, restriction, inner) if force is not Force.ALL:
            own = conditions(restriction)
            if force is Force.THE and local.isdisjoint(variables(*own)):
                given, claim = presupposed(inner, local)
                return own + given, claim
            given, claim = presupposed(inner, local | {var, *introduced(restriction)})
            return given, own + claim
        case Not(inner) | Usually(inner) if not local:
            given, _ = presupposed(inner)
            return given, tuple(c for c in conditions(formula) if c not in given)
    return (), conditions(formula)


def introduced(formula: Formula) -> Iterator[Var]:
    """The variables that the formula's own quantifiers bring in."""
    if isinstance(formula, Quantified):
        yield formula.var
        yield from introduced(formula.restriction)
    if isinstance(formula, Said) and formula.tested:
        yield from introduced(formula.tested)
    if isinstance(formula, Tally):
        yield from (formula.over, *formula.per)
    for part in formula.parts if isinstance(formula, And | Or) else ():
        yield from introduced(part)
    if isinstance(formula, Not | Unknown | Usually | Quantified | When):
        yield from introduced(formula.inner)


def renamed(body: Conditions, names: Iterable[Var]) -> Conditions:
    """A copy that speaks of other things."""
    copies: dict[Term, Term] = {name: twin(name) for name in names}
    return substituted(body, lambda term: copies.get(term, term))


def twin(var: Var) -> Var:
    return Var(f"{var.name}'")
