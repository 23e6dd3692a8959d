"""What a bank offers in support of a wanted atom."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar, cast

from artifact_bank.artifacts import Artifact, Notation
from artifact_bank.form import (
    AGE,
    HAS,
    IS,
    WHEN,
    WHERE,
    Absent,
    Atom,
    Compare,
    Rule,
    atoms_in,
    pattern,
    substituted,
    variables,
)
from artifact_bank.snapshot import Snapshot
from artifact_bank.terms import Date, Kind, Term, Var
from artifact_bank.vocabulary import Role
from reasoner.logic import kinds
from reasoner.logic.declarations import Declarations
from reasoner.logic.idioms import Idioms
from reasoner.logic.supports import (
    DIRECT,
    FREE,
    MEMBER,
    THING,
    Strength,
    Support,
    is_internal,
    with_value,
)
from reasoner.logic.things import Things
from reasoner.logic.watch import Watch
from reasoner.logic.wordings import Inflector, Wording, Wordings, parts_of, reshaped

T = TypeVar("T")
P = ParamSpec("P")

STATING = (Role.FACT, Role.SOLE, Role.HEAD, Role.DEFINED)


class Rivalry(NamedTuple):
    disputed: bool
    """An atom's opposite may be stated."""
    ends: tuple[int, ...]
    """The places whose thing may have only one value. For "wrote", a sole author makes it 1."""


class Knowledge:
    """Caches what it learns of one snapshot, so keep it for as long as that is current."""

    def __init__(self, bank: Snapshot, inflect: Inflector, *, closed: bool) -> None:
        self.bank = bank
        self.inflect = inflect
        self.closed = closed
        self.has_clingo = bank.has_clingo_rules()
        self.things = Things(bank)
        self.wordings = Wordings(bank, inflect)
        self.declarations = Declarations(self.wordings, self.things, self.mentioning, closed=closed)
        self._idioms = Idioms(bank, self.wordings, self.things)
        self._mentioning = cache(self._fetch)
        self.may_hold = cache(self._may_hold)
        self.rivalry = cache(self._rivalry)
        self._kept: dict[object, tuple[object, object]] = {}
        self.watch: Watch | None = None

    def within(self, bank: Snapshot) -> "Knowledge":
        knowledge = Knowledge(bank, self.inflect, closed=self.closed)
        knowledge.watch = self.watch
        return knowledge

    @contextmanager
    def watched(self) -> Iterator[Watch]:
        outer, self.watch = self.watch, self.watch or Watch()
        try:
            yield self.watch
        finally:
            self.watch = outer

    @contextmanager
    def unwatched(self) -> Iterator[None]:
        """For work that only tries things out, or only explains."""
        outer, self.watch = self.watch, None
        try:
            yield
        finally:
            self.watch = outer

    def kept(
        self, derive: Callable[Concatenate["Knowledge", P], T], *args: P.args, **_: P.kwargs
    ) -> T:
        """What a room above derives from this snapshot, made once while `args` stay the same."""
        if derive not in self._kept or self._kept[derive][0] != args:
            self._kept[derive] = args, derive(self, *args, **_)
        return cast(T, self._kept[derive][1])

    def supports(self, wanted: Atom, *, facts: bool = True) -> Iterator[Support]:
        """Every ground for atoms that match `wanted`, whose free places hold `FREE`."""
        if wanted.relation == MEMBER:
            yield from kinds.membership(wanted)
        elif wanted.relation == THING:
            yield from (Support(Atom(THING, (thing,))) for thing in self.things.everything())
        elif wanted.relation.endswith(DIRECT):
            whole = replace(wanted, relation=wanted.relation.removesuffix(DIRECT))
            for support in self._stated(whole, facts):
                if not _is_transitive(support):
                    yield replace(support, head=replace(support.head, relation=wanted.relation))
        else:
            for support in self._stated(wanted, facts):
                yield self._linear(support, wanted) if support.body else support
            yield from self._idioms.supports(wanted)
            if wanted.negated and facts:
                yield from self._denials(wanted)

    def knows(self, atom: Atom) -> bool:
        """Whether anything in the bank could settle the atom one way or the other."""
        if atom.relation == IS or self.wordings.knows(atom):
            return True
        wanted = Atom(atom.relation, tuple(t if isinstance(t, Kind) else FREE for t in atom.args))
        idioms = islice(self._idioms.supports(wanted), 2)
        return any(
            all(map(self.wordings.knows, islice(atoms_in(idiom.body), 1))) for idiom in idioms
        )

    def _may_hold(self, relation: str) -> bool:
        """Whether any edge of this name could hold.

        A rule that needs one that cannot is not tried.
        """
        atom = pattern(relation, 2)
        return is_internal(atom) or relation in (HAS, IS, AGE) or self.knows(atom)

    def contrapositives(self, wanted: Atom) -> Iterator[Support]:
        """Reads each strict rule with one condition backwards."""
        denied = wanted.opposite()
        own = self.wordings.of(denied)[0]
        for wording, artifact in self.mentioning(denied, Role.BODY):
            match artifact.reading:
                case Rule(heads, (Atom() as condition,), default=False):
                    head = reshaped(condition, wording, denied, own)
                    same_parts = parts_of(condition, wording).keys() == parts_of(denied, own).keys()
                    if head and same_parts and not _has_kind(condition):
                        body = tuple(atom.opposite() for atom in heads)
                        stated, strength = condition.opposite(), Strength.CONTRAPOSITION
                        yield Support(
                            head.opposite(), body, artifact, stated, strength, wording.links
                        )

    def mentioning(self, atom: Atom, role: Role) -> Iterator[tuple[Wording, Artifact]]:
        """The artifacts in which some wording of the atom plays a role, with names resolved."""
        for wording in self.wordings.of(atom):
            if role in self.wordings.roles(wording, atom.negated):
                for artifact in self._mentioning(wording.relation, role):
                    yield wording, artifact

    def _rivalry(self, relation: str, arity: int, negated: bool) -> Rivalry:
        atom = pattern(relation, arity, negated)
        disputed = self.wordings.plays(atom.opposite(), *STATING)
        if negated or arity != 2:
            return Rivalry(disputed, ())
        own, *_ = wordings = self.wordings.of(atom)
        sole = {w.parts[0] for w in wordings if Role.SOLE in self.wordings.roles(w, False)}
        ends = (
            n
            for n, part in enumerate(own.parts)
            if part in sole or self.declarations.covering("single", atom, n)
        )
        return Rivalry(disputed, tuple(ends))

    def _stated(self, wanted: Atom, facts: bool) -> Iterator[Support]:
        wordings = self.wordings.of(wanted)
        loose = wanted.negated or _has_kind(wanted) or any(map(kinds.is_period, wanted.terms))
        for wording in wordings:
            for support in self._worded(wanted, wording, wordings[0], facts):
                if loose:
                    yield from kinds.matched(support, wanted)
                else:
                    yield support

    def _worded(
        self, wanted: Atom, wording: Wording, own: Wording, facts: bool
    ) -> Iterator[Support]:
        roles = self.wordings.roles(wording, wanted.negated)
        if len(wording.parts) == len(wanted.args) == 1 and not wanted.negated:
            [thing] = wanted.args
            # The value "active" is active, so that "its status is active" reads either way.
            own_classes = (
                [thing.replace(" ", "_")] if type(thing) is str else kinds.classes_of(thing)
            )
            if wording.relation in own_classes and not wanted.qualifiers:
                yield Support(wanted, strength=Strength.ASSUMED, also=wording.links)
        for artifact in self._facts(wanted, wording, own, roles, facts):
            atom = self.things.atom_of(artifact)
            if head := reshaped(atom, wording, wanted, own):
                yield Support(head, (), artifact, atom, _strength(artifact), wording.links)
        if Role.HEAD in roles:
            for artifact in self._mentioning(wording.relation, Role.HEAD):
                yield from _from_rule(artifact, wording, wanted, own)

    def _facts(
        self, wanted: Atom, wording: Wording, own: Wording, roles: frozenset[Role], stored: bool
    ) -> Iterator[Artifact]:
        if Role.FACT not in roles and Role.SOLE not in roles:
            return iter(())
        asked = parts_of(wanted, own)
        lacking = not wanted.negated and asked.keys() - {*wording.parts, WHEN, WHERE}
        if lacking and all(
            u.notation is Notation.DATA for u in self.wordings.usages(wording.relation, False)
        ):
            return iter(())
        ends: list[list[Term] | None] = [None, None]
        for place, part in enumerate(wording.parts[:2]):
            term = asked.get(part, FREE)
            if wanted.negated:
                vague = Role.KIND in roles or isinstance(term, Date)
            else:
                vague = isinstance(term, Kind) or kinds.is_period(term)
            if term is not FREE and not (vague and part != own.parts[0]):
                ends[place] = self.things.spellings(term)
        return self.bank.facts(wording.relation, *ends, limit=-1 if stored else 0)

    def _linear(self, support: Support, wanted: Atom) -> Support:
        """Follows a transitive relation one edge at a time, if no pair of it can be disputed."""
        if not _is_transitive(support) or any(self.rivalry(wanted.relation, 2, False)):
            return support
        end = 0 if wanted.args[0] is FREE and wanted.args[1] is not FREE else 1
        body = tuple(
            Atom(wanted.relation + DIRECT * (atom.args[end] == support.head.args[end]), atom.args)
            for atom in atoms_in(support.body)
        )
        return replace(support, body=body)

    def _denials(self, wanted: Atom) -> Iterator[Support]:
        """What makes a negative known unstated: a complete relation, or another sole value."""
        if wanted.args and isinstance(wanted.args[0], Kind):
            return
        places = iter(range(len(wanted.terms)))
        head = wanted.mapped(lambda term: Var(f"V{next(places)}") if term is FREE else term)
        affirmed = head.opposite()
        if self.declarations.completeness((affirmed,)) is None and _has_kind(affirmed):
            affirmed = affirmed.mapped(lambda t: Var("Any") if isinstance(t, Kind) else t)
        if (grounds := self.declarations.completeness((affirmed,))) is not None:
            yield Support(head, (Absent((affirmed,)),), strength=Strength.LAST_RESORT, also=grounds)
        for end in self.rivalry(wanted.relation, len(wanted.args), False).ends:
            if wanted.args[1 - end] is not FREE and not _has_kind(wanted):
                other = Var("Other")
                body = (with_value(affirmed, end, other), Compare("!=", other, head.args[1 - end]))
                yield Support(head, body, strength=Strength.LAST_RESORT, sole=end)
                if single := self.declarations.covering("single", affirmed, end):
                    yield Support(
                        head,
                        body + self.declarations.scope(affirmed, end),
                        strength=Strength.LAST_RESORT,
                        also=single,
                    )

    def _fetch(self, relation: str, role: Role) -> list[Artifact]:
        found = []
        for artifact in self.bank.mentioning(relation, role):
            if isinstance(rule := artifact.reading, Rule):
                heads = substituted(rule.heads, self.things.resolve)
                body = substituted(rule.body, self.things.resolve)
                artifact = replace(artifact, reading=replace(rule, heads=heads, body=body))
            found.append(artifact)
        return found


def _from_rule(
    artifact: Artifact, wording: Wording, wanted: Atom, own: Wording
) -> Iterator[Support]:
    rule = artifact.reading
    assert isinstance(rule, Rule)
    for stated in rule.heads:
        head = (
            reshaped(stated, wording, wanted, own) if stated.relation == wording.relation else None
        )
        if head is None:
            continue
        others = tuple(other.opposite() for other in rule.heads if other is not stated)
        strength = Strength.DEFAULT if rule.default else _strength(artifact)
        yield Support(head, rule.body + others, artifact, stated, strength, wording.links)
        if others:
            yield Support(
                head, rule.body, artifact, stated, Strength.CASE, wording.links, cases=rule.heads
            )


def _strength(artifact: Artifact) -> Strength:
    return Strength.ASSUMED if artifact.id < 0 else Strength.STRICT


def _has_kind(atom: Atom) -> bool:
    return any(isinstance(term, Kind) for term in atom.terms[1:])


def _is_transitive(support: Support) -> bool:
    head, stated = support.head, support.stated
    if stated is None or len(support.body) != 2 or len(head.terms) != 2 or support.cases:
        return False
    ends: set[Term] = set(variables(head))
    middle = [variable for variable in variables(*support.body) if variable not in ends]
    if len(ends) != 2 or len(middle) != 1 or head.args != stated.args or head.negated:
        return False
    first, last = head.args
    steps = {Atom(stated.relation, (first, middle[0])), Atom(stated.relation, (middle[0], last))}
    return set(support.body) == steps and head.relation == stated.relation
