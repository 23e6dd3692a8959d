import re

import pytest

from artifact_bank.bank import Bank
from artifact_bank.database import MEMORY
from reasoner import ReasonerError
from reasoner.answering import knowledge_of
from reasoner.settings import Settings
from reasoner.soft.restating import restated_question

HARD, PLAIN = "It is Bo who manages Ana.", "Bo manages Ana."
PAIR = "Ana and Bo work in Leeds and York respectively."


@pytest.mark.parametrize(
    ("hard", "plain"),
    [
        (HARD, PLAIN),
        (HARD, f"<think>A cleft.</think>Plain English: - {PLAIN[:-1]}"),
        ("Leeds is where Ana works.", "Ana works in Leeds."),
        ("Never has Bo visited Paris.", "Bo has never visited Paris."),
        ("Never has Bo visited Paris.", "Bo hasn't visited Paris."),
        ("As for Ana, she joined on 3 May 2020.", "Ana joined on 2020-05-03."),
        ("Not only does Ana own a car, she also owns a bike.", "Ana owns a car\nAna owns a bike"),
        (PAIR, "Ana works in Leeds. Bo works in York."),
        (
            "Barring those on leave, nurses get a bonus.",
            "Nurses get a bonus unless they are on leave.",
        ),
        (
            "Were the amount of a claim to exceed 5,000, the claim would need approval.",
            "If the amount of a claim exceeds 5000, then the claim needs approval.",
        ),
    ],
)
def test_a_faithful_restatement_is_read_like_a_lesson(endpoint, reasoner, hard, plain):
    endpoint.say(plain, "Yes")
    added = reasoner.teach(hard, strict=True).added
    assert added and all(f'The model restated "{hard}"' in entry.remarks[0] for entry in added)
    assert all(entry.reading for entry in added)


def test_a_restated_lesson_proves_and_keeps_the_teachers_words(endpoint, reasoner):
    endpoint.say(PLAIN, "yes")
    [fact] = reasoner.teach(HARD).added
    assert (fact.text, fact.reading) == (HARD, PLAIN)
    outcome = reasoner.ask("Who manages Ana?")
    assert (outcome.values, outcome.basis) == (("Bo",), "proof")


def test_a_corrections_reason_is_restated(endpoint, reasoner):
    reasoner.teach("Cy manages Di.")
    endpoint.say(PLAIN, "yes")
    assert reasoner.correct("Who manages Ana?", because=[HARD]).outcome.basis == "proof"


@pytest.mark.parametrize(
    ("hard", "plain", "fault"),
    [
        (HARD, "Cy manages Ana.", 'lost the name "Bo"'),
        (HARD, "Bo manages Anna.", 'lost the name "Ana"'),
        ("It is Williams who sings.", "William sings.", 'lost the name "Williams"'),
        (HARD, "Bo manages Ana and Cy.", 'added the name "Cy"'),
        (HARD, "Bo does not manage Ana.", "added a negation"),
        (HARD, "Bo manages Ana. Bo is kind.", 'added "kind"'),
        (HARD, "Bo can manage Ana.", 'added "can"'),
        (HARD, "Bo manages Ana in 2020.", 'added "2020"'),
        ("Never has Bo visited Paris.", "Bo has visited Paris.", "lost a negation"),
        ("What Bo owns is a red car.", "Bo owns a car.", 'lost "red"'),
        ("What Bo owns is a car or a van.", "Bo owns a car and a van.", 'lost "or"'),
        ("It is Bo who owes $50.", "Bo owes $500.", 'lost "50"'),
        ("It is Bo who owes $50.", "Bo owes 50.", 'lost "$"'),
        ("It is Bo who takes 5 mg.", "Bo takes 5 g.", 'lost "mg"'),
        ("It is Bo who left on 3 May 2020.", "Bo left on 2020-03-05.", 'lost "3 May 2020"'),
        ("It is Bo who left before 2020.", "Bo left in 2020.", 'lost "before"'),
        ("It is Bo who sits on the box.", "Bo sits in the box.", 'lost "on"'),
        ("It is Bo who works in IT.", "Bo works in Bo.", 'lost the name "IT"'),
        ("It is Bo who manages me.", "Bo manages Bo.", 'lost "I"'),
        ("Barring those on leave, nurses sing.", "Nurses on leave sing.", "lost an exception"),
        ("It is only nurses who sing.", "Nurses sing.", 'lost "only"'),
        ("As for birds, they fly.", "All birds fly.", 'added "if" or "all"'),
        ("Ana probably works in Leeds.", "Ana works in Leeds.", 'lost "probably"'),
        ("Ana probably works in York.", "Ana works in 'probably York'.", 'lost the name "York"'),
        ("Ana owns a fake gem, she says.", "Ana owns a gem.", 'lost "fake"'),
        ("It is Bo who has sung since 2020.", "Bo sang in 2020.", 'lost "since"'),
        (HARD, HARD, "could not be read"),
        (HARD, f"{PLAIN} Most of the time.", "could not be read"),
        (HARD, "", "could not be read"),
        (HARD, "...", "could not be read"),
        (HARD, "Bo manages\0 Ana.", "could not be read"),
        (HARD, "manages(bo, ana) :- #script (python)", "could not be read"),
    ],
)
def test_an_unfaithful_restatement_leaves_a_note(endpoint, reasoner, hard, plain, fault):
    endpoint.say(plain, "yes")
    [note] = reasoner.teach(hard).added
    assert (note.kind, note.text) == ("note", hard)
    assert f"The model's restatement {fault}" in note.remarks[0]


@pytest.mark.parametrize("verdicts", [("no", "yes"), ("yes", "no"), ("yes", "Who can say?")])
def test_the_model_must_confirm_it_both_ways(endpoint, reasoner, verdicts):
    endpoint.say("Ana manages Bo.", *verdicts)
    [note] = reasoner.teach(HARD).added
    assert note.kind == "note" and "may not mean the same" in note.remarks[0]


def test_strict_teaching_says_why_the_restatement_failed(endpoint, reasoner):
    endpoint.say("Cy manages Ana.")
    with pytest.raises(ReasonerError, match=r"would only be a note.*lost the name"):
        reasoner.teach(HARD, strict=True)


def test_a_silent_model_loses_no_lesson_and_is_waited_for_once(endpoint, reasoner, monkeypatch):
    monkeypatch.setenv("REASONER_TIMEOUT", "0.2")
    endpoint.say(endpoint.SILENCE)
    added = reasoner.teach(HARD, PAIR).added
    assert [(note.kind, note.text) for note in added] == [("note", HARD), ("note", PAIR)]
    assert all("REASONER_TIMEOUT" in note.remarks[0] for note in added)
    assert not any(PAIR in prompt for prompt in endpoint.prompts)


@pytest.mark.parametrize(("first", "then"), [(PLAIN, "Nonsense!"), ("Nonsense!", PLAIN)])
def test_teaching_it_again_adds_nothing_whatever_the_model_says(endpoint, reasoner, first, then):
    endpoint.say(first, "yes")
    assert len(reasoner.teach(HARD).added) == 1
    endpoint.say(then, "yes")
    assert not reasoner.teach(HARD).added


def test_the_parts_of_a_restatement_stand_alone_and_are_added_once(endpoint, reasoner):
    parts = ["Ana works in Leeds.", "Bo works in York."]
    endpoint.say("\n".join(parts), "yes")
    assert [entry.text for entry in reasoner.teach(PAIR).added] == parts
    endpoint.say("\n".join(reversed(parts)), "yes")
    assert not reasoner.teach(PAIR).added


def test_only_hard_lessons_are_sent_and_only_with_the_setting(endpoint, reasoner):
    reasoner.teach(PLAIN, "Is it so?")
    reasoner.configure(restate="off")
    assert reasoner.teach(HARD).added[0].kind == "note"
    assert not endpoint.requests


def test_a_small_model_restates_only_when_told_to(reasoner):
    assert "model" not in reasoner.teach("Most birds fly.").added[0].remarks[0]
    reasoner.configure(restate="on")
    assert "The model's restatement" in reasoner.teach("Most fish swim.").added[0].remarks[0]


def test_a_note_imports_no_model_by_default(command):
    imports = command("teach", HARD, PYTHONPROFILEIMPORTTIME="1").stderr
    loaded = set(re.findall(r"\| +(\w+)$", imports, re.MULTILINE))
    assert "sqlite3" in loaded
    assert loaded.isdisjoint({"torch", "ctranslate2", "openai", "huggingface_hub", "safetensors"})


def question_restated(text, **settings):
    with Bank(MEMORY).reading() as snapshot:
        return restated_question(text, knowledge_of(snapshot, Settings()), Settings(**settings))


def test_a_question_is_restated(endpoint):
    endpoint.say("Who manages Ana?", "yes")
    assert question_restated("Who is it that manages Ana?", restate="off") is None
    assert question_restated("Who is it that manages Ana?") == "Who manages Ana?"


@pytest.mark.parametrize(
    "replies",
    [
        ("Who manages Ana?", "yes"),
        ("Who does not manage Bo?", "yes"),
        ("Does someone not manage Ana?", "yes"),
        ("Who does not manage Ana? Who is Ana?", "yes"),
        ("Ana manage not who that?", "yes"),
        ("Who does Ana not manage?", "yes", "no"),
        ((500, ""),),
    ],
)
def test_a_question_is_held_to_the_same_checks(endpoint, replies):
    endpoint.say(*replies)
    assert question_restated("Who is it that does not manage Ana?") is None
