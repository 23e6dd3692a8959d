"""Which of two clashing grounds wins."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import cached_property

from artifact_bank.artifacts import Artifact
from artifact_bank.form import WHEN, Atom, Fact, Rule
from reasoner.logic.instances import Instance
from reasoner.logic.supports import Strength, Support

Specificity = Callable[[Instance, Instance], bool]

_AT = ("_in", "_at", "_on", f"_{WHEN}")


class Ranking:
    def __init__(
        self,
        instances: Mapping[Atom, Sequence[Instance]],
        rivals: Mapping[Instance, Sequence[Instance]],
        more_specific: Specificity,
        today: date,
    ) -> None:
        self._instances, self._rivals = instances, rivals
        self._more_specific, self._today = more_specific, today

    def beats(self, first: Instance, second: Instance) -> bool:
        if first.support.strength != second.support.strength:
            return first.support.strength > second.support.strength
        if first.support.strength is Strength.DEFAULT:
            narrower, wider = self._more_specific(first, second), self._more_specific(second, first)
            if narrower != wider:
                return narrower
        if self._outranks(first, second):
            return not self._tops_a_ring(second, first)
        if self._outranks(second, first):
            return self._tops_a_ring(first, second)
        return self._ends(first, second) or any(
            self._ends(rival, premise) and first in self._premises(rival)
            for premise in self._premises(second)
            for rival in self._rivals.get(premise, ())
        )

    def _outranks(self, first: Instance, second: Instance) -> bool:
        return outranks(first.support, second.support, self._today)

    def _tops_a_ring(self, loser: Instance, winner: Instance) -> bool:
        """Dates and order can rank three facts in a ring, which would hide all. The newest wins."""
        return self._has_periods and any(
            self._outranks(loser, third)
            and self._outranks(third, winner)
            and max((loser, third, winner), key=_order) is loser
            for third in self._rivals.get(loser, ())
        )

    @cached_property
    def _has_periods(self) -> bool:
        return any(i.support.told and i.support.told.period for i in self._rivals)

    def _ends(self, derived: Instance, stated: Instance) -> bool:
        """Whether a change ends an older fact by a rule, as "now closed" ends "open"."""
        return bool(stated.support.fact) and any(
            (fact := change.support.fact)
            and (fact.changed_on or fact.period)
            and self._outranks(change, stated)
            for change in self._premises(derived)
        )

    def _premises(self, instance: Instance) -> list[Instance]:
        """The newest fact that meets the one condition of a rule."""
        is_simple = len(instance.premises) == 1 and instance.support.artifact
        met = (own for atom in instance.body if is_simple for own in self._instances.get(atom, ()))
        return sorted((premise for premise in met if premise.support.fact), key=_order)[-1:]


def outranks(first: Support, second: Support, today: date) -> bool:
    """Settles a clash between grounds of one strength, of which neither is more specific."""
    mine, theirs = first.artifact, second.artifact
    if mine is None or theirs is None:
        return False
    if mine.origin.trust != theirs.origin.trust:
        return mine.origin.trust > theirs.origin.trust
    if mine.period or theirs.period:
        starts = _start(mine, theirs, today), _start(theirs, mine, today)
        if starts[0] != starts[1] and (mine.period or starts[0] < starts[1]):
            return starts[0] > starts[1]
    if first.told is None or not is_newer(mine, theirs):
        return False
    is_later_word = bool(second.fact if first.fact else first.told.changed_on and not second.fact)
    return first.told.replaces or (is_later_word and mine.origin.owner == theirs.origin.owner)


def why(winner: Support, loser: Support) -> str | None:
    """What settled a clash, said of the loser. It is left unsaid for a default."""
    won, lost = winner.artifact, loser.artifact
    if won is None or lost is None or winner.strength != loser.strength:
        return None
    if won.origin.trust > lost.origin.trust:
        sides = (f"{a.origin.owner[1]} has {a.origin.trust}" for a in (lost, won))
        return f"less trusted: {', '.join(sides)}"
    if loser.strength is not Strength.STRICT:
        return None
    return "undated" if won.period and not lost.period else "older"


def _start(artifact: Artifact, rival: Artifact, today: date) -> int:
    """The day from which it claims to hold. A change claims no day before it was taught."""
    if artifact.period:
        return (artifact.period.first or date.min).toordinal()
    changed = artifact.reading.changed_on if isinstance(artifact.reading, Fact | Rule) else None
    return changed.toordinal() if changed and changed <= today and is_newer(artifact, rival) else 0


def excludes(first: Support, second: Support) -> bool:
    """Whether the first says that its subject cannot also have the second's value."""
    mine, theirs, told = first.artifact, second.artifact, first.told
    if mine is None or told is None:
        return False
    if isinstance(told, Rule):
        return (
            told.displaces
            and isinstance(second.told, Rule)
            and theirs is not None
            and (is_newer(mine, theirs) or bool(told.period and mine != theirs))
        )
    is_added = bool(second.fact and second.fact.adds and theirs and is_newer(theirs, mine))
    is_above = theirs and mine.origin.trust > theirs.origin.trust and not is_added
    if told.displaces and theirs and (is_newer(mine, theirs) or is_above):
        # "Born in 1960" does not replace "born in Lyon", nor "takes 5 mg of it" "takes insulin".
        places = {isinstance(support.head.args[-1], str) for support in (first, second)}
        return len(places) == 1 or not (told.atom.relation.endswith(_AT) or told.atom.qualifiers)
    return told.sole and not is_added


def is_newer(first: Artifact, second: Artifact) -> bool:
    """Assumptions have negative ids, and come after all that is stored."""
    return (first.id < 0, abs(first.id)) > (second.id < 0, abs(second.id))


def _order(instance: Instance) -> tuple[bool, int]:
    id = instance.support.artifact.id if instance.support.artifact else 0
    return id < 0, abs(id)
