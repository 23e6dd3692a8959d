"""Things that RDF identifies. Their key is the IRI in angle brackets."""

import re
from urllib.parse import unquote

from artifact_bank.terms import fold

PROPERTY_IRI, CLASS_IRI = "rdf_property", "rdf_class"
"""The classes of the IRIs behind a bank's relations, by which an export gives them back."""

_RESOURCE = re.compile(r"<[\w+.-]+:[^\s<>]*>")
_HUMP = re.compile(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_LAST_PART = re.compile(r".*[/#:]")


def is_resource(key: str) -> bool:
    return key[:1] == "<" and _RESOURCE.fullmatch(key) is not None


def local_name(key: str) -> str:
    """What a resource without a label is called: the end of its IRI. Other keys are names."""
    if not is_resource(key):
        return key
    iri = key[1:-1]
    name = unquote(_LAST_PART.sub("", iri.rstrip("/#"), count=1)).replace("_", " ").strip()
    return name if name and name.isprintable() else iri


def unhumped(name: str) -> str:
    """`hasTopping` as "has Topping"."""
    return _HUMP.sub(" ", name)


def name_fold(key: str) -> str:
    """The fold by which a data file's thing is found."""
    return fold(local_name(key))


def word_fold(key: str) -> str | None:
    """A second fold for a resource whose name runs words together."""
    words = fold(unhumped(local_name(key)))
    return words if is_resource(key) and words != name_fold(key) else None
