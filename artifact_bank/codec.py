"""Readings and values as they are stored. Any change here needs a migration."""

import dataclasses
import json
from datetime import date
from fractions import Fraction
from typing import Any

from artifact_bank import form, readings, tasks, terms, track
from artifact_bank.readings import Reading
from artifact_bank.terms import Date, Definite, Kind, Quantity, Term, Value

# Names are stripped of white space, which this character is, so no name starts with it.
_NOT_A_NAME = "\x1f"

_SCALARS: dict[str, Any] = {"Definite": Definite, "Fraction": Fraction, "date": date.fromisoformat}
_CLASSES = {
    name: value
    for module in (form, readings, tasks, terms, track)
    for name, value in vars(module).items()
    if isinstance(value, type) and dataclasses.is_dataclass(value)
}


def dumps(value: object) -> str:
    return json.dumps(_encoded(value), ensure_ascii=False, separators=(",", ":"))


def loads(text: str) -> Any:
    return _decoded(json.loads(text))


def _encoded(value: object) -> object:
    if type(value).__name__ in _SCALARS:
        return {type(value).__name__: str(value)}
    if isinstance(value, tuple | list):
        return [_encoded(item) for item in value]
    if dataclasses.is_dataclass(value):
        fields = [getattr(value, field.name) for field in dataclasses.fields(value)]
        return {type(value).__name__: _encoded(fields)}
    return value


def _decoded(value: object) -> Any:
    if isinstance(value, list):
        return tuple(map(_decoded, value))
    if isinstance(value, dict):
        [(name, content)] = value.items()
        return _SCALARS[name](content) if name in _SCALARS else _CLASSES[name](*_decoded(content))
    return value


def key(value: Term) -> str:
    """The text by which a value is indexed. Equal values have one key."""
    match value:
        case str():
            return str(value)
        case Fraction():
            return f"{_NOT_A_NAME}n{value}"
        case Date():
            return f"{_NOT_A_NAME}d{value}"
        case Quantity():
            return f"{_NOT_A_NAME}q{value.size} {value.dimension}"
        case Kind():
            return f"{_NOT_A_NAME}k{value}"
    raise TypeError(f"{value} is not a value")


def is_name(stored: str) -> bool:
    return not stored.startswith(_NOT_A_NAME)


def from_key(stored: str) -> Value:
    """Inverts `key` for the values that `fits_columns` accepts."""
    if is_name(stored):
        return stored
    if stored[1] == "n":
        return Fraction(stored[2:])
    return Date.of(*map(int, stored[2:].split("-")))


def fits_columns(reading: Reading | None) -> bool:
    """Whether the indexed columns say all there is, as they do for a file's triples."""
    if not isinstance(reading, form.Fact):
        return False
    if reading.displaces or reading.adds or reading.part_of or reading.period or reading.changed_on:
        return False
    atom = reading.atom
    simple = all(type(term) in (str, Fraction, Date) for term in atom.args)
    return simple and len(atom.args) <= 2 and not atom.qualifiers and not atom.manner
