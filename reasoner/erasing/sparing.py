"""Keeps what others would lose along with a name: a shared row, and a rule with an exception."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from artifact_bank.artifacts import Artifact, Draft, Notation, Origin, State, apart
from artifact_bank.form import Absent, Compare, Condition, Fact, Rule, terms_in
from artifact_bank.terms import Term
from artifact_bank.vocabulary import names_in
from reasoner.english.readback import read_back
from reasoner.erasing.subjects import Subject
from reasoner.teaching.changes import Change, listing
from reasoner.teaching.teacher import Teacher

# A row without a key is known by the start of its first cells.
_IN_KEY = 30


class Sparing:
    def __init__(self, subject: Subject, found: Sequence[Artifact], teacher: Teacher) -> None:
        self._subject, self._teacher = subject, teacher
        self._things, bank = teacher.knowledge.things, teacher.knowledge.bank
        cells = [names_in(a.reading) for a in found if a.notation is Notation.DATA]
        naming = [
            (row, value)
            for row, *values in filter(None, cells)
            for value in values
            if self._is_it(value)
        ]
        referring = [(row, value) for row, value in naming if not self._is_it(row)]
        self._rows = self._new_keys(referring)
        self.referrers = [
            self._rows.get(row) or self._things.called(row) for row in dict(referring)
        ]
        """The things that refer to it, and keep their other facts."""
        self.artifacts = sorted({*found, *bank.history.at(self._rows)}, key=lambda a: a.id)
        """All that is to go."""
        states = bank.history.states(artifact.id for artifact in self.artifacts)
        kept = (a for a in self.artifacts if states[a.id] is not State.FORGOTTEN)
        self._copies = [(a, states[a.id], draft) for a in kept for draft in self._copy(a)]
        self.spared = {artifact.id for artifact, _, _ in self._copies}
        """Those that come back without the name."""

    def put_back(self) -> Change:
        groups: dict[tuple[Origin, State], list[Draft]] = defaultdict(list)
        for artifact, state, draft in self._copies:
            groups[artifact.origin, state].append(draft)
        teacher, change = self._teacher, Change()
        for (origin, state), drafts in groups.items():
            first = teacher.writer.next_id()
            teacher.writer.restore(origin, ((None, draft) for draft in drafts))
            teacher.arrive(ids := range(first, teacher.writer.next_id()))
            copies = [*filter(None, map(teacher.knowledge.bank.get, ids))]
            is_live = state is State.LIVE
            change += (
                listing("added", copies, teacher.knowledge.things)
                if is_live
                else teacher.move(copies, state)
            )
        return change

    def _copy(self, artifact: Artifact) -> Iterator[Draft]:
        reading = apart(artifact.draft()).reading
        if isinstance(reading, Fact) and not self._rows.keys().isdisjoint(reading.atom.terms):
            atom = reading.atom.mapped(lambda t: self._rows.get(t, t) if isinstance(t, str) else t)
            copy: Fact | Rule = replace(reading, atom=atom)
        elif isinstance(reading, Rule) and artifact.notation is Notation.ENGLISH:
            copy = replace(reading, body=tuple(c for c in reading.body if not self._excepts(c)))
        else:
            return
        if copy != reading and not any(map(self._mentions, names_in(copy))):
            yield replace(artifact.draft(), reading=copy, text=artifact.text and read_back(copy))

    def _excepts(self, condition: Condition) -> bool:
        if isinstance(condition, Absent) and len(condition.conditions) == 1:
            return any(map(self._is_it, terms_in(condition.conditions)))
        is_unlike = isinstance(condition, Compare) and condition.op == "!="
        return is_unlike and any(map(self._is_it, terms_in([condition])))

    def _new_keys(self, referring: Sequence[tuple[str, str]]) -> dict[str, str]:
        """A row whose key holds the name gets one that does not."""
        labels = [*self._things.labels(self._subject.thing)] if self._subject.thing else []
        keyed = dict.fromkeys(
            row
            for row, value in referring
            if row.endswith(")") and any(name[:_IN_KEY] in row for name in (value, *labels))
        )
        revision = self._teacher.writer.revision
        return {
            row: f"{row.partition(' (')[0]} (erased-{revision}-{n})"
            for n, row in enumerate(keyed, 1)
        }

    def _is_it(self, term: Term) -> bool:
        subject = self._subject
        return isinstance(term, str) and (term in subject.keys or subject.own.is_all_of(term))

    def _mentions(self, name: str) -> bool:
        return self._is_it(name) or self._subject.own.is_surely_in(name)
