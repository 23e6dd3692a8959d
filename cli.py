"""The `reasoner` command."""

import gc
import io
import os
import sys
from contextlib import suppress

import typer

from reasoner.commands import (
    asking,
    changing,
    chat,
    deferring,
    demo,
    experts,
    exploring,
    files,
    looking,
    overseeing,
    tasks,
)

app = typer.Typer(
    name="reasoner",
    help="A question-answering engine that you teach. Start with: reasoner demo",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.callback()
def _prepare() -> None:
    # Loading and proving make many small objects and few cycles, so collect seldom.
    gc.freeze()
    gc.set_threshold(100_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")


app.command()(changing.teach)
app.command()(files.load)
app.command()(asking.ask)
app.command()(asking.explain)
app.command()(asking.beliefs)
app.command()(changing.correct)
app.command()(changing.confirm)
app.command()(changing.edit)
app.command()(changing.merge)
app.command()(changing.part)
app.command()(changing.forget)
app.command()(overseeing.undo)
app.command("list")(looking.list_artifacts)
app.command()(looking.show)
app.command()(files.export)
app.command()(exploring.about)
app.command()(exploring.schema)
app.command()(overseeing.history)
app.command()(overseeing.check)
app.command()(overseeing.trust)
app.command()(overseeing.approve)
app.command()(overseeing.aside)
app.command()(overseeing.suggest)
app.command()(overseeing.report)
app.command()(looking.config)
app.command("eval")(asking.evaluate)
app.command()(deferring.calibrate)
app.add_typer(experts.app)
app.command()(deferring.queue)
app.command()(deferring.resolve)
app.command()(deferring.decline)
app.command()(deferring.dismiss)
app.command()(deferring.assign)
app.add_typer(tasks.app)
app.command()(chat.chat)
app.command()(demo.demo)


def main() -> None:
    """Leaves without taking the models apart, which would take a fifth of a model answer's time.

    By then each command has closed its bank and its temporary files.
    """
    try:
        app()
    except SystemExit as done:
        if isinstance(done.code, int) and "tokenizers" in sys.modules:
            with suppress(OSError):
                sys.stdout.flush()
                sys.stderr.flush()
                os._exit(done.code)
        raise


if __name__ == "__main__":
    main()
