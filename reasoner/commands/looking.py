"""The commands that look at a bank: list, show and config."""

from typing import Annotated

import typer

from artifact_bank.artifacts import ArtifactKind
from reasoner.commands.options import (
    AuthorOption,
    BankOption,
    DryRunOption,
    JsonOption,
    opened,
    print_json,
)
from reasoner.settings import check_key

_SCREENFUL = 200


def list_artifacts(
    context: typer.Context,
    kind: Annotated[ArtifactKind | None, typer.Option(help="Only this kind.")] = None,
    source: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only from this source.")
    ] = None,
    search: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Only those with these words.")
    ] = None,
    waiting: Annotated[
        bool, typer.Option("--waiting", help="Those that wait for approval instead.")
    ] = False,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """List the artifacts, oldest first.

    Example: reasoner list --kind rule --search bonus
    """
    with opened(context, bank) as reasoner:
        found = reasoner.list(
            kind=kind,
            source=source,
            search=search,
            waiting=waiting,
            limit=None if json else _SCREENFUL + 1,
        )
    if json:
        print_json([entry.to_dict() for entry in found])
        return
    from reasoner.commands.rendering import entry, line, show

    show(*(entry(each, by=waiting) for each in found[:_SCREENFUL]))
    if len(found) > _SCREENFUL:
        show(
            line(
                f"These are the first {_SCREENFUL}. "
                f"Narrow the list with --search, or get it all with --json."
            )
        )
    elif not found:
        show(
            line(
                "Nothing matches."
                if kind or source or search or waiting
                else "The bank is empty. Start with teach or load."
            )
        )


def show(
    context: typer.Context,
    id: Annotated[int, typer.Argument(metavar="ID", help="An id that ask or list shows.")],
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Show an artifact's text, reading, source, author and time.

    Example: reasoner show 12
    """
    with opened(context, bank) as reasoner:
        _print_fields(reasoner.show(id).to_dict(), json)


def config(
    context: typer.Context,
    key: Annotated[
        str | None,
        typer.Argument(
            metavar="[KEY]",
            help="One of those that config alone shows.",
        ),
    ] = None,
    value: Annotated[str | None, typer.Argument(metavar="[VALUE]", help="Its new value.")] = None,
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Show or change the settings that the bank keeps.

    Example: reasoner config world closed
    """
    with opened(context, bank, author, creates=value is not None) as reasoner:
        if key is not None:
            check_key(key)
        change = (
            None if key is None or value is None else reasoner.adjust({key: value}, dry_run=dry_run)
        )
        settings = reasoner.configure().to_dict()
    shown = settings if key is None else {key: settings[key]}
    if json and change and (change.impact or dry_run):
        shown |= {"impact": change.to_dict()["impact"]}
    _print_fields(shown, json)
    if not json and change and (change.impact or change.remarks):
        from reasoner.commands.rendering import show_change

        show_change(change)


def _print_fields(fields: dict[str, object], json: bool) -> None:
    if json:
        print_json(fields)
    else:
        from reasoner.commands.rendering import show_fields

        show_fields(fields.items())
