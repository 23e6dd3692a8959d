"""Finds short rules that a bank's facts bear out, as AMIE does (Galárraga et al., 2013).

A sample of each relation and class proposes conditions, and each proposal is then counted.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, TypeVar

from artifact_bank.form import Atom, Fact, Rule
from artifact_bank.terms import Term, Var
from reasoner.graph.edges import Edge, Edges, Ground
from reasoner.graph.schema import Hop

T = TypeVar("T")
X, Y, Z = Var("X"), Var("Y"), Var("Z")

MOST_COUNTED = 20_000
LEAST_SUPPORT = 3
_SAMPLE = 80
_MOST_HEADS = 40
_PROPOSALS_A_HEAD = 8
_LARGEST_HOP = 4000


class Trait(NamedTuple):
    """Being in a class or, with a value, having it for a relation."""

    relation: str
    value: Term | None = None

    def atom(self, thing: Term) -> Atom:
        return Atom(self.relation, (thing,) if self.value is None else (thing, self.value))


Path = tuple[Hop, ...]


@dataclass(frozen=True)
class Regularity:
    """Of what the rule concludes: what is stated, what the bank has otherwise, and what is new."""

    rule: Rule
    support: dict[Atom, int]
    against: list[Atom]
    new: list[Atom]


class Miner:
    def __init__(self, edges: Edges) -> None:
        self._edges, self._schema = edges, edges.schema

    def regularities(self) -> Iterator[Regularity]:
        for name in self._schema.classes[:_MOST_HEADS]:
            members = [*islice(self._edges.members(name, None), _SAMPLE)]
            yield from self._from_traits({thing: [Trait(name)] for thing in members})
        for relation in self._schema.relations[:_MOST_HEADS]:
            sample = _spread(self._edges.follow(Hop(relation), None, _LARGEST_HOP))
            for path in _commonest(self._paths(relation, sample)):
                yield self._by_path(relation, path)
            values = defaultdict(list)
            for edge in sample:
                values[edge.near].append(Trait(relation, edge.far))
            yield from self._from_traits(values)

    def _paths(self, relation: str, sample: list[Edge]) -> Iterator[Path]:
        """For each sampled edge, the other ways from its subject to its object."""
        ways = self._neighbours({end for edge in sample for end in (edge.near, edge.far)})
        for near, far, _ in sample:
            direct = {(hop,) for hop in ways[near].get(far, ()) if hop != Hop(relation)}
            middles = (ways[near].keys() & ways[far].keys()) - {near, far}
            joined = {(a, b.back()) for m in middles for a in ways[near][m] for b in ways[far][m]}
            yield from sorted(direct | joined)

    def _from_traits(self, heads: dict[Term, list[Trait]]) -> Iterator[Regularity]:
        ways = self._neighbours(heads, forward_only=True)
        pairs = []
        for thing, own in heads.items():
            traits = [Trait(name) for name in sorted(self._schema.at([thing])[1])]
            traits += (
                Trait(hop.relation, value) for value, hops in ways[thing].items() for hop in hops
            )
            pairs += [(t, head) for t in traits for head in own if t.relation != head.relation]
        return (self._by_trait(*pair) for pair in _commonest(iter(pairs)))

    def _neighbours(
        self, things: Collection[Term], *, forward_only: bool = False
    ) -> dict[Term, dict[Term, list[Hop]]]:
        ways: dict[Term, dict[Term, list[Hop]]] = defaultdict(lambda: defaultdict(list))
        for hop in self._schema.at(things)[0]:
            for near, far, _ in (
                self._edges.follow(hop, things, _LARGEST_HOP)
                if hop.forward or not forward_only
                else ()
            ):
                ways[near][far].append(hop)
        return ways

    def _by_path(self, relation: str, path: Path) -> Regularity:
        first = self._edges.follow(path[0], None, MOST_COUNTED)
        pairs = [(edge.near, edge.far) for edge in first]
        body: tuple[Atom, ...] = (path[0].atom(X, Z),)
        if path[1:]:
            further = defaultdict(list)
            for edge in self._edges.follow(path[1], {far for _, far in pairs}, MOST_COUNTED * 5):
                further[edge.near].append(edge.far)
            pairs = [*islice(((x, z) for x, y in pairs for z in further[y]), MOST_COUNTED)]
            body = (path[0].atom(X, Y), path[1].atom(Y, Z))
        concluded = [Atom(relation, pair) for pair in dict.fromkeys(pairs)]
        return self._counted(Rule((Atom(relation, (X, Z)),), body), concluded)

    def _by_trait(self, condition: Trait, head: Trait) -> Regularity:
        if condition.value is None:
            things = list(self._edges.members(condition.relation, None))
        else:
            edges = self._edges.follow(
                Hop(condition.relation, False), [condition.value], MOST_COUNTED
            )
            things = [edge.far for edge in edges]
        concluded = [head.atom(thing) for thing in dict.fromkeys(things[:MOST_COUNTED])]
        return self._counted(Rule((head.atom(X),), (condition.atom(X),)), concluded)

    def _counted(self, rule: Rule, concluded: list[Atom]) -> Regularity:
        """A thing with other values for the head speaks against it, and one with none does not."""
        head, subjects = rule.heads[0], {atom.args[0] for atom in concluded}
        known: dict[Atom, Ground | None]
        if head.args[1:]:
            edges = self._edges.follow(Hop(head.relation), subjects)
            known = {Atom(head.relation, (near, far)): ground for near, far, ground in edges}
        else:
            members = self._edges.members(head.relation, subjects)
            known = {Atom(head.relation, (thing,)): ground for thing, ground in members.items()}
        denied, valued = self._denied(head), {atom.args[0]: atom for atom in known}
        lacking = [atom for atom in concluded if atom not in known]
        against = {
            a: valued.get(a.args[0], a.opposite())
            for a in lacking
            if a.args in denied or a.args[0] in valued or _is_loop(a)
        }
        grounds = ((atom, _stated(known.get(atom))) for atom in concluded)
        support = {atom: id for atom, id in grounds if id}
        return Regularity(
            rule, support, [*against.values()], [a for a in lacking if a not in against]
        )

    def _denied(self, head: Atom) -> set[tuple[Term, ...]]:
        knowledge = self._schema.knowledge
        wordings = knowledge.wordings.of(head.opposite())
        alike = (w.relation for w in wordings if w.parts == wordings[0].parts)
        return {
            knowledge.things.atom_of(a).args for name in alike for a in knowledge.bank.denials(name)
        }


def _is_loop(atom: Atom) -> bool:
    """Nobody is their own manager or sibling, unless the bank says so."""
    return atom.args[:1] == atom.args[1:]


def _stated(ground: Ground | None) -> int | None:
    """The id of the fact, unless a rule gave it."""
    if isinstance(ground, tuple):
        artifact = ground[0].artifact if ground else None
        return artifact.id if artifact and isinstance(artifact.reading, Fact) else None
    return ground


def _spread(edges: list[Edge]) -> list[Edge]:
    return edges[:: max(1, len(edges) // _SAMPLE)][:_SAMPLE]


def _commonest(proposals: Iterator[T]) -> list[T]:
    counted = Counter(proposals).most_common(_PROPOSALS_A_HEAD)
    return [proposal for proposal, count in counted if count >= LEAST_SUPPORT]
