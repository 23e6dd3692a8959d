"""Finds all that names one thing, in force or not, and nothing that names only another."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from artifact_bank.artifacts import Artifact, Notation, State
from artifact_bank.form import Fact, Trust
from artifact_bank.terms import fold, plain
from artifact_bank.vocabulary import names_in
from reasoner.erasing.spotting import Spotter, parts_of, texts_in
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.things import NAMING
from reasoner.teaching.revising import the_thing

_SHORTEST_KEY = 3


@dataclass(frozen=True)
class Finds:
    """`doubtful` are live texts that may mean it: by a part of its name, or by a shared one."""

    sure: list[Artifact]
    doubtful: list[Artifact]
    others: list[str]
    """Other things, whose names hold its name."""


class Subject:
    def __init__(self, name: str, knowledge: Knowledge) -> None:
        self._knowledge, self._history = knowledge, knowledge.bank.history
        things = knowledge.things
        self.thing = the_thing(name, knowledge) if things.meanings(name) else None
        self._keys = {str(key) for key in things.spellings(self.thing)} if self.thing else {name}
        own = (
            [*things.keys(self.thing), *things.labels(self.thing)]
            if self.thing
            else self._former(name)
        )
        names = [n for n in dict.fromkeys(own) if not _is_bare_key(n)] or [name] * (not self.thing)
        shared = [n for n in names if any(thing != self.thing for thing in things.meanings(n))]
        self.name = things.called(self.thing) if self.thing else name
        self._keys -= set(shared)
        self.own = Spotter(n for n in names if n not in shared)
        """The names that mean it alone."""
        self.any = Spotter([*names, *(part for n in names for part in parts_of(n))])

    @cached_property
    def finds(self) -> Finds:
        held = {a.id: a for clue in self.any.clues for a in self._history.holding(clue)}
        # A row that was forgotten earlier is known only by the label that was forgotten with it.
        former = {key for artifact in held.values() if (key := self._labelled(artifact))}
        states = self._history.states(
            at := {a.id: a for a in self._history.at(self._keys | former)}
        )
        rows = [a for id, a in at.items() if states[id] is not State.LIVE or self._has_key(a)]
        others = [name for name in dict.fromkeys(_terms(held.values())) if self._is_other(name)]
        mask = Spotter(name for name in others if not self.own.is_all_of(name))
        named = [a for a in held.values() if self._is_named(a, others, mask)]
        sure = {artifact.id: artifact for artifact in (*rows, *named)}
        doubtful = [a for a in held.values() if a.id not in sure and self._may_be_named(a, mask)]
        holding = [name for name in others if self.own.is_in(name)]
        return Finds([sure[id] for id in sorted(sure)], doubtful, holding)

    def is_named_in(self, text: str) -> bool:
        """Whether a text may mean it, which is reason enough to drop a logged question."""
        return self.any.is_in(text)

    def _former(self, name: str) -> list[str]:
        """A key that is no longer in use, with the last labels that it had."""
        naming = [a for a in self._history.at([name]) if _naming(a) and _naming(a)[0] == name]
        return [name, *(_naming(a)[1] for a in naming if a.origin == naming[-1].origin)]

    def _labelled(self, artifact: Artifact) -> str | None:
        pair = _naming(artifact)
        return pair[0] if pair and self.own.is_all_of(pair[1]) else None

    def _has_key(self, artifact: Artifact) -> bool:
        return not self._keys.isdisjoint(names_in(artifact.reading))

    def _is_other(self, name: str) -> bool:
        """Whether it is the name of another thing, and not some words that mention this one."""
        meanings = self._knowledge.things.meanings(name)
        if not meanings or self.thing in meanings or not self.any.is_in(name.title()):
            return False
        is_proper = all(word[0].isupper() or word[0].isdigit() for word in name.split())
        is_subject = any(self._knowledge.bank.facts(None, [name], limit=1))
        if not self.own.is_in(name) or self.own.is_all_of(name):
            return is_proper or self.own.is_all_of(name)
        # "Ana Reyes" is not Ana, but a cell that reads "Ask Dev Amari" does name him.
        is_longer_name = is_proper and "'" not in name and (is_subject or self.name.isalpha())
        return is_longer_name or (is_subject and " " not in name)

    def _is_named(self, artifact: Artifact, others: list[str], mask: Spotter) -> bool:
        if isinstance(artifact.reading, Trust):
            return self.own.is_all_of(artifact.reading.name)
        terms = names_in(artifact.reading)
        if any(self.own.is_all_of(term) and term not in others for term in terms):
            return True
        if any(self.own.is_all_of(term) for term in terms):
            return False
        texts = (artifact.text or "", *texts_in(artifact.reading))
        return any(self.own.is_alone_in(mask.without(text)) for text in texts)

    def _may_be_named(self, artifact: Artifact, mask: Spotter) -> bool:
        if artifact.notation is Notation.DATA or not self._knowledge.bank.get(artifact.id):
            return False
        return self.any.is_in(mask.without(artifact.text or ""))


def _terms(artifacts: Iterable[Artifact]) -> Iterable[str]:
    return (name for artifact in artifacts for name in names_in(artifact.reading))


def _naming(artifact: Artifact) -> tuple[str, ...]:
    """The key and the label, if it is a file's fact that names a thing."""
    fact = artifact.reading
    is_naming = (
        isinstance(fact, Fact)
        and artifact.notation is Notation.DATA
        and fact.atom.relation in NAMING
    )
    return tuple(map(plain, fact.atom.args)) if is_naming and len(fact.atom.args) == 2 else ()  # type: ignore[union-attr]


def _is_bare_key(name: str) -> bool:
    """In a sentence, "4" or "B" would seldom mean the row with that key."""
    is_short = len(name) < _SHORTEST_KEY and name.isascii() and name.upper() == name
    return is_short or not any(map(str.isalpha, fold(name).partition(" (")[0]))
