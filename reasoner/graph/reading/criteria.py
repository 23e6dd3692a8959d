"""What a filter asks of the values along its hop: a name, a bound, an extreme, or none at all."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from artifact_bank.terms import Date, Quantity, Term
from reasoner.english.grammar import grammar
from reasoner.graph.naming import in_unit_of
from reasoner.graph.reading.cues import Cue, Kind, sense
from reasoner.graph.reading.evidence import Fit, doubted, marked, unsound
from reasoner.graph.reading.forms import WH_FORMS, Form
from reasoner.graph.reading.moves import Moves
from reasoner.graph.reading.passing import GENERAL_SCALES
from reasoner.graph.reading.sorts import things_named
from reasoner.graph.schema import Hop, Schema
from reasoner.graph.steps import Best, Find, Having, Is, Measure, Steps
from reasoner.logic.wordings import may_be_time

_OPERANDS = (Kind.NAME, Kind.VALUE, Kind.EXTREME)
_OPPOSITE = {"max": "min", "min": "max", ">": "<", "<": ">"}
_MOST_WORDS = 2


@dataclass(frozen=True)
class Run:
    """Neighbouring cues, sorted by their parts in a filter."""

    operand: Cue | None
    words: tuple[Cue, ...]
    negated: bool

    @property
    def named(self) -> Cue | None:
        """The operand, if it is the very thing at the far end of the hop."""
        operand = self.operand
        return (
            operand
            if operand and operand.kind in (Kind.NAME, Kind.WORD) and operand.op == "="
            else None
        )


def runs_of(cues: Sequence[Cue], schema: Schema) -> Iterator[Run]:
    words = tuple(cue for cue in cues if cue.kind is Kind.WORD and cue.form not in WH_FORMS)
    operands = [cue for cue in cues if cue.kind in _OPERANDS]
    nots = sum(cue.kind is Kind.NOT for cue in cues)
    if any(
        cue.kind is Kind.NOT and word.start < cue.start
        for cue in cues
        for word in words
        if word.form is not Form.HAD
    ):
        return
    if nots and max(cues, key=lambda cue: cue.start).kind is Kind.NOT:
        return
    if len(words) + len(operands) + nots < len(cues) or nots > 1 or len(words) > _MOST_WORDS:
        return
    if len(operands) == 1:
        is_outside = any(
            word.form is Form.OWNER and word.start < operands[0].start for word in words
        )
        if operands[0].kind is not Kind.EXTREME or not (nots or is_outside):
            yield Run(operands[0], words, bool(nots))
    elif words and not operands:
        yield from [Run(None, words, True)] * nots
        *earlier, last = sorted(words, key=lambda word: word.start)
        if earlier and things_named(last, schema):
            yield Run(last, tuple(earlier), bool(nots))


class Criteria:
    def __init__(self, moves: Moves) -> None:
        self._moves = moves
        self._schema = moves.fitter.naming.schema

    def of(self, run: Run, hop: Hop, *, worded: bool) -> tuple[Steps, Fit] | None:
        """`worded` if one of the run's words stands for the hop."""
        sorts = (sort for word in run.words for sort in self._moves.sorts(word))
        classes = (s.step for s in sorts if not s.fit.doubts and self._moves.leads_to(hop, s))
        among = next((step.name for step in classes if isinstance(step, Is)), None)
        if (operand := run.operand) is None:
            if any(map(self._moves.fitter.has_object, run.words)):
                return None
            return (Having(Measure(hop, among=among), negated=True),), marked("has none")
        if run.named:
            return self._join(run, operand, hop)
        measure = Measure(hop) if self._schema.range(hop).ordered else Measure(hop, True, among)
        if measure.counted and not worded:
            return None
        readers = {Kind.EXTREME: self._extreme, Kind.VALUE: self._bounds, Kind.NAME: self._likewise}
        if found := readers[operand.kind](run, operand, hop, measure):
            scale = self.scale(operand, hop) if worded and operand.kind is Kind.EXTREME else Fit()
            return found[0], found[1] + scale + marked(*["counted"] * measure.counted)
        return None

    def scale(self, extreme: Cue, hop: Hop | None) -> Fit:
        """ "The highest price" needs no more, but "the cheapest weight" does."""
        is_general = extreme.scale in GENERAL_SCALES or grammar().has("EXTREME", extreme.text)
        is_dated = hop and extreme.scale in ("date", "age") and self._schema.range(hop).timed
        if is_general or is_dated or (hop and hop.relation in self._moves.fitter.spelled(extreme)):
            return Fit()
        return doubted(sense(extreme, hop.relation if hop else ""), "other scale")

    def _join(self, run: Run, name: Cue, hop: Hop) -> tuple[Steps, Fit]:
        things, spots = things_named(name, self._schema), self._moves.spots
        arriving = spots.after((Find(things),)).hops
        is_there = hop.back() in arriving or self._schema.is_derived(hop.relation)
        features = [
            "join" if name.kind is Kind.NAME else "join word",
            *["filter not there"] * (not is_there),
        ]
        is_alien = not is_there and not spots.after((Find(things),)).is_like(spots.typical(hop))
        fit = (
            unsound(name.text, *features)
            if is_alien and (run.negated or not self._moves.checks)
            else marked(*features)
        )
        return (Having(Measure(hop), things, negated=run.negated),), fit

    def _extreme(
        self, _: Run, extreme: Cue, hop: Hop, measure: Measure
    ) -> tuple[Steps, Fit] | None:
        if measure.counted and extreme.scale != "amount":
            return None
        return (Best(measure, self._turned(extreme.op, [extreme], hop)),), marked("extreme")

    def _likewise(
        self, run: Run, name: Cue, hop: Hop, measure: Measure
    ) -> tuple[Steps, Fit] | None:
        if name.things[1:] or (name.form is Form.WHEN and not self._schema.range(hop).timed):
            return None
        op = self._turned(name.op, run.words, hop)
        return (Having(measure, name.things, op, run.negated, likewise=True),), marked("comparison")

    def _turned(self, op: str, adjectives: Sequence[Cue], hop: Hop) -> str:
        """The oldest has the earliest date."""
        turns = self._schema.range(hop).timed and any(cue.scale == "age" for cue in adjectives)
        return _OPPOSITE.get(op, op) if turns else op

    def _bounds(self, run: Run, value: Cue, hop: Hop, measure: Measure) -> tuple[Steps, Fit] | None:
        far = self._schema.range(hop)
        kinds: set[type] = {Fraction} if measure.counted else set(map(type, far.values))
        tests = [test for op, term in value.tests if (test := _scaled(op, term, kinds, hop))]
        counts_a_noun = any(word.start >= value.end for word in run.words)
        is_age = any(word.scale == "age" for word in run.words)
        if len(tests) < len(value.tests) or (run.negated and tests[1:]):
            return None
        if (measure.counted and not counts_a_noun) or (value.form is Form.WHEN and not far.timed):
            return None
        if far.timed and (is_age or not all(may_be_time(term) for _, term in tests)):
            return None
        steps = tuple(Having(measure, (term,), op, run.negated) for op, term in tests)
        return steps, marked("bound")


def _scaled(op: str, value: Term, kinds: set[type], hop: Hop) -> tuple[str, Term] | None:
    """A comparison in the terms of a hop's own values, if it can be put in them."""
    if Date in kinds and isinstance(value, Date | Fraction):
        return "in" if op == "=" else op, value
    if isinstance(value, Quantity) and Quantity not in kinds:
        number = in_unit_of(hop.relation, value)
        return None if number is None else (op, number)
    return (op, value) if isinstance(value, Fraction | Quantity) else None
