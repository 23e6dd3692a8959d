from datetime import date, timedelta

import pytest

from reasoner import ReasonerError


def texts(entries):
    return [entry.text for entry in entries]


@pytest.mark.parametrize(
    "lesson",
    [
        "From 3 March 2027 until 9 March 2027, Bo is on leave.",
        "Bo is on leave from 3 March 2027 to 9 March 2027.",
        "Bo is on leave from 3 to 9 March 2027.",
        "Bo will be on leave from 3 March until 9 March 2027 inclusive.",
        "With effect from 2027-03-03 and until 2027-03-09, Bo is on leave.",
    ],
)
def test_a_fact_holds_from_its_first_day_to_its_last(reasoner, answer, lesson):
    [fact] = reasoner.teach(lesson, strict=True).added
    assert fact.reading == "From 2027-03-03 until 2027-03-09, Bo is on leave."
    found = [answer("Is Bo on leave?", on=date(2027, 3, day)) for day in (2, 3, 9, 10)]
    assert found == ["unknown", ["yes"], ["yes"], "unknown"]
    assert reasoner.teach(fact.reading).added == ()


@pytest.mark.parametrize(
    "sentence",
    [
        "Bo owns a car from 1999.",
        "Cy moved the meeting from 3 May 2026 to 5 May 2026.",
        "Ana did not start until 2020.",
        "Ana gets a bonus if she has been a member since 2020.",
        "Ana is a nurse and works in Leeds since 2020.",
    ],
)
def test_a_date_that_may_be_no_period_leaves_a_note(reasoner, sentence):
    assert [entry.kind for entry in reasoner.teach(sentence).added] == ["note"]


def test_a_period_that_ends_before_it_starts_is_refused(reasoner):
    with pytest.raises(ReasonerError, match="before it starts"):
        reasoner.teach("From 9 March 2027 until 3 March 2027, Bo is on leave.")


def test_a_title_outlasts_the_period(reasoner, answer):
    reasoner.teach("Licence L-1 is valid until 1 May 2020.")
    assert (answer("Is L-1 a licence?"), answer("Is L-1 valid?")) == (["yes"], "unknown")


def test_the_later_start_wins_in_whatever_order_it_was_taught(reasoner, answer, write):
    reasoner.load(write("staff.csv", "name,manager,city\nLena,Ana,York\nOmar,Ana,Hull\nPia,,Ely\n"))
    reasoner.teach("From 1 September 2025, the manager of Lena is Pia.")
    reasoner.teach("From 1 June 2025, the manager of Lena is Omar.")
    days = "2025-05-31", "2025-06-01", "2025-09-01"
    assert [answer("Who is Lena's manager?", on=d) for d in days] == [["Ana"], ["Omar"], ["Pia"]]
    walked = [answer("Which city is the manager of Lena in?", on=day) for day in days[1:]]
    assert walked == [["Hull"], ["Ely"]]
    assert answer("Whose manager is Ana?", on=days[1]) == ["Omar"]
    assert set(reasoner.to_networkx().successors("Lena")) == {"Pia"}


def test_a_change_hides_a_dated_fact_from_the_day_on_which_it_is_taught(reasoner, answer):
    reasoner.teach("Since 2020, the manager of Lena is Omar.")
    assert 'say "now"' in reasoner.teach("The manager of Lena is Pia.").added[0].remarks[0]
    assert len(reasoner.teach("The manager of Lena is now Quin.").hidden) == 1
    assert answer("Who is Lena's manager?") == ["Quin"]
    assert answer("Who is Lena's manager?", on=date.today() - timedelta(1)) == ["Omar"]


def test_a_date_gives_a_less_trusted_teacher_no_advantage(reasoner, answer):
    reasoner.trust("piet", 30)
    reasoner.teach("The manager of Lena is Ana.")
    with reasoner.acting_as("piet"):
        reasoner.teach("From 2020, the manager of Lena is Omar.")
    assert answer("Who is Lena's manager?") == ["Ana"]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Did Ana work at Acme on 4 May 2020?", ["yes"]),
        ("Did Ana work at Acme in 2020?", ["yes"]),
        ("As of 4 May 2020, who works at Acme?", ["Ana"]),
        ("Did Ana work at Acme from 2020 to 2021?", ["yes"]),
        ("Did Ana work at Acme from 2020 to 2023?", "unknown"),
        ("Did Ana visit Rome on 4 May 2020?", "unknown"),
    ],
)
def test_a_question_can_name_its_day(reasoner, answer, question, expected):
    reasoner.teach("Ana worked at Acme from 2019 to 2022.", "Ana visited Rome.")
    assert answer(question) == expected


def test_a_rule_holds_in_its_period_and_a_new_rate_takes_the_old_ones_place(reasoner, answer):
    reasoner.teach(
        "O-1 is an order. Its price is 100.",
        "The tax of an order is 20% of its price.",
        "From 2026, the tax of an order is 25% of its price.",
        "Until 2025, every order needs a stamp.",
    )
    days = "2025-12-31", "2026-01-01"
    assert [answer("What is the tax of O-1?", on=day) for day in days] == [["20"], ["25"]]
    assert [answer("Does O-1 need a stamp?", on=day) for day in days] == [["yes"], "unknown"]
    roles = [step.role for step in reasoner.ask("Does O-1 need a stamp?").rationale.walk()]
    assert "not on this day" in roles


def test_a_change_can_shorten_a_period(reasoner, answer):
    reasoner.teach("Bo is on leave until 9 March 2027.")
    plain = reasoner.teach("Bo is on leave until 20 January 2027.", dry_run=True)
    assert "--replace" in plain.added[0].remarks[0]
    reasoner.teach("Bo is on leave until 20 January 2027.", replace=True)
    found = [answer("Is Bo on leave?", on=day) for day in ("2027-01-20", "2027-01-21")]
    assert found == [["yes"], ["no"]]


@pytest.mark.parametrize(
    ("old", "new", "question", "expected"),
    [
        ("Ana works in Leeds.", "Actually, Ana works in York.", "Where does Ana work?", ["York"]),
        ("Ana works in Leeds.", "Ana works in York instead.", "Where does Ana work?", ["York"]),
        ("Ana works in Leeds.", "No, Ana works in York.", "Where does Ana work?", ["York"]),
        ("Ana works in Leeds.", "Ana no longer works in Leeds.", "Where does Ana work?", "unknown"),
        ("Bo speaks Dutch.", "Bo now speaks Thai and Lao.", "What does Bo speak?", ["Lao", "Thai"]),
    ],
)
def test_a_change_hides_the_older_fact_and_says_so(reasoner, answer, old, new, question, expected):
    reasoner.teach(old)
    assert texts(reasoner.teach(new).hidden) == [old]
    assert answer(question) == expected


@pytest.mark.parametrize(
    ("old", "new", "question"),
    [
        ("Cy is a member of Chess Club.", "Dee is now a member of Chess Club.", None),
        ("Hal now works in York.", "Hal now also works in Hull.", "Does Hal work in York?"),
        ("Fi visited Paris in 2021.", "Actually, Fi visited Rome in 2019.", "Did Fi visit Paris?"),
        ("Di takes insulin.", "Actually, Di takes 5 mg of aspirin.", "Does Di take insulin?"),
    ],
)
def test_a_change_leaves_alone_what_may_still_hold(reasoner, answer, old, new, question):
    reasoner.teach(old)
    assert reasoner.teach(new).hidden == ()
    assert answer(question or old) == ["yes"]


def test_a_change_of_state_ends_the_one_that_it_excludes(reasoner, answer):
    reasoner.teach("Open and closed are mutually exclusive.", "T-1 is open.")
    change = reasoner.teach("T-1 is now closed.")
    assert (texts(change.hidden), change.conflicts) == (["T-1 is open."], ())
    assert (answer("Is T-1 open?"), answer("Is T-1 closed?")) == (["no"], ["yes"])


def test_a_changed_rule_wins_over_its_teachers_old_one_or_names_it(reasoner, answer):
    reasoner.teach("Members get a discount.", "Ana is a member.")
    reasoner.teach("Members no longer get a discount.")
    assert answer("Does Ana get a discount?") == ["no"]
    [old] = reasoner.teach("A claim needs approval if its amount is more than 5000.").added
    [new] = reasoner.teach("A claim now needs approval if its amount is more than 8000.").added
    assert f"still hold: #{old.id}" in new.remarks[-1]


def test_an_edit_keeps_its_history_and_can_be_undone(reasoner, answer):
    [first] = reasoner.teach("Ana works in Leeds.", source="handbook").added
    [second] = reasoner.edit(first.id, "Ana works in York.").added
    [third] = reasoner.edit(second.id, "Ana works in Hull.").added
    assert (third.source, answer("Where does Ana work?")) == ("handbook", ["Hull"])
    for id in first.id, third.id:
        added = [e.text for r in reasoner.history(id) for e in r.events if e.what == "added"]
        assert added == texts([first, second, third])
    reasoner.undo()
    assert reasoner.list() == (second,)


@pytest.mark.parametrize(
    ("lessons", "question", "expected"),
    [
        (
            ["Ana worked at Acme from 2019 to 2022.", "From 2023, Ana does not work at Acme."],
            "Did Ana work at Acme on 4 May 2020?",
            ["yes"],
        ),
        (
            [
                "Open and closed are mutually exclusive.",
                "T-1 is open.",
                "T-1 is now closed.",
                "T-1 is now open.",
            ],
            "Is T-1 closed?",
            ["no"],
        ),
        (
            [
                "Open and closed are mutually exclusive.",
                "T-1 is open.",
                *["T-1 is now closed.", "T-1 is now open."] * 2,
                "T-1 is now closed.",
            ],
            "Is T-1 open?",
            ["no"],
        ),
        (
            [
                "Ana is a member.",
                "Members get a discount.",
                "Members no longer get a discount.",
                "Members now get a discount.",
            ],
            "Does Ana get a discount?",
            ["yes"],
        ),
        (["Bo speaks Lao.", "Bo now speaks Thai and Lao."], "What does Bo speak?", ["Lao", "Thai"]),
        (
            [
                "Since 2020, the boss of Lena is Omar.",
                "The boss of Lena is now Quin.",
                "The boss of Lena is Pia.",
            ],
            "Who is Lena's boss?",
            ["Pia"],
        ),
        (
            [
                "Since 2022, the boss of Lena is Omar.",
                "The boss of Lena is now Quin.",
                "Since 2021, the boss of Lena is Pia.",
            ],
            "Who is Lena's boss?",
            ["Pia"],
        ),
        (
            [
                "Bo is on leave until 2030.",
                "Bo is now on leave until 2028.",
                "Bo is now on leave until 2035.",
            ],
            "Is Bo on leave on 1 May 2032?",
            ["yes"],
        ),
        (
            ["Cy moved the meeting from 5 May 2026 to 3 May 2026.", "Cy is tall."],
            "Is Cy tall?",
            ["yes"],
        ),
    ],
)
def test_a_run_of_changes_ends_with_its_last_word(reasoner, answer, lessons, question, expected):
    for lesson in lessons:
        reasoner.teach(lesson)
    assert answer(question, via="proof") == expected


def test_an_export_leaves_out_what_does_not_hold_today(reasoner, tmp_path):
    reasoner.teach(
        "Until 2020, every intern is an employee.", "Until 2020, Bo is a guest.", "Al is an intern."
    )
    for name in "bank.ttl", "bank.lp":
        reasoner.export(tmp_path / name)
        written = (tmp_path / name).read_text().lower()
        assert ("intern" in written, "employee" in written, "guest" in written) == (
            True,
            False,
            False,
        )


def test_a_change_of_fact_does_not_get_round_a_rule(reasoner):
    reasoner.teach(
        "No nurse is a guest.",
        "Zed is on call and tall.",
        "Anyone who is on call and tall is a nurse.",
    )
    assert reasoner.teach("Zed is now a guest.").conflicts
