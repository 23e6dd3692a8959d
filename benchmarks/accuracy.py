"""Scores public data sets, each a folder with cases.jsonl and perhaps graph.tsv or facts.txt.

python -m benchmarks.accuracy FOLDER... [--via proof] [--model NAME]
"""

import argparse
from pathlib import Path

from reasoner import Reasoner
from reasoner.evaluation import Figures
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--via", choices=["proof", "model"])
    parser.add_argument("--model", default=DEFAULT_MODEL)
    arguments = parser.parse_args()
    print(HEADER, "| --- " * 8 + "|", sep="\n")
    for folder in arguments.folders:
        score(folder, arguments.via, arguments.model)


if __name__ == "__main__":
    main()
