from itertools import permutations

import pytest

from reasoner import Reasoner

TABLES = {
    "provinces.csv": "province_name,size,seat\nAlba,10,Norham\nBrea,20,Brea\nCora,30,Elm\n",
    "towns.csv": (
        "town_name,size,province_name\nNorham,1,Alba\nNorham,2,Cora\nBrea,3,Brea\nElm,4,Cora\n"
        "Fen,5,Alba\n"
    ),
    "streams.csv": "stream,size,crosses\nBrea,100,Alba\nBrea,100,Brea\nDun,200,Cora\nEsk,9,Cora\n",
    "province_borders.csv": "province_name,neighbour\nAlba,Brea\nBrea,Alba\nBrea,Cora\n",
}


@pytest.fixture
def atlas(load):
    load(*(part for pair in TABLES.items() for part in pair))


def test_namesakes_of_different_classes_keep_their_own_cells(atlas, answer):
    assert answer("What is the size of the seat of the neighbour of Alba?") == ["3"]
    assert answer("What is the size of the neighbour of Alba?") == ["20"]
    assert answer("What is the total size of all streams?") == ["309"]
    assert answer("How many provinces are there?") == ["3"]
    assert answer("What is the size of Brea?") == "ambiguous"
    assert answer('What is the size of "Brea (stream)"?') == ["100"]


def test_a_cell_means_the_namesake_that_refers_back_to_its_row(atlas, answer):
    assert answer("How many towns are there?") == ["5"]
    assert answer("What is the size of the seat of Alba?") == ["1"]


def test_the_order_of_the_files_makes_no_difference(write):
    paths, banks = [write(*pair) for pair in TABLES.items()], set()
    for order in permutations(paths):
        with Reasoner.open() as reasoner:
            reasoner.load(*order)
            banks.add(frozenset((e.source, e.reading) for e in reasoner.list()))
    assert len(banks) == 1


@pytest.mark.parametrize("name", TABLES)
def test_a_table_loaded_again_alone_keeps_its_things(atlas, load, name):
    assert load(name, TABLES[name]).counts == {"added": 0, "removed": 0}


def test_a_later_table_is_kept_apart_from_an_earlier_one(load, answer):
    for name in "provinces.csv", "streams.csv", "province_borders.csv":
        load(name, TABLES[name])
    assert answer("What is the size of the neighbour of Alba?") == ["20"]
    assert answer("What is the total size of all streams?") == ["309"]
    assert load("provinces.csv", TABLES["provinces.csv"]).counts == {"added": 0, "removed": 0}


def test_a_column_that_partly_refers_to_its_own_table_splits_nobody(load, answer):
    load(
        "staff.csv",
        "name,manager,desk\nAna,Zed,1\nBo,Ana,2\nCy,Yan,3\nDee,Xi,4\n",
        "directors.csv",
        "name,car\nZed,Volvo\n",
    )
    assert answer("What is the desk of Bo's manager?") == ["1"]
    assert answer("What is the car of Ana's manager?") == ["Volvo"]


@pytest.mark.parametrize("step", [1, -1])
def test_a_table_by_name_meets_a_table_by_id_in_either_order(load, answer, step):
    files = [
        ("staff.csv", "id,name,team\n1,Ana Reyes,Audit\n2,Bo Lund,Legal\n3,Cy Marr,Legal\n"),
        ("parking.csv", "driver,bay\nAna Reyes,North\nBo Lund,South\n"),
    ]
    for file in files[::step]:
        load(*file)
    assert answer("What is the team of the driver whose bay is South?") == ["Legal"]
    assert answer("What is the bay of Ana Reyes?") == ["North"]
    assert load(*files[0]).counts == load(*files[1]).counts == {"added": 0, "removed": 0}


def test_triples_meet_a_row_by_its_name(load, answer):
    load("books.tsv", "subject\trelation\tobject\nDiary\tauthor\tAna Reyes\nAna Reyes\tpet\tRex\n")
    load("staff.csv", "id,name,team\nE1,Ana Reyes,Audit\n")
    assert answer("What is the team of the author of Diary?") == ["Audit"]
    assert answer("What is the pet of Ana Reyes?") == ["Rex"]


def test_equal_ids_with_other_names_are_other_things(load, answer):
    load("north.csv", "customer_id,name,tier\n1,Ana,gold\n2,Bo,new\n")
    load("south.csv", "customer_id,name,tier\n1,Cy,new\n2,Dee,gold\n")
    assert answer("Which customers have the tier gold?") == ["Ana", "Dee"]


def test_a_numbered_superior_is_a_row_of_the_same_table(load, answer):
    load("staff.csv", "id,first_name,last_name,manager_id,floor\n1,Ana,Reyes,,2\n2,Bo,Lund,1,1\n")
    assert answer("Who is the manager of Bo Lund?") == ["Ana Reyes"]
    assert answer("What is the floor of Bo Lund?") == ["1"]


def test_each_row_of_a_log_is_a_thing(load, answer):
    rows = "Ana,2026-01-05,10\nAna,2026-02-05,10\nBo,2026-01-05,7\nBo,2026-03-01,1\n"
    load("sales.csv", f"buyer,day,amount\n{rows}Bo,2026-03-01,1\n")
    assert answer("How many sales are there?") == ["5"]
    assert answer("What is the total amount of the sales whose buyer is Ana?") == ["20"]
