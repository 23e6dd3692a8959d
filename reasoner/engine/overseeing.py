"""The methods that keep a bank trustworthy."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from typing import TYPE_CHECKING

from artifact_bank.artifacts import State
from artifact_bank.errors import ReasonerError
from artifact_bank.history import UNDO
from reasoner.engine.core import LONGEST_NAME, named, stored
from reasoner.engine.tasking import Tasking
from reasoner.gate import Gate
from reasoner.settings import POLICIES, Settings
from reasoner.texts import check_text

if TYPE_CHECKING:
    from reasoner.oversight.checking import Check
    from reasoner.oversight.chronicle import Record
    from reasoner.oversight.reporting import Report
    from reasoner.oversight.suggesting import Suggestions
    from reasoner.teaching.changes import Change
    from reasoner.teaching.teacher import Teacher


class Overseeing(Tasking):
    def trust(self, name: str, level: int, *, dry_run: bool = False) -> Change:
        """Ranks a source or a person, from 0 to 100."""
        from reasoner.teaching.approval import rank

        name = check_text(name, "name", LONGEST_NAME)
        if level not in range(101):
            raise ReasonerError(f"trust: {level!r} will not do. Give a whole number from 0 to 100.")
        return self._change("trust", lambda t: rank(t, name, int(level)), dry_run=dry_run)

    def approve(self, *ids: int, by: str | None = None, dry_run: bool = False) -> Change:
        """Puts in force what waits: by id, or all that a person or source gave."""
        from reasoner.teaching.approval import APPROVE, approve, given_by

        if (by := named(by, "name")) is None and not ids:
            raise ReasonerError("There is nothing to approve. Give ids, or --by.")

        def act(teacher: Teacher) -> Change:
            bank = teacher.knowledge.bank
            given = [] if by is None else given_by(by, bank, State.WAITING)
            return approve(teacher, [*given, *(stored(bank, id, State.WAITING) for id in ids)])

        return self._change(APPROVE, act, dry_run=dry_run)

    def aside(self, name: str, *, dry_run: bool = False) -> Change:
        """Sets aside all that a person or source gave, to wait for approval."""
        from reasoner.teaching.approval import set_aside

        name = check_text(name, "name", LONGEST_NAME)
        return self._change("aside", lambda teacher: set_aside(teacher, name), dry_run=dry_run)

    def undo(self, change: int | None = None, *, dry_run: bool = False) -> Change:
        """Takes back this person's last change that is not undone yet, or the one numbered."""
        from reasoner.teaching.undoing import undo

        return self._change(UNDO, lambda teacher: undo(teacher, change), dry_run=dry_run)

    def history(self, id: int | None = None, *, last: int | None = None) -> tuple[Record, ...]:
        """The changes to the bank, or to all versions of one artifact, oldest first."""
        from reasoner.oversight.chronicle import chronicle

        with self._reading() as (knowledge, _):
            if id is not None:
                stored(knowledge.bank, id, *State)
            return tuple(chronicle(knowledge, id, last))

    def check(self) -> Check:
        """Asks every corrected or confirmed question again, and looks for conflicts."""
        from reasoner.oversight.checking import check

        with self._answering() as answering:
            return check(answering, date.today())

    def report(self) -> Report:
        """How the questions went, how far confidence holds, and how experts and teachers fare."""
        from reasoner.oversight.reporting import report

        self._bank.write_log()
        tasks = self.task_list()
        with self._reading() as (knowledge, settings):
            return report(knowledge, settings, date.today(), tasks)

    def suggest(self, *, limit: int = 10) -> Suggestions:
        """The facts that would settle most questions, and rules that the facts support."""
        from reasoner.oversight.suggesting import suggestions

        self._bank.write_log()
        with self._answering() as answering:
            return suggestions(answering, date.today(), limit)

    def accept(self, *ids: str, dry_run: bool = False) -> Change:
        """Teaches rules that `suggest` proposes, by their ids."""
        from reasoner.oversight.suggesting import accepted

        return self._change("accept", lambda teacher: accepted(teacher, ids), dry_run=dry_run)

    def configure(self, **settings: object) -> Settings:
        """Changes the given settings, and returns all of them."""
        if settings:
            self.adjust(settings)
        with self._reading() as (_, current):
            return current

    config = configure

    def adjust(self, settings: Mapping[str, object], *, dry_run: bool = False) -> Change:
        """What `configure` does, with the impact on the standing tests."""
        from reasoner.teaching.changes import Change

        parsed = Settings.parse(settings)
        given = {key: str(getattr(parsed, key)) for key in settings}
        implied = {POLICIES[key] for key in given if key in POLICIES and "policy" not in given}
        if len(implied) > 1:
            raise ReasonerError(
                f"One policy is in force at a time. Set {' or '.join(sorted(implied))}."
            )

        def act(teacher: Teacher) -> Change:
            switch = dict(zip(["policy"], implied - {teacher.settings.policy}, strict=False))
            teacher.configure(given | switch)
            is_gate = implied or "policy" in given
            warning = is_gate and Gate.of(teacher.knowledge, teacher.settings).policy.warning
            remarks = [f"The policy is now {policy}." for policy in switch.values()]
            return Change(remarks=tuple(filter(None, (*remarks, warning or ""))))

        return self._change("config", act, dry_run=dry_run)
