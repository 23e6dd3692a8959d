"""The commands for the gate and the tickets."""

from pathlib import Path
from typing import Annotated

import typer

from reasoner.commands.options import (
    AuthorOption,
    BankOption,
    DryRunOption,
    JsonOption,
    opened,
    print_change,
    print_json,
)

TicketArgument = Annotated[int, typer.Argument(metavar="TICKET", help="A number that queue shows.")]


def calibrate(
    context: typer.Context,
    cases: Annotated[
        Path, typer.Argument(metavar="CASES.jsonl", help="Questions like your users', as for eval.")
    ],
    risk: Annotated[
        float | None,
        typer.Option(metavar="R", help="The largest share of answers that may be wrong."),
    ] = None,
    delta: Annotated[
        float, typer.Option(metavar="D", help="The chance that the guarantee fails.")
    ] = 0.05,
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Fit confidence to cases with known answers, and with --risk guarantee how many are wrong.

    Example: reasoner calibrate cases.jsonl --risk 0.05
    """
    with opened(context, bank, author) as reasoner:
        found = reasoner.calibrate(cases, risk=risk, delta=delta, dry_run=dry_run)
    if json:
        print_json(found.to_dict())
    else:
        from reasoner.commands.desks import show_calibration

        show_calibration(found)


def queue(
    context: typer.Context,
    expert: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only those that wait for this expert.")
    ] = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """List the open tickets, with those that would teach the most first.

    Example: reasoner queue --expert Rosa
    """
    with opened(context, bank) as reasoner:
        queued = reasoner.queue(expert=expert)
    if json:
        print_json([each.to_dict() for each in queued])
    else:
        from reasoner.commands.desks import show_queue

        show_queue(queued)


def resolve(
    context: typer.Context,
    ticket: TicketArgument,
    answer: Annotated[
        list[str], typer.Option(metavar="VALUE", help="The right answer. Repeat it for each value.")
    ],
    because: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="A fact or a rule to teach with it.")
    ] = None,
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Answer a ticket. The answer teaches the bank, and closes other tickets that it settles.

    Example: reasoner resolve 1 --answer "Tomas Eyre" --as Rosa
    """
    with opened(context, bank, author) as reasoner:
        change = reasoner.resolve(ticket, answer, because=because or (), dry_run=dry_run)
        print_change(context, change, json)


def decline(
    context: typer.Context,
    ticket: TicketArgument,
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Say that you cannot answer a ticket, so that it goes to another expert.

    Example: reasoner decline 3 --as Rosa
    """
    with opened(context, bank, author) as reasoner:
        print_change(context, reasoner.decline(ticket, dry_run=dry_run), json)


def dismiss(
    context: typer.Context,
    ticket: TicketArgument,
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Close a ticket that needs no answer. Its question is not deferred again.

    Example: reasoner dismiss 3
    """
    with opened(context, bank, author) as reasoner:
        print_change(context, reasoner.dismiss(ticket, dry_run=dry_run), json)


def assign(
    context: typer.Context,
    ticket: TicketArgument,
    experts: Annotated[list[str], typer.Argument(metavar="NAME...", help="Experts with room.")],
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Have more experts vote on a ticket, or open a dismissed one again.

    Example: reasoner assign 3 Malik Edda
    """
    with opened(context, bank, author) as reasoner:
        print_change(context, reasoner.assign(ticket, *experts, dry_run=dry_run), json)
