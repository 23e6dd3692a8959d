"""What a command's changes hid, brought back or put in conflict."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from itertools import islice

from artifact_bank.artifacts import Artifact, ArtifactKind
from artifact_bank.form import Atom, Fact
from artifact_bank.supposing import Supposed
from reasoner.logic.contests import Loss, Survey, survey
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget
from reasoner.logic.suspects import Suspects
from reasoner.teaching.changes import MOST_FOLLOWED, Change, Entry, listing
from reasoner.teaching.conflicts import conflicts

# A change must not hold the write lock for long, however far its rules reach.
_MOST_DAYS, _MOST_GOALS, _SEARCH_MB = 20, 10_000, 256
_STILL = 'If what is hidden still holds, `undo` this and teach it with "also".'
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
        reached = self._reach([*islice(arrived, MOST_FOLLOWED + 1)], knowledge)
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
        is_wide = len(artifacts) > MOST_FOLLOWED or any(
            artifact.kind is ArtifactKind.TRUST for artifact in artifacts
        )
        by_day: dict[date, list[Artifact]] = defaultdict(list)
        for artifact in artifacts:
            by_day[artifact.nearest_day(self._today)].append(artifact)
        reached = {}
        for day, own in islice(by_day.items(), _MOST_DAYS):
            suspects = Suspects(knowledge, replace(self._budget(), megabytes=_SEARCH_MB), day)
            is_now = day == self._today
            goals = suspects.everywhere() if is_wide and is_now else suspects.around(own)
            reached[day] = [*dict.fromkeys(goals)][:_MOST_GOALS]
            is_cut = len(reached[day]) == _MOST_GOALS or len(by_day) > _MOST_DAYS
            self._is_whole &= suspects.is_whole and not is_cut
        return reached

    def _recall(self, day: date, goals: Iterable[Atom], knowledge: Knowledge) -> None:
        """Surveys, as they were before any arrival, the goals that were not surveyed yet."""
        if fresh := [goal for goal in goals if goal not in self._goals[day]]:
            if new := [id for ids in self._arrived for id in ids]:
                knowledge = knowledge.within(Supposed(knowledge.bank, (), new))
            found, known = survey(fresh, knowledge, self._budget(), day), self._before[day]
            # What was seen earlier stays as it was seen, since something may have left meanwhile.
            for id, loss in found.losses.items():
                if knowledge.things.atom_of(loss.fact) not in known.seen:
                    known.losses[id] = loss
            known.ties |= {c: tie for c, tie in found.ties.items() if known.seen.isdisjoint(c)}
            known.seen |= found.seen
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
        by_now = any(_is_by_now(loss, new) for loss in losses if loss.fact.id not in new)
        return change + listing("hidden", hidden, things) + Change(remarks=(_STILL,) * by_now)

    def _remarked(self, entry: Entry, day: date, losses: Sequence[Loss]) -> Entry:
        remarks = [_outranked(loss) for loss in losses if loss.fact.id == entry.id and loss.winners]
        if day != self._today:
            hidden = (loss.fact.id for loss in losses if entry.id in (w.id for w in loss.winners))
            remarks += [f"While it holds, it hides #{id}." for id in hidden]
        return replace(entry, remarks=(*entry.remarks, *remarks))


def _outranked(loss: Loss) -> str:
    winner, own = loss.winners[0], loss.fact.origin
    if winner.origin.trust > own.trust:
        return (
            f"It is outranked by #{winner.id}, from {winner.origin.owner[1]}, who is more trusted."
        )
    hint = ' If that has changed since, say "now".' * bool(winner.period and not loss.fact.period)
    return f"It is outranked by #{winner.id}.{hint}"


def _is_by_now(loss: Loss, new: set[int]) -> bool:
    """Whether only a "now" says that a verb has one value."""
    facts = (w.reading for w in loss.winners if w.id in new and isinstance(w.reading, Fact))
    return any(
        (f.sole or f.renews) and not f.replaces and f.atom.manner.split()[:1] != ["of"]
        for f in facts
    )
