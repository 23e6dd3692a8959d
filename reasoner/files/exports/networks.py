"""Gives the facts as a networkx graph, and writes that as GraphML."""

import json
import re
from collections import defaultdict
from fractions import Fraction
from pathlib import Path
from typing import Any

import networkx as nx

from artifact_bank.artifacts import Artifact, Notation
from artifact_bank.form import Atom, Fact
from artifact_bank.resources import is_resource
from artifact_bank.sources import LABEL, NAMING
from artifact_bank.terms import Term, plain
from reasoner.files.exports.in_force import InForce
from reasoner.files.graphs import CLASSES
from reasoner.files.triples import HOLDS

_LARGEST_LONG = 2**63


def to_networkx(bank: InForce) -> "nx.MultiDiGraph[str]":
    """Things are nodes. Their classes, numbers, dates and texts are attributes."""
    facts = list(bank.triples())
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    graph.add_nodes_from(plain(atom.args[0]) for atom, _ in facts)
    subjects = set(graph)
    values: dict[tuple[str, str], dict[Any, None]] = defaultdict(dict)
    for atom, artifact in facts:
        node = plain(atom.args[0])
        if len(atom.args) == 1:
            name, value = (atom.relation, False) if atom.negated else (CLASSES, atom.relation)
            values[node, name][value] = None
        elif atom.negated or _is_edge(atom, artifact, subjects):
            details = {part: _native(term) for part, term in atom.qualifiers}
            details |= {"relation": atom.relation} | ({HOLDS: False} if atom.negated else {})
            graph.add_edges_from([(node, plain(atom.args[1]), details)])
        else:
            values[node, atom.relation][_native(atom.args[1])] = None
    for (node, name), own in values.items():
        graph.nodes[node][name] = [*own] if len(own) > 1 or name == CLASSES else next(iter(own))
    for node in filter(is_resource, graph):
        graph.nodes[node].setdefault(LABEL, bank.knowledge.things.called(node))
    return graph


def write_graphml(bank: InForce, path: Path) -> int:
    graph, count = to_networkx(bank), 0
    for _, attributes in graph.nodes(data=True):
        for name, value in attributes.items():
            count += len(value) if isinstance(value, list) else 1
            attributes[name] = _scalar(name, value)
    for *_, attributes in graph.edges(data=True):
        attributes.update({name: _scalar(name, value) for name, value in attributes.items()})
    # networkx writes an edge's key as its id, which must be unique in the whole file.
    numbered: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    numbered.add_nodes_from(graph.nodes(data=True))
    for place, (source, target, attributes) in enumerate(graph.edges(data=True)):
        numbered.add_edge(source, target, f"e{place}")
        numbered[source][target][f"e{place}"].update(attributes)
    nx.write_graphml_xml(numbered, path, infer_numeric_types=True)
    return count + graph.number_of_edges()


def _is_edge(atom: Atom, artifact: Artifact, subjects: set[str]) -> bool:
    """A table's cell is an attribute unless it names a thing of which more is known."""
    if not isinstance(value := atom.args[1], str) or atom.relation in NAMING:
        return False
    is_cell = isinstance(artifact.reading, Fact) and artifact.reading.sole
    is_text = artifact.notation is Notation.DATA and (is_cell or is_resource(str(atom.args[0])))
    return value in subjects or is_resource(value) or not is_text


def _native(term: Term) -> int | float | str:
    if not isinstance(term, Fraction) or abs(term) >= _LARGEST_LONG:
        return plain(term)
    return int(term) if term.denominator == 1 else float(term)


def _scalar(name: str, value: Any) -> Any:
    if isinstance(value, list):
        return (
            "".join(f":{v}" for v in value)
            if name == CLASSES
            else json.dumps(value, ensure_ascii=False)
        )
    return re.sub(r"[\v\f\x1c-\x1f]", " ", value) if isinstance(value, str) else value
