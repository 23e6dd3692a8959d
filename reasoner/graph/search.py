"""Lists a question's likeliest readings, by a beam search that grows islands over its cues."""

from __future__ import annotations

import heapq
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import count, pairwise
from pathlib import Path

from reasoner.english.grammar import grammar
from reasoner.english.sentence import Sentence
from reasoner.graph.cues import Cue, Kind
from reasoner.graph.fitting import Fit, marked
from reasoner.graph.forms import WH_FORMS, Form
from reasoner.graph.islands import Here, Island, Move
from reasoner.graph.lexicon import Lexicon
from reasoner.graph.moves import Moves, last_hop
from reasoner.graph.restrictions import LONGEST, Restrictions
from reasoner.graph.starts import starts
from reasoner.graph.steps import Best, Find, Follow, Having, Is, Steps

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

_ATTACHED = (Form.POSSESSED, Form.COMPOUND)
_CLAUSE_MARKS = ("that", "which", "who", "whom", "where", "when", "whose", "with")


@cache
def default_weights() -> dict[str, float]:
    """The weight of each structural feature. `benchmarks.weights` fits them."""
    weights: dict[str, float] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return weights


@dataclass(frozen=True)
class Candidate:
    steps: Steps
    score: float
    fit: Fit
    empty: bool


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
        self._weights = default_weights()
        self._scores: dict[int, tuple[Fit, float]] = {}
        self._shares = any(cue.kind is Kind.SHARE for cue in cues)
        self._lists = any(cue.links[1:] for cue in cues)
        self._filters = any(cue.kind is not Kind.WORD for cue in cues)

    def candidates(self) -> list[Candidate]:
        finished: list[Island] = []
        for cues, place, moves in list(starts(self._cues, self._moves)):
            self._cues = cues
            size = int(place >= 0)
            place = max(place, 0)
            seed = Island(place, place, place + size, (), Here(), 0.0, ())
            finished += self._grown([self._after(seed, move) for move in moves], size)
        return [candidate for island in finished for candidate in self._finished(island)]

    def _grown(self, seeds: list[Island], size: int) -> list[Island]:
        """Islands compete with those that have read as many cues."""
        waiting: dict[int, list[Island]] = {size: seeds}
        for read in range(size, len(self._cues) + 1):
            best = self._best(waiting.pop(read, []))
            for island in best:
                for grown in self._growths(island):
                    waiting.setdefault(grown.right - grown.left, []).append(grown)
        return best

    def _best(self, islands: list[Island]) -> list[Island]:
        """Only an island that would be kept has its last step tried on the graph."""
        order = count()
        heap = [(-island.score, next(order), island) for island in islands]
        heapq.heapify(heap)
        kept: dict[object, Island] = {}
        floor = None
        while heap and len(kept) < self._beam.width:
            island = heapq.heappop(heap)[2]
            if floor is not None and island.score < floor:
                break
            if (key := (island.left, island.steps, island.here.asked, island.here.opener)) in kept:
                continue
            if not island.settled and (tried := self._tried(island)):
                heapq.heappush(heap, (-tried.score, next(order), tried))
                continue
            kept[key] = island
            floor = island.score - self._beam.reach if floor is None else floor
        return list(kept.values())

    def _tried(self, island: Island) -> Island | None:
        """The island marked down, if its last move left nothing."""
        spots = self._moves.spots
        if not spots.after(island.steps).empty or any(f.features.get("empty") for f in island.fits):
            return None
        is_sure = all(doubt in self._lexicon.vouched for fit in island.fits for doubt in fit.doubts)
        fit = marked("empty") if is_sure else marked("empty", "empty guess")
        score, fits = island.score + self._score(fit), (*island.fits, fit)
        return replace(island, score=score, fits=fits, settled=True)

    def _growths(self, island: Island) -> Iterator[Island]:
        for after in False, True:
            places = range(island.right, len(self._cues)) if after else range(island.left)[::-1]
            cues = [self._cues[place] for place in places[:LONGEST]]
            if not cues:
                continue
            gap = self._gap(island, after)
            ordered, crosses = self._order(island, cues[0], after, gap)
            for move in self._moves.of(cues[0], island, after, gap):
                opens = bool(move.steps) and isinstance(move.steps[0], Follow)
                context = (ordered, self._turning(island, move, cues[0])) if opens else ()
                yield self._after(island, move, after, 1, crosses, context)
            for size in range(1, len(cues) + 1) if self._filters else ():
                for move in self._restrictions.of(cues[:size], island, after):
                    yield self._after(island, move, after, size, crosses)

    def _after(
        self,
        island: Island,
        move: Move,
        after: bool = True,
        size: int = 0,
        crosses: bool = False,
        context: tuple[Fit, ...] = (),
    ) -> Island:
        fits = (move.fit, *context)
        return Island(
            island.start,
            island.left - size * (not after),
            island.right + size * after,
            self._joined(island.steps, move.steps),
            move.here,
            island.score + sum(map(self._score, fits)),
            island.fits + fits,
            crosses or (island.owes and not after) or size == 0,
            settled=not move.steps,
        )

    def _joined(self, steps: Steps, more: Steps) -> Steps:
        """ "The largest room in the wing" is the largest of those in the wing."""
        narrows = more and all(
            isinstance(s, Is) or (isinstance(s, Having) and s.measure.hop) for s in more
        )
        if narrows and steps and isinstance(steps[-1], Best) and not self._moves.checks:
            return (*steps[:-1], *more, steps[-1])
        return steps + more

    def _score(self, fit: Fit) -> float:
        if (known := self._scores.get(id(fit))) is None:
            weights, learned = self._weights, self._lexicon.weights
            score = sum(weights.get(name, 0.0) * value for name, value in fit.features.items())
            score += sum(learned.get(sense, 0.0) for sense in fit.senses)
            known = self._scores[id(fit)] = fit, score
        return known[1]

    def _gap(self, island: Island, after: bool) -> tuple[str, ...]:
        """The function words between the island and its next cue on one side."""
        inside = self._cues[island.left : island.right]
        if after:
            start, end = max((c.end for c in inside), default=0), self._cues[island.right].start
        else:
            start, end = self._cues[island.left - 1].end, min(cue.start for cue in inside)
        return tuple(self._sentence.words[start:end])

    def _order(
        self, island: Island, cue: Cue, after: bool, gap: tuple[str, ...]
    ) -> tuple[Fit, bool]:
        """What English says of taking a hop on this side now, and whether that leaves a clause.

        Possessives bind first, then the words before a name back to the start of its clause, then
        the verb of that clause.
        """
        left = self._cues[island.left - 1] if island.left else None
        right = self._cues[island.right : island.right + 1]
        if after:
            if cue.form in _ATTACHED or "'s" in gap or "'" in gap:
                return _NOTHING, False
            is_relative = not set(gap).isdisjoint(_CLAUSE_MARKS) and cue.form is not Form.ASKED
            inner = self._cues[island.start + 1 : island.right]
            if inner and not cue.form.is_verb and cue.form not in (Form.ASKED, *WH_FORMS):
                said = self._sentence.words[inner[0].start - 3 : cue.start]
                is_relative |= (
                    isinstance(island.steps[-1] if island.steps else None, Best | Having)
                    and "of" not in said[-2:]
                )
            if is_relative and island.here.opener is None or is_relative and not cue.form.is_verb:
                return _INTO_A_RELATIVE, False
            is_early = left is not None and not _is_boundary(left, self._gap(island, False))
            return _marks(
                *["into a relative"] * is_relative, *["right too early"] * is_early
            ), False
        crosses = _is_boundary(cue, gap)
        if right and (right[0].form in _ATTACHED or "'s" in self._gap(island, True)):
            return _marks("before a possessive"), crosses
        if right and self._is_restricted(island):
            return _BEFORE_A_RELATIVE, crosses
        has_verb = any(other.form.is_verb for other in self._cues[island.right :])
        is_early = crosses and island.owes and bool(right)
        return _marks(*["left before a verb" if has_verb else "left too early"] * is_early), crosses

    def _is_restricted(self, island: Island) -> bool:
        """Whether it stands at a noun, whose "with" or "that" phrase on the right is unread."""
        if not island.steps or isinstance(island.steps[0], Find) or island.right > island.start + 1:
            return False
        return not set(self._gap(island, True)).isdisjoint(
            ("with", "that", "which", "whose", "without")
        )

    def _turning(self, island: Island, move: Move, cue: Cue) -> Fit:
        step, last = move.steps[0], last_hop(island.steps)
        assert isinstance(step, Follow)
        if last is None or cue.kind is Kind.SHARE:
            return _NOTHING
        is_value = self._moves.spots.after(island.steps).range.ordered
        returns = step.hop == last.back()
        is_named = "spelled" in move.fit.features
        back = "doubles back spelled" if is_named else "doubles back"
        fit = _marks(*[back] * returns, *["backward later"] * (not step.hop.forward))
        return fit + _LEAVES_A_NUMBER if is_value and not self._shares else fit

    def _finished(self, island: Island) -> Iterator[Candidate]:
        steps = island.steps
        if not steps or (len(steps) == 1 and isinstance(steps[0], Find)):
            return
        follows = [place for place, step in enumerate(steps) if isinstance(step, Follow)]
        turns = [b for a, b in pairwise(follows) if steps[b] == Follow(steps[a].hop.back())]  # type: ignore[union-attr]
        others = tuple(replace(s, others=True) if n in turns else s for n, s in enumerate(steps))  # type: ignore[type-var, call-arg]
        ending = self._ending(steps, bool(turns))
        fit, score = _summed((*island.fits, ending)), island.score + self._score(ending)
        empty = "empty" in fit.features
        if not turns or self._shares:
            yield Candidate(others, score, fit, empty)
            return
        # Whether a path may return to its start decides between its two readings, and no others.
        keys = (cue.key for cue in self._cues if cue.kind is Kind.WORD)
        leaving = Fit({"others": 1.0}, tuple(f"{key}>others" for key in keys))
        liking = self._score(leaving)
        yield Candidate(steps, score - max(liking, 0), fit, empty)
        yield Candidate(others, score + min(liking, 0), fit + leaving, empty)

    def _ending(self, steps: Steps, turns: bool) -> Fit:
        """A question about sharing must double back, or else join two things."""
        hops = sum(isinstance(step, Follow) for step in steps)
        fit = Fit({"hops": float(hops), "no hop": float(not hops)})
        if not hops and isinstance(steps[0], Find) and not self._moves.checks and not self._lists:
            fit += Fit({"only the name": 1.0}, doubts=("what>!",))
        said = [cue.text for cue in self._cues if cue.kind is Kind.SHARE]
        names = sum(cue.kind is Kind.NAME for cue in self._cues)
        if not turns and names < 2 and set(said) - {"also", "too"}:
            fit += Fit({"shares nothing": 1.0}, doubts=(f"{said[0]}>!",))
        return fit


_NOTHING = Fit()
_LEAVES_A_NUMBER = Fit({"leaves a number": 1.0}, doubts=("same>!",))
_BEFORE_A_RELATIVE = Fit({"before a relative": 1.0}, doubts=("that>!",))
_INTO_A_RELATIVE = Fit({"into a relative": 1.0}, doubts=("that>!",))
_marks = cache(marked)


def _is_boundary(cue: Cue, gap: tuple[str, ...]) -> bool:
    """Whether a clause, whose verb is still to come, starts between a cue and the island."""
    if cue.form in (*WH_FORMS, Form.ASKED, Form.WANTED):
        return True
    is_verb = (grammar().has("BE", word) or grammar().has("DO", word) for word in gap)
    has_mark = any(is_verb) or not set(gap).isdisjoint(_CLAUSE_MARKS[:-2])
    return has_mark or (cue.form is Form.DESCRIBED and set(gap) <= {"the"})


def _summed(fits: Sequence[Fit]) -> Fit:
    features: Counter[str] = Counter()
    for fit in fits:
        features.update(fit.features)
    parts = (
        tuple(item for fit in fits for item in getattr(fit, name))
        for name in ("senses", "doubts", "links")
    )
    return Fit(dict(features), *parts)
