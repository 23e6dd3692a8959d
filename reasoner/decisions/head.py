"""The predictor's linear head, with scores for its own examples from folds that left them out."""

import warnings
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from reasoner.decisions.features import Array

_FEW = 3000
_LOOSENESS = (0.3, 3.0, 30.0)
_ABSENT = -8.0


class Head(NamedTuple):
    """`weights` has a row for each feature, and a last one for the bias."""

    weights: Array
    held_out: Array


def folds(labels: Array) -> Array:
    """The fold of each example. Each label is spread evenly, however few it has."""
    order = np.lexsort((np.random.default_rng(0).random(len(labels)), labels))
    return np.asarray(np.argsort(order) % (5 if len(labels) <= _FEW else 3))


def fit_head(features: sparse.csr_matrix, labels: Array, weights: Array) -> Head:
    """Validation picks the penalty, if examples are few, and a temperature that calibrates it."""
    size, fold, best = labels.max() + 1, folds(labels), None
    for looseness in _LOOSENESS if len(labels) <= _FEW else (1.0,):
        scores = np.zeros((len(labels), size))
        for part in np.unique(fold):
            held = fold == part
            fit = _fit(features[~held], labels[~held], weights[~held], size, looseness)
            scores[held] = features[held] @ fit[:-1] + fit[-1]
        loss, sharpness = _tempered(scores, labels, weights)
        if best is None or loss < best[0]:
            best = loss, looseness, sharpness, scores
    assert best
    _, looseness, sharpness, scores = best
    return Head(_fit(features, labels, weights, size, looseness) * sharpness, scores * sharpness)


def _fit(
    features: sparse.csr_matrix, labels: Array, weights: Array, size: int, looseness: float
) -> Array:
    fit, present = np.zeros((features.shape[1] + 1, size)), np.unique(labels)
    fit[-1] = _ABSENT
    if len(present) < 2 or not features.shape[1]:
        fit[-1, present] = np.log(np.bincount(labels, weights)[present] / weights.sum())
        return fit
    with warnings.catch_warnings():
        # A head that is nearly at its best is good enough, and validation judges it as it is.
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes")
        model = LogisticRegression(C=looseness, max_iter=150).fit(features, labels, weights)
    own = np.vstack([model.coef_.T, model.intercept_])
    fit[:, present] = own if len(present) > 2 else np.hstack([-own, own]) / 2
    return fit


def _tempered(scores: Array, labels: Array, weights: Array) -> tuple[float, float]:
    """The targets are smoothed as Platt's are, or a few examples without a miss would prove all."""
    stray = 1 / (len(labels) + 2)
    targets = np.eye(scores.shape[1])[labels] * (1 - stray) + stray / scores.shape[1]

    def loss(log_sharpness: float) -> float:
        each = -(targets * log_softmax(scores * np.exp(log_sharpness), axis=1)).sum(axis=1)
        return float(np.average(each, weights=weights))

    best = minimize_scalar(loss, bounds=(-4, 2.5), method="bounded")
    return float(best.fun), float(np.exp(best.x))
