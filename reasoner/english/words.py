"""The forms of a word, by Penn tag. Words that the tables lack are taken to be regular."""

import re
from functools import lru_cache

from reasoner.english.tables import rows

_IRREGULAR = {"people": "person"}
_ENDINGS = {
    "NNS": "s",
    "VBZ": "s",
    "VBD": "ed",
    "VBN": "ed",
    "VBG": "ing",
    "JJR": "er",
    "JJS": "est",
}


@lru_cache(maxsize=65536)
def tags(word: str) -> dict[str, str]:
    """For each tag that a lower-case word can have, its lemma. Empty if the word is unknown."""
    if word in _IRREGULAR:
        return {"NNS": _IRREGULAR[word]}
    found: dict[str, str] = {}
    for tag, lemma in rows(
        "SELECT tag, lemma FROM forms WHERE form = ? ORDER BY length(lemma)", word
    ):
        found.setdefault(tag, lemma)
    # The tables list every mass noun as its own plural, which only a few such as "fish" are.
    if (
        found.get("NNS") == word
        and inflect(word, "NNS") != word
        and not word.endswith(("fish", "staff"))
    ):
        del found["NNS"]
    return found


def guessed_tags(word: str) -> dict[str, str]:
    """The tags that the shape of a word allows."""
    start, _, last = word.rpartition("-")
    if start and tags(last):
        return {"JJ": word} | {tag: f"{start}-{lemma}" for tag, lemma in tags(last).items()}
    if re.search(r"[^sui]s$", word):
        lemma = re.sub(r"(?<=[sxz]|h)es$|s$", "", re.sub(r"(?<=[^aeiou])ies$", "y", word), count=1)
        return {"NNS": lemma, "VBZ": lemma}
    if word.endswith("ed"):
        return {"VBD": word[:-2], "VBN": word[:-2], "JJ": word}
    if word.endswith("ing"):
        return {"VBG": word[:-3], "NN": word, "JJ": word}
    return {"NN": word, "JJ": word, "VB": word}


def possible_tags(word: str) -> dict[str, str]:
    """The listed tags, or for an unknown word the guessed ones."""
    return tags(word) or guessed_tags(word)


def lemma(word: str, *wanted: str) -> str | None:
    """The lemma of a word under the first of the tags that it can have."""
    found = possible_tags(word)
    return next((found[tag] for tag in wanted if tag in found), None)


@lru_cache(maxsize=65536)
def inflect(base: str, tag: str) -> str:
    if tag == "NNS" and base in _IRREGULAR.values():
        return next(form for form, singular in _IRREGULAR.items() if singular == base)
    if found := rows("SELECT form FROM forms WHERE lemma = ? AND tag = ? LIMIT 1", base, tag):
        return str(found[0][0])
    start, hyphen, last = base.rpartition("-")
    if hyphen and tags(last):
        return f"{start}-{inflect(last, tag)}"
    ending = _ENDINGS.get(tag, "")
    if ending and ending != "ing" and re.search(r"[^aeiou]y$", base):
        return base[:-1] + ("ies" if ending == "s" else "i" + ending)
    if ending == "s":
        return base + ("es" if re.search(r"([sxz]|[cs]h)$", base) else "s")
    return (base.removesuffix("e") if ending else base) + ending


def singular(word: str) -> str:
    return lemma(word, "NNS") or word


def plural(noun: str) -> str:
    """The plural of a noun of one or more words."""
    head, of, tail = noun.partition(" of ")
    *start, last = head.split(" ")
    return " ".join([*start, inflect(last, "NNS")]) + of + tail


def article(phrase: str) -> str:
    vowel = re.match(r"(?!uni[^nm]|us[eu]|eu|one\b)[aeiou]|hour|honest|heir", phrase, re.IGNORECASE)
    return "an" if vowel else "a"
