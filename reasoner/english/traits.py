"""Traits, which beliefs and constraints speak of. They keep their words, so any wording will do."""

import re
from dataclasses import replace
from fractions import Fraction

from artifact_bank.form import Atom, Constraint, Rule, Trait, variables
from reasoner.english import words
from reasoner.english.grammar import grammar
from reasoner.english.mentions import is_auxiliary
from reasoner.english.statements import Clause, predicated
from reasoner.english.tokens import tokenize
from reasoner.english.wording import Speaker, style

_CONDITIONAL = re.compile(
    r"(?:if|when) (?:some|any)(?:thing|one|body) (?P<conditions>.+?)"
    r"(?:,? then|,) (?:it|they|he|she) (?P<consequence>.+?)\.?",
    re.IGNORECASE,
)
_AND = re.compile(r",? (?:and|but) (?:it |they |(?=(?:is|are|has|have|can|cannot|does|do) ))")
_EXCEPTION = re.compile(r"\b(unless|except|or it|or is|or has|or can)\b")
_NEVER = re.compile(r"^never (.+)")
_SINGULAR = {"are": "is", "do": "does"}


def plainly(clause: Clause) -> Clause:
    """With "has no fur" and "never barks" as the denials that they are."""
    rest, count = re.subn(r"^never |(?<=^have )no ", "", clause.rest, count=1)
    return replace(clause, rest=rest, negated=clause.negated != bool(count))


def trait(clause: Clause) -> Trait:
    clause = plainly(clause)
    clause = replace(clause, auxiliary=_SINGULAR.get(clause.auxiliary, clause.auxiliary))
    said = (token.word for token in tokenize(f"{clause.rest} {clause.setting}"))
    rest = (words.singular(w) for w in said if not grammar().has("A", w) and w != "the")
    return Trait(" ".join([clause.auxiliary, *rest]), clause.predicate, not clause.negated)


def worded(said: Trait) -> str:
    return said.phrase if said.holds else predicated("", said.phrase).denial


def clause_of(subject: str, said: Trait) -> Clause:
    """The affirmative clause that says the trait of a subject."""
    clause = predicated(subject, said.phrase)
    is_plural = "NNS" in words.tags(subject.split()[-1].lower()) and subject[1:].islower()
    plurals = {one: several for several, one in _SINGULAR.items() if is_plural}
    return replace(clause, auxiliary=plurals.get(clause.auxiliary, clause.auxiliary))


def spelled_out(text: str, weight: Fraction) -> list[Constraint]:
    """Reads "If something ..., then it ...", whatever is said of it."""
    if not (found := _CONDITIONAL.fullmatch(text)) or _EXCEPTION.search(text):
        return []
    parts = [_AND.split(_NEVER.sub(_denial, found[part])) for part in ("conditions", "consequence")]
    if not all(_is_predicate(phrase) for part in parts for phrase in part):
        return []
    body, heads = (tuple(trait(predicated("", phrase)) for phrase in part) for part in parts)
    return [Constraint(body, head, weight) for head in heads]


def constraint_of(rule: Rule, weight: Fraction) -> Constraint | None:
    """The rule as a constraint, if it says only what one thing is, has or does."""
    parts, subject = (*rule.body, *rule.heads), variables(*rule.body, *rule.heads)
    atoms = [
        atom
        for atom in parts
        if isinstance(atom, Atom)
        and len(atom.args) in (1, 2)
        and [atom.args[0]] == subject
        and style(atom) != "of"
    ]
    if len(atoms) < len(parts) or not rule.body or rule.heads[1:]:
        return None
    *body, head = (trait(predicated("", Speaker().predicate(atom))) for atom in atoms)
    return Constraint(tuple(body), head, weight)


def _denial(never: re.Match[str]) -> str:
    return predicated("", never[1]).denial


def _is_predicate(phrase: str) -> bool:
    first = "".join(token.word for token in tokenize(phrase)[:1])
    return is_auxiliary(first) or not {"VB", "VBZ", "VBD"}.isdisjoint(words.tags(first))
