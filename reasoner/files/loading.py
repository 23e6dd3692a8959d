"""Loads inputs as sources. Loading one again applies only the difference."""

import shlex
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cached_property

from artifact_bank.errors import ReasonerError
from artifact_bank.sources import Sources
from artifact_bank.staging import Difference, Staging
from reasoner.files.backups import is_backup, restore
from reasoner.files.formats import Content, content_of
from reasoner.files.identities import Directory
from reasoner.files.inputs import Gathering, Input
from reasoner.files.likeness import stored_profile
from reasoner.files.summary import questions_to_try, summary
from reasoner.files.tabular import Tables
from reasoner.teaching.changes import MOST_LISTED, Change, entries
from reasoner.teaching.teacher import Teacher

_FEW = 4


def load(teacher: Teacher, gathering: Gathering, *, is_named: bool) -> Change:
    """`is_named` says that the person named the source, and so means to replace it."""
    change, inputs, passed_over = Change(), [], list(gathering.passed_over)
    for input in gathering.inputs:
        _recall(teacher.writer.sources, input)
        if not is_backup(input):
            inputs.append(input)
        elif input.in_folder:
            passed_over.append(input.where)
        else:
            change += restore(teacher, input, is_named=is_named)
    change += _Load(teacher, inputs, is_named).run()
    remarks = list(change.remarks)
    if passed_over:
        more = f" and {len(passed_over) - _FEW:,} more" if passed_over[_FEW:] else ""
        remarks.append(f"Passed over: {', '.join(passed_over[:_FEW])}{more}.")
    return replace(change, remarks=tuple(remarks)).shortened()


def _recall(sources: Sources, input: Input) -> None:
    """Gives an input the options of its last load, except those that it has anew."""
    input.options = options = input.options.recalling(sources.options(input.source, input.place))
    input.extension = options.format or input.extension
    if flags := [f"--{name} {shlex.quote(options.given()[name])}" for name in options.recalled]:
        input.report.remarks.append(f"Options kept from the last load: {' '.join(flags)}.")


class _Load:
    def __init__(self, teacher: Teacher, inputs: list[Input], is_named: bool) -> None:
        self._teacher, self._is_named = teacher, is_named
        self._contents = sorted(map(content_of, inputs), key=lambda content: content.turn)
        self._relations: Counter[str] = Counter()

    def run(self) -> Change:
        groups: dict[str, list[Content]] = defaultdict(list)
        for content in self._contents:
            groups[
                content.input.source
                if self._is_named
                else content.input.place + content.input.source
            ].append(content)
        change = sum(map(self._source, groups.values()), Change())
        if questions := questions_to_try(self._teacher, self._relations):
            change += Change(remarks=(f"Try: {'  '.join(questions)}",))
        return change

    @cached_property
    def _tables(self) -> Tables:
        teacher = self._teacher
        directory = Directory(
            teacher.writer.sources,
            lambda key: teacher.knowledge.things.called(key),
            lambda key, source: stored_profile(teacher.knowledge.bank, key, source),
        )
        return Tables([table for content in self._contents for table in content.tables], directory)

    def _source(self, contents: list[Content]) -> Change:
        writer, input = self._teacher.writer, contents[0].input
        self._check_place(input)
        digest = None if contents[1:] else contents[0].digest()
        if writer.sources.is_current(input.source, digest):
            return _unchanged(f"{input.source}: unchanged since it was loaded.")
        staging = self._staged(contents)
        if not staging.size and input.in_folder and not writer.sources.path(input.source):
            return _unchanged(f"{input.source}: there is nothing in it to load.")
        difference = staging.compare(input.source)
        self._check_difference(input, staging, difference)
        change = self._applied(staging, difference, input)
        writer.keep_digest(input.source, digest)
        writer.keep_options(input.source, {c.input.place: c.options() for c in contents})
        self._relations += staging.relations
        inputs = [content.input for content in contents]
        return replace(change, remarks=summary(self._teacher, inputs, staging, difference))

    def _applied(self, staging: Staging, difference: Difference, input: Input) -> Change:
        teacher = self._teacher
        gone = [
            artifact for artifact in map(teacher.knowledge.bank.get, difference.gone) if artifact
        ]
        ids = teacher.writer.merge(staging, difference, input.source, input.place)
        teacher.arrive(ids)
        amended = teacher.knowledge.bank.history.amended(teacher.writer.revision)
        teacher.aftermath.arriving([artifact.id for artifact in amended])
        change = teacher.forget(gone) if gone else Change()
        bank, things = teacher.knowledge.bank, teacher.knowledge.things
        teacher.check_programs(filter(None, map(bank.get, ids)))
        added = entries(filter(None, map(bank.get, ids)), things, MOST_LISTED)
        return replace(change, added=added, counts={"added": len(ids), "removed": len(gone)})

    def _staged(self, contents: list[Content]) -> Staging:
        staging = self._teacher.writer.staging()
        for content in contents:
            for table in content.tables:
                staging.add(self._tables.facts(table))
            if content.statements:
                staging.add(content.statements(self._teacher))
        return staging

    def _check_place(self, input: Input) -> None:
        earlier = self._teacher.writer.sources.path(input.source)
        if earlier not in (None, input.place) and not self._is_named:
            raise ReasonerError(
                f"{input.where}: the source {input.source} was loaded from {earlier}. "
                f"Add --source {shlex.quote(input.source)} to replace it with this, or --source "
                "with a new name to keep both."
            )

    def _check_difference(self, input: Input, staging: Staging, difference: Difference) -> None:
        if not staging.size:
            raise ReasonerError(
                f"{input.where}: there is nothing in it to load. "
                "To remove a source, use forget --source."
            )
        if len(difference.gone) > max(difference.earlier / 2, _FEW) and not self._is_named:
            raise ReasonerError(
                f"{input.where}: loading it again would remove {len(difference.gone):,} of its "
                f"{difference.earlier:,} artifacts. "
                f"If that is meant, load it with --source {shlex.quote(input.source)}."
            )


def _unchanged(remark: str) -> Change:
    return Change(counts={"added": 0, "removed": 0}, remarks=(remark,))
