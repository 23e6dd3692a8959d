"""Reads a question as steps over the graph, and ranks the readings."""

from __future__ import annotations

from datetime import date
from functools import cached_property

from reasoner.english.grammar import grammar
from reasoner.english.mentions import roots
from reasoner.english.sentence import Sentence
from reasoner.graph.cues import Cue, Kind, is_check, read_cues
from reasoner.graph.edges import Edges
from reasoner.graph.evidence import marked
from reasoner.graph.fitting import Fitter
from reasoner.graph.forms import WH_FORMS, Form
from reasoner.graph.lexicon import Lexicon, lexicon_for
from reasoner.graph.linking import linkings
from reasoner.graph.moves import BARE, Moves
from reasoner.graph.naming import Naming
from reasoner.graph.resemblance import resemblance_of
from reasoner.graph.running import Runner
from reasoner.graph.search import Beam, Candidate, Search
from reasoner.graph.sorts import things_named
from reasoner.graph.spots import Spots
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget

NARROW = Beam(8, 7.0)
WIDE = Beam(24, 11.0)
_MOST_CUES = 24


class Readings:
    def __init__(
        self, text: str, knowledge: Knowledge, encoder: str | None, budget: Budget, today: date
    ) -> None:
        self._sentence = Sentence(text)
        self._naming = knowledge.kept(Naming)
        self._resemblance = resemblance_of(knowledge, encoder)
        self.edges = Edges(self._naming.schema, budget, today)
        self._ranked: dict[Beam, list[Candidate]] = {}
        self.runner = Runner(self.edges)
        self._spots = Spots(self.edges)
        linked = linkings(self._sentence, knowledge)
        self.is_check = is_check(self._sentence, linked[0])
        cuttings = (read_cues(self._sentence, links, self._naming.has_word) for links in linked)
        self.cuttings = [cues for cues in cuttings if len(cues) <= _MOST_CUES]
        self.words = {
            cue.key: cue.text
            for cues in self.cuttings
            for cue in cues
            if cue.kind in (Kind.WORD, Kind.EXTREME, Kind.NAME)
        }
        """The word of the question for each of its keys in the lexicon."""
        self.words |= {
            w: w for w in self._sentence.words if grammar().has("PREP", w) and w not in BARE
        }

    @cached_property
    def lexicon(self) -> Lexicon:
        return lexicon_for(self.words, self._naming.schema.knowledge)

    def ranked(self, beam: Beam = NARROW) -> list[Candidate]:
        if beam not in self._ranked:
            self._ranked[beam] = self._searched(beam)
        return self._ranked[beam]

    def _searched(self, beam: Beam) -> list[Candidate]:
        found: list[Candidate] = []
        for cues in self.cuttings:
            fitter = Fitter(self._naming, self._resemblance, self._sentence, cues)
            moves = Moves(fitter, self._spots, self.lexicon, checks=self.is_check)
            linking = marked() if cues is self.cuttings[0] else marked("other linking")
            found += (
                Candidate(each.steps, each.score + linking.score, each.fit + linking)
                for each in Search(self._sentence, cues, moves, self.lexicon, beam).candidates()
            )
        return sorted(found, key=lambda candidate: -candidate.score)

    @property
    def has_strange_word(self) -> bool:
        """Whether a noun or a verb is none that the grammar or the bank has."""
        return (
            not self.is_check
            and bool(self.cuttings)
            and all(any(map(self._is_strange, cues)) for cues in self.cuttings)
        )

    def _is_strange(self, cue: Cue) -> bool:
        if cue.kind is not Kind.WORD or cue.form in (Form.MEASURE, Form.PROPER, *WH_FORMS):
            return False
        is_function = any(root in grammar().phrases for root in roots(cue.text))
        is_class = cue.form in (Form.ASKED, Form.DESCRIBED, Form.TITLE)
        is_name = not is_class and things_named(cue, self._naming.schema)
        return not (is_function or is_name or self._naming.has_word(cue.text.split()[0]))

    def doubts(self, candidate: Candidate) -> list[str]:
        return [doubt for doubt in candidate.fit.doubts if doubt not in self.lexicon.vouched]
