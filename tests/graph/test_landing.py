import pytest

GRAPH = """subject,relation,object
Salt Diary,author,Zoë Quill
Mill Letters,author,Tobias Wren
Night Song,performer,Hana Brook
Zoë Quill,place of birth,Lindow
Tobias Wren,place of birth,Saltby
Hana Brook,place of birth,Saltby
Zoë Quill,country of citizenship,Eldmark
Tobias Wren,country of citizenship,Varnia
Hana Brook,country of citizenship,Varnia
Zoë Quill,spouse,Felix Amadi
Zoë Quill,manager,Tobias Wren
Tobias Wren,manager,Hana Brook
Q. Q. Roe,place of birth,Lindow
"""


@pytest.fixture(autouse=True)
def graph(reasoner, write):
    reasoner.load(write("graph.csv", GRAPH))


@pytest.mark.parametrize(
    ("lesson", "question", "value"),
    [
        (
            "Night Song was performed by Zoë Quill.",
            "Where was Night Song's performer born?",
            "Lindow",
        ),
        (
            "Zoë Quill was born in the city of Saltby.",
            "Where was Salt Diary's author born?",
            "Saltby",
        ),
        ("Zoë Quill was born in Port Ansel.", "What is Zoë Quill's place of birth?", "Port Ansel"),
        (
            "Zoë Quill is a citizen of Varnia.",
            "What is Zoë Quill's country of citizenship?",
            "Varnia",
        ),
        ("Q. Q. Roe was born in Saltby.", "What is the place of birth of Q. Q. Roe?", "Saltby"),
        ("Zoë Quill is married to Hana Brook.", "Who is Zoë Quill's spouse?", "Hana Brook"),
    ],
)
def test_a_lesson_replaces_a_files_value_through_a_link(reasoner, lesson, question, value):
    change = reasoner.teach(lesson, replace=True)
    [fact], [link], [old] = change.added, change.links, change.hidden
    outcome = reasoner.ask(question)
    assert outcome.values == (value,) and {fact.id, link.id} <= set(outcome.cites)
    assert [each.id for each in reasoner.forget(link.id).restored] == [old.id]


def test_a_wording_is_linked_once(reasoner, answer):
    reasoner.teach("Zoë Quill was born in the city of Saltby.", replace=True)
    assert not reasoner.teach("Jo Lee was born in the city of Lindow.").links
    assert answer("What is the place of birth of Jo Lee?") == ["Lindow"]


@pytest.mark.parametrize(
    "lesson",
    [
        "Salt Diary was illustrated by Hana Brook.",
        "Zoë Quill died in the city of Saltby.",
        "Zoë Quill was not born in the city of Saltby.",
        "Zoë Quill is divorced from Hana Brook.",
        "The former manager of Zoë Quill is Hana Brook.",
        "Zoë Quill reports to the manager of Tobias Wren.",
    ],
)
def test_a_lesson_that_is_only_similar_hides_nothing(reasoner, lesson):
    change = reasoner.teach(lesson, replace=True)
    assert (change.links, change.hidden) == ((), ())


def test_other_words_are_linked_only_for_a_replacement(reasoner):
    assert not reasoner.teach("Zoë Quill is married to Hana Brook.").links


def test_a_noun_is_not_taken_for_what_a_relation_calls_otherwise(answer):
    assert answer("Which instrument performed Night Song?") == "unknown"
    assert answer("Who performed Night Song?") == ["Hana Brook"]


def test_a_known_wording_marks_off_names_that_the_grammar_would_split(reasoner, answer, write):
    rows = ["Ferry Log\tpublisher\tGull Press", "Mayor of Saltby\tholder\tInes Calloway"]
    reasoner.load(write("town.tsv", "\n".join(["subject\trelation\tobject", *rows])))
    reasoner.teach(
        "Ferry Log was published by Tern Books.",
        "Salt and Harbour Almanac was published by Lindow House (second branch).",
        "tide almanac was published by Gull Press.",
        "The Mayor of Saltby is Hana Brook.",
        replace=True,
    )
    asked = 'What is the publisher of "{}"?'.format
    assert answer(asked("Salt and Harbour Almanac")) == ["Lindow House (second branch)"]
    assert answer(asked("tide almanac")) == ["Gull Press"]
    assert answer('What is the holder of "Mayor of Saltby"?') == ["Hana Brook"]
