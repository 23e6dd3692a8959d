"""Draws an outcome's rationale and its neighbourhood in one self-contained web page."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import networkx as nx

from reasoner.commands.pages import write_page
from reasoner.outcomes import Arc, Outcome

_WIDTH, _HEIGHT, _MARGIN, _GAP = 900, 520, 90, 14

Point = tuple[float, float]


class _Line(NamedTuple):
    start: Point
    end: Point
    label: str
    cited: bool


def write_rationale(outcome: Outcome, path: Path) -> None:
    places, size = _places(outcome.neighbourhood), (_WIDTH, _HEIGHT)
    lines = _lines(outcome.neighbourhood, places)
    write_page("rationale.html", path, outcome=outcome, places=places, lines=lines, size=size)


def _places(arcs: Sequence[Arc]) -> dict[str, Point]:
    graph: nx.Graph[str] = nx.Graph((arc.subject, arc.object) for arc in arcs)
    layout = nx.spring_layout(graph, seed=0, iterations=300)
    spans = [
        max((abs(point[axis]) for point in layout.values()), default=0) or 1 for axis in (0, 1)
    ]
    return {
        name: (
            round(_WIDTH / 2 + x / spans[0] * (_WIDTH / 2 - _MARGIN)),
            round(_HEIGHT / 2 + y / spans[1] * (_HEIGHT / 2 - _MARGIN / 2)),
        )
        for name, (x, y) in layout.items()
    }


def _lines(arcs: Sequence[Arc], places: dict[str, Point]) -> list[_Line]:
    """One arrow for all the edges from one thing to another, stopping short of its dot."""
    grouped: dict[tuple[str, str], list[Arc]] = {}
    for arc in arcs:
        grouped.setdefault((arc.subject, arc.object), []).append(arc)
    lines = []
    for (subject, object), own in grouped.items():
        (x, y), (far_x, far_y) = places[subject], places[object]
        share = 1 - _GAP / max(math.dist((x, y), (far_x, far_y)), _GAP)
        end = round(x + (far_x - x) * share), round(y + (far_y - y) * share)
        label = ", ".join(arc.relation.replace("_", " ") for arc in own)
        lines.append(_Line((x, y), end, label, any(arc.cited for arc in own)))
    return lines
