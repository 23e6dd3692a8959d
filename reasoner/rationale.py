"""Words proofs as the steps of a rationale, and collects what they cite."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from artifact_bank.artifacts import Artifact
from artifact_bank.form import Absent, Atom, Compare, Condition, Fact, Tally, substituted, variables
from reasoner.english.canonical import lettering
from reasoner.english.describing import reading_of
from reasoner.english.narrator import Narrator
from reasoner.english.readback import during
from reasoner.english.wording import sentence
from reasoner.logic.instances import Proof, Standing, steps_in
from reasoner.logic.things import Things
from reasoner.outcomes import Step

MOST_BRANCHES = 100

_FRAMES = {
    Standing.EVERY_CASE: "in every case, {}",
    Standing.CASE: "Suppose that {}",
    Standing.POSSIBLE: "it is possible that {}",
    Standing.BLOCKED: "it does not follow that {}",
    Standing.REFUTED: "it is not true that {}",
    Standing.MISSING: "it is not known that {}",
}
_ROLES = (
    Standing.OUTRANKED,
    Standing.DISPUTED,
    Standing.CONTRAPOSED,
    Standing.BLOCKED,
    Standing.MISSING,
    Standing.REFUTED,
    Standing.DORMANT,
)


def cites(proofs: Iterable[Proof]) -> tuple[int, ...]:
    artifacts = (step.artifact for step in steps_in(proofs))
    return tuple(sorted({artifact.id for artifact in artifacts if artifact and artifact.id > 0}))


def unshown(branches: int) -> tuple[Step, ...]:
    more = branches - MOST_BRANCHES
    return (Step(f"And {more:,} more, which are cited but not shown."),) if more > 0 else ()


def wording_steps(artifacts: Iterable[Artifact], things: Things) -> list[Step]:
    """The synonyms and corrections that say what a question's words mean."""
    return [
        Step(
            reading_of(artifact, things) or "",
            artifact.id if artifact.id > 0 else None,
            role="wording",
        )
        for artifact in dict.fromkeys(artifacts)
    ]


class Teller:
    """Tells each sub-proof once, since a proof written out as a tree can grow exponentially."""

    def __init__(self, things: Things, found: Mapping[int, Step] | None = None) -> None:
        """`found` has the step behind each assumption that a model made, by its id."""
        self._things = things
        self._found = found or {}
        self._told: set[Proof] = set()

    def tell(self, proofs: Sequence[Proof], heading: str) -> Step:
        steps = self._steps(proofs)
        return steps[0] if len(steps) == 1 else Step(heading, because=steps)

    def claim(self, condition: Condition) -> str:
        narrator = Narrator(self._things.called)
        [condition] = substituted([condition], lettering(condition))
        if isinstance(condition, Atom):
            narrator.phrases |= dict.fromkeys(variables(condition), lambda: "something")
        return narrator.condition(condition)

    def _steps(self, proofs: Sequence[Proof]) -> tuple[Step, ...]:
        steps = tuple(dict.fromkeys(self._step(proof) for proof in proofs[:MOST_BRANCHES]))
        return (*steps, *unshown(len(proofs)))

    def _step(self, proof: Proof) -> Step:
        artifact = proof.artifact
        if artifact and artifact.id in self._found and proof.standing is not Standing.OUTRANKED:
            found = self._found[artifact.id]
            return replace(found, because=found.because + self._steps(proof.because))
        id = artifact.id if artifact and artifact.id > 0 else None
        role = proof.standing.value if proof.standing in _ROLES else None
        role = "assumed" if artifact and id is None and not role else role
        repeated = proof in self._told and bool(proof.because)
        self._told.add(proof)
        because = () if repeated else self._steps(proof.because)
        by = (
            self._wording(artifact)
            if artifact and proof.claim and not isinstance(artifact.reading, Fact)
            else None
        )
        role = "shown above" if repeated else role
        return Step(self._text(proof), id, because, by, role, why=proof.why)

    def _text(self, proof: Proof) -> str:
        claim, artifact = proof.claim, proof.artifact
        if claim is None:
            return self._wording(artifact) if artifact else "It holds in every case."
        narrator = Narrator(self._things.called)
        if (
            isinstance(claim, Atom)
            and artifact
            and isinstance(artifact.reading, Fact)
            and proof.standing not in _FRAMES
        ):
            return sentence(
                during(artifact.period, narrator.clause(claim, sole=artifact.reading.sole))
            )
        if isinstance(claim, Compare) and proof.standing is Standing.REFUTED:
            return sentence(narrator.comparison(claim, negated=True))
        if isinstance(claim, Tally) and proof.value is not None:
            [claim] = substituted([claim], lettering(claim))
            return sentence(f"{narrator.tally(claim)} is {narrator.term(proof.value)}")
        if isinstance(claim, Absent) and len(claim.conditions) == 1:
            return sentence(f"it is not known that {self.claim(claim.conditions[0])}")
        return sentence(_FRAMES.get(proof.standing, "{}").format(self.claim(claim)))

    def _wording(self, artifact: Artifact) -> str:
        return reading_of(artifact, self._things) or artifact.text or ""
