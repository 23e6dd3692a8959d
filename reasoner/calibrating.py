"""Fits the gate to cases with known answers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from artifact_bank.artifacts import ArtifactKind
from artifact_bank.errors import ReasonerError
from artifact_bank.snapshot import Snapshot
from artifact_bank.terms import fold
from artifact_bank.track import Calibration, Grade, Guarantee
from reasoner.confidence import Route
from reasoner.evaluation import Case, Theory, Trial
from reasoner.gate import Gate
from reasoner.gate.figures import calibration_error
from reasoner.gate.policies import WATCHED
from reasoner.gate.risk import cases_needed, guaranteed, selections
from reasoner.overrides import key
from reasoner.teaching.changes import Change
from reasoner.teaching.teacher import Teacher
from reasoner.teaching.tests import tests_of


@dataclass(frozen=True)
class Calibrated:
    """`coverage` and `precision` are of the cases under the new gate, and the two errors are the
    expected calibration errors before and after. An unreachable risk changes nothing.
    """

    cases: int
    left_out: int
    reachable: bool
    risk: float | None
    delta: float | None
    bound: float | None
    """With a risk, the guaranteed share of wrong answers, or else the best that could be."""
    threshold: float | None = None
    coverage: float | None = None
    precision: float | None = None
    error_before: float | None = None
    error_after: float | None = None
    change: Change = Change()  # noqa: RUF009

    def to_dict(self) -> dict[str, Any]:
        return asdict(replace(self, change=Change())) | {"change": self.change.to_dict()}


def usable(theories: Sequence[Theory], where: str, bank: Snapshot) -> list[Case]:
    """A repeated case, or one that the bank was taught from, would flatter it."""
    if any(theory.teach for theory in theories):
        raise ReasonerError(
            f'{where}: a case with "teach" has a bank of its own, and says nothing of this one. '
            "Leave such cases out, or score them with eval."
        )
    cases = (case for theory in theories for case in theory.cases)
    single = {(key(case.ask), frozenset(map(fold, case.choices))): case for case in cases}
    if fresh := [c for c in single.values() if not tests_of(c.ask, c.choices, None, bank)]:
        return fresh
    raise ReasonerError(f"{where}: every case was corrected or confirmed. Give other questions.")


def grade_of(trial: Trial) -> Grade:
    grade = trial.outcome.grade or Grade(Route.GUESS.value, 0.0, eligible=False)
    is_right = trial.right if trial.outcome.reason is None else trial.guessed_right
    return replace(grade, right=is_right if grade.score else None, drawn=True)


def gathered(grades: Iterable[Grade]) -> tuple[Grade, ...]:
    counts = sorted(Counter(grades).items(), key=lambda pair: (pair[0].route, pair[0].score))
    return tuple(replace(grade, count=count) for grade, count in counts)


def calibrate(
    teacher: Teacher, trials: Sequence[Trial], left_out: int, risk: float | None, delta: float
) -> Calibrated:
    grades = gathered(map(grade_of, trials))
    chosen = None if risk is None else guaranteed(grades, risk, delta)
    bound = round(chosen.bound, 4) if chosen else None
    found = Calibrated(len(trials), left_out, True, risk, risk and delta, bound)
    if risk is not None and chosen is None:
        return _unreachable(found, grades, risk, delta)
    before = _error(grades, teacher)
    guarantee = Guarantee(risk, delta, chosen.score) if risk is not None and chosen else None
    change = keep(teacher, grades, guarantee)
    gate = Gate.of(teacher.knowledge, teacher.settings)
    passed = [g for g in grades if g.eligible and gate.accepts(g.route, g.score)]
    answered = sum(grade.count for grade in passed)
    return replace(
        found,
        threshold=gate.policy.cutoff,
        coverage=round(answered / len(trials), 4),
        precision=round(sum(g.count for g in passed if g.right) / answered, 4) if passed else None,
        error_before=before,
        error_after=_error(grades, teacher),
        change=change,
    )


def keep(teacher: Teacher, grades: tuple[Grade, ...], guarantee: Guarantee | None) -> Change:
    """It takes the place of any earlier calibration, and of that one's guarantee."""
    bank, settings = teacher.knowledge.bank, teacher.settings
    change = teacher.forget(list(bank.artifacts(ArtifactKind.CALIBRATION)))
    watched = tuple(getattr(settings, name) for name in WATCHED)
    change += teacher.state([Calibration(grades, bank.history.size(), watched, guarantee)])
    if guarantee:
        teacher.configure({"policy": "risk"})
    elif settings.policy == "risk":
        teacher.configure({"policy": "cost"})
        change += Change(remarks=("Without --risk the guarantee is gone, and the costs decide.",))
    return change


def _error(grades: Sequence[Grade], teacher: Teacher) -> float | None:
    gate = Gate.of(teacher.knowledge, teacher.settings)
    return calibration_error([replace(g, score=gate.confidence(g.route, g.score)) for g in grades])


def _unreachable(
    found: Calibrated, grades: Sequence[Grade], risk: float, delta: float
) -> Calibrated:
    tried = selections(grades, delta)
    best = min(tried, key=lambda selection: selection.bound, default=None)
    remark = f"A risk of {risk:g} is unreachable: no threshold meets it, so nothing was changed. "
    if best is None:
        remark += "The bank could answer none of the cases. Teach it first."
    else:
        remark += (
            f"The best that can be guaranteed is {best.bound:.3f}, from {best.wrong:,} wrong among "
            f"{best.answered:,} answers. "
        )
        needed = cases_needed(risk, delta / len(tried))
        remark += (
            f"Give more cases: even with none wrong, it takes {needed:,} answers."
            if best.wrong < risk * best.answered
            else "Correct what is wrong, or allow more risk."
        )
    return replace(
        found,
        reachable=False,
        bound=round(best.bound, 4) if best else None,
        change=Change(remarks=(remark,)),
    )
