"""The logic form that carries lessons, questions and files."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from fractions import Fraction
from typing import TypeAlias, TypeVar

from artifact_bank.terms import Calc, Term, Var

AGE = "age"
HAS = "has"
IS = "is"
"""`is(X, C)` ranges over classes and properties, which are otherwise one-place atoms."""
WHERE = "where"
"""Stands for any preposition of place."""
WHEN = "when"
"""Stands for "on", "in" or "at" before a date."""
ANY_SHAPE = "?"
"""Starts the words of every shape of question."""


@dataclass(frozen=True, slots=True)
class Atom:
    """A class or property of one thing, an edge between two, or a wider clingo predicate.

    `negated` means known to be false. `manner` holds hints for wording it, such as the tense.
    """

    relation: str
    args: tuple[Term, ...]
    negated: bool = False
    qualifiers: tuple[tuple[str, Term], ...] = ()
    manner: str = field(default="", compare=False)

    @property
    def terms(self) -> tuple[Term, ...]:
        if not self.qualifiers:
            return self.args
        return self.args + tuple(term for _, term in self.qualifiers)

    @property
    def shape(self) -> tuple[str, int, bool]:
        """What `pattern` takes."""
        return self.relation, len(self.args), self.negated

    def opposite(self) -> Atom:
        return Atom(self.relation, self.args, not self.negated, self.qualifiers, self.manner)

    def mapped(self, change: Callable[[Term], Term]) -> Atom:
        """The atom with each of its `terms` changed, in their order."""
        args = tuple(map(change, self.args))
        qualifiers = self.qualifiers and tuple((role, change(t)) for role, t in self.qualifiers)
        return Atom(self.relation, args, self.negated, qualifiers, self.manner)


@dataclass(frozen=True, slots=True)
class Compare:
    """`op` is one of `= != < <= > >=`, or `in` and `out` for a date and a period."""

    op: str
    left: Term
    right: Term


@dataclass(frozen=True, slots=True)
class Either:
    options: tuple[Conditions, ...]


@dataclass(frozen=True, slots=True)
class Absent:
    """Holds when the conditions are not known to, and with `complete` only if they would be."""

    conditions: Conditions
    complete: bool = False


@dataclass(frozen=True, slots=True)
class Tally:
    """Binds `result` to the count, amount, sum, mean, max or min of `over`.

    An amount is a count that also accepts a stated number ("has 3 children"). Equal values of
    `over` are told apart by `per`.
    """

    op: str
    result: Var
    over: Var
    conditions: Conditions
    per: tuple[Var, ...] = ()


Condition: TypeAlias = Atom | Compare | Either | Absent | Tally
Conditions: TypeAlias = tuple[Condition, ...]


@dataclass(frozen=True, slots=True)
class Period:
    """The days on which a fact or a rule holds, both ends included. Either end may be open."""

    first: date | None = None
    last: date | None = None

    def has(self, day: date) -> bool:
        return (self.first or day) <= day <= (self.last or day)

    def covers(self, other: Period) -> bool:
        return self.has(other.first or date.min) and self.has(other.last or date.max)

    def meets(self, other: Period) -> bool:
        return self.has(other.first or date.min) or other.has(self.first or date.min)


@dataclass(frozen=True, slots=True)
class Fact:
    """`sole`: the subject has no other value. `renews`: it has none of its earlier values.

    `replaces`: likewise, and even if an equal gave them. `adds`: it is one more value, whatever
    was said before.
    `part_of` is the sentence that gave it along with others, for as long as all of them live.
    `changed_on` is the day on which it was taught, if it was taught as a change.
    """

    atom: Atom
    sole: bool = False
    replaces: bool = False
    part_of: str = field(default="", compare=False)
    period: Period | None = None
    changed_on: date | None = field(default=None, compare=False)
    renews: bool = False
    adds: bool = False

    @property
    def displaces(self) -> bool:
        """Whether it clashes with the subject's earlier values, and with less trusted ones."""
        return self.replaces or self.renews


@dataclass(frozen=True, slots=True)
class Rule:
    """When the body holds, so does at least one of the heads. The other fields are a fact's."""

    heads: tuple[Atom, ...]
    body: Conditions = ()
    default: bool = False
    part_of: str = field(default="", compare=False)
    period: Period | None = None
    changed_on: date | None = field(default=None, compare=False)
    sole: bool = field(default=False, compare=False)
    replaces: bool = False

    @property
    def displaces(self) -> bool:
        """Whether it clashes with the values that other rules give, as a new rate does."""
        return self.replaces or (self.sole and bool(self.period or self.changed_on))


@dataclass(frozen=True, slots=True)
class Declaration:
    """Says that a relation is `single` (one value a subject) or `complete` (all of it is known)."""

    quality: str
    atom: Atom
    scope: tuple[Atom, ...] = ()
    """The classes of the subjects that it speaks of."""


@dataclass(frozen=True, slots=True)
class Link:
    """Two wordings of one relation. Shared variables show which way round they meet."""

    word: Atom
    meaning: Atom


@dataclass(frozen=True, slots=True)
class Merger:
    """Two names for one thing, which goes by the second."""

    name: str
    into: str


@dataclass(frozen=True, slots=True)
class Program:
    """A clingo statement that no `Rule` can hold, with the predicates that it derives and needs."""

    text: str
    defines: tuple[Atom, ...]
    uses: tuple[Atom, ...]


@dataclass(frozen=True, slots=True)
class Query:
    """Asks for the values of `find`, or without it whether the claim holds.

    `given` picks out what the question speaks of. `suppose` is assumed while it is answered.
    """

    claim: Conditions
    find: Var | None = None
    given: Conditions = ()
    suppose: tuple[Atom, ...] = ()
    strictly: bool = False
    """Only what has no exceptions counts, as for "Do all birds fly?"."""
    manner: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Trait:
    """Something that is said or denied of a thing, such as "can fly". Its wordings share a key."""

    key: str
    phrase: str = field(compare=False)
    holds: bool = True


@dataclass(frozen=True, slots=True)
class Constraint:
    """A rule that proves nothing. Beliefs that break it lose as much credit as its weight."""

    conditions: tuple[Trait, ...]
    consequence: Trait
    weight: Fraction


C = TypeVar("C", bound=Condition)


def nested(conditions: Iterable[Condition]) -> Iterator[Condition]:
    """Each condition, and all that are inside it."""
    for condition in conditions:
        yield condition
        if isinstance(condition, Either):
            for option in condition.options:
                yield from nested(option)
        elif isinstance(condition, Absent | Tally):
            yield from nested(condition.conditions)


def atoms_in(conditions: Iterable[Condition]) -> Iterator[Atom]:
    return (condition for condition in nested(conditions) if isinstance(condition, Atom))


def leaves(*terms: Term) -> Iterator[Term]:
    """The terms, with arithmetic taken apart."""
    for term in terms:
        if isinstance(term, Calc):
            yield from leaves(*term.args)
        else:
            yield term


def terms_in(conditions: Iterable[Condition]) -> Iterator[Term]:
    for condition in nested(conditions):
        if isinstance(condition, Atom):
            yield from leaves(*condition.terms)
        elif isinstance(condition, Compare):
            yield from leaves(condition.left, condition.right)
        elif isinstance(condition, Tally):
            yield condition.result


def variables(*conditions: Condition) -> list[Var]:
    """In order of first appearance."""
    return list(dict.fromkeys(term for term in terms_in(conditions) if isinstance(term, Var)))


def substituted(conditions: Iterable[C], change: Callable[[Term], Term]) -> tuple[C, ...]:
    """The conditions with `change` applied to every term, however deep."""

    def term(old: Term) -> Term:
        if isinstance(old, Calc):
            return Calc(old.op, tuple(map(term, old.args)))
        return change(old)

    def variable(old: Var) -> Var:
        new = change(old)
        return new if isinstance(new, Var) else old

    def condition(old: Condition) -> Condition:
        match old:
            case Atom():
                return old.mapped(term)
            case Compare(op, left, right):
                return Compare(op, term(left), term(right))
            case Either(options):
                return Either(tuple(substituted(option, change) for option in options))
            case Absent(inner):
                return replace(old, conditions=substituted(inner, change))
            case Tally(op, result, over, inner, per):
                inner, per = substituted(inner, change), tuple(map(variable, per))
                return Tally(op, variable(result), variable(over), inner, per)

    return tuple(map(condition, conditions))  # type: ignore[arg-type]


def renamed(conditions: Conditions, change: Callable[[str], str]) -> Conditions:
    """The conditions with `change` applied to the relation of every atom."""

    def condition(old: Condition) -> Condition:
        match old:
            case Atom():
                return replace(old, relation=change(old.relation))
            case Either(options):
                return Either(tuple(renamed(option, change) for option in options))
            case Absent(inner) | Tally(conditions=inner):
                return replace(old, conditions=renamed(inner, change))
        return old

    return tuple(map(condition, conditions))


def pattern(relation: str, arity: int, negated: bool = False) -> Atom:
    """The atom that matches every use of a relation."""
    return Atom(relation, tuple(Var(f"V{place}") for place in range(arity)), negated)
