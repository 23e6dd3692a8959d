"""The index of a bank's written artifacts. It catches up by revision, so it cannot drift."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

import numpy as np

from artifact_bank.bank import Bank
from artifact_bank.codes import Vectors
from artifact_bank.scans import CodeScan, ExactScan, Scan
from artifact_bank.snapshot import Mark, Snapshot
from artifact_bank.vectors import Encode, VectorStore

__all__ = ["VectorIndex", "Vectors"]

MOST_EXACT = 10_000
_ADDED_AT_ONCE = 2048


class VectorIndex:
    """Exact up to `most_exact` artifacts. `progress` wraps the ids that are being indexed."""

    def __init__(
        self,
        encoder: str,
        encode: Encode,
        progress: Callable[[Sequence[int]], Iterable[int]] = iter,
        most_exact: int = MOST_EXACT,
    ) -> None:
        self.encoder = encoder
        self._store = VectorStore(encoder, encode)
        self._progress = progress
        self._most_exact = most_exact
        self._scan: Scan = ExactScan()
        self._mark: Mark | None = None

    def search(self, snapshot: Snapshot, query: Vectors, count: int) -> list[tuple[int, float]]:
        """The ids and exact cosines of the nearest artifacts, nearest first, then oldest first."""
        self.catch_up(snapshot)
        shortlist = self._scan.shortlist(query, count) if count > 0 else []
        cosines = self.cosines(snapshot, query, shortlist)
        return sorted(cosines.items(), key=lambda hit: (-hit[1], hit[0]))[:count]

    def cosines(self, snapshot: Snapshot, query: Vectors, ids: Iterable[int]) -> dict[int, float]:
        """Exact cosines. An id that is not of a live, written artifact is left out."""
        written, rows = self._store.rows(snapshot, "vector", list(ids))
        if not written:
            return {}
        # Unlike BLAS, einsum gives a row the same sum wherever it stands.
        scores = np.einsum("ij,j->i", rows.view(np.float32), query)
        return dict(zip(written, scores.tolist(), strict=True))

    def save(self, bank: Bank) -> None:
        """Stores new vectors, or keeps them for next time. Call it outside any transaction."""
        self._store.save(bank)

    def catch_up(self, snapshot: Snapshot) -> None:
        gone = snapshot.unwritten_since(self._mark) if self._mark else None
        if gone is None:
            self._scan = ExactScan()
        elif gone:
            self._scan.remove(gone)
        held = self._scan.ids
        new = snapshot.written(after=int(held[-1]) if len(held) else 0)
        # A revision that changes nothing here is not marked, so rolling it back costs no reload.
        if gone or new:
            self._mark = snapshot.mark()
        suited = ExactScan if len(held) + len(new) <= self._most_exact else CodeScan
        if not isinstance(self._scan, suited):
            self._scan, new = suited(), held.tolist() + new
        if new:
            self._add(snapshot, new)

    def _add(self, snapshot: Snapshot, ids: Sequence[int]) -> None:
        expected = len(self._scan.ids) + len(ids)
        waiting = iter(self._progress(ids))
        while some := list(islice(waiting, _ADDED_AT_ONCE)):
            self._scan.add(*self._store.rows(snapshot, self._scan.column, some), expected)
