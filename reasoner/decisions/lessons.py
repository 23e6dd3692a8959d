"""Teaches a task rules, and corrects its explanations."""

from collections.abc import Sequence

from artifact_bank.artifacts import Artifact, Draft
from artifact_bank.errors import ReasonerError
from artifact_bank.form import atoms_in
from artifact_bank.tasks import TaskRule
from artifact_bank.terms import fold
from reasoner.decisions.catalogue import Catalogue, task_called
from reasoner.decisions.clauses import ClauseReader
from reasoner.decisions.matching import Matcher, Unlike, alike
from reasoner.decisions.parsing import ROW
from reasoner.decisions.sentences import SentenceReader, Taught
from reasoner.english.readback import read_back
from reasoner.english.tokens import sentences
from reasoner.logic.knowledge import Knowledge
from reasoner.teaching.changes import Change
from reasoner.teaching.lessons import Lesson
from reasoner.teaching.teacher import Teacher

_COMPARED = 50


def teach(teacher: Teacher, name: str, texts: Sequence[str], source: str | None) -> Change:
    """Nothing becomes a note, since no decision would read one."""
    catalogue = Catalogue(task_called(name, teacher.knowledge.bank), teacher.knowledge.bank)
    reader, lessons = SentenceReader(catalogue, ClauseReader(catalogue, teacher.today)), []
    for sentence in (sentence for text in texts for _, sentence in sentences(text)):
        readings = list(reader.read(" ".join(sentence.split()).rstrip(".!")))
        for reading in readings:
            _check_units(reading, catalogue, teacher)
            draft = Draft(reading, read_back(reading) if readings[1:] else sentence)
            lessons.append(Lesson((draft,), _remark(reading, catalogue, teacher.knowledge)))
    return teacher.store(lessons, source)


def reword(teacher: Teacher, old: Artifact, name: str, text: str) -> Change:
    change = teacher.forget([old]) + teach(teacher, name, [text], old.origin.source)
    teacher.writer.succeed(old.id, (entry.id for entry in change.added))
    return change


def _check_units(reading: Taught, catalogue: Catalogue, teacher: Teacher) -> None:
    """Weeks cannot be compared with a bare number, nor euros with dollars."""
    matcher = Matcher(teacher.knowledge, teacher.settings, teacher.today)
    for clause in reading.clauses if isinstance(reading, TaskRule) else ():
        rows = [
            cells
            for _, row in catalogue.rows[-_COMPARED:]
            if clause.column in (cells := dict(row.cells))
        ]
        failures = []
        for cells in rows if clause.conditions else ():
            try:
                matcher.option([clause], cells)
            except Unlike as unlike:
                failures.append(unlike)
        if 2 * len(failures) > len(rows):
            raise ReasonerError(
                f'"{clause.wording}" would compare {failures[0]}. Say it in the column\'s own unit.'
            )


def _remark(reading: Taught, catalogue: Catalogue, knowledge: Knowledge) -> str | None:
    """A slip of the pen would make a rule that never applies, or a label of its own."""
    if not isinstance(reading, TaskRule):
        return None
    remarks = []
    if reading.label and fold(reading.label) not in catalogue.labels:
        remarks.append(f'"{reading.label}" is a new label.')
    for clause in reading.clauses:
        seen = set(map(alike, catalogue.values(clause.column) if clause.values else ()))
        new = [value for value in clause.values if seen and alike(value) not in seen]
        remarks += [f'No example has "{value}" as its {clause.column}.' for value in new]
        asked = (atom for atom in atoms_in(clause.conditions) if ROW not in atom.terms)
        if not all(map(knowledge.knows, asked)):
            remarks.append(f"It applies only once the bank is taught when {clause.wording}.")
    return " ".join(remarks) or None
