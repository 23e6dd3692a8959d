"""A task's predictor, derived from its live examples and kept until they change."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit, logit, softmax

from artifact_bank.bank import Bank
from artifact_bank.tasks import TEXT, Example, Task
from artifact_bank.terms import fold
from artifact_bank.vectors import VectorStore
from reasoner import models
from reasoner.decisions.catalogue import Catalogue
from reasoner.decisions.features import Array, Features, Layout, heeded, without_words
from reasoner.decisions.fitting import VERSION, Fit, fitted, group_of
from reasoner.logic.knowledge import Knowledge
from reasoner.progress import shown

_AT_ONCE = 4096


@dataclass(frozen=True)
class Forecast:
    """For each row. `stakes` is what a wrong label would cost, and `slips` a person's mistake."""

    rows: list[Example]
    features: Features
    scores: Array
    chosen: Array
    confidence: Array
    human: Array
    stakes: Array
    slips: Array


class Predictor:
    def __init__(self, knowledge: Knowledge, task: Task, encoder: str) -> None:
        self.catalogue = catalogue = Catalogue(task, knowledge.bank)
        self.task = heeded(task, catalogue.disregards)
        self._encoder = encoder if any(c.role == TEXT for c in self.task.columns) else None
        self._digest = catalogue.digest(VERSION, self._encoder)
        self._store = VectorStore(encoder, self._encode)
        self._unsaved: str | None = None

    @property
    def has_examples(self) -> bool:
        return len(self.catalogue.examples) > 1

    @cached_property
    def fit(self) -> Fit:
        if not (stored := self.catalogue.bank.workings.fit(self._digest)):
            layout = Layout.of(self.task, self.examples)
            features = layout.features(self.task, self.examples, self._vectors)
            stored = self._unsaved = fitted(self.catalogue, layout, features).dumps()
        return Fit.loads(stored)

    @cached_property
    def examples(self) -> list[Example]:
        """As the predictor sees them."""
        return [
            without_words(row, self.catalogue.disregards) for _, row, _ in self.catalogue.examples
        ]

    @cached_property
    def places(self) -> Array:
        """Where each example lies, for finding the nearest."""
        layout = Layout([], self.fit.layout.scales)
        return layout.features(self.task, self.examples, self._vectors).dense()

    @cached_property
    def weights(self) -> Array:
        return np.array(self.fit.weights)

    @cached_property
    def costs(self) -> Array:
        """By the true label, and then by the one decided on."""
        places = {label: place for place, label in enumerate(self.fit.labels)}
        costs = 1 - np.eye(len(places))
        for stake in self.task.stakes:
            if {fold(stake.true), fold(stake.decided)} <= places.keys():
                costs[places[fold(stake.true)], places[fold(stake.decided)]] = stake.cost
        return costs

    def label(self, place: int) -> str:
        return self.catalogue.labels[self.fit.labels[place]]

    def choose(self, scores: Array) -> Array:
        """The label with the least expected cost. The last axis is that of the labels."""
        return np.asarray((softmax(scores, axis=-1) @ self.costs).argmin(axis=-1))

    def forecast(self, given: Sequence[Example]) -> Forecast:
        fit, rows = self.fit, [without_words(row, self.catalogue.disregards) for row in given]
        features = fit.layout.features(self.task, rows, self._encode([*map(self.task.prose, rows)]))
        dense, width = features.dense(), len(fit.axes)
        scores = (
            dense @ self.weights[:width]
            + features.words @ self.weights[width:-1]
            + self.weights[-1]
        )
        context = dense @ np.array(fit.axes).reshape(width, -1 if width else 0)
        chosen, shares = self.choose(scores), softmax(scores, axis=1)
        sure = fit.abstaining.confidence(scores, context, chosen)
        human = sure + fit.deferring.gain(scores, context, chosen)
        shifts = np.array([fit.groups.get(group_of(row, self.task.group), (0, 0)) for row in given])
        wrong = shares * (np.arange(len(fit.labels)) != chosen[:, None]) + 1e-12
        return Forecast(
            *(rows, features, scores, chosen),
            confidence=np.minimum(shifted(sure, shifts[:, 0]), 1 - 1 / (len(self.examples) + 2)),
            human=shifted(human, shifts[:, 1]),
            stakes=(wrong * self.costs.T[chosen]).sum(axis=1) / wrong.sum(axis=1)
            if self.task.stakes
            else np.ones(len(rows)),
            slips=shares @ self.costs.sum(axis=1) / max(len(fit.labels) - 1, 1),
        )

    def save(self, bank: Bank) -> None:
        """Stores what had to be computed. Call it outside any transaction."""
        self._store.save(bank)
        if self._unsaved and bank.keep_fit(
            self.task.name, self._digest, self._unsaved, self.catalogue.bank.revision
        ):
            self._unsaved = None

    @cached_property
    def _vectors(self) -> Array:
        """The bank keeps those of the texts that are read as they are stored."""
        texts = [self.task.prose(row) for row in self.examples]
        artifacts = [artifact for artifact, _, _ in self.catalogue.examples]
        stored = {a.id: n for n, a in enumerate(artifacts) if self._encoder and a.text == texts[n]}
        others = sorted(set(range(len(texts))) - set(stored.values()))
        vectors = np.zeros((len(texts), self._encode([""]).shape[1]), dtype=np.float32)
        vectors[others] = self._encode([texts[n] for n in others] or [""])[: len(others)]
        if stored:
            ids, rows = self._store.rows(self.catalogue.bank, "vector", [*stored])
            vectors[[stored[id] for id in ids]] = rows.view(np.float32)
        return vectors

    def _encode(self, texts: Sequence[str]) -> Array:
        if not self._encoder:
            return np.zeros((len(texts), 0), dtype=np.float32)
        parts = [texts[start : start + _AT_ONCE] for start in range(0, len(texts), _AT_ONCE)]
        encode = models.encoder(self._encoder).encode
        return np.vstack([encode(part) for part in shown(parts, "Encoding")])


def shifted(chances: Array, shifts: Array) -> Array:
    return np.asarray(expit(logit(np.clip(chances, 0.001, 0.999)) + shifts))
