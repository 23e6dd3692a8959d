import pytest

from reasoner import ReasonerError


def test_the_fact_that_settles_most_questions_comes_first(reasoner):
    reasoner.teach(
        "A claim needs approval if its amount is more than 5,000.",
        "A claim is large if its amount is more than 900.",
        "Anyone who is trained and insured may drive.",
        "C-1 and C-2 are claims.",
    )
    for question in (
        *["Does C-2 need approval?", "Does C-1 need approval?", "Is C-1 large?"],
        *["What is the amount of C-1?", "May Ana drive?", "Is Bo trained?"],
    ):
        reasoner.ask(question)
    reasoner.teach("Bo is trained.")
    assert [(gap.question, gap.settles, gap.helps) for gap in reasoner.suggest().facts] == [
        ("What is the amount of C-1?", 3, 0),
        ("What is the amount of C-2?", 1, 0),
        ("Is it true that Ana is trained?", 0, 1),
        ("Is it true that Ana is insured?", 0, 1),
    ]


@pytest.fixture
def towns(reasoner, write):
    """Whoever has a stated country has their town's, but for one."""
    rows = [f"T-{n}\tregion\tR-{n % 7}" for n in range(30)]
    rows += [f"P-{n}\ttown\tT-{n}" for n in range(30)]
    rows += [f"P-{n}\thomeland\tR-{n % 7 if n else 5}" for n in range(26)]
    reasoner.load(write("towns.tsv", "\n".join(["subject\trelation\tobject", *rows])))


def test_a_rule_is_proposed_with_its_evidence_and_added_only_when_accepted(reasoner, answer, towns):
    before = reasoner.list()
    [rule] = [each for each in reasoner.suggest().rules if each.new]
    assert (rule.support, rule.against, rule.new) == (25, 1, 4)
    assert rule.counterexamples == ("P-0's homeland is R-5.",) and "normally" in rule.text
    assert reasoner.list() == before and answer("What is the homeland of P-29?") == "unknown"
    assert [entry.text for entry in reasoner.accept(rule.id).added] == [rule.text]
    assert answer("What is the homeland of P-29?") == ["R-1"]
    assert rule.text not in [each.text for each in reasoner.suggest().rules]
    with pytest.raises(ReasonerError, match="is proposed now"):
        reasoner.accept(rule.id)


def test_rules_are_found_in_lessons_and_not_in_chance(reasoner):
    reasoner.teach(
        *(f"P-{n} is a nurse." for n in range(5)), *(f"P-{n} is insured." for n in range(4))
    )
    reasoner.teach(
        *(f"Q-{n} is insured." for n in range(9)), *(f"P-{n} likes D-{n % 2}." for n in range(5))
    )
    assert [rule.text for rule in reasoner.suggest().rules if "likes" not in rule.text] == [
        "Nurses are normally insured."
    ]
    assert not any("likes" in rule.text.partition("then")[2] for rule in reasoner.suggest().rules)
