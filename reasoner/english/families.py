"""Words of one family: "wrote" and "writer", "born" and "birth", "longest" and "length"."""

from functools import lru_cache
from typing import NamedTuple

from reasoner.english import words
from reasoner.english.mentions import roots

_SUFFIXES = (
    *("er", "or", "ion", "ation", "ment", "ship", "ing", "ed", "ate", "e"),
    *("ity", "ance", "ence", "ant", "ent", "ous", "al"),
)
_DOERS = ("er", "or", "ant", "ent", "ist")
_SHORTEST_STEM = 3
_SHORTEST_PIECE = 4
# The nouns and adjectives that no suffix leads to from their verbs.
_IRREGULAR = dict(
    pair.split(":")
    for pair in [
        "birth:born",
        "death:die",
        "dead:die",
        "sale:sell",
        "speech:speak",
        "flight:fly",
        "choice:choose",
        "loss:lose",
        "growth:grow",
        "marriage:marry",
        "life:live",
        "gift:give",
        "proof:prove",
        "belief:believe",
        "theft:steal",
        "weight:weigh",
        "product:produce",
        "student:study",
        "receipt:receive",
        "service:serve",
        "description:describe",
        "descent:descend",
        "discovery:discover",
        "delivery:deliver",
    ]
)
# For each scale, the adjectives of its high end and of its low end.
SCALES = {
    "size": ("big large great huge", "small little tiny"),
    "length": ("long", "short"),
    "height": ("high tall", "low"),
    "width": ("wide broad", "narrow"),
    "depth": ("deep", "shallow"),
    "weight": ("heavy", "light"),
    "age": ("old", "young new"),
    "date": ("late recent last", "early first"),
    "price": ("expensive costly dear", "cheap inexpensive"),
    "speed": ("fast quick", "slow"),
    "distance": ("far", "near close"),
    "density": ("dense", "sparse"),
    "amount": ("much many more most maximum top good", "few less least minimum bad"),
}


class Pole(NamedTuple):
    scale: str
    high: bool


_POLES = {
    adjective: Pole(scale, high)
    for scale, ends in SCALES.items()
    for high, adjectives in zip((True, False), ends, strict=True)
    for adjective in adjectives.split()
}


def pole(word: str) -> Pole | None:
    """The scale of an adjective in any degree, and the end of it that the adjective means."""
    degrees = (words.lemma(word, tag) for tag in ("JJS", "JJR"))
    return next((_POLES[base] for base in (word, *degrees) if base in _POLES), None)


@lru_cache(maxsize=65536)
def stems(word: str) -> frozenset[str]:
    """What the members of a word's family have in common. Two words are kin if they share one."""
    found = {_IRREGULAR.get(root, root) for root in roots(word)}
    found |= {root[:-3] + "y" for root in found if root.endswith("ier")}
    cut = {
        root.removesuffix(suffix)
        for root in found
        for suffix in _SUFFIXES
        if len(root) - len(suffix) >= _SHORTEST_STEM
    }
    return frozenset(found | cut)


@lru_cache(maxsize=65536)
def family(word: str) -> str:
    """One name for a word's forms, and for its verb and the verb's doer."""
    base = words.lemma(word, "NNS", "VBD", "VBN", "VBZ", "VBG", "JJS", "JJR") or word
    if base.endswith(("er", "or")):
        verbs = (verb for verb in (base[:-2], f"{base[:-2]}e") if "VB" in words.tags(verb))
        base = next(verbs, base) if len(base) > 4 else base
    return base.removesuffix("e") if len(base) > 3 else base


@lru_cache(maxsize=65536)
def pieces(word: str) -> tuple[str, ...]:
    """The two words that make up a compound such as "birthplace", or nothing."""
    halves = joined(word)
    is_compound = all(len(half) >= _SHORTEST_PIECE and "NN" in _tags(half) for half in halves)
    return halves if is_compound else ()


def joined(word: str) -> tuple[str, ...]:
    """The two words that are run together in one, or nothing."""
    cuts = range(_SHORTEST_PIECE, len(word) - _SHORTEST_STEM + 1)
    halves = ((word[:cut], word[cut:]) for cut in cuts)
    return next((both for both in halves if all(map(words.tags, both))), ())


def _tags(word: str) -> dict[str, str]:
    return words.tags(words.tags(word).get("NNS", word))


def is_doer(noun: str) -> bool:
    """Whether the noun is made from a verb, for whoever does it."""
    base = words.singular(noun)
    cut = (base.removesuffix(ending) for ending in _DOERS if base.endswith(ending))
    verbs = (verb for stem in cut for verb in (stem, f"{stem}e", stem[:-1], f"{stem[:-1]}y"))
    return any("VB" in words.tags(verb) for verb in verbs)
