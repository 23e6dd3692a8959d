"""The commands that look around the graph: about and schema."""

from typing import Annotated

import typer

from reasoner.commands.options import BankOption, JsonOption, opened, print_json


def about(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME", help="A thing's name, label or key.")],
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Show what the bank knows about one thing.

    Example: reasoner about Pingu
    """
    with opened(context, bank) as reasoner:
        profiles = reasoner.about(name)
    if json:
        print_json([profile.to_dict() for profile in profiles])
        return
    from reasoner.commands.rendering import line, show

    for profile in profiles:
        key = f"  ({profile.key})" * (profile.key != profile.name)
        show(line((profile.name, "bold"), (key, "dim")))
        for group in profile.groups:
            for said in group.first:
                show(line(f"  {said.text}", ("".join(f" #{id}" for id in said.cites), "cyan")))
            if more := group.count - len(group.first):
                show(line((f"  and {more:,} more: {group.relation}", "dim")))


def schema(context: typer.Context, bank: BankOption = None, json: JsonOption = False) -> None:
    """List the bank's relations and classes, with counts.

    Example: reasoner schema
    """
    with opened(context, bank) as reasoner:
        overview = reasoner.schema()
    if json:
        print_json(overview.to_dict())
        return
    from rich.table import Table

    from reasoner.commands.rendering import line, show

    for heading, counts in ("relation", overview.relations), ("class", overview.classes):
        table = Table(heading, "facts", "example", box=None)
        for count in counts:
            synonyms = "".join(f"\n= {name}" for name in count.synonyms)
            facts = f"{count.facts:,}{' + rules' * count.derived}"
            table.add_row(line(count.name, (synonyms, "dim")), facts, line(count.example or ""))
        show(*[table] * bool(counts))
    if not overview.relations and not overview.classes:
        show(line("The bank has no facts or rules yet."))
