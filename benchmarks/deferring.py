"""A stream of questions with simulated experts, and what the gate adds to a proof's time.

python -m benchmarks.deferring FOLDER
"""

import argparse
import random
import statistics
import time
from collections import Counter
from datetime import date, timedelta
from pathlib import Path
from unittest import mock

import time_machine

from benchmarks.datasets import loaded, split
from reasoner import Deferred, Reasoner
from reasoner.engine.asking import Asking
from reasoner.evaluation import Case, Trial
from reasoner.gate import Gate

EXPERTS = {"Ada": 0.98, "Ben": 0.95, "Cy": 0.9}
CAPACITY, A_DAY = 10, 100
PARTS = 5


def work(reasoner: Reasoner, cases: dict[str, Case], chance: random.Random) -> list[float]:
    """Each expert answers their tickets, and now and then gives another question's answer."""
    times, closed = [], set()
    for each in reasoner.queue():
        for expert in each.experts if each.ticket not in closed else ():
            is_right = chance.random() < EXPERTS[expert]
            case = cases[each.question] if is_right else chance.choice([*cases.values()])
            started = time.perf_counter()
            with reasoner.acting_as(expert):
                closed.update(reasoner.resolve(each.ticket, case.answers).closed)
            times.append(time.perf_counter() - started)
    return times


def stream(folder: Path) -> None:
    chance, cases = random.Random(0), {case.ask: case for case in split(folder)[1]}
    order, trials, times, busiest = chance.sample([*cases.values()], len(cases)), [], [], 0
    with loaded(folder) as reasoner:
        for name in EXPERTS:
            reasoner.expert_add(name, capacity=CAPACITY)
        for start in range(0, len(order), A_DAY):
            with time_machine.travel(date.today() + timedelta(start // A_DAY)):
                today = [Trial(c, reasoner.ask(c.ask), 0) for c in order[start : start + A_DAY]]
                given = {o.ticket: o.expert for t in today if isinstance(o := t.outcome, Deferred)}
                busiest = max([busiest, *Counter(given.values()).values()])
                times += work(reasoner, cases, chance)
                trials += today
    print("| fifth | deferred | abstained | answered | right |", "| --- " * 5 + "|", sep="\n")
    for n in range(PARTS):
        part = trials[len(trials) * n // PARTS : len(trials) * (n + 1) // PARTS]
        counts = Counter(trial.outcome.status for trial in part)
        right = statistics.mean(trial.right for trial in part if trial.answered)
        cells = " | ".join(str(counts[status]) for status in ("deferred", "abstained", "answered"))
        print(f"| {n + 1} | {cells} | {right:.1%} |")
    print(f"\nThe most that an expert got in a day: {busiest} of {CAPACITY}.")
    print(f"{len(times)} resolves, with a median of {statistics.median(times) * 1000:.0f} ms.")


def overhead() -> None:
    """All the time in the gate and the desk, in a bank with experts and a track record."""
    spent = []

    def timed(function):
        def run(*arguments, **options):
            started = time.perf_counter()
            result = function(*arguments, **options)
            spent.append(time.perf_counter() - started)
            return result

        return run

    questions = [f"Does Worker{n} get a bonus?" for n in range(300)]
    with Reasoner.open() as reasoner:
        reasoner.teach(
            "Employees get a bonus.", *(f"Worker{n} is an employee." for n in range(300))
        )
        reasoner.expert_add("Ada")
        for question in questions[:100]:
            reasoner.confirm(question)
        with (
            mock.patch.object(Gate, "of", timed(Gate.of)),
            mock.patch.object(Gate, "decide", timed(Gate.decide)),
            mock.patch.object(Asking, "_referred", timed(Asking._referred)),
        ):
            started = time.perf_counter()
            assert all(reasoner.ask(question).values for question in questions[100:])
            whole = time.perf_counter() - started
    each = 1000 / len(questions[100:])
    print(f"The gate takes {sum(spent) * each:.3f} ms of a warm proof's {whole * each:.2f} ms.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    stream(parser.parse_args().folder)
    overhead()


if __name__ == "__main__":
    main()
