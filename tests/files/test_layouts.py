"""Headers, totals, merged cells, and grids that are not one table."""

import json

import pytest

from reasoner import ReasonerError
from tests.files.sheets import workbook


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        ("Total,,30\nAverage,,15\n", []),
        ("Min,,10\nMax,,20\nMean,,15\nCount,,2\n", []),
        ("Red total,,30\nCy,Blue,5\nBlue total,,5\nTotal,,35\n", ["Cy"]),
        ("Total,,30\nCy,Blue,5\nTotal,,5\n", ["Cy"]),
        ("Total,,31\n", []),
        ("Total,,18\n", ["Total"]),
        ("Max,,20\n", ["Max"]),
        ("Max,,7\nTotal,,37\n", ["Max"]),
    ],
)
def test_a_row_that_sums_up_others_is_no_thing(load, answer, rows, names):
    load("players.csv", f"name,team,score\nAna,Red,10\nBo,Red,20\n{rows}")
    assert answer("Which players have a score over 0?") == ["Ana", "Bo", *names]


def test_a_last_row_that_may_be_a_wrong_total_needs_a_key(load, answer):
    content = "firm,size\nAlder,300\nBrook,200\nTotal,400\n"
    with pytest.raises(ReasonerError, match=r"line 4.*--key firm"):
        load("a.csv", content)
    load("a.csv", content, key="firm")
    assert answer("What is the size of Total?") == ["400"]


def test_a_merged_cell_is_in_each_of_its_rows(load, answer):
    rows = [
        ["Crew"],
        ["team", "name", "age"],
        ["Red", "Ana", 30],
        [None, "Bo", 40],
        [None, "Cy", 9],
    ]
    load("a.xlsx", workbook("A1:C1", "A3:A4", Pilots=rows))
    assert answer("Whose team is Red?") == ["Ana", "Bo"]


@pytest.mark.parametrize("corner", [["A1:A2"], []])
def test_a_merged_heading_goes_in_front_of_those_below_it(load, answer, corner):
    rows = [
        ["Shop", "Spring", None, "Autumn"],
        [None, *["Profit", "Cost"] * 2],
        ["Ely", 1, 2, 3, 4],
    ]
    load("a.xlsx", workbook("B1:C1", "D1:E1", *corner, Shops=rows))
    assert answer("What is the autumn cost of Ely?") == ["4"]
    assert answer("What is the spring profit of Ely?") == ["1"]


PEOPLE, GOODS = (
    [["name", "age"], ["Ana", 30], ["Bo", 40]],
    [["good", "price"], ["tea", 3], ["jam", 2]],
)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["Made by", "Cy"], ["Pages", 1], [], *PEOPLE], 'line 4.*second table.*"name".*--shape'),
        ([*PEOPLE, [], *GOODS], 'line 5.*second table.*"good"'),
        ([*PEOPLE, [], ["Goods"], *GOODS], 'line 6.*second table.*"good"'),
        ([[*a, None, *b] for a, b in zip(PEOPLE, GOODS, strict=True)], "line 1.*column D"),
        ([["name", None, "age"], ["Ana", None, 3], ["Bo", "x", 4]], 'cell B3, "x".*empty the cell'),
    ],
)
def test_a_sheet_that_is_not_one_table_is_refused(load, rows, message):
    with pytest.raises(ReasonerError, match=message):
        load("a.xlsx", workbook(Data=rows))


def test_empty_lines_and_columns_alone_part_nothing(load, answer):
    load("a.csv", "name,age,,pay,tax\nAna,30,,5,1\n\nBo,N/A,,6,2\nCy,50,,7,3\n")
    assert answer("What is the pay of Bo?") == ["6"]


def test_a_stray_quote_swallows_no_rows(load, answer):
    content = 'name,size,note\nTV,"55,big\nPC,15,ok\nPad,10",fine\n'
    with pytest.raises(ReasonerError, match=r"line 2.*closes on line 4.*--shape table"):
        load("a.csv", content)
    load("a.csv", 'name,address\nAna,"1 Mill Lane\nEly, England"\n')
    assert answer("What is the address of Ana?") == ["1 Mill Lane\nEly, England"]


@pytest.mark.parametrize(
    "document",
    [
        {"name": {"0": "Ana", "1": "Bo"}, "age": {"0": 30, "1": 40}},
        {"name": ["Ana", "Bo"], "age": [30, 40]},
        {"age": {"Ana": 30, "Bo": 40}, "town": {"Ana": "Ely", "Bo": "Rye"}},
        {"columns": ["name", "age"], "index": [0, 1], "data": [["Ana", 30], ["Bo", 40]]},
        {"Ana": {"age": 30, "pay": 1}, "Bo": {"age": 40, "pay": 2}},
    ],
)
def test_json_is_read_by_columns_or_by_rows(load, answer, document):
    load("pilots.json", json.dumps(document))
    assert answer("Which pilots have an age over 35?") == ["Bo"]


def test_headings_that_differ_in_symbols_are_different_columns(load, readings):
    load("a.csv", "name,C,C++,C#,Fee ($),Fee (€)\nAna,1,2,3,4,5\n")
    records = [{"id": "Bo", "_id": "x9", "home": {"town": "Ely"}, "home_town": "Rye"}]
    load("b.json", json.dumps(records))
    assert {
        "The c of Ana is 1.",
        "The c plus plus of Ana is 2.",
        "The c sharp of Ana is 3.",
        "The fee dollar of Ana is 4.",
        "The fee euro of Ana is 5.",
        "The underscore id of Bo is x9.",
        "The home dot town of Bo is Ely.",
        "The home town of Bo is Rye.",
    } <= set(readings())


def test_first_and_last_name_are_the_key_together(load, answer):
    load("members.csv", "first name,last name,age\nAna,Lee,30\nBo,Ray,40\n")
    assert answer("Which members have an age over 35?") == ["Bo Ray"]
    assert answer("What is the first name of Ana Lee?") == ["Ana"]


def test_a_source_and_a_numeric_target_are_cells(load, answer):
    load("channels.csv", "source,target,actual\nEmail,100,90\nWeb,100,120\n")
    assert answer("What is the actual of Web?") == ["120"]
