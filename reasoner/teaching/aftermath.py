"""What a command's changes hid, brought back or put in conflict."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from itertools import islice

from artifact_bank.artifacts import Artifact, ArtifactKind
from artifact_bank.form import Atom
from artifact_bank.supposing import Supposed
from reasoner.logic.contests import Loss, Survey, survey
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget
from reasoner.logic.suspects import Suspects
from reasoner.teaching.changes import Change, Entry, listing
from reasoner.teaching.conflicts import conflicts

# For more artifacts than this, looking at every relation is quicker than following each.
_MOST_FOLLOWED = 2000
_MOST_DAYS = 20
_CUT_SHORT = "Its consequences were too many to search for clashes. `check` looks again."


class Aftermath:
    """Compares the clashes before and after, wherever the changed artifacts can reach."""

    def __init__(self, budget: Callable[[], Budget], today: date) -> None:
        self._budget, self._today = budget, today
        self._arrived: list[Sequence[int]] = []
        self._goals: dict[date, dict[Atom, None]] = defaultdict(dict)
        self._before: dict[date, Survey] = defaultdict(Survey)
        self._is_whole = True

    def arriving(self, ids: Sequence[int]) -> None:
        self._arrived.append(ids)

    def leaving(self, artifacts: Sequence[Artifact], knowledge: Knowledge) -> None:
        """Call it while they are still live."""
        for day, goals in self._reach(artifacts, knowledge).items():
            self._recall(day, goals, knowledge)

    def told(self, change: Change, knowledge: Knowledge) -> Change:
        arrived = filter(None, (knowledge.bank.get(id) for ids in self._arrived for id in ids))
        reached = self._reach([*islice(arrived, _MOST_FOLLOWED + 1)], knowledge)
        for day in dict.fromkeys([*self._goals, *reached]):
            self._recall(day, reached.get(day, ()), knowledge)
            # A survey also meets clashes on its way, and each must be looked for in both states.
            goals = [*self._goals[day], *self._before[day].goals(knowledge)]
            after = survey(goals, knowledge, self._budget(), day)
            back = sorted(self._before[day].losses.keys() - after.losses.keys())
            self._recall(day, after.goals(knowledge), knowledge)
            self._is_whole &= not after.unsettled
            change = self._compared(change, day, after, knowledge)
            if day == self._today:
                live = filter(None, map(knowledge.bank.get, back))
                change += listing("restored", list(live), knowledge.things)
        return change + Change(remarks=() if self._is_whole else (_CUT_SHORT,))

    def _reach(self, artifacts: Sequence[Artifact], knowledge: Knowledge) -> dict[date, list[Atom]]:
        """The goals for today, and for the first day of each artifact that does not hold today."""
        is_wide = len(artifacts) > _MOST_FOLLOWED or any(
            artifact.kind is ArtifactKind.TRUST for artifact in artifacts
        )
        by_day: dict[date, list[Artifact]] = defaultdict(list)
        for artifact in artifacts:
            by_day[artifact.nearest_day(self._today)].append(artifact)
        reached = {}
        for day, own in islice(by_day.items(), _MOST_DAYS):
            suspects = Suspects(knowledge, self._budget(), day)
            is_now = day == self._today
            reached[day] = suspects.everywhere() if is_wide and is_now else suspects.around(own)
            self._is_whole &= suspects.is_whole and len(by_day) <= _MOST_DAYS
        return reached

    def _recall(self, day: date, goals: Iterable[Atom], knowledge: Knowledge) -> None:
        """Surveys, as they were before any arrival, the goals that were not surveyed yet."""
        if fresh := [goal for goal in goals if goal not in self._goals[day]]:
            if new := [id for ids in self._arrived for id in ids]:
                knowledge = knowledge.within(Supposed(knowledge.bank, (), new))
            found, known = survey(fresh, knowledge, self._budget(), day), self._before[day]
            known.losses, known.ties = found.losses | known.losses, found.ties | known.ties
            self._goals[day] |= dict.fromkeys(fresh)

    def _compared(self, change: Change, day: date, after: Survey, knowledge: Knowledge) -> Change:
        before, things = self._before[day], knowledge.things
        ties = [tie for claims, tie in after.ties.items() if claims not in before.ties]
        if ties:
            listed = conflicts(ties, knowledge, self._budget())
            change += Change(conflicts=listed, counts={"conflicts": len(ties)})
        new = {id for ids in self._arrived for id in ids} if after.losses else set()
        losses = [after.losses[id] for id in sorted(after.losses.keys() - before.losses.keys())]
        added = (self._remarked(entry, day, losses) for entry in change.added)
        change = replace(change, added=tuple(added))
        if day != self._today:
            return change
        hidden = [loss.fact for loss in losses if loss.fact.id not in new]
        return change + listing("hidden", hidden, things)

    def _remarked(self, entry: Entry, day: date, losses: Sequence[Loss]) -> Entry:
        remarks = [
            f"It is outranked by #{loss.winners[0].id}, from {loss.winners[0].origin.owner[1]}."
            for loss in losses
            if loss.fact.id == entry.id and loss.winners
        ]
        if day != self._today:
            hidden = (loss.fact.id for loss in losses if entry.id in (w.id for w in loss.winners))
            remarks += [f"While it holds, it hides #{id}." for id in hidden]
        return replace(entry, remarks=(*entry.remarks, *remarks))
