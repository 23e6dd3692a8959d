"""Closes the tickets that the bank has come to answer, and puts the others in order."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

from artifact_bank.snapshot import Snapshot
from artifact_bank.tickets import Stage, Ticket
from reasoner.experts.desk import Desk
from reasoner.experts.records import subjects
from reasoner.outcomes import Answered, Outcome, Question
from reasoner.overrides import key
from reasoner.progress import shown
from reasoner.teaching.standing import or_by_proof

_MOST_RELATED = 100

Ask = Callable[[Question], Outcome]


@dataclass(frozen=True)
class Queued:
    """An open ticket. Without a `reason` it is a review, and its `guess` the answer given.

    `teaches` is how many asks its answer would settle, counting a share of those that it helps.
    """

    ticket: int
    question: str
    choices: tuple[str, ...]
    guess: tuple[str, ...]
    reason: str | None
    asker: str
    time: str
    asks: int
    teaches: float
    experts: tuple[str, ...]
    votes: int

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def question_of(ticket: Ticket, today: date) -> Question:
    return Question(ticket.text, ticket.asker, today, ticket.choices)


def asked_again(tickets: Sequence[Ticket], ask: Ask, today: date) -> dict[int, Outcome]:
    return {
        ticket.id: or_by_proof(ask, question_of(ticket, today))
        for ticket in shown(tickets, "Asking the tickets again")
    }


def unchecked(bank: Snapshot) -> list[Ticket]:
    return [t for t in bank.tickets.open() if _is_question(t) and t.checked < bank.revision]


def related(ticket: Ticket, bank: Snapshot) -> list[Ticket]:
    """The open tickets that its answer is likeliest to settle. `queue` catches any others."""
    needs, words = set(ticket.needs), subjects(ticket.text)
    others = [t for t in bank.tickets.open() if _is_question(t) and t.id != ticket.id]
    others.sort(key=lambda t: (needs.isdisjoint(t.needs), -len(words & subjects(t.text))))
    return others[:_MOST_RELATED]


def settle(outcomes: dict[int, Outcome], bank: Snapshot, revision: int) -> list[int]:
    """Records what a revision makes of some tickets, and returns those that it answers."""
    settled = []
    for ticket in (t for t in bank.tickets.among(outcomes) if t.stage == Stage.OPEN):
        if isinstance(outcome := outcomes[ticket.id], Answered):
            bank.tickets.update(ticket.id, stage=Stage.SETTLED, closed_in=revision)
            settled.append(ticket.id)
        else:
            bank.tickets.update(ticket.id, needs=outcome.needs, checked=revision)
    return settled


def in_order(tickets: Sequence[Ticket], bank: Snapshot, desk: Desk) -> list[Queued]:
    """What would teach the most comes first, and reviews last."""
    worth = _worths(tickets, bank)
    votes = Counter(p.ticket for p in bank.tickets.assignments(worth) if p.answers)
    return [
        Queued(
            *(t.id, t.text, t.choices, t.guess, t.reason, t.asker, t.time, t.asks),
            round(worth[t.id], 1),
            tuple(desk.pending(t.id)),
            votes[t.id],
        )
        for t in sorted(tickets, key=lambda t: (t.is_review, -worth[t.id], t.id))
    ]


def _is_question(ticket: Ticket) -> bool:
    return not (ticket.is_review or ticket.row)


def _worths(tickets: Sequence[Ticket], bank: Snapshot) -> dict[int, float]:
    """Questions that went unanswered without a ticket want their lessons too."""
    own = {key(ticket.text) for ticket in tickets}
    logged = (asked for _, asked in bank.log.questions() if asked.needs and not asked.ticket)
    wanting = [(a.needs, 1) for a in logged if a.reason and key(a.text) not in own]
    wanting += ((ticket.needs, ticket.asks) for ticket in tickets if not ticket.is_review)
    demand: dict[int, float] = defaultdict(float)
    for needs, asks in wanting:
        for need in needs:
            demand[need] += asks / len(needs)
    return {
        t.id: 0.0 if t.is_review else sum(demand[need] for need in t.needs) or float(t.asks)
        for t in tickets
    }
