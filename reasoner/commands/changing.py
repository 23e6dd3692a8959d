"""The commands that change a bank: teach, correct and forget."""

from typing import Annotated

import typer

from reasoner.commands.options import (
    AuthorOption,
    BankOption,
    ChoiceOption,
    JsonOption,
    opened,
    print_json,
)
from reasoner.teaching.changes import Change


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
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Add what the text says, and read it back.

    Example: reasoner teach "Penguins cannot fly." "Pingu is a penguin."
    """
    with opened(context, bank, author, creates=True) as reasoner:
        _print(
            reasoner.teach(
                *texts, source=source, replace=replace, logic=logic, strict=strict, weight=weight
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
    choice: ChoiceOption = None,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Put an answer right, then ask again.

    Example: reasoner correct "Can Pingu fly?" --answer no --because "Penguins cannot fly."
    """
    with opened(context, bank, author, creates=True) as reasoner:
        _print(
            reasoner.correct(
                question,
                answers=answer or (),
                because=because or (),
                wrong=wrong or (),
                reading=reading,
                choices=choice or (),
            ),
            json,
        )


def forget(
    context: typer.Context,
    ids: Annotated[
        list[int] | None, typer.Argument(metavar="ID...", help="The ids that ask and list show.")
    ] = None,
    source: Annotated[
        str | None, typer.Option(metavar="NAME", help="Forget all that this source gave.")
    ] = None,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Remove artifacts. The next answer no longer uses them.

    Example: reasoner forget 12 13
    """
    if not ids and source is None:
        raise typer.BadParameter("give ids, or --source.")
    with opened(context, bank, author) as reasoner:
        _print(reasoner.forget(*ids or (), source=source), json)


def _print(change: Change, json: bool) -> None:
    if json:
        print_json(change.to_dict())
    else:
        from reasoner.commands.rendering import show_change

        show_change(change)
