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
_EDGE = r"[0-9A-Za-z\u00c0-\u0dff]"
_GAP = r"[\W_]{0,3}"
_NO_WORDS = ("manner", "op", "quality", "dimension", "part_of")


class Spotter:
    def __init__(self, names: Iterable[str]) -> None:
        spelled = [said for name in names if (said := _WORD.findall(_plain(local_name(name))))]
        self.clues = {fold(max(said, key=len)) for said in spelled}
        """Whatever holds one of the names holds one of these."""
        ways = [_GAP.join(map(re.escape, said)) for said in spelled]
        ways += [
            rf"{re.escape(said[1])}, ?{re.escape(said[0])}" for said in spelled if len(said) == 2
        ]
        either = "|".join(sorted(ways, key=len, reverse=True)) or "(?!)"
        self._pattern = re.compile(rf"(?<!{_EDGE})(?:{either})(?!{_EDGE})", re.IGNORECASE)

    def is_in(self, text: str) -> bool:
        """A name that is an everyday word too, such as "Bill", needs its capital."""
        return any(not _is_everyday(found[0]) for found in self._pattern.finditer(_plain(text)))

    def is_alone_in(self, text: str) -> bool:
        """Whether it stands somewhere other than at the start of a longer name."""
        text = _plain(text)
        return any(
            not _is_everyday(found[0]) and not _runs_on(found[0], text[found.end() :])
            for found in self._pattern.finditer(text)
        )

    def is_all_of(self, text: str) -> bool:
        return bool(self._pattern.fullmatch(_plain(local_name(text))))

    def without(self, text: str) -> str:
        return self._pattern.sub(" ", _plain(text))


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


def _plain(text: str) -> str:
    return unaccented(unquote(text))


def _is_everyday(spotted: str) -> bool:
    return spotted.islower() and (bool(words.tags(spotted)) or is_closed(spotted))


def _runs_on(spotted: str, rest: str) -> bool:
    following = re.match(r" ([A-Z]\w+)", rest)
    return spotted.isalpha() and following is not None and not is_closed(following[1].lower())
