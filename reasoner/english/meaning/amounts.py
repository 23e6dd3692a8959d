"""Values, arithmetic and limits."""

from fractions import Fraction

from artifact_bank.form import Compare
from artifact_bank.terms import Calc, Date, Quantity, Term
from reasoner.english.chart import Tree
from reasoner.english.meaning.formulas import (
    Force,
    Formula,
    Quantified,
    Unreadable,
    both,
    claimed,
)
from reasoner.english.meaning.scene import PHRASES, Body, Place, Scene
from reasoner.logic.arithmetic import RATIO

VALUES = ("value", "day", "bounded", "calculated", "share", "summed", "difference", "shifted")


_OPERATORS = {
    "<": "less than,fewer than,lower than,smaller than,under,below,before,earlier than,prior to",
    "<=": "at most,no more than,up to,less than or equal to,on or before,no later than,or less,"
    "or fewer,or below,or under,or lower,or younger,or earlier",
    ">=": "at least,no less than,no fewer than,greater than or equal to,on or after,"
    "no earlier than,or more,or above,or over,or higher,or older,or later",
    "=": "exactly,equal to,the same as",
    "!=": "different from,other than",
    "in": "in the period",
    "out": "outside the period",
}
_OPERATOR = {word: op for op, words in _OPERATORS.items() for word in (op, *words.split(","))}
_SIGNS = {"plus": "+", "minus": "-", "times": "*", "multiplied by": "*", "divided by": "/"}
_FRACTIONS = {"half": "1/2", "twice": "2", "double": "2", "a third": "1/3", "a quarter": "1/4"}


def operator(word: str) -> str:
    """The comparison that a function word makes. Those not listed all mean "more than"."""
    return _OPERATOR.get(word, ">")


def computed(scene: Scene, tree: Tree, value: Term, body: Body) -> Formula:
    """A sum stands in a comparison as it is, but an atom needs a variable for it."""
    direct = body(value)
    if all(isinstance(claim, Compare) for claim in claimed(direct)):
        return direct
    var = scene.value(tree, "c")
    return Quantified(Force.THE, var, Compare("=", var, value), body(var))


@PHRASES.reads("value")
def _value(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    return body(tree.leaves()[0].value)


def operand(scene: Scene, tree: Tree, body: Body) -> Formula:
    def checked(term: Term) -> Formula:
        if not scene.is_value(term):
            raise Unreadable("a number, or the value of something, is needed here", tree.start)
        return body(term)

    return scene.phrase(tree, checked, Place.OWNER)


@PHRASES.reads("calculated", "difference")
def _calculated(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    word = tree.word("ADD", "MULTIPLY") or "-"
    left, right = tree.trees

    def result(first: Term, second: Term) -> Formula:
        return computed(scene, tree, Calc(_SIGNS.get(word, word), (first, second)), body)

    return operand(
        scene, left, lambda first: operand(scene, right, lambda second: result(first, second))
    )


@PHRASES.reads("share")
def _share(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    leaf = tree.leaves()[0]
    share = Fraction(_FRACTIONS[leaf.value]) if leaf.label == "FRACTION" else leaf.value
    if isinstance(share, Quantity) and share.dimension != RATIO:
        raise Unreadable
    return operand(
        scene, tree.trees[0], lambda whole: computed(scene, tree, Calc("*", (share, whole)), body)
    )


def as_date(term: Term) -> Term:
    is_year = isinstance(term, Fraction) and term.denominator == 1 and 1000 <= term < 3000
    return Date.of(int(term)) if is_year and isinstance(term, Fraction) else term


def limits(scene: Scene, tree: Tree, term: Term) -> Formula:
    """That a term is within the one or two limits that the tree gives."""
    word = tree.word("BOUND", "OR_MORE", "WHEN_ORDER", "SAME", "EXCEEDS")
    ops = [operator(word)] if word else [">=", "<="]

    def limited(op: str, limit: Tree) -> Formula:
        if op in ("=", "!="):
            return scene.phrase(limit, lambda other: Compare(op, term, other), Place.OWNER)
        return operand(
            scene,
            limit,
            lambda other: Compare(op, term, as_date(other) if tree.leaf("WHEN_ORDER") else other),
        )

    return both(*map(limited, ops, tree.trees))


@PHRASES.reads("bounded")
def _bounded(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    var = scene.value(tree)
    return Quantified(Force.THE, var, body(var), limits(scene, tree, var))
