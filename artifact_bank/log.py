"""The log of the questions that were asked. No outcome depends on it."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from artifact_bank.erasure import last_purge

_COLUMNS = "time, asker, text, choices, answers, reason, basis, confidence, cites, needs, ticket"
_LISTS = ("choices", "answers", "cites", "needs")


class Asked(NamedTuple):
    """`answers` are a guess if there is a `reason` for abstaining. It was deferred if it has a
    `ticket` too.
    """

    time: str
    asker: str
    text: str
    choices: Sequence[str]
    answers: Sequence[str]
    reason: str | None
    basis: str | None
    confidence: float
    cites: Sequence[int]
    needs: Sequence[int] = ()
    ticket: int | None = None


class Log:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection

    def append(self, questions: Sequence[tuple[int, Asked]], limit: int) -> None:
        """Each comes with the revision that answered it. Only the newest `limit` are kept.

        One from before a purge is dropped, since it may hold what was erased.
        """
        purged = last_purge(self._sql)
        rows = (map(_stored, asked) for revision, asked in questions if revision >= purged)
        sql = f"INSERT INTO questions ({_COLUMNS}) VALUES ({', '.join('?' * len(Asked._fields))})"
        self._sql.executemany(sql, map(tuple, rows))
        self.trim(limit)

    def trim(self, limit: int) -> None:
        sql = "DELETE FROM questions WHERE id <= (SELECT max(id) FROM questions) - ?"
        self._sql.execute(sql, (limit,))

    def questions(self) -> Iterator[tuple[int, Asked]]:
        """Each with its id, oldest first."""
        for id, *row in self._sql.execute(f"SELECT id, {_COLUMNS} FROM questions").fetchall():
            asked = Asked(*row)
            lists = {name: json.loads(getattr(asked, name)) for name in _LISTS}
            yield id, asked._replace(**lists)

    def remove(self, ids: Sequence[int]) -> None:
        self._sql.executemany("DELETE FROM questions WHERE id = ?", zip(ids))


def _stored(value: object) -> object:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, tuple | list) else value
