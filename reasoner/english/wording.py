"""Words atoms, terms and comparisons as English that the grammar reads back."""

import re
from collections.abc import Callable

from artifact_bank.form import IS, WHEN, WHERE, Atom, Compare
from artifact_bank.terms import Calc, Date, Definite, Kind, Quantity, Term, Unnamed, Var, plain
from reasoner.english import words
from reasoner.english.inflector import MODALS, OBJECT, Phrase, as_said, is_preposition
from reasoner.english.sentence import is_closed
from reasoner.english.values import read_value

Called = Callable[[Term], str]

_COMPARISONS = {
    "=": "equal to",
    "!=": "different from",
    "<": "less than",
    "<=": "at most",
    ">": "more than",
    ">=": "at least",
    "in": "in the period",
    "out": "outside the period",
}
_IN_TIME = {"<": "before", "<=": "on or before", ">": "after", ">=": "on or after"}
_OPERATIONS = {
    "+": "plus",
    "-": "minus",
    "*": "times",
    "/": "divided by",
    "//": "div",
    "\\": "modulo",
}
_PLAIN_NAME = re.compile(r"\w+(?:[-.'/@]\w+)*(?: \w+(?:[-.'/@]\w+)*)*")


class Speaker:
    """`called` gives a thing's name. `phrases` stand in for variables that need no letter."""

    def __init__(self, called: Called = plain) -> None:
        self._called = called
        self.phrases: dict[Term, Callable[[], str]] = {}

    def term(self, term: Term) -> str:
        match term:
            case Var(name):
                return self.phrases[term]() if term in self.phrases else name
            case Kind():
                return (
                    words.plural(str(term)) if term.plural else f"{words.article(str(term))} {term}"
                )
            case Calc(op, (left, right)):
                operands = (
                    f"({self.term(t)})" if isinstance(t, Calc) and t.args else self.term(t)
                    for t in (left, right)
                )
                return f" {_OPERATIONS[op]} ".join(operands)
            case Calc(op):
                return op
            case Unnamed():
                return term
            case str():
                return ("the " if isinstance(term, Definite) else "") + _name(
                    self._called(term), isinstance(term, Definite)
                )
            case Quantity(unit="%"):
                return f"{plain(term.amount)}%"
        return plain(term)

    def clause(self, atom: Atom, *, sole: bool = False, adverb: str = "") -> str:
        if len(atom.args) not in (1, 2):
            terms = f"({', '.join(map(self.term, atom.args))})" if atom.args else ""
            return f"{atom.relation}{terms} {'does not hold' if atom.negated else 'holds'}"
        if atom.relation == IS:
            return f"{self.term(atom.args[0])} is {'not ' * atom.negated}{self.term(atom.args[-1])}"
        if style(atom) == "of":
            return self._role(atom, sole, adverb)
        atom = as_said(atom)
        now = sole and style(atom) in ("do", "be")
        said = self.predicate(atom, plural=is_plural(atom.args[0]), adverb="now" if now else adverb)
        return f"{self.term(atom.args[0])} {said}"

    def role(self, atom: Atom, *, of_form: bool = True) -> str:
        """The noun phrase for an atom's value: "the dose of X"."""
        noun = spaced(atom.relation.partition("_be_")[2] or atom.relation).removeprefix("has ")
        owner = self.term(atom.args[0])
        return f"the {noun} of {owner}" if of_form else f"{owner}'s {noun}"

    def predicate(self, atom: Atom, *, plural: bool = False, adverb: str = "") -> str:
        """What an atom says of its subject."""
        kind, phrase = style(atom), Phrase.of(atom.relation, len(atom.args))
        objects = [self.term(term) for term in atom.args[1:]]
        said = [
            *phrase.core,
            *(self._preposition(phrase.preposition, t) for t in atom.args[1:]),
            *objects,
        ]
        if kind == "measure":
            said = [*objects, *phrase.core]
        elif kind == "count":
            noun = spaced(atom.relation)
            said = ["has", *objects, noun if atom.args[1] == 1 else words.plural(noun)]
        elif kind == "a":
            be, nouns = (said[:1], said[1:]) if phrase.modal else ([], said)
            said = (
                [*be, words.plural(" ".join(nouns))]
                if plural
                else [*be, words.article(nouns[0]), *nouns]
            )
        said = [word for word in said if word] + self._qualifiers(atom)
        if phrase.modal:
            modal = {"can": "cannot", "must": "need not"}.get(phrase.modal, f"{phrase.modal} not")
            return joined(adverb, modal if atom.negated else phrase.modal, *said)
        if kind not in ("do", "count"):
            return joined(_be(atom, plural), adverb, "not" * atom.negated, *said[said[0] == "is" :])
        return joined(adverb, _conjugated(said[0], atom, plural), *said[1:])

    def comparison(self, compare: Compare, *, negated: bool = False) -> str:
        dated = any(map(_is_time, (compare.left, compare.right)))
        relation = (_IN_TIME if dated and compare.op in _IN_TIME else _COMPARISONS)[compare.op]
        return (
            f"{self.term(compare.left)} is {'not ' * negated}{relation} {self.term(compare.right)}"
        )

    def _role(self, atom: Atom, sole: bool, adverb: str) -> str:
        modal = Phrase.of(atom.relation, 2).modal
        verb = joined(_be(atom, False), adverb, "not" * atom.negated)
        if modal:
            verb = self.predicate(Atom(f"{modal}_be", (atom.args[0],), atom.negated), adverb=adverb)
        of_form = sole or not isinstance(atom.args[0], str | Var) or atom.args[0] in self.phrases
        return joined(
            self.role(atom, of_form=of_form), verb, self.term(atom.args[1]), *self._qualifiers(atom)
        )

    def _qualifiers(self, atom: Atom) -> list[str]:
        ordered = sorted(atom.qualifiers, key=lambda pair: (pair[0] != "of", pair[0] == WHEN))
        return [part if part == term else self._qualifier(part, term) for part, term in ordered]

    def _qualifier(self, part: str, term: Term) -> str:
        """A file's qualifier may be any heading, which is no preposition."""
        said = f"{self._preposition(part, term)} {self.term(term)}"
        return said if part == OBJECT or is_preposition(part) else f"({said})"

    def _preposition(self, part: str, term: Term) -> str:
        if part == WHEN:
            return (
                "at time"
                if isinstance(term, Var)
                else "on"
                if isinstance(term, Date) and term.first == term.last
                else "in"
            )
        return "at place" if part == WHERE else part


def style(atom: Atom) -> str:
    """How a relation is said: a verb ("do"), after "is" ("be"), a class ("a") or a role ("of")."""
    if atom.manner:
        kind = atom.manner.split()[0]
        verbal = (
            kind in ("be", "a")
            and "VBZ" in words.tags(atom.relation.partition("_")[0])
            and "_to_" in atom.relation
        )
        return "do" if verbal else "be" if kind == "do" and _is_copular_chain(atom) else kind
    phrase = Phrase.of(atom.relation, len(atom.args))
    if phrase.modal or not phrase.core:
        return "be"
    tags = words.tags(phrase.core[0])
    noun_phrase = "NN" in tags or "NNS" in tags or "JJ" in tags or not tags
    if phrase.core[0] == "has" and phrase.core[1:]:
        return "of" if len(atom.args) == 2 else "do"
    if phrase.core[0] == "is":
        return "be"
    if phrase.preposition:
        return (
            "do"
            if "VBZ" in tags or ("VB" in tags and phrase.preposition != "of" and "JJ" not in tags)
            else "a"
            if "NN" in tags and "JJ" not in tags and "VBN" not in tags
            else "be"
        )
    if len(atom.args) == 2:
        is_past = "VBD" in tags and not {"NN", "NNS"} & tags.keys()
        return "of" if (noun_phrase and not is_past) or phrase.core[1:] else "do"
    last = words.tags(phrase.core[-1])
    return (
        "be"
        if {"JJ", "VBN"} & last.keys()
        else "a"
        if "NN" in last
        else "do"
        if "VB" in last or "VBZ" in last
        else "be"
    )


def is_plural(term: Term) -> bool:
    if isinstance(term, Definite):
        return "NNS" in words.tags(term.rpartition(" ")[2]) and "NN" not in words.tags(
            term.rpartition(" ")[2]
        )
    return isinstance(term, Kind) and term.plural


def _is_copular_chain(atom: Atom) -> bool:
    first = atom.relation.partition("_")[0]
    return "_to_" in atom.relation and first not in MODALS and not words.lemma(first, "VBZ")


def _conjugated(verb: str, atom: Atom, plural: bool) -> str:
    base = words.lemma(verb, "VBZ", "VB", "VBD", "NNS") or verb
    past = "past" in atom.manner or (not atom.manner and not words.lemma(verb, "VBZ", "VB"))
    if atom.negated:
        return f"{'did' if past else 'do' if plural else 'does'} not {base}"
    # A past tense that looks like another verb's present would read back as that verb.
    if (
        past
        and words.lemma(form := words.inflect(base, "VBD"), "VBD") == base
        and (words.tags(form).get("VB") or base) == base
    ):
        return form
    return base if plural else words.inflect(base, "VBZ")


def _be(atom: Atom, plural: bool) -> str:
    return (("is", "are"), ("was", "were"))["past" in atom.manner][plural]


def _name(name: str, definite: bool) -> str:
    """Quotes a name that would otherwise read as other words."""
    parts = name.split(" ")
    common = [part for part in parts if part.islower() and not re.search(r"[\d_]", part)]
    inner = [
        part
        for part in common
        if part not in ("of", "the", "de", "van", "von") or part in (parts[0], parts[-1])
    ]
    risky = any(is_closed(part.lower()) for part in (parts[0], *inner)) or re.fullmatch(
        r"[A-Z]", name
    )
    if inner and (
        len(inner) < len(parts)
        or not all(
            {"NN", "JJ", "VBG", "NNS" * definite} & (words.tags(p) or {"NN": ""}).keys()
            for p in parts[-1:]
        )
    ):
        risky = True
    if _PLAIN_NAME.fullmatch(name) and not risky and read_value(name) is None:
        return name
    return f"'{name}'" if '"' in name else f'"{name}"'


def _is_time(term: Term) -> bool:
    return isinstance(term, Date) or (
        isinstance(term, Calc) and (not term.args or _is_time(term.args[0]))
    )


def spaced(relation: str) -> str:
    return relation.replace("_", " ")


def joined(*parts: str) -> str:
    return " ".join(filter(None, parts))


def sentence(text: str, stop: str = ".") -> str:
    """Capitalises a first word that is surely not a name."""
    first = text.split(" ")[0]
    return (
        text[0].upper() + text[1:] if is_closed(first) or first in ("there", "being") else text
    ) + stop
