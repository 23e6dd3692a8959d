import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from fractions import Fraction

import pytest

from artifact_bank import database
from artifact_bank.terms import fold, plain
from reasoner import Reasoner, ReasonerError


@pytest.fixture
def path(tmp_path):
    return tmp_path / "team.bank"


def test_a_bank_keeps_text_reading_source_author_and_time(path):
    with Reasoner.open(path, author="mira") as reasoner:
        [added] = reasoner.teach("the dose of Velotrin is 1.5 g", source="leaflet").added
    with Reasoner.open(path) as reasoner:
        shown = reasoner.show(added.id)
        assert reasoner.ask("Is the dose of Velotrin 1500 mg?").values == ("yes",)
    assert shown.text == "the dose of Velotrin is 1.5 g"
    assert shown.reading == "The dose of Velotrin is 1.5 g."
    assert (shown.source, shown.author, shown.time) == ("leaflet", "mira", added.time)


def test_a_forgotten_id_is_never_used_again(reasoner):
    [first] = reasoner.teach("Ana is remote.").added
    reasoner.forget(first.id)
    [second] = reasoner.teach("Bo is remote.").added
    assert second.id > first.id
    with pytest.raises(ReasonerError, match="was forgotten"):
        reasoner.show(first.id)


def test_history_lists_who_added_and_removed_an_artifact(reasoner):
    [added] = reasoner.teach("Ana is remote.").added
    reasoner.teach("Bo is remote.")
    reasoner.ask("Is Ana remote?")
    reasoner.author = "noor"
    reasoner.forget(added.id)
    assert [(r.action, r.author) for r in reasoner.history(added.id)] == [
        ("teach", "mira"),
        ("forget", "noor"),
    ]
    assert [r.action for r in reasoner.history()] == ["config", "teach", "teach", "forget"]


def test_only_its_owner_can_read_a_bank(path):
    with Reasoner.open(path) as reasoner:
        reasoner.teach("Ana is remote.")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_asking_creates_no_file(path):
    with Reasoner.open(path) as reasoner:
        assert reasoner.ask("Is Ana remote?").reason == "unknown"
    assert not path.exists()


@pytest.mark.parametrize("journal", ["delete", "wal"])
def test_another_programs_database_is_left_untouched(path, journal):
    with closing(sqlite3.connect(path)) as other:
        other.execute(f"PRAGMA journal_mode = {journal}")
        other.execute("CREATE TABLE contacts (name)")
    before = path.read_bytes()
    with pytest.raises(ReasonerError, match="not a bank"):
        Reasoner.open(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_bank_from_a_newer_version_is_refused(path):
    with Reasoner.open(path) as reasoner:
        reasoner.teach("Ana is remote.")
    with closing(sqlite3.connect(path)) as newer:
        newer.execute(f"PRAGMA user_version = {database.FORMAT_VERSION + 1}")
    with pytest.raises(ReasonerError, match="newer version"):
        Reasoner.open(path)


def test_an_older_bank_is_migrated_whole_or_not_at_all(path, write, monkeypatch):
    with Reasoner.open(path) as reasoner:
        reasoner.teach("Ana is remote.")
    step = write("999_more.sql", "CREATE TABLE more (x);\nCREATE TABLE more (y);\n")
    monkeypatch.setattr(database, "_MIGRATIONS", [*database._MIGRATIONS, step])
    monkeypatch.setattr(database, "FORMAT_VERSION", database.FORMAT_VERSION + 1)
    with pytest.raises(ReasonerError, match="already exists"):
        Reasoner.open(path)
    step.write_text("CREATE TABLE more (x);\n")
    with Reasoner.open(path) as reasoner:
        assert reasoner.ask("Is Ana remote?").values == ("yes",)


def test_writers_wait_their_turn_and_lose_nothing(command):
    with ThreadPoolExecutor(6) as pool:
        done = list(pool.map(lambda n: command("teach", f"W-{n} is a writer."), range(6)))
    assert [run.returncode for run in done] == [0] * 6
    assert command("ask", "How many writers are there?", "--json").document["values"] == ["6"]


def test_an_open_reasoner_sees_another_ones_changes(path):
    with Reasoner.open(path) as reader, Reasoner.open(path) as writer:
        [added] = writer.teach("Ana is remote.").added
        assert reader.ask("Is Ana remote?").values == ("yes",)
        writer.forget(added.id)
        assert reader.ask("Is Ana remote?").reason == "unknown"


def test_names_fold_accents_but_not_other_scripts_vowels():
    assert fold("Zoë_Quill") == fold("zoe quill")
    assert fold("कल") != fold("कुल")


@pytest.mark.parametrize(
    ("number", "text"),
    [
        ("5000.010", "5000.01"),
        ("1e21", "1" + "0" * 21),
        ("-1/8", "-0.125"),
        ("1e-20", "0." + "0" * 19 + "1"),
        ("2/3", "0.6666666666667"),
    ],
)
def test_numbers_print_plainly(number, text):
    assert plain(Fraction(number)) == text
