"""Reads an input as text, a block of whole lines at a time."""

import re
from collections.abc import Iterator
from typing import TextIO

from artifact_bank.errors import ReasonerError
from artifact_bank.terms import composed
from reasoner.files.inputs import Input
from reasoner.files.limits import LONGEST_LINE
from reasoner.files.options import Format

_BLOCK = 2**20
_LONGEST_QUOTE = 200
_CONTROLS = "".join(map(chr, (*range(9), *range(14, 28), 127)))
_NOT_TEXT = re.compile(f"[{_CONTROLS}\ud800-\udfff]")
_FENCE = re.compile(r"(?m)^```[\w-]*$")
_ENCODINGS = 'Save it as UTF-8 (in Excel, "CSV UTF-8"), or give load its --encoding.'
# What Excel and Notepad write. Other code pages cannot be told from this one in a short file.
_CODE_PAGE = "cp1252"
_SAVED_AS = ("utf-8", "utf-8-sig", "utf-16", _CODE_PAGE)
_EXAMINED = 2**23


def whole_text(input: Input) -> str:
    return "".join(blocks(input))


def blocks(input: Input) -> Iterator[str]:
    """Data that was copied from a page may have the fence of a code block round it, which goes."""
    line, encoding, is_fenced = 1, _encoding(input), False
    with input.path.open(encoding=encoding, errors="surrogateescape") as file:
        try:
            while block := _next_block(file, input.where):
                _check(block, input.where, line, encoding)
                if line == 1:
                    block = block.removeprefix("\ufeff")
                    is_fenced = input.format is not Format.PROSE and block.startswith("```")
                yield composed(_FENCE.sub("", block) if is_fenced else block)
                line += block.count("\n")
        except UnicodeError as error:
            raise ReasonerError(
                f"{input.where}: this is not {encoding} text. {_ENCODINGS}"
            ) from error


def _encoding(input: Input) -> str:
    """JSON, RDF and clingo are UTF-8 by their standards."""
    given = input.options.encoding
    if given and "encoding" not in input.options.recalled:
        return given
    if not given and input.format not in (Format.DELIMITED, Format.PROSE):
        return "UTF-8"
    import chardet

    with input.path.open("rb") as file:
        start = file.read(_EXAMINED + 4)
    found = chardet.detect(
        start, max_bytes=_EXAMINED, include_encodings=_SAVED_AS, compat_names=False
    )
    # A file that was saved again as Unicode has outgrown the code page of its last load.
    if given and (start.isascii() or found["encoding"] in (_CODE_PAGE, None)):
        return given
    if found["encoding"] == _CODE_PAGE and (
        word := re.search(rb"\w{0,30}[\x80-\xff][\w\x80-\xff]{0,30}", start)
    ):
        input.report.remarks.append(
            f'Read as {_CODE_PAGE}, which gives "{word[0].decode(_CODE_PAGE, "replace")}". '
            "If that looks wrong, load it again with its --encoding."
        )
    return found["encoding"] or "UTF-8"


def _next_block(file: TextIO, where: str) -> str:
    """It does not end inside a quoted cell of up to 200 lines."""
    block = file.read(_BLOCK) + (rest := file.readline(LONGEST_LINE))
    if len(rest) == LONGEST_LINE:
        raise ReasonerError(
            f"{where}: a line is longer than {LONGEST_LINE:,} characters. "
            "Save the file with line breaks."
        )
    quotes, more = block.count('"'), list[str]()
    while quotes % 2 and len(more) < _LONGEST_QUOTE:
        more.append(file.readline(_BLOCK))
        quotes += more[-1].count('"')
    return block + "".join(more)


def cleaned(text: str, where: str, line: int) -> str:
    """A text that a parser decoded, as it would be if it had come through `blocks`."""
    if not text.isprintable() and (found := _NOT_TEXT.search(text)):
        at = f", line {line}" if line else ""
        raise ReasonerError(
            f"{where}{at}: a text holds the control character {found.group()!a}. Remove it."
        )
    return (text if text.isascii() else composed(text)).strip()


def _check(block: str, where: str, first: int, encoding: str) -> None:
    if block.isascii() and not any(control in block for control in _CONTROLS):
        return
    if found := _NOT_TEXT.search(block):
        at = f"{where}, line {first + block.count(chr(10), 0, found.start())}"
        if found.group() not in _CONTROLS:
            raise ReasonerError(f"{at}: this is not {encoding} text. {_ENCODINGS}")
        raise ReasonerError(
            f"{at}: it holds the control character {found.group()!a}. Remove that or, if the "
            "file is not in UTF-8, name its encoding, as in --encoding utf-16-le."
        )
