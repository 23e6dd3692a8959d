"""Has clingo decide what holds in a slice. Only numbers cross the border, never users' text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from itertools import filterfalse, product
from pathlib import Path

from artifact_bank.artifacts import Artifact
from artifact_bank.form import WHERE, Atom
from artifact_bank.terms import Kind
from reasoner.logic.instances import Instance, Slice, Tallied
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget
from reasoner.logic.ranking import Ranking, Specificity, excludes
from reasoner.logic.supports import FREE, Strength, is_internal, with_value
from reasoner.logic.wordings import PLACES

Choice = tuple[Atom, ...]


@dataclass(frozen=True)
class Verdict:
    """What holds in every case. `idle` instances never apply; fallen ones may be beaten instead."""

    sure: set[Atom]
    wins: set[Instance]
    torn: set[Atom] = field(default_factory=set)
    falls: set[Instance] = field(default_factory=set)
    idle: set[Instance] = field(default_factory=set)


class Problem:
    """A slice with its clashes worked out, ready to be solved."""

    def __init__(
        self, slice: Slice, knowledge: Knowledge, more_specific: Specificity, today: date
    ) -> None:
        self._knowledge = knowledge
        self.instances = {
            atom: [i for i in instances.values() if i.support.sole is None or _is_sole(i, slice)]
            for atom, instances in slice.items()
        }
        self.all = [instance for instances in self.instances.values() for instance in instances]
        self.rivals: dict[Instance, list[Instance]] = defaultdict(list)
        for instance, rival in self._clashes():
            self.rivals[instance].append(rival)
        self.beats = Ranking(self.instances, self.rivals, more_specific, today).beats

    def declared(self, atom: Atom) -> tuple[Artifact, ...]:
        """The declaration that gives the atom's relation one value, with its links."""
        ends = self._knowledge.rivalry(atom.relation, len(atom.args), atom.negated).ends
        covering = (self._knowledge.declarations.covering("single", atom, end) for end in ends)
        return next(filter(None, covering), ())

    def solve(self, budget: Budget, supposed: dict[Choice, Atom]) -> Verdict:
        if not self.rivals and all(self.instances.values()) and all(map(_is_lookup, self.all)):
            return Verdict(set(self.instances), set(self.all))
        atoms: dict[object, int] = defaultdict(lambda: len(atoms))
        shown: dict[str, list[int]] = defaultdict(list)
        model = _consequences("".join(self._facts(atoms, supposed)), budget)
        for name, number in re.findall(r"(\w+)\((\d+)\)", model):
            shown[name].append(int(number))
        numbered = {number: atom for atom, number in atoms.items() if isinstance(atom, Atom)}
        sure, torn = ({numbered[n] for n in shown[name]} for name in ("sure", "torn"))
        wins, falls, idle = ({self.all[n] for n in shown[s]} for s in ("wins", "falls", "idle"))
        return Verdict(sure, wins, torn, falls, idle)

    def _clashes(self) -> Iterator[tuple[Instance, Instance]]:
        by_subject: dict[tuple[Atom, int], list[Instance]] = defaultdict(list)
        for atom, instances in self.instances.items():
            if is_internal(atom):
                continue
            disputed, ends = self._knowledge.rivalry(atom.relation, len(atom.args), atom.negated)
            if disputed or atom.negated:
                opposed = self.instances.get(atom.opposite(), ())
                yield from product(*(filterfalse(_yields, side) for side in (instances, opposed)))
            for end in ends:
                by_subject[with_value(atom, end, FREE), end] += instances
        for (_, end), group in by_subject.items():
            if len(group) > 1:
                yield from self._exclusions(group, end)

    def _exclusions(self, group: list[Instance], end: int) -> Iterator[tuple[Instance, Instance]]:
        single = bool(self._knowledge.declarations.covering("single", group[0].head, end))
        single &= all(
            atom in self.instances
            for atom in self._knowledge.declarations.scope(group[0].head, end)
        )
        for first in group:
            told = first.support.told
            is_alone = told and (told.displaces or (first.support.fact and told.sole))
            if single or (is_alone and _has_subject_at(first, end)):
                for second in group:
                    differs = first.head != second.head and not _is_vague(first, second)
                    if differs and (single or excludes(first.support, second.support)):
                        yield from ((first, second), (second, first))

    def _facts(self, atoms: dict[object, int], supposed: dict[Choice, Atom]) -> Iterator[str]:
        numbers = {instance: number for number, instance in enumerate(self.all)}
        for instance, number in numbers.items():
            yield f"head({number},{atoms[instance.head]})."
            yield from (f"needs({number},{atoms[atom]})." for atom in instance.body)
            yield from (f"unless({number},{atoms[atom]})." for atom in instance.exceptions)
            if _yields(instance):
                yield f"unless({number},{atoms[instance.head.opposite()]})."
            if is_shaky(instance):
                yield f"shaky({number})."
            if choice := instance.choice:
                yield f"case({number},{atoms[choice]},{atoms[instance.stated]})."
                yield from (f"option({atoms[choice]},{atoms[option]})." for option in choice)
            for rival in self.rivals.get(instance, ()):
                if not self.beats(instance, rival):
                    yield f"threatens({numbers[rival]},{number})."
                if self.beats(rival, instance):
                    yield f"beats({numbers[rival]},{number})."
        yield from (f"suppose({atoms[c]},{atoms[option]})." for c, option in supposed.items())


def is_shaky(instance: Instance) -> bool:
    tallies = (premise for premise in instance.premises if isinstance(premise, Tallied))
    return instance.support.possible or any(tallied.disputed for tallied in tallies)


def _yields(instance: Instance) -> bool:
    """An unstated denial disputes nothing. It only holds while what it denies does not."""
    return instance.support.strength is Strength.LAST_RESORT


def _is_lookup(instance: Instance) -> bool:
    """A stored fact or a goal that only joins such facts, which leaves nothing to decide."""
    if not instance.premises:
        return not instance.support.cases and not instance.support.possible
    return is_internal(instance.head) and not instance.exceptions and not is_shaky(instance)


def _has_subject_at(instance: Instance, end: int) -> bool:
    """A book's sole author does not make it that author's sole book."""
    return instance.stated.args[0] == instance.head.args[end]


def _is_vague(*instances: Instance) -> bool:
    """Having "a dog" is no rival to having Rex, nor working "in" a place to working "at" one."""
    if instances[0].head.relation.endswith(f"_{WHERE}"):
        return len({i.stated.relation.rpartition("_")[2] for i in instances} & {*PLACES}) > 1
    return len({isinstance(i.head.args[1], Kind) for i in instances}) == 2


def _is_sole(denial: Instance, slice: Slice) -> bool:
    held = slice[denial.body[0]].values()
    return any(
        i.support.fact and i.support.fact.sole and _has_subject_at(i, denial.support.sole or 0)
        for i in held
    )


@cache
def _meaning() -> str:
    return Path(__file__).with_name("meaning.lp").read_text(encoding="utf-8")


def _consequences(facts: str, budget: Budget) -> str:
    import clingo

    control = clingo.Control(["--enum-mode=cautious", "--opt-mode=optN", "--models=0", "-Wnone"])
    control.add(_meaning() + facts)
    control.ground()
    found = [""]
    with control.solve(on_model=lambda model: found.append(str(model)), async_=True) as handle:
        if not handle.wait(budget.seconds_left()):
            handle.cancel()
            raise budget.out_of_time()
    return found[-1]
