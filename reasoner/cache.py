"""Files that are built once and kept in the user's cache folder."""

import os
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from artifact_bank.errors import ReasonerError


def cached(name: str, build: Callable[[Path], None]) -> Path:
    """The path of a cached file or folder, which is there whole or not at all."""
    folder = Path(os.environ.get("REASONER_CACHE") or user_cache_path("reasoner"))
    path = folder / name
    if path.exists():
        return path
    try:
        folder.mkdir(parents=True, exist_ok=True)
        scratch = TemporaryDirectory(prefix="building-", dir=folder)
    except OSError as error:
        raise ReasonerError(
            f"{folder}: {error.strerror}. Set REASONER_CACHE to a folder that you can write to."
        ) from error
    with scratch:
        build(built := Path(scratch.name) / name)
        # Another process may have finished the same folder first.
        if not path.exists():
            built.replace(path)
    return path
