"""Lets the model answer from its own beliefs, and shows them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from reasoner.confidence import Route
from reasoner.english.statements import statement
from reasoner.logic.prover import NO, YES
from reasoner.outcomes import Basis, Evidence, Question, Reason, Step
from reasoner.proving import PROOF_CONFIDENCE
from reasoner.soft.beliefs import Believer
from reasoner.soft.passages import Passage, cited
from reasoner.soft.premises import Explainer
from reasoner.soft.reading import Reply
from reasoner.soft.texts import Retrieved, Texts
from reasoner.soft.witnesses import Witnesses, denied


@dataclass(frozen=True)
class Guesser:
    texts: Texts
    witnesses: Witnesses
    believer: Believer

    def guess(self, question: Question, replies: Sequence[Reply], retrieved: Retrieved) -> Evidence:
        """`replies` are the model's own, from best to worst."""
        if not question.choices and self.believer.is_constrained(question.text):
            held, *_ = self.believer.weigh([question.text])
            return _evidence(held.value, held.rationale)
        own = self.texts.replies(question, Retrieved(())) if retrieved.shown else replies
        # Passages that do not bear an answer out can still mislead, so they count only as premises.
        if replies and [reply.value for reply in own[:1]] != [replies[0].value]:
            found = self._first_unrejected(question, replies[:1])
            if found.cites and not found.obstacle:
                return found
        return self._first_unrejected(question, own)

    def _first_unrejected(self, question: Question, replies: Sequence[Reply]) -> Evidence:
        rejected: list[Step] = []
        for reply in replies:
            claim = statement(question.text, reply.value)
            if rejection := self.witnesses.rejection(claim):
                rejected.append(rejection)
            elif rejected and {other.value for other in replies} == {YES, NO}:
                return _evidence(reply.value, denied(claim, rejected[0]))
            else:
                left = (
                    sum(other.confidence for other in replies[len(rejected) :]) if rejected else 1
                )
                step = self._explained(question, claim, reply.confidence / left)
                return _evidence(reply.value, replace(step, because=(*step.because, *rejected)))
        said = "The model has no answer" + " but what was rejected" * bool(rejected) + "."
        return Evidence(obstacle=Reason.UNKNOWN, rationale=Step(said, because=tuple(rejected)))

    def _explained(self, question: Question, claim: str, credence: float) -> Step:
        def retrieve(text: str) -> Sequence[Passage]:
            return self.texts.retrieve(replace(question, text=text, choices=(), via=None)).shown

        return Explainer(self.witnesses, retrieve).explain(claim, credence)


def _evidence(value: str, rationale: Step) -> Evidence:
    return Evidence(
        values=(value,),
        confidence=rationale.confidence or PROOF_CONFIDENCE,
        basis=Basis.MODEL,
        route=Route.MODEL,
        cites=cited(rationale),
        rationale=rationale,
    )
