"""One question's readings over the graph, ranked."""

from __future__ import annotations

from datetime import date
from functools import cache, cached_property

from reasoner.english.grammar import grammar
from reasoner.english.mentions import roots
from reasoner.english.sentence import Sentence
from reasoner.english.words import singular
from reasoner.graph.edges import Edges
from reasoner.graph.lexicon import Lexicon, lexicon_for
from reasoner.graph.linking import linkings
from reasoner.graph.naming import Naming
from reasoner.graph.reading.cues import Cue, Kind
from reasoner.graph.reading.cutting import is_check, read_cues
from reasoner.graph.reading.evidence import marked
from reasoner.graph.reading.fitting import Fitter
from reasoner.graph.reading.forms import CLASS_FORMS, WH_FORMS, Form, Words
from reasoner.graph.reading.moves import BARE, Moves
from reasoner.graph.reading.resemblance import Resemblance
from reasoner.graph.reading.search import Beam, Candidate, Search
from reasoner.graph.reading.sorts import names_a_kind, things_named
from reasoner.graph.reading.spots import Spots
from reasoner.graph.running import Runner
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget

NARROW = Beam(8, 7.0)
WIDE = Beam(24, 11.0)

_MOST_CUES = 24


class Readings:
    def __init__(
        self, text: str, knowledge: Knowledge, encoder: str, budget: Budget, today: date
    ) -> None:
        self._sentence = Sentence(text)
        self.said = self._sentence.words
        self._naming = knowledge.kept(Naming)
        self.resemblance = knowledge.kept(Resemblance, encoder)
        self.edges = Edges(self._naming.schema, budget, today)
        self.runner = Runner(self.edges)
        self._spots = Spots(self.edges)
        linked = [Words(self._sentence, links) for links in linkings(self._sentence, knowledge)]
        self.is_check = is_check(linked[0])
        cuttings = (read_cues(said, self._naming.has_word) for said in linked)
        self.cuttings = [cues for cues in cuttings if len(cues) <= _MOST_CUES]
        """The cues, for each choice of names."""
        self.ranked = cache(self._ranked)

    @cached_property
    def words(self) -> dict[str, str]:
        """The word of the question for each of its keys in the lexicon."""
        kinds = Kind.WORD, Kind.EXTREME, Kind.NAME
        cues = (cue for cues in self.cuttings for cue in cues if cue.kind in kinds)
        linking = (word for word in self._sentence.words if grammar().has("PREP", word))
        return {cue.key: cue.text for cue in cues} | {w: w for w in linking if w not in BARE}

    @cached_property
    def lexicon(self) -> Lexicon:
        return lexicon_for(self.words, self._naming.schema.knowledge)

    @property
    def has_strange_word(self) -> bool:
        """Whether a noun or a verb is none that the grammar or the bank has."""
        strange = [any(map(self._is_strange, cues)) for cues in self.cuttings]
        return not self.is_check and bool(strange) and all(strange)

    def doubts(self, candidate: Candidate) -> list[str]:
        return [doubt for doubt in candidate.fit.doubts if doubt not in self.lexicon.vouched]

    def _ranked(self, beam: Beam) -> list[Candidate]:
        found: list[Candidate] = []
        for place, cues in enumerate(self.cuttings):
            fitter = Fitter(self._naming, self.resemblance, self._sentence, cues)
            moves = Moves(fitter, self._spots, self.lexicon, checks=self.is_check)
            linking = marked("other linking") if place else marked()
            with self._naming.schema.knowledge.unwatched():
                grown = [*Search(self._sentence, cues, moves, self.lexicon, beam).candidates()]
            found += (Candidate(c.steps, c.score + linking.score, c.fit + linking) for c in grown)
        return sorted(found, key=lambda candidate: -candidate.score)

    def _is_strange(self, cue: Cue) -> bool:
        if cue.kind is not Kind.WORD or cue.form in (Form.MEASURE, Form.PROPER, *WH_FORMS):
            return False
        if cue.form is Form.ASKED and grammar().has("LIGHT", singular(cue.text)):
            return names_a_kind(cue, self._naming.schema)
        is_function = any(root in grammar().phrases for root in roots(cue.text))
        is_name = cue.form not in CLASS_FORMS and things_named(cue, self._naming.schema)
        return not (is_function or is_name or self._naming.has_word(cue.text.split()[0]))
