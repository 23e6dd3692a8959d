"""Takes from a graph what some questions need, and asks them again."""

import csv
import random
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from artifact_bank.form import terms_in
from benchmarks.datasets import tried
from reasoner import Reasoner
from reasoner.evaluation import Trial

MOST_ENTITIES = 150


def without_relations(folder: Path, trials: Sequence[Trial], most: int) -> Iterator[Trial]:
    """One relation at a time, with up to `most` of the questions whose right reading used it."""
    right = _right(trials)
    header, rows = _triples(folder)
    for relation in dict.fromkeys(re.sub(r"\W+", "_", row[1].lower()).strip("_") for row in rows):
        uses = re.compile(rf"\b{relation}\(")
        needing = [trial for trial in right if uses.search(trial.outcome.program or "")][:most]
        kept = (row for row in rows if _letters(row[1]) != _letters(relation))
        yield from _asked((header, *kept), needing) if needing else ()


def without_entities(folder: Path, trials: Sequence[Trial]) -> Iterator[Trial]:
    """All at once, without every triple of the things that the questions name."""
    header, rows = _triples(folder)
    known = {_letters(name) for row in rows for name in (row[0], row[2])}
    named = [(trial, _named(trial) & known) for trial in _right(trials)]
    chosen = [(trial, names) for trial, names in named if names][:MOST_ENTITIES]
    gone = set().union(*(names for _, names in chosen))
    kept = (row for row in rows if gone.isdisjoint(map(_letters, (row[0], row[2]))))
    return _asked((header, *kept), [trial for trial, _ in chosen])


def _named(trial: Trial) -> set[str]:
    query = trial.outcome.query
    terms = terms_in(query.given + query.claim) if query else ()
    quoted = re.findall(r'"([^"]+)"|[(,] ?([a-z]\w*)(?=[,)])', trial.outcome.program or "")
    return {_letters(name) for name in (*map("".join, quoted), *map(str, terms))}


def _right(trials: Sequence[Trial]) -> list[Trial]:
    right = [trial for trial in trials if trial.case.answers and trial.right_or_guessed]
    return random.Random(0).sample(right, len(right))


def _triples(folder: Path) -> tuple[list[str], list[list[str]]]:
    with (folder / "graph.tsv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    return header, rows


def _asked(rows: Iterable[list[str]], trials: Sequence[Trial]) -> Iterator[Trial]:
    with tempfile.TemporaryDirectory() as scratch, Reasoner.open() as reasoner:
        path = Path(scratch) / "graph.tsv"
        path.write_text("\n".join(map("\t".join, rows)), encoding="utf-8")
        reasoner.load(path)
        yield from (
            tried(reasoner, replace(trial.case, answers=(), aliases=())) for trial in trials
        )


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
