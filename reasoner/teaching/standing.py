"""Asks the standing tests that a change can touch, and reports its impact on them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

from artifact_bank.artifacts import TESTS
from artifact_bank.verdicts import Verdict
from reasoner.logic.watch import Watch
from reasoner.models import ModelUnavailable
from reasoner.outcomes import Basis, Outcome, Question, Reason, Via
from reasoner.progress import shown
from reasoner.teaching.answers import same_values
from reasoner.teaching.changes import MOST_FOLLOWED, Change, Impact
from reasoner.teaching.footprints import ALWAYS, DATED, Touching, footprint
from reasoner.teaching.tests import StandingTest, all_tests, said

if TYPE_CHECKING:
    from reasoner.teaching.teacher import Teacher

T = TypeVar("T")


@dataclass(frozen=True)
class Trial:
    question: Question
    outcome: Outcome
    watch: Watch
    proof: Outcome | None
    """What the facts and rules say, if a correction overrides them."""


class Standing:
    def __init__(self, teacher: Teacher) -> None:
        self._teacher = teacher
        self._done: set[int] = set()
        self._unasked = 0
        self._overtaken: list[str] = []

    def catch_up(self) -> None:
        """Asks what the date may have changed, so that no command is blamed for that."""
        verdicts = self._teacher.knowledge.bank.verdicts
        for test in self._tests(verdicts.stale(DATED, self._teacher.today)):
            self._examine(test, blamed=None)
        self._unasked, self._overtaken = 0, []

    def trial(self, question: Question) -> Trial:
        with self._teacher.knowledge.watched() as watch:
            outcome = self._teacher.ask(question)
            is_override = outcome.basis is Basis.CORRECTION
            proof = self._teacher.ask(replace(question, via=Via.PROOF)) if is_override else None
            return Trial(question, outcome, watch, proof)

    def adopt(self, test: StandingTest, trial: Trial) -> None:
        """Takes a new test's verdict from a question that was asked after the last change."""
        self._keep(test, trial, None, self._teacher.writer.revision)
        self._done.add(test.id)

    def impact(self, *, of_all: bool = False, most: int | None = None) -> Change:
        touched = [test for test in self._touched(of_all) if test.id not in self._done][:most]
        revision = self._teacher.writer.revision
        impacts = [self._examine(test, revision) for test in shown(touched, "Asking the tests")]
        remark = (
            f"The model could not be loaded, so {self._unasked:,} of the standing tests that this "
            "may touch were not asked. `check` asks them."
        )
        remarks = (remark,) * bool(self._unasked) + tuple(self._overtaken)
        return Change(impact=(*filter(None, impacts),), remarks=remarks)

    def _touched(self, of_all: bool) -> list[StandingTest]:
        knowledge, revision = self._teacher.knowledge, self._teacher.writer.revision
        bank, history = knowledge.bank, knowledge.bank.history
        if not any(map(bank.has, TESTS)):
            return []
        arrived = [
            *islice(chain(history.arrived(revision), history.amended(revision)), MOST_FOLLOWED)
        ]
        departed = [*islice(history.departed(revision), MOST_FOLLOWED)]
        of_all = of_all or len(arrived) + len(departed) >= MOST_FOLLOWED
        if of_all or history.adjustments(revision):
            return all_tests(bank)
        if (ids := Touching(arrived, departed, knowledge).tests()) is None:
            return all_tests(bank)
        return self._tests(ids | {artifact.id for artifact in arrived if artifact.kind in TESTS})

    def _tests(self, ids: Iterable[int]) -> list[StandingTest]:
        artifacts = map(self._teacher.knowledge.bank.get, sorted(ids))
        return [*filter(None, map(StandingTest.of, artifacts))]

    def _examine(self, test: StandingTest, blamed: int | None) -> Impact | None:
        bank, today = self._teacher.knowledge.bank, self._teacher.today
        old = bank.verdicts.get(test.id)
        try:
            new = self._keep(test, trial := self.trial(test.question(today)), old, blamed)
        except ModelUnavailable:
            self._unasked += 1
            blank = Verdict(True, test.reading.answers, None, today, 0, None)
            kept = (
                blank
                if old is None or old.holds
                else old._replace(answers=(), reason=Reason.UNKNOWN)
            )
            bank.verdicts.keep(test.id, kept, [(ALWAYS, "")], ())
            return None
        self._notice(test, trial)
        if old is None or _is_same(old, new) or not test.is_current(bank):
            return None
        status = "changed" if old.holds == new.holds else "mended" if new.holds else "broken"
        before, after = (said(verdict.answers, verdict.reason) for verdict in (old, new))
        return Impact(test.id, test.reading.question, status, test.expected, before, after)

    def _notice(self, test: StandingTest, trial: Trial) -> None:
        """Says so when a new lesson would give another answer than a correction overrides with."""
        proof, writer = trial.proof, self._teacher.writer
        is_new = proof and proof.values and any(id >= writer.first_id for id in proof.cites)
        if proof and is_new and not same_values(proof.values, trial.outcome.values):
            kept, new = said(trial.outcome.values, None), said(proof.values, None)
            self._overtaken.append(
                f'The correction #{trial.outcome.cites[0]} still answers "{test.reading.question}" '
                f"with {kept}, but the bank now gives {new}. Forget it to let that count."
            )

    def _keep(
        self, test: StandingTest, trial: Trial, old: Verdict | None, blamed: int | None
    ) -> Verdict:
        knowledge, outcome = self._teacher.knowledge, trial.outcome
        holds = test.holds(outcome)
        broken_in = None if holds else old.broken_in if old and not old.holds else blamed
        when = self._teacher.today, self._teacher.writer.revision
        new = Verdict(holds, outcome.values, outcome.reason, *when, broken_in)
        prints = footprint(
            trial.question, outcome, trial.watch, knowledge, is_pinned=test.is_pinned
        )
        knowledge.bank.verdicts.keep(test.id, new, prints, outcome.cites if holds else ())
        return new


def or_by_proof(ask: Callable[[Question], T], question: Question) -> T:
    """Asks again by proof alone if the model cannot be had."""
    try:
        return ask(question)
    except ModelUnavailable:
        return ask(replace(question, via=Via.PROOF))


def _is_same(old: Verdict, new: Verdict) -> bool:
    return old.reason == new.reason and same_values(old.answers, new.answers)
