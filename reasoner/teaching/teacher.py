"""Makes one command's changes to the bank, and reports what they did."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import islice

from artifact_bank.artifacts import Artifact, Draft, Origin, apart
from artifact_bank.errors import ReasonerError
from artifact_bank.form import Fact, Link, Rejection
from artifact_bank.snapshot import Snapshot
from artifact_bank.vocabulary import roles
from artifact_bank.writer import Writer
from reasoner.english.inflector import inflect
from reasoner.english.readback import read_back
from reasoner.english.reader import Reader
from reasoner.graph.landing import Lander
from reasoner.logic.contests import Contest, contest
from reasoner.logic.inquiry import Inquiry
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget, LimitReached
from reasoner.logic.supports import ENGINE
from reasoner.progress import shown
from reasoner.settings import Settings
from reasoner.teaching.changes import MOST_LISTED, Change, Entry, entries
from reasoner.teaching.hints import near_misses
from reasoner.teaching.lessons import Lesson, read_paragraph, replacing


def knowledge_of(snapshot: Snapshot, settings: Settings) -> Knowledge:
    return Knowledge(snapshot, inflect, closed=settings.world == "closed")


class Teacher:
    def __init__(self, writer: Writer, known: Knowledge | None = None) -> None:
        """`known` is what was learned of the bank as this command finds it."""
        self.writer = writer
        self.settings = Settings.parse(writer.snapshot().settings())
        self.today = date.today()
        self.knowledge = known or knowledge_of(writer.snapshot(), self.settings)

    def refresh(self) -> None:
        """Brings `knowledge` up to date with the changes so far."""
        self.knowledge = knowledge_of(self.writer.snapshot(), self.settings)

    def budget(self) -> Budget:
        return Budget.of(self.settings)

    def teach(
        self,
        texts: Sequence[str],
        source: str | None,
        *,
        replaces: bool = False,
        strict: bool = False,
    ) -> Change:
        from reasoner.teaching.restated import Restater

        reader = Reader(self.knowledge, self.writer.author, self.today)
        taught: list[tuple[Artifact, Lesson]] = []
        slots: set[tuple[object, ...]] = set()
        links: list[int] = []
        lander = Lander(self.settings, replaces=replaces)
        restater = Restater(self.settings, self._origin(source), self.today, lander)
        for text in shown(texts, "Teaching"):
            read = read_paragraph(text, reader, lander=lander)
            for lesson in (new for each in read for new in restater.lessons(each, self.knowledge)):
                if strict and lesson.is_note:
                    raise ReasonerError(
                        f'"{lesson.drafts[0].text}" would only be a note. {lesson.remark}'
                    )
                if lesson.link:
                    links += self.writer.add([Draft(lesson.link, read_back(lesson.link))], ENGINE)
                    self.refresh()
                taught += self._store(replacing(lesson, slots) if replaces else lesson, source)
                reader.knowledge = self.knowledge
        linked = entries(filter(None, map(self.knowledge.bank.get, links)), self.knowledge.things)
        return replace(self._report(taught), links=linked)

    def teach_logic(self, drafts: Sequence[Draft], source: str | None, *, replaces: bool) -> Change:
        lesson = Lesson(tuple(replace(draft, line=None) for draft in drafts))
        return self._report(self._store(replacing(lesson, set()) if replaces else lesson, source))

    def teach_constraints(self, texts: Sequence[str], source: str | None, weight: float) -> Change:
        from reasoner.teaching.constraints import constraints

        reader = Reader(self.knowledge, self.writer.author, self.today)
        lessons = (
            lesson for t in shown(texts, "Teaching") for lesson in constraints(t, weight, reader)
        )
        return self._report([pair for lesson in lessons for pair in self._store(lesson, source)])

    def reject(self, beliefs: Sequence[str]) -> Change:
        drafts = tuple(Draft(Rejection(text), read_back(Rejection(text))) for text in beliefs)
        return self._report(self._store(Lesson(drafts), None))

    def forget(self, artifacts: Sequence[Artifact]) -> Change:
        budget = self.budget()
        removed = entries(artifacts, self.knowledge.things, MOST_LISTED)
        hiding = [*artifacts[:MOST_LISTED], *self._linked(artifacts[:MOST_LISTED])]
        hidden = {a.id: a for gone in hiding for a in self._contest(gone, budget).hides}
        self.writer.remove(artifacts)
        self.refresh()
        back = (
            a
            for id, a in hidden.items()
            if self.knowledge.bank.get(id) and not self._contest(a, budget).lost
        )
        return Change(
            removed=removed,
            restored=entries(back, self.knowledge.things),
            counts={"removed": len(artifacts)},
        )

    def check_programs(self, artifacts: Iterable[Artifact | Draft]) -> None:
        """Refuses a change that leaves a clingo program without an answer set."""
        if self.knowledge.has_clingo:
            atoms = (atom for artifact in artifacts for _, atom in roles(artifact.reading))
            # A program that never ends is kept: it spoils only the questions that need it.
            with suppress(LimitReached):
                Inquiry(self.knowledge, self.budget(), self.today).check_programs(atoms)

    def _origin(self, source: str | None) -> Origin:
        return Origin(self.writer.author, "", source)

    def _store(self, lesson: Lesson, source: str | None) -> list[tuple[Artifact, Lesson]]:
        origin = self._origin(source)
        fresh = [
            draft for draft in dict.fromkeys(lesson.drafts) if not self._is_in_force(draft, origin)
        ]
        if not fresh:
            return []
        if len(fresh) < len(set(lesson.drafts)):
            fresh = list(map(apart, fresh))
        ids = self.writer.add(fresh, source)
        self.refresh()
        return [(artifact, lesson) for artifact in filter(None, map(self.knowledge.bank.get, ids))]

    def _is_in_force(self, draft: Draft, origin: Origin) -> bool:
        """Whether the same person or source has said this already, and nothing newer hides it."""
        twins = [
            a for a in self._twins(draft) if a.origin.owner == origin.owner and not a.origin.path
        ]
        if twins and isinstance(fact := draft.reading, Fact) and fact.replaces:
            return not any(other.id > twins[-1].id for other in self._about_subject(fact))
        return any(
            all(r.id < twin.id for r in self._contest(twin, self.budget()).lost) for twin in twins
        )

    def _twins(self, draft: Draft) -> list[Artifact]:
        """The artifacts with the same reading, whatever their wording."""
        bank, resolve = self.knowledge.bank, self.knowledge.things.resolve
        if isinstance(fact := draft.reading, Fact):
            return [
                artifact
                for artifact in self._about_subject(fact, fact.atom.relation)
                if isinstance(other := artifact.reading, Fact)
                and other.atom.mapped(resolve) == fact.atom.mapped(resolve)
                and other.sole >= fact.sole
                and other.replaces >= fact.replaces
            ]
        candidates = bank.with_text(draft.text or "")
        for role, atom in islice(roles(draft.reading), 1):
            candidates = bank.mentioning(atom.relation, role)
        return [artifact for artifact in candidates if artifact.reading == draft.reading]

    def _about_subject(self, fact: Fact, relation: str | None = None) -> list[Artifact]:
        things, atom = self.knowledge.things, fact.atom
        ends = [
            things.spellings(things.resolve(term)) for term in atom.args[: 2 if relation else 1]
        ]
        found = self.knowledge.bank.facts(relation if ends else atom.relation, *ends)
        return sorted(found, key=lambda artifact: artifact.id)

    def _linked(self, artifacts: Sequence[Artifact]) -> list[Artifact]:
        """The first lessons in the words that any of these links explain."""
        words = (a.reading.word.relation for a in artifacts if isinstance(a.reading, Link))
        return [a for word in words for a in self.knowledge.bank.facts(word, limit=MOST_LISTED)]

    def _contest(self, artifact: Artifact, budget: Budget) -> Contest:
        return contest(artifact, self.knowledge, budget, self.today)

    def _report(self, taught: list[tuple[Artifact, Lesson]]) -> Change:
        self.check_programs(artifact for artifact, _ in taught)
        things, budget = self.knowledge.things, self.budget()
        contests = [self._contest(artifact, budget) for artifact, _ in taught]
        added = []
        for (artifact, lesson), fared in zip(taught, contests, strict=True):
            remarks = [lesson.remark] if lesson.remark else []
            remarks += near_misses(artifact.reading, self.knowledge, self.settings.encoder)
            remarks += [f"It is outranked by #{rival.id}." for rival in fared.lost[:1]]
            added.append(
                replace(
                    Entry.of(artifact, things),
                    remarks=tuple(remarks),
                    alternatives=lesson.alternatives,
                )
            )
        hidden = {rival.id: rival for fared in contests for rival in fared.hides}
        ties = {rival.id: rival for fared in contests if not fared.lost for rival in fared.ties}
        return Change(
            tuple(added),
            hidden=entries(hidden.values(), things),
            conflicts=entries(ties.values(), things),
        )
