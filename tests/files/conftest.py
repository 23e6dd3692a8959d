import pytest


@pytest.fixture
def readings(reasoner):
    return lambda **filters: [entry.reading for entry in reasoner.list(**filters)]


@pytest.fixture
def load(reasoner, write):
    """Writes and loads files, given as name, content, name, content."""

    def run(*pairs, **options):
        return reasoner.load(*map(write, pairs[::2], pairs[1::2]), **options)

    return run
