"""Scores outcomes against cases with known answers."""

import json
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from artifact_bank.errors import ReasonerError
from reasoner.files.texts import read_text
from reasoner.outcomes import Answered, Outcome
from reasoner.teaching.answers import comparable, same_values


@dataclass(frozen=True)
class Case:
    """No `answers` means that the right outcome is to abstain."""

    ask: str
    answers: tuple[str, ...]
    id: str = ""
    kind: str = ""
    choices: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Theory:
    """Cases with the lessons of a bank of their own, if they have one."""

    cases: tuple[Case, ...]
    teach: tuple[str, ...] = ()
    closed_world: bool = False


@dataclass(frozen=True)
class Trial:
    case: Case
    outcome: Outcome
    seconds: float

    @property
    def answered(self) -> bool:
        return isinstance(self.outcome, Answered) and bool(self.outcome.values)

    @property
    def right(self) -> bool:
        return self._is_right(self.outcome.values)

    @property
    def right_or_guessed(self) -> bool:
        return self._is_right(
            self.outcome.values or (self.outcome.guess if self.case.answers else ())
        )

    @property
    def guessed_right(self) -> bool:
        return bool(self.outcome.guess) and self._is_right(self.outcome.guess)

    @property
    def exact(self) -> bool:
        return same_values(self.outcome.values, self.case.answers)

    @property
    def exact_or_guessed(self) -> bool:
        guess = self.outcome.guess if self.case.answers else ()
        return same_values(self.outcome.values or guess, self.case.answers)

    def _is_right(self, values: Sequence[str]) -> bool:
        accepted = map(comparable, self.case.answers + self.case.aliases)
        return comparable(values[0]) in accepted if values else not self.case.answers


@dataclass(frozen=True)
class Figures:
    """Shares of the cases. A case is right by its first value, or by abstaining if it has no
    answer.
    """

    cases: int
    accuracy: float
    accuracy_with_guesses: float
    exact: float
    coverage: float | None
    """Of the cases that have an answer, those that got one."""
    precision: float | None
    """Of the answers given, those that were right."""
    median_ms: float
    p95_ms: float

    @classmethod
    def of(cls, trials: Sequence[Trial]) -> "Figures":
        times = sorted(trial.seconds * 1000 for trial in trials)
        return cls(
            len(trials),
            _share([trial.right for trial in trials]) or 0.0,
            _share([trial.right_or_guessed for trial in trials]) or 0.0,
            _share([trial.exact for trial in trials]) or 0.0,
            _share([trial.answered for trial in trials if trial.case.answers]),
            _share([trial.right for trial in trials if trial.answered]),
            round(statistics.median(times), 2),
            round(times[int(0.95 * len(times))], 2),
        )


@dataclass(frozen=True)
class Evaluation:
    trials: tuple[Trial, ...]

    @property
    def overall(self) -> Figures:
        return Figures.of(self.trials)

    @property
    def by_kind(self) -> dict[str, Figures]:
        groups = defaultdict(list)
        for trial in self.trials:
            groups[trial.case.kind].append(trial)
        return {kind: Figures.of(groups[kind]) for kind in sorted(groups) if kind}

    def to_dict(self) -> dict[str, Any]:
        wrong = [
            trial.case.id or trial.case.ask
            for trial in self.trials
            if trial.answered and not trial.right
        ]
        kinds = {kind: asdict(figures) for kind, figures in self.by_kind.items()}
        return asdict(self.overall) | {"by_kind": kinds, "wrong": wrong}


def read_cases(path: Path) -> list[Theory]:
    if not (theories := list(_theories(path))):
        raise ReasonerError(f"{path}: there are no cases in it. Write one JSON object a line.")
    return theories


def _theories(path: Path) -> Iterator[Theory]:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            cases = tuple(map(_case, record.get("questions") or [record]))
            yield Theory(cases, _texts(record.get("teach", [])), bool(record.get("closed_world")))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            problem = f"{error} is missing" if isinstance(error, KeyError) else str(error)
            raise ReasonerError(
                f"{path}, line {number}: {problem}. Write each case like "
                f'{{"ask": "Is Bo tall?", "answers": ["yes"]}}.'
            ) from error


def _case(record: dict[str, Any]) -> Case:
    [ask] = _texts([record["ask"]])
    lists = (_texts(record.get(key) or []) for key in ("choices", "aliases"))
    return Case(
        ask,
        _texts(record["answers"]),
        str(record.get("id", "")),
        str(record.get("kind", "")),
        *lists,
    )


def _texts(values: object) -> tuple[str, ...]:
    if not isinstance(values, list) or not all(
        type(v) in (str, int, float) and str(v).strip() for v in values
    ):
        raise TypeError(f"{json.dumps(values)} is not a list of texts")
    return tuple(map(str, values))


def _share(hits: Sequence[bool]) -> float | None:
    return round(sum(hits) / len(hits), 4) if hits else None
