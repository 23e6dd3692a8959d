"""How a stated fact fares against the artifacts that clash with it."""

from dataclasses import dataclass
from datetime import date

from artifact_bank.artifacts import Artifact
from artifact_bank.form import Fact
from reasoner.logic.inquiry import Inquiry
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget, LimitReached
from reasoner.logic.programs import NoAnswerSet


@dataclass(frozen=True)
class Contest:
    hides: tuple[Artifact, ...] = ()
    ties: tuple[Artifact, ...] = ()
    lost: tuple[Artifact, ...] = ()


def contest(artifact: Artifact, knowledge: Knowledge, budget: Budget, today: date) -> Contest:
    if not isinstance(artifact.reading, Fact):
        return Contest()
    atom = knowledge.things.atom_of(artifact)
    if not any(knowledge.rivalry(atom.relation, len(atom.args), atom.negated)):
        return Contest()
    try:
        rivals = list(
            Inquiry(knowledge, budget, today).rows((atom,)).solution.rivals(atom, artifact)
        )
    except (LimitReached, NoAnswerSet):
        return Contest()
    return Contest(
        tuple(rival for rival, loses, _ in rivals if loses and isinstance(rival.reading, Fact)),
        tuple(rival for rival, loses, wins in rivals if not loses and not wins),
        tuple(rival for rival, _, wins in rivals if wins),
    )
