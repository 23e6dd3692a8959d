"""Splits text into sentences, and a sentence into words."""

import re
from typing import NamedTuple

_ABBREVIATION = re.compile(
    r"(?:\b(?:Mr|Mrs|Ms|Dr|Prof|St|Mt|Jr|Sr|No|Fig|vs|approx|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)"
    r"|\b(?:[A-Za-z]\.)+[A-Za-z])$"
)
_BOUNDARY = re.compile(r"""([.!?]+["')]?)\s+|(?<=[。！？])""")  # noqa: RUF001
_TOKEN = re.compile(
    r"""
      (?P<quoted> "[^"]+" | (?<![\w']) ' [^'\s] (?:[^']|(?<=\w)'(?=\w))* '(?!\w) )
    | \d{1,3} (?:,\d{3})+ (?:\.\d+)? (?![\d,]\d)
    | (?i: can(?=not\b) | \w+(?=n't\b) | n't\b | '(?:s|re|ve|ll|m)\b )
    | (?:[A-Za-z]\.){2,} | (?:Mr|Mrs|Ms|Dr|Prof|St|Mt|[A-Z])\.(?=\s+[A-Z])
    | (?<!\S) [-#.] (?=\d) [\w.]*\w
    | \w+ (?: (?: [-./@:&] | '(?!(?i:s|re|ve|ll|m)\b) ) \w+ )* [+#]*
    | [<>!]= | \S
    """,
    re.VERBOSE,
)
_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d\u2212", "''\"\"-")
_CONTRACTED = {"n't": "not", "'re": "are", "'m": "am", "'ve": "have", "'ll": "will"}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall"}
_FINAL = (".", "?", "!")


class Token(NamedTuple):
    text: str
    word: str
    """In lower case, with a contraction written out."""
    start: int
    end: int
    quoted: bool = False


def sentences(text: str) -> list[tuple[int, str]]:
    """Each sentence on one line, with the offset at which it starts."""
    found, start = [], 0
    for boundary in _BOUNDARY.finditer(text):
        before = text[start : boundary.start()]
        if boundary[1] == "." and (_ABBREVIATION.search(before[-20:]) or _ends_in_initial(before)):
            continue
        if (before + (boundary[1] or "")).translate(_QUOTES).count('"') % 2 == 0 or len(
            before
        ) > 300:
            found.append((start, text[start : boundary.end()]))
            start = boundary.end()
    found.append((start, text[start:]))
    return [
        (offset, " ".join(part.split())) for offset, part in found if re.search(r"[^\s.!?]", part)
    ]


def _ends_in_initial(text: str) -> bool:
    """A lone capital is a variable, not an initial, if it has come up before."""
    *earlier, last = re.findall(r"\w[\w-]*", text[-300:]) or [""]
    is_new = last not in earlier or text.endswith(f"{last}. {last}")
    return len(last) == 1 and last.isupper() and text.endswith(last) and is_new


def tokenize(sentence: str) -> list[Token]:
    """The words and marks of a sentence, without its final stop."""
    tokens: list[Token] = []
    for match in _TOKEN.finditer(sentence.translate(_QUOTES)):
        text, word = match.group(), match.group().casefold()
        if match["quoted"]:
            inner = text[1:-1].strip()
            tokens.append(
                Token(inner, text, *match.span(), quoted=True)
                if inner
                else Token(text, text, *match.span())
            )
            continue
        if word == "n't" and tokens:
            tokens[-1] = tokens[-1]._replace(word=_BEFORE_NOT.get(tokens[-1].word, tokens[-1].word))
        tokens.append(Token(text, _CONTRACTED.get(word, word), *match.span()))
    while tokens and tokens[-1].word in _FINAL:
        tokens.pop()
    return tokens
