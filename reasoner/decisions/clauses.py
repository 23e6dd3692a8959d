"""Reads the condition of a task's rule, as clauses that each speak of one column."""

import re
from collections.abc import Iterator
from datetime import date

from artifact_bank.errors import ReasonerError
from artifact_bank.tasks import NUMBER, TEXT, Clause
from artifact_bank.terms import fold
from reasoner.decisions.catalogue import Catalogue
from reasoner.decisions.literals import check_judgeable, literal, masked, quoted
from reasoner.decisions.parsing import CellReader
from reasoner.english.words import inflect

_THE = r"(?:(?:the|its|their|a|an) )?"
_EMPTY = re.compile(r"(?:is|are) (not )?(?:empty|blank|missing|unknown)", re.I)
_DENIED = re.compile(r"(.*?)(?:(?:does not|doesn't) (\w+)|is not\b|isn't)(.*)", re.I)
_LISTED = re.compile(r"(?:is|equals|==?) (not |neither )?(?:either |one of )?(.+)", re.I)
_BETWEEN = re.compile(r",? (?:or|nor) |, ", re.I)
_COMPARING = re.compile(
    r"(?:an?|over|under|\w+ than|at|above|below|in|between|the|before|after) |[<>]", re.I
)
_EITHER_MARK = re.compile(r"(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?![\d.,])")
_OF_ANOTHER = re.compile(
    r"(?:^|\b(?:and|or|but) )((?:the|its) [\w ]+? (?:is|are|was|equals|exceeds)\b.*)", re.I
)


def spelling(column: str) -> str:
    """A pattern for a column's name as people write it."""
    return "[ _-]?".join(map(re.escape, column.split("_")))


class ClauseReader:
    def __init__(self, catalogue: Catalogue, today: date) -> None:
        self._task, self._seen = catalogue.task, catalogue.values
        self._roles = {column.name: column.role for column in self._task.columns}
        self._cells = CellReader(self._roles, today)
        texts = [name for name, role in self._roles.items() if role == TEXT]
        self._text = texts[0] if len(texts) == 1 else None
        self._names = {spelling(name): name for name in sorted(self._roles, key=len, reverse=True)}
        self._names |= dict.fromkeys(("text", "it"), self._text) if self._text else {}
        self._column = rf"{_THE}(?:{'|'.join(self._names)})(?: column)?(?!\w)"

    def column(self, said: str) -> str | None:
        bare = re.sub(
            rf"^{_THE}(?:column )?|(?: column| field)$", "", said.strip("\"' "), flags=re.I
        )
        fitting = (
            n for p, n in self._names.items() if re.fullmatch(f"{p}s?", bare.strip("\"'"), re.I)
        )
        return next(fitting, None)

    def options(self, text: str) -> tuple[tuple[Clause, ...], ...]:
        """Any one of them is enough, and each needs all its clauses."""
        text = re.sub(r"^(?:either|both) ", "", text, flags=re.IGNORECASE)
        subjects = rf"(?:{self._column}(?:,? and |, ))*{self._column}"
        clause = re.compile(
            rf"({subjects}) ?(.+?)(?:(,? and|,? but|,? or|,) (?={subjects} ?(?!and |or )[^,\s])|$)",
            re.I,
        )
        hidden, start = masked(text), 0
        parts: list[tuple[list[Clause], str]] = []
        if self._text and not (clause.match(hidden) or re.search(r"\d|\b(is|are)\b", hidden)):
            return ((_judged(self._text, text),),)
        while start < len(text):
            found = clause.match(hidden, start)
            if not found or (other := _OF_ANOTHER.search(found[2])):
                raise ReasonerError(
                    f'"{other[1] if found and other else text[start:]}" starts with no column of '
                    f"{self._task.name}. Its columns are {', '.join(self._roles)}."
                )
            clauses = list(self._clauses(found[1], text[found.start(2) : found.end(2)]))
            parts.append((clauses, (found[3] or "").strip(", ").lower()))
            start = found.end()
        return _grouped(parts)

    def _clauses(self, subjects: str, said: str) -> Iterator[Clause]:
        names = [self.column(name) for name in re.findall(self._column, subjects, re.IGNORECASE)]
        if names[1:]:
            said = re.sub(r"^(?:all |both )?are(?: all| both)?", "is", said, flags=re.IGNORECASE)
        for name in filter(None, names):
            subject = f"the {name.replace('_', ' ')}"
            yield from literal(name, subject, said) or [self._clause(name, subject, said)]

    def _clause(self, name: str, subject: str, said: str) -> Clause:
        said = re.sub(r"^is (?:anything but|other than|different from)", "is not", said, flags=re.I)
        said = (
            re.sub(r"(?<=\d)\+$", " or more", said)
            if fold(said[3:]) not in self._seen(name)
            else said
        )
        if found := _EMPTY.fullmatch(said):
            return Clause(name, f"{subject} is {found[1] or ''}empty", negated=bool(found[1]))
        is_prose = not self._seen(name) and not re.match(r"is|equals|exceeds|[<>=!]", said)
        if self._roles[name] == TEXT or is_prose:
            return _judged(name, f"{subject} {said}")
        return self._listed(name, subject, said) or self._parsed(name, subject, said)

    def _listed(self, name: str, subject: str, said: str) -> Clause | None:
        """A category's values are any words at all, which no grammar could tag."""
        found = _LISTED.fullmatch(re.sub(r"^(?:isn't|!=)", "is not", said))
        if self._roles[name] == NUMBER or not found or said.endswith((" or more", " or less")):
            return None
        is_whole = fold(found[2]) in self._seen(name) and not re.match("an? ", found[2])
        values = [found[2]] if is_whole else quoted(found[2]) or _BETWEEN.split(found[2])
        if _COMPARING.match(found[2]) and not (is_whole or values[0].lower() in self._seen(name)):
            return None
        wording = f"{subject} is {'not ' * bool(found[1])}" + " or ".join(f'"{v}"' for v in values)
        return Clause(name, wording, values=tuple(values), negated=bool(found[1]))

    def _parsed(self, name: str, subject: str, said: str) -> Clause:
        if found := _EITHER_MARK.search(said):
            whole, _, part = found[0].partition(".")
            raise ReasonerError(
                f'"{found[0]}" could have decimals or thousands. '
                f"Write {whole}{part} or {found[0]}0."
            )
        mentioned = re.compile(rf"(?<![\w\"']){self._column}", re.IGNORECASE)
        rest = mentioned.sub(lambda found: self._cells.cell(self.column(found[0]) or name), said)
        if not (read := self._cells.read(name, rest)):
            raise ReasonerError(
                f'"{subject} {said}" could not be read. Say it like "{subject} is over 5000", '
                f'"is between 1 and 9", "is before 2026-04-03" or "is empty".'
            )
        return Clause(name, read[1], read[0])


def _judged(name: str, said: str) -> Clause:
    """The judge overlooks a "not", so it is asked the affirmative."""
    check_judgeable(claim := said)
    if denied := _DENIED.fullmatch(said):
        claim = f"{denied[1]}{inflect(denied[2], 'VBZ') if denied[2] else 'is'}{denied[3]}"
    return Clause(name, f"a model judges that {said}", claim=claim, negated=bool(denied))


def _grouped(parts: list[tuple[list[Clause], str]]) -> tuple[tuple[Clause, ...], ...]:
    """ "And" binds tighter than "or", and a comma is the joint that ends its list."""
    options: list[list[Clause]] = [[]]
    for place, (clauses, _) in enumerate(parts):
        options[-1] += clauses
        joint = next((joint for _, joint in parts[place:] if joint), "and")
        options += [[]] * (joint == "or")
    return tuple(map(tuple, options))
