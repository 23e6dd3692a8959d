"""Every way in which each word or run of words might be taken, with a cost for each."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from artifact_bank.artifacts import Notation
from artifact_bank.terms import Date, Quantity, fold
from reasoner.english import words
from reasoner.english.chart import Leaf
from reasoner.english.grammar import grammar
from reasoner.english.tokens import Token
from reasoner.english.values import read_value
from reasoner.logic.knowledge import Knowledge

_LONGEST_PHRASE = 8
_LONGEST_VALUE = 5
_LONGEST_NAME = 24
_CLOSED = frozenset(
    {"RESERVED", "UNREAD", "PERSONAL", "OWNING", "SOMEONE", "WHOEVER", "USUALLY", "_FILLER"}
)
_IN_NAMES = frozenset(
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
_BEFORE_NOUNS = ("a", "an", "the", "its", "their", "his", "her", "'s")
_BEFORE_VERBS = ("who", "that", "it", "he", "she", "they", "not", "can", "may", "must", "someone")
_TERMINALS = {"NN": "NOUN", "NNS": "NOUNS", "JJ": "ADJ", "RB": "ADV", "JJR": "COMPARATIVE"}
_TERMINALS |= {"JJS": "SUPERLATIVE", "VB": "V", "VBZ": "VZ", "VBD": "VD", "VBN": "VN", "VBG": "VG"}

_OPEN_WORD = 0.3
_GUESSED_TAG = 0.6
_FAMILIAR = 0.2
_OTHER_ANTECEDENT = 0.4


class Modifier(NamedTuple):
    word: str
    is_adjective: bool


class Pronoun(NamedTuple):
    """`rank` picks among the things that it could stand for, likeliest first."""

    word: str
    rank: int


def is_closed(word: str) -> bool:
    """Whether a word can only be a function word."""
    return not _CLOSED.isdisjoint(grammar().phrases.get(word, ()))


class Lattice:
    def __init__(self, sentence: str, tokens: list[Token], knowledge: Knowledge) -> None:
        self._sentence = sentence
        self._tokens = tokens
        self._knowledge = knowledge
        self._shouted = sentence.isupper() and len(tokens) > 2

    def leaves(self) -> list[list[Leaf]]:
        """The leaves that start at each word."""
        found = [_cheapest(self._from(start)) for start in range(len(self._tokens))]
        dates = [leaf for leaves in found for leaf in leaves if leaf.label == "DATE"]
        return [[leaf for leaf in leaves if not _splits(leaf, dates)] for leaves in found]

    def text(self, start: int, end: int) -> str:
        return self._sentence[self._tokens[start].start : self._tokens[end - 1].end]

    def known_names(self, start: int) -> Iterator[tuple[int, str]]:
        """Where each name in the bank that starts here ends, and how the sentence spells it."""
        bank = self._knowledge.bank
        first = start + (self._tokens[start].word in ("the", "a", "an"))
        for end in range(start + 1, min(start + _LONGEST_NAME, len(self._tokens)) + 1):
            text = self.text(start, end)
            if end > first and next(bank.names(fold(text), limit=1), None) is None:
                return
            # A name that ends the sentence may own its final stop.
            rest = self._sentence[self._tokens[end - 1].end :] if end == len(self._tokens) else ""
            for spelling in dict.fromkeys((text + rest[:1].strip(), text)):
                if self._knowledge.things.meanings(spelling):
                    yield end, spelling
                    break

    def _from(self, start: int) -> Iterator[Leaf]:
        token = self._tokens[start]
        if token.quoted:
            yield Leaf("QUOTED", start, start + 1, token.text, token.text)
            return
        values = list(self._values(start))
        yield from values
        yield from self._phrases(start)
        yield from self._known(start)
        yield from self._relations(start)
        if not any(value.end == start + 1 for value in values) and re.match(r"#?\w", token.word):
            yield from self._names(start)
            if not is_closed(token.word):
                yield from self._open(start, token)

    def _phrases(self, start: int) -> Iterator[Leaf]:
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(self._tokens)) + 1):
            phrase = " ".join(token.word for token in self._tokens[start:end])
            cost = 2.0 if self._is_capital(start) and phrase != "i" and start else 0.0
            for terminal in grammar().phrases.get(phrase, ()):
                if (terminal, phrase) == ("BE", "'s") and self._may_own(start):
                    continue
                if terminal in ("PERSONAL", "OWNING"):
                    label = "PRONOUN" if terminal == "PERSONAL" else "POSSESSIVE"
                    for rank in range(3):
                        pronoun = Pronoun(phrase.removesuffix(" own"), rank)
                        yield Leaf(
                            label, start, end, phrase, pronoun, cost + rank * _OTHER_ANTECEDENT
                        )
                else:
                    yield Leaf(terminal, start, end, phrase, phrase, cost)

    def _may_own(self, place: int) -> bool:
        """Whether an "'s" stands between a name or a noun and a noun, where it is never "is"."""
        following = [token.word for token in self._tokens[place + 1 : place + 2]]
        tags = words.tags("".join(following)) or {"NN": ""}
        is_noun = (
            not any(map(is_closed, following))
            and bool({"NN", "NNS"} & tags.keys())
            and not {"JJ", "VBG"} & tags.keys()
        )
        return is_noun and not is_closed(self._tokens[place - 1].word)

    def _values(self, start: int) -> Iterator[Leaf]:
        if not re.match(r"[^a-z]|the$", self._tokens[start].text) and not read_value(
            self._tokens[start].text
        ):
            if not re.match(r"\d", self._sentence[self._tokens[start].end :].lstrip()):
                return
        for end in range(start + 1, min(start + _LONGEST_VALUE, len(self._tokens)) + 1):
            text = self.text(start, end)
            value = read_value(text)
            if isinstance(value, Fraction):
                yield Leaf("NUMBER", start, end, text, value)
                if re.fullmatch(r"[12]\d{3}", text):
                    yield Leaf("DATE", start, end, text, Date.of(int(text)), 0.1)
            elif isinstance(value, Quantity) and not is_closed(self._tokens[end - 1].word):
                yield Leaf("AMOUNT", start, end, text, value, 0.1)
            elif isinstance(value, Date):
                yield Leaf("DATE", start, end, text, value)

    def _known(self, start: int) -> Iterator[Leaf]:
        for end, text in self.known_names(start):
            span = self._tokens[start:end]
            marked = any(self._is_capital(place) for place in range(max(start, 1), end))
            if read_value(text) is not None and end == start + 1:
                continue
            if all(is_closed(token.word) or not token.word[0].isalnum() for token in span):
                if marked:
                    yield Leaf("NAME", start, end, text, text, 0.5)
            elif span[0].word in ("the", "a", "an") and not _is_spelled_with_article(
                text, self._knowledge
            ):
                continue
            elif marked or end > start + 1 or not words.tags(span[0].word):
                yield Leaf("NAME", start, end, text, text, 0.0 if marked else 0.1)
            else:
                is_class = "NNS" in words.tags(span[0].word) and self._is_familiar(
                    words.tags(span[0].word)["NNS"]
                )
                yield Leaf(
                    "NAME",
                    start,
                    end,
                    text,
                    text,
                    1.0 if is_class else 0.1 if text[0].isupper() else 0.4,
                )

    def _relations(self, start: int) -> Iterator[Leaf]:
        """A column such as "place of birth" is one noun, whatever its words."""
        usages = self._knowledge.wordings.usages
        for end in range(start + 2, min(start + _LONGEST_PHRASE, len(self._tokens)) + 1):
            said = [token.word for token in self._tokens[start:end]]
            if is_closed(said[0]) or not usages("_".join([*said[:-1], ""]), True):
                return
            is_noun = not is_closed(said[-1]) and any(map(is_closed, said))
            if is_noun and any(
                u.arity == 2 and u.notation is not Notation.ENGLISH
                for u in usages("_".join(said), False)
            ):
                yield Leaf("NOUN", start, end, " ".join(said), "_".join(said))

    def _names(self, start: int) -> Iterator[Leaf]:
        """Runs of capitals and codes, and of words that no dictionary has."""
        token = self._tokens[start]
        if re.fullmatch(r"[A-Z]\d?", token.text) and token.text != "I":
            is_code = token.text[1:] and self._knowledge.things.meanings(token.text)
            yield Leaf(
                "VARIABLE", start, start + 1, token.text, token.text, 1.0 if is_code else 0.1
            )
        if is_closed(token.word) and not (
            self._is_capital(start) and (start or token.text.isupper())
        ):
            return
        yield from self._numbered(start)
        cost = self._name_cost(start)
        for end in range(start + 1, min(start + _LONGEST_NAME, len(self._tokens)) + 1):
            last = self._tokens[end - 1]
            if end > start + 1 and not self._continues_name(start, end - 1):
                return
            if last.word in _IN_NAMES and not self._is_capital(end - 1):
                cost += 0.1 if end > start + 1 else 0.0
                if end > start + 1:
                    continue
            cost += 0.2 if end > start + 1 and last.word[0].isdigit() else 0.0
            cost += 1.0 * (end == start + 2 and self._is_title(start))
            cut_short = (
                end < len(self._tokens) and self._is_capital(end) and self._is_capital(end - 1)
            )
            if cost < 9:
                text = self.text(start, end)
                yield Leaf("NAME", start, end, text, text, cost + cut_short * 1.5)
                if self._is_capital(start) and (start or end > 1):
                    yield Leaf(
                        "MODIFIER",
                        start,
                        end,
                        text,
                        Modifier(fold(text), False),
                        cost + 0.4 + cut_short,
                    )

    def _numbered(self, start: int) -> Iterator[Leaf]:
        """ "Order 88" is a name in either case."""
        [noun, *number] = self._tokens[start : start + 2]
        if (
            number
            and re.fullmatch(r"#?\d+", number[0].text)
            and "NN" in words.tags(noun.word)
            and not self._is_capital(start)
        ):
            yield Leaf("NAME", start, start + 2, text := self.text(start, start + 2), text, 0.9)

    def _is_title(self, start: int) -> bool:
        """In "Claim C-101" the code is the name, and the noun says what it is."""
        noun, code = self._tokens[start : start + 2]
        return (
            "NN" in words.tags(noun.word)
            and re.fullmatch(r"[A-Za-z]+-?\d[\w-]*", code.text) is not None
        )

    def _name_cost(self, start: int) -> float:
        token = self._tokens[start]
        if is_closed(token.word):
            return 2.5
        if re.fullmatch(r"[A-Z]", token.text):
            return 0.7
        if re.search(r"[\d_@./]", token.word) or (self._is_capital(start) and start):
            return 0.2
        if not words.tags(token.word):
            is_plural = "NNS" in words.guessed_tags(token.word) and not self._sentence.islower()
            return 0.3 if self._is_capital(start) else 1.3 if is_plural else 0.7
        if not self._is_capital(start):
            return 9.0
        followed = len(self._tokens) > 1 and self._is_capital(1)
        return 0.8 if "NNS" in words.tags(token.word) and not followed else 0.3

    def _continues_name(self, start: int, place: int) -> bool:
        token = self._tokens[place]
        if token.quoted or not re.match(r"[\w&#]", token.word) or token.text == "I":
            return False
        if re.match(r"#?\d", token.word):
            return words.tags(self._tokens[place - 1].word).get("NNS") in (
                None,
                self._tokens[place - 1].word,
            )
        if self._is_capital(place):
            return True
        if self._is_capital(start):
            return token.word in _IN_NAMES
        return not words.tags(token.word) and not is_closed(token.word)

    def _open(self, start: int, token: Token) -> Iterator[Leaf]:
        known = words.tags(token.word)
        if "_" in token.word:
            known = {"NN": token.word, "JJ": token.word}
        tags = known or words.guessed_tags(token.word)
        if not known and "NNS" in tags and "NN" in words.tags(tags["NNS"]):
            known = tags = {tag: lemma for tag, lemma in tags.items() if tag == "NNS"}
        if re.search(r"\d", token.word) or (start and self._is_capital(start)):
            tags = {tag: lemma for tag, lemma in tags.items() if not tag.startswith("VB")}
        cost = _OPEN_WORD + (0.0 if known else _GUESSED_TAG)
        if (
            self._is_capital(start)
            and start
            and not (start + 1 < len(self._tokens) and self._is_title(start))
        ):
            cost += 0.7 if not known and token.word.endswith(("an", "ish", "ese", "ans")) else 1.5
        if re.search(r"\d", token.word) and not token.word[-1].isalpha():
            cost += 1.5
        before = self._tokens[start - 1] if start else token
        for tag, lemma in tags.items():
            if tag in _TERMINALS and not (tag == "JJS" and grammar().has("EXTREME", token.word)):
                said = (
                    words.inflect(lemma, "VBZ")
                    if tag in ("VB", "VBZ", "VBD", "VBG")
                    else token.word
                )
                familiar = self._is_familiar(lemma if tag == "NNS" else said)
                price = cost - familiar * _FAMILIAR + _unusual(tag, tags)
                price += 0.3 * (tag == "NN" and "JJ" in tags and before.word not in _BEFORE_NOUNS)
                yield Leaf(
                    _TERMINALS[tag],
                    start,
                    start + 1,
                    token.text if tag == "NN" else token.word,
                    lemma,
                    price,
                )
        if (
            known
            and before.word in _BEFORE_NOUNS
            and not {"NN", "NNS", "JJ", "VBN", "VBG", "RB", "JJS", "JJR"} & tags.keys()
        ):
            yield from self._converted(start, token, cost + 2.0)
        elif (
            known
            and not {"JJ", "VBN"} & tags.keys()
            and {"NN", "RB"} & tags.keys()
            and "NNS" not in tags
        ):
            yield Leaf(
                "ADJ",
                start,
                start + 1,
                token.word,
                token.word,
                cost + (0.3 if "RB" in tags else 0.7),
            )
        if (
            known
            and "JJ" in tags
            and not {"NN", "NNS"} & tags.keys()
            and before.word in _BEFORE_NOUNS
        ):
            yield Leaf("NOUN", start, start + 1, token.text, token.word, cost + 1.2)
        after_subject = start and (self._is_capital(start - 1) or before.word in _BEFORE_VERBS)
        if known and after_subject and not any(tag.startswith("VB") for tag in tags):
            for tag, lemma in words.guessed_tags(token.word).items():
                if tag in ("VB", "VBZ"):
                    yield Leaf(_TERMINALS[tag], start, start + 1, token.word, lemma, cost + 2.5)
        if {"JJ", "NN", "NNS", "VBN", "VBG", "JJS", "JJR"} & tags.keys():
            is_adjective = (
                bool({"JJ", "VBN"} & (known or {"NN": ""}).keys())
                or token.word.endswith("ed")
                or "-" in token.word
            )
            extra = 0.0 if {"JJ", "NN"} & tags.keys() else 1.2 if "NNS" in tags else 0.3
            modifier = Modifier(
                token.word, is_adjective or (not known and self._is_familiar(token.word))
            )
            yield Leaf("MODIFIER", start, start + 1, token.word, modifier, cost + 0.15 + extra)

    def _converted(self, start: int, token: Token, cost: float) -> Iterator[Leaf]:
        """Any verb can be pressed into use as a noun."""
        for tag, lemma in words.guessed_tags(token.word).items():
            if tag in ("NN", "NNS"):
                yield Leaf(_TERMINALS[tag], start, start + 1, token.word, lemma, cost)

    def _is_capital(self, place: int) -> bool:
        text = self._tokens[place].text
        return text != text.lower() and not self._shouted and not self._tokens[place].quoted

    def _is_familiar(self, relation: str) -> bool:
        return bool(self._knowledge.wordings.usages(relation, False))


def _unusual(tag: str, tags: dict[str, str]) -> float:
    """The tables list every use of a word without saying which are common."""
    if tag == "NNS" and tags.get("NN") == tags["NNS"]:
        return 0.7
    if tag == "NN" and tags.get("NNS", tags["NN"]) != tags["NN"]:
        return 0.8
    if tag == "JJ" and "VBN" in tags:
        return 0.05
    if tag in ("NN", "RB") and "JJ" in tags:
        return 0.1 if tag == "NN" else 0.4
    return 0.3 if tag == "VB" and "JJ" in tags else 0.0


def _is_spelled_with_article(text: str, knowledge: Knowledge) -> bool:
    return any(
        fold(f"x {name}") == fold(f"x {text}") for name, _ in knowledge.bank.spellings(fold(text))
    )


def _splits(leaf: Leaf, dates: list[Leaf]) -> bool:
    """No word of "31 December 2019" is anything else."""
    return any(
        d.start < leaf.end < d.end or d.start < leaf.start < d.end
        for d in dates
        if not d.text.lower().startswith("the ")
    )


def _cheapest(leaves: Iterator[Leaf]) -> list[Leaf]:
    best: dict[object, Leaf] = {}
    for leaf in sorted(leaves, key=lambda leaf: leaf.cost):
        best.setdefault(
            (leaf.label, leaf.end, leaf.value if isinstance(leaf.value, Pronoun) else None), leaf
        )
    return list(best.values())
