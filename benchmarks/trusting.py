"""Edits, a bad teacher, and the cost of standing tests.

python -m benchmarks.trusting FOLDER
FOLDER has graph.tsv, cases.jsonl, and edits.txt with one sentence for each edit.
"""

import argparse
import csv
import random
import re
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from itertools import combinations, islice
from pathlib import Path
from typing import NamedTuple

from artifact_bank.terms import fold
from benchmarks import speed
from benchmarks.datasets import loaded, split
from reasoner import Reasoner
from reasoner.english.sentence import is_closed
from reasoner.english.words import tags

TESTS = 1000
WRONG_SHARE = 0.2

Graph = dict[tuple[str, str], set[str]]


class Edit(NamedTuple):
    text: str
    subject: str
    value: str

    @property
    def wording(self) -> str:
        return self.text.replace(self.subject, "{0}", 1).removesuffix(f"{self.value}.")


def graph_of(folder: Path) -> Graph:
    graph: Graph = defaultdict(set)
    with (folder / "graph.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            graph[row["subject"], row["relation"]].add(row["object"])
    return graph


def edits_of(folder: Path, graph: Graph) -> dict[Edit, str]:
    """Each edit with its relation, found by string matching alone and not by the engine.

    A wording is a run of words without capitals that ends in a function word. It stands for
    the relation that best fits its subjects and its values.
    """
    texts = (folder / "edits.txt").read_text(encoding="utf-8").splitlines()
    cuts = [_cuts(text) for text in texts]
    uses = Counter(cut.wording for own in cuts for cut in own)
    relations, ranges = defaultdict(set), defaultdict(set)
    for (subject, relation), own in graph.items():
        relations[subject].add(relation)
        for value in own:
            ranges[value].add(relation)
    known = ranges.keys() | relations.keys()

    def fit(cut: Edit) -> tuple[bool, bool, int]:
        return uses[cut.wording] > 2, cut.subject in known, len(cut.wording)

    edits = [max(own, key=fit) for own in cuts if own]
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for edit in edits:
        votes[edit.wording].update(
            relations[edit.subject] & ranges[edit.value] or relations[edit.subject]
        )
        votes[edit.wording].update(r for r in relations[edit.subject] if r in edit.wording)
    return {e: votes[e.wording].most_common(1)[0][0] for e in edits if votes[e.wording]}


def _cuts(text: str) -> list[Edit]:
    words = re.split(" |(?='s )", text.removesuffix("."))

    def is_wording(start: int, end: int, last: int) -> bool:
        verb = words[end] in ("is", "was", "'s") or {"VBZ", "VBD"} & tags(words[end]).keys()
        opens = words[0] == "The" and (start > 1 or words[end:last] == ["is"]) if start else verb
        is_plain = " ".join([*words[1:start], *words[end:last]]).islower()
        return bool(opens) and is_plain and is_closed(words[last - 1]) and "is" not in words[last:]

    return [
        Edit(text, *(" ".join(p).replace(" 's", "'s") for p in (words[start:end], words[last:])))
        for start, end, last in combinations(range(len(words)), 3)
        if is_wording(start, end, last)
    ]


def values(reasoner: Reasoner, subject: str, relation: str) -> set[str]:
    return set(reasoner.ask(question_on(subject, relation), via="proof").values)


def question_on(subject: str, relation: str) -> str:
    words = " ".join(re.findall(r"\w+", relation))
    return f'What is the {words} of "{subject}"?'


def is_just(value: str, found: set[str]) -> bool:
    """Apart from a leading article, and a stop that a name shares with its sentence."""
    return [fold(each).rstrip(".") for each in found] == [fold(value).rstrip(".")]


def edited(folder: Path, graph: Graph, edits: dict[Edit, str]) -> None:
    wanted = {(edit.subject, relation): edit.value for edit, relation in edits.items()}
    with loaded(folder) as reasoner:
        new = [is_just(value, values(reasoner, *slot)) for slot, value in wanted.items()]
        same = [values(reasoner, *slot) == own for slot, own in graph.items() if slot not in wanted]
    total = len((folder / "edits.txt").read_text(encoding="utf-8").splitlines())
    print(f"Edits whose relation string matching could not tell: {total - len(edits):,}.")
    print(f"Edited facts with just their new value: {sum(new):,} of {len(new):,}.")
    print(f"Untouched facts that are unchanged: {sum(same):,} of {len(same):,}.")


def misled(folder: Path, edits: dict[Edit, str]) -> None:
    """A fifth of the edits are taught again, each with the value of another in the same wording."""
    chance, by_wording = random.Random(0), defaultdict(set)
    for edit in edits:
        by_wording[edit.wording].add(edit.value)
    varied = [edit for edit in edits if len(by_wording[edit.wording]) > 1]
    wrong = [
        e.wording.format(e.subject) + chance.choice(sorted(by_wording[e.wording] - {e.value})) + "."
        for e in chance.sample(varied, round(WRONG_SHARE * len(edits)))
    ]
    print(f"\n| {len(wrong)} wrong lessons | right | whole answer right |\n| --- | --- | --- |")
    with loaded(folder) as reasoner:

        def score(name: str) -> None:
            figures = reasoner.eval(folder / "cases.jsonl").overall
            print(
                f"| {name} | {figures.accuracy_with_guesses:.1%} | {figures.exact:.1%} |",
                flush=True,
            )

        score("none")
        for name, level, replace in (
            ("trust 30, with --replace", 30, True),
            ("trust 30, without it", 30, False),
            ("trust 0, so that they wait", 0, False),
            ("equal trust, with --replace", 60, True),
        ):
            reasoner.trust("stranger", level)
            with reasoner.acting_as("stranger"):
                reasoner.teach(*wrong, replace=replace)
                score(name)
                reasoner.undo()


def timed(name: str, reasoner: Reasoner, lessons: list[str], *, replace: bool = False) -> None:
    times, impacts = [], 0
    for lesson in lessons:
        started = time.perf_counter()
        impacts += len(reasoner.teach(lesson, replace=replace).impact)
        times.append((time.perf_counter() - started) * 1000)
    median, p95 = statistics.median(times[1:]), statistics.quantiles(times[1:], n=20)[-1]
    print(f"| {name} | {median:.0f} ms | {p95:.0f} ms | {impacts / len(lessons):.1f} |", flush=True)


def standing(folder: Path, graph: Graph, edits: dict[Edit, str], scratch: Path) -> None:
    print(f"\n| one fact, beside {TESTS:,} tests | median | 95th | tests altered |")
    print("| --- | --- | --- | --- |")
    people, chance = range(1, speed.PEOPLE), random.Random(0)
    forms = (
        "Can E-{} sign contracts?",
        "Does E-{} get a bonus?",
        "Who does E-{} report to?",
        "What is the salary of E-{}?",
    )
    with Reasoner.open(scratch / "firm.bank") as reasoner:
        reasoner.teach(*speed.lessons()[: -len(speed.NOTES)])
        for question in [form.format(n) for n in people for form in forms][:TESTS]:
            reasoner.confirm(question)
        timed("firm, about someone new", reasoner, [f"N-{n} is an engineer." for n in range(100)])
        raises = [f"The salary of E-{n} is now 40,000." for n in chance.sample(people, 100)]
        timed("firm, a new salary", reasoner, raises)
    with Reasoner.open(scratch / "graph.bank") as reasoner:
        reasoner.load(folder / "graph.tsv")
        asked = [case.ask for case in split(folder)[1]]
        asked += (question_on(*slot) for slot in graph)
        for question in islice(
            (q for q in dict.fromkeys(asked) if reasoner.ask(q, via="proof").values), TESTS
        ):
            reasoner.confirm(question)
        timed(
            "graph, an edit", reasoner, [e.text for e in chance.sample([*edits], 200)], replace=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    edits = edits_of(folder, graph := graph_of(folder))
    edited(folder, graph, edits)
    misled(folder, edits)
    with tempfile.TemporaryDirectory() as scratch:
        standing(folder, graph, edits, Path(scratch))


if __name__ == "__main__":
    main()
