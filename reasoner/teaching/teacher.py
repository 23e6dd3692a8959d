"""Makes one command's changes to the bank, and reports what they did."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date
from itertools import islice
from typing import TYPE_CHECKING

from artifact_bank.artifacts import ENGINE, Artifact, Draft, Origin, State, apart
from artifact_bank.errors import ReasonerError
from artifact_bank.form import Fact, Rule
from artifact_bank.readings import Reading
from artifact_bank.vocabulary import Role, roles
from artifact_bank.writer import Writer
from reasoner.answering import Answering, knowledge_of
from reasoner.english.readback import read_back
from reasoner.english.reader import Reader
from reasoner.graph.landing import Lander
from reasoner.logic.contests import outranking
from reasoner.logic.inquiry import Inquiry
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget, LimitReached
from reasoner.outcomes import Outcome, Question
from reasoner.progress import shown
from reasoner.settings import Settings
from reasoner.teaching.aftermath import Aftermath
from reasoner.teaching.changes import Change, Entry, entries, listing
from reasoner.teaching.endings import endings, survivors
from reasoner.teaching.hints import near_misses
from reasoner.teaching.lessons import Lesson, read_paragraph, replacing
from reasoner.teaching.standing import Standing

if TYPE_CHECKING:
    from reasoner.soft.retrieval import Retriever

_LISTS = {State.LIVE: "added", State.WAITING: "waiting", State.FORGOTTEN: "removed"}


class Teacher:
    def __init__(self, writer: Writer, retriever: Retriever, known: Knowledge | None = None):
        """`known` is what was learned of the bank as this command finds it."""
        self.writer = writer
        self.settings = Settings.parse(writer.snapshot().settings())
        self.today = date.today()
        self.knowledge = known or knowledge_of(writer.snapshot(), self.settings)
        self.aftermath = Aftermath(self.budget, self.today)
        self.standing = Standing(self)
        self._retriever = retriever

    @property
    def trust(self) -> int:
        """That of the person who makes the change."""
        return self.knowledge.bank.ranks.person(self.writer.author)

    def refresh(self) -> None:
        """Brings `knowledge` up to date with the changes so far."""
        self.knowledge = knowledge_of(self.writer.snapshot(), self.settings)

    def budget(self) -> Budget:
        return Budget.of(self.settings)

    def ask(self, question: Question) -> Outcome:
        return Answering(self.knowledge, self.settings, self._retriever).answer(question)

    @contextmanager
    def trying(self) -> Iterator[Teacher]:
        """Yields a teacher whose changes are all taken back."""
        with self.writer.trying():
            yield Teacher(self.writer, self._retriever)

    def configure(self, settings: Mapping[str, str | None]) -> None:
        self.writer.configure(settings)
        self.settings = Settings.parse(self.writer.snapshot().settings())
        self.refresh()
        self.knowledge.bank.log.trim(self.settings.log_limit)

    def arrive(self, ids: Sequence[int]) -> None:
        """Takes note of artifacts that the writer has just made live."""
        self.aftermath.arriving(ids)
        self.refresh()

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
                    self.arrive(links[-1:])
                marked = replacing(lesson, slots, self.today) if replaces else lesson
                taught += self._store(marked, source)
                reader.knowledge = self.knowledge
        linked = entries(filter(None, map(self.knowledge.bank.get, links)), self.knowledge.things)
        return replace(self._report(taught), links=linked)

    def teach_logic(self, drafts: Sequence[Draft], source: str | None, *, replaces: bool) -> Change:
        lesson = Lesson(tuple(replace(draft, line=None) for draft in drafts))
        marked = replacing(lesson, set(), self.today) if replaces else lesson
        return self.store([marked], source)

    def teach_constraints(self, texts: Sequence[str], source: str | None, weight: float) -> Change:
        from reasoner.teaching.constraints import constraints

        reader = Reader(self.knowledge, self.writer.author, self.today)
        lessons = (
            lesson for t in shown(texts, "Teaching") for lesson in constraints(t, weight, reader)
        )
        return self.store(lessons, source)

    def store(self, lessons: Iterable[Lesson], source: str | None) -> Change:
        return self._report([pair for lesson in lessons for pair in self._store(lesson, source)])

    def state(self, readings: Sequence[Reading]) -> Change:
        """Adds readings that came from a command and not from a sentence."""
        drafts = tuple(Draft(reading, read_back(reading)) for reading in readings)
        return self.store([Lesson(drafts)], None)

    def move(self, artifacts: Sequence[Artifact], state: State) -> Change:
        if not artifacts:
            return Change()
        if state is State.LIVE:
            self.writer.move(artifacts, state)
            self.arrive([artifact.id for artifact in artifacts])
            self.check_programs(artifacts)
            return listing(_LISTS[state], artifacts, self.knowledge.things)
        change = listing(_LISTS[state], artifacts, self.knowledge.things)
        self.aftermath.leaving(artifacts, self.knowledge)
        self.writer.move(artifacts, state)
        self.refresh()
        return change

    def forget(self, artifacts: Sequence[Artifact]) -> Change:
        return self.move(artifacts, State.FORGOTTEN)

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
        drafts = list(dict.fromkeys(lesson.drafts))
        fresh = [draft for draft in drafts if not self._is_in_force(draft, origin)]
        # A new list of values would hide the old copies of those that it repeats.
        renewed = {_slot(d) for d in fresh if isinstance(d.reading, Fact) and d.reading.displaces}
        fresh = [draft for draft in drafts if draft in fresh or _slot(draft) in renewed]
        if not fresh:
            return []
        if len(fresh) < len(set(lesson.drafts)):
            fresh = list(map(apart, fresh))
        fresh += [ending for draft in fresh for ending in endings(draft, self.knowledge)]
        self.arrive(ids := self.writer.add(fresh, source))
        return [(artifact, lesson) for artifact in filter(None, map(self.knowledge.bank.get, ids))]

    def _is_in_force(self, draft: Draft, origin: Origin) -> bool:
        """Whether the same person or source has said this already, and nothing newer hides it."""
        twins = [
            a for a in self._twins(draft) if a.origin.owner == origin.owner and not a.origin.path
        ]
        fact = draft.reading if isinstance(draft.reading, Fact) else None
        if twins and fact and fact.displaces:
            others = self._about_subject(fact)
            if any(other.id > twins[-1].id for other in others):
                return False
        return any(not self._is_superseded(twin, draft) for twin in twins)

    def _is_superseded(self, twin: Artifact, draft: Draft) -> bool:
        """Whether something that is newer, or that a change would outrank, stands against it."""
        told = draft.reading if isinstance(draft.reading, Fact | Rule) else None
        is_change = bool(told and told.changed_on and not told.period)
        if isinstance(told, Rule) and is_change:
            signed = told.heads[0], told.heads[0].opposite()
            rules = (a for atom in signed for _, a in self.knowledge.mentioning(atom, Role.HEAD))
            return any(rule.id > twin.id for rule in rules)
        winners = outranking(twin, self.knowledge, self.budget(), twin.nearest_day(self.today))
        return any(
            winner.id > twin.id or (is_change and winner.origin.trust == twin.origin.trust)
            for winner in winners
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
                and other.displaces >= fact.displaces
                and other.period == fact.period
                and other.adds >= fact.adds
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

    def _report(self, taught: list[tuple[Artifact, Lesson]]) -> Change:
        self.check_programs(artifact for artifact, _ in taught)
        added = []
        for artifact, lesson in taught:
            remarks = [lesson.remark] if lesson.remark else []
            remarks += near_misses(artifact.reading, self.knowledge, self.settings.encoder)
            remarks += survivors(artifact, self.knowledge)
            entry = Entry.of(artifact, self.knowledge.things)
            added.append(replace(entry, remarks=tuple(remarks), alternatives=lesson.alternatives))
        return Change(tuple(added))


def _slot(draft: Draft) -> object:
    fact = draft.reading
    return (fact.atom.shape, fact.atom.args[:1]) if isinstance(fact, Fact) else draft
