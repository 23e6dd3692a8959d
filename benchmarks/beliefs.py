"""Scores the model's yes/no beliefs, raw and made consistent under weighted constraints.

python -m benchmarks.beliefs FOLDER [--cases NAME]   (FOLDER has constraints.jsonl and cases.jsonl)
"""

import argparse
import json
import time
from collections import defaultdict
from pathlib import Path

from reasoner import Reasoner

Record = dict[str, object]


def records(path: Path) -> list[Record]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def f1(cases: list[Record], said_yes: list[bool]) -> float:
    gold = [case["answers"] == ["yes"] for case in cases]
    return 2 * sum(a and b for a, b in zip(gold, said_yes, strict=True)) / sum(gold + said_yes)


def consistency(cases: list[Record], said_yes: list[bool], constraints: list[Record]) -> float:
    """Of the constraints whose condition is believed and whose consequence was asked, the share
    kept. Converses are left out, since true beliefs break most of them.
    """
    beliefs = defaultdict(dict)
    for case, yes in zip(cases, said_yes, strict=True):
        beliefs[case["entity"]][case["predicate"]] = yes
    kept = [
        held[then] == ("then" in constraint)
        for held in beliefs.values()
        for constraint in constraints
        if constraint["kind"] != "converse"
        and held.get(constraint["if"])
        and (then := constraint.get("then") or constraint["then_not"]) in held
    ]
    return sum(kept) / len(kept)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cases", default="cases.jsonl")
    arguments = parser.parse_args()
    constraints = records(arguments.folder / "constraints.jsonl")
    cases = records(arguments.folder / arguments.cases)
    with Reasoner.open() as reasoner:
        for weight in {constraint["weight"] for constraint in constraints}:
            reasoner.teach(
                *(c["text"] for c in constraints if c["weight"] == weight), weight=weight
            )
        started = time.perf_counter()
        found = {belief.question: belief for belief in reasoner.beliefs(*(c["ask"] for c in cases))}
        seconds = time.perf_counter() - started
    beliefs = [found[case["ask"]] for case in cases]
    print("| beliefs | F1 | consistency |\n| --- | --- | --- |")
    for name, said_yes in (
        (
            "the model alone",
            [b.value == "yes" if b.credence is None else b.credence > 0.5 for b in beliefs],
        ),
        ("made consistent", [belief.value == "yes" for belief in beliefs]),
    ):
        scores = f1(cases, said_yes), consistency(cases, said_yes, constraints)
        print(f"| {name} | {scores[0]:.1%} | {scores[1]:.1%} |")
    flipped = sum(belief.flipped for belief in beliefs)
    print(f"\n{flipped:,} of {len(cases):,} flipped, in {seconds:.0f} s.")


if __name__ == "__main__":
    main()
