"""Tells whether recent cases are of another kind than earlier ones."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

FEWEST = 20

_MOST_MARKS = 300
_SHUFFLES = 299
_CHANCE = 0.01
# With many cases, even a change that nobody would notice is beyond chance.
_NOTICEABLE = 0.1
_NAMED = 5


@dataclass(frozen=True)
class Drift:
    """`chance` is that of so large a difference between random parts of all the cases."""

    drifted: bool
    chance: float
    rising: tuple[str, ...]
    falling: tuple[str, ...]

    def said(self) -> str:
        sides = ("More", self.rising), ("Fewer", self.falling)
        return "".join(f" {side} have: {', '.join(own)}." for side, own in sides if own)


def drift(earlier: Sequence[Collection[str]], recent: Sequence[Collection[str]]) -> Drift | None:
    """A permutation test on how often each mark, such as a word, occurs. None if cases are few."""
    cases = [*earlier, *recent]
    counts = Counter(mark for case in cases for mark in set(case))
    marks = sorted(counts, key=lambda mark: (-counts[mark], mark))[:_MOST_MARKS]
    if min(len(earlier), len(recent)) < FEWEST or not marks:
        return None
    held = np.array([[mark in case for mark in marks] for case in cases], dtype=np.float32)
    sides = np.repeat([-1 / len(earlier), 1 / len(recent)], [len(earlier), len(recent)])
    shuffled = np.random.default_rng(0).permuted(np.tile(sides, (_SHUFFLES, 1)), axis=1)
    gaps = np.vstack([sides, shuffled]).astype(np.float32) @ held
    distances = (gaps**2).sum(axis=1)
    chance = float((distances >= distances[0]).mean())
    is_drift = chance <= _CHANCE and bool(np.abs(gaps[0]).max() >= _NOTICEABLE)

    def named(gains: np.ndarray) -> tuple[str, ...]:
        largest = np.argsort(-gains, kind="stable")[: _NAMED * is_drift]
        return tuple(marks[n] for n in largest if gains[n] >= _NOTICEABLE / 2)

    return Drift(is_drift, round(chance, 3), named(gaps[0]), named(-gaps[0]))
