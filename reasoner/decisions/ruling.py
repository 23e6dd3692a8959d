"""Tries a task's rules on a row."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache

from artifact_bank.artifacts import Artifact
from artifact_bank.form import Atom, Compare, Conditions, Either, substituted, variables
from artifact_bank.tasks import Clause, Example, TaskRule
from artifact_bank.terms import Value, Var, fold, plain
from reasoner import models
from reasoner.confidence import Route
from reasoner.decisions.parsing import ROW
from reasoner.english.readback import read_back
from reasoner.english.values import read_value
from reasoner.english.wording import sentence
from reasoner.logic.arithmetic import compare, evaluate
from reasoner.logic.inquiry import Inquiry
from reasoner.logic.instances import bound
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget
from reasoner.outcomes import Basis, Evidence, Reason, Step
from reasoner.proving import PROOF_CONFIDENCE
from reasoner.rationale import Teller
from reasoner.settings import Settings
from reasoner.soft.passages import READ, cited
from reasoner.teaching.answers import comparable

_LIKELY = 0.5
_LONGEST_JUDGED = 1200

Cells = Mapping[str, Value]


@dataclass(frozen=True)
class Applied:
    artifact: Artifact
    rule: TaskRule
    because: tuple[Step, ...]

    @property
    def confidence(self) -> float:
        return PROOF_CONFIDENCE * math.prod(step.confidence or 1 for step in self.because)

    @property
    def is_soft(self) -> bool:
        return any(step.confidence for step in self.because)

    def step(self) -> Step:
        said = f"The label is {self.rule.label}." if self.rule.label else "A person must decide."
        return Step(said, self.artifact.id, self.because, by=read_back(self.rule))


class Ruling:
    def __init__(
        self,
        rules: Sequence[tuple[Artifact, TaskRule]],
        knowledge: Knowledge,
        settings: Settings,
        today: date,
    ) -> None:
        self._rules, self._knowledge, self._settings, self._today = (
            rules,
            knowledge,
            settings,
            today,
        )
        self._known = cache(self._proved)

    def evidence(self, row: Example) -> Evidence | None:
        """A demand for a person comes first, then the more trusted rule, then a hard one."""
        cells = dict(row.cells)
        applied = [
            a for pair in self._rules if pair[1].options for a in self._applied(*pair, cells)
        ]
        applied = applied or self._otherwise(cells)
        if not applied:
            return None
        best = max(map(_rank, applied))
        winners = [each for each in applied if _rank(each) == best]
        if len({fold(each.rule.label or "") for each in winners}) > 1:
            step = Step("These disagree.", because=tuple(each.step() for each in winners))
            return Evidence(
                obstacle=Reason.CONFLICT, basis=Basis.PROOF, cites=cited(step), rationale=step
            )
        winner = max(winners, key=lambda each: each.confidence)
        losers = (a for a in applied if a.rule.label != winner.rule.label)
        step = winner.step()
        step = replace(
            step, because=(*step.because, *(replace(a.step(), role="outranked") for a in losers))
        )
        return Evidence(
            values=(winner.rule.label,) if winner.rule.label else (),
            obstacle=None if winner.rule.label else Reason.DEMANDED,
            confidence=winner.confidence,
            basis=Basis.TEXT if winner.is_soft else Basis.PROOF,
            route=Route.TEXT if winner.is_soft else Route.RULE,
            cites=cited(step),
            rationale=step,
        )

    def _otherwise(self, cells: Cells) -> list[Applied]:
        """An empty cell is unknown, so a rule that asks about one has not been seen to fail."""
        rules = (rule for _, rule in self._rules if rule.label)
        options = (option for rule in rules for option in rule.options)
        defaults = [pair for pair in self._rules if not pair[1].options]
        if not defaults or any(self._is_open(option, cells) for option in options):
            return []
        return [Applied(*pair, (Step("No other rule applies."),)) for pair in defaults]

    def _is_open(self, option: Sequence[Clause], cells: Cells) -> bool:
        asked = [c for c in option if c.column in cells or c.asks_if_empty]
        return len(asked) < len(option) and all(self._met(clause, cells) for clause in asked)

    def _applied(self, artifact: Artifact, rule: TaskRule, cells: Cells) -> Iterator[Applied]:
        for option in rule.options:
            steps = []
            # The judge is slow, so it is asked last.
            for clause in sorted(option, key=lambda clause: bool(clause.claim)):
                if not (step := self._met(clause, cells)):
                    break
                steps.append(step)
            else:
                yield Applied(artifact, rule, tuple(steps))
                return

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
            is_met = any(whole(word).search(fold(plain(cell))) for word in clause.words)
            return Step(f"T{clause.wording[1:]}.") if is_met != clause.negated else None
        if clause.values:
            is_met = comparable(plain(cell)) in map(comparable, clause.values)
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
                if one is not None and other is not None and compare(op, one, other):
                    yield from self._solutions(rest, cells, binding)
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


@cache
def whole(word: str) -> re.Pattern[str]:
    """The word or phrase, with any usual ending. Scripts without spaces have no word's edge."""
    said = r"\s+".join(map(re.escape, fold(word).split()))
    return re.compile(rf"(?<![a-z\d]){said}(?:s|es|d|ed|ing|er|est|ly)?(?![a-z\d])", re.IGNORECASE)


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


def _rank(applied: Applied) -> tuple[bool, int, bool]:
    return applied.rule.label is None, applied.artifact.origin.trust, not applied.is_soft
