import sqlite3
from contextlib import closing

import pytest

from reasoner import Reasoner, ReasonerError, models
from reasoner.settings import DEFAULT_ENCODER

GOGGLES = "The spare goggles, should anyone need them, are kept in the green cabinet."
BOTTLE = "Whatever its label may say, the blue bottle contains vinegar."
CUPBOARD = "Should the fume cupboard start rattling, call the caretaker straight away."
WHERE = {
    "question": "Where are the spare goggles kept?",
    "choices": ["under the sink", "in the green cabinet", "in the van"],
}


@pytest.fixture
def notes(reasoner):
    return {entry.text: entry.id for entry in reasoner.teach(GOGGLES, BOTTLE, CUPBOARD).added}


@pytest.mark.parametrize(
    ("asked", "value", "note"),
    [
        (WHERE, "in the green cabinet", GOGGLES),
        ({"question": "Does the blue bottle contain vinegar?"}, "yes", BOTTLE),
        (
            {"question": "Who should I call if the fume cupboard starts rattling?"},
            "caretaker",
            CUPBOARD,
        ),
    ],
)
def test_the_model_reads_a_note_and_cites_it_alone(reasoner, notes, asked, value, note):
    outcome = reasoner.ask(**asked)
    assert outcome.values[0].endswith(value)
    assert (outcome.basis, outcome.cites) == ("text", (notes[note],))


def test_a_forgotten_note_no_longer_answers(reasoner, notes):
    assert reasoner.ask(**WHERE).values
    reasoner.forget(notes[GOGGLES])
    outcome = reasoner.ask(**WHERE)
    assert (outcome.status, outcome.cites) == ("abstained", ())
    assert outcome.guess[0] in WHERE["choices"]
    assert "goggles, should" not in str(outcome.to_dict())


def test_the_models_own_belief_is_only_a_guess_unless_asked_for(reasoner, notes):
    asked = {"question": "Which of these is a fruit?", "choices": ["an apple", "a hammer"]}
    outcome = reasoner.ask(**asked)
    assert (outcome.reason, outcome.guess) == ("unknown", ("an apple",))
    reasoner.configure(threshold=0.5)
    outcome = reasoner.ask(**asked, guess=True)
    assert (outcome.values, outcome.basis, outcome.cites) == (("an apple",), "model", ())


def test_a_note_about_a_look_alike_is_no_evidence(reasoner):
    reasoner.teach("Velotrin, as the ward keeps forgetting, has to be stored in the fridge.")
    choices = ["in the safe", "in the fridge"]
    assert reasoner.ask("Where does Velotrin have to be stored?", choices=choices).values == (
        "in the fridge",
    )
    assert (
        reasoner.ask("Where does Velotrim have to be stored?", choices=choices).reason == "unknown"
    )


def test_via_model_reads_facts_in_force_and_shows_what_was_retrieved(reasoner, write):
    reasoner.load(write("books.csv", "title,author,shelf\nSalt Diary,Odile Marchetti,B-2\n"))
    [new] = reasoner.teach("The author of Salt Diary is Tobias Wren.").added
    outcome = reasoner.explain("Who is the author of Salt Diary?", via="model")
    assert (outcome.values, outcome.basis, outcome.cites) == (("Tobias Wren",), "text", (new.id,))
    assert any(
        step.role == "retrieved" and "B-2" in step.text for step in outcome.rationale.because
    )
    assert "Odile" not in str(outcome.to_dict())


def test_a_note_against_a_proof_is_a_conflict(reasoner):
    reasoner.configure(threshold=0.6)
    taught = reasoner.teach(
        "Every syrup is sweet.",
        "Tussavel is a syrup.",
        "Mind you, going by the label, Tussavel is not sweet.",
    )
    outcome = reasoner.ask("Is Tussavel sweet?")
    assert (outcome.reason, outcome.cites) == (
        "conflict",
        tuple(entry.id for entry in taught.added),
    )


def test_vectors_are_stored_once_computed(tmp_path, small_model):
    with Reasoner.open(path := tmp_path / "notes.bank") as reasoner:
        reasoner.configure(model=small_model)
        [first, _] = reasoner.teach(GOGGLES, BOTTLE).added
        reasoner.ask(**WHERE)
        reasoner.forget(first.id)
    with closing(sqlite3.connect(path)) as stored:
        assert stored.execute("SELECT artifact FROM vectors").fetchall() == [(first.id + 1,)]


def test_another_encoder_rebuilds_the_vectors(reasoner, notes):
    assert reasoner.ask(**WHERE).cites == (notes[GOGGLES],)
    reasoner.configure(encoder="sentence-transformers/all-MiniLM-L12-v2")
    assert reasoner.ask(**WHERE).cites == (notes[GOGGLES],)


def test_a_model_that_cannot_be_had_is_a_clear_error_while_proofs_work(reasoner, notes, tmp_path):
    reasoner.configure(model=tmp_path, encoder=tmp_path)
    reasoner.teach("Ana's department is Sales.", "If the team of A is Sales, then A is busy.")
    assert reasoner.ask("What is Ana's department?").values == ("Sales",)
    with pytest.raises(ReasonerError, match=r"cannot be loaded.*config encoder"):
        reasoner.ask(**WHERE)


def test_a_model_that_is_not_there_is_not_blamed_on_the_cache(command):
    models.encoder(DEFAULT_ENCODER)
    command("teach", GOGGLES)
    command("config", "model", "nobody/no-such-model")
    failed = command("ask", WHERE["question"], HF_HUB_OFFLINE="1")
    assert failed.returncode == 1
    assert "config model" in failed.stderr and "REASONER_CACHE" not in failed.stderr


def test_options_that_begin_alike_are_told_apart(small_model):
    options = ["in the red box", "in the red bag", "in the shed", "nowhere"]
    shares = models.language_model(small_model).choose(
        "The key is in the red bag.\n\nWhere is the key?", options
    )
    assert options[shares.index(max(shares))] == "in the red bag"
    assert sum(shares) == pytest.approx(1)


def test_any_other_model_runs_through_transformers():
    model = models.language_model("HuggingFaceTB/SmolLM2-135M-Instruct")
    paris, banana = model.choose("What is the capital of France?", ["Paris", "Banana"])
    assert paris > banana
    assert "Paris" in model.write("What is the capital of France?")[0]
