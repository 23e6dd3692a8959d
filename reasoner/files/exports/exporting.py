"""Writes an export whole or not at all, and over no file but an earlier export."""

import os
import shutil
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from artifact_bank.database import is_bank
from artifact_bank.errors import ReasonerError
from artifact_bank.sources import Sources
from reasoner.files.exports.in_force import InForce
from reasoner.files.exports.marks import is_export, sign
from reasoner.files.options import either

EXTENSIONS = ("jsonl", "ttl", "nt", "graphml", "csv", "tsv", "xlsx", "lp")
STANDARD_OUTPUT = "-"


@dataclass(frozen=True)
class Export:
    """`left_out` counts, by their kinds, the artifacts that the format has no place for."""

    file: str
    format: str
    written: int
    left_out: dict[str, int]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def export(
    bank: InForce, sources: Sources, file: str | os.PathLike[str], format: str | None
) -> Export:
    extension = format or Path(file).suffix.lower().removeprefix(".")
    if extension not in EXTENSIONS:
        problem = f'"{extension}" is no format to export' if extension else "it names no format"
        raise ReasonerError(f"{file}: {problem}. Give --format {either(EXTENSIONS)}.")
    try:
        if file == STANDARD_OUTPUT:
            written = _print(bank, extension)
        else:
            _check(path := Path(file).resolve(), sources, str(file))
            written = _save(bank, path, extension)
    except OSError as error:
        raise ReasonerError(
            f"{file}: {error.strerror or error}. Check the folder and its permissions."
        ) from error
    return Export(str(file), extension, written, {str(k): n for k, n in bank.left_out.items() if n})


def _print(bank: InForce, extension: str) -> int:
    with TemporaryDirectory() as scratch:
        written = _save(bank, path := Path(scratch, "export"), extension)
        with path.open("rb") as file:
            shutil.copyfileobj(file, sys.stdout.buffer)
    sys.stdout.buffer.flush()
    return written


def _save(bank: InForce, path: Path, extension: str) -> int:
    with TemporaryDirectory(dir=path.parent, prefix=".export") as scratch:
        # Like the bank, a new export is for its owner alone.
        (draft := Path(scratch, path.name)).touch(mode=0o600)
        written = _write(bank, draft, extension)
        sign(draft, extension)
        draft.chmod(path.stat().st_mode if path.exists() else 0o600)
        draft.replace(path)
    return written


def _check(path: Path, sources: Sources, where: str) -> None:
    if not path.exists():
        return
    if not path.is_file() or is_bank(path):
        what = "a bank" if path.is_file() else "no ordinary file"
        raise ReasonerError(f"{where}: this is {what}, so it was left alone. Name a new file.")
    if source := sources.at(str(path)):
        raise ReasonerError(
            f"{where}: the source {source} was loaded from this file, so it was left alone. "
            "Name a new file."
        )
    if path.stat().st_size and not is_export(path):
        raise ReasonerError(
            f"{where}: this is no earlier export, so it was left alone. "
            "Name a new file, or delete this one first."
        )


def _write(bank: InForce, path: Path, extension: str) -> int:
    if extension in ("ttl", "nt"):
        from reasoner.files.exports.turtle import write_rdf

        return write_rdf(bank, path, extension)
    if extension == "graphml":
        from reasoner.files.exports.networks import write_graphml

        return write_graphml(bank, path)
    from reasoner.files.backups import write_backup
    from reasoner.files.exports import programs, sheets

    if extension == "xlsx":
        return sheets.write_workbook(bank, path)
    if extension in ("csv", "tsv"):
        return sheets.write_delimited(bank, path, "," if extension == "csv" else "\t")
    with path.open("w", encoding="utf-8", newline="\n") as file:
        if extension == "lp":
            return programs.write_program(bank, file)
        return write_backup(bank.knowledge.bank, file)
