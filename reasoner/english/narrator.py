"""Words conditions, with a phrase in place of each variable that needs no letter."""

from collections import Counter
from functools import partial
from typing import TypeGuard

from artifact_bank.form import (
    IS,
    Absent,
    Atom,
    Compare,
    Condition,
    Conditions,
    Either,
    Tally,
    atoms_in,
    terms_in,
)
from artifact_bank.terms import Term, Var
from reasoner.english import words
from reasoner.english.inflector import Phrase
from reasoner.english.wording import Speaker, joined, spaced, style

_TALLIES = {
    "count": "number",
    "amount": "amount",
    "sum": "total",
    "mean": "average",
    "max": "highest",
    "min": "lowest",
}


class Narrator(Speaker):
    """Says one rule or query, since it remembers the phrases that it has chosen."""

    def condition(self, condition: Condition) -> str:
        match condition:
            case Atom():
                return self.clause(condition)
            case Compare():
                return self.comparison(condition)
            case Either(options):
                return "either " + " or ".join(map(self.grouped, options))
            case Absent(inner, complete):
                return f"it is not {'true' if complete else 'known'} that {self.grouped(inner)}"
            case Tally():
                return f"{self.term(condition.result)} is {self.tally(condition)}"

    def conditions(self, conditions: Conditions) -> str:
        if len(conditions) == 1:
            return self.condition(conditions[0])
        return " and ".join(
            self.grouped((c,)) if isinstance(c, Either) else self.condition(c) for c in conditions
        )

    def grouped(self, conditions: Conditions) -> str:
        is_simple = len(conditions) == 1 and isinstance(conditions[0], Atom | Compare)
        return self.conditions(conditions) if is_simple else f"({self.conditions(conditions)})"

    def tally(self, tally: Tally) -> str:
        word = _TALLIES[tally.op]
        roles = [c for c in tally.conditions if is_role(c, tally.over)]
        rest = tuple(c for c in tally.conditions if c not in roles)
        if tally.op == "count":
            if things := self.things(tally.over, tally.conditions):
                return f"the number of {things}"
        elif len(roles) == 1:
            noun, owner = spaced(roles[0].relation), roles[0].args[0]
            if tally.op == "amount" and not rest:
                return f"the number of {words.plural(noun)} of {self.term(owner)}"
            if tally.per == (owner,) and (things := self.things(tally.per[0], rest)):
                return f"the {word} {noun} of all {things}"
        per = " for each " + " and ".join(map(str, tally.per)) if tally.per else ""
        return f"the {word} of {tally.over}{per} such that ({self.conditions(tally.conditions)})"

    def things(self, var: Var, conditions: Conditions, that: str = "that") -> str | None:
        """Gives "services that are public", if each condition says something plain of `var`."""
        atoms = [c for c in conditions if isinstance(c, Atom) and is_plain(c, var)]
        noun = next(filter(_is_class, atoms), None)
        if not atoms or len(atoms) < len(conditions) or not (noun or that):
            return None
        said = " and ".join(self.predicate(atom, plural=True) for atom in atoms if atom is not noun)
        return joined(
            words.plural(spaced(noun.relation)) if noun else "things", said and that, said
        )

    def inline(self, body: Conditions, kept: list[Var], users: Conditions = ()) -> Conditions:
        """Says "the amount of X is more than 5" rather than naming the amount first."""
        left = []
        for condition in body:
            others = tuple(other for other in body + users if other is not condition)
            var = _defined(condition)
            if var in (None, *kept, *self.phrases) or not _is_used_once(var, others):
                left.append(condition)
            elif isinstance(condition, Tally):
                self.phrases[condition.result] = partial(self.tally, condition)
            elif is_role(condition, var) and not _reaches(condition.args[0], var, body):
                self.phrases[condition.args[1]] = partial(self.role, condition)
            else:
                left.append(condition)
        return tuple(left)


def is_role(condition: Condition, value: Term | None) -> TypeGuard[Atom]:
    """Whether the condition says only that the value is something's manager, dose or the like."""
    match condition:
        case Atom(relation, (owner, held), False, ()) if held == value != owner:
            return style(condition) == "of" and relation != IS and not Phrase.of(relation, 2).modal
    return False


def is_plain(atom: Atom, subject: Var) -> bool:
    is_about = atom.args[:1] == (subject,) and len(atom.args) < 3 and style(atom) != "of"
    return is_about and not any(isinstance(term, Var) for term in atom.terms[1:])


def _is_class(atom: Atom) -> bool:
    is_noun = len(atom.terms) == 1 and style(atom) == "a" and not atom.negated
    return is_noun and not Phrase.of(atom.relation, 1).modal


def _defined(condition: Condition) -> Var | None:
    match condition:
        case Tally(result=var) | Atom(args=(_, Var() as var)):
            return var
    return None


def _is_used_once(var: Var | None, others: Conditions) -> bool:
    """Whether one plain condition uses the variable, in a place where a phrase can stand."""
    if var is None or Counter(terms_in(others))[var] != 1:
        return False
    plain = [c for c in others if isinstance(c, Atom | Compare) and not is_role(c, var)]
    measured = (atom.args[-1] for atom in atoms_in(plain) if style(atom) == "measure")
    return var in terms_in(plain) and var not in measured


def _reaches(owner: Term, var: Var | None, body: Conditions) -> bool:
    """Whether an owner is itself, through other roles, a value of the variable."""
    seen = [owner]
    for term in seen:
        seen += [c.args[0] for c in body if is_role(c, term) and c.args[0] not in seen]
    return var in seen
