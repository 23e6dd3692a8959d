"""The parts of speech that an open word may have, with a cost for each."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reasoner.english import words
from reasoner.english.chart import Leaf
from reasoner.english.grammar import grammar
from reasoner.english.sentence import Sentence
from reasoner.logic.knowledge import Knowledge

_TERMINALS = {
    "NN": "NOUN",
    "NNS": "NOUNS",
    "JJ": "ADJ",
    "RB": "ADV",
    "JJR": "COMPARATIVE",
    "JJS": "SUPERLATIVE",
    "VB": "V",
    "VBZ": "VZ",
    "VBD": "VD",
    "VBN": "VN",
    "VBG": "VG",
}
_MODIFYING = frozenset({"JJ", "NN", "NNS", "VBN", "VBG", "JJS", "JJR"})
_BEFORE_NOUNS = ("a", "an", "the", "its", "their", "his", "her", "'s")
_BEFORE_VERBS = ("who", "that", "it", "he", "she", "they", "not", "can", "may", "must", "someone")
_OF_PEOPLES = ("an", "ans", "ish", "ese")

_OPEN_WORD = 0.3
_GUESSED = 0.6
_FAMILIAR = 0.2
_LOOKS_LIKE_A_NAME = 1.5


class Modifier(NamedTuple):
    word: str
    is_adjective: bool


def is_familiar(relation: str, knowledge: Knowledge) -> bool:
    return bool(knowledge.wordings.usages(relation, False))


def is_title(sentence: Sentence, place: int) -> bool:
    """In "Claim C-101" the code is the name, and the noun says what it is."""
    is_code = re.fullmatch(r"[a-z]+-?\d[\w-]*", sentence.word(place + 1))
    return bool(is_code) and "NN" in words.tags(sentence.word(place))


class Word:
    def __init__(self, sentence: Sentence, place: int, knowledge: Knowledge) -> None:
        self._sentence = sentence
        self._place = place
        self._knowledge = knowledge
        self._word = word = sentence.word(place)
        self._listed = {"NN": word, "JJ": word} if "_" in word else words.tags(word)
        self._tags = self._listed or words.guessed_tags(word)
        if not self._listed and "NN" in words.tags(self._tags.get("NNS", "")):
            self._listed = self._tags = {"NNS": self._tags["NNS"]}
        if re.search(r"\d", word) or sentence.is_marked(place):
            self._tags = {tag: lemma for tag, lemma in self._tags.items() if tag[0] != "V"}
        self._after_determiner = sentence.word(place - 1) in _BEFORE_NOUNS

    def leaves(self) -> Iterator[Leaf]:
        cost, place = self._cost(), self._place
        for tag, lemma, extra in (*self._own(), *self._borrowed()):
            text = self._sentence.tokens[place].text if tag == "NN" else self._word
            yield Leaf(_TERMINALS[tag], place, place + 1, text, lemma, cost + extra)
        if _MODIFYING & self._tags.keys():
            extra = 0.15 if self._has("JJ", "NN") else 1.35 if self._has("NNS") else 0.45
            modifier = Modifier(self._word, self._is_adjective())
            yield Leaf("MODIFIER", place, place + 1, self._word, modifier, cost + extra)

    def _has(self, *tags: str) -> bool:
        return any(tag in self._tags for tag in tags)

    def _cost(self) -> float:
        cost = _OPEN_WORD + _GUESSED * (not self._listed)
        if self._sentence.is_marked(self._place) and not is_title(self._sentence, self._place):
            is_people = not self._listed and self._word.endswith(_OF_PEOPLES)
            cost += 0.7 if is_people else _LOOKS_LIKE_A_NAME
        is_code = re.search(r"\d", self._word) and not self._word[-1].isalpha()
        return cost + _LOOKS_LIKE_A_NAME * bool(is_code)

    def _own(self) -> Iterator[tuple[str, str, float]]:
        for tag, lemma in self._tags.items():
            if tag in _TERMINALS and not (tag == "JJS" and grammar().has("EXTREME", self._word)):
                relation = lemma if tag == "NNS" else self._word
                if tag in ("VB", "VBZ", "VBD", "VBG"):
                    relation = words.inflect(lemma, "VBZ")
                yield (
                    tag,
                    lemma,
                    self._unusual(tag) - _FAMILIAR * is_familiar(relation, self._knowledge),
                )

    def _unusual(self, tag: str) -> float:
        """The tables list every use of a word without saying which are common."""
        tags = self._tags
        if tag == "NNS":
            return 0.7 * (tags.get("NN") == tags["NNS"])
        if tag == "NN" and tags.get("NNS", tags["NN"]) != tags["NN"]:
            return 0.8
        if tag == "JJ":
            return 0.05 * self._has("VBN")
        as_well_as_adjective = {"NN": 0.1 if self._after_determiner else 0.4, "RB": 0.4, "VB": 0.3}
        return as_well_as_adjective.get(tag, 0.0) * self._has("JJ")

    def _borrowed(self) -> Iterator[tuple[str, str, float]]:
        """English lends a word to another part of speech where its place calls for that."""
        if not self._listed:
            return
        guessed = words.guessed_tags(self._word)
        if self._after_determiner and not self._has(*_MODIFYING, "RB"):
            yield from ((tag, guessed[tag], 2.0) for tag in ("NN", "NNS") if tag in guessed)
        if self._after_determiner and self._has("JJ") and not self._has("NN", "NNS"):
            yield "NN", self._word, 1.2
        if self._after_determiner and self._has("VBG") and not self._has("NN"):
            yield "NN", self._word, 0.6
        if self._has("NN", "RB") and not self._has("JJ", "VBN", "NNS"):
            yield "JJ", self._word, 0.3 if self._has("RB") else 0.7
        if self._has("VB") and not self._has("JJ", "NN", "RB", "VBN") and self._follows_be():
            yield "JJ", self._word, 0.7
        before = self._place - 1
        after_subject = (
            self._sentence.is_capital(before) or self._sentence.word(before) in _BEFORE_VERBS
        )
        if (
            after_subject
            and not self._sentence.is_marked(self._place)
            and not self._has("VB", "VBZ", "VBD", "VBN", "VBG")
        ):
            between_names = all(map(self._sentence.is_capital, (before, self._place + 1)))
            cost = 0.6 if between_names else 2.5
            yield from ((tag, guessed[tag], cost) for tag in ("VB", "VBZ") if tag in guessed)

    def _follows_be(self) -> bool:
        earlier = self._sentence.words[: self._place]
        return any(grammar().has(be, word) for word in earlier for be in ("BE", "JUST_BE", "BEEN"))

    def _is_adjective(self) -> bool:
        if self._word.endswith("ed") or "-" in self._word:
            return True
        return self._has("JJ", "VBN") if self._listed else is_familiar(self._word, self._knowledge)
