"""A bank: read it through snapshots, change it through writers."""

import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from artifact_bank import database
from artifact_bank.erasure import last_purge
from artifact_bank.errors import ReasonerError
from artifact_bank.log import Asked, Log
from artifact_bank.resources import name_fold, word_fold
from artifact_bank.snapshot import Snapshot
from artifact_bank.sources import Sources
from artifact_bank.spelling import searchable
from artifact_bank.terms import fold
from artifact_bank.workings import Workings
from artifact_bank.writer import Writer

_LOG_SECONDS = 1.0
_MOST_UNLOGGED = 10_000
_SCRUB_SECONDS = 20
_FILING_SECONDS = 20


class Bank:
    """The file is created by the first change, so that a mistyped path leaves nothing behind."""

    def __init__(self, location: str | Path) -> None:
        self.location = str(location)
        if "://" in self.location:
            raise ReasonerError(f"{location}: a bank is a file. Give its path with --bank.")
        self._snapshot: Snapshot | None = None
        self._unlogged: deque[tuple[int, Asked]] = deque(maxlen=_MOST_UNLOGGED)
        self._log_limit, self._log_due = 0, 0.0
        self._stand_in = self.location != database.MEMORY and not Path(location).exists()
        self._connect(database.MEMORY if self._stand_in else self.location)

    @property
    def exists(self) -> bool:
        return not self._stand_in or Path(self.location).exists()

    def close(self) -> None:
        self.write_log()
        self._sql.close()

    @contextmanager
    def reading(self) -> Iterator[Snapshot]:
        """Yields the same snapshot until the bank changes, so that callers can cache by it."""
        if self.exists:
            self._attach()
        with database.explained(self.location), database.transaction(self._sql, write=False):
            latest = Snapshot(self._sql)
            if self._snapshot is None or self._snapshot.revision != latest.revision:
                self._snapshot = latest
            yield self._snapshot

    @contextmanager
    def changing(self, action: str, author: str, *, dry_run: bool = False) -> Iterator[Writer]:
        """Waits for other writers, then commits all of the block's changes or none."""
        if self.exists or not dry_run:
            self._attach()
        with database.explained(self.location), database.transaction(self._sql, write=True):
            writer = Writer(self._sql, action, author)
            # It may have cached rows of this change, whose ids a rollback gives out again.
            snapshot, self._snapshot = self._snapshot, None
            yield writer
            if dry_run or not writer.changed:
                self._sql.rollback()
                return
        self._snapshot = snapshot

    @contextmanager
    def filing(self, revision: int, *, dry_run: bool = False) -> Iterator[None]:
        """A transaction for tickets about what a revision answered. It makes no revision itself."""
        with (
            database.explained(self.location),
            self._waiting(_FILING_SECONDS),
            database.transaction(self._sql, write=True),
        ):
            if last_purge(self._sql) > revision:
                raise ReasonerError(f"{self.location}: it was purged meanwhile. Ask again.")
            yield
            if dry_run:
                self._sql.rollback()

    def keep_fit(self, task: str, digest: str, fit: str, revision: int) -> bool:
        """Saves a predictor that a revision gave. Returns False at once if busy or read-only."""

        def keep() -> None:
            if last_purge(self._sql) <= revision:
                Workings(self._sql).keep_fit(task, digest, fit)

        return self._if_free(keep)

    def keep_vectors(self, encoder: str, rows: Iterable[tuple[str, bytes, bytes]]) -> bool:
        """Saves each text's code and vector. Returns False at once if busy or read-only."""
        sql = "INSERT OR REPLACE INTO {} SELECT id, ?, ? FROM artifacts WHERE text = ?"

        def keep() -> None:
            for text, code, vector in rows:
                self._sql.execute(sql.format("codes"), (encoder, code, text))
                self._sql.execute(sql.format("vectors"), (encoder, vector, text))

        return self._if_free(keep)

    def log(self, asked: Asked, revision: int, limit: int) -> None:
        """Logs a question that a revision answered. Call it outside any transaction.

        A commit takes as long as a proof, so a quick run of questions is written once a second.
        """
        if limit and not self._stand_in:
            self._unlogged.append((revision, asked))
            self._log_limit = limit
            if time.monotonic() >= self._log_due:
                self.write_log()

    def write_log(self) -> None:
        """Writes the questions that wait, unless the bank is busy or read-only."""
        waiting, log = self._unlogged, Log(self._sql)
        if waiting and self._if_free(lambda: log.append(waiting, self._log_limit)):
            waiting.clear()
        self._log_due = time.monotonic() + _LOG_SECONDS

    def scrub(self) -> None:
        """Rewrites the file, so that nothing that a purge deleted is left in its free space."""
        with database.explained(self.location), self._waiting(_SCRUB_SECONDS):
            [(last,)] = self._sql.execute("SELECT max(revision) FROM unfinished")
            self._sql.execute("VACUUM")
            self._sql.execute("DELETE FROM unfinished WHERE revision <= ?", (last,))

    def _if_free(self, write: Callable[[], None]) -> bool:
        try:
            # Exclusive, or a reader would be noticed only at the commit, after all the work.
            with self._waiting(0), database.transaction(self._sql, write=True, exclusive=True):
                write()
        except sqlite3.OperationalError:
            return False
        return True

    @contextmanager
    def _waiting(self, seconds: int) -> Iterator[None]:
        self._sql.execute(f"PRAGMA busy_timeout = {seconds * 1000}")
        try:
            yield
        finally:
            self._sql.execute(f"PRAGMA busy_timeout = {database.WAIT_SECONDS * 1000}")

    def _attach(self) -> None:
        if self._stand_in:
            empty = self._sql
            self._connect(self.location)
            self._stand_in = False
            empty.close()

    def _connect(self, location: str) -> None:
        self._sql = database.connect(location)
        for function in fold, name_fold, word_fold, searchable:
            self._sql.create_function(function.__name__, -1, function, deterministic=True)
        self.sources = Sources(self._sql)
        self._snapshot = None
