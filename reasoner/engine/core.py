"""What all of `Reasoner`'s methods share: the open bank, and the ways to read and change it."""

from __future__ import annotations

import getpass
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Self

from artifact_bank.artifacts import Artifact, State
from artifact_bank.bank import Bank
from artifact_bank.database import MEMORY
from artifact_bank.errors import ReasonerError
from artifact_bank.snapshot import Snapshot
from reasoner.answering import Answering, knowledge_of
from reasoner.logic.knowledge import Knowledge
from reasoner.outcomes import Question
from reasoner.settings import Settings
from reasoner.soft.retrieval import Retriever
from reasoner.texts import check_text

if TYPE_CHECKING:
    from reasoner.teaching.changes import Change
    from reasoner.teaching.changing import Act

LONGEST_QUESTION = 2000
LONGEST_NAME = 500
MOST_CHOICES = 50


class Core:
    def __init__(self, bank: Bank, author: str | None = None) -> None:
        self.author = check_text(_login_name() if author is None else author, "person's name", 200)
        self._bank = bank
        self._retriever = Retriever(bank)
        self._current: tuple[Knowledge, Settings] | None = None

    @classmethod
    def open(cls, bank: str | Path = MEMORY, *, author: str | None = None) -> Self:
        """Opens a bank. The first change creates its file; ":memory:" is a throwaway bank."""
        return cls(Bank(bank), author)

    @property
    def location(self) -> str:
        return self._bank.location

    def close(self) -> None:
        self._bank.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def acting_as(self, person: str) -> Iterator[None]:
        """Makes the block's changes, and asks its questions, as another person."""
        author, self.author = self.author, check_text(person, "person's name", 200)
        try:
            yield
        finally:
            self.author = author

    def _question(
        self, text: str, choices: Sequence[str], on: date | str | None = None
    ) -> Question:
        if len(choices := checked(choices, "choice", LONGEST_QUESTION)) > MOST_CHOICES:
            raise ReasonerError(f"There are more than {MOST_CHOICES} choices. Give fewer.")
        return Question(
            check_text(text, "question", LONGEST_QUESTION),
            self.author,
            day(on, "on"),
            tuple(dict.fromkeys(choices)),
        )

    @contextmanager
    def _reading(self) -> Iterator[tuple[Knowledge, Settings]]:
        with self._bank.reading() as snapshot:
            if self._current is None or self._current[0].bank is not snapshot:
                settings = Settings.parse(snapshot.settings())
                self._current = knowledge_of(snapshot, settings), settings
            yield self._current

    @contextmanager
    def _answering(self) -> Iterator[Answering]:
        with self._reading() as current:
            yield Answering(*current, self._retriever)
        self._retriever.save()

    def _change(self, action: str, act: Act, *, dry_run: bool = False) -> Change:
        """A standing test alone changes no fact or rule, so what is cached of them stays good."""
        from reasoner.teaching.changing import as_dry_run, carried_out
        from reasoner.teaching.teacher import Teacher

        self._bank.write_log()
        current, self._current = self._current, None
        with self._bank.changing(action, self.author, dry_run=dry_run) as writer:
            is_current = current and 0 < current[0].bank.revision == writer.revision - 1
            known = current[0] if current and is_current else None
            change = carried_out(act, action, teacher := Teacher(writer, self._retriever, known))
        if known and teacher.knowledge is known and writer.changed and not dry_run:
            known.bank.revision, self._current = writer.revision, current
        self._retriever.save()
        return as_dry_run(change) if dry_run else change


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        return "user"


def day(on: date | str | None, what: str) -> date:
    """None stands for today."""
    try:
        return date.today() if on is None else datetime.fromisoformat(str(on)).date()
    except ValueError:
        raise ReasonerError(f'{what}: "{on}" will not do. Give a day like 2026-04-03.') from None


def stored(bank: Snapshot, id: int, *states: State) -> Artifact:
    """The artifact, which must be live unless other states are given."""
    state = bank.history.states([id]).get(id) if (artifact := bank.history.get(id)) else None
    if artifact and state in (states or [State.LIVE]):
        return artifact
    fates = {
        None: "does not exist. `list` shows the ids",
        State.FORGOTTEN: "was forgotten. `list` shows the ids",
        State.WAITING: "waits for approval. `approve` puts it in force",
        State.LIVE: "is in force already. `list --waiting` shows what waits",
    }
    raise ReasonerError(f"Artifact {id} {fates[state]}.")


def named(name: str | None, what: str) -> str | None:
    return None if name is None else check_text(name, what, LONGEST_NAME)


def checked(texts: Sequence[str], what: str, longest: int = 100_000) -> tuple[str, ...]:
    """One text counts as a list of one, not as a list of letters."""
    return tuple(
        check_text(text, what, longest) for text in ([texts] if isinstance(texts, str) else texts)
    )
