"""Writes an export whole or not at all, and never over a bank or a loaded file."""

import os
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from artifact_bank.database import is_bank
from artifact_bank.errors import ReasonerError
from artifact_bank.sources import Sources
from reasoner.files.exports.in_force import InForce
from reasoner.files.options import either

EXTENSIONS = ("jsonl", "ttl", "nt", "graphml", "csv", "tsv", "xlsx", "lp")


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
    try:
        _check(path := Path(file).resolve(), sources, str(file))
        if extension not in EXTENSIONS:
            raise ReasonerError(
                f'{file}: "{extension}" is no format to export. Give {either(EXTENSIONS)}.'
            )
        with TemporaryDirectory(dir=path.parent, prefix=".export") as scratch:
            # Like the bank, a new export is for its owner alone.
            (draft := Path(scratch, path.name)).touch(mode=0o600)
            written = _write(bank, draft, extension)
            draft.chmod(path.stat().st_mode if path.exists() else 0o600)
            draft.replace(path)
    except OSError as error:
        raise ReasonerError(
            f"{file}: {error.strerror or error}. Check the folder and its permissions."
        ) from error
    return Export(str(file), extension, written, {str(k): n for k, n in bank.left_out.items() if n})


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
