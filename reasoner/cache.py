"""Files that are built once and kept in the user's cache folder."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from artifact_bank.errors import ReasonerError


def cached(name: str, build: Callable[[Path], None]) -> Path:
    """The path of a cached file or folder, which is there whole or not at all."""
    folder = Path(os.environ.get("REASONER_CACHE") or user_cache_path("reasoner"))
    path = folder / name
    if path.exists():
        return path
    scratch = folder / f"building-{os.getpid()}-{name}"
    try:
        scratch.mkdir(parents=True, exist_ok=True)
        build(scratch / name)
        if not path.exists():
            (scratch / name).replace(path)
    except OSError as error:
        if not path.exists():
            raise ReasonerError(
                f"{folder}: {error.strerror}. Set REASONER_CACHE to a folder that you can write to."
            ) from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    return path
