"""The sizes past which a file is refused."""

from artifact_bank.errors import ReasonerError

LARGEST_FILE = 4 * 2**30
"""In bytes, for what is read as a stream: triples, exported banks, and RDF but for JSON-LD."""
LARGEST_HELD = 256 * 2**20
"""In bytes, for everything else. A workbook counts unpacked."""
LONGEST_LINE = LARGEST_HELD
MOST_CELLS = 20_000_000
MOST_COLUMNS = 2000
MOST_FILES = 10_000
DEEPEST = 64


def check_size(where: str, size: int, most: int) -> None:
    if size > most:
        raise ReasonerError(
            f"{where}: it holds more than {most // 2**20:,} MB, the most for this kind of file. "
            "Split it, and load the parts."
        )


def check_depth(where: str, line: int, depth: int, deepest: int = DEEPEST) -> None:
    if depth > deepest:
        raise ReasonerError(
            f"{where}, line {line}: it nests more than {deepest} levels deep. Flatten it."
        )
