import pytest

from reasoner import ReasonerError

STAFF = "employee,team,salary\nAna,Otter,50\nBo,Otter,70\nCy,Heron,60\n"
TEAMS = "team,office\nOtter,Lindow\nHeron,<b>Saltby</b>\n"


@pytest.fixture(autouse=True)
def files(reasoner, write):
    reasoner.load(*(paths := [write("staff.csv", STAFF), write("teams.csv", TEAMS)]))
    return paths


def steps(outcome):
    return [(step.verb, step.text, sorted(step.results)) for step in outcome.steps]


def test_explain_numbers_the_steps_with_their_results(reasoner):
    assert steps(reasoner.explain("How many employees in Otter have a salary over 60?")) == [
        ("find", "Otter", ["Otter"]),
        ("follow", "team, backwards", ["Ana", "Bo"]),
        ("filter", "by whether it is an employee", ["Ana", "Bo"]),
        ("filter", "by whether its salary is more than 60", ["Bo"]),
        ("count", "them", ["1"]),
    ]
    assert reasoner.ask("How many employees are in Otter?").steps == ()


def test_the_steps_show_where_a_path_breaks_off(reasoner):
    reasoner.teach("The team of Di is Lynx.")
    assert steps(reasoner.explain("What is the office of Di's team?")) == [
        ("find", "Di", ["Di"]),
        ("follow", "team", ["Lynx"]),
        ("follow", "office", []),
    ]


def test_about_shows_what_is_in_force_and_what_rules_derive(reasoner):
    reasoner.teach("The salary of Ana is 90.", replace=True)
    reasoner.teach(
        "An employee is senior if their salary is over 80.", "Ana, mind you, hates lifts."
    )
    [profile] = reasoner.about("ana")
    assert {said.text for group in profile.groups for said in group.first} == {
        "Ana is an employee.",
        "Ana is senior.",
        "Ana's team is Otter.",
        "Ana's salary is 90.",
        "Ana, mind you, hates lifts.",
    }


def test_a_question_can_ask_what_is_known(reasoner):
    outcome = reasoner.ask("What do you know about Heron?")
    assert "Cy's team is Heron." in outcome.values and len(outcome.cites) == 3


def test_about_an_unknown_name_offers_a_near_one(reasoner):
    with pytest.raises(ReasonerError, match="Did you mean Otter"):
        reasoner.about("Otters")


def test_the_schema_counts_relations_and_classes(reasoner):
    overview = reasoner.schema()
    assert {r.name: r.facts for r in overview.relations} == {"team": 3, "salary": 3, "office": 2}
    assert {c.name: c.facts for c in overview.classes} == {"employee": 3, "team": 2}


def test_the_commands_print_and_draw(command, files, tmp_path):
    command("load", *files)
    assert "Otter's office is Lindow." in command("about", "Otter").stdout
    assert command("schema", "--json").document["classes"][0]["name"] == "employee"
    shown = command("explain", "What is the office of Cy's team?", "--html", "why.html").stdout
    assert "3. follow office: <b>Saltby</b>" in shown
    page = (tmp_path / "why.html").read_text(encoding="utf-8")
    assert page.count('class="cited"') == 2 and page.count("<line ") == 3
    assert "<b>Saltby" not in page
