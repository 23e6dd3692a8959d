"""Finds which words of a question name things in the bank."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_lowercase

from artifact_bank.terms import fold
from reasoner.english import words
from reasoner.english.mentions import Mention, mentions
from reasoner.english.sentence import Sentence, is_closed
from reasoner.english.values import read_value
from reasoner.logic.knowledge import Knowledge

_MOST_LINKINGS = 4
_LONG_WORD = 6
_WORDS_BEFORE = 5


@dataclass(frozen=True)
class Link:
    mention: Mention
    marked: bool
    """Capitals, quotes, digits or a word that no dictionary has show that it is a name."""
    exact: bool


def linkings(sentence: Sentence, knowledge: Knowledge) -> list[tuple[Link, ...]]:
    """The likeliest choices of names that do not overlap.

    One common word is never among them, since "drama" or "Up" stays a word that may name a thing.
    """
    links = [
        link
        for mention in mentions(sentence.text, knowledge)
        if (link := _link(mention, sentence, knowledge))
    ]
    links.sort(key=lambda link: _preference(link, sentence))
    best = _apart(links)
    found = dict.fromkeys([best])
    for doubted in best:
        if _may_be_words(doubted, sentence):
            span = doubted.mention.start, doubted.mention.end
            found[_apart([link for link in links if not _holds(link.mention, *span)])] = None
    return list(found)[:_MOST_LINKINGS]


def _link(mention: Mention, sentence: Sentence, knowledge: Knowledge) -> Link | None:
    places = range(mention.start, mention.end)
    content = [n for n in places if sentence.word(n)[0].isalnum() and not _is_function(sentence, n)]
    marked = any(
        sentence.tokens[n].quoted or sentence.is_marked(n) or _is_foreign(sentence.word(n))
        for n in places
    )
    spellings = [name for name, _ in knowledge.bank.spellings(fold(mention.text))]
    exact = mention.text in spellings
    if len(places) == 1 and read_value(mention.text) is not None:
        return Link(mention, False, exact) if sentence.tokens[mention.start].quoted else None
    has_article = fold(f"x {mention.text}") != f"x {fold(mention.text)}"
    if has_article and all(fold(f"x {name}") != fold(f"x {mention.text}") for name in spellings):
        return None
    opens = mention.start == 0 and exact and sentence.is_capital(0) and content
    is_phrase = len(places) > 1 and len(content) > 0
    return Link(mention, marked, exact) if marked or opens or is_phrase else None


def _is_function(sentence: Sentence, place: int) -> bool:
    return is_closed(sentence.word(place)) and not sentence.is_marked(place)


def _is_foreign(word: str) -> bool:
    return word[0].isalnum() and not words.tags(word) and not is_closed(word)


def _preference(link: Link, sentence: Sentence) -> tuple[float, ...]:
    """More marked words win, then the exact spelling, then the longer name."""
    places = range(link.mention.start, link.mention.end)
    marks = sum(sentence.is_marked(n) or _is_foreign(sentence.word(n)) for n in places)
    content = sum(not is_closed(sentence.word(n)) for n in places)
    return -marks, -(link.exact and any(map(sentence.is_marked, places))), -content, -len(places)


def _apart(links: list[Link]) -> tuple[Link, ...]:
    chosen: list[Link] = []
    for link in links:
        here = link.mention
        if all(here.end <= c.mention.start or c.mention.end <= here.start for c in chosen):
            chosen.append(link)
    return tuple(sorted(chosen, key=lambda link: link.mention.start))


def _holds(mention: Mention, start: int, end: int) -> bool:
    return mention.start <= start and end <= mention.end


def _may_be_words(link: Link, sentence: Sentence) -> bool:
    """Whether a name begins or ends in a common word that has no capital of its own."""
    ends = link.mention.start, link.mention.end - 1
    has_capital = sentence.is_capital if link.exact and link.marked else sentence.is_marked
    return not sentence.tokens[ends[0]].quoted and any(
        sentence.word(n).isalpha() and not (has_capital(n) or _is_foreign(sentence.word(n)))
        for n in ends
    )


def respelled(text: str, knowledge: Knowledge) -> tuple[str, str] | None:
    """The question with a typo mended, and the name that it meant.

    Only a long word is mended, by one letter, in a name whose other words match.
    """
    sentence, known = Sentence(text), mentions(text, knowledge)
    mended: dict[str, tuple[str, str]] = {}
    for place, token in enumerate(sentence.tokens):
        is_known = any(m.end - m.start > 1 and _holds(m, place, place + 1) for m in known)
        is_odd = sentence.is_marked(place) or _is_foreign(token.word)
        if is_odd and not is_known and re.fullmatch(rf"[^\W\d]{{{_LONG_WORD},}}", token.word):
            for word in _near_words(sentence, place, knowledge):
                word = word.capitalize() if sentence.is_capital(place) else word
                again = text[: token.start] + word + text[token.end :]
                for mention in mentions(again, knowledge):
                    is_phrase = len(fold(mention.text).split()) > 1
                    if is_phrase and _holds(mention, place, place + 1):
                        mended[fold(mention.text)] = again, mention.text
    longest = [
        name for name in mended if not any(name in other for other in mended.keys() - {name})
    ]
    return mended[longest[0]] if len(longest) == 1 else None


def _near_words(sentence: Sentence, place: int, knowledge: Knowledge) -> Iterator[str]:
    """The words one edit away that could go on from the words before, or start a longer name."""
    edits = _edits(fold(sentence.word(place)))
    for start in range(max(0, place - _WORDS_BEFORE), place + 1):
        before = fold(sentence.span(start, place)) + " " if start < place else ""
        if not before or knowledge.bank.beginnings([before]):
            after = "" if before else " "
            found = knowledge.bank.beginnings(f"{before}{edit}{after}" for edit in edits)
            yield from (prefix[len(before) :].strip() for prefix in found)


def _edits(word: str) -> set[str]:
    cuts = [(word[:n], word[n:]) for n in range(len(word) + 1)]
    edits = {head + tail[1:] for head, tail in cuts}
    edits |= {head + tail[1::-1] + tail[2:] for head, tail in cuts}
    edits |= {h + letter + t[n:] for h, t in cuts for letter in ascii_lowercase for n in (0, 1)}
    return edits - {word}
