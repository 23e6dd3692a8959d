"""Runs commands one after another on a reasoner that stays open."""

import io
import json
from contextlib import redirect_stdout, suppress

import typer

from reasoner.engine import Reasoner


class Session:
    """With `as_json`, each command's document goes into `documents` and nothing is printed."""

    def __init__(self, context: typer.Context, reasoner: Reasoner, *, as_json: bool) -> None:
        self._program = context.find_root().command
        self._reasoner = reasoner
        self._as_json = as_json
        self.documents: list[dict[str, object]] = []

    def run(self, arguments: list[str]) -> None:
        if not self._as_json:
            self._invoke(arguments)
            return
        with redirect_stdout(io.StringIO()) as output:
            self._invoke([arguments[0], "--json", *arguments[1:]])
        result = None
        with suppress(ValueError):
            result = json.loads(output.getvalue())
        self.documents.append({"command": arguments, "result": result})

    def _invoke(self, arguments: list[str]) -> None:
        # The command has already said what went wrong, and the session goes on.
        with suppress(SystemExit):
            self._program.main(arguments, prog_name="reasoner", obj=self._reasoner)
