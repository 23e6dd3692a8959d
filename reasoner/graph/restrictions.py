"""Reads a few cues together as a filter: "donated by X", "not in Y", "with the most rooms"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from artifact_bank.terms import Date, Quantity, Term
from reasoner.english.grammar import grammar
from reasoner.english.values import quantity
from reasoner.graph.cues import Cue, Kind
from reasoner.graph.fitting import Fit, marked, sense
from reasoner.graph.forms import WH_FORMS, Form
from reasoner.graph.islands import Here, Island, Move
from reasoner.graph.moves import Moves, in_class, last_hop
from reasoner.graph.schema import Hop
from reasoner.graph.sorts import things_named
from reasoner.graph.spots import Spot
from reasoner.graph.steps import Best, Find, Having, Is, Measure, Step, Steps, Total

LONGEST = 4

_OPERANDS = (Kind.NAME, Kind.VALUE, Kind.EXTREME)
_OPPOSITE = {"max": "min", "min": "max", ">": "<", "<": ">"}
_GENERAL = ("amount", "size", "height")


@dataclass(frozen=True)
class _Run:
    """Some cues, sorted by their parts in a filter."""

    operand: Cue | None
    words: tuple[Cue, ...]
    negated: bool


class Restrictions:
    def __init__(self, moves: Moves) -> None:
        self._moves = moves
        self._fitter = moves.fitter
        self._schema = moves.fitter.naming.schema

    def of(self, cues: Sequence[Cue], island: Island, after: bool) -> Iterator[Move]:
        """The filters that read just these cues, which are in order outwards from the island."""
        if any(isinstance(step, Total) for step in island.steps):
            return
        spot = self._moves.spots.after(island.steps)
        for run in self._runs(cues):
            for steps, fit, hop, said in self._filters(run, island, spot):
                fit += marked(f"filter {'after' if after else 'before'}")
                if (
                    not after
                    and run.operand
                    and run.operand.kind is Kind.NAME
                    and not last_hop(island.steps)
                ):
                    fit += marked("name before the start")
                yield Move(
                    steps,
                    fit,
                    island.here._replace(hop=hop, said=said, filtered=True) if hop else island.here,
                )

    def _runs(self, cues: Sequence[Cue]) -> Iterator[_Run]:
        words = tuple(cue for cue in cues if cue.kind is Kind.WORD and cue.form not in WH_FORMS)
        operands = [cue for cue in cues if cue.kind in _OPERANDS]
        nots = sum(cue.kind is Kind.NOT for cue in cues)
        if len(words) + len(operands) + nots < len(cues) or nots > 1 or len(operands) > 1:
            return
        if operands and len(words) < 3 and not (nots and operands[0].kind is Kind.EXTREME):
            yield _Run(operands[0], words, bool(nots))
        elif not operands and 0 < len(words) < 3:
            yield from [_Run(None, words, True)] if nots else ()
            if len(words) == 2 and things_named(last := max(words, key=_place), self._schema):
                yield _Run(last, tuple(word for word in words if word is not last), bool(nots))

    def _filters(
        self, run: _Run, island: Island, spot: Spot
    ) -> Iterator[tuple[Steps, Fit, Hop | None, tuple[Cue, ...]]]:
        for steps, fit in self._hopless(run, island, spot):
            yield steps, fit, None, island.here.said
        is_number = spot.things is not None and not spot.range.named
        for opener in () if is_number else (*run.words, None):
            for hop, fit in self._hops(run, opener, island, spot):
                if not (tests := list(self._tests(run, hop, opener))):
                    continue
                here = Here(hop, opener, (opener,) if opener else ())
                far = self._moves.spots.typical(hop)
                for word in run.words:
                    if word is not opener:
                        passed, here = self._beside(word, here, far)
                        fit += passed
                for steps, tested in tests:
                    yield steps, fit + tested, hop, here.said

    def _beside(self, word: Cue, here: Here, far: Spot) -> tuple[Fit, Here]:
        """A word of the filter that is not the one for its hop, as "rooms" in "has most rooms"."""
        assert here.hop
        for sort in self._moves.sorts(word):
            if sort.kind == "class" and self._leads_to(here.hop, sort.step):
                return sort.fit + marked("class of a filter"), here
        if word.form is Form.MEASURE and far.range.ordered and word.scale in _GENERAL:
            return Fit(), here
        as_class = replace(word, form=Form.DESCRIBED) if word.text.endswith("s") else word
        return self._moves.passing(as_class if here.opener else word, here, far)

    def _leads_to(self, hop: Hop, sort: Step) -> bool:
        return hop.back() in self._moves.spots.after((sort,)).hops

    def _hopless(self, run: _Run, island: Island, spot: Spot) -> Iterator[tuple[Steps, Fit]]:
        """Filters on the things themselves: "other than X", "the highest", "not a novel"."""
        operand = run.operand
        if spot.things is None:
            return
        if operand is None:
            for sort in self._moves.sorts(run.words[0]) if len(run.words) == 1 else ():
                yield (replace(sort.step, negated=True),), sort.fit + marked(f"not {sort.kind}")
        elif run.words or operand.kind is Kind.WORD:
            return
        elif operand.kind is Kind.EXTREME:
            if spot.range.ordered and last_hop(island.steps):
                yield (
                    (Best(Measure(), operand.op),),
                    marked("extreme value") + self._scale(operand, None),
                )
        elif operand.kind is Kind.VALUE:
            if spot.range.ordered and not run.negated and last_hop(island.steps):
                tests = (Having(Measure(), (value,), op) for op, value in operand.tests)
                yield tuple(tests), marked("value itself")
        elif (
            operand.op == "="
            and island.steps != (Find(spot.things),)
            and self._may_be(operand, spot)
        ):
            step = Having(Measure(), operand.things, negated=run.negated)
            yield (step,), marked("not the name" if run.negated else "the name itself")

    def _may_be(self, name: Cue, spot: Spot) -> bool:
        """Whether a name could be one of the things, and is not the object of a preposition."""
        named = self._moves.spots.after((Find(name.things),))
        is_alike = named.classes & spot.classes or not set(named.hops).isdisjoint(spot.hops)
        return bool(is_alike) and (not name.preposition or self._moves.checks)

    def _hops(
        self, run: _Run, opener: Cue | None, island: Island, spot: Spot
    ) -> Iterator[tuple[Hop, Fit]]:
        """The hops from the island to the operand, with the evidence that a word gives for each."""
        operand = run.operand
        if opener is None:
            yield from self._wordless(run, island, spot)
            return
        at_far = operand is not None and operand.kind is not Kind.EXTREME and operand.op == "="
        at_far &= operand is not None and operand.kind is not Kind.VALUE
        for hop in self._moves.hops(opener, spot):
            is_there = (
                spot.things is None or hop in spot.hops or self._schema.is_derived(hop.relation)
            )
            if at_far and operand:
                fit = self._fitter.opening(opener, hop.back(), opener.start > operand.start)
            else:
                plain = (
                    opener
                    if opener.form.is_verb or opener.form is Form.MEASURE
                    else replace(opener, form=Form.HAD)
                )
                fit = self._fitter.opening(plain, hop, True)
            fit += marked("filter by a modifier") if opener.form is Form.MODIFIER else Fit()
            yield hop, fit if is_there else fit + marked("filter not there")
        for sort in self._moves.sorts(opener):
            for hop in spot.hops if sort.kind == "class" else ():
                if self._leads_to(hop, sort.step):
                    yield (
                        hop,
                        sort.fit
                        + marked("filter by class")
                        + self._moves.by_class(opener, sort, hop),
                    )

    def _wordless(self, run: _Run, island: Island, spot: Spot) -> Iterator[tuple[Hop, Fit]]:
        operand = run.operand
        if operand is None or operand.kind is Kind.WORD:
            return
        if operand.kind is Kind.EXTREME:
            for hop in self._moves.hops(operand, spot):
                if self._schema.range(hop).ordered and (
                    hop in spot.hops or hop.relation in self._fitter.spelled(operand)
                ):
                    if self._fitter.is_named(hop) and operand.scale in _GENERAL:
                        yield from [(hop, marked("named elsewhere"))] * (not run.words)
                    else:
                        yield (
                            hop,
                            in_class(self._fitter.opening(operand, hop, True), operand, hop, spot),
                        )
            return
        last = last_hop(island.steps)
        is_named = operand.kind is Kind.NAME and operand.op == "="
        arriving = self._moves.spots.after((Find(operand.things),)).hops if is_named else []
        for hop in spot.hops:
            if operand.preposition == "and" and last and hop == last.back():
                yield hop, marked("conjoined")
            elif hop.back() in arriving or (not is_named and self._schema.range(hop).ordered):
                fit = self._moves.wordless(hop, (operand.preposition,)) + marked(
                    f"wordless {operand.kind}"
                )
                if not is_named and self._fitter.is_said(hop):
                    continue
                is_sure = is_named or self._schema.range(hop).timed
                yield hop, fit if is_sure else fit + Fit(doubts=(sense(operand, "!"),))

    def _tests(self, run: _Run, hop: Hop, opener: Cue | None) -> Iterator[tuple[Steps, Fit]]:
        operand, far = run.operand, self._schema.range(hop)
        sorts = (
            sort.step
            for word in run.words
            for sort in self._moves.sorts(word)
            if not sort.fit.doubts
        )
        among = next((s.name for s in sorts if isinstance(s, Is) and self._leads_to(hop, s)), None)
        if operand is None:
            yield (Having(Measure(hop, among=among), negated=True),), marked("has none")
            return
        measure = Measure(hop) if far.ordered else Measure(hop, True, among)
        counting = marked("counted") if measure.counted else Fit()
        if operand.kind is Kind.EXTREME:
            if not measure.counted or (operand.scale == "amount" and opener):
                op = _OPPOSITE[operand.op] if _runs_back(operand, far.timed) else operand.op
                scale = self._scale(operand, hop) if opener else Fit()
                yield (Best(measure, op),), marked("extreme") + counting + scale
        elif operand.kind is Kind.VALUE:
            yield from self._bounds(run, operand, measure, opener)
        elif operand.op == "=":
            things = things_named(operand, self._schema)
            arriving = self._moves.spots.after((Find(things),)).hops
            is_there = hop.back() in arriving or self._schema.is_derived(hop.relation)
            fit = marked("join" if operand.kind is Kind.NAME else "join word")
            fit += Fit() if is_there else marked("filter not there")
            yield (Having(Measure(hop), things, negated=run.negated),), fit
        elif (operand.form is not Form.WHEN or far.timed) and len(operand.things) == 1:
            flips = any(_runs_back(word, far.timed) for word in run.words)
            op = _OPPOSITE.get(operand.op, operand.op) if flips else operand.op
            step = Having(measure, operand.things, op, run.negated, likewise=True)
            yield (step,), marked("comparison") + counting

    def _bounds(
        self, run: _Run, operand: Cue, measure: Measure, opener: Cue | None
    ) -> Iterator[tuple[Steps, Fit]]:
        assert measure.hop
        far = self._schema.range(measure.hop)
        tests = [self._scaled(op, value, measure) for op, value in operand.tests]
        is_count = opener is not None and any(word.start >= operand.end for word in run.words)
        if None in tests or (measure.counted and not is_count) or (run.negated and tests[1:]):
            return
        if operand.form is Form.WHEN and not far.timed:
            return
        steps = tuple(Having(measure, (test[1],), test[0], run.negated) for test in tests if test)
        yield steps, marked("bound", *["counted"] * measure.counted)

    def _scaled(self, op: str, value: Term, measure: Measure) -> tuple[str, Term] | None:
        """A comparison in the terms of the hop's own values, if it can be put in them."""
        assert measure.hop
        kinds = (
            {Fraction}
            if measure.counted
            else set(map(type, self._schema.range(measure.hop).values))
        )
        if Date in kinds and isinstance(value, Date | Fraction):
            return "in" if op == "=" else op, value
        if isinstance(value, Quantity) and Quantity not in kinds:
            units = (quantity(Fraction(1), part) for part in measure.hop.relation.split("_")[1:])
            for unit in units:
                if unit and unit.dimension == value.dimension:
                    return op, unit.measure(value.size)
            return None if value.dimension.startswith("[") else (op, value.amount)
        return (op, value) if isinstance(value, Fraction | Quantity) else None

    def _scale(self, extreme: Cue, hop: Hop | None) -> Fit:
        """ "The highest price" needs no more, but "the cheapest weight" does."""
        is_general = extreme.scale in _GENERAL or grammar().has("EXTREME", extreme.text)
        is_dated = hop and extreme.scale in ("date", "age") and self._schema.range(hop).timed
        if is_general or is_dated or (hop and hop.relation in self._fitter.spelled(extreme)):
            return Fit()
        meant = (sense(extreme, hop.relation if hop else ""),)
        return Fit({"other scale": 1.0}, meant, meant)


def _runs_back(adjective: Cue, timed: bool) -> bool:
    """The oldest has the earliest date."""
    return timed and adjective.scale == "age"


def _place(cue: Cue) -> int:
    return cue.start
