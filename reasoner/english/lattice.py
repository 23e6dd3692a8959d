"""Every way in which each word or run of words might be taken, with a cost for each."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from artifact_bank.artifacts import Notation
from artifact_bank.terms import Date, Quantity
from reasoner.english import words
from reasoner.english.chart import Leaf
from reasoner.english.grammar import grammar
from reasoner.english.names import known_names, likely_names
from reasoner.english.sentence import Sentence, is_closed
from reasoner.english.tagging import Word
from reasoner.english.values import read_value
from reasoner.logic.knowledge import Knowledge

_LONGEST_PHRASE = 8
_LONGEST_VALUE = 5
_PRONOUNS = {"PERSONAL": "PRONOUN", "OWNING": "POSSESSIVE"}
_ANTECEDENTS = 3
_OTHER_ANTECEDENT = 0.4


class Pronoun(NamedTuple):
    """`rank` picks among the things that it could stand for, likeliest first."""

    word: str
    rank: int


def lattice(sentence: Sentence, knowledge: Knowledge) -> list[list[Leaf]]:
    """The leaves that start at each word."""
    found = [_cheapest(_leaves(sentence, start, knowledge)) for start in range(len(sentence))]
    dates = [leaf for leaves in found for leaf in leaves if leaf.label == "DATE"]
    return [[leaf for leaf in leaves if not _splits(leaf, dates)] for leaves in found]


def _leaves(sentence: Sentence, start: int, knowledge: Knowledge) -> Iterator[Leaf]:
    token = sentence.tokens[start]
    if token.quoted:
        yield Leaf("QUOTED", start, start + 1, token.text, token.text)
        return
    yield from (values := list(_values(sentence, start)))
    yield from _function_words(sentence, start)
    yield from known_names(sentence, start, knowledge)
    yield from _columns(sentence, start, knowledge)
    if not any(value.end == start + 1 for value in values) and re.match(r"#?\w", token.word):
        yield from likely_names(sentence, start, knowledge)
        if not is_closed(token.word):
            yield from Word(sentence, start, knowledge).leaves()
        elif grammar().has("MODAL", token.word) and sentence.word(start - 1) in ("a", "the", "its"):
            yield Leaf("NOUN", start, start + 1, token.text, token.word, 0.5)


def _function_words(sentence: Sentence, start: int) -> Iterator[Leaf]:
    for end in sentence.ends(start, _LONGEST_PHRASE):
        phrase = " ".join(sentence.words[start:end])
        cost = 2.0 * (sentence.is_marked(start) and sentence.word(start) != "i")
        for terminal in grammar().phrases.get(phrase, ()):
            if terminal in _PRONOUNS:
                for rank in range(_ANTECEDENTS):
                    pronoun = Pronoun(phrase.removesuffix(" own"), rank)
                    yield Leaf(
                        _PRONOUNS[terminal],
                        start,
                        end,
                        phrase,
                        pronoun,
                        cost + rank * _OTHER_ANTECEDENT,
                    )
            elif (terminal, phrase) != ("BE", "'s") or not _owns(sentence, start):
                yield Leaf(terminal, start, end, phrase, phrase, cost)


def _owns(sentence: Sentence, place: int) -> bool:
    """Whether an "'s" stands between a name or a noun and a noun, where it is never "is"."""
    before, after = sentence.word(place - 1), sentence.word(place + 1)
    tags = words.tags(after).keys() or {"NN"}
    is_noun = bool({"NN", "NNS"} & tags) and not {"JJ", "VBG"} & tags
    return is_noun and not is_closed(before) and not is_closed(after)


def _values(sentence: Sentence, start: int) -> Iterator[Leaf]:
    first = sentence.tokens[start].text
    is_word = first.islower() and first.isalpha() and first != "the" and read_value(first) is None
    if is_word and not sentence.word(start + 1)[:1].isdigit():
        return
    for end in sentence.ends(start, _LONGEST_VALUE):
        match value := read_value(text := sentence.span(start, end)):
            case Fraction():
                yield Leaf("NUMBER", start, end, text, value)
                if re.fullmatch(r"[12]\d{3}", text):
                    yield Leaf("DATE", start, end, text, Date.of(int(text)), 0.1)
            case Quantity() if not is_closed(sentence.word(end - 1)):
                yield Leaf("AMOUNT", start, end, text, value, 0.1)
            case Date():
                yield Leaf("DATE", start, end, text, value)


def _columns(sentence: Sentence, start: int, knowledge: Knowledge) -> Iterator[Leaf]:
    """A column such as "place of birth" is one noun, whatever its words."""
    usages = knowledge.wordings.usages
    for end in sentence.ends(start, _LONGEST_PHRASE)[1:]:
        said = sentence.words[start:end]
        if is_closed(said[0]) or not usages("_".join([*said[:-1], ""]), True):
            return
        formal = (u for u in usages("_".join(said), False) if u.notation is not Notation.ENGLISH)
        if (
            not is_closed(said[-1])
            and any(map(is_closed, said))
            and any(u.arity == 2 for u in formal)
        ):
            yield Leaf("NOUN", start, end, " ".join(said), "_".join(said))


def _splits(leaf: Leaf, dates: list[Leaf]) -> bool:
    """No word of "31 December 2019" is anything else."""
    whole = (date for date in dates if not date.text.lower().startswith("the "))
    return any(date.start < edge < date.end for date in whole for edge in (leaf.start, leaf.end))


def _cheapest(leaves: Iterator[Leaf]) -> list[Leaf]:
    best: dict[object, Leaf] = {}
    for leaf in sorted(leaves, key=lambda leaf: leaf.cost):
        best.setdefault(
            (leaf.label, leaf.end, isinstance(leaf.value, Pronoun) and leaf.value), leaf
        )
    return list(best.values())
