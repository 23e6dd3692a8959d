"""Lands a lesson about two things on a file's own relation, by a link from its wording."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from artifact_bank.artifacts import Notation
from artifact_bank.form import Atom, Fact, Link, Reading, pattern
from reasoner import models
from reasoner.english.inflector import as_said
from reasoner.english.readback import read_back
from reasoner.english.sentence import Sentence
from reasoner.graph.frames import Frame, frame_of
from reasoner.graph.naming import PLACE_NOUNS, Naming, Shape, spaced
from reasoner.graph.reading.cues import Cue, Kind
from reasoner.graph.reading.cutting import read_cues
from reasoner.graph.reading.fitting import Fitter
from reasoner.graph.reading.forms import Words
from reasoner.graph.reading.resemblance import resemblance_of
from reasoner.graph.schema import Hop, Range, has_data
from reasoner.logic.knowledge import Knowledge
from reasoner.settings import Settings

_ENTAILS = "Premise: {}\nHypothesis: {}\nDoes the premise entail the hypothesis?"
_SURELY = 0.95
_WORTH_ASKING = 0.15
_MOST_ASKED = 3
_MOST_REFUSALS = 3


@dataclass(frozen=True)
class Landing:
    fact: Fact
    link: Link | None = None
    """The one to add, if the wording needs one and the evidence is strong."""


class Lander:
    """Serves one command. Words that spell a relation are evidence enough for a link.

    Other words need three things: the teacher says that a value is replaced, the subject has one
    for that relation, and the model finds that each wording entails the other.
    """

    def __init__(self, settings: Settings, *, replaces: bool) -> None:
        self._settings = settings
        self._replaces = replaces
        self._refusals: Counter[tuple[str, Hop]] = Counter()

    def land(self, text: str, read: Sequence[Reading], knowledge: Knowledge) -> Landing | None:
        """`read` is what the grammar made of the sentence. None leaves that as it is."""
        sentence = Sentence(text)
        if not has_data(knowledge) or not (frame := frame_of(sentence, knowledge)):
            return None
        stated = read[0] if len(read) == 1 and isinstance(read[0], Fact) else None
        own = stated if stated and _is_edge(stated, frame, knowledge) else None
        atom = as_said(own.atom) if own else frame.atom
        if stated and not own and _is_landed(stated, knowledge):
            return None
        if _reaches_data(atom, knowledge):
            return None if own else Landing(Fact(atom))
        evidence = _Evidence(sentence, frame, knowledge, self._settings.encoder)
        if hop := evidence.spelled() or self._judged(evidence, text, frame, knowledge):
            word = replace(pattern(atom.relation, 2), manner=atom.manner)
            return Landing(own or Fact(atom), Link(word, hop.atom(*word.args)))
        return Landing(Fact(atom)) if not stated and evidence.names_its_value() else None

    def _judged(
        self, evidence: _Evidence, text: str, frame: Frame, knowledge: Knowledge
    ) -> Hop | None:
        for hop in evidence.likeliest() if self._replaces else ():
            if self._refusals[frame.atom.relation, hop] < _MOST_REFUSALS:
                is_noun = knowledge.kept(Naming).names[hop.relation][0].shape is Shape.NOUN
                meant = read_back(Fact(hop.atom(*frame.atom.args), sole=is_noun))
                if self._say_the_same(text, meant):
                    return hop
                self._refusals[frame.atom.relation, hop] += 1
        return None

    def _say_the_same(self, *sentences: str) -> bool:
        try:
            model = models.language_model(self._settings.model)
        except models.ModelUnavailable:
            return False
        prompts = (_ENTAILS.format(*pair) for pair in permutations(sentences))
        return all(model.choose(prompt, ["yes", "no"])[0] >= _SURELY for prompt in prompts)


def _is_edge(fact: Fact, frame: Frame, knowledge: Knowledge) -> bool:
    atom, resolve = as_said(fact.atom), knowledge.things.resolve
    return not atom.negated and atom.mapped(resolve).terms == frame.atom.mapped(resolve).args


def _is_landed(fact: Fact, knowledge: Knowledge) -> bool:
    """ "Ana is a citizen of Peru" is not, for it gives Peru a citizen and does not replace one."""
    is_turned = fact.atom.manner == "of" and not fact.sole
    return len(fact.atom.args) == 2 and _reaches_data(fact.atom, knowledge) and not is_turned


def _reaches_data(atom: Atom, knowledge: Knowledge) -> bool:
    own, *_ = wordings = knowledge.wordings.of(pattern(atom.relation, 2))
    alike = (wording.relation for wording in wordings if set(wording.parts) == set(own.parts))
    return any(_is_data(relation, knowledge) for relation in alike)


def _is_data(relation: str, knowledge: Knowledge) -> bool:
    return any(u.notation is Notation.DATA for u in knowledge.wordings.usages(relation, False))


class _Evidence:
    """What a sentence's words and things say about the relation that it means."""

    def __init__(self, sentence: Sentence, frame: Frame, knowledge: Knowledge, encoder: str):
        self._frame = frame
        self._naming = knowledge.kept(Naming)
        self._schema = self._naming.schema
        self._resemblance = resemblance_of(knowledge, encoder)
        cues = read_cues(Words(sentence, frame.links), self._naming.has_word)
        self._words = [cue for cue in cues if cue.kind is Kind.WORD]
        self._fitter = Fitter(self._naming, self._resemblance, sentence, cues)
        subject, self._value = frame.atom.mapped(knowledge.things.resolve).args
        self._held = self._schema.at([subject])[0]
        self._of_value = self._schema.at([self._value])[0]

    def spelled(self) -> Hop | None:
        """The one hop that every word spells. The subject's own come first, then the value's."""
        named = dict.fromkeys(r for cue in self._words for r in self._fitter.spelled(cue))
        hops = Hop.both_ways(named)
        fitting = [hop for hop in hops if self._may_be(hop) and self._is_spelled(hop)]
        found = [hop for hop in fitting if hop in self._held]
        found = found or [hop for hop in fitting if hop.back() in self._of_value]
        return found[0] if len(found) == 1 else None

    def likeliest(self) -> list[Hop]:
        """The subject's own hops that the wording is most like."""
        phrase = " ".join(cue.text for cue in self._words)
        alike = {
            hop: self._resemblance.between(phrase, spaced(self._naming.names[hop.relation][0]))
            for hop in self._held
            if phrase and self._may_be(hop)
        }
        hops = (hop for hop in alike if alike[hop] >= _WORTH_ASKING)
        return sorted(hops, key=lambda hop: -alike[hop])[:_MOST_ASKED]

    def names_its_value(self) -> bool:
        """ "The city of Rome" is Rome, but "the manager of Bo" is not Bo."""
        noun = self._frame.noun
        owned = [Hop(relation) for relation in self._naming.spelled(noun or "")]
        is_role = any(hop in self._of_value or self._schema.loops(hop.relation) for hop in owned)
        return noun in PLACE_NOUNS and not is_role

    def _may_be(self, hop: Hop) -> bool:
        """Whether a file gave the relation, with values of this type."""
        held, given = self._schema.range(hop), Range((self._value,))
        is_alike = held.named if given.named else held.ordered and given.timed >= held.timed
        return is_alike and _is_data(hop.relation, self._schema.knowledge)

    def _is_spelled(self, hop: Hop) -> bool:
        own = [cue for cue in self._words if hop.relation in self._fitter.spelled(cue)]
        is_sure = any(not self._fitter.opening(cue, hop, self._follows(cue)).doubts for cue in own)
        is_titled = any(cue.text == self._frame.noun for cue in own)
        if is_titled and hop in self._of_value and self._schema.loops(hop.relation):
            return False
        titles = [self._frame.noun] if self.names_its_value() else []
        return is_sure and all(
            cue in own or cue.is_light or cue.text in titles for cue in self._words
        )

    def _follows(self, cue: Cue) -> bool:
        return cue.start >= self._frame.links[0].mention.end
