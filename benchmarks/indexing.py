"""Times indexing beside sentence-transformers, and search as a bank of notes grows.

python -m benchmarks.indexing [--sentences FILE] [--sizes 2000 20000 200000] [--seed 0]
"""

import argparse
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from artifact_bank.artifacts import Draft
from artifact_bank.bank import Bank
from artifact_bank.index import VectorIndex, Vectors
from artifact_bank.snapshot import Snapshot
from benchmarks import notes
from benchmarks.notes import Note
from reasoner import models
from reasoner.answering import knowledge_of
from reasoner.english.mentions import content_words
from reasoner.models.hub import fetch
from reasoner.progress import shown
from reasoner.settings import DEFAULT_ENCODER, Settings
from reasoner.soft.retrieval import Retriever

TOP = 10
QUESTIONS = 400
SHORT, PARAGRAPHS, SENTENCES_A_PARAGRAPH = 2000, 200, 12


def seconds(act: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    act(*arguments)
    return time.perf_counter() - started


def spread(act: Callable[..., object], inputs: Iterable[object]) -> str:
    times = [seconds(act, each) * 1000 for each in inputs]
    return f"{statistics.median(times):.1f} / {np.percentile(times, 95):.1f} ms"


def new_index() -> VectorIndex:
    encode = models.encoder(DEFAULT_ENCODER).encode
    return VectorIndex(DEFAULT_ENCODER, encode, partial(shown, what="Indexing"))


def store(bank: Bank, texts: Iterable[str]) -> None:
    with bank.changing("teach", "benchmark") as writer:
        writer.add(Draft(None, text) for text in texts)


def index_and_save(bank: Bank) -> None:
    index = new_index()
    with bank.reading() as snapshot:
        index.catch_up(snapshot)
    index.save(bank)


def indexing(folder: Path, texts: Sequence[str]) -> None:
    """Ours includes making the codes and saving. Theirs is `encode` alone."""
    from sentence_transformers import SentenceTransformer

    theirs = SentenceTransformer(str(fetch(DEFAULT_ENCODER)), device="cpu").encode
    chance = random.Random(0)
    paragraphs = [
        " ".join(chance.choices(texts, k=chance.randint(4, SENTENCES_A_PARAGRAPH)))
        for _ in range(PARAGRAPHS)
    ]
    print("| notes a second | reasoner | sentence-transformers | ratio |\n|" + " --- |" * 4)
    for name, some in ("sentences", texts[:SHORT]), ("paragraphs", paragraphs):
        theirs(some[:32]), models.encoder(DEFAULT_ENCODER).encode(some[:32])
        with closing(Bank(folder / f"{name}.bank")) as bank:
            store(bank, some)
            fast, slow = seconds(index_and_save, bank), seconds(theirs, some)
        print(f"| {name} | {len(some) / fast:,.0f} | {len(some) / slow:,.0f} | {slow / fast:.1f} |")


def recalls(index: VectorIndex, snapshot: Snapshot, queries: Vectors) -> list[float]:
    """For each query, the share of the exact top ten that is found. Equal cosines count alike."""
    ids, best = snapshot.written(0), np.empty((len(queries), 0), dtype=np.float32)
    for start in range(0, len(ids), 10_000):
        stored = snapshot.encoded("vector", DEFAULT_ENCODER, ids[start : start + 10_000])
        vectors = np.stack([np.frombuffer(each, dtype=np.float32) for each in stored.values()])
        best = np.sort(np.hstack([best, queries @ vectors.T]))[:, -TOP:]
    return [
        sum(cosine >= top[0] - 1e-6 for _, cosine in index.search(snapshot, query, TOP)) / len(top)
        for query, top in zip(queries, best, strict=True)
    ]


def searching(path: Path, asked: Sequence[Note]) -> list[str]:
    """The cells of one row, from a bank that is opened afresh."""
    questions = [note.question for note in asked]
    queries = models.encoder(DEFAULT_ENCODER).encode(questions)
    with closing(Bank(path)) as bank, bank.reading() as snapshot:
        index, retriever = new_index(), Retriever(bank)
        first = seconds(index.search, snapshot, queries[0], TOP)
        search = spread(lambda query: index.search(snapshot, query, TOP), queries)
        words = [*map(content_words, questions)]
        matching = spread(lambda some: snapshot.matching(some, None, TOP), words)
        knowledge = knowledge_of(snapshot, Settings())
        retrieve = partial(retriever.retrieve, knowledge=knowledge, encoder=DEFAULT_ENCODER)
        retrieve(questions[0])
        whole = spread(retrieve, questions[1:])
        found = [*zip(recalls(index, snapshot, queries), asked, strict=True)]
    kinds = ([share for share, note in found if note.is_alike == alike] for alike in (False, True))
    shares = [f"{statistics.mean(kind):.1%}" if kind else "none" for kind in kinds]
    return [*shares, search, matching, whole, f"{first * 1000:,.0f} ms"]


def growth(path: Path, every: Sequence[Note], sizes: Iterable[int]) -> None:
    print(
        "\nTimes are the median / the 95th percentile.\n\n| notes | recall, varied | recall, alike "
        "| vector search | matching | whole retrieval | first search |\n|" + " --- |" * 7
    )
    stored = 0
    for size in sizes:
        with closing(Bank(path)) as bank:
            store(bank, (note.text for note in every[stored:size]))
            index_and_save(bank)
        stored = size
        asked = random.Random(0).sample(every[:size], min(size, QUESTIONS))
        print(f"| {size:,} | {' | '.join(searching(path, asked))} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sentences", type=Path, help="a file with one note a line")
    parser.add_argument("--sizes", type=int, nargs="+", default=[2_000, 20_000, 200_000])
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    made = notes.read(given.sentences, given.seed) if given.sentences else notes.made_up(given.seed)
    if len(every := [*islice(made, max(given.sizes))]) < TOP:
        parser.error(f"Give at least {TOP} different notes.")
    with tempfile.TemporaryDirectory() as folder:
        indexing(Path(folder), [note.text for note in every[:SHORT]])
        sizes = sorted({min(size, len(every)) for size in given.sizes})
        growth(Path(folder) / "notes.bank", every, sizes)


if __name__ == "__main__":
    main()
