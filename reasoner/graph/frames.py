"""A sentence that only joins a thing to a value, cut into its names and its wording."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain

from artifact_bank.form import Atom
from artifact_bank.terms import Term, fold
from reasoner.english import words
from reasoner.english.grammar import grammar
from reasoner.english.mentions import Mention, mentions
from reasoner.english.names import IN_NAMES
from reasoner.english.sentence import Sentence, is_closed
from reasoner.english.values import read_value
from reasoner.graph.linking import Link
from reasoner.logic.knowledge import Knowledge

_ARTICLES = ("the", "a", "an")
_PLAIN = (
    *_ARTICLES,
    "is",
    "was",
    "are",
    "were",
    "'s",
    "of",
    "that",
    "where",
    "which",
    "has",
    "now",
)
_UNPLAIN = ("before", "after", "during", "without", "against", "over", "under", "above", "below")
_IDLE = ("name", "current", "now", "currently", "that", "where", "which", "'s", *_ARTICLES)
_IN_TITLES = (*IN_NAMES, *_ARTICLES, "and", "to", "for")
_LONGEST_WORDING = 12
_LONGEST_NEW_VALUE = 4


@dataclass(frozen=True)
class Frame:
    atom: Atom
    """The sentence as an edge, whose relation has all of its other words."""
    links: tuple[Link, ...]
    noun: str | None
    """The "city" of "in the city of Rome"."""


def frame_of(
    sentence: Sentence, knowledge: Knowledge, *, is_unread: bool, replaces: bool
) -> Frame | None:
    """None if it says anything more, such as a "not", an "if", a time or a third name."""
    known = mentions(sentence.text, knowledge)
    longest = sorted(known, key=lambda mention: mention.start - mention.end)
    subjects = [*(m for m in longest if _may_be_subject(m, sentence)), *_new_subject(sentence)]
    plain = (_framed(sentence, subject, known) for subject in subjects)
    # A wording that the bank has marks off its names, whatever words they are made of.
    titles = [*subjects, *_new_subject(sentence, _IN_TITLES)] if is_unread else []
    loose = chain(
        (_framed(sentence, subject, known, _IN_TITLES) for subject in titles),
        (_framed(sentence, subject, known) for subject in _bare_subject(sentence) if replaces),
    )
    usages = knowledge.wordings.usages
    frames = chain(
        plain, (frame for frame in loose if frame and usages(frame.atom.relation, False))
    )
    return None if sentence.text.rstrip().endswith("?") else next(filter(None, frames), None)


def _bare_subject(sentence: Sentence) -> Iterator[Mention]:
    """Plain words before "is" or "was", as in "roller derby was ..."."""
    end = next((n for n, word in enumerate(sentence.words) if is_closed(word)), 0)
    if 0 < end <= _LONGEST_NEW_VALUE and sentence.word(end) in ("is", "was"):
        yield Mention(0, end, sentence.span(0, end), ())


def titled(sentence: Sentence, knowledge: Knowledge) -> tuple[Mention, Term] | None:
    """The thing and the name in "The Mayor of Saltby is Ines", if the bank has that title."""
    known = mentions(sentence.text, knowledge)
    for title in known if sentence.word(0) == "the" else ():
        if title.start <= 1 and sentence.word(title.end) == "is" and len(title.things) == 1:
            found = _value(sentence, title.end + 1, known, IN_NAMES)
            if found and found[0] == title.end + 1 and sentence.is_marked(found[0]):
                return title, found[1]
    return None


def _new_subject(sentence: Sentence, small: Collection[str] = IN_NAMES) -> Iterator[Mention]:
    """The first run of capitals, for a thing that the bank does not have yet."""
    opens = sentence.is_capital(0) and not is_closed(sentence.word(0))
    start = next((n for n in range(len(sentence)) if sentence.is_marked(n) or opens), None)
    if start is None:
        return
    ends = [
        end for end in range(start + 1, len(sentence)) if _is_one_name(sentence, start, end, small)
    ]
    if ends := [end for end in ends if sentence.word(end - 1) not in (*small, ",", "(")]:
        yield Mention(start, ends[-1], sentence.span(start, ends[-1]), ())


def _may_be_subject(mention: Mention, sentence: Sentence) -> bool:
    """A common word is a name only as the bank spells it, and with no article of its own."""
    places = range(mention.start, mention.end)
    is_spelled = any(thing.replace("_", " ") == mention.text for thing in mention.things)
    if sentence.word(mention.start) in _ARTICLES and not is_spelled:
        return False
    is_bare = sentence.word(mention.start - 1) in ("", "of", "that", "where", "in")
    is_titled = mention.start == 0 and sentence.is_capital(0) and not mention.things[0].islower()
    return any(map(sentence.is_marked, places)) or is_titled or (is_spelled and is_bare)


def _framed(
    sentence: Sentence, subject: Mention, known: list[Mention], small: Collection[str] = IN_NAMES
) -> Frame | None:
    if not (found := _value(sentence, subject.end + 1, known, small)):
        return None
    start, value = found
    before, between = sentence.words[: subject.start], sentence.words[subject.end : start]
    places = [*range(subject.start), *range(subject.end, start)]
    if len(places) > _LONGEST_WORDING or not all(_is_plain(sentence, n) for n in places):
        return None
    if not any(
        grammar().has("BE", w) or "VBZ" in (t := words.tags(w)) or "VBD" in t for w in between
    ):
        return None
    is_owned = any(word not in _ARTICLES for word in before) or between[0] == "'s"
    if is_owned and before and before[0] != "the":
        return None
    if not (parts := _owned(before + between) if is_owned else _said(between)):
        return None
    manner = "of" if is_owned else _manner(between)
    ended = [word for word in between if word != "the"]
    has_noun = len(ended) > 2 and ended[-1] == "of" and between[-3:-2] == ["the"]
    has_noun &= not grammar().has("BE", ended[-3]) if has_noun else False
    end = Mention(start, len(sentence), str(value), ())
    links = Link(subject, True, True), Link(end, True, True)
    atom = Atom("_".join(parts), (subject.text, value), manner=manner)
    return Frame(atom, links, ended[-2] if has_noun else None)


def _value(
    sentence: Sentence, first: int, known: list[Mention], small: Collection[str]
) -> tuple[int, Term] | None:
    """The longest ending that is a name in the bank, a number or a date, or looks like a name."""
    named = {m.start: m.text for m in known if m.end == len(sentence)}
    new = _new_value(sentence, first)
    for start in range(first, len(sentence)):
        text = sentence.span(start, len(sentence))
        if sentence.word(start) in _ARTICLES and not sentence.is_marked(start):
            continue
        if (value := read_value(text)) is not None:
            return start, value
        if start in named:
            return start, named[start]
        if start == new:
            return start, text
        if sentence.is_marked(start):
            return (start, text) if _is_one_name(sentence, start, len(sentence), small) else None
    return None


def _new_value(sentence: Sentence, first: int) -> int | None:
    """Where a few plain words start that end the sentence after "the ... of", or "The ... is"."""
    for start in range(max(first, len(sentence) - _LONGEST_NEW_VALUE), len(sentence)):
        is_titled = sentence.word(start - 1) == "of" and sentence.word(start - 3) == "the"
        is_given = sentence.word(start - 1) == "is" and sentence.word(0) == "the" and first > 3
        is_nominal = not sentence.word(len(sentence) - 1).endswith(("ed", "ly"))
        if (
            (is_titled or is_given)
            and is_nominal
            and not any(map(is_closed, sentence.words[start:]))
        ):
            return start
    return None


def _is_one_name(sentence: Sentence, start: int, end: int, small: Collection[str]) -> bool:
    """Its words have capitals, are among the `small` ones, or are in no dictionary.

    With the small words of titles, anything may stand in brackets at its end.
    """
    if small is _IN_TITLES and sentence.word(end - 1) == ")" and "(" in sentence.words[start:end]:
        end = sentence.words.index("(", start)
    plain = [sentence.word(n) for n in range(start, end) if not sentence.is_capital(n)]
    return all(
        word in (*small, ",", ".", "(", ")")
        or not (words.tags(word) or is_closed(word) or word == "'s")
        for word in plain
    )


def _is_plain(sentence: Sentence, place: int) -> bool:
    word = sentence.word(place)
    if word in _PLAIN or (grammar().has("PREP", word) and word not in _UNPLAIN):
        return True
    is_open = not is_closed(word) and not grammar().has("PRIVATIVE", word)
    return word.replace("-", "").isalpha() and is_open and not sentence.is_marked(place)


def _owned(said: list[str]) -> list[str]:
    """The words of "the ... of X ... is", as a noun."""
    parts = [fold(word) for word in said if word not in _IDLE and not grammar().has("BE", word)]
    while parts and (parts[0] == "of" or is_closed(parts[-1])):
        parts.pop(0 if parts[0] == "of" else -1)
    return [part for n, part in enumerate(parts) if parts[n : n + 2] != ["of", "of"]]


def _said(between: list[str]) -> list[str]:
    parts = [fold(word) for word in between if word not in ("now", "currently")]
    while parts and (grammar().has("BE", parts[0]) or parts[0] in _ARTICLES):
        parts.pop(0)
    return parts[:-1] if parts[-1:] == ["the"] else parts


def _manner(between: list[str]) -> str:
    if not grammar().has("BE", between[0]):
        return "do"
    copula = "a" if between[1:2] in (["a"], ["an"]) else "be"
    return f"{copula} past" if between[0] in ("was", "were") else copula
