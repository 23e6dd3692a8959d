"""Scores public data sets, each a folder with cases.jsonl and perhaps graph.tsv or facts.txt.

python -m benchmarks.accuracy FOLDER... [--via proof] [--model NAME] [--baseline]
"""

import argparse
import difflib
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from reasoner import Reasoner
from reasoner.evaluation import Figures, read_cases
from reasoner.settings import DEFAULT_MODEL

HEADER = "| data | cases | right | with guesses | coverage | precision | median ms | 95th, ms |"


def row(name: str, figures: Figures) -> str:
    shares = figures.accuracy, figures.accuracy_with_guesses, figures.coverage, figures.precision
    cells = " | ".join("-" if share is None else f"{share:.1%}" for share in shares)
    return (
        f"| {name} | {figures.cases:,} | {cells} | {figures.median_ms:,.0f} | "
        f"{figures.p95_ms:,.0f} |"
    )


def score(folder: Path, via: str | None, model: str) -> None:
    with Reasoner.open() as reasoner:
        reasoner.configure(model=model)
        for bank in (*folder.glob("graph.tsv"), *folder.glob("facts.txt")):
            reasoner.load(bank)
        evaluation = reasoner.eval(folder / "cases.jsonl", via=via)
    for kind, figures in evaluation.by_kind.items():
        if kind.endswith("hop") and len(evaluation.by_kind) > 1:
            print(row(f"{folder.name}, {kind}", figures))
    print(row(folder.name, evaluation.overall), flush=True)


def score_baseline(folder: Path) -> None:
    """Multiple choice only. The reply counts as the choice that it is most like."""
    from benchmarks.baseline import Baseline, build_index

    with tempfile.TemporaryDirectory() as temporary:
        shutil.copy(folder / "facts.txt", Path(temporary) / "sentences.txt")
        build_index(Path(temporary))
        baseline = Baseline(Path(temporary), DEFAULT_MODEL)
    hits, times = [], []
    for case in (case for theory in read_cases(folder / "cases.jsonl") for case in theory.cases):
        started = time.perf_counter()
        reply = baseline.ask(case.ask, case.choices)
        times.append((time.perf_counter() - started) * 1000)
        hits.append(difflib.get_close_matches(reply, case.choices, 1, 0)[0] in case.answers)
    right, p95 = statistics.mean(hits), sorted(times)[int(0.95 * len(times))]
    figures = Figures(len(hits), right, right, right, 1.0, right, statistics.median(times), p95)
    print(row(f"{folder.name}, baseline", figures))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--via", choices=["proof", "model"])
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--baseline", action="store_true")
    arguments = parser.parse_args()
    print(HEADER, "| --- " * 8 + "|", sep="\n")
    for folder in arguments.folders:
        score(folder, arguments.via, arguments.model)
        if arguments.baseline:
            score_baseline(folder)


if __name__ == "__main__":
    main()
