"""The one way from a question to its outcome: read, solve, weigh, gate."""

from dataclasses import replace

from artifact_bank.terms import fold
from reasoner import gate
from reasoner.logic.knowledge import Knowledge
from reasoner.outcomes import Evidence, Outcome, Question, Reason, Via
from reasoner.overrides import override
from reasoner.proving import Hard
from reasoner.settings import Settings
from reasoner.soft.retrieval import Retriever
from reasoner.soft.weighing import Weigher
from reasoner.solving import NOTHING, Solving


def answer(
    question: Question, knowledge: Knowledge, settings: Settings, retriever: Retriever
) -> Outcome:
    evidence = override(question, knowledge)
    if evidence is None:
        hard = (
            NOTHING if question.via is Via.MODEL else Solving(question, knowledge, settings).solve()
        )
        evidence = Weigher(retriever, knowledge, settings).weigh(
            question, _among_choices(question, hard)
        )
    return gate.decide(question, evidence, settings)


def _among_choices(question: Question, hard: Hard) -> Hard:
    """A proof settles a question with choices only if its values pick out one of them."""
    evidence = hard.evidence
    if not question.choices or not evidence.values:
        return hard
    values = set(map(fold, evidence.values))
    fitting = [
        c
        for c in question.choices
        if fold(c) in values or (fold(c.partition(" ")[2]) in values and _is_bare(c))
    ]
    if len(fitting) == 1:
        return replace(hard, evidence=replace(evidence, values=(fitting[0],)))
    return Hard(Evidence(obstacle=evidence.obstacle or Reason.UNKNOWN, reading=evidence.reading))


def _is_bare(choice: str) -> bool:
    """Whether a choice's first word is only the "in" of "in the cabinet"."""
    return choice.split()[0].lower() in ("in", "at", "on")
