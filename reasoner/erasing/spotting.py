"""Spots a name in text, however it is cased, accented or joined up."""

import dataclasses
import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from artifact_bank.resources import local_name
from artifact_bank.terms import Var, fold, unaccented
from reasoner.english import words
from reasoner.english.sentence import is_closed

_WORD = re.compile(r"[^\W\d_]+|\d+")
# Scripts from Thai onwards put no spaces between words, or join particles to them.
_LETTER = r"[A-Za-z\u00c0-\u0dff]"
_EDGE = rf"(?!(?<={_LETTER}){_LETTER}|(?<=\d)\d)"
_GAP = r"[\W_]{0,3}"
_SPELLED_OUT = str.maketrans(
    {
        "ä": "ae",
        "ö": "oe",
        "ü": "ue",
        "ø": "oe",
        "å": "aa",
        "Ä": "Ae",
        "Ö": "Oe",
        "Ü": "Ue",
        "Ø": "Oe",
        "Å": "Aa",
    }
)
# Unicode does not take these letters apart.
_STROKED = str.maketrans("łŁøØđĐðħ\u0131", "lLoOdDdhi") | str.maketrans(
    {"ß": "ss", "æ": "ae", "Æ": "Ae", "œ": "oe", "þ": "th", "Þ": "Th"}
)
_NO_WORDS = ("manner", "op", "quality", "dimension", "part_of", "route", "settings")


class Spotter:
    def __init__(self, names: Iterable[str]) -> None:
        spellings = (way for name in names for way in _plain(local_name(name)))
        spelled = [said for way in dict.fromkeys(spellings) if (said := _WORD.findall(way))]
        self._spelled = spelled
        self.clues = {fold(max(said, key=len)) for said in spelled}
        """Whatever holds one of the names holds one of these."""
        ways = [_GAP.join(map(re.escape, said)) for said in spelled]
        ways += [
            rf"{re.escape(said[1])}, ?{re.escape(said[0])}" for said in spelled if len(said) == 2
        ]
        either = "|".join(sorted(ways, key=len, reverse=True)) or "(?!)"
        self._pattern = re.compile(rf"{_EDGE}(?:{either}){_EDGE}", re.IGNORECASE)

    def is_in(self, text: str) -> bool:
        """A name that is an everyday word too, such as "Bill", needs its capital."""
        return any(not _is_everyday(found[0]) for found in self._finds(text))

    def is_surely_in(self, text: str) -> bool:
        """Whether it stands somewhere that can be neither a longer name nor a word like "May"."""
        return any(
            not (
                _is_everyday(f[0])
                or _is_grammar(f[0], f.string[f.end() :])
                or _runs_on(f[0], f.string[f.end() :])
            )
            for f in self._finds(text)
        )

    def is_all_of(self, text: str) -> bool:
        return any(map(self._pattern.fullmatch, _plain(local_name(text))))

    def without(self, text: str) -> str:
        return self._pattern.sub(
            " ", text if text.isascii() or not self.is_in(text) else _plain(text)[0]
        )

    def may_be_in(self, text: str) -> bool:
        """Whether the text has every word of one of the names, anywhere."""
        folded = [way.casefold() for way in _plain(text)]
        return any(
            all(word.casefold() in way for word in said) for said in self._spelled for way in folded
        )

    def _finds(self, text: str) -> Iterator[re.Match[str]]:
        return (found for way in _plain(text) for found in self._pattern.finditer(way))


def texts_in(value: object) -> Iterator[str]:
    """The words and names in a reading, without the sentence that it was a part of."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        yield from (text for item in value for text in texts_in(item))
    elif dataclasses.is_dataclass(value) and not isinstance(value, Var):
        fields = (f.name for f in dataclasses.fields(value) if f.name not in _NO_WORDS)
        yield from texts_in(tuple(getattr(value, name) for name in fields))


def parts_of(name: str) -> list[str]:
    """The words by which someone with a longer name may be called."""
    said = local_name(name).split()
    return [word for word in said if said[1:] and word[2:] and word.istitle() and word.isalpha()]


def _plain(text: str) -> tuple[str, ...]:
    """The ways to write a text without accents: "Müller" as "Muller" and as "Mueller"."""
    text = unquote(text)
    if text.isascii():
        return (text,)
    ways = text, text.translate(_SPELLED_OUT)
    return tuple(dict.fromkeys(unaccented(way).translate(_STROKED) for way in ways))


def _is_everyday(spotted: str) -> bool:
    return spotted.islower() and (bool(words.tags(spotted)) or is_closed(spotted))


def _is_grammar(spotted: str, rest: str) -> bool:
    """ "May" and "Will" are names only where a verb or an "'s" follows."""
    following = re.match(r"['\u2019]s\b| (\w+)", rest)
    is_subject = following and (
        not following[1] or {"VBZ", "VBD"} & words.tags(following[1]).keys()
    )
    return is_closed(spotted.lower()) and not is_subject


def _runs_on(spotted: str, rest: str) -> bool:
    if rest[:1].isalnum() and rest[:1].isascii() and (spotted.isalpha() or spotted[-1].isdigit()):
        return True
    following = re.match(r" ([A-Z]\w+)", rest)
    return spotted.isalpha() and following is not None and not is_closed(following[1].lower())
