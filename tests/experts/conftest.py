import pytest

from reasoner import Reasoner


@pytest.fixture
def desk(tmp_path, small_model):
    with Reasoner.open(tmp_path / "desk.bank", author="mira") as opened:
        opened.configure(model=small_model)
        opened.teach("The courier of Lindow is Swiftline.", "Gold and Tin are plans.")
        yield opened


@pytest.fixture
def resolve(desk):
    def run(person, ticket, *answers, **options):
        with desk.acting_as(person):
            return desk.resolve(ticket, answers, **options)

    return run
