"""What the names of a bank's relations and classes say, and which words spell them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import cache, cached_property

from artifact_bank.artifacts import Artifact
from artifact_bank.terms import Quantity
from reasoner.english import words
from reasoner.english.families import pieces, stems
from reasoner.english.grammar import grammar
from reasoner.english.inflector import Phrase
from reasoner.english.sentence import is_closed
from reasoner.english.values import quantity
from reasoner.graph.schema import Alias, Schema, is_unit
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.wordings import PLACES

PLACE_NOUNS = ("place", "location", "city", "town", "country", "region", "site", "address")
_KEY_WORDS = ("name", "id", "code", "key")


class Shape(Enum):
    NOUN = auto()
    """`author`, `has_author`: the object is the author."""
    NOUN_OF = auto()
    """`author_of`: the subject is."""
    ACTIVE = auto()
    """`wrote`, `works_in`."""
    PASSIVE = auto()
    """`written_by`, `born_in`."""
    EITHER = auto()
    """`sponsors`: a noun if the question uses it as one, and else a verb."""


@dataclass(frozen=True)
class Name:
    """One wording of a relation. `compound` if its parts are written as one word."""

    relation: str
    parts: tuple[str, ...]
    preposition: str
    shape: Shape
    flipped: bool = False
    links: tuple[Artifact, ...] = ()
    compound: bool = False

    def part_for(self, word: str) -> str | None:
        return next((part for part in self.parts if not stems(word).isdisjoint(stems(part))), None)

    @property
    def head(self) -> str:
        """The "place" of both "birth place" and "place of birth"."""
        before = self.relation.partition("_of_")[0].split("_")
        return next(
            (part for part in reversed(self.parts) if part in before), "".join(self.parts[-1:])
        )

    @property
    def is_place(self) -> bool:
        is_located = self.preposition in (*PLACES, "from", "where")
        return is_located or any(map(self.part_for, (*PLACE_NOUNS, "located")))


class Naming:
    def __init__(self, knowledge: Knowledge) -> None:
        self.schema = knowledge.kept(Schema)
        self.names = {
            relation: [name for alias in aliases for name in _names(relation, alias)]
            for relation, aliases in self.schema.aliases.items()
        }
        self._by_stem = _by_stem(name for names in self.names.values() for name in names)
        self._classes = _by_stem(
            Name(name, _parts(wording), "", Shape.NOUN)
            for name in self.schema.classes
            for wording in self.schema.class_names(name)
        )
        self.has_verbs = any(names[0].shape is Shape.ACTIVE for names in self.names.values())
        """Whether a name that could be a verb or a plural may well be a verb."""
        self.spelled = cache(self._spelled)

    def _spelled(self, word: str) -> dict[str, Name]:
        return {name.relation: name for name in self.with_part(word)}

    def with_part(self, word: str) -> list[Name]:
        """The names that a word spells all or part of, with the best fit last."""
        found = _lookup(self._by_stem, word)
        if not found and (halves := pieces(word)):
            found = [n for n in _lookup(self._by_stem, halves[0]) if n.part_for(halves[1])]
        return sorted(found, key=lambda name: (len(name.links), len(name.parts)), reverse=True)

    def classes(self, word: str) -> list[Name]:
        """The classes whose noun it is. A doer is not what is done, so only its forms count."""
        forms = {word, words.lemma(word, "NNS", "VBZ")}
        return [
            name
            for name in _lookup(self._classes, word)
            if not forms.isdisjoint((name.parts[-1], words.lemma(name.parts[-1], "NNS") or ""))
        ]

    def has_word(self, word: str) -> bool:
        """Whether any artifact uses the word in a relation, a class or a kind."""
        return not self._used.isdisjoint(stems(word))

    @cached_property
    def _used(self) -> set[str]:
        usages = self.schema.knowledge.wordings.usages("", True)
        return {stem for u in usages for word in u.relation.split("_") for stem in stems(word)}

    def is_verb(self, relation: str) -> bool:
        shape = self.names[relation][0].shape
        return shape in (Shape.ACTIVE, Shape.PASSIVE) or (shape is Shape.EITHER and self.has_verbs)

    def is_place(self, relation: str) -> bool:
        return any(name.is_place for name in self.names[relation])


def in_unit_of(relation: str, value: Quantity) -> Fraction | None:
    """A quantity as a number of a column like `height_m`. Money and shares need no unit there."""
    for unit in (quantity(Fraction(1), part) for part in relation.split("_")[1:]):
        if unit and unit.dimension == value.dimension:
            return unit.measure(value.size)
    return None if value.dimension.startswith("[") else value.amount


def spaced(name: Name) -> str:
    return " ".join(name.parts) or name.relation.replace("_", " ")


def _by_stem(names: Iterable[Name]) -> dict[str, list[Name]]:
    index = defaultdict(list)
    for name in names:
        for stem in {stem for part in name.parts for stem in stems(part)}:
            index[stem].append(name)
    return dict(index)


def _lookup(index: dict[str, list[Name]], word: str) -> list[Name]:
    return list(dict.fromkeys(name for stem in sorted(stems(word)) for name in index.get(stem, ())))


def _parts(relation: str) -> tuple[str, ...]:
    content = [
        word
        for word in relation.split("_")
        if word and not is_closed(word) and not grammar().has("PREP", word)
    ]
    is_mark = content[1:] and (content[-1] in _KEY_WORDS or is_unit(content[-1]))
    return tuple(content[:-1] if is_mark else content)


def _names(relation: str, alias: Alias) -> list[Name]:
    wording = alias.wording
    phrase, parts = Phrase.of(wording.relation, 2), _parts(wording.relation)
    own = (word for word in wording.relation.split("_") if word in ("from", "to"))
    preposition = phrase.preposition or next(own, "")
    details = preposition, _shape(phrase, parts, wording.is_verb), alias.flipped, wording.links
    names = [Name(relation, parts, *details)]
    if len(parts) == 1 and (halves := pieces(parts[0])):
        names.append(Name(relation, halves, *details, compound=True))
    return names


def _shape(phrase: Phrase, parts: tuple[str, ...], is_verb: bool) -> Shape:
    tags = words.possible_tags(parts[0]) if parts else {}
    if phrase.preposition == "of" and "the" in phrase.core:
        return Shape.PASSIVE if "VBN" in tags else Shape.ACTIVE
    if phrase.preposition == "of":
        return Shape.NOUN_OF
    is_compound = len(parts) > 1 and not phrase.preposition and "VBZ" not in tags
    if phrase.core[:1] == ("has",) or is_compound:
        return Shape.NOUN
    if "VBN" in tags and phrase.preposition and (phrase.preposition == "by" or "VB" not in tags):
        return Shape.PASSIVE
    if not phrase.preposition and "VBZ" in tags and "NNS" in tags:
        return Shape.EITHER
    is_inflected = bool({"VBD", "VBZ"} & tags.keys()) and "NN" not in tags
    is_active = is_verb or bool(phrase.preposition) or is_inflected
    return Shape.ACTIVE if is_active else Shape.NOUN
