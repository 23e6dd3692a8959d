"""The losses against the Bayes-optimal rule, and the assignment against an exact solver."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime, linear_sum_assignment

from reasoner.decisions import assignment
from reasoner.decisions.assignment import NOBODY, Fairness, assign
from reasoner.decisions.surrogates import ABSTAINING, DEFERRING, trained

SURROGATES = ABSTAINING | DEFERRING
# In each region: the chances of the labels, and that of a person being right.
NOISY = [
    ([0.9, 0.05, 0.03, 0.02], 0.6),
    ([0.1, 0.7, 0.1, 0.1], 0.95),
    ([0.2, 0.15, 0.4, 0.25], 0.2),
    ([0.3, 0.3, 0.2, 0.2], 0.7),
    ([0.05, 0.05, 0.1, 0.8], 0.5),
]
REALIZABLE = [([1, 0, 0, 0], 0.6), ([0.4, 0.3, 0.2, 0.1], 1), ([0, 0, 1, 0], 0.2)]


def learned(name, regions, usual):
    """For each region, the label that it gives, or None if it hands over."""
    chance, inputs = np.random.default_rng(0), np.eye(len(regions))
    where = chance.integers(len(regions), size=5000)
    truths = np.array([chance.multinomial(1, regions[n][0]) for n in where])
    human = (chance.random(len(where)) < np.array([regions[n][1] for n in where])) * 1.0
    matrix = trained(SURROGATES[name], inputs[where], truths, human, np.ones(len(where)))
    leans = SURROGATES[name].leans(inputs @ matrix, 4, usual)
    return [None if own.min() > 0 else int(own.argmin()) for own in leans]


@pytest.mark.parametrize("name", ["staged", "softmax", "one-vs-all", "realizable"])
def test_a_deferring_loss_hands_over_just_where_the_person_is_likelier_right(name):
    regions = REALIZABLE if name == "realizable" else NOISY
    best = [None if human > max(own) else int(np.argmax(own)) for own, human in regions]
    assert learned(name, regions, 0) == best


@pytest.mark.parametrize("name", ABSTAINING)
def test_an_abstaining_loss_answers_just_where_a_label_has_half_the_chance(name):
    assert learned(name, NOISY, 0.5) == [0, 1, None, None, 3]


@pytest.mark.parametrize("name", SURROGATES)
def test_each_slope_is_that_of_its_loss(name):
    chance, loss = np.random.default_rng(0), SURROGATES[name].loss
    scores = chance.normal(size=(1, SURROGATES[name].width(5)))
    given = np.eye(5)[[3]], np.array([0.7])
    slope = approx_fprime(scores[0], lambda own: loss(own[None], *given)[0][0])
    assert loss(scores, *given)[1][0] == pytest.approx(slope, abs=1e-4)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("whole", [20, 1000])
def test_the_assignment_is_the_best_that_the_capacities_allow(seed, whole, monkeypatch):
    monkeypatch.setattr(assignment, "_SOLVED_WHOLE", whole)
    chance = np.random.default_rng(seed)
    gains, capacities = chance.normal(size=(150, 6)), chance.integers(0, 30, 6)
    experts = assign(gains, capacities, np.inf)
    given = experts != NOBODY
    seats = np.repeat(gains.clip(0), capacities, axis=1)
    best = seats[linear_sum_assignment(seats, maximize=True)].sum()
    assert gains[given, experts[given]].sum() == pytest.approx(best)
    assert (np.bincount(experts[given], minlength=6) <= capacities).all()


@pytest.mark.parametrize("whole", [20, 1000])
def test_the_bound_on_groups_moves_the_budget_to_the_group_that_is_worse_off(whole, monkeypatch):
    monkeypatch.setattr(assignment, "_SOLVED_WHOLE", whole)
    groups, errors = np.repeat([0, 1], 100), np.repeat([0.2, 0.3], 100)
    others = np.repeat([0.0, 0.15], 100)[:, None]
    gains, fairness = errors[:, None] - others, Fairness(groups, errors, others, 0.05)
    assert fairness.widest(assign(gains, np.array([np.inf]), 50)) == pytest.approx(0.2)
    fair = assign(gains, np.array([np.inf]), 50, fairness)
    assert fairness.widest(fair) <= 0.052 and (fair != NOBODY).sum() >= 48
