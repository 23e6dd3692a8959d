"""The experts that a bank has, and changes to them."""

import math
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from artifact_bank.artifacts import Artifact, ArtifactKind
from artifact_bank.errors import ReasonerError
from artifact_bank.readings import Expert
from artifact_bank.snapshot import Snapshot
from artifact_bank.terms import fold
from reasoner.teaching.changes import Change
from reasoner.teaching.teacher import Teacher

_MOST_TICKETS = 10**9


def staff(bank: Snapshot) -> dict[str, Expert]:
    """By the fold of their names. Of two with one name, the newer counts."""
    return {fold(expert.name): expert for _, expert in _stored(bank)}


def called(name: str, bank: Snapshot) -> Expert:
    experts = staff(bank)
    if fold(name) in experts:
        return experts[fold(name)]
    close = [experts[other].name for other in get_close_matches(fold(name), experts, 1, 0.7)]
    hint = f"Did you mean {close[0]}?" if close else "`expert list` shows them."
    raise ReasonerError(f'There is no expert "{name}". {hint}')


def check_limits(capacity: int | None, cost: float | None) -> None:
    if capacity is not None and capacity not in range(_MOST_TICKETS):
        raise ReasonerError(f"capacity: {capacity!r} will not do. Give a whole number from 0 up.")
    if cost is not None and not 0 <= cost < math.inf:
        raise ReasonerError(f"cost: {cost!r} will not do. Give a number from 0 up.")


def enlist(teacher: Teacher, name: str, **fields: Any) -> Change:
    """Adds an expert, or changes the given fields of one."""
    earlier = staff(teacher.knowledge.bank).get(fold(name))
    expert = replace(earlier or Expert(name), **fields)
    if expert == earlier:
        return Change()
    settings, remarks = teacher.settings, []
    if expert.cost >= settings.abstain_cost:
        remarks.append(
            f"{expert.name} will get no question, since abstaining costs only "
            f"{settings.abstain_cost:g}. Set abstain_cost and error_cost in the same unit."
        )
    if teacher.knowledge.bank.ranks.person(name) < settings.approval:
        remarks.append(f"{expert.name} will get no question without more trust.")
    return release(teacher, name) + teacher.state([expert]) + Change(remarks=tuple(remarks))


def release(teacher: Teacher, name: str) -> Change:
    own = (a for a, expert in _stored(teacher.knowledge.bank) if fold(expert.name) == fold(name))
    return teacher.forget(list(own))


def _stored(bank: Snapshot) -> list[tuple[Artifact, Expert]]:
    found = bank.artifacts(ArtifactKind.EXPERT)
    return [(a, a.reading) for a in found if isinstance(a.reading, Expert)]
