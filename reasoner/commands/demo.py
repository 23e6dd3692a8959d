"""A guided run on the bundled examples."""

import shlex
from importlib.resources import files
from typing import Annotated

import typer

from artifact_bank.database import MEMORY
from reasoner.commands.options import JsonOption, opened, print_json
from reasoner.commands.session import Session

_LAST_ADDED = "THAT"


def demo(
    context: typer.Context,
    model: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A language model to use in place of the default."),
    ] = None,
    bank: Annotated[str | None, typer.Option(hidden=True)] = None,
    json: JsonOption = False,
) -> None:
    """See it teach, answer, be corrected and forget. It uses a throwaway bank, never yours.

    Example: reasoner demo
    """
    from reasoner.commands.rendering import line, show

    examples = files("kg_data")
    with opened(context, MEMORY, creates=True) as reasoner:
        reasoner.configure(**{"model": model} if model else {})
        session, added = Session(context, reasoner, as_json=json), list[str]()
        for step in filter(None, (examples / "demo.txt").read_text(encoding="utf-8").splitlines()):
            if step.startswith("#"):
                show(
                    *[]
                    if json
                    else [
                        "",
                        line(
                            (
                                step.lstrip("# "),
                                "bold underline" if step.startswith("##") else "italic",
                            )
                        ),
                    ]
                )
                continue
            arguments = [
                part
                for word in shlex.split(step)
                for part in (added if word == _LAST_ADDED else [word])
            ]
            show(
                *[]
                if json
                else [
                    "",
                    line((f"$ reasoner {step.replace(_LAST_ADDED, ' '.join(added))}", "bold blue")),
                ]
            )
            before = set(reasoner.list())
            session.run(
                ["load", *(str(examples / name) for name in arguments[1:])]
                if arguments[0] == "load"
                else arguments
            )
            added = [str(entry.id) for entry in reasoner.list() if entry not in before] or added
    if json:
        print_json(session.documents)
