"""The commands that look at a bank: list, show, history and config."""

from dataclasses import asdict
from typing import Annotated

import typer

from artifact_bank.artifacts import ArtifactKind
from reasoner.commands.options import AuthorOption, BankOption, JsonOption, opened, print_json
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
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """List the artifacts, oldest first.

    Example: reasoner list --kind rule --search bonus
    """
    with opened(context, bank) as reasoner:
        found = reasoner.list(
            kind=kind, source=source, search=search, limit=None if json else _SCREENFUL + 1
        )
    if json:
        print_json([entry.to_dict() for entry in found])
        return
    from reasoner.commands.rendering import entry, line, show

    show(*map(entry, found[:_SCREENFUL]))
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
                if kind or source or search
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


def history(
    context: typer.Context,
    id: Annotated[
        int | None, typer.Argument(metavar="[ID]", help="Only the changes to this artifact.")
    ] = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """List the changes to the bank, oldest first.

    Example: reasoner history 12
    """
    with opened(context, bank) as reasoner:
        revisions = reasoner.history(id)
    if json:
        print_json([asdict(revision) for revision in revisions])
        return
    from reasoner.commands.rendering import line, show

    show(
        *(
            line(
                (f"{r.number} {r.time} ", "dim"),
                f"{r.author}: {r.action}, {r.added:,} added, {r.removed:,} removed",
            )
            for r in revisions
        )
    )


def config(
    context: typer.Context,
    key: Annotated[
        str | None,
        typer.Argument(
            metavar="[KEY]",
            help="world, model, encoder, restate, threshold, time_limit or memory_limit.",
        ),
    ] = None,
    value: Annotated[str | None, typer.Argument(metavar="[VALUE]", help="Its new value.")] = None,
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
        settings = reasoner.configure(
            **({} if key is None or value is None else {key: value})
        ).to_dict()
    _print_fields(settings if key is None else {key: settings[key]}, json)


def _print_fields(fields: dict[str, object], json: bool) -> None:
    if json:
        print_json(fields)
    else:
        from reasoner.commands.rendering import show_fields

        show_fields(fields.items())
