"""Decides when a model gets a say, and what its reply is worth beside a proof."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import islice

from artifact_bank.artifacts import Artifact, ArtifactKind, Notation
from reasoner import models
from reasoner.english.mentions import asks_yes_or_no, content_words, covers
from reasoner.english.statements import allows_several, statement
from reasoner.logic.prover import NO
from reasoner.outcomes import Evidence, Question, Reason, Step, Via
from reasoner.proving import Hard
from reasoner.soft.beliefs import Believer, Taught
from reasoner.soft.conditions import Conditions
from reasoner.soft.exceptions import notes_on
from reasoner.soft.foreign import is_foreign
from reasoner.soft.gist import guess_from_gist
from reasoner.soft.guessing import Guesser
from reasoner.soft.passages import Passage, cited, context, matching
from reasoner.soft.proposals import may_answer
from reasoner.soft.reading import Reply, is_same
from reasoner.soft.support import support
from reasoner.soft.texts import Retrieved, Texts
from reasoner.soft.witnesses import Witnesses
from reasoner.soft.worth import evidence_of

_NOTES_READ = 3


class Weigher:
    def __init__(self, texts: Texts, taught: Taught, day: date) -> None:
        self._texts = texts
        self._knowledge = texts.knowledge
        self._witnesses = Witnesses(texts.knowledge, texts.settings, day)
        self._taught = taught

    def weigh(self, question: Question, hard: Hard) -> Evidence:
        evidence = hard.evidence
        if evidence.obstacle is None:
            return self._beside_proof(question, hard)
        if evidence.obstacle is not Reason.UNKNOWN or question.via is Via.PROOF:
            return evidence
        if joint := self._joint(question, hard):
            return joint
        found = self._without_proof(question, hard)
        advice = found.advice or (evidence.advice if found.obstacle is Reason.UNKNOWN else None)
        return replace(
            found,
            reading=evidence.reading,
            advice=advice,
            query=evidence.query,
            lacking=evidence.lacking,
            strange=evidence.strange,
            hope=found.hope and replace(found.hope, reading=evidence.reading),
        )

    def _joint(self, question: Question, hard: Hard, *, believing: bool = False) -> Evidence | None:
        """What follows once notes, and perhaps beliefs, meet the conditions that were missing."""
        found = Conditions(question, self._witnesses, believing=believing).prove(hard)
        if found is None:
            return None
        evidence = found.among(question.choices).evidence
        # If every rule for it fails on a belief, that is a better guess than one that ignores them.
        is_settled = evidence.obstacle is not Reason.UNKNOWN or (believing and evidence.values)
        return evidence if is_settled else None

    def _without_proof(self, question: Question, hard: Hard) -> Evidence:
        if not (question.choices or question.guess or question.via):
            found = self._from_notes(question, hard)
            if found.obstacle is not Reason.UNKNOWN:
                return found
            return guess_from_gist(hard, self._witnesses) or found
        with models.loading(self._texts.settings.model):
            retrieved = self._texts.retrieve(question)
            replies = self._texts.replies(question, retrieved)
        found = self._evidence(question, replies, retrieved)
        if found.obstacle is not Reason.UNKNOWN or not question.guess:
            return found
        guesser = Guesser(self._texts, self._witnesses, Believer(self._witnesses, self._taught))
        return self._joint(question, hard, believing=True) or guesser.guess(
            question, replies, retrieved
        )

    def _from_notes(self, question: Question, hard: Hard) -> Evidence:
        """Facts alone have had their say. To the model, the nearest would look like an answer."""
        evidence, kinds = hard.evidence, self._worth_reading(question, hard)
        retrieved = self._texts.retrieve(question) if kinds else Retrieved(())
        notes = {p.artifact.id for p in retrieved.shown if p.artifact.kind in kinds}
        if not notes:
            return evidence
        found = self._read(question, retrieved)
        if not hard.understood:
            notes |= {
                p.artifact.id for p in retrieved.shown if p.artifact.notation is Notation.ENGLISH
            }
        if found.obstacle is not Reason.UNKNOWN and (notes & {*found.cites} or min(notes) < 0):
            return found
        return replace(evidence, values=evidence.values or found.values)

    def _worth_reading(self, question: Question, hard: Hard) -> list[ArtifactKind]:
        """Checked before any model is loaded, so that a bank without notes abstains at once."""
        bank = self._knowledge.bank
        kinds = [ArtifactKind.NOTE] if bank.has(ArtifactKind.NOTE) else []
        is_novel = not hard.understood and asks_yes_or_no(question.text)
        if is_novel and any(matching(bank, content_words(question.text), ArtifactKind.RULE, 1)):
            kinds.append(ArtifactKind.RULE)
        return kinds

    def _read(self, question: Question, retrieved: Retrieved) -> Evidence:
        shown = retrieved.shown
        if not may_answer(question.text, shown) and not is_foreign(question, shown):
            return evidence_of(question, (), retrieved)
        with models.loading(self._texts.settings.model):
            return self._evidence(question, self._texts.replies(question, retrieved), retrieved)

    def _evidence(self, question: Question, replies: list[Reply], retrieved: Retrieved) -> Evidence:
        """A rejected belief is not even a guess."""
        kept = [
            reply
            for reply in replies
            if reply.support or not self._witnesses.rejection(statement(question.text, reply.value))
        ]
        return evidence_of(question, kept, retrieved)

    def _beside_proof(self, question: Question, hard: Hard) -> Evidence:
        """A model never overrides a proof, but a note may be an exception that was not read."""
        evidence, notes = (
            hard.evidence,
            dict([*notes_on(question, hard, self._knowledge).items()][:_NOTES_READ]),
        )
        if notes:
            ids = ", ".join(f"#{note.id}" for note in notes)
            advice = f"A note may bear on this ({ids}). Teach it in plainer words, or forget it."
            evidence = replace(evidence, advice=advice)
            if hard.by_absence:
                evidence = replace(evidence, obstacle=Reason.UNKNOWN, cites=())
        if question.via is not Via.PROOF:
            settle = self._filling if hard.by_absence else self._contesting
            with suppress(models.ModelUnavailable):
                return settle(question, replace(hard, evidence=evidence), self._passages(notes))
        return evidence

    def _filling(self, question: Question, hard: Hard, notes: Retrieved) -> Evidence:
        """What is false only for want of a proof gives way to a note."""
        if joint := self._joint(question, hard):
            return joint
        found = self._read(question, notes) if notes.shown else None
        if found and found.obstacle in (None, Reason.CONFLICT):
            return replace(found, reading=hard.evidence.reading)
        return guess_from_gist(hard, self._witnesses) or hard.evidence

    def _contesting(self, question: Question, hard: Hard, notes: Retrieved) -> Evidence:
        evidence = hard.evidence
        if joint := Conditions(question, self._witnesses).prove(hard):
            found = joint.among(question.choices).evidence
            is_more = not found.obstacle and {*found.values} > {*evidence.values}
            if is_more and found.confidence < self._texts.settings.cutoff:
                return evidence
            return found if is_more else _conflict(evidence, found)
        if not notes.shown:
            return evidence
        if evidence.values[1:] or allows_several(question.text):
            return self._denied(question, evidence, notes) or evidence
        found = self._read(question, notes)
        is_other = not found.obstacle and not is_same(question, *found.values, *evidence.values)
        return (
            _conflict(evidence, found)
            if is_other or found.obstacle is Reason.CONFLICT
            else evidence
        )

    def _denied(self, question: Question, evidence: Evidence, notes: Retrieved) -> Evidence | None:
        """Another value would only add to a list, so a note must deny one of those on it."""
        named = (v for v in evidence.values if covers(context(notes.shown), content_words(v)))
        for claim in (statement(question.text, value) for value in islice(named, _NOTES_READ)):
            if found := support(claim, NO, notes.shown, self._witnesses.model):
                return _conflict(
                    evidence, Evidence(cites=cited(found.step()), rationale=found.step())
                )
        return None

    def _passages(self, notes: dict[Artifact, list[Artifact]]) -> Retrieved:
        artifacts = dict.fromkeys(a for note, classes in notes.items() for a in (note, *classes))
        return Retrieved([Passage.of(artifact, self._knowledge.things) for artifact in artifacts])


def _conflict(proof: Evidence, noted: Evidence) -> Evidence:
    sides = tuple(filter(None, (proof.rationale, noted.rationale)))
    return replace(
        proof,
        obstacle=Reason.CONFLICT,
        cites=tuple(sorted({*proof.cites, *noted.cites})),
        rationale=Step("A note disagrees with the proof.", because=sides),
        advice=None,
    )
