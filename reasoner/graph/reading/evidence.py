"""The evidence for one choice in a reading, and what it is worth before any correction."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from artifact_bank.artifacts import Artifact

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


@cache
def default_weights() -> dict[str, float]:
    """The weight of each structural feature. `benchmarks.weights` fits them."""
    weights: dict[str, float] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return weights


@dataclass(frozen=True, eq=False, slots=True)
class Fit:
    """`senses`, such as "pen>written_by", are what the lexicon weighs.

    `doubts` are senses that only a correction can vouch for. `links` are the synonyms used.
    """

    features: dict[str, float] = field(default_factory=dict)
    senses: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    links: tuple[Artifact, ...] = ()

    def __add__(self, other: Fit) -> Fit:
        features = self.features.copy()
        for name, value in other.features.items():
            features[name] = features.get(name, 0.0) + value
        senses, doubts = self.senses + other.senses, self.doubts + other.doubts
        return Fit(features, senses, doubts, self.links + other.links)

    @property
    def score(self) -> float:
        weights = default_weights()
        return sum(weights.get(name, 0.0) * value for name, value in self.features.items())

    @property
    def is_against(self) -> bool:
        """Whether a word's own direction is not that of its hop."""
        return "against loop" in self.features or "against grain" in self.features

    @property
    def is_unsound(self) -> bool:
        return "unsound" in self.features


@cache
def marked(*features: str) -> Fit:
    return Fit(dict.fromkeys(features, 1.0))


def doubted(sense: str, *features: str) -> Fit:
    return Fit(dict.fromkeys(features, 1.0), (sense,), (sense,))


def unsound(word: str, *features: str) -> Fit:
    """A choice that no correction can make right, such as dropping a number or a "not"."""
    return Fit(dict.fromkeys((*features, "unsound"), 1.0), doubts=(f"{word}>!",))
