"""Decides rows: by a person's earlier word, by rule, or from the examples, and then by the gate."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

import numpy as np

from artifact_bank.form import atoms_in
from artifact_bank.tasks import NAME, Example, Task
from artifact_bank.terms import fold
from artifact_bank.workings import draw
from reasoner.confidence import Route
from reasoner.decisions.features import words_in
from reasoner.decisions.matching import Matcher
from reasoner.decisions.predictor import Forecast, Predictor
from reasoner.decisions.rationales import Rationales
from reasoner.decisions.rows import rows_of
from reasoner.decisions.ruling import Ruling
from reasoner.files.tables import Table
from reasoner.gate import Gate
from reasoner.gate.drift import drift
from reasoner.logic.knowledge import Knowledge
from reasoner.outcomes import Basis, Evidence, Outcome, Question, Reason, Step
from reasoner.progress import shown
from reasoner.settings import Settings

_COMPARED = 2000
_NO_EXAMPLES = (
    "No rule applies, and the task has too few examples. An empty cell that a rule asks about "
    'keeps "otherwise" from applying. Fill it in, teach a rule, or add examples.'
)


@dataclass(frozen=True)
class Decision:
    """`id` is the row's own, or else its line. A row that was `explored` had that chance of it."""

    id: str
    row: Example
    outcome: Outcome
    explored: float | None = None

    def to_dict(self) -> dict[str, Any]:
        return {"id": self.id} | self.outcome.to_dict() | {"explored": self.explored}


def undecided(table: Table, predictor: Predictor) -> list[tuple[int, Example]]:
    """A column that is missing by mistake would otherwise change the decisions in silence."""
    task, rules = predictor.task, (rule for _, rule in predictor.catalogue.rules)
    clauses = [clause for rule in rules for clause in rule.clauses]
    ruled = {c.column for c in clauses} | {
        a.relation for c in clauses for a in atoms_in(c.conditions)
    }
    heeded = {c.name for c in task.columns if c.role != NAME and predictor.has_examples}
    needed = [
        c.name for c in predictor.catalogue.task.columns if c.name in {*heeded, *ruled, task.group}
    ]
    if lacking := [name for name in (*needed, task.key) if name and name not in table.header]:
        fix = f', or teach --task {task.name} "Ignore the {lacking[0]}."' * (
            lacking[0] in heeded - ruled
        )
        raise table.error(
            0, f'there is no column "{lacking[0]}", which {task.name} needs. Add it{fix or "."}'
        )
    rows = rows_of(table, predictor.catalogue.task)
    return [(line, replace(row, label=None)) for line, row in rows]


class Deciding:
    def __init__(self, predictor: Predictor, knowledge: Knowledge, settings: Settings, today: date):
        self._predictor, self._today = predictor, today
        self._ruling = Ruling(predictor.catalogue.rules, Matcher(knowledge, settings, today))
        # A guarantee or a coverage target was set on questions, and says nothing of rows.
        policy = settings.unsampled_policy
        self._gate = Gate(knowledge, replace(settings, policy=policy), knowledge.bank.revision)
        self._decided = {(r.key, r.cells): (a, r) for a, r in predictor.catalogue.rows if r.decided}

    def decide(self, rows: Sequence[tuple[int, Example]]) -> tuple[list[Decision], Forecast | None]:
        predictor, given = self._predictor, [row for _, row in rows]
        forecast = predictor.forecast(given) if given and predictor.has_examples else None
        rationales = forecast and Rationales(predictor, forecast)
        warning, decisions = forecast and self._drift(forecast), []
        for place, (line, row) in enumerate(shown(rows, "Deciding")):
            evidence = self._by_person(row) or self._ruling.evidence(row)
            if evidence is None:
                evidence = (
                    rationales.evidence(place)
                    if rationales
                    else Evidence(obstacle=Reason.UNKNOWN, advice=_NO_EXAMPLES)
                )
            elif evidence.obstacle and forecast:
                evidence = replace(evidence, values=(predictor.label(forecast.chosen[place]),))
            outcome = self._gate.decide(Question(row.said(), "", self._today), evidence)
            decision = Decision(
                row.key or str(line), row, replace(outcome, warning=warning) if warning else outcome
            )
            decisions.append(_explored(decision, predictor.task))
        return decisions, forecast

    def _by_person(self, row: Example) -> Evidence | None:
        if not (found := self._decided.get((row.key, row.cells))):
            return None
        artifact, label = found[0], found[1].label or ""
        return Evidence(
            values=(label,),
            confidence=1.0,
            basis=Basis.CORRECTION,
            route=Route.PERSON,
            cites=(artifact.id,),
            rationale=Step(
                f"{artifact.origin.author} decided that this row is {label}.", artifact.id
            ),
        )

    def _drift(self, forecast: Forecast) -> str | None:
        examples, rows = (
            own[:: len(own) // _COMPARED + 1] for own in (self._predictor.examples, forecast.rows)
        )
        found = drift(self._marks(examples), self._marks(rows))
        if not (found and found.drifted):
            return None
        return f"These rows differ from the examples, so label some of them.{found.said()}"

    def _marks(self, rows: Sequence[Example]) -> list[set[str]]:
        marks = [set(words_in(self._predictor.task.prose(row))) for row in rows]
        for scale in self._predictor.fit.layout.scales:
            read = scale.read(rows)
            names = (
                [f"{size} {scale.column}" for size in ("low", "middling", "high")]
                if scale.knots
                else [f"{scale.column} {v}" for v in scale.values]
            )
            places = np.minimum(scale.rank(read) * 3, 2) if scale.knots else read
            for own, place in zip(marks, places.tolist(), strict=True):
                own.add(f"a new or empty {scale.column}" if np.isnan(place) else names[int(place)])
        return marks


def _explored(decision: Decision, task: Task) -> Decision:
    """Only what the examples would turn down is explored, and never what a rule does."""
    outcome, key = decision.outcome, decision.row.key
    if not (task.accept and key and outcome.values and outcome.basis is Basis.EXAMPLES):
        return decision
    if fold(outcome.values[0]) == fold(task.accept) or draw(task.name, key) >= task.explore:
        return decision
    assert outcome.rationale
    said = f"It is {task.accept} only by a draw of {task.explore:.0%}, so that its outcome is seen."
    step = Step(said, because=(replace(outcome.rationale, role="outranked"),), role="explored")
    confidence = round(1 - outcome.confidence, 3)
    outcome = replace(
        outcome, values=(task.accept,), confidence=confidence, cites=(), rationale=step
    )
    return replace(decision, outcome=outcome, explored=task.explore)
