"""How each expert's answers have turned out."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from artifact_bank.snapshot import Snapshot
from artifact_bank.terms import fold
from artifact_bank.tickets import Assignment, Ticket
from reasoner.english.mentions import content_words, proper_words
from reasoner.english.words import singular
from reasoner.experts.votes import consensus
from reasoner.teaching.answers import comparable
from reasoner.teaching.tests import tests_of

_MOST_REPLIES = 60
# So that an expert who was written off by a few mistakes is tried again one day.
_HALF_LIFE_DAYS = 90
# What is neither borne out nor refuted says less: an answer that stands, or one that was declined.
_UNTESTED = 0.5


@dataclass(frozen=True)
class Result:
    """How likely it is that one reply was right, and how much it counts."""

    words: frozenset[str]
    right: float
    weight: float


def ballot(answers: Sequence[str]) -> Hashable:
    return frozenset(map(comparable, answers))


def subjects(text: str) -> frozenset[str]:
    """The words for what a question is about, apart from whom."""
    return frozenset(map(singular, set(content_words(text)) - set(proper_words(text))))


def results(experts: Iterable[str], bank: Snapshot, today: date) -> dict[str, list[Result]]:
    """For the fold of each name. No expert has to have answered what another has."""
    replies = [reply for name in experts for reply in bank.tickets.replies(name, _MOST_REPLIES)]
    tickets = {ticket.id: ticket for ticket in bank.tickets.among({r.ticket for r in replies})}
    votes: dict[int, dict[str, Hashable]] = defaultdict(dict)
    for vote in bank.tickets.assignments(tickets):
        if vote.answers:
            votes[vote.ticket][fold(vote.expert)] = ballot(vote.answers)
    known = {id: truth for id in votes if (truth := _truth(tickets[id], bank)) is not None}
    tested = {id: own for id, own in votes.items() if len(own) > 1 or id in known}
    beliefs = consensus(tested, known).beliefs
    found = defaultdict(list)
    for reply in replies:
        ticket = tickets[reply.ticket]
        if reply.answers and ticket.id in tested:
            right, weight = beliefs[ticket.id].get(ballot(reply.answers), 0.0), 1.0
        else:
            right, weight = _untested(reply, ticket, bank)
        age = max(0, (today - (reply.replied_on or today)).days)
        weight *= 0.5 ** (age / _HALF_LIFE_DAYS)
        found[fold(reply.expert)].append(Result(subjects(ticket.text), right, weight))
    return found


def _truth(ticket: Ticket, bank: Snapshot) -> Hashable | None:
    """What a correction or a confirmation has said since the ticket was resolved."""
    tests = tests_of(ticket.text, ticket.choices, None, bank) if ticket.lessons else []
    later = [test for test in tests if test.id > max(ticket.lessons) and test.is_current(bank)]
    return ballot(later[0].reading.answers) if later else None


def _untested(reply: Assignment, ticket: Ticket, bank: Snapshot) -> tuple[float, float]:
    if not reply.answers:
        return 0.0, _UNTESTED
    if ticket.is_review and ballot(reply.answers) == ballot(ticket.guess):
        return 1.0, 1.0
    return float(all(map(bank.get, ticket.lessons))), _UNTESTED * bool(ticket.lessons)
