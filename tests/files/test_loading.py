import pytest

from reasoner import ReasonerError

CLEAN = (
    "drug,price,stocked,expiry,code\nVelotrin,12.75,yes,2031-03-31,007\n"
    "Velotrim,1204.55,no,2030-11-05,120\n"
)


def readings(reasoner):
    return [entry.reading for entry in reasoner.list()]


def test_a_table_gives_a_class_and_typed_cells(reasoner, answer, write):
    reasoner.load(write("stock.csv", CLEAN))
    assert answer("Which drugs have a price over 1000?") == ["Velotrim"]
    assert answer("Is Velotrim stocked?") == ["no"]
    assert answer("What is the code of Velotrin?") == ["007"]
    assert answer("Is the expiry of Velotrim before 2031?") == ["yes"]
    assert answer("Is the price of Velotrin 13?") == ["no"]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", "\t"),
        "Ward stock,,,,\n,,,,\n" + CLEAN + "\n,,,,\n",
        CLEAN.replace(",", " , "),
        CLEAN + "Total,1217.30,,,\n",
        CLEAN.replace("12.75", "\uff11\uff12.75"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        (
            "Drug;Price;Stocked;Expiry;Code\nVelotrin;12,75;TRUE;31.03.2031;007\n"
            "Velotrim;1.204,55;FALSE;05.11.2030;120\n"
        ),
        (
            "drug,price,stocked,expiry,code\nVelotrin,12.75,Yes,3/31/2031,007\n"
            'Velotrim,"1,204.55",No,11/5/2030,120\n'
        ),
    ],
)
def test_a_table_as_people_save_it_gives_the_same_bank(reasoner, write, saved):
    reasoner.load(write("stock.csv", CLEAN))
    clean = readings(reasoner)
    reasoner.forget(source="stock.csv")
    reasoner.load(write("stock.csv", saved))
    assert readings(reasoner) == clean


def test_triples_may_come_in_any_order_and_spelling_of_accents(reasoner, answer, write):
    reasoner.load(write("a.csv", "Object,Subject,Relation\nZoe\u0308\u00a0Quill,Diary,author\n"))
    assert answer("Who is the author of Diary?") == ["Zo\u00eb Quill"]


def test_a_spreadsheets_error_is_no_value(reasoner, answer, write):
    reasoner.load(write("a.csv", "drug,price\nVelotrin,#DIV/0!\nDermalux,3\n"))
    assert answer("What is the price of Velotrin?") == "unknown"
    assert answer("What is the total price of all drugs?") == ["3"]


def test_a_repeated_key_adds_values_up(reasoner, answer, write):
    reasoner.load(write("borders.csv", "state,neighbour\nAlba,Brea\nAlba,Cora\n"))
    assert answer("What are the neighbours of Alba?") == ["Brea", "Cora"]


def test_numeric_keys_of_two_tables_are_different_things(reasoner, answer, write):
    reasoner.load(
        write("tickets.csv", "id,status,customer_id\n1,open,2\n2,closed,1\n"),
        write("customers.csv", "id,name,status\n1,Ana,gold\n2,Bo,new\n"),
    )
    assert answer("What is the status of ticket 1?") == ["open"]
    assert answer("What is the status of Ana?") == ["gold"]
    assert answer("Who is the customer of ticket 1?") == ["Bo"]


def test_text_cites_its_file_and_line(reasoner, write):
    text = (
        "# Policy\n\n- Ana is a nurse. She works in Leeds.\n- Every nurse who works in Leeds "
        "or in any town near it\n  wears a badge, more or less.\n"
    )
    added = reasoner.load(write("policy.md", text)).added
    assert [(entry.kind, entry.source, entry.line) for entry in added] == [
        ("fact", "policy.md", 3),
        ("fact", "policy.md", 3),
        ("note", "policy.md", 4),
    ]
    assert added[1].reading == "Ana works in Leeds."


def test_lines_without_stops_are_separate_lessons(reasoner, answer, write):
    reasoner.load(write("facts.txt", "ana is a nurse\nbo is a nurse\nnurses wear badges\n"))
    assert answer("Who wears a badge?") == ["ana", "bo"]


def test_loading_again_applies_only_the_difference(reasoner, answer, write):
    first = reasoner.load(write("staff.csv", "name,team\nAna,Sales\nBo,Legal\n"))
    reasoner.teach("The team of Ana is Audit.")
    change = reasoner.load(write("staff.csv", "name,team\nCy,Legal\nAna,Sales\n"))
    assert [entry.reading for entry in change.removed] == [
        "Bo is a staff.",
        "The team of Bo is Legal.",
    ]
    assert [entry.reading for entry in change.added] == [
        "Cy is a staff.",
        "The team of Cy is Legal.",
    ]
    assert reasoner.show(first.added[1].id).line == 3
    assert answer("What is the team of Ana?") == ["Audit"]


def test_a_namesake_file_or_a_sweeping_reload_needs_its_source_named(reasoner, write):
    rows = "".join(f"P{n},Sales\n" for n in range(9))
    reasoner.load(write("staff.csv", f"name,team\n{rows}"))
    for other in (
        write("old/staff.csv", f"name,team\n{rows}"),
        write("staff.csv", "name,team\nAna,Sales\n"),
    ):
        with pytest.raises(ReasonerError, match=r"--source staff\.csv"):
            reasoner.load(other)
    assert reasoner.load(other, source="staff.csv").counts == {"added": 2, "removed": 18}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "name,start\nAna,03/04/2026\n", "a.csv, line 2.*3 April or 4 March.*--dates"),
        ("a.csv", "name;price\nAna;1.204\n", "line 2.*decimals or thousands"),
        ("a.csv", "name,team\nAna,Sales,extra\n", "line 2.*no heading"),
        ("a.csv", 'name,team\nAna,"Sales\nBo,Legal\n', "line 2.*quotes"),
        ("a.csv", "name,team\n,Sales\n", "line 2.*name is empty"),
        ("a.csv", "name,team,Team\nAna,a,b\n", '"team" and "Team"'),
        ("a.csv", "subject,relation,object\nAna,knows,\n", "line 2.*object is missing"),
        ("a.json", '[\n{"name": "Zoë"}]'.encode("cp1252"), "line 2.*UTF-8"),
        ("a.txt", "Ana is tall.".encode("utf-16-le"), "UTF-8"),
        ("a.txt", "\n\n", "nothing in it"),
        ("a.lp", "tall(ana).\ntall(bo)\ntall(cy).", "a.lp, line 3"),
        ("a.pdf", "%PDF", "cannot be loaded"),
    ],
)
def test_a_bad_file_names_its_cause_and_nothing_is_loaded(reasoner, write, name, content, message):
    with pytest.raises(ReasonerError, match=message):
        reasoner.load(write("good.txt", "Dee is tall."), write(name, content))
    assert reasoner.list() == ()


def test_the_date_order_can_be_given(reasoner, answer, write):
    reasoner.load(write("a.csv", "name,start\nAna,03/04/2026\n"), dates="mdy")
    assert answer("What is the start of Ana?") == ["2026-03-04"]
