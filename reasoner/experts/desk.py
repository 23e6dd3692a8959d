"""Opens tickets, and keeps each with experts who are there to answer it."""

from collections.abc import Sequence
from dataclasses import fields, replace
from datetime import UTC, date, datetime
from typing import Any

from artifact_bank.form import terms_in
from artifact_bank.tasks import Example
from artifact_bank.terms import fold
from artifact_bank.tickets import Assignment, Stage, Ticket, row_key
from reasoner.experts.routing import Routing
from reasoner.logic.knowledge import Knowledge
from reasoner.outcomes import Abstained, Deferred, Outcome, Question, Reason
from reasoner.overrides import MY, key
from reasoner.proving import listed
from reasoner.settings import Settings

_REVIEW = "review:"


class Desk:
    def __init__(self, knowledge: Knowledge, settings: Settings, today: date) -> None:
        self._bank, self._tickets, self._today = knowledge.bank, knowledge.bank.tickets, today
        self.routing = Routing(knowledge, settings, today)

    def refer(self, question: Question, outcome: Outcome) -> Outcome:
        if isinstance(outcome, Abstained):
            return self._defer(question, outcome)
        self._review(question, outcome)
        return outcome

    def _defer(self, question: Question, outcome: Abstained) -> Outcome:
        """Explaining writes nothing, and only tells of a ticket that is open already."""
        wanted, opens = self._ticket(question, outcome), not question.whole
        ticket = self._tickets.latest(wanted.key, wanted.alias)
        if ticket and (closed := self._closed(ticket, question)):
            return _told(outcome, closed)
        if ticket and ticket.stage == Stage.OPEN:
            if opens:
                self._tickets.update(ticket.id, asks=ticket.asks + 1)
                self.staff(ticket)
            return self._deferred(outcome, ticket.id)
        if not opens:
            return outcome
        if not (panel := self.routing.panel(wanted.text, is_torn=wanted.reason is Reason.CONFLICT)):
            return _told(outcome, self.routing.excuse(wanted.text))
        self.give(id := self._tickets.add(wanted), panel)
        return self._deferred(outcome, id)

    def _review(self, question: Question, outcome: Outcome) -> None:
        """It opens even if nobody has room, or busy days would be missing from the sample."""
        wanted = self._ticket(question, outcome)
        wanted = replace(wanted, key=_REVIEW + wanted.key, alias=None)
        ticket = self._tickets.latest(wanted.key, None)
        if ticket and ticket.stage == Stage.OPEN and ticket.guess == wanted.guess:
            self._tickets.update(ticket.id, asks=ticket.asks + 1)
        else:
            self.staff(replace(wanted, id=self._tickets.add(wanted)))

    def staff(self, ticket: Ticket) -> None:
        """Finds someone for a ticket that nobody who is there has yet to answer."""
        if not self.pending(ticket.id):
            asked = [part.expert for part in self._tickets.assignments([ticket.id])]
            if ticket.is_review or ticket.row:
                found = [fold(e.name) for e, _ in self.routing.ranked(ticket.text, asked)]
            else:
                found = self.routing.panel(ticket.text, asked)
            self.give(ticket.id, found[:1])

    def staff_all(self) -> None:
        for ticket in self._tickets.open():
            self.staff(ticket)

    def give(self, ticket: int, names: Sequence[str]) -> None:
        for name in names:
            self._tickets.assign(Assignment(ticket, name, self._today))
            self.routing.given[name] += 1

    def pending(self, ticket: int) -> list[str]:
        """The names of those who are there, and have yet to answer it."""
        parts, present = self._tickets.assignments([ticket]), self.routing.present
        return [present[p.expert].name for p in parts if p.is_pending and p.expert in present]

    def _closed(self, ticket: Ticket, question: Question) -> str | None:
        if ticket.stage == Stage.DISMISSED:
            return f"Its ticket, {ticket.id}, was dismissed. `assign` opens it again."
        is_reworded = key(ticket.text) != key(question.text)
        if is_reworded and ticket.lessons and all(map(self._bank.get, ticket.lessons)):
            return f'An expert has answered "{ticket.text}" Ask that.' * _is_personal(ticket)
        return None

    def _deferred(self, outcome: Abstained, ticket: int) -> Outcome:
        if not (panel := self.pending(ticket)):
            return _told(outcome, f"Its ticket, {ticket}, waits for an expert with room.")
        return deferred(outcome, ticket, panel)

    def _ticket(self, question: Question, outcome: Outcome) -> Ticket:
        return _ticket(_impersonal(question, outcome), outcome, self._bank.revision)


def deferred(outcome: Outcome, ticket: int, panel: Sequence[str]) -> Deferred:
    """What would have been the answer becomes the guess."""
    said: dict[str, Any] = {
        f.name: getattr(outcome, f.name) for f in fields(Abstained) if f.init
    } | {
        "reason": outcome.reason or Reason.UNSURE,
        "guess": outcome.values or outcome.guess,
        "advice": f"It is ticket {ticket}, with {listed(panel)}. Ask again once it is resolved.",
    }
    return Deferred(ticket=ticket, panel=tuple(panel), **said)


def row_ticket(row: Example, labels: tuple[str, ...], outcome: Outcome, asker: str) -> Ticket:
    ticket = _ticket(Question("", asker, date.min, labels), outcome)
    text, reason = f"{row.task}: {row.said()}", outcome.reason or Reason.UNSURE
    return replace(ticket, key=row_key(row), text=text, reason=reason, grade=None, row=row)


def _ticket(question: Question, outcome: Outcome, checked: int = 0) -> Ticket:
    """Two wordings that are read alike are one question."""
    choices = sorted(map(fold, question.choices))
    reading = outcome.reading if outcome.query else None
    return Ticket(
        id=0,
        key="\n".join([key(question.text), *choices]),
        alias=reading and "\n".join([key(reading), *choices]),
        time=datetime.now(UTC).isoformat(timespec="seconds"),
        asker=question.speaker,
        text=question.text,
        choices=question.choices,
        guess=outcome.values or outcome.guess,
        reason=outcome.reason,
        cites=outcome.cites,
        grade=outcome.grade,
        needs=outcome.needs,
        checked=checked,
    )


def _impersonal(question: Question, outcome: Outcome) -> Question:
    """Two people's "my" are not one question, and an expert must know whose is meant."""
    query, speaker = outcome.query, fold(question.speaker)
    if MY.search(question.text):
        return replace(question, text=MY.sub(lambda _: f"{question.speaker}'s", question.text))
    names = terms_in(query.given + query.claim) if query else ()
    is_meant = speaker in (fold(name) for name in names if isinstance(name, str))
    is_hidden = is_meant and speaker not in fold(question.text)
    return replace(question, text=outcome.reading) if is_hidden and outcome.reading else question


def _is_personal(ticket: Ticket) -> bool:
    return fold(ticket.asker) in fold(ticket.text)


def _told(outcome: Abstained, remark: str) -> Abstained:
    return replace(outcome, advice=f"{outcome.advice} {remark}")
