import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoner import Reasoner, ReasonerError, models
from reasoner.logic.credible import Clause, most_credible
from reasoner.logic.limits import Budget

PENNY = "Can a magnet pick up a penny?"


def beliefs_in(outcome):
    return {step.belief: step.text for step in outcome.rationale.walk() if step.belief}


class Opinionated:
    """Believes all that it says, and takes two premises to show anything."""

    is_strong = False

    def __init__(self, reasons):
        self.reasons = reasons

    def choose(self, prompt, options):
        if len(options) == 3:
            return [0.9, 0.1, 0] if prompt.partition("\n")[0].count(".") > 1 else [0, 1, 0]
        return [0.2, 0.8] if "cheese" in prompt else [0.8, 0.2]

    def choose_each(self, prompts, options):
        return [self.choose(prompt, options) for prompt in prompts]

    def write(self, prompt, longest=32):
        return self.reasons.get(prompt.rpartition(": ")[2], ""), 1.0


@pytest.fixture
def opinionated(monkeypatch):
    reasons = {
        "A magnet can pick up a penny.": "A penny is a metal thing. The moon is made of cheese. "
        "Metal things are magnetic. So the answer is yes.",
        "A penny is a metal thing.": "A penny is a coin. Coins are struck from alloys.",
        "Metal things are magnetic.": "Tuesday is a weekday.",
    }
    model = Opinionated(reasons)
    monkeypatch.setattr(models, "language_model", lambda _: model)


def outline(step):
    return {step.text: [outline(each) for each in step.because]} if step.because else step.text


def test_a_guess_is_a_tree_of_the_premises_that_pass_their_checks(reasoner, opinionated):
    outcome = reasoner.ask(PENNY, guess=True)
    assert (outcome.values, outcome.basis, outcome.cites) == (("yes",), "model", ())
    assert outline(outcome.rationale) == {
        "A magnet can pick up a penny.": [
            {"A penny is a metal thing.": ["A penny is a coin.", "Coins are struck from alloys."]},
            "Metal things are magnetic.",
        ]
    }
    assert len(beliefs_in(outcome)) == 5 and reasoner.list() == ()


def test_a_premise_that_was_taught_is_cited_and_one_that_was_denied_is_dropped(
    reasoner, taught, opinionated
):
    ids = taught("A penny is a coin.")
    assert reasoner.ask(PENNY, guess=True).cites == ids
    reasoner.teach("Metal things are not magnetic.")
    assert "Metal things are magnetic." not in beliefs_in(reasoner.ask(PENNY, guess=True)).values()


def test_a_rejected_premise_is_not_used_again_until_that_is_forgotten(reasoner, opinionated):
    outcome = reasoner.ask(PENNY, guess=True)
    premise = outcome.rationale.because[-1]
    change = reasoner.correct(PENNY, wrong=[premise.belief])
    assert [entry.kind for entry in change.added] == ["rejection"]
    assert premise.belief not in beliefs_in(change.outcome)
    asked = reasoner.ask("Are metal things magnetic?", guess=True)
    assert (asked.values, asked.cites) == (("no",), (change.added[0].id,))
    reasoner.forget(change.added[0].id)
    assert reasoner.ask(PENNY, guess=True) == outcome


def test_a_lesson_changes_the_answer_and_leaves_other_things_alone(reasoner):
    because = ["Pennies are made of copper.", "Magnets do not attract copper."]
    change = reasoner.correct(PENNY, because=because)
    ids = tuple(entry.id for entry in change.added)
    assert (change.outcome.values, change.outcome.cites) == (("no",), ids)
    assert reasoner.ask("Can a magnet pick up an iron nail?").values == ()


def test_rejecting_the_answer_itself_gives_the_next(reasoner):
    asked = {"question": "Which of these is a fruit?", "choices": ["an apple", "a hammer"]}
    first = reasoner.ask(**asked, guess=True)
    change = reasoner.correct(**asked, wrong=[first.rationale.belief])
    assert first.values[0] not in change.outcome.values


@pytest.mark.parametrize(("id", "message"), [("b000000", "no belief b000000"), ("x1", "not an id")])
def test_an_id_that_names_no_belief_changes_nothing(reasoner, id, message):
    with pytest.raises(ReasonerError, match=message):
        reasoner.correct("Is grass green?", wrong=[id], because=["Grass is green."])
    assert reasoner.list() == ()


def test_a_belief_gives_way_to_a_taught_fact_and_says_why(reasoner, taught):
    question = "Is a horse an animal?"
    assert reasoner.beliefs(question)[0].value == "yes"
    [fact] = taught("Every horse is a toy.")
    [tie] = taught("If something is a toy, then it is not an animal.", weight=50)
    asked, consulted, *_ = reasoner.beliefs(question)
    assert (asked.value, asked.flipped, asked.credence > 0.5) == ("no", True, True)
    assert (consulted.question, consulted.credence) == ("Is a horse a toy?", None)
    outcome = reasoner.ask(question, guess=True)
    assert (outcome.values, outcome.cites) == (("no",), (fact, tie))
    assert reasoner.ask(question, via="proof").reason == "unknown"
    assert reasoner.beliefs("Is a horse not an animal?")[0].value == "yes"


def test_a_belief_can_be_rejected_by_its_words_and_is_then_no_guess(reasoner):
    asked = {"question": "Which of these is a fruit?", "choices": ["an apple", "a pear", "a saw"]}
    [first] = reasoner.ask(**asked).guess
    reasoner.correct(**asked, wrong=[f"{first} is a fruit."])
    assert reasoner.ask(**asked).guess != (first,)


@pytest.mark.parametrize("denial", ["has no fur", "does not have fur", "never has fur"])
def test_every_wording_of_a_denial_constrains(reasoner, opinionated, denial):
    reasoner.teach("Every newt is an amphibian.")
    reasoner.teach(f"If something is an amphibian, then it {denial}.", weight=50)
    held = reasoner.beliefs("Does a newt have fur?", "Does a newt have no fur?")
    assert [belief.value for belief in held[:2]] == ["no", "yes"]


def test_a_light_constraint_gives_way_to_a_firm_belief(reasoner):
    reasoner.teach("Every horse is a toy.")
    reasoner.teach("Toys are not animals.", weight=0.1)
    asked, *_ = reasoner.beliefs("Is a horse an animal?")
    assert (asked.value, asked.flipped) == ("yes", False)


def test_ordinary_rules_constrain_beliefs_too(reasoner, opinionated):
    questions = ["Is a horse an animal?", "Is a horse a mammal?"]
    assert [belief.value for belief in reasoner.beliefs(*questions)] == ["yes", "yes"]
    reasoner.teach("No mammal is an animal.")
    assert sorted(belief.value for belief in reasoner.beliefs(*questions)) == ["no", "yes"]


@pytest.mark.parametrize(
    ("text", "weight", "message"),
    [
        ("Ana is tall.", 1, "not a constraint"),
        ("If something is a bird, then it flies unless it is hurt.", 1, "not a constraint"),
        ("Birds fly.", 0, "from 0.1 to 100"),
        ("Birds fly.", math.nan, "from 0.1 to 100"),
    ],
)
def test_a_bad_constraint_is_refused(reasoner, text, weight, message):
    with pytest.raises(ReasonerError, match=message):
        reasoner.teach(text, weight=weight)


def test_constraints_and_rejections_survive_a_backup(reasoner, tmp_path):
    reasoner.teach("If something has gills and can swim, then it is not a bird.", weight=0.7)
    guess = reasoner.ask("Is grass green?", guess=True)
    reasoner.correct("Is grass green?", wrong=[guess.rationale.belief])
    reasoner.export(path := tmp_path / "bank.jsonl")
    with Reasoner.open() as restored:
        restored.load(path)
        assert [(e.kind, e.reading) for e in restored.list()] == [
            (
                "constraint",
                "If something has gills and can swim, then it is not a bird (weight 0.7).",
            ),
            ("rejection", f'The model is wrong to believe "{guess.rationale.text}"'),
        ]


ways = st.lists(st.tuples(st.integers(0, 4), st.booleans()), min_size=1, max_size=3).map(tuple)


@given(
    st.lists(st.integers(-9, 9), min_size=5, max_size=5),
    st.dictionaries(st.integers(0, 4), st.booleans(), max_size=2),
    st.lists(st.builds(Clause, ways, st.integers(1, 9)), max_size=8),
)
def test_no_set_of_beliefs_is_more_credible_than_the_one_found(leanings, fixed, clauses):
    def cost(values):
        given_up = (abs(w) for w, held in zip(leanings, values, strict=True) if (w > 0) != held)
        return sum(given_up) + sum(clause.weight for clause in clauses if not clause.holds(values))

    every = itertools.product((False, True), repeat=5)
    allowed = [v for v in every if all(v[n] == value for n, value in fixed.items())]
    found = tuple(most_credible(leanings, fixed, clauses, Budget(10, 100)))
    assert found in allowed and cost(found) == min(map(cost, allowed))
