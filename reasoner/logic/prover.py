"""Answers a query from the facts and rules, or says how it fails."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from typing import TypeVar

from artifact_bank.artifacts import Draft, least_trust
from artifact_bank.form import (
    Absent,
    Atom,
    Conditions,
    Fact,
    Query,
    Rule,
    Tally,
    atoms_in,
    nested,
    pattern,
    substituted,
)
from artifact_bank.supposing import Supposed
from artifact_bank.terms import Kind, Term, Unnamed
from artifact_bank.vocabulary import Role
from reasoner.logic.denial import deny
from reasoner.logic.inquiry import Inquiry, Rows
from reasoner.logic.instances import Proof, Standing, bound, steps_in
from reasoner.logic.knowledge import STATING, Knowledge
from reasoner.logic.limits import Budget, LimitReached
from reasoner.logic.planning import binds
from reasoner.logic.proofs import cited
from reasoner.logic.supports import is_internal
from reasoner.logic.why_not import Failure, WhyNot

T = TypeVar("T")

YES, NO = "yes", "no"

# Explaining a failure tries conditions one by one, which can cost far more than the question did.
_WHY_NOT_MB, _BRIEF_MB = 32, 1
_MOST_RANKED = 100


class Result(StrEnum):
    PROVED = "proved"
    CONFLICT = "conflict"
    POSSIBLE = "possible"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Finding:
    """`values` are proved. `doubtful` ones are in conflict, or hold in some cases only."""

    result: Result
    values: tuple[Term, ...] = ()
    proofs: tuple[Proof, ...] = ()
    doubtful: tuple[Term, ...] = ()
    searched: tuple[Atom, ...] = ()

    @property
    def rests_on_absence(self) -> bool:
        """Whether it holds only because the world, or a list, is closed, or a count found
        nothing.
        """
        steps = (
            step
            for proof in self.proofs
            for step in (proof, *proof.because)
            if proof.artifact is None
        )
        return any(
            isinstance(step.claim, Absent) or (isinstance(step.claim, Tally) and not step.because)
            for step in steps
        )


class Prover:
    def __init__(self, query: Query, knowledge: Knowledge, budget: Budget, today: date) -> None:
        self._base = Inquiry(knowledge, budget, today)
        if query.suppose:
            supposed = Supposed(knowledge.bank, [Draft(Fact(atom)) for atom in query.suppose])
            knowledge = knowledge.within(supposed)
        given, claim = (
            substituted(c, knowledge.things.resolve) for c in (query.given, query.claim)
        )
        self._query = replace(query, given=given, claim=claim)
        self._knowledge = knowledge
        self._inquiry = Inquiry(knowledge, budget, today, strictly=query.strictly)

    def prove(self) -> Finding:
        if self._supposes_what_is_false():
            return Finding(Result.UNKNOWN)
        finding = self._attempt(self._inquiry)
        if finding.result in (Result.UNKNOWN, Result.POSSIBLE) and self._can_contrapose():
            first = self._inquiry
            second = self._attempt(
                Inquiry(
                    first.knowledge,
                    first.budget,
                    first.today,
                    contrapose=True,
                    strictly=self._query.strictly,
                )
            )
            sound = second.result is Result.PROVED and not _contraposes_a_default(second.proofs)
            finding = second if sound else finding
        return replace(
            finding, searched=tuple(a for a in self._inquiry.searched if not is_internal(a))
        )

    def why_not(self, value: Term | None = None, *, briefly: bool = False) -> Failure:
        """What keeps the claim from holding, or a value from being an answer."""
        conditions = self._query.given + self._query.claim
        if value is not None and self._query.find:
            conditions = bound(conditions, {self._query.find: value})
        budget = replace(
            self._inquiry.budget, steps=0, megabytes=_BRIEF_MB if briefly else _WHY_NOT_MB
        )
        try:
            with self._knowledge.unwatched():
                return WhyNot(Inquiry(self._knowledge, budget, self._inquiry.today)).of(conditions)
        except LimitReached:
            return Failure((), refuted=False)

    def _can_contrapose(self) -> bool:
        searched = {
            (a.relation, len(a.args), a.negated)
            for a in self._inquiry.searched
            if not is_internal(a)
        }
        return any(
            self._knowledge.wordings.plays(pattern(*shape).opposite(), Role.BODY)
            for shape in searched
        )

    def _supposes_what_is_false(self) -> bool:
        resolve = self._base.knowledge.things.resolve
        denials = (atom.mapped(resolve).opposite() for atom in self._query.suppose)
        return not self._knowledge.closed and any(
            self._base.rows((denial,)).sure for denial in denials
        )

    def _attempt(self, inquiry: Inquiry) -> Finding:
        return self._decide(inquiry) if self._query.find is None else self._find(inquiry)

    def _decide(self, inquiry: Inquiry) -> Finding:
        given, claim = self._query.given, self._query.claim
        known = [variable for condition in given for variable in binds(condition)]
        denial = given + deny(claim, known)
        yes, no = inquiry.solve((given + claim, ()), (denial, ()))
        if yes.sure and not no.sure and self._counts_what_it_knows():
            return Finding(Result.PROVED, (YES,), yes.proofs(yes.sure))
        if yes.sure and no.sure:
            return Finding(
                Result.POSSIBLE, (), yes.proofs(yes.sure) + no.proofs(no.sure), (YES, NO)
            )
        if no.sure and not yes.doubtful and self._counts_what_it_knows():
            return Finding(Result.PROVED, (NO,), no.proofs(no.sure))
        if doubtful := yes.doubtful + no.doubtful:
            sides = [side for side, rows in ((YES, yes), (NO, no)) if rows.doubtful]
            # The proof of one side of a conflict already shows the other.
            result = _doubt(yes, doubtful)
            return Finding(
                result,
                (),
                yes.proofs(doubtful[: 1 if result is Result.CONFLICT else None]),
                tuple(sides),
            )
        return Finding(Result.UNKNOWN)

    def _find(self, inquiry: Inquiry) -> Finding:
        assert self._query.find is not None
        conditions = self._query.given + self._query.claim
        rows = inquiry.rows(conditions, self._query.find)
        sure = by_trust(rows.sure, lambda row: rows.proofs([row]), self._knowledge)
        values, doubtful = (
            tuple(filter(self._is_news, (row.args[0] for row in part)))
            for part in (sure, rows.doubtful)
        )
        if rows.sure and not values:
            return Finding(Result.UNKNOWN)
        proofs = rows.proofs(rows.sure + rows.doubtful)
        if doubtful and (not values or _doubt(rows, rows.doubtful) is Result.CONFLICT):
            return Finding(_doubt(rows, rows.doubtful), values, proofs, doubtful)
        if not self._counts_what_it_knows() or _sums_nothing(proofs):
            return Finding(Result.UNKNOWN)
        if values:
            return Finding(Result.PROVED, values, proofs, doubtful)
        grounds = (
            None
            if self._knowledge.closed
            else self._knowledge.declarations.completeness(conditions)
        )
        if grounds or (self._knowledge.closed and self._knows(conditions)):
            return Finding(
                Result.PROVED, (), (Proof(Absent(conditions), None, cited(grounds or ())),)
            )
        return Finding(Result.UNKNOWN)

    def _is_news(self, value: Term) -> bool:
        """ "Which visa?" is not answered by "a visa", or by "Ana's visa"."""
        asked = {
            atom.relation
            for atom in atoms_in(self._query.claim)
            if atom.args == (self._query.find,)
        }
        return not isinstance(value, Unnamed) and not (
            isinstance(value, Kind) and asked.issuperset(value.classes)
        )

    def _counts_what_it_knows(self) -> bool:
        """A count in words or names that the bank has never met is not zero."""
        conditions = nested(self._query.given + self._query.claim)
        return all(
            self._knows(c.conditions)
            for c in conditions
            if isinstance(c, Tally) and c.op == "count"
        )

    def _knows(self, conditions: Conditions) -> bool:
        knowledge = self._knowledge
        for atom in atoms_in(conditions):
            names = [term for term in atom.terms if isinstance(term, str)]
            mentioned_only = knowledge.wordings.knows(atom) and not any(
                knowledge.wordings.plays(a, *STATING) for a in (atom, atom.opposite())
            )
            if not knowledge.knows(atom) or (
                mentioned_only and not self._inquiry.rows((replace(atom, negated=False),)).sure
            ):
                return False
            if not all(map(knowledge.things.meanings, names)):
                return False
        return True


def by_trust(
    results: list[T], proofs: Callable[[T], Iterable[Proof]], knowledge: Knowledge
) -> list[T]:
    """Once ranks are set, a value that rests on less trusted artifacts comes after the others."""

    def weakest(result: T) -> int:
        return least_trust(step.artifact for step in steps_in(proofs(result)))

    is_worth_it = 1 < len(results) <= _MOST_RANKED and knowledge.bank.ranks
    return sorted(results, key=weakest, reverse=True) if is_worth_it else results


def _doubt(rows: Rows, doubtful: list[Atom]) -> Result:
    return Result.CONFLICT if any(map(rows.solution.is_torn, doubtful)) else Result.POSSIBLE


def _contraposes_a_default(proofs: tuple[Proof, ...]) -> bool:
    """A rule read backwards from what merely holds by default would only be a second guess."""
    steps = (
        step
        for proof in steps_in(proofs)
        if proof.standing is Standing.CONTRAPOSED
        for step in steps_in(proof.because)
    )
    readings = (step.artifact.reading for step in steps if step.artifact)
    return any(
        isinstance(rule, Rule) and (rule.default or any(isinstance(c, Absent) for c in rule.body))
        for rule in readings
    )


def _sums_nothing(proofs: tuple[Proof, ...]) -> bool:
    return any(isinstance(p.claim, Tally) and p.claim.op == "sum" and not p.because for p in proofs)
