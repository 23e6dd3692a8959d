"""What pronouns and "the claim" can point back to."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from artifact_bank.terms import Kind, Term, Var
from reasoner.english.lattice import Pronoun
from reasoner.english.meaning.formulas import Unreadable

_PERSON = re.compile(r"(ee|ist|ian|man|person)$")
_SPEAKER = ("i", "me", "my")
_SPEAKERS = ("we", "us", "our")
_LISTENER = ("you", "your")
_NEUTER = ("it", "its")
_PLURAL = ("they", "them", "their")


@dataclass
class Referent:
    """`terms` has several for a list. `person` is None while the words have not shown it."""

    terms: tuple[Term, ...]
    at: int
    noun: str = ""
    person: bool | None = None
    plural: bool = False
    subject: bool = False
    incidental: bool = False
    """It was only a step to something else, as "dose" is in "its dose"."""


class Revisit(Exception):
    """A later word points at "a claim", which must therefore be read as a variable."""

    def __init__(self, at: int) -> None:
        self.at = at


@dataclass
class Referents:
    speaker: str
    earlier: list[Referent] = field(default_factory=list)
    revisited: frozenset[int] = frozenset()
    current: dict[int, Referent] = field(default_factory=dict)
    shared: dict[int, Var] = field(default_factory=dict)
    """The one variable of "cats and dogs", by where each part starts."""
    subject: Term | None = None

    def add(self, referent: Referent) -> None:
        if referent.person is None and _PERSON.search(referent.noun):
            referent.person = True
        if all(known.terms != referent.terms for known in self.current.values()):
            self.current[len(self.current)] = referent

    @contextmanager
    def speaking_of(self, subject: Term) -> Iterator[None]:
        outer, self.subject = self.subject, subject
        yield
        self.subject = outer

    def by_noun(self, noun: str, at: int, *, latest: bool = False) -> Term | None:
        for referent in (*[*self.current.values()][:: -1 if latest else 1], *self.earlier):
            named = referent.noun == noun or referent.noun.endswith(f"_{noun}")
            before = referent.at < at or referent in self.earlier
            if (
                before
                and (named or (noun == "person" and referent.person))
                and len(referent.terms) == 1
            ):
                return self._pointed_at(referent)[0]
        return None

    def by_pronoun(
        self, pronoun: Pronoun, at: int, *, avoid: Term | None = None
    ) -> tuple[Term, ...]:
        word = pronoun.word
        if word.endswith(("self", "selves")):
            fixed = self.subject
        elif word in _SPEAKER + _SPEAKERS + _LISTENER:
            fixed = self.speaker if word in _SPEAKER else "we" if word in _SPEAKERS else Var("You")
        else:
            fitting = [r for r in self._ranked(at) if _fits(word, r) and r.terms != (avoid,)]
            if word in _PLURAL and not any(isinstance(r.terms[0], Var) for r in fitting):
                fitting.sort(key=lambda referent: not referent.plural)
            if pronoun.rank >= len(fitting):
                raise Unreadable(f'it is not clear what "{word}" stands for', at)
            referent = fitting[pronoun.rank]
            if pronoun.rank and not _is_rival(word, referent, fitting[0]):
                raise Unreadable
            if not referent.plural:
                referent.person = word not in _NEUTER
            return self._pointed_at(referent)
        if fixed is None or pronoun.rank:
            raise Unreadable
        return (fixed,)

    def remembered(self) -> list[Referent]:
        """What the next sentence can point back to."""
        named = [r for r in self.current.values() if all(isinstance(term, str) for term in r.terms)]
        return sorted(named, key=lambda referent: not referent.subject) or self.earlier

    def _ranked(self, at: int) -> list[Referent]:
        def likelihood(referent: Referent) -> tuple[bool, bool, int]:
            is_variable = isinstance(referent.terms[0], Var)
            order = referent.at if is_variable else -referent.at
            return not is_variable, not referent.subject, order

        before = (referent for referent in self.current.values() if referent.at < at)
        return sorted([*sorted(before, key=likelihood), *self.earlier], key=lambda r: r.incidental)

    def _pointed_at(self, referent: Referent) -> tuple[Term, ...]:
        if isinstance(referent.terms[0], Kind):
            raise Revisit(referent.at)
        if len(referent.terms) > 1 and referent not in self.earlier:
            raise Unreadable("a pronoun cannot stand for each of a list")
        return referent.terms


def _is_rival(word: str, referent: Referent, likeliest: Referent) -> bool:
    term = referent.terms[0]
    if referent.incidental or (isinstance(term, Kind) and word in _PLURAL and not referent.plural):
        return False
    return isinstance(term, str) == isinstance(likeliest.terms[0], str)


def _fits(word: str, referent: Referent) -> bool:
    if word in _NEUTER:
        return not referent.person and not referent.plural
    return (
        referent.plural
        if word in _PLURAL and referent.plural
        else referent.person is not False and not referent.plural
    )
