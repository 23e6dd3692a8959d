"""Decides when the model gets a say, and what its reply is worth beside a proof."""

from dataclasses import dataclass, replace

from artifact_bank.artifacts import Artifact, ArtifactKind
from artifact_bank.form import Atom, Fact
from artifact_bank.terms import Kind
from reasoner import models
from reasoner.english.mentions import asks_yes_or_no, content_words, covers, proper_words
from reasoner.logic.contests import contest
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget
from reasoner.logic.supports import FREE
from reasoner.outcomes import Basis, Evidence, Question, Reason, Step, Via
from reasoner.proving import Hard
from reasoner.settings import Settings
from reasoner.soft.reading import Reply, read
from reasoner.soft.retrieval import Passage, Retriever

_PASSAGES = 3
_PASSAGES_ON_REQUEST = 6
_RELEVANT = 0.35
_NOTES_CHECKED = 50


@dataclass(frozen=True)
class Weigher:
    retriever: Retriever
    knowledge: Knowledge
    settings: Settings

    def weigh(self, question: Question, hard: Hard) -> Evidence:
        evidence = hard.evidence
        if evidence.obstacle is None and hard.claims and (notes := self._notes_on(hard)):
            return self._against(question, hard, notes)
        settled = (
            evidence.obstacle not in (Reason.UNKNOWN, Reason.UNSURE)
            and evidence.confidence >= self.settings.threshold
        )
        if settled or evidence.obstacle in (Reason.CONFLICT, Reason.AMBIGUOUS, Reason.LIMIT):
            return evidence
        if question.via is Via.PROOF or not self._may_help(question, hard):
            return evidence
        passages = self._passages(question, hard)
        if not (passages or question.choices or question.guess or question.via):
            return evidence
        found = self._evidence(question, passages)
        keeps_proof = (
            found.obstacle and (hard.understood or evidence.values) and not question.choices
        )
        return (
            replace(evidence, values=evidence.values or found.values)
            if keeps_proof
            else replace(found, reading=found.reading or evidence.reading)
        )

    def _may_help(self, question: Question, hard: Hard) -> bool:
        """Checked before any model is loaded, so that a bank of facts and rules says no at once."""
        bank = self.knowledge.bank
        if (
            question.choices
            or question.guess
            or question.via is Via.MODEL
            or bank.has(ArtifactKind.NOTE)
        ):
            return True
        return not hard.understood and bool(bank.matching(content_words(question.text), None, 1))

    def _passages(self, question: Question, hard: Hard) -> list[Passage]:
        query = " ".join((question.text, *question.choices))
        found = self.retriever.retrieve(query, self.knowledge, self.settings.encoder)
        count = (
            _PASSAGES_ON_REQUEST
            if question.via is Via.MODEL and not question.choices
            else _PASSAGES
        )
        budget = Budget(self.settings.time_limit, self.settings.memory_limit)
        passages: dict[str, Passage] = {}
        for passage in found:
            is_edge = passage.artifact.text is None
            if (
                len(passages) < count
                and (passage.score >= _RELEVANT or question.via or question.choices)
                and (question.via or question.choices or not is_edge)
                and not contest(passage.artifact, self.knowledge, budget, question.on).lost
            ):
                passages.setdefault(passage.text, passage)
        kept = list(passages.values())
        is_open = question.via or question.choices or not hard.understood
        return kept if is_open or any(p.artifact.kind is ArtifactKind.NOTE for p in kept) else []

    def _evidence(self, question: Question, passages: list[Passage]) -> Evidence:
        model = models.language_model(self.settings.model)
        reply = read(model, question.text, question.choices, passages)
        relevant = any(passage.score >= _RELEVANT for passage in reply.support) or (
            reply.support and question.via
        )
        if reply.value is None and question.guess:
            reply = read(model, question.text, (), ())
        values = () if reply.value is None else (reply.value,)
        support = reply.support if relevant else ()
        return Evidence(
            values=values,
            confidence=reply.confidence if support or question.guess else 0.0,
            basis=Basis.TEXT if support else Basis.MODEL if values else None,
            cites=tuple(passage.artifact.id for passage in support if passage.artifact.id > 0),
            rationale=_rationale(replace(reply, support=support), passages),
            obstacle=None if support or (question.guess and values) else Reason.UNKNOWN,
        )

    def _notes_on(self, hard: Hard) -> list[Artifact]:
        """The notes that share a claim's relation and its subject, or that name nobody else."""
        bank = self.knowledge.bank
        if not bank.has(ArtifactKind.NOTE):
            return []
        found: dict[int, Artifact] = {}
        for claim in hard.claims:
            kinds = (str(term) for term in claim.terms[1:] if isinstance(term, Kind))
            topic = content_words(" ".join([claim.relation, *kinds]))
            subject = (
                content_words(self.knowledge.things.called(claim.args[0]))
                if claim.args and claim.args[0] is not FREE
                else []
            )
            ids = bank.matching(topic + subject, ArtifactKind.NOTE, _NOTES_CHECKED) if topic else []
            for note in filter(None, (bank.get(id) for id in ids if id not in bank.without)):
                text = note.text or ""
                is_open = hard.by_absence and (not proper_words(text) or claim.args[:1] == (FREE,))
                if covers(text, topic) and (
                    is_open
                    or (subject and covers(text, subject))
                    or self._is_about_class(text, claim)
                ):
                    found[note.id] = note
        return list(found.values())

    def _is_about_class(self, text: str, claim: Atom) -> bool:
        if proper_words(text) or not claim.args or not isinstance(claim.args[0], str):
            return False
        facts = self.knowledge.bank.facts(None, self.knowledge.things.spellings(claim.args[0]))
        atoms = (fact.reading.atom for fact in facts if isinstance(fact.reading, Fact))
        return any(
            covers(text, content_words(atom.relation)) for atom in atoms if len(atom.args) == 1
        )

    def _against(self, question: Question, hard: Hard, notes: list[Artifact]) -> Evidence:
        """The model never overrides a proof, but a note may be an exception that was not read."""
        evidence, passages = (
            hard.evidence,
            [Passage(note, note.text or "", 1.0) for note in notes[:_PASSAGES]],
        )
        ids = ", ".join(f"#{note.id}" for note in notes[:_PASSAGES])
        advice = (
            f"A note may bear on this ({ids}). Teach what it says in plainer words, or forget it."
        )
        if hard.by_absence:
            blocked = replace(evidence, obstacle=Reason.UNKNOWN, cites=(), advice=advice)
            found = blocked if question.via is Via.PROOF else self._evidence(question, passages)
            return blocked if found.obstacle else replace(found, reading=evidence.reading)
        if question.via is Via.PROOF or not asks_yes_or_no(question.text):
            return replace(evidence, advice=advice)
        try:
            found = self._evidence(replace(question, choices=(), guess=False), passages)
        except models.ModelUnavailable:
            return replace(evidence, advice=advice)
        if (
            found.obstacle
            or found.values == evidence.values
            or found.confidence < self.settings.threshold
        ):
            return evidence
        sides = tuple(filter(None, (evidence.rationale, found.rationale)))
        rationale = Step("A note disagrees with the proof.", because=sides)
        return replace(
            evidence,
            obstacle=Reason.CONFLICT,
            cites=evidence.cites + found.cites,
            rationale=rationale,
        )


def _rationale(reply: Reply, passages: list[Passage]) -> Step:
    steps = tuple(
        Step(
            p.text,
            p.artifact.id if p.artifact.id > 0 else None,
            role=None if p in reply.support else "retrieved",
        )
        for p in sorted(passages, key=lambda passage: passage not in reply.support)
    )
    if reply.value is None:
        return Step("The model found no answer in what was retrieved.", because=steps)
    source = "read this as" if reply.support else "guessed, without support in the bank:"
    return Step(f'The model {source} "{reply.value}".', because=steps)
