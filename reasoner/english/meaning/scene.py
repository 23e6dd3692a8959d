"""What is in view while one parse is interpreted, and the dispatch on its labels."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from enum import Enum, auto
from typing import TypeVar

from artifact_bank.form import Fact
from artifact_bank.terms import Kind, Term, Value, Var
from reasoner.english.chart import Leaf, Tangled, Tree
from reasoner.english.meaning.formulas import Formula, Unreadable
from reasoner.english.meaning.referents import Referents
from reasoner.logic.knowledge import Knowledge

Body = Callable[[Term], Formula]
F = TypeVar("F", bound=Callable[..., Formula])


class Place(Enum):
    SUBJECT = auto()
    OBJECT = auto()
    OWNER = auto()
    """After "of" or before "'s" in an object, where "a team" must be a variable."""


@dataclass
class Gap:
    """The missing object of "what does it depend on" or "the team that Ana leads"."""

    term: Term
    noun: str = ""
    filled: bool = False
    absorbed: bool = False
    """Its noun became the relation, as in "how many children does Ana have"."""


@dataclass(frozen=True)
class Mood:
    """What the words before a predicate add to it."""

    modal: tuple[str, ...] = ()
    past: bool = False
    now: bool = False
    forbidding: bool = False
    """The subject is "no ...", so "must" forbids."""
    gap: Gap | None = None
    fronted: tuple[Tree, ...] = ()
    parts: tuple[tuple[str, Term], ...] = ()

    def after(self, *words: str) -> Mood:
        return replace(self, modal=self.modal + words)


class Readers(dict[str, Callable[..., Formula]]):
    def reads(self, *labels: str) -> Callable[[F], F]:
        def register(function: F) -> F:
            self.update(dict.fromkeys(labels, function))
            return function

        return register

    def __missing__(self, label: str) -> Callable[..., Formula]:
        raise Unreadable


SENTENCES, PREDICATES, PHRASES, DESCRIPTIONS = Readers(), Readers(), Readers(), Readers()


@dataclass
class Scene:
    knowledge: Knowledge
    referents: Referents
    words: list[str]
    today: date
    steps: Iterator[int]
    """The work that is left for this sentence. Lists within lists multiply it."""
    asking: bool = False
    finding: bool = False
    """A wh-question, in which "the services" means any of them and not all."""
    general: bool = False
    """A rule, in which "will" says nothing about time."""
    dated: bool = False
    """A period says when it holds, so "will" adds nothing."""
    correcting: bool = False
    """It says "actually", which is to say "now" of its main clauses."""
    conditional: bool = False
    strain: float = 0.0
    """Cost that only the meaning shows, added to that of the parse."""
    last_predicates: dict[bool, Tree] = field(default_factory=dict)
    last_owned: Tree | None = None
    """What "but Bo is not" and "than Bo's" leave out. True is for what followed "is"."""
    classes: dict[Term, Formula] = field(default_factory=dict)
    """What is said so far of each variable, which is what a superlative ranges over."""
    values: set[Term] = field(default_factory=set)
    """The variables that may stand for a number or a date."""

    def _spend(self) -> None:
        if next(self.steps, None) is None:
            raise Tangled

    def sentence(self, tree: Tree) -> Formula:
        return SENTENCES[tree.label](self, tree)

    def predicate(self, tree: Tree, subject: Term, mood: Mood | None = None) -> Formula:
        self._spend()
        with self.referents.speaking_of(subject):
            return PREDICATES[tree.label](self, tree, subject, mood or Mood())

    def phrase(self, tree: Tree, body: Body, place: Place = Place.OBJECT) -> Formula:
        """What a noun phrase makes of the rest of its clause."""
        self._spend()
        return PHRASES[tree.label](self, tree, body, place)

    def description(self, tree: Tree, term: Term) -> Formula:
        """That a term is one of the things that a noun phrase describes."""
        return DESCRIPTIONS.get(tree.label, DESCRIPTIONS["*"])(self, tree, term)

    def variable(self, tree: Tree | Leaf, mark: str = "") -> Var:
        """The same variable each time that these words are interpreted."""
        return self.referents.shared.get(tree.start) or Var(f"V{tree.start}_{tree.end}{mark}")

    def value(self, tree: Tree | Leaf, mark: str = "") -> Var:
        self.values.add(var := Var(f"N{tree.start}_{tree.end}{mark}"))
        return var

    def is_value(self, term: Term) -> bool:
        return term in self.values or not isinstance(term, str | Var | Kind)

    def arities(self, relation: str) -> set[int]:
        return {usage.arity for usage in self.knowledge.wordings.usages(relation, False)}

    def example(self, relation: str) -> Value | None:
        """One of a relation's stated values."""
        for artifact in self.knowledge.bank.facts(relation, limit=1):
            if isinstance(fact := artifact.reading, Fact) and len(fact.atom.args) == 2:
                return fact.atom.args[1]  # type: ignore[return-value]
        return None
