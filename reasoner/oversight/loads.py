"""How much each expert has to do, and how well they do it."""

from collections import Counter
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

from reasoner.experts.routing import Routing
from reasoner.logic.knowledge import Knowledge
from reasoner.settings import Settings


@dataclass(frozen=True)
class Load:
    """`today` counts the tickets that they were given today, and `open` those that wait for them.

    `skill` is their estimated chance of being right, whatever the topic.
    """

    name: str
    topics: tuple[str, ...]
    capacity: int | None
    cost: float
    away: bool
    today: int
    open: int
    answered: int
    declined: int
    skill: float

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def loads(knowledge: Knowledge, settings: Settings, today: date) -> tuple[Load, ...]:
    routing, tickets = Routing(knowledge, settings, today), knowledge.bank.tickets
    parts = tickets.assignments(ticket.id for ticket in tickets.open())
    waiting = Counter(part.expert for part in parts if part.is_pending)
    return tuple(
        Load(
            *(expert.name, expert.topics, expert.capacity, expert.cost, not expert.is_in(today)),
            routing.given[name],
            waiting[name] * (name in routing.present),
            *tickets.replied(name),
            round(routing.skills.overall(name), 3),
        )
        for name, expert in sorted(routing.skills.experts.items())
    )
