"""Finds how two things are connected, on a subgraph fetched from both ends."""

from dataclasses import replace
from datetime import date
from itertools import pairwise

import networkx as nx

from artifact_bank.artifacts import Artifact
from reasoner.confidence import Route
from reasoner.english.describing import text_of
from reasoner.english.meaning.questions import Connection
from reasoner.graph.namesakes import did_you_mean, namesakes
from reasoner.graph.schema import NO_EDGES
from reasoner.logic.contests import is_in_force
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget, LimitReached
from reasoner.outcomes import Basis, Evidence, Reason, Step
from reasoner.proving import PROOF_CONFIDENCE, Hard, stopped

LONGEST = 6


def connect(asked: Connection, knowledge: Knowledge, budget: Budget, today: date) -> Hard:
    things, names = knowledge.things, [asked.first, asked.second]
    if shared := namesakes(names, knowledge):
        return Hard(shared, understood=True)
    first, second = (str(things.resolve(name)) for name in names)
    unknown = Evidence(
        obstacle=Reason.UNKNOWN,
        reading=f"How is {things.called(first)} connected to {things.called(second)}?",
    )
    try:
        is_known = all(map(things.meanings, names))
        found = is_known and _connection(first, second, knowledge, budget, today)
    except LimitReached as limit:
        return stopped(limit, unknown)
    if not found:
        return Hard(replace(unknown, advice=did_you_mean(names, knowledge)), understood=True)
    path = " - ".join(map(things.called, found[0]))
    steps = [Step(text_of(fact, things), fact.id if fact.id > 0 else None) for fact in found[1]]
    evidence = Evidence(
        values=(path,),
        confidence=PROOF_CONFIDENCE,
        route=Route.PARSED,
        basis=Basis.PROOF,
        reading=unknown.reading,
        rationale=Step(path),
    )
    return Hard(evidence, understood=True).resting_on(steps)


def _connection(
    first: str, second: str, knowledge: Knowledge, budget: Budget, today: date
) -> tuple[list[str], list[Artifact]] | None:
    """The things on a shortest path of stated facts, and the facts between them."""
    graph: nx.MultiGraph[str] = nx.MultiGraph()
    graph.add_nodes_from((first, second))
    reached, frontiers = ({first}, {second}), [[first], [second]]
    for _ in range(LONGEST + 1):
        if not reached[0].isdisjoint(reached[1]) and (
            found := _in_force(graph, first, second, knowledge, budget, today)
        ):
            return found
        if not any(frontiers):
            break
        side = min((n for n in (0, 1) if frontiers[n]), key=lambda n: len(frontiers[n]))
        further = [
            other for thing in frontiers[side] for other in _fetch(graph, thing, knowledge, budget)
        ]
        frontiers[side] = [other for other in dict.fromkeys(further) if other not in reached[side]]
        reached[side].update(further)
    return None


def _fetch(
    graph: "nx.MultiGraph[str]", thing: str, knowledge: Knowledge, budget: Budget
) -> list[str]:
    """Adds a thing's edges, and returns its neighbours. Sharing a number is no connection."""
    spellings, neighbours = knowledge.things.spellings(thing), []
    if knowledge.watch:
        knowledge.watch.around.add(thing)
    for artifact in (
        *knowledge.bank.facts(None, spellings),
        *knowledge.bank.facts(None, None, spellings),
    ):
        budget.spend()
        atom = knowledge.things.atom_of(artifact)
        ends = [str(term) for term in atom.args if isinstance(term, str)]
        if len(ends) == 2 and not atom.negated and atom.relation not in NO_EDGES:
            graph.add_edge(ends[0], ends[1], key=artifact.id, artifact=artifact)
            neighbours += [end for end in ends if end != thing]
    return neighbours


def _in_force(
    graph: "nx.MultiGraph[str]",
    first: str,
    second: str,
    knowledge: Knowledge,
    budget: Budget,
    today: date,
) -> tuple[list[str], list[Artifact]] | None:
    """A shortest path, after taking out the hidden and disputed facts that it would use."""
    while nx.has_path(graph, first, second):
        things = nx.shortest_path(graph, first, second)
        edges = [(*pair, min(graph[pair[0]][pair[1]])) for pair in pairwise(things)]
        facts = [graph.edges[edge]["artifact"] for edge in edges]
        held = (is_in_force(fact, knowledge, budget, today) for fact in facts)
        if not (gone := [edge for edge, holds in zip(edges, held, strict=True) if not holds]):
            return things, facts
        for edge in gone:
            graph.remove_edge(*edge)
    return None
