import pytest

TRIPLES = """subject,relation,object
Salt_Diary,written_by,Zoë_Quill
Ferry_Log,written_by,Zoë_Quill
Mill_Letters,written_by,Tobias_Wren
Winter,written_by,p-2
Salt_Diary,donated_by,Hana_Brook
Mill_Letters,donated_by,Hana_Brook
Tide_Tables,donated_by,Felix_Amadi
Salt_Diary,printing_year,1911
Mill_Letters,printing_year,1911
Ferry_Log,printing_year,1924
Salt_Diary,pages,120
Ferry_Log,pages,120
Mill_Letters,pages,48
Salt_Diary,genre,memoir
Ferry_Log,genre,almanac
Mill_Letters,genre,memoir
Zoë_Quill,place of birth,Lindow
Tobias_Wren,place of birth,Saltby
Lindow,country,Eldmark
Zoë_Quill,mentors,Tobias_Wren
Tobias_Wren,mentors,Hana_Brook
Hana_Brook,works_for,Felix_Amadi
p-1,label,Jon Hale
p-2,label,Jon Hale
p-3,label,Ines Calloway
p-3,alias,The Owl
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
        ("Where was the writer of Mill Letters born?", ["Saltby"]),
        ("What is Salt Diary's writer's birthplace?", ["Lindow"]),
        ("What is the country of the place of birth of the writer of Salt Diary?", ["Eldmark"]),
        (
            "the country of the birthplace of the writer of the books donated by Hana Brook",
            ["Eldmark"],
        ),
        ("who wrote the books that share a donor with Salt Diary", ["Tobias_Wren"]),
        ("who donated the books that share writers with Ferry Log", ["Hana_Brook"]),
        ("the writer of Ferry Log also wrote which books", ["Salt_Diary"]),
        ("Which books have the same printing year as Salt Diary?", ["Mill_Letters"]),
        ("What year was Salt Diary printed?", ["1911"]),
        ("Which books were printed in 1924?", ["Ferry_Log"]),
        ("Who edited Tide Tables?", ["Ines Calloway"]),
        ("What did Ines Calloway edit?", ["Tide_Tables"]),
        ("Which books did The Owl edit?", ["Tide_Tables"]),
        ("What is the opposite of polish?", ["tarnish"]),
        ("What is the opposite of Polish?", ["foreign"]),
        ("Which person does Tobias Wren mentor?", ["Hana_Brook"]),
        ("Which person mentors Tobias Wren?", ["Zoë_Quill"]),
        ("Which people are mentored by the writer of Ferry Log?", ["Tobias_Wren"]),
    ],
)
def test_a_question_follows_the_path_that_its_words_spell(answer, question, values):
    assert answer(question) == values


@pytest.mark.parametrize(
    ("question", "values"),
    [
        ("Which books written by Zoe Quill were donated by Hana Brook?", ["Salt_Diary"]),
        ("Which memoirs did Zoe Quill write?", ["Salt_Diary"]),
        ("Which books did Hana Brook not donate?", ["Tide_Tables"]),
        ("Which books written by Zoe Quill are not memoirs?", ["Ferry_Log"]),
        ("Which books did Zoe Quill write other than Ferry Log?", ["Salt_Diary"]),
        ("Which books were printed after 1915?", ["Ferry_Log"]),
        ("Which books donated by Hana Brook have fewer than 100 pages?", ["Mill_Letters"]),
        ("Which books were printed between 1900 and 1920?", ["Mill_Letters", "Salt_Diary"]),
        ("Which books have more pages than Mill Letters?", ["Ferry_Log", "Salt_Diary"]),
        ("How many books did Zoe Quill write?", ["2"]),
        ("How many books did Hana Brook write?", ["0"]),
        ("What is the total number of pages of the books written by Zoe Quill?", ["240"]),
        ("Which book donated by Hana Brook has the most pages?", ["Salt_Diary"]),
        ("Who donated the most books?", ["Hana_Brook"]),
        (
            "Which books were written by Tobias Wren or Zoe Quill?",
            ["Ferry_Log", "Mill_Letters", "Salt_Diary"],
        ),
        ("Did Hana Brook donate the book Mill Letters?", ["yes"]),
    ],
)
def test_a_question_joins_filters_counts_and_compares(answer, question, values):
    assert answer(question) == values


@pytest.mark.parametrize(
    "question",
    [
        "Who translated Salt Diary?",
        "Who wrote Tide Tables?",
        "What is the budget of the writer of Salt Diary?",
        "Which banned books did Hana Brook donate?",
        "Which books did Hana Brook donate before 1900?",
        "Which books did only Hana Brook donate?",
        "When did Hana Brook donate?",
        "Where was Salt Diary written?",
        "When was Zoe Quill born?",
        "Where did Zoe Quill die?",
        "Which hobby does Salt Diary's writer have?",
        "The books written by Zoe Quill are in which languages?",
        "Which people does Hana Brook mentor?",
        "Which people does Hana Brook work with?",
        "Which book has the highest price?",
        "Which books did my friend write?",
        "Who is its writer?",
        "Who wrote Marsh Atlas?",
    ],
)
def test_the_nearest_thing_on_record_is_no_answer(answer, question):
    assert answer(question) == "unknown"


def test_other_words_give_a_guess_with_its_reading(reasoner):
    outcome = reasoner.ask("Who is the author of Mill Letters?")
    assert (outcome.reason, outcome.guess, outcome.cites) == ("unknown", ("Tobias_Wren",), ())
    assert outcome.reading == "What is the thing that wrote Mill_Letters?"
    assert '"author"' in outcome.advice


def test_a_path_back_to_its_start_lists_the_start_last(reasoner):
    outcome = reasoner.ask("Which books were written by the writer of Salt Diary?")
    assert outcome.values == ("Ferry_Log", "Salt_Diary")


def test_an_answer_cites_the_edges_of_its_path_and_no_others(reasoner):
    cites = reasoner.ask("Where was the writer of the book Mill Letters born?").cites
    assert [reasoner.show(id).line for id in cites] == [4, 19]


def test_namesakes_are_ambiguous_unless_the_question_tells_them_apart(reasoner, answer):
    outcome = reasoner.ask("What is the place of birth of Jon Hale?")
    assert (outcome.reason, outcome.options) == ("ambiguous", ("Jon Hale (p-1)", "Jon Hale (p-2)"))
    assert answer("Where was the Jon Hale who wrote Winter born?") == ["Saltby"]
    assert answer("Which books did Jon Hale write?") == ["Winter"]


def test_a_namesake_is_not_ruled_out_by_lacking_what_is_asked(reasoner, write, answer):
    reasoner.load(write("phones.csv", "subject,relation,object\np-1,phone,x41\n"))
    assert answer("What is Jon Hale's phone?") == "ambiguous"


@pytest.mark.parametrize("name", ["Ines Caloway", "Ines Callowya", "ines callaway"])
def test_a_typo_in_a_long_word_is_followed_and_shown(reasoner, name):
    outcome = reasoner.ask(f"What did {name} edit?")
    assert outcome.values == ("Tide_Tables",) and "Taking the name to be" in outcome.reading


@pytest.mark.parametrize("question", ["Who wrote Salt Dairy?", "What is the country of Lindov?"])
def test_a_near_spelling_is_offered_but_not_followed(reasoner, question):
    outcome = reasoner.ask(question)
    assert outcome.reason == "unknown" and "Did you mean" in outcome.advice


def test_a_connection_is_a_shortest_path_of_facts_in_force(reasoner, answer):
    outcome = reasoner.ask("How is Ines Calloway connected to Hana Brook?")
    assert outcome.values == ("Ines Calloway - Tide_Tables - Felix_Amadi - Hana_Brook",)
    assert len(outcome.cites) == 3
    reasoner.teach("Felix Amadi did not donate Tide Tables.")
    assert answer("How is Ines Calloway connected to Hana Brook?") == "unknown"


def test_a_question_walks_edges_that_rules_derive(reasoner, answer):
    [rule] = reasoner.teach("If A donated something that B wrote, then A is a patron of B.").added
    assert answer("Who is a patron of Tobias Wren?") == ["Hana_Brook"]
    outcome = reasoner.ask("Which people are patrons of the writer of the book Mill Letters?")
    assert outcome.values == ("Hana_Brook",) and rule.id in outcome.cites


def test_what_if_reaches_graph_questions(reasoner, answer):
    question = "Which books did Tobias Wren write?"
    [fact] = reasoner.ask(question).cites
    assert answer(question, without=[fact]) == "unknown"
    assumed = ["Tobias Wren wrote Tide Tables."]
    assert answer(question, assume=assumed) == ["Mill_Letters", "Tide_Tables"]


def test_a_disputed_edge_on_the_path_is_a_conflict(reasoner, write, answer):
    reasoner.load(write("doubts.txt", "Zoe Quill did not write Ferry Log."))
    assert answer("Where was the writer of the book Ferry Log born?") == "conflict"


def test_a_hub_is_followed_within_limits_that_the_solver_would_pass(reasoner, write, answer):
    rows = (f"P-{n},lives_in,Hubtown\nP-{n},trains_at,Gym-{n % 9000}" for n in range(60_000))
    reasoner.load(write("hub.csv", "\n".join(["subject,relation,object", *rows])))
    reasoner.configure(memory_limit=64)
    assert answer("How many people live in Hubtown?") == ["60000"]
    assert len(answer("Who lives in Hubtown and trains at Gym-8999?")) == 6


def test_a_fronted_name_takes_the_place_of_its_pronoun(reasoner):
    outcome = reasoner.ask("Tobias Wren, where was he born?")
    assert (outcome.values or outcome.guess) == ("Saltby",)
