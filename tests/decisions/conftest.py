import csv
import random

import pytest

MESSAGES = {
    "billing": [
        "I was charged twice on my last invoice",
        "My invoice shows the wrong total",
        "Why was my card charged again this month",
        "The payment on my invoice failed",
        "Please send a copy of the invoice",
        "There is an extra charge on my bill",
    ],
    "shipping": [
        "My parcel has not arrived",
        "The courier left my parcel at the wrong address",
        "Tracking says delivered but there is no parcel",
        "When will my package be delivered",
        "The delivery is a week late",
        "My package is stuck at the depot",
    ],
}
ROW = {
    "message": "The courier has not delivered my parcel",
    "amount": "60",
    "Credit Limit": "500",
    "plan": "basic",
    "opened": "2026-03-01",
    "customer": "Acme",
}


@pytest.fixture
def table(tmp_path):
    def save(name, rows):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)
        return tmp_path / name

    return save


@pytest.fixture
def past(table):
    rows = [
        ROW
        | {"id": f"{desk}-{n}", "message": text, "desk": desk, "amount": 40 * n}
        | {"plan": ("basic", "in trial")[n % 2]}
        for desk, texts in MESSAGES.items()
        for n, text in enumerate(texts)
    ]
    return table("past.csv", rows)


@pytest.fixture
def routing(reasoner, past):
    reasoner.task_add("routing", past, label="desk", id="id")
    return reasoner


@pytest.fixture
def decide(reasoner, table):
    """The outcome of the usual row, with some cells changed."""

    def run(cells=(), **options):
        path = table("new.csv", [{"id": "N-1"} | ROW | dict(cells)])
        return reasoner.task_decide("routing", path, **options)[0].outcome

    return run


@pytest.fixture
def loans():
    """Rows whose label follows the score, except in the south, where it is a toss-up."""

    def make(count, seed=0):
        chance, rows = random.Random(seed), []
        for n in range(count):
            score, area = round(chance.uniform(0, 100), 1), chance.choice(["north"] * 3 + ["south"])
            is_good = chance.random() < 0.5 if area == "south" else score > 50
            cells = {"id": f"L{seed}-{n}", "score": score, "area": area}
            rows.append(cells | {"outcome": "good" if is_good else "bad"})
        return rows

    return make
