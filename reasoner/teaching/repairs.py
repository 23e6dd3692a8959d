"""Proposes single steps that may turn an outcome into the right answer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from artifact_bank.artifacts import TOLD, Artifact
from artifact_bank.form import (
    WHERE,
    Absent,
    Atom,
    Conditions,
    Fact,
    Rule,
    atoms_in,
    substituted,
    variables,
)
from artifact_bank.terms import Term, Var
from reasoner.english.readback import read_back
from reasoner.english.statements import statement
from reasoner.english.values import read_value
from reasoner.logic.inquiry import Inquiry
from reasoner.logic.instances import bound, steps_in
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
    """One that `explains` is offered even beside a smaller one that only states the answer."""

    forget: tuple[int, ...] = ()
    edit: tuple[tuple[int, str], ...] = ()
    teach: tuple[str, ...] = ()
    replace: bool = False
    explains: bool = False

    def __add__(self, other: Plan) -> Plan:
        return Plan(
            self.forget + other.forget,
            self.edit + other.edit,
            tuple(dict.fromkeys(self.teach + other.teach)),
            self.replace or other.replace,
            self.explains or other.explains,
        )

    @property
    def steps(self) -> frozenset[object]:
        return frozenset((*self.forget, *self.edit, *self.teach))

    def is_needless_beside(self, other: Plan) -> bool:
        return self.steps > other.steps and not (self.explains and len(self.steps) == 2)


def proposals(
    question: Question, outcome: Outcome, answers: Sequence[str], teacher: Teacher
) -> list[Plan]:
    """Lessons that explain the answer come before those that only state it."""
    proposer = _Proposer(outcome, teacher)
    given, wanted = ({comparable(v): v for v in values} for values in (outcome.values, answers))
    missing = [text for value, text in wanted.items() if value not in given][:_MOST_VALUES]
    extra = [text for value, text in given.items() if value not in wanted]
    is_wrong, is_check = bool(extra) or outcome.reason is Reason.CONFLICT, answers[0] in (YES, NO)
    lessons: list[tuple[str, ...]] = []
    for value in missing:
        with suppress(LimitReached, NoAnswerSet):
            lessons += proposer.lessons(value, extra)
    if len(answers) == 1 and not proposer.query:
        lessons.append((statement(question.text, answers[0]),))
    # A name that has to be quoted, and that the bank lacks, is more likely a remark than a name.
    odd = [f'"{answer}"' for answer in answers if not teacher.knowledge.things.meanings(answer)]
    lessons = [texts for texts in lessons if not any(o in text for o in odd for text in texts)]
    replaces = is_wrong and not is_check
    plans = [Plan(teach=texts, replace=replaces and not answers[1:]) for texts in lessons]
    if is_wrong and is_check:
        stated = Plan(teach=lessons[-1] if lessons else ())
        plans += (Plan(teach=(text,), explains=True) + stated for text in proposer.exceptions())
        plans += (plan for softer in proposer.softenings() for plan in (softer, softer + stated))
    plans += (
        Plan(forget=(artifact.id,)) for artifact in proposer.culprits([] if is_check else extra)
    )
    return list(dict.fromkeys(plans))


def entailed(outcome: Outcome, answers: Sequence[str], teacher: Teacher) -> Plan | None:
    """The facts that an answer amounts to, if it leaves no choice of them."""
    with suppress(LimitReached, NoAnswerSet):
        facts = [_Proposer(outcome, teacher).amounting(answer) for answer in answers]
        is_wrong = bool(outcome.values) or outcome.reason is Reason.CONFLICT
        replaces = is_wrong and answers[0] not in (YES, NO)
        if texts := tuple(text for own in facts for text in own):
            return Plan(teach=texts, replace=replaces)
    return None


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
        self._used = sorted(told, key=_breadth)

        is_read = outcome.basis in (Basis.TEXT, Basis.MODEL)
        self.query = None if is_read or (outcome.query and outcome.query.suppose) else outcome.query
        claims = self.query.given + self.query.claim if self.query else ()
        self._conditions = substituted(claims, teacher.knowledge.things.resolve)

    def lessons(self, value: str, instead_of: Sequence[str]) -> Iterator[tuple[str, ...]]:
        """Each set of sentences that may make a value an answer."""
        if self.query is None:
            return
        if value == NO and self.query.find is None:
            yield from self._denials(self._conditions)
            return
        conditions, swapped = self._conditions, []
        if self.query.find:
            conditions = bound(conditions, {self.query.find: self._term(value)})
            swapped = [*self._swapped(self._term(value), [*map(self._term, instead_of)])]
        gaps = list(self._gaps(conditions))
        causes = [WhyNot(self._inquiry).of(c).lacking for c in (conditions, *zip(gaps))]
        # A fact in its teacher's own wording is better than one in the question's.
        direct = list(zip(swapped + gaps[bool(swapped) :]))
        for atoms in dict.fromkeys([*(c for c in causes if c not in [*zip(gaps)]), *direct]):
            if atoms and not variables(*atoms) and all(a.args[:1] != a.args[1:] for a in atoms):
                yield tuple(self._said(Fact(_placed(atom))) for atom in dict.fromkeys(atoms))

    def amounting(self, value: str) -> list[str]:
        """It never supposes a cause, as `lessons` does."""
        if self.query is None:
            return []
        if self.query.find is None and value == NO:
            return [text for texts in [*self._denials(self._conditions)][-1:] for text in texts]
        found = {self.query.find: self._term(value)} if self.query.find else {}
        gaps = list(self._gaps(bound(self._conditions, found)))
        return [] if gaps[1:] or variables(*gaps) else [self._said(Fact(_placed(a))) for a in gaps]

    def exceptions(self) -> Iterator[str]:
        """What would meet the "unless" of a rule that gave the answer."""
        if self.query and self.query.find is None:
            rows = self._inquiry.rows(self._conditions)
            for step in steps_in(rows.proofs(rows.sure)):
                match step.claim:
                    case Absent((Atom() as atom,), complete=False) if not variables(atom):
                        yield self._said(Fact(atom))

    def softenings(self) -> Iterator[Plan]:
        """A strict rule that has an exception was a default."""
        for artifact in self._used:
            rule = artifact.reading
            if isinstance(rule, Rule) and rule.body and not rule.default:
                yield Plan(edit=((artifact.id, self._said(replace(rule, default=True))),))

    def culprits(self, wrong: Sequence[str]) -> list[Artifact]:
        """Beside facts that name a wrong value, the other facts are not doubted."""
        values, atom_of = set(map(self._term, wrong)), self._knowledge.things.atom_of
        facts = [artifact for artifact in self._used if isinstance(artifact.reading, Fact)]
        naming = [fact for fact in facts if not values.isdisjoint(atom_of(fact).terms)]
        rules = [artifact for artifact in self._used if not isinstance(artifact.reading, Fact)]
        return (naming + rules if naming else self._used)[:_MOST_SUSPECTS]

    def _swapped(self, new: Term, old: Sequence[Term]) -> Iterator[Atom]:
        """The facts that gave a wrong value, with the right one."""
        facts = (a for a in self._used if isinstance(a.reading, Fact))
        for atom in map(self._knowledge.things.atom_of, facts):
            if not atom.negated and any(term in old for term in atom.terms[1:]):
                yield atom.mapped(lambda term: new if term in old else term)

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
        # To deny it of the very class that a rule affirms it of would only turn that rule round.
        rules = (a.reading for a in self._used if isinstance(a.reading, Rule))
        own = {w.relation for w in self._knowledge.wordings.of(claim)}
        ruled = {c.relation for r in rules if r.heads[0].relation in own for c in atoms_in(r.body)}
        general = replace(claim.opposite(), args=(anyone, *claim.args[1:]))
        for artifact in self._used:
            if isinstance(artifact.reading, Fact):
                atom = self._knowledge.things.atom_of(artifact)
                is_class = atom.args == (subject,) and atom.manner[:1] == "a" and atom != claim
                if is_class and atom.relation not in ruled:
                    yield (self._said(Rule((general,), (replace(atom, args=(anyone,)),), True)),)
        yield (self._said(Fact(claim.opposite())),)

    def _term(self, answer: str) -> Term:
        value = read_value(answer)
        return self._knowledge.things.resolve(answer) if value is None else value

    def _said(self, reading: Fact | Rule) -> str:
        return read_back(reading, self._knowledge.things.called)


def _placed(atom: Atom) -> Atom:
    """A question's "where" becomes "in"."""
    verb, _, last = atom.relation.rpartition("_")
    return replace(atom, relation=f"{verb}_in".lstrip("_")) if last == WHERE else atom


def _breadth(artifact: Artifact) -> tuple[bool, int]:
    """A fact is doubted before a rule, and the less trusted first."""
    return not isinstance(artifact.reading, Fact), artifact.origin.trust
