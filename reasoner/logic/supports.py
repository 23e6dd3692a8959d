"""Grounds for believing an atom, and which of two clashing grounds wins."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import date
from enum import IntEnum
from typing import TYPE_CHECKING

from artifact_bank.artifacts import Artifact
from artifact_bank.form import WHEN, Atom, Conditions, Fact, Rule
from artifact_bank.terms import Term, Var

if TYPE_CHECKING:
    from reasoner.logic.instances import Proof

# The engine's own relations. No lesson can name them, since none can hold a space.
MEMBER = "member of"
THING = "a thing"
NAMED = "is named"
GOAL = "the goal"
DIRECT = " directly"

FREE = Var("_")

_AT = ("_in", "_at", "_on", f"_{WHEN}")


class Strength(IntEnum):
    """A stronger ground beats a weaker one, whoever gave them."""

    LAST_RESORT = 0
    CASE = 1
    CONTRAPOSITION = 2
    DEFAULT = 3
    STRICT = 4
    ASSUMED = 5


@dataclass(frozen=True, slots=True)
class Support:
    """The head holds when the body does. `stated` is the head in its artifact's own words."""

    head: Atom
    body: Conditions = ()
    artifact: Artifact | None = None
    stated: Atom | None = None
    strength: Strength = Strength.STRICT
    also: tuple[Artifact, ...] = ()
    """Links, declarations and programs that it rests on too."""
    grounds: tuple[Proof, ...] = ()
    """The proofs of a program's inputs."""
    cases: tuple[Atom, ...] = ()
    """All the alternatives, if the head is one of several."""
    possible: bool = False
    """It holds in some answer sets only."""
    tacit: bool = False
    """Of its conditions, a proof shows only the atoms."""
    sole: int | None = None
    """It applies only if its first condition is stated as the sole value of the thing at this
    end.
    """

    @property
    def fact(self) -> Fact | None:
        reading = self.artifact and self.artifact.reading
        return reading if isinstance(reading, Fact) else None

    @property
    def told(self) -> Fact | Rule | None:
        reading = self.artifact and self.artifact.reading
        return reading if isinstance(reading, Fact | Rule) else None


def is_internal(atom: Atom) -> bool:
    return " " in atom.relation


def with_value(edge: Atom, end: int, value: Term) -> Atom:
    """The edge from the thing at one end to another value."""
    return replace(edge, args=(value, edge.args[1]) if end else (edge.args[0], value))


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
    is_later_word = bool(first.fact and second.fact) or bool(
        first.told.changed_on and not second.fact
    )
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
