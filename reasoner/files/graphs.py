"""Reads GraphML and networkx graphs as a table of nodes and a table of edges."""

import json
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import networkx as nx
from networkx.readwrite.graphml import GraphMLReader

from artifact_bank.errors import ReasonerError
from reasoner.files.documents import check_xml
from reasoner.files.inputs import Input
from reasoner.files.records import Flat, table_from
from reasoner.files.rosters import singular
from reasoner.files.scalars import cell_of
from reasoner.files.tables import CLASS, DIRECTION, FROM, ID, TO, Several, Table, relation_name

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
    elements = check_xml(input)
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
    defaults = graph.graph.get("node_default", {})
    for node, attributes in graph.nodes(data=True):
        fields = _fields(defaults | attributes, input)
        classes = [fields.pop(name) for name in (CLASSES, "labelv") if name in fields]
        yield 0, {ID: _id(node, input), **({CLASS: ";".join(classes)} if classes else {}), **fields}


def _edges(graph: "nx.Graph[Any]", input: Input) -> Iterator[Flat]:
    defaults = graph.graph.get("edge_default", {})
    direction = {} if graph.is_directed() else {DIRECTION: "undirected"}
    for source, target, attributes in graph.edges(data=True):
        ends = {FROM: _id(source, input), TO: _id(target, input)}
        yield 0, ends | direction | _fields(defaults | attributes, input)


def _id(node: object, input: Input) -> str:
    return cell_of(str(node), input.where, 0)


def _fields(attributes: Mapping[Any, Any], input: Input) -> dict[str, str]:
    fields = {}
    for name, value in attributes.items():
        heading, cell = relation_name(str(name)) or "field", cell_of(_listed(value), input.where, 0)
        is_list = isinstance(cell, Several) and heading != CLASSES
        fields[singular(heading.split("_")) if is_list else heading] = cell
    return fields


def _listed(value: object) -> object:
    """GraphML has no lists, so programs write them as JSON."""
    if isinstance(value, str) and value.startswith("[") and value.count("[") == 1:
        with suppress(ValueError):
            return json.loads(value)
    return value
