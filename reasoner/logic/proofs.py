"""Turns the instances that won into proofs."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain

from artifact_bank.artifacts import Artifact
from artifact_bank.form import IS, Absent, Atom, Compare
from reasoner.logic.instances import Instance, Premise, Proof, Standing, Tallied, Unless, steps_in
from reasoner.logic.limits import Budget
from reasoner.logic.ranking import why
from reasoner.logic.solver import Choice, Problem, is_shaky
from reasoner.logic.supports import DIRECT, Strength, is_internal

_DEEPEST = 40


class Solution:
    """A solved slice, which can say of any atom why it stands as it does."""

    def __init__(self, problem: Problem, budget: Budget, cases: dict[Choice, Atom] | None = None):
        self._problem = problem
        self._budget = budget
        self._cases = cases or {}
        self.verdict = problem.solve(budget, self._cases)
        self._proofs: dict[Atom, tuple[Proof, ...]] = {}
        self._open: set[Atom] = set()

    def is_sure(self, atom: Atom) -> bool:
        return atom in self.verdict.sure

    def is_torn(self, atom: Atom) -> bool:
        """Whether the atom is in conflict, and does not merely hold in some cases."""
        return atom in self.verdict.torn and not any(
            instance.support.possible for instance in self._ancestry(atom, self._standing)
        )

    def may_hold(self, atom: Atom) -> bool:
        return any(i not in self.verdict.falls for i in self._problem.instances.get(atom, ()))

    def claims(self) -> Iterator[Atom]:
        return (instance.stated for instance in self._problem.all if instance.support.artifact)

    def losses(self) -> Iterator[tuple[Artifact, list[Artifact]]]:
        """Each stated fact that is hidden, with the artifacts that hide it."""
        for instance, rivals in self._problem.rivals.items():
            if instance.support.fact and instance in self.verdict.falls:
                winners = [r.support.artifact for r in rivals if self._defeats(r, instance)]
                assert instance.support.artifact
                yield instance.support.artifact, [winner for winner in winners if winner]

    def ties(self) -> Iterator[tuple[Instance, Instance, tuple[Proof, ...]]]:
        """The grounds that clash with neither winning, and all that the two rest on.

        What is in doubt only because it follows from one of them is not listed.
        """
        problem, sides = self._problem, set[Artifact | None]()
        standing = {i: n for n, i in enumerate(filter(self._may_tie, problem.rivals))}
        pairs = [
            (a, b)
            for a in standing
            for b in dict.fromkeys(problem.rivals[a])
            if standing.get(b, -1) > standing[a]
        ]
        # Two facts that rule each other out put one another's grounds in doubt, so neither is firm.
        for first, second in sorted(pairs, key=lambda pair: not all(map(self._is_firm, pair))):
            both = (self._step(side, Standing.DISPUTED, ()) for side in (first, second))
            is_denial = first.head.negated != second.head.negated
            proofs = (
                *chain.from_iterable(both),
                *cited(() if is_denial else problem.declared(first.head)),
            )
            is_firm = self._is_firm(first) and self._is_firm(second)
            if is_firm or sides.isdisjoint(
                step.artifact for step in steps_in(proofs) if step.artifact
            ):
                sides.update((first.support.artifact, second.support.artifact))
                yield first, second, proofs

    def _may_tie(self, instance: Instance) -> bool:
        return (
            instance not in self.verdict.falls
            and instance.support.strength >= Strength.DEFAULT
            and not is_shaky(instance)
            and all(
                self.is_sure(atom) or self.is_torn(atom) for atom in (instance.head, *instance.body)
            )
        )

    def _is_firm(self, instance: Instance) -> bool:
        """Whether its conditions surely hold."""
        is_met = all(map(self.is_sure, instance.body))
        return is_met and not any(map(self.may_hold, instance.exceptions))

    def _defeats(self, rival: Instance, instance: Instance) -> bool:
        return rival not in self.verdict.idle and self._problem.beats(rival, instance)

    def proofs(self, atom: Atom) -> tuple[Proof, ...]:
        """Why an atom holds or may hold. The engine's own atoms give way to their premises."""
        if atom in self._open:
            return ()
        if atom not in self._proofs:
            self._open.add(atom)
            self._proofs[atom] = self._explain(atom)
            self._open.remove(atom)
        return self._proofs[atom]

    @cached_property
    def _winning(self) -> dict[Atom, Instance]:
        return _shortest(i for i in self._problem.all if i in self.verdict.wins)

    @cached_property
    def _standing(self) -> dict[Atom, Instance]:
        return _shortest(i for i in self._problem.all if i not in self.verdict.falls)

    def _explain(self, atom: Atom) -> tuple[Proof, ...]:
        if atom not in self._winning and self.is_sure(atom) and (choice := self._choice(atom)):
            return self._by_cases(atom, choice)
        chosen = self._winning if atom in self._winning else self._standing
        if atom not in chosen:
            return ()
        instance = chosen[atom]
        if len(self._open) > _DEEPEST or _chains(instance):
            return (self._flattened(instance, chosen),)
        return self._step(instance, self._standing_of(instance), self._contest(instance))

    def _step(
        self, instance: Instance, standing: Standing, more: Iterable[Proof]
    ) -> tuple[Proof, ...]:
        support = instance.support
        premises = [
            proof
            for premise in (instance.body if support.tacit else instance.premises)
            for proof in self._premise(premise)
        ]
        because = (*premises, *cited(support.also), *support.grounds, *more)
        unspoken = is_internal(instance.stated) or instance.stated.relation == IS or not because
        if unspoken and support.artifact is None:
            return because
        return (Proof(instance.stated, support.artifact, because, standing),)

    def _standing_of(self, instance: Instance) -> Standing:
        if instance.support.cases:
            return Standing.CASE
        if instance.support.possible:
            return Standing.POSSIBLE
        if instance.head in self.verdict.torn:
            return Standing.DISPUTED
        contraposed = instance.support.strength is Strength.CONTRAPOSITION
        return Standing.CONTRAPOSED if contraposed else Standing.HOLDS

    def _premise(self, premise: Premise) -> tuple[Proof, ...]:
        match premise:
            case Atom():
                return self.proofs(premise)
            case Compare():
                return (
                    () if premise.left == premise.right and premise.op == "=" else (Proof(premise),)
                )
            case Tallied(tally, value, proofs):
                return (Proof(tally, None, proofs, value=value),)
            case Unless(conditions, goal, grounds):
                doubts = self.proofs(goal) if self.may_hold(goal) else self._blockers(goal, set())
                return (Proof(Absent(conditions), None, (*cited(grounds), *doubts)),)

    def _contest(self, instance: Instance) -> Iterator[Proof]:
        """What stood against an instance: rivals that lost, tied, or were kept from applying."""
        for rival in self._problem.rivals.get(instance, ()):
            beaten = self._problem.beats(instance, rival)
            if rival.support.strength <= Strength.CONTRAPOSITION:
                continue
            if rival in self.verdict.idle:
                yield from () if beaten else self._obstacles(rival, set())
            elif beaten:
                loser, winner = rival.support, instance.support
                yield Proof(
                    rival.stated, loser.artifact, (), Standing.OUTRANKED, why=why(winner, loser)
                )
            elif rival.head not in self._open:
                yield from self._step(rival, Standing.DISPUTED, ())

    def _blockers(self, atom: Atom, seen: set[Atom]) -> Iterator[Proof]:
        """What keeps an atom from holding although there are grounds for it."""
        if atom not in seen and len(seen) < _DEEPEST * 4:
            seen.add(atom)
            for instance in self._problem.instances.get(atom, ()):
                yield from self._obstacles(instance, seen)

    def _obstacles(self, instance: Instance, seen: set[Atom]) -> Iterator[Proof]:
        exceptions = [goal for goal in instance.exceptions if self.is_sure(goal)]
        failed = [atom for atom in instance.body if not self.may_hold(atom)]
        if exceptions:
            because = self.proofs(exceptions[0])
        elif failed:
            because = tuple(self._blockers(failed[0], seen))
        else:
            rivals = self._problem.rivals.get(instance, ())
            winners = [rival for rival in rivals if self._defeats(rival, instance)]
            because = self._step(winners[0], Standing.HOLDS, ()) if winners else ()
        if instance.support.artifact is None:
            yield from because
        elif because:
            yield Proof(instance.stated, instance.support.artifact, because, Standing.BLOCKED)

    def blockers(self, atom: Atom) -> tuple[Proof, ...]:
        return tuple(self._blockers(atom, set()))

    def _flattened(self, top: Instance, chosen: dict[Atom, Instance]) -> Proof:
        """A long derivation as one step over the rules and facts that it used, in order."""
        rules: dict[int, Artifact] = {}
        steps: list[Proof] = []
        for instance in reversed(list(self._ancestry(top.head, chosen, long=not _chains(top)))):
            support = instance.support
            if instance is not top and not (
                instance.body and (_chains(instance) or not _chains(top))
            ):
                steps += self._step(instance, self._standing_of(instance), self._contest(instance))
                continue
            rules |= {a.id: a for a in (support.artifact, *support.also) if a}
            others = [p for p in instance.premises if isinstance(p, Unless | Tallied)]
            steps += [proof for premise in others for proof in self._premise(premise)]
            steps += self._contest(instance)
        rest = [rule for rule in rules.values() if rule is not top.support.artifact]
        return Proof(
            top.stated, top.support.artifact, (*steps, *cited(rest)), self._standing_of(top)
        )

    def _ancestry(
        self, atom: Atom, chosen: dict[Atom, Instance], long: bool = True
    ) -> Iterator[Instance]:
        """The instances that an atom rests on. Unless `long`, only through a chain's own links."""
        waiting, seen = [atom], {atom}
        while waiting:
            if instance := chosen.get(waiting.pop()):
                yield instance
                if long or _chains(instance):
                    fresh = [a for a in (*instance.body, *instance.exceptions) if a not in seen]
                    seen.update(fresh)
                    waiting += fresh

    def _choice(self, atom: Atom) -> Instance | None:
        """The nearest choice that bears on the atom and is still open."""
        waiting, seen = deque([atom]), {atom}
        while waiting:
            for instance in self._problem.instances.get(waiting.popleft(), ()):
                if instance in self.verdict.idle:
                    continue
                if instance.choice and instance.choice not in self._cases:
                    return instance
                rivals = [rival.head for rival in self._problem.rivals.get(instance, ())]
                fresh = [
                    a for a in (*instance.body, *instance.exceptions, *rivals) if a not in seen
                ]
                seen.update(fresh)
                waiting += fresh
        return None

    def _by_cases(self, atom: Atom, choice: Instance) -> tuple[Proof, ...]:
        because: list[Proof] = []
        for option in choice.choice:
            case = Solution(self._problem, self._budget, self._cases | {choice.choice: option})
            holds = self.may_hold(option) and case.is_sure(atom)
            because += case.proofs(atom) if holds else self._ruled_out(option, case)
        claim = None if is_internal(atom) else atom
        return (Proof(claim, None, tuple(because), Standing.EVERY_CASE),)

    def _ruled_out(self, option: Atom, case: "Solution") -> tuple[Proof, ...]:
        if self.is_sure(option.opposite()):
            return self.proofs(option.opposite())
        torn = [
            atom
            for atom in case._problem.instances
            if atom in case.verdict.torn - self.verdict.torn
        ]
        return (Proof(option, None, case.proofs(torn[0]) if torn else (), Standing.REFUTED),)


def cited(artifacts: Iterable[Artifact]) -> tuple[Proof, ...]:
    return tuple(Proof(None, artifact) for artifact in artifacts)


def _chains(instance: Instance) -> bool:
    return any(atom.relation.endswith(DIRECT) for atom in instance.body)


def _shortest(instances: Iterable[Instance]) -> dict[Atom, Instance]:
    """For each atom, an instance of least depth, so that no proof runs in a circle."""
    lacking: dict[Instance, int] = {}
    needed_by: dict[Atom, list[Instance]] = defaultdict(list)
    ready: list[Instance] = []
    for instance in instances:
        if not instance.premises or not (body := set(instance.body)):
            ready.append(instance)
            continue
        lacking[instance] = len(body)
        for atom in body:
            needed_by[atom].append(instance)
    ready.sort(key=_preference)
    chosen: dict[Atom, Instance] = {}
    for instance in ready:
        if chosen.setdefault(instance.head, instance) is instance:
            for later in needed_by.get(instance.head, ()):
                lacking[later] -= 1
                if not lacking[later]:
                    ready.append(later)
    return chosen


def _preference(instance: Instance) -> tuple[int, int, int]:
    artifact = instance.support.artifact
    return (
        -instance.support.strength,
        len(instance.support.also),
        -artifact.origin.trust if artifact else 0,
    )
