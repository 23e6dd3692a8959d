"""Which atoms a bank's declarations of one value and of completeness cover."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from artifact_bank.artifacts import Artifact
from artifact_bank.form import Absent, Atom, Conditions, Declaration, atoms_in, pattern
from artifact_bank.terms import Var
from artifact_bank.vocabulary import Role
from reasoner.logic import kinds
from reasoner.logic.things import Things
from reasoner.logic.wordings import Wording, Wordings, reshaped


@dataclass(frozen=True)
class Declarations:
    wordings: Wordings
    things: Things
    mentioning: Callable[[Atom, Role], Iterator[tuple[Wording, Artifact]]]
    closed: bool = field(kw_only=True)

    def covering(self, quality: str, atom: Atom, end: int = 0) -> tuple[Artifact, ...] | None:
        """The declaration that covers the atom and the links that lead to it, if there is one."""
        atom = Atom(atom.relation, atom.args)
        own = self.wordings.of(atom)[0]
        for wording, artifact in self.mentioning(atom, Role.DECLARED):
            declaration = artifact.reading
            assert isinstance(declaration, Declaration)
            covered = reshaped(declaration.atom.mapped(self.things.resolve), wording, atom, own)
            if declaration.quality != quality or covered is None:
                continue
            if quality == "single" and wording.parts[0] != own.parts[end]:
                continue
            if all(
                isinstance(c, Var) or c == t for c, t in zip(covered.args, atom.args, strict=True)
            ):
                return (artifact, *wording.links)
        return None

    def scope(self, atom: Atom, end: int) -> tuple[Atom, ...]:
        """What the atom's subject must be for the declaration of one value to cover it."""
        declarations = (
            artifact.reading for artifact in (self.covering("single", atom, end) or ())[:1]
        )
        return tuple(
            replace(a, args=(atom.args[end],))
            for d in declarations
            if isinstance(d, Declaration)
            for a in d.scope
        )

    def completeness(self, conditions: Conditions) -> tuple[Artifact, ...] | None:
        """What makes all that the conditions speak of known, or None if the world is open there."""
        if self.closed:
            return ()
        grounds: list[Artifact] = []
        for atom in atoms_in(c for c in conditions if not isinstance(c, Absent)):
            classes = [name for term in atom.terms[1:] for name in kinds.classes_of(term)]
            for part in (atom, *(pattern(name, 1) for name in classes)):
                declared = self.covering("complete", part)
                if declared is None and self.wordings.plays(
                    replace(part, negated=False), Role.DEFINED
                ):
                    declared = ()
                if declared is None:
                    return None
                grounds += declared
        return tuple(grounds)
