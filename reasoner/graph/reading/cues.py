"""The parts of a question: its names, values, operators, and the words that may be relations."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from artifact_bank.terms import Term
from reasoner.english.families import family, pole
from reasoner.english.grammar import grammar
from reasoner.english.mentions import roots
from reasoner.graph.linking import Link
from reasoner.graph.reading.forms import Form


class Kind(StrEnum):
    WORD = "word"
    NAME = "name"
    VALUE = "value"
    EXTREME = "extreme"
    COUNT = "count"
    TOTAL = "total"
    NOT = "not"
    SHARE = "share"


@dataclass(frozen=True, eq=False)
class Cue:
    kind: Kind
    start: int
    end: int
    text: str
    form: Form = Form.NOUN
    tests: tuple[tuple[str, Term], ...] = ()
    """A value's comparisons."""
    op: str = "="
    """How a name is compared, which end an extreme takes, or what a total is."""
    links: tuple[Link, ...] = ()
    preposition: str = ""
    """The one that follows a word, or comes before a name."""
    neighbour: str = ""
    """The noun after a modifier, or else the word before."""
    titles: bool = False
    """A name follows it directly, or after "called"."""

    @cached_property
    def key(self) -> str:
        """What the lexicon knows it by. The two ends of a scale measure one thing."""
        return "_".join(map(family, (self.scale or self.text).split()))

    @property
    def scale(self) -> str:
        scaled = self.form is Form.MEASURE and pole(self.text)
        return scaled.scale if scaled else ""

    @cached_property
    def is_light(self) -> bool:
        """Whether it is a verb that says no more than "is" or "has"."""
        return self.form.is_verb and any(
            grammar().has("LIGHT_VERB", root) for root in roots(self.text)
        )

    @property
    def things(self) -> tuple[Term, ...]:
        return tuple(thing for link in self.links for thing in link.mention.things)


def sense(cue: Cue, meaning: str = "") -> str:
    """That a word means a relation or, with no meaning, that it needs no step of its own."""
    return f"{cue.key}>{meaning}"
