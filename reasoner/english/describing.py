"""Words a stored artifact."""

from artifact_bank.artifacts import Artifact, Notation
from artifact_bank.form import Fact
from reasoner.english.readback import read_back
from reasoner.logic.things import NAMING, SAME, Things


def reading_of(artifact: Artifact, things: Things) -> str | None:
    """What was understood, in English.

    A clingo rule is its own best wording, and a note has none.
    """
    reading = artifact.reading
    if reading is None:
        return None
    if isinstance(reading, Fact):
        return (
            read_back(reading)
            if reading.atom.relation in (*NAMING, SAME)
            else read_back(reading, things.called)
        )
    return (
        artifact.text if artifact.notation is Notation.CLINGO else read_back(reading, things.called)
    )


def text_of(artifact: Artifact, things: Things) -> str:
    """The artifact as it was written or, for a file's triple, as a sentence."""
    return artifact.text or reading_of(artifact, things) or ""
