"""Derives all that is learned from a task's examples and votes."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np
from sklearn.utils.extmath import randomized_svd

from artifact_bank.tasks import Example
from artifact_bank.terms import fold, plain
from reasoner.decisions.catalogue import Catalogue
from reasoner.decisions.features import Array, Features, Layout, Scale
from reasoner.decisions.head import fit_head
from reasoner.decisions.validation import Method, Sample, abstaining, deferring, offset, team_curve
from reasoner.experts.skills import GENERAL

VERSION = 1
"""Raise it when the same examples would give another fit."""

_AXES = 12
# How many votes or examples, of even odds, it takes to move a person or a group halfway.
_PERSON, _GROUP = 2.0, 1.0


@dataclass(frozen=True)
class Fit:
    """`axes` sum a row up for the surrogates. `skills` shift each voter's log odds of being right,
    and `groups` those of the label and of people. `curve` is the team's, and is `measured` if it
    comes from votes.
    """

    labels: list[str]
    layout: Layout
    weights: list[list[float]]
    axes: list[list[float]]
    abstaining: Method
    deferring: Method
    skills: dict[str, float]
    groups: dict[str, list[float]]
    accuracy: float
    curve: list[float]
    measured: bool

    def dumps(self) -> str:
        return json.dumps(vars(self), default=asdict)

    @classmethod
    def loads(cls, text: str) -> Fit:
        own = json.loads(text)
        layout = Layout(own["layout"]["words"], [Scale(**s) for s in own["layout"]["scales"]])
        methods = {name: Method(**own[name]) for name in ("abstaining", "deferring")}
        return cls(**own | methods | {"layout": layout})


def group_of(row: Example, column: str | None) -> str:
    return fold(plain(dict(row.cells).get(column or "", "")))


def fitted(catalogue: Catalogue, layout: Layout, features: Features) -> Fit:
    examples = catalogue.examples
    names, labels = np.unique([label for _, _, label in examples], return_inverse=True)
    weights = np.array([row.weight for _, row, _ in examples])
    head, axes = fit_head(features.joined(), labels, weights), _axes(features.dense())
    marks = [_marks(row, label, catalogue) for _, row, label in examples]
    human = np.array([np.mean([*own.values()]) if own else np.nan for own in marks])
    sample = Sample(head.held_out, features.dense() @ axes, labels, human, weights)
    abstainer, (deferrer, gains) = abstaining(sample), deferring(sample, GENERAL)
    sure = abstainer.confidence(sample.scores, sample.context, sample.scores.argmax(axis=1))
    voted = ~np.isnan(human)
    shown = (
        sample.among(voted) if voted.any() else sample._replace(human=np.full(len(labels), GENERAL))
    )
    groups = [group_of(row, catalogue.task.group) for _, row, _ in examples]
    return Fit(
        labels=names.tolist(),
        layout=layout,
        weights=head.weights.round(5).tolist(),
        axes=axes.round(5).tolist(),
        abstaining=abstainer,
        deferring=deferrer,
        skills=_skills(marks, sure + gains),
        groups=_groups(groups, sample, sure, gains) if catalogue.task.group else {},
        accuracy=round(float(np.average(sample.right, weights=weights)), 4),
        curve=team_curve(shown, gains[voted] if voted.any() else gains).round(4).tolist(),
        measured=bool(voted.any()),
    )


def _marks(row: Example, label: str, catalogue: Catalogue) -> dict[str, bool]:
    """Whether each voter was right. A lone vote that gave the label says nothing of that."""
    votes = catalogue.votes.get(row.key, {})
    return {name: answer == label for name, answer in votes.items() if row.label or len(votes) > 1}


def _axes(dense: Array) -> Array:
    if dense.shape[1] <= _AXES:
        return np.eye(dense.shape[1])
    return np.asarray(randomized_svd(dense - dense.mean(axis=0), _AXES, random_state=0)[2].T)


def _skills(marks: Sequence[dict[str, bool]], usual: Array) -> dict[str, float]:
    """Each is judged against how people do on just such rows, so a few hard ones do no harm."""
    records = defaultdict(list)
    for chance, own in zip(usual, marks, strict=True):
        for name, is_right in own.items():
            records[name].append((chance, is_right))
    tables = {name: np.array(own) for name, own in records.items()}
    return {name: round(offset(t[:, 0], t[:, 1], _PERSON), 4) for name, t in tables.items()}


def _groups(
    groups: Sequence[str], sample: Sample, sure: Array, gains: Array
) -> dict[str, list[float]]:
    found, voted = {}, ~np.isnan(sample.human)
    for name in sorted(set(groups)):
        own = np.array(groups) == name
        found[name] = [
            offset(sure[own], sample.right[own], _GROUP),
            offset((sure + gains)[own & voted], sample.human[own & voted], _GROUP),
        ]
    return found
