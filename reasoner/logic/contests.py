"""Surveys clashes: which stated facts are hidden, and which grounds tie."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import islice

from artifact_bank.artifacts import Artifact
from artifact_bank.form import Atom, Fact, variables
from reasoner.logic.inquiry import Inquiry
from reasoner.logic.instances import steps_in
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget, LimitReached
from reasoner.logic.programs import NoAnswerSet

_SOLVED_AT_ONCE = 100


@dataclass(frozen=True)
class Loss:
    fact: Artifact
    winners: tuple[Artifact, ...]


@dataclass(frozen=True)
class Tie:
    """Two claims that cannot both hold on a day, and the artifacts that give them."""

    claims: tuple[Atom, Atom]
    goals: tuple[Atom, Atom]
    """The claims, in the words in which they were looked for."""
    sides: tuple[Artifact, ...]
    """The facts or rules that state the claims."""
    artifacts: tuple[Artifact, ...]
    day: date


@dataclass
class Survey:
    losses: dict[int, Loss] = field(default_factory=dict)
    ties: dict[frozenset[Atom], Tie] = field(default_factory=dict)
    """For each pair of claims, the tie with the fewest artifacts."""
    torn: dict[int, set[Artifact]] = field(default_factory=dict)
    """For each fact or rule that ties, those that it ties with."""
    seen: set[Atom] = field(default_factory=set)
    """Every claim that was looked at."""
    unsettled: list[Atom] = field(default_factory=list)
    """The goals that could not be worked out."""

    def goals(self, knowledge: Knowledge) -> list[Atom]:
        """Those by which its clashes are found again."""
        lost = (knowledge.things.atom_of(loss.fact) for loss in self.losses.values())
        return [*lost, *(goal for tie in self.ties.values() for goal in tie.goals)]

    def spares(self, artifact: Artifact) -> bool:
        return artifact.id not in self.losses and artifact.id not in self.torn


def is_rivalled(atom: Atom, knowledge: Knowledge) -> bool:
    return any(knowledge.rivalry(*atom.shape))


def survey(goals: Iterable[Atom], knowledge: Knowledge, budget: Budget, day: date) -> Survey:
    """The clashes over some atoms and all that they depend on. Each batch has the whole budget."""
    found, waiting = Survey(), iter(dict.fromkeys(goals))
    while batch := list(islice(waiting, _SOLVED_AT_ONCE)):
        # A goal that runs away must not take those of other relations with it.
        if not _add(found, batch, Inquiry(knowledge, budget.anew(), day)):
            for relation in dict.fromkeys(goal.relation for goal in batch):
                own = [goal for goal in batch if goal.relation == relation]
                if own == batch or not _add(found, own, Inquiry(knowledge, budget.anew(), day)):
                    found.unsettled += own
    return found


def outranking(
    artifact: Artifact, knowledge: Knowledge, budget: Budget, day: date
) -> tuple[Artifact, ...]:
    """The artifacts that hide a fact."""
    loss = _at(artifact, knowledge, budget, day).losses.get(artifact.id)
    return loss.winners if loss else ()


def is_in_force(artifact: Artifact, knowledge: Knowledge, budget: Budget, day: date) -> bool:
    if knowledge.watch and artifact.period:
        knowledge.watch.is_dated = True
    return artifact.holds_on(day) and _at(artifact, knowledge, budget, day).spares(artifact)


def _at(artifact: Artifact, knowledge: Knowledge, budget: Budget, day: date) -> Survey:
    atoms = [knowledge.things.atom_of(artifact)] if isinstance(artifact.reading, Fact) else []
    return survey((a for a in atoms if is_rivalled(a, knowledge)), knowledge, budget, day)


def _add(found: Survey, goals: Sequence[Atom], inquiry: Inquiry) -> bool:
    try:
        solution = inquiry.solve(*(((goal,), tuple(variables(goal))) for goal in goals))[0].solution
        ties = list(solution.ties())
    except (LimitReached, NoAnswerSet):
        return False
    found.seen.update(solution.claims())
    for fact, winners in solution.losses():
        found.losses[fact.id] = Loss(fact, tuple(dict.fromkeys(winners)))
    for first, second, proofs in ties:
        sides = tuple(filter(None, (first.support.artifact, second.support.artifact)))
        for side in sides:
            found.torn.setdefault(side.id, set()).update(sides)
        grounds = {step.artifact.id: step.artifact for step in steps_in(proofs) if step.artifact}
        artifacts = tuple(grounds[id] for id in sorted(grounds))
        claims, heads = (first.stated, second.stated), (first.head, second.head)
        known = found.ties.get(key := frozenset(claims))
        if known is None or len(artifacts) < len(known.artifacts):
            found.ties[key] = Tie(claims, heads, sides, artifacts, inquiry.today)
    return True
