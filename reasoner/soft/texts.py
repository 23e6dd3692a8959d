"""Answers a question from retrieved text."""

from collections.abc import Sequence
from dataclasses import dataclass

from artifact_bank.artifacts import ArtifactKind
from artifact_bank.readings import Rejection
from artifact_bank.terms import fold
from reasoner import models
from reasoner.english.mentions import (
    asks_yes_or_no,
    content_words,
    covers,
    has_condition,
    is_english,
    shared_words,
)
from reasoner.logic.contests import outranking
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget
from reasoner.outcomes import Question, Step, Via
from reasoner.settings import Settings
from reasoner.soft.foreign import ForeignReading, is_foreign
from reasoner.soft.lookalikes import is_about_lookalike
from reasoner.soft.passages import RETRIEVED, Passage, context
from reasoner.soft.reading import Reading, Reply
from reasoner.soft.retrieval import Retriever
from reasoner.soft.witnesses import Witnesses

RELEVANT = 0.35

_SHOWN, _SHOWN_ON_REQUEST, _SPARE = 3, 6, 5


@dataclass(frozen=True)
class Retrieved:
    shown: Sequence[Passage]
    spare: Sequence[Passage] = ()

    def asides(self, used: Sequence[int] = ()) -> tuple[Step, ...]:
        return tuple(p.step(RETRIEVED) for p in self.shown if p.artifact.id not in used)


@dataclass(frozen=True)
class Texts:
    retriever: Retriever
    knowledge: Knowledge
    settings: Settings

    def retrieve(self, question: Question) -> Retrieved:
        """What is in force, and not about a look-alike. The model is shown the best few."""
        text, encoder = question.text, self.settings.encoder
        found = self.retriever.retrieve(text, self.knowledge, encoder, question.choices)
        if watch := self.knowledge.watch:
            watch.is_read = True
            watch.is_dated |= any(passage.artifact.period for passage in found)
        count = _SHOWN_ON_REQUEST if question.via is Via.MODEL and not question.choices else _SHOWN
        passages = self._admitted(found, question, count + _SPARE)
        if not question.via and not question.choices:
            best = max((passage.score for passage in passages), default=0)
            passages = [
                p for p in passages if best >= RELEVANT and p.score >= min(RELEVANT, best / 2)
            ]
        if whole := [passage for passage in passages[:count] if _holds_all(passage, question)]:
            return Retrieved(whole, [passage for passage in passages if passage not in whole])
        shown, spare = passages[:count], passages[count:]
        if shown and shown[0].score >= RELEVANT:
            further = self.retriever.hop(text, shown[0], self.knowledge, encoder)
            seen = {passage.text for passage in shown}
            shown += [p for p in self._admitted(further, question, 1) if p.text not in seen]
        return Retrieved(shown, spare)

    def replies(self, question: Question, retrieved: Retrieved) -> list[Reply]:
        shown = retrieved.shown
        if is_foreign(question, shown):
            if reply := ForeignReading(question, self.settings).reply(shown):
                return [reply]
            shown = [p for p in shown if is_english(p.text) and is_english(question.text)]
            if not shown and not question.choices and not question.guess:
                return []
        model = models.language_model(self.settings.model)
        replies = Reading(model, question, shown, retrieved.spare, self._nearness).replies()
        return [self._unless_rejected(reply, question) for reply in replies]

    def _nearness(self, text: str, passages: Sequence[Passage]) -> list[float]:
        own, *others = models.encoder(self.settings.encoder).encode(
            [text, *(p.text for p in passages)]
        )
        return [float(own @ other) for other in others]

    def _unless_rejected(self, reply: Reply, question: Question) -> Reply:
        """A step from a kind to a member has no support if a person rejected that it is one."""
        if not (support := reply.support or reply.help):
            return reply
        claim, text = support.claim, context(support.passages)
        member = [word for word in content_words(claim) if not covers(text, [word])]
        kind = [word for word in content_words(text) if not covers(claim, [word])]
        witnesses = Witnesses(self.knowledge, self.settings, question.on)
        rejections = witnesses.rejections(claim) if member else ()
        beliefs = (r.belief for a in rejections if isinstance(r := a.reading, Rejection))
        is_cut = any(shared_words(said, member) and shared_words(said, kind) for said in beliefs)
        return Reply(reply.value, 0.5) if is_cut else reply

    def _admitted(self, found: list[Passage], question: Question, count: int) -> list[Passage]:
        budget, is_read = Budget.of(self.settings), is_english(question.text)
        passages: dict[str, Passage] = {}
        for passage in found:
            if len(passages) == count:
                break
            is_other = is_read and is_about_lookalike(passage.text, question.text)
            if is_other or not passage.artifact.holds_on(question.on):
                continue
            if not outranking(passage.artifact, self.knowledge, budget, question.on):
                passages.setdefault(passage.text, passage)
        return list(passages.values())


def _holds_all(passage: Passage, question: Question) -> bool:
    """Beside a note that has the whole question and an answer, the rest would only cost time."""
    asked, text = content_words(question.text), passage.text
    if passage.artifact.kind is not ArtifactKind.NOTE or len(asked) < 2 or not covers(text, asked):
        return False
    if question.choices:
        return any(fold(choice) in fold(text) for choice in question.choices)
    return not (asks_yes_or_no(question.text) and has_condition(text))
