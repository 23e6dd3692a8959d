import pytest

TRIPLES = """subject,relation,object
Salt_Diary,written_by,Zoë_Quill
Ferry_Log,written_by,Zoë_Quill
Mill_Letters,written_by,Tobias_Wren
Salt_Diary,donated_by,Hana_Brook
Mill_Letters,donated_by,Hana_Brook
Tide_Tables,donated_by,Felix_Amadi
Salt_Diary,printing_year,1911
Mill_Letters,printing_year,1911
Zoë_Quill,place of birth,Lindow
Tobias_Wren,place of birth,Saltby
Lindow,country,Eldmark
p-1,label,Jon Hale
p-2,label,Jon Hale
p-3,label,Ines Calloway
Tide_Tables,edited_by,p-3
p-1,place of birth,Lindow
p-2,place of birth,Saltby
Polish,opposite,foreign
polish,opposite,tarnish
"""


@pytest.fixture(autouse=True)
def archive(reasoner, write):
    reasoner.load(write("archive.csv", TRIPLES))


@pytest.mark.parametrize(
    ("question", "values"),
    [
        ("who wrote salt diary", ["Zoë_Quill"]),
        ("What did Zoe Quill write?", ["Ferry_Log", "Salt_Diary"]),
        ("Which books did Hana Brook donate?", ["Mill_Letters", "Salt_Diary"]),
        ("What is the place of birth of the writer of Mill Letters?", ["Saltby"]),
        ("What is the country of the place of birth of the writer of Salt Diary?", ["Eldmark"]),
        ("who wrote the books that share a donor with Salt Diary", "unknown"),
        ("who donated the books that share writers with Ferry Log", ["Hana_Brook"]),
        ("the writer of Ferry Log also wrote which books", ["Salt_Diary"]),
        ("What year was Salt Diary printed?", ["1911"]),
        ("Who edited Tide Tables?", ["Ines Calloway"]),
        ("What did Ines Calloway edit?", ["Tide_Tables"]),
        ("What is the opposite of polish?", ["tarnish"]),
        ("What is the opposite of Polish?", ["foreign"]),
    ],
)
def test_a_question_follows_the_path_that_its_words_spell(answer, question, values):
    assert answer(question) == values


@pytest.mark.parametrize(
    "question",
    [
        "Who translated Salt Diary?",
        "Who wrote Tide Tables?",
        "What is the budget of the writer of Salt Diary?",
        "Which banned books did Hana Brook donate?",
        "Which books did Hana Brook not donate?",
        "Which books did Hana Brook donate before 1900?",
        "When did Hana Brook donate?",
        "Who wrote Marsh Atlas?",
    ],
)
def test_the_nearest_thing_on_record_is_no_answer(answer, question):
    assert answer(question) == "unknown"


def test_namesakes_are_ambiguous(reasoner):
    outcome = reasoner.ask("What is the place of birth of Jon Hale?")
    assert (outcome.reason, outcome.options) == ("ambiguous", ("Jon Hale (p-1)", "Jon Hale (p-2)"))


def test_a_near_spelling_is_offered_but_not_followed(reasoner):
    outcome = reasoner.ask("Who wrote Salt Dairy?")
    assert outcome.reason == "unknown" and "Did you mean Salt_Diary" in outcome.advice


def test_a_connection_is_a_shortest_path_of_facts_in_force(reasoner, answer):
    outcome = reasoner.ask("How is Tobias Wren connected to Zoe Quill?")
    assert outcome.values == ("Tobias_Wren - Mill_Letters - Hana_Brook - Salt_Diary - Zoë_Quill",)
    assert len(outcome.cites) == 4
    reasoner.teach("Hana Brook did not donate Mill Letters.")
    assert answer("How is Tobias Wren connected to Zoe Quill?") == "unknown"


def test_a_question_walks_edges_that_rules_derive(reasoner, answer):
    reasoner.teach("If A donated something that B wrote, then A is a patron of B.")
    assert answer("Who is a patron of Tobias Wren?") == ["Hana_Brook"]
