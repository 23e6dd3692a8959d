"""Writes the facts, and the rules that make one class part of another, as RDF."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, serialize

from artifact_bank.artifacts import ArtifactKind, Notation
from artifact_bank.form import Atom, Fact, Rule
from artifact_bank.resources import CLASS_IRI, PROPERTY_IRI, is_resource
from artifact_bank.sources import NAMING
from artifact_bank.terms import Date, Kind, Quantity, Term, Var, plain
from reasoner.files import vocabularies as terms
from reasoner.files.cells import TIME
from reasoner.files.exports.in_force import InForce
from reasoner.files.vocabularies import DATATYPE, RDF, RDFS, XSD, own_iri
from reasoner.logic.things import LANGUAGE, SAME

_PREFIXES = {"thing": terms.THING, "word": terms.WORD, "not": terms.DENIAL, "owl": terms.OWL}
_PREFIXES |= {"rdf": RDF, "rdfs": RDFS, "xsd": XSD}
_DATE_TYPES = {4: "gYear", 7: "gYearMonth", 10: "date"}
_CLOCK = re.compile(r"\d\d:\d\d:\d\d(\.\d+)?(Z|[-+]\d\d:\d\d)?")
_TYPE = NamedNode(terms.TYPE)

Iris = dict[tuple[str, str], str]
"""The IRI for each role and word."""


def write_rdf(bank: InForce, path: Path, extension: str) -> int:
    writer = _Writer(bank)
    format = RdfFormat.TURTLE if extension == "ttl" else RdfFormat.N_TRIPLES
    serialize(writer.triples(), path, format, prefixes=_PREFIXES)
    return writer.count


class _Writer:
    def __init__(self, bank: InForce) -> None:
        self._bank, self.count = bank, 0
        stored = bank.knowledge.bank
        self._iris = {(PROPERTY_IRI, name): iri for iri, name in reversed(terms.STANDARD.items())}
        self._by_source: dict[str | None, Iris] = defaultdict(dict)
        for role in PROPERTY_IRI, CLASS_IRI:
            for artifact in reversed([*stored.facts(role)]):
                fact = artifact.reading
                if artifact.notation is Notation.DATA and isinstance(fact, Fact):
                    word = role, terms.relation_of(iri := str(fact.atom.args[0]))
                    if not fact.atom.qualifiers:
                        self._iris[word] = self._by_source[artifact.origin.source][word] = iri

    def triples(self) -> Iterator[Triple]:
        bank = self._bank
        for atom, artifact in bank.triples():
            # What came as RDF goes back as it came, without its same things merged.
            if isinstance(fact := artifact.reading, Fact) and (
                _is_rdf(fact.atom) or atom.relation == SAME
            ):
                atom = fact.atom
            if atom.relation not in (PROPERTY_IRI, CLASS_IRI):
                self.count += 1
                yield from self._fact(atom, artifact.origin.source)
        for artifact in bank.knowledge.bank.artifacts(ArtifactKind.RULE):
            is_own = artifact.notation is not Notation.DATA and artifact.holds_on(bank.today)
            if is_own and (pair := _subclass(artifact.reading)):
                self.count += 1
                bank.left_out[ArtifactKind.RULE] -= 1
                narrow, wide = (self._word(CLASS_IRI, name) for name in pair)
                yield Triple(narrow, NamedNode(f"{RDFS}subClassOf"), wide)

    def _fact(self, atom: Atom, source: str | None) -> Iterator[Triple]:
        subject, details = _node(plain(atom.args[0])), dict(atom.qualifiers)
        own = self._by_source[source]
        if is_resource(str(details.get(terms.IRI))):
            iri = str(details.pop(terms.IRI))[1:-1]
            own = {(role, atom.relation): iri for role in (PROPERTY_IRI, CLASS_IRI)}
        if atom.args[1:]:
            denial = NamedNode(own_iri(terms.DENIAL, atom.relation))
            predicate = denial if atom.negated else self._word(PROPERTY_IRI, atom.relation, own)
            is_text = atom.relation in NAMING or _is_rdf(atom)
            triple = Triple(subject, predicate, self._object(atom.args[1], details, is_text))
        elif atom.negated or self._is_truth(atom.relation):
            triple = Triple(
                subject, self._word(PROPERTY_IRI, atom.relation, own), Literal(not atom.negated)
            )
        else:
            triple = Triple(subject, _TYPE, self._word(CLASS_IRI, atom.relation, own))
        yield triple
        yield from self._reified(triple, details) if details else ()

    def _reified(self, triple: Triple, details: dict[str, Term]) -> Iterator[Triple]:
        statement = BlankNode(f"statement{self.count}")
        for part, term in zip(("subject", "predicate", "object"), triple, strict=True):
            yield Triple(statement, NamedNode(RDF + part), term)
        for part, value in details.items():
            yield Triple(statement, self._word(PROPERTY_IRI, part), self._object(value, {}, False))

    def _is_truth(self, name: str) -> bool:
        """Whether it came as a property whose values are true and false."""
        return (PROPERTY_IRI, name) in self._iris and (CLASS_IRI, name) not in self._iris

    def _word(self, role: str, name: str, own: Iris | None = None) -> NamedNode:
        """`own` has the IRIs that the fact's file used, which come first."""
        iri = (own or {}).get((role, name)) or self._iris.get((role, name), "")
        return _named(iri, terms.WORD, name)

    def _object(
        self, term: Term, details: dict[str, Term], is_text: bool
    ) -> NamedNode | BlankNode | Literal:
        """It takes a text's language or type out of `details`."""
        if isinstance(term, Date) and _CLOCK.fullmatch(str(details.get(TIME))):
            return Literal(f"{term}T{details.pop(TIME)}", datatype=NamedNode(f"{XSD}dateTime"))
        if not isinstance(term, str):
            return _literal(term)
        if is_resource(term):
            return _node(term)
        if is_text and LANGUAGE in details:
            with suppress(ValueError):
                literal = Literal(term, language=str(details[LANGUAGE]))
                del details[LANGUAGE]
                return literal
        if is_resource(datatype := str(details.get(DATATYPE, ""))):
            del details[DATATYPE]
            return Literal(term, datatype=_named(datatype[1:-1], terms.WORD, datatype))
        is_thing = not is_text and next(
            self._bank.knowledge.bank.facts(None, [term], limit=1), None
        )
        return _node(term) if is_thing else Literal(str(term))


def _is_rdf(atom: Atom) -> bool:
    return any(is_resource(str(subject)) for subject in atom.args[:1])


def _node(key: str) -> NamedNode | BlankNode:
    if re.fullmatch(r"<_:[\w-]+>", key, re.ASCII):
        return BlankNode(key[3:-1])
    return _named(key[1:-1] if is_resource(key) else "", terms.THING, key)


def _named(iri: str, namespace: str, name: str) -> NamedNode:
    """The IRI if it is a valid one, or else the export's own for the name."""
    try:
        return NamedNode(iri or own_iri(namespace, name))
    except ValueError:
        return NamedNode(own_iri(namespace, name))


def _literal(value: Term) -> Literal:
    text = plain(value)
    match value:
        case Fraction():
            datatype = XSD + ("integer" if value.denominator == 1 else "decimal")
        case Date():
            datatype = XSD + _DATE_TYPES[len(text)]
        case Kind(classes):
            text, datatype = " ".join(classes), terms.KIND
        case _:
            datatype = terms.AMOUNT if isinstance(value, Quantity) else f"{XSD}string"
    return Literal(text, datatype=NamedNode(datatype))


def _subclass(reading: object) -> tuple[str, str] | None:
    match reading:
        case Rule(
            (Atom(wide, (Var() as thing,), False, ()),),
            (Atom(narrow, (member,), False, ()),),
            default=False,
        ) if thing == member:
            return narrow, wide
    return None
