import datetime
import io
import json
import zipfile

import pytest

from reasoner import Reasoner, ReasonerError
from tests.files.sheets import workbook

HEADER = "drug,price,expiry,supplier\n"
CLEAN = HEADER + "Velotrin,-12.75,2031-03-31,Zoë Müller\nVelotrim,1204.5,2030-11-05,Zoë Müller\n"


ROWS = [
    HEADER.strip().split(","),
    ["Velotrin", -12.75, datetime.date(2031, 3, 31), "Zoë Müller"],
    ["Velotrim", 1204.5, datetime.datetime(2030, 11, 5), " Zoë Müller "],
]
RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.csv", CLEAN.encode("cp1252"), {}),
        ("a.txt", CLEAN.replace(",", "\t").encode("utf-16"), {}),
        ("a.csv", CLEAN.encode("mac-roman"), {"encoding": "mac-roman"}),
        ("a.csv", CLEAN.replace("-12.75", "12.75-").replace("1204.5", "1.2045E+03"), {}),
        ("a.csv", CLEAN.replace("-12.75", "(12.75)").replace("1204.5", "1 204.5"), {}),
        ("a.csv", CLEAN.replace("2031-03-31", "31-Mar-31").replace("2030-11-05", "5 Nov 2030"), {}),
        ("a.csv", CLEAN.replace("2031-03-31", "31/03/31").replace("2030-11-05", "05/11/30"), {}),
        (
            "a.csv",
            CLEAN.replace("2031-03-31", "47938").replace("2030-11-05", "47792"),
            {"dates": "serial"},
        ),
        ("a.csv", "Exported:,2026-01-05\nBy:,Ana\n\n" + CLEAN, {}),
        ("a.csv", "Item,Details,,\n" + CLEAN, {}),
        ("a.csv", CLEAN.replace(HEADER, HEADER + ",kg,,\n"), {}),
        ("a.csv", "".join(f"{n or ''},{row}\n" for n, row in enumerate(CLEAN.splitlines())), {}),
        ("a.csv", "".join(",".join(r.split(",")[::-1]) + "\n" for r in CLEAN.splitlines()), {}),
        (
            "a.md",
            "".join(
                f"|{r.replace(',', '|')}|\n"
                for r in CLEAN.replace("\n", "\n-,-,-,-\n", 1).splitlines()
            ),
            {},
        ),
        ("a.xlsx", workbook(Sheet1=ROWS), {}),
        (
            "a.xlsx",
            workbook(
                Notes=[["Exported from Alder"], ["For ward use"]], Stock=[["Stock"], [], *ROWS]
            ),
            {},
        ),
        (
            "a.xlsx",
            workbook(Stock=[[], *([None, *row] for row in ROWS), [None, "Total", 1191.75]]),
            {},
        ),
        ("a.json", json.dumps(RECORDS, default=str, indent=2), {}),
        ("a.json", json.dumps({"count": 2, "results": RECORDS}, default=str), {}),
        ("a.jsonl", "\n".join(json.dumps(record, default=str) for record in RECORDS), {}),
    ],
    ids=range(20),
)
def test_every_way_of_saving_a_table_gives_the_same_facts(load, readings, name, content, options):
    load(name, content, **options)
    assert sorted(readings()) == [
        "The expiry of Velotrim is 2030-11-05.",
        "The expiry of Velotrin is 2031-03-31.",
        "The price of Velotrim is 1204.5.",
        "The price of Velotrin is -12.75.",
        "The supplier of Velotrim is Zoë Müller.",
        "The supplier of Velotrin is Zoë Müller.",
        "Velotrim is a drug.",
        "Velotrin is a drug.",
    ]


@pytest.mark.parametrize(
    ("content", "options", "price"),
    [
        ("name;price\nAna;1.204\n", {"decimal": "comma"}, "1204"),
        ("name;price\nAna;1.204\n", {"decimal": "point"}, "1.204"),
        ("name;price;fee\nAna;1.204;0,5\n", {}, "1204"),
        ("name;price\nAna;1.204,50 €\n", {}, "1204.5 EUR"),
        ('name,price\nAna,"1,204"\n', {}, "1204"),
        ("name,price\nAna,0.1234567890123456789\n", {}, "0.1234567890123456789"),
    ],
)
def test_a_decimal_mark_is_settled_by_the_table_or_the_option(
    load, answer, content, options, price
):
    load("a.csv", content, **options)
    assert answer("What is the price of Ana?") == [price]


def test_na_is_a_code_unless_the_table_uses_it_for_no_value(load, answer):
    load("lands.csv", "name,region,code\nNamibia,NA,NA\nNorway,NO,EU\n")
    load("trial.csv", "name,dose,ward\nAna,NA,NA\nBo,5,East\n")
    assert answer("What is the region of Namibia?") == ["NA"]
    assert answer("What is the ward of Ana?") == "unknown"


def test_a_code_among_codes_is_no_money(load, answer):
    load("fields.csv", "name,beacon\nEly,CAD4\nRye,EGMD\nKew,EGLL\n")
    assert answer("What is the beacon of Ely?") == ["CAD4"]


@pytest.mark.parametrize("name", ["NAN", "Nan", "Null", "Na"])
def test_a_name_that_resembles_no_value_is_kept(load, answer, name):
    load("a.csv", f"id,sign\nE1,{name}\n")
    assert answer("What is the sign of E1?") == [name]


def test_a_firm_called_total_is_no_row_of_totals(load, answer):
    load("firms.csv", "firm,town,size\nAlder,Ely,3\nTotal,Paris,9\n")
    assert answer("What is the town of Total?") == ["Paris"]


def test_a_column_of_categories_called_label_renames_nothing(load, answer):
    load("mails.csv", "id,label\nM1,spam\nM2,spam\nM3,ham\n")
    assert answer("Which mails have the label spam?") == ["M1", "M2"]


def test_every_sheet_loads_with_what_its_formats_show(load, answer):
    staff = [["id", "name", "badge", "bonus", "pay", "team"]]
    staff += [["E1", "Ana", (7, "000"), (0.125, "0.0%"), (0.1 + 0.2, '"$"#,##0.00'), "T1"]]
    load("firm.xlsx", workbook(Staff=staff, Teams=[["id", "name", "open"], ["T1", "Audit", True]]))
    assert answer("What is the badge of Ana?") == ["007"]
    assert answer("What is the bonus of Ana?") == ["12.5 %"]
    assert answer("What is the pay of Ana?") == ["0.3 USD"]
    assert answer("What is the team of Ana?") == ["Audit"]
    assert answer("Is Audit open?") == ["yes"]


def test_nested_records_become_columns_lists_and_tables(load, answer, reasoner):
    orders = [
        {"id": 1, "buyer": {"town": "Ely"}, "tags": ["gift", "rush"], "items": [{"price": 2}] * 2},
        {"id": 2, "buyer": {"town": "Rye"}, "tags": [], "items": [{"price": 0.1}]},
    ]
    load("orders.json", json.dumps(orders, indent=1))
    assert answer("What is the buyer town of order 2?") == ["Rye"]
    assert answer("What are the tags of order 1?") == ["gift", "rush"]
    assert answer("What is the total price of all items?") == ["4.1"]
    assert answer("What is the price of the item of order 2?") == ["0.1"]
    assert [entry.line for entry in reasoner.list(search="Ely")] == [2]


def test_records_under_their_keys_are_a_table(load, answer):
    load("hosts.json", '{"db-7": {"rack": "A"}, "db-17": {"rack": "B"}}')
    assert answer("What is the rack of db-17?") == ["B"]


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.tsv", "Ana\tadvises\tBo\nBo\tadvises\tCy\n", {}),
        ("a.tsv", "Ana\tadvises\tBo\n", {"shape": "triples"}),
        ("a.csv", "head,relation,tail\nAna,advises,Bo\n", {}),
        ("a.csv", "from,to,type,weight\nAna,Bo,ADVISES,3\n", {}),
        ("advises.csv", "Source,Target\nAna,Bo\n", {}),
        ("advises.csv", "Ana,Bo\n", {"shape": "edges"}),
        ("a.csv", ":START_ID,:END_ID,:TYPE\nAna,Bo,ADVISES\n", {}),
        ("a.json", '[{"subject": "Ana", "predicate": "advises", "object": "Bo"}]', {}),
    ],
)
def test_triples_and_edge_lists_keep_their_direction(load, answer, name, content, options):
    load(name, content, **options)
    assert answer("Who advises Bo?") == ["Ana"]
    assert answer("Does Bo advise Ana?", via="proof") == "unknown"


def test_from_and_to_can_be_cells_of_a_table(load, answer):
    load("flights.csv", "flight,from,to,price\nLX1,Bern,Oslo,90\n")
    assert answer("What is the price of LX1?") == ["90"]


@pytest.mark.parametrize("together", [True, False])
def test_edges_join_the_rows_of_a_table_of_nodes(load, answer, readings, together):
    nodes = ("port-nodes.csv", "~id,~label,code:string,docks:int\n1,port,ELY,3\n2,port,RYE,5\n")
    edges = ("port-edges.csv", "~id,~from,~to,~label,miles:int\n9,1,2,ferry,40\n")
    for files in [edges + nodes] if together else [nodes, edges]:
        load(*files)
    assert answer("What is the ferry of ELY?") == ["RYE"]
    assert answer("Which ports have more than 4 docks?") == ["RYE"]
    assert "miles 40" in readings(source="port-edges.csv")[0]


def packed(size):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(size))
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "Ana,2026-01-05,3\nBo,2026-02-05,4\n", "line 1.*looks like data"),
        ("a.csv", "name,due_date\nAna,46115\n", "line 2.*2026-04-03.*--dates serial"),
        ("a.csv", "name,start\nAna,13/01/2026\nBo,01/13/2026\nCy,01/02/2026\n", "line 4.*--dates"),
        ("a.csv", "source,target\nAna,\n", "line 2.*lacks an end"),
        ("a.csv", "relation,object\nknows,Bo\n", "subject, relation and object"),
        ("a.csv", ",".join(f"c{n}" for n in range(2001)) + "\nx\n", "2,000 columns"),
        ("a.json", '[{"name": "Ana"},\n {"name": "Bo",}]', "line 2"),
        ("a.json", '[\n{"name": "Ana", "name": "Bo"}]', "line 2.*twice"),
        ("a.txt", '[{"name": "Ana"}]', "--format json"),
        ("a.json", "[1, 2]", "no record"),
        ("a.json", "[" * 100_000, "64 levels"),
        ("a.jsonl", '{"name": "Ana"}\n\n{"name": \n', "line 3"),
        ("a.jsonl", '{"name": "\\ud800"}\n', "line 1"),
        ("a.xlsx", "name,team\n", "no workbook"),
        ("a.xlsx", workbook(Pay=[["name", "pay"], ["Ana", "=1+1"]]), '"Pay", line 2.*B2'),
    ],
    ids=range(15),
)
def test_a_bad_table_names_its_cause(load, readings, name, content, message):
    with pytest.raises(ReasonerError, match=message):
        load(name, content)
    assert readings() == []


def test_a_workbook_is_measured_unpacked(write, monkeypatch):
    monkeypatch.setattr("reasoner.files.workbooks.LARGEST_HELD", 2**20)
    with Reasoner.open() as reasoner, pytest.raises(ReasonerError, match="more than 1 MB"):
        reasoner.load(write("a.xlsx", packed(2**21)))


@pytest.mark.parametrize(
    ("name", "content", "key"),
    [
        ("salaries.csv", "person,salary\nAna,5\nBo,7\n", "person"),
        ("teams.csv", "team,name\nAudit,Ana\nLegal,Bo\n", "name"),
        ("stock.csv", "part,name\nP-1,Bolt\nP-2,Nut\n", "part and named by name"),
        ("staff.csv", "name,staff_no,desk\nSam,7,A\nSam,9,B\n", "staff_no and named by name"),
        ("a.csv", "ticket,status\n1,open\n2,shut\n", "ticket"),
        ("a.csv", "region,town,size\nEast,Ely,1\nEast,Rye,2\n", "town"),
    ],
)
def test_it_finds_the_key_and_the_name_column(load, name, content, key):
    assert f"keyed by {key}," in load(name, content).remarks[0]


@pytest.mark.parametrize("separator", "\t|,")
def test_a_table_saved_as_txt_is_still_a_table(load, answer, separator):
    load("a.txt", CLEAN.replace(",", separator))
    assert answer("What is the price of Velotrim?") == ["1204.5"]


def test_sheets_with_equal_ids_and_other_names_keep_their_rows(load, answer):
    sheets = {
        title: [["guest_id", "name", "room"], [1, name, room]]
        for title, name, room in [("May", "Ana", "East"), ("June", "Bo", "West")]
    }
    load("guests.xlsx", workbook(**sheets))
    assert answer("What is the room of Ana?") == ["East"]
    assert load("guests.xlsx", workbook(**sheets)).counts == {"added": 0, "removed": 0}


@pytest.mark.parametrize("stamp", ["2026-01-25T10:30:00Z", "25/01/2026 10:30:00Z"])
def test_a_timestamp_is_a_date_and_a_time(load, answer, readings, stamp):
    load(
        "a.csv", f"name,start\nAna,{stamp}\n", "b.csv", f"subject,relation,object\nBo,start,{stamp}"
    )
    assert answer("Whose start is after 2025?") == ["Ana", "Bo"]
    assert answer("What is the start time of Ana?") == ["10:30:00Z"]
    assert "10:30:00Z" in readings(source="b.csv")[0]


def test_a_file_reads_the_same_wherever_its_blocks_end(load, readings, monkeypatch):
    monkeypatch.setattr("reasoner.files.decoding._BLOCK", 25)
    rows = "".join(f'N{n}\tnote\t"one\ntwo\nthree"\n' for n in range(9))
    change = load("a.tsv", f"```tsv\nsubject\trelation\tobject\n{rows}```\n")
    assert [entry.line for entry in change.added] == list(range(3, 30, 3))
    assert all("one\ntwo\nthree" in reading for reading in readings())


def test_a_code_page_is_named_with_a_word_to_check_it_by(reasoner, write, answer):
    path = write("a.csv", "name,town\nAna,Łódź\n".encode("cp1250"))
    assert any('cp1252, which gives "£ódŸ"' in line for line in reasoner.load(path).remarks)
    reasoner.load(path, encoding="cp1250")
    assert answer("What is Ana's town?") == ["Łódź"]
