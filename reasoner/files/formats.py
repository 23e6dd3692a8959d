"""Hands each input to the reader of its format, which is imported only then."""

import hashlib
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from artifact_bank.artifacts import Draft
from artifact_bank.errors import ReasonerError
from artifact_bank.rows import Cell
from reasoner.english.programs import read_program
from reasoner.files.decoding import whole_text
from reasoner.files.delimited import is_delimited, read_delimited
from reasoner.files.documents import Record, parse_json
from reasoner.files.inputs import Input
from reasoner.files.options import NONE, Format
from reasoner.files.records import read_json_lines, read_records
from reasoner.files.shapes import triple_ends
from reasoner.files.tables import Table, column_name
from reasoner.files.texts import read_prose
from reasoner.teaching.teacher import Teacher

_RDF = (Format.TURTLE, Format.N_TRIPLES, Format.RDF_XML, Format.JSON_LD)
_OTHER_SYNTAX = re.compile(r'\s*(\[?\s*\{\s*"|@prefix |PREFIX \w*:|<\?xml |<\w+:\S+> <)')
_READERS = 2
"""Raise it when an unchanged file of triples or RDF would be read in another way."""

Statements = Callable[[Teacher], Iterable[Cell | Draft]]


@dataclass(frozen=True)
class Content:
    input: Input
    tables: list[Table] = field(default_factory=list)
    statements: Statements | None = None
    """Reads the rest, against the bank as it is by then."""

    def digest(self) -> str | None:
        """Stands for all that the artifacts depend on. None if they depend on the bank too."""
        is_triples = self.input.format is Format.DELIMITED and triple_ends(self.tables[0])
        if not (is_triples or self.input.format in _RDF):
            return None
        with self.input.path.open("rb") as file:
            content = hashlib.file_digest(file, "sha256").hexdigest()
        return f"{content} {_READERS} {self.input.place} {self.input.options}"

    def options(self) -> dict[str, str]:
        """Those to load it with again. A key that was meant for another file is not one."""
        options = self.input.options.given()
        columns = {NONE, *(heading for table in self.tables for heading in table.header)}
        if column_name(options.get("key", NONE)) not in columns or not self.tables:
            options.pop("key", None)
        return options

    @property
    def turn(self) -> int:
        """Tables may refer to RDF's things, and prose reads best once the names are known."""
        return 2 if self.input.format is Format.PROSE else 1 if self.tables else 0


def content_of(input: Input) -> Content:
    match input.format:
        case Format.DELIMITED:
            return Content(input, [read_delimited(input)])
        case Format.WORKBOOK:
            from reasoner.files.workbooks import read_workbook

            return Content(input, read_workbook(input))
        case Format.GRAPHML:
            from reasoner.files.graphs import read_graph

            return Content(input, read_graph(input))
        case Format.JSON_LINES:
            return Content(input, read_json_lines(input))
        case Format.JSON:
            return _json(input)
        case Format.PROGRAM:
            input.report.taken_as.append("a clingo program")
            text = whole_text(input)
            return Content(input, [], lambda t: read_program(text, input.where, t.budget()))
        case Format.PROSE:
            return _prose(input)
    return _rdf(input, input.format)


def _json(input: Input) -> Content:
    document = parse_json(whole_text(input), input.where)
    first = document[0] if isinstance(document, list) and document else document
    if isinstance(first, Record) and _is_linked_data(first):
        return _rdf(input, Format.JSON_LD)
    return Content(input, read_records(input, document))


def _is_linked_data(record: Record) -> bool:
    """JSON-LD has a context, or else only keywords and IRIs for keys."""
    is_expanded = "@id" in record and all(key.startswith("@") or ":" in key for key in record)
    return is_expanded or "@context" in record or "@graph" in record


def _rdf(input: Input, format: Format) -> Content:
    from reasoner.files.rdf import read_rdf

    return Content(input, [], lambda teacher: read_rdf(input, format, teacher.writer.sources))


def _prose(input: Input) -> Content:
    text, tables = whole_text(input), list[Table]()
    if not input.options.format and input.extension in ("txt", "text"):
        if is_delimited(text):
            input.extension = "csv"
            return content_of(input)
        if _OTHER_SYNTAX.match(text):
            raise ReasonerError(
                f"{input.where}: this looks like JSON, RDF or XML, and not like prose. "
                "Name its format, as in --format json, or add --format txt."
            )
    input.report.taken_as.append("text")
    if input.extension in ("md", "markdown"):
        from reasoner.files.markdown import read_markdown

        text, tables = read_markdown(input, text)
    return Content(input, tables, lambda teacher: read_prose(text, input.source, teacher))
