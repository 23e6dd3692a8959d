"""Hands the rows of a batch to the experts who would improve them most."""

import math
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import numpy as np
from scipy.special import logit

from artifact_bank.tickets import Stage, Ticket
from reasoner.decisions.assignment import NOBODY, Fairness, assign
from reasoner.decisions.deciding import Decision
from reasoner.decisions.features import Array
from reasoner.decisions.fitting import group_of
from reasoner.decisions.predictor import Forecast, Predictor, shifted
from reasoner.experts.desk import Desk, deferred, row_ticket
from reasoner.experts.skills import GENERAL
from reasoner.logic.knowledge import Knowledge
from reasoner.outcomes import Basis, Reason
from reasoner.settings import Settings

# Puts a row that a rule or a conflict keeps from the model ahead of all others.
_FIRST = 1000.0
_SLACK = 0.005
# A smaller group has no rate to speak of.
_FEWEST = 10


class Sharing:
    """It counts the day's tickets when it is made, so make it inside the transaction."""

    def __init__(self, predictor: Predictor, knowledge: Knowledge, settings: Settings, today: date):
        self._predictor, self._settings, self._bank = predictor, settings, knowledge.bank
        self._desk = Desk(knowledge, settings, today)
        self._experts = self._desk.routing.present

    def share(
        self, decisions: list[Decision], forecast: Forecast | None, budget: float | None, asker: str
    ) -> list[Decision]:
        """Without a budget, only what the gate rejects is handed over."""
        task, labels = self._predictor.task, tuple(self._predictor.catalogue.labels.values())
        explored = {d.row.key: d.explored for d in decisions if d.explored}
        self._bank.workings.log_explored(task.name, explored)
        earlier = self._bank.tickets.of_rows(decision.row for decision in decisions)
        held = {
            n: t for n, d in enumerate(decisions) if (t := self._holding(d, earlier.get(d.row)))
        }
        firsts = {d.row: n for n, d in reversed([*enumerate(decisions)])}
        is_free = np.array([n not in held and firsts[d.row] == n for n, d in enumerate(decisions)])
        waiting = sum(ticket.stage == Stage.OPEN for ticket in held.values())
        most = math.inf if budget is None else math.floor(budget * len(decisions) + 1e-9) - waiting
        experts, warning = self._assigned(decisions, forecast, is_free, most)
        decisions, names = decisions.copy(), [*self._experts]
        for n, decision in enumerate(decisions):
            outcome = replace(decision.outcome, warning=warning) if warning else decision.outcome
            if experts[n] != NOBODY:
                id = self._bank.tickets.add(row_ticket(decision.row, labels, outcome, asker))
                self._desk.give(id, [name := names[experts[n]]])
                outcome = deferred(outcome, id, [self._experts[name].name])
            elif n in held and held[n].stage == Stage.OPEN:
                self._desk.staff(held[n])
                panel = self._desk.pending(held[n].id)
                outcome = deferred(outcome, held[n].id, panel) if panel else outcome
            elif firsts[decision.row] < n:
                outcome = decisions[firsts[decision.row]].outcome
            decisions[n] = replace(decision, outcome=outcome)
        return decisions

    def _holding(self, decision: Decision, ticket: Ticket | None) -> Ticket | None:
        """A row stays with its expert, unless a rule has come to decide it."""
        outcome = decision.outcome
        if (
            ticket
            and ticket.stage == Stage.OPEN
            and outcome.values
            and outcome.basis is not Basis.EXAMPLES
        ):
            self._bank.tickets.update(ticket.id, stage=Stage.SETTLED, closed_in=self._bank.revision)
            return None
        return ticket if ticket and ticket.stage in (Stage.OPEN, Stage.DISMISSED) else None

    def _assigned(
        self, decisions: Sequence[Decision], forecast: Forecast | None, is_free: Array, most: float
    ) -> tuple[Array, str | None]:
        outcomes, settings = [decision.outcome for decision in decisions], self._settings
        errors = 1 - np.array([outcome.confidence for outcome in outcomes])
        others = 1 - self._chances(forecast, len(decisions))
        stakes, slips = (forecast.stakes, forecast.slips) if forecast else np.ones((2, len(errors)))
        gains = settings.error_cost * ((errors * stakes)[:, None] - others * slips[:, None])
        gains -= np.array([expert.cost for expert in self._experts.values()])
        gains /= settings.error_cost
        is_stuck = np.array([outcome.reason not in (None, Reason.UNSURE) for outcome in outcomes])
        gains[is_stuck] += _FIRST + max(-gains.min(initial=0), 0)
        is_rejected = np.array([bool(outcome.reason) for outcome in outcomes])
        is_guessed = np.array(
            [d.outcome.basis is Basis.EXAMPLES and not d.explored for d in decisions]
        )
        fairness = self._fairness(decisions, errors, others)
        is_open = is_rejected | (is_guessed & (most < math.inf or bool(fairness)))
        gains[~(is_free & is_open)] = -np.inf
        if most == math.inf:
            gains[~is_rejected] = np.minimum(gains[~is_rejected], -1e-3)
        room = np.array([self._desk.routing.room(expert) for expert in self._experts.values()])
        experts = assign(gains, room, most, fairness)
        if fairness and (gap := fairness.widest(experts)) > fairness.gap + _SLACK:
            return experts, (
                f"The groups' errors are expected to differ by {gap:.1%}, over the bound of "
                f"{fairness.gap:.1%}. It takes more experts, capacity or budget to keep it."
            )
        return experts, None

    def _chances(self, forecast: Forecast | None, count: int) -> Array:
        """That each expert gets each row right: by their votes, or else by topics and tickets."""
        catalogue = self._predictor.catalogue
        topic = " ".join([catalogue.task.name, *catalogue.labels.values()])
        general = self._desk.routing.skills.on(topic) if self._experts else {}
        voted = self._predictor.fit.skills if forecast else {}
        shifts = [voted.get(name, logit(general[name]) - logit(GENERAL)) for name in self._experts]
        return shifted(
            (forecast.human if forecast else np.full(count, GENERAL))[:, None], np.array(shifts)
        )

    def _fairness(
        self, decisions: Sequence[Decision], errors: Array, others: Array
    ) -> Fairness | None:
        task = self._predictor.task
        groups = [group_of(decision.row, task.group) for decision in decisions]
        places = {
            name: n
            for n, name in enumerate(sorted(set(filter(None, groups))))
            if groups.count(name) >= _FEWEST
        }
        if len(places) < 2:
            return None
        return Fairness(
            np.array([places.get(name, NOBODY) for name in groups]), errors, others, task.gap
        )
