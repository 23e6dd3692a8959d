"""The commands that read and write files: load and export."""

import sys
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
    opened,
    print_json,
)


def load(
    context: typer.Context,
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...",
            help="Tables, triples, RDF, GraphML, text, .lp, a folder, or - for standard input.",
        ),
    ],
    source: Annotated[
        str | None, typer.Option(metavar="NAME", help="The source's name. Default: the file's.")
    ] = None,
    dry_run: DryRunOption = False,
    key: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="The column that tells the rows apart, or none."),
    ] = None,
    dates: DatesOption = None,
    decimal: DecimalOption = None,
    encoding: EncodingOption = None,
    format: Annotated[
        str | None, typer.Option(metavar="EXTENSION", help="Such as csv. Default: the file's own.")
    ] = None,
    shape: Annotated[
        str | None, typer.Option(metavar="table|triples|edges", help="What a table's rows are.")
    ] = None,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Add files. Loading one again brings it up to date.

    Example: reasoner load staff.csv policy.md
    """
    with opened(context, bank, author, creates=True) as reasoner:
        change = reasoner.load(
            *files,
            source=source,
            dry_run=dry_run,
            key=key,
            dates=dates,
            decimal=decimal,
            encoding=encoding,
            format=format,
            shape=shape,
        )
    if json:
        print_json(change.to_dict())
        return
    from reasoner.commands.rendering import line, show, show_change

    if change.added or change.removed or change.waiting or change.impact:
        show_change(change)
    else:
        show(*map(line, change.remarks))


def export(
    context: typer.Context,
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE",
            help="A .jsonl keeps everything; .ttl, .nt, .graphml, .csv, .tsv, .xlsx and .lp "
            "are for other programs. - is standard output.",
        ),
    ],
    format: Annotated[
        str | None, typer.Option(metavar="EXTENSION", help="Such as ttl. Default: the file's own.")
    ] = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Write the bank out, in the format that the extension names.

    Example: reasoner export backup.jsonl
    """
    from reasoner.files.exports.exporting import STANDARD_OUTPUT
    from reasoner.files.inputs import counted

    if json and file == STANDARD_OUTPUT:
        raise typer.BadParameter("--json needs standard output to itself. Name a file.")
    with opened(context, bank) as reasoner:
        done = reasoner.export(file, format=format)
    if json:
        print_json(done.to_dict())
        return
    kinds = ", ".join(counted(count, kind) for kind, count in done.left_out.items())
    left_out = [f"Left out: {kinds}. A .jsonl export keeps everything."] * bool(kinds)
    if file == STANDARD_OUTPUT:
        sys.stderr.writelines(f"{remark}\n" for remark in left_out)
        return
    from reasoner.commands.rendering import line, show

    show(*map(line, (f"Wrote {counted(done.written, 'artifact')} to {done.file}.", *left_out)))
