"""`Reasoner`, the public face. Each method is one command of the command line."""

from __future__ import annotations

import builtins
import getpass
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace as replaced
from datetime import date
from functools import partialmethod
from pathlib import Path
from typing import TYPE_CHECKING

from artifact_bank.artifacts import Artifact, ArtifactKind, Revision
from artifact_bank.bank import Bank
from artifact_bank.database import MEMORY
from artifact_bank.errors import ReasonerError
from artifact_bank.snapshot import Snapshot
from artifact_bank.supposing import Supposed
from reasoner.answering import Answering
from reasoner.english.programs import read_program
from reasoner.english.reader import Reader
from reasoner.graph.edges import Edges
from reasoner.graph.schema import Schema
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget, LimitReached
from reasoner.logic.programs import NoAnswerSet
from reasoner.outcomes import Outcome, Question, Step, Via
from reasoner.progress import shown
from reasoner.settings import Settings
from reasoner.soft.retrieval import Retriever
from reasoner.teaching import correcting
from reasoner.teaching.changes import Change, Entry, entries
from reasoner.teaching.lessons import check_text, read_paragraph
from reasoner.teaching.teacher import Teacher, knowledge_of

if TYPE_CHECKING:
    from networkx import MultiDiGraph

    from reasoner.evaluation import Evaluation, Theory, Trial
    from reasoner.files.exports.exporting import Export
    from reasoner.files.inputs import Loadable
    from reasoner.graph.exploring import Overview, Profile
    from reasoner.soft.consistency import Belief

LONGEST_QUESTION = 2000
MOST_CHOICES = 50


class Reasoner:
    def __init__(self, bank: Bank, author: str | None = None) -> None:
        self.author = check_text(_login_name() if author is None else author, "person's name", 200)
        self._bank = bank
        self._retriever = Retriever(bank)
        self._current: tuple[Knowledge, Settings] | None = None

    @classmethod
    def open(cls, bank: str | Path = MEMORY, *, author: str | None = None) -> Reasoner:
        """Opens a bank. The first change creates its file; ":memory:" is a throwaway bank."""
        return cls(Bank(bank), author)

    @property
    def location(self) -> str:
        return self._bank.location

    def close(self) -> None:
        self._bank.close()

    def __enter__(self) -> Reasoner:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def teach(
        self,
        *texts: str,
        source: str | None = None,
        replace: bool = False,
        logic: bool = False,
        strict: bool = False,
        weight: float | None = None,
    ) -> Change:
        """Adds what the texts say: facts, rules, synonyms and notes.

        With a `weight`, they are constraints on the model's beliefs, and prove nothing.
        """
        lessons = [check_text(text, "lesson") for text in texts or [""]]
        source = _source(source)
        if weight is not None:
            if logic or replace:
                raise ReasonerError("A weight goes with neither --logic nor --replace. Drop one.")
            with self._changing("teach") as teacher:
                return teacher.teach_constraints(lessons, source, weight)
        if not logic:
            with self._changing("teach") as teacher:
                return teacher.teach(lessons, source, replaces=replace, strict=strict)
        drafts = read_program("\n".join(lessons), "The lesson", Budget.of(self.configure()))
        if not drafts:
            raise ReasonerError(
                "The lesson has no clingo fact or rule. Write one like `remote(ana).`"
            )
        with self._changing("teach") as teacher:
            return teacher.teach_logic(drafts, source, replaces=replace)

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
        with (
            gathered(files, _source(source), options) as inputs,
            self._changing("load", dry_run=dry_run) as teacher,
        ):
            return load(teacher, inputs, is_named=source is not None, dry_run=dry_run)

    def export(self, file: str | Path, *, format: str | None = None) -> Export:
        """Writes the bank out, in the format that the extension names."""
        from reasoner.files.exports.exporting import export
        from reasoner.files.exports.in_force import InForce

        with self._reading() as current:
            return export(InForce(*current), self._bank.sources, file, format)

    def to_networkx(self) -> MultiDiGraph[str]:
        """The facts in force, as a graph that `load` takes."""
        from reasoner.files.exports.in_force import InForce
        from reasoner.files.exports.networks import to_networkx

        with self._reading() as current:
            return to_networkx(InForce(*current))

    def ask(
        self,
        question: str,
        *,
        choices: Sequence[str] = (),
        assume: Sequence[str] = (),
        without: Sequence[int] = (),
        on: date | None = None,
        via: str | None = None,
        guess: bool = False,
        logic: bool = False,
        missing: str | None = None,
        whole: bool = False,
    ) -> Outcome:
        """Answers, or abstains. `missing` asks why a value is not among the answers."""
        if via not in (None, *Via):
            raise ReasonerError(f'via: "{via}" will not do. Give proof or model.')
        asked = self._question(question, choices)
        asked = replaced(
            asked,
            on=on or asked.on,
            via=Via.PROOF if logic else Via(via) if via else None,
            guess=guess,
            logic=logic,
            missing=missing,
            whole=whole,
        )
        with self._reading() as (knowledge, settings):
            if assume or without:
                knowledge = self._supposing(knowledge, asked, assume, without)
            outcome = Answering(knowledge, settings, self._retriever).answer(asked)
        self._retriever.save()
        return outcome

    explain = partialmethod(ask, whole=True)

    def beliefs(self, *questions: str) -> tuple[Belief, ...]:
        """The model's answers to yes/no questions, made consistent with all that was taught.

        After them come any others that the constraints brought in.
        """
        asked = [self._question(text, ()) for text in dict.fromkeys(questions or [""])]
        with self._reading() as (knowledge, settings):
            return tuple(Answering(knowledge, settings, self._retriever).beliefs(asked))

    def correct(
        self,
        question: str,
        *,
        answers: Sequence[str] = (),
        because: Sequence[str] = (),
        wrong: Sequence[int | str] = (),
        reading: str | None = None,
        choices: Sequence[str] = (),
    ) -> Change:
        """Gives the right answer, the missing knowledge, the artifact at fault or the right
        reading, and asks again. A reading is a question in English, or a clingo program.
        """
        asked = self._question(question, choices)
        answers, because = _texts(answers, "answer"), _texts(because, "lesson")
        if reading is not None:
            reading = check_text(reading, "reading", LONGEST_QUESTION)
        if not (answers or because or wrong or reading):
            raise ReasonerError(
                "There is nothing to correct with. Give --answer, --because, --wrong or --reading."
            )
        ids, named = correcting.parted(wrong)
        rejected = [correcting.belief_called(n, lambda: self._guesses(asked)) for n in named]
        with self._correcting() as teacher:

            def ask(again: Question, knowledge: Knowledge) -> Outcome:
                return Answering(knowledge, teacher.settings, self._retriever).answer(again)

            faulty = [_live(teacher.knowledge.bank, id) for id in ids]
            remedy = correcting.Remedy(answers, because, faulty, reading, rejected)
            change = correcting.correct(teacher, ask, asked, remedy)
        self._retriever.save()
        return change

    def forget(self, *ids: int, source: str | None = None) -> Change:
        """Removes artifacts by id, or all that a source gave."""
        if not ids and source is None:
            raise ReasonerError("There is nothing to forget. Give ids, or --source.")
        with self._changing("forget") as teacher:
            bank = teacher.knowledge.bank
            found = [] if source is None else builtins.list(bank.artifacts(source=source))
            if source is not None and not found:
                raise ReasonerError(
                    f'There is no source "{source}". `list` shows each artifact\'s source.'
                )
            return teacher.forget(
                builtins.list(
                    {a.id: a for a in (*found, *(_live(bank, id) for id in ids))}.values()
                )
            )

    def list(
        self,
        *,
        kind: str | None = None,
        source: str | None = None,
        search: str | None = None,
        limit: int | None = None,
    ) -> tuple[Entry, ...]:
        """The live artifacts, oldest first."""
        if kind not in (None, *ArtifactKind):
            raise ReasonerError(
                f'There is no kind "{kind}". The kinds are {", ".join(ArtifactKind)}.'
            )
        with self._reading() as (knowledge, _):
            return entries(knowledge.bank.artifacts(kind, source, search), knowledge.things, limit)

    def show(self, id: int) -> Entry:
        with self._reading() as (knowledge, _):
            return Entry.of(_live(knowledge.bank, id), knowledge.things)

    def about(self, name: str) -> tuple[Profile, ...]:
        """What is known of a thing, or of each of its namesakes."""
        from reasoner.graph.exploring import profiles

        with self._exploring() as edges:
            return profiles(check_text(name, "name", LONGEST_QUESTION), edges)

    def schema(self) -> Overview:
        """The relations and classes, with counts."""
        from reasoner.graph.exploring import overview

        with self._exploring() as edges:
            return overview(edges)

    def history(self, id: int | None = None) -> tuple[Revision, ...]:
        """Every change, or those that added and removed one artifact."""
        with self._reading() as (knowledge, _):
            if id is not None and not knowledge.bank.get(id, forgotten=True):
                _live(knowledge.bank, id)
            return tuple(knowledge.bank.history(id))

    def configure(self, **settings: object) -> Settings:
        """Changes the given settings, and returns all of them."""
        parsed = Settings.parse(settings)
        if settings:
            with self._bank.changing("config", self.author) as writer:
                writer.configure({key: str(getattr(parsed, key)) for key in settings})
        with self._reading() as (_, current):
            return current

    config = configure

    def eval(
        self, cases: str | Path, *, via: str | None = None, limit: int | None = None
    ) -> Evaluation:
        """Scores the bank on a file of cases. A case with lessons of its own gets a fresh bank."""
        from reasoner.evaluation import Evaluation, read_cases

        theories = read_cases(Path(cases))[:limit]
        return Evaluation(
            tuple(trial for theory in shown(theories, "Asking") for trial in self._try(theory, via))
        )

    def _guesses(self, question: Question) -> Iterator[Step | None]:
        yield self.ask(question.text, choices=question.choices, guess=True).rationale
        with suppress(ReasonerError):
            yield from (belief.rationale for belief in self.beliefs(question.text))

    def _try(self, theory: Theory, via: str | None) -> Iterator[Trial]:
        from reasoner.evaluation import Trial

        if theory.teach:
            with Reasoner.open(author=self.author) as own:
                own.configure(
                    **self.configure().to_dict()
                    | {"world": "closed" if theory.closed_world else "open"}
                )
                own.teach(*theory.teach)
                yield from own._try(replaced(theory, teach=()), via)
            return
        for case in theory.cases:
            started = time.perf_counter()
            outcome = self.ask(case.ask, choices=case.choices, via=via)
            yield Trial(case, outcome, time.perf_counter() - started)

    def _question(self, text: str, choices: Sequence[str]) -> Question:
        if len(choices := _texts(choices, "choice", LONGEST_QUESTION)) > MOST_CHOICES:
            raise ReasonerError(f"There are more than {MOST_CHOICES} choices. Give fewer.")
        return Question(
            check_text(text, "question", LONGEST_QUESTION),
            self.author,
            date.today(),
            tuple(dict.fromkeys(choices)),
        )

    def _supposing(
        self,
        knowledge: Knowledge,
        question: Question,
        assume: Sequence[str],
        without: Sequence[int],
    ) -> Knowledge:
        supposed = Supposed(knowledge.bank, (), [_live(knowledge.bank, id).id for id in without])
        reader = Reader(knowledge, self.author, question.on)
        for text in _texts(assume, "assumption"):
            for lesson in read_paragraph(text, reader):
                supposed.assume(lesson.drafts)
                reader.knowledge = knowledge.within(supposed)
        return knowledge.within(supposed)

    @contextmanager
    def _reading(self) -> Iterator[tuple[Knowledge, Settings]]:
        with self._bank.reading() as snapshot:
            if self._current is None or self._current[0].bank is not snapshot:
                settings = Settings.parse(snapshot.settings())
                self._current = knowledge_of(snapshot, settings), settings
            yield self._current

    @contextmanager
    def _exploring(self) -> Iterator[Edges]:
        with self._reading() as (knowledge, settings):
            try:
                yield Edges(knowledge.kept(Schema), Budget.of(settings), date.today())
            except (LimitReached, NoAnswerSet) as error:
                raise ReasonerError(
                    "The bank's rules could not be worked out within its limits. "
                    "`list --search NAME` shows the stated facts."
                ) from error

    @contextmanager
    def _changing(self, action: str, *, dry_run: bool = False) -> Iterator[Teacher]:
        with self._bank.changing(action, self.author, dry_run=dry_run) as writer:
            yield Teacher(writer)

    @contextmanager
    def _correcting(self) -> Iterator[Teacher]:
        """A correction alone changes no fact or rule, so what is cached of them stays good."""
        known, kept = self._current and self._current[0], False
        try:
            with self._bank.changing("correct", self.author) as writer:
                revision = writer.snapshot().revision
                is_current = known and 0 < known.bank.revision == revision - 1
                yield (teacher := Teacher(writer, known if is_current else None))
            if (kept := writer.changed) and teacher.knowledge is known:
                known.bank.revision = revision
        finally:
            # Asking again may have cached lessons that were then rolled back.
            if not kept:
                self._current = None


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        return "user"


def _live(bank: Snapshot, id: int) -> Artifact:
    if artifact := bank.get(id):
        return artifact
    fate = "was forgotten" if bank.get(id, forgotten=True) else "does not exist"
    raise ReasonerError(f"Artifact {id} {fate}. `list` shows the ids.")


def _source(name: str | None) -> str | None:
    return None if name is None else check_text(name, "source's name", 500)


def _texts(texts: Sequence[str], what: str, longest: int = 100_000) -> tuple[str, ...]:
    """One text counts as a list of one, not as a list of letters."""
    return tuple(
        check_text(text, what, longest) for text in ([texts] if isinstance(texts, str) else texts)
    )
