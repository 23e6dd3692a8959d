"""What a candidate's confidence is made from."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

_LEAST = 0.001


class Route(StrEnum):
    """How a candidate was found. Confidence is calibrated for each route by itself."""

    PARSED = "parsed"
    """A proof of the grammar's reading."""
    ABSENCE = "absence"
    """The same, where it rests on what could not be proved."""
    GRAPH = "graph"
    """A reading over the graph, in its own words or in taught ones."""
    LIKENESS = "likeness"
    """A reading that takes a word for a relation that it resembles."""
    TEXT = "text"
    CHOICE = "choice"
    """The model picked one of the choices, beside what was retrieved."""
    MODEL = "model"
    RULE = "rule"
    """A task's rule, on columns alone."""
    EXAMPLES = "examples"
    GUESS = "guess"
    """Any other candidate that cannot be an answer."""
    PERSON = "person"
    """A person gave it, or vouched for it."""


class Doubt(StrEnum):
    NOVELTY = "novelty"
    """The bank may have nothing like what is asked."""
    AMBIGUITY = "ambiguity"
    """It has, but a close rival may be the right answer."""


@dataclass(frozen=True)
class Sign:
    """One thing that must hold for a candidate to be right, and what speaks for it.

    `why` and `help` are shown if it is the weakest.
    """

    doubt: Doubt
    features: Mapping[str, float]
    why: str
    help: str


def log_odds(chance: float) -> float:
    bounded = min(max(chance, _LEAST), 1 - _LEAST)
    return math.log(bounded / (1 - bounded))


def chance_of(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
