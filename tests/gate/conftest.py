import json

import pytest

PEOPLE = 130


@pytest.fixture
def office(reasoner, write):
    """Each worker has a desk."""
    rows = "".join(f"Worker{n},desk,Desk{n}\n" for n in range(PEOPLE))
    reasoner.load(write("office.csv", "subject,relation,object\n" + rows))
    return reasoner


@pytest.fixture
def cases(write):
    """Questions about desks, of which every `wrong`th has another answer than the bank's."""

    def save(count=PEOPLE, wrong=None, more=()):
        asks = (
            {
                "ask": f"What is the desk of Worker{n}?",
                "answers": ["Elsewhere" if wrong and n % wrong == 0 else f"Desk{n}"],
            }
            for n in range(count)
        )
        return write("cases.jsonl", "\n".join(map(json.dumps, (*asks, *more))))

    return save
