"""Times graph questions beside the baseline, corrections with many stored, and a hub.

python -m benchmarks.graph_speed FOLDER
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path

from benchmarks.datasets import split
from reasoner import Reasoner
from reasoner.settings import DEFAULT_MODEL

QUESTIONS = 200
STORED = 1000
HUB = 100_000
HUB_QUESTIONS = [
    "Where does P-7 live?",
    "What is the country of the place where P-7 lives?",
    "Who lives in Hubtown and works for Firm-3?",
    "Which people who work for Firm-3 live in Hubtown?",
    "Who lives in the place where P-7 lives?",
    "How many people live in Hubtown?",
    "Who lives in Hubtown?",
]


def timed(act: Callable[..., object], inputs: Iterable[object]) -> tuple[float, float]:
    """The median and the 95th percentile, in milliseconds."""
    times = []
    for each in inputs:
        started = time.perf_counter()
        act(each)
        times.append((time.perf_counter() - started) * 1000)
    return statistics.median(times), sorted(times)[int(0.95 * len(times))]


def beside_baseline(reasoner: Reasoner, scratch: Path, questions: list[str]) -> None:
    from benchmarks.baseline import Baseline, build_index

    sentences = (entry.text for entry in reasoner.list())
    (scratch / "sentences.txt").write_text("\n".join(sentences), encoding="utf-8")
    build_index(scratch)
    baseline = Baseline(scratch, DEFAULT_MODEL)
    for ask in reasoner.ask, baseline.ask:
        timed(ask, questions[-10:])
    ours, theirs = (timed(ask, questions[:QUESTIONS]) for ask in (reasoner.ask, baseline.ask))
    print("| warm question | reasoner | baseline | ratio |\n| --- | --- | --- | --- |")
    for name, fast, slow in zip(("median", "95th percentile"), ours, theirs, strict=True):
        print(f"| {name} | {fast:.1f} ms | {slow:,.0f} ms | {slow / fast:.0f} |")


def corrections(reasoner: Reasoner, folder: Path) -> None:
    """Only what was not answered is corrected with the clock on, so that each has work to do."""
    pool, cases = split(folder)
    for case in islice([*pool, *cases], STORED):
        reasoner.correct(case.ask, answers=case.answers)
    later = cases[STORED:]
    wrong = [case for case in later if set(reasoner.ask(case.ask).values) != set(case.answers)]
    median, p95 = timed(lambda case: reasoner.correct(case.ask, answers=case.answers), wrong)
    asked = timed(reasoner.ask, (case.ask for case in later[:QUESTIONS]))
    print(
        f"\nWith {STORED:,} stored, {len(wrong)} corrections: {median:.0f} ms, 95th {p95:.0f} ms."
    )
    print(f"A question then: {asked[0]:.0f} ms, 95th {asked[1]:.0f} ms.")


def hub(scratch: Path) -> None:
    rows = ["subject\trelation\tobject", "Hubtown\tcountry\tEldmark"]
    rows += [f"P-{n}\tlives_in\tHubtown\nP-{n}\tworks_for\tFirm-{n % 9000}" for n in range(HUB)]
    (path := scratch / "hub.tsv").write_text("\n".join(rows), encoding="utf-8")
    print("\n| with a hub of 100,000 edges | values | time |\n| --- | --- | --- |")
    with Reasoner.open(scratch / "hub.bank") as reasoner:
        reasoner.load(path)
        for question in HUB_QUESTIONS:
            outcome = reasoner.ask(question)
            milliseconds = timed(reasoner.ask, [question] * 3)[0]
            print(
                f"| {question} | {len(outcome.values) or outcome.reason} | {milliseconds:,.0f} ms |"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        with Reasoner.open(scratch / "graph.bank") as reasoner:
            reasoner.load(folder / "graph.tsv")
            questions = [case.ask for case in split(folder)[1]]
            beside_baseline(reasoner, scratch, questions[:: len(questions) // (QUESTIONS + 10)])
            corrections(reasoner, folder)
        hub(scratch)


if __name__ == "__main__":
    main()
