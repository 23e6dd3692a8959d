"""Proposes single steps that may turn an outcome into the right answer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from artifact_bank.artifacts import TOLD, Artifact
from artifact_bank.form import Atom, Conditions, Fact, Rule, substituted, variables
from artifact_bank.terms import Term, Var
from reasoner.english.readback import read_back
from reasoner.english.statements import statement
from reasoner.english.values import read_value
from reasoner.logic.inquiry import Inquiry
from reasoner.logic.instances import bound
from reasoner.logic.limits import LimitReached
from reasoner.logic.programs import NoAnswerSet
from reasoner.logic.prover import NO, YES
from reasoner.logic.why_not import WhyNot
from reasoner.outcomes import Basis, Outcome, Question, Reason
from reasoner.teaching.answers import comparable
from reasoner.teaching.teacher import Teacher

_MOST_SUSPECTS = 10
_MOST_VALUES = 3
_MOST_WAYS = 2


@dataclass(frozen=True)
class Plan:
    forget: tuple[int, ...] = ()
    teach: tuple[str, ...] = ()
    replace: bool = False

    def __add__(self, other: Plan) -> Plan:
        lessons = tuple(dict.fromkeys(self.teach + other.teach))
        return Plan(self.forget + other.forget, lessons, self.replace or other.replace)

    @property
    def size(self) -> int:
        return len(self.forget) + len(self.teach)

    def includes(self, other: Plan) -> bool:
        return {*self.forget, *self.teach} >= {*other.forget, *other.teach}


def proposals(
    question: Question, outcome: Outcome, answers: Sequence[str], teacher: Teacher
) -> list[Plan]:
    """Lessons that explain the answer come before those that only state it."""
    proposer = _Proposer(outcome, teacher)
    given, wanted = ({comparable(v): v for v in values} for values in (outcome.values, answers))
    missing = [text for value, text in wanted.items() if value not in given][:_MOST_VALUES]
    is_wrong = bool(given.keys() - wanted.keys()) or outcome.reason is Reason.CONFLICT
    lessons: list[tuple[str, ...]] = []
    for value in missing:
        with suppress(LimitReached, NoAnswerSet):
            lessons += proposer.lessons(value)
    if len(answers) == 1 and not lessons:
        lessons.append((statement(question.text, answers[0]),))
    replaces = is_wrong and answers[0] not in (YES, NO)
    plans = [Plan(teach=texts, replace=replaces) for texts in lessons]
    plans += (Plan(teach=texts) for texts in lessons if replaces and answers[1:])
    plans += (Plan(forget=(artifact.id,)) for artifact in proposer.suspects)
    if is_wrong and missing[:1] in ([YES], [NO]):
        plans += (softer + Plan(teach=lessons[-1]) for softer in proposer.softenings() if lessons)
    return list(dict.fromkeys(plans))


class _Proposer:
    def __init__(self, outcome: Outcome, teacher: Teacher) -> None:
        self._outcome, self._knowledge = outcome, teacher.knowledge
        self._inquiry = Inquiry(teacher.knowledge, teacher.budget(), teacher.today)
        steps = outcome.rationale.walk() if outcome.rationale else ()
        used = [
            s.artifact for s in steps if s.artifact and s.role not in ("outranked", "retrieved")
        ]
        artifacts = filter(None, map(teacher.knowledge.bank.get, dict.fromkeys(used)))
        told = [artifact for artifact in artifacts if artifact.kind in TOLD]
        self.suspects: list[Artifact] = sorted(told, key=_breadth)[:_MOST_SUSPECTS]

    def lessons(self, value: str) -> Iterator[tuple[str, ...]]:
        """Each set of sentences that may make a value an answer."""
        query = self._outcome.query
        if query is None or query.suppose or self._outcome.basis in (Basis.TEXT, Basis.MODEL):
            return
        conditions = substituted(query.given + query.claim, self._knowledge.things.resolve)
        if value == NO and query.find is None:
            yield from self._denials(conditions)
            return
        if query.find:
            conditions = bound(conditions, {query.find: self._term(value)})
        gaps = list(self._gaps(conditions))
        causes = (WhyNot(self._inquiry).of(c).lacking for c in (conditions, *zip(gaps)))
        for atoms in dict.fromkeys([*causes, *zip(gaps)]):
            if atoms and not variables(*atoms):
                yield tuple(self._said(Fact(atom)) for atom in dict.fromkeys(atoms))

    def softenings(self) -> Iterator[Plan]:
        """A strict rule that has an exception was a default."""
        for artifact in self.suspects:
            if isinstance(rule := artifact.reading, Rule) and rule.body and not rule.default:
                yield Plan((artifact.id,), (self._said(replace(rule, default=True)),))

    def _gaps(self, conditions: Conditions) -> Iterator[Atom]:
        """Each condition, as the others would need it."""
        atoms = [condition for condition in conditions if isinstance(condition, Atom)]
        for atom in reversed(atoms):
            rest, unknown = tuple(a for a in atoms if a is not atom), variables(atom)
            if not unknown:
                yield from [] if self._inquiry.rows((atom,)).sure else [atom]
            elif set(unknown) <= set(variables(*rest)):
                rows = self._inquiry.rows(rest, *unknown).sure
                for row in rows if len(rows) <= _MOST_WAYS else ():
                    yield bound([atom], dict(zip(unknown, row.args, strict=True)))[0]

    def _denials(self, conditions: Conditions) -> Iterator[tuple[str, ...]]:
        """The denial for each class that the proof puts its subject in, then for it alone."""
        [claim, *others] = conditions
        if others or not isinstance(claim, Atom) or variables(claim) or not claim.args:
            return
        subject, anyone = claim.args[0], Var("X")
        general = replace(claim.opposite(), args=(anyone, *claim.args[1:]))
        for artifact in self.suspects:
            if isinstance(artifact.reading, Fact):
                atom = self._knowledge.things.atom_of(artifact)
                if atom.args == (subject,) and atom.manner[:1] == "a" and atom != claim:
                    yield (self._said(Rule((general,), (replace(atom, args=(anyone,)),), True)),)
        yield (self._said(Fact(claim.opposite())),)

    def _term(self, answer: str) -> Term:
        value = read_value(answer)
        return self._knowledge.things.resolve(answer) if value is None else value

    def _said(self, reading: Fact | Rule) -> str:
        return read_back(reading, self._knowledge.things.called)


def _breadth(artifact: Artifact) -> tuple[bool, int]:
    """A fact is doubted before a rule, and the less trusted first."""
    return not isinstance(artifact.reading, Fact), artifact.origin.trust
