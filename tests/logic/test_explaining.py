import pytest

from reasoner import ReasonerError


def told(step):
    return " ".join([step.text, *map(told, step.because)])


def ids(change):
    return tuple(entry.id for entry in change.added)


def test_a_proof_cites_what_it_needs_and_nothing_else(reasoner):
    needed = ids(
        reasoner.teach("Checkout is a public service.", "Every public service is critical.")
    )
    reasoner.teach("Ledger is a public service.", "Checkout is old.")
    outcome = reasoner.ask("Is Checkout critical?")
    assert (outcome.basis, outcome.cites) == ("proof", needed)
    assert outcome.rationale.artifact == needed[-1]
    assert {step.artifact for step in outcome.rationale.because} == set(needed[:-1])


def test_a_proof_shows_what_blocked_an_exception(reasoner):
    taught = reasoner.teach(
        "Employees get a bonus unless they are suspended.",
        "Anyone who is late is suspended unless they are excused.",
        "Ana is an employee. Ana is excused.",
    )
    reasoner.teach("Ana is late.")
    outcome = reasoner.ask("Does Ana get a bonus?")
    assert (outcome.values, outcome.cites) == (("yes",), ids(taught))
    assert "Ana is excused" in told(outcome.rationale)


def test_what_was_outranked_is_shown_but_not_cited(reasoner):
    [general] = ids(reasoner.teach("Birds fly."))
    reasoner.teach("Pingu is a bird. Pingu does not fly.")
    outcome = reasoner.ask("Does Pingu fly?")
    assert general not in outcome.cites
    assert [(step.artifact, step.role) for step in outcome.rationale.because] == [
        (general, "outranked")
    ]


def test_a_proof_goes_through_counting_and_comparison(reasoner):
    taught = reasoner.teach(
        "Anyone who speaks at least 2 languages is fluent.",
        "Ana speaks Urdu and Thai. Urdu and Thai are languages.",
    )
    outcome = reasoner.ask("Is Ana fluent?")
    assert outcome.cites == ids(taught)
    assert "2 is at least 2" in told(outcome.rationale)


def test_why_not_names_the_failed_comparison_and_offers_the_no(reasoner):
    reasoner.teach(
        "A claim needs approval if its amount is more than 5,000.",
        "C-1 is a claim. Its amount is 5000.",
    )
    outcome = reasoner.explain("Does C-1 need approval?")
    assert (outcome.reason, outcome.guess, outcome.cites) == ("unknown", ("no",), ())
    assert "5000 is not more than 5000" in told(outcome.rationale)
    reasoner.teach(outcome.advice.split('"')[1], strict=True)
    assert reasoner.ask("Does C-1 need approval?").values == ("no",)


def test_why_not_names_the_least_that_would_have_to_be_taught(reasoner):
    reasoner.teach(
        "Anyone who is trained, insured and vetted may drive.",
        "Anyone who is licensed and sober may drive.",
        "Ana is sober.",
    )
    outcome = reasoner.explain("May Ana drive?")
    assert outcome.guess == ()
    assert outcome.advice.endswith('It would follow from "Ana is licensed."')


def test_why_a_value_is_missing_names_the_exception(reasoner):
    reasoner.teach(
        "Tenants pay rent unless they are exempt.", "Ana and Bo are tenants. Bo is exempt."
    )
    outcome = reasoner.explain("Who pays rent?", missing="bo")
    assert outcome.values == ("Ana",)
    assert "Bo is exempt" in told(outcome.rationale)


def test_a_what_if_stores_nothing(reasoner, answer):
    _, late = ids(reasoner.teach("Anyone who is late pays a fine.", "Ana is late."))
    before = reasoner.history()
    assert answer("Who pays a fine?", assume=["Bo is late. Ana is not late."]) == ["Bo"]
    assert answer("Who pays a fine?", without=[late]) == "unknown"
    assert answer("Who pays a fine?") == ["Ana"]
    assert reasoner.history() == before
    with pytest.raises(ReasonerError, match="999"):
        reasoner.ask("Who pays a fine?", without=[999])


def test_a_conflict_cites_both_sides_and_stays_local(reasoner, answer):
    rule = ids(reasoner.teach("No sedative is safe.", "Somna is a sedative."))
    reasoner.teach("Nocta is a sedative.")
    reasoner.author = "noor"
    claim = ids(reasoner.teach("Somna is safe."))
    outcome = reasoner.ask("Is Somna safe?")
    assert (outcome.reason, outcome.cites) == ("conflict", rule + claim)
    assert answer("Is Nocta safe?") == ["no"]
    assert answer("Is Somna a sedative?") == ["yes"]


def test_a_closed_world_makes_the_unproved_false_unless_a_note_bears_on_it(reasoner, answer):
    reasoner.configure(world="closed")
    reasoner.teach("Ana and Bo are nurses. Ana is remote.")
    assert answer("Is Bo remote?") == ["no"]
    assert answer("Which nurses are not remote?") == ["Bo"]
    reasoner.teach("Bo, as far as anyone can tell, is remote.")
    assert answer("Is Bo remote?", via="proof") == "unknown"


def test_a_long_chain_is_proved_and_printed(reasoner):
    links = " ".join(f"feeds(n{n}, n{n + 1})." for n in range(600))
    reasoner.teach(f"{links} wet(n0). wet(Y) :- wet(X), feeds(X, Y).", logic=True)
    reasoner.teach('"Feeds" is transitive.')
    assert len(reasoner.ask("Does n0 feed n600?").cites) == 601
    outcome = reasoner.ask("Is n60 wet?")
    assert outcome.to_dict()["values"] == ["yes"]


@pytest.mark.parametrize(
    "question",
    [
        "Which nurses have a salary over 100.5?",
        "What is the average salary of all nurses?",
        "Which nurse has the highest salary?",
        "Who has more than 1 child?",
        "Who gave a book to Bo in 2020?",
        "Does Ana own a dog?",
        "Which nurses are tall or own a dog?",
    ],
)
def test_a_questions_program_gives_the_same_answer(reasoner, question):
    reasoner.teach(
        "Ana and Bo are nurses. Ana's salary is 101. Bo's salary is 100. Ana has 2 children."
    )
    reasoner.teach("Ana gave Bo a book on 3 May 2020. Ana owns a dog. Bo is tall.")
    english = reasoner.explain(question)
    assert english.values
    assert set(reasoner.ask(english.program, logic=True).values) == set(english.values)


def test_an_edited_program_can_be_asked(reasoner, answer):
    reasoner.teach("Ana's salary is 101. Bo's salary is 100.")
    program = reasoner.explain("Who has a salary over 100?").program
    assert answer(program.replace(">", ">="), logic=True) == ["Ana", "Bo"]
    with pytest.raises(ReasonerError, match="must derive answer"):
        reasoner.ask("rich(X) :- salary(X, _).", logic=True)
