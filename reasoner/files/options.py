"""What a person can say about how to read a file, and the formats by their extensions."""

import io
from dataclasses import dataclass
from enum import StrEnum

from artifact_bank.errors import ReasonerError


class Format(StrEnum):
    DELIMITED = "csv tsv tab"
    WORKBOOK = "xlsx xlsm"
    JSON = "json"
    JSON_LINES = "jsonl ndjson"
    TURTLE = "ttl trig"
    N_TRIPLES = "nt nq"
    RDF_XML = "rdf owl"
    JSON_LD = "jsonld"
    GRAPHML = "graphml"
    PROGRAM = "lp"
    PROSE = "txt text md markdown"


FORMATS = {extension: format for format in Format for extension in format.split()}

_CHOICES = {
    "dates": ("dmy", "mdy", "serial", "none"),
    "decimal": ("point", "comma"),
    "shape": ("table", "triples", "edges"),
    "format": tuple(FORMATS),
}


@dataclass(frozen=True)
class Options:
    key: str | None = None
    dates: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    format: str | None = None
    shape: str | None = None

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if (value := getattr(self, name)) not in (None, *choices):
                raise ReasonerError(f'--{name}: "{value}" will not do. Give {either(choices)}.')
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise ReasonerError(
                f'--encoding: "{self.encoding}" is no encoding. Give one like cp1252 or utf-16.'
            ) from None


def either(choices: tuple[str, ...]) -> str:
    return f"{', '.join(choices[:-1])} or {choices[-1]}"
