import json
import os
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from reasoner import Reasoner, models

from .scripted import ScriptedServer

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("EXAMPLES", "100")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A developer's own endpoint must not be sent the tests' text.
for variable in ("REASONER_ENDPOINT", "REASONER_API_KEY", "REASONER_TIMEOUT"):
    os.environ.pop(variable, None)


@pytest.fixture
def endpoint(monkeypatch):
    """A scripted server, which the environment names as the endpoint."""
    with closing(ScriptedServer()) as server:
        monkeypatch.setenv("REASONER_ENDPOINT", server.url)
        yield server
    # A later server may get the same port, and must not inherit what was learned of this one.
    models._endpoint_model.cache_clear()


@pytest.fixture
def other_server():
    with closing(ScriptedServer()) as server:
        yield server


@pytest.fixture(scope="session")
def small_model():
    """The smallest model that reads a note well enough."""
    return "google/flan-t5-base"


@pytest.fixture
def reasoner(small_model):
    with Reasoner.open(author="mira") as opened:
        opened.configure(model=small_model)
        yield opened


@pytest.fixture
def answer(reasoner):
    """The sorted values of an answer, or else the reason for abstaining."""

    def ask(question, **options):
        outcome = reasoner.ask(question, **options)
        return outcome.reason or sorted(outcome.values)

    return ask


@pytest.fixture
def write(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def command(tmp_path):
    """Runs the real command in a scratch folder. `document` is its output with --json."""

    def run(*arguments, stdin="", **environment):
        done = subprocess.run(
            [sys.executable, "-m", "cli", *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ
            | {"REASONER_BANK": str(tmp_path / "test.bank"), "COLUMNS": "100"}
            | environment,
            input=stdin,
            capture_output=True,
            text=True,
            check=False,
        )
        assert "Traceback" not in done.stderr, done.stderr
        done.document = json.loads(done.stdout) if "--json" in arguments and done.stdout else None
        return done

    return run
