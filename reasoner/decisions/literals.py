"""Reads and tests what a rule asks of a cell's very letters, which is not for a model to judge."""

import re
from functools import cache

from artifact_bank.errors import ReasonerError
from artifact_bank.tasks import Clause
from artifact_bank.terms import unaccented

QUOTED = r"""(?:"([^"]+)"|\u201c([^\u201d]+)\u201d|(?<!\w)['\u2018](.+?)['\u2019](?!\w))"""

_PLACES = {"start": "start", "begin": "start", "end": "end"}
_HOLDING = re.compile(
    r"(does not |doesn't )?"
    r"(?:(start|begin|end)s? with|(contain|include)s?|mentions?|says?|has|have)"
    r" (?:(both|all of|any of|either) )?(the (?:words?|phrases?) )?(.+)",
    re.IGNORECASE,
)
_JOINT = re.compile(r",? (and not|but not|and|or) |, ", re.IGNORECASE)
_COUNTED = re.compile(r"\d+ (?:characters|letters|words)|\b(?:caps|capitals|upper ?case)\b", re.I)


def quoted(text: str) -> list[str]:
    return ["".join(parts) for parts in re.findall(QUOTED, text)]


def masked(text: str) -> str:
    """With letters of no meaning in the place of all that is quoted."""
    return re.sub(QUOTED, lambda found: "x" * len(found[0]), text)


def literal(name: str, subject: str, said: str) -> list[Clause]:
    """The clauses, if it names words in quotes or says that a cell contains one bare word."""
    if not (found := _HOLDING.fullmatch(said)):
        return []
    denied, edge, contains, each, is_named, listed = found.groups()
    joints = list(_JOINT.finditer(masked(listed)))
    ends = zip([0, *(j.end() for j in joints)], [*(j.start() for j in joints), None], strict=True)
    parts = [listed[start:end] for start, end in ends]
    is_bare = (edge or contains or is_named) and not any(" " in masked(part) for part in parts)
    if not (is_bare or all(re.fullmatch(QUOTED, part) for part in parts)):
        return []
    words, place = (
        [(quoted(part) or [part])[0] for part in parts],
        _PLACES.get((edge or "").lower(), ""),
    )
    said_joints = ["", *((joint[1] or "").lower() for joint in joints)]
    if {*said_joints} <= {"", "or"} and (each or "").lower() not in ("both", "all of"):
        return [_clause(name, subject, words, place, negated=bool(denied))]
    if "or" in said_joints or denied:
        raise ReasonerError(
            f'"{subject} {said}" could mean two things. Say "{subject}" for each word.'
        )
    pairs = zip(words, said_joints, strict=True)
    return [_clause(name, subject, [word], place, negated="not" in joint) for word, joint in pairs]


def check_judgeable(said: str) -> None:
    """The judge says yes to much that it cannot check."""
    if quoted(said) or _COUNTED.search(said):
        raise ReasonerError(
            f'"{said}" is about exact letters, which a model cannot judge. Say it like '
            "'contains \"free\"' or 'starts with \"RE:\"', or give the length a column of its own."
        )


def has_words(clause: Clause, text: str) -> bool:
    text, words = _plain(text), tuple(map(_plain, clause.words))
    if clause.place:
        return text.startswith(words) if clause.place == "start" else text.endswith(words)
    return any(whole(word).search(text) for word in words)


@cache
def whole(word: str) -> re.Pattern[str]:
    """The word or phrase, with any usual ending. Only Latin letters and digits have edges."""
    said = _plain(word)
    before, after = (edge.isascii() and edge.isalnum() for edge in (said[:1], said[-1:]))
    pattern = r"\s+".join(map(re.escape, said.split())) or "(?!)"
    ending = r"(?:s|es|d|ed|ing|er|est|ly)?(?![a-z\d])" * after
    return re.compile(r"(?<![a-z\d])" * before + pattern + ending, re.IGNORECASE)


def _plain(text: str) -> str:
    return " ".join(unaccented(text).casefold().split())


def _clause(name: str, subject: str, words: list[str], place: str, *, negated: bool) -> Clause:
    verb = f"{place}s with" if place else "contains"
    verb = "does not " + verb.replace("s with", " with").removesuffix("s") if negated else verb
    wording = f"{subject} {verb} " + " or ".join(f'"{word}"' for word in words)
    return Clause(name, wording, words=tuple(words), place=place, negated=negated)
