"""Which thing a name means, and what a thing is called."""

from collections.abc import Iterator
from functools import cache

from artifact_bank.artifacts import Artifact, Notation
from artifact_bank.form import Atom, Fact
from artifact_bank.resources import (
    CLASS_IRI,
    PROPERTY_IRI,
    is_resource,
    local_name,
    name_fold,
    word_fold,
)
from artifact_bank.snapshot import Snapshot
from artifact_bank.sources import NAMING
from artifact_bank.terms import Definite, Term, fold, plain

__all__ = ["LANGUAGE", "NAMING", "SAME", "Things"]

SAME = "same_as"
"""In a data file, this relation makes two keys one thing."""
LANGUAGE = "language"
"""The qualifier that holds a text's language tag."""


class Things:
    """A data file's spellings are exact. A lesson's or a question's are matched to them.

    A thing may have several keys in data files: those that `same_as` joins, and a bare name that
    is the label of just that thing. `same` picks one to stand for all.
    """

    def __init__(self, bank: Snapshot) -> None:
        self._bank = bank
        self._naming = [relation for relation in NAMING if _is_data(bank, relation)]
        self._joining = _is_data(bank, SAME)
        self._has_resources = any(_is_data(bank, name) for name in (PROPERTY_IRI, CLASS_IRI))
        self.has_twins = self._joining or self._has_resources or bool(self._naming)
        """Whether `same` may change a data file's key."""
        self._meanings: dict[str, tuple[str, ...]] = {}
        self._spellings: dict[str, list[Term]] = {}
        self._joined: dict[str, list[str]] = {}
        self._bearers = cache(self._find_bearers)

    def meanings(self, name: str) -> tuple[str, ...]:
        """The things that a name may mean: none, one, or several namesakes."""
        if name not in self._meanings:
            spellings = self._bank.spellings(name_fold(name))
            exact = [spelling for spelling, is_exact in spellings if is_exact]
            if is_resource(name):
                found = [str(name)] if name in exact else []
            elif exact:
                matches = [match for match in exact if local_name(match) == name] or exact
                found = [thing for match in matches for thing in self._bearers(match)]
            else:
                found = sorted((spelling for spelling, _ in spellings), key=_plainness)[:1]
            self._meanings[str(name)] = tuple(dict.fromkeys(self._keys(f)[0] for f in found))
        return self._meanings[name]

    def resolve(self, term: Term) -> Term:
        if not isinstance(term, str) or len(found := self.meanings(term)) != 1:
            return term
        return Definite(found[0]) if isinstance(term, Definite) else found[0]

    def same(self, key: Term) -> Term:
        """The one key that stands for the thing that a data file calls `key`."""
        if not self.has_twins or not isinstance(key, str):
            return key
        bearers = self._bearers(key)
        return self._keys(bearers[0] if len(bearers) == 1 else key)[0]

    def atom_of(self, artifact: Artifact) -> Atom:
        """A fact's atom, with one key for each thing in it."""
        assert isinstance(artifact.reading, Fact)
        atom = artifact.reading.atom
        if artifact.notation is not Notation.DATA:
            return atom.mapped(self.resolve)
        if not self.has_twins:
            return atom
        things = 1 if atom.relation in NAMING else len(atom.args)
        args = (*map(self.same, atom.args[:things]), *atom.args[things:])
        return Atom(atom.relation, args, atom.negated, atom.qualifiers, atom.manner)

    def spellings(self, value: Term) -> list[Term]:
        """Every way in which a stored fact may write this thing."""
        if not isinstance(value, str):
            return [value]
        if value not in self._spellings:
            keys = self._keys(value)
            names = [*keys, *(plain(atom.args[1]) for atom in self._naming_facts(keys, None))]
            folds = {f: None for name in names for f in (name_fold(name), word_fold(name)) if f}
            same = [
                name
                for folded in folds
                for name, exact in self._bank.spellings(folded)
                if (self.same(name) == value if exact else self.meanings(name) == (value,))
            ]
            self._spellings[str(value)] = list(dict.fromkeys([value, *keys, *same]))
        return self._spellings[value]

    def called(self, value: Term) -> str:
        """The value as an answer gives it: a thing's label, in English if it has one."""
        if not isinstance(value, str):
            return plain(value)
        own, foreign = local_name(value), None
        for atom in self._naming_facts(self._keys(value), None):
            if str(dict(atom.qualifiers).get(LANGUAGE, "en")).partition("-")[0] == "en":
                return plain(atom.args[1])
            foreign = foreign or plain(atom.args[1])
        return foreign if foreign and any(map(str.isdigit, own)) else str(own)

    def everything(self) -> Iterator[str]:
        """The things that have a proper name, or of which something is said."""
        seen: set[str] = set()
        for name in self._bank.names():
            for thing in self.meanings(name):
                if thing not in seen and (not thing.islower() or self._is_subject(thing)):
                    yield thing
                seen.add(thing)

    def _is_subject(self, thing: str) -> bool:
        return next(self._bank.facts(None, self.spellings(thing), limit=1), None) is not None

    def _keys(self, key: str) -> list[str]:
        """The keys that `same_as` joins to this one. The first stands for them all."""
        if not self._joining:
            return [key]
        if key not in self._joined:
            found = [key]
            for known in found:
                edges = (*self._data(SAME, [known], None), *self._data(SAME, None, [known]))
                ends = (end for atom in edges if not atom.negated for end in atom.args)
                found += {e: None for e in ends if isinstance(e, str) and e not in found}
            found.sort(key=lambda k: (is_resource(k), any(map(str.isdigit, local_name(k))), k))
            self._joined |= dict.fromkeys(found, found)
        return self._joined[key]

    def _find_bearers(self, name: str) -> list[str]:
        """The things labelled so, and the name itself if it is the key of another."""
        if is_resource(name):
            return [name]
        labelled = (str(atom.args[0]) for atom in self._naming_facts(None, [name]))
        bearers = list(dict.fromkeys((*labelled, *self._resources_called(name))))
        if not bearers or name in bearers:
            return bearers or [name]
        own = list(self._data(None, [name], None))
        if len(bearers) == 1:
            return bearers if not own or self._may_be(name, own, bearers[0]) else [*bearers, name]
        is_used = own or set(self._bank.relations_at([name], forward=False)) - set(NAMING)
        return [*bearers, name] if is_used else bearers

    def _resources_called(self, name: str) -> Iterator[str]:
        """A resource without a label goes by the end of its IRI."""
        for key, _ in self._bank.spellings(fold(name)) if self._has_resources else ():
            if is_resource(key) and self.called(key) == name:
                yield key

    def _may_be(self, name: str, own: list[Atom], thing: str) -> bool:
        """Whether facts about a bare name fit a thing: they give it no other label or class."""
        if any(atom.relation in NAMING for atom in own):
            return False
        mine, theirs = (
            {atom.relation for atom in atoms if len(atom.args) == 1 and not atom.negated}
            for atoms in (own, self._data(None, [thing], None))
        )
        # A load qualifies a key, as in "Paris (city)", just to keep it apart from the bare one.
        return not mine or not (mine.isdisjoint(theirs) or thing.startswith(f"{name} ("))

    def _naming_facts(self, things: list[str] | None, names: list[str] | None) -> Iterator[Atom]:
        for relation in self._naming:
            yield from (a for a in self._data(relation, things, names) if len(a.args) == 2)

    def _data(
        self, relation: str | None, subjects: list[str] | None, objects: list[str] | None
    ) -> Iterator[Atom]:
        for artifact in self._bank.facts(relation, subjects, objects):
            if artifact.notation is Notation.DATA and isinstance(fact := artifact.reading, Fact):
                yield fact.atom


def _is_data(bank: Snapshot, relation: str) -> bool:
    return any(usage.notation is Notation.DATA for usage in bank.usages(relation))


def _plainness(spelling: str) -> tuple[bool, bool, bool, str]:
    """Sorts "Zoë Quill" before "zoe quill" and "zoe_quill", whatever order they came in."""
    return spelling.islower(), "_" in spelling, spelling.isascii(), spelling
