"""Which way a word runs along a relation, by its voice, its place and the relation's own name."""

from typing import NamedTuple

from reasoner.english import words
from reasoner.english.families import is_doer
from reasoner.english.grammar import grammar
from reasoner.english.sentence import Sentence
from reasoner.graph.naming import Name, Naming, Shape
from reasoner.graph.reading.cues import Cue
from reasoner.graph.reading.forms import Form
from reasoner.graph.schema import Hop


class Direction(NamedTuple):
    features: tuple[str, ...]
    is_sure: bool
    sign: str
    """For the lexicon: "/-" if the word's doer is the relation's subject, and else "/+"."""


class Grain:
    def __init__(self, naming: Naming, sentence: Sentence) -> None:
        self._naming = naming
        self._schema = naming.schema
        self._words = sentence.words

    def of(self, cue: Cue, hop: Hop, name: Name | None, after: bool) -> Direction:
        """`name` is the one that the cue spells. `after` if the cue follows the hop's start."""
        own, loops = name or self._naming.names[hop.relation][0], self._schema.loops(hop.relation)
        acts = after == (cue.form is Form.VERB) if cue.form.is_verb else self._bears(cue, after)
        sign, plain = (
            "/-" if hop.forward == acts else "/+",
            ("forward" if hop.forward else "backward",),
        )
        values = self._schema.range(Hop(hop.relation))
        if (loops and self._schema.is_symmetric(hop.relation)) or (
            cue.form.is_verb and hop.forward and values.ordered and not values.named
        ):
            return Direction(plain, True, "")
        if cue.form.is_verb:
            forward = _of_verb(cue, own, name is not None, acts, after)
        else:
            forward = self._of_noun(cue, own, name is not None, acts)
        if forward is None:
            return Direction(plain, not loops or hop.forward == after, sign)
        if (forward != own.flipped) != hop.forward:
            against = f"against {'' if name else 'unspelled '}{'loop' if loops else 'grain'}"
            is_plain = name and cue.form.is_verb and own.shape in (Shape.ACTIVE, Shape.PASSIVE)
            return Direction((against, "unsound") if is_plain else (against,), False, sign)
        # Among verbs, `mentors` may be a verb or a plural, and "the mentor of" runs either way.
        is_verbal = own.shape is Shape.ACTIVE and not (cue.form.is_verb or is_doer(cue.text))
        is_torn = is_verbal or (self._naming.has_verbs and _is_its_plural(cue, own))
        return Direction((), not (loops and is_torn), sign)

    def _of_noun(self, cue: Cue, name: Name, spelled: bool, bears: bool) -> bool | None:
        if spelled and bears and name.part_for(cue.text) != name.head:
            return None
        is_class = cue.form in (Form.ASKED, Form.DESCRIBED) or cue.preposition not in ("", "in")
        if is_class and not spelled:
            return None
        is_noun = _is_its_plural(cue, name) and not self._naming.has_verbs
        is_verb = name.shape in (Shape.ACTIVE, Shape.EITHER) and not is_noun
        return bears == (name.shape is Shape.NOUN_OF or (is_verb and spelled and is_doer(cue.text)))

    def _bears(self, cue: Cue, after: bool) -> bool:
        """Whether the thing is the noun, as in "X is the author of", and does not just have one."""
        if cue.form in (Form.PARTNER, Form.TITLE, Form.HAD):
            return not after or cue.form is Form.PARTNER
        if not after or cue.form not in (Form.OWNER, Form.NOUN, Form.DESCRIBED):
            return False
        earlier = (
            word for word in reversed(self._words[: cue.start]) if not grammar().has("A", word)
        )
        before = next((word for word in earlier if word != "the"), "")
        is_governed = before == "of" or grammar().has("PREP", before)
        is_predicate = grammar().has("BE", self._words[0]) and cue.end == len(self._words)
        is_linked = bool(cue.preposition) or cue.form is Form.OWNER
        return before == "as" or (not is_governed and (is_linked or is_predicate))


def _of_verb(cue: Cue, name: Name, spelled: bool, acts: bool, after: bool) -> bool | None:
    """Whether the hop runs forward. `acts` if it starts at the doer, `after` at the subject."""
    by = cue.preposition == "by"
    if name.shape in (Shape.ACTIVE, Shape.EITHER):
        return acts if spelled or by else after
    if name.shape is Shape.PASSIVE:
        return not acts if name.preposition == "by" else after
    if spelled and name.part_for(cue.text) == name.head and is_doer(name.head):
        return acts == (name.shape is Shape.NOUN_OF)
    is_oblique = not by and (bool(cue.preposition) or cue.form is Form.PASSIVE)
    return after if is_oblique and not spelled else None


def _is_its_plural(cue: Cue, name: Name) -> bool:
    is_same = words.singular(cue.text) == words.singular(name.head)
    return name.shape is Shape.EITHER and not cue.form.is_verb and is_same
