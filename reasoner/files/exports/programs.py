"""Writes a bank as a program that plain clingo solves to the same answers.

Rules stay rules where clingo means the same by them. Which of their conclusions lose to a rival
is worked out here, as are the conclusions of the rules that clingo cannot run.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import TextIO

from artifact_bank.artifacts import Artifact, ArtifactKind, Notation
from artifact_bank.errors import ReasonerError
from artifact_bank.form import (
    IS,
    Absent,
    Atom,
    Compare,
    Conditions,
    Program,
    Rule,
    Tally,
    atoms_in,
    leaves,
    nested,
    pattern,
    substituted,
    terms_in,
    variables,
)
from artifact_bank.sources import NAMING
from artifact_bank.terms import Calc, Kind, Term, Var, fold
from artifact_bank.vocabulary import Role
from reasoner.files.exports.in_force import InForce
from reasoner.logic.clingo_syntax import LARGEST, ProgramWriter, identifier
from reasoner.logic.contests import is_rivalled
from reasoner.logic.inquiry import Inquiry, Rows
from reasoner.logic.knowledge import STATING
from reasoner.logic.limits import Budget, LimitReached
from reasoner.logic.planning import alternatives
from reasoner.logic.programs import NoAnswerSet
from reasoner.logic.supports import FREE
from reasoner.logic.wordings import reshaped

_STRING = re.compile(r'"((?:[^"\\]|\\.)*)"')


def write_program(bank: InForce, file: TextIO) -> int:
    exporter, count = _Exporter(bank), 0
    for atom, _ in bank.facts():
        file.writelines(f"{line}\n" for line in exporter.fact(atom))
        count += 1
    stored = bank.knowledge.bank.artifacts()
    for artifact in [a for a in stored if isinstance(a.reading, Rule | Program)]:
        if not artifact.holds_on(bank.today):
            bank.left_out["past or future rule"] += 1
            continue
        file.write(f"\n% {' '.join((artifact.text or '').split())}\n")
        try:
            file.writelines(f"{line}\n" for line in exporter.statements(artifact))
        except (LimitReached, NoAnswerSet) as error:
            raise ReasonerError(
                f"Artifact {artifact.id} cannot be worked out: {error}. "
                "Raise time_limit or memory_limit with config, or export as .jsonl."
            ) from error
        count += 1
    if bridges := list(exporter.bridges()):
        file.write("\n% Other wordings of one relation.\n")
        file.writelines(f"{line}\n" for line in bridges)
    # Declarations and links have had their effect on what is written.
    del bank.left_out["rule"], bank.left_out["link"]
    rules = bank.knowledge.bank.artifacts(ArtifactKind.RULE)
    bank.left_out["task rule"] = sum(not artifact.is_told for artifact in rules)
    return count


class _Exporter:
    def __init__(self, bank: InForce) -> None:
        self._bank, self._knowledge = bank, bank.knowledge
        self._writer = ProgramWriter()
        self._constants: dict[str, str] = {}
        self._constant = cache(self._find_constant)
        self._wanted: dict[Atom, None] = {}
        rules = (artifact.reading for artifact in self._knowledge.bank.artifacts())
        # What holds in every case of an "either" follows from no single rule.
        self._has_cases = any(isinstance(rule, Rule) and rule.heads[1:] for rule in rules)

    def fact(self, atom: Atom) -> Iterator[str]:
        yield from self._written(atom)
        if atom.qualifiers and not atom.negated:
            yield from self._written(replace(atom, qualifiers=()))

    def statements(self, artifact: Artifact) -> Iterator[str]:
        if isinstance(program := artifact.reading, Program):
            self._want(program.uses)
            yield self._verbatim(artifact)
            return
        rule = artifact.reading
        assert isinstance(rule, Rule)
        resolve = self._knowledge.things.resolve
        heads, body = substituted(rule.heads, resolve), substituted(rule.body, resolve)
        has_rivals = any(is_rivalled(head, self._knowledge) for head in heads)
        self._want((*heads, *atoms_in(body)))
        if artifact.notation is Notation.CLINGO and not has_rivals and self._has_integers(body):
            yield self._verbatim(artifact)
        elif self._is_faithful(heads, body):
            yield from self._rule(heads[0], body, artifact.id, rule.default)
        else:
            yield "% Clingo cannot run this as it is meant, so these are its conclusions."
            for atom in (atom for head in heads for atom in self._holding(head)):
                yield from self.fact(atom)

    def bridges(self) -> Iterator[str]:
        """Rules from the wordings that the bank states to those that its rules use."""
        wordings = self._knowledge.wordings
        for usage in self._knowledge.bank.usages("", prefix=True):
            if usage.role is Role.LINKED and usage.arity:
                self._want([pattern(usage.relation, usage.arity)])
        for wanted in self._wanted:
            own, *others = wordings.of(wanted)
            for other in others:
                stated = pattern(other.relation, len(other.parts), wanted.negated)
                is_stated = not wordings.roles(other, wanted.negated).isdisjoint(STATING)
                if is_stated and (head := reshaped(stated, other, wanted, own)):
                    yield from self._written(head, (stated,))

    def _want(self, atoms: Iterable[Atom]) -> None:
        self._wanted |= dict.fromkeys(pattern(*atom.shape) for atom in atoms)

    def _rule(self, head: Atom, body: Conditions, id: int, is_default: bool) -> Iterator[str]:
        outputs = tuple(variables(head))
        rows, holding = self._rows(body, outputs), set(self._holding(head))
        candidates = [row.args for row in (*rows.sure, *rows.doubtful)]
        lost = [args for args in candidates if _filled(head, outputs, args) not in holding]
        overruled = Atom(f"overruled_{id}", outputs)
        yield from self._written(head, body + (Absent((overruled,)),) * bool(lost or is_default))
        for args in lost:
            yield from self._written(replace(overruled, args=args))
        if is_default and not lost:
            yield f"#defined {overruled.relation}/{len(outputs)}."

    def _is_faithful(self, heads: tuple[Atom, ...], body: Conditions) -> bool:
        """Whether clingo would find the body true just where the engine does."""
        atoms = list(atoms_in(body))
        is_safe = all(
            set(variables(*heads, *(c for c in option if isinstance(c, Compare))))
            <= set(variables(*(c for c in option if isinstance(c, Atom))))
            for option in alternatives(body)
        )
        has_extras = any(a.qualifiers for a in (*heads, *atoms)) or any(
            isinstance(c, Tally) or (isinstance(c, Absent) and c.complete) for c in nested(body)
        )
        is_open = any(isinstance(term, Kind) for term in terms_in(body))
        if self._has_cases or has_extras or is_open or not is_safe:
            return False
        computes = any(isinstance(term, Calc) for atom in (*heads, *atoms) for term in atom.terms)
        return not computes and all(map(self._is_only_stated, atoms)) and self._has_integers(body)

    def _is_only_stated(self, atom: Atom) -> bool:
        """Whether it holds by facts and rules alone, and by no idiom or closed world."""
        wanted = atom.mapped(lambda term: FREE if isinstance(term, Var) else term)
        supports = self._knowledge.supports(wanted, facts=atom.negated)
        return atom.relation != IS and all(support.artifact for support in supports)

    def _has_integers(self, body: Conditions) -> bool:
        """Whether all that the body compares by size, or computes with, is a small whole number."""
        sized: list[Term] = [
            c.over for c in nested(body) if isinstance(c, Tally) and c.op != "count"
        ]
        for condition in nested(body):
            if isinstance(condition, Compare):
                sides = condition.left, condition.right
                if condition.op in ("in", "out") or any(map(_divides, sides)):
                    return False
                if condition.op not in ("=", "!=") or any(isinstance(s, Calc) for s in sides):
                    sized += leaves(*sides)
        values: list[Term] = [term for term in sized if not isinstance(term, Var)]
        for atom in atoms_in(body):
            if outputs := tuple(v for v in variables(atom) if v in sized):
                values += (term for row in self._rows((atom,), outputs).sure for term in row.args)
        return all(
            isinstance(v, Fraction) and v.denominator == 1 and abs(v) <= LARGEST for v in values
        )

    def _holding(self, head: Atom) -> list[Atom]:
        places = iter(range(len(head.terms)))
        goal = head.mapped(lambda t: Var(f"_{next(places)}") if isinstance(t, Calc) else t)
        outputs = tuple(variables(goal))
        return [_filled(goal, outputs, row.args) for row in self._rows((goal,), outputs).sure]

    def _rows(self, conditions: Conditions, outputs: tuple[Var, ...]) -> Rows:
        inquiry = Inquiry(self._knowledge, Budget.of(self._bank.settings), self._bank.today)
        return inquiry.rows(conditions, *outputs)

    def _written(self, head: Atom, body: Conditions = ()) -> list[str]:
        def constant(term: Term) -> Term:
            return self._constant(term) if isinstance(term, str) else term

        [named], self._writer.statements = substituted([head], constant), []
        if head.relation in NAMING and not body:
            named = replace(named, args=named.args[:1] + head.args[1:])
        self._writer.rule(named, substituted(body, constant))
        return self._writer.statements

    def _verbatim(self, artifact: Artifact) -> str:
        def constant(match: re.Match[str]) -> str:
            name = self._constant(str(self._knowledge.things.resolve(match[1])))
            return name if identifier(name) else match.group()

        return _STRING.sub(constant, artifact.text or "")

    def _find_constant(self, key: str) -> str:
        """A thing's name as a constant, as a taught program would write it, if no other has it."""
        things = self._knowledge.things
        names = [name for name in (things.called(key), key) if len(things.meanings(name)) < 2]
        for name in (fold(name).replace(" ", "_") for name in names):
            is_free = things.meanings(name) in ((), (key,)) and identifier(name)
            if is_free and self._constants.setdefault(name, key) == key:
                return name
        return str(key)


def _filled(atom: Atom, outputs: tuple[Var, ...], values: tuple[Term, ...]) -> Atom:
    given: dict[Term, Term] = dict(zip(outputs, values, strict=True))
    return atom.mapped(lambda term: given.get(term, term))


def _divides(term: Term) -> bool:
    """Whether it needs more than clingo's adding, subtracting and whole division."""
    is_own = isinstance(term, Calc) and term.op not in ("+", "-", "*", "//", "\\")
    return is_own or (isinstance(term, Calc) and any(map(_divides, term.args)))
