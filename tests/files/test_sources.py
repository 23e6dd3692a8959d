"""Summaries, dry runs, folders, standard input and reloads."""

import re
import sqlite3
from contextlib import closing

import pytest

from reasoner import Reasoner, ReasonerError

STAFF = "Staff list\n\nname,team,pay\nAna,Audit,5\nBo,Legal,#REF!\nCy,Legal,7\nTotal,,12\n"
TRIPLES = "subject,relation,object\nAna,team,Audit\nBo,team,Legal\n"


def test_the_summary_says_what_was_found_and_skipped_and_its_questions_work(load, reasoner):
    *summary, to_try = load("nurses.csv", STAFF).remarks
    assert summary == [
        "nurses.csv: read as a table of 3 nurses, keyed by name, with 8 facts.",
        "  Classes and properties: nurse (3).",
        "  Relations: team (3), pay (2).",
        "  Skipped on line 1: text above the header.",
        '  Skipped on line 5: "#REF!", which is no value.',
        "  Skipped on line 7: a row of totals.",
    ]
    questions = re.findall(r"[A-Z][^?:]*\?", to_try)
    assert "What is the team of Ana?" in questions
    assert all(reasoner.ask(question).values for question in questions)


def test_a_dry_run_gives_the_summary_and_changes_nothing(load, reasoner):
    load("staff.csv", STAFF)
    before = reasoner.list(), reasoner.history()
    change = load("staff.csv", STAFF.replace("Audit", "Tax"), dry_run=True)
    assert change.counts == {"added": 1, "removed": 1}
    assert "1 added, 1 removed, 7 unchanged" in change.remarks[1]
    assert change.dry_run and "The team of Ana is Tax." in [entry.text for entry in change.added]
    assert (reasoner.list(), reasoner.history()) == before


def test_a_dry_run_creates_no_bank(command, write, tmp_path):
    write("staff.csv", STAFF)
    assert "It would add 8" in command("load", "staff.csv", "--dry-run").stdout
    assert not (tmp_path / "test.bank").exists()


def test_a_folder_loads_each_file_as_a_source(reasoner, write, tmp_path):
    write("notes.txt", "Ana is remote.")
    write("old/notes.txt", "Bo is remote.")
    write("old/.draft.txt", "Cy is remote.")
    write("old/empty.md", "")
    write("old/photo.png", b"\x89PNG")
    change = reasoner.load(tmp_path)
    assert [entry.source for entry in reasoner.list()] == ["notes.txt", "old/notes.txt"]
    assert "photo.png" in change.remarks[-1]


def test_a_folder_under_one_source_loses_its_deleted_files(reasoner, write, tmp_path, answer):
    write("a.txt", "Ana is remote.")
    other = write("b.txt", "Bo is remote.")
    reasoner.load(tmp_path, source="wiki")
    other.unlink()
    reasoner.load(tmp_path, source="wiki")
    assert answer("Who is remote?") == ["Ana"]


def test_standard_input_never_replaces_earlier_input_unasked(command):
    assert command("load", "-", "--format", "csv", stdin=TRIPLES).returncode == 0
    refused = command("load", "-", stdin="Cy is remote.")
    assert refused.returncode == 1 and "--source" in refused.stderr
    command("load", "-", "--source", "more.csv", stdin="name,team\nCy,Legal\n")
    assert command("ask", "Whose team is Legal?", "--json").document["values"] == ["Bo", "Cy"]


def test_markdown_is_read_without_its_markup(load, reasoner):
    text = "---\ntitle: Ward\n---\nRules\n=====\n\n"
    text += "> **Ana** is a [nurse](ward.md).\n\n```\nBo is tall.\n```\n"
    change = load("ward.md", text)
    assert [(entry.text, entry.line) for entry in reasoner.list()] == [("Ana is a nurse.", 7)]
    assert "  Skipped on line 9: a block of code." in change.remarks


def test_an_unchanged_file_still_brings_back_what_was_forgotten(load, reasoner, answer):
    first = load("a.csv", TRIPLES)
    assert load("a.csv", TRIPLES).remarks == ("a.csv: unchanged since it was loaded.",)
    reasoner.forget(first.added[0].id)
    assert load("a.csv", TRIPLES).counts == {"added": 1, "removed": 0}
    assert answer("What is the team of Ana?") == ["Audit"]


def test_facts_keep_their_ids_when_a_key_starts_to_repeat(load, answer):
    load("staff.csv", "name,team\nAna,Audit\nBo,Legal\n")
    assert answer("Is the team of Bo Audit?") == ["no"]
    change = load("staff.csv", "name,team\nAna,Audit\nBo,Legal\nAna,Tax\n")
    assert change.counts == {"added": 1, "removed": 0}
    assert answer("What are the teams of Ana?") == ["Audit", "Tax"]
    assert answer("Is the team of Bo Audit?", via="proof") == "unknown"


def test_a_moved_file_is_known_at_its_new_place_once_its_source_is_named(load):
    load("a.csv", TRIPLES)
    with pytest.raises(ReasonerError, match="was loaded from"):
        load("new/a.csv", TRIPLES)
    load("new/a.csv", TRIPLES, source="a.csv")
    assert load("new/a.csv", TRIPLES + "Cy,team,Tax\n").counts == {"added": 1, "removed": 0}


@pytest.mark.parametrize("option", ["dates", "decimal", "encoding", "format", "shape", "key"])
def test_a_wrong_option_is_named(load, option):
    with pytest.raises(ReasonerError, match="nonsense"):
        load("staff.csv", STAFF, **{option: "nonsense"})


def derived(path):
    with closing(sqlite3.connect(path)) as bank:
        tables = ("names", "relations", "mentions")
        indexes = "SELECT name FROM sqlite_schema WHERE type = 'index'"
        return [sorted(bank.execute(q)) for q in (*(f"SELECT * FROM {t}" for t in tables), indexes)]


def test_a_bulk_load_stores_and_forgets_just_what_a_small_one_does(write, tmp_path, monkeypatch):
    rows = "".join(f"N{n % 40},{'is_a' if n % 7 else 'knows'},M{n % 9}\n" for n in range(900))
    files = [
        write("a.csv", f"subject,relation,object\n{rows}N1,dose,5 mg\nN1,age,3\n"),
        write("b.csv", "name,pay,remote\nN1,5,no\nN2,6,yes\n"),
        write("c.ttl", '<http://e.org/TugBoat> <http://e.org/motto> "On"@en, <http://e.org/N1> .'),
    ]
    banks = []
    for threshold in 10**6, 0:
        monkeypatch.setattr("artifact_bank.staging._FEWEST_TO_SORT", threshold)
        with Reasoner.open(path := tmp_path / f"{threshold}.bank") as reasoner:
            reasoner.teach("N1 knows Zed.")
            empty = derived(path)
            reasoner.load(*files[::-1])
            banks.append(([(e.id, e.reading, e.line) for e in reasoner.list()], derived(path)))
            for file in files:
                reasoner.forget(source=file.name)
            assert derived(path) == empty
    assert banks[0] == banks[1]
    assert len(banks[0][0]) == len({reading for _, reading, _ in banks[0][0]})


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("name,badge\nAna,K1\nBo,K2\n", {"key": "badge"}),
        ("name,start\nAna,03/04/2026\n", {"dates": "mdy"}),
        ("name;fee\nAna;1.204\n", {"decimal": "comma"}),
        ("name,town\nAna,Łódź\n".encode("cp1250"), {"encoding": "cp1250"}),
        ("Ana,Bo\n", {"shape": "edges"}),
        ('[{"name": "Ana"}]', {"format": "json"}),
    ],
)
def test_loading_again_keeps_the_options(load, content, options):
    load("a.csv", content, **options)
    change = load("a.csv", content)
    assert change.counts == {"added": 0, "removed": 0}
    assert f"last load: --{next(iter(options))}" in "".join(change.remarks)


def test_a_kept_option_gives_way_to_what_the_file_now_shows(load, answer):
    load("a.csv", "name,start,town\nAna,03/04/2026,Łódź\n".encode("cp1250"), dates="mdy")
    load("a.csv", "name,start,town\nAna,03/04/2026,Łódź\n".encode("cp1250"), encoding="cp1250")
    load("a.csv", "name,start,town\nAna,03/04/2026,Łódź\nBo,25/04/2026,Ely\n")
    assert answer("What is the start of Ana?") == ["2026-04-03"]
    assert answer("What is the town of Ana?") == ["Łódź"]


def test_options_go_with_their_source_and_a_key_with_its_file(load, reasoner):
    staff = "a.csv", "name,badge\nAna,K1\n"
    load(*staff, "b.csv", STAFF, key="badge")
    assert load("b.csv", STAFF).counts == {"added": 0, "removed": 0}
    reasoner.forget(source="a.csv")
    assert "keyed by name" in load(*staff).remarks[0]
