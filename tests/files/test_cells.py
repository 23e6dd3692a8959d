"""Which cells are numbers and dates, and which only look so."""

import networkx as nx
import pytest

from reasoner import ReasonerError


@pytest.mark.parametrize(
    "content",
    ["id,good,price\n1,tea,2.50\n2,jam,3\n", "day,price\n2026-01-05,2.50\n2026-01-06,3\n"],
)
def test_numbers_under_the_name_of_the_file_stay_numbers(load, answer, content):
    load("prices.csv", content)
    assert answer("What is the total price of all prices?") == ["5.5"]


@pytest.mark.parametrize(
    ("heading", "first", "second", "expected"),
    [
        ("version", "1.10", "2.0", "1.10"),
        ("contact", "+447700900123", "5550100", "+447700900123"),
        ("change", "+1000000", "-5", "1000000"),
        ("room", '"1,2"', '"3,4,5"', "1,2"),
        ("wages", '"101,950"', '"250,300"', "101950"),
        ("birthday", "3/14/55", "12/25/88", "1955-03-14"),
        ("expiry", "3/14/55", "12/25/38", "2055-03-14"),
    ],
)
def test_a_column_settles_what_its_cells_are(load, answer, heading, first, second, expected):
    load("a.csv", f"name,{heading}\nAna,{first}\nBo,{second}\n")
    assert answer(f"What is the {heading} of Ana?") == [expected]


@pytest.mark.parametrize(
    ("heading", "first", "second", "text", "number"),
    [("step", "1.10", "1.1", "1.10", "1.1"), ("rooms", '"101,102"', "103", "101,102", "101102")],
)
def test_what_may_be_a_number_or_not_needs_an_option(
    load, answer, heading, first, second, text, number
):
    content = f"name,{heading},fee\nAna,{first},2.5\nBo,{second},3\n"
    with pytest.raises(ReasonerError, match=r"line 2.*--decimal point.*--decimal none"):
        load("a.csv", content)
    for decimal, expected in ("none", text), ("point", number):
        load("a.csv", content, decimal=decimal)
        assert answer(f"What is the {heading} of Ana?") == [expected]
        assert answer("Whose fee is over 2.6?") == ["Bo"]


def test_a_graph_keeps_the_spelling_of_its_texts(reasoner, answer):
    (graph := nx.DiGraph()).add_node("Ana", mark="1.10", fee=1.10)
    reasoner.load(graph)
    assert answer("What is the mark of Ana?") == ["1.10"]
    assert answer("What is the fee of Ana?") == ["1.1"]


def test_an_impossible_date_is_reported(load):
    change = load("a.csv", "name,start\nAna,31/02/2026\nBo,4 Mar 2026\n")
    assert '  Kept as text among the values of start: "31/02/2026" on line 2.' in change.remarks
