"""Asks every standing test again, and looks for conflicts in the whole bank."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

from artifact_bank.artifacts import Artifact
from artifact_bank.history import Revision
from artifact_bank.snapshot import Snapshot
from reasoner.answering import Answering
from reasoner.logic.contests import Survey, survey
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget
from reasoner.logic.suspects import Suspects
from reasoner.outcomes import Outcome
from reasoner.progress import shown
from reasoner.teaching.changes import Conflict
from reasoner.teaching.conflicts import conflicts
from reasoner.teaching.tests import StandingTest, all_tests, said


@dataclass(frozen=True)
class Broken:
    """`change` is the one that broke it, or None if none did, as when only the date has changed."""

    test: int
    question: str
    expected: str
    found: str
    change: Revision | None


@dataclass(frozen=True)
class Check:
    """`unfinished` says what could not be checked, or was left half done."""

    tests: int
    broken: tuple[Broken, ...]
    conflicts: tuple[Conflict, ...]
    conflict_count: int
    unfinished: tuple[str, ...]

    @property
    def passed(self) -> bool:
        return not (self.broken or self.conflicts or self.unfinished)

    def to_dict(self) -> dict[str, Any]:
        return {
            "broken": [asdict(broken) for broken in self.broken],
            "conflicts": [conflict.to_dict() for conflict in self.conflicts],
            "unfinished": list(self.unfinished),
            "counts": {
                "tests": self.tests,
                "broken": len(self.broken),
                "conflicts": self.conflict_count,
            },
        }


def check(answering: Answering, today: date) -> Check:
    knowledge, budget = answering.knowledge, Budget.of(answering.settings)
    tests = [test for test in all_tests(knowledge.bank) if test.is_current(knowledge.bank)]
    asked = ((test, answering.answer(test.question(today))) for test in shown(tests, "Checking"))
    broken = [
        _broken(test, outcome, knowledge.bank) for test, outcome in asked if not test.holds(outcome)
    ]
    found = list(clashes(knowledge, budget, today))
    ties = {claims: tie for each, _ in found[::-1] for claims, tie in each.ties.items()}
    unfinished = []
    if any(each.unsettled or not is_whole for each, is_whole in found):
        relations = sorted({goal.relation for each, _ in found for goal in each.unsettled})
        rules = f"The rules for {', '.join(relations)}" if relations else "Some rules"
        unfinished.append(
            f"{rules} could not be searched for conflicts within the limits. "
            "Narrow them, or raise time_limit or memory_limit with config."
        )
    if knowledge.bank.history.is_erasure_unfinished():
        unfinished.append("A purge was not finished. Run `forget --purge` to finish it.")
    listed = conflicts(ties.values(), knowledge, budget)
    return Check(len(tests), tuple(broken), listed, len(ties), tuple(unfinished))


def clashes(knowledge: Knowledge, budget: Budget, today: date) -> Iterator[tuple[Survey, bool]]:
    """Those of today, then those of the nearest day of each past or coming period.

    Each comes with whether all suspects were found.
    """
    coming: dict[date, list[Artifact]] = defaultdict(list)
    for artifact in knowledge.bank.dated():
        if (day := artifact.nearest_day(today)) != today:
            coming[day].append(artifact)
    for day in today, *sorted(coming):
        suspects = Suspects(knowledge, budget.anew(), day)
        goals = suspects.everywhere() if day == today else suspects.around(coming[day])
        yield survey(goals, knowledge, budget, day), suspects.is_whole


def _broken(test: StandingTest, outcome: Outcome, bank: Snapshot) -> Broken:
    number = _blamed(test, outcome, bank)
    change = bank.history.revision(number) if number else None
    found = said(outcome.values, outcome.reason)
    return Broken(test.id, test.reading.question, test.expected, found, change)


def _blamed(test: StandingTest, outcome: Outcome, bank: Snapshot) -> int | None:
    """The change that was seen to break it, or else the last to move what it rests or rested on."""
    verdict = bank.verdicts.get(test.id)
    if verdict and not verdict.holds:
        return verdict.broken_in
    moved = bank.history.revisions({*outcome.cites} ^ {*bank.verdicts.cited(test.id)})
    since = verdict.revision if verdict else 0
    return max((revision.number for revision in moved if revision.number > since), default=None)
