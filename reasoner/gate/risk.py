"""Selection with guaranteed risk (Geifman and El-Yaniv, 2017)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv

from artifact_bank.track import Grade

_MOST_TRIED = 8


@dataclass(frozen=True)
class Selection:
    """The cases from a `score` up, and an upper `bound` on the share of such that is wrong."""

    score: float
    answered: int
    wrong: int
    bound: float


def selections(grades: Sequence[Grade], delta: float) -> list[Selection]:
    """From the widest to the narrowest. All their bounds hold together with a chance of 1 - delta.

    The scores tried depend on no verdict. A search by halves would go the wrong way wherever a
    bound is wide only for want of cases.
    """
    judged = [grade for grade in grades if grade.eligible and grade.right is not None]
    if not judged:
        return []
    counts = [grade.count for grade in judged]
    scores = np.repeat([grade.score for grade in judged], counts)
    wrong = np.repeat([not grade.right for grade in judged], counts)
    tried = np.unique(np.quantile(scores, np.arange(_MOST_TRIED) / _MOST_TRIED, method="lower"))
    found = [(s, int((scores >= s).sum()), int(wrong[scores >= s].sum())) for s in tried.tolist()]
    return [Selection(*each, upper_bound(each[2], each[1], delta / len(tried))) for each in found]


def guaranteed(grades: Sequence[Grade], risk: float, delta: float) -> Selection | None:
    return next((each for each in selections(grades, delta) if each.bound <= risk), None)


def cases_needed(risk: float, delta: float) -> int:
    """How many right answers in a row it takes to bound the risk."""
    return math.ceil(math.log(delta) / math.log(1 - risk))


def upper_bound(hits: int, count: int, delta: float) -> float:
    """Clopper and Pearson's, on the share from which `hits` of `count` were drawn."""
    return 1.0 if hits == count else float(betaincinv(hits + 1, count - hits, 1 - delta))
