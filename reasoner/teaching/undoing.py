"""Takes a change back."""

from collections import defaultdict

from artifact_bank.artifacts import Artifact, State
from artifact_bank.errors import ReasonerError
from artifact_bank.history import PURGE, UNDO, History, Revision
from reasoner.proving import listed
from reasoner.teaching.approval import check_unmixed
from reasoner.teaching.changes import Change
from reasoner.teaching.teacher import Teacher


def undo(teacher: Teacher, number: int | None) -> Change:
    """What others have since moved or set again stays as they left it."""
    bank = teacher.knowledge.bank
    revision = _latest(teacher) if number is None else _numbered(number, teacher)
    targets = _targets(revision, bank.history)
    touched = [artifact for artifacts in targets.values() for artifact in artifacts]
    amended = list(bank.history.amended(revision.number))
    for artifact in {a.origin.source: a for a in (*touched, *amended) if a.origin.path}.values():
        check_unmixed(artifact, revision.number, bank)
    _check_unedited(targets, bank.history)
    current = bank.settings()
    settings = {
        a.key: a.old
        for a in bank.history.adjustments(revision.number)
        if current.get(a.key) == a.new
    }
    teacher.writer.amend([artifact.id for artifact in amended])
    teacher.configure(settings)
    order = State.FORGOTTEN, State.WAITING, State.LIVE
    change = sum((teacher.move(targets[state], state) for state in order), Change())
    teacher.writer.mark_undone(revision.number)
    remarks = [
        f"Undid change {revision.number}: {revision.author}'s {revision.action} of {revision.time}."
    ]
    remarks += [f"{key} is {getattr(teacher.settings, key)} again." for key in settings]
    reopened = bank.tickets.take_back(revision.number)
    remarks += [f"Open again: ticket {listed([*map(str, reopened)])}."] * bool(reopened)
    is_done = touched or settings or revision.action in ("resolve", "decline", "dismiss")
    remarks += [] if is_done else ["Nothing of it was left to take back."]
    return change + Change(remarks=tuple(remarks))


def _targets(revision: Revision, history: History) -> dict[State, list[Artifact]]:
    added = {artifact.id: artifact for artifact in history.added(revision.number)}
    moves = [move for move in history.moves(revision.number) if move.artifact.id not in added]
    states = history.states([*added, *(move.artifact.id for move in moves)])
    targets: dict[State, list[Artifact]] = defaultdict(list)
    targets[State.FORGOTTEN] += (a for a in added.values() if states[a.id] is not State.FORGOTTEN)
    for artifact, old, new in moves:
        if states[artifact.id] is new:
            targets[old].append(artifact)
    return targets


def _check_unedited(targets: dict[State, list[Artifact]], history: History) -> None:
    """A version must not come back beside another that an edit made."""
    moving = {artifact.id for artifacts in targets.values() for artifact in artifacts}
    for artifact in (artifact for artifact in targets[State.LIVE] if artifact.text):
        versions = [id for id in history.versions(artifact.id) if id not in moving]
        made = {id: history.revisions([id])[0] for id in (artifact.id, *versions) if versions}
        # The parts of one new text are no versions of each other.
        others = [id for id in versions if made[id] != made[artifact.id]]
        for id in (id for id, state in history.states(others).items() if state is State.LIVE):
            later = history.revisions([id])[-1]
            raise ReasonerError(
                f"{later.author} has edited it again since, in change {later.number}. "
                f"Run `undo {later.number}` first, or edit #{id}."
            )


def _latest(teacher: Teacher) -> Revision:
    """A purge stops it once, or `undo` would take back something else than the person means."""
    author, has_undone = teacher.writer.author, False
    earlier = teacher.knowledge.bank.history.latest_by(author, teacher.writer.revision)
    changes: list[Revision] = []
    for revision in earlier:
        if revision.action == UNDO and not changes:
            has_undone = True
        elif revision.action not in (UNDO, PURGE) or not (has_undone or changes):
            changes.append(revision)
            if revision.action != PURGE:
                break
    if not changes:
        raise ReasonerError(f"{author} has no change left to undo. `history` shows who made each.")
    if changes[0].action == PURGE:
        further = f" `undo {changes[1].number}` takes back the one before." if changes[1:] else ""
        raise ReasonerError(f"{author}'s last change was a purge, which cannot be undone.{further}")
    return changes[0]


def _numbered(number: int, teacher: Teacher) -> Revision:
    revision = teacher.knowledge.bank.history.revision(number)
    if revision is None or number == teacher.writer.revision:
        raise ReasonerError(f"There is no change {number}. `history` shows their numbers.")
    if revision.action == PURGE:
        raise ReasonerError(f"Change {number} was a purge, which cannot be undone.")
    if revision.undone_in:
        raise ReasonerError(
            f"Change {number} is undone already. `undo {revision.undone_in}` brings it back."
        )
    return revision
