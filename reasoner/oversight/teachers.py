"""How each teacher's lessons have fared."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

from artifact_bank.artifacts import Artifact, State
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


@dataclass(frozen=True)
class Report:
    """`questions` counts those in the log, and `reasons` the abstentions among them."""

    questions: int
    answered: int
    reasons: dict[str, int]
    teachers: tuple[Scorecard, ...]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def report(knowledge: Knowledge, budget: Budget, today: date) -> Report:
    history, log = knowledge.bank.history, [asked for _, asked in knowledge.bank.log.questions()]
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
    teachers = (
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
    reasons = Counter(asked.reason for asked in log if asked.reason)
    return Report(len(log), len(answers), dict(reasons.most_common()), tuple(teachers))


def _contradicted(survey: Survey) -> set[Artifact]:
    pairs = [(loss.fact, winner) for loss in survey.losses.values() for winner in loss.winners]
    pairs += [(one, other) for sides in survey.torn.values() for one in sides for other in sides]
    return {one for one, other in pairs if one.origin.owner != other.origin.owner}
