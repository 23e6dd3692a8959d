"""Which thing a name means, and what a thing is called."""

from collections.abc import Iterator

from artifact_bank.artifacts import Artifact, Notation
from artifact_bank.form import Atom, Fact
from artifact_bank.snapshot import Snapshot
from artifact_bank.terms import Definite, Term, fold, plain

NAMING = ("label", "name", "alias")
"""In a data file, these relations name their subject. The first that it has is shown."""


class Things:
    """A data file's spellings are exact. A lesson's or a question's are matched to them."""

    def __init__(self, bank: Snapshot) -> None:
        self._bank = bank
        self._naming = [
            relation
            for relation in NAMING
            if any(usage.notation is Notation.DATA for usage in bank.usages(relation))
        ]
        self._meanings: dict[str, tuple[str, ...]] = {}
        self._spellings: dict[str, list[Term]] = {}

    def meanings(self, name: str) -> tuple[str, ...]:
        """The things that a name may mean: none, one, or several namesakes."""
        if name not in self._meanings:
            spellings = self._bank.spellings(fold(name))
            exact = [spelling for spelling, is_exact in spellings if is_exact]
            if exact:
                matches = [str(name)] if name in exact else exact
                found = [thing for match in matches for thing in self._bearers(match)]
            else:
                found = sorted((spelling for spelling, _ in spellings), key=_plainness)[:1]
            self._meanings[str(name)] = tuple(dict.fromkeys(found))
        return self._meanings[name]

    def resolve(self, term: Term) -> Term:
        if not isinstance(term, str) or len(found := self.meanings(term)) != 1:
            return term
        return Definite(found[0]) if isinstance(term, Definite) else found[0]

    def atom_of(self, artifact: Artifact) -> Atom:
        """A fact's atom, with its names resolved unless a data file spelled them."""
        assert isinstance(artifact.reading, Fact)
        atom = artifact.reading.atom
        return atom if artifact.notation is Notation.DATA else atom.mapped(self.resolve)

    def spellings(self, value: Term) -> list[Term]:
        """Every way in which a stored fact may write this thing."""
        if not isinstance(value, str):
            return [value]
        if value not in self._spellings:
            folds = dict.fromkeys(fold(name) for name in (value, *self._labels(value)))
            loose = [name for f in folds for name, exact in self._bank.spellings(f) if not exact]
            same = [name for name in loose if self.meanings(name) == (value,)]
            self._spellings[str(value)] = list(dict.fromkeys([value, *same]))
        return self._spellings[value]

    def called(self, value: Term) -> str:
        """The value as an answer gives it: a thing's label, not its key."""
        return next(self._labels(value), str(value)) if isinstance(value, str) else plain(value)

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

    def _bearers(self, name: str) -> list[str]:
        """The things labelled so, and the name itself unless it is only ever a label."""
        bearers = [str(atom.args[0]) for atom in self._naming_facts(None, [name])]
        if bearers and next(self._bank.facts(None, [name], limit=1), None) is None:
            return bearers
        return [*bearers, name]

    def _labels(self, thing: str) -> Iterator[str]:
        return (plain(atom.args[1]) for atom in self._naming_facts([thing], None))

    def _naming_facts(self, things: list[str] | None, names: list[str] | None) -> Iterator[Atom]:
        for relation in self._naming:
            for artifact in self._bank.facts(relation, things, names):
                fact = artifact.reading
                is_data = artifact.notation is Notation.DATA
                if is_data and isinstance(fact, Fact) and len(fact.atom.args) == 2:
                    yield fact.atom


def _plainness(spelling: str) -> tuple[bool, bool, bool, str]:
    """Sorts "Zoë Quill" before "zoe quill" and "zoe_quill", whatever order they came in."""
    return spelling.islower(), "_" in spelling, spelling.isascii(), spelling
