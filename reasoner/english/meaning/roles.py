"""Noun phrases that go through an owner: "the dose of X", "X's dose", "whose dose"."""

from dataclasses import replace

from artifact_bank.form import HAS, Atom, variables
from artifact_bank.terms import Kind, Term, Var
from reasoner.english.chart import Tree
from reasoner.english.grammar import grammar
from reasoner.english.meaning.formulas import (
    TRUE,
    Equal,
    Force,
    Formula,
    Quantified,
    Said,
    Unreadable,
    both,
    claims,
    conditions,
)
from reasoner.english.meaning.nominals import Group, Nominal, narrowed, role
from reasoner.english.meaning.referents import Referent
from reasoner.english.meaning.scene import PHRASES, PREDICATES, Body, Mood, Place, Scene

_ROLE = "r"


def definite_force(scene: Scene, group: Group, place: Place) -> Force:
    return Force.ALL if group.plural and place is Place.SUBJECT and not scene.finding else Force.THE


@PHRASES.reads("possessed")
def _possessed(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    nominal = Nominal.of(tree.trees[-1])
    if nominal.owner or nominal.groups[1:]:
        raise Unreadable
    return owned(scene, tree, nominal, body, place)


@PHRASES.reads("likewise_possessed")
def _likewise(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    if scene.last_owned is None:
        raise Unreadable
    return owned(
        scene,
        replace(tree, children=(*tree.children, scene.last_owned)),
        Nominal((Nominal.of(scene.last_owned).group,), None, ()),
        body,
        place,
    )


def possessor(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    if leaf := tree.leaf("POSSESSIVE"):
        return both(*map(body, scene.referents.by_pronoun(leaf.value, leaf.start)))
    return scene.phrase(tree.trees[0], body, place)


@PREDICATES.reads("whose_relative")
def _whose(scene: Scene, tree: Tree, term: Term, mood: Mood) -> Formula:
    group, predicate = tree.trees
    return _value_of(
        scene,
        tree,
        Nominal.of(group),
        term,
        lambda value: scene.predicate(predicate, value),
        Place.OWNER,
    )


def owned(scene: Scene, tree: Tree, nominal: Nominal, body: Body, place: Place) -> Formula:
    def with_owner(owner: Term) -> Formula:
        return _value_of(scene, tree, nominal, owner, body, place)

    scene.last_owned = next(t for t in reversed(tree.trees) if t.label in ("nominal", "group"))
    owning = Place.SUBJECT if place is Place.SUBJECT else Place.OWNER
    if nominal.owner:
        scene.strain -= nominal.loosely_owned and 2 in scene.arities(nominal.group.whole)
        return scene.phrase(nominal.owner, with_owner, owning)
    return possessor(scene, tree, with_owner, owning)


def _value_of(
    scene: Scene, tree: Tree, nominal: Nominal, owner: Term, body: Body, place: Place
) -> Formula:
    """A clause that only gives the value is one fact. Any other describes the value."""
    group, var = nominal.group, scene.value(tree, _ROLE)
    scene.referents.add(
        Referent((var,), tree.end - 1, group.noun, None, group.plural, incidental=True)
    )
    restriction = narrowed(scene, var, role(scene, group, owner, var), nominal.posts)
    rest = body(var)
    stated = (
        None
        if nominal.posts
        else _equated(scene, rest, var, group, owner, tree.label == "definite")
    )
    said = stated or Quantified(definite_force(scene, group, place), var, restriction, rest)
    if (
        stated
        or scene.general
        or scene.asking
        or place is not Place.SUBJECT
        or not isinstance(owner, str)
    ):
        return said
    # "Ana's visa expires in May" also says that she has one, so that it holds before it has a name.
    spellings = scene.knowledge.things.spellings(str(scene.knowledge.things.resolve(owner)))
    if next(scene.knowledge.bank.facts(group.whole, spellings, limit=1), None):
        return said
    has = Said(Atom(HAS, (owner, Kind((group.whole,), group.plural)), manner="do"))
    return both(Said(None, entails=(has,), tested=TRUE), said)


def is_role_value(term: Term) -> bool:
    return isinstance(term, Var) and term.name.endswith(_ROLE)


def _equated(
    scene: Scene, rest: Formula, var: Var, group: Group, owner: Term, sole: bool
) -> Formula | None:
    values: list[Formula] = []

    def stated(claim: Formula) -> Formula:
        match claim:
            case Said(Atom(word, (subject,)) as atom, now) if subject == var:
                if atom.manner.startswith("be") and _takes_adjectives(scene, group, atom, sole):
                    claim = Equal(var, word.replace("_", " "), now=now)
        if not isinstance(claim, Equal) or var not in (claim.subject, claim.value):
            raise LookupError
        if claim.subject != var and is_role_value(claim.subject):
            raise LookupError
        values.append(claim)
        value = claim.value if claim.subject == var else claim.subject
        atom = Atom("_".join((*claim.modal, group.whole)), (owner, value), manner="of")
        return Said(atom, sole=(sole or claim.now) and not group.plural)

    try:
        result = claims(rest, stated)
    except LookupError:
        return None
    if not values or var in variables(*conditions(result)):
        return None
    return claims(result, _among_others) if values[1:] else result


def _among_others(said: Formula) -> Formula:
    return replace(said, sole=False) if isinstance(said, Said) else said


def _takes_adjectives(scene: Scene, group: Group, adjective: Atom, of_form: bool) -> bool:
    """ "Its status is active" gives a value, where "its owner is active" describes one."""
    if adjective.qualifiers:
        return False
    if (example := scene.example(group.whole)) is not None:
        named = scene.knowledge.things.resolve(adjective.relation.replace("_", " "))
        held = next(scene.knowledge.bank.facts(group.whole, None, [named], limit=1), None)
        if held or (
            isinstance(example, str)
            and example.islower()
            and " " not in example
            and not scene.general
        ):
            return True
    return grammar().has("ATTRIBUTE", group.compound[-1]) or (
        of_form and example is None and not scene.general and not scene.asking
    )
