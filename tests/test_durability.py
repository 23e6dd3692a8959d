"""A bank survives kills, crowds and a full disk."""

import os
import random
import resource
import signal
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing

from reasoner import Reasoner

KILLS = 200

# One process does the imports, and forks a writer for each kill. Every change has several parts,
# and a line is printed only once its change has returned.
WRITER = """
import os, sys
from reasoner import Reasoner

def write(bank, table, round):
    with Reasoner.open(bank, author="mira") as reasoner:
        print(os.getpid(), flush=True)
        for step in range(1000):
            name = f"P-{round}-{step}"
            added = reasoner.teach(f"{name} is a nurse.", f"{name} is tall.").added
            print("taught", name, flush=True)
            with open(table, "w") as file:
                file.write("part,batch\\n" + "".join(f"K-{n},{name}\\n" for n in range(20)))
            reasoner.load(table, source="stock")
            print("loaded", name, flush=True)
            if step % 2 == 0:
                print("forgetting", name, flush=True)
                reasoner.forget(*(entry.id for entry in added))
                print("forgot", name, flush=True)

with Reasoner.open() as warm, open(sys.argv[2], "w") as file:
    print("part,batch\\nK-1,P-0", file=file, flush=True)
    warm.forget(warm.teach("P-0 is a nurse.", "P-0 is tall.").added[0].id)
    warm.load(sys.argv[2])
for round in sys.stdin:
    if not (child := os.fork()):
        write(*sys.argv[1:], round.strip())
    os.waitpid(child, 0)
    print("dead", flush=True)
"""


def test_a_killed_writer_leaves_every_acknowledged_change_and_no_half_change(tmp_path):
    bank, chance, interrupted = tmp_path / "team.bank", random.Random(0), 0
    command = [sys.executable, "-c", WRITER, bank, tmp_path / "stock.csv"]
    last = {}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        for round in range(KILLS):
            print(round, file=run.stdin, flush=True)
            child = int(run.stdout.readline())
            time.sleep(chance.uniform(0, 0.09))
            os.kill(child, signal.SIGKILL)
            said = [line.split() for line in iter(run.stdout.readline, "dead\n")]
            last |= {name: word for word, name in said if word != "loaded"}
            loaded = [name for word, name in said if word == "loaded"]
            interrupted += (tmp_path / "team.bank-journal").exists()
            assert_is_whole(bank, last, round, loaded)
        run.stdin.close()
    assert interrupted > KILLS / 4 and "forgot" in last.values()


def assert_is_whole(bank, last, round, loaded):
    with Reasoner.open(bank) as reasoner:
        entries = reasoner.list()
    parts = Counter(entry.text.split()[0] for entry in entries if entry.source is None)
    assert set(parts.values()) <= {2}
    assert {name for name, word in last.items() if word == "taught"} <= parts.keys()
    assert parts.keys().isdisjoint(name for name, word in last.items() if word == "forgot")
    batches = Counter(e.text.rstrip(".").split()[-1] for e in entries if "batch" in e.text)
    assert list(batches.values()) in ([], [20])
    if loaded:
        assert batches.keys() <= {loaded[-1], f"P-{round}-{len(loaded)}"} and batches
    if bank.exists():
        with closing(sqlite3.connect(bank)) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_eight_processes_writing_at_once_lose_nothing(tmp_path):
    script = """
import sys
from reasoner import Reasoner
with Reasoner.open(sys.argv[1], author=sys.argv[2]) as reasoner:
    for n in range(12):
        name = f"P-{sys.argv[2]}-{n}"
        reasoner.teach(f"{name} is a nurse.")
        assert reasoner.confirm(f"Is {name} a nurse?").outcome.values == ("yes",)
        reasoner.teach(f"{name} is a slip.")
        assert reasoner.ask(f"Is {name} a slip?").values == ("yes",)
        reasoner.undo()
"""
    bank = tmp_path / "new" / "team.bank"
    writers = [subprocess.Popen([sys.executable, "-c", script, bank, str(n)]) for n in range(8)]
    assert [writer.wait() for writer in writers] == [0] * 8
    with Reasoner.open(bank) as reasoner:
        facts = {entry.text for entry in reasoner.list(kind="fact")}
        assert facts == {f"P-{w}-{n} is a nurse." for w in range(8) for n in range(12)}
        assert (reasoner.check().tests, reasoner.check().passed) == (96, True)


def test_a_full_disk_gives_a_clear_error_and_loses_nothing(tmp_path, write):
    bank = tmp_path / "team.bank"
    with Reasoner.open(bank) as reasoner:
        reasoner.teach("Ana is a nurse.")
    table = write("big.csv", "name,team\n" + "".join(f"P-{n},T-{n}\n" for n in range(5000)))

    def run(*arguments):
        def fill():
            resource.setrlimit(resource.RLIMIT_FSIZE, (bank.stat().st_size,) * 2)

        command = [sys.executable, "-B", "-m", "cli", *arguments, "--bank", bank]
        return subprocess.run(command, preexec_fn=fill, capture_output=True, text=True, check=False)

    refused = run("load", table)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "team.bank" in refused.stderr and "Free some" in refused.stderr
    assert run("ask", "Is Ana a nurse?").stdout.startswith("yes")
    with Reasoner.open(bank) as reasoner:
        assert [entry.text for entry in reasoner.list()] == ["Ana is a nurse."]
        assert reasoner.load(table).counts["added"] == 10_000
