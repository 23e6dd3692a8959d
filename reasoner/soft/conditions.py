"""Lets a note, or the model's belief, meet a condition that a proof is missing."""

import math
import time
from collections.abc import Iterator
from dataclasses import replace

from artifact_bank.artifacts import ArtifactKind, Draft
from artifact_bank.form import Atom, Fact, Query, atoms_in
from artifact_bank.supposing import Supposed
from artifact_bank.terms import Term
from artifact_bank.vocabulary import Role
from reasoner.confidence import Route
from reasoner.english.mentions import content_words, values_in
from reasoner.english.wording import sentence
from reasoner.logic.inquiry import Inquiry
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget
from reasoner.logic.programs import NoAnswerSet
from reasoner.logic.supports import FREE
from reasoner.outcomes import Basis, Question, Reason, Step
from reasoner.proving import Hard, Proving
from reasoner.rationale import Teller
from reasoner.soft.passages import cited
from reasoner.soft.witnesses import BELIEF, Witnesses, belief, denied

_DISPUTED = "disputed"
_MOST_ROUNDS = 12
_MOST_CONDITIONS = 200
_MOST_BELIEFS = 12


class Conditions:
    """Proves again and again, each time supposing what was found for the conditions last tried."""

    def __init__(
        self, question: Question, witnesses: Witnesses, *, believing: bool = False
    ) -> None:
        self._question = question
        self._witnesses = witnesses
        self._knowledge = witnesses.knowledge
        self._teller = Teller(self._knowledge.things)
        self._beliefs_left = _MOST_BELIEFS * believing
        self._budget = Budget.of(witnesses.settings)
        self._tried: set[Atom] = set()
        self._found: dict[Atom, Step] = {}

    def prove(self, hard: Hard) -> Hard | None:
        """The outcome with such steps in it, if they make a difference."""
        query = hard.reading
        if not isinstance(query, Query):
            return None
        if not self._beliefs_left and not self._knowledge.bank.has(ArtifactKind.NOTE):
            return None
        latest = hard
        for _ in range(_MOST_ROUNDS):
            if not self._look_for(latest.searched, query):
                break
            latest = self._proved(query)
        before, after = hard.evidence, latest.evidence
        is_same = ({*before.values}, before.obstacle) == ({*after.values}, after.obstacle)
        is_same |= hard.by_absence and latest.by_absence and before.values == after.values
        if is_same or after.obstacle is Reason.LIMIT:
            return None
        asides = before.rationale.because if before.rationale else ()
        return self._with_doubt(latest).resting_on([s for s in asides if s.role == "wording"])

    def _with_doubt(self, hard: Hard) -> Hard:
        evidence = hard.evidence
        steps = evidence.rationale.walk() if evidence.rationale else ()
        used = list(dict.fromkeys(step for step in steps if step.confidence))
        # What took an answer away has no place in the proof of those that are left.
        soft = used or list(self._found.values())
        is_believed = any(step.role == BELIEF for step in soft)
        evidence = replace(
            evidence,
            confidence=evidence.confidence * math.prod(step.confidence or 1 for step in soft),
            basis=Basis.MODEL if is_believed else Basis.TEXT,
            route=Route.MODEL if is_believed else Route.TEXT,
        )
        if any(step.role == _DISPUTED for step in soft):
            evidence = replace(evidence, obstacle=Reason.CONFLICT, confidence=0.0)
        ids = (id for step in soft for id in cited(step))
        return replace(hard, evidence=evidence).resting_on(() if used else soft, ids)

    def _look_for(self, searched: tuple[Atom, ...], query: Query) -> bool:
        before = len(self._found)
        asked = {atom.relation for atom in atoms_in(query.claim)}
        for wanted in searched:
            if wanted in self._tried or len(self._tried) > _MOST_CONDITIONS:
                continue
            self._tried.add(wanted)
            if self._knowledge.wordings.plays(wanted, Role.BODY):
                self._found |= self._noted(wanted) or self._believed(wanted, asked)
        return len(self._found) > before

    def _noted(self, wanted: Atom) -> dict[Atom, Step]:
        found = {}
        for atom in filter(self._is_open, self._completions(wanted)):
            if step := self._witnesses.noted(self._said(atom)):
                if against := self._witnesses.noted(self._said(atom.opposite())):
                    step = replace(step, because=(*step.because, against), role=_DISPUTED)
                found[atom] = step
        return found

    def _completions(self, wanted: Atom) -> Iterator[Atom]:
        """The atom, with each name or value from a note on the matter in its one free place."""
        if wanted.terms.count(FREE) > 1:
            return
        for note in self._witnesses.notes(content_words(self._said(wanted))):
            resolve = self._knowledge.things.resolve
            for value in map(resolve, values_in(note.text)) if FREE in wanted.terms else [FREE]:
                if value is FREE or value not in wanted.terms:
                    yield _filled(wanted, value)

    def _believed(self, wanted: Atom, asked: set[str]) -> dict[Atom, Step]:
        if not self._beliefs_left or FREE in wanted.terms or wanted.relation in asked:
            return {}
        if not self._is_open(wanted):
            return {}
        if denial := self._witnesses.noted(self._said(wanted.opposite())):
            return {wanted.opposite(): denial}
        self._beliefs_left -= 1
        credence = self._witnesses.credence(self._said(wanted))
        held = wanted if credence > 0.5 else wanted.opposite()
        if rejection := self._witnesses.rejection(self._said(held)):
            return {held.opposite(): denied(self._said(held.opposite()), rejection)}
        return {held: belief(self._said(held), max(credence, 1 - credence))}

    def _is_open(self, atom: Atom) -> bool:
        """The facts and rules have the first word."""
        knowledge = self._knowledge.kept(_open_world)
        # The time that models take is not reasoning's, but the steps of all these checks add up.
        self._budget.started = time.monotonic()
        inquiry = Inquiry(knowledge, self._budget, self._question.on)
        try:
            sides = inquiry.solve(((atom,), ()), ((atom.opposite(),), ()))
        except NoAnswerSet:
            return False
        return atom not in self._found and not any(rows.sure or rows.doubtful for rows in sides)

    def _said(self, atom: Atom) -> str:
        return sentence(self._teller.claim(atom))

    def _proved(self, query: Query) -> Hard:
        bank = Supposed(self._knowledge.bank, (Draft(Fact(atom)) for atom in self._found))
        supposed = bank.assumed[-len(self._found) :]
        steps = {a.id: step for a, step in zip(supposed, self._found.values(), strict=True)}
        budget = Budget.of(self._witnesses.settings)
        return Proving(self._question, self._knowledge.within(bank), budget, steps).best([(query,)])


def _filled(wanted: Atom, value: Term) -> Atom:
    return wanted.mapped(lambda term: value if term is FREE else term)


def _open_world(knowledge: Knowledge) -> Knowledge:
    return Knowledge(knowledge.bank, knowledge.inflect, closed=False)
