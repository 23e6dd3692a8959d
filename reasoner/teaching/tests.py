"""Corrections and confirmations as standing tests."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from artifact_bank.artifacts import TESTS, Artifact
from artifact_bank.readings import Confirmation, Correction
from artifact_bank.snapshot import Snapshot
from artifact_bank.terms import fold
from reasoner.outcomes import Answered, Outcome, Question
from reasoner.overrides import key
from reasoner.proving import listed
from reasoner.teaching.answers import same_values


@dataclass(frozen=True)
class StandingTest:
    artifact: Artifact
    reading: Correction | Confirmation

    @classmethod
    def of(cls, artifact: Artifact | None) -> StandingTest | None:
        reading = artifact and artifact.reading
        is_test = artifact and isinstance(reading, Correction | Confirmation)
        return cls(artifact, reading) if is_test else None  # type: ignore[arg-type]

    @property
    def id(self) -> int:
        return self.artifact.id

    @property
    def on(self) -> date | None:
        return self.reading.on if isinstance(self.reading, Confirmation) else None

    @property
    def is_pinned(self) -> bool:
        """Whether it fixes its own question's reading or answer."""
        correction = self.reading
        return isinstance(correction, Correction) and bool(correction.shape or correction.overrides)

    @property
    def expected(self) -> str:
        wrong = self._wrong
        return f"anything but {listed(wrong)}" if wrong else said(self.reading.answers, None)

    def question(self, today: date) -> Question:
        author = self.artifact.origin.author
        return Question(self.reading.question, author, self.on or today, self.reading.choices)

    def holds(self, outcome: Outcome) -> bool:
        """A correction that gave only a reading expects no answer in particular."""
        is_answered = isinstance(outcome, Answered)
        if self._wrong:
            return not (is_answered and same_values(outcome.values, self._wrong))
        if isinstance(self.reading, Correction) and not self.reading.answers:
            return True
        return is_answered and same_values(outcome.values, self.reading.answers)

    def is_current(self, bank: Snapshot) -> bool:
        """Of the tests of one question, the most trusted counts, and then the newest."""
        rivals = tests_of(self.reading.question, self.reading.choices, self.on, bank)
        return max(rivals, key=lambda test: (test.artifact.origin.trust, test.id)).id == self.id

    @property
    def _wrong(self) -> tuple[str, ...]:
        return self.reading.wrong if isinstance(self.reading, Confirmation) else ()


def said(values: Sequence[str], reason: str | None) -> str:
    """An outcome in a few words."""
    return f"no answer ({reason})" if reason else listed(values) or "none"


def tests_of(
    text: str, choices: Sequence[str], on: date | None, bank: Snapshot
) -> list[StandingTest]:
    tests = filter(None, map(StandingTest.of, bank.with_text(key(text))))
    offered = set(map(fold, choices))
    return [t for t in tests if t.on == on and set(map(fold, t.reading.choices)) == offered]


def all_tests(bank: Snapshot) -> list[StandingTest]:
    found = (StandingTest.of(artifact) for kind in TESTS for artifact in bank.artifacts(kind))
    return sorted(filter(None, found), key=lambda test: test.id)
