"""Finds where clashes may be, so that no survey has to solve the whole bank."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date

from artifact_bank.artifacts import Artifact
from artifact_bank.form import (
    AGE,
    Atom,
    Compare,
    Declaration,
    Fact,
    Link,
    Merger,
    Program,
    Rule,
    atoms_in,
    pattern,
    substituted,
    variables,
)
from artifact_bank.terms import Kind, Term, Var
from artifact_bank.vocabulary import Role, roles
from reasoner.logic.contests import is_rivalled
from reasoner.logic.inquiry import Inquiry
from reasoner.logic.instances import bound
from reasoner.logic.knowledge import STATING, Knowledge
from reasoner.logic.limits import Budget, LimitReached
from reasoner.logic.programs import NoAnswerSet
from reasoner.logic.slicer import Slicer
from reasoner.logic.supports import with_value
from reasoner.logic.wordings import parts_of

Shape = tuple[str, int, bool]


class Suspects:
    """`is_whole` stays true as long as no search had to be cut short."""

    def __init__(self, knowledge: Knowledge, budget: Budget, day: date) -> None:
        self._knowledge, self._budget, self._day = knowledge, budget, day
        self._leads: dict[Shape, bool] = {}
        self.is_whole = True

    def everywhere(self) -> list[Atom]:
        usages = (u for u in self._knowledge.wordings.usages("", True) if u.role in STATING)
        shapes = dict.fromkeys((usage.relation, usage.arity, usage.negated) for usage in usages)
        return [goal for shape in shapes for goal in self._of_relation(pattern(*shape))]

    def around(self, artifacts: Iterable[Artifact]) -> list[Atom]:
        """What some artifacts state or bear on, and all that the rules derive from that."""
        found = dict.fromkeys(atom for artifact in artifacts for atom in self._seeds(artifact))
        waiting = deque(found)
        try:
            while waiting:
                for head in self._following(waiting.popleft()):
                    if head not in found:
                        found[head] = None
                        waiting.append(head)
        except LimitReached:
            self.is_whole = False
        return [goal for atom in found for goal in self._rivals(atom)]

    def _rivals(self, atom: Atom) -> Iterator[Atom]:
        """An atom with all that it clashes with, which must be found even once it is gone."""
        for signed in atom, atom.opposite():
            if is_rivalled(signed, self._knowledge):
                yield from self._opened(signed)

    def _opened(self, atom: Atom) -> list[Atom]:
        ends = self._knowledge.rivalry(*atom.shape).ends
        # A value is hidden for questions that leave its other parts out, too.
        forms = dict.fromkeys([atom, replace(atom, qualifiers=())])
        return [with_value(form, end, Var("Any")) for form in forms for end in ends] or [*forms]

    def _seeds(self, artifact: Artifact) -> Iterator[Atom]:
        knowledge = self._knowledge
        match artifact.reading:
            case Fact():
                yield knowledge.things.atom_of(artifact)
            case Rule(heads, body) if any(map(self._leads_to_rivals, heads)):
                resolve = knowledge.things.resolve
                yield from self._heads(
                    Rule(substituted(heads, resolve), substituted(body, resolve))
                )
            case Merger(name):
                spellings = knowledge.things.spellings(knowledge.things.resolve(name))
                for ends in (spellings, None), (None, spellings):
                    yield from map(knowledge.things.atom_of, knowledge.bank.facts(None, *ends))
            case Declaration() | Link() | Program():
                for _, atom in roles(artifact.reading):
                    for arity in [len(atom.args)] if atom.args else (1, 2):
                        yield from self._with_consequences(pattern(atom.relation, arity))

    def _with_consequences(self, atom: Atom) -> Iterator[Atom]:
        yield from self._of_relation(atom)
        for rule in self._rules_using(atom):
            yield from self._heads(rule) if any(map(self._leads_to_rivals, rule.heads)) else ()

    def _of_relation(self, atom: Atom) -> Iterator[Atom]:
        """The things with several facts of a relation, and all that rules give it."""
        knowledge = self._knowledge
        if not is_rivalled(atom, knowledge):
            return
        if knowledge.wordings.plays(atom, Role.DEFINED) or not atom.args or atom.relation == AGE:
            yield atom
            return
        for wording, artifact in knowledge.mentioning(atom, Role.HEAD):
            assert isinstance(artifact.reading, Rule)
            yield from (h for h in self._heads(artifact.reading) if h.relation == wording.relation)
        if atom.negated:
            yield from map(knowledge.things.atom_of, knowledge.bank.denials(atom.relation))
        for end in knowledge.rivalry(atom.relation, len(atom.args), atom.negated).ends:
            yield from (bound([atom], {Var(f"V{end}"): t})[0] for t in self._crowded(atom, end))

    def _crowded(self, atom: Atom, end: int) -> Iterator[Term]:
        things, counts = self._knowledge.things, Counter[Term]()
        own, *_ = wordings = self._knowledge.wordings.of(atom)
        for wording in (w for w in wordings if own.parts[end] in w.parts[:2]):
            place = wording.parts.index(own.parts[end])
            for name, is_data, count in self._knowledge.bank.ends(wording.relation, place):
                counts[things.same(name) if is_data else things.resolve(name)] += count
        return (thing for thing, count in counts.items() if count > 1)

    def _following(self, atom: Atom) -> Iterator[Atom]:
        """The heads of the rules in whose conditions an atom, or a rival of it, may stand."""
        if not self._leads_to_rivals(atom):
            return
        self._budget.spend()
        knowledge = self._knowledge
        for changed in self._opened(atom):
            for signed in changed, changed.opposite():
                given = parts_of(signed, knowledge.wordings.of(signed)[0])
                for wording, artifact in knowledge.mentioning(signed, Role.BODY):
                    rule = artifact.reading
                    if isinstance(rule, Rule) and any(map(self._leads_to_rivals, rule.heads)):
                        for condition in atoms_in(rule.body):
                            if (condition.relation, len(condition.args)) == (
                                wording.relation,
                                len(wording.parts),
                            ):
                                yield from self._met(rule, parts_of(condition, wording), given)

    def _met(self, rule: Rule, needed: dict[str, Term], given: dict[str, Term]) -> Iterator[Atom]:
        binding = {
            term: value
            for part, term in needed.items()
            if isinstance(term, Var) and not isinstance(value := given.get(part, term), Var | Kind)
        }
        self._budget.seconds_left()
        return self._heads(Rule(bound(rule.heads, binding), bound(rule.body, binding)))

    def _heads(self, rule: Rule) -> Iterator[Atom]:
        """A rule's heads wherever its plain conditions may hold. Other variables stay open."""
        plain = [condition for condition in rule.body if isinstance(condition, Atom)]
        known = variables(*plain)
        if not (outputs := tuple(var for var in variables(*rule.heads) if var in known)):
            yield from rule.heads
            return
        tests = [c for c in rule.body if isinstance(c, Compare) and {*variables(c)} <= {*known}]
        slicer = Slicer(Inquiry(self._knowledge, self._budget.anew(), self._day), rivals=False)
        rows = slicer.want((*plain, *tests), outputs)
        try:
            slicer.run()
        except (LimitReached, NoAnswerSet):
            self.is_whole = False
        for row in rows:
            yield from bound(rule.heads, dict(zip(outputs, row.args, strict=True)))

    def _leads_to_rivals(self, atom: Atom) -> bool:
        """Whether its relation, or one that rules derive from it, can be in a clash."""
        if (start := atom.shape) not in self._leads:
            seen = [start]
            for shape in seen:
                if self._leads.get(shape) or any(self._rivals(pattern(*shape))):
                    self._leads[start] = True
                    break
                heads = (h for rule in self._rules_using(pattern(*shape)) for h in rule.heads)
                seen += {s: None for s in (head.shape for head in heads) if s not in seen}
            else:
                self._leads |= dict.fromkeys(seen, False)
        return self._leads[start]

    def _rules_using(self, atom: Atom) -> Iterator[Rule]:
        for signed in atom, atom.opposite():
            for _, artifact in self._knowledge.mentioning(signed, Role.BODY):
                if isinstance(artifact.reading, Rule):
                    yield artifact.reading
