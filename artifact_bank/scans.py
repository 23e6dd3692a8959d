"""What an index holds in memory, and how it finds the few artifacts that are worth scoring exactly.

Rows stay in the order of their ids, so a scan is the same however the bank came to be as it is.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

import faiss
import numpy as np
from numpy.typing import NDArray

from artifact_bank import codes
from artifact_bank.codes import Codes, Vectors
from artifact_bank.snapshot import Column

_DEVIATIONS = 3
_MOST_CANDIDATES = 20_000
_MOST_SPARE = 250


class Scan(ABC):
    column: ClassVar[Column]

    def __init__(self) -> None:
        self.ids = np.empty(0, dtype=np.int64)
        self._tables: list[Codes] = []

    def add(self, ids: Sequence[int], rows: Codes, expected: int) -> None:
        """Appends newer artifacts. Room for `expected` rows in all is made at once."""
        parts, start = self._parts(rows), len(self.ids)
        if not self._tables or len(self._tables[0]) < expected:
            # A page that is never written takes no memory, so spare room is free.
            larger = [np.empty((2 * expected, part.shape[1]), dtype=np.uint8) for part in parts]
            for old, new in zip(self._tables, larger, strict=False):
                new[:start] = old[:start]
            self._tables = larger
        for table, part in zip(self._tables, parts, strict=True):
            table[start : start + len(ids)] = part
        self.ids = np.append(self.ids, ids)

    def remove(self, ids: Sequence[int]) -> None:
        kept = np.flatnonzero(~np.isin(self.ids, ids))
        for table in self._tables if len(kept) < len(self.ids) else []:
            table[: len(kept)] = table[kept]
        self.ids = self.ids[kept]

    def shortlist(self, query: Vectors, count: int) -> list[int]:
        if len(self.ids) <= count:
            return list(map(int, self.ids))
        tables = (table[: len(self.ids)] for table in self._tables)
        places = self._nearest(query.reshape(1, -1), count, *tables)
        return list(map(int, self.ids[places]))

    @abstractmethod
    def _parts(self, rows: Codes) -> Sequence[Codes]: ...

    @abstractmethod
    def _nearest(self, query: Vectors, count: int, *tables: Codes) -> NDArray[np.intp]: ...


class ExactScan(Scan):
    column = "vector"

    def _parts(self, rows: Codes) -> Sequence[Codes]:
        return [rows]

    def _nearest(self, query: Vectors, count: int, *tables: Codes) -> NDArray[np.intp]:
        [vectors] = tables
        return _least(-np.einsum("ij,j->i", vectors.view(np.float32), query[0]), count)


class CodeScan(Scan):
    """Compares every artifact's signs, then the levels of those that may be among the nearest."""

    column = "code"

    def _parts(self, rows: Codes) -> Sequence[Codes]:
        return codes.parts(rows)

    @codes.one_thread()
    def _nearest(self, query: Vectors, count: int, *tables: Codes) -> NDArray[np.intp]:
        signs, levels = tables
        turned = codes.rotated(query)
        candidates = _candidates(codes.signs(turned), signs, count)
        index = codes.quantizer(turned.shape[1])
        index.add_sa_codes(levels.take(candidates, axis=0))
        [squares], [places] = index.search(turned, min(count + _MOST_SPARE, len(candidates)))
        # Two distances are compared, and each has the error of a level.
        deviation = codes.LEVEL_ERROR * (2 / index.d) ** 0.5
        reach = squares[count - 1] ** 0.5 + _DEVIATIONS * deviation
        return np.asarray(candidates[places[squares <= reach**2]])


def _candidates(query: Codes, signs: Codes, count: int) -> NDArray[np.intp]:
    """All that chance alone could have put behind the nearest `count`.

    They are hundreds among varied notes, and thousands among notes that differ only in a name.
    """
    rows, width = signs.shape
    distances = np.empty(rows, dtype=np.int32)
    pointer = faiss.swig_ptr
    faiss.hammings(pointer(query), pointer(signs), 1, rows, width, pointer(distances))  # type: ignore[attr-defined]
    last = int(np.partition(distances, count - 1)[count - 1])
    deviation = (last * (1 - last / (8 * width)) + 1) ** 0.5
    near = np.flatnonzero(distances <= int(last + _DEVIATIONS * deviation))
    return near[_least(distances[near], max(count, _MOST_CANDIDATES))]


def _least(values: NDArray[np.float32] | NDArray[np.int32], count: int) -> NDArray[np.intp]:
    """The places of the smallest values, in order of place. A tie goes to the earlier."""
    if len(values) <= count:
        return np.arange(len(values))
    near = np.flatnonzero(values <= np.partition(values, count - 1)[count - 1])
    return np.sort(near[np.argsort(values[near], kind="stable")[:count]])
