"""Gathers the beliefs, constraints and lessons that bear on yes/no questions about a thing."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

from artifact_bank.artifacts import Artifact, ArtifactKind
from artifact_bank.errors import ReasonerError
from artifact_bank.form import Constraint, Rule, Trait
from artifact_bank.terms import fold
from artifact_bank.vocabulary import Role
from reasoner.english.mentions import asks_yes_or_no, content_words
from reasoner.english.statements import Clause, clauses
from reasoner.english.traits import clause_of, constraint_of, plainly, trait
from reasoner.logic import credible
from reasoner.logic.prover import NO, YES
from reasoner.outcomes import Step
from reasoner.progress import shown
from reasoner.soft.consistency import Belief, Web
from reasoner.soft.witnesses import Witnesses, denied

Taught = Callable[[str], tuple[bool, Step] | None]
"""What the bank itself answers to a yes/no question, and why."""

_MOST_CONSULTED = 16
_MOST_RULES = 50
_DEFAULT_WEIGHT = Fraction(5)


@dataclass(frozen=True)
class _Tie:
    artifact: Artifact
    constraint: Constraint

    @property
    def traits(self) -> tuple[Trait, ...]:
        return *self.constraint.conditions, self.constraint.consequence

    def clause(self, numbers: Mapping[str, int]) -> credible.Clause:
        *conditions, consequence = ((numbers[said.key], said.holds) for said in self.traits)
        ways = (*((number, not value) for number, value in conditions), consequence)
        is_strict = isinstance(rule := self.artifact.reading, Rule) and not rule.default
        return credible.Clause(ways, math.inf if is_strict else float(self.constraint.weight))


class Believer:
    def __init__(self, witnesses: Witnesses, taught: Taught) -> None:
        self._witnesses = witnesses
        self._taught = taught
        self._ties = cache(self._find_ties)

    def is_constrained(self, question: str) -> bool:
        return asks_yes_or_no(question) and any(self._ties(trait(c)) for c in clauses(question))

    def weigh(self, questions: Sequence[str]) -> list[Belief]:
        """The answers to the questions, then to any others that the constraints brought in."""
        cut = {question: self._cut(question) for question in questions}
        subjects: dict[str, dict[Trait, Clause]] = defaultdict(dict)
        for clause in cut.values():
            plain = replace(clause, negated=False)
            subjects[_subject(clause)].setdefault(trait(plain), plain)
        found: dict[tuple[str, Trait], Belief] = {}
        for subject, asked in shown(list(subjects.items()), "Weighing"):
            found |= {(subject, t): b for t, b in self._settled(self._widened(asked)).items()}
        keys = [(_subject(c), replace(trait(c), holds=True)) for c in cut.values()]
        answers = [
            _as_asked(found[key], question, clause.negated)
            for key, (question, clause) in zip(keys, cut.items(), strict=True)
        ]
        asked_for = set(keys)
        return answers + [held for key, held in found.items() if key not in asked_for]

    def _cut(self, question: str) -> Clause:
        if not asks_yes_or_no(question) or not (ways := clauses(question)):
            raise ReasonerError(
                f'"{question}" is not a yes/no question about a thing. '
                'Write one like "Can a swallow fly?"'
            )
        return plainly(next((clause for clause in ways if self._ties(trait(clause))), ways[0]))

    def _widened(self, asked: dict[Trait, Clause]) -> dict[Trait, Clause]:
        """With the traits that are most heavily tied to those asked, and to these in turn."""
        chosen, subject = dict(asked), next(iter(asked.values())).subject
        pull: dict[Trait, float] = defaultdict(float)
        reach, waiting = dict.fromkeys(asked, 1.0), list(asked)
        while len(chosen) < _MOST_CONSULTED:
            for near in waiting:
                for tie in self._ties(near):
                    for far in (replace(t, holds=True) for t in tie.traits):
                        pull[far] += reach[near] * float(tie.constraint.weight)
                        reach.setdefault(far, reach[near] / 4)
            if not (left := [far for far in pull if far not in chosen]):
                break
            waiting = [max(left, key=pull.__getitem__)]
            chosen[waiting[0]] = clause_of(subject, waiting[0])
        return chosen

    def _settled(self, asked: dict[Trait, Clause]) -> dict[Trait, Belief]:
        numbers = {said.key: number for number, said in enumerate(asked)}
        ties = {
            tie.artifact.id: tie
            for said in asked
            for tie in self._ties(said)
            if all(other.key in numbers for other in tie.traits)
        }
        clauses = {tie.artifact: tie.clause(numbers) for _, tie in sorted(ties.items())}
        fixed = {n: found for n, said in enumerate(asked.values()) if (found := self._fixed(said))}
        web = Web(list(asked.values()), fixed, clauses, self._witnesses)
        return dict(zip(asked, web.beliefs(), strict=True))

    def _fixed(self, clause: Clause) -> tuple[bool, Step] | None:
        if found := self._taught(clause.asked()):
            return found
        for holds in True, False:
            if rejection := self._witnesses.rejection(clause.said(holds)):
                return not holds, denied(clause.said(not holds), rejection)
        sides = ((holds, self._witnesses.noted(clause.said(holds))) for holds in (True, False))
        noted = [(holds, step) for holds, step in sides if step]
        return noted[0] if len(noted) == 1 else None

    def _find_ties(self, said: Trait) -> list[_Tie]:
        bank = self._witnesses.knowledge.bank
        weighted = bank.mentioning(said.key, Role.CONSTRAINED)
        rules = self._witnesses.having(content_words(said.phrase), ArtifactKind.RULE, _MOST_RULES)
        ties = (_Tie(a, c) for a in (*weighted, *rules) for c in _constraints(a))
        return [tie for tie in ties if said.key in (other.key for other in tie.traits)]


def _constraints(artifact: Artifact) -> Iterator[Constraint]:
    if isinstance(reading := artifact.reading, Constraint):
        yield reading
    elif isinstance(reading, Rule) and (found := constraint_of(reading, _DEFAULT_WEIGHT)):
        yield found


def _subject(clause: Clause) -> str:
    return fold(clause.subject)


def _as_asked(found: Belief, question: str, negated: bool) -> Belief:
    if not negated:
        return replace(found, question=question)
    credence = None if found.credence is None else round(1 - found.credence, 3)
    return replace(
        found, question=question, value=NO if found.value == YES else YES, credence=credence
    )
