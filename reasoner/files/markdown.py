"""Takes a Markdown file's prose, without its markup, and its tables."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from markdown_it import MarkdownIt
from markdown_it.token import Token

from reasoner.files.grids import table_of
from reasoner.files.inputs import Input
from reasoner.files.tables import Row, Table

_FRONT_MATTER = re.compile(r"\A---\n\w+:.*?\n---$", re.DOTALL | re.MULTILINE)
_STYLING = re.compile(r"</?(a|b|i|u|em|strong|br|span|code|kbd|img)\b|<!--")
_SKIPPED = {"fence": "a block of code", "html_block": "a block of HTML"}


def read_markdown(input: Input, text: str) -> tuple[str, list[Table]]:
    """The prose keeps its lines, and a bullet starts each of its paragraphs."""
    if front := _FRONT_MATTER.match(text):
        input.report.skip("front matter", 1)
        text = "\n" * front.group().count("\n") + text[front.end() :]
    tokens = MarkdownIt().enable("table").disable("code").parse(text)
    lines, tables, title = [""] * (text.count("\n") + 1), [], input.title
    for place, (before, token) in enumerate(pairwise([Token("", "", 0), *tokens])):
        start = token.map[0] if token.map else 0
        if before.type == "heading_open":
            title = _plain(token) or title
        elif before.type == "paragraph_open":
            own = f"- {_plain(token)}".split("\n")
            lines[start : start + len(own)] = own
        elif token.type == "table_open":
            tables.append(table_of(input, input.where, title, list(_rows(tokens[place:]))))
        elif token.type in _SKIPPED:
            input.report.skip(_SKIPPED[token.type], start + 1)
    return "\n".join(lines), tables


def _rows(tokens: list[Token]) -> Iterator[Row]:
    cells: list[str] = []
    line = 0
    for token in takewhile(lambda token: token.type != "table_close", tokens):
        if token.type == "tr_open" and token.map:
            line, cells = token.map[0] + 1, []
        elif token.type == "inline":
            cells.append(_plain(token))
        elif token.type == "tr_close" and any(cells):
            yield line, cells


def _plain(inline: Token) -> str:
    def text(token: Token) -> str:
        if token.type in ("softbreak", "hardbreak"):
            return "\n"
        is_markup = token.type == "image" or (
            token.type == "html_inline" and _STYLING.match(token.content)
        )
        return " " * token.content.startswith("<br") if is_markup else token.content

    return "".join(map(text, inline.children or ())).strip()
