"""A what-if view of a bank, which stores nothing."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, takewhile
from typing import Generic, TypeVar

from artifact_bank.artifacts import Artifact, Draft, Origin
from artifact_bank.form import Atom, Fact
from artifact_bank.snapshot import Snapshot, Triple
from artifact_bank.terms import Term, fold
from artifact_bank.vocabulary import Role, Usage, names_in, roles

T = TypeVar("T")

_NOBODY = Origin(author="", time="")


class _Shelf(Generic[T]):
    """Sets of values under sorted keys, which can be looked up by prefix as a SQL index can."""

    def __init__(self) -> None:
        self._keys: list[str] = []
        self._values: dict[str, dict[T, None]] = defaultdict(dict)

    def add(self, key: str, value: T) -> None:
        if key not in self._values:
            insort(self._keys, key)
        self._values[key][value] = None

    def get(self, key: str, *, prefix: bool = False) -> Iterator[T]:
        later = (self._keys[n] for n in range(bisect_left(self._keys, key), len(self._keys)))
        keys = takewhile(lambda other: other.startswith(key) if prefix else other == key, later)
        return (value for other in keys for value in self._values[other])


class Supposed(Snapshot):
    """A snapshot with some drafts added, under negative ids, and some artifacts taken away."""

    def __init__(self, base: Snapshot, drafts: Iterable[Draft], without: Collection[int] = ()):
        vars(self).update(vars(base))
        self.without = base.without | frozenset(without)
        if without:
            self._origins = {}
            vars(self).pop("ranks", None)
        self.assumed: list[Artifact] = []
        self._by_relation: dict[tuple[str, Role], dict[int, Artifact]] = defaultdict(dict)
        self._usages: _Shelf[Usage] = _Shelf()
        self._names: _Shelf[str] = _Shelf()
        self.assume(chain((artifact.draft() for artifact in base.assumed), drafts))

    def assume(self, drafts: Iterable[Draft]) -> None:
        for draft in drafts:
            id = -len(self.assumed) - 1
            artifact = Artifact(id, draft.reading, draft.text, draft.notation, None, _NOBODY)
            self.assumed.append(artifact)
            for role, atom in roles(draft.reading):
                self._by_relation[atom.relation, role][id] = artifact
                usage = Usage(atom.relation, len(atom.args), atom.negated, role, draft.notation, 1)
                self._usages.add(atom.relation, usage)
            for name in names_in(draft.reading):
                self._names.add(fold(name), str(name))

    def facts(
        self,
        relation: str | None,
        subjects: Sequence[Term] | None = None,
        objects: Sequence[Term] | None = None,
        *,
        limit: int = -1,
    ) -> Iterator[Artifact]:
        yield from self._kept(super().facts(relation, subjects, objects, limit=limit))
        stating = (
            self._by_relation.get((relation or "", role), {}) for role in (Role.FACT, Role.SOLE)
        )
        for artifact in self.assumed if relation is None else chain(*(s.values() for s in stating)):
            if isinstance(fact := artifact.reading, Fact):
                ends = zip((*fact.atom.args, None, None), (subjects, objects), strict=False)
                if all(wanted is None or term in wanted for term, wanted in ends):
                    yield artifact

    def edges(
        self, relation: str, near: Sequence[Term] | None, *, forward: bool, limit: int = -1
    ) -> Iterator[Triple]:
        stored = super().edges(relation, near, forward=forward, limit=limit)
        yield from (edge for edge in stored if edge[0] not in self.without)
        for id, atom in self._assumed_edges(near, forward):
            if atom.relation == relation:
                yield id, atom.args[0], atom.args[1]

    def relations_at(self, values: Iterable[Term], *, forward: bool) -> list[str]:
        near = list(values)
        assumed = (atom.relation for _, atom in self._assumed_edges(near, forward))
        return sorted({*super().relations_at(near, forward=forward), *assumed})

    def _assumed_edges(
        self, near: Sequence[Term] | None, forward: bool
    ) -> Iterator[tuple[int, Atom]]:
        wanted = None if near is None else set(near)
        for artifact in self.assumed:
            if isinstance(fact := artifact.reading, Fact) and len(fact.atom.args) == 2:
                is_near = wanted is None or fact.atom.args[not forward] in wanted
                if is_near and not fact.atom.negated:
                    yield artifact.id, fact.atom

    def mentioning(self, relation: str, role: Role) -> Iterator[Artifact]:
        yield from self._kept(super().mentioning(relation, role))
        yield from self._by_relation.get((relation, role), {}).values()

    def usages(self, relation: str = "", *, prefix: bool = False) -> list[Usage]:
        return [
            *super().usages(relation, prefix=prefix),
            *self._usages.get(relation, prefix=prefix),
        ]

    def spellings(self, folded: str) -> list[tuple[str, bool]]:
        return super().spellings(folded) + [(name, False) for name in self._names.get(folded)]

    def names(self, prefix: str = "", limit: int = -1) -> Iterator[str]:
        return chain(super().names(prefix, limit), self._names.get(prefix, prefix=True))

    def _kept(self, artifacts: Iterator[Artifact]) -> Iterator[Artifact]:
        return (artifact for artifact in artifacts if artifact.id not in self.without)
