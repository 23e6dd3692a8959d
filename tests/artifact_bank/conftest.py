from contextlib import closing

import pytest

from artifact_bank.artifacts import Draft, State
from artifact_bank.bank import Bank


class Notebook(Bank):
    """A bank whose notes go in and out without being parsed."""

    def add(self, *texts):
        with self.changing("teach", "mira") as writer:
            return list(writer.add(Draft(None, text) for text in texts))

    def forget(self, *ids):
        with self.changing("forget", "mira") as writer:
            writer.move([writer.snapshot().get(id) for id in ids], State.FORGOTTEN)


@pytest.fixture
def bank(tmp_path):
    with closing(Notebook(tmp_path / "notes.bank")) as opened:
        yield opened


@pytest.fixture
def fresh():
    with closing(Notebook(":memory:")) as opened:
        yield opened
