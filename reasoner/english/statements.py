"""Turns a question and its answer into a statement, in the question's own words.

It needs no parse, so it also serves the questions that the grammar cannot read.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from reasoner.english import words
from reasoner.english.grammar import grammar
from reasoner.english.mentions import QUESTION_WORDS, asks_yes_or_no, is_auxiliary
from reasoner.english.sentence import Sentence, is_closed
from reasoner.english.wording import joined

_LONGEST_SUBJECT = 16
_TENSES = {"does": "VBZ", "did": "VBD"}
_SUPPORTS = {tag: word for word, tag in _TENSES.items()}
_BLANK = re.compile("_{2,}")
_DETERMINERS = ("A", "DETERMINER", "OWNING", "THAT_ONE")


@dataclass(frozen=True)
class Clause:
    """`auxiliary` is the word that a question puts first, and that "not" follows."""

    subject: str
    auxiliary: str
    rest: str
    negated: bool = False
    setting: str = ""
    """What comes before it, such as "In winter,"."""

    @property
    def predicate(self) -> str:
        """What is said of the subject, without any "not"."""
        if not grammar().has("DO", self.auxiliary):
            return joined(self.auxiliary, self.rest)
        verb, _, rest = self.rest.partition(" ")
        tense = _TENSES.get(self.auxiliary)
        return joined(words.inflect(verb, tense) if tense else verb, rest)

    @property
    def denial(self) -> str:
        return joined("cannot" if self.auxiliary == "can" else f"{self.auxiliary} not", self.rest)

    def said(self, holds: bool = True) -> str:
        predicate = self.denial if holds == self.negated else self.predicate
        return _closed(joined(self.setting, self.subject, predicate))

    def asked(self) -> str:
        first, space, rest = self.subject.partition(" ")
        is_word = first != "I" and (is_closed(first.lower()) or "NNS" in words.tags(first.lower()))
        subject = first.lower() + space + rest if is_word else self.subject
        return _closed(joined(self.setting, self.auxiliary, subject, self.rest), "?")


def statement(question: str, answer: str) -> str:
    """What it would say to give this answer."""
    if answer.lower() in ("yes", "no") and asks_yes_or_no(question):
        holds = answer.lower() == "yes"
        if found := clauses(question):
            return found[0].said(holds)
        return _closed(joined("" if holds else "it is not true that", question.rstrip("?. ")))
    if _BLANK.search(question):
        return _closed(_BLANK.sub(lambda _: answer, question, count=1).rstrip("?."))
    said = Sentence(question)
    places = [n for n, word in enumerate(said.words) if word in QUESTION_WORDS]
    is_blank = not question.rstrip().endswith("?") and places[:1] != [0]
    if is_blank or not places:
        return _closed(joined(question.rstrip("?:._ "), answer.rstrip(".")))
    openers = [n for n in places if n == 0 or said.word(n - 1) in ",.;" or _has("PREP", said, 0)]
    is_fronted = bool(openers) and said.word(len(said) - 1) not in QUESTION_WORDS
    return _closed(_filled(said, openers[-1] if is_fronted else places[-1], answer.rstrip(".")))


def subject_of(question: str) -> str:
    """That of a yes/no question, and nothing for any other."""
    return "".join(clause.subject for clause in clauses(question)[: asks_yes_or_no(question)])


def is_affirmed(question: str, answer: str) -> bool:
    """Whether the statement of this answer is free of a "not"."""
    if answer.lower() not in ("yes", "no"):
        return True
    return (answer.lower() == "no") == any(clause.negated for clause in clauses(question)[:1])


def allows_several(question: str) -> bool:
    """Whether two answers can both hold, as to "Who can sign?" or "Which rooms are locked?"."""
    said = Sentence(question)
    if said.word(0) not in ("who", "which", "what"):
        return False
    end = _phrase_end(said, 0)
    is_plural = end > 1 and "NNS" in words.tags(said.word(end - 1))
    return is_plural or (said.word(end) in ("can", "could", "may") and _is_verb_next(said, end))


@lru_cache(maxsize=256)
def clauses(text: str) -> Sequence[Clause]:
    """The ways of cutting a yes/no question or a statement, the likeliest first."""
    said = Sentence(text)
    if len(said) > 2 and is_auxiliary(said.word(0)):
        return _inverted(said, 0)
    for place in range(2, len(said) - 2) if text.rstrip().endswith("?") else ():
        if said.word(place - 1) == "," and is_auxiliary(said.word(place)):
            return [replace(c, setting=said.span(0, place)) for c in _inverted(said, place)]
    for place in range(1, len(said)):
        if is_auxiliary(said.word(place)) and said.word(place) != "'s":
            return [predicated(said.span(0, place), said.span(place, len(said)))]
    verbs = (n for n in range(1, len(said)) if {"VBZ", "VBD"} & words.tags(said.word(n)).keys())
    return [predicated(said.span(0, n), said.span(n, len(said))) for n in verbs]


def predicated(subject: str, predicate: str) -> Clause:
    """The clause that says "is a bird", "cannot fly" or "lays eggs" of a subject."""
    said = Sentence(predicate)
    first, negated = said.word(0), said.word(1) == "not"
    is_perfect = negated or "VBN" in words.tags(said.word(1))
    if is_auxiliary(first) and (is_perfect or not _has("HAVE", said, 0)):
        return Clause(subject, first, _span(said, 1 + negated), negated)
    tags = words.possible_tags(first)
    tense = next((tag for tag in _SUPPORTS if tag in tags), "")
    return Clause(
        subject, _SUPPORTS.get(tense, "do"), joined(tags.get(tense, first), _span(said, 1))
    )


def _inverted(said: Sentence, at: int) -> list[Clause]:
    """The clauses of a question whose auxiliary stands at a place, before its subject."""
    start = at + 1 + (said.word(at + 1) == "not")
    fit = _fit_as_complement if _has("BE", said, at) or _has("HAVE", said, at) else _fit_as_verb
    ends = sorted(
        range(start + 1, min(len(said), start + _LONGEST_SUBJECT)),
        key=lambda end: _misfit(said, start, end) - fit(said, end),
    )
    return [
        Clause(
            said.span(start, end),
            said.word(at),
            _span(said, end + (said.word(end) == "not")),
            said.word(end) == "not",
        )
        for end in ends
    ]


def _misfit(said: Sentence, start: int, end: int) -> float:
    """How little some words look like a whole subject."""
    last, inside = said.word(end - 1), range(start + 1, end)
    if not inside and (last == "there" or _has("PERSONAL", said, start)):
        return -9
    tags = words.possible_tags(last)
    is_name = said.is_capital(end - 1) or not last.isalpha()
    if _has("_S", said, end) or _has("_S", said, end - 1) or (is_closed(last) and not is_name):
        return 9
    lacks_noun = not (is_name or "NN" in tags or "NNS" in tags)
    splits_name = is_name and said.is_capital(end) and end + 1 < len(said)
    open_clauses = sum(_has("_THAT", said, n) for n in range(start + 1, end + 1) if n + 3 > end)
    strays = sum(_opens_phrase(said, n) and not is_closed(said.word(n - 1)) for n in inside)
    phrases = sum(_has("PREP", said, n) for n in inside)
    # "The water pump" is likely, but "a dog need" is not.
    eats_verb = "VB" in words.tags(last) and not is_name and said.word(start) != "the"
    is_compound = bool(inside) and not is_closed(said.word(end - 2))
    small = phrases + 0.4 * (eats_verb and is_compound) + 0.1 * len(inside)
    return 3 * (lacks_noun + splits_name + open_clauses) + 2 * strays + small


def _fit_as_verb(said: Sentence, place: int) -> float:
    while said.word(place) == "not" or _has("_FILLER", said, place) or _has("USUALLY", said, place):
        place += 1
    tags = words.tags(said.word(place))
    if said.word(place) in ("be", "have", "do"):
        return 6
    is_particle = _has("PARTICLE", said, place) or _has("PREP", said, place)
    if "VB" not in tags or said.is_capital(place) or is_closed(said.word(place)) or is_particle:
        return 0
    following = said.word(place + 1)
    opens_object = is_closed(following) or said.is_capital(place + 1)
    is_in_compound = "VB" in words.tags(following) and not is_closed(said.word(place + 2) or "the")
    is_irregular = not words.inflect(said.word(place), "VBD").endswith("ed")
    hints = 0.5 * opens_object + 0.3 * is_irregular + 0.2 * (not following) - 0.5 * is_in_compound
    return 4 + ("NN" not in tags) + hints


def _fit_as_complement(said: Sentence, place: int) -> float:
    word = said.word(place)
    tags = words.tags(word)
    if word == "not" or _opens_phrase(said, place):
        return 4
    if "VBN" in tags or "VBG" in tags or _has("_FILLER", said, place):
        is_modifier = (
            "VBG" in tags and place + 1 < len(said) and not is_closed(said.word(place + 1))
        )
        return 3.5 - 2 * is_modifier - 0.5 * ("NN" in tags)
    if _has("PREP", said, place):
        return 2.5
    is_last = place + 1 == len(said)
    return (3 if is_last or is_closed(said.word(place + 1)) else 1) if "JJ" in tags else is_last


def _filled(said: Sentence, place: int, answer: str) -> str:
    """The question with an answer in the place of its question word."""
    is_piped = place == 1 and _has("PREP", said, 0)
    before, end = "" if is_piped else _span(said, 0, place), _phrase_end(said, place)
    word = said.word(place)
    if word == "how" and said.word(place + 1) in ("many", "much") and answer[-1:].isdigit():
        answer = joined(answer, _span(said, place + 2, end))
    if not _has("PREP", Sentence(answer), 0) and not answer.startswith("next to"):
        answer = joined(said.word(0) if is_piped else _preposition(word, answer), answer)
    if end + 1 >= len(said) or not is_auxiliary(said.word(end)):
        return joined(before, answer, _span(said, end))
    is_adverb = is_piped or word in ("where", "when", "why", "how")
    turned = [clause.said()[:-1] for clause in _inverted(said, end)[:1]]
    if _has("BE", said, end):
        is_passive = _has_participle(said, end + 2 if is_adverb else len(said) - 1)
        is_subject = is_adverb or _opens_phrase(said, end + 1) or said.is_capital(end + 1)
        if turned and (_has("PREP", said, len(said) - 1) or (is_subject and is_passive)):
            return joined(before, turned[0], answer)
        if is_subject:
            return joined(before, _span(said, end + 1), said.word(end), answer)
    elif turned and not _has("HAVE", said, end) and (is_adverb or not _is_verb_next(said, end)):
        return joined(before, _with_object(turned[0], answer, is_adverb))
    return joined(before, answer, _span(said, end))


def _is_verb_next(said: Sentence, auxiliary: int) -> bool:
    """Whether the question word is the subject, as in "Who can sign?"."""
    following = said.word(auxiliary + 1)
    is_verb = "VB" in words.tags(following) and not _has("DO", said, auxiliary)
    return is_verb or following in ("be", "not")


def _with_object(clause: str, answer: str, is_adverb: bool) -> str:
    """An object goes before any "if ..." that ends the clause."""
    said = Sentence(clause)
    end = next((n for n in range(2, len(said)) if _has("_IF", said, n)), len(said))
    return (
        joined(clause, answer) if is_adverb else joined(said.span(0, end), answer, _span(said, end))
    )


def _phrase_end(said: Sentence, place: int) -> int:
    """Where "which of the rooms" or "how many days" ends."""
    if said.word(place) not in ("which", "what", "how", "whose") or (
        _has("PREP", said, place + 1) or said.word(place + 1) == "'s"
    ):
        return place + 1
    for end in range(place + 1, len(said)):
        tags = words.tags(said.word(end))
        is_verb = "VBZ" in tags or "VBD" in tags or ("VB" in tags and "NN" not in tags)
        is_noun = "NNS" in tags and (
            is_auxiliary(said.word(end + 1)) or said.word(end - 1) == "many"
        )
        if is_auxiliary(said.word(end)) or (is_verb and not is_noun):
            return end
    return len(said)


def _preposition(word: str, answer: str) -> str:
    if word == "why":
        return "" if answer.lower().startswith(("because", "so ")) else "because"
    is_time = word == "when" and answer[:1].isdigit()
    return "in" if word == "where" else "at" * is_time


def _has_participle(said: Sentence, start: int) -> bool:
    return any("VBN" in words.tags(word) for word in said.words[start:])


def _opens_phrase(said: Sentence, place: int) -> bool:
    return said.word(place) == "the" or any(_has(name, said, place) for name in _DETERMINERS)


def _closed(text: str, stop: str = ".") -> str:
    """With its stop, and with a capital unless that would change a name."""
    first, *_ = text.split() or [""]
    return (text[0].upper() + text[1:] if words.tags(first) or is_closed(first) else text) + stop


def _has(terminal: str, said: Sentence, place: int) -> bool:
    return grammar().has(terminal, said.word(place))


def _span(said: Sentence, start: int, end: int | None = None) -> str:
    end = len(said) if end is None else end
    return said.span(start, end) if start < end else ""
