"""The RDF terms that have a meaning here, and how IRIs and literals map to the logic form."""

import re
from contextlib import suppress
from fractions import Fraction
from urllib.parse import quote, unquote

from artifact_bank.resources import local_name, unhumped
from artifact_bank.sources import ALIAS, LABEL
from artifact_bank.terms import Date, Kind, Value
from reasoner.english.values import read_value
from reasoner.files.scalars import number_of
from reasoner.files.tables import Number, relation_name
from reasoner.logic.things import SAME

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
TYPE = f"{RDF}type"

# An export's own terms, for names and relations that have no IRI.
THING, WORD, DENIAL = "urn:reasoner:thing:", "urn:reasoner:word:", "urn:reasoner:not:"
AMOUNT, KIND = f"{WORD}amount", f"{WORD}kind"

DATATYPE = "datatype"
"""The qualifier that holds the type of a literal that is kept as text."""

IRI = "iri"
"""The qualifier that holds a fact's class or property, where its word stands for another."""

SUBCLASS, SUBPROPERTY = "subclass_of", "subproperty_of"
STANDARD = {
    f"{RDFS}label": LABEL,
    f"{SKOS}prefLabel": LABEL,
    f"{SKOS}altLabel": ALIAS,
    f"{RDFS}subClassOf": SUBCLASS,
    f"{RDFS}subPropertyOf": SUBPROPERTY,
    f"{OWL}sameAs": SAME,
}

_NUMBERS = re.compile(r"decimal|double|float|\w*([iI]nt|[iI]nteger|[lL]ong|[sS]hort|[bB]yte)")
_DATES = ("date", "dateTime", "gYearMonth", "gYear")
_DATE = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d)(?:T[-+:.\d]+)?)?)?Z?")


def relation_of(iri: str) -> str:
    for own in WORD, DENIAL:
        if iri.startswith(own) and (name := "_".join(unquote(iri[len(own) :]).split())):
            return name
    return STANDARD.get(iri) or relation_name(unhumped(local_name(f"<{iri}>")))


def own_iri(namespace: str, name: str) -> str:
    return namespace + quote(name, safe="")


def literal_value(text: str, datatype: str) -> Value | None:
    """The number, date, quantity or kind that a typed literal is, if it is one."""
    name = datatype.removeprefix(XSD)
    with suppress(ArithmeticError, ValueError):
        if name == "integer" and len(text) < 100:
            return Fraction(int(text))
        if _NUMBERS.fullmatch(name) and isinstance(number := number_of(text), Number):
            return Fraction(number)
        if name in _DATES and (match := _DATE.fullmatch(text)):
            return Date.of(*map(int, filter(None, match.groups())))
    if datatype == KIND:
        return Kind(tuple(text.split()))
    return read_value(text) if datatype == AMOUNT else None
