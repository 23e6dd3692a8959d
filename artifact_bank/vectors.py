"""One encoder's vectors and codes: those in the bank, and those that wait to be saved there."""

import sqlite3
import weakref
from collections.abc import Callable, Sequence

import numpy as np

from artifact_bank import codes, database
from artifact_bank.bank import Bank
from artifact_bank.codes import Codes, Vectors
from artifact_bank.snapshot import Column, Snapshot

Encode = Callable[[Sequence[str]], Vectors]

_SAVED_AT_ONCE = 4096
_UNSAVED = "The temporary file of vectors"


class VectorStore:
    """Vectors are computed while the bank is being read, and it may never become writable.

    So they wait in a temporary database, which moves to disk as it grows. They wait under their
    text, because an id is given out again if its revision is rolled back.
    """

    def __init__(self, encoder: str, encode: Encode) -> None:
        self._encoder, self._encode = encoder, encode
        self._unsaved = sqlite3.connect("", check_same_thread=False)
        self._unsaved.execute("CREATE TABLE unsaved (text TEXT PRIMARY KEY, code, vector)")
        weakref.finalize(self, self._unsaved.close)

    def rows(
        self, snapshot: Snapshot, column: Column, ids: Sequence[int]
    ) -> tuple[list[int], Codes]:
        """Those of the ids that are of written artifacts, and a row of bytes for each."""
        found = snapshot.encoded(column, self._encoder, ids)
        if texts := snapshot.texts([id for id in ids if id not in found]):
            with database.explained(_UNSAVED):
                computed = self._computed(column, list(dict.fromkeys(texts.values())))
            found |= {id: computed[text] for id, text in texts.items()}
        written = [id for id in ids if id in found]
        joined = np.frombuffer(b"".join(map(found.__getitem__, written)), dtype=np.uint8)
        return written, joined.reshape(len(written), -1 if written else 0)

    def save(self, bank: Bank) -> None:
        sql = "SELECT text, code, vector FROM unsaved WHERE rowid <= ? ORDER BY rowid"
        while first := self._unsaved.execute("SELECT min(rowid) FROM unsaved").fetchone()[0]:
            last = first + _SAVED_AT_ONCE
            if not bank.keep_vectors(self._encoder, self._unsaved.execute(sql, (last,))):
                return
            with self._unsaved:
                self._unsaved.execute("DELETE FROM unsaved WHERE rowid <= ?", (last,))

    def _computed(self, column: Column, texts: Sequence[str]) -> dict[str, bytes]:
        sql = f"SELECT {column} FROM unsaved WHERE text = ?"
        if new := [text for text in texts if not self._unsaved.execute(sql, (text,)).fetchone()]:
            vectors = np.asarray(self._encode(new), dtype=np.float32)
            with self._unsaved:
                self._unsaved.executemany(
                    "INSERT INTO unsaved VALUES (?, ?, ?)",
                    (
                        (text, code.tobytes(), vector.tobytes())
                        for text, code, vector in zip(
                            new, codes.encoded(vectors), vectors, strict=True
                        )
                    ),
                )
        return {text: self._unsaved.execute(sql, (text,)).fetchone()[0] for text in texts}
