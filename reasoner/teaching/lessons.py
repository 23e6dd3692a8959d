"""Turns a lesson's sentences into drafts: facts and rules where they can be read, else notes."""

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from datetime import date
from itertools import takewhile

from artifact_bank.artifacts import Draft
from artifact_bank.errors import ReasonerError
from artifact_bank.form import Fact, Link, Rule
from artifact_bank.readings import Reading
from artifact_bank.snapshot import MOST_PARTS
from artifact_bank.terms import fold
from reasoner.english.inflector import as_said
from reasoner.english.periods import dated
from reasoner.english.readback import read_back
from reasoner.english.reader import Parsed, Reader, Stop
from reasoner.english.tokens import sentences, tokenize
from reasoner.graph.landing import Lander
from reasoner.logic.knowledge import Knowledge

_CONDITIONAL = re.compile(
    r"\b(if|when|whenever|unless|should|provided|all|every|any\w*)\b", re.IGNORECASE
)
_BACKWARD = (
    "it",
    "its",
    "he",
    "his",
    "she",
    "her",
    "they",
    "their",
    "this",
    "that",
    "these",
    "those",
)
_OTHER_READINGS = 2
_WORDS_IN_NAME = 8
_COMPANIES = ("Inc.", "Ltd.", "Co.", "Corp.")

Read = tuple[Parsed[tuple[Reading, ...]], Link | Rule | None]


@dataclass(frozen=True)
class Lesson:
    """The drafts of one sentence, and what its teacher should be told about them."""

    drafts: tuple[Draft, ...]
    remark: str | None = None
    alternatives: tuple[str, ...] = ()
    link: Link | Rule | None = None
    """What the engine would add, for its wording to meet a file's relation."""

    @property
    def is_note(self) -> bool:
        return self.drafts[0].reading is None


def read_paragraph(
    text: str, reader: Reader, line: int | None = None, lander: Lander | None = None
) -> Iterator[Lesson]:
    """Yields each sentence's lesson before it reads the next, so that the caller can store it."""
    note: Lesson | None = None
    for offset, sentence in _sentences(text, reader.knowledge):
        parsed, link = _read(sentence, reader, lander)
        at = None if line is None else line + text.count("\n", 0, offset)
        if note and not parsed.readings and _leans_back(sentence):
            [draft] = note.drafts
            note = replace(note, drafts=(replace(draft, text=f"{draft.text} {sentence}"),))
            continue
        yield from [note] if note else ()
        note = (
            None
            if parsed.readings
            else Lesson((Draft(None, sentence, line=at),), _stopped(sentence, parsed.stop))
        )
        if parsed.readings:
            yield replace(_understood(sentence, parsed, at), link=link)
    yield from [note] if note else ()


def _read(sentence: str, reader: Reader, lander: Lander | None) -> Read:
    """A date at the end is a period only if the sentence has no reading with it."""
    if not (found := dated(sentence, reader.knowledge, reader.today)):
        return _landed(sentence, reader, lander)
    is_plain = found.leads or (
        found.period.first and found.period.last and "between" not in sentence
    )
    whole = None if is_plain else copy(reader).lesson(sentence)
    if whole and whole.readings:
        return _landed(sentence, reader, lander)
    first, last = found.period.first, found.period.last
    if first and last and last < first and (found.leads or not found.may_be_origin):
        raise ReasonerError(f'"{sentence}" ends on {last}, before it starts. Check the dates.')
    parsed, link = _landed(found.text, reader, lander, is_dated=True)
    if readings := [*map(found.given, takewhile(found.covers, parsed.readings))]:
        return Parsed(readings), link
    why = "put a period first, before a fact or a rule"
    stop = Stop(sentence.split()[-1].rstrip("."), why)
    return Parsed(stop=parsed.stop or stop), None


def _landed(
    sentence: str, reader: Reader, lander: Lander | None, *, is_dated: bool = False
) -> Read:
    parsed = reader.lesson(sentence, dated=is_dated)
    best = parsed.readings[0] if parsed.readings else ()
    if lander and (landing := lander.land(sentence, best, reader.knowledge)):
        return Parsed([(landing.fact,)]), landing.link
    return parsed, None


def _sentences(text: str, knowledge: Knowledge) -> list[tuple[int, str]]:
    """A stop inside a name that the bank knows does not end a sentence."""
    found: list[tuple[int, str]] = []
    for offset, sentence in sentences(text):
        if found and _runs_on(found[-1][1], sentence, knowledge):
            offset, earlier = found.pop()
            sentence = f"{earlier} {sentence}"
        found.append((offset, sentence))
    return found


def _runs_on(first: str, second: str, knowledge: Knowledge) -> bool:
    ends = first.split()[-_WORDS_IN_NAME:]
    if ends[-1] in _COMPANIES and second[0].islower():
        return True
    endings = (" ".join(ends[n:]) for n in range(len(ends)))
    following = (
        "" if second[0].islower() else f" {second.split()[0]}".rstrip(".,").removesuffix("'s")
    )
    return bool(knowledge.bank.beginnings(fold(ending + following) for ending in endings))


def replacing(lesson: Lesson, done: set[tuple[object, ...]], today: date) -> Lesson:
    """Marks the first value that a command gives each subject's relation as replacing earlier
    ones.
    """

    def marked(draft: Draft) -> Draft:
        if isinstance(rule := draft.reading, Rule):
            is_first = (rule.heads[0].relation,) not in done
            done.add((rule.heads[0].relation,))
            return replace(draft, reading=replace(rule, replaces=is_first, changed_on=today))
        if not isinstance(fact := draft.reading, Fact):
            return draft
        atom = as_said(fact.atom)
        slot = (atom.relation, atom.negated, *atom.args[:1], fact.period)
        is_first = slot not in done
        done.add(slot)
        return replace(draft, reading=replace(fact, atom=atom, replaces=is_first, changed_on=today))

    return replace(lesson, drafts=tuple(map(marked, lesson.drafts)))


def _understood(sentence: str, parsed: Parsed[tuple[Reading, ...]], line: int | None) -> Lesson:
    best, *others = parsed.readings
    # Each artifact must stand alone, or the words of a forgotten one would live on in the next.
    stands_alone = len(best) == 1 and not (_leans_back(sentence) and not isinstance(best[0], Rule))
    is_whole = 1 < len(best) <= MOST_PARTS and not _leans_back(sentence)
    parts = (
        replace(reading, part_of=sentence)
        if is_whole and isinstance(reading, Fact | Rule)
        else reading
        for reading in best
    )
    drafts = tuple(Draft(p, sentence if stands_alone else read_back(p), line=line) for p in parts)
    worded = dict.fromkeys(" ".join(map(read_back, readings)) for readings in (best, *others))
    return Lesson(drafts, None, tuple(worded)[1 : _OTHER_READINGS + 1])


def _leans_back(sentence: str) -> bool:
    return any(token.word in _BACKWARD for token in tokenize(sentence)[:1])


def _stopped(sentence: str, stop: Stop | None) -> str:
    assert stop is not None
    form = '"If something is a THING and it VERBS something, then it is WORD, unless it is WORD."'
    if not _CONDITIONAL.search(sentence):
        form = '"NAME is a THING.", "NAME VERBS NAME." or "The THING of NAME is VALUE."'
    why = f": {stop.why}" if stop.why else ""
    return f'Reading stopped at "{stop.word}"{why}. For exact answers, try a form like {form}'
