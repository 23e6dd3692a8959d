"""Scores graph questions before and after corrections, and with each relation taken away.

python -m benchmarks.graphs FOLDER... [--plot FILE.svg]
"""

import argparse
import csv
import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.datasets import loaded, split
from reasoner import Answered, Reasoner
from reasoner.evaluation import Case, Trial

CHECKPOINTS = (0, 5, 10, 25, 50, 100)
MOST_REMOVED = 60

Curve = dict[int, float]


def tried(reasoner: Reasoner, case: Case) -> Trial:
    return Trial(case, reasoner.ask(case.ask, via="proof"), 0.0)


def is_right(trial: Trial, exact: bool) -> bool:
    return trial.exact_or_guessed if exact else trial.right_or_guessed


def share(hits: Sequence[bool]) -> float:
    return sum(hits) / max(len(hits), 1)


def corrected(
    reasoner: Reasoner, pool: list[Case], exact: bool, abstentions: bool
) -> Iterator[int]:
    """Corrects the wrong answers in turn, and pauses at each checkpoint and at the end."""
    made = 0
    yield made
    for case in (case for case in pool if case.answers):
        trial = tried(reasoner, case)
        if made < CHECKPOINTS[-1] and not (
            is_right(trial, exact) and trial.answered >= abstentions
        ):
            reasoner.correct(case.ask, answers=case.answers)
            made += 1
            yield from [made] * (made in CHECKPOINTS)
    yield from [made] * (made not in CHECKPOINTS)


def learn(folder: Path, abstentions: bool) -> Curve:
    """Tables are scored by the whole answer, and graphs by its first value."""
    (pool, cases), exact, curve = split(folder), (folder / "tables").exists(), Curve()
    with loaded(folder) as reasoner:
        for made in corrected(reasoner, pool, exact, abstentions):
            if abstentions and not made:
                continue
            trials = [tried(reasoner, case) for case in cases]
            curve[made] = share([is_right(trial, exact) for trial in trials])
            kinds = sorted({c.kind for c in cases if re.fullmatch(r"\d-hop", c.kind)})
            hops = (share([is_right(t, exact) for t in trials if t.case.kind == k]) for k in kinds)
            answers = [is_right(trial, exact) for trial in trials if trial.answered]
            print(
                f"| {folder.name} | {made} | {curve[made]:.1%} | "
                f"{' / '.join(f'{hop:.1%}' for hop in hops) if kinds[1:] else ''} | "
                f"{len(answers) / len(trials):.1%} | {share(answers):.1%} |",
                flush=True,
            )
    return curve


def remove(folder: Path) -> None:
    """Asks questions again without a relation that their right reading used. None has an answer."""
    with loaded(folder) as reasoner:
        trials = [tried(reasoner, case) for case in split(folder)[1]]
        relations = [relation.name for relation in reasoner.schema().relations]
    with (folder / "graph.tsv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    answered = []
    for relation in relations:
        uses = re.compile(rf"\b{relation}\(")
        needing = [t for t in trials if t.right_or_guessed and uses.search(t.outcome.program or "")]
        kept = (row for row in rows if _letters(row[1]) != _letters(relation))
        with tempfile.TemporaryDirectory() as scratch, Reasoner.open() as reasoner:
            path = Path(scratch) / "graph.tsv"
            path.write_text("\n".join(map("\t".join, (header, *kept))), encoding="utf-8")
            for trial in needing[:MOST_REMOVED] if needing and reasoner.load(path) else ():
                answered.append(isinstance(tried(reasoner, trial.case).outcome, Answered))
    print(f"| {folder.name} | {len(answered):,} | {sum(answered)} |", flush=True)


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def plot(curves: dict[str, Curve], path: Path) -> None:
    from matplotlib import pyplot

    pyplot.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": ""}
    figure, axes = pyplot.subplots(figsize=(7, 4), layout="constrained")
    for name, curve in curves.items():
        axes.plot(list(curve), [100 * value for value in curve.values()], marker="o", label=name)
    axes.set(xlabel="corrections of wrong answers", ylabel="right, % (answer or guess)")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--plot", type=Path)
    parser.add_argument("--abstentions", action="store_true", help="correct right guesses too")
    parser.add_argument("--removed", action="store_true", help="take each relation away instead")
    arguments = parser.parse_args()
    if arguments.removed:
        print("| data | questions | answered |\n| --- | --- | --- |")
        for folder in arguments.folders:
            remove(folder)
        return
    print(
        "| data | corrections | right | by hops | answered | precision |",
        "| --- " * 6 + "|",
        sep="\n",
    )
    curves = {folder.name: learn(folder, arguments.abstentions) for folder in arguments.folders}
    if arguments.plot:
        plot(curves, arguments.plot)


if __name__ == "__main__":
    main()
