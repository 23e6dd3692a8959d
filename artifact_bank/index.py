"""The FAISS index of a bank's written artifacts. It catches up by revision, so it cannot drift."""

from collections.abc import Callable, Sequence

import faiss
import numpy as np
from numpy.typing import NDArray

from artifact_bank.snapshot import Snapshot

Vectors = NDArray[np.float32]


class VectorIndex:
    def __init__(self, encoder: str, encode: Callable[[Sequence[str]], Vectors]) -> None:
        self.encoder = encoder
        self.unsaved: list[tuple[int, bytes]] = []
        self._encode = encode
        self._index: faiss.IndexIDMap | None = None
        self._revision = 0
        self._last_id = 0

    def search(self, snapshot: Snapshot, query: Vectors, count: int) -> list[tuple[int, float]]:
        """The ids and cosines of the nearest artifacts, nearest first."""
        self.catch_up(snapshot)
        if self._index is None:
            return []
        scores, ids = self._index.search(query.reshape(1, -1), count)
        found = [(int(id), float(score)) for id, score in zip(ids[0], scores[0], strict=True)]
        return sorted((hit for hit in found if hit[0] != -1), key=lambda hit: (-hit[1], hit[0]))

    def catch_up(self, snapshot: Snapshot) -> None:
        if self._index is not None and (gone := snapshot.unwritten_since(self._revision)):
            self._index.remove_ids(faiss.IDSelectorBatch(np.array(gone, dtype=np.int64)))
        if rows := list(snapshot.written(self._last_id, self.encoder)):
            self._add(rows)
        self._revision = snapshot.revision

    def _add(self, rows: list[tuple[int, str, bytes | None]]) -> None:
        stored = {id: vector for id, _, vector in rows if vector is not None}
        if missing := {id: text for id, text, vector in rows if vector is None}:
            encoded = self._encode(list(missing.values()))
            fresh = {id: vector.tobytes() for id, vector in zip(missing, encoded, strict=True)}
            self.unsaved.extend(fresh.items())
            stored |= fresh
        ids = sorted(stored)
        vectors = np.stack([np.frombuffer(stored[id], dtype=np.float32) for id in ids])
        if self._index is None:
            self._index = faiss.IndexIDMap(faiss.IndexFlatIP(vectors.shape[1]))
        self._index.add_with_ids(vectors, np.array(ids, dtype=np.int64))
        self._last_id = ids[-1]
