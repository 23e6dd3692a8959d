import pytest

from reasoner import Reasoner, ReasonerError

EXPORT = """subject,relation,object
Harbour Ledger,fld_1,Odile Marchetti
Salt Diary,fld_1,Odile Marchetti
Mill Letters,fld_1,Tobias Wren
Ferry Log,fld_1,Ines Calloway
Harbour Ledger,fld_2,Hana Brook
Mill Letters,fld_2,Felix Amadi
Ferry Log,fld_2,Ines Calloway
Tide Tables,fld_2,Felix Amadi
Odile Marchetti,birthplace,Port Ansel
Tobias Wren,birthplace,Kestrel Ford
Hana Brook,birthplace,Saltby
Odile Marchetti,fld_3,Tobias Wren
Tobias Wren,fld_3,Hana Brook
"""


@pytest.fixture(autouse=True)
def export(reasoner, write):
    reasoner.load(path := write("export.csv", EXPORT))
    return path


@pytest.fixture
def penned(reasoner):
    return reasoner.correct("Who penned Harbour Ledger?", answers=["Odile Marchetti"]).added[0]


def test_a_correction_says_what_it_learned(penned):
    assert penned.remarks == ("Learned that 'penned' means fld_1.",)


@pytest.mark.parametrize(
    ("question", "values"),
    [
        ("Who penned Mill Letters?", ["Tobias Wren"]),
        ("What was penned by Odile Marchetti?", ["Harbour Ledger", "Salt Diary"]),
        ("How many books did Odile Marchetti pen?", ["2"]),
        ("What is the birthplace of the person who penned Mill Letters?", ["Kestrel Ford"]),
        ("Did Tobias Wren pen Mill Letters?", ["yes"]),
        ("Who penned Tide Tables?", "unknown"),
        ("Who bequeathed Mill Letters?", "unknown"),
    ],
)
def test_a_learned_word_holds_in_other_questions(answer, penned, question, values):
    assert answer(question) == values


def test_an_answer_cites_the_correction_and_forgetting_it_unlearns(reasoner, answer, penned):
    assert penned.id in reasoner.ask("Who penned Mill Letters?").cites
    assert answer("Who penned Mill Letters?", without=[penned.id]) == "unknown"
    reasoner.forget(penned.id)
    assert answer("Who penned Mill Letters?") == "unknown"


def test_a_learned_word_keeps_its_direction(reasoner, answer):
    reasoner.correct("Who tutored Tobias Wren?", answers=["Odile Marchetti"])
    assert answer("Who tutored Hana Brook?") == ["Tobias Wren"]
    assert answer("Who did Tobias Wren tutor?") == ["Hana Brook"]
    assert answer("Who tutored Odile Marchetti?") == "unknown"


def test_a_second_correction_settles_what_the_first_left_open(reasoner, answer):
    reasoner.correct("Who bequeathed Ferry Log?", answers=["Ines Calloway"])
    reasoner.correct("Who bequeathed Harbour Ledger?", answers=["Hana Brook"])
    assert answer("Who bequeathed Mill Letters?") == ["Felix Amadi"]


def test_a_change_of_fact_flows_through_the_corrected_question(reasoner, answer):
    reasoner.correct("What is the cradle of Tobias Wren?", answers=["Kestrel Ford"])
    reasoner.teach("The birthplace of Tobias Wren is Lindow.", replace=True)
    assert answer("What is the cradle of Tobias Wren?") == ["Lindow"]


def test_a_wrong_fact_does_not_teach_a_word_of_the_bank_another_meaning(reasoner, answer):
    change = reasoner.correct("What is the birthplace of Tobias Wren?", answers=["Hana Brook"])
    assert change.outcome.basis == "correction"
    assert answer("What is the birthplace of Odile Marchetti?") == ["Port Ansel"]


def test_no_correction_teaches_that_a_not_may_be_dropped(reasoner, answer, penned):
    reasoner.correct("Which books were not penned by Tobias Wren?", answers=["Mill Letters"])
    assert "Ferry Log" not in answer("Which books were not penned by Ines Calloway?")


def test_a_correction_can_choose_a_path_that_does_not_return(reasoner, answer, penned):
    question = "Which books were penned by the person who penned {}?"
    assert answer(question.format("Salt Diary")) == ["Harbour Ledger", "Salt Diary"]
    reasoner.correct(question.format("Salt Diary"), answers=["Harbour Ledger"])
    assert answer(question.format("Harbour Ledger")) == ["Salt Diary"]


def test_an_adjective_can_be_learned_as_a_limit(reasoner, write, answer):
    rows = [
        f"Inn-{n},{'Oster' if n < 8 else 'Wend'},{beds}"
        for n, beds in enumerate([5, 64, 12, 80, 41, 9, 95, 33, 20, 70])
    ]
    reasoner.load(write("inns.csv", "\n".join(["inn,valley,beds", *rows])))
    change = reasoner.correct("Which roomy inns are in Oster?", answers=["Inn-1", "Inn-3", "Inn-6"])
    assert change.added[0].remarks == ("Learned that 'roomy' means beds over 50.",)
    assert answer("Which roomy inns are in Wend?") == ["Inn-9"]


@pytest.mark.parametrize(
    "reading",
    ["What is the birthplace of Tobias Wren?", 'answer(X) :- birthplace("Tobias Wren", X).'],
)
def test_a_reading_holds_for_every_question_of_its_shape(reasoner, answer, reading):
    change = reasoner.correct("Where does Tobias Wren hail from?", reading=reading)
    assert change.outcome.values == ("Kestrel Ford",)
    assert answer("where does hana brook hail from") == ["Saltby"]
    assert answer("Where does Felix Amadi hail from?") == "unknown"
    reasoner.forget(change.added[0].id)
    assert reasoner.ask("Where does Hana Brook hail from?").novelty > 0


def test_the_program_that_explain_shows_can_be_edited_into_a_reading(reasoner, answer):
    program = reasoner.explain("Who is the keeper of Mill Letters?").program
    edited = program.replace("fld_1", "fld_2")
    reasoner.correct("Who is the keeper of Mill Letters?", reading=edited)
    assert answer("Who is the keeper of Harbour Ledger?") == ["Hana Brook"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"reading": "Who frobbed Salt Diary?"}, "not one that the bank can answer"),
        ({"reading": "What is Hana Brook's birthplace?", "answers": ["Lindow"]}, "gives Saltby"),
        ({"reading": "other(X) :- birthplace(X, Y)."}, "must derive answer"),
    ],
)
def test_a_bad_reading_changes_nothing(reasoner, options, message):
    with pytest.raises(ReasonerError, match=message):
        reasoner.correct("Where is Hana Brook from?", **options)
    assert reasoner.list(kind="correction") == ()


def test_a_synonym_teaches_the_same_and_is_cited(reasoner):
    [link] = reasoner.teach("Cradle means birthplace.").added
    outcome = reasoner.ask("Which people have the cradle Saltby?")
    assert outcome.values == ("Hana Brook",) and link.id in outcome.cites


def test_words_are_learned_over_facts_taught_in_english():
    with Reasoner.open() as reasoner:
        reasoner.teach("Ana wrote Tides.", "Bo wrote Dunes.", "Cy sold Dunes.")
        reasoner.correct("Who penned Tides?", answers=["Ana"])
        assert reasoner.ask("Who penned Dunes?").values == ("Bo",)


def test_another_process_sees_a_correction_at_once(tmp_path, export):
    with Reasoner.open(tmp_path / "b") as first, Reasoner.open(tmp_path / "b") as second:
        first.load(export)
        assert not first.ask("Who penned Mill Letters?").values
        assert not second.ask("Who penned Mill Letters?").values
        first.correct("Who penned Salt Diary?", answers=["Odile Marchetti"])
        assert second.ask("Who penned Mill Letters?").values == ("Tobias Wren",)
        second.teach("The birthplace of Tobias Wren is Lindow.", replace=True)
        first.correct("What is the cradle of Hana Brook?", answers=["Saltby"])
        assert first.ask("What is the cradle of Tobias Wren?").values == ("Lindow",)
