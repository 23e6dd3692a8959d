"""The names and the content words of a text, without parsing it."""

from dataclasses import dataclass
from itertools import pairwise

from artifact_bank.terms import fold
from reasoner.english import words
from reasoner.english.grammar import grammar
from reasoner.english.names import known_spans
from reasoner.english.sentence import Sentence, is_closed
from reasoner.english.tokens import Token, tokenize
from reasoner.logic.knowledge import Knowledge

_QUESTION_WORDS = ("who", "whom", "whose", "what", "which", "where", "when", "why", "how")
_AUXILIARIES = ("BE", "DO", "HAVE", "MODAL")


@dataclass(frozen=True)
class Mention:
    """Words `start` to `end` of a text spell a name that the bank knows."""

    start: int
    end: int
    text: str
    things: tuple[str, ...]


def mentions(text: str, knowledge: Knowledge) -> list[Mention]:
    """Every known name in the text, including those that overlap."""
    sentence = Sentence(text)
    found = [(n, n + 1, token.text) for n, token in enumerate(sentence.tokens) if token.quoted]
    for start in range(len(sentence)):
        found += [(start, *span) for span in known_spans(sentence, start, knowledge)]
    return [
        Mention(start, end, name, things)
        for start, end, name in found
        if (things := knowledge.things.meanings(name))
    ]


def roots(word: str) -> set[str]:
    """Every word of which this one may be a form."""
    return {word, *words.possible_tags(word).values()}


def content_words(text: str) -> list[str]:
    parts = (part for token in tokenize(text) for part in fold(token.text).split())
    return [
        part
        for part in parts
        if part[0].isalnum() and not is_closed(part) and part not in ("do", "n't")
    ]


def roots_in(text: str) -> set[str]:
    return {root for word in content_words(text) for root in roots(word)}


def covers(text: str, wanted: list[str]) -> bool:
    """Whether each wanted word is in the text, in some form."""
    found = roots_in(text)
    return all(not found.isdisjoint(roots(word)) for word in wanted)


def proper_words(text: str) -> list[str]:
    """The words that can only be parts of names: capitals inside a sentence, and codes."""
    tokens = tokenize(text)
    starts = {0, *(n + 1 for n, token in enumerate(tokens) if token.word in ".?!:")}
    return [
        word
        for n, token in enumerate(tokens)
        if _is_proper(token, n in starts)
        for word in content_words(token.text)
    ]


def _is_proper(token: Token, opens: bool) -> bool:
    is_code = any(letter.isdigit() for letter in token.word) and token.word[0].isalpha()
    return is_code or (token.text[0].isupper() and not (opens and words.tags(token.word)))


def asks_yes_or_no(question: str) -> bool:
    """A statement is checked as a yes/no question too, but "Ana's manager?" is no statement."""
    said = [token.word for token in tokenize(question)]
    opening = [word for before, word in pairwise([",", *said]) if before == ","]
    if any(word in _QUESTION_WORDS for word in (*opening, *said[-2:])) or grammar().has(
        "_LIST", "".join(said[:1])
    ):
        return said[0] == "when" and _is_auxiliary(opening[-1])
    if _is_request(said) or (grammar().has("BE", "".join(said[-1:])) and said[0] == "the"):
        return False
    if any(map(_is_auxiliary, opening)):
        return True
    if not question.rstrip().endswith("?"):
        return not any(
            word in ("what", "which") and before in ("in", "for", "of")
            for before, word in pairwise(said)
        )
    has_verb = any(_is_auxiliary(word) and word != "'s" for word in said)
    return has_verb and not any(word in _QUESTION_WORDS for word in said)


def _is_request(said: list[str]) -> bool:
    """ "Can you list them?" and "Describe Ana" ask for more than a yes."""
    first, second, third, *_ = [*said, "", "", ""]
    is_polite = first in ("can", "could", "would", "do") and second == "you"
    asks_whether = not {"if", "whether"}.isdisjoint(said)
    verb = third if is_polite else second if first == "please" else first
    is_request = grammar().has("REQUEST", verb) or verb in ("know", "describe", "count")
    return is_request and not asks_whether


def _is_auxiliary(word: str) -> bool:
    return any(grammar().has(terminal, word) for terminal in _AUXILIARIES)


def is_question(text: str) -> bool:
    """Whether a line asks something, with or without its question mark."""
    first, *rest = [token.word for token in tokenize(text)] or [""]
    if text.rstrip().endswith(("?", ".")):
        return text.rstrip().endswith("?") or grammar().has("_LIST", first)
    is_condition = (
        first in ("when", "should") and not _is_auxiliary("".join(rest[:1])) and "," in rest
    )
    return (
        first in _QUESTION_WORDS or _is_auxiliary(first) or grammar().has("_LIST", first)
    ) and not is_condition
