import random

import pytest

from artifact_bank.track import Grade
from reasoner import Reasoner, ReasonerError
from reasoner.calibrating import gathered
from reasoner.gate.figures import calibration_error
from reasoner.gate.policies import covering
from reasoner.gate.refitting import fitted
from reasoner.gate.risk import guaranteed

QUESTION = "What is the desk of Worker129?"


def test_it_answers_when_an_error_is_expected_to_cost_less_than_abstaining(office):
    office.configure(abstain_cost=2, error_cost=100)
    assert office.ask(QUESTION).status == "answered"
    office.configure(error_cost=1000)
    outcome = office.ask(QUESTION)
    assert (outcome.reason, outcome.guess) == ("unsure", ("Desk129",)) and "policy" in outcome.why


def test_one_policy_is_in_force_at_a_time(office):
    assert office.configure(threshold=1).policy == "threshold"
    assert office.configure(abstain_cost=0.3).policy == "cost"
    assert office.ask(QUESTION).status == "answered"
    with pytest.raises(ReasonerError, match="One policy"):
        office.configure(threshold=0.5, coverage=0.5)
    with pytest.raises(ReasonerError, match="calibrate"):
        office.configure(risk=0.1)


def test_a_coverage_target_sets_the_cutoff_from_the_cases(office, cases):
    assert "needs calibrate" in office.adjust({"coverage": 0.9}).remarks[-1]
    assert "needs calibrate" in office.ask(QUESTION).warning
    found = office.calibrate(cases(120, wrong=2))
    outcome = office.ask(QUESTION)
    assert (
        found.coverage == 1 and outcome.values and outcome.confidence < 0.6 and not outcome.warning
    )


@pytest.mark.parametrize(("share", "cutoff"), [(0.2, 0.9), (0.3, 0.7), (0.5, 0.7), (0.99, 0.4)])
def test_the_cutoff_is_the_highest_that_covers_the_share(share, cutoff):
    grades = [Grade("r", 0.9, count=2), Grade("r", 0.7, count=3), Grade("r", 0.4)]
    assert covering([*grades, Grade("r", 0.95, eligible=False, count=4)], share) == cutoff


def test_a_guarantee_is_stated_kept_and_undone(office, cases):
    found = office.calibrate(cases(120), risk=0.05)
    assert found.reachable and found.bound == pytest.approx(1 - 0.05 ** (1 / 120), abs=1e-4)
    assert office.configure().policy == "risk" and office.report().guarantee.risk == 0.05
    assert office.ask(QUESTION).values and not office.ask(QUESTION).warning
    assert "guarantee is gone" in office.calibrate(cases(), dry_run=True).change.remarks[0]
    office.undo()
    assert office.configure().policy == "cost" and not office.list(kind="calibration")


@pytest.mark.parametrize(
    ("count", "wrong", "said"), [(20, None, "it takes 59 answers"), (120, 4, "30 wrong among 120")]
)
def test_an_unreachable_risk_is_reported_and_changes_nothing(office, cases, count, wrong, said):
    changes = len(office.history())
    found = office.calibrate(cases(count, wrong), risk=0.05)
    assert not found.reachable and found.threshold is None and found.bound > 0.05
    assert said in found.change.remarks[0] and len(office.history()) == changes


def test_repeated_and_taught_cases_do_not_count_towards_a_guarantee(office, cases):
    office.confirm("What is the desk of Worker0?")
    again = [{"ask": "what is the desk of worker1", "answers": ["Desk1"]}] * 200
    found = office.calibrate(cases(10, more=again), risk=0.05)
    assert (found.cases, found.left_out, found.reachable) == (9, 201, False)


def test_answering_what_has_no_answer_counts_as_wrong(office, cases):
    none = [{"ask": f"What is the desk of Worker{n}?", "answers": []} for n in range(100, 130)]
    assert not office.calibrate(cases(100, more=none), risk=0.1).reachable


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda r: r.teach(*(f"Visitor{n} is tall." for n in range(14))), "15 artifacts"),
        (lambda r: r.configure(world="closed"), "world"),
    ],
)
def test_the_outcome_says_when_the_guarantee_needs_renewing(office, cases, change, said):
    office.calibrate(cases(), risk=0.05)
    office.teach("Ana is tall.")
    office.confirm("Is Ana tall?")
    assert office.ask(QUESTION).warning is None
    change(office)
    assert said in office.ask(QUESTION).to_dict()["warning"]
    office.calibrate(cases(), risk=0.05)
    assert office.ask(QUESTION).warning is None


def test_an_export_carries_the_gate_and_the_experts(office, cases, tmp_path):
    office.calibrate(cases(120, wrong=40), risk=0.2)
    office.confirm("What is the desk of Worker121?")
    office.expert_add("Rosa", capacity=2, topics=["desks"], cost=0.05)
    office.expert_away("Rosa", until="2999-01-01")
    office.export(tmp_path / "all.jsonl")
    with Reasoner.open() as copy:
        copy.load(tmp_path / "all.jsonl")
        assert copy.ask(QUESTION).to_dict() == office.ask(QUESTION).to_dict()
        assert copy.expert_list() == office.expert_list() != ()


@pytest.mark.parametrize(
    "options", [{"risk": 0}, {"risk": 5}, {"risk": float("nan")}, {"delta": 1}]
)
def test_a_risk_is_a_share(office, cases, options):
    with pytest.raises(ReasonerError, match="Give a share"):
        office.calibrate(cases(), **options)


def overconfident(chance, count):
    """A score is right as often as its square."""
    scores = (round(chance.uniform(0.3, 0.99), 2) for _ in range(count))
    return [Grade("r", score, chance.random() < score**2) for score in scores]


def test_the_bound_fails_no_more_often_than_delta():
    chance, chosen = random.Random(0), []
    for _ in range(300):
        chosen += filter(None, [guaranteed(gathered(overconfident(chance, 400)), 0.3, 0.05)])
    true_risks = [1 - (0.99**3 - s.score**3) / 3 / (0.99 - s.score) for s in chosen]
    assert len(chosen) > 200 and sum(risk > 0.3 for risk in true_risks) <= 0.05 * 300


def test_two_hundred_cases_calibrate_thousands():
    chance = random.Random(1)
    fit = fitted([(g.score, g.right, 1) for g in overconfident(chance, 200)])
    fresh = overconfident(chance, 4000)
    assert calibration_error(fresh) > 0.15
    assert calibration_error([Grade("r", fit(g.score), g.right) for g in fresh]) < 0.05
