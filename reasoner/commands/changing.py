"""The commands that change a bank: teach, edit, correct, confirm, merge, part and forget."""

from typing import Annotated

import typer

from reasoner.commands.options import (
    AuthorOption,
    BankOption,
    ByOption,
    ChoiceOption,
    DryRunOption,
    JsonOption,
    OnOption,
    opened,
    print_change,
)


def teach(
    context: typer.Context,
    texts: Annotated[
        list[str], typer.Argument(metavar="TEXT...", help="Facts, rules, synonyms or notes.")
    ],
    source: Annotated[
        str | None, typer.Option(metavar="NAME", help="Where the lesson comes from.")
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Hide other values of the same subject and relation.")
    ] = False,
    logic: Annotated[bool, typer.Option("--logic", help="The text is in clingo syntax.")] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Refuse what would only be a note.")
    ] = False,
    weight: Annotated[
        float | None,
        typer.Option(
            metavar="W",
            help="The text is a constraint on the model's beliefs, from 0.1 (weak) to 100.",
        ),
    ] = None,
    task: Annotated[
        str | None, typer.Option(metavar="NAME", help="The text is a rule for this task's rows.")
    ] = None,
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Add what the text says, and read it back.

    Example: reasoner teach "Penguins cannot fly." "Pingu is a penguin."
    """
    with opened(context, bank, author, creates=True) as reasoner:
        print_change(
            context,
            reasoner.teach(
                *texts,
                source=source,
                replace=replace,
                logic=logic,
                strict=strict,
                weight=weight,
                task=task,
                dry_run=dry_run,
            ),
            json,
        )


def correct(
    context: typer.Context,
    question: Annotated[
        str, typer.Argument(metavar="QUESTION", help="The question that went wrong.")
    ],
    answer: Annotated[
        list[str] | None,
        typer.Option(metavar="VALUE", help="The right answer. Repeat it for a list."),
    ] = None,
    because: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="The knowledge that was missing.")
    ] = None,
    wrong: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ID", help="An artifact to forget, or a belief of the model to reject."
        ),
    ] = None,
    reading: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT",
            help="What the question means, in English or as a program from explain. It holds for "
            "every question of that shape.",
        ),
    ] = None,
    repair: Annotated[
        int | None,
        typer.Option(metavar="N", help="Make a repair that was offered for the same --answer."),
    ] = None,
    choice: ChoiceOption = None,
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Put an answer right, then ask again.

    Example: reasoner correct "Can Pingu fly?" --answer no --because "Penguins cannot fly."
    """
    with opened(context, bank, author, creates=True) as reasoner:
        print_change(
            context,
            reasoner.correct(
                question,
                answers=answer or (),
                because=because or (),
                wrong=wrong or (),
                reading=reading,
                repair=repair,
                choices=choice or (),
                dry_run=dry_run,
            ),
            json,
        )


def confirm(
    context: typer.Context,
    question: Annotated[str, typer.Argument(metavar="QUESTION", help="One that is answered well.")],
    choice: ChoiceOption = None,
    on: OnOption = None,
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Record today's answer as right, so that later changes are tested against it.

    Example: reasoner confirm "Can Pingu fly?"
    """
    with opened(context, bank, author) as reasoner:
        change = reasoner.confirm(
            question, choices=choice or (), on=on and on.date(), dry_run=dry_run
        )
        print_change(context, change, json)


def edit(
    context: typer.Context,
    id: Annotated[int, typer.Argument(metavar="ID", help="An id that ask or list shows.")],
    text: Annotated[str, typer.Argument(metavar="TEXT", help="What it should say.")],
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Put a new text in an artifact's place. history shows all its versions.

    Example: reasoner edit 12 "Pingu is an emperor penguin."
    """
    with opened(context, bank, author) as reasoner:
        print_change(context, reasoner.edit(id, text, dry_run=dry_run), json)


def merge(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME", help="A name or a key.")],
    into: Annotated[str, typer.Argument(metavar="INTO", help="The name that answers will give.")],
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Make two names one thing.

    Example: reasoner merge Bob "Robert Tam"
    """
    with opened(context, bank, author) as reasoner:
        print_change(context, reasoner.merge(name, into, dry_run=dry_run), json)


def part(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME", help="A name that was merged.")],
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Make a merged name a thing of its own again.

    Example: reasoner part Bob
    """
    with opened(context, bank, author) as reasoner:
        print_change(context, reasoner.part(name, dry_run=dry_run), json)


def forget(
    context: typer.Context,
    ids: Annotated[
        list[int] | None, typer.Argument(metavar="ID...", help="The ids that ask and list show.")
    ] = None,
    source: Annotated[
        str | None, typer.Option(metavar="NAME", help="Forget all that this source gave.")
    ] = None,
    by: ByOption = None,
    about: Annotated[
        str | None, typer.Option(metavar="NAME", help="Forget all that names this person or thing.")
    ] = None,
    purge: Annotated[
        bool,
        typer.Option("--purge", help="Erase it from the history, the log and the disk, for good."),
    ] = False,
    dry_run: DryRunOption = False,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Remove artifacts. The next answer no longer uses them.

    Example: reasoner forget 12 13
    """
    if not ids and not purge and (source, by, about) == (None, None, None):
        raise typer.BadParameter("give ids, --source, --by or --about.")
    with opened(context, bank, author) as reasoner:
        change = reasoner.forget(
            *ids or (), source=source, by=by, about=about, purge=purge, dry_run=dry_run
        )
        print_change(context, change, json)
