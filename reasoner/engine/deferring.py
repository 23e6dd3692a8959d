"""The methods for the gate, its experts and their tickets."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from artifact_bank.errors import ReasonerError
from artifact_bank.form import Period
from artifact_bank.terms import fold
from artifact_bank.tickets import Stage
from reasoner.engine.asking import Asking
from reasoner.engine.core import LONGEST_NAME, checked, day
from reasoner.progress import shown
from reasoner.texts import check_text

if TYPE_CHECKING:
    from reasoner.calibrating import Calibrated
    from reasoner.experts.queueing import Queued
    from reasoner.experts.resolving import Resolving
    from reasoner.oversight.loads import Load
    from reasoner.teaching.changes import Change
    from reasoner.teaching.teacher import Teacher


class Deferring(Asking):
    def calibrate(
        self,
        cases: str | Path,
        *,
        risk: float | None = None,
        delta: float = 0.05,
        dry_run: bool = False,
    ) -> Calibrated:
        """Refits confidence to cases. With a `risk`, at most that share of answers is wrong, but
        for a chance of `delta`.
        """
        from reasoner.calibrating import calibrate, usable
        from reasoner.evaluation import Theory, read_cases

        for name, share in ("risk", risk), ("delta", delta):
            if share is not None and not 0 < share < 1:
                raise ReasonerError(f"{name}: {share!r} will not do. Give a share, such as 0.05.")
        theories = read_cases(Path(cases))
        with self._reading() as (knowledge, _):
            fresh = usable(theories, str(cases), knowledge.bank)
        trials = [t for case in shown(fresh, "Asking") for t in self._try(Theory((case,)), None)]
        left_out, found = sum(len(theory.cases) for theory in theories) - len(fresh), []

        def act(teacher: Teacher) -> Change:
            found.append(calibrate(teacher, trials, left_out, risk, delta))
            return found[0].change

        change = self._change("calibrate", act, dry_run=dry_run)
        return replace(found[0], change=change)

    def expert_add(
        self,
        name: str,
        *,
        capacity: int | None = None,
        topics: Sequence[str] = (),
        cost: float | None = None,
        dry_run: bool = False,
    ) -> Change:
        """Adds someone to defer to, or changes what is given of them."""
        from reasoner.experts.staff import check_limits, enlist

        check_limits(capacity, cost)
        name = check_text(name, "expert's name", 200)
        given: dict[str, Any] = {
            "capacity": capacity if capacity is None else int(capacity),
            "topics": checked(topics, "topic", LONGEST_NAME) or None,
            "cost": cost if cost is None else float(cost),
        }
        fields = {key: value for key, value in given.items() if value is not None}
        return self._staffing(lambda teacher: enlist(teacher, name, **fields), dry_run)

    def expert_remove(self, name: str, *, dry_run: bool = False) -> Change:
        """Their open tickets go to others who have room. What they taught stays."""
        from reasoner.experts.staff import called, release

        return self._staffing(lambda t: release(t, called(name, t.knowledge.bank).name), dry_run)

    def expert_away(
        self,
        name: str,
        *,
        first: date | str | None = None,
        until: date | str | None = None,
        dry_run: bool = False,
    ) -> Change:
        """They get no tickets from the first day, by default today, to the last or their return."""
        away = Period(day(first, "from"), day(until, "until") if until else None)
        if away.first and away.last and away.last < away.first:
            raise ReasonerError(f"until: {away.last} is before {away.first}. Give a later day.")
        return self._absence(name, away, dry_run)

    def expert_back(self, name: str, *, dry_run: bool = False) -> Change:
        return self._absence(name, None, dry_run)

    def expert_list(self) -> tuple[Load, ...]:
        """The experts, with their load and their skill."""
        from reasoner.oversight.loads import loads

        with self._reading() as current:
            return loads(*current, date.today())

    def queue(self, *, expert: str | None = None) -> tuple[Queued, ...]:
        """The open tickets, with those that would teach the most first.

        It closes any that the bank has come to answer, and finds experts for any that have none.
        """
        from reasoner.experts.desk import Desk
        from reasoner.experts.queueing import asked_again, in_order, settle, unchecked
        from reasoner.experts.staff import called

        self._bank.write_log()
        with self._answering() as answering:
            current, today = (answering.knowledge, answering.settings), date.today()
            bank = answering.knowledge.bank
            name = expert and fold(called(expert, bank).name)
            outcomes = asked_again(unchecked(bank), answering.answer, today)
        # A bank that is busy or read-only can still show its queue.
        with suppress(ReasonerError), self._bank.filing(bank.revision):
            settle(outcomes, bank, bank.revision)
            Desk(*current, today).staff_all()
        with self._reading() as (knowledge, settings):
            done = {id for id, outcome in outcomes.items() if not outcome.reason}
            tickets = [ticket for ticket in knowledge.bank.tickets.open() if ticket.id not in done]
            queued = in_order(tickets, knowledge.bank, Desk(knowledge, settings, today))
        return tuple(each for each in queued if not name or name in map(fold, each.experts))

    def resolve(
        self,
        ticket: int,
        answers: Sequence[str],
        *,
        because: Sequence[str] = (),
        dry_run: bool = False,
    ) -> Change:
        """Gives an expert's answer, which teaches the bank and closes what that settles."""
        if not (answers := checked(answers, "answer")):
            raise ReasonerError("There is nothing to resolve with. Give --answer.")
        lessons = checked(because, "lesson")
        return self._handle("resolve", ticket, lambda r: r.resolve(answers, lessons), dry_run)

    def decline(self, ticket: int, *, dry_run: bool = False) -> Change:
        """Says that this expert cannot answer, so that the ticket goes to another."""
        return self._handle("decline", ticket, lambda r: r.decline(), dry_run)

    def dismiss(self, ticket: int, *, dry_run: bool = False) -> Change:
        """Closes a ticket that needs no answer."""
        return self._handle("dismiss", ticket, lambda r: r.dismiss(), dry_run)

    def assign(self, ticket: int, *experts: str, dry_run: bool = False) -> Change:
        """Has more experts vote on a ticket. It opens a dismissed one again."""
        names = checked(experts or [""], "expert's name", 200)
        return self._handle("assign", ticket, lambda r: r.assign(names), dry_run, Stage.DISMISSED)

    def _handle(
        self,
        action: str,
        ticket: int,
        act: Callable[[Resolving], Change],
        dry_run: bool,
        *stages: Stage,
    ) -> Change:
        from reasoner.experts.resolving import Resolving

        return self._change(action, lambda t: act(Resolving(t, ticket, *stages)), dry_run=dry_run)

    def _absence(self, name: str, away: Period | None, dry_run: bool) -> Change:
        from reasoner.experts.staff import called, enlist

        return self._staffing(
            lambda t: enlist(t, called(name, t.knowledge.bank).name, away=away), dry_run
        )

    def _staffing(self, act: Callable[[Teacher], Change], dry_run: bool) -> Change:
        from reasoner.experts.desk import Desk

        def restaffing(teacher: Teacher) -> Change:
            change = act(teacher)
            Desk(teacher.knowledge, teacher.settings, teacher.today).staff_all()
            return change

        return self._change("expert", restaffing, dry_run=dry_run)
