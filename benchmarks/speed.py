"""Times proofs and model answers beside the baseline, cold and warm, on a made-up firm.

python -m benchmarks.speed
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from reasoner import Reasoner, models
from reasoner.settings import DEFAULT_MODEL

PEOPLE = 300
RUNS = 9
POLICY = [
    "Every engineer is an employee.",
    "An employee can sign contracts if their salary is more than 50,000.",
    "Employees get a bonus unless they are on probation.",
    "If A reports to B and B reports to C, then A reports to C.",
]
PLACES = ["the loft", "the cellar", "the garage", "the front office"]
TOOLS = [
    "ladder",
    "projector",
    "drill",
    "label printer",
    "first aid kit",
    "torch",
    "trolley",
    "kettle",
]
NOTES = [
    f"The {tool}, should anyone need it, is kept in {PLACES[n % 4]}."
    for n, tool in enumerate(TOOLS)
]
NOTE_QUESTIONS = [f"Where is the {tool} kept?" for tool in TOOLS]
NOTE_CHECKS = [f"Is the {tool} kept in {PLACES[n % 4]}?" for n, tool in enumerate(TOOLS)]


def lessons() -> list[str]:
    chance = random.Random(0)
    facts = []
    for n in range(1, PEOPLE):
        facts += [
            f"E-{n} is an engineer.",
            f"The salary of E-{n} is {chance.randrange(51, 99)},000.",
        ]
        facts += [f"E-{n} reports to E-{n // 3}."]
    return POLICY + facts + NOTES


def proof_questions(count: int) -> list[str]:
    forms = ["Can E-{} sign contracts?", "Does E-{} get a bonus?", "Who does E-{} report to?"]
    return [forms[n % 3].format(n + 1) for n in range(count)]


def median_ms(act: Callable[[str], object], inputs: Iterable[str]) -> float:
    times = []
    for each in inputs:
        started = time.perf_counter()
        act(each)
        times.append(time.perf_counter() - started)
    return statistics.median(times) * 1000


def one_shot(*arguments: object, **environment: str) -> tuple[float, float]:
    """The median seconds and the peak megabytes of a fresh process, after one run to warm the
    disk.
    """
    runs = []
    for _ in range(RUNS + 1):
        started = time.perf_counter()
        command = [str(argument) for argument in arguments]
        process = subprocess.Popen(
            command,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=os.environ | environment,
        )
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"{command} failed")
        runs.append((time.perf_counter() - started, usage.ru_maxrss / 1024))
    return statistics.median(seconds for seconds, _ in runs[1:]), max(peak for _, peak in runs[1:])


def answering(reasoner: Reasoner, basis: str, **options: object) -> Callable[[str], None]:
    def ask(question: str) -> None:
        outcome = reasoner.ask(question, **options)
        if not outcome.values or outcome.basis != basis:
            raise SystemExit(f"{question} was not answered by {basis}")

    return ask


def cold(folder: Path) -> None:
    """Runs while this process is still small, since a child's peak memory starts from its
    parent's.
    """
    ours = [Path(sys.executable).with_name("reasoner"), "ask", "--bank", folder / "firm.bank"]
    theirs = [sys.executable, "-m", "benchmarks.baseline", folder, DEFAULT_MODEL]
    choices = [part for place in PLACES for part in ("--choice", place)]
    proof, note = proof_questions(1)[0], NOTE_QUESTIONS[0]
    print("| one shot | reasoner | baseline | ratio |\n| --- | --- | --- | --- |")
    for name, mine, other in (
        ("proof", [proof], [proof]),
        ("model answer", [note, *choices], [note, *PLACES]),
    ):
        # Offline, so that the baseline is not charged for asking the hub about updates.
        (seconds, peak), (slow, large) = (
            one_shot(*ours, *mine),
            one_shot(*theirs, *other, HF_HUB_OFFLINE="1"),
        )
        print(
            f"| {name} | {seconds:.2f} s, {peak:,.0f} MB | {slow:.1f} s, {large:,.0f} MB "
            f"| {slow / seconds:.1f} |"
        )


def warm(folder: Path, reasoner: Reasoner) -> None:
    from benchmarks.baseline import Baseline

    baseline = Baseline(folder, DEFAULT_MODEL)
    jobs = {
        "proof": (answering(reasoner, "proof"), baseline.ask, proof_questions(30)),
        "model, with choices": (
            answering(reasoner, "text", choices=PLACES),
            lambda q: baseline.ask(q, PLACES),
            NOTE_QUESTIONS,
        ),
        "model, short answer": (answering(reasoner, "text"), baseline.ask, NOTE_QUESTIONS),
        "model, yes or no": (answering(reasoner, "text"), baseline.ask, NOTE_CHECKS),
    }
    print("\n| warm, median | reasoner | baseline | ratio |\n| --- | --- | --- | --- |")
    for name, (ours, theirs, questions) in jobs.items():
        models.judge().stance.cache_clear()
        ours(questions[0]), theirs(questions[0])
        fast, slow = median_ms(ours, questions[1:]), median_ms(theirs, questions[1:])
        print(f"| {name} | {fast:,.1f} ms | {slow:,.0f} ms | {slow / fast:.1f} |")


def growth(folder: Path, reasoner: Reasoner) -> None:
    print("\n| unrelated facts | load | proof | teach | forget |\n| --- | --- | --- | --- | --- |")
    chance, loaded = random.Random(1), 0
    for size in 10_000, 1_000_000:
        rows = (
            f"T-{n // 4}\trel_{n % 40}\tT-{chance.randrange(size // 4)}"
            for n in range(loaded, size)
        )
        (path := folder / f"{size}.tsv").write_text("\n".join(["subject\trelation\tobject", *rows]))
        load, loaded = median_ms(reasoner.load, [str(path)]), size
        with Reasoner.open(reasoner.location) as fresh:
            proof = median_ms(answering(fresh, "proof"), proof_questions(PEOPLE - 1))
            teach = median_ms(fresh.teach, (f"N-{n} is a visitor." for n in range(50)))
            ids = [str(entry.id) for entry in fresh.list(search="is a visitor")]
            forget = median_ms(lambda id, bank=fresh: bank.forget(int(id)), ids)
        print(
            f"| {size:,} | {load / 1000:.1f} s | {proof:.2f} ms | {teach:.1f} ms | "
            f"{forget:.1f} ms |"
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (sentences := folder / "sentences.txt").write_text("\n".join(lessons()), encoding="utf-8")
        for command in (
            ["cli", "load", sentences, "--bank", folder / "firm.bank"],
            ["benchmarks.baseline", folder],
        ):
            subprocess.run([sys.executable, "-m", *command], check=True, capture_output=True)
        cold(folder)
        with Reasoner.open(folder / "firm.bank") as reasoner:
            warm(folder, reasoner)
            growth(folder, reasoner)


if __name__ == "__main__":
    main()
