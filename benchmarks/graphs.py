"""Scores graph questions before and after corrections.

python -m benchmarks.graphs FOLDER... [--plot FILE.svg]
"""

import argparse
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.datasets import loaded, split, tried
from reasoner import Reasoner
from reasoner.evaluation import Case, Trial

CHECKPOINTS = (0, 5, 10, 25, 50, 100)

Curve = dict[int, float]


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
    arguments = parser.parse_args()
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
