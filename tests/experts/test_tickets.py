import random
from pathlib import Path

import pytest

from reasoner import ReasonerError

CATALOGUE = """subject,relation,object
Salt Diary,f100,Odile March
Mill Letters,f100,Tobias Wren
Ferry Log,f100,Ines Callow
Salt Diary,f541,Hana Brook
Mill Letters,f541,Felix Amadi
"""
SALTBY = "Who is the courier of Saltby?"


@pytest.fixture(autouse=True)
def rosa(desk):
    desk.expert_add("Rosa")


def questions(desk):
    return [each.question for each in desk.queue()]


def test_an_answer_becomes_the_experts_fact_which_rules_and_other_wordings_use(desk, resolve):
    desk.teach("A town is covered if its courier is Swiftline.", "Saltby is a town.")
    assert [desk.ask(text).ticket for text in (SALTBY, "Is Saltby covered?")] == [1, 2]
    change = resolve("Rosa", 1, "swiftline")
    fact = change.added[0]
    assert (fact.text, fact.author) == ("Saltby's courier is Swiftline.", "Rosa")
    assert change.closed == (1, 2) and change.outcome.basis == "proof" and not desk.queue()
    assert desk.ask("who is saltby's courier").values == ("Swiftline",)
    assert desk.check().passed


def test_a_yes_supposes_no_cause(desk, resolve):
    desk.teach("Birds fly.")
    resolve("Rosa", desk.ask("Does Pingu fly?").ticket, "yes")
    assert desk.ask("Does Pingu fly?").values == ("yes",)
    assert not desk.ask("Is Pingu a bird?").values


def test_an_answer_that_a_reading_gives_teaches_the_word_and_comes_first_in_the_queue(
    desk, resolve, write
):
    desk.load(write("catalogue.csv", CATALOGUE))
    penned = [f"Who penned {title}?" for title in ("Salt Diary", "Mill Letters", "Ferry Log")]
    for question in SALTBY, SALTBY, *penned:
        desk.ask(question)
    assert questions(desk) == [*penned, SALTBY]
    assert [each.teaches for each in desk.queue()] == [3, 3, 3, 2]
    change = resolve("Rosa", 2, "Odile March")
    assert change.closed == (2, 3, 4) and [entry.kind for entry in change.added] == ["correction"]
    assert questions(desk) == [SALTBY]


WINES = "wine,producer,price\nOld Fox,Varga Cellars,35\nRed Kite,Moss Estate,18\n"


@pytest.mark.parametrize(
    ("question", "given", "follows", "values", "open_"),
    [
        (
            "Is Old Fox organic?",
            "yes",
            "Which wines are organic?",
            ("Old Fox",),
            "Is Red Kite organic?",
        ),
        (
            "What is the price of Red Kite Reserve?",
            "18",
            "what is Red Kite Reserve's price",
            ("18",),
            "What is the price of Old Fox Reserve?",
        ),
        (
            "Who is the distributor of Red Kite?",
            "Iberia Wines",
            "Is Iberia Wines the distributor of Red Kite?",
            ("yes",),
            "Who is the distributor of Old Fox?",
        ),
        (
            "Who are the tasters of Old Fox?",
            "Ali and Bea",
            "Is Bea a taster of Old Fox?",
            ("yes",),
            "Who are the tasters of Red Kite?",
        ),
    ],
)
def test_beside_a_table_an_answer_is_a_fact_and_no_coincidence_becomes_a_wording(
    desk, resolve, write, question, given, follows, values, open_
):
    desk.load(write("wines.csv", WINES))
    resolve("Rosa", desk.ask(question).ticket, given)
    assert (desk.ask(follows).values, desk.ask(open_).values) == (values, ())


def test_what_is_corrected_for_my_question_is_not_said_of_anothers(desk):
    desk.correct("Whatever became of my old desk?", answers=["It was sold"])
    assert desk.ask("Whatever became of my old desk?").values == ("It was sold",)
    with desk.acting_as("noor"):
        assert desk.ask("Whatever became of my old desk?").status == "deferred"
    assert questions(desk) == ["Whatever became of noor's old desk?"]


def test_an_answer_settles_a_conflict(desk, resolve):
    with desk.acting_as("noor"):
        desk.teach("The courier of Lindow is Fleetfoot.")
    outcome = desk.ask("Who is the courier of Lindow?")
    assert (outcome.status, outcome.reason) == ("deferred", "conflict")
    resolve("Rosa", outcome.ticket, "Fleetfoot")
    assert desk.ask("Who is Lindow's courier?").values == ("Fleetfoot",) and desk.check().passed


def test_an_answer_to_what_cannot_be_read_holds_for_its_question(desk, resolve):
    question = "What on earth do we tell them when it all goes wrong?"
    resolve("Rosa", desk.ask(question).ticket, "Apologise, then call Edda")
    outcome = desk.ask(question)
    assert (outcome.values, outcome.basis) == (("Apologise, then call Edda",), "correction")


def test_a_ticket_that_a_lesson_settles_leaves_the_queue(desk, resolve):
    desk.ask(SALTBY)
    lesson = desk.teach("The courier of Saltby is Fleetfoot.").added[0]
    assert not desk.queue()
    with pytest.raises(ReasonerError, match="settled already"):
        resolve("Rosa", 1, "Swiftline")
    desk.forget(lesson.id)
    assert desk.ask(SALTBY).ticket == 2


def test_undo_opens_the_tickets_again_and_a_dry_run_closes_none(desk, resolve):
    desk.ask(SALTBY)
    assert resolve("Rosa", 1, "Swiftline", dry_run=True).closed == (1,)
    assert desk.queue()[0].experts == ("Rosa",)
    resolve("Rosa", 1, "Swiftline")
    with desk.acting_as("Rosa"):
        desk.undo()
    assert desk.ask(SALTBY).ticket == 1 and desk.expert_list()[0].answered == 0


def test_a_dismissed_question_is_not_deferred_until_it_is_assigned(desk):
    desk.dismiss(desk.ask(SALTBY).ticket)
    outcome = desk.ask(SALTBY)
    assert outcome.status == "abstained" and "dismissed" in outcome.advice and not desk.queue()
    desk.assign(1, "Rosa")
    assert desk.ask(SALTBY).ticket == 1


def test_a_declined_ticket_goes_to_another_and_so_do_those_like_it(desk):
    desk.ask(SALTBY)
    desk.expert_add("Edda")
    with pytest.raises(ReasonerError, match="is with Rosa"):
        desk.decline(1)
    with desk.acting_as("rosa"):
        desk.decline(1)
    assert [len(desk.queue(expert=name)) for name in ("Rosa", "Edda")] == [0, 1]
    assert desk.ask("Who is the courier of Kestrel?").expert == "Edda"


def test_a_panels_votes_close_a_ticket_once_the_rest_cannot_turn_it(desk, resolve):
    desk.expert_add("Edda")
    desk.expert_add("Malik")
    desk.configure(panel=3)
    assert set(desk.ask(SALTBY).panel) == {"Rosa", "Edda", "Malik"}
    assert not resolve("Rosa", 1, "Fleetfoot").closed and desk.ask(SALTBY).status == "deferred"
    for person, answer, said in ("Eda", "Al", "no expert"), ("Edda", "I don't know", "decline"):
        with pytest.raises(ReasonerError, match=said):
            resolve(person, 1, answer)
    assert resolve("Edda", 1, "fleetfoot").closed == (1,)
    assert desk.ask(SALTBY).values == ("Fleetfoot",)


def test_the_more_skilled_of_two_wins_and_the_lesson_is_theirs(desk, resolve):
    desk.expert_add("Edda")
    desk.expert_add("Malik")
    desk.configure(panel=3)
    for n in range(2):
        ticket = desk.ask(f"Who is the courier of Town{n}?").ticket
        for person, answer in ("Malik", "Slowcoach"), ("Rosa", "Swiftline"), ("Edda", "Swiftline"):
            resolve(person, ticket, answer)
    desk.expert_remove("Edda")
    ticket = desk.ask(SALTBY).ticket
    desk.assign(ticket, "Malik")
    assert not resolve("Malik", ticket, "Slowcoach").closed
    assert {entry.author for entry in resolve("Rosa", ticket, "Fleetfoot").added} == {"Rosa"}
    assert desk.ask(SALTBY).values == ("Fleetfoot",)


def test_a_tie_stays_open_until_someone_else_decides(desk, resolve):
    desk.expert_add("Edda")
    desk.configure(panel=2)
    desk.ask(SALTBY)
    resolve("Rosa", 1, "Fleetfoot")
    assert "stays open" in resolve("Edda", 1, "Slowcoach").remarks[0]
    assert desk.queue()[0].votes == 2
    assert resolve("mira", 1, "Slowcoach").outcome.values == ("Slowcoach",)


@pytest.mark.parametrize(
    ("act", "said"),
    [
        (lambda r: r.resolve(10**30, ["Al"]), "no ticket"),
        (lambda r: r.resolve(1, []), "Give --answer"),
        (lambda r: r.resolve(1, ["Zed"]), "not one of the choices"),
        (lambda r: r.assign(1, "Nobody"), "no expert"),
    ],
)
def test_bad_input_leaves_the_ticket_as_it_was(desk, act, said):
    desk.ask("Who is the approver of Gold?", choices=["Al", "Ed"])
    before = desk.queue()
    with pytest.raises(ReasonerError, match=said):
        act(desk)
    assert desk.queue() == before


def test_someone_whose_lessons_wait_gets_no_ticket_and_closes_none(desk):
    desk.ask(SALTBY)
    desk.trust("Rosa", 0)
    assert desk.ask("Who is the courier of Kestrel?").status == "abstained"
    with desk.acting_as("Rosa"):
        for act in (
            lambda: desk.resolve(1, "Al"),
            lambda: desk.dismiss(1),
            lambda: desk.expert_add("Al"),
        ):
            with pytest.raises(ReasonerError, match="too little trust"):
                act()


def test_reviews_give_the_accuracy_and_correct_what_is_wrong(desk, resolve):
    desk.teach(*(f"The courier of Town{n} is Swiftline." for n in range(5)))
    assert desk.ask("Who is the courier of Town0?").values and not desk.queue()
    desk.configure(review=1)
    assert all(desk.ask(f"Who is the courier of Town{n}?").values for n in range(5))
    for each in desk.queue():
        assert (each.reason, each.guess) == (None, ("Swiftline",))
        resolve("Rosa", each.ticket, "Fleetfoot" if each.ticket == 2 else "Swiftline")
    report = desk.report()
    assert (report.accuracy.share, report.accuracy.reviews) == (0.8, 5) and report.calibration.fair
    assert (report.accuracy.low, report.accuracy.high) == pytest.approx((0.284, 0.995), abs=0.001)
    assert desk.ask("Who is Town1's courier?").values == ("Fleetfoot",)


def test_about_the_share_that_is_set_is_reviewed(desk, monkeypatch):
    monkeypatch.setattr("reasoner.engine.asking._RANDOM", random.Random(0))
    desk.configure(review=0.1)
    for _ in range(300):
        desk.ask("Who is the courier of Lindow?")
    assert 20 <= desk.queue()[0].asks <= 40


def test_a_purge_leaves_nothing_of_a_person_in_tickets_votes_or_the_staff(desk, resolve):
    desk.expert_add("Dev Amari", topics=["owners"])
    desk.configure(panel=2, log_limit=0)
    desk.ask("What is the diagnosis of Dev Amari?")
    resolve("Rosa", desk.ask("Who is the owner of Gold?").ticket, "Dev Amari")
    with desk.acting_as("Dev Amari"):
        desk.ask(SALTBY)
    resolve("Dev Amari", 3, "Fleetfoot")
    assert desk.forget(about="Dev Amari", purge=True).counts["tickets"] == 2
    assert b"amari" not in Path(desk.location).read_bytes().lower()
    assert [load.name for load in desk.expert_list()] == ["Rosa"]


def test_forgetting_a_name_that_only_a_ticket_holds_removes_the_ticket(desk):
    desk.configure(log_limit=0)
    desk.ask("What is the diagnosis of Dev Amari?")
    desk.forget(about="Dev Amari")
    assert not desk.queue()
