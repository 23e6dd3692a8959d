"""What every change goes through: approval, its aftermath, and the standing tests."""

from collections.abc import Callable
from dataclasses import replace

from artifact_bank.history import PURGE
from reasoner.teaching.approval import check_is_free, screened, waits
from reasoner.teaching.changes import Change
from reasoner.teaching.teacher import Teacher

Act = Callable[[Teacher], Change]


def carried_out(act: Act, action: str, teacher: Teacher) -> Change:
    must_wait = waits(teacher)
    teacher.standing.catch_up()
    change = act(teacher)
    if not teacher.writer.changed:
        return change
    if must_wait:
        change = screened(change, action, teacher)
    else:
        check_is_free(teacher)
    change = teacher.aftermath.told(change, teacher.knowledge)
    return change + teacher.standing.impact(of_all=action == PURGE)


def as_dry_run(change: Change) -> Change:
    added, removed = change.count("added"), change.count("removed")
    remark = f"Dry run: nothing was changed. It would add {added:,} and remove {removed:,}."
    return replace(change, dry_run=True, remarks=(*change.remarks, remark))
