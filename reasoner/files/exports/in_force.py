"""The stated facts that hold: a format without trust must not show what is hidden."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from functools import cache

from artifact_bank.artifacts import Artifact, ArtifactKind, Notation
from artifact_bank.form import Atom, Fact, pattern
from artifact_bank.terms import Term
from artifact_bank.vocabulary import Role
from reasoner.logic.contests import contest
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget
from reasoner.settings import Settings


class InForce:
    """`left_out` counts, by their kinds, the artifacts that `facts` has passed over."""

    def __init__(self, knowledge: Knowledge, settings: Settings) -> None:
        self.knowledge, self.settings, self.today = knowledge, settings, date.today()
        self.left_out: Counter[str] = Counter()
        self._crowded = cache(self._find_crowded)

    def facts(self) -> Iterator[tuple[Atom, Artifact]]:
        self.left_out.clear()
        for artifact in self.knowledge.bank.artifacts():
            if not isinstance(artifact.reading, Fact):
                # A file's rules come from its triples, which are given back.
                if artifact.notation is not Notation.DATA:
                    is_rule = artifact.kind is ArtifactKind.FACT
                    self.left_out[ArtifactKind.RULE if is_rule else artifact.kind] += 1
            elif self._holds(atom := self.knowledge.things.atom_of(artifact), artifact):
                yield atom, artifact
            else:
                self.left_out["hidden or disputed fact"] += 1

    def triples(self) -> Iterator[tuple[Atom, Artifact]]:
        """The facts that have a subject, and at most one object."""
        for atom, artifact in self.facts():
            if len(atom.args) in (1, 2):
                yield atom, artifact
            else:
                self.left_out["non-triple fact"] += 1

    def _holds(self, atom: Atom, artifact: Artifact) -> bool:
        crowded = self._crowded(atom.relation, len(atom.args), atom.negated)
        if crowded is not None and crowded.isdisjoint(atom.args):
            return True
        fared = contest(artifact, self.knowledge, Budget.of(self.settings), self.today)
        return not fared.lost and not fared.ties

    def _find_crowded(self, relation: str, arity: int, negated: bool) -> set[Term] | None:
        """The things whose facts of a relation may have rivals. None means any."""
        knowledge, atom = self.knowledge, pattern(relation, arity, negated)
        if not any(knowledge.rivalry(relation, arity, negated)):
            return set()
        signed = atom, atom.opposite()
        if any(knowledge.wordings.plays(a, Role.HEAD, Role.DEFINED) for a in signed):
            return None
        own = knowledge.wordings.of(atom)[0]
        wordings = {w.relation: w for a in signed for w in knowledge.wordings.of(a)}
        ends = knowledge.rivalry(relation, arity, negated).ends
        if any(w.parts != own.parts for w in wordings.values()) or 1 in ends or not arity:
            return None
        facts = (fact for name in wordings for fact in knowledge.bank.facts(name))
        owners = Counter(term for fact in facts for term in knowledge.things.atom_of(fact).args[:1])
        return {owner for owner, count in owners.items() if count > 1}
