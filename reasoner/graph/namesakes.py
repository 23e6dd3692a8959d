"""Things that share a name, and names that are nearly those of things."""

from collections.abc import Iterable
from difflib import get_close_matches

from artifact_bank.terms import Term, fold
from reasoner.graph.running import Runner
from reasoner.graph.schema import Schema
from reasoner.graph.steps import Find, Follow, Having, Steps, Total
from reasoner.logic.knowledge import Knowledge
from reasoner.outcomes import Evidence, Reason

_NEIGHBOURING_NAMES = 2000
_MOST_NAMED = 10


def contenders(steps: Steps, runner: Runner, knowledge: Knowledge) -> tuple[Term, ...] | str:
    """The things that a reading starts from, less the namesakes that its other steps rule out.

    If that leaves two with one name, the name.
    """
    start, *rest = steps
    assert isinstance(start, Find)
    by_name: dict[str, list[Term]] = {}
    for thing in start.things:
        by_name.setdefault(fold(knowledge.things.called(thing)), []).append(thing)
    kept: list[Term] = []
    for things in by_name.values():
        if things[1:]:
            walk = tuple(step for step in rest if not isinstance(step, Total))
            things = _fitting(things, walk, runner, knowledge.kept(Schema))
            if things[1:]:
                return knowledge.things.called(things[0])
        kept += things
    return tuple(kept)


def _fitting(things: list[Term], steps: Steps, runner: Runner, schema: Schema) -> list[Term]:
    """A namesake of the same kind is not ruled out by lacking the very value that is asked for."""
    fitting = [thing for thing in things if runner.results((Find((thing,)), *steps))]
    for place, step in enumerate(steps):
        if isinstance(step, Follow):
            asks_own = step.hop.forward and not any(isinstance(s, Having) for s in steps[place:])
            left = [t for t in things if runner.results((Find((t,)), *steps[:place]))]
            alike = [t for t in left if any(_are_alike(t, other, schema) for other in fitting)]
            return list(dict.fromkeys(fitting + alike * asks_own)) or left or things
    return fitting or things


def _are_alike(first: Term, second: Term, schema: Schema) -> bool:
    (own_hops, own_classes), (hops, classes) = schema.at([first]), schema.at([second])
    if own_classes and classes:
        return not own_classes.isdisjoint(classes)
    return any(hop.forward and hop in hops for hop in own_hops)


def ambiguity(name: str, knowledge: Knowledge) -> Evidence:
    things = knowledge.things
    options = tuple(
        thing if things.called(thing) in thing else f"{things.called(thing)} ({thing})"
        for thing in things.meanings(name)
    )
    advice = (
        f'"{name}" could be {" or ".join(options[:_MOST_NAMED])}. '
        "Ask again with the exact name or key, or say more about which one you mean."
    )
    return Evidence(obstacle=Reason.AMBIGUOUS, options=options, advice=advice)


def namesakes(names: Iterable[str], knowledge: Knowledge) -> Evidence | None:
    shared = (name for name in names if len(knowledge.things.meanings(name)) > 1)
    return next((ambiguity(name, knowledge) for name in shared), None)


def did_you_mean(names: Iterable[str], knowledge: Knowledge) -> str | None:
    for name in names:
        if not knowledge.things.meanings(name):
            neighbours = knowledge.bank.names(fold(name)[:2], _NEIGHBOURING_NAMES)
            near = {fold(other): other for other in neighbours}
            if close := [near[match] for match in get_close_matches(fold(name), near, 3, 0.8)]:
                return f'The bank has no "{name}". Did you mean {" or ".join(close)}?'
    return None
