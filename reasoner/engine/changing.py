"""The methods that teach, correct and forget. With `dry_run`, each only reports."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace as replaced
from datetime import date
from typing import TYPE_CHECKING

from artifact_bank.artifacts import Artifact, Draft, State
from artifact_bank.errors import ReasonerError
from artifact_bank.history import PURGE
from artifact_bank.snapshot import Snapshot
from artifact_bank.tasks import Disregard, TaskRule
from reasoner.engine.core import LONGEST_NAME, LONGEST_QUESTION, Core, checked, named, stored
from reasoner.logic.limits import Budget
from reasoner.outcomes import Question, Step
from reasoner.soft.retrieval import Retriever
from reasoner.texts import check_text

if TYPE_CHECKING:
    from reasoner.files.inputs import Loadable
    from reasoner.teaching.changes import Change
    from reasoner.teaching.teacher import Teacher


class Changing(Core):
    def teach(
        self,
        *texts: str,
        source: str | None = None,
        replace: bool = False,
        logic: bool = False,
        strict: bool = False,
        weight: float | None = None,
        task: str | None = None,
        dry_run: bool = False,
    ) -> Change:
        """Adds what the texts say: facts, rules, synonyms and notes.

        With a `weight`, they are constraints on the model's beliefs, and prove nothing. With a
        `task`, they are about its rows.
        """
        lessons, source = checked(texts or [""], "lesson"), named(source, "source's name")
        if weight is not None and (logic or replace):
            raise ReasonerError("A weight goes with neither --logic nor --replace. Drop one.")
        if task is not None:
            if weight is not None or logic or replace:
                raise ReasonerError("--task goes with none of --weight, --logic and --replace.")
            from reasoner.decisions.lessons import teach

            return self._change("teach", lambda t: teach(t, task, lessons, source), dry_run=dry_run)
        drafts = self._program(lessons) if logic else []

        def act(teacher: Teacher) -> Change:
            if weight is not None:
                return teacher.teach_constraints(lessons, source, weight)
            if logic:
                return teacher.teach_logic(drafts, source, replaces=replace)
            return teacher.teach(lessons, source, replaces=replace, strict=strict)

        return self._change("teach", act, dry_run=dry_run)

    def load(
        self,
        *files: Loadable,
        source: str | None = None,
        dry_run: bool = False,
        key: str | None = None,
        dates: str | None = None,
        decimal: str | None = None,
        encoding: str | None = None,
        format: str | None = None,
        shape: str | None = None,
    ) -> Change:
        """Adds files, folders and networkx graphs, or brings their sources up to date."""
        from reasoner.files.inputs import gathered
        from reasoner.files.loading import load
        from reasoner.files.options import Options

        options = Options(key, dates, decimal, encoding, format, shape)
        with gathered(files, named(source, "source's name"), options) as inputs:
            is_named = source is not None
            return self._change(
                "load", lambda t: load(t, inputs, is_named=is_named), dry_run=dry_run
            )

    def edit(self, id: int, text: str, *, dry_run: bool = False) -> Change:
        """Puts a new text in an artifact's place. `history` shows all its versions."""
        from reasoner.teaching.revising import edit

        text = check_text(text, "lesson")

        def act(teacher: Teacher) -> Change:
            old = stored(teacher.knowledge.bank, id, State.LIVE, State.WAITING)
            if not isinstance(old.reading, TaskRule | Disregard):
                return edit(teacher, old, text)
            from reasoner.decisions.lessons import reword

            return reword(teacher, old, old.reading.task, text)

        return self._change("edit", act, dry_run=dry_run)

    def merge(self, name: str, into: str, *, dry_run: bool = False) -> Change:
        """Makes two names one thing, which goes by the second."""
        from reasoner.teaching.revising import merge

        name, into = checked([name, into], "name", LONGEST_NAME)
        return self._change("merge", lambda teacher: merge(teacher, name, into), dry_run=dry_run)

    def part(self, name: str, *, dry_run: bool = False) -> Change:
        """Makes a merged name a thing of its own again."""
        from reasoner.teaching.revising import part

        name = check_text(name, "name", LONGEST_NAME)
        return self._change("part", lambda teacher: part(teacher, name), dry_run=dry_run)

    def correct(
        self,
        question: str,
        *,
        answers: Sequence[str] = (),
        because: Sequence[str] = (),
        wrong: Sequence[int | str] = (),
        reading: str | None = None,
        repair: int | None = None,
        choices: Sequence[str] = (),
        dry_run: bool = False,
    ) -> Change:
        """Gives the right answer, the missing knowledge, the artifact at fault or the right
        reading, and asks again. A reading is a question in English, or a clingo program.

        `repair` picks one of those that the same call without it offers, counting from 1.
        """
        from reasoner.teaching import correcting

        asked = self._question(question, choices)
        answers, because = checked(answers, "answer"), checked(because, "lesson")
        if reading is not None:
            reading = check_text(reading, "reading", LONGEST_QUESTION)
        if repair is not None and (not answers or reading):
            raise ReasonerError(
                "--repair needs the --answer for which it was offered, and no --reading."
            )
        if not (answers or because or wrong or reading):
            raise ReasonerError(
                "There is nothing to correct with. Give --answer, --because, --wrong or --reading."
            )
        ids, beliefs = correcting.parted(wrong)
        rejected = [correcting.belief_called(b, lambda: self._guesses(asked)) for b in beliefs]

        def act(teacher: Teacher) -> Change:
            faulty = [stored(teacher.knowledge.bank, id) for id in ids]
            remedy = correcting.Remedy(answers, because, faulty, reading, rejected, repair)
            return correcting.correct(teacher, asked, remedy)

        return self._change("correct", act, dry_run=dry_run)

    def confirm(
        self,
        question: str,
        *,
        choices: Sequence[str] = (),
        on: date | str | None = None,
        dry_run: bool = False,
    ) -> Change:
        """Records the answer as right, for `check` to ask again. `on` ties it to one day."""
        from reasoner.teaching.correcting import confirm

        asked = self._question(question, choices, on)
        return self._change(
            "confirm", lambda t: confirm(t, asked, is_dated=bool(on)), dry_run=dry_run
        )

    def forget(
        self,
        *ids: int,
        source: str | None = None,
        by: str | None = None,
        about: str | None = None,
        purge: bool = False,
        dry_run: bool = False,
    ) -> Change:
        """Removes artifacts by id, by source, by who taught them or by what they name.

        `purge` also erases them from the history, the log and the file. Alone, it finishes a
        purge that was cut short.
        """
        by, about = named(by, "name"), named(about, "name")
        is_chosen = bool(ids) or source is not None or by is not None
        if about is not None and is_chosen:
            raise ReasonerError("--about goes alone. Forget the others in a command of their own.")
        if about is None and not is_chosen and not (purge and self._is_erasure_unfinished()):
            raise ReasonerError("There is nothing to forget. Give ids, --source, --by or --about.")

        def act(teacher: Teacher) -> Change:
            if about is None and not purge:
                return teacher.forget(
                    _chosen(teacher.knowledge.bank, ids, source, by, purging=False)
                )
            from reasoner.erasing.forgetting import forget_about, forget_and_purge

            if about is not None:
                return forget_about(teacher, about, purging=purge)
            return forget_and_purge(
                teacher, _chosen(teacher.knowledge.bank, ids, source, by, purging=True)
            )

        change = self._change(PURGE if purge else "forget", act, dry_run=dry_run)
        if purge and not dry_run:
            self._scrub(change)
        return change

    def _scrub(self, change: Change) -> None:
        # Its temporary file may hold the texts of vectors that were never saved.
        self._retriever = Retriever(self._bank)
        try:
            self._bank.scrub()
        except ReasonerError as error:
            raise ReasonerError(
                "The erasure is unfinished: the artifacts are gone, but the file may still hold "
                f"their bytes. {error} `forget --purge` then finishes it. "
                + " ".join(change.remarks)
            ) from error

    def _is_erasure_unfinished(self) -> bool:
        with self._reading() as (knowledge, _):
            return knowledge.bank.history.is_erasure_unfinished()

    def _program(self, lessons: Sequence[str]) -> list[Draft]:
        from reasoner.english.programs import read_program

        with self._reading() as (_, settings):
            budget = Budget.of(settings)
        if drafts := read_program("\n".join(lessons), "The lesson", budget):
            return drafts
        raise ReasonerError("The lesson has no clingo fact or rule. Write one like `remote(ana).`")

    def _guesses(self, question: Question) -> Iterator[Step | None]:
        with self._answering() as answering:
            guessed = answering.answer(replaced(question, guess=True))
        yield guessed.rationale
        beliefs = []
        with suppress(ReasonerError), self._answering() as answering:
            beliefs = answering.beliefs([replaced(question, choices=())])
        yield from (belief.rationale for belief in beliefs)


def _chosen(
    bank: Snapshot, ids: Sequence[int], source: str | None, by: str | None, *, purging: bool
) -> list[Artifact]:
    """A purge reaches what was forgotten earlier, too."""
    from reasoner.teaching.approval import given_by

    states = [*State] if purging else [State.LIVE, State.WAITING]
    found = [stored(bank, id, *states) for id in ids]
    if source is not None:
        if not (given := bank.history.given(states, source=source)):
            raise ReasonerError(f'There is no source "{source}". `report` lists the sources.')
        found += given
    found += [] if by is None else given_by(by, bank, *states)
    return list({artifact.id: artifact for artifact in found}.values())
