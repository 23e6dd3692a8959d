"""Which thing a name means, and what a thing is called."""

from collections.abc import Iterator
from functools import cache

from artifact_bank.artifacts import Artifact, Notation
from artifact_bank.form import Atom, Fact, Merger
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
from artifact_bank.vocabulary import ANY_NAME, Role

__all__ = ["LANGUAGE", "NAMING", "SAME", "Things"]

SAME = "same_as"
"""In a data file, this relation makes two keys one thing."""
LANGUAGE = "language"
"""The qualifier that holds a text's language tag."""


class Things:
    """A data file's spellings are exact. A lesson's or a question's are matched to them.

    A thing may have several keys: those that a merger or a file's `same_as` joins, and a bare name
    that is the label of just that thing. `same` picks one to stand for all.
    """

    def __init__(self, bank: Snapshot) -> None:
        self._bank = bank
        self._naming = [relation for relation in NAMING if _is_data(bank, relation)]
        self._merging = any(bank.mentioning(ANY_NAME, Role.MERGED))
        self.has_joins = self._merging or _is_data(bank, SAME)
        self._has_resources = any(_is_data(bank, name) for name in (PROPERTY_IRI, CLASS_IRI))
        self.has_twins = self.has_joins or self._has_resources or bool(self._naming)
        """Whether `same` may change a data file's key."""
        self._meanings: dict[str, tuple[str, ...]] = {}
        self._spellings: dict[str, list[Term]] = {}
        self._joined: dict[str, tuple[list[str], list[Artifact]]] = {}
        self._bearers = cache(self._find_bearers)

    def meanings(self, name: str) -> tuple[str, ...]:
        """The things that a name may mean: none, one, or several namesakes."""
        if name not in self._meanings:
            things = (self.keys(key)[0] for key in self._unjoined(name))
            self._meanings[str(name)] = tuple(dict.fromkeys(things))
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
        return self.keys(bearers[0] if len(bearers) == 1 else key)[0]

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
            keys = self.keys(value)
            names = [*keys, *self.labels(value)]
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
        for atom in self._naming_facts(self.keys(value), None):
            if str(dict(atom.qualifiers).get(LANGUAGE, "en")).partition("-")[0] == "en":
                return plain(atom.args[1])
            foreign = foreign or plain(atom.args[1])
        return foreign if foreign and _has_digit(own) else str(own)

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

    def keys(self, key: str) -> list[str]:
        """The keys that are one thing with this one. The first stands for them all."""
        return self._group(key)[0] if self.has_joins else [key]

    def joins(self, name: str) -> list[Artifact]:
        """The artifacts by which a name means a thing that goes by another key."""
        own = self._unjoined(name) if self.has_joins else []
        return [a for key in own if self.keys(key)[0] != key for a in self._group(key)[1]]

    def own_joins(self, name: str) -> list[Artifact]:
        """The artifacts that join this very name to another."""
        found = (a for key in self._unjoined(name) for a, _ in self._joins_at(key))
        return list(dict.fromkeys(found))

    def labels(self, thing: str) -> list[str]:
        """All that data files call a thing."""
        return [plain(atom.args[1]) for atom in self._naming_facts(self.keys(thing), None)]

    def _unjoined(self, name: str) -> list[str]:
        spellings = self._bank.spellings(name_fold(name))
        exact = [spelling for spelling, is_exact in spellings if is_exact]
        if is_resource(name):
            return [str(name)] if name in exact else []
        if not exact:
            return sorted((spelling for spelling, _ in spellings), key=_plainness)[:1]
        matches = [match for match in exact if local_name(match) == name] or exact
        return [thing for match in matches for thing in self._bearers(match)]

    def _group(self, key: str) -> tuple[list[str], list[Artifact]]:
        if key not in self._joined:
            found, joins, merged = [key], dict[int, Artifact](), set[str]()
            for known in found:
                for artifact, ends in self._joins_at(known):
                    joins[artifact.id] = artifact
                    found += {end: None for end in ends if end not in found}
                    merged.update(ends[:1] if isinstance(artifact.reading, Merger) else ())
            found.sort(key=lambda k: (k in merged, is_resource(k), _has_digit(local_name(k)), k))
            self._joined |= dict.fromkeys(found, (found, [joins[id] for id in sorted(joins)]))
        return self._joined[key]

    def _joins_at(self, key: str) -> Iterator[tuple[Artifact, list[str]]]:
        for artifact in (*self._bank.facts(SAME, [key]), *self._bank.facts(SAME, None, [key])):
            fact = artifact.reading
            if (
                artifact.notation is Notation.DATA
                and isinstance(fact, Fact)
                and not fact.atom.negated
            ):
                yield artifact, [end for end in fact.atom.args if isinstance(end, str)]
        labels = self._naming_facts([key], None) if self._merging else ()
        folds = (
            *map(fold, (key, *(plain(a.args[1]) for a in labels))),
            name_fold(key),
            word_fold(key),
        )
        for name in filter(None, dict.fromkeys(folds)):
            for artifact in self._bank.mentioning(name, Role.MERGED) if self._merging else ():
                merger = artifact.reading
                assert isinstance(merger, Merger)
                sides = [self._unjoined(side) for side in (merger.name, merger.into)]
                # A name that has since gained a namesake no longer says which is meant.
                if [key] in sides and all(len(side) == 1 for side in sides):
                    yield artifact, [side[0] for side in sides]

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


def _has_digit(name: str) -> bool:
    return any(map(str.isdigit, name))


def _plainness(spelling: str) -> tuple[bool, bool, bool, str]:
    """Sorts "Zoë Quill" before "zoe quill" and "zoe_quill", whatever order they came in."""
    return spelling.islower(), "_" in spelling, spelling.isascii(), spelling
