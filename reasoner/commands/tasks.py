"""The commands under `task`."""

from pathlib import Path
from typing import Annotated

import typer

from reasoner.commands.options import (
    AuthorOption,
    BankOption,
    DatesOption,
    DecimalOption,
    DryRunOption,
    EncodingOption,
    JsonOption,
    group,
    opened,
    print_change,
    print_json,
)

app = group("task", "Make repeated decisions over rows.", "add routing past.csv --label desk")

NameArgument = Annotated[str, typer.Argument(metavar="NAME", help="The task's name.")]
FileArgument = Annotated[Path, typer.Argument(metavar="FILE", help="A table with a header.")]


@app.command()
def add(
    context: typer.Context,
    name: NameArgument,
    file: FileArgument,
    label: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="What is to be decided.")
    ] = None,
    id: Annotated[str | None, typer.Option(metavar="COLUMN", help="What tells rows apart.")] = None,
    votes: Annotated[
        Path | None, typer.Option(metavar="FILE", help="People's answers: item, expert, answer.")
    ] = None,
    group: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Keep its groups' rates of error close.")
    ] = None,
    dates: DatesOption = None,
    decimal: DecimalOption = None,
    encoding: EncodingOption = None,
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Make a task from examples, or add more to one.

    Example: reasoner task add routing past.csv --label desk --id id
    """
    reading = {"dates": dates, "decimal": decimal, "encoding": encoding}
    with opened(context, bank, author, creates=True) as reasoner:
        change = reasoner.task_add(
            name, file, label=label, id=id, votes=votes, group=group, dry_run=dry_run, **reading
        )
        print_change(context, change, json)


@app.command()
def decide(
    context: typer.Context,
    name: NameArgument,
    file: FileArgument,
    budget: Annotated[
        float | None,
        typer.Option(metavar="SHARE", help="The most that may go to people, such as 0.2."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE.csv", help="Write the CSV here, and not to the screen."),
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show each rationale as a tree.")
    ] = False,
    dates: DatesOption = None,
    decimal: DecimalOption = None,
    encoding: EncodingOption = None,
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Decide each row of a table, and give some to experts. It writes CSV.

    Example: reasoner task decide routing today.csv --budget 0.2 --out decided.csv
    """
    from reasoner.commands.batches import check_target, show_batch, write_batch

    reading = {"dates": dates, "decimal": decimal, "encoding": encoding}
    with opened(context, bank, author) as reasoner:
        check_target(out, file)
        decisions = reasoner.task_decide(name, file, budget=budget, dry_run=dry_run, **reading)
        if out or not (json or explain):
            write_batch(decisions, out)
    if json:
        print_json([decision.to_dict() for decision in decisions])
    else:
        show_batch(decisions, explain=explain)


@app.command("set")
def set_terms(
    context: typer.Context,
    name: NameArgument,
    cost: Annotated[
        list[str] | None,
        typer.Option(metavar="TRUE>DECIDED=N", help="That this error is worth N usual ones."),
    ] = None,
    gap: Annotated[
        float | None, typer.Option(metavar="SHARE", help="The most that groups' errors may differ.")
    ] = None,
    accept: Annotated[
        str | None, typer.Option(metavar="LABEL", help="The only decision whose outcome is seen.")
    ] = None,
    explore: Annotated[
        float | None,
        typer.Option(metavar="SHARE", help="How many of the others to accept at random."),
    ] = None,
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Set what errors cost, the gap allowed between groups, or exploration.

    Example: reasoner task set posts --cost "spam>fine=5"
    """
    with opened(context, bank, author) as reasoner:
        change = reasoner.task_set(
            name, costs=cost or (), gap=gap, accept=accept, explore=explore, dry_run=dry_run
        )
        print_change(context, change, json)


@app.command()
def suggest(
    context: typer.Context,
    name: NameArgument,
    file: FileArgument,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="How many to show.")] = 10,
    dates: DatesOption = None,
    decimal: DecimalOption = None,
    encoding: EncodingOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Show the rows that are most worth labelling next.

    Example: reasoner task suggest routing unlabelled.csv --limit 20
    """
    from reasoner.commands.batches import show_wanted

    reading = {"dates": dates, "decimal": decimal, "encoding": encoding}
    with opened(context, bank) as reasoner:
        rows = reasoner.task_suggest(name, file, limit=limit, **reading)
    if json:
        print_json([row.to_dict() for row in rows])
    else:
        show_wanted(rows)


@app.command("list")
def list_tasks(context: typer.Context, bank: BankOption = None, json: JsonOption = False) -> None:
    """Show the tasks, and how well each does alone and with people.

    Example: reasoner task list
    """
    from reasoner.commands.batches import show_tasks

    with opened(context, bank) as reasoner:
        found = reasoner.task_list()
    if json:
        print_json([each.to_dict() for each in found])
    else:
        show_tasks(found)


@app.command()
def remove(
    context: typer.Context,
    name: NameArgument,
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Forget a task with its examples, votes and rules.

    Example: reasoner task remove routing
    """
    with opened(context, bank, author) as reasoner:
        print_change(context, reasoner.task_remove(name, dry_run=dry_run), json)
