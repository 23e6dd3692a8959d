"""Says what a predicted label rests on."""

from collections.abc import Iterator
from functools import cache

import faiss
import numpy as np

from artifact_bank.terms import plain
from reasoner.confidence import Route
from reasoner.decisions.features import Array
from reasoner.decisions.flips import effects, flips
from reasoner.decisions.predictor import Forecast, Predictor
from reasoner.english.sentence import is_closed
from reasoner.outcomes import Basis, Evidence, Step

_NEAREST, _SEARCHED = 3, 12
_WORDS, _COLUMNS = 5, 3
# Less than this, in log odds or beside the strongest, is not worth naming.
_FAINT, _FAINTER = 0.05, 0.2


class Rationales:
    def __init__(self, predictor: Predictor, forecast: Forecast) -> None:
        self._predictor, self._forecast = predictor, forecast
        self._effects = list(effects(predictor, forecast))
        self._flips = flips(predictor, forecast, self._effects)
        self._words = predictor.weights[len(predictor.fit.axes) : -1]
        others = np.where(
            np.eye(forecast.scores.shape[1], dtype=bool)[forecast.chosen], -np.inf, forecast.scores
        )
        self._rivals = others.argmax(axis=1)
        is_telling = [not is_closed(word) for word in predictor.fit.layout.words]
        self._telling = forecast.features.words.multiply(np.array([is_telling], bool)).tocsr()
        self._near = _nearest(forecast.features.dense(), predictor.places)
        self._example = cache(self._example_step)

    def evidence(self, row: int) -> Evidence:
        forecast = self._forecast
        chosen, rival = int(forecast.chosen[row]), int(self._rivals[row])
        label, examples = self._predictor.label(chosen), self._predictor.catalogue.examples
        alike = [
            n
            for n in self._near[row].tolist()
            if examples[n][2] == self._predictor.fit.labels[chosen]
        ]
        nearest = [self._example(n) for n in alike[:_NEAREST]]
        steps = (*self._counted(row, chosen, rival), *nearest, *self._flip(row))
        return Evidence(
            values=(label,),
            confidence=float(forecast.confidence[row]),
            stake=float(forecast.stakes[row]),
            basis=Basis.EXAMPLES,
            route=Route.EXAMPLES,
            cites=tuple(sorted(step.artifact for step in nearest if step.artifact)),
            rationale=Step(f"The examples point to {label}.", because=steps),
            options=(self._predictor.label(rival),) * (rival != chosen),
        )

    def _counted(self, row: int, chosen: int, rival: int) -> Iterator[Step]:
        """What raises the label's score above that of the next."""
        held = self._telling
        places, sizes = (
            part[held.indptr[row] : held.indptr[row + 1]] for part in (held.indices, held.data)
        )
        pulls = (self._words[places, chosen] - self._words[places, rival]) * sizes
        words = self._predictor.fit.layout.words
        if said := _strongest(
            dict(zip((words[n] for n in places), pulls.tolist(), strict=True)), _WORDS
        ):
            yield Step(f"Words that counted: {', '.join(said)}.", role="words")
        cells = dict(self._forecast.rows[row].cells)
        columns = {
            f"{e.scale.column} {plain(cells[e.scale.column])}": e.own[row, chosen]
            - e.own[row, rival]
            for e in self._effects
            if e.scale.column in cells
        }
        if said := _strongest(columns, _COLUMNS):
            yield Step(f"Columns that counted: {', '.join(said)}.", role="columns")

    def _flip(self, row: int) -> Iterator[Step]:
        if flip := self._flips.get(row):
            changes = " and ".join(f"{column} were {value}" for column, value in flip.changes)
            yield Step(
                f"It would be {self._predictor.label(flip.label)} if {changes}.", role="flip"
            )

    def _example_step(self, place: int) -> Step:
        artifact, row, label = self._predictor.catalogue.examples[place]
        said = f"{row.said()} is {self._predictor.catalogue.labels[label]}"
        return Step(said + ", by its votes." if row.label is None else f"{said}.", artifact.id)


def _nearest(rows: Array, examples: Array) -> Array:
    if not examples.shape[1]:
        return np.zeros((len(rows), 0), dtype=int)
    return np.asarray(faiss.knn(rows, examples, min(_SEARCHED, len(examples)))[1])


def _strongest(pulls: dict[str, float], most: int) -> list[str]:
    least = max(_FAINT, _FAINTER * max(pulls.values(), default=0))
    return sorted((name for name in pulls if pulls[name] >= least), key=lambda name: -pulls[name])[
        :most
    ]
