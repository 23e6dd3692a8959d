"""Against `transformers serve`, with a small chat model."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from reasoner import models
from reasoner.models.hub import fetch

STARTING_SECONDS = 180


@pytest.fixture(scope="module")
def server(chat_model, tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folder = fetch(chat_model)
    log = tmp_path_factory.mktemp("server") / "log"
    command = [Path(sys.executable).with_name("transformers"), "serve", folder, "--dtype=float32"]
    command += ["--host=127.0.0.1", f"--port={port}", "--device=cpu"]
    quiet = {"OMP_NUM_THREADS": "1", "HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_UPDATE_CHECK": "1"}
    with (
        log.open("w") as output,
        subprocess.Popen(command, env=os.environ | quiet, stdout=output, stderr=output) as process,
    ):
        try:
            deadline = time.monotonic() + STARTING_SECONDS
            while not is_listening(port):
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/v1", str(folder)
        finally:
            process.kill()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def served(server, monkeypatch):
    url, name = server
    monkeypatch.setenv("REASONER_ENDPOINT", url)
    return name


def test_it_writes_within_the_limit(served):
    model = models.language_model(served)
    assert "Kim" in model.write("The vault is guarded by Kim.\n\nWho guards the vault?")[0]
    assert 0 < len(model.write("Tell me a long story.", 4)[0].split()) <= 4


def test_it_chooses(served):
    prompt = "Paris is in France.\n\nIs Paris in France?"
    assert models.language_model(served).choose(prompt, ["yes", "no"])[0] > 0.9


def test_a_lesson_outlives_a_poor_restatement_and_is_read(served, reasoner):
    reasoner.configure(model=served)
    [note] = reasoner.teach("The vault is probably guarded by Kim.").added
    assert note.kind == "note" and "The model's restatement" in note.remarks[0]
    outcome = reasoner.ask("Who guards the vault?")
    assert "Kim" in str(outcome.values or outcome.guess)


def test_a_wrong_path_is_explained(served, server, monkeypatch):
    monkeypatch.setenv("REASONER_ENDPOINT", server[0] + "0")
    with pytest.raises(models.ModelUnavailable, match=r"404.*usually ends in /v1"):
        models.language_model(served).write("Who?")
