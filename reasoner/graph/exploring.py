"""Looks around the graph: what is known of one thing, and what relations and classes there are."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

from artifact_bank.artifacts import Artifact, ArtifactKind
from artifact_bank.errors import ReasonerError
from artifact_bank.form import Atom, Fact
from artifact_bank.terms import Term
from reasoner.confidence import Route
from reasoner.english.mentions import content_words, covers
from reasoner.english.readback import read_back
from reasoner.graph.edges import Edges, Ground
from reasoner.graph.namesakes import did_you_mean, namesakes
from reasoner.graph.schema import Hop
from reasoner.logic.limits import LimitReached
from reasoner.outcomes import Arc, Basis, Evidence, Step
from reasoner.proving import PROOF_CONFIDENCE, Hard, stopped
from reasoner.rationale import cites

MOST_VALUES = 10
_MOST_NOTES = 20
_MOST_DRAWN = 12
_MOST_ASIDES = 4


@dataclass(frozen=True)
class Said:
    """One thing that is known, in words, and the artifacts that it rests on."""

    text: str
    cites: tuple[int, ...]


@dataclass(frozen=True)
class Group:
    """A thing's edges along one relation, or its classes. `count` is of them all."""

    relation: str
    count: int
    first: tuple[Said, ...]


@dataclass(frozen=True)
class Profile:
    name: str
    key: str
    groups: tuple[Group, ...]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Count:
    """A relation or a class: how many facts state it, and whether rules derive it too."""

    name: str
    facts: int
    derived: bool
    example: str | None
    synonyms: tuple[str, ...] = ()


@dataclass(frozen=True)
class Overview:
    relations: tuple[Count, ...]
    classes: tuple[Count, ...]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def profiles(name: str, edges: Edges) -> tuple[Profile, ...]:
    knowledge = edges.schema.knowledge
    found = [profile(thing, edges) for thing in knowledge.things.meanings(name) or (name,)]
    if not any(each.groups for each in found):
        advice = did_you_mean([name], knowledge) or f'The bank has nothing about "{name}".'
        raise ReasonerError(f"{advice} `list --search` looks for parts of names.")
    return tuple(found)


def described(name: str, edges: Edges) -> Hard | None:
    """A thing's profile, as the answer to a question about it."""
    knowledge = edges.schema.knowledge
    if shared := namesakes([name], knowledge):
        return Hard(shared, understood=True)
    try:
        found = profile(str(knowledge.things.resolve(name)), edges)
    except LimitReached as limit:
        return stopped(limit, Evidence())
    if not (said := [each for group in found.groups for each in group.first]):
        return None
    reading = f"What is known about {found.name}?"
    rest = sum(group.count for group in found.groups) - len(said)
    evidence = Evidence(
        values=tuple(each.text for each in said),
        confidence=PROOF_CONFIDENCE,
        route=Route.PARSED,
        basis=Basis.PROOF,
        reading=reading,
        rationale=Step(f"This is known about {found.name}."),
        advice=f"There are {rest:,} more, which `about` counts." if rest else None,
    )
    steps = [Step(each.text, next(iter(each.cites), None)) for each in said]
    return Hard(evidence, understood=True).resting_on(steps, (id for s in said for id in s.cites))


def profile(thing: str, edges: Edges) -> Profile:
    """What is in force: hidden facts are left out, and what rules derive is put in."""
    schema, called = edges.schema, edges.schema.knowledge.things.called
    hops, stored = schema.at([thing])
    names = [name for name in schema.classes if name in stored or schema.is_ruled(name, 1)]
    classes = [(Atom(name, (thing,)), edges.members(name, [thing]).get(thing)) for name in names]
    groups = [_group("classes", classes, edges)]
    for hop in dict.fromkeys([*hops, *Hop.both_ways(schema.ruled)]):
        found = [(hop.atom(thing, edge.far), edge.ground) for edge in edges.follow(hop, [thing])]
        groups.append(_group(hop.relation + " (to it)" * (not hop.forward), found, edges))
    notes = [Said(note.text or "", (note.id,)) for note in _notes(called(thing), edges)]
    groups.append(Group("notes", len(notes), tuple(notes[:MOST_VALUES])))
    return Profile(called(thing), thing, tuple(group for group in groups if group.count))


def _group(heading: str, found: list[tuple[Atom, Ground | None]], edges: Edges) -> Group:
    held = {atom: ground for atom, ground in found if ground is not None}
    called = edges.schema.knowledge.things.called
    first = (
        Said(read_back(Fact(atom), called), (ground,) if isinstance(ground, int) else cites(ground))
        for atom, ground in list(held.items())[:MOST_VALUES]
    )
    return Group(heading, len(held), tuple(first))


def _notes(name: str, edges: Edges) -> Iterator[Artifact]:
    bank, said = edges.schema.knowledge.bank, content_words(name)
    notes = filter(None, map(bank.get, bank.matching(said, ArtifactKind.NOTE, _MOST_NOTES)))
    return (note for note in notes if covers(note.text or "", said))


def overview(edges: Edges) -> Overview:
    schema, knowledge = edges.schema, edges.schema.knowledge

    def count(name: str, arity: int, wordings: list[str]) -> Count:
        facts = (
            a for a in knowledge.bank.facts(name, limit=MOST_VALUES) if isinstance(a.reading, Fact)
        )
        atoms = (atom for atom in map(knowledge.things.atom_of, facts) if len(atom.args) == arity)
        example = next((read_back(Fact(atom), knowledge.things.called) for atom in atoms), None)
        total = sum(schema.uses(wording, arity) for wording in dict.fromkeys(wordings))
        others = tuple(wording for wording in dict.fromkeys(wordings) if wording != name)
        return Count(name, total, schema.is_ruled(name, arity), example, others)

    relations = (
        count(r, 2, [a.wording.relation for a in own]) for r, own in schema.aliases.items()
    )
    classes = (count(name, 1, [name]) for name in schema.classes)
    return Overview(tuple(relations), tuple(classes))


def neighbourhood(names: Iterable[Term], cited: Iterable[int], edges: Edges) -> tuple[Arc, ...]:
    """The first edges that an outcome cites, and a few others at each thing that it is about."""
    schema, knowledge = edges.schema, edges.schema.knowledge
    facts = (
        a
        for a in map(knowledge.bank.get, list(cited)[: _MOST_DRAWN * 3])
        if a and isinstance(a.reading, Fact)
    )
    used = [
        atom
        for atom in map(knowledge.things.atom_of, facts)
        if len(atom.args) == 2 and not atom.negated
    ]
    drawn = dict.fromkeys((Atom(atom.relation, atom.args) for atom in used[:_MOST_DRAWN]), True)
    around = [*names, *(term for atom in drawn for term in atom.args if isinstance(term, str))]
    for thing in list(dict.fromkeys(around))[:_MOST_ASIDES]:
        for hop in schema.at([thing])[0][:_MOST_ASIDES]:
            for edge in edges.follow(hop, [thing], 1)[:1]:
                drawn.setdefault(hop.atom(thing, edge.far), False)
    called = knowledge.things.called
    return tuple(
        Arc(called(a.args[0]), a.relation, called(a.args[1]), is_cited)
        for a, is_cited in drawn.items()
    )
