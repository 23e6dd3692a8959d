"""Supports with values for their variables, and the proofs that are made of them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeAlias

from artifact_bank.artifacts import Artifact
from artifact_bank.form import Atom, C, Compare, Condition, Conditions, Tally, substituted
from artifact_bank.terms import Term, Value, Var
from reasoner.logic.supports import Support

Binding: TypeAlias = dict[Var, Value]


@dataclass(frozen=True, slots=True)
class Unless:
    """An exception. `goal` holds if it applies, and `grounds` say that it would be known."""

    conditions: Conditions
    goal: Atom
    grounds: tuple[Artifact, ...] = field(compare=False)


@dataclass(frozen=True, slots=True)
class Tallied:
    tally: Tally
    value: Value
    proofs: tuple[Proof, ...] = field(compare=False)
    disputed: bool = False


Premise: TypeAlias = Atom | Compare | Unless | Tallied


@dataclass(slots=True, eq=False)
class Instance:
    head: Atom
    support: Support
    binding: Binding
    premises: tuple[Premise, ...] = ()

    @property
    def body(self) -> list[Atom]:
        return [premise for premise in self.premises if isinstance(premise, Atom)]

    @property
    def exceptions(self) -> list[Atom]:
        return [premise.goal for premise in self.premises if isinstance(premise, Unless)]

    @property
    def choice(self) -> tuple[Atom, ...]:
        return bound(self.support.cases, self.binding) if self.support.cases else ()

    @property
    def stated(self) -> Atom:
        return bound([self.support.stated], self.binding)[0] if self.support.stated else self.head

    def identity(self) -> Hashable:
        artifact = self.support.artifact
        return (
            artifact and artifact.id,
            self.support.strength,
            self.support.sole,
            frozenset(self.premises),
        )


Slice: TypeAlias = dict[Atom, dict[Hashable, Instance]]


class Standing(StrEnum):
    """What a step of a proof says of its claim."""

    HOLDS = "holds"
    CONTRAPOSED = "contraposed"
    EVERY_CASE = "every case"
    CASE = "case"
    POSSIBLE = "possible"
    DISPUTED = "disputed"
    OUTRANKED = "outranked"
    BLOCKED = "blocked"
    REFUTED = "refuted"
    MISSING = "missing"
    DORMANT = "not on this day"


@dataclass(frozen=True, slots=True, eq=False)
class Proof:
    """A claim and why it stands as it does. Without a claim, the step is its artifact alone."""

    claim: Condition | None
    artifact: Artifact | None = None
    because: tuple[Proof, ...] = ()
    standing: Standing = Standing.HOLDS
    value: Value | None = None
    """The result, when the claim is a tally."""
    why: str | None = None
    """What it lost by, when it was outranked."""


def steps_in(proofs: Iterable[Proof]) -> Iterator[Proof]:
    """Each step that the proofs rest on, once. What was outranked is not among them."""
    waiting, seen = list(proofs), set()
    while waiting:
        if (proof := waiting.pop()) not in seen and proof.standing is not Standing.OUTRANKED:
            seen.add(proof)
            waiting += proof.because
            yield proof


def bound(conditions: Iterable[C], binding: Mapping[Var, Term]) -> tuple[C, ...]:
    return substituted(conditions, lambda t: binding.get(t, t) if isinstance(t, Var) else t)
