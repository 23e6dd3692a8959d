"""The commands that ask: ask, explain and eval."""

from pathlib import Path
from typing import Annotated

import typer

from reasoner.commands.options import (
    BankOption,
    ChoiceOption,
    JsonOption,
    OnOption,
    opened,
    print_json,
)
from reasoner.outcomes import Via

QuestionArgument = Annotated[
    str, typer.Argument(metavar="QUESTION", help="A question, or a statement to check.")
]
AssumeOption = Annotated[
    list[str] | None,
    typer.Option("--assume", metavar="TEXT", help="Suppose this too. Nothing is stored."),
]
WithoutOption = Annotated[
    list[int] | None,
    typer.Option("--without", metavar="ID", help="Suppose that this artifact is gone."),
]
ViaOption = Annotated[Via | None, typer.Option("--via", help="Answer in this way only.")]
GuessOption = Annotated[
    bool, typer.Option("--guess", help="Let the model answer from its own beliefs.")
]
LogicOption = Annotated[
    bool,
    typer.Option(
        "--logic", help="The question is a clingo program that derives answer or answer(X)."
    ),
]


def ask(
    context: typer.Context,
    question: QuestionArgument,
    choice: ChoiceOption = None,
    assume: AssumeOption = None,
    without: WithoutOption = None,
    on: OnOption = None,
    via: ViaOption = None,
    guess: GuessOption = False,
    logic: LogicOption = False,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Answer a question, or say why not.

    Example: reasoner ask "Can Pingu fly?"
    """
    explain(
        context, question, None, None, choice, assume, without, on, via, guess, logic, bank, json
    )


def explain(
    context: typer.Context,
    question: QuestionArgument,
    missing: Annotated[
        str | None, typer.Option("--not", metavar="VALUE", help="Show why this is not an answer.")
    ] = None,
    html: Annotated[
        Path | None,
        typer.Option("--html", metavar="FILE", help="Draw the rationale and the graph around it."),
    ] = None,
    choice: ChoiceOption = None,
    assume: AssumeOption = None,
    without: WithoutOption = None,
    on: OnOption = None,
    via: ViaOption = None,
    guess: GuessOption = False,
    logic: LogicOption = False,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Show the whole rationale, or what blocks an answer and what would have to be taught.

    Example: reasoner explain "Which services are degraded?" --not Gateway
    """
    with opened(context, bank) as reasoner:
        outcome = reasoner.ask(
            question,
            choices=choice or (),
            assume=assume or (),
            without=without or (),
            on=on and on.date(),
            via=via,
            guess=guess,
            logic=logic,
            missing=missing,
            whole=context.info_name == "explain",
        )
        if html:
            from reasoner.commands.drawing import write_rationale

            write_rationale(outcome, html)
    if json:
        print_json(outcome.to_dict())
    else:
        from reasoner.commands.rendering import show_outcome

        show_outcome(outcome, whole=context.info_name == "explain")


def beliefs(
    context: typer.Context,
    questions: Annotated[
        list[str], typer.Argument(metavar="QUESTION...", help="Yes/no questions about things.")
    ],
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Make the model's beliefs consistent with what was taught, and show which gave way.

    Example: reasoner beliefs "Is a whale a fish?" "Is a whale a mammal?"
    """
    with opened(context, bank) as reasoner:
        found = reasoner.beliefs(*questions)
    if json:
        print_json([belief.to_dict() for belief in found])
    else:
        from reasoner.commands.rendering import show_beliefs

        show_beliefs(found)


def evaluate(
    context: typer.Context,
    cases: Annotated[
        Path,
        typer.Argument(
            metavar="CASES.jsonl", help='One case a line: {"ask": ..., "answers": [...]}.'
        ),
    ],
    via: ViaOption = None,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Score only the first N lines.")
    ] = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Score the bank on cases with known answers.

    Example: reasoner eval cases.jsonl
    """
    with opened(context, bank) as reasoner:
        evaluation = reasoner.eval(cases, via=via, limit=limit)
    if json:
        print_json(evaluation.to_dict())
        return
    from rich.table import Table

    from reasoner.commands.rendering import line, show

    table = Table(
        "",
        "cases",
        "right",
        "with guesses",
        "exact",
        "coverage",
        "precision",
        "median ms",
        box=None,
    )
    for kind, figures in (evaluation.by_kind | {"all": evaluation.overall}).items():
        shares = (
            figures.accuracy,
            figures.accuracy_with_guesses,
            figures.exact,
            figures.coverage,
            figures.precision,
        )
        cells = ("-" if share is None else f"{share:.1%}" for share in shares)
        table.add_row(line(kind), f"{figures.cases:,}", *cells, f"{figures.median_ms:,.1f}")
    show(table)
