"""The commands under `expert`."""

from typing import Annotated

import typer

from reasoner.commands.options import (
    AuthorOption,
    BankOption,
    DryRunOption,
    JsonOption,
    group,
    opened,
    print_change,
    print_json,
)

app = group("expert", "Manage the people to whom questions are deferred.", "add Rosa --capacity 10")

NameArgument = Annotated[str, typer.Argument(metavar="NAME", help="The name that they give --as.")]


@app.command()
def add(
    context: typer.Context,
    name: NameArgument,
    capacity: Annotated[
        int | None, typer.Option(metavar="N", help="Tickets a day. Default: no limit.")
    ] = None,
    topic: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="What they know. Repeat it for each.")
    ] = None,
    cost: Annotated[
        float | None, typer.Option(metavar="C", help="That of one ticket, where an error costs 1.")
    ] = None,
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Add an expert, or change what is given of one.

    Example: reasoner expert add Rosa --capacity 10 --topic refunds
    """
    with opened(context, bank, author, creates=True) as reasoner:
        change = reasoner.expert_add(
            name, capacity=capacity, topics=topic or (), cost=cost, dry_run=dry_run
        )
        print_change(context, change, json)


@app.command()
def remove(
    context: typer.Context,
    name: NameArgument,
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Remove an expert. Their open tickets go to others, and what they taught stays.

    Example: reasoner expert remove Rosa
    """
    with opened(context, bank, author) as reasoner:
        print_change(context, reasoner.expert_remove(name, dry_run=dry_run), json)


@app.command()
def away(
    context: typer.Context,
    name: NameArgument,
    first: Annotated[
        str | None, typer.Option("--from", metavar="DATE", help="The first day. Default: today.")
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="DATE", help="The last day. Default: until expert back.")
    ] = None,
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Give an expert's tickets to others for a time.

    Example: reasoner expert away Rosa --until 2027-08-20
    """
    with opened(context, bank, author) as reasoner:
        change = reasoner.expert_away(name, first=first, until=until, dry_run=dry_run)
        print_change(context, change, json)


@app.command()
def back(
    context: typer.Context,
    name: NameArgument,
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """End an expert's absence.

    Example: reasoner expert back Rosa
    """
    with opened(context, bank, author) as reasoner:
        print_change(context, reasoner.expert_back(name, dry_run=dry_run), json)


@app.command("list")
def list_experts(context: typer.Context, bank: BankOption = None, json: JsonOption = False) -> None:
    """Show the experts, with their load and their skill.

    Example: reasoner expert list
    """
    with opened(context, bank) as reasoner:
        loads = reasoner.expert_list()
    if json:
        print_json([load.to_dict() for load in loads])
    else:
        from reasoner.commands.desks import show_experts

        show_experts(loads)
