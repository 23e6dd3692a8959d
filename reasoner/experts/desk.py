"""Opens tickets, and keeps each with experts who are there to answer it."""

from collections.abc import Sequence
from dataclasses import fields, replace
from datetime import UTC, date, datetime

from artifact_bank.form import terms_in
from artifact_bank.terms import fold
from artifact_bank.tickets import Assignment, Stage, Ticket
from reasoner.experts.routing import Routing
from reasoner.logic.knowledge import Knowledge
from reasoner.outcomes import Abstained, Deferred, Outcome, Question, Reason
from reasoner.overrides import key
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
            if ticket.is_review:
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
        said = {f.name: getattr(outcome, f.name) for f in fields(outcome) if f.init}
        said["advice"] = (
            f"It is ticket {ticket}, with {listed(panel)}. Ask again once it is resolved."
        )
        return Deferred(ticket=ticket, panel=tuple(panel), **said)

    def _ticket(self, question: Question, outcome: Outcome) -> Ticket:
        """Two wordings that are read alike are one question, but two people's "my" are not."""
        query, reading = outcome.query, outcome.reading
        names = terms_in(query.given + query.claim) if query and reading else ()
        speaker = fold(question.speaker)
        is_personal = any(isinstance(name, str) and fold(name) == speaker for name in names)
        text = (
            reading
            if reading and is_personal and speaker not in fold(question.text)
            else question.text
        )
        choices = sorted(map(fold, question.choices))
        return Ticket(
            id=0,
            key="\n".join([key(text), *choices]),
            alias="\n".join([key(reading), *choices]) if query and reading else None,
            time=datetime.now(UTC).isoformat(timespec="seconds"),
            asker=question.speaker,
            text=text,
            choices=question.choices,
            guess=outcome.values or outcome.guess,
            reason=outcome.reason,
            cites=outcome.cites,
            grade=outcome.grade,
            needs=outcome.needs,
            checked=self._bank.revision,
        )


def _is_personal(ticket: Ticket) -> bool:
    return fold(ticket.asker) in fold(ticket.text)


def _told(outcome: Abstained, remark: str) -> Abstained:
    return replace(outcome, advice=f"{outcome.advice} {remark}")
