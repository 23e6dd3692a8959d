"""Turns rows into numbers: the encoder's vectors, words, and columns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import logit
from sklearn.feature_extraction.text import CountVectorizer

from artifact_bank.tasks import CATEGORY, NUMBER, TEXT, Disregard, Example, Task
from artifact_bank.terms import fold, plain, unaccented
from reasoner.decisions.literals import whole
from reasoner.decisions.rows import magnitude

Array = NDArray[Any]

_MOST_WORDS, _MOST_VALUES, _KNOTS = 20_000, 200, 65
# How much each kind of feature counts beside the others, under one penalty.
_VECTOR, _WORD, _COLUMN = 1.5, 0.4, 0.5
_STEPS = np.linspace(0.1, 0.9, 9)
_FOR_STEPS, _FOR_PRUNING = 200, 500

words_in = CountVectorizer(strip_accents="unicode").build_analyzer()


def heeded(task: Task, disregards: Sequence[Disregard]) -> Task:
    """With only the columns that the predictor may use. A group is none of them."""
    apart = {task.group, *(each.column for each in disregards)}
    return replace(task, columns=tuple(c for c in task.columns if c.name not in apart))


def without_words(row: Example, disregards: Sequence[Disregard]) -> Example:
    """A word is taken out before the encoder reads, or it would still count through the vector."""
    cells = row.cells
    for pattern in (whole(each.word) for each in disregards if each.word):
        cut = ((n, _cut(pattern, v) if isinstance(v, str) else v) for n, v in cells)
        cells = tuple((name, value) for name, value in cut if value != "")
    return row if cells == row.cells else replace(row, cells=cells)


def _cut(pattern: Any, text: str) -> str:
    cut, count = pattern.subn(" ", unaccented(text))
    return " ".join(cut.split()) if count else text


@dataclass(frozen=True)
class Scale:
    """One column. A number has the `knots` of its quantiles, and a category its `values`."""

    column: str
    knots: list[float]
    values: list[str]
    has_steps: bool = False

    @classmethod
    def of(cls, column: str, role: str, rows: Sequence[Example]) -> Scale | None:
        cells = [cell for row in rows if (cell := dict(row.cells).get(column)) is not None]
        if role == CATEGORY:
            counts = Counter(fold(plain(cell)) for cell in cells)
            values = sorted(counts, key=lambda value: (-counts[value], value))[:_MOST_VALUES]
            return cls(column, [], values) if values else None
        sizes = np.array([*map(magnitude, cells)])
        if role != NUMBER or len(np.unique(sizes := sizes[~np.isnan(sizes)])) < 2:
            return None
        knots = np.quantile(sizes, np.linspace(0, 1, _KNOTS), method="nearest")
        return cls(column, knots.tolist(), [], len(sizes) >= _FOR_STEPS)

    def read(self, rows: Sequence[Example]) -> Array:
        """A number, or a value's place. It is NaN if the cell is empty or new."""
        cells = (dict(row.cells).get(self.column) for row in rows)
        if self.knots:
            return np.array([*map(magnitude, cells)], dtype=float)
        places = {value: place for place, value in enumerate(self.values)}
        return np.array([places.get(fold(plain(c or "")), np.nan) for c in cells], dtype=float)

    def rank(self, read: Array) -> Array:
        distinct, firsts, counts = np.unique(self.knots, return_index=True, return_counts=True)
        return np.asarray(np.interp(read, distinct, (firsts + (counts - 1) / 2) / (_KNOTS - 1)))

    def features(self, read: Array) -> Array:
        if not self.knots:
            return np.where(read[:, None] == np.arange(len(self.values)), _COLUMN, 0.0)
        knots, rank = np.array(self.knots), self.rank(read)
        parts = [np.clip((read - knots.mean()) / knots.std(), -4, 4), 2 * rank - 1]
        # It may be the score of a user's own model.
        if knots[0] >= 0 and knots[-1] <= 1:
            parts.append(logit(np.clip(read, 0.001, 0.999)))
        parts += [np.clip((rank - step) * 10, -0.5, 0.5) for step in _STEPS if self.has_steps]
        return np.asarray(np.nan_to_num(np.column_stack([*parts, np.isnan(read)])) * _COLUMN)


class Features(NamedTuple):
    vectors: Array
    columns: Array
    words: sparse.csr_matrix

    def dense(self) -> Array:
        return np.hstack([self.vectors, self.columns], dtype=np.float32)

    def joined(self) -> sparse.csr_matrix:
        return sparse.hstack([sparse.csr_matrix(self.dense()), self.words], "csr", np.float32)


@dataclass(frozen=True)
class Layout:
    words: list[str]
    scales: list[Scale]

    @classmethod
    def of(cls, task: Task, rows: Sequence[Example]) -> Layout:
        counts = Counter(word for row in rows for word in set(words_in(task.prose(row))))
        common = (word for word in counts if counts[word] > (len(rows) > _FOR_PRUNING))
        words = sorted(common, key=lambda word: (-counts[word], word))[:_MOST_WORDS]
        scales = (Scale.of(c.name, c.role, rows) for c in task.columns if c.role != TEXT)
        return cls(words, [scale for scale in scales if scale])

    @cached_property
    def _counter(self) -> CountVectorizer:
        return CountVectorizer(
            analyzer=words_in, vocabulary=self.words, binary=True, dtype=np.float32
        )

    def features(self, task: Task, rows: Sequence[Example], vectors: Array) -> Features:
        nothing = np.zeros((len(rows), 0))
        columns = np.hstack([nothing, *(s.features(s.read(rows)) for s in self.scales)])
        words = (
            self._counter.transform(map(task.prose, rows))
            if self.words
            else sparse.csr_matrix(nothing)
        )
        return Features(vectors * _VECTOR, columns, words * _WORD)
