"""A guided run on the bundled examples."""

import shlex
from importlib.resources import files
from typing import Annotated

import typer

from artifact_bank.database import MEMORY
from reasoner.commands.options import JsonOption, opened, print_json
from reasoner.commands.session import Session
from reasoner.engine import Reasoner

_LAST_ADDED = "THAT"
_LAST_BELIEF = "BELIEF"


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
    examples = files("kg_data")
    with opened(context, MEMORY, creates=True) as reasoner:
        reasoner.configure(**{"model": model} if model else {})
        session, added = Session(context, reasoner, as_json=json), ""
        for line in filter(None, (examples / "demo.txt").read_text(encoding="utf-8").splitlines()):
            step = line.replace(_LAST_ADDED, added)
            if _LAST_BELIEF in step:
                step = step.replace(_LAST_BELIEF, _last_belief(reasoner, shlex.split(step)[1]))
            if not json:
                _announce(step)
            if not step.startswith("#"):
                command, *arguments = shlex.split(step)
                before = reasoner.list()
                session.run(
                    [command, *(str(examples / a) if command == "load" else a for a in arguments)]
                )
                added = " ".join(str(e.id) for e in reasoner.list() if e not in before) or added
    if json:
        print_json(session.documents)


def _last_belief(reasoner: Reasoner, question: str) -> str:
    rationale = reasoner.ask(question, guess=True).rationale
    beliefs = [step.belief for step in (rationale.walk() if rationale else ()) if step.belief]
    return "".join(beliefs[-1:])


def _announce(step: str) -> None:
    from reasoner.commands.rendering import line, show

    style = "bold underline" if step.startswith("##") else "italic"
    show(
        "",
        line(
            (step.lstrip("# "), style)
            if step.startswith("#")
            else (f"$ reasoner {step}", "bold blue")
        ),
    )
