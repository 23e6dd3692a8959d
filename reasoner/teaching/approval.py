"""Ranks sources and people, and keeps the lessons of the least trusted until they are approved."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from artifact_bank.artifacts import ENGINE, GOVERNING, Artifact, ArtifactKind, State
from artifact_bank.errors import ReasonerError
from artifact_bank.history import PURGE
from artifact_bank.readings import Trust
from artifact_bank.snapshot import Snapshot
from artifact_bank.terms import fold
from reasoner.teaching.changes import Change
from reasoner.teaching.teacher import Teacher

APPROVE = "approve"


def waits(teacher: Teacher) -> bool:
    return teacher.trust < teacher.settings.approval


def screened(change: Change, action: str, teacher: Teacher) -> Change:
    """Someone whose lessons wait may take back their own, and touch nothing else."""
    history, revision = teacher.knowledge.bank.history, teacher.writer.revision
    author, arrived = teacher.writer.author, list(history.arrived(revision))
    moved = [move.artifact for move in history.moves(revision)]
    if (
        action in (APPROVE, PURGE)
        or history.adjustments(revision)
        or any(history.amended(revision))
        or any(artifact.origin.author != author for artifact in moved)
        or any(artifact.kind in GOVERNING for artifact in (*arrived, *moved))
    ):
        raise ReasonerError(
            f"{author} has too little trust for this, and can only offer lessons for approval or "
            "take them back. Offer a new version of a file under a --source of its own, or ask "
            "someone with more trust."
        )
    if not arrived:
        return change
    # A file that is offered again takes the place of its version that waits.
    bank, files = teacher.knowledge.bank, {a.origin.source for a in arrived if a.origin.path}
    earlier = (a for source in files for a in bank.artifacts(source=source, waiting=True))
    teacher.forget([artifact for artifact in earlier if artifact.origin.author == author])
    held = teacher.move(arrived, State.WAITING)
    told = {entry.id: entry for entry in change.added}
    remark = f"Lessons from {author} wait for approval. `list --waiting` shows them to `approve`."
    return Change(
        waiting=tuple(told.get(entry.id, entry) for entry in held.waiting),
        removed=change.removed,
        counts=held.counts,
        remarks=(remark,),
    )


def check_is_free(teacher: Teacher) -> None:
    """Or else nobody might be left to approve anything, or to lower the level again."""
    if waits(teacher):
        author, level = teacher.writer.author, teacher.settings.approval
        raise ReasonerError(
            f"This would leave {author} below the approval level of {level}, and unable to undo "
            f"it. Have someone else do it, or first give {author} more trust."
        )


def rank(teacher: Teacher, name: str, level: int) -> Change:
    bank = teacher.knowledge.bank
    earlier = [
        (artifact, trust.level)
        for artifact in bank.artifacts(ArtifactKind.TRUST)
        if isinstance(trust := artifact.reading, Trust) and fold(trust.name) == fold(name)
    ]
    if [old for _, old in earlier] == [level]:
        return Change()
    remarks = []
    if fold(name) not in map(fold, bank.history.owners()):
        remarks.append(f'No source or person is called "{name}" yet.{_near(name, bank)}')
    is_any_waiting = any(bank.artifacts(waiting=True))
    if (
        is_any_waiting
        and level >= teacher.settings.approval
        and bank.history.given([State.WAITING], by=name)
    ):
        remarks.append(f"What {name} gave earlier still waits. `approve --by` puts it in force.")
    change = teacher.forget([artifact for artifact, _ in earlier])
    return change + teacher.state([Trust(name, level)]) + Change(remarks=tuple(remarks))


def given_by(name: str, bank: Snapshot, *states: State) -> list[Artifact]:
    """All that a source gave or a person taught."""
    if not (found := bank.history.given(states, by=name)):
        which = " or ".join(states)
        raise ReasonerError(
            f'Nothing that is {which} comes from a source or person "{name}".{_near(name, bank)} '
            "`report` lists them."
        )
    return found


def set_aside(teacher: Teacher, name: str) -> Change:
    change = teacher.move(given_by(name, teacher.knowledge.bank, State.LIVE), State.WAITING)
    return replace(change, remarks=(f"`approve --by` or `undo` puts back what {name} gave.",))


def approve(teacher: Teacher, artifacts: Sequence[Artifact]) -> Change:
    """A lesson brings along the links that the engine made for it."""
    bank = teacher.knowledge.bank
    occasions = {(artifact.origin.author, artifact.origin.time) for artifact in artifacts}
    links = bank.artifacts(source=ENGINE, waiting=True)
    own = (link for link in links if (link.origin.author, link.origin.time) in occasions)
    returning = sorted({*artifacts, *own}, key=lambda artifact: artifact.id)
    for artifact in {
        a.origin: a for a in returning if a.origin.author == teacher.writer.author
    }.values():
        last = bank.history.revision(bank.history.last_moved(artifact.id))
        if last and last.author != teacher.writer.author and not artifact.origin.path:
            raise ReasonerError(
                f"{last.author} set #{artifact.id} aside, so someone other than its author "
                "must approve it."
            )
    for artifact in {a.origin.source: a for a in returning if a.origin.path}.values():
        check_unmixed(artifact, bank.history.last_moved(artifact.id), bank)
    return teacher.move(returning, State.LIVE)


def check_unmixed(artifact: Artifact, revision: int, bank: Snapshot) -> None:
    """Two versions of one file must not be in force together."""
    source = artifact.origin.source or ""
    if later := bank.history.loaded_after(source, revision):
        raise ReasonerError(
            f"{later.author} has loaded {source} again since, in change {later.number}. "
            f"Run `undo {later.number}` first, or load the version that you want."
        )


def _near(name: str, bank: Snapshot) -> str:
    owners = [owner for owner in bank.history.owners() if fold(owner) != fold(name)]
    close = get_close_matches(name, owners, 2, 0.7)
    return f" Did you mean {' or '.join(close)}?" if close else ""
