"""Reads a question as steps over the graph, and ranks the readings."""

from __future__ import annotations

from datetime import date

from reasoner.english.grammar import grammar
from reasoner.english.sentence import Sentence
from reasoner.graph.cues import Kind, is_check, read_cues
from reasoner.graph.edges import Edges
from reasoner.graph.fitting import Fitter
from reasoner.graph.lexicon import Lexicon, lexicon_for
from reasoner.graph.linking import linkings
from reasoner.graph.moves import BARE, Moves
from reasoner.graph.naming import Naming
from reasoner.graph.resemblance import resemblance_of
from reasoner.graph.running import Runner
from reasoner.graph.search import Beam, Candidate, Search
from reasoner.graph.spots import Spots
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget

NARROW = Beam(8, 7.0)
WIDE = Beam(40, 16.0)
_MOST_CUES = 24


class Readings:
    def __init__(
        self, text: str, knowledge: Knowledge, encoder: str | None, budget: Budget, today: date
    ) -> None:
        self._sentence = Sentence(text)
        self._naming = knowledge.kept(Naming)
        self._resemblance = resemblance_of(knowledge, encoder)
        self.edges = Edges(self._naming.schema, budget, today)
        self.runner = Runner(self.edges)
        self._spots = Spots(self.edges, self.runner)
        linked = linkings(self._sentence, knowledge)
        self.is_check = is_check(self._sentence, linked[0])
        cuttings = (read_cues(self._sentence, links) for links in linked)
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
        self.lexicon: Lexicon = lexicon_for(self.words, knowledge)

    def ranked(self, beam: Beam = NARROW) -> list[Candidate]:
        found: list[Candidate] = []
        for cues in self.cuttings:
            fitter = Fitter(self._naming, self._resemblance, self._sentence, cues)
            moves = Moves(fitter, self._spots, self.lexicon, checks=self.is_check)
            found += Search(self._sentence, cues, moves, self.lexicon, beam).candidates()
        return sorted(found, key=lambda candidate: -candidate.score)

    def doubts(self, candidate: Candidate) -> list[str]:
        return [doubt for doubt in candidate.fit.doubts if doubt not in self.lexicon.vouched]
