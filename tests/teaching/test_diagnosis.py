import pytest

from reasoner import ReasonerError

CASES = [
    (
        ["Every nurse is insured."],
        ("Is Bo insured?", "yes"),
        ("missing", 'Teach "Bo is a nurse."', 'Teach "Bo is insured."'),
    ),
    (
        [
            "A student passes if their mark is at least 60 and they are enrolled.",
            "Su is a student. Her mark is 70.",
        ],
        ("Does Su pass?", "yes"),
        ("missing", 'Teach "Su is enrolled."'),
    ),
    (
        ["Birds fly.", "Every penguin is a bird.", "Pingu is a penguin."],
        ("Can Pingu fly?", "no"),
        ("missing", 'Teach "Penguins normally cannot fly."', 'Teach "Pingu cannot fly."'),
    ),
    (
        ["Ana works in Leeds."],
        ("Where does Ana work?", "York"),
        ("wrong", 'Teach "Ana works in York." in place of the old value'),
    ),
    (
        ["The manager of Ana is Bo.", "The manager of Bo is Cy."],
        ("Who is the manager of Ana's manager?", "Dee"),
        ("wrong", 'Teach "Bo\'s manager is Dee." in place of the old value'),
    ),
    (
        ["Al and Di are cooks."],
        ("Who is a cook?", "Al and Ed"),
        ("wrong", 'Forget #2 "Di is a cook." and teach "Ed is a cook."'),
    ),
    (
        ["Zed is a nurse.", "No nurse is a guest.", "Zed is a guest."],
        ("Is Zed a guest?", "yes"),
        ("wrong", 'Edit #2 to "Nurses are normally not guests."', 'Forget #1 "Zed is a nurse."'),
    ),
]


@pytest.mark.parametrize(("lessons", "correction", "expected"), CASES)
def test_the_smallest_repairs_are_offered_and_each_mends_it(
    reasoner, lessons, correction, expected
):
    reasoner.teach(*lessons)
    (question, answer), (fault, *best) = correction, expected
    before = reasoner.list()
    diagnosis = reasoner.correct(question, answers=[answer], dry_run=True).diagnosis
    assert (diagnosis.fault, [repair.text for repair in diagnosis.repairs[: len(best)]]) == (
        fault,
        best,
    )
    assert reasoner.list() == before
    for number in range(1, len(diagnosis.repairs) + 1):
        outcome = reasoner.correct(question, answers=[answer], repair=number, dry_run=True).outcome
        assert (outcome.basis, " and ".join(outcome.values)) == ("proof", answer)


def test_an_exception_is_offered_and_a_strict_rule_may_become_a_default(reasoner):
    reasoner.teach(
        "Tenants pay rent unless they are exempt.", "Every tenant gets a key.", "Ty is a tenant."
    )
    rent = reasoner.correct("Does Ty pay rent?", answers=["no"]).diagnosis.repairs
    assert any("Ty is exempt." in repair.teach for repair in rent)
    key = reasoner.correct("Does Ty get a key?", answers=["no"]).diagnosis.repairs
    assert key[0].edit == ((2, "Tenants normally get a key."),)


def test_a_repair_that_breaks_another_test_says_so_and_comes_later(reasoner):
    reasoner.teach("Birds fly.", "Every duck is a bird.", "Dora and Dan are ducks.")
    reasoner.confirm("Can Dan fly?")
    first, second, *_ = reasoner.correct("Can Dora fly?", answers=["no"]).diagnosis.repairs
    assert (first.teach, first.breaks, second.breaks) == (
        ("Dora cannot fly.",),
        (),
        ("Can Dan fly?",),
    )


def test_another_column_with_the_answer_does_not_make_it_a_misreading(reasoner, answer, write):
    reasoner.load(write("staff.csv", "name,floor\nAna,1\nEd,2\n"))
    reasoner.teach("The salary of Ed is 900.")
    assert (
        reasoner.correct("What is the salary of Ana?", answers=["1"]).diagnosis.fault == "missing"
    )
    assert answer("What is the salary of Ed?") == ["900"]


def test_a_misreading_is_learned_or_else_asks_for_the_reading(reasoner, write):
    reasoner.load(write("books.csv", "title,author\nEmma,Jane\nKim,Rudyard\n"))
    learned = reasoner.correct("Who zorked Emma?", answers=["Jane"]).diagnosis
    assert learned.fault == "misread" and "author" in learned.text
    unread = reasoner.correct("So, who then, of all people?", answers=["Zed"]).diagnosis
    assert unread.fault == "misread" and "--reading" in unread.text


@pytest.mark.parametrize(
    ("options", "message"),
    [({"answers": ["maybe"]}, "yes or no"), ({"answers": ["no"], "repair": 9}, "no repair 9")],
)
def test_a_correction_that_makes_no_sense_changes_nothing(reasoner, options, message):
    before = reasoner.teach("Ana is a nurse.").added
    with pytest.raises(ReasonerError, match=message):
        reasoner.correct("Is Ana a nurse?", **options)
    assert reasoner.list() == before


def test_chat_corrects_and_confirms_the_last_answer(command):
    lines = [
        "Birds fly. Every penguin is a bird. Pingu and Tux are penguins.",
        *("Can Pingu fly?", "wrong", "never mind"),
        *("that's wrong", "no", "1"),
        *("Can Tux fly?", "right"),
        *("Who is Tux's keeper?", "no, it's Ana", "Tux's keeper is Ana."),
        "check",
    ]
    steps = command("chat", "--json", stdin="\n".join(lines)).document
    results = {step["command"][0]: step["result"] for step in steps}
    assert [step["command"][0] for step in steps].count("correct") == 4
    assert results["confirm"]["outcome"]["values"] == ["no"]
    assert results["correct"]["outcome"]["basis"] == "proof"
    assert results["check"]["counts"] == {"tests": 3, "broken": 0, "conflicts": 0}
