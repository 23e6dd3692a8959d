"""Scores the gate: what it answers by default, its calibration, and its guarantee.

python -m benchmarks.gating FOLDER... [--book FOLDER]
"""

import argparse
import json
import random
import statistics
import tempfile
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from artifact_bank.track import Grade
from benchmarks.datasets import WORDINGS, loaded, split, tried
from benchmarks.graphs import is_right, share
from benchmarks.nouns import noun_trials
from benchmarks.unanswerable import without_entities, without_relations
from reasoner import Reasoner
from reasoner.calibrating import gathered, grade_of
from reasoner.evaluation import Trial
from reasoner.gate import Gate
from reasoner.gate.figures import calibration_error
from reasoner.gate.risk import guaranteed

MOST_REMOVED = 60
FITTED = 200
SPLITS, DELTA = 500, 0.05


def scored(name: str, trials: Sequence[Trial], *unanswerable: Sequence[Trial]) -> None:
    able = [trial for trial in trials if trial.case.answers]
    answers = [is_right(trial, name == "geoquery") for trial in able if trial.answered]
    lacking = (
        f"{sum(t.answered for t in own)} of {len(own):,}" * bool(own) for own in unanswerable
    )
    print(
        f"| {name} | {len(able):,} | {len(answers) / len(able):.1%} | {share(answers):.1%} |",
        " | ".join(lacking),
        "|",
        flush=True,
    )


def refitted(reasoner: Reasoner, trials: Sequence[Trial]) -> tuple[list[Grade], list[Grade]]:
    """Calibrates on a random 200. Returns the others' grades before and after."""
    shuffled = random.Random(0).sample(trials, len(trials))
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "cases.jsonl"
        path.write_text("\n".join(json.dumps(asdict(t.case)) for t in shuffled[:FITTED]))
        reasoner.calibrate(path)
    with reasoner._reading() as current:
        gate, grades = Gate.of(*current), [*map(grade_of, shuffled[FITTED:])]
        return grades, [replace(g, score=gate.confidence(g.route, g.score)) for g in grades]


def graph_set(folder: Path) -> tuple[list[Grade], list[Grade]]:
    with loaded(folder) as reasoner:
        pool, cases = split(folder)
        trials = [tried(reasoner, case) for case in cases]
        if (folder / "graph.tsv").exists():
            removed = [*without_relations(folder, trials, MOST_REMOVED)]
            scored(folder.name, trials, removed, [*without_entities(folder, trials)])
        else:
            scored(folder.name, trials, (), ())
            trials += (tried(reasoner, case) for case in pool)
        return refitted(reasoner, trials)


def book(folder: Path) -> tuple[list[Grade], list[Grade]]:
    with Reasoner.open() as reasoner:
        reasoner.load(folder / "facts.txt")
        trials = reasoner.eval(folder / "cases.jsonl").trials
        scored(folder.name, trials, (), ())
        return refitted(reasoner, trials)


def held_out_wordings() -> tuple[list[Grade], list[Grade]]:
    """Their unanswerable questions were written as such, and half are near misses."""
    trials = []
    for folder in sorted(WORDINGS.iterdir())[1::2]:
        with loaded(folder) as reasoner:
            trials += reasoner.eval(folder / "cases.jsonl").trials
    scored("other wordings", trials, [trial for trial in trials if not trial.case.answers], ())
    return [*map(grade_of, trials)], []


def held_out_nouns() -> None:
    trials = list(noun_trials(held_out=True))
    scored("other nouns", trials, [trial for trial in trials if not trial.case.answers], ())


def failures(grades: Sequence[Grade], risk: float) -> str:
    """Half of the cases set the threshold, and the other half show whether it held."""
    shuffler, failed, coverages = random.Random(0), 0, []
    for _ in range(SPLITS):
        shuffled = shuffler.sample(grades, len(grades))
        if chosen := guaranteed(gathered(shuffled[::2]), risk, DELTA):
            passed = [g.right for g in shuffled[1::2] if g.eligible and g.score >= chosen.score]
            failed += share([not right for right in passed]) > risk
            coverages.append(len(passed) / len(shuffled[1::2]))
    coverage = f"{statistics.mean(coverages):.0%}" if coverages else ""
    return f"{len(coverages)} | {failed} | {coverage}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--book", type=Path)
    arguments = parser.parse_args()
    print(
        "| data | cases | answered | right | no relation | no entity |",
        "| --- " * 6 + "|",
        sep="\n",
    )
    grades = {folder.name: graph_set(folder) for folder in arguments.folders}
    grades |= {arguments.book.name: book(arguments.book)} if arguments.book else {}
    grades["other wordings"] = held_out_wordings()
    held_out_nouns()
    print("\n| data | scored | default error | refitted |", "| --- " * 4 + "|", sep="\n")
    for name, (before, after) in grades.items():
        judged = sum(grade.right is not None for grade in before)
        print(f"| {name} | {judged:,} | {calibration_error(before)} | {calibration_error(after)} |")
    print("\n| data | risk | reachable | failed | answered |", "| --- " * 5 + "|", sep="\n")
    grades["all"] = [grade for own, _ in grades.values() for grade in own], []
    for name, (own, _) in grades.items():
        for risk in 0.02, 0.05, 0.15:
            print(f"| {name} | {risk} | {failures(own, risk)} |", flush=True)


if __name__ == "__main__":
    main()
