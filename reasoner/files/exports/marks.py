"""How an export is known again, so that a later one may replace it and no other file."""

import zipfile
from pathlib import Path

from reasoner.files.backups import MARK

AUTHOR = "reasoner export"
"""A workbook's creator and last editor."""
TRIPLE_HEADINGS = ("subject", "relation", "object")

_WORDS = "Exported by reasoner."
_LAST_LINES = {
    "ttl": f"# {_WORDS}\n",
    "nt": f"# {_WORDS}\n",
    "lp": f"% {_WORDS}\n",
    "graphml": f"<!-- {_WORDS} -->\n",
}
# CSV has no comments. A spreadsheet that saves the file again takes these quotes off.
_STARTS = (
    f'{{"{MARK}"',
    *("\ufeff" + mark.join(f'"{heading}"' for heading in TRIPLE_HEADINGS) for mark in ",\t"),
)
_EXAMINED = 64


def sign(path: Path, extension: str) -> None:
    with path.open("ab") as file:
        file.write(_LAST_LINES.get(extension, "").encode())


def is_export(path: Path) -> bool:
    if zipfile.is_zipfile(path):
        try:
            with zipfile.ZipFile(path) as archive, archive.open("docProps/core.xml") as properties:
                return properties.read(2**16).count(AUTHOR.encode()) == 2
        except (KeyError, zipfile.BadZipFile, RuntimeError):
            return False
    with path.open("rb") as file:
        start = file.read(_EXAMINED).decode(errors="replace")
        file.seek(max(path.stat().st_size - _EXAMINED, 0))
        end = file.read().decode(errors="replace")
    return start.startswith(_STARTS) or end.endswith(tuple(_LAST_LINES.values()))
