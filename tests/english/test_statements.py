import pytest

from reasoner.english.statements import allows_several, statement


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("Can a crane lift up a bus?", "no", "A crane cannot lift up a bus."),
        ("Does Ana need help?", "yes", "Ana needs help."),
        ("Does a dog need water?", "yes", "A dog needs water."),
        ("Does the water pump work?", "no", "The water pump does not work."),
        ("Does a steel wire carry current?", "yes", "A steel wire carries current."),
        ("Is the kiln set to 900 degrees?", "no", "The kiln is not set to 900 degrees."),
        ("Is Ms Oduya's van in the yard?", "yes", "Ms Oduya's van is in the yard."),
        ("Can people over 60 join?", "yes", "People over 60 can join."),
        ("In winter, does the pool open?", "no", "In winter, the pool does not open."),
        ("Is Bo a doctor who operates?", "yes", "Bo is a doctor who operates."),
        ("Who is in?", "Bo", "Bo is in."),
        ("Bo is not tall.", "no", "Bo is tall."),
        ("Who locks the gate?", "Ines", "Ines locks the gate."),
        ("Who does Ines coach?", "Bo", "Ines coaches Bo."),
        ("Where is the ladder kept?", "the loft", "The ladder is kept in the loft."),
        ("What colour are the tiles?", "green", "The tiles are green."),
        ("On what day does the ferry run?", "Monday", "The ferry runs on Monday."),
        ("Who do I call if it leaks?", "Bo", "I call Bo if it leaks."),
        ("Bread rises because of", "yeast", "Bread rises because of yeast."),
        ("A ____ has six legs.", "beetle", "A beetle has six legs."),
    ],
)
def test_a_question_and_its_answer_make_a_statement(question, answer, expected):
    assert statement(question, answer) == expected


@pytest.mark.parametrize(
    "question",
    ["What", "Who?", "Is it?", "Does?", "? ,", "Which is", "How many do", "Can't we?", "'s"],
)
@pytest.mark.parametrize("answer", ["yes", "no", "x", "."])
def test_a_scrap_of_a_question_still_makes_one(question, answer):
    assert statement(question, answer).endswith(".")


def test_only_some_questions_take_several_answers():
    assert allows_several("Who can open the safe?") and allows_several("Which rooms are locked?")
    assert not allows_several("Where is the key?") and not allows_several("Who is the manager?")
