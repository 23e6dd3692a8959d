"""Looks for an erased name in the files that were loaded, which a purge never changes."""

from collections.abc import Sequence
from pathlib import Path

from artifact_bank.artifacts import Artifact
from artifact_bank.errors import ReasonerError
from artifact_bank.snapshot import Snapshot
from artifact_bank.terms import unaccented
from reasoner.erasing.spotting import Spotter
from reasoner.files.decoding import blocks
from reasoner.files.inputs import Input
from reasoner.files.options import Options


def files_holding(name: Spotter, artifacts: Sequence[Artifact], bank: Snapshot) -> list[str]:
    """A file that is not text, such as a workbook, counts if it gave one of the artifacts."""
    givers = {artifact.origin.path for artifact in artifacts}
    held = []
    for path in (path for path in bank.history.paths() if Path(path).is_file()):
        try:
            holds = any(_is_in(name, block) for block in blocks(_as_text(path)))
        except (ReasonerError, OSError):
            holds = path in givers
        held += [path] * holds
    return held


def _is_in(name: Spotter, block: str) -> bool:
    folded = (block if block.isascii() else unaccented(block)).casefold()
    return any(clue in folded for clue in name.clues) and name.is_in(block)


def _as_text(path: str) -> Input:
    return Input(path, path, path, "txt", Options(), Path(path))
