"""Progress bars for long work.

They appear only on a terminal, and only once the work proves long.
"""

import sys
from collections.abc import Iterable, Sized
from typing import TypeVar

T = TypeVar("T")

_FEW = 20


def shown(items: Iterable[T], what: str) -> Iterable[T]:
    if (isinstance(items, Sized) and len(items) < _FEW) or not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    return tqdm(items, desc=what, unit="", delay=0.7, leave=False)
