import pytest

FIRMS = """subject,relation,object
Acme,type,company
Bolt,type,company
Zenith,type,company
Ann Reed,type,person
Eve Long,type,person
Oslo,type,city
Nice,type,city
Norway,type,country
Oslo,located_in,Norway
Acme,headquartered_in,Oslo
Bolt,headquartered_in,Oslo
Zenith,headquartered_in,Nice
Acme,acquired,Bolt
Bolt,makes,rockets
Zenith,makes,radios
Acme,founded_by,Ann Reed
Bolt,founded_by,Ann Reed
Zenith,founded_by,Eve Long
Eve Long,mentors,Ann Reed
Ann Reed,born_in,Nice
Eve Long,born_in,Oslo
"""


@pytest.fixture(autouse=True)
def firms(reasoner, write):
    reasoner.load(write("firms.csv", FIRMS))


@pytest.mark.parametrize(
    ("question", "values"),
    [
        ("Which companies are not headquartered in Oslo?", ["Zenith"]),
        ("Which companies are not headquartered in Norway?", "unknown"),
        ("Which company acquired Bolt?", ["Acme"]),
        ("Which person acquired Bolt?", "unknown"),
        ("Which nice companies make radios?", "unknown"),
    ],
)
def test_a_type_relation_says_what_kind_of_thing_is_meant(answer, question, values):
    assert answer(question) == values


def test_the_object_of_a_verb_does_not_stand_for_its_subject(reasoner, answer):
    reasoner.correct("Who bought Bolt?", answers=["Acme"])
    assert answer("What did Acme buy?") == ["Bolt"]
    assert answer("Who bought rockets?") == "unknown"


def test_a_word_learned_with_a_preposition_needs_it(reasoner, answer):
    reasoner.correct("Where is Ann Reed from?", answers=["Nice"])
    assert answer("Where is Eve Long from?") == ["Oslo"]
    assert answer("Where is Eve Long?") == "unknown"


@pytest.mark.parametrize(
    ("lesson", "hidden"),
    [
        ("Ann Reed founded Zenith.", ["Zenith is founded by Eve Long."]),
        ("Acme will acquire Zenith.", []),
        ("Eve Long's mentor is Bo Hale.", []),
        ("Ann Reed was born in 1960.", []),
    ],
)
def test_replace_hides_only_the_value_that_the_lesson_is_about(reasoner, lesson, hidden):
    assert [fact.reading for fact in reasoner.teach(lesson, replace=True).hidden] == hidden


@pytest.mark.parametrize(
    ("question", "wrong"),
    [
        ("Which people have no companies?", ["Ann Reed", "Eve Long"]),
        ("Whose companies did Acme acquire?", ["Bolt"]),
    ],
)
def test_an_owner_is_not_what_it_owns(answer, question, wrong):
    assert answer(question) != wrong


def test_a_not_narrows_the_answers_and_not_the_name(answer):
    question = "Which companies founded by Eve Long are not headquartered in Oslo?"
    assert answer(question) == ["Zenith"]
