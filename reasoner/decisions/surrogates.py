"""Losses that learn when to abstain and when to defer, behind one interface.

Each is of a few scores for a row. `human` is the chance that a person gets the row right.
"""

from typing import Protocol

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit, log_softmax, softmax

from reasoner.decisions.features import Array

Loss = tuple[Array, Array]
"""Each row's loss, and its slope in each score."""

_SMOOTHING = 0.05


class Surrogate(Protocol):
    def width(self, size: int) -> int:
        """How many scores it needs for this many labels."""

    def loss(self, scores: Array, truths: Array, human: Array) -> Loss:
        """`truths` has a column for each label, with a 1 in the true one."""

    def leans(self, scores: Array, size: int, usual: float) -> Array:
        """For each label, how much better it is to hand the row over than to give that label.

        The label with the least is its own choice, unless that too is above 0. `usual` is the
        worth of handing over, for the losses that do not learn it.
        """


class Confidence:
    """Chow's rule on a softmax."""

    def width(self, size: int) -> int:
        return size

    def loss(self, scores: Array, truths: Array, human: Array) -> Loss:
        return _cross_entropy(scores, truths)

    def leans(self, scores: Array, size: int, usual: float) -> Array:
        return np.asarray(usual - softmax(scores, axis=1))


class BinaryEncoded:
    """BEP (Ramaswamy, Tewari and Agarwal, 2018), which abstains unless a label has half the chance.

    It needs only a score for each bit of a label's number. Its maximum is smoothed, for L-BFGS.
    """

    def width(self, size: int) -> int:
        return max((size - 1).bit_length(), 1)

    def loss(self, scores: Array, truths: Array, human: Array) -> Loss:
        bits = truths @ self._codes(truths.shape[1])
        hinges = np.column_stack([1 - bits * scores, np.zeros(len(scores))]) / _SMOOTHING
        shares = log_softmax(hinges, axis=1)
        return -_SMOOTHING * shares[:, -1], -bits * np.exp(shares[:, :-1])

    def leans(self, scores: Array, size: int, usual: float) -> Array:
        return np.asarray(0.5 - (scores[:, None, :] * self._codes(size)).min(axis=2))

    def _codes(self, size: int) -> Array:
        return np.asarray((np.arange(size)[:, None] >> np.arange(self.width(size)) & 1) * 2 - 1)


class _Deferring:
    """Its last score is for the person."""

    def width(self, size: int) -> int:
        return size + 1


class Staged(_Deferring):
    """A classifier, and apart from it a model of the person (Raghu et al., 2019)."""

    def loss(self, scores: Array, truths: Array, human: Array) -> Loss:
        own, person = (
            _cross_entropy(scores[:, :-1], truths),
            _logistic(scores[:, -1:], human[:, None]),
        )
        return own[0] + person[0], np.hstack([own[1], person[1]])

    def leans(self, scores: Array, size: int, usual: float) -> Array:
        return np.asarray(expit(scores[:, -1:]) - softmax(scores[:, :-1], axis=1))


class JointSoftmax(_Deferring):
    """Mozannar and Sontag, 2020."""

    def loss(self, scores: Array, truths: Array, human: Array) -> Loss:
        return _cross_entropy(scores, np.column_stack([truths, human]))

    def leans(self, scores: Array, size: int, usual: float) -> Array:
        shares = softmax(scores, axis=1)
        return np.asarray((shares[:, -1:] - shares[:, :-1]) / np.maximum(1 - shares[:, -1:], 0.25))


class OneVsAll(_Deferring):
    """Verma and Nalisnick, 2022."""

    def loss(self, scores: Array, truths: Array, human: Array) -> Loss:
        return _logistic(scores, np.column_stack([truths, human]))

    def leans(self, scores: Array, size: int, usual: float) -> Array:
        return np.asarray(expit(scores[:, -1:]) - expit(scores[:, :-1]))


class Realizable(_Deferring):
    """Mozannar et al., 2023. It is consistent where some rule makes no error at all."""

    def loss(self, scores: Array, truths: Array, human: Array) -> Loss:
        logs = log_softmax(scores, axis=1)
        own = (logs[:, :-1] * truths).sum(axis=1)
        either = np.logaddexp(own, logs[:, -1])
        persons = human * np.exp(logs[:, -1] - either)
        pulled = np.column_stack([truths * (1 - persons[:, None]), persons])
        return -2 * (human * either + (1 - human) * own), 2 * (np.exp(logs) - pulled)

    def leans(self, scores: Array, size: int, usual: float) -> Array:
        shares = softmax(scores, axis=1)
        return np.asarray(shares[:, -1:] - shares[:, :-1])


CONFIDENCE = "confidence"
ABSTAINING: dict[str, Surrogate] = {CONFIDENCE: Confidence(), "binary-encoded": BinaryEncoded()}
DEFERRING: dict[str, Surrogate] = {
    CONFIDENCE: Confidence(),
    "staged": Staged(),
    "softmax": JointSoftmax(),
    "one-vs-all": OneVsAll(),
    "realizable": Realizable(),
}


def trained(
    surrogate: Surrogate, inputs: Array, truths: Array, human: Array, weights: Array
) -> Array:
    """The matrix from inputs to scores with the least loss, under a small penalty."""
    shape, total = (inputs.shape[1], surrogate.width(truths.shape[1])), weights.sum()

    def objective(flat: Array) -> tuple[float, Array]:
        each, slopes = surrogate.loss(inputs @ flat.reshape(shape), truths, human)
        slope = (inputs.T @ (slopes * weights[:, None])).ravel() + flat
        return float(each @ weights + flat @ flat / 2) / total, slope / total

    best = minimize(
        objective, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", options={"maxiter": 150}
    )
    return np.asarray(best.x.reshape(shape))


def _cross_entropy(scores: Array, targets: Array) -> Loss:
    logs = log_softmax(scores, axis=1)
    return -(targets * logs).sum(axis=1), np.exp(logs) * targets.sum(
        axis=1, keepdims=True
    ) - targets


def _logistic(scores: Array, targets: Array) -> Loss:
    each = -(targets * log_expit(scores) + (1 - targets) * log_expit(-scores))
    return each.sum(axis=1), expit(scores) - targets
