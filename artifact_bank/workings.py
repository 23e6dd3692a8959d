"""What is stored for a task apart from its artifacts: its fit, and the rows that it explored."""

import hashlib
import sqlite3
from collections.abc import Iterable, Mapping

from artifact_bank.terms import fold


class Workings:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection

    def fit(self, digest: str) -> str | None:
        """The predictor that was derived from the artifacts with this digest."""
        row = self._sql.execute("SELECT fit FROM fits WHERE digest = ?", (digest,)).fetchone()
        return row[0] if row else None

    def keep_fit(self, task: str, digest: str, fit: str) -> None:
        sql = "INSERT OR REPLACE INTO fits VALUES (?, ?, ?)"
        self._sql.execute(sql, (fold(task), digest, fit))

    def log_explored(self, task: str, chances: Mapping[str, float]) -> None:
        rows = ((_mark(task, key), chance) for key, chance in chances.items())
        self._sql.executemany("INSERT OR REPLACE INTO explorations VALUES (?, ?)", rows)

    def explored(self, task: str, keys: Iterable[str]) -> dict[str, float]:
        """The chance that each of the rows had of being accepted, if it was so by exploration."""
        chances = dict(self._sql.execute("SELECT row, chance FROM explorations"))
        return {key: chances[m] for key in keys if chances and (m := _mark(task, key)) in chances}


def draw(task: str, key: str) -> float:
    """A row's own random number from 0 to 1, so that deciding it again gives the same."""
    return _mark(task, key) / 2**56


def _mark(task: str, key: str) -> int:
    """A key may be a person's name, which a purge must not leave behind."""
    return int.from_bytes(hashlib.sha256(f"{fold(task)}\n{key}".encode()).digest()[:7])
