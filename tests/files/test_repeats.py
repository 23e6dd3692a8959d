"""Rows, items and edges that repeat a name, an id or a value."""

import json

import networkx as nx
import pytest

from reasoner import ReasonerError
from tests.files.sheets import workbook

UNCHANGED = {"added": 0, "removed": 0}
TOTAL = "What is the total amount of all expenses?"
OTHERS = "".join(f"{name},1\n" for name in ("Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo"))


@pytest.mark.parametrize(
    ("content", "total"),
    [
        ("name,amount\nAna,10\nAna,10\nBo,5\nAna,20\n", "45"),
        ("name,amount\nAna,10\nAna,10\nBo,5\n", "25"),
        (f"name,amount\nAna,10\nAna,10\n{OTHERS}", "28"),
        ("payee,amount\nAna,10\nAna,10\nBo,5\nAna,20\n", "45"),
        ("payee_id,amount\n1,10\n1,10\n2,5\n1,20\n", "45"),
        ("name,day,amount\nAna,2026-01-05,10\nAna,2026-01-06,10\nBo,2026-01-05,5\n", "25"),
        ("name,kind,amount\nAna,food,10\nAna,taxi,10\nBo,food,5\nBo,taxi,7\n", "32"),
        ("id,from,to,amount\nT1,Ana,Bo,50\nT2,Ana,Bo,50\nT3,Bo,Cy,20\n", "120"),
        ("from,to,type,amount,id\nAna,Bo,card,50,1\nAna,Bo,card,50,2\n", "100"),
    ],
)
def test_equal_values_in_different_rows_all_count(load, answer, content, total):
    load("expenses.csv", content)
    assert answer(TOTAL) == [total]
    assert load("expenses.csv", content).counts == UNCHANGED


def test_rows_that_list_words_stay_one_thing_unless_told_otherwise(load, answer):
    content = "name,amount,site\nRent,10,Ely\nRent,10,Rye\nGas,5,Ely\nGas,5,Ely\n"
    load("expenses.csv", content)
    assert answer(TOTAL) == ["15"]
    load("expenses.csv", content, key="none", source="expenses.csv")
    assert answer(TOTAL) == ["30"]


@pytest.mark.parametrize(("key", "total"), [("none", "8"), ("id", "6")])
def test_an_id_that_repeats_a_value_needs_a_key(load, answer, key, total):
    content = "id,item,amount\n1,tea,2\n1,milk,2\n2,tea,1\n2,milk,3\n"
    with pytest.raises(ReasonerError, match=r"line 3.*--key none.*--key id"):
        load("expenses.csv", content)
    load("expenses.csv", content, key=key)
    assert answer(TOTAL) == [total]


@pytest.mark.parametrize(("first", "second", "last"), [("Jan", "Feb", 20), ("East", "West", 30)])
def test_like_sheets_are_one_table_that_keeps_their_names(load, answer, first, second, last):
    start = [["name", "amount"], ["Ana", 10]]
    book = workbook(**{first: [*start, ["Bo", 20]], second: [*start, ["Bo", last]]})
    load("expenses.xlsx", book)
    assert answer(TOTAL) == [str(40 + last)]
    assert answer(f"What is the total amount of the expenses whose sheet is {first}?") == ["30"]
    assert load("expenses.xlsx", book).counts == UNCHANGED


def test_like_sheets_that_agree_keep_their_classes(load, answer):
    start = [["name", "age"], ["Ana", 30]]
    load("crew.xlsx", workbook(Pilots=[*start, ["Bo", 40]], Captains=start))
    assert answer("Which pilots are captains?") == ["Ana"]


@pytest.mark.parametrize("way", ["folder", "one source", "in turn"])
@pytest.mark.parametrize("first", ["id", "shop"])
def test_files_whose_ids_restart_keep_their_rows(reasoner, write, tmp_path, answer, way, first):
    ids = ("1", "2") if first == "id" else ("Ely", "Ely")
    rows = {"2025": ("tea,10", "milk,20"), "2026": ("rent,500", "gas,20")}
    rows = rows if first == "id" else {"2025": ("tea,10", "tea,20"), "2026": ("tea,500", "tea,20")}
    paths = [
        write(f"{year}/expenses.csv", f"{first},item,amount\n{ids[0]},{one}\n{ids[1]},{two}\n")
        for year, (one, two) in rows.items()
    ]
    loads = {
        "folder": [(tmp_path, None)],
        "one source": [(tmp_path, "books")],
        "in turn": [(path, path.parent.name) for path in paths],
    }[way]
    for path, source in loads:
        reasoner.load(path, source=source)
    assert answer(TOTAL) == ["550"]
    assert all(reasoner.load(path, source=source).counts == UNCHANGED for path, source in loads)


def test_inner_records_with_one_name_belong_to_their_own_records(load, answer):
    orders = [
        {"id": "o1", "items": [{"name": "tea", "qty": 2}, {"name": "jam", "qty": 1}]},
        {"id": "o2", "items": [{"name": " tea", "qty": 7}]},
        {"id": "o3", "items": [{"name": "jam", "qty": 1}]},
    ]
    load("orders.json", json.dumps(orders))
    assert answer("What is the qty of the item of o2?") == ["7"]
    assert answer("What is the total qty of all items?") == ["11"]


def test_inner_records_are_shared_only_where_they_agree(load, answer):
    homes = [
        {"name": name, "pets": [{"id": 1, "name": pet}], "clinics": [{"name": "Cy", "town": "Ely"}]}
        for name, pet in (("Ana", "Rex"), ("Bo", "Tom"))
    ]
    load("owners.json", json.dumps(homes))
    assert answer("What is the pet of Bo?") == ["Tom"]
    assert answer("How many clinics are there?") == ["1"]


@pytest.mark.parametrize("scores", [[5, 5, 3], ["5", "5", "3"]])
def test_a_list_keeps_a_number_that_it_repeats(load, answer, scores):
    load("games.json", json.dumps([{"id": "g1", "scores": scores}, {"id": "g2", "scores": [4]}]))
    assert answer("What is the total value of the scores of g1?") == ["13"]
    assert answer("What is the total value of all scores?") == ["17"]
    assert answer("What is the total score of g1?", via="proof") != ["8"]


def test_parallel_edges_are_all_kept(reasoner):
    edge = "Ana", "Bo", {"relation": "paid", "amount": 5}
    change = reasoner.load(nx.MultiDiGraph([edge, edge]))
    assert [amount for *_, amount in reasoner.to_networkx().edges(data="amount")] == [5, 5]
    assert any("equal an earlier one" in remark for remark in change.remarks)


def test_a_row_keeps_its_ids_and_lessons_as_namesakes_come_and_go(load, reasoner, answer):
    start, first, second = "name,town,age\nBo,York,40\n", "Ana Lee,Ely,30\n", "Ana Lee,Rye,55\n"
    load("folk.csv", start + first)
    reasoner.teach("Ana Lee is a pilot.")
    assert load("folk.csv", start + second + first).counts["removed"] == 0
    assert answer("What is the town of the pilot?") == ["Ely"]
    assert answer("What is the total age of all folks?") == ["125"]
    assert load("folk.csv", start + second + first).counts == UNCHANGED
    assert answer('What is the age of "Ana Lee (Ely)"?') == ["30"]
    ages = {entry.id for entry in reasoner.list() if "age" in entry.reading}
    load("folk.csv", start + second + first + "Ana Lee,Rye,9\n")
    assert ages < {entry.id for entry in reasoner.list()}
    load("folk.csv", start + first, source="folk.csv")
    assert answer("What is the town of the pilot?") == ["Ely"]
