"""The one way from a question to its outcome: read, solve, weigh, gate."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from artifact_bank.artifacts import ArtifactKind
from artifact_bank.errors import ReasonerError
from artifact_bank.snapshot import Snapshot
from reasoner.confidence import Route
from reasoner.english.inflector import inflect
from reasoner.english.periods import asked_on
from reasoner.gate import Gate, candidate
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import LimitReached
from reasoner.logic.prover import NO, YES
from reasoner.outcomes import Basis, Evidence, Outcome, Question, Reason, Step, Via
from reasoner.overrides import outranked, override, overriding, vouched
from reasoner.proving import PROOF_CONFIDENCE, Hard, stopped
from reasoner.rationale import wording_steps
from reasoner.settings import Settings
from reasoner.soft.exceptions import is_beyond_notes
from reasoner.solving import NOTHING, Solving

# The rest of the soft room is imported when it is needed, which a one-shot proof would notice.
if TYPE_CHECKING:
    from reasoner.soft.consistency import Belief
    from reasoner.soft.retrieval import Retriever


def knowledge_of(snapshot: Snapshot, settings: Settings) -> Knowledge:
    return Knowledge(snapshot, inflect, closed=settings.world == "closed")


@dataclass(frozen=True)
class Answering:
    knowledge: Knowledge
    settings: Settings
    retriever: Retriever

    def answer(self, question: Question) -> Outcome:
        try:
            evidence = self._evidence(question)
            if evidence.obstacle is Reason.UNKNOWN or _is_nothing(evidence):
                evidence = self._on_its_day(question) or evidence
        except LimitReached as limit:
            evidence = stopped(limit, Evidence()).evidence
        gate = Gate.of(self.knowledge, self.settings)
        outcome = gate.decide(question, evidence)
        best = candidate(evidence) if outcome.reason else None
        if best and (sure := vouched(question, best, self.knowledge)):
            return gate.decide(question, sure)
        return outcome

    def beliefs(self, questions: Sequence[Question]) -> list[Belief]:
        from reasoner.soft.beliefs import Believer
        from reasoner.soft.witnesses import Witnesses

        taught = partial(self._taught, questions[0])
        believer = Believer(Witnesses(self.knowledge, self.settings, questions[0].on), taught)
        try:
            return believer.weigh([question.text for question in questions])
        except LimitReached as limit:
            raise ReasonerError(
                f"The beliefs could not be settled: {limit}. Ask fewer, or raise time_limit."
            ) from limit

    def _evidence(self, question: Question, *, reworded: bool = True) -> Evidence:
        corrected = override(question, self.knowledge)
        if corrected and not self.knowledge.bank.ranks:
            return corrected
        hard = self._solved(question)
        if corrected := corrected or (self._as_corrected(question, hard) if reworded else None):
            is_override = corrected.basis is Basis.CORRECTION
            return (
                is_override and outranked(corrected, hard.evidence, self.knowledge)
            ) or corrected
        evidence = self._beside_notes(question, hard)
        is_open = evidence.obstacle is Reason.UNKNOWN and evidence.values == hard.evidence.values
        if is_open and hard.likely and (likely := hard.likely()):
            hope = self._beside_notes(question, likely)
            return evidence if hope.obstacle else replace(evidence, hope=hope)
        return evidence

    def _beside_notes(self, question: Question, hard: Hard) -> Evidence:
        if is_beyond_notes(question, hard, self.knowledge):
            return hard.evidence
        return self._weighed(question, self._restated(question, hard) or hard)

    def _on_its_day(self, question: Question) -> Evidence | None:
        """ "On 1 May" is the time of an event, unless the other words depend on the day."""
        if question.logic or not (found := asked_on(question.text, self.knowledge, question.on)):
            return None
        text, period, is_plain = found
        days = sorted(filter(None, {period.first, period.last}))
        with self.knowledge.watched() as watch:
            first, *last = [
                self._solved(replace(question, text=text, on=day)).evidence for day in days
            ]
        # What begins or ends within the period has no one answer for it.
        is_steady = all(each.covers(period) or not each.meets(period) for each in watch.periods)
        is_same = all((e.values, e.obstacle) == (first.values, first.obstacle) for e in last)
        if not (is_plain or watch.is_dated) or not (first.reading and is_steady and is_same):
            return None
        when = f"From {days[0]} until {days[-1]}" if last else f"On {days[0]}"
        return replace(first, reading=f"{when}: {first.reading}", query=None, lacking=())

    def _weighed(self, question: Question, hard: Hard) -> Evidence:
        from reasoner.soft.texts import Texts
        from reasoner.soft.weighing import Weigher

        texts = Texts(self.retriever, self.knowledge, self.settings)
        return Weigher(texts, partial(self._taught, question), question.on).weigh(question, hard)

    def _solved(self, question: Question) -> Hard:
        if question.via is Via.MODEL:
            return NOTHING
        return Solving(question, self.knowledge, self.settings).solve().among(question.choices)

    def _restated(self, question: Question, hard: Hard) -> Hard | None:
        """What a strong model's wording of an unread question proves."""
        if question.via or hard.understood or hard.evidence.obstacle is not Reason.UNKNOWN:
            return None
        from reasoner.soft.restating import restated_question

        if not (text := restated_question(question.text, self.knowledge, self.settings)):
            return None
        found = self._solved(replace(question, text=text))
        aside = Step(f'The model restated the question as "{text}"', role="wording")
        return found.resting_on([aside]) if found.understood else None

    def _as_corrected(self, question: Question, hard: Hard) -> Evidence | None:
        """That of a corrected question in other words, so that changes of fact flow through."""
        if question.via or question.logic or not self.knowledge.bank.has(ArtifactKind.CORRECTION):
            return None
        from reasoner.soft.paraphrases import paraphrased

        if not (paraphrase := paraphrased(question, hard, self.knowledge, self.settings)):
            return None
        original = replace(question, text=paraphrase.correction.question)
        if paraphrase.correction.overrides:
            found = overriding(original, paraphrase.artifact)
        else:
            asides = wording_steps([paraphrase.artifact], self.knowledge.things)
            found = self._evidence(original, reworded=False)
            best = candidate(found)
            found = (best and vouched(original, best, self.knowledge)) or found
            found = Hard(found).resting_on(asides).evidence
        if paraphrase.confidence < min(found.confidence, PROOF_CONFIDENCE):
            found = replace(found, confidence=paraphrase.confidence, route=Route.TEXT, signs=())
        return None if found.obstacle is Reason.UNKNOWN else found

    def _taught(self, setting: Question, text: str) -> tuple[bool, Step] | None:
        question = Question(text, setting.speaker, setting.on)
        corrected = override(question, self.knowledge)
        hard = Hard(corrected) if corrected else self._solved(question)
        found = hard.evidence
        is_settled = found.values in ((YES,), (NO,)) and not found.obstacle and not hard.by_absence
        return (found.values == (YES,), found.rationale) if is_settled and found.rationale else None


def _is_nothing(evidence: Evidence) -> bool:
    """What holds of no event today may have held on the day that the question names."""
    return evidence.basis is Basis.PROOF and evidence.values in ((), (NO,), ("0",))
