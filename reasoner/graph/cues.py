"""The words of a question that may stand for a graph's relations, nearest to its entity first."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from reasoner.english import words
from reasoner.english.grammar import grammar
from reasoner.english.mentions import Mention, content_words, roots
from reasoner.english.sentence import is_closed
from reasoner.english.tokens import Token

# A path cannot say these, and must not pass them over.
_BEYOND_PATHS = (
    "NOT",
    "UNREAD",
    "BOUND",
    "EXTREME",
    "WHEN_ORDER",
    "MORE",
    "ONLY",
    "_OR",
    "_UNLESS",
    "_EXCEPT",
    "_IF",
)
_ALSO_BEYOND = ("no", "and", "without", "neither", "than", "why", "between", "total", "average")
_RETURNING = ("same", "also", "other", "share", "shares", "shared", "sharing", "common", "co")
_ASKING = ("which", "what")
_IDLE = ("do", "name", "list", "person", "people", "one")
_STANDS_FOR = {"when": "date year", "where": "place location"}
_SUFFIXES = ("ers", "ors", "er", "or", "ions", "ion", "ment", "ship", "ing", "ed", "es", "s", "e")


@dataclass(frozen=True)
class Cue:
    text: str
    optional: bool = False
    """It may name a class that the graph does not, as "films" does in "which films"."""
    owns: bool = False
    """It is the noun of "the author of" or "X's author", which follows an edge forwards."""


@dataclass(frozen=True)
class Cues:
    cues: tuple[Cue, ...]
    asks: str
    """The question word."""
    returns: bool
    """It speaks of sharing, so its path goes out along a relation and back."""
    repeats: bool
    """With "also" or "the same", it may name that relation once for each way."""


def read_cues(tokens: list[Token], mention: Mention, relations: Collection[str]) -> Cues | None:
    """None if the question says something that no path can."""
    said = [token.word for token in tokens]
    outside = [n for n in range(len(said)) if not mention.start <= n < mention.end]
    for n in outside:
        is_limit = (
            any(grammar().has(terminal, said[n]) for terminal in _BEYOND_PATHS)
            and said[n] not in _STANDS_FOR
        )
        if (is_limit or said[n] in _ALSO_BEYOND) and not any(
            said[n] in name.split("_") for name in relations
        ):
            return None
    places = [
        n
        for n in _by_distance(said, mention)
        if content_words(tokens[n].text) and said[n] not in _RETURNING + _IDLE
    ]
    cues = [_cue(said, run, mention) for run in _runs(places, said, relations)]
    asks = next(
        (said[n] for n in outside if said[n] in ("who", "whom", *_ASKING, *_STANDS_FOR)), ""
    )
    cues += [Cue(_STANDS_FOR[asks], optional=True)] if asks in _STANDS_FOR else []
    returning = {said[n].partition("-")[0] for n in outside}.intersection(_RETURNING)
    return Cues(tuple(cues), asks, bool(returning), bool(returning & {"also", "same"}))


def _by_distance(said: list[str], mention: Mention) -> list[int]:
    """Possessives bind first, then the words before the name from right to left, then the rest."""
    end = mention.end
    while end < len(said) and (said[end] in ("'s", "'") or not is_closed(said[end])):
        end += 1
    owned = said[mention.end : mention.end + 1] in (["'s"], ["'"])
    left, right = list(range(mention.start - 1, -1, -1)), list(range(mention.end, len(said)))
    opening = [
        n for n in left if all(word in _ASKING or not is_closed(word) for word in said[: n + 1])
    ]
    opening = opening if len(opening) < len(left) else []
    near = (
        right[: end - mention.end]
        if owned or (end == len(said) and said[mention.start - 1] in ("the", "of"))
        else []
    )
    return list(dict.fromkeys([*near, *(n for n in left if n not in opening), *right, *opening]))


def _runs(places: list[int], said: list[str], relations: Collection[str]) -> list[list[int]]:
    """Joins neighbouring words that are parts of one relation's name."""
    runs: list[list[int]] = []
    for place in places:
        if runs and all(
            is_closed(w) and w != "'s"
            for w in said[min(place, runs[-1][-1]) + 1 : max(place, runs[-1][-1])]
        ):
            together = [said[n] for n in (*runs[-1], place)]
            distinct = len({min(stems(word)) for word in together}) == len(together)
            if distinct and any(all(spells(word, name) for word in together) for name in relations):
                runs[-1].append(place)
                continue
        runs.append([place])
    return [sorted(run) for run in runs]


def _cue(said: list[str], run: list[int], mention: Mention) -> Cue:
    before, after = ["", *said][run[0]], [*said, ""][run[-1] + 1]
    tags = words.tags(said[run[-1]])
    owns = after == "of" or before in ("'s", "'")
    is_noun = ("NNS" in tags or ("NN" in tags and "VBN" not in tags)) and not owns
    # In "what type is X" the noun is what is asked for, while in "what films are by X" it is a
    # class.
    asked_for = (
        before in _ASKING
        and grammar().has("BE", after)
        and said[run[-1] + 2 :][:1] in (["the"], said[mention.start :][:1])
    )
    described = (
        after in ("that", "which", "who", "whose")
        or "VBN" in words.tags(after)
        or run[-1] + 1 == mention.start
    )
    follows_noun = "NNS" in tags and (before in ("the", "their") or run[0] >= mention.end)
    return Cue(
        " ".join(said[n] for n in run),
        is_noun and not asked_for and (before in _ASKING or described or follows_noun),
        owns,
    )


@lru_cache(maxsize=65536)
def stems(word: str) -> frozenset[str]:
    """What "writer", "wrote" and "written" have in common."""
    found = set()
    for root in roots(word):
        suffix = next((s for s in _SUFFIXES if root.endswith(s) and len(root) - len(s) >= 3), "")
        found.add(root.removesuffix(suffix))
    return frozenset(found)


@lru_cache(maxsize=65536)
def spells(text: str, relation: str) -> bool:
    """Whether each word of the text is a form of a word of the relation's name."""
    parts = [stems(part) for part in content_words(relation)]
    return all(any(stems(word) & part for part in parts) for word in text.split())
