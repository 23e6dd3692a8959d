"""Questions that use a synonym of a relation's name, or a near miss of it.

nouns.tsv is model-written and model-labelled. Each eight lines make one small graph, and every
third graph is held out.
"""

import csv
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.datasets import tried
from reasoner import Reasoner
from reasoner.evaluation import Case, Trial

_A_GRAPH = 8


def noun_trials(*, held_out: bool) -> Iterator[Trial]:
    with Path(__file__).with_name("nouns.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for number, start in enumerate(range(0, len(rows), _A_GRAPH)):
        if (number % 3 == 2) == held_out:
            yield from _asked(rows[start : start + _A_GRAPH])


def _asked(rows: list[dict[str, str]]) -> Iterator[Trial]:
    with tempfile.TemporaryDirectory() as scratch, Reasoner.open() as reasoner:
        triples = (f"Arlo Venn\t{row['relation']}\t{row['value']}\n" for row in rows)
        path = Path(scratch) / "graph.tsv"
        path.write_text("".join(["subject\trelation\tobject\n", *triples]), encoding="utf-8")
        reasoner.load(path)
        relations = {row["relation"] for row in rows}
        for row in rows:
            for kind, answers in ("same", (row["value"],)), ("other", ()):
                for word in (w for w in row[kind].split(", ") if w not in relations):
                    yield tried(reasoner, Case(f"What is the {word} of Arlo Venn?", answers))
