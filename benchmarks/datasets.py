"""Public data sets of graph questions, each a folder with graph.tsv or tables/, and cases.jsonl."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from reasoner import Reasoner
from reasoner.evaluation import Case, Trial, read_cases

WORDINGS = Path(__file__).with_name("wordings")
"""Made-up graphs with model-written, model-labelled questions. Every other one is held out."""


@contextmanager
def loaded(folder: Path) -> Iterator[Reasoner]:
    """A throwaway bank of the set's graph or tables, with its edits taught if it has any."""
    with Reasoner.open() as reasoner:
        reasoner.load(*folder.glob("graph.tsv"), *sorted(folder.glob("tables/*.csv")))
        for edits in folder.glob("edits.txt"):
            reasoner.teach(*edits.read_text(encoding="utf-8").splitlines(), replace=True)
        yield reasoner


def split(folder: Path) -> tuple[list[Case], list[Case]]:
    """The cases to learn from, and those to score. A set with one file gives every other case."""
    scored = _cases(folder / "cases.jsonl")
    if (folder / "corrections.jsonl").exists():
        return _cases(folder / "corrections.jsonl"), scored
    return scored[::2], scored[1::2]


def tried(reasoner: Reasoner, case: Case) -> Trial:
    via = None if case.choices else "proof"
    return Trial(case, reasoner.ask(case.ask, choices=case.choices, via=via), 0.0)


def _cases(path: Path) -> list[Case]:
    return [case for theory in read_cases(path) for case in theory.cases]
