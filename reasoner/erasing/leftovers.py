"""Looks for an erased name in the files that were loaded, which a purge never changes."""

from collections.abc import Sequence
from pathlib import Path

from artifact_bank.artifacts import Artifact
from artifact_bank.errors import ReasonerError
from artifact_bank.snapshot import Snapshot
from reasoner.erasing.subjects import Subject
from reasoner.files.decoding import blocks
from reasoner.files.inputs import Input
from reasoner.files.options import Options


def files_holding(subject: Subject, artifacts: Sequence[Artifact], bank: Snapshot) -> list[str]:
    """One that gave an artifact counts if it has the name's words in any order, or is no text."""
    givers = {artifact.origin.path for artifact in artifacts}
    held = []
    for path in (path for path in bank.history.paths() if Path(path).is_file()):
        try:
            likely = filter(subject.names.may_be_in, blocks(_as_text(path)))
            holds = any(path in givers or subject.own.is_in(block) for block in likely)
        except (ReasonerError, OSError):
            holds = path in givers
        held += [path] * holds
    return held


def _as_text(path: str) -> Input:
    return Input(path, path, path, "txt", Options(), Path(path))
