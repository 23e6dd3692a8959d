"""The edges in force at many things at once.

A stored edge that nothing can dispute is read straight from the bank. The solver decides the rest.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from typing import NamedTuple, TypeAlias

from artifact_bank.artifacts import Notation
from artifact_bank.form import Atom, pattern
from artifact_bank.terms import Term, Var
from artifact_bank.vocabulary import Role
from reasoner.graph.schema import Hop, Schema
from reasoner.logic.inquiry import Inquiry
from reasoner.logic.instances import Proof
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget

Ground: TypeAlias = int | tuple[Proof, ...]
"""A stored fact's id, or a proof."""

_NEAR, _FAR = Var("Near"), Var("Far")
_MOST_REMEMBERED = 50_000


class Edge(NamedTuple):
    near: Term
    far: Term
    ground: Ground | None
    """None if it is in dispute."""


Solved = list[tuple[tuple[Term, ...], Ground | None]]


def _solved(_: Knowledge) -> dict[tuple[Atom, date], Solved]:
    return {}


class Edges:
    def __init__(self, schema: Schema, budget: Budget, today: date) -> None:
        self.schema = schema
        self._knowledge = schema.knowledge
        self._budget = budget
        self._today = today
        self._solved = schema.knowledge.kept(_solved)

    def follow(self, hop: Hop, things: Collection[Term] | None, limit: int = -1) -> list[Edge]:
        """The edges that leave the things, or with None anything. `limit` asks for a sample."""
        self._budget.seconds_left()
        if self.schema.is_derived(hop.relation):
            goals = [hop.atom(thing, _FAR) for thing in ([_NEAR] if things is None else things)]
            return [edge for goal in self._solve(goals) for edge in _edges(hop, goal)]
        plain, doubtful = [], []
        stated = list(self._stated(hop, things, limit))
        if (watch := self._knowledge.watch) and limit < 0:
            watch.sought.update(hop.atom(t, _FAR) for t in ([_NEAR] if things is None else things))
            watch.held.update(hop.atom(edge.near, edge.far) for edge in stated)
        contested = self._contested(hop, stated, whole=limit < 0)
        for edge in stated:
            if edge.ground is None or edge.near in contested[0] or edge.far in contested[1]:
                doubtful.append(hop.atom(edge.near, edge.far))
            else:
                plain.append(edge)
        return plain + [edge for goal in self._solve(doubtful) for edge in _edges(hop, goal)]

    def are_fewer(self, hop: Hop, things: Collection[Term], most: int) -> bool:
        """Whether fewer than `most` edges leave the things, without fetching more than that."""
        stated = () if self.schema.is_derived(hop.relation) else self._stated(hop, things, most)
        return 0 < sum(1 for _ in stated) < most

    def members(self, name: str, things: Collection[Term] | None) -> dict[Term, Ground | None]:
        """Those of the things, or of all things, that are of a class."""
        atom, knowledge = pattern(name, 1), self._knowledge
        is_plain = (
            len(knowledge.wordings.of(atom)) == 1
            and not knowledge.rivalry(name, 1, False).disputed
            and self._is_data(name)
            and not self.schema.is_ruled(name, 1)
        )
        goals = [Atom(name, (thing,)) for thing in ([_NEAR] if things is None else things)]
        if is_plain:
            if knowledge.watch:
                knowledge.watch.sought.update(goals)
            spelled = things if things is None else self.schema.spelled(things)
            return {knowledge.things.same(t): id for id, t in knowledge.bank.members(name, spelled)}
        return {args[0]: ground for goal in self._solve(goals) for args, ground in goal}

    def _stated(self, hop: Hop, things: Collection[Term] | None, limit: int) -> Iterator[Edge]:
        """An edge in another wording has no ground yet, since it rests on links too."""
        bank, known = self._knowledge.bank, self._knowledge.things
        for wording, flipped in self.schema.aliases[hop.relation]:
            is_data, forward = self._is_data(wording.relation), hop.forward != flipped
            near = None if things is None else list(things)
            is_exact = is_data and not known.has_twins
            spelled = near if is_exact or near is None else self.schema.spelled(near)
            for id, *ends in bank.edges(wording.relation, spelled, forward=forward, limit=limit):
                first, second = (
                    ends if is_exact else map(known.same if is_data else known.resolve, ends)
                )
                ground = id if wording.relation == hop.relation and id > 0 else None
                yield Edge(first, second, ground) if forward else Edge(second, first, ground)

    def _contested(
        self, hop: Hop, stated: Sequence[Edge], *, whole: bool
    ) -> tuple[set[Term], set[Term]]:
        """The near and the far things whose edges may be hidden or denied."""
        disputed, ends = self._knowledge.rivalry(hop.relation, 2, False)
        contested: tuple[set[Term], set[Term]] = set(), set()
        for end in ends if stated else ():
            outward, side = Hop(hop.relation, end == 0), int((end == 0) != hop.forward)
            owners = {edge.far if side else edge.near for edge in stated}
            edges = stated if whole and not side else self._stated(outward, owners, -1)
            values = defaultdict(set)
            for edge in edges:
                values[edge.near].add(edge.far)
            contested[side].update(owner for owner, own in values.items() if len(own) > 1)
        if disputed:
            contested[0].update(self.schema.denied(hop.relation))
        return contested

    def _is_data(self, relation: str) -> bool:
        usages = self._knowledge.wordings.usages(relation, False)
        return all(u.notation is Notation.DATA for u in usages if u.role in (Role.FACT, Role.SOLE))

    def _solve(self, goals: Sequence[Atom]) -> list[Solved]:
        if len(self._solved) > _MOST_REMEMBERED:
            self._solved.clear()
        goals = list(dict.fromkeys(goals))
        # A watch must see the solver at work.
        known = () if self._knowledge.watch else self._solved
        if fresh := [goal for goal in goals if (goal, self._today) not in known]:
            outputs = [tuple(t for t in goal.args if isinstance(t, Var)) for goal in fresh]
            inquiry = Inquiry(self._knowledge, self._budget, self._today)
            solved = inquiry.solve(*zip(((goal,) for goal in fresh), outputs, strict=True))
            for goal, rows in zip(fresh, solved, strict=True):
                self._solved[goal, self._today] = [
                    *((_filled(goal, row), rows.proofs([row])) for row in rows.sure),
                    *((_filled(goal, row), None) for row in rows.doubtful),
                ]
        return [self._solved[goal, self._today] for goal in goals]


def _filled(goal: Atom, row: Atom) -> tuple[Term, ...]:
    values = iter(row.args)
    return tuple(next(values) if isinstance(term, Var) else term for term in goal.args)


def _edges(hop: Hop, solved: Solved) -> Iterator[Edge]:
    return (Edge(args[not hop.forward], args[hop.forward], ground) for args, ground in solved)
