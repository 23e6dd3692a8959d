"""Shows a query as numbered steps, each with what it leaves: find, follow, filter and count."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from artifact_bank.form import (
    Absent,
    Atom,
    Compare,
    Condition,
    Conditions,
    Query,
    Tally,
    substituted,
    terms_in,
    variables,
)
from artifact_bank.terms import Term, Var
from reasoner.english.narrator import Narrator
from reasoner.english.wording import spaced
from reasoner.logic.inquiry import Inquiry
from reasoner.logic.limits import LimitReached
from reasoner.logic.planning import binds
from reasoner.logic.programs import NoAnswerSet
from reasoner.outcomes import Action

_MOST_SHOWN = 10
_TOTALS = {"sum": "their total", "mean": "their average", "max": "the highest", "min": "the lowest"}


def numbered(query: Query, inquiry: Inquiry) -> tuple[Action, ...]:
    """As many steps as the budget allows. A query that only checks, or supposes, has none."""
    actions: list[Action] = []
    conditions = substituted(query.given + query.claim, inquiry.knowledge.things.resolve)
    if query.suppose or not variables(*conditions):
        return ()
    with suppress(LimitReached, NoAnswerSet):
        for action in _Stepper(inquiry).actions(conditions, query.find):
            actions.append(action)
    return tuple(actions)


class _Stepper:
    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry = inquiry
        self._called = inquiry.knowledge.things.called

    def actions(self, conditions: Conditions, find: Var | None) -> Iterator[Action]:
        match conditions:
            case (Tally(op, result, over, inner) as tally,) if result == find:
                yield from self.actions(inner, over)
                yield self._action("count", _TOTALS.get(op, "them"), (tally,), result)
                return
        ordered = _ordered(conditions)
        spine = _spine(ordered, find)
        done: list[Condition] = []
        here: Var | None = None
        for group in _groups(ordered, spine):
            reached = [v for v in variables(*group) if v in spine and v not in variables(*done)]
            done += group
            if reached and isinstance(edge := group[0], Atom) and len(edge.args) == 2:
                here = reached[-1]
                yield from self._followed(edge, here, tuple(done))
            elif reached or here:
                here = reached[-1] if reached else here
                said = self._said(group, here)
                verb, said = (
                    ("find", said.replace("it ", "whatever ", 1))
                    if reached
                    else ("filter", f"by whether {said}" if said[:4] != "the " else f"by {said}")
                )
                yield self._action(verb, said, tuple(done), here)
            else:
                yield self._action("check", self._said(group, None), tuple(done), None)

    def _followed(self, edge: Atom, far: Var, done: Conditions) -> Iterator[Action]:
        forward = edge.args[1] == far
        if not isinstance(near := edge.args[not forward], Var):
            known = not isinstance(near, str) or self._inquiry.knowledge.things.meanings(near)
            yield Action(
                "find", self._called(near), (self._called(near),) * bool(known), int(bool(known))
            )
        said = f"{'not ' * edge.negated}{spaced(edge.relation)}{', backwards' * (not forward)}"
        said += "".join(f", {role} {self._called(term)}" for role, term in edge.qualifiers)
        yield self._action("follow", said, done, far)

    def _said(self, group: Sequence[Condition], here: Var | None) -> str:
        narrator = Narrator(self._called)
        narrator.phrases |= {here: lambda: "it"} if here else {}
        for condition in group:
            if isinstance(condition, Tally) and condition.op in ("max", "min") and group[1:]:
                own = next((c for c in group if isinstance(c, Atom) and c.args[1:]), None)
                counts = (
                    c.conditions[0] for c in group if isinstance(c, Tally) and c is not condition
                )
                edge = own or next(counts, None)
                measure = spaced(edge.relation) if isinstance(edge, Atom) else "value"
                end = "highest" if condition.op == "max" else "lowest"
                return f"the {end} {'number of ' * (edge is not own)}{measure}"
        once = (
            v for v, uses in Counter(terms_in(group)).items() if uses == 1 and isinstance(v, Var)
        )
        narrator.phrases |= {variable: lambda: "known" for variable in once if variable != here}
        said = narrator.conditions(narrator.inline(tuple(group), [here] if here else []))
        return re.sub(r"\bthe ([\w ]+?) of it\b", r"its \1", said)

    def _action(self, verb: str, text: str, done: Conditions, here: Var | None) -> Action:
        rows = self._inquiry.rows(done, *filter(None, [here])).sure
        values: list[Term] = [row.args[0] if here else "yes" for row in rows]
        return Action(verb, text, tuple(map(self._called, values[:_MOST_SHOWN])), len(values))


def _ordered(conditions: Conditions) -> list[Condition]:
    """Each condition as soon as those before it give it something to start from."""
    shared = {variable for condition in conditions for variable in binds(condition)}
    left, ordered = list(conditions), list[Condition]()
    while left:
        bound = {variable for condition in ordered for variable in binds(condition)}

        def readiness(condition: Condition, bound: set[Var] = bound) -> int:
            if isinstance(condition, Absent | Tally | Compare):
                needs = shared.intersection(variables(condition)) - bound
                needs -= {condition.result} if isinstance(condition, Tally) else set()
                names_one = isinstance(condition, Compare) and condition.op == "=" and not bound
                return 0 if not needs or names_one else 3
            own = variables(condition)
            if bound:
                return 2 if own and bound.isdisjoint(own) else 0
            return int(isinstance(condition, Atom) and len(own) == len(condition.args))

        ordered.append(best := min(left, key=readiness))
        left.remove(best)
    return ordered


def _spine(ordered: Sequence[Condition], find: Var | None) -> set[Var]:
    """The variables on the way from the start to the answer. The others belong to filters."""
    edges = [c for c in ordered if isinstance(c, Atom)]
    last = [find] if find else variables(*edges)[-1:]
    spine = set(last)
    for place, edge in reversed(list(enumerate(edges))):
        earlier = variables(*ordered[: ordered.index(edges[place])])
        if any(variable in spine and variable not in earlier for variable in variables(edge)):
            spine.update(variables(edge))
    return spine


def _groups(ordered: Sequence[Condition], spine: set[Var]) -> Iterator[list[Condition]]:
    """Conditions that share a variable off the spine make one filter."""
    group: list[Condition] = []
    for place, condition in enumerate(ordered):
        group.append(condition)
        aside = set(variables(*group)) - spine
        if aside.isdisjoint(variables(*ordered[place + 1 :])):
            yield group
            group = []
