"""Has the model answer from passages, and keeps what the passages bear out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from artifact_bank.terms import fold
from reasoner.english import words
from reasoner.english.mentions import asks_yes_or_no, content_words, covers, shared_words
from reasoner.english.statements import statement, subject_of
from reasoner.english.tokens import tokenize
from reasoner.logic.prover import NO, YES
from reasoner.models import LanguageModel
from reasoner.outcomes import Question
from reasoner.soft import prompts
from reasoner.soft.passages import Passage, context
from reasoner.soft.prompts import Candidate
from reasoner.soft.proposals import may_show
from reasoner.soft.support import Support, is_literal, is_of_kinds, support

# What a passage must hold of a question's words to be speaking of the same matter.
_SAME_MATTER = 0.6
_PLAINLY = 0.8
_LIKELY, _SETTLED = 0.7, 0.75
_WORTH_A_LOOK, _ABOUT = 0.6, 0.5
_SUREST = 0.98
_SHOWN_AGAIN = 6


@dataclass(frozen=True)
class Reply:
    """Without `support`, the value is the model's own. `rival` is another that has support too."""

    value: str
    confidence: float
    support: Support | None = None
    rival: "Reply | None" = None
    echoes: tuple[Passage, ...] = ()
    """Other passages that would each be support enough, and so must go too for it to change."""
    help: Support | None = None
    """Passages that do not imply a choice, but are about it and made the model surer of it."""
    unaided: float | None = None
    """The model's confidence in it without any passage."""


@dataclass(frozen=True)
class Reading:
    """The model sees the passages that are `shown`. A rival may be among the `spare` ones."""

    model: LanguageModel
    question: Question
    shown: Sequence[Passage]
    spare: Sequence[Passage] = ()
    nearness: Callable[[str, Sequence[Passage]], Sequence[float]] | None = None

    def replies(self) -> list[Reply]:
        """The one that the passages bear out or else the model's own, from best to worst."""
        found = self._candidates(self.shown)
        if self.question.choices and found[0].likelihood < _SETTLED:
            found = self._reconsidered(found)
        if reply := self._borne_out(found):
            return [replace(reply, rival=self._rival(reply, found), echoes=self._echoes(reply))]
        own = [Reply(candidate.value, candidate.likelihood) for candidate in found]
        return [self._helped(own[0]), *own[1:]] if self.question.choices else own

    def _helped(self, reply: Reply) -> Reply:
        """Common sense may bridge a gap that the judge cannot, if the passages were needed."""
        text, passages = self.question.text, [*self.shown, *self.spare]
        if reply.confidence < _WORTH_A_LOOK or not (self.shown and self.nearness):
            return reply
        cosines = self.nearness(f"{text} {reply.value}", passages)
        near = [p for p, cosine in zip(passages, cosines, strict=True) if cosine >= _ABOUT]
        read = tuple(passage for passage in near if passage in self.shown)
        if not is_of_kinds(text, read) or not may_show(read, text, reply.value):
            return reply
        unaided = next(c.likelihood for c in self._candidates(()) if c.value == reply.value)
        if unaided >= reply.confidence:
            return replace(reply, unaided=unaided)
        help = Support(statement(text, reply.value), read, reply.confidence)
        echoes = tuple(passage for passage in near if passage not in read)
        return replace(reply, help=help, unaided=unaided, echoes=echoes)

    @property
    def _is_open(self) -> bool:
        return not self.question.choices and not asks_yes_or_no(self.question.text)

    def _candidates(self, passages: Sequence[Passage]) -> list[Candidate]:
        question = self.question
        return prompts.candidates(self.model, context(passages), question.text, question.choices)

    def _reconsidered(self, first: list[Candidate]) -> list[Candidate]:
        """Reads again with more passages, and with the best alone, each in a new order of choices.

        A small model is swayed by a stray passage and by where a choice stands.
        """
        text, choices = self.question.text, self.question.choices
        middle = len(choices) // 2
        views = (
            ([*self.shown, *self.spare][:_SHOWN_AGAIN][::-1], choices[::-1]),
            (self.shown[:1], choices[middle:] + choices[:middle]),
        )
        again = (
            prompts.candidates(self.model, context(seen), text, order) for seen, order in views
        )
        return prompts.pooled(first, *again)

    def _borne_out(self, found: list[Candidate]) -> Reply | None:
        if not found:
            return None
        best, *others = found
        if reply := self._checked(best, self.shown):
            return reply
        # What was taught beats what the model believes.
        is_own = not self.question.choices or not self._is_quoted(best.value, self.shown)
        plain = (self._plainly(other, self.shown) for other in others if is_own)
        return next(filter(None, plain), None)

    def _checked(self, candidate: Candidate, passages: Sequence[Passage]) -> Reply | None:
        if self._is_open and not self._is_quoted(candidate.value, passages):
            return None
        is_choice, is_likely = bool(self.question.choices), candidate.likelihood >= _LIKELY
        model = self.model if is_likely or not is_choice else None
        text, was_chosen = self.question.text, is_choice and is_likely
        found = support(text, candidate.value, passages, model, was_chosen=was_chosen)
        return self._reply(candidate, found) if found else None

    def _plainly(self, candidate: Candidate, passages: Sequence[Passage]) -> Reply | None:
        """The reply, if one passage gives it in much the question's own words."""
        for passage in passages:
            if self._is_plain(candidate.value, passage.evidence):
                found = support(self.question.text, candidate.value, [passage], self.model)
                if found and found.strength >= _PLAINLY:
                    return self._reply(replace(candidate, likelihood=0.5), found)
        return None

    def _is_plain(self, value: str, text: str) -> bool:
        asked = set(content_words(self.question.text))
        is_named = value in (YES, NO) or covers(text, content_words(value))
        return is_named and len(shared_words(text, asked)) >= _SAME_MATTER * len(asked)

    def _reply(self, candidate: Candidate, found: Support) -> Reply:
        """A check that passes takes away part of the reader's doubt, if the words are there too."""
        is_plain = self._is_plain(candidate.value, context(found.passages))
        relief = found.strength * (0.75 if is_plain or not self.question.choices else 0)
        confidence = 1 - (1 - candidate.likelihood) * (1 - relief)
        return Reply(candidate.value, min(confidence, 0.5 + found.strength / 2, _SUREST), found)

    def _is_quoted(self, answer: str, passages: Sequence[Passage]) -> bool:
        """A short answer stands in a passage, and is more than the question's own words."""
        said = content_words(answer)
        is_news = not said or not covers(self.question.text, said)
        return is_news and any(
            covers(p.evidence, said) if said else fold(answer) in fold(p.evidence) for p in passages
        )

    def _echoes(self, reply: Reply) -> tuple[Passage, ...]:
        assert reply.support
        said, question = set(content_words(reply.support.claim)), self.question
        # Beside a passage with all the question's words, one with only half is of another case.
        asked = content_words(question.text)
        too_few = len(asked) / 2 if is_literal(question.text, reply.support.passages) else -1
        model = self.model if question.choices else None
        return tuple(
            passage
            for passage in (*self.shown, *self.spare)
            if passage not in reply.support.passages
            and len(shared_words(passage.evidence, asked)) > too_few
            and 3 * len(shared_words(passage.evidence, said)) >= len(said)
            and support(question.text, reply.value, [passage], model, was_chosen=bool(model))
        )

    def _rival(self, reply: Reply, found: list[Candidate]) -> Reply | None:
        assert reply.support
        used, asked = reply.support.passages, content_words(self.question.text)
        for own in used:
            matter = shared_words(own.evidence, asked)
            subject = [*shared_words(own.evidence, content_words(subject_of(self.question.text)))]
            others = [
                passage
                for passage in (*self.shown, *self.spare)
                if passage not in used
                and covers(passage.evidence, subject)
                and len(shared_words(passage.evidence, matter)) > _SAME_MATTER * len(matter)
            ]
            rest = [passage for passage in used if passage is not own]
            if rival := others and self._other_reply(reply, found, [*others[:2], *rest]):
                return rival
        return None

    def _other_reply(
        self, reply: Reply, found: list[Candidate], passages: list[Passage]
    ) -> Reply | None:
        if self._is_open:
            found = self._candidates(passages)
        check = self._checked if self._is_open else self._plainly
        others = (c for c in found if not is_same(self.question, c.value, reply.value))
        return next(filter(None, (check(other, passages) for other in others)), None)


def is_same(question: Question, first: str, second: str) -> bool:
    """Short answers may differ in length, as "room 4" and "in room 4, upstairs" do."""
    if question.choices or asks_yes_or_no(question.text):
        return first == second
    one, other = sorted(map(_telling_words, (first, second)), key=len)
    return one <= other


def _telling_words(answer: str) -> set[str]:
    """ "Under" and the "A" of "Room A" tell two answers apart, but an article does not."""
    *start, last = [words.singular(fold(token.text)) for token in tokenize(answer)] or [""]
    return {word for word in start if word not in ("a", "an", "the", "in", "on", "at")} | {last}
