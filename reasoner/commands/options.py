"""What every command shares: its bank, its output and its errors."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from artifact_bank.database import MEMORY
from artifact_bank.errors import ReasonerError
from reasoner.engine import Reasoner
from reasoner.teaching.changes import Change

BankOption = Annotated[
    str | None,
    typer.Option(
        "--bank",
        metavar="PATH",
        help="The bank's file. Default: $REASONER_BANK, else one in your app folder.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
AuthorOption = Annotated[
    str | None,
    typer.Option(
        "--as", metavar="PERSON", help="Who is making the change. Default: your login name."
    ),
]
DryRunOption = Annotated[
    bool, typer.Option("--dry-run", help="Show what it would do, and change nothing.")
]
OnOption = Annotated[
    datetime | None,
    typer.Option("--on", formats=["%Y-%m-%d"], metavar="DATE", help="Answer for this day."),
]
ByOption = Annotated[
    str | None, typer.Option("--by", metavar="NAME", help="All that this person or source gave.")
]
ChoiceOption = Annotated[
    list[str] | None,
    typer.Option("--choice", metavar="TEXT", help="An answer to choose from. Repeat it for each."),
]
DatesOption = Annotated[
    str | None,
    typer.Option(metavar="dmy|mdy|serial|none", help="How to read 03/04/2026, or 46115."),
]
DecimalOption = Annotated[
    str | None, typer.Option(metavar="point|comma|none", help="The decimal mark in 1.204.")
]
EncodingOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="Such as cp1252 or utf-16. Default: UTF-8.")
]


def group(name: str, help: str, example: str) -> typer.Typer:
    text = f"{help}\n\nExample: reasoner {name} {example}"
    return typer.Typer(name=name, help=text, no_args_is_help=True, rich_markup_mode=None)


@dataclass
class Warm:
    """A reasoner that stays open from one command to the next, and the last change that it made."""

    reasoner: Reasoner
    last: Change | None = None


@contextmanager
def opened(
    context: typer.Context, bank: str | None, author: str | None = None, *, creates: bool = False
) -> Iterator[Reasoner]:
    """The command's reasoner, which inside `chat` is the one that is already warm."""
    try:
        if isinstance(context.obj, Warm):
            warm = context.obj.reasoner
            if bank is None:
                with warm.acting_as(author or warm.author):
                    yield warm
                return
            author = author or warm.author
        with Reasoner.open(_location(bank, creates), author=author) as reasoner:
            yield reasoner
    except ReasonerError as error:
        print(f"Error: {error}", file=sys.stderr)
        raise typer.Exit(1) from None


def _location(bank: str | None, creates: bool) -> str:
    if bank is not None and not bank.strip():
        raise ReasonerError("--bank is empty. Give the path of a bank.")
    if not (named := bank or os.environ.get("REASONER_BANK")):
        return str(user_data_path("reasoner") / "default.bank")
    path = str(Path(named).expanduser()) if named.startswith("~") else named
    if not creates and named != MEMORY and "://" not in named and not Path(path).exists():
        raise ReasonerError(
            f"{named}: there is no such bank. Check the name, or start it with teach or load."
        )
    return path


def print_json(document: object) -> None:
    print(json.dumps(document, ensure_ascii=False))


def print_change(context: typer.Context, change: Change, as_json: bool) -> None:
    if isinstance(context.obj, Warm):
        context.obj.last = change
    if as_json:
        print_json(change.to_dict())
    else:
        from reasoner.commands.rendering import show_change

        show_change(change)
