"""Shares a batch of rows between the model and people, at the least expected cost."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np
from scipy import sparse
from scipy.optimize import linprog, minimize

from reasoner.decisions.features import Array

NOBODY = -1

_SOLVED_WHOLE = 2000
_NEGLIGIBLE = 1e-5
# How far the estimate of prices blurs each row's choice, and how near its best a pair is tried.
_BLUR, _NEAR = 0.0002, 0.001
# What a gap between groups, past its bound, costs for each row of the batch.
_UNFAIR = 20.0


@dataclass(frozen=True)
class Fairness:
    """`errors` are each row's chance of ending wrong as it is, and `others` with each expert."""

    groups: Array
    errors: Array
    others: Array
    gap: float

    def widest(self, experts: Array) -> float:
        """The expected gap between the groups' rates of error under an assignment."""
        errors = np.where(experts == NOBODY, self.errors, 0.0)
        given = np.flatnonzero(experts != NOBODY)
        errors[given] = self.others[given, experts[given]]
        rates = [errors[self.groups == group].mean() for group in self.named()]
        return float(np.ptp(rates)) if rates else 0.0

    def named(self) -> list[int]:
        return [group for group in np.unique(self.groups).tolist() if group != NOBODY]


def assign(
    gains: Array, capacities: Array, budget: float, fairness: Fairness | None = None
) -> Array:
    """Each row's expert, or `NOBODY`. `gains` has a column for each, with -inf where they may not.

    It is a linear program. A large one starts from the few pairs that estimated prices favour,
    and takes in others for as long as they would improve it.
    """
    program, count = _Program(gains, capacities, budget, fairness), len(gains)
    tried = allowed = np.isfinite(gains) & (capacities > 0) & ((gains > 0) | bool(fairness))
    if budget < 1 or not allowed.any():
        return np.full(count, NOBODY)
    if count > _SOLVED_WHOLE:
        worths = np.where(allowed, program.worths(program.estimated(allowed)), -np.inf)
        tried = worths > worths.max(axis=1, initial=0, keepdims=True) - _NEAR
    while True:
        shares, prices, rents = program.solved(tried)
        better = np.where(allowed & ~tried, program.worths(prices) - rents[:, None], -np.inf)
        if not (wanted := better > _NEGLIGIBLE).any():
            # The few rows that the bound on groups splits stay with the model.
            return np.where(shares.max(axis=1) > 0.999, shares.argmax(axis=1), NOBODY)
        tried = tried | (
            wanted & (better >= np.sort(better, axis=1)[:, -min(2, gains.shape[1]), None])
        )


class _Program:
    """`_uses` says how much of each limit each pair of a row and an expert takes."""

    def __init__(self, gains: Array, capacities: Array, budget: float, fairness: Fairness | None):
        self._gains, (count, experts) = gains, gains.shape
        each = sparse.kron(np.ones((1, count)), sparse.eye(experts))
        uses = [each, np.ones((1, gains.size))]
        limits = [*np.minimum(capacities, count), min(budget, count)]
        self._soft = 0
        for one, other in permutations(fairness.named(), 2) if fairness else ():
            assert fairness
            own, theirs = fairness.groups == one, fairness.groups == other
            parts = (own / own.sum() - theirs / theirs.sum()) * count
            uses.append(
                sparse.csr_matrix(
                    (parts[:, None] * (fairness.others - fairness.errors[:, None])).ravel()
                )
            )
            limits.append(fairness.gap * count - parts @ fairness.errors)
            self._soft += 1
        self._uses, self._limits = sparse.vstack(uses, "csc"), np.array(limits)

    def worths(self, prices: Array) -> Array:
        return np.asarray(self._gains - (self._uses.T @ prices).reshape(self._gains.shape))

    def estimated(self, pairs: Array) -> Array:
        """The limits' prices, from the dual program with each row's choice made smooth."""

        def dual(prices: Array) -> tuple[float, Array]:
            worths = np.where(pairs, self.worths(prices), -np.inf)
            best = worths.max(axis=1, initial=0, keepdims=True)
            odds = np.exp((worths - best) / _BLUR)
            total = odds.sum(axis=1, keepdims=True) + np.exp(-best / _BLUR)
            value = (best + _BLUR * np.log(total)).sum() + self._limits @ prices
            return value, self._limits - self._uses @ (odds / total).ravel()

        size = len(self._limits)
        bounds = [(0, None)] * (size - self._soft) + [(0, _UNFAIR)] * self._soft
        return np.asarray(minimize(dual, np.zeros(size), jac=True, bounds=bounds).x)

    def solved(self, pairs: Array) -> tuple[Array, Array, Array]:
        """Each pair's share, and the prices of the limits and of the rows."""
        count, chosen, size = len(pairs), np.flatnonzero(pairs), len(self._limits)
        once = sparse.csc_matrix(
            (np.ones(len(chosen)), (np.nonzero(pairs)[0], np.arange(len(chosen)))),
            (count, len(chosen)),
        )
        excess = sparse.csc_matrix(-1.0 * (np.arange(size) >= size - self._soft)[:, None])
        best = linprog(
            np.append(-self._gains.ravel()[chosen], _UNFAIR),
            sparse.bmat([[self._uses[:, chosen], excess], [once, None]], "csc"),
            np.append(self._limits, np.ones(count)),
            method="highs-ipm",
        )
        shares, prices = np.zeros(pairs.shape), -best.ineqlin.marginals
        shares.ravel()[chosen] = best.x[:-1]
        return shares, prices[:size], prices[size:]
