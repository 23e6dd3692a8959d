"""Reads a sentence for a task: a rule, or a column or word to disregard."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from artifact_bank.errors import ReasonerError
from artifact_bank.tasks import Disregard, TaskRule
from artifact_bank.terms import fold
from reasoner.decisions.catalogue import Catalogue
from reasoner.decisions.clauses import ClauseReader, spelling
from reasoner.decisions.literals import QUOTED, masked, quoted
from reasoner.english.words import inflect, lemma
from reasoner.proving import listed

_IF = r"(?:if|when|whenever|where)"
_PERSON = r"(?:an? |the )?(?:person|human|expert|reviewer)"
_SEND = r"(?:(?:send|give|refer|route|assign|move)(?: it)?|(?:it )?(?:always )?(?:goes|go)) to"
_DEFER = (
    rf"(?:always )?(?:defer(?: it)?(?: to {_PERSON})?|ask {_PERSON}"
    rf"|escalate(?: it)?|{_SEND} {_PERSON}"
    rf"|{_PERSON} (?:must|should) (?:decide|review it)|{_PERSON} decides)"
)
_IGNORE = r"(?:always )?(?:ignore|disregard|(?:do not|don't|never) (?:use|look at|consider))"
_NOT = r"(?:(?:does|do|should|must)(?: not|n't)|never)"
_NOT_MEAN = rf"{_NOT} (?:means?|indicates?|imply|implies|matters?|count)"
_IDLE = rf"(?:{_NOT_MEAN}|(?:is|are) irrelevant|(?:has|have) nothing to do with)"
_OTHERWISE = r"(?:otherwise|else|in (?:all|any) other cases?|by default|(?:every|any)thing else),? "
_FORMS = (
    '"If the COLUMN is VALUE, the label is LABEL.", "Otherwise the label is LABEL.", '
    '"Always defer when the COLUMN is VALUE.", "Ignore the COLUMN." or '
    "\"'WORD' does not mean LABEL.\""
)

Taught = TaskRule | Disregard


class SentenceReader:
    def __init__(self, catalogue: Catalogue, clauses: ClauseReader) -> None:
        self._task, self._labels, self._clauses = catalogue.task, catalogue.labels, clauses
        noun = rf"(?:the |its )?(?:label|decision|{spelling(self._task.label)})"
        known = (
            "|".join(map(re.escape, sorted(self._labels.values(), key=len, reverse=True))) or "(?!)"
        )
        # Only a label that the task has may go without a word that says it is one.
        self._gives = (
            rf"(?:(?:{noun} (?:is|should be|must be|=)|(?:label|mark|tag|flag) it(?: as)?) "
            rf"|(?:(?:it is|it's|is|are|{_SEND}) )?(?:always )?(?=(?:{known})(?!\w)))"
            rf"(?P<label>{QUOTED}|(?:{known})(?= it\b)|[^,;]+?)(?: it)?"
        )

    def read(self, text: str) -> Iterator[Taught]:
        rule, other = _parted(text, rf"[,;]?(?<!thing) (?:and )?(?={_OTHERWISE})")
        rule, exception = _parted(rule, r",? (?:unless|except (?:if|when)) ")
        disregards = [] if exception else self._disregards(rule)
        yield from disregards or [self._rule(rule, exception)]
        if other:
            yield self._rule(other, "")

    def _rule(self, text: str, exception: str) -> TaskRule:
        then = rf"(?:{_DEFER}|{self._gives})"
        forms = (
            rf"{_IF} (?P<if>.+?)(?:, then|,| then) {then}",
            rf"{then},? {_IF} (?P<if>.+)",
            rf"{_OTHERWISE}{then}(?P<if>)",
            rf"{_OTHERWISE}(?P<label>\w+)(?P<if>)",
            rf"{_IF} (?P<if>(?:[^,]|,\d)+?)(?<!not)(?<!n't)(?<!never) "
            rf"(?=the |its |label |always |defer){then}",
            rf"(?:\w+ ){{1,2}}(?:that|which) (?P<verb>\w+)(?P<if>.*?) (?=is |are |go){then}",
        )
        found = next(filter(None, (re.fullmatch(form, text, re.I) for form in forms)), None)
        if not found or re.search(r"\b(except|only if|only when)\b", masked(text), re.I):
            labels = f" Its labels are {listed([*self._labels.values()])}." * bool(self._labels)
            raise ReasonerError(f'"{text}" is no lesson for a task. Say it like {_FORMS}{labels}')
        said = found["if"]
        if verb := found.groupdict().get("verb"):
            said = f"it {inflect(lemma(verb, 'VBZ', 'VBP', 'VB') or verb, 'VBZ')}{said}"
        if exception and not said:
            raise ReasonerError(f'"{text}" cannot have an exception. Teach that as a rule.')
        options, exceptions = (self._clauses.options(t) if t else () for t in (said, exception))
        return TaskRule(
            self._task.name, options, found["label"] and self._label(found["label"]), exceptions
        )

    def _label(self, said: str) -> str:
        if label := self._labels.get(fold((quoted(said) or [said])[0])):
            return label
        if re.fullmatch(QUOTED, said):
            return quoted(said)[0]
        if re.search(r"^not |\b(or|and|if|the|an?)\b", said):
            raise ReasonerError(f'"{said}" is not one label. Give one, in quotes if it is new.')
        for close in get_close_matches(fold(said), self._labels, 1, 0.8):
            raise ReasonerError(
                f'There is no label "{said}". Did you mean {self._labels[close]}? '
                "Put a new one in quotes."
            )
        return said

    def _disregards(self, text: str) -> list[Taught]:
        ignored = re.fullmatch(rf"{_IGNORE} (.+)", text, re.IGNORECASE)
        idle = re.fullmatch(rf"(.+?) {_IDLE}\b.*", text, re.I)
        if not (found := ignored or idle) or re.match(rf"{_IF} ", text, re.IGNORECASE):
            return []
        is_word = re.match(r"the (?:words?|phrase) ", found[1], re.IGNORECASE)
        named = found[1][is_word.end() :] if is_word else found[1]
        parts = quoted(named) or re.split(r",? (?:and|or) |, ", named)
        means = is_word or re.search(rf"{_IDLE} \S", text, re.IGNORECASE)
        return [self._disregard(part, bool(means), bool(quoted(named))) for part in parts]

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


def _parted(text: str, joint: str) -> tuple[str, str]:
    """At the first joint outside quotes."""
    found = re.search(joint, masked(text), re.IGNORECASE)
    return (text[: found.start()], text[found.end() :]) if found else (text, "")
