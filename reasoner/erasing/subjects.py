"""Finds all that names one thing, in force or not, and nothing that names only another."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from artifact_bank.artifacts import Artifact, Notation, State
from artifact_bank.errors import ReasonerError
from artifact_bank.form import Fact
from artifact_bank.readings import Trust
from artifact_bank.terms import plain
from artifact_bank.vocabulary import names_in
from reasoner.erasing.spotting import Spotter, parts_of, texts_in
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.things import NAMING
from reasoner.teaching.revising import the_thing

_SHORTEST_KEY = 3
_BLANK_NODE = "<_:"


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
        self.thing = the_thing(name, knowledge) if things.meanings(name) else self._respelled(name)
        self.name = things.called(self.thing) if self.thing else name
        given = (
            [*things.keys(self.thing), *things.labels(self.thing)]
            if self.thing
            else self._former(name)
        )
        shared = [n for n in given if any(thing != self.thing for thing in things.meanings(n))]
        self.keys = {*map(str, things.spellings(self.thing or name))} - {*shared}
        names = [n for n in dict.fromkeys(given) if not _is_bare_key(n)] or [name] * (
            not self.thing
        )
        self.names = Spotter(names)
        self.own = Spotter(n for n in names if n not in shared)
        """The names that mean it alone."""
        parts = (part for each in names for part in parts_of(each))
        self.any = Spotter(
            [*names, *parts, *(key for key in given if key[1:] and key[0].isalpha())]
        )

    @cached_property
    def finds(self) -> Finds:
        held = [a for a in self._history.holding(self.any.clues) if self.any.may_be_in(_content(a))]
        # A row that was forgotten earlier is known only by the label that was forgotten with it.
        former = {pair[0] for a in held if (pair := _naming(a)) and self.own.is_all_of(pair[1])}
        others = [name for name in dict.fromkeys(_terms(held)) if self._is_other(name)]
        mask = Spotter(name for name in others if not self.own.is_all_of(name))
        named = [artifact for artifact in held if self._is_named(artifact, others, mask)]
        sure = {artifact.id: artifact for artifact in (*self._rows(former), *named)}
        doubtful = [a for a in held if a.id not in sure and self._may_be_named(a, others, mask)]
        holding = [name for name in others if self.own.is_in(name)]
        return Finds([sure[id] for id in sorted(sure)], doubtful, holding)

    def is_owner(self, name: str) -> bool:
        """Whether the name of an author, a source or a file is its name, or holds it."""
        return self.own.is_all_of(name) or self.own.is_surely_in(name)

    def _respelled(self, name: str) -> str | None:
        """The thing whose name differs only in its order, its accents or how it is joined up."""
        spotter, meanings = Spotter([name]), self._knowledge.things.meanings
        alike = (t for t in _terms(self._history.holding(spotter.clues)) if _is_variant(t, spotter))
        found = {thing: term for term in alike for thing in meanings(term)}
        if len(rows := [thing for thing in found if self._is_row(thing)]) > 1:
            options = " or ".join(f"{found[thing]} ({thing})" for thing in rows)
            raise ReasonerError(f'Which "{name}" is meant: {options}? Give its key instead.')
        return next(iter(rows or found), None)

    def _former(self, name: str) -> list[str]:
        """A key that is no longer in use, with the last labels that it had."""
        naming = [a for a in self._history.at([name]) if _naming(a)[:1] == (name,)]
        return [name, *(_naming(a)[1] for a in naming if a.origin == naming[-1].origin)]

    def _rows(self, former: set[str]) -> list[Artifact]:
        """The facts at its keys, and at the nameless nodes that belong to it."""
        found = list(self._history.at(self.keys | former))
        states = self._history.states(artifact.id for artifact in found)
        rows = [
            a for a in found if states[a.id] is not State.LIVE or self.keys & {*names_in(a.reading)}
        ]
        owners = self.keys | former
        for artifact in rows:
            [owner, *values] = names_in(artifact.reading) or [""]
            for node in (v for v in values if owner in owners and v.startswith(_BLANK_NODE)):
                own = [] if node in owners else list(self._history.at([node]))
                if all(names_in(a.reading)[0] in (node, *owners) for a in own):
                    owners.add(node)
                    rows += own
        return rows

    def _is_row(self, thing: str) -> bool:
        facts = self._knowledge.bank.facts(None, self._knowledge.things.keys(thing))
        return any(artifact.notation is Notation.DATA for artifact in facts)

    def _is_other(self, name: str) -> bool:
        """Whether it is the name of another thing, and not some words that mention this one."""
        meanings = self._knowledge.things.meanings(name)
        if not meanings or self.thing in meanings or not self.any.is_in(name.title()):
            return False
        if self.own.is_all_of(name):
            are_rows = self.thing and self._is_row(self.thing) and self._is_row(meanings[0])
            return bool(are_rows) or not _is_variant(name, self.own)
        is_proper = all(word[0].isupper() or word[0].isdigit() for word in name.split())
        if not self.own.is_in(name):
            return is_proper
        # "Ana Reyes" is not Ana, but a cell that reads "Ask Dev Amari" does name him.
        is_subject = any(self._knowledge.bank.facts(None, [name], limit=1))
        is_longer_name = is_proper and "'" not in name and is_subject
        return is_longer_name or (is_subject and " " not in name and " " not in self.name)

    def _is_named(self, artifact: Artifact, others: list[str], mask: Spotter) -> bool:
        if isinstance(artifact.reading, Trust):
            return self.is_owner(artifact.reading.name)
        if whole := [term for term in names_in(artifact.reading) if self.own.is_all_of(term)]:
            return any(term not in others for term in whole)
        texts = (artifact.text or "", *texts_in(artifact.reading))
        return any(self.own.is_surely_in(mask.without(text)) for text in texts)

    def _may_be_named(self, artifact: Artifact, others: list[str], mask: Spotter) -> bool:
        values = (name for name in names_in(artifact.reading)[1:] if name not in others)
        text = artifact.text or "" if artifact.text or _naming(artifact) else " | ".join(values)
        return bool(self._knowledge.bank.get(artifact.id)) and self.any.is_in(mask.without(text))


def _content(artifact: Artifact) -> str:
    return " | ".join([artifact.text or "", *texts_in(artifact.reading)])


def _terms(artifacts: Iterable[Artifact]) -> Iterable[str]:
    return (name for artifact in artifacts for name in names_in(artifact.reading))


def _is_variant(term: str, name: Spotter) -> bool:
    """ "dev.amari" is Dev Amari, but db-7 is not db7, nor Polish polish."""
    is_plain = not any(map(str.isdigit, term)) and not (
        term.isalpha() and term.isascii() and term[1:].islower()
    )
    return is_plain and name.is_all_of(term)


def _naming(artifact: Artifact) -> tuple[str, ...]:
    """The key and the label, if it is a file's fact that names a thing."""
    match artifact.reading:
        case Fact(atom) if artifact.notation is Notation.DATA and atom.relation in NAMING:
            return tuple(map(plain, atom.args)) if len(atom.args) == 2 else ()
    return ()


def _is_bare_key(name: str) -> bool:
    """In a sentence, "4" or "A1" would seldom mean the row with that key."""
    is_short = len(name) < _SHORTEST_KEY and name.isascii() and name.upper() == name
    return is_short or not any(map(str.isalpha, name.partition(" (")[0]))
