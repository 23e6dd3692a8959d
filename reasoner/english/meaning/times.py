"""When something happens: on a day, before a year, at least 90 days ago."""

from datetime import date, timedelta
from fractions import Fraction

from artifact_bank.form import WHEN, Compare
from artifact_bank.terms import TODAY, Calc, Date, Quantity, Term
from reasoner.english.chart import Tree
from reasoner.english.meaning.amounts import as_date, computed, operand, operator
from reasoner.english.meaning.formulas import Force, Formula, Quantified, Unreadable, both
from reasoner.english.meaning.scene import PHRASES, Body, Mood, Place, Scene
from reasoner.english.values import quantity
from reasoner.logic.arithmetic import TIME

LABELS = (
    "at_time",
    "ordered_time",
    "time_ago",
    "time_apart",
    "time_between",
    "time_recent",
    "time_near",
    "time_of_event",
)

_TURNED = {">": "<", "<": ">", ">=": "<=", "<=": ">=", "=": "="}
_STEPS = {"last": -1, "this": 0, "next": 1, "yesterday": -1, "today": 0, "tomorrow": 1}
_OF_TIME = ("on", "in", "at", "during", "from", "before", "after")


def is_time(preposition: str, value: Tree) -> bool:
    """Whether a plain phrase is really a time, which has its own constructions."""
    leaf = value.leaves()[0]
    is_year = leaf.label == "NUMBER" and leaf.text.isdigit() and 1000 <= leaf.value < 3000
    dated = leaf.label in ("DATE", "DAY") or (
        is_year and preposition in ("in", "before", "after", "from")
    )
    return dated and preposition in _OF_TIME


def moment(scene: Scene, tree: Tree, body: Body) -> Formula:
    if tree.label == "at_time":
        [phrase] = tree.trees
        if phrase.label not in ("value", "day", "variable") or phrase.leaf("NUMBER", "AMOUNT"):
            raise Unreadable
        return scene.phrase(phrase, body)
    var = scene.value(tree, "t")
    exact = (
        tree.label in ("time_ago", "time_apart", "time_of_event")
        and tree.leaf("AMOUNT")
        and not tree.leaf("BOUND")
    )
    if exact:
        return Quantified(Force.THE, var, _limits(scene, tree, var), body(var))
    return Quantified(Force.SOME, var, body(var), _limits(scene, tree, var))


def _limits(scene: Scene, tree: Tree, var: Term) -> Formula:
    def of(build: Body, number: int = 0) -> Formula:
        phrase = tree.trees[number]
        if phrase.leaf("NUMBER", "AMOUNT") and not is_time("in", phrase):
            raise Unreadable
        if tree.label == "time_of_event":
            when, predicate = scene.value(tree, "e"), tree.trees[1]
            event = scene.phrase(
                phrase,
                lambda it: scene.predicate(predicate, it, Mood(parts=((WHEN, when),))),
                Place.SUBJECT,
            )
            return both(event, build(when))
        return operand(scene, phrase, build)

    bound = operator(tree.word("BOUND") or "exactly")
    match (
        tree.label
        if tree.label != "time_of_event"
        else "time_apart"
        if tree.leaf("AMOUNT")
        else "ordered_time"
    ):
        case "ordered_time":
            return of(lambda time: Compare(operator(tree.word("WHEN_ORDER")), var, as_date(time)))
        case "time_between":
            start = of(lambda time: Compare(">=", var, as_date(time)))
            return both(start, of(lambda time: Compare("<=", var, as_date(time)), 1))
        case "time_ago":
            return Compare(_TURNED[bound], var, Calc("-", (TODAY, _duration(tree))))
        case "time_apart":
            sign = _sign(tree)
            return of(
                lambda time: Compare(
                    bound if sign == "+" else _TURNED[bound],
                    var,
                    Calc(sign, (time, _duration(tree))),
                )
            )
        case "time_recent":
            return both(
                Compare(">=", var, Calc("-", (TODAY, _duration(tree)))), Compare("<=", var, TODAY)
            )
    span = _duration(tree)
    return of(
        lambda time: both(
            Compare(">=", var, Calc("-", (time, span))), Compare("<=", var, Calc("+", (time, span)))
        )
    )


def _duration(tree: Tree) -> Quantity:
    amount: Quantity = tree.leaves("AMOUNT")[0].value
    if amount.dimension != TIME:
        raise Unreadable
    return amount


def _sign(tree: Tree) -> str:
    return "+" if operator(tree.word("WHEN_ORDER") or "before").startswith(">") else "-"


def named_day(phrase: str, today: date) -> Date:
    """The days that "tomorrow" or "last year" stands for."""
    which, _, unit = phrase.partition(" ")
    if not unit:
        return Date(day := today + timedelta(_STEPS[which]), day)
    months = today.year * 12 + today.month - 1 + _STEPS[which] * (12 if unit == "year" else 1)
    return Date.of(months // 12, None if unit == "year" else months % 12 + 1)


@PHRASES.reads("day")
def _day(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    if " " in tree.word("DAY"):
        if scene.general:
            raise Unreadable(
                "a rule cannot tell which year or month is meant; give a number of days", tree.start
            )
        return body(named_day(tree.word("DAY"), scene.today))
    day = quantity(Fraction(1), "day")
    assert day is not None
    sign = {"yesterday": "-", "tomorrow": "+"}.get(tree.word("DAY"))
    return computed(scene, tree, Calc(sign, (TODAY, day)) if sign else TODAY, body)


@PHRASES.reads("shifted")
def _shifted(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    def shifted(time: Term) -> Formula:
        return computed(scene, tree, Calc(_sign(tree), (time, _duration(tree))), body)

    return scene.phrase(tree.trees[0], shifted, Place.OWNER) if tree.trees else shifted(TODAY)
