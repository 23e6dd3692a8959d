"""Fits the gate's default weights to the questions that each set keeps for learning from.

python -m benchmarks.signs FOLDER... [--book FOLDER]

The features name no word or relation. A candidate is right only if each of its signs holds.
"""

import argparse
import json
import math
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.datasets import WORDINGS, loaded, split, tried
from benchmarks.nouns import noun_trials
from benchmarks.unanswerable import without_relations
from reasoner import Reasoner
from reasoner.confidence import Doubt
from reasoner.evaluation import Trial, read_cases
from reasoner.gate.defaults import BIAS, WEIGHTS_FILE, chance, default_weights

MOST_CASES, MOST_REMOVED, MOST_CHOICES = 300, 20, 900
# The sets have about as many unanswerable questions as others, which users' will not.
UNANSWERABLE = 0.25
PENALTY = 0.3
# The judge's verdicts go together, and a free fit would play one off against another.
BOUNDS = {"implies": (0, None), "implied": (0, None), "clashes": (None, 0)}

Example = tuple[Sequence[dict[str, float]], bool, float]
"""A candidate's signs, whether they all held, and its weight."""


def fitted(examples: Sequence[Example]) -> dict[str, float]:
    signs = [sign for own, _, _ in examples for sign in own]
    names = sorted({name for sign in signs for name in sign})
    values = np.array([[sign.get(name, 0.0) for name in names] for sign in signs])
    owner = np.repeat(np.arange(len(examples)), [len(own) for own, _, _ in examples])
    held, weight = np.array([example[1:] for example in examples], dtype=float).T

    def loss(weights):
        each = expit(values @ weights)
        whole = np.exp(np.bincount(owner, np.log(each + 1e-12))).clip(1e-9, 1 - 1e-9)
        fit = weight @ (held * np.log(whole) + (1 - held) * np.log(1 - whole))
        pull = weight * (held - (1 - held) * whole / (1 - whole))
        slope = PENALTY * weights - values.T @ (pull[owner] * (1 - each))
        return PENALTY * weights @ weights / 2 - fit, slope

    bounds = [BOUNDS.get(name.rpartition(" ")[2], (None, None)) for name in names]
    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=bounds).x
    return dict(zip(names, best.round(2).tolist(), strict=True))


def weights_of(trials: Sequence[Trial]) -> dict[str, float]:
    """Novelty tells the right from the unanswerable. Ambiguity tells them from all the wrong
    ones, as far as novelty lets those through.
    """
    weights: dict[str, float] = {}
    for doubt in Doubt:
        examples = []
        for trial in trials:
            own = [sign for sign in trial.outcome.signs if sign.doubt is doubt]
            before = [sign for sign in trial.outcome.signs if sign.doubt is Doubt.NOVELTY]
            is_lacking = not trial.case.answers
            is_right = not is_lacking and trial.right_or_guessed
            if doubt is Doubt.NOVELTY:
                weight = UNANSWERABLE if is_lacking else float(is_right)
            else:
                weight = math.prod(chance(sign, weights) for sign in before)
                weight *= UNANSWERABLE if is_lacking else 1
            signs = [{BIAS.format(doubt): 1.0, **sign.features} for sign in own]
            examples += [(signs, is_right, weight)] * bool(signs and weight)
        weights |= fitted(examples) if examples else {}
    return weights


def graph_trials(folder: Path) -> list[Trial]:
    pool, cases = split(folder)
    is_own = folder.parent == WORDINGS
    with loaded(folder) as reasoner:
        trials = [tried(reasoner, case) for case in (pool + cases * is_own)[:MOST_CASES]]
    has_graph = (folder / "graph.tsv").exists()
    most = MOST_REMOVED // 4 if is_own else MOST_REMOVED
    return trials + ([*without_relations(folder, trials, most)] if has_graph else [])


def book_trials(folder: Path) -> list[Trial]:
    with Reasoner.open() as reasoner:
        reasoner.load(folder / "facts.txt")
        theories = read_cases(folder / "train.jsonl")[:MOST_CHOICES]
        return [tried(reasoner, theory.cases[0]) for theory in theories]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--book", type=Path)
    arguments = parser.parse_args()
    folders = arguments.folders and [*arguments.folders, *sorted(WORDINGS.iterdir())[::2]]
    trials = [trial for folder in folders for trial in graph_trials(folder)]
    trials += noun_trials(held_out=False) if folders else []
    trials += book_trials(arguments.book) if arguments.book else []
    routes = defaultdict(list)
    for trial in (trial for trial in trials if trial.outcome.signs):
        routes[trial.outcome.grade.route].append(trial)
    weights = default_weights() | {route: weights_of(own) for route, own in routes.items()}
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
