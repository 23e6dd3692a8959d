import pytest

from reasoner import Reasoner, ReasonerError


def texts(entries):
    return [entry.text for entry in entries]


def taught(reasoner, person, *lessons, **options):
    with reasoner.acting_as(person):
        return reasoner.teach(*lessons, **options)


def test_a_rank_settles_a_conflict_and_the_rationale_shows_the_loser(reasoner, answer):
    taught(reasoner, "piet", "The dose of Velotrin is 5.")
    assert taught(reasoner, "noor", "The dose of Velotrin is now 2.").conflicts
    change = reasoner.trust("Noor", 70)
    assert texts(change.hidden) == ["The dose of Velotrin is 5."]
    [loser] = reasoner.ask("What is the dose of Velotrin?").rationale.because
    assert (loser.role, loser.why) == ("outranked", "less trusted: piet has 60, noor has 70")
    assert answer("What is the dose of Velotrin?", without=[change.added[0].id]) == "conflict"
    undone = reasoner.undo()
    assert (undone.restored, len(undone.conflicts)) == (change.hidden, 1)


def test_a_lesson_has_its_sources_rank_or_else_its_authors(reasoner, write):
    reasoner.trust("piet", 20)
    reasoner.trust("handbook", 90)
    taught(reasoner, "piet", "Ana is tall.", source="handbook")
    taught(reasoner, "piet", "Bo is tall.", source="rumour")
    with reasoner.acting_as("piet"):
        reasoner.load(write("a.txt", "Cy is tall."))
    assert [entry.trust for entry in reasoner.list(kind="fact")] == [90, 20, 40]
    assert reasoner.ask("Who is tall?").values == ("Ana", "Cy", "Bo")


def test_ranks_and_tests_travel_with_an_export(reasoner, tmp_path):
    reasoner.trust("piet", 20)
    taught(reasoner, "piet", "From 2020, the dose of Velotrin is 5.")
    reasoner.confirm("What is the dose of Velotrin?")
    reasoner.export(tmp_path / "bank.jsonl")
    with Reasoner.open(author="noor") as copy:
        copy.load(tmp_path / "bank.jsonl")
        assert copy.list() == reasoner.list()
        assert copy.teach("The dose of Velotrin is 2.").impact[0].status == "broken"


@pytest.mark.parametrize("level", [-1, 101, 2.5, "high"])
def test_a_bad_level_is_refused(reasoner, level):
    with pytest.raises(ReasonerError, match="0 to 100"):
        reasoner.trust("piet", level)


def test_an_unknown_name_is_ranked_with_a_warning(reasoner, write):
    reasoner.load(write("formulary.csv", "drug,dose\nVelotrin,4\n"))
    assert "Did you mean formulary.csv?" in reasoner.trust("formulary", 90).remarks[0]


def test_a_less_trusted_correction_overrides_no_proof_and_no_correction(reasoner, answer):
    reasoner.teach("The dose of Velotrin is 5.")
    reasoner.correct("Who is the pharmacist?", answers=["Noor"])
    reasoner.trust("piet", 20)
    with reasoner.acting_as("piet"):
        outcome = reasoner.correct("What is the dose of Velotrin?", answers=["50"]).outcome
        assert reasoner.correct("Who is the pharmacist?", answers=["Piet"]).removed == ()
    assert (outcome.values, outcome.rationale.because[-1].role) == (("5",), "outranked")
    assert answer("Who is the pharmacist?") == ["Noor"]


@pytest.mark.parametrize(
    ("lessons", "needless"),
    [
        (
            [
                "Every nurse is an employee.",
                "No employee is a guest.",
                "Zed is a nurse.",
                "Zed is a guest.",
            ],
            [],
        ),
        (["Zed is a guest.", "Zed is a nurse.", "No nurse is a guest."], []),
        (["No cat is a dog.", "Rex is a cat.", "Rex is a dog."], ["No dog is a cat."]),
        (["Mo is either sick or away.", "Mo is not sick.", "Mo is not away."], []),
        (["Everyone has only one boss.", "Ana's boss is Bo.", "Ana's boss is Cy."], []),
        (["The boss of Ana is Bo.", "The chief of Ana is Cy.", "Chief means boss."], []),
        (["Rob is not a nurse.", "Bob is a nurse.", "Bob is another name for Rob."], []),
        (["From 2040, the boss of Ana is Bo.", "From 2040, the boss of Ana is Cy."], []),
        (["Oz was born on 3 May 2009.", "Oz is 150 years old."], []),
        (
            [
                "Anyone who owns something that is stolen is not insured.",
                "Ana is insured.",
                "Ana owns Rex.",
                "Rex is stolen.",
            ],
            [],
        ),
    ],
)
def test_a_clash_is_reported_at_once_with_just_what_gives_it(reasoner, lessons, needless):
    reasoner.teach("Zed is tall.", "Every nurse is kind.", *needless)
    for number, lesson in enumerate(lessons):
        change = taught(reasoner, f"person {number}", lesson)
        assert bool(change.conflicts) == (lesson == lessons[-1])
    for [conflict] in change.conflicts, reasoner.check().conflicts:
        found = texts(conflict.artifacts)
        assert len(found) == len(lessons) and {*found} <= {*lessons, *needless}


def test_a_clash_leaves_out_the_longer_way_round_a_premise(reasoner):
    reasoner.teach("Anyone who is red and big is hot.", "Anyone who is round is red.")
    reasoner.teach("Anyone who is round is big.", "Anyone who is big is not hot.")
    reasoner.teach("Zed is round.", "Zed is red.")
    [conflict] = reasoner.check().conflicts
    ids = [artifact.id for artifact in conflict.artifacts]
    for id in ids:
        others = [entry.id for entry in reasoner.list() if entry.id not in ids or entry.id == id]
        assert reasoner.ask("Is Zed hot?", without=others).reason != "conflict"


def test_a_load_reports_its_clashes_and_a_forget_what_comes_back(reasoner, write):
    rows = "".join(f"D-{n},{n}\n" for n in range(1500))
    reasoner.load(write("old.csv", "drug,dose\nD-1400,7\nD-3,3\n"))
    change = reasoner.load(write("new.csv", f"drug,dose\n{rows}"))
    assert [len(conflict.artifacts) for conflict in change.conflicts] == [2]
    assert texts(reasoner.trust("new.csv", 50).hidden) == ["The dose of D-1400 is 7."]
    assert texts(reasoner.forget(source="new.csv").restored) == ["The dose of D-1400 is 7."]


@pytest.fixture
def screening(reasoner):
    reasoner.teach("Ana is a nurse.")
    reasoner.trust("kit", 20)
    reasoner.configure(approval=30)


def test_lessons_below_the_level_wait_until_they_are_approved(reasoner, answer, write, screening):
    with reasoner.acting_as("kit"):
        change = reasoner.teach("Bo is a nurse.", source="handbook")
        reasoner.load(write("more.csv", "nurse,ward\nCy,East\n"))
        reasoner.correct("Who is on call?", answers=["Kit"])
    assert (change.added, texts(change.waiting)) == ((), ["Bo is a nurse."])
    assert (answer("Who is a nurse?"), answer("Who is on call?")) == (["Ana"], "unknown")
    assert len(reasoner.list(waiting=True)) == 4
    reasoner.approve(change.waiting[0].id)
    reasoner.approve(by="more.csv")
    reasoner.forget(by="kit", dry_run=True)
    reasoner.forget(reasoner.list(waiting=True)[0].id)
    assert (answer("Who is a nurse?"), reasoner.list(waiting=True)) == (["Ana", "Bo", "Cy"], ())


@pytest.mark.parametrize(
    "act",
    [
        lambda r: r.forget(1),
        lambda r: r.edit(1, "Ana is a guest."),
        lambda r: r.correct("Is Ana a nurse?", wrong=[1]),
        lambda r: r.trust("kit", 100),
        lambda r: r.configure(approval=0),
        lambda r: r.approve(by="kit"),
        lambda r: r.aside("mira"),
        lambda r: r.undo(3),
        lambda r: r.forget(about="Bo", purge=True),
    ],
)
def test_someone_below_the_level_changes_nothing_else(reasoner, screening, act):
    taught(reasoner, "kit", "Bo is a nurse.")
    before = reasoner.list(), reasoner.history()
    with reasoner.acting_as("kit"), pytest.raises(ReasonerError, match="too little trust"):
        act(reasoner)
    assert (reasoner.list(), reasoner.history()) == before


def test_nobody_can_lock_themselves_out(reasoner):
    with pytest.raises(ReasonerError, match="below the approval level"):
        reasoner.configure(approval=70)


def test_all_by_one_person_is_set_aside_in_one_step(reasoner, answer):
    reasoner.teach("The ward of Ana is East.")
    taught(reasoner, "kit", "The ward of Ana is West.", "Bo is a nurse.", replace=True)
    change = reasoner.aside("kit")
    assert (len(change.waiting), texts(change.restored)) == (2, ["The ward of Ana is East."])
    assert (answer("What is the ward of Ana?"), answer("Is Bo a nurse?")) == (["East"], "unknown")
    with reasoner.acting_as("kit"), pytest.raises(ReasonerError, match="other than its author"):
        reasoner.approve(by="kit")
    reasoner.approve(by="kit")
    assert answer("What is the ward of Ana?") == ["West"]


def test_the_report_counts_how_each_teachers_lessons_fared(reasoner):
    reasoner.teach("The ward of Ana is East.")
    reasoner.trust("kit", 20)
    kits = taught(reasoner, "kit", "The ward of Ana is West.", "Bo is a nurse.", "Cy is a cat.")
    taught(reasoner, "kit", "Di is a slip.")
    with reasoner.acting_as("kit"):
        reasoner.undo()
    for question in "Is Bo a nurse?", "Who is a nurse?", "What is the ward of Ana?", "Is Al tall?":
        reasoner.ask(question)
    reasoner.ask("Is Bo a nurse?", assume=["Al is tall."])
    reasoner.correct("Is Cy a cat?", wrong=[kits.added[2].id])
    report = reasoner.report()
    assert (report.questions, report.answered, report.reasons) == (4, 3, {"unknown": 1})
    figures = [(t.name, t.trust, t.used, t.contradicted, t.reverted) for t in report.teachers]
    assert figures == [("kit", 20, 2, 1, 1), ("mira", 60, 1, 0, 0)]


def test_the_log_has_a_limit_and_can_be_turned_off(reasoner):
    reasoner.configure(log_limit=3)
    for number in range(5):
        reasoner.ask(f"Is P-{number} tall?")
    assert reasoner.report().questions == 3
    reasoner.configure(log_limit=0)
    reasoner.ask("Is Bo tall?")
    assert reasoner.report().questions == 0


def test_a_replacement_also_hides_what_the_less_trusted_say_later(reasoner, answer):
    reasoner.trust("kit", 20)
    reasoner.teach("Yara works on Larch.", replace=True)
    assert "outranked" in taught(reasoner, "kit", "Yara works on Juniper.").added[0].remarks[0]
    taught(reasoner, "kit", "Yara also works on Oak.")
    taught(reasoner, "noor", "Yara works on Pine.")
    assert answer("What does Yara work on?") == ["Larch", "Oak", "Pine"]


def test_a_file_that_is_offered_twice_waits_once(reasoner, answer, write, screening):
    with reasoner.acting_as("kit"):
        for ward in "East", "West":
            reasoner.load(write("more.csv", f"nurse,ward\nCy,{ward}\n"))
    reasoner.approve(by="more.csv")
    assert answer("What is the ward of Cy?") == ["West"]


def test_a_name_without_letters_is_nobodys(reasoner):
    reasoner.teach("Ana is a nurse.")
    reasoner.trust("_", 5)
    assert reasoner.show(1).trust == 60
    with pytest.raises(ReasonerError, match="Nothing"):
        reasoner.forget(by="_")


def test_a_dry_run_leaves_no_author_behind(reasoner):
    reasoner.teach("Ana is a nurse.")
    for person, dry_run in ("noor", True), ("mira", False):
        reasoner.ask("Is Ana a nurse?")
        with reasoner.acting_as(person):
            reasoner.confirm("Is Ana a nurse?", dry_run=dry_run)
    assert reasoner.list()[-1].author == "mira"
