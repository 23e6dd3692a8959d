"""What a person can say about how to read a file, and the formats by their extensions."""

import io
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field, replace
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

NONE = "none"

_CHOICES = {
    "dates": ("dmy", "mdy", "serial", NONE),
    "decimal": ("point", "comma", NONE),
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
    recalled: tuple[str, ...] = field(default=(), repr=False)
    """The options that an earlier load was given, and this one was not."""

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

    def given(self) -> dict[str, str]:
        return {name: value for name, value in asdict(self).items() if isinstance(value, str)}

    def recalling(self, earlier: Mapping[str, str]) -> "Options":
        lacking = {name: value for name, value in earlier.items() if name not in self.given()}
        return replace(self, recalled=tuple(lacking), **lacking)

    def unless_outdated(self, name: str, shown: Collection[str]) -> str | None:
        """An option's value. A recalled one gives way if the file now shows only others."""
        value = self.given().get(name)
        return None if name in self.recalled and shown and value not in shown else value


def either(choices: tuple[str, ...]) -> str:
    return f"{', '.join(choices[:-1])} or {choices[-1]}"
