"""Lists a question's likeliest readings, by a beam search that grows islands over its cues."""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from reasoner.english.sentence import Sentence
from reasoner.graph.lexicon import Lexicon
from reasoner.graph.reading.cues import Cue, Kind
from reasoner.graph.reading.evidence import Fit, marked, unsound
from reasoner.graph.reading.forms import Form
from reasoner.graph.reading.islands import Here, Island, Move
from reasoner.graph.reading.moves import Moves
from reasoner.graph.reading.ordering import Order
from reasoner.graph.reading.restrictions import LONGEST, Restrictions
from reasoner.graph.reading.starts import starts
from reasoner.graph.steps import (
    Best,
    Find,
    Follow,
    Having,
    Is,
    Step,
    Steps,
    Total,
    hops_in,
    not_returning,
)


@dataclass(frozen=True)
class Candidate:
    steps: Steps
    score: float
    fit: Fit

    @property
    def empty(self) -> bool:
        return "empty" in self.fit.features


@dataclass(frozen=True)
class Beam:
    width: int
    reach: float
    """How far below the best an island may score and still be kept."""


class Search:
    def __init__(
        self, sentence: Sentence, cues: Sequence[Cue], moves: Moves, lexicon: Lexicon, beam: Beam
    ) -> None:
        self._sentence = sentence
        self._cues = cues
        self._moves = moves
        self._restrictions = Restrictions(moves)
        self._lexicon = lexicon
        self._beam = beam
        self._scores: dict[Fit, float] = {}
        self._sharing = [cue.text for cue in cues if cue.kind is Kind.SHARE]
        self._has_operators = any(cue.kind is not Kind.WORD for cue in cues)

    def candidates(self) -> Iterator[Candidate]:
        for cues, place, moves in starts(self._cues, self._moves):
            first, size = max(place, 0), int(place >= 0)
            seed = Island(first, first, first + size, (), Here(), 0.0, (), owes=True)
            for island in self._grown([self._after(seed, move) for move in moves], cues):
                yield from self._finished(island)

    def _grown(self, seeds: list[Island], cues: Sequence[Cue]) -> list[Island]:
        """Islands compete with those that have read as many cues."""
        order, size = Order(self._sentence, cues), seeds[0].right - seeds[0].left
        waiting, best = {size: seeds}, list[Island]()
        for read in range(size, len(cues) + 1):
            best = self._best(waiting.pop(read, []))
            for grown in (each for island in best for each in self._growths(island, cues, order)):
                waiting.setdefault(grown.right - grown.left, []).append(grown)
        return best

    def _best(self, islands: list[Island]) -> list[Island]:
        """Only an island that would be kept has its last step tried on the graph."""
        places = count()
        heap = [(-island.score, next(places), island) for island in islands]
        heapq.heapify(heap)
        kept: dict[object, Island] = {}
        floor = -float("inf")
        while heap and len(kept) < self._beam.width and -heap[0][0] >= floor:
            island = heapq.heappop(heap)[2]
            if (key := (island.left, island.steps, island.here.asked, island.here.opener)) in kept:
                continue
            if not island.settled and (tried := self._tried(island)):
                heapq.heappush(heap, (-tried.score, next(places), tried))
                continue
            kept[key] = island
            floor = max(floor, island.score - self._beam.reach)
        return list(kept.values())

    def _tried(self, island: Island) -> Island | None:
        """The island marked down, if its last move left nothing."""
        was_empty = any("empty" in fit.features for fit in island.fits)
        if was_empty or not self._moves.spots.after(island.steps).empty:
            return None
        is_sure = all(doubt in self._lexicon.vouched for fit in island.fits for doubt in fit.doubts)
        fit = marked("empty") if is_sure else marked("empty", "empty guess")
        score, fits = island.score + self._score(fit), (*island.fits, fit)
        return replace(island, score=score, fits=fits, settled=True)

    def _growths(self, island: Island, cues: Sequence[Cue], order: Order) -> Iterator[Island]:
        for after, ahead in (False, cues[: island.left][::-1]), (True, cues[island.right :]):
            if not ahead:
                continue
            ordered = order.rightward(island) if after else order.leftward(island)
            seed = replace(island, owes=not after and (island.owes or order.crosses(island)))
            for move in self._moves.of(ahead[0], island, after, order.gap(island, after)):
                opens = bool(move.steps) and isinstance(move.steps[0], Follow)
                context = (ordered, self._turning(island, move, ahead[0])) if opens else ()
                yield self._after(seed, move, 1 if after else -1, context)
            for size in range(1, min(len(ahead), LONGEST) + 1) if self._has_operators else ():
                for move in self._restrictions.of(ahead[:size], island, after):
                    yield self._after(seed, move, size if after else -size)

    def _after(
        self, island: Island, move: Move, size: int = 0, context: tuple[Fit, ...] = ()
    ) -> Island:
        """`size` is how many cues the move reads: on the right, or if negative on the left."""
        fits = (move.fit, *context)
        return Island(
            island.start,
            island.left + min(size, 0),
            island.right + max(size, 0),
            self._joined(island.steps, move.steps),
            move.here,
            island.score + sum(map(self._score, fits)),
            island.fits + fits,
            island.owes,
            settled=not move.steps,
        )

    def _joined(self, steps: Steps, more: Steps) -> Steps:
        """ "The largest room in the wing" is the largest of those in the wing."""
        if not (steps and more and isinstance(steps[-1], Best)) or self._moves.checks:
            return steps + more
        narrows = all(isinstance(s, Is) or (isinstance(s, Having) and s.measure.hop) for s in more)
        return (*steps[:-1], *more, steps[-1]) if narrows else steps + more

    def _score(self, fit: Fit) -> float:
        if (score := self._scores.get(fit)) is None:
            score = self._scores[fit] = fit.score + self._lexicon.score(fit.senses)
        return score

    def _turning(self, island: Island, move: Move, cue: Cue) -> Fit:
        """What it costs to go on along a hop after the one before."""
        step, hops = move.steps[0], hops_in(island.steps)
        if not hops or cue.kind is Kind.SHARE or not isinstance(step, Follow):
            return marked()
        is_taught = bool(move.fit.doubts) and self._lexicon.vouched.keys() >= {*move.fit.doubts}
        is_said = "spelled" in move.fit.features or (is_taught and cue.form.is_verb)
        back = "doubles back spelled" if is_said else "doubles back"
        fit = marked(
            *[back] * (step.hop == hops[-1].back()), *["backward later"] * (not step.hop.forward)
        )
        is_number = not self._moves.spots.after(island.steps).range.named
        return fit + unsound("same", "leaves a number") if is_number and not self._sharing else fit

    def _finished(self, island: Island) -> Iterator[Candidate]:
        steps, others = island.steps, not_returning(island.steps)
        if not steps or (len(steps) == 1 and isinstance(steps[0], Find)):
            return
        ending = self._ending(steps, others != steps)
        fit, score = sum(island.fits, ending), island.score + self._score(ending)
        if others == steps or self._sharing:
            yield Candidate(others, score, fit)
            return
        # Whether a path may return to its start decides between its two readings, and no others.
        keys = (cue.key for cue in self._cues if cue.kind is Kind.WORD)
        leaving = Fit({"others": 1.0}, tuple(f"{key}>others" for key in keys))
        liking = self._score(leaving)
        yield Candidate(steps, score - max(liking, 0), fit)
        yield Candidate(others, score + min(liking, 0), fit + leaving)

    def _is_true_zero(self, steps: Steps) -> bool:
        """Whether a count, if it is 0, counts what could have been there.

        Nobody lives in a country where people live in towns.
        """
        spots = self._moves.spots
        if not spots.after(steps).empty:
            return True
        place = next(n for n in range(len(steps)) if spots.after(steps[: n + 1]).empty)
        step, before = steps[place], spots.after(steps[:place])
        return not isinstance(step, Follow) or before.is_like(spots.typical(step.hop.back()))

    def _is_as_asked(self, steps: Steps) -> bool:
        """ "Who" asks for a name, "when" for a time and "how long" for a number."""
        first, found = self._cues[0], self._moves.spots.after(steps).range
        if self._moves.checks or not found.values or isinstance(steps[-1], Total):
            return True
        if first.form is Form.MEASURE and self._sentence.words[first.start] == "how":
            return found.ordered
        if first.form is Form.WHEN:
            return found.ordered
        return found.named or first.form not in (Form.WHO, Form.WHERE)

    def _ending(self, steps: Steps, turns: bool) -> Fit:
        """A name is no answer to a question about it, and sharing needs a turn or two names."""
        hops = len(hops_in(steps))
        fit = Fit({"hops": float(hops), "no hop": float(not hops)})
        names = [cue for cue in self._cues if cue.kind is Kind.NAME]
        picks = self._moves.checks or any(cue.links[1:] for cue in names)
        if not (hops or picks) and isinstance(steps[0], Find):
            fit += unsound("what", "only the name")
        if isinstance(steps[-1], Total) and not self._is_true_zero(steps):
            fit += unsound("how many")
        if not self._is_as_asked(steps):
            fit += unsound("what", "other type")
        if isinstance(steps[0], Find) and _chooses(steps[1]) and not picks:
            fit += unsound("which", "choice of one")
        excludes = any(cue.kind is Kind.NOT for cue in self._cues)
        if not (turns or excludes) and len(names) < 2 and set(self._sharing) - {"also", "too"}:
            fit += unsound(self._sharing[0], "shares nothing")
        return fit


def _chooses(step: Step) -> bool:
    """Whether the step picks among several things, and so says nothing of one that is named."""
    return isinstance(step, Best) or (isinstance(step, Having) and (step.negated or step.op != "="))
