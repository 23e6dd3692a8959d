"""Finds the notes that may hold an exception to a proof, which the grammar could not read."""

from artifact_bank.artifacts import Artifact, ArtifactKind
from artifact_bank.form import Atom, Fact
from artifact_bank.terms import Kind
from reasoner.english.mentions import content_words, covers, proper_words
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.supports import FREE
from reasoner.outcomes import Question
from reasoner.proving import Hard
from reasoner.soft.passages import matching

_NOTES_CHECKED = 50


def is_beyond_notes(question: Question, hard: Hard, knowledge: Knowledge) -> bool:
    """Whether there is a proof with which no note so much as shares a word."""
    if hard.evidence.obstacle:
        return False
    if not knowledge.bank.has(ArtifactKind.NOTE):
        return True
    relations = dict.fromkeys(atom.relation for atom in (*hard.claims, *hard.searched))
    said = content_words(" ".join([question.text, *relations]))
    return not hard.by_absence and not any(matching(knowledge.bank, said, ArtifactKind.NOTE, 1))


def notes_on(
    question: Question, hard: Hard, knowledge: Knowledge
) -> dict[Artifact, list[Artifact]]:
    """The notes that share a claim's relation and its subject, or that name nobody else.

    Each comes with the facts that put the subject in a class that the note speaks of.
    """
    bank, found = knowledge.bank, {}
    for claim in hard.claims if bank.has(ArtifactKind.NOTE) else ():
        kinds = (str(term) for term in claim.terms[1:] if isinstance(term, Kind))
        topic = content_words(" ".join([claim.relation, *kinds]))
        # A bare "in" or "has" leaves the question's first words to say what the matter is.
        topic = topic or content_words(question.text)[:2]
        is_named = bool(claim.args) and claim.args[0] is not FREE
        subject = content_words(knowledge.things.called(claim.args[0])) if is_named else []
        for note in matching(bank, topic and topic + subject, ArtifactKind.NOTE, _NOTES_CHECKED):
            if not covers(text := note.text or "", topic):
                continue
            is_open = hard.by_absence and (not proper_words(text) or claim.args[:1] == (FREE,))
            classes = [a for a in _classes_in(text, claim, knowledge) if a.holds_on(question.on)]
            is_same_matter = covers(text, content_words(question.text))
            if is_open or classes or is_same_matter or (subject and covers(text, subject)):
                found[note] = classes
    return found


def _classes_in(text: str, claim: Atom, knowledge: Knowledge) -> list[Artifact]:
    if proper_words(text) or not claim.args or not isinstance(claim.args[0], str):
        return []
    return [
        artifact
        for artifact in knowledge.bank.facts(None, knowledge.things.spellings(claim.args[0]))
        if isinstance(fact := artifact.reading, Fact)
        and len(fact.atom.args) == 1
        and covers(text, content_words(fact.atom.relation))
    ]
