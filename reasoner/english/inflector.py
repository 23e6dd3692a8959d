"""The other ways in which a lesson, a column or a clingo predicate may word a relation."""

from collections.abc import Iterator
from typing import NamedTuple

from artifact_bank.artifacts import Notation
from artifact_bank.form import WHEN, WHERE, Atom
from artifact_bank.vocabulary import Role, Usage
from reasoner.english import words
from reasoner.english.grammar import grammar
from reasoner.logic.wordings import PLACES, Usages, Wording

SUBJECT, OBJECT, AGENT = "subject", "object", "by"
MODALS = ("can", "may", "must", "should", "will")

# The modals whose statements, or with True whose denials, carry over to each. Doing implies can.
_FOLLOWS_FROM = {
    ("can", False): ("may", "must", ""),
    ("can", True): ("may",),
    ("may", False): ("can", "must"),
    ("may", True): ("can",),
    ("must", True): ("may",),
    ("should", False): ("must",),
    ("will", False): ("",),
    ("will", True): ("",),
    ("", True): ("can",),
}


class Phrase(NamedTuple):
    """A relation's name, taken apart."""

    modal: str
    core: tuple[str, ...]
    preposition: str

    @classmethod
    def of(cls, relation: str, arity: int) -> "Phrase":
        parts = relation.split("_")
        modal = parts.pop(0) if parts[0] in MODALS and parts[1:] else ""
        for size in (3, 2, 1) if arity == 2 else ():
            if size <= len(parts) and is_preposition(last := " ".join(parts[-size:])):
                return cls(modal, tuple(parts[:-size]), last)
        return cls(modal, tuple(parts), "")

    def parts(self, arity: int) -> tuple[str, ...]:
        return (SUBJECT, self.preposition or OBJECT, *map(str, range(2, arity)))[:arity]


def is_preposition(word: str) -> bool:
    return word in (WHERE, WHEN, "of", "than") or grammar().has("PREP", word)


def as_said(atom: Atom) -> Atom:
    """A passive with its own subject first, for when it matters whose value the other is."""
    verb, *rest = atom.relation.split("_")
    if "passive" not in atom.manner or verb in MODALS:
        return atom
    relation = "_".join([words.inflect(words.lemma(verb, "VBZ") or verb, "VBN"), *rest, AGENT])
    manner = "be past" if "past" in atom.manner else "be"
    return Atom(relation, atom.args[::-1], atom.negated, atom.qualifiers, manner)


def inflect(atom: Atom, usages: Usages) -> list[Wording]:
    arity = len(atom.args)
    phrase = Phrase.of(atom.relation, arity)
    verb = _verb(phrase, atom, usages)
    found = [Wording(atom.relation, phrase.parts(arity), is_verb=verb is not None)]
    if arity in (1, 2):
        for modal in (phrase.modal, *_FOLLOWS_FROM.get((phrase.modal, atom.negated), ())):
            found += _in_mood(phrase, verb, modal, atom, usages)
    return found


def _in_mood(
    phrase: Phrase, verb: tuple[str, ...] | None, modal: str, atom: Atom, usages: Usages
) -> Iterator[Wording]:
    core, arity = phrase.core, len(atom.args)
    if verb and verb[0] != "be":
        yield from _verbal(verb, modal, phrase, atom, usages)
        return
    if verb:
        core = verb[1:]
    elif core[:1] in (("is",), ("has",)) and core[1:]:
        core = core[1:]
    start = (modal, "be") if modal else ()
    participle = words.lemma(core[0], "VBN") if core else None
    for name in (start + core, *((("is", *core), ("has", *core)) if not modal else ())):
        found = _with_prepositions(
            name, usages, None if participle else phrase, english=name[:1] != ("has",)
        )
        # To have a manager is not to be one.
        yield from (w for w in found if arity == 2 or w.parts[-1] != OBJECT)
    if participle and (phrase.preposition == AGENT or not atom.negated):
        active = (modal, participle) if modal else (words.inflect(participle, "VBZ"),)
        yield Wording("_".join(active + core[1:]), (AGENT, SUBJECT))
    if not modal and not phrase.modal and core:
        yield from _nominal(core, phrase, arity, usages)


def _verb(phrase: Phrase, atom: Atom, usages: Usages) -> tuple[str, ...] | None:
    """The phrase's words with the verb in its base form, if it is a verb and not a noun."""
    if phrase.modal or not phrase.core:
        return phrase.core or None
    first, *rest = phrase.core
    tags = words.possible_tags(first)
    if first == "is" or (first == "has" and rest and rest[0] != "to"):
        return None
    if "VBZ" in tags:
        return (tags["VBZ"], *rest)
    if phrase.preposition in ("of", AGENT, "than") and "NN" in tags:
        return None
    if "VB" in tags and _is_verb(atom.relation, first, usages, bool(phrase.preposition)):
        return (first, *rest)
    if (
        "VBD" in tags
        and len(atom.args) == 2
        and not phrase.preposition
        and _is_formal(usages(atom.relation, False))
    ):
        return (tags["VBD"], *rest)
    return None


def _is_verb(relation: str, first: str, usages: Usages, has_preposition: bool) -> bool:
    """A bare "coach" is a verb only while nothing but clingo uses it: Kim's coach is not whom
    Kim coaches.
    """
    used = [usage for usage in usages(relation, False) if usage.role is not Role.LINKED]
    if not {"NN", "JJ"} & words.tags(first).keys() and words.tags(first):
        return has_preposition or not _is_column(used)
    allowed = (Notation.CLINGO, Notation.DATA) if has_preposition else (Notation.CLINGO,)
    return bool(used) and all(usage.notation in allowed for usage in used)


def _is_column(used: list[Usage]) -> bool:
    """Whether a table has it as its class or as a heading, and so as a noun."""
    return any(
        usage.notation is Notation.DATA and (usage.role is Role.SOLE or usage.arity == 1)
        for usage in used
    )


def _is_formal(used: list[Usage]) -> bool:
    return any(usage.notation is not Notation.ENGLISH for usage in used)


def _verbal(
    verb: tuple[str, ...], modal: str, phrase: Phrase, atom: Atom, usages: Usages
) -> Iterator[Wording]:
    base, *rest = verb
    participle = words.inflect(base, "VBN")
    if modal:
        yield from _with_prepositions((modal, *verb), usages)
        yield Wording("_".join((modal, "be", participle, *rest, AGENT)), (OBJECT, SUBJECT))
        return
    yield from _with_prepositions((words.inflect(base, "VBZ"), *rest), usages)
    for wording in _with_prepositions(verb, usages):
        if _is_verb(wording.relation, base, usages, wording.parts[-1] not in (SUBJECT, OBJECT)):
            yield wording
    past = _with_prepositions((words.inflect(base, "VBD"), *rest), usages)
    for wording in () if phrase.modal == "will" else past:
        if wording.parts[-1] not in (SUBJECT, AGENT) and _is_formal(
            usages(wording.relation, False)
        ):
            yield wording
    yield Wording("_".join((participle, *rest, AGENT)), (OBJECT, SUBJECT))


def _with_prepositions(
    name: tuple[str, ...], usages: Usages, only: Phrase | None = None, *, english: bool = True
) -> Iterator[Wording]:
    """The relations in the bank that are these words and perhaps a preposition.

    `only` keeps those with its own preposition, since "safe for drivers" does not mean safe.
    """
    if name:
        used = usages("_".join(name), False) + usages("_".join((*name, "")), True)
    else:
        used = [usage for place in (*PLACES, WHEN) for usage in usages(place, False)]
    for usage in used:
        other = Phrase.of(usage.relation, usage.arity)
        if usage.arity in (1, 2) and (*filter(None, [other.modal]), *other.core) == name:
            wanted = only.preposition if only else other.preposition
            fits = other.preposition == wanted or (
                other.preposition and {wanted, other.preposition} & {WHERE, WHEN}
            )
            if fits and (english or usage.notation is not Notation.ENGLISH):
                yield Wording(usage.relation, other.parts(usage.arity))


def _nominal(
    core: tuple[str, ...], phrase: Phrase, arity: int, usages: Usages
) -> Iterator[Wording]:
    """A noun's plural as a column, and `manager_of` as the other way round from `manager`."""
    if phrase.preposition not in ("", "of"):
        return
    *start, last = core
    singular = words.lemma(last, "NNS") or last
    owner, value = ("of", SUBJECT) if phrase.preposition else (SUBJECT, OBJECT)
    for form in dict.fromkeys((singular, words.inflect(singular, "NNS"))):
        for name in "_".join((*start, form)), "_".join(("has", *start, form)):
            used = usages(name, False)
            is_verb = "VBZ" in words.tags(form) and name == form
            if form == singular or _is_column(used) or (_is_formal(used) and not is_verb):
                yield Wording(name, (owner, value)[:arity])
    if arity == 2:
        for prefix in (), ("is",):
            yield Wording("_".join((*prefix, *start, singular, "of")), (value, owner))
