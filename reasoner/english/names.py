"""The runs of words that may be names: those that the bank knows, and those that look like one."""

import re
from collections.abc import Iterator

from artifact_bank.terms import fold
from reasoner.english import words
from reasoner.english.chart import Leaf
from reasoner.english.sentence import Sentence, is_closed
from reasoner.english.tagging import Modifier, is_familiar, is_title
from reasoner.english.values import read_value
from reasoner.logic.knowledge import Knowledge

_LONGEST = 24
_ARTICLES = ("the", "a", "an")
IN_NAMES = frozenset(
    [
        "of",
        "the",
        "de",
        "del",
        "della",
        "di",
        "da",
        "du",
        "la",
        "le",
        "van",
        "von",
        "der",
        "den",
        "al",
        "bin",
        "ibn",
        "y",
        "&",
    ]
)


def known_spans(sentence: Sentence, start: int, knowledge: Knowledge) -> Iterator[tuple[int, str]]:
    """Where each name in the bank that starts here ends, and how the sentence spells it."""
    first = start + (sentence.word(start) in _ARTICLES)
    for end in sentence.ends(start, _LONGEST):
        text = sentence.span(start, end)
        if end > first and next(knowledge.bank.names(fold(text), limit=1), None) is None:
            return
        # A name that ends the sentence may own its final stop.
        stop = sentence.text[sentence.tokens[-1].end :][:1].strip() if end == len(sentence) else ""
        if spelling := next(filter(knowledge.things.meanings, (text + stop, text)), None):
            yield end, spelling


def known_names(sentence: Sentence, start: int, knowledge: Knowledge) -> Iterator[Leaf]:
    for end, text in known_spans(sentence, start, knowledge):
        if (cost := _known_cost(sentence, start, end, knowledge)) is not None:
            yield Leaf("NAME", start, end, text, text, cost)


def _known_cost(sentence: Sentence, start: int, end: int, knowledge: Knowledge) -> float | None:
    """A bank may hold a name such as "Up" or "drama", which is more often just a word."""
    text, said = sentence.span(start, end), sentence.words[start:end]
    marked = any(map(sentence.is_marked, range(start, end)))
    if len(said) == 1 and read_value(text) is not None:
        return None
    if all(is_closed(word) or not word[0].isalnum() for word in said):
        return 0.5 if marked else None
    if said[0] in _ARTICLES and not _has_article(text, knowledge):
        return None
    if marked or said[1:] or not (tags := words.tags(said[0])):
        return 0.0 if marked else 0.1
    if "NNS" in tags and is_familiar(tags["NNS"], knowledge):
        return 1.0
    return 0.1 if text[0].isupper() else 0.4


def _has_article(text: str, knowledge: Knowledge) -> bool:
    spellings = knowledge.bank.spellings(fold(text))
    return any(fold(f"x {name}") == fold(f"x {text}") for name, _ in spellings)


def likely_names(sentence: Sentence, start: int, knowledge: Knowledge) -> Iterator[Leaf]:
    """Runs of capitals and codes, and of words that no dictionary has."""
    text, word = sentence.tokens[start].text, sentence.word(start)
    if re.fullmatch(r"[A-Z]\d?", text) and text != "I":
        is_code = text[1:] and knowledge.things.meanings(text)
        yield Leaf("VARIABLE", start, start + 1, text, text, 1.0 if is_code else 0.1)
    if is_closed(word) and not (sentence.is_marked(start) or text.isupper()):
        return
    if (cost := _first_cost(sentence, start)) is not None:
        yield from _runs(sentence, start, cost)
    elif re.fullmatch(r"#?\d+", sentence.word(start + 1)) and "NN" in words.tags(word):
        numbered = sentence.span(start, start + 2)
        yield Leaf("NAME", start, start + 2, numbered, numbered, 0.9)


def _first_cost(sentence: Sentence, start: int) -> float | None:
    word, is_capital = sentence.word(start), sentence.is_capital(start)
    if is_closed(word):
        return 2.5
    if re.fullmatch(r"[A-Z]", sentence.tokens[start].text):
        return 0.7
    if re.search(r"[\d_@./]", word) or sentence.is_marked(start):
        return 0.2
    if not (tags := words.tags(word)):
        is_plural = "NNS" in words.guessed_tags(word) and not sentence.text.islower()
        return 0.3 if is_capital else 1.3 if is_plural else 0.7
    if not is_capital:
        return None
    return 0.8 if "NNS" in tags and not sentence.is_capital(start + 1) else 0.3


def _runs(sentence: Sentence, start: int, cost: float) -> Iterator[Leaf]:
    for end in sentence.ends(start, _LONGEST):
        last = end - 1
        if last > start:
            if not _continues(sentence, start, last):
                return
            if sentence.word(last) in IN_NAMES and not sentence.is_capital(last):
                cost += 0.1
                continue
            cost += 0.2 * sentence.word(last)[0].isdigit()
            cost += last == start + 1 and is_title(sentence, start)
        text = sentence.span(start, end)
        if read_value(text) is not None:
            continue
        cut_short = sentence.is_capital(last) and sentence.is_capital(end)
        yield Leaf("NAME", start, end, text, text, cost + 1.5 * cut_short)
        if sentence.is_capital(start) and end > 1:
            yield Leaf(
                "MODIFIER", start, end, text, Modifier(fold(text), False), cost + 0.4 + cut_short
            )


def _continues(sentence: Sentence, start: int, place: int) -> bool:
    token, before = sentence.tokens[place], sentence.word(place - 1)
    if token.quoted or not re.match(r"[\w&#]", token.word) or token.text == "I":
        return False
    if re.match(r"#?\d", token.word):
        return words.tags(before).get("NNS", before) == before
    if sentence.is_capital(place):
        return True
    if sentence.is_capital(start):
        return token.word in IN_NAMES
    return not words.tags(token.word) and not is_closed(token.word)
