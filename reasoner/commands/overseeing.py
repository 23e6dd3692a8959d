"""The commands that keep a bank trustworthy."""

from pathlib import Path
from typing import Annotated

import typer

from reasoner.commands.options import (
    AuthorOption,
    BankOption,
    ByOption,
    DryRunOption,
    JsonOption,
    opened,
    print_change,
    print_json,
)

_LAST_SHOWN = 200

NameArgument = Annotated[str, typer.Argument(metavar="NAME", help="A source or a person.")]


def trust(
    context: typer.Context,
    name: NameArgument,
    level: Annotated[
        int, typer.Argument(metavar="LEVEL", help="0 to 100. A person has 60, and a file 40.")
    ],
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Rank a source or a person. In a clash, the higher rank wins.

    Example: reasoner trust formulary 90
    """
    with opened(context, bank, author, creates=True) as reasoner:
        print_change(context, reasoner.trust(name, level, dry_run=dry_run), json)


def approve(
    context: typer.Context,
    ids: Annotated[
        list[int] | None, typer.Argument(metavar="ID...", help="The ids that list --waiting shows.")
    ] = None,
    by: ByOption = None,
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Put in force what waits for approval. forget turns it down.

    Example: reasoner approve 12 13
    """
    if not ids and by is None:
        raise typer.BadParameter("give ids, or --by.")
    with opened(context, bank, author) as reasoner:
        print_change(context, reasoner.approve(*ids or (), by=by, dry_run=dry_run), json)


def aside(
    context: typer.Context,
    name: NameArgument,
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Set aside all that a person or a source gave, until it is approved.

    Example: reasoner aside wholesaler
    """
    with opened(context, bank, author) as reasoner:
        print_change(context, reasoner.aside(name, dry_run=dry_run), json)


def undo(
    context: typer.Context,
    change: Annotated[
        int | None,
        typer.Argument(metavar="[CHANGE]", help="A number from history or check, by anyone."),
    ] = None,
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Take back your last change. Each undo steps further back.

    Example: reasoner undo --as mira
    """
    with opened(context, bank, author) as reasoner:
        print_change(context, reasoner.undo(change, dry_run=dry_run), json)


def history(
    context: typer.Context,
    id: Annotated[
        int | None,
        typer.Argument(metavar="[ID]", help="Only the changes to this artifact and its versions."),
    ] = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """List the changes to the bank, oldest first.

    Example: reasoner history 12
    """
    with opened(context, bank) as reasoner:
        records = reasoner.history(id, last=None if json else _LAST_SHOWN + 1)
    if json:
        print_json([record.to_dict() for record in records])
    else:
        from reasoner.commands.reports import show_history

        show_history(records[-_LAST_SHOWN:], is_whole=len(records) <= _LAST_SHOWN)


def check(context: typer.Context, bank: BankOption = None, json: JsonOption = False) -> None:
    """Ask every corrected or confirmed question again, and look for conflicts.

    It exits with 1 if it finds anything.

    Example: reasoner check --bank team.bank
    """
    with opened(context, bank) as reasoner:
        found = reasoner.check()
    if json:
        print_json(found.to_dict())
    else:
        from reasoner.commands.reports import show_check

        show_check(found)
    if not found.passed:
        raise typer.Exit(1)


def report(
    context: typer.Context,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write it as a page, with charts.")
    ] = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Show coverage, accuracy, calibration, weak topics and drift, and how people have fared.

    Example: reasoner report --html report.html
    """
    with opened(context, bank) as reasoner:
        found = reasoner.report()
        if html:
            from reasoner.commands.charts import write_report

            write_report(found, html)
    if json:
        print_json(found.to_dict())
    else:
        from reasoner.commands.reports import show_report

        show_report(found)


def suggest(
    context: typer.Context,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="How many of each to show.")] = 10,
    accept: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Teach this proposed rule instead.")
    ] = None,
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Show which facts would settle the most questions, and rules that the facts support.

    Example: reasoner suggest --limit 5
    """
    with opened(context, bank, author) as reasoner:
        if accept:
            print_change(context, reasoner.accept(*accept, dry_run=dry_run), json)
            return
        found = reasoner.suggest(limit=limit)
    if json:
        print_json(found.to_dict())
    else:
        from reasoner.commands.reports import show_suggestions

        show_suggestions(found)
