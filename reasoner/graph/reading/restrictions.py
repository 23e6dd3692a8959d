"""Reads a few cues together as a filter: "donated by X", "not in Y", "with the most rooms"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from reasoner.graph.reading.criteria import Criteria, Run, runs_of
from reasoner.graph.reading.cues import Cue, Kind, sense
from reasoner.graph.reading.evidence import Fit, doubted, marked, unsound
from reasoner.graph.reading.forms import Form
from reasoner.graph.reading.islands import Here, Island, Move
from reasoner.graph.reading.moves import Moves, in_class
from reasoner.graph.reading.passing import GENERAL_SCALES
from reasoner.graph.reading.sorts import names_a_kind, things_named
from reasoner.graph.reading.spots import Spot
from reasoner.graph.schema import Hop
from reasoner.graph.steps import Best, Find, Having, Measure, Steps, hops_in

LONGEST = 4


class Restrictions:
    def __init__(self, moves: Moves) -> None:
        self._moves = moves
        self._criteria = Criteria(moves)
        self._fitter = moves.fitter
        self._schema = moves.fitter.naming.schema
        self._runs = cache(lambda cues: list(runs_of(cues, self._schema)))
        self._along = cache(lambda *key: list(self._filters(*key)))
        self._as = cache(lambda cue, form: replace(cue, form=form))

    def of(self, cues: Sequence[Cue], island: Island, after: bool) -> Iterator[Move]:
        """The filters that read just these cues, which are in order outwards from the island."""
        spot, hops = self._moves.spots.after(island.steps), hops_in(island.steps)
        for run in () if island.is_totalled else self._runs(tuple(cues)):
            # "The highest price of the rooms" is a price.
            is_extreme = run.operand and run.operand.kind is Kind.EXTREME
            is_first = not (after and island.steps)
            if is_extreme and is_first and any(word.form is Form.OWNER for word in run.words):
                continue
            is_early = not after and not hops and run.operand and run.operand.kind is Kind.NAME
            side = marked(
                "filter after" if after else "filter before",
                *["name before the start"] * bool(is_early),
            )
            side += (
                unsound("of") if is_early and not run.words and not self._moves.checks else Fit()
            )
            for steps, fit in self._hopless(run, island, spot):
                yield Move(steps, fit + side, island.here)
            for steps, fit, far in self._along(run, spot, hops[-1] if hops else None):
                here = island.here._replace(hop=far.hop, said=far.said, filtered=True)
                yield Move(steps, fit + side, here)

    def _hopless(self, run: Run, island: Island, spot: Spot) -> Iterator[tuple[Steps, Fit]]:
        """Filters on the things themselves: "other than X", "the highest", "not a novel"."""
        operand, is_value = run.operand, spot.range.ordered and bool(hops_in(island.steps))
        if spot.things is None or len(run.words) != (operand is None):
            return
        if operand is None:
            # To have no novels is not to be no novel.
            word = run.words[0]
            is_owned = word.form is Form.HAD and bool(spot.kinds)
            for sort in self._moves.sorts(word):
                if is_owned and (sort.kind == "class" or names_a_kind(word, self._schema)):
                    continue
                yield (replace(sort.step, negated=True),), sort.fit + marked(f"not {sort.kind}")
        elif operand.kind is Kind.EXTREME and is_value:
            fit = marked("extreme value") + self._criteria.scale(operand, None)
            yield (Best(Measure(), operand.op),), fit
        elif operand.kind is Kind.VALUE and is_value and not run.negated:
            tests = tuple(Having(Measure(), (value,), op) for op, value in operand.tests)
            yield tests, marked("value itself")
        elif run.named and island.steps != (Find(spot.things),) and self._may_be(operand, spot):
            step = Having(Measure(), operand.things, negated=run.negated)
            yield (step,), marked("not the name" if run.negated else "the name itself")

    def _may_be(self, name: Cue, spot: Spot) -> bool:
        """Whether a name could be one of the things, and is not the object of a preposition."""
        is_alike = spot.is_like(self._moves.spots.after((Find(name.things),)))
        return is_alike and (not name.preposition or self._moves.checks)

    def _filters(self, run: Run, spot: Spot, last: Hop | None) -> Iterator[tuple[Steps, Fit, Here]]:
        """Filters along a hop, for which one of the words may stand."""
        if spot.things is not None and not spot.range.named:
            return
        for opener in (*run.words, None):
            hops = self._worded(run, opener, spot) if opener else self._wordless(run, spot, last)
            for hop, fit in hops:
                if criterion := self._criteria.of(run, hop, worded=opener is not None):
                    far = Here(hop, opener, (opener,) if opener else ())
                    for word in (word for word in run.words if word is not opener):
                        passed, far = self._beside(word, hop, far)
                        fit += passed
                    yield criterion[0], fit + criterion[1], far

    def _beside(self, word: Cue, hop: Hop, here: Here) -> tuple[Fit, Here]:
        """A word of the filter other than the one for its hop, as "rooms" in "faces most rooms"."""
        far = self._moves.spots.typical(hop)
        for sort in self._moves.sorts(word):
            if sort.kind == "class" and self._moves.leads_to(hop, sort):
                return sort.fit + marked("class of a filter"), here
        if far.range.ordered and word.scale in GENERAL_SCALES:
            return Fit(), here
        is_class = here.opener is not None and word.text.endswith("s") and not word.form.is_verb
        return self._moves.passer.passing(
            self._as(word, Form.DESCRIBED) if is_class else word, here, far
        )

    def _worded(self, run: Run, word: Cue, spot: Spot) -> Iterator[tuple[Hop, Fit]]:
        """The direction is read from a name's end, and otherwise from that of the things."""
        plain = word if word.form.is_verb or word.form is Form.MEASURE else self._as(word, Form.HAD)
        for hop in self._moves.hops(word, spot):
            if name := run.named:
                fit = self._fitter.opening(word, hop.back(), word.start > name.start)
            else:
                fit = self._fitter.opening(plain, hop, True)
            is_there = hop in spot.hops or self._schema.is_derived(hop.relation)
            fit += marked(*["filter by a modifier"] * (word.form is Form.MODIFIER))
            yield hop, fit if is_there else fit + marked("filter not there")
        for sort in (sort for sort in self._moves.sorts(word) if sort.kind == "class"):
            for hop in (hop for hop in spot.hops if self._moves.leads_to(hop, sort)):
                fit = sort.fit + self._moves.by_class(word, sort, hop)
                yield hop, fit + marked("filter by class")

    def _wordless(self, run: Run, spot: Spot, last: Hop | None) -> Iterator[tuple[Hop, Fit]]:
        operand = run.operand
        if operand is None:
            return
        if operand.kind is Kind.EXTREME:
            yield from self._measured(run, operand, spot)
            return
        arriving = (
            self._moves.spots.after((Find(things_named(operand, self._schema)),)).hops
            if run.named
            else []
        )
        for hop in spot.hops:
            far = self._schema.range(hop)
            if operand.preposition == "and" and hop.back() == last:
                yield hop, marked("conjoined")
            elif hop.back() in arriving or (
                not run.named and far.ordered and not self._fitter.is_said(hop)
            ):
                fit = self._moves.wordless(hop, operand.preposition) + marked(
                    f"wordless {operand.kind}"
                )
                is_sure = run.named or (far.timed and not self._fitter.has_other_verb(hop))
                yield hop, fit if is_sure else fit + unsound(operand.text)

    def _measured(self, run: Run, extreme: Cue, spot: Spot) -> Iterator[tuple[Hop, Fit]]:
        """The superlative itself stands for the hop, unless "by" names one elsewhere."""
        for hop in self._moves.hops(extreme, spot):
            is_there = hop in spot.hops or hop.relation in self._fitter.spelled(extreme)
            if not (is_there and self._schema.range(hop).ordered):
                continue
            if extreme.scale == "amount" and run.words and not self._fitter.is_named(hop):
                continue
            if not (self._fitter.is_named(hop) and extreme.scale in GENERAL_SCALES):
                fit = self._fitter.opening(extreme, hop, True)
                if extreme.scale == "date" and self._fitter.has_other_verb(hop):
                    fit += doubted(sense(extreme, hop.relation))
                yield hop, in_class(fit, extreme, hop, spot)
            elif not run.words:
                yield hop, marked("named elsewhere")
