"""Words a query, so that whoever asked can check what was understood."""

from collections import Counter
from dataclasses import replace

from artifact_bank.form import (
    IS,
    WHEN,
    WHERE,
    Absent,
    Atom,
    Conditions,
    Query,
    Tally,
    atoms_in,
    substituted,
    terms_in,
)
from artifact_bank.terms import Kind, Term, Var, plain
from reasoner.english.canonical import canonical
from reasoner.english.narrator import Narrator, is_role
from reasoner.english.wording import Called, joined, sentence, style


def ask_back(query: Query, called: Called = plain) -> str:
    narrator, query = Narrator(called), canonical(query)
    if query.find is None:
        return sentence(_check(narrator, query), "?")
    said = _wh(narrator, query.find, narrator.inline(query.given + query.claim, [query.find]))
    asks_who = query.manner and said.startswith("what ")
    return sentence(query.manner + said.removeprefix("what") if asks_who else said, "?")


def _check(narrator: Narrator, query: Query) -> str:
    match query.claim:
        case (Absent((*members, Absent(then)), complete=True),) if members:
            return f"is it true in every known case that {_if(narrator, tuple(members), then)}"
    if query.suppose or query.strictly:
        return f"is it {'always ' * query.strictly}true that {_supposing(narrator, query)}"
    given = narrator.inline(query.given, [], query.claim)
    for term, uses in Counter(terms_in(query.given + query.claim)).items():
        if isinstance(term, Var) and uses == 1:
            narrator.phrases[term] = lambda: "something"
    start = f"given that {narrator.conditions(given)}," if given else ""
    return joined(start, "is it true that", narrator.conditions(query.claim))


def _if(narrator: Narrator, premises: Conditions, then: Conditions) -> str:
    said = narrator.conditions(then)
    return f"if {narrator.conditions(premises)}, then {said}" if premises else said


def _supposing(narrator: Narrator, query: Query) -> str:
    """Turns the supposed members back into variables with classes."""
    subjects = [atom.args[0] for atom in (*query.suppose, *atoms_in(query.given + query.claim))]
    things = [term for atom in query.suppose for term in atom.terms if term == Kind(("thing",))]
    members = [term for term in dict.fromkeys(subjects + things) if isinstance(term, Kind)]
    letters: dict[Term, Term] = {kind: Var(f"K{n}") for n, kind in enumerate(members, 1)}
    classes = tuple(
        Atom(name, (kind,), manner="a" if name == kind.classes[-1] else "be")
        for kind in members
        for name in kind.classes
        if name not in ("thing", "other")
    )

    def lettered(conditions: Conditions) -> Conditions:
        return substituted(conditions, lambda term: letters.get(term, term))

    return _if(narrator, lettered(classes + query.suppose), lettered(query.given + query.claim))


def _wh(narrator: Narrator, find: Var, claim: Conditions) -> str:
    match claim:
        case (Tally("count", _, over, inner, ()),):
            inner = narrator.inline(inner, [over])
            if things := narrator.things(over, inner, ""):
                return joined("how many", things, "are there" * (len(inner) == 1))
            return f"for how many {over} is it true that {narrator.conditions(inner)}"
        case (Tally() as tally,):
            return f"what is {narrator.tally(tally)}"
        case (Atom() as atom,) if said := _of_atom(narrator, atom, find):
            return said
    if claim[1:] and (things := narrator.things(find, claim, "")):
        return f"which {things}"
    return f"for which {find} is it true that {narrator.conditions(claim)}"


def _of_atom(narrator: Narrator, atom: Atom, find: Var) -> str | None:
    if atom.terms.count(find) != 1 or len(atom.args) > 2:
        return None
    subject = narrator.term(atom.args[0])
    if is_role(atom, find):
        return f"what is {narrator.role(atom)}"
    if atom.args[1:] == (find,) and (atom.relation == IS or style(atom) == "measure"):
        return f"what is {subject}" if atom.relation == IS else f"how {atom.relation} is {subject}"
    if style(atom) not in ("do", "be", "a"):
        return None
    return (
        f"what {narrator.predicate(atom)}"
        if atom.args[0] == find
        else _inverted(narrator, atom, find)
    )


def _inverted(narrator: Narrator, atom: Atom, find: Var) -> str | None:
    """The order of "what does Checkout depend on" is that of the denial, without its "not"."""
    denial = narrator.predicate(replace(atom, negated=True))
    verb, _, said = (
        denial.replace("cannot", "can not").replace("need not", "must not").partition(" not")
    )
    for mark, word in (f"at time {find}", WHEN), (f"at place {find}", WHERE), (str(find), "what"):
        if said.endswith(mark) and not (atom.negated and verb == "must"):
            rest = said.removesuffix(mark).strip()
            return joined(word, verb, narrator.term(atom.args[0]), "not" * atom.negated, rest)
    return None
