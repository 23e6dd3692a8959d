"""Turns what a sentence says into facts and rules."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from artifact_bank.form import (
    Absent,
    Atom,
    Compare,
    Conditions,
    Fact,
    Rule,
    substituted,
    variables,
)
from artifact_bank.terms import Kind, Term, Value, Var
from reasoner.english.meaning.formulas import (
    UNIVERSAL,
    And,
    Equal,
    Force,
    Formula,
    Not,
    Or,
    Quantified,
    Said,
    Unreadable,
    Usually,
    When,
    conditions,
    negation,
)
from reasoner.logic.arithmetic import evaluate

_NO_INDIVIDUALS = "it speaks of something without naming it"


@dataclass(frozen=True)
class _Setting:
    """The conditions around a claim. `default` is None until a word settles it."""

    body: Conditions = ()
    everything: frozenset[Var] = frozenset()
    default: bool | None = None

    def under(self, formula: Formula, default: bool | None, *everything: Var) -> "_Setting":
        settled = self.default if self.default is not None else default
        body = tuple(dict.fromkeys(self.body + conditions(formula)))
        return _Setting(body, self.everything.union(everything), settled)


def asserted(formula: Formula, today: date) -> list[Fact | Rule]:
    found = [
        _reading(heads, sole, setting, today)
        for heads, sole, setting in _claims(formula, _Setting())
    ]
    if not found:
        raise Unreadable
    return list(dict.fromkeys(found))


def _claims(
    formula: Formula, setting: _Setting
) -> Iterator[tuple[tuple[Atom, ...], bool, _Setting]]:
    match formula:
        case Said(atom, sole, entails) if atom or entails:
            yield from [((atom,), sole, setting)] if atom else ()
            yield from _claims(And(entails), setting)
        case And(parts):
            for part in parts:
                yield from _claims(part, setting)
        case Usually(inner):
            yield from _claims(inner, replace(setting, default=True))
        case When(condition, inner, strict):
            yield from _claims(inner, setting.under(condition, False if strict else None))
        case Quantified(Force.THE, _, restriction, inner):
            yield from _claims(inner, setting.under(restriction, None))
        case Quantified(force, var, restriction, inner) if force in UNIVERSAL:
            yield from _claims(inner, setting.under(restriction, force is Force.GENERIC, var))
        case Quantified(Force.SOME, var, restriction, inner) if var in variables(
            *setting.body
        ) or isinstance(inner, When):
            # "Someone is eligible if they ...": the conditions show that anyone is meant.
            yield from _claims(inner, setting.under(restriction, None))
        case Or(parts) if all(isinstance(p, Quantified) and p.force in UNIVERSAL for p in parts):
            yield from _claims(And(parts), setting)
        case Or(parts):
            yield from _cases(parts, setting)
        case Not(inner):
            yield from _claims(_denied(inner), setting)
        case Compare():
            raise Unreadable("a comparison can be a condition, but a fact needs an exact value")
        case Equal():
            raise Unreadable("it says that two things are one")
        case _:
            raise Unreadable(_NO_INDIVIDUALS)


def _denied(formula: Formula) -> Formula:
    match formula:
        case Said(atom) if atom:
            return Said(atom.opposite())
        case Not(inner):
            return inner
        case Or(parts):
            return And(tuple(map(negation, parts)))
        case And(parts) if parts:
            return Or(tuple(map(negation, parts)))
        case Usually(inner):
            return Usually(negation(inner))
        case Quantified(force, var, restriction, inner) if force is not Force.ALL:
            if inner == And() and isinstance(restriction, And) and restriction.parts:
                restriction, inner = And(restriction.parts[1:]), restriction.parts[0]
            elif inner == And():
                restriction, inner = inner, restriction
            return Quantified(
                Force.THE if force is Force.THE else Force.ALL, var, restriction, negation(inner)
            )
    raise Unreadable("it denies more than one fact at once")


def _cases(
    options: tuple[Formula, ...], setting: _Setting
) -> Iterator[tuple[tuple[Atom, ...], bool, _Setting]]:
    """ "A or (B and C)" is "A or B" and "A or C"."""
    clauses: list[tuple[Atom, ...]] = [()]
    for option in options:
        claims = list(_claims(option, _Setting()))
        if any(inner != _Setting() for _, _, inner in claims) or len(clauses) * len(claims) > 16:
            raise Unreadable("each side of 'or' must be a plain fact")
        clauses = [clause + heads for clause in clauses for heads, _, _ in claims]
    for clause in clauses:
        yield tuple(dict.fromkeys(clause)), False, setting


def _reading(heads: tuple[Atom, ...], sole: bool, setting: _Setting, today: date) -> Fact | Rule:
    heads, body = _computed(heads, setting.body, today)
    if len(heads) > 1 and not body and variables(*heads):
        # "Nothing is both red and green": one side becomes the condition of the other.
        heads, body = heads[1:], (heads[0].opposite(),)
    positive = variables(*(condition for condition in body if not isinstance(condition, Absent)))
    loose = [
        var for var in variables(*heads) if var not in positive and var not in setting.everything
    ]
    if any(var not in variables(*body) for var in loose):
        raise Unreadable(_NO_INDIVIDUALS)
    if any(isinstance(head.args[0], Kind) for head in heads if not head.negated):
        raise Unreadable(_NO_INDIVIDUALS)
    sole = sole and len(heads[0].args) == 2 and not heads[0].negated
    if body or variables(*heads) or heads[1:] or setting.default:
        # "Now needs approval" takes nothing from what other rules say that it needs.
        is_rate = sole and (heads[0].manner == "of" or not isinstance(heads[0].args[1], str))
        return Rule(heads, body, bool(setting.default), sole=is_rate)
    return Fact(heads[0], sole)


def _computed(
    heads: tuple[Atom, ...], body: Conditions, today: date
) -> tuple[tuple[Atom, ...], Conditions]:
    """Works out a fact's "yesterday" or "3 times 4" now. A rule works them out when it is used."""
    values: dict[Var, Value] = {}
    for condition in body:
        if not (
            isinstance(condition, Compare)
            and condition.op == "="
            and isinstance(condition.left, Var)
        ):
            return heads, body
        if (value := evaluate(condition.right, values, today)) is None or isinstance(value, str):
            return heads, body
        values[condition.left] = value

    def known(term: Term) -> Term:
        return values.get(term, term) if isinstance(term, Var) else term

    return substituted(heads, known), ()
