"""A shell that keeps the models warm."""

import re
import shlex
import sys
from collections.abc import Iterator

import typer

from reasoner.commands.options import AuthorOption, BankOption, JsonOption, opened, print_json
from reasoner.commands.session import Session
from reasoner.english.mentions import is_question

_TAKE_TEXT = ("ask", "explain", "teach")
_COMMANDS = (
    *_TAKE_TEXT,
    "load",
    "export",
    "correct",
    "beliefs",
    "forget",
    "list",
    "about",
    "schema",
    "show",
    "history",
    "config",
    "eval",
)
_WELCOME = f"""Type a question to ask it, or a statement to teach it.
"why" explains the last answer, "help" shows this again, and "quit" or Ctrl-D leaves.
These commands work too, with their usual options: {", ".join(_COMMANDS)}."""


def chat(
    context: typer.Context,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Teach and ask in a shell, with the models kept warm.

    Example: reasoner chat --bank team.bank
    """
    with opened(context, bank, author, creates=True) as reasoner:
        session = Session(context, reasoner, as_json=json)
        last: list[str] = []
        for line in _lines():
            word = line.lower().strip("/?!.")
            if word in ("quit", "exit"):
                break
            if word == "help" or (word == "why" and not last):
                print(_WELCOME, file=sys.stderr)
            elif arguments := ["explain", *last[1:]] if word == "why" else _arguments(line):
                last = arguments if arguments[0] in ("ask", "explain") else last
                session.run(arguments)
    if json:
        print_json(session.documents)


def _arguments(line: str) -> list[str]:
    command, _, rest = line.removeprefix("/").partition(" ")
    if command not in _COMMANDS:
        return ["ask" if is_question(line) else "teach", "--", line]
    if command in _TAKE_TEXT and rest and not re.match(r"[\"'-]", rest):
        text, *options = re.split(r"\s+(?=--\w)", rest, maxsplit=1)
        rest = " ".join([shlex.quote(text), *options])
    try:
        return [command, *shlex.split(rest)]
    except ValueError:
        print(
            "Error: a quote is not closed. Close it, or put the whole text in double quotes.",
            file=sys.stderr,
        )
        return []


def _lines() -> Iterator[str]:
    if not sys.stdin.isatty():
        yield from filter(None, map(str.strip, sys.stdin))
        return
    from prompt_toolkit import PromptSession
    from prompt_toolkit.output import create_output

    print(_WELCOME, file=sys.stderr)
    # The history stays in memory, since a file would keep what the bank has forgotten.
    prompt: PromptSession[str] = PromptSession("> ", output=create_output(sys.stderr))
    while True:
        try:
            yield from filter(None, [prompt.prompt().strip()])
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
