import json
import re
import shlex
from pathlib import Path

import pytest

from cli import app

ROOT = Path(__file__).parents[2]
COMMANDS = [
    f"{group.info.name or ''} {info.name or info.callback.__name__}".removeprefix(
        "reasoner"
    ).strip()
    for group in (app, *(info.typer_instance for info in app.registered_groups))
    for info in group.registered_commands
]


def transcript(page):
    """The commands of a page's console blocks, each with the output that the page shows."""
    blocks = re.findall(r"```console\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    for step in "".join(blocks).split("$ reasoner ")[1:]:
        line, _, output = step.partition("\n")
        yield shlex.split(line), output


@pytest.mark.parametrize(
    "page",
    ["README.md", "docs/reasoning.md", "docs/graphs.md", "docs/trust.md", "docs/deferring.md"],
)
def test_a_pages_examples_print_what_it_shows(command, write, page):
    for table in re.findall(r"```csv\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL):
        command("load", str(write("books.csv", table)))
    steps = list(transcript(ROOT / page))
    assert steps
    for arguments, output in steps:
        assert command(*arguments).stdout.split() == output.split(), arguments


@pytest.mark.parametrize("page", ["README.md", "docs/commands.md"])
def test_a_pages_python_runs(page):
    [code] = re.findall(
        r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL
    )
    names = {}
    exec(code, names)
    assert "reasoner" in names


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_an_example_json_and_docs(command, name):
    shown = command(*name.split(), "--help").stdout
    assert f"Example: reasoner {name}" in shown and "--json" in shown
    assert f"| `{name}" in (ROOT / "docs/commands.md").read_text(encoding="utf-8")


def test_json_has_the_agreed_names(command):
    change = command(
        "teach", "Penguins cannot fly.", "Pingu is a penguin.", "--as", "mira", "--json"
    ).document
    assert change.keys() >= {
        "added",
        "links",
        "hidden",
        "removed",
        "restored",
        "conflicts",
        "impact",
    }
    assert (
        change["added"][0].items()
        >= {
            "id": 1,
            "kind": "rule",
            "reading": "Penguins normally cannot fly.",
            "author": "mira",
        }.items()
    )
    outcome = command("ask", "Can Pingu fly?", "--json").document
    expected = {
        "status": "answered",
        "values": ["no"],
        "guess": [],
        "basis": "proof",
        "reason": None,
        "cites": [1, 2],
    }
    assert outcome.items() >= expected.items()
    assert outcome["rationale"]["because"] == [
        {"text": "Pingu is a penguin.", "artifact": 2, "because": []}
    ]


def test_a_proof_imports_no_model(command):
    command(
        "teach", "Penguins cannot fly.", "Pingu is a penguin.", "Mind the gap, whatever you do."
    )
    imports = command("ask", "Can Pingu fly?", PYTHONPROFILEIMPORTTIME="1").stderr
    loaded = set(re.findall(r"\| +(\w+)$", imports, re.MULTILINE))
    assert "clingo" in loaded
    assert loaded.isdisjoint(
        {"torch", "transformers", "ctranslate2", "onnxruntime", "faiss", "numpy", "lark", "pint"}
    )


def test_errors_go_to_standard_error_with_their_exit_status(command, tmp_path):
    missing = command("ask", "Is Ana tall?", "--json")
    assert (missing.returncode, missing.stdout) == (1, "") and "test.bank" in missing.stderr
    assert command("load", "absent.txt").returncode == 1
    assert list(tmp_path.iterdir()) == []
    assert command("ask").returncode == 2


def test_users_text_stays_text_in_the_terminal_and_the_page(command, write, tmp_path):
    name = "[bold]<script>alert(1)</script>\x9b31m"
    write("a.csv", f"name,motto\nAna,{name}\n")
    command("load", "a.csv")
    shown = command("explain", "What is the motto of Ana?", "--html", "why.html").stdout
    assert "[bold]<script>" in shown and "\x9b" not in shown
    page = (tmp_path / "why.html").read_text(encoding="utf-8")
    assert (
        "&lt;script&gt;" in page
        and "<script" not in page
        and "http" not in page.replace("http-equiv", "")
    )
    assert command("explain", "What is the motto of Ana?", "--html", "test.bank").returncode == 1


def test_eval_scores_answers_and_abstentions(command, write):
    cases = [
        {"ask": "Is Ana tall?", "answers": ["yes"]},
        {"ask": "Is Bo tall?", "answers": []},
        {"ask": "Is Cy tall?", "answers": ["yes"]},
        {
            "teach": ["Bo is short."],
            "closed_world": True,
            "questions": [{"id": "own", "ask": "Ana is tall.", "answers": ["yes"]}],
        },
    ]
    command("teach", "Ana is tall.")
    figures = command(
        "eval", write("cases.jsonl", "\n".join(map(json.dumps, cases))), "--json"
    ).document
    assert (
        figures.items()
        >= {
            "cases": 4,
            "accuracy": 0.5,
            "coverage": 0.6667,
            "precision": 0.5,
            "wrong": ["own"],
        }.items()
    )
    assert "line 1" in command("eval", write("bad.jsonl", '{"ask": "Is Ana tall?"}')).stderr


def test_chat_teaches_asks_and_survives_a_slip(command):
    lines = (
        "Ana is a nurse.\nis ana a nurse\nforget 99\nwhy\nforget 1\nask Is Ana a nurse? "
        "--via proof\nquit\nBo is tall.\n"
    )
    chat = command("chat", "--json", stdin=lines)
    assert [step["command"][0] for step in chat.document] == [
        "teach",
        "ask",
        "forget",
        "explain",
        "forget",
        "ask",
    ]
    assert [chat.document[n]["result"]["values"] for n in (1, 3, 5)] == [["yes"], ["yes"], []]
    assert "99" in chat.stderr


def test_the_demo_corrects_forgets_and_shows_three_kinds_of_reasoning(
    command, small_model, tmp_path
):
    steps = command("demo", "--model", small_model, "--json").document
    asked = [step["result"] for step in steps if step["command"][0] == "ask"]
    assert [outcome["values"] for outcome in asked[:5]] == [
        ["yes"],
        ["no"],
        ["yes"],
        ["yes"],
        ["Austrelle"],
    ]
    *_, radio, deferred, resolved, guessed, _ = asked
    assert (deferred["expert"], resolved["values"]) == ("Rosa", ["Eyre Marine"])
    assert (radio["values"], radio["basis"]) == (["in the boot room"], "text")
    corrected = steps[-2]["result"]
    assert (guessed["basis"], corrected["added"][0]["kind"]) == ("model", "rejection")
    assert (corrected["outcome"]["values"], corrected["outcome"]["basis"]) == (["no"], "text")
    assert list(tmp_path.iterdir()) == []
