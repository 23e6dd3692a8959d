import pytest

from reasoner import Abstained, Answered, models

STAFF = """subject,relation,object
Ana Reyes,manager,Bo Lind
Bo Lind,manager,Cy Okoro
Ana Reyes,profession,welder
Bo Lind,profession,surveyor
Ana Reyes,sibling,Dee Reyes
Ana Reyes,sibling,Eli Reyes
Safety Manual,written_by,Cy Okoro
Field Guide,author,Bo Lind
Ana Reyes,born_in,Saltby
"""


@pytest.fixture
def staff(reasoner, write):
    reasoner.load(write("staff.csv", STAFF))
    return reasoner


def test_a_word_that_plainly_means_a_relation_is_answered_and_shown_as_assumed(staff):
    outcome = staff.ask("What is the occupation of Ana Reyes?")
    assert isinstance(outcome, Answered) and outcome.values == ("welder",)
    assert [staff.show(id).text for id in outcome.cites] == ["Ana Reyes's profession is welder."]
    assert 'Taking "occupation" to mean profession.' in [s.text for s in outcome.rationale.walk()]
    assert outcome.confidence < staff.ask("What is the profession of Ana Reyes?").confidence


@pytest.mark.parametrize(
    "question",
    [
        "Who is the mentor of Ana Reyes?",
        "Who is the deputy of Bo Lind?",
        "Who is the former manager of Ana Reyes?",
        "Who edited Safety Manual?",
        "Who translated Safety Manual?",
        "Who reviewed Safety Manual?",
        "Who printed Safety Manual?",
        "Who edited Field Guide?",
        "Who illustrated Field Guide?",
        "Who published Field Guide?",
        "Who published Safety Manual?",
        "Who is the editor of Safety Manual?",
        "Who is the publisher of Field Guide?",
        "Where does Ana Reyes live?",
        "When was Ana Reyes born?",
        "Where did Ana Reyes die?",
        "What is the salary of Ana Reyes?",
        "Who is the sister of Ana Reyes?",
    ],
)
def test_a_near_miss_is_new_to_the_bank(staff, question):
    outcome = staff.ask(question)
    assert (outcome.status, outcome.reason, outcome.cites) == ("abstained", "unknown", ())
    assert outcome.novelty > 0.2 and outcome.why and outcome.advice


@pytest.mark.parametrize("verb", ["live", "work", "study", "die", "retire", "teach", "shop"])
def test_a_verb_is_not_passed_over_to_reach_the_only_place(reasoner, write, answer, verb):
    reasoner.load(write("people.csv", "name,birthplace\nAna Reyes,Saltby\nBo Lind,Lindow\n"))
    assert answer(f"Where does Ana Reyes {verb}?") == "unknown"


def test_the_reason_names_the_word_that_is_new(staff):
    outcome = staff.ask("Who is the mentor of Ana Reyes?")
    assert '"mentor"' in outcome.why and "correct" in outcome.advice


def test_rivals_are_ambiguity_and_not_novelty(reasoner):
    for person, boss in ("mira", "Bo"), ("noor", "Cy"):
        with reasoner.acting_as(person):
            reasoner.teach(f"The manager of Ana is {boss}.")
    outcome = reasoner.ask("Who is the manager of Ana?")
    assert (outcome.reason, outcome.novelty, outcome.ambiguity) == ("conflict", 0, 1)
    assert "disagrees" in outcome.why


def test_without_the_judge_a_likeness_is_only_a_guess(staff, monkeypatch):
    def missing():
        raise models.ModelUnavailable("no judge")

    monkeypatch.setattr(models, "judge", missing)
    outcome = staff.ask("What is the occupation of Ana Reyes?")
    assert isinstance(outcome, Abstained) and outcome.guess == ("welder",)


def test_agreeing_with_a_likeness_teaches_the_word(staff):
    before = staff.ask("What is the occupation of Bo Lind?")
    change = staff.correct("What is the occupation of Ana Reyes?", answers=["welder"])
    after = staff.ask("What is the occupation of Bo Lind?")
    assert change.added[0].id in after.cites and after.novelty == 0 < before.novelty


def test_cases_refit_confidence_until_they_are_forgotten(office, cases):
    question = "What is the desk of Worker129?"
    found = office.calibrate(cases(120, wrong=3))
    assert found.error_before > 0.3 and found.error_after < 0.05
    outcome = office.ask(question)
    assert (outcome.reason, outcome.guess) == ("unsure", ("Desk129",))
    assert outcome.confidence == pytest.approx(2 / 3, abs=0.03)
    office.forget(found.change.added[0].id)
    assert office.ask(question).confidence == 0.99


def test_verdicts_move_confidence_but_corrections_alone_never_silence_proofs(office):
    question = "What is the desk of Worker129?"
    for n in range(100):
        office.correct(f"What is the desk of Worker{n}?", answers=["Elsewhere"])
    doubted = office.ask(question)
    assert doubted.values == ("Desk129",) and 0.85 < doubted.confidence < 0.95
    for n in range(100, 129):
        office.confirm(f"What is the desk of Worker{n}?")
    assert office.ask(question).confidence > doubted.confidence


def test_a_corrected_or_confirmed_question_passes_however_strict_the_gate_becomes(office):
    office.confirm("What is the desk of Worker1?")
    office.correct("What is the desk of Worker2?", answers=["Desk2"])
    assert not office.adjust({"threshold": 1}).impact
    statuses = [office.ask(f"What is the desk of Worker{n}?").status for n in (1, 2, 3)]
    assert statuses == ["answered", "answered", "abstained"]
    assert office.correct("What is the desk of Worker3?", answers=["Desk3"]).outcome.values == (
        "Desk3",
    )


def test_a_choice_that_a_passage_only_makes_likelier_says_so_and_needs_it(reasoner):
    note = reasoner.teach("As the saying goes, a cactus stem is used for storing water.").added[0]
    asked = {
        "question": "Where would a cactus keep what it needs in a drought?",
        "choices": CHOICES,
    }
    outcome = reasoner.ask(**asked)
    assert (outcome.values, outcome.basis, outcome.cites) == ((CHOICES[1],), "text", (note.id,))
    assert any(step.role == "common sense" for step in outcome.rationale.walk())
    assert reasoner.ask(**asked, without=[note.id]).reason == "unknown"


def test_common_sense_does_not_bridge_a_gap_about_a_particular_thing(reasoner):
    reasoner.teach("The spare fuses, should you need them, are in the top drawer.")
    outcome = reasoner.ask(
        "Where is the spare torch?", choices=["in the top drawer", "on the roof"]
    )
    assert outcome.status == "abstained"


CHOICES = ["in its spines", "in its stem", "in its flowers"]
