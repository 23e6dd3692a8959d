"""Chooses who gets a question, if anyone: learning to defer, under each person's capacity."""

import math
from collections.abc import Collection, Sequence
from datetime import date
from itertools import product

from artifact_bank.readings import Expert
from artifact_bank.terms import fold
from reasoner.experts.skills import Skills
from reasoner.experts.votes import weight
from reasoner.logic.knowledge import Knowledge
from reasoner.proving import listed
from reasoner.settings import Settings

_SURE_ALONE = 0.95


class Routing:
    """It counts the day's tickets when it is made, so make it inside the transaction."""

    def __init__(self, knowledge: Knowledge, settings: Settings, today: date) -> None:
        bank = knowledge.bank
        self.skills = knowledge.kept(Skills, bank.revision, settings.encoder, today)
        self.given = bank.tickets.given_on(today)
        self.present = {
            name: expert
            for name, expert in self.skills.experts.items()
            if expert.is_in(today) and bank.ranks.person(name) >= settings.approval
        }
        self._settings = settings

    def room(self, expert: Expert) -> float:
        capacity = math.inf if expert.capacity is None else expert.capacity
        return max(capacity - self.given[fold(expert.name)], 0)

    def ranked(self, text: str, apart: Collection[str] = ()) -> list[tuple[Expert, float]]:
        """Those with room, each with their skill, the least expected cost first."""
        free = [n for n, expert in self.present.items() if n not in apart and self.room(expert)]
        skills = self.skills.on(text) if free else {}
        free.sort(
            key=lambda n: (round(self._cost([(self.present[n], skills[n])]), 6), self.given[n])
        )
        return [(self.present[name], skills[name]) for name in free]

    def panel(self, text: str, apart: Collection[str] = (), *, is_torn: bool = False) -> list[str]:
        """The folds of those to ask, or none if abstaining costs less.

        A case is hard if the bank is torn on it, or if no expert has proved good enough alone.
        """
        ranked = [pair for pair in self.ranked(text, apart) if pair[1] > 0.5]
        is_hard = ranked and (is_torn or ranked[0][1] < _SURE_ALONE)
        for size in range(min(self._settings.panel if is_hard else 1, len(ranked)), 0, -1):
            if self._cost(ranked[:size]) < self._settings.abstain_cost:
                return [fold(expert.name) for expert, _ in ranked[:size]]
        return []

    def excuse(self, text: str) -> str:
        """Why nobody gets it."""
        skills, experts = self.skills.on(text), self.skills.experts
        cheap = self._settings.abstain_cost
        if able := [e.name for n, e in experts.items() if self._cost([(e, skills[n])]) < cheap]:
            return f"Those who could answer it are full or away today: {listed(able)}."
        return "No expert is likely enough to know it for asking them to cost less than abstaining."

    def _cost(self, panel: Sequence[tuple[Expert, float]]) -> float:
        error = _outvoted([skill for _, skill in panel])
        return sum(expert.cost for expert, _ in panel) + error * self._settings.error_cost


def _outvoted(skills: Sequence[float]) -> float:
    """The chance that the wrong win a weighed vote, if they all give the same wrong answer."""
    if len(skills) == 1:
        return 1 - skills[0]
    error = 0.0
    for rights in product((True, False), repeat=len(skills)):
        votes = list(zip(skills, rights, strict=True))
        lead = sum(weight(skill) * (1 if right else -1) for skill, right in votes)
        chance = math.prod(skill if right else 1 - skill for skill, right in votes)
        error += chance * (0.5 if math.isclose(lead, 0, abs_tol=1e-9) else lead < 0)
    return error
