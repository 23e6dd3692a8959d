RULE = "If something is corrosive, it needs a yellow tag."
NOTE = "Wear gloves, whatever you do, because Kalidex is corrosive."
QUESTION = "Does Kalidex need a yellow tag?"


def test_a_note_meets_a_rules_condition_and_the_proof_says_so(reasoner, taught):
    ids = taught(RULE, NOTE)
    outcome = reasoner.ask(QUESTION)
    assert (outcome.values, outcome.basis, outcome.cites) == (("yes",), "text", ids)
    [read] = [step for step in outcome.rationale.walk() if step.role == "read"]
    assert (read.text, read.because[0].artifact) == ("Kalidex is corrosive.", ids[1])
    assert outcome.confidence <= read.confidence
    assert reasoner.ask(QUESTION, via="proof").reason == "unknown"
    assert reasoner.ask("Does Kalidax need a yellow tag?").reason == "unknown"


def test_a_note_that_denies_or_doubts_the_condition_does_not(reasoner):
    reasoner.teach(RULE, "Despite its smell, Kalidex is not corrosive.")
    reasoner.teach("I keep wondering whether Zentol is corrosive.")
    assert reasoner.ask(QUESTION).reason == "unknown"
    assert reasoner.ask("Does Zentol need a yellow tag?").reason == "unknown"


def test_notes_that_disagree_on_the_condition_are_a_conflict(reasoner, taught):
    ids = taught(RULE, NOTE, "Despite its smell, Kalidex is not corrosive.")
    outcome = reasoner.ask(QUESTION)
    assert outcome.reason == "conflict" and set(ids[1:]) <= set(outcome.cites)


def test_a_stated_fact_has_the_first_word(reasoner):
    reasoner.teach(RULE, NOTE, "Kalidex is not corrosive.")
    assert reasoner.ask(QUESTION).values == ()


def test_notes_meet_one_condition_after_another_and_give_values(reasoner, taught):
    ids = taught(
        "If someone is certified and their age is over 30, they can drive the crane.",
        "Despite the rumours, Ines is certified.",
        "Despite her looks, the age of Ines is 41.",
    )
    outcome = reasoner.ask("Can Ines drive the crane?")
    assert (outcome.values, outcome.cites) == (("yes",), ids)


def test_a_list_takes_in_what_a_note_adds(reasoner, answer):
    reasoner.teach(RULE, NOTE, "Zentol is corrosive.")
    assert answer("What needs a yellow tag?") == ["Kalidex", "Zentol"]


def test_an_exception_in_a_note_is_a_conflict(reasoner, taught):
    ids = taught(
        "Every member can vote unless they are suspended.",
        "Tobias is a member.",
        "Despite his protests, Tobias is suspended.",
    )
    outcome = reasoner.ask("Can Tobias vote?")
    assert (outcome.reason, outcome.cites) == ("conflict", ids)


def test_a_closed_world_no_gives_way_to_a_note(reasoner, answer):
    reasoner.configure(world="closed")
    reasoner.teach(RULE, NOTE, "Zentol is a solvent.")
    assert answer(QUESTION) == ["yes"]
    assert answer("Does Zentol need a yellow tag?") == ["no"]


def test_a_belief_meets_a_condition_only_when_guessing(reasoner, taught):
    ids = taught("If something is an animal, it needs a warm pen.")
    question = "Does a horse need a warm pen?"
    assert reasoner.ask(question).values == ()
    outcome = reasoner.ask(question, guess=True)
    assert (outcome.values, outcome.basis, outcome.cites) == (("yes",), "model", ids)
    [held] = [step for step in outcome.rationale.walk() if step.belief]
    assert "animal" in held.text and outcome.confidence <= held.confidence
    assert reasoner.correct(question, wrong=[held.belief]).outcome.values == ()


def test_the_gist_of_loose_sentences_is_only_a_guess(reasoner, taught):
    ids = taught(
        "Despite the rumours, Ines is strong and calm.",
        "It has long been known that whoever is strong and calm must, in the end, be brave.",
    )
    reasoner.teach("Despite the rumours, Tobias is strong.")
    outcome = reasoner.ask("Ines is brave.")
    assert (outcome.values or outcome.guess, outcome.cites) == (("yes",), ids)
    unmet = reasoner.ask("Tobias is brave.")
    assert unmet.values == () and ids[1] not in unmet.cites


def test_the_gist_leaves_out_no_condition_that_the_bank_can_check(reasoner, answer):
    reasoner.configure(world="closed")
    reasoner.teach("If someone is senior and works in Sales, they are eligible.", NOTE)
    reasoner.teach("Ines is senior.", "Tobias works in Sales.")
    assert answer("Is Ines eligible?") == ["no"]
