"""Tells whether a text speaks of the things that a question names, or only of ones like them."""

import re
from difflib import SequenceMatcher
from itertools import pairwise

from reasoner.english import words
from reasoner.english.mentions import content_words, covers, proper_words, roots, roots_in
from reasoner.english.sentence import is_closed
from reasoner.english.tokens import tokenize

_ALIKE = 0.72
_SHORTEST_NAME = 3
_LABEL = re.compile(r"\d+|[A-HJ-Z]")


def is_about_lookalike(text: str, question: str) -> bool:
    """Whether the text lacks a name of the question, and has one spelled nearly the same."""
    present = roots_in(text)
    missing = [name for name in _names(question) if present.isdisjoint(roots(name))]
    others = set(_names(text)) - set(content_words(question)) if missing else ()
    return any(_are_alike(name, other) for name in missing for other in others)


def names_all(text: str, question: str) -> bool:
    return covers(text, proper_words(question))


def has_labels(text: str, phrase: str) -> bool:
    """Whether the text has the "3" of the phrase's "tank 3", and the "A" of its "server A"."""
    present = {token.word for token in tokenize(text)}
    return all(
        label.word in present
        for noun, label in pairwise(tokenize(phrase))
        if _LABEL.fullmatch(label.text)
        and noun.word.isalpha()
        and not is_closed(noun.word)
        and "VBZ" not in words.tags(noun.word)
    )


def swaps_label(text: str, phrase: str) -> bool:
    """Whether the text has "tank 4" or "tank west" where the phrase has "tank east"."""
    return _swaps(text, phrase, 1)


def swaps_modifier(text: str, phrase: str) -> bool:
    """Whether the text has "the big tank" where the phrase has another, or the same reworded."""
    return _swaps(text, phrase, 0)


def _swaps(text: str, phrase: str, place: int) -> bool:
    kept = (pair[1 - place] for pair in _pairs(phrase) if not covers(text, [pair[place]]))
    theirs = {root for pair in _pairs(text) for root in roots(pair[1 - place])}
    return any(not theirs.isdisjoint(roots(word)) for word in kept)


def _names(text: str) -> list[str]:
    """People do not always type capitals, so a word that no dictionary has may be a name too."""
    unknown = (w for w in content_words(text) if len(w) >= _SHORTEST_NAME and not words.tags(w))
    return [*proper_words(text), *(word for word in unknown if word[0].isalpha())]


def _are_alike(first: str, second: str) -> bool:
    is_renumbered = re.sub(r"\d", "", first) == re.sub(r"\d", "", second)
    return is_renumbered or SequenceMatcher(None, first, second).ratio() >= _ALIKE


def _pairs(text: str) -> list[tuple[str, str]]:
    said = (token.word for token in tokenize(text))
    return [p for p in pairwise(said) if all(w[0].isalnum() and not is_closed(w) for w in p)]
