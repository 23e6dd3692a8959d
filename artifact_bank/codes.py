"""Short codes of unit vectors. Nothing is trained, so a code depends on its vector alone.

A code has a sign bit for each axis of a fixed rotation, followed by four bits for each axis. Codes
are stored, so a change to them needs a migration.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import faiss
import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Codes = NDArray[np.uint8]

_WORD = 64
_DEVIATIONS = 2.68
"""The range over which sixteen even steps fit a normal distribution best."""
LEVEL_ERROR = 0.107
"""What those steps lose, as a share of an axis's standard deviation."""
_GRID = 2**11


@contextmanager
def one_thread() -> Iterator[None]:
    """On work this small, FAISS's other threads would spin for ten times as long as it takes."""
    threads = faiss.omp_get_max_threads()
    faiss.omp_set_num_threads(1)
    try:
        yield
    finally:
        faiss.omp_set_num_threads(threads)


@one_thread()
def encoded(vectors: Vectors) -> Codes:
    turned = rotated(vectors)
    return np.hstack([signs(turned), quantizer(turned.shape[1]).sa_encode(turned)])


def parts(codes: Codes) -> tuple[Codes, Codes]:
    """The sign bits, and the four-bit levels."""
    cut = codes.shape[1] // 5
    return codes[:, :cut], codes[:, cut:]


def rotated(vectors: Vectors) -> Vectors:
    """Spreads any encoder's variance evenly over the axes."""
    return _on_grid(vectors) @ _rotation(vectors.shape[1])


def signs(turned: Vectors) -> Codes:
    return np.packbits(turned > 0, axis=1)


def quantizer(axes: int) -> faiss.IndexScalarQuantizer:
    """An empty index of four-bit levels."""
    index = faiss.IndexScalarQuantizer(axes, faiss.ScalarQuantizer.QT_4bit_uniform)
    index.train(np.outer([-1, 1], np.full(axes, _DEVIATIONS / axes**0.5)))
    return index


@cache
def _rotation(dimensions: int) -> Vectors:
    axes = dimensions + -dimensions % _WORD
    # Only RandomState promises the same numbers in every version of numpy.
    basis, triangle = np.linalg.qr(np.random.RandomState(0).randn(axes, dimensions))
    return _on_grid((basis * np.sign(triangle.diagonal())).T.astype(np.float32, order="C"))


def _on_grid(values: Vectors) -> Vectors:
    """Products of these add up exactly in float32, in whatever order a batch or a processor has."""
    return np.round(values * _GRID) / np.float32(_GRID)
