"""The stored relations that speak for a wanted one: its other wordings, and those linked to it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

from artifact_bank.artifacts import Artifact
from artifact_bank.form import WHEN, WHERE, Atom, Link, pattern
from artifact_bank.snapshot import Snapshot
from artifact_bank.terms import Date, Term, Var
from artifact_bank.vocabulary import Role, Usage

PLACES = ("in", "at", "on", "inside", "under", "near", "behind", "outside", "beside", "to")
_TIMES = ("on", "in", "at")


@dataclass(frozen=True, slots=True)
class Wording:
    """A stored relation, with the part that each of its terms plays in the wanted one."""

    relation: str
    parts: tuple[str, ...]
    links: tuple[Artifact, ...] = ()
    is_verb: bool = False


Usages = Callable[[str, bool], list[Usage]]
Inflector = Callable[[Atom, Usages], list[Wording]]
"""Lists the wordings of an atom that its language allows. The first is its own."""


class Wordings:
    def __init__(self, bank: Snapshot, inflect: Inflector) -> None:
        self._bank = bank
        self._inflect = inflect
        self.usages: Usages = cache(lambda name, prefix: bank.usages(name, prefix=prefix))
        self._found = cache(self._find)
        self.roles = cache(self._roles)

    def of(self, atom: Atom) -> list[Wording]:
        """The atom's own wording, then every other that the bank uses."""
        return self._found(atom.relation, len(atom.args), atom.negated)

    def plays(self, atom: Atom, *roles: Role) -> bool:
        """Whether some wording of the atom, with its sign, has one of the roles in the bank."""
        return any(not self.roles(w, atom.negated).isdisjoint(roles) for w in self.of(atom))

    def knows(self, atom: Atom) -> bool:
        """Whether anything in the bank speaks of the atom's relation."""
        roles = (
            Role.FACT,
            Role.SOLE,
            Role.HEAD,
            Role.DEFINED,
            Role.DECLARED,
            Role.MEMBER,
            Role.BODY,
        )
        return self.plays(atom, *roles) or self.plays(atom.opposite(), *roles)

    def _roles(self, wording: Wording, negated: bool) -> frozenset[Role]:
        shape = len(wording.parts), negated
        usages = self.usages(wording.relation, False)
        return frozenset(u.role for u in usages if (u.arity, u.negated) == shape)

    def _find(self, relation: str, arity: int, negated: bool) -> list[Wording]:
        own, *others = self._inflect(pattern(relation, arity, negated), self.usages)
        found = {(w.relation, w.parts): w for w in (own, *others)} | {
            (own.relation, own.parts): own
        }
        waiting = list(found.values())
        for wording in waiting:
            for linked in self._linked(wording, negated):
                if (linked.relation, linked.parts) not in found:
                    found[linked.relation, linked.parts] = linked
                    waiting.append(linked)
        return [w for w in found.values() if w is own or self.usages(w.relation, False)]

    def _linked(self, wording: Wording, negated: bool) -> list[Wording]:
        if all(usage.role is not Role.LINKED for usage in self.usages(wording.relation, False)):
            return []
        found = []
        for artifact in self._bank.mentioning(wording.relation, Role.LINKED):
            link = artifact.reading
            assert isinstance(link, Link)
            for near, far in (link.word, link.meaning), (link.meaning, link.word):
                if near.relation != wording.relation:
                    continue
                # A link without terms joins two words, however many places they are used with.
                parts = wording.parts
                if near.args:
                    if len(near.args) != len(parts):
                        continue
                    parts = tuple(parts[near.args.index(term)] for term in far.args)
                found += self._carried(far.relation, parts, negated, (*wording.links, artifact))
        return found

    def _carried(
        self, relation: str, parts: tuple[str, ...], negated: bool, links: tuple[Artifact, ...]
    ) -> list[Wording]:
        """The wordings of a linked relation, in the parts of the one that it is linked to."""
        others = self._inflect(pattern(relation, len(parts), negated), self.usages)
        renamed = dict(zip(others[0].parts, parts, strict=True))
        return [
            replace(other, parts=tuple(renamed.get(p, p) for p in other.parts), links=links)
            for other in others
        ]


def parts_of(atom: Atom, wording: Wording) -> dict[str, Term]:
    return dict(zip(wording.parts, atom.args, strict=True)) | dict(atom.qualifiers)


def _timed(given: dict[str, Term], asked: dict[str, Term]) -> dict[str, Term]:
    """Lets "when" meet a file's or a program's "on", "in" and "at"."""
    for part in _TIMES:
        if WHEN in asked and WHEN not in given and may_be_time(given.get(part)):
            return {WHEN if name == part else name: term for name, term in given.items()}
        if part in asked and part not in given and WHEN in given and WHEN not in asked:
            return {part if name == WHEN else name: term for name, term in given.items()}
    return given


def may_be_time(term: Term | None) -> bool:
    return isinstance(term, Date) or (isinstance(term, Fraction) and 1000 <= term < 3000)


def reshaped(stored: Atom, wording: Wording, wanted: Atom, own: Wording) -> Atom | None:
    """What a stored atom says in the wanted one's shape.

    A statement also holds with parts left out, and a denial with parts added.
    """
    if len(stored.args) != len(wording.parts) or stored.negated != wanted.negated:
        return None
    if wording.parts == own.parts and not stored.qualifiers and not wanted.qualifiers:
        return stored if wording is own else Atom(wanted.relation, stored.args, wanted.negated)
    given, asked = parts_of(stored, wording), parts_of(wanted, own)
    if WHERE in asked:
        for place in [p for p in PLACES if p in given and not may_be_time(given[p])][:1]:
            # A denial must have no part but those asked for, so its own gives way.
            given[WHERE] = (
                given.pop(place) if wanted.negated and place not in asked else given[place]
            )
    given = _timed(given, asked)
    if wanted.negated:
        if not given.keys() <= asked.keys():
            return None
        given = {part: term for part, term in asked.items() if not isinstance(term, Var)} | given
    if not asked.keys() <= given.keys():
        return None
    qualifiers = tuple((part, given[part]) for part, _ in wanted.qualifiers)
    return Atom(wanted.relation, tuple(given[p] for p in own.parts), wanted.negated, qualifiers)
