"""Answers from a passage in another language, which the judge and perhaps the model cannot read.

A multilingual encoder stands in for both: it finds the passage, picks a choice and sees a "not".
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from artifact_bank.terms import fold
from reasoner import models
from reasoner.english.mentions import asks_yes_or_no, is_english, proper_words
from reasoner.english.tokens import tokenize
from reasoner.logic.prover import NO, YES
from reasoner.outcomes import Question
from reasoner.settings import DEFAULT_ENCODER, Settings
from reasoner.soft import prompts
from reasoner.soft.lookalikes import is_about_lookalike
from reasoner.soft.passages import Passage
from reasoner.soft.reading import Reply
from reasoner.soft.support import Support

if TYPE_CHECKING:
    from artifact_bank.index import Vectors

_NEAR, _VERY_NEAR = 0.55, 0.68
_SAME_WORDS = 0.5
_RIVAL_GAP = 0.08
_CHOICE_GAP = 0.04
_DENIED = 0.17
_CONFIDENCE = 0.85
# The encoder puts a denial in any language on the same side of its affirmation as these.
_DENIALS = {
    "It is there.": "It is not there.",
    "The thing is in the room.": "The thing is not in the room.",
    "He can do it.": "He cannot do it.",
    "They have one.": "They do not have one.",
    "This is allowed.": "This is not allowed.",
    "She went.": "She never went.",
}


def is_foreign(question: Question, passages: Sequence[Passage]) -> bool:
    return bool(passages) and not (is_english(question.text) and is_english(passages[0].text))


@dataclass(frozen=True)
class ForeignReading:
    question: Question
    settings: Settings

    def reply(self, passages: Sequence[Passage]) -> Reply | None:
        near = [passage for passage in passages if self._bears_on(passage)]
        if not near or not (reply := self._from(near[0])):
            return None
        close = (p for p in near[1:3] if p.score >= near[0].score - _RIVAL_GAP)
        rivals = (r for r in map(self._from, close) if r and self._differ(r, reply))
        return Reply(reply.value, reply.confidence, reply.support, next(rivals, None))

    def _bears_on(self, passage: Passage) -> bool:
        asked, text = self.question.text, passage.text
        own = _letter_pairs(asked)
        is_alike = len(own & _letter_pairs(text)) >= _SAME_WORDS * len(own)
        if not is_alike and self.settings.encoder == DEFAULT_ENCODER:
            return False
        return passage.score >= _NEAR and not _names_another(text, asked, is_alike)

    def _from(self, passage: Passage) -> Reply | None:
        value = self._chosen(passage) if self.question.choices else self._stated(passage)
        if not value:
            return None
        # A whole note is only an answer if it is all but the question itself.
        is_loose = value == passage.text and passage.score < _VERY_NEAR
        confidence = passage.score if is_loose else _CONFIDENCE
        claim = f"{self.question.text} {value}"
        return Reply(value, confidence, Support(claim, (passage,), confidence))

    def _chosen(self, passage: Passage) -> str | None:
        choices = self.question.choices
        if len(named := [c for c in choices if fold(c) in fold(passage.text)]) != 1:
            text, *each = self._encode(
                [passage.text, *(f"{self.question.text} {c}" for c in choices)]
            )
            ranked = sorted(
                zip((float(v @ text) for v in each), choices, strict=True), reverse=True
            )
            is_clear = len(ranked) > 1 and ranked[0][0] - ranked[1][0] >= _CHOICE_GAP
            named = [ranked[0][1]] * is_clear
        is_sound = named and not self._denies(passage.text, f"{self.question.text} {named[0]}")
        return named[0] if is_sound else None

    def _stated(self, passage: Passage) -> str:
        """The words that the model picks out or, if it cannot, the whole passage."""
        asked, model = self.question.text, models.language_model(self.settings.model)
        if not model.can_read(f"{passage.text} {asked}") or asks_yes_or_no(asked):
            return passage.text
        found = prompts.candidates(model, passage.evidence, asked)
        words = fold(found[0].value) if found else ""
        is_quoted = (
            words in fold(passage.text) and words not in (YES, NO) and words not in fold(asked)
        )
        is_sound = is_quoted and not self._denies(passage.text, f"{asked} {words}")
        return found[0].value if is_sound else passage.text

    def _differ(self, first: Reply, second: Reply) -> bool:
        one, other = fold(first.value), fold(second.value)
        return one not in other and other not in one

    def _denies(self, text: str, claim: str) -> bool:
        sides = (
            models.word_vectors(self.settings.encoder, list(s))
            for s in zip(*_DENIALS.items(), strict=True)
        )
        affirmed, denied = (vectors.mean(axis=0) for vectors in sides)
        direction = denied - affirmed
        said, claimed = self._encode([text, claim])
        return bool(abs((said - claimed) @ direction) >= _DENIED * (direction @ direction) ** 0.5)

    def _encode(self, texts: Sequence[str]) -> Vectors:
        return models.encoder(self.settings.encoder).encode(texts)


def _letter_pairs(text: str) -> set[tuple[str, str]]:
    """Words cannot be compared in scripts without spaces, or across their endings."""
    return {pair for pair in pairwise(fold(text)) if all(map(str.isalnum, pair))}


def _names_another(text: str, question: str, is_same_language: bool) -> bool:
    """Whether it lacks a code or a number of the question, or has one name for another."""
    if not _codes(question) <= _codes(text):
        return True
    opener = fold(tokenize(question)[0].text)
    missing = [n for n in proper_words(question) if n != opener and n not in fold(text)]
    others = [name for name in proper_words(text) if name not in fold(question)]
    return bool(missing and others) and (is_same_language or is_about_lookalike(text, question))


def _codes(text: str) -> set[str]:
    return set(re.findall(r"[a-z-]*[0-9]+", fold(text)))
