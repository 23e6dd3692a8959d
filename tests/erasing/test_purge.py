import sqlite3
from contextlib import closing

import pytest

from artifact_bank import bank as storage
from artifact_bank import database
from reasoner import Reasoner, ReasonerError

STAFF = """id,name,team,manager,salary
E-1,Ana Reyes,Finance,,82000
E-2,Dev Amari,Support,E-1,39257
E-3,Kim Park,Support,E-2,41000
"""


@pytest.fixture
def reasoner(tmp_path, small_model, monkeypatch):
    """On a build of SQLite that does not blank what it deletes, as most do not."""
    connect = database.connect

    def careless(location):
        (connection := connect(location)).execute("PRAGMA secure_delete = OFF")
        return connection

    monkeypatch.setattr(database, "connect", careless)
    with Reasoner.open(tmp_path / "bank" / "team.bank", author="mira") as opened:
        opened.configure(model=small_model)
        yield opened


@pytest.fixture
def left(tmp_path):
    """Those of some texts that any file of the bank holds."""

    def find(*texts):
        held = b"".join(path.read_bytes() for path in (tmp_path / "bank").iterdir()).lower()
        return [text for text in texts if text.encode().lower() in held]

    return find


def texts(entries):
    return [entry.text for entry in entries]


def test_no_byte_is_left_of_anything_that_named_or_cited_a_person(reasoner, answer, write, left):
    reasoner.load(staff := write("staff.csv", STAFF.replace("39257", "38111")))
    reasoner.load(write("staff.csv", STAFF), write("dev_amari_review.txt", "The kettle is broken."))
    reasoner.teach("Between ourselves, DEV AMARI asked about compassionate leave.")
    reasoner.teach("Whatever E-2 says, the zebrafish stays.", "Kim Park and Dev Amari are tall.")
    reasoner.forget(reasoner.teach("Dev Amari has epilepsy.").added[0].id)
    reasoner.edit(reasoner.teach("Dev Amari owns Quillon.").added[0].id, "Kim Park owns Rex.")
    reasoner.trust("dev.amari", 70)
    with reasoner.acting_as("dev.amari"):
        reasoner.teach("I have asthma.", "The printer is broken.")
        reasoner.ask("Is the printer broken?")
    reasoner.confirm("What is the lowest salary?")
    reasoner.confirm("What is the team of Ana Reyes?")
    reasoner.correct("Who brews kombucha?", answers=["Dev Amari"])
    for question in "Did Amari ask about leave?", "Who earns 39,257?", "Who is in Support?":
        reasoner.ask(question)
    reasoner.report()
    secrets = "amari", "E-2", "39257", "39,257", "38111", "compassionate", "zebrafish", "epilepsy"
    secrets += "quillon", "asthma", "kombucha"
    assert left(*secrets) == list(secrets)

    change = reasoner.forget(about="Dev Amari", purge=True)

    assert left(*secrets) == []
    assert any(str(staff) in remark and "still hold" in remark for remark in change.remarks)
    assert (answer("Who is tall?"), answer("Who owns Rex?")) == (["Kim Park"], ["Kim Park"])
    assert answer("What is broken?") == ["kettle", "printer"]
    assert reasoner.list(search="printer")[0].trust == 70
    assert (reasoner.check().passed, reasoner.check().tests) == (True, 1)
    with pytest.raises(ReasonerError, match="cannot be undone"):
        reasoner.undo()


def test_what_was_forgotten_earlier_is_purged_by_its_label_or_its_key(reasoner, write, left):
    reasoner.load(write("staff.csv", STAFF))
    reasoner.forget(about="Dev Amari")
    reasoner.forget(about="Kim Park")
    assert left("amari", "39257", "41000") == ["amari", "39257", "41000"]
    reasoner.forget(about="dev amari", purge=True)
    assert left("amari", "39257", "41000") == ["41000"]
    reasoner.forget(about="E-3", purge=True)
    assert left("kim park", "41000", "82000") == ["82000"]


def test_among_namesakes_it_asks_and_then_spares_the_other(reasoner, answer, write, left):
    reasoner.load(write("staff.csv", "id,name,salary\nE-1,Sam Hill,51234\nE-2,Sam Hill,67890\n"))
    [note] = reasoner.teach("Whatever happens, Sam Hill keeps the key.").added
    with pytest.raises(ReasonerError, match=r"E-1.*E-2"):
        reasoner.forget(about="Sam Hill", purge=True)
    change = reasoner.forget(about="E-1", purge=True)
    assert left("51234", "67890") == ["67890"] and f"#{note.id}" in " ".join(change.remarks)
    assert answer("What is the salary of Sam Hill?", via="proof") == ["67890"]


@pytest.mark.parametrize(
    ("name", "gone", "kept"),
    [
        (
            "Ana",
            "Whatever Ana's reasons, she left.",
            ["Anna is tall.", "Ana Reyes is tall.", "Bo eats a banana."],
        ),
        (
            "db-7",
            "Whatever happens, db-7 is slow.",
            ["db-17 is slow.", "db-70 is slow.", "db-7-replica is slow."],
        ),
        ("Bill", "Whatever happens, ask Bill.", ["Whatever happens, pay the bill."]),
        ("May", "May is a nurse.", ["Whatever happens, the fair is in May."]),
        ("Lukasz Mueller", "Łukasz Müller is tall.", ["Lukasz Miller is tall."]),
        ("Mina Harker", "Whatever happens, see Harker, Mina.", ["Jon Harker is tall."]),
        ("王伟", "王伟昨天请假了", ["李娜昨天请假了"]),
    ],
)
def test_it_takes_every_spelling_and_no_look_alike(reasoner, name, gone, kept):
    reasoner.teach(gone, *kept)
    reasoner.forget(about=name, purge=True)
    assert texts(reasoner.list()) == kept


def test_others_keep_a_shared_row_and_a_rule_with_an_exception(reasoner, answer, write, left):
    rows = "2025-01-01,Sol Amara,Kai,gout\n2025-01-02,Sol Amara,Lia,flu\n2025-01-02,Tim,Lia,cold\n"
    reasoner.load(
        write("visits.csv", f"date,doctor,patient,diagnosis\n{rows}2025-01-01,Tim,Kai,cold\n")
    )
    reasoner.teach("All nurses except Sol Amara get a bonus.", "Bo is a nurse.")
    change = reasoner.forget(about="Sol Amara", purge=True)
    assert left("amara") == [] and "keep their other facts" in " ".join(change.remarks)
    assert answer("What is the diagnosis of the visits whose patient is Kai?") == ["cold", "gout"]
    assert answer("Does Bo get a bonus?") == ["yes"]


def test_the_nameless_parts_of_a_record_go_with_it(reasoner, write, left):
    turtle = """@prefix e: <http://example.org/> .
        e:p17 e:name "Greta Malm"; e:address [ e:street "4 Secret Street" ]; e:knows e:p18 .
        e:p18 e:name "Hal Ott"; e:address [ e:street "9 Open Road" ] ."""
    nested = '[{"id": 1, "name": "Greta Malm", "visits": [{"finding": "rickets"}]}]'
    reasoner.load(write("people.ttl", turtle))
    reasoner.forget(about="Greta Malm", purge=True)
    reasoner.load(write("people.json", nested))
    reasoner.forget(about="Greta Malm", purge=True)
    assert left("malm", "p17", "secret", "rickets", "Open Road") == ["Open Road"]


def test_a_purge_by_id_or_source_reaches_copies_and_repeats(reasoner, write, left):
    reasoner.teach("The pin of Al is 987654.")
    reasoner.correct("What is the pin of Al?", answers=["555444"])
    fact = reasoner.correct("What is the pin of Al?", answers=["555444"], repair=1).added[0]
    reasoner.forget(fact.id, purge=True)
    reasoner.load(write("zeta.csv", "name,pay\nEd,31415\n"), source="Voss payroll")
    reasoner.load(write("zeta.csv", "name,pay\nEd,27182\n"), source="Voss payroll")
    reasoner.forget(source="Voss payroll", purge=True)
    assert left("555444", "31415", "27182", "voss", "zeta", "987654") == ["987654"]


def test_another_process_neither_logs_nor_retrieves_what_was_purged(reasoner, left):
    reasoner.teach(
        "Whatever happens, Dev Amari keeps the spare key.", "Mind the gap, come what may."
    )
    with Reasoner.open(reasoner.location) as other:
        assert other.ask("Who keeps the spare key?").values == ("Dev Amari",)
        other.ask("Is Dev Amari tall?", via="proof")
        reasoner.forget(about="Dev Amari", purge=True)
        assert other.ask("Who keeps the spare key?").reason == "unknown"
    assert left("amari") == []


def test_an_unfinished_erasure_fails_until_it_is_finished(reasoner, left, monkeypatch):
    reasoner.teach("Dev Amari is a nurse.", "Whatever Dev Amari says, " + "be calm, " * 900)
    scrub = storage.Bank.scrub

    def beside_a_reader(bank):
        with closing(sqlite3.connect(bank.location)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM artifacts").fetchall()
            scrub(bank)

    with monkeypatch.context() as patch, pytest.raises(ReasonerError, match="unfinished"):
        patch.setattr(storage, "_SCRUB_SECONDS", 0)
        patch.setattr(storage.Bank, "scrub", beside_a_reader)
        reasoner.forget(about="Dev Amari", purge=True)
    assert left("amari") and not reasoner.check().passed
    reasoner.forget(purge=True)
    assert left("amari") == [] and reasoner.check().passed


def test_a_name_that_nothing_has_is_an_error(reasoner):
    reasoner.teach("Dev Amari and Dev Patel are nurses.")
    with pytest.raises(ReasonerError, match="Dev Amari or Dev Patel"):
        reasoner.forget(about="Dev", purge=True)
    with pytest.raises(ReasonerError, match="Did you mean Dev Amari"):
        reasoner.forget(about="Dev Amary", purge=True)


def test_a_purge_spares_what_waits_and_tests_that_only_share_a_word(reasoner, answer, write):
    reasoner.load(
        write("a.csv", "name,team\nKim,Support\n"), write("b.csv", "name,team\nKim,Support\n")
    )
    reasoner.aside("a.csv")
    reasoner.teach("The desk of Kim is Support.")
    reasoner.confirm("What is the desk of Kim?")
    [note] = reasoner.teach("Between ourselves, Dev asked for support with leave.").added
    reasoner.forget(note.id, source="b.csv", purge=True)
    reasoner.approve(by="a.csv")
    assert (answer("What is the team of Kim?"), reasoner.check().tests) == (["Support"], 1)


def test_a_misspelled_version_a_rank_and_an_asker_go_too(reasoner, write, left):
    reasoner.edit(reasoner.teach("Dev Amri has epilepsy.").added[0].id, "Dev Amari has epilepsy.")
    reasoner.load(write("dev_amari_review.txt", "The kettle is broken."))
    reasoner.trust("dev_amari_review.txt", 80)
    with reasoner.acting_as("Ila Wendt"):
        reasoner.ask("Is the kettle broken?")
    for name in "Dev Amari", "Ila Wendt":
        reasoner.forget(about=name, purge=True)
    assert (left("amri", "amari", "epilepsy", "wendt"), reasoner.list()[0].trust) == ([], 80)
