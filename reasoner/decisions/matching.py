"""Tests one clause of a rule on a row's cells."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from fractions import Fraction
from functools import cache

from artifact_bank.form import Atom, Compare, Conditions, Either, substituted, variables
from artifact_bank.tasks import Clause
from artifact_bank.terms import Date, Quantity, Value, Var, plain
from reasoner import models
from reasoner.decisions.literals import has_words
from reasoner.decisions.parsing import ROW
from reasoner.english.values import read_value
from reasoner.english.wording import sentence
from reasoner.files.cells import TRUTHS
from reasoner.logic.arithmetic import RATIO, compare, evaluate
from reasoner.logic.inquiry import Inquiry
from reasoner.logic.instances import bound
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget
from reasoner.outcomes import Step
from reasoner.rationale import Teller
from reasoner.settings import Settings
from reasoner.soft.passages import READ
from reasoner.teaching.answers import comparable

_LIKELY = 0.5
_LONGEST_JUDGED = 1200

Cells = Mapping[str, Value]


class Unlike(Exception):
    """A cell is of another kind or unit than what a rule compares it with."""


class Matcher:
    def __init__(self, knowledge: Knowledge, settings: Settings, today: date) -> None:
        self._knowledge, self._settings, self._today = knowledge, settings, today
        self._known = cache(self._proved)

    def option(self, option: Sequence[Clause], cells: Cells) -> tuple[Step, ...] | None:
        """What meets each clause, if all are met. The judge is slow, so it is asked last."""
        steps = []
        for clause in sorted(option, key=lambda clause: bool(clause.claim)):
            if not (step := self._met(clause, cells)):
                return None
            steps.append(step)
        return tuple(steps)

    def _met(self, clause: Clause, cells: Cells) -> Step | None:
        cell, subject = cells.get(clause.column), f"The {clause.column.replace('_', ' ')}"
        if clause.asks_if_empty:
            return (
                Step(f"{clause.wording.capitalize()}.")
                if (cell is None) != clause.negated
                else None
            )
        if cell is None:
            return None
        if clause.claim:
            return _judged(clause, subject, plain(cell))
        if clause.words:
            is_met = has_words(clause, plain(cell))
            return Step(f"T{clause.wording[1:]}.") if is_met != clause.negated else None
        if clause.values:
            is_met = alike(plain(cell)) in map(alike, clause.values)
            return Step(f"{subject} is {plain(cell)}.") if is_met != clause.negated else None
        because = next(self._solutions(clause.conditions, cells, {}), None)
        return None if because is None else Step(f"{subject} is {plain(cell)}.", because=because)

    def _solutions(
        self, conditions: Conditions, cells: Cells, binding: dict[Var, Value]
    ) -> Iterator[tuple[Step, ...]]:
        """Cells and comparisons take no solver, which would take milliseconds for each row."""
        if not conditions:
            yield ()
            return
        first, rest = conditions[0], conditions[1:]
        match first:
            case Atom(column, (subject, term), negated) if subject == ROW:
                if column in cells and isinstance(term, Var) and term not in binding:
                    yield from self._solutions(rest, cells, binding | {term: _typed(cells[column])})
                elif column in cells:
                    test = Compare("!=" if negated else "=", _typed(cells[column]), term)
                    yield from self._solutions((test, *rest), cells, binding)
            case Either(options):
                for option in options:
                    yield from self._solutions((*option, *rest), cells, binding)
            case Compare(op, left, right) if not {*variables(first)} - binding.keys():
                one, other = (evaluate(side, binding, self._today) for side in (left, right))
                if one is not None and other is not None:
                    _check_alike(one, other)
                    yield from (
                        self._solutions(rest, cells, binding) if compare(op, one, other) else ()
                    )
            case _:
                yield from self._known(bound(conditions, dict(binding)))

    def _proved(self, conditions: Conditions) -> list[tuple[Step, ...]]:
        """What a rule says of the thing that a cell names is for the bank's facts and rules."""
        things = self._knowledge.things
        inquiry = Inquiry(self._knowledge, Budget.of(self._settings), self._today)
        rows = inquiry.rows(substituted(conditions, things.resolve))
        return (
            [(Teller(things).tell(rows.proofs(rows.sure), "All of this holds."),)]
            if rows.sure
            else []
        )


def alike(value: str) -> object:
    """Makes "TRUE" equal "yes", and "1.0" equal "1"."""
    truth = TRUTHS.get(value.casefold())
    return comparable(value if truth is None else "yes" if truth else "no")


def _check_alike(one: Value, other: Value) -> None:
    """A bare 44 is not over 45%, though it is over 0.45."""
    if not all(isinstance(value, Fraction | Quantity | Date) for value in (one, other)):
        return
    pairs = (one, other), (other, one)
    is_share = any(
        isinstance(a, Quantity) and a.dimension == RATIO and isinstance(b, Fraction) and abs(b) > 1
        for a, b in pairs
    )
    if is_share or not any(compare(op, one, other) for op in ("<=", ">=", "in", "out")):
        raise Unlike(f"{plain(one)} with {plain(other)}")


def _judged(clause: Clause, subject: str, text: str) -> Step | None:
    said = f'{subject} says: "{text[:_LONGEST_JUDGED]}"'
    chance = models.judge().stance(said, claim := sentence(clause.claim)).entails
    if clause.negated:
        chance, claim = 1 - chance, f"It is not so that {clause.claim}."
    step = Step(claim, role=READ, confidence=round(chance, 3))
    return step if chance >= _LIKELY else None


def _typed(cell: Value) -> Value:
    """A task that was made without examples takes all its columns for categories."""
    value = read_value(cell) if isinstance(cell, str) and any(map(str.isdigit, cell)) else None
    return cell if value is None else value
