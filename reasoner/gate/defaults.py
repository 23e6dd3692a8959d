"""How likely a candidate is to be right, before a bank has any track record."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from reasoner.confidence import Doubt, Route, Sign, chance_of
from reasoner.outcomes import Evidence, Reason

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
BIAS = "no {}"

_GUESS = 0.4


@dataclass(frozen=True)
class Estimate:
    """`score` is 0 if there is no candidate. `weakest` has the least likely sign of each doubt."""

    route: Route
    score: float
    novelty: float
    ambiguity: float
    weakest: dict[Doubt, Sign]


@cache
def default_weights() -> dict[str, dict[str, float]]:
    """For each route, the weight of each feature. `benchmarks.signs` fits them."""
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS_FILE.read_bytes())
    return weights


def estimate(evidence: Evidence) -> Estimate:
    """The candidate is right if its own steps are, and each of its signs holds."""
    route = evidence.route
    if route is None or (evidence.obstacle and not evidence.signs):
        is_torn = evidence.obstacle in (Reason.AMBIGUOUS, Reason.CONFLICT, Reason.UNSURE)
        is_new = evidence.obstacle is Reason.UNKNOWN
        score = _GUESS * bool(evidence.values)
        return Estimate(Route.GUESS, score, float(is_new), float(is_torn), {})
    clear = {Doubt.NOVELTY: 1.0, Doubt.AMBIGUITY: evidence.confidence}
    held = ((chance(sign, default_weights()[route]), sign) for sign in evidence.signs)
    chances = sorted(held, key=lambda pair: -pair[0])
    for share, sign in chances:
        clear[sign.doubt] *= share
    known, single = clear.values()
    novelty = 1.0 if evidence.obstacle is Reason.UNKNOWN else 1 - known
    weakest = {sign.doubt: sign for _, sign in chances}
    return Estimate(route, max(round(known * single, 3), 0.001), novelty, 1 - single, weakest)


def chance(sign: Sign, weights: dict[str, float]) -> float:
    held = (weights.get(name, 0.0) * value for name, value in sign.features.items())
    return chance_of(weights[BIAS.format(sign.doubt)] + sum(held))
