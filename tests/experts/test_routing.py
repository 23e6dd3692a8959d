import random
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest
import time_machine

from reasoner import Abstained, Deferred, Reasoner, ReasonerError
from reasoner.experts.votes import consensus


def courier(n):
    return f"Who is the courier of Town{n}?"


def later(days):
    return time_machine.travel(date.today() + timedelta(days))


def test_a_question_goes_to_the_expert_whose_topic_it_is_in_any_words(desk):
    desk.expert_add("Rosa", topics=["billing and payments"])
    desk.expert_add("Malik", topics=["shipping"])
    assert desk.ask("Who delivers parcels to Saltby?").expert == "Malik"
    assert desk.ask("Who approves the invoices of Gold?").expert == "Rosa"


def test_it_waits_rather_than_ask_someone_whose_topic_it_is_not(desk):
    desk.expert_add("Rosa", topics=["refunds"])
    desk.expert_add("Malik", topics=["couriers"], capacity=0)
    outcome = desk.ask(courier(1))
    assert isinstance(outcome, Abstained) and "full or away today: Malik" in outcome.advice


def test_capacity_is_for_a_day_and_answering_does_not_free_it(desk, resolve):
    desk.expert_add("Rosa", capacity=2)
    assert [desk.ask(courier(n)).status for n in range(3)] == ["deferred"] * 2 + ["abstained"]
    resolve("Rosa", 1, "Swiftline")
    assert desk.ask(courier(2)).status == "abstained"
    with later(1):
        assert desk.ask(courier(2)).ticket == 3


def test_askers_at_once_exceed_no_capacity_and_make_no_ticket_twice(desk):
    desk.expert_add("Rosa", capacity=5)

    def ask(n):
        with Reasoner.open(desk.location) as own:
            return own.ask(courier(n % 12))

    with ThreadPoolExecutor(6) as pool:
        outcomes = list(pool.map(ask, range(36)))
    assert len({(o.question, o.ticket) for o in outcomes if isinstance(o, Deferred)}) == 5
    assert [each.asks for each in desk.queue()] == [3] * 5


def test_an_expert_is_asked_only_if_that_costs_less_than_abstaining(desk):
    assert "will get no question" in desk.expert_add("Rosa", cost=5).remarks[0]
    assert desk.ask(courier(1)).status == "abstained"
    desk.configure(abstain_cost=20, error_cost=100)
    assert desk.ask(courier(1)).expert == "Rosa"
    desk.expert_add("Edda", cost=1)
    assert desk.ask(courier(2)).expert == "Edda"


def test_an_absent_or_removed_experts_tickets_go_to_others(desk):
    desk.expert_add("Rosa", capacity=4, topics=["couriers"])
    desk.expert_add("Edda")
    assert desk.ask(courier(1)).expert == "Rosa"
    desk.expert_away("rosa", until=date.today() + timedelta(1))
    assert [desk.ask(courier(n)).expert for n in (1, 2)] == ["Edda", "Edda"]
    with later(2):
        assert desk.ask(courier(3)).expert == "Rosa"
        desk.expert_remove("Rosa")
        assert {each.experts for each in desk.queue()} == {("Edda",)}
        desk.expert_remove("Edda")
        assert [each.experts for each in desk.queue()] == [()] * 3
        assert desk.ask(courier(1)).status == "abstained"


def test_changing_an_expert_keeps_what_is_not_given(desk):
    desk.expert_add("Rosa", capacity=4, topics=["couriers"])
    desk.expert_away("Rosa")
    desk.expert_add("ROSA", capacity=9)
    [rosa] = desk.expert_list()
    assert (rosa.name, rosa.capacity, rosa.topics, rosa.away) == ("Rosa", 9, ("couriers",), True)
    desk.expert_back("Rosa")
    assert desk.ask(courier(1)).expert == "Rosa"


def test_skill_is_learned_from_a_few_tickets_and_for_like_questions(desk, resolve):
    desk.expert_add("Rosa")
    for n in range(2):
        resolve("Rosa", desk.ask(courier(n)).ticket, "Slowcoach")
        desk.correct(courier(n), answers=["Swiftline"])
    for plan in "Gold", "Tin", "Lead":
        desk.expert_add("Rosa", topics=["prices"])
        resolve("Rosa", desk.ask(f"What is the price of {plan}?").ticket, "5")
    desk.expert_add("Edda")
    assert desk.ask(courier(7)).expert == "Edda"
    assert desk.ask("What is the price of Zinc?").expert == "Rosa"
    edda, rosa = desk.expert_list()
    assert (rosa.answered, edda.answered) == (5, 0) and rosa.skill < edda.skill


def test_old_mistakes_are_forgiven(desk, resolve):
    desk.expert_add("Rosa")
    for n in range(2):
        resolve("Rosa", desk.ask(courier(n)).ticket, "Slowcoach")
        desk.correct(courier(n), answers=["Swiftline"])
    assert "No expert is likely enough" in desk.ask(courier(2)).advice
    with later(180):
        assert desk.ask(courier(2)).expert == "Rosa"


def test_the_same_question_makes_one_ticket_but_two_peoples_own_make_two(desk, resolve):
    desk.expert_add("Rosa")
    wordings = (
        "Who is the approver of Gold?",
        "who is the approver of gold",
        "Who is Gold's approver?",
    )
    assert [desk.ask(text).ticket for text in wordings] == [1, 1, 1]
    assert desk.ask(wordings[0], choices=["Al", "Ed"]).ticket == 2
    for ticket, person in enumerate(["Ana", "Bo"], 3):
        with desk.acting_as(person):
            assert desk.ask("Who is my manager?").ticket == ticket
    resolve("Rosa", 3, "Cy")
    for person, values in ("Ana", ("Cy",)), ("Bo", ()), ("Rosa", ()):
        with desk.acting_as(person):
            assert desk.ask("Who is my manager?").values == values


@pytest.mark.parametrize(
    "options",
    [
        {"assume": ["Ana is tall."]},
        {"without": [1]},
        {"on": "2020-01-01"},
        {"via": "proof"},
        {"whole": True},
    ],
)
def test_only_a_plain_question_opens_a_ticket(desk, options):
    desk.expert_add("Rosa")
    assert desk.ask(courier(1), **options).status == "abstained" and not desk.queue()


def test_deferring_adds_no_artifact_and_no_change(desk):
    desk.expert_add("Rosa")
    before = desk.list(), desk.history()
    assert desk.ask(courier(1)).to_dict()["ticket"] == desk.explain(courier(1)).ticket == 1
    assert (desk.list(), desk.history()) == before


def test_a_bank_that_cannot_be_written_abstains_and_says_why(desk):
    desk.expert_add("Rosa")
    desk._bank._sql.execute("PRAGMA query_only = ON")
    outcome = desk.ask(courier(1))
    assert outcome.status == "abstained" and desk.location in outcome.warning
    assert desk.queue() == ()


@pytest.mark.parametrize(
    ("act", "said"),
    [
        (lambda r: r.expert_add("Rosa", capacity=-1), "whole number"),
        (lambda r: r.expert_add("Rosa", cost=float("nan")), "from 0 up"),
        (lambda r: r.expert_add(" "), "empty"),
        (lambda r: r.expert_remove("Rossa"), "Did you mean Rosa"),
        (lambda r: r.expert_away("Rosa", until="2001-01-01"), "later day"),
        (lambda r: r.expert_away("Rosa", until="soon"), "until"),
        (lambda r: r.queue(expert="Nobody"), "no expert"),
    ],
)
def test_bad_input_changes_nothing(desk, act, said):
    desk.expert_add("Rosa")
    before = desk.history()
    with pytest.raises(ReasonerError, match=said):
        act(desk)
    assert desk.history() == before


def test_votes_weighed_by_learned_skill_beat_the_majority():
    chance, skills = random.Random(0), {"a": 0.97, "b": 0.9} | dict.fromkeys("cdefg", 0.55)
    votes = {
        n: {e: chance.random() < skills[e] for e in chance.sample([*skills], 5)} for n in range(300)
    }
    found = consensus(votes, {})
    weighed = sum(own.get(True, 0) > 0.5 for own in found.beliefs.values())
    assert weighed > sum(sum(own.values()) > 2 for own in votes.values()) + 15
    assert found.skills == pytest.approx(skills, abs=0.1)
