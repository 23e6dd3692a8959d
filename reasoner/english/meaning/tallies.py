"""Counts, totals, comparisons between things, and superlatives."""

from collections.abc import Callable
from fractions import Fraction

from artifact_bank.form import AGE, Atom, Compare, Tally
from artifact_bank.terms import Calc, Quantity, Term, Var
from reasoner.english.chart import Tree
from reasoner.english.meaning.amounts import VALUES, computed, operand, operator
from reasoner.english.meaning.descriptions import among
from reasoner.english.meaning.formulas import (
    TRUE,
    Equal,
    Force,
    Formula,
    Or,
    Quantified,
    Said,
    Unreadable,
    both,
    conditions,
    introduced,
    renamed,
    twin,
)
from reasoner.english.meaning.nominals import Group, Nominal, measured, narrowed, role
from reasoner.english.meaning.roles import possessor
from reasoner.english.meaning.scene import PHRASES, Body, Place, Scene
from reasoner.english.values import quantity

Action = Callable[[Term, Term], Formula]
Measure = Callable[[Term, Var], Formula]
_LOW = ("least", "fewest", "lowest", "smallest", "earliest", "shortest", "minimum", "youngest")
_LESS = ("less", "fewer", "a lower", "a smaller", "an earlier")
_COUNTING = ("most", "least", "fewest", "more", "less", "fewer")


@PHRASES.reads("summed")
def _summed(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    op = _tally_op(tree.word("TALLY"))
    if op not in ("sum", "mean"):
        raise Unreadable

    def add(number: int, total: Term) -> Formula:
        if number < len(tree.trees):
            return operand(
                scene, tree.trees[number], lambda term: add(number + 1, Calc("+", (total, term)))
            )
        return computed(
            scene, tree, total if op == "sum" else Calc("/", (total, Fraction(number))), body
        )

    scene.strain -= 0.5
    return operand(scene, tree.trees[0], lambda first: add(1, first))


@PHRASES.reads("own_number")
def _own_number(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    group, member, count = Group.of(tree.trees[-1]), scene.variable(tree), scene.value(tree)

    def counted(owner: Term) -> Formula:
        return Quantified(
            Force.THE,
            count,
            _tally("amount", count, member, role(scene, group, owner, member)),
            body(count),
        )

    return possessor(scene, tree, counted, Place.OWNER)


def _tally(op: str, result: Var, over: Var, members: Formula, *per: Var) -> Tally:
    return Tally(op, result, over, conditions(members), per)


@PHRASES.reads("counted")
def _counted(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    """ "Three cars" is stated as a quantity, and tested by counting."""
    nominal, number = Nominal.of(tree.trees[0]), tree.leaves("NUMBER")[0].value
    member, count, word = scene.variable(tree), scene.value(tree), tree.word("BOUND", "OR_MORE")
    if quantity(number, nominal.group.whole) or (
        nominal.group.plural != (number != 1) and not tree.leaf("OR_MORE")
    ):
        raise Unreadable
    op = "amount" if place is Place.OBJECT and nominal.is_simple else "count"
    tally = _tally(op, count, member, both(body(member), nominal.said_of(scene, member)))
    order = operator(word) if word else "=" if op == "amount" else ">="
    tested = Quantified(Force.THE, count, tally, Compare(order, count, number))
    if word or op == "count":
        return Said(None, tested=tested)
    stated = body(Quantity(number, nominal.group.text, number, nominal.group.noun))
    return Said(None, entails=(stated,), tested=tested)


def as_object(scene: Scene, tree: Tree, subject: Term, act: Action) -> Formula:
    """An object that may compare the subject with others: "more than Bo", "the most cars"."""
    if tree.label in ("more_than", "extreme"):
        if tree.word("MORE", "EXTREME") not in _COUNTING:
            raise Unreadable
        if not tree.trees:
            return _best(scene, tree, tree.word("EXTREME"), subject, act)
        member, group = scene.variable(tree), Group.of(tree.trees[0])

        def count(actor: Term, var: Var) -> Formula:
            return _tally(
                "amount", var, member, both(act(actor, member), group.said_of(scene, member))
            )

        return _compared(scene, tree, subject, count)
    if tree.label == "bounded" and tree.leaf("BOUND") and tree.trees[0].label not in VALUES:
        if tree.trees[0].label in ("counted", "variable"):
            return scene.phrase(tree, lambda term: act(subject, term))
        mine, theirs, op = scene.value(tree), scene.value(tree, "o"), operator(tree.word("BOUND"))

        def against(other: Term) -> Formula:
            rival = Quantified(Force.THE, theirs, act(other, theirs), Compare(op, mine, theirs))
            return Or((Compare(op, mine, other), rival)) if scene.is_value(other) else rival

        return Quantified(
            Force.THE, mine, act(subject, mine), scene.phrase(tree.trees[0], against, Place.OWNER)
        )
    return scene.phrase(tree, lambda term: act(subject, term))


def as_possession(scene: Scene, tree: Tree, owner: Term) -> Formula | None:
    """ "Has 3 children", "has a higher salary than Bo", "has the most replicas"."""
    nominal, member = Nominal.of(tree.trees[0]), scene.variable(tree)
    counts = tree.label == "counted" or tree.word("MORE", "EXTREME") in _COUNTING

    def measure(holder: Term, var: Var) -> Formula:
        if not counts:
            return role(scene, nominal.group, holder, var)
        if nominal.owner:
            raise Unreadable
        return _tally(
            "amount",
            var,
            member,
            narrowed(scene, member, role(scene, nominal.group, holder, member), nominal.posts),
        )

    if tree.label != "counted":
        return _compared(scene, tree, owner, measure)
    count, number, word = (
        scene.value(tree),
        tree.leaves("NUMBER")[0].value,
        tree.word("BOUND", "OR_MORE"),
    )
    tested = Quantified(
        Force.THE, count, measure(owner, count), Compare(operator(word or "="), count, number)
    )
    exact = nominal.is_simple and word in ("", "exactly")
    stated = Atom(nominal.group.whole, (owner, number), manner="count") if exact else None
    return Said(stated, sole=True, tested=tested)


def _compared(scene: Scene, tree: Tree, subject: Term, measure: Measure) -> Formula:
    word, mine = tree.word("MORE", "EXTREME"), scene.value(tree)
    if tree.label == "extreme":
        return _best(scene, tree, word, subject, measure)
    theirs = scene.value(tree, "o")

    def against(other: Term) -> Formula:
        return Quantified(
            Force.THE,
            theirs,
            measure(other, theirs),
            Compare("<" if word in _LESS else ">", mine, theirs),
        )

    return Quantified(
        Force.THE, mine, measure(subject, mine), scene.phrase(tree.trees[1], against, Place.OWNER)
    )


def _best(scene: Scene, tree: Tree, word: str, subject: Term, measure: Measure) -> Formula:
    """That no other member of the subject's class measures more, or less."""
    mine, best = scene.value(tree), scene.value(tree, "b")
    rival = subject if isinstance(subject, Var) else scene.variable(tree, "s")
    rivals = both(scene.classes.get(rival, TRUE), measure(rival, mine))
    copy = renamed(conditions(rivals), [rival, mine, *introduced(rivals)])
    tally = Tally("min" if word in _LOW else "max", best, twin(mine), copy, (twin(rival),))
    return Quantified(
        Force.THE,
        mine,
        measure(subject, mine),
        Quantified(Force.THE, best, tally, Compare("=", mine, best)),
    )


@PHRASES.reads("superlative")
def _superlative(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    """ "The highest salary" is a value, and "the oldest employee" a thing."""
    leaf, nominal, var = tree.leaves()[0], Nominal.of(tree.trees[0]), scene.variable(tree)
    if nominal.owner or not (scene.asking or scene.general) or leaf.text in _COUNTING:
        raise Unreadable
    if leaf.label == "EXTREME" and nominal.is_simple and scene.arities(nominal.group.whole) == {2}:
        value, best = scene.value(tree), scene.value(tree, "b")
        tally = _tally(
            "min" if leaf.text in _LOW else "max",
            best,
            value,
            role(scene, nominal.group, var, value),
        )
        return Quantified(Force.THE, best, tally, body(best))
    if leaf.label == "EXTREME":
        raise Unreadable
    restriction = nominal.said_of(scene, var)
    return Quantified(
        Force.THE, var, both(restriction, superlative_of(scene, tree, var)), body(var)
    )


def superlative_of(scene: Scene, tree: Tree, thing: Term) -> Formula:
    """That a thing is the oldest, or the tallest, of its class."""
    leaf = tree.leaves()[0]
    aged = leaf.value in ("old", "young")

    def measure(thing: Term, value: Var) -> Formula:
        return measured(AGE if aged else leaf.value, thing, value)

    return _best(scene, tree, leaf.text if aged else "", thing, measure)


def _tally_op(word: str) -> str:
    if word.startswith(("total", "sum", "combined")):
        return "sum"
    return "mean" if word.startswith(("average", "mean")) else "min" if word in _LOW else "max"


@PHRASES.reads("aggregate")
def _aggregate(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    """ "The total amount of all claims", or "the sum of the amounts of all claims"."""
    owners = tree.trees[-1]
    if tree.trees[1:]:
        group = Group.of(tree.trees[0])
    elif owners.label in ("definite", "bare") and (nominal := Nominal.of(owners.trees[0])).owner:
        group, owners = nominal.group, nominal.owner
    elif owners.label == "possessed" and Nominal.of(owners.trees[-1]).group.plural:
        result, value = scene.value(tree), scene.value(tree, "v")
        return Quantified(
            Force.THE,
            result,
            _tally(_tally_op(tree.word("TALLY")), result, value, among(scene, owners, value)),
            body(result),
        )
    else:
        raise Unreadable
    if not _is_several(owners):
        raise Unreadable
    result, value, owner = scene.value(tree), scene.value(tree, "v"), scene.variable(tree)
    members = both(among(scene, owners, owner), role(scene, group, owner, value))
    return Quantified(
        Force.THE,
        result,
        _tally(_tally_op(tree.word("TALLY")), result, value, members, owner),
        body(result),
    )


def _is_several(tree: Tree) -> bool:
    if tree.label in ("definite", "bare", "quantified", "possessed"):
        nominal = next(
            child
            for child in reversed(tree.trees)
            if child.label in ("nominal", "either_noun", "group")
        )
        return Nominal.of(nominal).group.plural or tree.word("DETERMINER") == "every"
    return tree.label in ("all_things", "portion", "someone")


@PHRASES.reads("number_of")
def _number_of(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    [things], member, count = tree.trees, scene.variable(tree), scene.value(tree)
    if not _is_several(things):
        raise Unreadable
    nominal = Nominal.of(things.trees[0]) if things.label == "bare" else None
    if nominal and nominal.owner and _is_several(nominal.owner):
        raise Unreadable
    op = "amount" if nominal and nominal.owner else "count"
    match body(count):
        case Equal(subject, Fraction() as number) if (
            nominal and nominal.owner and subject == count and not (scene.asking or scene.general)
        ):
            scene.strain -= 1
            return scene.phrase(
                nominal.owner,
                lambda owner: Said(
                    Atom(nominal.group.whole, (owner, number), manner="count"), sole=True
                ),
                place,
            )
    return Quantified(
        Force.THE, count, _tally(op, count, member, among(scene, things, member)), body(count)
    )


@PHRASES.reads("such_that")
def _such_that(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    """The general form, in which any tally can be read back."""
    over, *per = (Var(leaf.value) for leaf in tree.leaves("VARIABLE"))
    word, result = tree.word("TALLY", "COUNT"), scene.value(tree)
    scene.general = True
    op = {"number": "count", "amount": "amount"}.get(word) or _tally_op(word)
    return Quantified(
        Force.THE,
        result,
        _tally(op, result, over, scene.sentence(tree.trees[0]), *per),
        body(result),
    )
