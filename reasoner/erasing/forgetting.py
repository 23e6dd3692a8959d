"""Forgets artifacts by id, by source or by what they name, and purges them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path

from artifact_bank import codec
from artifact_bank.artifacts import Artifact, State
from artifact_bank.errors import ReasonerError
from artifact_bank.form import Fact
from artifact_bank.log import Asked
from artifact_bank.readings import Trust
from artifact_bank.snapshot import Snapshot
from reasoner.erasing.leftovers import files_holding
from reasoner.erasing.repeats import Repeats, texts_of
from reasoner.erasing.sparing import Sparing
from reasoner.erasing.subjects import Finds, Subject
from reasoner.graph.namesakes import did_you_mean
from reasoner.proving import listed
from reasoner.teaching.changes import Change, listing
from reasoner.teaching.teacher import Teacher

_FEW = 10


def forget_about(teacher: Teacher, name: str, *, purging: bool) -> Change:
    subject = Subject(name, teacher.knowledge)
    bank, finds = teacher.knowledge.bank, subject.finds

    def is_named(asked: Asked) -> bool:
        return subject.any.is_in(_said(asked))

    owners = [owner for owner in bank.history.owners() if subject.is_owner(owner)]
    logged = [asked for _, asked in (*bank.log.questions(), *_ticketed(bank))]
    is_logged = any(subject.own.is_surely_in(_said(asked)) for asked in logged)
    people = {*(asked.asker for asked in logged), *bank.tickets.experts()}
    is_logged |= purging and any(map(subject.is_owner, people))
    found = _with_versions(finds.sure, bank) if purging else _unforgotten(finds.sure, bank)
    if not (found or is_logged or (purging and (owners or bank.history.is_erasure_unfinished()))):
        raise ReasonerError(_nothing(name, finds, teacher))
    sparing = Sparing(subject, found, teacher)
    change = Change(remarks=_left_alone(subject.name, finds, sparing.referrers))
    if not purging:
        forgotten = teacher.forget(sparing.artifacts)
        return forgotten + sparing.put_back() + _unlogged(teacher, is_named) + change
    change += _still_held(files_holding(subject, found, bank), "the name")
    ranks = {owner: bank.ranks.level(owner) for owner in owners}
    change = purge(teacher, sparing.artifacts, is_named, sparing) + change
    return _renamed(teacher, subject, ranks) + change


def forget_and_purge(teacher: Teacher, artifacts: Sequence[Artifact]) -> Change:
    """Their forgotten versions and copies go too, since they hold the same words."""
    history, bank = teacher.knowledge.bank.history, teacher.knowledge.bank
    own = {artifact.id: artifact for artifact in artifacts}
    versions = (id for a in artifacts if a.text for id in history.versions(a.id))
    copies = [*history.with_texts({a.text for a in artifacts if a.text}), *history.among(versions)]
    cells = {a.reading for a in artifacts if not a.text}
    subjects = {codec.key(term) for r in cells if isinstance(r, Fact) for term in r.atom.args[:1]}
    copies += (a for a in history.at(subjects) if a.reading in cells)
    live = {a.id for a in _unforgotten(copies, bank) if a.id not in own}
    own |= {artifact.id: artifact for artifact in copies if artifact.id not in live}
    paths = dict.fromkeys(a.origin.path for a in own.values() if a.origin.path)
    change = purge(teacher, list(own.values()))
    same = f"The same or a later text is still kept as {_ids(sorted(live))}."
    change += Change(remarks=(same,) * bool(live))
    return change + _still_held([path for path in paths if Path(path).is_file()], "the text")


def purge(
    teacher: Teacher,
    artifacts: Sequence[Artifact],
    is_named: Callable[[Asked], bool] = lambda _: False,
    sparing: Sparing | None = None,
) -> Change:
    """A test, a ticket or a logged question that cited or repeats any of them goes too."""
    history, things = teacher.knowledge.bank.history, teacher.knowledge.things
    erased = {artifact.id: artifact for artifact in artifacts}
    change = listing("removed", _unforgotten(artifacts, teacher.knowledge.bank), things)
    teacher.forget(artifacts)
    change += sparing.put_back() if sparing else Change()
    spared = sparing.spared if sparing else set()
    repeats = Repeats(artifacts, teacher.knowledge.bank)
    tests = [a for a in history.tests() if a.id not in erased and repeats.are_in(texts_of(a))]
    while tests := [
        a for a in (*tests, *history.citing(erased.keys() - spared)) if a.id not in erased
    ]:
        erased |= {artifact.id: artifact for artifact in tests}
        change += teacher.forget(_unforgotten(list(dict.fromkeys(tests)), teacher.knowledge.bank))
    teacher.writer.part(artifacts)
    teacher.writer.erasure().erase(erased)
    teacher.refresh()

    def is_doomed(asked: Asked) -> bool:
        is_citing = not erased.keys().isdisjoint(asked.cites)
        is_quoting = bool(asked.reason) and any(map(repeats.is_quote, asked.answers))
        return is_citing or is_quoting or is_named(asked) or repeats.are_in(_texts(asked))

    remark = f"Artifacts in the erasure, with any that were forgotten earlier: {len(erased):,}."
    return (
        change
        + Change(counts={"erased": len(erased)}, remarks=(remark,))
        + _unlogged(teacher, is_doomed)
    )


def _unlogged(teacher: Teacher, is_doomed: Callable[[Asked], bool]) -> Change:
    bank = teacher.knowledge.bank
    bank.log.remove(ids := [id for id, asked in bank.log.questions() if is_doomed(asked)])
    bank.tickets.remove(tickets := [id for id, asked in _ticketed(bank) if is_doomed(asked)])
    teacher.writer.changed |= bool(ids or tickets)
    remarks = [f"Logged questions that go with it: {len(ids):,}."] * bool(ids)
    remarks += [f"Tickets that go with it: {len(tickets):,}."] * bool(tickets)
    return Change(counts={"questions": len(ids), "tickets": len(tickets)}, remarks=tuple(remarks))


def _ticketed(bank: Snapshot) -> Iterator[tuple[int, Asked]]:
    """Each ticket as a question, with all that was guessed, read or answered for it."""
    tickets, votes = bank.tickets.all(), defaultdict[int, list[str]](list)
    for part in bank.tickets.assignments(ticket.id for ticket in tickets):
        votes[part.ticket] += part.answers
    for t in tickets:
        answers, cites = (*t.guess, *votes[t.id]), (*t.cites, *t.lessons)
        said = (*t.choices, *filter(None, [t.alias]))
        yield t.id, Asked(t.time, t.asker, t.text, said, answers, t.reason, None, 0, cites)


def _renamed(teacher: Teacher, subject: Subject, ranks: dict[str, int | None]) -> Change:
    """What the person taught stays, with its rank, under a name that tells nothing."""
    numbers, names = count(1), dict[str, str]()

    def renamed(name: str) -> str:
        if subject.is_owner(name) and name not in names:
            names[name] = f"erased-{teacher.writer.revision}-{next(numbers)}"
        return names.get(name, name)

    teacher.writer.author = renamed(teacher.writer.author)
    erasure = teacher.writer.erasure()
    erasure.drop_records(subject.own.is_in)
    erasure.rename(renamed)
    teacher.refresh()
    teacher.state(
        [Trust(renamed(name), level) for name, level in ranks.items() if level is not None]
    )
    remark = f"Authors, sources and files with the name become {', '.join(names.values())}."
    return Change(remarks=(remark,) * bool(names))


def _texts(asked: Asked) -> list[str]:
    return [asked.text, *asked.choices, *asked.answers]


def _said(asked: Asked) -> str:
    return " | ".join(_texts(asked))


def _with_versions(artifacts: Sequence[Artifact], bank: Snapshot) -> list[Artifact]:
    """An earlier version may have had the name misspelled."""
    ids = (id for a in artifacts if a.text for id in bank.history.versions(a.id) if id < a.id)
    earlier = list(bank.history.among(ids))
    kept = _unforgotten(earlier, bank)
    return list(dict.fromkeys([*artifacts, *(a for a in earlier if a not in kept)]))


def _unforgotten(artifacts: Sequence[Artifact], bank: Snapshot) -> list[Artifact]:
    states = bank.history.states(artifact.id for artifact in artifacts)
    return [artifact for artifact in artifacts if states[artifact.id] is not State.FORGOTTEN]


def _nothing(name: str, finds: Finds, teacher: Teacher) -> str:
    if finds.others:
        return f'Which "{name}" is meant: {" or ".join(finds.others[:_FEW])}? Give the whole name.'
    if finds.doubtful:
        ids = _ids([artifact.id for artifact in finds.doubtful])
        return f'Nothing surely names "{name}", but these may: {ids}. Forget them by id.'
    if finds.sure:
        return f'All about "{name}" is forgotten already. Add --purge to erase it from the history.'
    near = did_you_mean([name], teacher.knowledge) or f'Nothing in the bank names "{name}".'
    return f"{near} `list --search` looks for parts of names."


def _left_alone(name: str, finds: Finds, referrers: Sequence[str]) -> tuple[str, ...]:
    doubtful = (
        f"Left alone, since they may mean someone else than {name}: "
        f"{_ids([artifact.id for artifact in finds.doubtful])}. Check them, and forget them by id."
    )
    others = f"Left alone as other things: {', '.join(finds.others[:_FEW])}."
    rows = (
        f"These referred to {name}, and keep their other facts: {listed(referrers)}. "
        "Give --about each that should go too."
    )
    return (
        (doubtful,) * bool(finds.doubtful)
        + (others,) * bool(finds.others)
        + (rows,) * bool(referrers)
    )


def _still_held(paths: Sequence[str], what: str) -> Change:
    remark = f"These loaded files still hold {what}, and loading one again brings it back: "
    return Change(remarks=(remark + ", ".join(paths),) * bool(paths))


def _ids(ids: Sequence[int]) -> str:
    more = f" and {len(ids) - _FEW * 3:,} more" if ids[_FEW * 3 :] else ""
    return ", ".join(f"#{id}" for id in ids[: _FEW * 3]) + more
