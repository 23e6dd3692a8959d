"""Reads an input as text, a block of whole lines at a time."""

import re
from collections.abc import Iterator

from artifact_bank.errors import ReasonerError
from artifact_bank.terms import composed
from reasoner.files.inputs import Input
from reasoner.files.limits import LONGEST_LINE

_BLOCK = 2**20
_LONGEST_QUOTE = 200
_CONTROLS = "".join(map(chr, (*range(9), *range(14, 28), 127)))
_NOT_TEXT = re.compile(f"[{_CONTROLS}\ud800-\udfff]")
_ENCODINGS = (
    'Save it as UTF-8 (in Excel, "CSV UTF-8"), or name its encoding: --encoding cp1252 for '
    'Excel\'s "CSV" in western Europe and America, or --encoding utf-16 for its "Unicode Text".'
)


def whole_text(input: Input) -> str:
    return "".join(blocks(input))


def blocks(input: Input) -> Iterator[str]:
    """No block ends inside a quoted cell of up to 200 lines."""
    line = 1
    encoding = input.options.encoding or "UTF-8"
    with input.path.open(encoding=encoding, errors="surrogateescape") as file:
        try:
            while block := file.read(_BLOCK):
                block += (rest := file.readline(LONGEST_LINE))
                if len(rest) == LONGEST_LINE:
                    raise ReasonerError(
                        f"{input.where}, line {line + block.count(chr(10))}: the line is longer "
                        f"than {LONGEST_LINE:,} characters. Save the file with line breaks."
                    )
                quotes = block.count('"')
                for _ in range(_LONGEST_QUOTE):
                    if quotes % 2:
                        block += (rest := file.readline(_BLOCK))
                        quotes += rest.count('"')
                _check(block, input.where, line, encoding)
                yield composed(block.removeprefix("\ufeff") if line == 1 else block)
                line += block.count("\n")
        except UnicodeError as error:
            raise ReasonerError(
                f"{input.where}: this is not {encoding} text. {_ENCODINGS}"
            ) from error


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
