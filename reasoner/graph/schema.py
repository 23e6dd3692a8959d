"""A bank seen as a graph: its relations and classes, their names, and the values that they hold."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from artifact_bank.artifacts import Notation
from artifact_bank.form import HAS, IS, Atom, pattern
from artifact_bank.resources import CLASS_IRI, PROPERTY_IRI
from artifact_bank.terms import Date, Quantity, Term
from artifact_bank.vocabulary import Role
from reasoner.english import words
from reasoner.english.families import SCALES
from reasoner.english.inflector import Phrase
from reasoner.english.values import quantity
from reasoner.logic.knowledge import STATING, Knowledge
from reasoner.logic.supports import FREE
from reasoner.logic.things import NAMING, SAME
from reasoner.logic.wordings import Wording, may_be_time

SAMPLE = 24

TIME_NOUNS = ("date", "year", "time", "day", "month")
_LAST_YEAR = 2100

NO_EDGES = (*NAMING, SAME, CLASS_IRI, PROPERTY_IRI)
"""These relations say what things and words are called."""


class Hop(NamedTuple):
    """A relation, followed from its subject or from its object."""

    relation: str
    forward: bool = True

    @staticmethod
    def both_ways(relations: Iterable[str]) -> list[Hop]:
        return [Hop(relation, way) for relation in relations for way in (True, False)]

    def back(self) -> Hop:
        return Hop(self.relation, not self.forward)

    def atom(self, near: Term, far: Term) -> Atom:
        return Atom(self.relation, (near, far) if self.forward else (far, near))


class Alias(NamedTuple):
    """Another wording of a relation. `flipped` if its subject is the relation's object."""

    wording: Wording
    flipped: bool


@dataclass(frozen=True)
class Range:
    """What is at the end of a hop, judged by a sample."""

    values: tuple[Term, ...]
    is_measure: bool = False
    """Its numbers are not years, however they look."""

    @cached_property
    def named(self) -> bool:
        return any(isinstance(value, str) for value in self.values)

    @cached_property
    def ordered(self) -> bool:
        return any(isinstance(value, Fraction | Quantity | Date) for value in self.values)

    @property
    def is_bare(self) -> bool:
        """Whether its numbers come without units."""
        return not any(isinstance(value, Quantity) for value in self.values)

    @property
    def is_amount(self) -> bool:
        return self.ordered and not self.timed

    @cached_property
    def timed(self) -> bool:
        return not self.is_measure and 2 * sum(map(may_be_time, self.values)) > len(self.values)


def is_unit(word: str) -> bool:
    return not words.tags(word) and quantity(Fraction(1), word) is not None


def _is_measure(relation: str, values: Iterable[Term]) -> bool:
    """Unless its name says so, its numbers are years only if nearly all could be years."""
    parts = relation.split("_")
    if not set(parts).isdisjoint(TIME_NOUNS):
        return False
    is_scaled = not SCALES.keys().isdisjoint(parts) or (bool(parts[1:]) and is_unit(parts[-1]))
    numbers = [value for value in values if isinstance(value, Fraction)]
    years = [n for n in numbers if n.denominator == 1 and may_be_time(n) and n < _LAST_YEAR]
    return bool(numbers) and (is_scaled or 10 * len(years) < 9 * len(numbers))


def has_data(knowledge: Knowledge) -> bool:
    """Whether any file gave the bank edges."""
    return knowledge.bank.uses_notation(Notation.DATA)


class Schema:
    """Each relation is listed once, under a data file's name for it if there is one."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        usages = [u for u in knowledge.wordings.usages("", True) if u.role in STATING]
        usages.sort(key=lambda u: (u.notation is not Notation.DATA, -u.uses, u.relation))
        edges = [u for u in usages if u.arity == 2 and u.relation not in (*NO_EDGES, IS, HAS)]
        self.classes = list(
            dict.fromkeys(u.relation for u in usages if u.arity == 1 and u.relation not in NO_EDGES)
        )
        self._class_names = set(self.classes)
        self.aliases: dict[str, list[Alias]] = {}
        self._stored_as: dict[str, Hop] = {}
        for usage in edges:
            if usage.relation not in self._stored_as:
                self._list(usage.relation)
        self.relations = list(self.aliases)
        self.ruled = [relation for relation in self.relations if self.is_ruled(relation, 2)]
        self.range = cache(self._range)
        self.denied = cache(self._denied)
        self.members = cache(self._members)
        self.is_symmetric = cache(self._is_symmetric)
        self.loops = cache(self._loops)
        self.is_derived = cache(self._is_derived)

    def at(self, things: Iterable[Term]) -> tuple[list[Hop], set[str]]:
        """The hops of the stored edges that leave any of the things, and their stored classes."""
        spelled, bank = self.spelled(things), self.knowledge.bank
        hops: dict[Hop, None] = {}
        classes: set[str] = set()
        for forward in True, False:
            for name in bank.relations_at(spelled, forward=forward):
                hop, is_class = self._stored_as.get(name), forward and name in self._class_names
                # A table of teams and a column of teams share their name.
                if hop and is_class:
                    hop = hop if any(bank.edges(name, spelled, forward=True, limit=1)) else None
                    is_class = not hop or any(bank.members(name, spelled))
                hops |= {hop if forward else hop.back(): None} if hop else {}
                classes |= {name} if is_class else set()
        return list(hops), classes

    def spelled(self, things: Iterable[Term]) -> list[Term]:
        """Every way in which a stored fact may write one of the things."""
        if not self._has_lessons and not self.knowledge.things.has_twins:
            return list(things)
        return [each for thing in things for each in self.knowledge.things.spellings(thing)]

    def class_names(self, name: str) -> list[str]:
        wordings = self.knowledge.wordings.of(pattern(name, 1))
        return [wording.relation for wording in wordings if len(wording.parts) == 1]

    def is_from_file(self, atom: Atom) -> bool:
        """Whether a file gave facts in some wording of the atom."""
        return any(self.is_file_name(w.relation) for w in self.knowledge.wordings.of(atom))

    def is_file_name(self, relation: str) -> bool:
        usages = self.knowledge.wordings.usages(relation, False)
        return any(usage.notation is Notation.DATA for usage in usages)

    def is_ruled(self, relation: str, arity: int) -> bool:
        return self.knowledge.wordings.plays(pattern(relation, arity), Role.HEAD, Role.DEFINED)

    def uses(self, relation: str, arity: int = 2) -> int:
        usages = [u for u in self.knowledge.wordings.usages(relation, False) if u.arity == arity]
        return sum(usage.uses for usage in usages if usage.role in (Role.FACT, Role.SOLE))

    @cached_property
    def _has_lessons(self) -> bool:
        return any(
            usage.notation is not Notation.DATA and usage.role in (Role.FACT, Role.SOLE)
            for usage in self.knowledge.wordings.usages("", True)
        )

    def _list(self, relation: str) -> None:
        own, *others = self.knowledge.wordings.of(pattern(relation, 2))
        self.aliases[relation] = [Alias(own, False)] + [
            Alias(other, other.parts != own.parts)
            for other in others
            if len(other.parts) == 2 and set(other.parts) == set(own.parts)
        ]
        for wording, flipped in self.aliases[relation]:
            self._stored_as.setdefault(wording.relation, Hop(relation, not flipped))

    def _sample(self, relation: str, size: int) -> Iterator[tuple[Term, Term]]:
        for wording, flipped in self.aliases[relation]:
            edges = self.knowledge.bank.edges(wording.relation, None, forward=True, limit=size)
            yield from ((far, near) if flipped else (near, far) for _, near, far in edges)

    def _range(self, hop: Hop) -> Range:
        ends = (edge[hop.forward] for edge in self._sample(hop.relation, SAMPLE * 4))
        values = tuple(dict.fromkeys(ends))[:SAMPLE]
        resolved = tuple(map(self.knowledge.things.resolve, values))
        return Range(resolved, _is_measure(hop.relation, values))

    def _members(self, name: str) -> tuple[Term, ...]:
        stored = islice(self.knowledge.bank.members(name, None), SAMPLE)
        return tuple(self.knowledge.things.resolve(thing) for _, thing in stored)

    def _loops(self, relation: str) -> bool:
        """Whether both ends hold one kind of thing, so that only the words can give a direction."""
        subjects, objects = (self.range(Hop(relation, way)).values for way in (False, True))
        if not subjects or not self.range(Hop(relation)).named:
            return not subjects
        both = self.knowledge.bank.edges(relation, objects, forward=True, limit=SAMPLE * 4)
        if 10 * len({near for _, near, _ in both}) > len(objects):
            return True
        (near_hops, near_classes), (far_hops, far_classes) = self.at(subjects), self.at(objects)
        if near_classes and far_classes:
            return near_classes == far_classes
        return 2 * len({*near_hops} & {*far_hops}) > len({*near_hops, *far_hops})

    def _is_symmetric(self, relation: str) -> bool:
        """Whether its edges come in pairs, one each way, so that direction does not matter."""
        sample = list(self._sample(relation, SAMPLE))
        back = self.knowledge.bank.edges(
            relation, [far for _, far in sample], forward=True, limit=SAMPLE**2
        )
        return bool(sample) and {(far, near) for _, near, far in back}.issuperset(sample)

    def _denied(self, relation: str) -> set[Term]:
        """The things that some denial of the relation names."""
        knowledge = self.knowledge
        return {
            term
            for wording in knowledge.wordings.of(pattern(relation, 2, True))
            if knowledge.wordings.roles(wording, True)
            for artifact in knowledge.bank.denials(wording.relation)
            for term in knowledge.things.atom_of(artifact).terms
        }

    def _is_derived(self, relation: str) -> bool:
        """Whether its edges may come from anything but the plain facts of its aliases."""
        atom, knowledge = pattern(relation, 2), self.knowledge
        aliases = {alias.wording.relation for alias in self.aliases[relation]}
        # A lesson about "sells" may hold the "to" of "sells_to" as a qualifier.
        has_parts = Phrase.of(relation, 2).preposition not in ("", "by", "of") or aliases != {
            relation
        }
        qualified = has_parts and any(
            usage.notation is Notation.ENGLISH and usage.role in STATING
            for wording in knowledge.wordings.of(atom)
            if wording.relation not in aliases
            for usage in knowledge.wordings.usages(wording.relation, False)
        )
        return (
            qualified
            or self.is_ruled(relation, 2)
            or knowledge.wordings.plays(atom, Role.KIND)
            or knowledge.wordings.plays(atom.opposite(), Role.HEAD, Role.DEFINED, Role.KIND)
            or next(knowledge.supports(Atom(relation, (FREE, FREE)), facts=False), None) is not None
        )
