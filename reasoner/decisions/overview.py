"""How a task is doing, and which rows are worth labelling next."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from sklearn.metrics import pairwise_distances

from artifact_bank.tasks import Example
from reasoner.decisions.predictor import Predictor
from reasoner.decisions.validation import SHARES

_SHORTLISTED = 10


@dataclass(frozen=True)
class Standing:
    """`accuracy` is the model's alone, on examples that it did not see, and without the rules.

    `team` gives the accuracy for each share deferred. The people's part in it is `measured` from
    votes, or else assumed. `skills` are how far each voter is above the usual, in log odds.
    """

    name: str
    columns: dict[str, str]
    labels: dict[str, int]
    rules: int
    accuracy: float | None = None
    abstains_by: str | None = None
    defers_by: str | None = None
    team: tuple[tuple[float, float], ...] = ()
    measured: bool = False
    skills: dict[str, float] | None = None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Wanted:
    id: str
    row: str
    guess: str | None
    confidence: float | None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def standing(predictor: Predictor) -> Standing:
    catalogue, heeded = predictor.catalogue, predictor.task.columns
    columns = {c.name: c.role if c in heeded else "ignored" for c in catalogue.task.columns}
    counts = Counter(catalogue.labels[label] for _, _, label in catalogue.examples)
    known = catalogue.task.name, columns, dict(counts.most_common()), len(catalogue.rules)
    if not predictor.has_examples:
        return Standing(*known)
    fit = predictor.fit
    team = tuple(zip(SHARES.round(2).tolist(), fit.curve, strict=True))
    methods = fit.abstaining.name, fit.deferring.name
    return Standing(*known, fit.accuracy, *methods, team, fit.measured, fit.skills)


def wanted(predictor: Predictor, given: Sequence[tuple[int, Example]], limit: int) -> list[Wanted]:
    """The least certain rows, each as unlike the examples and those before it as can be."""
    labelled = {row.key or row.cells for _, row, _ in predictor.catalogue.examples}
    rows = [
        (row.key or str(line), row) for line, row in given if (row.key or row.cells) not in labelled
    ]
    if not (rows and predictor.has_examples):
        return [
            Wanted(id, row.said(), None, None)
            for id, row in rows[:: max(len(rows) // limit, 1)][:limit]
        ]
    forecast = predictor.forecast([row for _, row in rows])
    doubts = (1 - forecast.confidence) * forecast.stakes
    short = np.argsort(-doubts, kind="stable")[: limit * _SHORTLISTED]
    places, chosen = forecast.features.dense()[short], list[int]()
    apart = (
        pairwise_distances(places, predictor.places).min(axis=1)
        if places.size
        else np.ones(len(short))
    )
    for _ in range(min(limit, len(short))):
        worths = doubts[short] * (apart + 1e-6)
        worths[chosen] = -1
        chosen.append(int(worths.argmax()))
        apart = np.minimum(apart, np.linalg.norm(places - places[chosen[-1]], axis=1))
    return [
        Wanted(
            rows[n][0],
            rows[n][1].said(),
            predictor.label(forecast.chosen[n]),
            round(float(forecast.confidence[n]), 3),
        )
        for n in short[chosen]
    ]
