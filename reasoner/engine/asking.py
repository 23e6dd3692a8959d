"""The methods that ask."""

from __future__ import annotations

import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import partialmethod
from pathlib import Path
from typing import TYPE_CHECKING

from artifact_bank.artifacts import ArtifactKind
from artifact_bank.errors import ReasonerError
from artifact_bank.log import Asked
from artifact_bank.supposing import Supposed
from reasoner.answering import Answering
from reasoner.engine.core import Core, checked, stored
from reasoner.logic.knowledge import Knowledge
from reasoner.outcomes import Answered, Deferred, Outcome, Question, Reason, Via
from reasoner.progress import shown

if TYPE_CHECKING:
    from reasoner.evaluation import Evaluation, Theory, Trial
    from reasoner.soft.consistency import Belief

# The asker has to say which namesake is meant, and no person's answer lifts a limit.
_FOR_EXPERTS = (Reason.UNKNOWN, Reason.UNSURE, Reason.CONFLICT)
_RANDOM = random.Random()


class Asking(Core):
    def ask(
        self,
        question: str,
        *,
        choices: Sequence[str] = (),
        assume: Sequence[str] = (),
        without: Sequence[int] = (),
        on: date | str | None = None,
        via: str | None = None,
        guess: bool = False,
        logic: bool = False,
        missing: str | None = None,
        whole: bool = False,
    ) -> Outcome:
        """Answers, abstains or defers. `missing` asks why a value is not among the answers."""
        asked = replace(
            self._question(question, choices, on),
            via=Via.PROOF if logic else _via(via),
            guess=guess,
            logic=logic,
            missing=missing,
            whole=whole,
        )
        with self._answering() as answering:
            knowledge = answering.knowledge
            if assume or without:
                supposed = self._supposing(knowledge, asked, assume, without)
                return replace(answering, knowledge=supposed).answer(asked)
            outcome = answering.answer(asked)
            is_staffed = knowledge.kept(_is_staffed)
        if not (logic or on or via):
            outcome = self._referred(asked, outcome, answering, is_staffed=is_staffed)
        if not (logic or on):
            self._bank.log(
                _logged(asked, outcome), knowledge.bank.revision, answering.settings.log_limit
            )
        return outcome

    explain = partialmethod(ask, whole=True)

    def beliefs(self, *questions: str) -> tuple[Belief, ...]:
        """The model's answers to yes/no questions, made consistent with all that was taught.

        After them come any others that the constraints brought in.
        """
        asked = [self._question(text, ()) for text in dict.fromkeys(questions or [""])]
        with self._answering() as answering:
            return tuple(answering.beliefs(asked))

    def eval(
        self, cases: str | Path, *, via: str | None = None, limit: int | None = None
    ) -> Evaluation:
        """Scores the bank on a file of cases. A case with lessons of its own gets a fresh bank."""
        from reasoner.evaluation import Evaluation, read_cases

        theories = read_cases(Path(cases))[:limit]
        return Evaluation(
            tuple(
                trial
                for theory in shown(theories, "Asking")
                for trial in self._try(theory, _via(via))
            )
        )

    def _referred(
        self, question: Question, outcome: Outcome, answering: Answering, *, is_staffed: bool
    ) -> Outcome:
        """Gives an expert what the gate rejects, and a random share of what it lets through."""
        knowledge, settings = answering.knowledge, answering.settings
        if isinstance(outcome, Answered):
            is_due = not question.whole and _RANDOM.random() < settings.review
        else:
            is_due = is_staffed and outcome.reason in _FOR_EXPERTS
        if not is_due:
            return outcome
        from reasoner.experts.desk import Desk

        try:
            with (
                self._bank.reading()
                if question.whole
                else self._bank.filing(knowledge.bank.revision)
            ):
                return Desk(knowledge, settings, question.on).refer(question, outcome)
        except ReasonerError as error:
            return replace(outcome, warning=f"No ticket could be opened. {error}")

    def _try(self, theory: Theory, via: Via | None) -> Iterator[Trial]:
        """Cases are not logged, since nobody is waiting for their answers."""
        from reasoner.engine import Reasoner
        from reasoner.evaluation import Trial

        if theory.teach:
            world = {"world": "closed" if theory.closed_world else "open"}
            with self._reading() as (_, settings):
                policy = settings.unsampled_policy
                copied = settings.to_dict() | world | {"approval": 0, "policy": policy}
            with Reasoner.open(author=self.author) as own:
                own.configure(**copied)
                own.teach(*theory.teach)
                yield from own._try(replace(theory, teach=()), via)
            return
        for case in theory.cases:
            started = time.perf_counter()
            with self._answering() as answering:
                outcome = answering.answer(replace(self._question(case.ask, case.choices), via=via))
            yield Trial(case, outcome, time.perf_counter() - started)

    def _supposing(
        self,
        knowledge: Knowledge,
        question: Question,
        assume: Sequence[str],
        without: Sequence[int],
    ) -> Knowledge:
        from reasoner.english.reader import Reader
        from reasoner.teaching.lessons import read_paragraph

        supposed = Supposed(knowledge.bank, (), [stored(knowledge.bank, id).id for id in without])
        reader = Reader(knowledge, self.author, question.on)
        for text in checked(assume, "assumption"):
            for lesson in read_paragraph(text, reader):
                supposed.assume(lesson.drafts)
                reader.knowledge = knowledge.within(supposed)
        return knowledge.within(supposed)


def _is_staffed(knowledge: Knowledge) -> bool:
    return knowledge.bank.has(ArtifactKind.EXPERT)


def _via(name: str | None) -> Via | None:
    if name not in (None, *Via):
        raise ReasonerError(f'via: "{name}" will not do. Give proof or model.')
    return Via(name) if name else None


def _logged(question: Question, outcome: Outcome) -> Asked:
    return Asked(
        datetime.now(UTC).isoformat(timespec="seconds"),
        question.speaker,
        question.text,
        question.choices,
        outcome.values or outcome.guess,
        outcome.reason,
        outcome.basis,
        outcome.confidence,
        outcome.cites,
        outcome.needs if outcome.reason else (),
        outcome.ticket if isinstance(outcome, Deferred) else None,
    )
