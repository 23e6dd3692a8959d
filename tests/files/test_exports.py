import csv
import json
import stat
from importlib.resources import files

import clingo
import networkx as nx
import openpyxl
import pytest
import rdflib
from rdflib.compare import isomorphic

from reasoner import Reasoner, ReasonerError
from tests.files.sheets import workbook

STAFF = (
    "id,name,team,pay,badge,start,remote,manager,motto\n"
    "E1,Ana Reyes,Audit,50000.01,007,2015-02-02,yes,,=1+1\n"
    "E2,Zoë Lund,Legal,-3,014,2021-06-15,no,E1,@home\n"
)


@pytest.fixture
def bank(reasoner, load):
    load("staff.csv", STAFF, "policy.txt", "Ring twice, or thereabouts, for the porter.")
    reasoner.teach("The team of Zoë Lund is Tax.", replace=True)
    reasoner.teach("The dose of Velotrin is 1.5 g.", "Ana Reyes does not coach Zoë Lund.")
    reasoner.teach("Ana Reyes gave Bo a book in 2020.", "Every pilot is a flier.", source="wiki")
    return reasoner


def reloaded(path):
    (other := Reasoner.open(author="noor")).load(path)
    return other


def test_json_lines_load_back_to_an_equal_bank(bank, tmp_path):
    bank.forget(bank.teach("Cy is tall.").added[0].id)
    bank.teach("1 { pick(a); pick(b) } 1.", logic=True)
    bank.correct("Who is the porter?", answers=["Ida"])
    bank.configure(world="closed")
    bank.export(first := tmp_path / "first.jsonl")
    with reloaded(first) as other:
        assert other.list() == bank.list()
        assert other.configure() == bank.configure()
        assert other.ask("What is the team of Zoë Lund?").values == ("Tax",)
        assert other.load(first).counts["added"] == 0
        assert other.load(tmp_path / "staff.csv").counts == {"added": 0, "removed": 0}
        other.export(second := tmp_path / "second.jsonl")
    assert second.read_bytes() == first.read_bytes()


def test_a_lesson_only_adds_lines_to_the_export(bank, tmp_path):
    bank.export(path := tmp_path / "bank.jsonl")
    before = path.read_text(encoding="utf-8")
    bank.teach("Cy is tall.")
    bank.export(path)
    assert path.read_text(encoding="utf-8").startswith(before)
    assert "Cy is tall." in path.read_text(encoding="utf-8").splitlines()[-1]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"reading": {"Fact": [3]}}, "line 3"),
        ({"reading": {"Unknown": []}}, "line 3"),
        ({"line": "seven"}, "line 3"),
        ({"notation": "clingo", "text": '#include "other.lp".'}, "#include"),
    ],
)
def test_a_damaged_export_loads_nothing(bank, tmp_path, change, message):
    bank.export(path := tmp_path / "bank.jsonl")
    lines = path.read_text(encoding="utf-8").splitlines()
    lines[2] = json.dumps(json.loads(lines[2]) | change)
    path.write_text("\n".join(lines), encoding="utf-8")
    with Reasoner.open() as other:
        with pytest.raises(ReasonerError, match=message):
            other.load(path)
        assert other.list() == ()


@pytest.mark.parametrize("extension", ["ttl", "nt", "graphml", "csv", "tsv", "xlsx"])
def test_other_formats_give_back_the_facts_in_force(bank, tmp_path, extension):
    done = bank.export(path := tmp_path / f"out.{extension}")
    assert done.left_out["note"] == done.left_out["hidden or disputed fact"] == 1
    expected = {
        "What is the team of Zoë Lund?": "Tax",
        "What is the pay of Zoë Lund's manager?": "50000.01",
        "Is the pay of Zoë Lund less than 0?": "yes",
        "What is the badge of Ana Reyes?": "007",
        "What is the motto of Ana Reyes?": "=1+1",
        "Is the start of Ana Reyes before 2016?": "yes",
        "Is Zoë Lund remote?": "no",
        "Is the dose of Velotrin 1500 mg?": "yes",
        "Does Ana Reyes coach Zoë Lund?": "no",
    }
    with reloaded(path) as other:
        assert {q: ", ".join(other.ask(q, via="proof").values) for q in expected} == expected


def test_rdf_goes_back_as_the_graph_that_came(reasoner, load, tmp_path):
    turtle = """@prefix : <http://example.org/> . @prefix x: <http://www.w3.org/2001/XMLSchema#> .
        @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        :v1 a :TugBoat ; rdfs:label "Bulldog"@en-gb, "Schlepper"@de ; :homePort "Ely" ; :crew 3 ;
            :insured true ; :leased false ; :built "1998"^^x:gYear ; :run "PT2H"^^x:duration ;
            <http://www.w3.org/2002/07/owl#sameAs> :v2 ; :engine [ :power 1.5 ] .
        :v2 :crew 4 ; :seen "2026-01-25T10:30:00+01:00"^^x:dateTime .
        :TugBoat rdfs:subClassOf :Vessel ."""
    load("fleet.ttl", turtle)
    reasoner.export(tmp_path / "out.ttl")
    assert isomorphic(rdflib.Graph().parse(tmp_path / "out.ttl"), rdflib.Graph().parse(data=turtle))


def test_networkx_reads_the_graphml(bank, tmp_path):
    bank.export(tmp_path / "out.graphml")
    graph = nx.read_graphml(tmp_path / "out.graphml")
    assert graph.nodes["E1"]["pay"] == 50000.01
    assert ("E2", "E1", "manager") in graph.edges(data="relation")


def test_text_in_a_sheet_is_never_a_formula(bank, tmp_path):
    bank.export(tmp_path / "out.csv")
    bank.export(tmp_path / "out.xlsx")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        objects = {row["object"] for row in csv.DictReader(file)}
    assert {"'=1+1", "'@home", "-3"} <= objects
    cells = {
        c.value: c.data_type for c in openpyxl.load_workbook(tmp_path / "out.xlsx").active["C"]
    }
    assert (cells["=1+1"], cells["007"], cells[-3]) == ("s", "s", "n")


def test_an_export_never_overwrites_a_bank_or_a_loaded_file(write, tmp_path):
    with Reasoner.open(tmp_path / "other.csv") as other:
        other.teach("Bo is tall.")
    with Reasoner.open(tmp_path / "own.jsonl") as reasoner:
        reasoner.load(write("staff.csv", STAFF))
        (tmp_path / "link.ttl").symlink_to(tmp_path / "own.jsonl")
        before = {path: path.read_bytes() for path in tmp_path.iterdir()}
        for path in before:
            with pytest.raises(ReasonerError, match="left alone"):
                reasoner.export(path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_the_command_writes_a_private_file_and_says_what_it_left_out(command, tmp_path):
    command("teach", "Ana is a pilot.", "Pilots fly.")
    assert "Left out: 1 rule" in command("export", "out.csv").stdout
    assert stat.S_IMODE((tmp_path / "out.csv").stat().st_mode) == 0o600
    assert command("export", "out.pdf").returncode == 1
    assert command("export", "absent/out.csv").returncode == 1


def solved(reasoner, path, more=""):
    """What all of the exported program's answer sets hold."""
    reasoner.export(path)
    control = clingo.Control(["--enum-mode=cautious", "--models=0", "-Wnone"])
    control.add(path.read_text(encoding="utf-8") + more)
    control.ground()
    with control.solve(yield_=True) as models:
        return [set(map(str, model.symbols(shown=True))) for model in models][-1]


def of(atoms, relation):
    return {atom for atom in atoms if atom.lstrip("-").startswith(f"{relation}(")}


def test_clingo_finds_the_same_exceptions_and_applies_rules_to_new_facts(reasoner, tmp_path):
    reasoner.teach("Birds fly. Penguins do not fly. Every penguin is a bird.")
    reasoner.teach("Pingu is a penguin. Kiri is a bird.")
    atoms = solved(reasoner, tmp_path / "out.lp", "bird(tui).")
    assert of(atoms, "flies") == {"flies(kiri)", "flies(tui)", "-flies(pingu)"}


def test_clingo_agrees_on_decimals_dates_and_hidden_facts(bank, tmp_path):
    bank.teach(
        "A staff is senior if their pay is more than 50,000.01.",
        "A staff is senior if their pay is less than 0.",
        "A staff is new if their start is after 2020.",
    )
    bank.teach('boss(X, Y) :- manager(X, Y). chief(X) :- boss("Zoë Lund", X).', logic=True)
    atoms = solved(bank, tmp_path / "out.lp")
    assert of(atoms, "senior") == {"senior(zoe_lund)"}
    assert of(atoms, "new") == {"new(zoe_lund)"}
    assert of(atoms, "team") == {"team(ana_reyes,audit)", "team(zoe_lund,tax)"}
    assert of(atoms, "chief") == {"chief(ana_reyes)"}


def test_clingo_joins_wordings_and_keeps_a_conflict_local(reasoner, load, tmp_path):
    load("books.csv", "subject,relation,object\nDiary,written_by,Ana\n")
    reasoner.teach("If someone writes something, then they are literate.")
    reasoner.teach("Quakers are gentle. Boxers are not gentle. Dick is a quaker. Dick is a boxer.")
    atoms = solved(reasoner, tmp_path / "out.lp")
    assert of(atoms, "literate") == {"literate(ana)"}
    assert of(atoms, "gentle") == set()


def test_clingo_solves_an_exported_puzzle(reasoner, answer, tmp_path):
    reasoner.load(files("kg_data") / "puzzle.lp")
    [keeper] = answer("Who keeps the parrot?")
    assert f"keeps({keeper},parrot)" in solved(reasoner, tmp_path / "out.lp")


def test_an_old_export_does_not_mix_with_a_newer_version_of_a_file(bank, load, answer, tmp_path):
    bank.export(tmp_path / "old.jsonl")
    load("staff.csv", STAFF.replace("Audit", "Sales"))
    assert bank.load(tmp_path / "old.jsonl").counts["added"] == 0
    assert answer("What is the team of Ana Reyes?") == ["Sales"]


def test_what_a_correction_taught_survives_an_export(reasoner, load, tmp_path):
    load("a.csv", "boat,captain,cook\nSwift,Ana,Bo\nTern,Cy,Dee\n")
    reasoner.correct("Who feeds Swift?", answers=["Bo"])
    reasoner.export(tmp_path / "bank.jsonl")
    with reloaded(tmp_path / "bank.jsonl") as other:
        assert other.ask("Who feeds Tern?") == reasoner.ask("Who feeds Tern?")
        assert other.ask("Who feeds Swift?").values == ("Bo",)


def test_properties_and_classes_with_one_word_go_back_to_their_own_iris(reasoner, load, tmp_path):
    start = "@prefix a: <http://example.org/a/> . @prefix b: <http://example.org/b/> .\n"
    first = 'a:x a a:Tug, b:Tug; a:title "Dr"; b:title "Dr", a:y . a:y b:title "Ely"@en, a:x .'
    second = 'a:z a b:Tug; b:title "Rye" .'
    load("first.ttl", start + first, "second.ttl", start + second)
    reasoner.export(tmp_path / "out.ttl")
    expected = rdflib.Graph().parse(data=start + first + second)
    assert isomorphic(rdflib.Graph().parse(tmp_path / "out.ttl"), expected)


@pytest.mark.parametrize("extension", ["jsonl", "ttl", "nt", "graphml", "csv", "tsv", "xlsx", "lp"])
def test_an_export_replaces_only_an_earlier_export(reasoner, write, tmp_path, extension):
    reasoner.teach("Ana is a pilot.")
    reasoner.export(path := tmp_path / f"out.{extension}")
    reasoner.teach("Bo is a pilot.")
    assert reasoner.export(path).written == 2
    own = (
        workbook(Data=[["a"]])
        if extension == "xlsx"
        else b"\xef\xbb\xbfsubject,relation,object\r\n"
    )
    with pytest.raises(ReasonerError, match="no earlier export"):
        reasoner.export(write(path.name, own))
    assert path.read_bytes() == own


def test_a_dash_is_standard_output(command, tmp_path):
    command("teach", "Ana is a pilot.", "Pilots fly.")
    done = command("export", "-", "--format", "csv")
    assert done.stdout.splitlines()[1:] == ["Ana,is_a,pilot"]
    assert "Left out: 1 rule" in done.stderr
    assert not (tmp_path / "-").exists()
    assert "--format" in command("export", "-").stderr


def test_one_artifact_is_counted_in_the_singular(command):
    command("teach", "Ana is a pilot.")
    assert "Wrote 1 artifact to" in command("export", "a.jsonl").stdout
    assert "with 1 artifact to add" in command("load", "a.jsonl", "--bank", "new.bank").stdout
