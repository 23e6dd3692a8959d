"""How close a word lies to a relation's name, and to the values at the end of a hop."""

from __future__ import annotations

from functools import cache, cached_property
from typing import TYPE_CHECKING

from artifact_bank.terms import Term
from reasoner import models
from reasoner.graph.naming import Naming, spaced
from reasoner.graph.schema import Hop
from reasoner.logic.knowledge import Knowledge

if TYPE_CHECKING:
    from artifact_bank.index import Vectors

# What any word has in common with these says nothing about it.
_BACKGROUND = ("thing", "make", "way", "part", "good", "take", "point", "man")
_BACKGROUND_WEIGHT = 3
# The encoder was trained on sentences, and tells words apart better inside one.
_FRAME = "what is its {}?"
_EXAMPLES = 8
_MOST_COMPARED = 300


class Resemblance:
    """Without an encoder, nothing resembles anything."""

    def __init__(self, knowledge: Knowledge, encoder: str | None) -> None:
        self._naming = knowledge.kept(Naming)
        self._encoder = encoder
        self.names = cache(self._names)
        self.values = cache(self._values)
        self._background = cache(self._background_of)
        self._examples = cache(self._examples_of)

    def _names(self, word: str) -> dict[str, float]:
        if (vectors := self._vectors([_FRAME.format(word)])) is None or self._relations is None:
            return {}
        scores = self._relations @ _unit(vectors[0] - self._background(_FRAME))
        return dict(zip(self._naming.names, scores.tolist(), strict=False))

    def _values(self, word: str, hop: Hop) -> float:
        if (vectors := self._vectors([word, self._examples(hop)])) is None:
            return 0.0
        return float(vectors[1] @ (vectors[0] - self._background("{}")))

    def between(self, first: str, second: str) -> float:
        vectors = self._vectors([first, second])
        return 0.0 if vectors is None else float(vectors[0] @ vectors[1])

    @cached_property
    def _relations(self) -> Vectors | None:
        """What sets each relation's name apart from the others."""
        names = list(self._naming.names.values())[:_MOST_COMPARED]
        texts = [_FRAME.format(spaced(own)) for own, *_ in names]
        if not names or (vectors := self._vectors(texts)) is None:
            return None
        total = vectors.sum(axis=0) + _BACKGROUND_WEIGHT * self._background(_FRAME)
        return _unit(vectors - total / (len(names) + _BACKGROUND_WEIGHT))

    def _background_of(self, frame: str) -> Vectors | float:
        vectors = self._vectors([frame.format(word) for word in _BACKGROUND])
        return 0.0 if vectors is None else vectors.mean(axis=0)

    def _examples_of(self, hop: Hop) -> str:
        schema = self._naming.schema
        values: tuple[Term, ...] = schema.range(hop).values[:_EXAMPLES]
        return ", ".join(map(schema.knowledge.things.called, values)).replace("_", " ") or "none"

    def _vectors(self, texts: list[str]) -> Vectors | None:
        try:
            return models.word_vectors(self._encoder, texts) if self._encoder else None
        except models.ModelUnavailable:
            self._encoder = None
            return None


def _unit(vectors: Vectors) -> Vectors:
    unit: Vectors = vectors / ((vectors**2).sum(axis=-1, keepdims=True) ** 0.5 + 1e-9)
    return unit
