"""Reads clingo lessons, in which `value("1.5 g")` holds a value written as in English."""

from dataclasses import replace

from artifact_bank.artifacts import Draft
from artifact_bank.errors import ReasonerError
from artifact_bank.form import IS, Atom, Fact, Rule, substituted
from artifact_bank.terms import Term
from reasoner.english.values import read_value
from reasoner.english.words import tags
from reasoner.logic import sandbox
from reasoner.logic.clingo_syntax import WRITTEN
from reasoner.logic.limits import Budget


def read_program(text: str, where: str, budget: Budget) -> list[Draft]:
    return [_with_values(draft, where) for draft in sandbox.read(text, where, budget)]


def _with_values(draft: Draft, where: str) -> Draft:
    def valued(term: Term) -> Term:
        if not isinstance(term, str) or not term.startswith(WRITTEN):
            return term
        text = term.removeprefix(WRITTEN)
        if (value := read_value(text)) is None:
            raise ReasonerError(
                f'{where}, line {draft.line}: value("{text}") is no number, quantity or date. '
                'Write it like value("5000.01"), value("1.5 g") or value("2026-04-03").'
            )
        return value

    match draft.reading:
        case Fact(atom):
            return replace(draft, reading=Fact(_worded(atom).mapped(valued)))
        case Rule(heads, body):
            heads = substituted(map(_worded, heads), valued)
            body = substituted((_worded(c) if isinstance(c, Atom) else c for c in body), valued)
            return replace(draft, reading=Rule(heads, body))
    return draft


def _worded(atom: Atom) -> Atom:
    """In a program, `marks(P, S)` is a verb, where in a table it would be a column of marks."""
    is_verb = "VBZ" in tags(atom.relation) and len(atom.args) == 2 and atom.relation != IS
    return replace(atom, manner="do") if is_verb else atom
