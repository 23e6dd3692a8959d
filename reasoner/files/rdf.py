"""Reads RDF. Each triple becomes a fact, and some give rules as well."""

import hashlib
import io
import re
from collections import Counter, defaultdict
from collections.abc import Generator, Iterator
from dataclasses import replace
from itertools import chain, count, repeat
from typing import Any
from urllib.parse import quote, unquote

from pyoxigraph import BlankNode, DefaultGraph, Literal, NamedNode, Quad, RdfFormat, parse

from artifact_bank.artifacts import Draft
from artifact_bank.errors import ReasonerError
from artifact_bank.form import Atom
from artifact_bank.resources import CLASS_IRI, PROPERTY_IRI
from artifact_bank.rows import Cell, stated, unstated, valued
from artifact_bank.sources import LABEL, Sources
from artifact_bank.terms import Date
from reasoner.files import vocabularies as terms
from reasoner.files.cells import TIME
from reasoner.files.decoding import blocks, cleaned, whole_text
from reasoner.files.documents import check_xml, object_lines
from reasoner.files.inputs import Input
from reasoner.files.limits import DEEPEST, check_depth
from reasoner.files.meeting import same_things
from reasoner.files.ontology import Ontology
from reasoner.files.options import Format, Options
from reasoner.logic.things import LANGUAGE, SAME
from reasoner.progress import shown

Facts = Iterator[Cell | Draft]

_NAMES = {
    Format.TURTLE: "Turtle",
    Format.N_TRIPLES: "N-Triples or N-Quads",
    Format.RDF_XML: "RDF/XML",
    Format.JSON_LD: "JSON-LD",
}
_OWN = f"<{terms.THING}"
_STRING = f"{terms.XSD}string"
_TRUTHS = {"true": True, "1": True, "false": False, "0": False}
_NESTED_TRIPLES = re.compile(r"<<\(|\)>>")
_DECLARED = re.compile(r"""encoding\s*=\s*["'][\w.-]+["']""")
_ROUNDS = 4


def read_rdf(input: Input, format: Format, sources: Sources) -> Facts:
    input.report.taken_as.append(f"RDF in {_NAMES[format]}")
    reader, blank = _Reader(input), list[tuple[int, Quad]]()
    known, ontology = reader.simple, reader.ontology
    for line, quad in shown(_quads(input, format), f"Loading {input.source}"):
        subject, predicate, object, graph = quad
        if type(graph) is not DefaultGraph:
            reader.graphs.add(graph)
        if type(subject) is BlankNode or type(object) is BlankNode:
            blank.append((line, quad))
        elif type(object) is NamedNode and (relation := known.get(predicate.value)):
            yield relation, _key(subject), _key(object), 0, 0, line
        else:
            yield from reader.facts(_key(subject), predicate, object, line)
    keys = _blank_keys([quad for _, quad in blank], input.source)
    for line, (subject, predicate, object, _) in blank:
        key = keys.get(subject) or _key(subject)
        yield from reader.facts(key, predicate, keys.get(object, object), line)
    yield from ontology.drafts()
    pairs = dict.fromkeys(same_things(reader.classes, ontology.labels, sources))
    yield from ((SAME, row, resource, 0, 0, 0) for row, resource in pairs)
    if pairs:
        input.report.remarks.append(f"Things that are rows of a loaded table too: {len(pairs):,}.")
    if reader.graphs:
        input.report.remarks.append(f"Named graphs, merged into one: {len(reader.graphs):,}.")


class _Reader:
    def __init__(self, input: Input) -> None:
        self._input = input
        self._words: dict[tuple[str, str], str] = {}
        self._iris: dict[tuple[str, str], str] = {}
        self._homonyms: set[tuple[str, str]] = set()
        self.ontology = Ontology()
        self.classes: dict[str, str] = {}
        self.graphs: set[object] = set()
        self.simple: dict[str, str] = {}
        """The predicates whose triples between IRIs need nothing more than their relation."""

    def facts(self, subject: str, predicate: NamedNode, object: Any, line: int) -> Facts:
        """`object` is a term, or a blank node's key."""
        iri = predicate.value
        if iri == terms.TYPE and isinstance(object, NamedNode):
            name = yield from self._word(CLASS_IRI, object.value, line)
            self.ontology.note(subject, iri, str(object), line)
            self.classes.setdefault(subject, name)
            yield self._marked((name, subject, "", 0, 0, line), CLASS_IRI, object.value)
            return
        relation = yield from self._word(PROPERTY_IRI, iri, line)
        if isinstance(object, Literal):
            facts = self._literal(subject, relation, iri, object, line)
            yield from (self._marked(fact, PROPERTY_IRI, iri) for fact in facts)
            return
        key, denied = (
            object if isinstance(object, str) else _key(object),
            iri.startswith(terms.DENIAL),
        )
        is_odd = denied or (PROPERTY_IRI, iri) in self._homonyms
        if not self.ontology.note(subject, iri, key, line) and not is_odd:
            self.simple[iri] = relation
        yield self._marked((relation, subject, key, int(denied), 0, line), PROPERTY_IRI, iri)

    def _marked(self, fact: Cell | Draft, role: str, iri: str) -> Cell | Draft:
        """The fact, with its IRI if an earlier one of the file has the same word."""
        if (role, iri) not in self._homonyms:
            return fact
        atom, line = unstated(fact)
        qualifiers = tuple(sorted((*atom.qualifiers, (terms.IRI, f"<{iri}>"))))
        return stated(replace(atom, qualifiers=qualifiers), line)

    def _word(self, role: str, iri: str, line: int) -> Generator[Cell | Draft, None, str]:
        if (role, iri) not in self._words:
            self._words[role, iri] = word = terms.relation_of(iri)
            self.ontology.words[f"<{iri}>"] = 1 if role == CLASS_IRI else 2
            if not iri.startswith(terms.DENIAL) and self._iris.setdefault((role, word), iri) != iri:
                self._homonyms.add((role, iri))
            if not iri.startswith((terms.WORD, terms.DENIAL)):
                yield self._marked((role, iri, "", 0, 0, line), role, iri)
        return self._words[role, iri]

    def _literal(self, subject: str, relation: str, iri: str, literal: Literal, line: int) -> Facts:
        text, datatype = cleaned(literal.value, self._input.where, line), literal.datatype.value
        language, denied = literal.language, iri.startswith(terms.DENIAL)
        if relation == LABEL and (language or "en").partition("-")[0] == "en":
            self.ontology.labels.setdefault(subject, text)
        if not text:
            self._input.report.skip("an empty text", line)
        elif datatype == _STRING:
            yield relation, subject, text, int(denied), 0, line
        elif datatype == f"{terms.XSD}boolean" and text in _TRUTHS:
            yield relation, subject, "", int(not _TRUTHS[text]), 0, line
        elif not language and (value := terms.literal_value(text, datatype)) is not None:
            time = text.partition("T")[2] if isinstance(value, Date) else ""
            if denied or time:
                yield stated(
                    Atom(relation, (subject, value), denied, ((TIME, time),) * bool(time)), line
                )
            else:
                yield valued(relation, subject, value, line)
        else:
            qualifier = (LANGUAGE, language) if language else (terms.DATATYPE, f"<{datatype}>")
            yield stated(Atom(relation, (subject, text), denied, (qualifier,)), line)


def _key(term: object) -> str:
    if (key := str(term)).startswith(_OWN):
        return cleaned(unquote(key[len(_OWN) : -1]), key, 0) or key
    return key


def _blank_keys(quads: list[Quad], source: str) -> dict[object, str]:
    """Names each blank node by what surrounds it, so that a reload finds it again."""
    around: dict[object, list[tuple[str, object]]] = defaultdict(list)
    for start, predicate, end, _ in quads:
        for near, way, far in (start, ">", end), (end, "<", start):
            if isinstance(near, BlankNode):
                around[near].append((way + predicate.value, far))
    marks = dict.fromkeys(around, source)
    for _ in range(_ROUNDS):
        marks = {
            node: hashlib.sha256(
                repr(
                    (source, sorted((way, marks.get(far) or str(far)) for way, far in edges))
                ).encode()
            ).hexdigest()[:12]
            for node, edges in around.items()
        }
    twins: Counter[str] = Counter()
    keys = {}
    for node, mark in marks.items():
        twins[mark] += 1
        keys[node] = f"<_:node-{mark}{f'-{twins[mark]}' if twins[mark] > 1 else ''}>"
    return keys


def _quads(input: Input, format: Format) -> Iterator[tuple[int, Quad]]:
    """Each quad with its line, or with 0 where the syntax has no line for a triple."""
    base, first = f"file:///{quote(input.source)}", 1
    try:
        if format is Format.N_TRIPLES:
            for block in _checked(input):
                yield from zip(
                    _statement_lines(block, first), parse(block, RdfFormat.N_QUADS), strict=False
                )
                first += block.count("\n")
        else:
            yield from zip(repeat(0), _whole(input, format, base))
    except SyntaxError as error:
        raise _explained(input, error, first) from error


def _statement_lines(block: str, first: int) -> Iterator[int]:
    """It never ends, so that the parser is run to its end."""
    if block.startswith("<") and block.count("\n<") == block.count("\n", 0, -1):
        return count(first)
    lines = enumerate(block.split("\n"), first)
    return chain((n for n, text in lines if text.lstrip()[:1] not in ("", "#")), repeat(0))


def _whole(input: Input, format: Format, base: str) -> Iterator[Quad]:
    if format is Format.TURTLE:
        stream = io.BufferedReader(_Encoded(_checked(input)))
        return parse(stream, RdfFormat.TRIG, base_iri=base)
    if format is Format.RDF_XML:
        return _from_xml(input, base)
    list(object_lines(text := whole_text(input), input.where))
    quads = list(parse(text, RdfFormat.JSON_LD, base_iri=base))
    # JSON-LD drops in silence what has no valid IRI or language. A lenient parser keeps it.
    lenient = parse(text, RdfFormat.JSON_LD, base_iri=base, lenient=True)
    dropped = Counter(q.predicate.value for q in lenient) - Counter(
        q.predicate.value for q in quads
    )
    for name in dropped.elements():
        input.report.skip(f'"{name}", which is not in the context or has an invalid value', 0)
    return iter(quads)


def _from_xml(input: Input, base: str) -> Iterator[Quad]:
    elements, encoding = check_xml(input)
    if "RDF" not in elements and "Ontology" in elements:
        raise ReasonerError(f"{input.where}: this is OWL/XML. Save it as RDF/XML or Turtle.")
    if (encoding or "utf-8").lower() == "utf-8":
        return parse(path=input.path, format=RdfFormat.RDF_XML, base_iri=base)
    # The parser takes only UTF-8.
    texts = blocks(replace(input, options=Options(encoding=encoding)))
    start = _DECLARED.sub("", next(texts), count=1)
    stream = io.BufferedReader(_Encoded(chain([start], texts)))
    return parse(stream, RdfFormat.RDF_XML, base_iri=base)


def _checked(input: Input) -> Iterator[str]:
    """The text, unless triples nest in it deeply enough to overflow the parser's stack."""
    depth, line = 0, 1
    for block in blocks(input):
        for mark in _NESTED_TRIPLES.finditer(block) if "<<(" in block or depth else ():
            depth = depth + 1 if mark.group() == "<<(" else max(depth - 1, 0)
            if depth > DEEPEST:
                check_depth(input.where, line + block.count("\n", 0, mark.start()), depth)
        line += block.count("\n")
        yield block


class _Encoded(io.RawIOBase):
    def __init__(self, texts: Iterator[str]) -> None:
        self._texts, self._block = texts, io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not (size := self._block.readinto(buffer)):
            self._block = io.BytesIO(next(self._texts, "").encode())
        return size or self._block.readinto(buffer)


def _explained(input: Input, error: SyntaxError, first: int) -> ReasonerError:
    problem = re.sub(r"^Parser error .*?: ", "", str(error.msg))
    at = f", line {first + error.lineno - 1}" if error.lineno else ""
    remedy = "Correct it there or, if the file is in another syntax, add --format."
    if "remote context" in problem.lower() or "LoadDocumentCallback" in problem:
        problem = "its @context is on the web, and loading never uses the network"
        remedy = "Download the context, and put its content in place of the address."
    return ReasonerError(f"{input.where}{at}: {problem.rstrip('.')}. {remedy}")
