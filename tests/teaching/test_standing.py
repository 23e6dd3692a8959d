from datetime import date, timedelta

import pytest

from reasoner import Reasoner, ReasonerError
from reasoner.teaching import teacher


def statuses(change):
    return {each.question: each.status for each in change.impact}


@pytest.fixture
def asked(monkeypatch):
    """The questions that changes ask."""
    questions, ask = [], teacher.Teacher.ask

    def spy(self, question):
        questions.append(question.text)
        return ask(self, question)

    monkeypatch.setattr(teacher.Teacher, "ask", spy)
    return questions


@pytest.mark.parametrize(
    "form", ["What is the team of P-{}?", "Is P-{} insured?", "Which team is the boss of P-{} in?"]
)
def test_a_fact_asks_only_the_tests_that_it_can_touch(reasoner, write, asked, form):
    rows = "".join(f"P-{n},Sales,P-{n + 20}\n" for n in range(40))
    reasoner.load(write("staff.csv", f"name,team,boss\n{rows}"))
    reasoner.teach("Anyone whose team is Sales is insured.")
    for number in range(10):
        reasoner.confirm(form.format(number))
    asked.clear()
    reasoner.teach("The team of Zed is Sales.", "P-15 is a visitor.")
    assert asked == []
    change = reasoner.teach("The team of P-3 is Legal.", "The team of P-23 is Legal.")
    assert (asked, statuses(change)) == ([form.format(3)], {form.format(3): "broken"})


def test_check_names_the_change_that_broke_each_test(reasoner):
    reasoner.teach("Every nurse is insured.", "Ana and Bo are nurses.")
    reasoner.confirm("Is Ana insured?")
    reasoner.confirm("How many nurses are there?")
    with reasoner.acting_as("noor"):
        reasoner.teach("Cy is a nurse.")
        reasoner.teach("Di is a nurse.")
    reasoner.forget(1)
    numbers = [record.number for record in reasoner.history()]
    found = [
        (b.expected, b.found, b.change.number, b.change.author) for b in reasoner.check().broken
    ]
    assert found == [
        ("yes", "no answer (unknown)", numbers[-1], "mira"),
        ("2", "4", numbers[-3], "noor"),
    ]
    assert statuses(reasoner.undo()) == {"Is Ana insured?": "mended"}
    reasoner.confirm("How many nurses are there?")
    assert (reasoner.check().passed, reasoner.check().tests) == (True, 2)


def test_no_change_is_blamed_for_what_the_date_did(reasoner, monkeypatch):
    reasoner.teach(f"Until {date.today()}, Ana is on leave.")
    reasoner.confirm("Is Ana on leave?")
    reasoner.confirm("Is Ana on leave?", on=date.today())

    class Tomorrow(date):
        @classmethod
        def today(cls):
            return date.today() + timedelta(1)

    for module in "reasoner.teaching.teacher", "reasoner.engine.overseeing":
        monkeypatch.setattr(f"{module}.date", Tomorrow)
    assert [broken.change for broken in reasoner.check().broken] == [None]
    assert reasoner.teach("Ana is on call.").impact == ()
    assert [broken.change for broken in reasoner.check().broken] == [None]


def test_a_correction_without_an_answer_is_a_test_too(reasoner):
    reasoner.teach("Birds fly.", "Pingu and Tux are birds.")
    assert reasoner.correct("Can Pingu fly?", because=["Pingu cannot fly."]).tests
    assert reasoner.correct("Can Tux fly?", wrong=[3]).tests
    assert statuses(reasoner.teach("Tux is a bird.")) == {"Can Tux fly?": "broken"}
    assert statuses(reasoner.forget(4)) == {"Can Pingu fly?": "broken"}


def test_there_must_be_an_answer_to_confirm(reasoner):
    with pytest.raises(ReasonerError, match="no answer to confirm"):
        reasoner.confirm("Is Ana tall?")


def test_a_setting_and_a_load_have_an_impact_too(reasoner, write):
    reasoner.load(write("staff.csv", "nurse,ward\nAna,East\nBo,West\n"))
    reasoner.teach("Cy is a cook.")
    reasoner.configure(world="closed")
    reasoner.confirm("Is Cy a nurse?")
    reasoner.confirm("What is the ward of Ana?")
    assert statuses(reasoner.adjust({"world": "open"})) == {"Is Cy a nurse?": "broken"}
    moved = write("staff.csv", "nurse,ward\nAna,North\nBo,West\n")
    assert statuses(reasoner.load(moved, dry_run=True)) == {"What is the ward of Ana?": "broken"}
    assert len(reasoner.check().broken) == 1


def test_a_lesson_says_when_an_override_keeps_it_from_counting(reasoner):
    [correction] = reasoner.correct("Who is the manager of Ana?", answers=["Cy"]).added
    [remark] = reasoner.teach("The manager of Ana is Di.").remarks
    assert f"#{correction.id} still answers" in remark and "now gives Di" in remark


def test_an_answer_from_a_note_is_tested_and_a_missing_model_breaks_nothing(tmp_path, small_model):
    question = "Where is the spare key?"
    with Reasoner.open(tmp_path / "a.bank") as reasoner:
        reasoner.configure(model=small_model)
        reasoner.teach("The spare key, should you need it, is under the mat.")
        reasoner.confirm(question)
        rival = "Whatever people say, the spare key is in the shed."
        assert statuses(reasoner.teach(rival, dry_run=True)) == {question: "broken"}
        change = reasoner.adjust({"model": str(tmp_path)})
        assert change.impact == () and "were not asked" in change.remarks[0]
        assert statuses(reasoner.adjust({"model": small_model})) == {}


def test_check_fails_when_it_cannot_finish(reasoner):
    reasoner.configure(time_limit=0.2)
    lesson = reasoner.teach("n(0). n(X+1) :- n(X). -n(-1).", logic=True)
    assert "`check` looks again" in lesson.remarks[0]
    assert not reasoner.check().passed and "limits" in reasoner.check().unfinished[0]


def test_explaining_an_override_leaves_a_test_in_its_place(reasoner):
    reasoner.teach("Every nurse is an employee.")
    reasoner.correct("Is Bo an employee?", answers=["yes"])
    change = reasoner.correct("Is Bo an employee?", because=["Bo is a nurse."])
    assert (change.outcome.basis, reasoner.check().tests) == ("proof", 1)
