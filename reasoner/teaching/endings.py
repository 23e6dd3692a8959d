"""What a lesson that tells of a change does to earlier ones that it does not contradict."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from itertools import islice

from artifact_bank.artifacts import Artifact, Draft
from artifact_bank.form import Fact, Period, Rule
from artifact_bank.terms import Kind
from artifact_bank.vocabulary import Role
from reasoner.english.readback import read_back
from reasoner.logic.knowledge import Knowledge

_DAY = timedelta(1)
_MOST_NAMED = 3


def endings(draft: Draft, knowledge: Knowledge) -> Iterator[Draft]:
    """ "Bo is now on leave until Friday" denies it for the days that an earlier lesson had too."""
    fact = draft.reading
    if not isinstance(fact, Fact) or not fact.period or not fact.changed_on or fact.atom.negated:
        return
    periods = [twin.period or Period() for twin, is_same in _others(fact, knowledge) if is_same]
    first, last, cut = fact.period.first, fact.period.last, []
    if last and any(period.has(last) and period.last != last for period in periods):
        cut.append(Period(last + _DAY))
    starts = [p.first for p in periods if first and p.first and p.has(first) and p.first != first]
    if first and starts:
        cut.append(Period(min(starts), first - _DAY))
    facts = [Fact(fact.atom.opposite(), replaces=fact.replaces, period=period) for period in cut]
    # The later start wins, so it must start again wherever an earlier denial does.
    denials = _others(Fact(fact.atom.opposite()), knowledge)
    resumed = {a.period.first for a, is_same in denials if is_same and a.period and a.period.first}
    days = (day for day in sorted(resumed) if fact.period.has(day) and day != first)
    facts += (replace(fact, period=Period(day, last), part_of="") for day in days)
    yield from (replace(draft, reading=each, text=read_back(each)) for each in facts)


def survivors(artifact: Artifact, knowledge: Knowledge) -> Iterator[str]:
    """Remarks on what a person may have meant to replace, but which still holds."""
    reading = artifact.reading
    if (
        isinstance(reading, Rule)
        and (reading.changed_on or reading.period)
        and not reading.displaces
    ):
        alike = (a for _, a in knowledge.mentioning(reading.heads[0], Role.HEAD))
        if ids := _ids(a for a in alike if a.id < artifact.id and _concludes(a, reading)):
            yield f"Other rules for this still hold: {ids}. Forget any that it replaces."
    if isinstance(reading, Fact) and reading.period and not reading.changed_on:
        can_add = len(reading.atom.args) == 2 and not reading.sole
        others = (
            other
            for other, is_same in _others(reading, knowledge)
            if other.id < artifact.id and (other.period or Period()).meets(reading.period)
            if (
                not reading.period.covers(other.period or Period()) and reading.period.last
                if is_same
                else can_add
            )
        )
        if ids := _ids(others):
            yield f"It leaves {ids} as it is. Teach it with --replace to end that."


def _others(fact: Fact, knowledge: Knowledge) -> Iterator[tuple[Artifact, bool]]:
    """The facts of its subject and relation, each with whether it has the same value."""
    things = knowledge.things
    atom = fact.atom.mapped(things.resolve)
    own, *_ = wordings = knowledge.wordings.of(atom)
    for wording in (w for w in wordings if w.parts == own.parts and atom.args):
        for other in knowledge.bank.facts(wording.relation, things.spellings(atom.args[0])):
            stated = things.atom_of(other)
            if (len(stated.args), stated.negated) == (len(atom.args), atom.negated):
                yield other, stated.terms == atom.terms


def _concludes(artifact: Artifact, rule: Rule) -> bool:
    other = artifact.reading
    ends = (isinstance(t, str | Kind) and t for t in rule.heads[0].args[1:])
    return isinstance(other, Rule) and all(not end or end in other.heads[0].args for end in ends)


def _ids(artifacts: Iterator[Artifact]) -> str:
    return ", ".join(f"#{artifact.id}" for artifact in islice(artifacts, _MOST_NAMED))
