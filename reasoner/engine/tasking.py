"""The methods for repeated decisions. Their `reading` options are those of `load`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from artifact_bank.artifacts import ArtifactKind
from artifact_bank.errors import ReasonerError
from reasoner.engine.core import LONGEST_NAME, Core, checked, named
from reasoner.logic.knowledge import Knowledge
from reasoner.settings import Settings
from reasoner.texts import check_text

if TYPE_CHECKING:
    from reasoner.decisions.deciding import Decision
    from reasoner.decisions.overview import Standing, Wanted
    from reasoner.decisions.predictor import Predictor
    from reasoner.teaching.changes import Change


class Tasking(Core):
    def task_add(
        self,
        name: str,
        file: str | Path,
        *,
        label: str | None = None,
        id: str | None = None,
        votes: str | Path | None = None,
        group: str | None = None,
        dry_run: bool = False,
        **reading: Any,
    ) -> Change:
        """Makes a task from a table of examples, or adds a table to one."""
        from reasoner.decisions.defining import add
        from reasoner.decisions.rows import table_at
        from reasoner.files.options import Options

        name, options = check_text(name, "task's name", 200), Options(**reading)
        with ExitStack() as stack:
            table = stack.enter_context(table_at(file, options))
            ballots = stack.enter_context(table_at(votes, options)) if votes else None
            columns = {"label": label, "key": id, "group": group}
            return self._change(
                "task", lambda t: add(t, name, table, ballots, **columns), dry_run=dry_run
            )

    def task_set(
        self,
        name: str,
        *,
        costs: Sequence[str] = (),
        gap: float | None = None,
        accept: str | None = None,
        explore: float | None = None,
        dry_run: bool = False,
    ) -> Change:
        """Changes what errors cost, each like "TRUE>DECIDED=5", the gap allowed, or exploration."""
        from reasoner.decisions.defining import amend

        given = {"gap": gap, "accept": named(accept, "label"), "explore": explore}
        terms = {key: value for key, value in given.items() if value is not None}
        stakes = checked(costs, "cost", LONGEST_NAME)
        return self._change("task", lambda t: amend(t, name, stakes, **terms), dry_run=dry_run)

    def task_remove(self, name: str, *, dry_run: bool = False) -> Change:
        """Forgets a task with its examples, votes and rules."""
        from reasoner.decisions.defining import remove

        return self._change("task", lambda teacher: remove(teacher, name), dry_run=dry_run)

    def task_decide(
        self,
        name: str,
        file: str | Path,
        *,
        budget: float | None = None,
        dry_run: bool = False,
        **reading: Any,
    ) -> tuple[Decision, ...]:
        """Decides each row. At most a share `budget` of them goes to people."""
        from reasoner.decisions.deciding import Deciding, undecided
        from reasoner.decisions.rows import table_at
        from reasoner.decisions.sharing import Sharing
        from reasoner.files.options import Options

        if budget is not None and not 0 <= budget <= 1:
            raise ReasonerError(f"budget: {budget!r} will not do. Give a share from 0 to 1.")
        with table_at(file, Options(**reading)) as table, self._predicting(name) as current:
            predictor, knowledge, settings = current
            working = predictor, knowledge, settings, date.today()
            decisions, forecast = Deciding(*working).decide(undecided(table, predictor))
            is_filed = knowledge.bank.has(ArtifactKind.EXPERT) or predictor.task.explore
        revision = knowledge.bank.revision
        with self._bank.filing(revision, dry_run=dry_run) if is_filed else self._bank.reading():
            return tuple(
                decisions and Sharing(*working).share(decisions, forecast, budget, self.author)
            )

    def task_suggest(
        self, name: str, file: str | Path, *, limit: int = 10, **reading: Any
    ) -> tuple[Wanted, ...]:
        """The rows of a file that are most worth labelling next."""
        from reasoner.decisions.deciding import undecided
        from reasoner.decisions.overview import wanted
        from reasoner.decisions.rows import table_at
        from reasoner.files.options import Options

        with table_at(file, Options(**reading)) as table, self._predicting(name) as current:
            return tuple(wanted(current[0], undecided(table, current[0]), max(limit, 1)))

    def task_list(self) -> tuple[Standing, ...]:
        """The tasks, each with how well it does alone and with people."""
        with self._reading() as (knowledge, _):
            if not knowledge.bank.has(ArtifactKind.TASK):
                return ()
            from reasoner.decisions.catalogue import tasks
            from reasoner.decisions.overview import standing

            names, found = sorted(tasks(knowledge.bank)), []
        for name in names:
            with self._predicting(name) as (predictor, *_):
                found.append(standing(predictor))
        return tuple(found)

    @contextmanager
    def _predicting(self, name: str) -> Iterator[tuple[Predictor, Knowledge, Settings]]:
        from reasoner.decisions.catalogue import task_called
        from reasoner.decisions.predictor import Predictor

        with self._reading() as (knowledge, settings):
            predictor = knowledge.kept(
                Predictor, task_called(name, knowledge.bank), settings.encoder
            )
            yield predictor, knowledge, settings
        predictor.save(self._bank)
