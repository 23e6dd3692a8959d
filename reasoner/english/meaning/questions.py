"""Turns a question's tree into the queries that could answer it, to be tried in order."""

from dataclasses import dataclass, replace
from fractions import Fraction

from artifact_bank.form import (
    AGE,
    IS,
    WHEN,
    Atom,
    Compare,
    Conditions,
    Query,
    Tally,
    atoms_in,
    variables,
)
from artifact_bank.terms import Term, Var
from reasoner.english.chart import Tree
from reasoner.english.meaning.checks import checks, implication, supposing, without_counterexample
from reasoner.english.meaning.clauses import inverted
from reasoner.english.meaning.descriptions import among
from reasoner.english.meaning.formulas import (
    TRUE,
    Equal,
    Formula,
    Said,
    Unreadable,
    When,
    both,
    conditions,
)
from reasoner.english.meaning.nominals import Group, Nominal, measured, narrowed, role
from reasoner.english.meaning.referents import Referent
from reasoner.english.meaning.scene import Gap, Mood, Place, Scene
from reasoner.english.values import quantity
from reasoner.logic.instances import bound

WHAT, COUNT = Var("What"), Var("Count")


@dataclass(frozen=True)
class Connection:
    """Asks how two things are connected."""

    first: str
    second: str


def asked(scene: Scene, tree: Tree) -> list[Query] | Connection:
    if tree.label == "connection":
        return Connection(*(_name(scene, part) for part in tree.trees))
    if tree.label == "given_that":
        given, claim = (conditions(scene.sentence(part)) for part in tree.trees)
        return [Query(claim, given=given)]
    if tree.label == "always":
        said = scene.sentence(tree.trees[0])
        if "known" not in tree.word("IS_IT_ALWAYS_TRUE"):
            return list(supposing(said, strictly=True))
        if not isinstance(said, When):
            raise Unreadable
        return [without_counterexample(said.condition, said.inner)]
    if tree.label in ("checked", "if_asked", "asked_if"):
        said = scene.sentence(tree.trees[0] if tree.label == "checked" else tree)
        return [*checks(said), *(implication(said) if tree.label == "checked" else ())]
    scene.finding = True
    find, formula = _finding(scene, tree)
    claim = _simplified(conditions(formula), find)
    if find not in variables(*claim):
        raise Unreadable
    return [Query(claim, find, manner="who" if scene.words[0] in ("who", "whom") else "")]


def _name(scene: Scene, tree: Tree) -> str:
    found = scene.phrase(tree, lambda term: Equal(term, term))
    if not isinstance(found, Equal) or not isinstance(found.value, str):
        raise Unreadable
    return found.value


def _finding(scene: Scene, tree: Tree) -> tuple[Var, Formula]:
    match tree.label:
        case "wh_variable":
            scene.general = True
            var, said = Var(tree.word("VARIABLE")), scene.sentence(tree.trees[0])
            if tree.word("WHICH_OR_HOW_MANY") == "which":
                return var, said
            return COUNT, Tally("count", COUNT, var, conditions(said))
        case "listed" | "fragment":
            if tree.label == "fragment" and not (
                tree.trees[0].label == "possessed" or any(t.leaf("OF") for t in tree.trees[0].trees)
            ):
                raise Unreadable
            return WHAT, among(scene, tree.trees[0], WHAT)
        case "how_much":
            relation = AGE if tree.word("ADJ") == "old" else tree.word("ADJ")
            return WHAT, scene.phrase(
                tree.trees[0], lambda it: measured(relation, it, WHAT), Place.OWNER
            )
        case "how_far":
            gap = Gap(WHAT)
            said = _inverted(scene, tree.trees[0], Mood(gap=gap))
            if not gap.filled or tree.word("ADJ", "ADV") not in ("long", "far"):
                raise Unreadable
            return WHAT, said
        case "wh_total":
            return COUNT, _total(scene, tree)
        case "wh_adverb":
            part, [rest] = tree.word("WH_ADVERB"), tree.trees
            if not tree.leaf("BE") and scene.words[-1] in ("from", "to", "at"):
                return WHAT, _inverted(scene, rest, Mood(gap=Gap(WHAT)))
            if not tree.leaf("BE"):
                return WHAT, _inverted(scene, rest, Mood(parts=((part, WHAT),)))
            if (
                part == WHEN
                and rest.label in ("possessed", "definite")
                and (Nominal.of(rest.trees[-1]).owner or rest.label == "possessed")
            ):
                return WHAT, scene.description(rest, WHAT)
            return WHAT, scene.phrase(
                rest, lambda it: Said(Atom(part, (it, WHAT), manner="be")), Place.OWNER
            )
    return _wh(scene, tree)


def _total(scene: Scene, tree: Tree) -> Formula:
    """ "How many points do the players have in total" adds up what each of them has."""
    is_object = tree.trees[1].label.startswith("asked")
    find, said = _wh(scene, replace(tree, label="wh_object" if is_object else "wh_subject"))
    if tree.trees[0].label not in ("wh_count", "wh_amount") or not (is_object or find == COUNT):
        raise Unreadable
    scene.strain -= 1
    if not is_object:
        return said
    parts = said.conditions if isinstance(said, Tally) else conditions(said)
    if any(atom.args == (WHAT,) for atom in atoms_in(parts)):
        return said
    return Tally("sum", COUNT, WHAT, parts, tuple(var for var in variables(*parts) if var != WHAT))


def _inverted(scene: Scene, tree: Tree, mood: Mood) -> Formula:
    if tree.label == "there_is":
        raise Unreadable
    return inverted(scene, tree, mood)


def _wh(scene: Scene, tree: Tree) -> tuple[Var, Formula]:
    wh, *rest = tree.trees
    nominal = (
        Nominal.of(wh.trees[0])
        if wh.trees and wh.trees[0].label in ("nominal", "either_noun")
        else None
    )
    counts = wh.label == "wh_count"
    if counts and nominal and not nominal.group.plural:
        raise Unreadable
    measures = wh.label == "wh_amount" or (
        counts and nominal and quantity(Fraction(1), nominal.group.noun)
    )
    var = scene.value(wh) if wh.label == "wh_whose" else WHAT
    scene.referents.add(
        Referent((var,), wh.start, nominal.group.noun if nominal else "", subject=True)
    )
    restriction = TRUE if measures else _restriction(scene, wh, nominal, var)
    gap = Gap(
        var,
        nominal.group.whole if nominal and nominal.is_simple and not (measures and counts) else "",
    )
    parts: tuple[tuple[str, Term], ...] = ()
    if measures and nominal and (stuff := _stuff(nominal, counts)):
        parts = (("of", stuff),) if tree.label == "wh_object" and counts else ()
    said = _rest(scene, tree, rest, gap, parts)
    if measures and nominal and not counts and not gap.absorbed:
        raise Unreadable
    formula = said if gap.absorbed else both(restriction, said)
    if counts and not measures:
        op = "amount" if tree.label == "wh_object" and gap.noun else "count"
        return COUNT, Tally(
            op, COUNT, WHAT, conditions(both(said, TRUE if gap.absorbed else restriction))
        )
    if wh.label == "wh_pronoun" and isinstance(said, Equal) and isinstance(said.value, str):
        return WHAT, Said(Atom(IS, (said.value, WHAT), manner="be"))
    return WHAT, formula


def _stuff(nominal: Nominal, counts: bool) -> str | None:
    """The "leave" of "how many days of leave"."""
    if nominal.posts or (counts and nominal.group.adjectives):
        raise Unreadable
    if nominal.owner is None:
        return None
    if nominal.owner.label != "bare" or not (inner := Nominal.of(nominal.owner.trees[0])).is_simple:
        raise Unreadable
    return inner.group.text


def _restriction(scene: Scene, wh: Tree, nominal: Nominal | None, var: Var) -> Formula:
    if wh.label == "wh_pronoun":
        return narrowed(scene, var, TRUE, tuple(wh.trees))
    if wh.label == "wh_whose":
        return role(scene, Group.of(wh.trees[0]), WHAT, var)
    said = nominal.said_of(scene, var) if nominal else among(scene, wh.trees[0], var)
    scene.classes[var] = (
        TRUE
        if nominal and nominal.is_simple and nominal.group.is_light and not nominal.group.adjectives
        else said
    )
    return scene.classes[var]


def _rest(
    scene: Scene, tree: Tree, rest: list[Tree], gap: Gap, parts: tuple[tuple[str, Term], ...]
) -> Formula:
    match tree.label:
        case "wh_subject":
            return scene.predicate(rest[0], gap.term)
        case "wh_there":
            places = (Tree("located", part.start, part.end, (part,)) for part in rest)
            return both(*(scene.predicate(place, gap.term) for place in places))
        case "wh_prepositional":
            return _inverted(scene, rest[0], Mood(parts=((tree.word("PREP"), gap.term),)))
    said = _inverted(scene, rest[0], Mood(gap=gap, parts=parts))
    if not gap.filled:
        raise Unreadable
    return said


def _simplified(claim: Conditions, find: Var) -> Conditions:
    """Puts the wanted variable in the place of one that it merely equals."""
    for condition in claim:
        match condition:
            case Compare("=", left, Var() as other) if left == find:
                return bound((c for c in claim if c is not condition), {other: find})
    return claim
