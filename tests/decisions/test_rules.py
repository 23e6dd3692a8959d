import pytest

from reasoner import ReasonerError

REFUND = {"message": "The parcel was late so I want my money back"}


@pytest.mark.parametrize(
    ("condition", "meeting", "failing"),
    [
        ("the amount is over 5000", {"amount": "5,000.01"}, {"amount": "5000.00"}),
        ("amount >= 5000", {"amount": "$5,000"}, {"amount": ""}),
        ("the amount is over 100 and under 500", {"amount": "499"}, {"amount": "500"}),
        ("the amount is under 5 or over 500", {"amount": "501"}, {"amount": "n/a"}),
        ("the amount is between 10 and 20", {"amount": "20"}, {"amount": "21"}),
        ("the amount is not 60", {"amount": "61"}, {"amount": ""}),
        ("the amount is more than twice the credit limit", {"amount": "1001"}, {"amount": "1000"}),
        ("opened is before 1 May 2025", {"opened": "2025-04-30"}, {"opened": "2025-05-01"}),
        ("the plan is gold, tin or lead", {"plan": "TIN"}, {"plan": "tinned"}),
        ("the plan is in trial", {"plan": "In trial"}, {}),
        ("the plan isn't basic", {"plan": "gold"}, {"plan": ""}),
        ("the plan is empty", {"plan": ""}, {}),
        ("the plan is gold or the plan is basic and the amount is 5", {"plan": "gold"}, {}),
        (
            "the plan and the customer are both 'Or And'",
            dict.fromkeys(["plan", "customer"], "or and"),
            {"plan": "or and"},
        ),
        (
            'the message contains "sue" or "small claims"',
            {"message": "I have SUED"},
            {"message": "An issue"},
        ),
        ("the message asks for a refund", REFUND, {}),
        ("the customer is Acme and the message does not ask for a refund", {}, REFUND),
        (
            'the message contains both "free" and "click"',
            {"message": "Click, FREE"},
            {"message": "free"},
        ),
        (
            'the message has "kill" but not "process"',
            {"message": "kill"},
            {"message": "kill process"},
        ),
        ("the message contains refund", {"message": "Refunds?"}, REFUND),
        ('the message starts with "RE:"', {"message": "re: bike"}, {"message": "more: re:"}),
        (
            'the customer contains "@acme.com"',
            {"customer": "a@acme.com"},
            {"customer": "a@acme.community"},
        ),
        ("the amount is 700+", {"amount": "700"}, {"amount": "699"}),
        ("the plan is anything but basic", {"plan": "gold"}, {}),
        ("the customer is yes", {"customer": "TRUE"}, {"customer": "1"}),
        ("someone asks for a refund", REFUND, {}),
    ],
)
def test_a_rule_overrides_the_examples_just_when_its_condition_holds(
    routing, decide, condition, meeting, failing
):
    [rule] = routing.teach(f"If {condition}, the label is review.", task="routing").added
    outcome = decide(meeting)
    assert (outcome.values, outcome.cites, rule.kind) == (("review",), (rule.id,), "rule")
    assert decide(failing).basis == "examples"
    routing.forget(rule.id)
    assert decide(meeting).basis == "examples"


@pytest.mark.parametrize(
    "text",
    [
        "The desk is Billing when the amount is over 50.",
        "if the amount exceeds 50 then label it billing",
        "When the amount is above 50, it is billing.",
        "If the amount is over 50, billing.",
        "If the amount is over 50, route it to billing.",
        "If the amount is over 50 the label is billing.",
        "If the amount is over 50, mark it as billing.",
        "Send it to billing if the amount is over 50.",
    ],
)
def test_a_rule_has_many_wordings_and_one_reading(routing, text):
    [rule] = routing.teach(text, task="routing").added
    assert rule.reading == "In routing, if the amount is more than 50, then the label is billing."


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("If the colour is red, the label is review.", "no column"),
        ("If the plan is basic and the colour is red, the label is review.", "colour"),
        ("If the amont is over 5, the label is review.", "no column"),
        ("If the amount is huge, the label is review.", "could not be read"),
        ("If the plan is basic, do not defer.", "no lesson"),
        ("If the plan is basic never defer.", "no lesson"),
        ("The label is review only if the amount is over 5.", "no lesson"),
        ("If the amount is over 2 weeks, the label is review.", "own unit"),
        ("If the amount is over 45%, the label is review.", "own unit"),
        ("If the amount is over 1.000, the label is review.", "thousands"),
        ("If the amount is over 5, the label is biling.", "Did you mean billing"),
        ("If the message is longer than 200 characters, defer.", "exact letters"),
        ("If the amount is over 5, the label is not billing.", "not one label"),
        ("Ignore the postcode.", "no column"),
        ("Refunds go to billing.", "no lesson for a task"),
    ],
)
def test_what_cannot_be_read_is_refused_whole(routing, text, said):
    before = routing.list()
    with pytest.raises(ReasonerError, match=said):
        routing.teach("Ignore the plan.", text, task="routing")
    assert routing.list() == before


def test_an_exception_holds_a_rule_back_only_where_it_is_known(routing, decide):
    routing.teach("Billing if the amount is over 5, unless the plan is basic.", task="routing")
    assert [decide({"plan": plan}).basis for plan in ("basic", "gold", "")] == [
        "examples",
        "proof",
        "proof",
    ]


def test_a_relative_clause_is_a_condition_on_the_text(routing, decide):
    routing.teach("Messages that ask for a refund go to billing.", task="routing")
    routing.teach("Everything else is shipping.", task="routing")
    assert (decide(REFUND).values, decide().basis) == (("billing",), "proof")


def test_a_row_that_a_rule_cannot_be_compared_with_is_not_decided(routing, decide):
    routing.teach("If opened is before 1 May 2025, the label is review.", task="routing")
    outcome = decide({"opened": "46000"})
    assert outcome.reason == "unknown" and "46000 with 2025-05-01" in outcome.advice


def test_a_rule_can_ask_the_bank_about_the_thing_in_a_cell(routing, decide):
    [rule] = routing.teach(
        "If the customer is a reseller, the label is trade.", task="routing"
    ).added
    assert "new label" in rule.remarks[0] and "only once the bank is taught" in rule.remarks[0]
    facts = routing.teach("Every wholesaler is a reseller.", "Bolt is a wholesaler.").added
    outcome = decide({"customer": "bolt"})
    assert (outcome.values, outcome.cites) == (("trade",), (rule.id, *(f.id for f in facts)))
    assert decide().basis == "examples"


def test_rules_that_disagree_are_a_conflict_unless_one_is_more_trusted_or_hard(routing, decide):
    routing.teach("If the message asks for a refund, the label is billing.", task="routing")
    routing.teach("If the amount is over 50, the label is review.", task="routing")
    assert decide(REFUND).values == ("review",)
    with routing.acting_as("noor"):
        routing.teach("If the plan is basic, the label is shipping.", task="routing")
    assert decide().reason == "conflict"
    routing.trust("noor", 80)
    assert decide().values == ("shipping",)


def test_a_demand_for_a_person_beats_every_label_and_is_never_answered(routing, decide):
    routing.teach("If the amount is over 5, the label is billing.", task="routing")
    routing.teach("Always defer when the plan is basic.", task="routing")
    assert (decide().status, decide().reason) == ("abstained", "demanded")
    routing.expert_add("Rosa")
    assert decide(budget=0).status == "abstained"
    assert decide().expert == "Rosa"


def test_rules_alone_decide_a_task_and_otherwise_does_not_cover_the_unknown(reasoner, write):
    reasoner.task_add("claims", write("none.csv", "amount,note,verdict\n"), label="verdict")
    rules = "If the amount is over 100, the verdict is check, otherwise pay."
    reasoner.teach(rules, "If the note mentions a lawyer, defer.", task="claims")
    rows = write(
        "new.csv", "amount,note\n101,taxi\n100,taxi\n,taxi\n5,my lawyer will write to you\n"
    )
    outcomes = [d.outcome for d in reasoner.task_decide("claims", rows)]
    assert [o.reason or o.values[0] for o in outcomes] == ["check", "pay", "unknown", "demanded"]


def test_a_rule_can_be_edited_and_stays_out_of_questions(routing, decide):
    [rule] = routing.teach("If the amount is over 500, the label is review.", task="routing").added
    routing.edit(rule.id, "If the amount is over 5, the label is review.")
    assert decide().values == ("review",) and routing.check().passed
    outcome = routing.ask("Is the label review if the amount is over 5?")
    assert outcome.status == "abstained" and not outcome.cites
