"""Tells the person what a load made of their files, and what they can now ask."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from artifact_bank.form import Atom, Fact, Query
from artifact_bank.resources import CLASS_IRI, PROPERTY_IRI
from artifact_bank.sources import NAMING
from artifact_bank.staging import Difference, Staging
from reasoner.english import words
from reasoner.english.reader import Reader
from reasoner.english.wording import Speaker, spaced, style
from reasoner.files.inputs import Input, counted
from reasoner.logic.limits import Budget
from reasoner.outcomes import Question
from reasoner.proving import Proving
from reasoner.teaching.teacher import Teacher

_MOST_NAMED = 12
_MOST_LINES = 5
_QUESTIONS, _TRIES, _SECONDS = 3, 8, 1.0
_MOST_COUNTED = 2000


def summary(
    teacher: Teacher, inputs: Sequence[Input], staging: Staging, difference: Difference
) -> tuple[str, ...]:
    source, kinds = inputs[0].source, Counter({"fact": staging.relations.total()}) + staging.others
    classes, relations = Counter[str](), Counter[str]()
    for relation, count in staging.relations.items():
        is_edge = any(usage.arity > 1 for usage in teacher.knowledge.bank.usages(relation))
        if relation not in (CLASS_IRI, PROPERTY_IRI):
            (relations if is_edge else classes)[relation] = count
    taken_as = dict.fromkeys(what for input in inputs for what in input.report.taken_as)
    tally = ", ".join(counted(count, kind) for kind, count in kinds.items())
    lines = [f"{source}: read as {_some([*taken_as], 4, '; ')}, with {tally}."]
    if difference.earlier:
        kept = difference.earlier - len(difference.gone)
        lines += [
            f"  {difference.fresh:,} added, {len(difference.gone):,} removed, {kept:,} unchanged."
        ]
    for heading, counts in ("Classes and properties", classes), ("Relations", relations):
        listed = [f"{name} ({count:,})" for name, count in counts.most_common()]
        lines += [f"  {heading}: {_some(listed, _MOST_NAMED)}."] * bool(listed)
    for input in inputs:
        lines += (f"  {remark}" for remark in _remarks(input, inputs[1:] != []))
    return tuple(lines)


def _remarks(input: Input, is_one_of_several: bool) -> Iterator[str]:
    start = f"{input.where}: " * is_one_of_several
    yield from (start + remark for remark in dict.fromkeys(input.report.remarks))
    for what, lines in input.report.skipped.items():
        if numbers := [str(line) for line in dict.fromkeys(lines) if line]:
            which = f"line{'s' * (len(numbers) > 1)} {_some(numbers, _MOST_LINES)}"
            yield f"{start}Skipped on {which}: {what}."
        else:
            yield f"{start}Skipped in {counted(len(lines), 'place')}: {what}."


def _some(items: list[str], most: int, separator: str = ", ") -> str:
    more = f" and {len(items) - most:,} more" if items[most:] else ""
    return separator.join(items[:most]) + more


def questions_to_try(teacher: Teacher, relations: Counter[str]) -> list[str]:
    """Only questions that it has just proved an answer to."""
    budget = Budget(_SECONDS, teacher.settings.memory_limit)
    tried = islice(_candidates(teacher, relations), _TRIES)
    return list(islice((q for q in tried if _is_answered(q, teacher, budget)), _QUESTIONS))


def _candidates(teacher: Teacher, relations: Counter[str]) -> Iterator[str]:
    speaker, has_count = Speaker(teacher.knowledge.things.called), False
    for relation, count in relations.most_common():
        facts = (a.reading for a in list(teacher.knowledge.bank.facts(relation, limit=1)))
        atom = next((fact.atom for fact in facts if isinstance(fact, Fact)), None)
        if not atom or atom.negated or relation in (*NAMING, CLASS_IRI, PROPERTY_IRI):
            continue
        atom = Atom(relation, atom.args, manner=atom.manner)
        if len(atom.args) == 2 and style(atom) == "of":
            yield f"What is {speaker.role(atom)}?"
        elif len(atom.args) == 2:
            yield f"What {speaker.predicate(atom)}?"
        elif atom.args and style(atom) == "a" and 1 < count <= _MOST_COUNTED and not has_count:
            has_count = True
            yield f"How many {words.plural(spaced(relation))} are there?"


def _is_answered(text: str, teacher: Teacher, budget: Budget) -> bool:
    knowledge, question = teacher.knowledge, Question(text, teacher.writer.author, teacher.today)
    parsed = Reader(knowledge, question.speaker, question.on).question(text)
    readings = [r for r in parsed.readings if isinstance(r, tuple) and isinstance(r[0], Query)]
    if not readings:
        return False
    evidence = Proving(question, knowledge, budget).best(readings).evidence
    return bool(evidence.values) and evidence.obstacle is None
