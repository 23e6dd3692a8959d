"""What two wordings of one thought must have in common, checked without parsing either."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from artifact_bank.terms import Value, fold
from reasoner.english import words
from reasoner.english.grammar import grammar
from reasoner.english.mentions import roots
from reasoner.english.sentence import Sentence
from reasoner.english.values import read_amount, read_dates

_LONGEST_PHRASE = 6
_ENDS = (".", "?", "!")

_NEGATION, _EXCEPTION, _ONLY = "a negation", "an exception", '"only"'
_GENERAL, _USUAL = '"if" or "all"', '"usually"'
_COUNTED = (_NEGATION, _EXCEPTION, _ONLY)
_BY_TERMINAL = {"_UNLESS": _EXCEPTION, "_EXCEPT": _EXCEPTION, "USUALLY": _USUAL, "TEND": _USUAL}
_PHRASES = {
    _NEGATION: "not, no, never, nor, none, nobody, no one, nothing, without",
    _EXCEPTION: "barring, excepted, excepting, save for, with the exception of, aside from",
    _ONLY: "only",
    _GENERAL: "if, whenever, provided, provided that, as long as, so long as, all, every, each, "
    "any, anyone, anybody, anything, everyone, everybody, everything, whoever",
    '"I"': "i, me, my",
    '"who" or "what"': "who, whom, what, which",
    # These only arrange a sentence.
    "": "a, an, the, and, but, also, too, both, neither, then, there, that, those, whose, of, to, "
    "by, 's, ', am, is, are, was, were, be, been, being, do, does, did, has, have, had, having, "
    "it, its, he, him, his, she, her, they, them, their, someone, somebody, something, "
    "as for, as is, as are, as does, as do, as well, as well as, not only, respectively, whereas",
}
_MEANINGS = {phrase: meaning for meaning, text in _PHRASES.items() for phrase in text.split(", ")}
_MARKS = frozenset(',;:.?!()-\u2013\u2014"')
# "Leeds is where Ana works" needs one of them, but none may stand in for another.
_PLACING = frozenset({"in", "at", "on"})
_INVERTING = ("were", "should", "had")


@dataclass
class _Substance:
    values: dict[Value, str] = field(default_factory=dict)
    meanings: Counter[str] = field(default_factory=Counter)
    words: list[str] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    capitals: set[str] = field(default_factory=set)
    """The names, and the words that may be names but open a sentence."""


def difference(original: str, restated: str, *, asking: bool = False) -> str | None:
    """The first thing that the restatement loses or adds, such as 'lost "probably"'."""
    before, after = _substance(original, asking), _substance(restated, asking)
    if not asking and not _PLACING.intersection(set(before.words) - set(after.words)):
        after.words = [word for word in after.words if word not in _PLACING]
        before.words = [word for word in before.words if word not in _PLACING]
    changes = (
        *(f"lost {what}" for what in _missing(before, after)),
        *(f"added {what}" for what in _missing(after, before)),
    )
    return next(iter(changes), None)


def _missing(wanted: _Substance, found: _Substance) -> Iterator[str]:
    yield from (f'"{text}"' for value, text in wanted.values.items() if value not in found.values)
    yield from (f'the name "{name}"' for name in sorted(wanted.names - found.capitals))
    for meaning, count in wanted.meanings.items():
        if found.meanings[meaning] < (count if meaning in _COUNTED else 1):
            yield meaning
    forms = {root for word in found.words for root in roots(word)}
    yield from (f'"{word}"' for word in wanted.words if forms.isdisjoint(roots(word)))


def _substance(text: str, asking: bool) -> _Substance:
    sentence, found, start = Sentence(text), _Substance(), 0
    if not asking and sentence.word(0) in _INVERTING:
        found.meanings[_GENERAL] += 1
        start = 1
    while start < len(sentence):
        ends = reversed(sentence.ends(start, _LONGEST_PHRASE))
        end = next((end for end in ends if _takes_phrase(found, sentence, start, end)), None)
        if end is None:
            _take_word(found, sentence, start)
        start = end or start + 1
    if not asking:
        del found.meanings['"who" or "what"']
        idle = ("where", "would") if _GENERAL in found.meanings else ("where",)
        found.words = [word for word in found.words if word not in idle]
    return found


def _takes_phrase(found: _Substance, sentence: Sentence, start: int, end: int) -> bool:
    """Records the span if it is a date, a number or a phrase of function words."""
    text, phrase = sentence.span(start, end), " ".join(sentence.words[start:end])
    values: list[Value] = [*read_dates(text)]
    if end == start + 1 and (amount := read_amount(text)) is not None:
        values.append(amount)
    if values:
        found.values |= dict.fromkeys(values, text)
        return True
    meanings = (_BY_TERMINAL.get(terminal) for terminal in grammar().phrases.get(phrase, ()))
    meaning = _MEANINGS.get(phrase, next(filter(None, meanings), None))
    # The "A" of "grade A" and the "IT" of "works in IT" are names.
    if meaning is None or (phrase != "i" and _is_name(sentence, start, opening=False)):
        return False
    found.meanings.update([meaning] if meaning else [])
    return True


def _take_word(found: _Substance, sentence: Sentence, place: int) -> None:
    token = sentence.tokens[place]
    if token.quoted or _is_name(sentence, place, opening=not words.tags(token.word)):
        # Inside new quotes, any word would lose its force and become a part of a name.
        found.names.add(name := f"'{token.text}'" if token.quoted else token.text)
        found.capitals.add(name)
    elif sentence.is_capital(place):
        found.capitals.add(token.text)
    if token.word not in _MARKS:
        found.words.append(fold(token.word) or token.word)


def _is_name(sentence: Sentence, place: int, *, opening: bool) -> bool:
    """`opening` is whether a capital counts at the start of a sentence too."""
    opens = place == 0 or sentence.word(place - 1) in _ENDS
    return sentence.is_capital(place) and (opening or not opens)
