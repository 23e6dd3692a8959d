"""Lands a lesson about two things on a file's own relation, by a link from its wording."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from artifact_bank.form import Atom, Fact, Link, Merger, Rule, pattern
from artifact_bank.readings import Reading
from artifact_bank.terms import Quantity
from reasoner import models
from reasoner.english.inflector import as_said
from reasoner.english.readback import read_back
from reasoner.english.sentence import Sentence
from reasoner.graph.frames import Frame, frame_of, titled
from reasoner.graph.naming import PLACE_NOUNS, Naming, Shape, in_unit_of, spaced
from reasoner.graph.reading.cues import Cue, Kind
from reasoner.graph.reading.cutting import read_cues
from reasoner.graph.reading.fitting import Fitter
from reasoner.graph.reading.forms import Words
from reasoner.graph.reading.resemblance import Resemblance
from reasoner.graph.schema import Hop, Range, Schema, has_data
from reasoner.logic.knowledge import Knowledge
from reasoner.settings import Settings

_WORTH_ASKING = 0.15
_MOST_ASKED = 3
_MOST_REFUSALS = 3


@dataclass(frozen=True)
class Landing:
    fact: Fact
    link: Link | Rule | None = None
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
        if not has_data(knowledge) or any(isinstance(reading, Merger) for reading in read):
            return None
        stated = read[0] if len(read) == 1 and isinstance(read[0], Fact) else None
        if stated and len(stated.atom.terms) == 1:
            return _as_value(stated, knowledge)
        sentence = Sentence(text)
        if self._replaces and (held := _as_holder(sentence, knowledge)):
            return held
        replaces = self._replaces and not stated
        if not (frame := frame_of(sentence, knowledge, is_unread=not read, replaces=replaces)):
            return None
        own = stated if stated and _is_edge(stated, frame, knowledge) else None
        if stated and not own and _is_landed(stated, knowledge):
            return None
        fact = own or Fact(frame.atom)
        atom = as_said(fact.atom)
        if hop := _data_hop(atom, knowledge):
            return Landing(self._fitted(fact, hop, knowledge))
        evidence = _Evidence(sentence, frame, knowledge, self._settings.encoder)
        if hop := evidence.spelled() or self._judged(evidence, text, frame, knowledge):
            word = replace(pattern(atom.relation, 2), manner=atom.manner)
            return Landing(self._fitted(fact, hop, knowledge), Link(word, hop.atom(*word.args)))
        # A note can replace nothing, and a later link may still explain the wording.
        is_edge = self._replaces or evidence.names_its_value()
        return Landing(fact) if not stated and is_edge else None

    def _fitted(self, fact: Fact, hop: Hop, knowledge: Knowledge) -> Fact:
        """The fact in the file's own unit. If it replaces, it is of the file's own subject.

        "Ana runs the shop" gives the shop a new keeper, and takes nothing else from Ana.
        """
        atom, far = fact.atom, knowledge.kept(Schema).range(hop)
        if isinstance(value := atom.args[1], Quantity) and far.is_bare:
            atom = replace(atom, args=(atom.args[0], in_unit_of(hop.relation, value) or value))
        is_active = atom.manner.split()[:1] == ["do"] and "_" not in atom.relation
        if self._replaces and is_active and not hop.forward and "passive" not in atom.manner:
            atom = replace(atom, manner=f"{atom.manner} passive")
        return replace(fact, atom=atom)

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

    def _say_the_same(self, first: str, second: str) -> bool:
        from reasoner.models.sameness import say_the_same

        try:
            return say_the_same(models.language_model(self._settings.model), first, second)
        except models.ModelUnavailable:
            return False


def _is_edge(fact: Fact, frame: Frame, knowledge: Knowledge) -> bool:
    atom, resolve = as_said(fact.atom), knowledge.things.resolve
    return not atom.negated and atom.mapped(resolve).terms == frame.atom.mapped(resolve).args


def _is_landed(fact: Fact, knowledge: Knowledge) -> bool:
    """ "Ana is a citizen of Peru" is not, for it gives Peru a citizen and does not replace one."""
    is_turned = fact.atom.manner == "of" and not fact.sole
    return len(fact.atom.args) == 2 and bool(_data_hop(fact.atom, knowledge)) and not is_turned


def _data_hop(atom: Atom, knowledge: Knowledge) -> Hop | None:
    """The hop of a file's relation that the atom is a wording of."""
    own, *_ = wordings = knowledge.wordings.of(pattern(atom.relation, 2))
    alike = (wording for wording in wordings if set(wording.parts) == set(own.parts))
    stored = (w for w in alike if knowledge.kept(Schema).is_file_name(w.relation))
    return next((Hop(wording.relation, wording.parts == own.parts) for wording in stored), None)


def _as_holder(sentence: Sentence, knowledge: Knowledge) -> Landing | None:
    """A title that has one name for its one relation gets a new holder there."""
    if not (found := titled(sentence, knowledge)):
        return None
    schema, (title, holder) = knowledge.kept(Schema), found
    own = [
        hop
        for hop in schema.at(title.things)[0]
        if hop.forward and schema.is_file_name(hop.relation)
    ]
    if len(own) != 1 or not schema.range(own[0]).named:
        return None
    return Landing(Fact(Atom(own[0].relation, (title.text, holder), manner="of"), sole=True))


def _as_value(fact: Fact, knowledge: Knowledge) -> Landing | None:
    """ "Rex is a dog" must not hide the dogs of a column in which Rex has a cell."""
    atom, schema = fact.atom, knowledge.kept(Schema)
    values = knowledge.things.meanings(atom.relation)
    if len(values) != 1 or schema.is_from_file(atom) or schema.is_ruled(atom.relation, 1):
        return None
    own = schema.at([knowledge.things.resolve(atom.args[0])])[0]
    holding = (hop.back() for hop in schema.at(values)[0] if not hop.forward)
    names = knowledge.kept(Naming).names
    columns = [hop for hop in holding if hop in own and names[hop.relation][0].shape is Shape.NOUN]
    if len(columns) != 1:
        return None
    member = replace(pattern(atom.relation, 1), manner=atom.manner)
    return Landing(fact, Rule((member,), (columns[0].atom(member.args[0], values[0]),)))


class _Evidence:
    """What a sentence's words and things say about the relation that it means."""

    def __init__(self, sentence: Sentence, frame: Frame, knowledge: Knowledge, encoder: str):
        self._frame = frame
        self._naming = knowledge.kept(Naming)
        self._schema = self._naming.schema
        self._resemblance = knowledge.kept(Resemblance, encoder)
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
            if phrase and self._may_be(hop) and not self._is_contrary(hop)
        }
        hops = (hop for hop in alike if alike[hop] >= _WORTH_ASKING)
        return sorted(hops, key=lambda hop: -alike[hop])[:_MOST_ASKED]

    def names_its_value(self) -> bool:
        """ "The city of Rome" is Rome, but "the manager of Bo" is not Bo."""
        noun = self._frame.noun
        owned = [Hop(relation) for relation in self._naming.spelled(noun or "")]
        is_role = any(hop in self._of_value or self._schema.loops(hop.relation) for hop in owned)
        return noun in PLACE_NOUNS and not is_role

    def _is_contrary(self, hop: Hop) -> bool:
        """Whether a word spells the relation, but perhaps backwards or with another word."""
        own = (cue for cue in self._words if hop.relation in self._fitter.spelled(cue))
        fits = (self._fitter.opening(cue, hop, self._follows(cue)) for cue in own)
        is_torn = self._schema.loops(hop.relation)
        return any(
            fit.is_against or fit.features["preposition clashes"] or (is_torn and fit.doubts)
            for fit in fits
        )

    def _may_be(self, hop: Hop) -> bool:
        """Whether a file gave the relation, with values of this type."""
        held, given = self._schema.range(hop), Range((self._value,))
        is_alike = held.named if given.named else held.ordered and given.timed >= held.timed
        return is_alike and self._schema.is_file_name(hop.relation)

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
