"""Words a tie, with the smallest set of artifacts that gives it."""

from collections.abc import Iterable
from contextlib import closing
from itertools import groupby, islice

from artifact_bank.artifacts import Artifact, ArtifactKind
from artifact_bank.bank import Bank
from artifact_bank.database import MEMORY
from artifact_bank.supposing import Supposed
from artifact_bank.vocabulary import names_in
from reasoner.logic.contests import Tie, survey
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget
from reasoner.rationale import Teller
from reasoner.teaching.changes import MOST_LISTED, Conflict, entries

_MOST_TRIED = 30


def conflicts(ties: Iterable[Tie], knowledge: Knowledge, budget: Budget) -> tuple[Conflict, ...]:
    found = []
    for tie in islice(ties, MOST_LISTED):
        first, second = map(Teller(knowledge.things).claim, tie.claims)
        when = f" on {tie.day}" if any(artifact.period for artifact in tie.artifacts) else ""
        kept = _smallest(tie, knowledge, budget)
        names = (name for artifact in kept for name in names_in(artifact.reading))
        joins = (join for name in names for join in knowledge.things.joins(name))
        listed = entries(dict.fromkeys([*kept, *joins]), knowledge.things)
        found.append(Conflict(f"It cannot be both that {first} and that {second}{when}.", listed))
    return tuple(found)


def _smallest(tie: Tie, knowledge: Knowledge, budget: Budget) -> list[Artifact]:
    """Copies the tie's artifacts to a bank of their own, and drops each that it can do without.

    Two proofs of least depth may together hold a longer way round one of their premises.
    """
    kept = list(tie.artifacts)
    if not len(tie.sides) + 1 < len(kept) <= _MOST_TRIED:
        return kept
    copied = sorted([*kept, *knowledge.bank.artifacts(ArtifactKind.TRUST)], key=lambda a: a.id)
    with closing(Bank(MEMORY)) as bank, bank.changing("copy", "") as writer:
        for origin, run in groupby(copied, lambda artifact: artifact.origin):
            writer.restore(origin, ((artifact.id, artifact.draft()) for artifact in run))
        dropped: list[int] = []
        for artifact in (a for a in reversed(tie.artifacts) if a not in tie.sides):
            rest = knowledge.within(Supposed(writer.snapshot(), (), [*dropped, artifact.id]))
            if survey(tie.goals, rest, budget, tie.day).ties:
                dropped.append(artifact.id)
    return [artifact for artifact in kept if artifact.id not in dropped]
