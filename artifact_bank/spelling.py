"""Cuts text of any script into the tokens of the full-text index.

A token has only letters, digits and combining marks, so that it is safe between quotes in MATCH.
Scripts that put no spaces between words are cut into overlapping pairs of characters.
"""

import re
import unicodedata
from collections.abc import Iterator

from artifact_bank.terms import unaccented

_IDEOGRAPHS = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
# Thai and Lao, Myanmar, Khmer, kana, and Hangul, whose particles are joined to their nouns.
_UNSPACED = (
    f"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u30ff\u31f0-\u31ff\uac00-\ud7a3{_IDEOGRAPHS}"
)
_NOT_ALPHANUMERIC = re.compile("[^a-z0-9]+")


def searchable(text: str, kind: str) -> str:
    """What the index holds of an artifact. Lone characters come last, to keep phrases whole."""
    runs = [*_runs(text)]
    characters = (each for run, is_spaced in runs if not is_spaced for each in run)
    tokens = " ".join([*(token for run in runs for token in _tokens(*run)), *characters])
    return f"{tokens} {of_kind(tokens, kind)}"


def of_kind(tokens: str, kind: str) -> str:
    """A second spelling for each kind, so that a search of one kind visits no other.

    The kind's first two consonants leave a word's stem as it is. They follow a word of one or two
    letters, which would otherwise become long enough to be stemmed.
    """
    mark = "§" + re.sub("[aeiou]", "", kind)[:2]
    return " ".join(mark + token if len(token) > 2 else token + mark for token in tokens.split())


def phrases(word: str) -> list[str]:
    """The runs of tokens that a text holds if it holds the word."""
    return [" ".join(_tokens(*run)) for run in _runs(word)]


def pieces(word: str) -> set[str]:
    """The word's phrases, and each part of them that may be a word by itself."""
    whole = phrases(word)
    tokens = [token for phrase in whole for token in phrase.split()]
    ideographs = [] if word.isascii() else re.findall(f"[{_IDEOGRAPHS}]", "".join(tokens))
    return {*whole, *tokens, *ideographs}


def _runs(text: str) -> Iterator[tuple[str, bool]]:
    """Each stretch of the folded text, and whether its script puts spaces between words."""
    if text.isascii():
        parts = [_NOT_ALPHANUMERIC.sub(" ", text.lower())]
    else:
        folded = unicodedata.normalize("NFC", unaccented(text).casefold())
        kept = "".join(each if unicodedata.category(each)[0] in "LNM" else " " for each in folded)
        parts = re.split(f"([{_UNSPACED}]+)", kept)
    return ((part, place % 2 == 0) for place, part in enumerate(parts) if part.strip())


def _tokens(run: str, is_spaced: bool) -> list[str]:
    if is_spaced:
        return run.split()
    return [run[start : start + 2] for start in range(max(1, len(run) - 1))]
