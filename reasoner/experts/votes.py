"""Weighs people's votes by their skill, and learns that from the votes themselves.

It is Dawid and Skene's method with one number for each person, which a few votes can support.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from typing import Generic, NamedTuple, TypeVar

from reasoner.confidence import log_odds

Item = TypeVar("Item", bound=Hashable)
Answer = TypeVar("Answer", bound=Hashable)

_USUAL, _USUAL_WEIGHT = 0.8, 4
_ROUNDS = 15


class Consensus(NamedTuple, Generic[Item, Answer]):
    beliefs: dict[Item, dict[Answer, float]]
    skills: dict[str, float]


def weight(skill: float, options: int = 2) -> float:
    """The log odds that one vote adds to its answer."""
    return log_odds(skill) + math.log(options - 1)


def tally(
    votes: Mapping[str, Answer], skills: Mapping[str, float], options: int = 2
) -> dict[Answer, float]:
    totals: dict[Answer, float] = defaultdict(float)
    for expert, answer in votes.items():
        totals[answer] += weight(skills[expert], options)
    return totals


def consensus(
    votes: Mapping[Item, Mapping[str, Answer]], known: Mapping[Item, Answer], options: int = 2
) -> Consensus[Item, Answer]:
    """How likely each vote's answer is, and each person's skill. `known` holds true answers."""
    counts = Counter(expert for ballot in votes.values() for expert in ballot)
    skills = dict.fromkeys(counts, _USUAL)
    beliefs: dict[Item, dict[Answer, float]] = {item: {known[item]: 1.0} for item in known}
    for _ in range(_ROUNDS):
        beliefs |= {
            i: _shares(tally(votes[i], skills, options), options) for i in votes.keys() - known
        }
        hits = dict.fromkeys(counts, _USUAL * _USUAL_WEIGHT)
        for item, ballot in votes.items():
            for expert, answer in ballot.items():
                hits[expert] += beliefs[item].get(answer, 0.0)
        skills = {expert: hits[expert] / (counts[expert] + _USUAL_WEIGHT) for expert in counts}
    return Consensus(beliefs, skills)


def _shares(totals: Mapping[Answer, float], options: int) -> dict[Answer, float]:
    """The answers that nobody gave keep their share."""
    top = max(0.0, *totals.values())
    odds = {answer: math.exp(total - top) for answer, total in totals.items()}
    whole = sum(odds.values()) + max(0, options - len(odds)) * math.exp(-top)
    return {answer: own / whole for answer, own in odds.items()}
