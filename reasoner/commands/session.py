"""Runs commands one after another on a reasoner that stays open."""

import io
import json
from contextlib import redirect_stdout, suppress
from typing import Any

import typer

from reasoner.commands.options import Warm
from reasoner.engine import Reasoner
from reasoner.teaching.changes import Change


class Session:
    """With `as_json`, each command's document goes into `documents` and nothing is printed."""

    def __init__(self, context: typer.Context, reasoner: Reasoner, *, as_json: bool) -> None:
        self._program: Any = context.find_root().command
        self.commands: list[str] = list(getattr(self._program, "commands", ()))
        self._warm = Warm(reasoner)
        self._as_json = as_json
        self.documents: list[dict[str, object]] = []

    def run(self, arguments: list[str]) -> Change | None:
        """Returns the change that the command made, if it made one."""
        self._warm.last = None
        if self._as_json:
            self._record(arguments)
        else:
            self._invoke(arguments)
        return self._warm.last

    def parameters(self, name: str, arguments: list[str]) -> dict[str, Any] | None:
        """What a command makes of its arguments, if they give it a question."""
        command = self._program.commands[name]
        given = command.make_context(name, [*arguments], resilient_parsing=True).params
        return given if given.get("question") else None

    def _record(self, arguments: list[str]) -> None:
        words = 1 + hasattr(self._program.commands.get(arguments[0]), "commands")
        with redirect_stdout(io.StringIO()) as output:
            self._invoke([*arguments[:words], "--json", *arguments[words:]])
        result = None
        with suppress(ValueError):
            result = json.loads(output.getvalue())
        self.documents.append({"command": arguments, "result": result})

    def _invoke(self, arguments: list[str]) -> None:
        # The command has already said what went wrong, and the session goes on.
        with suppress(SystemExit):
            self._program.main(arguments, prog_name="reasoner", obj=self._warm)
