"""Tries a task's rules on a row."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from artifact_bank.artifacts import Artifact
from artifact_bank.tasks import Clause, Example, TaskRule
from artifact_bank.terms import fold
from reasoner.confidence import Route
from reasoner.decisions.matching import Cells, Matcher, Unlike
from reasoner.english.readback import read_back
from reasoner.outcomes import Basis, Evidence, Reason, Step
from reasoner.proving import PROOF_CONFIDENCE
from reasoner.soft.passages import cited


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
    def __init__(self, rules: Sequence[tuple[Artifact, TaskRule]], matcher: Matcher) -> None:
        self._rules, self._matcher = rules, matcher

    def evidence(self, row: Example) -> Evidence | None:
        try:
            return self._evidence(dict(row.cells))
        except Unlike as unlike:
            advice = f"A rule would compare {unlike}. Give the rule and the column one unit."
            return Evidence(obstacle=Reason.UNKNOWN, advice=advice)

    def _evidence(self, cells: Cells) -> Evidence | None:
        """A demand for a person comes first, then the more trusted rule, then a hard one."""
        applied = [a for pair in self._rules for a in self._applied(*pair, cells)]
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
        return len(asked) < len(option) and self._matcher.option(asked, cells) is not None

    def _applied(self, artifact: Artifact, rule: TaskRule, cells: Cells) -> Iterator[Applied]:
        """An exception holds it back only if it is known to be met."""
        met = next(filter(None, (self._matcher.option(own, cells) for own in rule.options)), None)
        if met and not any(self._matcher.option(own, cells) for own in rule.exceptions):
            yield Applied(artifact, rule, met)


def _rank(applied: Applied) -> tuple[bool, int, bool]:
    return applied.rule.label is None, applied.artifact.origin.trust, not applied.is_soft
