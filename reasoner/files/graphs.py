"""Reads GraphML and networkx graphs as a table of nodes and a table of edges."""

import json
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import networkx as nx
from networkx.readwrite.graphml import GraphMLReader

from artifact_bank.errors import ReasonerError
from reasoner.files.documents import check_xml
from reasoner.files.flattening import Flat
from reasoner.files.headings import clash, column_names
from reasoner.files.inputs import Input
from reasoner.files.records import table_from
from reasoner.files.rosters import singular
from reasoner.files.scalars import cell_of
from reasoner.files.tables import CLASS, DIRECTION, FROM, ID, TO, Several, Table, Text, parts

CLASSES = "labels"
"""The attribute in which Neo4j lists a node's classes. Gremlin's is `labelV`."""

_ROOT = f'<graphml xmlns="{GraphMLReader.NS_GRAPHML}">'.encode()


def read_graph(input: Input) -> list[Table]:
    graphs = _parsed(input) if input.graph is None else [input.graph]
    nodes = [row for graph in graphs for row in _nodes(graph, input)]
    edges = [row for graph in graphs for row in _edges(graph, input)]
    parts = {"nodes": nodes, "edges": edges}
    return [table_from(input, title, rows) for title, rows in parts.items() if rows]


def _parsed(input: Input) -> list["nx.Graph[Any]"]:
    elements, _ = check_xml(input)
    reader: Any = GraphMLReader(force_multigraph=True)
    try:
        with warnings.catch_warnings(action="ignore"):
            graphs = list(reader(string=input.path.read_bytes().replace(b"<graphml>", _ROOT, 1)))
            keys, defaults = reader.find_graphml_keys(reader.xml)
    except (nx.NetworkXError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise ReasonerError(
            f"{input.where}: this GraphML cannot be read ({error}). "
            "Check that each data element has a declared key, and a value of that key's type."
        ) from error
    if sum(map(len, graphs)) < elements["node"]:
        raise ReasonerError(
            f"{input.where}: some of its nodes share an id, stand in a nested graph or are not in "
            "GraphML's namespace. Export it as one flat graph."
        )
    for graph in graphs:
        for part in "node", "edge":
            graph.graph[f"{part}_default"] = {
                keys[id]["name"]: value
                for id, value in defaults.items()
                if keys[id]["for"] in (part, "all", None)
            }
    return graphs


def _nodes(graph: "nx.Graph[Any]", input: Input) -> Iterator[Flat]:
    rows = _rows([own for _, own in graph.nodes(data=True)], graph, "node", input)
    for node, fields in zip(graph, rows, strict=True):
        classes = [fields.pop(name) for name in (CLASSES, "labelv") if name in fields]
        yield 0, {ID: _id(node, input), **({CLASS: ";".join(classes)} if classes else {}), **fields}


def _edges(graph: "nx.Graph[Any]", input: Input) -> Iterator[Flat]:
    rows = _rows([own for *_, own in graph.edges(data=True)], graph, "edge", input)
    direction = {} if graph.is_directed() else {DIRECTION: "undirected"}
    for (source, target), fields in zip(graph.edges(), rows, strict=True):
        yield 0, {FROM: _id(source, input), TO: _id(target, input)} | direction | fields


def _id(node: object, input: Input) -> str:
    return cell_of(str(node), input.where, 0)


def _rows(
    attributes: list[dict[Any, Any]], graph: "nx.Graph[Any]", part: str, input: Input
) -> Iterator[dict[str, str]]:
    defaults = graph.graph.get(f"{part}_default", {})
    headings = column_names(str(name) for own in (defaults, *attributes) for name in own)
    for own in attributes:
        fields, names = dict[str, str](), dict[str, str]()
        for name, value in (defaults | own).items():
            heading, cell = headings[str(name)], _cell(value, input)
            if isinstance(cell, Several) and heading != CLASSES:
                heading = singular(heading.split("_"))
            if fields.setdefault(heading, cell) != cell:
                raise ReasonerError(f"{input.where}: {clash(names[heading], name)}")
            names[heading] = name
        yield fields


def _cell(value: object, input: Input) -> str:
    cell = cell_of(value := _listed(value), input.where, 0)
    if len(set(parts(cell))) < len(parts(cell)):
        input.report.skip("a value that its list holds already", 0)
    return Text(cell) if isinstance(value, str) else cell


def _listed(value: object) -> object:
    """GraphML has no lists, so programs write them as JSON."""
    if isinstance(value, str) and value.startswith("[") and value.count("[") == 1:
        with suppress(ValueError):
            return json.loads(value)
    return value
