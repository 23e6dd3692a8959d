"""Tells which standing tests a change can touch, from what each looked at when it was asked.

A footprint is a set of keys, each perhaps limited to a relation. A key's first letter says what
makes it match.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from artifact_bank.artifacts import TOLD, Artifact
from artifact_bank.form import AGE, HAS, IS, Atom, Constraint, Fact, Link, Merger, Program, pattern
from artifact_bank.readings import Confirmation, Correction, Expert, Rejection, Trust
from artifact_bank.resources import name_fold
from artifact_bank.supposing import Supposed
from artifact_bank.track import Calibration
from artifact_bank.verdicts import Print
from artifact_bank.vocabulary import names_in, roles
from reasoner.english.mentions import content_words, mentions, roots, roots_in
from reasoner.english.periods import depends_on_the_day
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.supports import DIRECT, THING, is_internal
from reasoner.logic.things import NAMING, SAME
from reasoner.logic.watch import Watch
from reasoner.outcomes import Answered, Basis, Outcome, Question, Reason

_SOUGHT = "s"  # A fact with this name in it. Without a name, any fact of the relation.
_HELD = "h"  # A fact about this name, which may be a rival.
_RELATION = "r"  # A rule, a link or a declaration.
_WORD = "w"  # A note, or a name or a relation that is new to the bank, with this word.
_TEXT = "t"  # Any text with this word, for a question that the model read for.
_LEXICON = "l"  # A correction that teaches this word.
_SHAPE = "b"  # A correction that binds a shape with this word.
_USED = "u"  # The departure of this artifact.
DATED, ALWAYS = "d", "a"

_ANY = ""
_MOST_NAMES = 400
# What these find is stated in other relations.
_IDIOMS = (IS, HAS, AGE)


def footprint(
    question: Question, outcome: Outcome, watch: Watch, knowledge: Knowledge, *, is_pinned: bool
) -> set[Print]:
    """A test `is_pinned` if its own correction fixes its reading or its answer."""
    prints = {*_anchors(_SOUGHT, watch.sought), *_anchors(_HELD, watch.held)}
    prints |= {(_RELATION, relation) for _, relation in prints}
    prints |= {(_SOUGHT + name_fold(thing), _ANY) for thing in watch.around}
    asked = roots_in(" ".join([question.text, *question.choices]))
    sought = roots_in(" ".join({atom.relation for atom in watch.sought if not is_internal(atom)}))
    keys = [_WORD + word for word in asked | sought]
    is_firm = isinstance(outcome, Answered) and (
        outcome.is_parsed or outcome.basis is Basis.CORRECTION
    )
    named = [thing for mention in mentions(question.text, knowledge) for thing in mention.things]
    # Any new edge at a name may open another reading over the graph, and any new label a namesake.
    for relation in (*NAMING, SAME) if is_firm else (_ANY,):
        prints |= {(_SOUGHT + name_fold(thing), _shape(pattern(relation, 2))) for thing in named}
    if not is_pinned:
        keys += (kind + word for word in asked for kind in (_SHAPE, _LEXICON)[: 1 + (not is_firm)])
    if watch.is_read or outcome.basis in (Basis.TEXT, Basis.MODEL):
        keys += (_TEXT + word for word in asked)
    steps = outcome.rationale.walk() if outcome.rationale else ()
    keys += (f"{_USED}{step.artifact}" for step in steps if step.artifact)
    keys += [DATED] * (watch.is_dated or depends_on_the_day(question.text))
    keys += [ALWAYS] * (
        outcome.reason is Reason.LIMIT or any(a.relation == THING for a in watch.sought)
    )
    return prints | {(key, _ANY) for key in keys}


def _anchors(kind: str, atoms: Iterable[Atom]) -> Iterator[Print]:
    """A fact must have every name of what was sought, so one of them is key enough."""
    names: dict[str, set[str]] = defaultdict(set)
    for atom in atoms:
        atom = Atom(atom.relation.removesuffix(DIRECT), atom.args)
        own = [name_fold(term) for term in atom.args if isinstance(term, str)]
        if not is_internal(atom):
            names[_shape(atom)].update(own if kind == _HELD else own[:1] or [""])
    for relation, keys in names.items():
        for key in keys if len(keys) <= _MOST_NAMES else [""]:
            yield kind + key, relation


def _shape(atom: Atom) -> str:
    return _ANY if atom.relation in (_ANY, *_IDIOMS) else f"{len(atom.args)} {atom.relation}"


class Touching:
    def __init__(
        self, arrived: Sequence[Artifact], departed: Sequence[Artifact], knowledge: Knowledge
    ) -> None:
        self._arrived, self._departed = arrived, departed
        self._changed = [*arrived, *departed]
        self._bank, self._verdicts = knowledge.bank, knowledge.bank.verdicts
        # Wordings and names must be known for what has left, too.
        gone = (artifact.draft() for artifact in departed)
        self._knowledge = (
            knowledge.within(Supposed(knowledge.bank, gone)) if departed else knowledge
        )
        self._gained = Counter(atom.relation for a in arrived for _, atom in roles(a.reading))
        self._relations = cache(self._verdicts.relations)
        self._wordings = cache(self._find_wordings)

    def tests(self) -> set[int] | None:
        """None stands for all of them."""
        if any(
            isinstance(artifact.reading, Trust | Program | Merger | Calibration)
            for artifact in self._changed
        ):
            return None
        found = [self._verdicts.having(f"{_USED}{artifact.id}") for artifact in self._departed]
        found += (tests for artifact in self._changed for tests in self._by(artifact))
        is_idle = all(
            isinstance(artifact.reading, Confirmation | Constraint | Expert)
            for artifact in self._changed
        )
        return set().union(
            *found, *self._by_vocabulary(), () if is_idle else self._verdicts.having(ALWAYS)
        )

    def _by(self, artifact: Artifact) -> Iterator[set[int]]:
        reading = artifact.reading
        if artifact.kind in TOLD:
            yield self._any(_TEXT, artifact.text or "")
        if reading is None or isinstance(reading, Rejection):
            yield self._any(_WORD, artifact.text or "")
        elif isinstance(reading, Correction):
            yield from self._by_correction(reading)
        elif isinstance(reading, Fact):
            yield from self._by_fact(reading.atom)
        elif isinstance(reading, Link):
            for near, far in (reading.word, reading.meaning), (reading.meaning, reading.word):
                is_empty = self._is_empty(far, reading)
                yield set() if is_empty else self._at(_RELATION, near.relation, reading)
        elif not isinstance(reading, Constraint):
            for _, atom in roles(reading):
                yield self._at(_RELATION, atom.relation)

    def _by_fact(self, atom: Atom) -> Iterator[set[int]]:
        things = self._knowledge.things
        relation = _ANY if atom.relation in (HAS, *NAMING, SAME) else atom.relation
        for kind, terms in (_SOUGHT, atom.terms), (_HELD, atom.args[:1]):
            names = [term for term in terms if isinstance(term, str)]
            meant = (thing for name in names for thing in things.meanings(name))
            for name in dict.fromkeys(map(name_fold, (*names, *meant))):
                yield self._at(kind + name, relation)
            yield self._at(kind, atom.relation)

    def _by_correction(self, correction: Correction) -> Iterator[set[int]]:
        """It bears on its own question, on those with the same names, and on what it teaches."""
        names = " ".join(mention.text for mention in mentions(correction.question, self._knowledge))
        yield self._all(_WORD, names or correction.question)
        yield self._any(_LEXICON, " ".join(correction.words))
        if correction.overrides and not names:
            yield self._any(_LEXICON, correction.question)
        if correction.shape and correction.shape.binds:
            yield self._all(_SHAPE, correction.shape.words)

    def _by_vocabulary(self) -> Iterator[set[int]]:
        """A name or a relation that the bank gained or lost can change how a question is read."""
        gained = Counter(name for artifact in self._arrived for name in names_in(artifact.reading))
        for name in dict.fromkeys(name for a in self._changed for name in names_in(a.reading)):
            if self._bank.uses(name) == gained[name]:
                yield self._all(_WORD, name_fold(name))
                # "Order 88" is an order.
                yield self._at(_SOUGHT, name_fold(name).rpartition(" ")[0].replace(" ", "_") or "?")
        told = (artifact for artifact in self._changed if artifact.kind in TOLD)
        for relation in dict.fromkeys(a.relation for each in told for _, a in roles(each.reading)):
            if self._is_new(relation):
                yield self._all(_WORD, relation)

    def _is_new(self, relation: str) -> bool:
        """Whether no artifact but those of this change has it."""
        return sum(usage.uses for usage in self._bank.usages(relation)) == self._gained[relation]

    def _is_empty(self, side: Atom, link: Link) -> bool:
        """Whether a link brings nothing from one side but what this change says there."""
        shapes = (f"{arity} {side.relation}" for arity in (1, 2))
        return all(self._is_new(name) for shape in shapes for name in self._wordings(shape, link))

    def _at(self, key: str, relation: str, apart: Link | None = None) -> set[int]:
        """The tests with a key that is limited to no relation, or to some wording of this one."""
        limits = self._relations(key)
        fitting = (
            r for r in limits if _ANY in (r, relation) or relation in self._wordings(r, apart)
        )
        return self._verdicts.having(key, fitting) if limits else set()

    def _find_wordings(self, shape: str, apart: Link | None) -> set[str]:
        """Without those that one link gives, if it is set `apart`."""
        arity, _, relation = shape.partition(" ")
        signed = (pattern(relation, int(arity), negated) for negated in (False, True))
        wordings = (wording for atom in signed for wording in self._knowledge.wordings.of(atom))
        return {w.relation for w in wordings if all(link.reading != apart for link in w.links)}

    def _each(self, kind: str, text: str) -> list[set[int]]:
        return [
            set().union(*(self._verdicts.having(kind + root) for root in roots(word)))
            for word in dict.fromkeys(content_words(text))
        ]

    def _any(self, kind: str, text: str) -> set[int]:
        return set().union(*self._each(kind, text))

    def _all(self, kind: str, text: str) -> set[int]:
        return set.intersection(*self._each(kind, text) or [set()])
