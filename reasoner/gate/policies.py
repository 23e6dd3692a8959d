"""How confident a candidate must be: by costs, by a coverage target or by a guaranteed risk."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from artifact_bank.artifacts import ArtifactKind
from artifact_bank.snapshot import Snapshot
from artifact_bank.track import Calibration, Grade
from reasoner.settings import Settings

WATCHED = ("world", "model", "encoder", "restate")
"""The settings that a calibration depends on."""

_SHARE_CHANGED = 0.1
_GENERAL_LESSONS = 20


@dataclass(frozen=True)
class Policy:
    """A sample's `cutoff` is on the default score, which later verdicts cannot move."""

    cutoff: float
    is_sampled: bool = False
    warning: str | None = None

    @classmethod
    def of(cls, bank: Snapshot, settings: Settings) -> Policy:
        if settings.policy in ("cost", "threshold"):
            return cls(settings.cutoff)
        id, sample = calibration(bank) or (0, None)
        if sample and settings.policy == "coverage":
            return cls(covering(sample.grades, settings.coverage), is_sampled=True)
        if sample and sample.guarantee:
            changed = _changed(id, sample, bank, settings)
            warning = changed and (
                f"The guarantee of a risk of {sample.guarantee.risk:g} needs renewing: {changed} "
                "since it was made. Run calibrate again."
            )
            return cls(sample.guarantee.score, True, warning)
        warning = f"The {settings.policy} policy needs calibrate. Until then, the costs decide."
        return cls(settings.cutoff, warning=warning)


def calibration(bank: Snapshot) -> tuple[int, Calibration] | None:
    """The one in force, with its id."""
    found = [
        (artifact.id, sample)
        for artifact in bank.artifacts(ArtifactKind.CALIBRATION)
        if isinstance(sample := artifact.reading, Calibration) and artifact.id not in bank.without
    ]
    return found[-1] if found else None


def covering(grades: Sequence[Grade], share: float) -> float:
    """The highest score that lets a share of the sample through, or else the lowest there is."""
    wanted, score = share * sum(grade.count for grade in grades), 1.0
    for grade in sorted((g for g in grades if g.eligible), key=lambda grade: -grade.score):
        if wanted <= 1e-9:
            break
        wanted, score = wanted - grade.count, grade.score
    return score


def _changed(id: int, sample: Calibration, bank: Snapshot, settings: Settings) -> str | None:
    for key, value in zip(WATCHED, sample.settings, strict=False):
        if getattr(settings, key) != value:
            return f"the {key} setting has changed"
    changed, general = bank.history.turnover(id)
    if general >= _GENERAL_LESSONS:
        return f"{general:,} rules, links, ranks and corrections have been added"
    if changed > _SHARE_CHANGED * sample.size:
        return f"{changed:,} artifacts have come or gone, in a bank of {sample.size:,},"
    return None
