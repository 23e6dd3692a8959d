"""How an unnamed member of a class, such as "a bonus", meets the named members."""

from collections.abc import Iterator
from dataclasses import replace

from artifact_bank.form import Atom, Compare, Conditions, atoms_in
from artifact_bank.terms import Date, Kind, Quantity, Term, Var, fold
from reasoner.logic.supports import MEMBER, NAMED, Support


def matched(support: Support, wanted: Atom) -> Iterator[Support]:
    """Restates a support for the wanted atom.

    Owning Rex is owning a dog if Rex is one, and not owning a dog denies it of every dog.
    A period stands to its days in the same way.
    """
    head, body = list(support.head.terms), support.body
    for place, (given, asked) in enumerate(zip(support.head.terms, wanted.terms, strict=True)):
        if place == 0 or given == asked or isinstance(asked, Var):
            continue
        if wanted.negated and isinstance(given, Kind):
            head[place], body = asked, (*body, Atom(MEMBER, (asked, given)))
        elif not wanted.negated and isinstance(asked, Kind):
            head[place], body = asked, (*body, Atom(MEMBER, (given, asked)))
        elif is_period(given if wanted.negated else asked):
            inside = Compare("in", asked, given) if wanted.negated else Compare("in", given, asked)
            head[place], body = asked, (*body, inside)
    if body is support.body or (support.head.terms != tuple(head) and support.body):
        yield support
    if body is not support.body:
        terms = iter(head)
        yield replace(support, head=support.head.mapped(lambda _: next(terms)), body=body)


def is_period(term: Term) -> bool:
    return isinstance(term, Date) and term.first != term.last


def membership(wanted: Atom) -> Iterator[Support]:
    thing, kind = wanted.args
    assert isinstance(kind, Kind)
    named_so = isinstance(thing, str) and fold(thing) in (str(kind), f"{kind}s")
    if named_so or (isinstance(thing, Quantity) and thing.dimension == kind.classes[-1]):
        yield Support(wanted)
    else:
        yield Support(wanted, tuple(Atom(name, (thing,)) for name in kind.classes))


def classes_of(term: Term) -> list[str]:
    """What a kind is by its own words. A fire engine is an engine."""
    if not isinstance(term, Kind):
        return []
    return list(dict.fromkeys([*term.classes, term.classes[-1].rpartition("_")[2]]))


def guards(head: Atom, body: Conditions) -> Conditions:
    """Keeps "a dog" of one fact from being taken for "a dog" of another, or for every dog."""
    atoms = [atom for atom in atoms_in(body) if not atom.negated and atom.relation != MEMBER]
    objects = [term for atom in atoms for term in atom.terms[1:] if isinstance(term, Var)]
    subject = head.args[:1] if " " not in head.relation else ()
    joined = [term for term in objects if objects.count(term) > 1 or term in subject]
    bound = {term for atom in body if isinstance(atom, Atom) for term in atom.terms}
    return tuple(Atom(NAMED, (term,)) for term in dict.fromkeys(joined) if term in bound)
