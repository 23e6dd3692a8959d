"""Decides when the model gets a say, and what its reply is worth beside a proof."""

from concurrent.futures import ThreadPoolExecutor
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
        if evidence.obstacle is None and (notes := self._notes_on(hard)):
            return self._against(question, hard, notes)
        if evidence.obstacle is not Reason.UNKNOWN or question.via is Via.PROOF:
            return evidence
        if question.choices or question.guess or question.via is Via.MODEL:
            # The model is sure to be needed, so it loads while the passages are retrieved.
            with ThreadPoolExecutor(1) as pool:
                loading = pool.submit(models.language_model, self.settings.model)
                passages = self._passages(question)
                loading.result()
            return replace(self._evidence(question, passages), reading=evidence.reading)
        kinds = self._worth_reading(question, hard)
        passages = [p for p in self._passages(question) if p.score >= _RELEVANT] if kinds else []
        if not any(passage.artifact.kind in kinds for passage in passages):
            return evidence
        found = self._evidence(question, passages)
        # Facts alone have had their say. To the model, the nearest one would look like an answer.
        used = (p.artifact for p in passages if p.artifact.id in found.cites or p.artifact.id < 0)
        if not found.obstacle and any(artifact.kind in kinds for artifact in used):
            return replace(found, reading=evidence.reading)
        return replace(evidence, values=evidence.values or found.values)

    def _worth_reading(self, question: Question, hard: Hard) -> list[ArtifactKind]:
        """Checked before any model is loaded, so that a bank without notes abstains at once."""
        bank = self.knowledge.bank
        kinds = [ArtifactKind.NOTE] if bank.has(ArtifactKind.NOTE) else []
        is_novel = not hard.understood and asks_yes_or_no(question.text)
        if is_novel and bank.matching(content_words(question.text), ArtifactKind.RULE, 1):
            kinds.append(ArtifactKind.RULE)
        return kinds

    def _passages(self, question: Question) -> list[Passage]:
        query = " ".join((question.text, *question.choices))
        found = self.retriever.retrieve(query, self.knowledge, self.settings.encoder)
        on_request = question.via is Via.MODEL and not question.choices
        budget = Budget.of(self.settings)
        passages: dict[str, Passage] = {}
        for passage in found:
            if len(passages) == (_PASSAGES_ON_REQUEST if on_request else _PASSAGES):
                break
            if not contest(passage.artifact, self.knowledge, budget, question.on).lost:
                passages.setdefault(passage.text, passage)
        return list(passages.values())

    def _evidence(self, question: Question, passages: list[Passage]) -> Evidence:
        model = models.language_model(self.settings.model)
        reply = read(model, question.text, question.choices, passages)
        if reply.value is None and question.guess:
            reply = read(model, question.text, (), ())
        if not question.via and all(passage.score < _RELEVANT for passage in reply.support):
            reply = replace(reply, support=())
        values = () if reply.value is None else (reply.value,)
        stands = bool(reply.support or (question.guess and values))
        return Evidence(
            values=values,
            confidence=reply.confidence * stands,
            basis=Basis.TEXT if reply.support else Basis.MODEL if values else None,
            cites=tuple(sorted(p.artifact.id for p in reply.support if p.artifact.id > 0)),
            rationale=_rationale(reply, passages),
            obstacle=None if stands else Reason.UNKNOWN,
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
