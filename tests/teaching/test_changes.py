import pytest

from reasoner import ReasonerError


def ids(entries):
    return [entry.id for entry in entries]


def test_a_repeated_lesson_adds_nothing_but_another_person_adds_their_own(reasoner):
    lessons = "Ana is remote.", "Nurses wear badges.", "Mind the gap, whatever you do."
    assert len(reasoner.teach(*lessons).added) == 3
    assert reasoner.teach(*lessons, "ana is remote").added == ()
    reasoner.author = "noor"
    assert len(reasoner.teach(*lessons).added) == 3


def test_a_newer_sole_value_hides_the_older_until_it_is_forgotten(reasoner, answer):
    old = reasoner.teach("The manager of Ana is Bo.").added
    change = reasoner.teach("The manager of Ana is Cy.")
    assert ids(change.hidden) == ids(old)
    assert answer("Is the manager of Ana Bo?") == ["no"]
    assert ids(reasoner.forget(*ids(change.added)).restored) == ids(old)
    assert answer("Who is the manager of Ana?") == ["Bo"]


def test_a_hidden_lesson_can_be_taught_again(reasoner, answer):
    for name in "Bo", "Cy", "Bo":
        reasoner.teach(f"The manager of Ana is {name}.")
    assert answer("Who is the manager of Ana?") == ["Bo"]


def test_values_add_up_unless_replaced(reasoner, answer):
    reasoner.teach("Ana uses Gantry.", "Ana uses Sprocket.", "Bo uses Gantry.")
    assert answer("What does Ana use?") == ["Gantry", "Sprocket"]
    reasoner.teach("Ana uses Larch and Juniper.", replace=True)
    assert answer("What does Ana use?") == ["Juniper", "Larch"]
    assert answer("What does Bo use?") == ["Gantry"]


def test_replacing_a_passive_replaces_the_value_of_its_own_subject(reasoner, answer):
    reasoner.teach("Ana wrote Ledger and Diary.", "Bo wrote Letters.")
    reasoner.teach("Diary was written by Bo.", replace=True)
    assert answer("Who wrote Diary?") == ["Bo"]
    assert answer("What did Bo write?") == ["Diary", "Letters"]


def test_equals_conflict_and_a_person_outranks_a_file(reasoner, answer, write):
    reasoner.load(write("staff.csv", "name,team\nAna,Sales\n"))
    mine = reasoner.teach("The team of Ana is Legal.").added
    assert answer("What is the team of Ana?") == ["Legal"]
    reasoner.author = "noor"
    change = reasoner.teach("The team of Ana is Audit.")
    assert [ids(conflict.artifacts) for conflict in change.conflicts] == [ids(mine + change.added)]
    assert answer("What is the team of Ana?") == "conflict"


def test_forgetting_one_fact_of_a_sentence_leaves_none_of_its_words(reasoner):
    ana, _ = reasoner.teach("Ana and Bo are nurses.").added
    reasoner.forget(ana.id)
    assert [entry.text for entry in reasoner.list()] == ["Bo is a nurse."]


def test_a_correction_that_reasoning_reproduces_lets_later_changes_through(reasoner, answer):
    reasoner.teach("Birds fly.", "Pingu and Skipper are penguins.", "Every penguin is a bird.")
    change = reasoner.correct("Can Pingu fly?", answers=["no"], because=["Penguins cannot fly."])
    assert (change.outcome.values, change.outcome.basis) == (("no",), "proof")
    assert answer("Can Skipper fly?") == ["no"]
    reasoner.teach("Pingu can fly.")
    assert answer("Can Pingu fly?") == ["yes"]


def test_a_correction_that_nothing_reproduces_overrides_its_own_question(reasoner, answer):
    reasoner.teach("The author of Diary is Ana.", "The author of Ledger is Ana.")
    reasoner.correct("Who is the author of Diary?", answers=["Cy"])
    change = reasoner.correct("Who is the author of Diary?", answers=["Bo"])
    outcome = reasoner.ask("who is the author of diary")
    assert (outcome.values, outcome.basis, list(outcome.cites)) == (
        ("Bo",),
        "correction",
        ids(change.added),
    )
    assert answer("Who is the author of Ledger?") == ["Ana"]
    reasoner.forget(*outcome.cites)
    assert answer("Who is the author of Diary?") == ["Ana"]


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda r: r.teach("Bo is tall.", "  "), "empty"),
        (lambda r: r.teach("Bo is\0 tall."), "not text"),
        (lambda r: r.teach("Bo is tall. " * 10_000), "longer than"),
        (lambda r: r.teach("Bo is tall.", "Most things vary.", strict=True), "only be a note"),
        (lambda r: r.forget(1, 98765), "98765"),
        (lambda r: r.forget(10**30), "does not exist"),
        (lambda r: r.forget(source="nowhere"), "nowhere"),
        (lambda r: r.correct("Is Ana tall?"), "nothing to correct"),
        (lambda r: r.correct("Is Ana tall?", because=["Bo is tall."], wrong=[77]), "77"),
        (
            lambda r: r.correct("Which?", answers=["c"], choices=["a", "b"]),
            "not one of the choices",
        ),
        (lambda r: r.ask(""), "empty"),
        (lambda r: r.configure(world="flat"), "open or closed"),
        (lambda r: r.configure(threshold="nan"), "from 0 to 1"),
        (lambda r: r.configure(colour="red"), "no setting"),
    ],
)
def test_bad_input_gets_a_clear_error_and_changes_nothing(reasoner, act, message):
    reasoner.teach("Ana is tall.")
    before = reasoner.list(), reasoner.history()
    with pytest.raises(ReasonerError, match=message):
        act(reasoner)
    assert (reasoner.list(), reasoner.history()) == before
