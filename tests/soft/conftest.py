import pytest


@pytest.fixture
def taught(reasoner):
    """Teaches lessons, and gives the ids of what they added."""
    return lambda *texts, **options: tuple(e.id for e in reasoner.teach(*texts, **options).added)
