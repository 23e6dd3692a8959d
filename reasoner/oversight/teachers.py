"""How each teacher's lessons have fared."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from artifact_bank.artifacts import Artifact, State
from artifact_bank.log import Asked
from reasoner.logic.contests import Survey
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget
from reasoner.oversight.checking import clashes

Owner = tuple[bool, str]


@dataclass(frozen=True)
class Scorecard:
    """The figures of a source, or of a person for the lessons that name no source.

    `used` counts the logged answers that cite one of their artifacts. `contradicted` counts those
    that another's now hides or ties with, and `reverted` those that someone else took out.
    """

    name: str
    kind: str
    trust: int
    live: int
    waiting: int
    used: int
    contradicted: int
    reverted: int


def scorecards(
    log: Sequence[Asked], knowledge: Knowledge, budget: Budget, today: date
) -> tuple[Scorecard, ...]:
    history = knowledge.bank.history
    answers = [asked.cites for asked in log if not asked.reason]
    owners = {
        a.id: a.origin.owner for a in history.among({id for cites in answers for id in cites})
    }
    used = Counter(o for cites in answers for o in {owners[id] for id in cites if id in owners})
    contradicted = Counter(
        a.origin.owner for a in _contradicted(next(clashes(knowledge, budget, today))[0])
    )
    counts: dict[Owner, Counter[str]] = defaultdict(Counter)
    trusts: dict[Owner, int] = {}
    for artifact, state, count, reverted in sorted(history.tallies(), key=lambda row: row[0].id):
        counts[artifact.origin.owner].update({state: count, "reverted": reverted})
        trusts[artifact.origin.owner] = artifact.origin.trust
    return tuple(
        Scorecard(
            owner[1],
            "source" if owner[0] else "person",
            trusts[owner],
            own[State.LIVE],
            own[State.WAITING],
            used[owner],
            contradicted[owner],
            own["reverted"],
        )
        for owner, own in sorted(counts.items())
    )


def _contradicted(survey: Survey) -> set[Artifact]:
    pairs = [(loss.fact, winner) for loss in survey.losses.values() for winner in loss.winners]
    pairs += [(one, other) for sides in survey.torn.values() for one in sides for other in sides]
    return {one for one, other in pairs if one.origin.owner != other.origin.owner}
