"""What corrections teach about words: a weight for each sense, and which senses are vouched for.

It is fitted for each question from the newest corrections that share its words, so a correction
counts at once, forgetting one undoes it, and the cost does not grow with their number.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from artifact_bank.readings import Correction, Rival
from reasoner.logic.knowledge import Knowledge

_FOR_EACH_WORD = 12
_VOUCHED = 0.7
_LOOSENESS = 8.0

Example = Sequence[tuple[float, Mapping[str, float], bool]]
"""The readings of one question: for each its fixed score, its features, and whether it is right."""


@dataclass(frozen=True)
class Lexicon:
    weights: dict[str, float] = field(default_factory=dict)
    vouched: dict[str, int] = field(default_factory=dict)
    """For each sense that a correction's answer bears out, the id of that correction."""

    def score(self, senses: Iterable[str]) -> float:
        return sum(self.weights.get(sense, 0.0) for sense in senses)

    def meanings(self, word: str) -> list[str]:
        pairs = (sense.partition(">") for sense in self.vouched)
        return [meaning for key, _, meaning in pairs if key == word and meaning]


def lexicon_for(
    keys: Iterable[str], knowledge: Knowledge, unstored: tuple[Rival, ...] = ()
) -> Lexicon:
    """`unstored` are the rivals of a correction that is about to be stored."""
    bank, loaded = knowledge.bank, knowledge.kept(_loaded)
    ids = sorted({id for key in set(keys) for id in bank.corrections(key, _FOR_EACH_WORD)})
    for id in ids:
        if id not in loaded and (artifact := bank.get(id)):
            assert isinstance(artifact.reading, Correction)
            loaded[id] = artifact.reading.rivals
    corrections = [*((id, loaded[id]) for id in ids), *[(0, unstored)] * bool(unstored)]
    return _fitted(corrections) if corrections else Lexicon()


def _loaded(_: Knowledge) -> dict[int, tuple[Rival, ...]]:
    return {}


def _fitted(corrections: Sequence[tuple[int, tuple[Rival, ...]]]) -> Lexicon:
    examples = [
        [(rival.score, dict.fromkeys(rival.senses.split(), 1.0), rival.right) for rival in rivals]
        for _, rivals in corrections
    ]
    weights, shares = fit(examples, _LOOSENESS)
    vouched: dict[str, int] = {}
    for (id, _), example, own in zip(corrections, examples, shares, strict=True):
        support: dict[str, float] = defaultdict(float)
        for (_, senses, _), share in zip(example, own, strict=True):
            for sense in senses if share else ():
                support[sense] += share
        vouched |= {s: id for s, share in support.items() if share > _VOUCHED and weights[s] > -0.5}
    return Lexicon(weights, vouched)


def fit(
    examples: Sequence[Example], looseness: float, rounds: int = 30
) -> tuple[dict[str, float], list[list[float]]]:
    """The weights that make the right readings likeliest, under a normal prior of that variance.

    Also each right reading's share among the right readings of its question.
    """
    import numpy as np

    readings = [reading for example in examples for reading in example]
    columns: dict[str, int] = {}
    entries = [
        (row, columns.setdefault(name, len(columns)), value)
        for row, (_, features, _) in enumerate(readings)
        for name, value in features.items()
    ]
    row, column, value = map(
        np.array, zip(*entries, strict=True) if entries else ((0,), (0,), (0,))
    )
    sizes = [len(example) for example in examples]
    starts, group = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(sizes)), sizes)
    fixed = np.array([score for score, _, _ in readings])
    wrong = np.array([0.0 if right else -np.inf for _, _, right in readings])
    weights, spread = np.zeros(max(len(columns), 1)), np.full(max(len(columns), 1), 1e-3)

    def shares(scores: Any) -> Any:
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[group])
        return odds / np.add.reduceat(odds, starts)[group]

    for _ in range(rounds + 1):
        scores = fixed + np.bincount(row, weights[column] * value, len(readings))
        wanted = shares(scores + wrong)
        gaps = (wanted - shares(scores))[row] * value
        slope = np.bincount(column, gaps, len(weights)) - weights / looseness
        spread += slope**2
        weights += 1.5 * slope / np.sqrt(spread)
    own = [part.tolist() for part in np.split(wanted, starts[1:])]
    return dict(zip(columns, weights.tolist(), strict=False)), own
