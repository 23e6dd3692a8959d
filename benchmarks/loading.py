"""Times loading against rdflib's parser and a bare SQLite insert.

    python -m benchmarks.loading [TRIPLES ...]

Each figure is the wall time and peak memory of a whole process, start-up included.
"""

import csv
import os
import random
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

BASE = "http://example.org/"
INTEGER = "http://www.w3.org/2001/XMLSchema#integer"
MOST_FOR_RDFLIB = 1_000_000


def triples(count: int) -> Iterator[tuple[str, str, str | int]]:
    """Five triples a thing and twenty relations, in random order. Two relations hold numbers."""
    rng, things = random.Random(1), count // 5
    for _ in range(count):
        relation = rng.randrange(20)
        value = rng.randrange(10_000) if relation < 2 else f"thing{rng.randrange(things)}"
        yield f"thing{rng.randrange(things)}", f"relation{relation}", value


def write(folder: Path, count: int) -> None:
    with (folder / "graph.tsv").open("w") as tsv, (folder / "graph.nt").open("w") as nt:
        tsv.write("subject\trelation\tobject\n")
        for subject, relation, value in triples(count):
            term = f'"{value}"^^<{INTEGER}>' if isinstance(value, int) else f"<{BASE}{value}>"
            tsv.write(f"{subject}\t{relation}\t{value}\n")
            nt.write(f"<{BASE}{subject}> <{BASE}{relation}> {term} .\n")


def insert(path: str) -> None:
    """The least that a store can do: one table, with its indexes built after the rows are in."""
    connection = sqlite3.connect(f"{path}.db")
    connection.execute("CREATE TABLE triples (subject, relation, object)")
    with Path(path).open() as file:
        is_tsv = path.endswith(".tsv")
        rows = csv.reader(file, delimiter="\t") if is_tsv else (line.split()[:3] for line in file)
        connection.executemany("INSERT INTO triples VALUES (?, ?, ?)", rows)
    connection.execute("CREATE INDEX by_subject ON triples (subject, relation)")
    connection.execute("CREATE INDEX by_object ON triples (object, relation)")
    connection.commit()


def report(count: int, what: str, *arguments: object) -> None:
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{what} failed")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    seconds = time.perf_counter() - started
    print(f"| {count:,} | {what} | {seconds:.1f} s | {megabytes:,.0f} MB |", flush=True)


def measure(folder: Path, count: int) -> None:
    write(folder, count)
    tsv, nt = folder / "graph.tsv", folder / "graph.nt"
    if count <= MOST_FOR_RDFLIB:
        parse = "import rdflib, sys; rdflib.Graph().parse(sys.argv[1])"
        report(count, "rdflib parses N-Triples", "-c", parse, nt)
    bare = "import sys; from benchmarks.loading import insert; insert(sys.argv[1])"
    more = {tsv: "one\tmore\ttriple\n", nt: f"<{BASE}one> <{BASE}more> <{BASE}triple> .\n"}
    for path, name in (tsv, "TSV"), (nt, "N-Triples"):
        load = ("-m", "cli", "load", path, "--bank", f"{path}.bank")
        report(count, f"bare SQLite insert of {name}", "-c", bare, path)
        report(count, f"load {name}", *load)
        report(count, f"load {name} again", *load)
        with path.open("a") as file:
            file.write(more[path])
        report(count, f"load {name} with one more triple", *load)


def main() -> None:
    print("| triples | step | time | memory |\n| --- | --- | --- | --- |")
    for count in map(int, sys.argv[1:] or ["1000000"]):
        with TemporaryDirectory() as folder:
            measure(Path(folder), count)


if __name__ == "__main__":
    main()
