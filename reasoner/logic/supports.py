"""Grounds for believing an atom."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import TYPE_CHECKING

from artifact_bank.artifacts import Artifact
from artifact_bank.form import Atom, Conditions, Fact, Rule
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
