"""The rules that an RDF file's RDFS and OWL statements amount to."""

from collections import defaultdict
from collections.abc import Iterator

from artifact_bank.artifacts import Draft, Notation
from artifact_bank.form import Atom, Declaration, Link, Rule, pattern
from artifact_bank.readings import Reading
from artifact_bank.resources import is_resource, local_name, unhumped
from artifact_bank.terms import Kind, Term, Var, plain
from reasoner.english.readback import read_back
from reasoner.files.tables import relation_name
from reasoner.files.vocabularies import OWL, RDF, RDFS, TYPE, relation_of

_X, _Y, _Z = Var("X"), Var("Y"), Var("Z")
_SUBCLASS, _SAME_CLASS = f"{RDFS}subClassOf", f"{OWL}equivalentClass"
_SUBPROPERTY, _SAME_PROPERTY = f"{RDFS}subPropertyOf", f"{OWL}equivalentProperty"
_INVERSE = f"{OWL}inverseOf"
_AXIOMS = (_SUBCLASS, _SAME_CLASS, _SUBPROPERTY, _SAME_PROPERTY, _INVERSE)
_ON, _SOME, _VALUE = f"{OWL}onProperty", f"{OWL}someValuesFrom", f"{OWL}hasValue"
_ALL_OF, _FIRST, _REST = f"{OWL}intersectionOf", f"{RDF}first", f"{RDF}rest"
_PARTS = (_ON, _SOME, _VALUE, _ALL_OF, _FIRST, _REST)
_TRANSITIVE, _SYMMETRIC, _FUNCTIONAL = _QUALITIES = tuple(
    f"<{OWL}{quality}Property>" for quality in ("Transitive", "Symmetric", "Functional")
)


class Ontology:
    """Hears a file's triples, by their keys, and keeps those that bear on rules."""

    def __init__(self) -> None:
        self.labels: dict[str, str] = {}
        self.words: dict[str, int] = {}
        """The classes and properties in use, each with its number of places."""
        self._axioms: list[tuple[str, str, str, int]] = []
        self._parts: dict[str, dict[str, str]] = defaultdict(dict)

    def note(self, subject: str, predicate: str, object: str, line: int) -> bool:
        """Returns whether triples with this predicate may matter."""
        if predicate in _AXIOMS or (predicate == TYPE and object in _QUALITIES):
            self._axioms.append((subject, predicate, object, line))
        elif predicate in _PARTS:
            self._parts[subject][predicate] = object
        return predicate in (TYPE, *_AXIOMS, *_PARTS)

    def drafts(self) -> Iterator[Draft]:
        readings = {
            reading: line
            for subject, predicate, object, line in reversed(self._axioms)
            for reading in self._readings(subject, predicate, object)
            if not (isinstance(reading, Rule) and reading.heads == reading.body)
        }
        for reading, line in (*reversed(readings.items()), *((link, 0) for link in self._links())):
            yield Draft(reading, read_back(reading, self._called), Notation.DATA, line or None)

    def _readings(self, subject: str, predicate: str, object: str) -> Iterator[Reading]:
        if predicate in (_SUBCLASS, _SAME_CLASS):
            yield from self._subclass(subject, object)
            yield from self._subclass(object, subject) if predicate == _SAME_CLASS else ()
        elif _is_named(subject) and predicate == TYPE:
            yield self._quality(self._word(subject, 2), object)
        elif _is_named(subject) and _is_named(object):
            first, second = Atom(self._word(subject, 2), (_X, _Y)), self._word(object, 2)
            if predicate == _SUBPROPERTY:
                yield Rule((Atom(second, (_X, _Y)),), (first,))
            elif first.relation != second:
                yield Link(first, Atom(second, (_Y, _X) if predicate == _INVERSE else (_X, _Y)))
            elif predicate == _INVERSE:
                yield self._quality(second, _SYMMETRIC)

    def _quality(self, relation: str, quality: str) -> Reading:
        def edge(*ends: Var) -> Atom:
            return Atom(relation, ends)

        if quality == _FUNCTIONAL:
            return Declaration("single", pattern(relation, 2))
        if quality == _SYMMETRIC:
            return Rule((edge(_Y, _X),), (edge(_X, _Y),))
        return Rule((edge(_X, _Z),), (edge(_X, _Y), edge(_Y, _Z)))

    def _subclass(self, narrow: str, wide: str) -> Iterator[Rule]:
        """Each part of the wide class that can be said, if all of the narrow one can."""
        body = [self._atom(part) for part in self._conjuncts(narrow)]
        for head in map(self._atom, self._conjuncts(wide)):
            if head and body and all(body):
                yield Rule((head,), tuple(filter(None, body)))

    def _conjuncts(self, expression: str) -> list[str]:
        if _is_named(expression) or not (cell := self._parts[expression].get(_ALL_OF)):
            return [expression]
        cells: dict[str, str] = {}
        while cell and cell not in cells and _FIRST in self._parts[cell]:
            cells[cell], cell = self._parts[cell][_FIRST], self._parts[cell].get(_REST)
        return list(cells.values())

    def _atom(self, expression: str) -> Atom | None:
        if _is_named(expression):
            return Atom(self._word(expression, 1), (_X,), manner="a")
        parts = self._parts[expression]
        value: Term = parts.get(_VALUE) or parts.get(_SOME, "")
        if not (_is_named(parts.get(_ON, "")) and _is_named(str(value))):
            return None
        value = value if _VALUE in parts else Kind((self._word(str(value), 1),))
        return Atom(self._word(parts[_ON], 2), (_X, value))

    def _word(self, key: str, places: int) -> str:
        self.words[key] = places
        return relation_of(key[1:-1])

    def _links(self) -> Iterator[Link]:
        """A class or property with a code for a name answers to its label."""
        for key, places in self.words.items():
            word = relation_name(unhumped(self.labels.get(key, "")))
            if word and word != (own := relation_of(key[1:-1])):
                yield Link(pattern(word, places), pattern(own, places))

    def _called(self, term: Term) -> str:
        return self.labels.get(term) or local_name(term) if isinstance(term, str) else plain(term)


def _is_named(key: str) -> bool:
    return is_resource(key) and not key.startswith("<_:")
