"""Bends a route's default confidence towards how its answers have fared in one bank.

It is Platt's scaling with a prior. Two parameters need no library, which a proof would notice.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from artifact_bank.track import Track
from reasoner.confidence import chance_of, log_odds

_MOST_DRAWN, _MOST_VOLUNTEERED = 2000, 100
# People correct what is wrong and pass over what is right, so a verdict that they volunteer is
# taken to stand beside nine answers that went as expected.
_VOLUNTEERED = 0.1
# The prior's precision for the shift and for the slope, and the log odds that the slope turns on.
_SHIFT, _SLOPE, _PIVOT = 0.5, 4.0, 1.5
_ROUNDS = 12

Row = tuple[float, float, float]
"""A score, how many with it were right, and of how many."""


@dataclass(frozen=True)
class Refit:
    shift: float = 0.0
    slope: float = 0.0

    def __call__(self, score: float) -> float:
        odds = log_odds(score)
        return chance_of(odds + self.shift + self.slope * (odds - _PIVOT))


def refit(track: Track, route: str) -> Refit:
    drawn = track.judged(route, drawn=True, limit=_MOST_DRAWN)
    fair = fitted(drawn)
    volunteered = [
        (score, _VOLUNTEERED * right + (1 - _VOLUNTEERED) * fair(score) * count, count)
        for score, right, count in track.judged(route, drawn=False, limit=_MOST_VOLUNTEERED)
    ]
    return fitted([*drawn, *volunteered]) if volunteered else fair


def fitted(rows: Sequence[Row]) -> Refit:
    """Newton's method, in steps short enough not to overshoot from a score near 1."""
    fit = Refit()
    for _ in range(_ROUNDS * bool(rows)):
        by_shift, by_slope = -_SHIFT * fit.shift, -_SLOPE * fit.slope
        a, b, c = _SHIFT, 0.0, _SLOPE
        for score, right, count in rows:
            chance, lever = fit(score), log_odds(score) - _PIVOT
            gap, curve = right - chance * count, chance * (1 - chance) * count
            by_shift, by_slope = by_shift + gap, by_slope + gap * lever
            a, b, c = a + curve, b + curve * lever, c + curve * lever**2
        shift, slope = c * by_shift - b * by_slope, a * by_slope - b * by_shift
        size = (abs(shift) + 3 * abs(slope)) / (a * c - b * b)
        if size < 1e-4:
            break
        scale = min(1, 1.5 / size) / (a * c - b * b)
        # A slope under -1 would rank the likelier candidate below the other.
        fit = Refit(fit.shift + scale * shift, max(fit.slope + scale * slope, -0.9))
    return fit
