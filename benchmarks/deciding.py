"""Scores decision tasks, as means over five splits with their standard deviations.

python -m benchmarks.deciding FOLDER [posts] [votes] [boards] [groups] [speed]
FOLDER has hatespeech, rte, tictactoe and compas.
"""

import argparse
import csv
import random
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.special import expit

from reasoner import Deferred, Reasoner
from reasoner.decisions.assignment import assign
from reasoner.settings import DEFAULT_ENCODER

SPLITS = 5
SCRATCH = tempfile.TemporaryDirectory()

Rows = Sequence[dict[str, str]]


def read(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def written(name: str, rows: Rows, *columns: str) -> Path:
    with (path := Path(SCRATCH.name) / f"{name}.csv").open(
        "w", encoding="utf-8", newline=""
    ) as file:
        writer = csv.DictWriter(file, columns or rows[0], extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
    return path


def splits(rows: Rows, held: float) -> Iterator[tuple[random.Random, Rows, Rows]]:
    for chance in map(random.Random, range(SPLITS)):
        shuffled, size = chance.sample(rows, len(rows)), round(held * len(rows))
        yield chance, shuffled[size:], shuffled[:size]


def report(title: str, figures: dict[str, list[float]]) -> None:
    print(f"\n| {title} | mean | deviation |\n| --- | --- | --- |")
    for name, own in figures.items():
        print(f"| {name} | {statistics.mean(own):.2%} | {statistics.stdev(own):.2%} |", flush=True)


def team(decisions, human: dict[str, str]) -> list[str]:
    """A row that is neither answered nor deferred counts by its guess."""
    return [
        human[d.id]
        if isinstance(d.outcome, Deferred)
        else (*d.outcome.values, *d.outcome.guess, "")[0]
        for d in decisions
    ]


def right(said: Sequence[str], rows: Rows, column: str) -> float:
    return statistics.mean(own == row[column] for own, row in zip(said, rows, strict=True))


def posts(folder: Path) -> None:
    """The human is one vote, drawn for each post."""
    figures, methods, labels = defaultdict(list), Counter(), ("hate", "offensive", "neither")
    for chance, train, test in splits(read(folder / "hatespeech/posts.csv"), 0.2):
        counts = {r["id"]: [int(r[f"votes_{label}"]) for label in labels] for r in (*train, *test)}
        human = {id: chance.choices(labels, own)[0] for id, own in counts.items()}
        votes = [{"item": r["id"], "expert": "crowd", "answer": human[r["id"]]} for r in train]
        figures["people alone"].append(right([human[r["id"]] for r in test], test, "label"))
        with Reasoner.open() as reasoner:
            reasoner.expert_add("crowd")
            examples, fresh = (
                written("posts", train, "id", "text", "label"),
                written("new", test, "id", "text"),
            )
            for name, own in ("all", votes), ("a tenth", votes[: len(votes) // 10]):
                reasoner.task_add(
                    "posts", examples, label="label", id="id", votes=written("votes", own)
                )
                decided = reasoner.task_decide("posts", fresh, budget=0.2, dry_run=True)
                figures[f"team, with {name} voted on"].append(
                    right(team(decided, human), test, "label")
                )
                share = statistics.mean(isinstance(d.outcome, Deferred) for d in decided)
                figures[f"deferred, with {name} voted on"].append(share)
                methods[name, reasoner.task_list()[0].defers_by] += 1
            alone = [(d.outcome.values or d.outcome.guess)[0] for d in decided]
            figures["model alone"].append(right(alone, test, "label"))
    report("hatespeech", figures)
    print("\nMethods picked:", dict(methods))


def votes(folder: Path) -> None:
    """No label is given: the examples get theirs from the votes. A tie counts as half right."""
    figures, cast, over = defaultdict(list), read(folder / "rte/votes.csv"), 0
    for _, train, test in splits(read(folder / "rte/items.csv"), 0.2):
        gold, tallies = {row["item"]: row["gold"] for row in train}, defaultdict(int)
        for vote in (vote for vote in cast if vote["item"] in gold):
            tallies[vote["item"]] += 1 if vote["answer"] == gold[vote["item"]] else -1
        figures["majority"].append(
            statistics.mean((np.sign(n).item() + 1) / 2 for n in tallies.values())
        )
        with Reasoner.open() as reasoner:
            blank = written("items", [row | {"gold": ""} for row in train])
            reasoner.task_add("rte", blank, label="gold", id="item", votes=written("votes", cast))
            with reasoner._predicting("rte") as (predictor, *_):
                labels = [label == gold[row.key] for _, row, label in predictor.catalogue.examples]
            figures["by skill"].append(statistics.mean(labels))
            for name, _ in Counter(vote["expert"] for vote in cast).most_common(20):
                reasoner.expert_add(name, capacity=5)
            decided = reasoner.task_decide("rte", written("new", test))
            given = Counter(d.outcome.expert for d in decided if isinstance(d.outcome, Deferred))
            figures["deferred"].append(given.total() / len(test))
            over += sum(count > 5 for count in given.values())
    report("rte", figures)
    print(f"\nExperts over their capacity: {over}.")


def boards(folder: Path) -> None:
    rows, figures = read(folder / "tictactoe/boards.csv"), defaultdict(list)
    grid = np.array([*rows[0]][:9]).reshape(3, 3)
    lines = [*grid, *grid.T, grid.diagonal(), np.fliplr(grid).diagonal()]
    rules = [
        f"If the {a} is x and the {b} is x and the {c} is x, the label is yes." for a, b, c in lines
    ]
    for _, train, test in splits(rows, 0.3):
        for name, own in ("examples alone", train), ("rules alone", []):
            with Reasoner.open() as reasoner:
                reasoner.task_add("boards", written("boards", own, *rows[0]), label="x_wins")
                if not own:
                    reasoner.teach(*rules, "Otherwise the label is no.", task="boards")
                decided = reasoner.task_decide("boards", written("new", test))
                figures[name].append(right(team(decided, {}), test, "x_wins"))
    report("tictactoe", figures)


def groups(folder: Path) -> None:
    """The human is one vote, drawn for each person. The gap is black less white."""
    cast, figures = defaultdict(list), defaultdict(list)
    for vote in read(folder / "compas/votes.csv"):
        cast[vote["item"]].append(vote)
    items = [
        r
        for r in read(folder / "compas/items.csv")
        if r["race"] in ("black", "white") and cast[r["item"]]
    ]
    columns = [name for name in items[0] if name != "text"]
    for chance, train, test in splits(items, 0.4):
        human = {item: chance.choice(own)["answer"] for item, own in cast.items() if own}
        voted = written("votes", [vote for row in train for vote in cast[row["item"]]])
        is_black = np.array([row["race"] == "black" for row in test])
        with Reasoner.open() as reasoner:
            reasoner.expert_add("crowd")
            examples = written("people", train, *columns)
            reasoner.task_add("risk", examples, label="gold", id="item", votes=voted, group="race")
            for gap in 1, 0.02:
                reasoner.task_set("risk", gap=gap)
                decided = reasoner.task_decide(
                    "risk", written("new", test), budget=0.5, dry_run=True
                )
                wrong = np.array(team(decided, human)) != [row["gold"] for row in test]
                figures[f"gap, with a bound of {gap:.0%}"].append(
                    wrong[is_black].mean() - wrong[~is_black].mean()
                )
                figures[f"right, with a bound of {gap:.0%}"].append(1 - wrong.mean())
        error = sum(wrong[own].var() / own.sum() for own in (is_black, ~is_black)) ** 0.5
        figures["standard error of one gap"].append(error)
    report("compas", figures)


def speed(folder: Path) -> None:
    """Both sides are fitted and warm. Ours reads the file, and gives each row its rationale."""
    from sentence_transformers import SentenceTransformer
    from sklearn.linear_model import LogisticRegression

    rows = read(folder / "hatespeech/posts.csv")
    train, test = rows[:5000], rows[5000:15000]
    encoder = SentenceTransformer(DEFAULT_ENCODER)
    head = LogisticRegression().fit(
        encoder.encode([r["text"] for r in train]), [r["label"] for r in train]
    )
    started = time.perf_counter()
    head.predict(encoder.encode([row["text"] for row in test]))
    theirs, fresh = time.perf_counter() - started, written("new", test, "id", "text")
    with Reasoner.open() as reasoner:
        reasoner.task_add(
            "posts", written("posts", train, "id", "text", "label"), label="label", id="id"
        )
        reasoner.task_list()
        started = time.perf_counter()
        reasoner.task_decide("posts", fresh)
        ours = time.perf_counter() - started
    print(f"\nDeciding {len(test):,} texts: {ours:.1f} s against {theirs:.1f} s.")
    times = []
    for chance in map(np.random.default_rng, range(SPLITS)):
        errors = expit(chance.normal(-2, 0.5, (len(test), 1)) + chance.normal(0, 0.5, 20))
        started = time.perf_counter()
        assign(chance.beta(2, 3, (len(test), 1)) - errors, chance.integers(100, 700, 20), len(test))
        times.append(time.perf_counter() - started)
    print(f"Assigning to 20 experts: {statistics.mean(times):.2f} s, at most {max(times):.2f} s.")


def main() -> None:
    parts = {part.__name__: part for part in (posts, votes, boards, groups, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", default=parts)
    arguments = parser.parse_args()
    for name in arguments.parts:
        parts[name](arguments.folder)


if __name__ == "__main__":
    main()
