import pytest

HUTS = """hut,valley,warden,beds,height_m,opened
Larch,Oster,Imani Sol,12,1450,1988-06-01
Cairn,Oster,Pavel Drey,30,2210,2004-07-15
Tarn,Wend,Rhea Tull,30,1900,1971-05-20
Scree,Wend,,8,2650,2019-08-02
"""
VALLEYS = "valley,canton,area\nOster,Alder,41\nWend,Birch,17\nIsel,Birch,63\n"
TRAILS = "trail,valley\nRidge Way,Wend\nMill Path,Wend\nLow Road,Wend\nOld Pass,Isel\n"


@pytest.fixture(autouse=True)
def mountains(reasoner, write):
    reasoner.load(
        write("huts.csv", HUTS), write("valleys.csv", VALLEYS), write("trails.csv", TRAILS)
    )


@pytest.mark.parametrize(
    ("question", "values"),
    [
        ("Which huts are in Wend?", ["Scree", "Tarn"]),
        ("huts in oster", ["Cairn", "Larch"]),
        ("Which huts are not in Wend?", ["Cairn", "Larch"]),
        ("How many huts are in Isel?", ["0"]),
        ("How many beds does Larch have?", ["12"]),
        ("Which huts in Oster have more than 12 beds?", ["Cairn"]),
        ("Which huts have a height of over 2 km?", ["Cairn", "Scree"]),
        ("Which huts opened before 2000?", ["Larch", "Tarn"]),
        ("Which hut has the most beds?", ["Cairn", "Tarn"]),
        ("What is the highest hut in Oster?", ["Cairn"]),
        ("Who is the warden of the lowest hut?", ["Imani Sol"]),
        ("How high is the hut with the fewest beds?", ["2650"]),
        ("What is the area of the valley with the most trails?", ["17"]),
        ("Which valleys have no huts?", ["Isel"]),
        ("What is the total number of beds of the huts in Wend?", ["38"]),
        ("What is the average height of the huts in Oster?", ["1830"]),
        ("What is the maximum height of the huts?", ["2650"]),
        ("Which is higher, Larch or Tarn?", ["Tarn"]),
        ("Which huts are in the valleys in Birch?", ["Scree", "Tarn"]),
    ],
)
def test_tables_are_one_graph(answer, question, values):
    assert answer(question) == values


@pytest.mark.parametrize(
    "question",
    [
        "Which closed huts are in Wend?",
        "Which hut is the cheapest?",
        "Who is the warden of Scree?",
        "Which huts are near Wend?",
        "Which huts have more than 10 stoves?",
        "Is Larch a warden?",
        "How old is Larch?",
        "When was Oster's highest hut?",
        "How many huts were over 100?",
        "How many huts opened in 1988 and 2004?",
    ],
)
def test_what_the_tables_do_not_say_is_unknown(answer, question):
    assert answer(question) == "unknown"


def test_a_count_of_one_class_leaves_out_others_on_the_same_column(reasoner, write, answer):
    reasoner.load(write("more.csv", "hut,valley\nFirn,Oster\n"))
    assert answer("Which valley has the most huts?") == ["Oster"]


def test_an_empty_cell_is_not_a_different_value(answer):
    assert answer("Which huts in Wend do not have the warden Imani Sol?") == ["Tarn"]


def test_a_total_says_what_it_searched(reasoner):
    rationale = reasoner.ask("How many huts are in Wend?").rationale
    assert rationale.text == "The number of huts whose valley is Wend is 2."


def test_a_heading_is_a_noun_though_the_dictionary_has_only_a_verb(reasoner, write, answer):
    reasoner.load(
        write("vets.csv", "vet_id,name\nV1,Mia Holt\nV2,Raj Patel\n"),
        write("calls.csv", "call_id,vet_id,cost\nC1,V1,200\nC2,V1,80\nC3,V1,95\n"),
    )
    assert answer("How many vets are there?") == ["2"]
    assert answer("Which vet has no calls?") == ["Raj Patel"]
    assert answer("What is the highest cost of Mia Holt's calls?") == ["200"]


def test_a_class_lesson_adds_to_a_columns_value(reasoner, write, answer):
    reasoner.load(write("pets.csv", "pet,species\nRex,dog\nMoss,dog\nLuna,cat\n"))
    reasoner.teach("Rex is a dog.")
    assert answer("How many dogs are there?") == ["2"]
    assert answer("How many cats and dogs are there?") == "unknown"
