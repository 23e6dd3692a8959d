"""The smallest change of a row's columns that would give it another label."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from artifact_bank.terms import Value, fold, plain
from reasoner.decisions.features import Array, Scale
from reasoner.decisions.predictor import Forecast, Predictor
from reasoner.decisions.rows import magnitude

_MOST_CHANGES = 3
_MOST_TRIED = 65
# Another category is as far as the other half of a number's range.
_OTHER_VALUE = 0.5


class Flip(NamedTuple):
    changes: list[tuple[str, str]]
    label: int


class Effect(NamedTuple):
    """What one column adds to each label's score: for each row, and for each value to try."""

    scale: Scale
    read: Array
    own: Array
    values: Array
    others: Array


def effects(predictor: Predictor, forecast: Forecast) -> Iterator[Effect]:
    start = forecast.features.vectors.shape[1]
    for scale in predictor.fit.layout.scales:
        read = scale.read(forecast.rows)
        values = (
            np.unique(scale.knots) if scale.knots else np.arange(len(scale.values))[:_MOST_TRIED]
        )
        tried = scale.features(values.astype(float))
        weights = predictor.weights[start : (start := start + tried.shape[1])]
        yield Effect(scale, read, scale.features(read) @ weights, values, tried @ weights)


def flips(predictor: Predictor, forecast: Forecast, columns: list[Effect]) -> dict[int, Flip]:
    """Tries the values that examples have. Where no one change is enough, it makes the strongest
    and tries again.
    """
    scores, left = forecast.scores.copy(), np.arange(len(forecast.scores))
    made: dict[int, list[tuple[int, int]]] = {int(row): [] for row in left}
    found, said = {}, _Values(predictor)
    for _ in range(min(_MOST_CHANGES, len(columns))):
        best = np.full((len(left), 3), np.inf)
        for number, effect in enumerate(columns):
            costs = _costs(predictor, effect, scores[left], forecast.chosen[left], left)
            costs[[any(own == number for own, _ in made[row]) for row in left.tolist()]] = np.inf
            least = np.column_stack(
                [costs.min(axis=1), np.full(len(left), number), costs.argmin(axis=1)]
            )
            best = np.where(least[:, :1] < best[:, :1], least, best)
        for row, (_, number, place) in zip(left.tolist(), best.tolist(), strict=True):
            effect = columns[int(number)]
            scores[row] += effect.others[int(place)] - effect.own[row]
            made[row].append((int(number), int(place)))
        labels = predictor.choose(scores[left])
        flipped = labels != forecast.chosen[left]
        for row, label in zip(left[flipped].tolist(), labels[flipped].tolist(), strict=True):
            found[row] = Flip([said.of(columns[n], place) for n, place in made[row]], label)
        left = left[~flipped]
    return found


def _costs(
    predictor: Predictor, effect: Effect, scores: Array, chosen: Array, rows: Array
) -> Array:
    """For each row and value: how far it is if it flips, or else more, by the lead that is left."""
    costs, scale = np.empty((len(rows), len(effect.values))), effect.scale
    is_chosen, base = np.arange(scores.shape[1]) == chosen[:, None], scores - effect.own[rows]
    ranks = scale.rank(effect.read[rows]) if scale.knots else None
    for place, value in enumerate(effect.values):
        after = base + effect.others[place]
        lead = after[is_chosen] - np.where(is_chosen, -1e9, after).max(axis=1)
        distance = (
            _OTHER_VALUE if ranks is None else np.nan_to_num(abs(ranks - scale.rank(value)), nan=1)
        )
        is_flipped = predictor.choose(after) != chosen if predictor.task.stakes else lead < 0
        costs[:, place] = np.where(is_flipped, distance, 1e3 + lead)
    return costs


class _Values:
    """Words a value as an example has it."""

    def __init__(self, predictor: Predictor) -> None:
        self._examples, self._known = predictor.examples, dict[str, dict[object, Value]]()

    def of(self, effect: Effect, place: int) -> tuple[str, str]:
        scale = effect.scale
        if scale.column not in self._known:
            cells = {
                cell for row in self._examples for name, cell in row.cells if name == scale.column
            }
            self._known[scale.column] = {
                magnitude(c) if scale.knots else fold(plain(c)): c for c in sorted(cells, key=plain)
            }
        key = effect.values[place] if scale.knots else scale.values[place]
        return scale.column, plain(self._known[scale.column][key])
