"""The stated facts that hold: a format without trust must not show what is hidden."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from functools import cached_property

from artifact_bank.artifacts import Artifact, ArtifactKind, Notation
from artifact_bank.errors import ReasonerError
from artifact_bank.form import Atom, Fact
from reasoner.logic.contests import Survey, survey
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget
from reasoner.logic.suspects import Suspects
from reasoner.settings import Settings


class InForce:
    """`left_out` counts, by their kinds, the artifacts that `facts` has passed over."""

    def __init__(self, knowledge: Knowledge, settings: Settings) -> None:
        self.knowledge, self.settings, self.today = knowledge, settings, date.today()
        self.left_out: Counter[str] = Counter()

    def facts(self) -> Iterator[tuple[Atom, Artifact]]:
        self.left_out.clear()
        for artifact in self.knowledge.bank.artifacts():
            if not isinstance(artifact.reading, Fact):
                # A file's rules come from its triples, which are given back.
                if artifact.notation is not Notation.DATA:
                    is_rule = artifact.kind is ArtifactKind.FACT
                    self.left_out[ArtifactKind.RULE if is_rule else artifact.kind] += 1
            elif not artifact.holds_on(self.today):
                self.left_out["past or future fact"] += 1
            elif not self._clashes.spares(artifact):
                self.left_out["hidden or disputed fact"] += 1
            else:
                yield self.knowledge.things.atom_of(artifact), artifact

    def triples(self) -> Iterator[tuple[Atom, Artifact]]:
        """The facts that have a subject, and at most one object."""
        for atom, artifact in self.facts():
            if len(atom.args) in (1, 2):
                yield atom, artifact
            else:
                self.left_out["non-triple fact"] += 1

    @cached_property
    def _clashes(self) -> Survey:
        budget = Budget.of(self.settings)
        suspects = Suspects(self.knowledge, budget, self.today)
        found = survey(suspects.everywhere(), self.knowledge, budget, self.today)
        if found.unsettled or not suspects.is_whole:
            raise ReasonerError(
                "Which facts are hidden cannot be worked out within the limits. "
                "Raise time_limit or memory_limit with config, or export as .jsonl."
            )
        return found
