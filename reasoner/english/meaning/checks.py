"""Yes/no questions and statements to check, as the queries to try in order."""

from collections.abc import Iterator

from artifact_bank.form import (
    Absent,
    Atom,
    Conditions,
    Query,
    atoms_in,
    substituted,
    variables,
)
from artifact_bank.terms import Kind, Term
from reasoner.english.meaning.formulas import (
    TRUE,
    Force,
    Formula,
    Or,
    Quantified,
    Usually,
    When,
    conditions,
    negation,
    presupposed,
)


def checks(formula: Formula) -> Iterator[Query]:
    """A general statement is tried on a supposed member, and on the members that are known."""
    match formula:
        case Usually(inner):
            yield from checks(inner)
        case Quantified(Force.ALL, _, restriction, inner):
            yield without_counterexample(restriction, inner)
            yield from supposing(formula, strictly=True)
        case Quantified(Force.GENERIC) | When():
            yield from supposing(formula, strictly=False)
        case _:
            given, claim = presupposed(formula)
            if not claim:
                given, claim = (), given
            yield Query(claim, given=given)
            if (
                isinstance(formula, Quantified)
                and formula.force is not Force.THE
                and formula.inner != TRUE
            ):
                yield from supposing(formula, strictly=True)


def implication(formula: Formula) -> Iterator[Query]:
    """A stated "if" about named things also holds when its condition is false."""
    if isinstance(formula, When):
        claim = conditions(Or((negation(formula.condition), formula.inner)))
        if not variables(*claim):
            yield Query(claim)


def without_counterexample(members: Formula, said: Formula) -> Query:
    return Query((Absent((*conditions(members), Absent(conditions(said))), complete=True),))


def supposing(formula: Formula, *, strictly: bool) -> Iterator[Query]:
    premises: Conditions = ()
    while isinstance(formula, When) or (
        isinstance(formula, Quantified)
        and not (premises and formula.force in (Force.SOME, Force.THE))
    ):
        premises += conditions(
            formula.condition if isinstance(formula, When) else formula.restriction
        )
        formula = formula.inner
    atoms = tuple(atoms_in(premises))
    if atoms != premises:
        return
    members: dict[Term, Term] = {}
    for var in variables(*atoms):
        classes = tuple(
            atom.relation
            for atom in atoms
            if atom.args == (var,) and atom.manner[:1] in "ab" and not atom.negated
        )
        member = Kind(classes or ("thing",))
        members[var] = Kind((*(["other"] * [*members.values()].count(member)), *member.classes))

    def supposed(body: Conditions) -> Conditions:
        return substituted(body, lambda term: members.get(term, term))

    given, claim = map(supposed, presupposed(formula))
    facts = (atom for atom in atoms_in(supposed(atoms)) if not _is_own_class(atom))
    yield Query(claim, given=given, suppose=tuple(facts), strictly=strictly)


def _is_own_class(atom: Atom) -> bool:
    return (
        len(atom.terms) == 1
        and not atom.negated
        and isinstance(kind := atom.args[0], Kind)
        and atom.relation in kind.classes
    )
