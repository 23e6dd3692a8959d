"""Multiple choice with a book of facts: whole, without what was cited, and taught fact by fact.

python -m benchmarks.book FOLDER [--baseline] [--curve QUESTIONS [--abstentions]]
FOLDER has facts.txt, cases.jsonl and train.jsonl, whose cases name their `fact`.
"""

import argparse
import difflib
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.accuracy import HEADER, row
from benchmarks.beliefs import records
from reasoner import Reasoner
from reasoner.evaluation import Figures, read_cases
from reasoner.settings import DEFAULT_MODEL

SCORED_EVERY = 750


def whole(folder: Path) -> None:
    with Reasoner.open() as reasoner:
        print(row("no book", reasoner.eval(folder / "cases.jsonl").overall), flush=True)
        reasoner.load(folder / "facts.txt")
        evaluation = reasoner.eval(folder / "cases.jsonl")
        print(row("the whole book", evaluation.overall), flush=True)
        changed = [
            reasoner.ask(t.case.ask, choices=t.case.choices, without=t.outcome.cites).values
            != t.outcome.values
            for t in evaluation.trials
            if t.answered
        ]
    print(f"\nWithout what they cite, {sum(changed)} of {len(changed)} answers change or go.")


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
    print(row("baseline", figures))


def curve(folder: Path, questions: int, *, abstentions: bool) -> None:
    """Teaches the fact of each training question whose answer or guess is wrong.

    With `abstentions`, a right guess counts as wrong too.
    """
    train, taught = records(folder / "train.jsonl")[:questions], set()
    with Reasoner.open() as reasoner:
        for seen, case in enumerate(train, 1):
            if case["fact"] not in taught:
                outcome = reasoner.ask(case["ask"], choices=case["choices"])
                if (
                    list(outcome.values or (() if abstentions else outcome.guess))
                    != case["answers"]
                ):
                    reasoner.teach(case["fact"])
                    taught.add(case["fact"])
            if seen % SCORED_EVERY == 0 or seen == len(train):
                figures = reasoner.eval(folder / "cases.jsonl").overall
                print(row(f"{seen:,} questions, {len(taught):,} facts", figures), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--curve", type=int)
    parser.add_argument("--baseline", action="store_true")
    parser.add_argument("--abstentions", action="store_true")
    arguments = parser.parse_args()
    print(HEADER, "| --- " * 8 + "|", sep="\n")
    if arguments.baseline:
        score_baseline(arguments.folder)
    if arguments.curve:
        curve(arguments.folder, arguments.curve, abstentions=arguments.abstentions)
    else:
        whole(arguments.folder)


if __name__ == "__main__":
    main()
