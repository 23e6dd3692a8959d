"""How well confidence tells right from wrong, among graded candidates."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from artifact_bank.track import Grade

_BINS = 10


@dataclass(frozen=True)
class Bin:
    confidence: float
    accuracy: float
    count: int


def reliability(grades: Sequence[Grade]) -> list[Bin]:
    """In ten bins of equal width, without the empty ones."""
    binned = defaultdict(list)
    for grade in grades:
        if grade.right is not None:
            binned[min(int(grade.score * _BINS), _BINS - 1)].append(grade)
    return [_bin(binned[place]) for place in sorted(binned)]


def calibration_error(grades: Sequence[Grade]) -> float | None:
    bins = reliability(grades)
    gaps = sum(each.count * abs(each.confidence - each.accuracy) for each in bins)
    return round(gaps / sum(each.count for each in bins), 4) if bins else None


def risk_by_coverage(grades: Sequence[Grade]) -> list[tuple[float, float]]:
    """For each cutoff: the share of the sample that gets an answer, and of those the wrong."""
    size, answered, wrong, points = sum(grade.count for grade in grades), 0, 0, []
    judged = sorted(
        (g for g in grades if g.eligible and g.right is not None), key=lambda g: -g.score
    )
    for _, tied in groupby(judged, lambda grade: grade.score):
        for grade in tied:
            answered, wrong = answered + grade.count, wrong + grade.count * (not grade.right)
        points.append((round(answered / size, 4), round(wrong / answered, 4)))
    return points


def _bin(grades: Sequence[Grade]) -> Bin:
    count = sum(grade.count for grade in grades)
    confidence = sum(grade.score * grade.count for grade in grades) / count
    accuracy = sum(grade.count for grade in grades if grade.right) / count
    return Bin(round(confidence, 4), round(accuracy, 4), count)
