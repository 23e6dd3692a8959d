import os
from importlib.resources import files

import pytest

from reasoner import ReasonerError


def test_clingo_and_english_see_each_other(reasoner, answer):
    reasoner.teach("Ana's manager is Bo.", "Ana works in Sales.", "Every seller is busy.")
    reasoner.teach(
        "boss(X,Y) :- manager(X,Y). seller(X) :- work_in(X, sales). seller(cy).", logic=True
    )
    assert answer("Who is Ana's boss?") == ["Bo"]
    assert answer("Who is busy?") == ["Ana", "cy"]


def test_plain_clingo_rules_compute_exactly(reasoner, answer):
    reasoner.teach("Ana's salary is 0.5. Bo's salary is 3 billion.")
    reasoner.teach("payroll(firm, T) :- T = #sum { S, X : salary(X, S) }.", logic=True)
    assert answer("What is the payroll of Firm?") == ["3000000000.5"]


def test_the_puzzle_is_solved(reasoner, answer):
    reasoner.load(files("kg_data") / "puzzle.lp")
    assert answer("Who keeps the parrot?") == ["ben"]
    assert answer("Does Ada keep the dog?") == ["no"]


def test_tic_tac_toe_is_played_in_english(reasoner, answer):
    reasoner.load(files("kg_data") / "tictactoe.lp")
    reasoner.teach("Cross marks 1, 2 and 5. Nought marks 3 and 9.")
    assert answer("What does Nought threaten?") == ["6"]
    assert answer("Who is a winner?", assume=["Cross marks 8."]) == ["Cross"]


def test_an_answer_holds_in_all_answer_sets_and_the_rest_is_possible(reasoner, answer):
    reasoner.teach("1 { open(north); open(south) } 1. airy(hall) :- open(_).", logic=True)
    reasoner.teach("Anything that is airy is pleasant.")
    assert answer("Is Hall pleasant?") == ["yes"]
    outcome = reasoner.ask("What is open?")
    assert (outcome.reason, sorted(outcome.options)) == ("ambiguous", ["north", "south"])


def test_negation_in_a_loop_has_answer_sets(reasoner, answer):
    reasoner.teach(
        (
            "hot(tap) :- not cold(tap). cold(tap) :- not hot(tap). wet(X) :- hot(X). "
            "wet(X) :- cold(X)."
        ),
        logic=True,
    )
    assert answer("Is Tap wet?") == ["yes"]


def test_optimisation_keeps_the_best_answer_sets(reasoner, answer):
    reasoner.teach("The fare of Night Bus is 3. The fare of Tram is 2.")
    reasoner.teach(
        "1 { chosen(X) : fare(X, _) } 1. #minimize { F, X : chosen(X), fare(X, F) }.", logic=True
    )
    assert answer("What is chosen?") == ["Tram"]


def test_a_lesson_that_leaves_no_answer_set_is_refused(reasoner):
    reasoner.teach(":- awake(X), asleep(X).", logic=True)
    reasoner.teach("Ana is awake.", "Anyone who snores is asleep.")
    before = reasoner.list()
    for lesson, logic in ("Bo is tall. Ana snores.", False), ("odd(x) :- not odd(x).", True):
        with pytest.raises(ReasonerError, match="no answer set"):
            reasoner.teach(lesson, logic=logic)
    assert reasoner.list() == before


def test_a_program_stops_rather_than_wrap_a_number(reasoner, answer):
    reasoner.teach("1 { size(box, 2000000000) } 1. twice(X, S * 2) :- size(X, S).", logic=True)
    assert answer("answer(S) :- twice(box, S).", logic=True) == "limit"


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("good(a). bad(X) :- ", "line 2|line 1"),
        ("noisy(X) :- not quiet(X).", "nothing gives X a value"),
        ('#include %* here *% "other.lp".', "#include"),
        ("#script (python)\nprint(1)\n#end.", "#script"),
        ("#const n = 3.", "#const"),
        ("#program step(t).", "#program"),
        ("p(@f(1)).", "@f"),
        ("a(é).", "quoted name"),
        ("big(2147483648).", "numbers end at"),
        ("a(X) :- X = (-2147483647-1)/(-1).", "crashed"),
        ("% only a comment", "no clingo fact"),
    ],
)
def test_invalid_or_unsafe_clingo_is_refused_whole(reasoner, program, message):
    with pytest.raises(ReasonerError, match=message):
        reasoner.teach(program, logic=True)
    assert reasoner.list() == ()


def test_a_name_cannot_inject_clingo(reasoner, answer, write):
    name = 'x"). won(evil). %'
    reasoner.load(write("entrants.tsv", f"subject\trelation\tobject\n{name}\tis\tentrant\n"))
    reasoner.teach("1 { won(X) : entrant(X) } 1.", logic=True)
    assert answer("answer(X) :- won(X).", logic=True) == [name]


@pytest.mark.parametrize(
    "rule",
    [
        "attempt(N+1) :- attempt(N).",
        "attempt(next(N)) :- attempt(N).",
        "attempt(N*N+1) :- attempt(N).",
    ],
)
@pytest.mark.parametrize("limit", [{"time_limit": 1.5}, {"memory_limit": 64}])
def test_a_rule_without_end_spoils_only_its_own_questions(reasoner, answer, rule, limit):
    reasoner.teach("attempt(1). service(web).", logic=True)
    reasoner.configure(**limit)
    [runaway] = reasoner.teach(rule, logic=True).added
    outcome = reasoner.ask("How many attempts are there?")
    assert outcome.reason == "limit" and runaway.id in outcome.cites
    assert answer("How many services are there?") == ["1"]
    with pytest.raises(ChildProcessError):
        os.waitpid(-1, os.WNOHANG)
    reasoner.forget(runaway.id)
    assert answer("How many attempts are there?") == ["1"]
