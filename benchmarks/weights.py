"""Fits the ranker's default weights to the questions that each set keeps for learning from.

python -m benchmarks.weights FOLDER...

The features are structural, and name no word or relation. prior.json holds the values that the fit
starts from and is drawn back to.
"""

import argparse
import json
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import date
from functools import partial
from pathlib import Path

from benchmarks.datasets import loaded, split
from reasoner import Reasoner
from reasoner.evaluation import Case
from reasoner.graph.learning import judged_readings
from reasoner.graph.lexicon import Example, fit
from reasoner.graph.reading.evidence import WEIGHTS_FILE, default_weights
from reasoner.graph.reading.search import Beam
from reasoner.graph.steps import not_returning
from reasoner.outcomes import Question
from reasoner.solving import Solving
from reasoner.teaching.answers import gives, terms_of

PRIOR: dict[str, float] = json.loads(Path(__file__).with_name("prior.json").read_bytes())
# These keep answers sound, or settle what English leaves open, whatever a data set prefers.
FIXED = ("others", "unsound", "drop ", "against loop", "against unspelled loop")
MOST_CASES = 300
ROUNDS = 2


def examples(reasoner: Reasoner, cases: list[Case]) -> Iterator[Example]:
    """The readings of each question that some reading gets right."""
    for case in cases[:: max(1, len(cases) // MOST_CASES)]:
        with reasoner._reading() as (knowledge, settings):
            question = Question(case.ask, "", date.today())
            readings = Solving(question, knowledge, settings).graph_readings()
            judge = partial(gives, answers=case.answers, knowledge=knowledge)
            ranked, answers = readings.ranked(Beam(16, 11.0)), terms_of(case.answers, knowledge)
            judged = list(judged_readings(readings, ranked, judge, answers))
        right = {not_returning(each.steps) for each, is_right in judged if is_right}
        if right and case.answers:
            yield [
                (
                    sum(PRIOR.get(name, 0) * value for name, value in each.fit.features.items()),
                    {
                        name: v
                        for name, v in each.fit.features.items()
                        if not name.startswith(FIXED)
                    },
                    not_returning(each.steps) in right,
                )
                for each, _ in judged
            ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    folders, weights = parser.parse_args().folders, default_weights()
    with ExitStack() as stack:
        banks = [(stack.enter_context(loaded(folder)), split(folder)[0]) for folder in folders]
        shifts: dict[str, float] = {}
        for _ in range(ROUNDS + 1):
            weights.clear()
            weights |= {
                n: round(PRIOR.get(n, 0) + shifts.get(n, 0), 2) for n in sorted(PRIOR | shifts)
            }
            sets = [list(examples(reasoner, cases)) for reasoner, cases in banks]
            # A small set counts twice, so that the large ones do not drown it.
            pooled = [each for found in sets for each in found * (1 + (len(found) <= 100))]
            shifts = fit(pooled, looseness=1.0, rounds=150)[0]
    kept = {name: weight for name, weight in weights.items() if weight}
    WEIGHTS_FILE.write_text(json.dumps(kept, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
