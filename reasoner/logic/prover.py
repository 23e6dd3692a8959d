"""Answers a query from the facts and rules, or says how it fails."""

from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

from artifact_bank.artifacts import Draft
from artifact_bank.form import (
    Absent,
    Atom,
    Conditions,
    Fact,
    Query,
    Tally,
    atoms_in,
    nested,
    substituted,
)
from artifact_bank.supposing import Supposed
from artifact_bank.terms import Term
from reasoner.logic.denial import deny
from reasoner.logic.inquiry import Inquiry, Rows
from reasoner.logic.instances import Proof, bound
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget
from reasoner.logic.planning import binds
from reasoner.logic.proofs import cited
from reasoner.logic.supports import is_internal
from reasoner.logic.why_not import Failure, WhyNot

YES, NO = "yes", "no"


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
        """Whether it holds only because the world, or a list, is closed."""
        steps = (step for proof in self.proofs for step in (proof, *proof.because) if proof.artifact is None)
        return any(isinstance(step.claim, Absent) for step in steps)


class Prover:
    def __init__(self, query: Query, knowledge: Knowledge, budget: Budget, today: date) -> None:
        if query.suppose:
            supposed = Supposed(knowledge.bank, [Draft(Fact(atom)) for atom in query.suppose])
            knowledge = knowledge.within(supposed)
        given, claim = (substituted(c, knowledge.things.resolve) for c in (query.given, query.claim))
        self._query = replace(query, given=given, claim=claim)
        self._knowledge = knowledge
        self._inquiry = Inquiry(knowledge, budget, today, strictly=query.strictly)

    def prove(self) -> Finding:
        finding = self._attempt(self._inquiry)
        if finding.result in (Result.UNKNOWN, Result.POSSIBLE):
            first = self._inquiry
            second = self._attempt(Inquiry(first.knowledge, first.budget, first.today, contrapose=True, strictly=self._query.strictly))
            finding = second if second.result is Result.PROVED else finding
        return replace(finding, searched=tuple(a for a in self._inquiry.searched if not is_internal(a)))

    def why_not(self, value: Term | None = None) -> Failure:
        """What keeps the claim from holding, or a value from being an answer."""
        conditions = self._query.given + self._query.claim
        if value is not None and self._query.find:
            conditions = bound(conditions, {self._query.find: value})  # type: ignore[dict-item]
        return WhyNot(self._inquiry).of(conditions)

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
            return Finding(Result.POSSIBLE, (), yes.proofs(yes.sure) + no.proofs(no.sure), (YES, NO))
        if no.sure and not yes.doubtful and self._counts_what_it_knows():
            return Finding(Result.PROVED, (NO,), no.proofs(no.sure))
        if doubtful := yes.doubtful + no.doubtful:
            sides = [side for side, rows in ((YES, yes), (NO, no)) if rows.doubtful]
            return Finding(_doubt(yes, doubtful), (), yes.proofs(doubtful), tuple(sides))
        return Finding(Result.UNKNOWN)

    def _find(self, inquiry: Inquiry) -> Finding:
        assert self._query.find is not None
        conditions = self._query.given + self._query.claim
        rows = inquiry.rows(conditions, self._query.find)
        values, doubtful = (tuple(row.args[0] for row in part) for part in (rows.sure, rows.doubtful))
        proofs = rows.proofs(rows.sure + rows.doubtful)
        if doubtful and (not values or _doubt(rows, rows.doubtful) is Result.CONFLICT):
            return Finding(_doubt(rows, rows.doubtful), values, proofs, doubtful)
        if not self._counts_what_it_knows() or _sums_nothing(proofs):
            return Finding(Result.UNKNOWN)
        if values:
            return Finding(Result.PROVED, values, proofs, doubtful)
        grounds = None if self._knowledge.closed else self._knowledge.completeness(conditions)
        if grounds or (self._knowledge.closed and self._knows(conditions)):
            return Finding(Result.PROVED, (), (Proof(Absent(conditions), None, cited(grounds or ())),))
        return Finding(Result.UNKNOWN)

    def _counts_what_it_knows(self) -> bool:
        """A count in words or names that the bank has never met is not zero."""
        conditions = nested(self._query.given + self._query.claim)
        return all(self._knows(c.conditions) for c in conditions if isinstance(c, Tally) and c.op != "amount")

    def _knows(self, conditions: Conditions) -> bool:
        knowledge = self._knowledge
        for atom in atoms_in(conditions):
            names = [term for term in atom.terms if isinstance(term, str)]
            if not knowledge.knows(atom):
                return False
            if not all(map(knowledge.things.meanings, names)):
                return False
        return True


def _doubt(rows: Rows, doubtful: list[Atom]) -> Result:
    return Result.CONFLICT if any(map(rows.solution.is_torn, doubtful)) else Result.POSSIBLE


def _sums_nothing(proofs: tuple[Proof, ...]) -> bool:
    return any(isinstance(p.claim, Tally) and p.claim.op == "sum" and not p.because for p in proofs)
