"""Teaches a task rules, and corrects its explanations."""

import re
from collections.abc import Iterator, Sequence

from artifact_bank.artifacts import Artifact, Draft
from artifact_bank.errors import ReasonerError
from artifact_bank.form import atoms_in
from artifact_bank.tasks import Disregard, TaskRule
from artifact_bank.terms import fold
from reasoner.decisions.catalogue import Catalogue, task_called
from reasoner.decisions.clauses import QUOTED, ClauseReader, quoted, spelling
from reasoner.decisions.parsing import ROW
from reasoner.english.readback import read_back
from reasoner.english.tokens import sentences
from reasoner.logic.knowledge import Knowledge
from reasoner.teaching.changes import Change
from reasoner.teaching.lessons import Lesson
from reasoner.teaching.teacher import Teacher

_IF = r"(?:if|when|whenever|where)"
_PERSON = r"(?:an? |the )?(?:person|human|expert|reviewer)"
_DEFER = (
    rf"(?:always )?(?:defer(?: it)?(?: to {_PERSON})?|ask {_PERSON}"
    rf"|(?:send|give|refer) it to {_PERSON}"
    rf"|{_PERSON} (?:must|should) (?:decide|review it)|{_PERSON} decides)"
)
_IGNORE = r"(?:always )?(?:ignore|disregard|(?:do not|don't|never) (?:use|look at|consider))"
_NOT_MEAN = r"(?:does not|doesn't|do not|don't|never) (?:means?|indicates?|imply|implies|matters?)"
_OTHERWISE = r"(?:otherwise|else|in (?:all|any) other cases?|by default),? "
_FORMS = (
    '"If the COLUMN is VALUE, the label is LABEL.", "Otherwise the label is LABEL.", '
    '"Always defer when the COLUMN is VALUE.", "Ignore the COLUMN." or '
    "\"'WORD' does not mean LABEL.\""
)

Taught = TaskRule | Disregard


def teach(teacher: Teacher, name: str, texts: Sequence[str], source: str | None) -> Change:
    """Nothing becomes a note, since no decision would read one."""
    catalogue = Catalogue(task_called(name, teacher.knowledge.bank), teacher.knowledge.bank)
    reader, lessons = _LessonReader(catalogue, ClauseReader(catalogue, teacher.today)), []
    for sentence in (sentence for text in texts for _, sentence in sentences(text)):
        readings = list(reader.read(" ".join(sentence.split()).rstrip(".!")))
        for reading in readings:
            draft = Draft(reading, read_back(reading) if readings[1:] else sentence)
            lessons.append(Lesson((draft,), _remark(reading, catalogue, teacher.knowledge)))
    return teacher.store(lessons, source)


def reword(teacher: Teacher, old: Artifact, name: str, text: str) -> Change:
    change = teacher.forget([old]) + teach(teacher, name, [text], old.origin.source)
    teacher.writer.succeed(old.id, (entry.id for entry in change.added))
    return change


class _LessonReader:
    def __init__(self, catalogue: Catalogue, clauses: ClauseReader) -> None:
        self._task, self._labels, self._clauses = catalogue.task, catalogue.labels, clauses
        noun = rf"(?:the |its )?(?:label|decision|{spelling(self._task.label)})"
        known = "|".join(map(re.escape, self._labels.values())) or "(?!)"
        self._gives = (
            rf"(?:{noun} (?:is|should be|must be|=)|label it(?: as)?|it is(?= (?:{known})\b))"
            rf"(?: always)? (?P<label>{QUOTED}|{known}|[^,;]+?)"
        )

    def read(self, text: str) -> Iterator[Taught]:
        rule, *rest = re.split(rf"[,;]? (?:and )?(?={_OTHERWISE})", text, maxsplit=1, flags=re.I)
        if found := self._disregards(rule) or self._rules(rule):
            yield from found
        else:
            raise ReasonerError(f'"{text}" is no lesson for a task. Say it like {_FORMS}')
        for other in rest:
            yield from self.read(
                other if re.match(rf"{_OTHERWISE}.* ", other, re.I) else _labelling(other)
            )

    def _rules(self, text: str) -> list[Taught]:
        name, then = self._task.name, rf"(?:{_DEFER}|{self._gives})"
        forms = (
            rf"{_IF} (?P<if>.+?)(?:, then|,| then)? {then}",
            rf"{then},? {_IF} (?P<if>.+)",
            rf"{_OTHERWISE}{then}(?P<if>)",
        )
        if not (found := next(filter(None, (re.fullmatch(f, text, re.I) for f in forms)), None)):
            return []
        hidden = re.sub(QUOTED, "x", text)
        if stray := re.search(r"\b(unless|except|only if|only when)\b", hidden, re.IGNORECASE):
            raise ReasonerError(
                f'"{text}": a task\'s rule cannot have "{stray[0]}". Say it with "and" and "not".'
            )
        said = found["label"] and found["label"].strip("\"'\u201c\u201d\u2018\u2019")
        if said and fold(said) not in self._labels and re.search(r"^not |\b(or|and|if)\b", said):
            raise ReasonerError(f'"{said}" is not one label. Give one, in quotes if it is new.')
        options = self._clauses.options(found["if"]) if found["if"] else ()
        return [TaskRule(name, options, said and self._labels.get(fold(said), said))]

    def _disregards(self, text: str) -> list[Taught]:
        ignored = re.fullmatch(rf"{_IGNORE} (.+)", text, re.IGNORECASE)
        idle = re.fullmatch(rf"(.+?) (?:{_NOT_MEAN}|is irrelevant|are irrelevant)\b.*", text, re.I)
        if not (found := ignored or idle) or re.match(rf"{_IF} ", text, re.IGNORECASE):
            return []
        is_word = re.match(r"the (?:words?|phrase) ", found[1], re.IGNORECASE)
        listed = found[1][is_word.end() :] if is_word else found[1]
        parts = quoted(listed) or re.split(r",? (?:and|or) |, ", listed)
        means = is_word or re.search(rf"{_NOT_MEAN} \S", text, re.IGNORECASE)
        return [self._disregard(part, bool(means), bool(quoted(listed))) for part in parts]

    def _disregard(self, said: str, is_word: bool, is_quoted: bool) -> Disregard:
        column = self._clauses.column(said)
        if column and not (is_word and (is_quoted or " " not in said)):
            return Disregard(self._task.name, column=column)
        if is_word or is_quoted:
            return Disregard(self._task.name, word=said.lower())
        columns = ", ".join(column.name for column in self._task.columns)
        raise ReasonerError(
            f'{self._task.name} has no column "{said}". Give one of {columns}, or a word in quotes.'
        )


def _labelling(text: str) -> str:
    """ "Otherwise no" is short for a sentence."""
    return f"otherwise the label is {text.split()[-1]}"


def _remark(reading: Taught, catalogue: Catalogue, knowledge: Knowledge) -> str | None:
    """A slip of the pen would make a rule that never applies, or a label of its own."""
    if not isinstance(reading, TaskRule):
        return None
    remarks = []
    if reading.label and fold(reading.label) not in catalogue.labels:
        remarks.append(f'"{reading.label}" is a new label.')
    for clause in (clause for option in reading.options for clause in option):
        seen = catalogue.values(clause.column) if clause.values else set()
        new = [value for value in clause.values if seen and fold(value) not in seen]
        remarks += [f'No example has "{value}" as its {clause.column}.' for value in new]
        asked = (atom for atom in atoms_in(clause.conditions) if ROW not in atom.terms)
        if not all(map(knowledge.knows, asked)):
            remarks.append(f"It applies only once the bank is taught when {clause.wording}.")
    return " ".join(remarks) or None
