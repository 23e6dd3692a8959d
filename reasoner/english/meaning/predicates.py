"""What follows "is": adjectives, classes, places and comparisons."""

from dataclasses import replace

from artifact_bank.form import AGE, Compare, pattern
from artifact_bank.terms import TODAY, Quantity, Term, Var
from reasoner.english.chart import Tree
from reasoner.english.grammar import grammar
from reasoner.english.meaning import amounts, tallies, times
from reasoner.english.meaning.formulas import (
    Equal,
    Force,
    Formula,
    Quantified,
    Said,
    Unreadable,
    claims,
)
from reasoner.english.meaning.nominals import Nominal, measured, role
from reasoner.english.meaning.roles import is_role_value
from reasoner.english.meaning.scene import PREDICATES, Body, Mood, Place, Scene
from reasoner.english.meaning.verbs import Parts, atom, objects, with_tail

_AGES = {"older": ">", "younger": "<"}


@PREDICATES.reads("adjective")
def _adjective(scene: Scene, tree: Tree, subject: Term, mood: Mood) -> Formula:
    word = tree.leaves("ADJ", "STATE")[0].text

    def build(parts: Parts) -> Formula:
        # "Round in shape" is just round.
        parts = {
            part: term
            for part, term in parts.items()
            if not (part == "in" and grammar().has("ATTRIBUTE", str(term)))
        }
        plain = atom(mood, [word], subject, parts, "be")
        if not (degree := tree.word("DEGREE", "ADV")):
            return plain
        return replace(
            atom(mood, [degree, word], subject, parts, "be"),
            entails=(plain,) if tree.leaf("DEGREE") else (),
        )

    return with_tail(scene, tree, mood, build)


@PREDICATES.reads("located")
def _located(scene: Scene, tree: Tree, subject: Term, mood: Mood) -> Formula:
    first = tree.trees[0]
    if first.label in times.LABELS and scene.is_value(subject):
        raise Unreadable
    is_limit = any(
        grammar().has(terminal, first.word("PREP")) for terminal in ("BOUND", "WHEN_ORDER")
    )
    if first.leaf("OF") or (
        is_limit
        and first.trees
        and (first.trees[0].label in amounts.VALUES or is_role_value(subject))
    ):
        raise Unreadable
    return with_tail(scene, tree, mood, lambda parts: atom(mood, [], subject, parts, "be"))


@PREDICATES.reads("modifying_pp")
def _modifying(scene: Scene, tree: Tree, subject: Term, mood: Mood) -> Formula:
    if tree.word("PREP") in ("with", "without") or (
        tree.trees[0].label in amounts.VALUES and scene.is_value(subject)
    ):
        raise Unreadable
    phrase = replace(tree, label="pp")
    return _located(scene, Tree("located", tree.start, tree.end, (phrase,)), subject, mood)


@PREDICATES.reads("dated")
def _dated(scene: Scene, tree: Tree, subject: Term, mood: Mood) -> Formula:
    if not scene.is_value(subject) or mood.modal:
        raise Unreadable
    scene.strain -= 0.5
    return Compare("<" if tree.word("PAST_OR_FUTURE").endswith("past") else ">", subject, TODAY)


@PREDICATES.reads("part_of")
def _part_of(scene: Scene, tree: Tree, subject: Term, mood: Mood) -> Formula:
    return scene.phrase(
        tree.trees[0], lambda whole: atom(mood, ["part", "of"], subject, {}, "be", whole)
    )


@PREDICATES.reads("equals")
def _equals(scene: Scene, tree: Tree, subject: Term, mood: Mood) -> Formula:
    [phrase] = objects(tree)
    mood = replace(mood, now=mood.now or bool(tree.leaf("NOW")))

    def build(parts: Parts) -> Formula:
        if phrase.label == "the_most" and not parts:
            return tallies.superlative_of(scene, phrase, subject)
        if "of" in parts and phrase.label in ("definite", "quantified"):
            nominal = Nominal.of(phrase.trees[0])
            if nominal.is_simple and len(parts) == 1:
                return role(scene, nominal.group, parts["of"], subject)
        if parts:
            raise Unreadable
        return scene.description(phrase, subject)

    def in_mood(claim: Formula) -> Formula:
        modal = (*mood.modal, "be") if mood.modal else ()
        if isinstance(claim, Equal):
            return replace(claim, modal=modal, now=mood.now)
        if not isinstance(claim, Said) or claim.atom is None or claim.tested:
            if modal:
                raise Unreadable
            return claim
        if modal:
            return Said(replace(claim.atom, relation="_".join((*modal, claim.atom.relation))))
        past = replace(claim.atom, manner=f"{claim.atom.manner} past") if mood.past else claim.atom
        # "Dee is now a member of the club" takes no other member from the club.
        is_own = len(past.args) == 2 and past.args[0] == subject
        return replace(claim, atom=past, sole=claim.sole or (mood.now and is_own))

    return claims(with_tail(scene, tree, mood, build), in_mood)


@PREDICATES.reads("comparison", "between", "exceeds")
def _comparison(scene: Scene, tree: Tree, subject: Term, mood: Mood) -> Formula:
    if mood.modal or mood.fronted or mood.parts:
        raise Unreadable("a comparison can be a condition, but cannot be required", tree.start)
    if tree.word("EXCEEDS") in ("equal", "equals", "="):
        return scene.phrase(tree.trees[0], lambda other: Equal(subject, other), Place.OWNER)
    if scene.is_value(subject) or tree.word("SAME"):
        return amounts.limits(scene, tree, subject)
    if all(part.label == "value" and part.leaf("NUMBER") for part in tree.trees) and not tree.leaf(
        "WHEN_ORDER"
    ):
        return _measure(scene, tree, AGE, subject, lambda age: amounts.limits(scene, tree, age))
    raise Unreadable("it does not say which of its values is compared", tree.start)


def _measure(scene: Scene, tree: Tree, relation: str, subject: Term, body: Body) -> Formula:
    var = scene.value(tree, "m")
    return Quantified(Force.THE, var, measured(relation, subject, var, sole=True), body(var))


@PREDICATES.reads("measured", "aged")
def _has_measure(scene: Scene, tree: Tree, subject: Term, mood: Mood) -> Formula:
    """ "Is 30 years old" gives an age, and "is 2 m tall" a value for "tall"."""
    if mood.modal:
        raise Unreadable
    relation = tree.word("ADJ") or AGE
    if tree.label == "aged":
        return scene.phrase(tree.trees[0], lambda age: measured(AGE, subject, age, sole=True))
    leaf = tree.leaves("AMOUNT", "NUMBER", "VARIABLE")[0]
    amount = Var(leaf.value) if leaf.label == "VARIABLE" else leaf.value
    if isinstance(amount, Var) and not (scene.general or scene.asking):
        raise Unreadable
    scene.values.add(amount)
    if relation == "old" and getattr(amount, "unit", "").startswith("year"):
        raise Unreadable
    if not (bound := tree.word("BOUND")):
        return measured(relation, subject, amount, sole=True)
    return _measure(
        scene, tree, relation, subject, lambda var: Compare(amounts.operator(bound), var, amount)
    )


@PREDICATES.reads("comparative")
def _comparative(scene: Scene, tree: Tree, subject: Term, mood: Mood) -> Formula:
    """Against a value it compares a measure. Against a thing it is a relation of its own."""
    leaf, other = tree.leaves("COMPARATIVE", "ADJ")[0], tree.trees[0]
    more = tree.word("MORE")
    if more not in ("", "more", "less") or (
        scene.is_value(subject) and other.label in amounts.VALUES
    ):
        raise Unreadable
    relation, op = (
        (AGE, _AGES[leaf.text])
        if leaf.text in _AGES
        else (leaf.value, "<" if more == "less" else ">")
    )

    def against(limit: Term) -> Formula:
        if isinstance(limit, Quantity) and limit.unit.startswith("year") and relation == AGE:
            limit = limit.amount
        return _measure(scene, tree, relation, subject, lambda var: Compare(op, var, limit))

    def against_thing(thing: Term) -> Formula:
        theirs = scene.value(tree, "o")
        return Quantified(
            Force.THE, theirs, measured(relation, thing, theirs, sole=True), against(theirs)
        )

    if other.label in amounts.VALUES and not mood.modal:
        return scene.phrase(other, against)
    is_measured = scene.knowledge.knows(pattern(relation, 2)) and not scene.arities(
        f"{leaf.text}_than"
    )
    if scene.asking and is_measured and not mood.modal:
        return scene.phrase(other, against_thing, Place.OWNER)
    words = [*filter(None, [more]), leaf.text, "than"]
    return scene.phrase(other, lambda term: atom(mood, words, subject, {}, "be", term))
