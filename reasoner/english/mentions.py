"""The names and the content words of a text, without parsing it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from artifact_bank.terms import Value, fold
from reasoner.english import words
from reasoner.english.grammar import grammar
from reasoner.english.names import known_spans
from reasoner.english.sentence import Sentence, is_closed
from reasoner.english.tokens import Token, tokenize
from reasoner.english.values import read_value
from reasoner.logic.knowledge import Knowledge

QUESTION_WORDS = ("who", "whom", "whose", "what", "which", "where", "when", "why", "how")
_DENIALS = frozenset(
    {"not", "never", "no", "none", "nobody", "nothing", "neither", "without", "except", "unless"}
)
_LONGEST_VALUE = 4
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


@lru_cache(maxsize=1024)
def roots_in(text: str) -> frozenset[str]:
    return frozenset(root for word in content_words(text) for root in roots(word))


def shared_words(text: str, wanted: Iterable[str]) -> set[str]:
    """Those of the wanted words that are in the text, in some form."""
    found = roots_in(text)
    return {word for word in wanted if not found.isdisjoint(roots(word))}


def covers(text: str, wanted: list[str]) -> bool:
    return shared_words(text, wanted) == set(wanted)


def proper_words(text: str) -> list[str]:
    """The words that can only be parts of names: capitals inside a sentence, and codes."""
    tokens = tokenize(text)
    starts = {0, *(n + 1 for n, token in enumerate(tokens) if token.word in ".?!:")}
    return [
        word
        for n, token in enumerate(tokens)
        if _is_proper(token, n in starts and not _is_subject(tokens[n : n + 3]))
        for word in content_words(token.text)
    ]


def values_in(text: str) -> list[Value]:
    """The numbers, quantities, dates and names that a text spells out."""
    said, found, place = Sentence(text), list[Value](), 0
    proper = set(proper_words(text))
    while place < len(said):
        read = (
            (end, read_value(said.span(place, end))) for end in said.ends(place, _LONGEST_VALUE)
        )
        end, value = max(((e, v) for e, v in read if v is not None), default=(place, None))
        while value is None and fold(said.word(end)) in proper:
            end += 1
        found += [said.span(place, end) if value is None else value] if end > place else []
        place = max(end, place + 1)
    return list(dict.fromkeys(found))


def _is_subject(tokens: list[Token]) -> bool:
    """A lone singular word before its verb is a name, even if it is a word too, as "Mark" is."""
    first, second, third, *_ = [*(token.word for token in tokens), "", ""]
    is_verb = not {"VBZ", "VBD"}.isdisjoint(words.tags(second)) and "NNS" not in words.tags(second)
    is_named = is_verb or second in ("is", "was", "has", "'s") or (second, third) == (",", "who")
    return is_named and {"NNS", "VBG", "JJ"}.isdisjoint(words.tags(first))


def _is_proper(token: Token, opens: bool) -> bool:
    is_code = any(letter.isdigit() for letter in token.word) and token.word[0].isalpha()
    return is_code or (token.text[0].isupper() and not (opens and words.tags(token.word)))


def is_adjective(word: str) -> bool:
    return words.tags(word).get("JJ") == word and not is_closed(word)


def has_condition(text: str) -> bool:
    kinds = "_IF", "_UNLESS"
    return any(grammar().has(kind, token.word) for token in tokenize(text) for kind in kinds)


def has_denial(text: str) -> bool:
    return any(token.word in _DENIALS for token in tokenize(text))


def is_english(text: str) -> bool:
    """Whether over a third of its words, apart from names and numbers, are in the dictionary."""
    tokens = (token for token in tokenize(text) if token.text[0].isalpha())
    said = [t.word for t in tokens if not t.text[0].isupper() or is_closed(t.word)]
    known = sum(is_closed(word) or bool(words.tags(word)) for word in said)
    return 3 * known > len(said) or not said


def asks_yes_or_no(question: str) -> bool:
    """A statement is checked as a yes/no question too, but "Ana's manager?" is no statement."""
    said = [token.word for token in tokenize(question)]
    opening = [word for before, word in pairwise([",", *said]) if before == ","]
    is_relative = said[-2:-1] == ["who"] and is_auxiliary(said[0]) and not _is_request(said)
    closing = [] if is_relative else said[-2:]
    if any(word in QUESTION_WORDS for word in (*opening, *closing)) or grammar().has(
        "_LIST", "".join(said[:1])
    ):
        return said[0] == "when" and is_auxiliary(opening[-1])
    if _is_request(said) or (grammar().has("BE", "".join(said[-1:])) and said[0] == "the"):
        return False
    if any(map(is_auxiliary, opening)):
        return True
    if not question.rstrip().endswith("?"):
        return not any(
            word in ("what", "which") and before in ("in", "for", "of")
            for before, word in pairwise(said)
        )
    has_verb = any(is_auxiliary(word) and word != "'s" for word in said)
    return has_verb and not any(word in QUESTION_WORDS for word in said)


def _is_request(said: list[str]) -> bool:
    """ "Can you list them?" and "Describe Ana" ask for more than a yes."""
    first, second, third, *_ = [*said, "", "", ""]
    is_polite = first in ("can", "could", "would", "do") and second == "you"
    asks_whether = not {"if", "whether"}.isdisjoint(said)
    verb = third if is_polite else second if first == "please" else first
    is_request = grammar().has("REQUEST", verb) or verb in ("know", "describe", "count")
    return is_request and not asks_whether


def is_auxiliary(word: str) -> bool:
    return any(grammar().has(terminal, word) for terminal in _AUXILIARIES)


def is_question(text: str) -> bool:
    """Whether a line asks something, with or without its question mark."""
    first, *rest = [token.word for token in tokenize(text)] or [""]
    if text.rstrip().endswith(("?", ".")):
        return text.rstrip().endswith("?") or grammar().has("_LIST", first)
    is_condition = (
        first in ("when", "should") and not is_auxiliary("".join(rest[:1])) and "," in rest
    )
    return (
        first in QUESTION_WORDS or is_auxiliary(first) or grammar().has("_LIST", first)
    ) and not is_condition
