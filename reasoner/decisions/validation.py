"""Picks how a task abstains and defers, by how each way does on examples that it did not see."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit, softmax
from sklearn.linear_model import LogisticRegression

from reasoner.decisions.features import Array
from reasoner.decisions.head import folds
from reasoner.decisions.surrogates import ABSTAINING, CONFIDENCE, DEFERRING, Surrogate, trained

_FEWEST, _MOST = 100, 20_000
_MANY_LABELS = 4
# What a learned rule must gain over the head's own confidence, which has nothing to overfit.
_WORTH_IT = 0.0005
_LEAST = 0.002
SHARES = np.linspace(0, 1, 21)


class Sample(NamedTuple):
    """Examples with the head's held-out `scores`. `human` is NaN for those without a vote."""

    scores: Array
    context: Array
    labels: Array
    human: Array
    weights: Array

    @property
    def right(self) -> Array:
        return np.asarray(self.scores.argmax(axis=1) == self.labels)

    def among(self, chosen: Array) -> Sample:
        return Sample(*(part[chosen] for part in self))


@dataclass(frozen=True)
class Method:
    """A surrogate's `matrix`, and the `line` that turns its lean into a chance or a gain."""

    name: str = CONFIDENCE
    matrix: list[list[float]] | None = None
    line: tuple[float, float] = (0.0, 1.0)

    def lean(
        self, surrogates: Mapping[str, Surrogate], scores: Array, context: Array, chosen: Array
    ) -> Array:
        """The label stays the head's, so that its guess is as good for the rows handed over."""
        own = scores if self.matrix is None else inputs(scores, context) @ np.array(self.matrix)
        leans = surrogates[self.name].leans(own, scores.shape[1], 1.0)
        return np.asarray(leans[np.arange(len(chosen)), chosen])

    def confidence(self, scores: Array, context: Array, chosen: Array) -> Array:
        lean = self.lean(ABSTAINING, scores, context, chosen)
        return 1 - lean if self.matrix is None else expit(self.line[0] + self.line[1] * lean)

    def gain(self, scores: Array, context: Array, chosen: Array) -> Array:
        """How much likelier the usual person is to be right than the label."""
        return self.line[0] + self.line[1] * self.lean(DEFERRING, scores, context, chosen)


def inputs(scores: Array, context: Array) -> Array:
    shares = softmax(scores, axis=1)
    logs, top = np.log(shares + _LEAST) / 2, shares.max(axis=1)
    return np.column_stack([logs, shares, top, context, np.ones(len(scores))])


def abstaining(sample: Sample) -> Method:
    """The binary-encoded surrogate has a say only among many labels, where it is meant to."""
    right = sample.right
    if (
        len(right) < _FEWEST
        or sample.scores.shape[1] < _MANY_LABELS
        or right.all()
        or not right.any()
    ):
        return Method()
    name, matrix, lean = _best(ABSTAINING, sample._replace(human=np.ones(len(right))))
    if matrix is None:
        return Method()
    line = LogisticRegression().fit(lean[:, None], right, sample.weights)
    return Method(name, matrix, (float(line.intercept_[0]), float(line.coef_[0, 0])))


def deferring(sample: Sample, usual: float) -> tuple[Method, Array]:
    """Also the held-out gain of each example. With too few votes, people are `usual` on all."""
    chosen, has_vote = sample.scores.argmax(axis=1), ~np.isnan(sample.human)
    if has_vote.sum() < _FEWEST:
        human = (np.nansum(sample.human) + usual * 10) / (has_vote.sum() + 10)
        method = Method(line=(float(human - 1), 1.0))
        return method, method.gain(sample.scores, sample.context, chosen)
    voted = sample.among(has_vote)
    name, matrix, lean = _best(DEFERRING, voted)
    slope, start = (
        np.polyfit(lean, voted.human - voted.right, 1, w=np.sqrt(voted.weights))
        if np.ptp(lean)
        else (0, 0)
    )
    # The order of the rows is worth more than a slope that noise has turned round.
    slope = max(float(slope), 0.05)
    start = np.average(voted.human - voted.right - slope * lean, weights=voted.weights)
    method = Method(name, matrix, (float(start), slope))
    gains = method.gain(sample.scores, sample.context, chosen)
    gains[has_vote] = start + slope * lean
    return method, gains


def team_curve(sample: Sample, gains: Array) -> Array:
    """The accuracy at each of `SHARES`, when the rows with the most to gain are handed over."""
    order = np.argsort(-gains, kind="stable")
    weights = sample.weights[order] / sample.weights.sum()
    gained = np.cumsum((sample.human - sample.right)[order] * weights)
    alone = np.average(sample.right, weights=sample.weights)
    return np.asarray(alone + np.interp(SHARES, [0, *np.cumsum(weights)], [0, *gained]))


def offset(chances: Array, rights: Array, precision: float) -> float:
    """The shift in log odds that some chances need, drawn towards none."""
    odds, shift = logit(np.clip(chances, 0.02, 0.98)), 0.0
    for _ in range(8):
        now = expit(odds + shift)
        step = ((rights - now).sum() - precision * shift) / ((now * (1 - now)).sum() + precision)
        shift += float(np.clip(step, -1, 1))
    return shift


def _best(
    surrogates: Mapping[str, Surrogate], sample: Sample
) -> tuple[str, list[list[float]] | None, Array]:
    chosen, fold = sample.scores.argmax(axis=1), folds(sample.labels) % 3
    leans = {CONFIDENCE: Method().lean(surrogates, sample.scores, sample.context, chosen)}
    for name in sorted(surrogates.keys() - leans):
        leans[name] = np.zeros(len(chosen))
        for held in (fold == part for part in range(3)):
            method = Method(name, _matrix(surrogates[name], sample.among(~held)))
            leans[name][held] = method.lean(
                surrogates, sample.scores[held], sample.context[held], chosen[held]
            )
    # Few would hand over more than half.
    worths = {
        name: team_curve(sample, lean)[SHARES <= 0.5].mean() + _WORTH_IT * (name == CONFIDENCE)
        for name, lean in leans.items()
    }
    name = max(worths, key=worths.__getitem__)
    return name, None if name == CONFIDENCE else _matrix(surrogates[name], sample), leans[name]


def _matrix(surrogate: Surrogate, sample: Sample) -> list[list[float]]:
    own = sample.among(
        np.arange(len(sample.labels))[-_MOST // max(sample.scores.shape[1] // 4, 1) :]
    )
    truths = np.eye(own.scores.shape[1])[own.labels]
    found: list[list[float]] = trained(
        surrogate, inputs(own.scores, own.context), truths, own.human, own.weights
    ).tolist()
    return found
