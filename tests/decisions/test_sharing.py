import random
from collections import Counter

import pytest

from reasoner import Deferred, ReasonerError

OTHER = {"good": "bad", "bad": "good"}


def votes(rows, skills, seed=0):
    chance = random.Random(seed)
    return [
        {
            "item": r["id"],
            "expert": name,
            "answer": r["outcome"] if chance.random() < skill(r) else OTHER[r["outcome"]],
        }
        for r in rows
        for name, skill in skills.items()
    ]


@pytest.fixture
def lending(reasoner, table, loans):
    reasoner.task_add("loans", table("past.csv", loans(600)), label="outcome", id="id")
    return reasoner


@pytest.fixture
def batch(reasoner, table, loans):
    def run(rows=None, **options):
        rows = rows or loans(200, seed=1)
        return list(
            zip(rows, reasoner.task_decide("loans", table("new.csv", rows), **options), strict=True)
        )

    return run


def handed(pairs):
    return [(row, d.outcome.expert) for row, d in pairs if isinstance(d.outcome, Deferred)]


def test_no_budget_or_capacity_is_exceeded_and_deciding_again_opens_no_ticket(lending, batch):
    lending.expert_add("Rosa", capacity=7)
    lending.expert_add("Edda", capacity=100, cost=0.05)
    assert len(handed(batch(budget=0.1, dry_run=True))) == 20 and not lending.queue()
    first = handed(batch(budget=0.1))
    assert Counter(name for _, name in first) == {"Rosa": 7, "Edda": 13}
    assert handed(batch(budget=0.1)) == first and len(lending.queue()) == 20


def test_without_a_budget_only_what_the_gate_rejects_is_deferred(lending, batch):
    rejected = [row for row, d in batch() if d.outcome.status == "abstained"]
    lending.expert_add("Rosa")
    assert [row for row, _ in handed(batch())] == rejected != []


def test_a_resolved_row_becomes_an_example_that_holds_against_the_rules(lending, batch, loans):
    lending.expert_add("Rosa")
    lending.teach("Always defer when the score is over 0.", task="loans")
    rows = loans(1, seed=2) * 2
    assert [d.outcome.ticket for _, d in batch(rows)] == [1, 1]
    with pytest.raises(ReasonerError, match="bad, good"):
        lending.resolve(1, "god")
    with lending.acting_as("Rosa"):
        [example] = lending.resolve(1, "GOOD").added
    outcome = batch(rows)[0][1].outcome
    assert (outcome.values, outcome.basis, outcome.cites) == (
        ("good",),
        "correction",
        (example.id,),
    )
    assert not lending.queue() and lending.expert_list()[0].answered == 1


def test_people_get_the_rows_that_they_are_better_at_and_not_the_merely_doubtful(
    reasoner, table, loans, batch
):
    past = loans(900)
    skills = {"Rosa": lambda row: 0.99 if row["area"] == "south" else 0.3}
    cast = table("votes.csv", votes(past[:400], skills))
    reasoner.task_add("loans", table("past.csv", past), label="outcome", id="id", votes=cast)
    reasoner.expert_add("Rosa")
    areas = Counter(row["area"] for row, _ in handed(batch(budget=0.5)))
    [task] = reasoner.task_list()
    assert areas["south"] > 35 and areas["north"] <= 3 and task.defers_by != "confidence"
    assert max(right for _, right in task.team) > max(task.team[0][1], task.team[-1][1]) + 0.05


def test_a_few_votes_each_tell_the_better_expert(reasoner, table, loans, batch):
    past = loans(300)
    cast = votes(past[:15], {"Rosa": lambda _: 0.5}) + votes(past[15:30], {"Edda": lambda _: 1})
    reasoner.task_add(
        "loans", table("past.csv", past), label="outcome", id="id", votes=table("v.csv", cast)
    )
    for name in "Rosa", "Edda":
        reasoner.expert_add(name)
    assert {name for _, name in handed(batch(budget=0.05))} == {"Edda"}


def test_votes_give_the_labels_that_are_missing(reasoner, table, loans):
    past = loans(200)
    skills = {"Rosa": lambda _: 0.99, "Edda": lambda _: 0.9, "Al": lambda _: 0.6}
    blank = table("past.csv", [row | {"outcome": ""} for row in past])
    change = reasoner.task_add(
        "loans", blank, label="outcome", id="id", votes=table("v.csv", votes(past, skills))
    )
    [task] = reasoner.task_list()
    assert "200 examples" in change.remarks[0] and task.skills["rosa"] > task.skills["al"]
    assert task.labels["good"] == pytest.approx(sum(r["outcome"] == "good" for r in past), abs=8)


def test_a_costly_error_moves_the_label_and_the_gate(lending, batch):
    def labels():
        return Counter((d.outcome.values or d.outcome.guess)[0] for _, d in batch())

    even = labels()
    lending.task_set("loans", costs=["bad>good=9"])
    assert labels()["good"] < even["good"] - 30
    sure = [d.outcome.confidence for _, d in batch() if d.outcome.values == ("good",)]
    assert min(sure, default=1) >= 1 - 0.2 / 9


def test_the_gap_between_groups_is_kept_on_fresh_rows_or_else_reported(
    reasoner, table, loans, batch
):
    reasoner.task_add(
        "loans", table("past.csv", loans(1500)), label="outcome", id="id", group="area"
    )
    fresh = loans(2000, seed=1)
    assert "over the bound of 5.0%" in batch(fresh)[0][1].outcome.warning
    reasoner.expert_add("Rosa", cost=0.19)
    reasoner.task_set("loans", gap=0.15)
    chance, wrong = random.Random(0), {"north": [], "south": []}
    for row, decision in batch(fresh):
        outcome = decision.outcome
        is_wrong = (
            chance.random() < 0.1
            if isinstance(outcome, Deferred)
            else (outcome.values or outcome.guess) != (row["outcome"],)
        )
        wrong[row["area"]].append(is_wrong)
    north, south = (sum(own) / len(own) for own in wrong.values())
    assert not outcome.warning and abs(south - north) < 0.15 + 0.04


def test_explored_rows_are_logged_and_stand_for_those_never_seen(lending, batch, table, loans):
    fresh = loans(400, seed=1)
    turned_down = {row["id"] for row, d in batch(fresh) if d.outcome.values == ("bad",)}
    lending.task_set("loans", accept="good", explore=0.2)
    explored = [row for row, d in batch(fresh) if d.explored and d.outcome.values == ("good",)]
    assert {row["id"] for row in explored} < turned_down
    assert len(explored) == pytest.approx(len(turned_down) / 5, rel=0.4)
    accepted = [row for row, d in batch(fresh) if d.outcome.values == ("good",)]
    lending.task_add("loans", table("outcomes.csv", accepted))
    with lending._predicting("loans") as (predictor, *_):
        heavy = {row.key: row.weight for row in predictor.examples if row.weight != 1}
    assert heavy == {row["id"]: 5 for row in explored}


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"costs": ["bad=5"]}, "TRUE>DECIDED"),
        ({"costs": ["bad>fine=5"]}, 'no label "fine"'),
        ({"gap": 0.1}, "--group"),
        ({"explore": 0.1}, "--accept"),
        ({"accept": "good", "explore": 2}, "from 0 to 1"),
    ],
)
def test_bad_terms_are_refused(lending, options, said):
    with pytest.raises(ReasonerError, match=said):
        lending.task_set("loans", **options)
