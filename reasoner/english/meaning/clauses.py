"""Clauses, and the words that join them into rules."""

from dataclasses import replace

from artifact_bank.terms import Term, Var
from reasoner.english.chart import Tree
from reasoner.english.meaning.auxiliaries import PAST, auxiliary
from reasoner.english.meaning.descriptions import unlike
from reasoner.english.meaning.formulas import (
    TRUE,
    UNIVERSAL,
    Force,
    Formula,
    Not,
    Quantified,
    Said,
    Unknown,
    Unreadable,
    Usually,
    When,
    both,
    claimed,
    joined,
    negation,
)
from reasoner.english.meaning.nominals import Nominal
from reasoner.english.meaning.scene import SENTENCES, Mood, Place, Scene

_SINGULAR_VERBS = (
    "is",
    "was",
    "'s",
    "has",
    "does",
    "exceeds",
    "equals",
    "has to",
    "needs to",
    "tends to",
)
_PLURAL_VERBS = ("are", "were", "have", "do", "exceed", "equal", "have to", "need to", "tend to")


@SENTENCES.reads("clause", "fronted")
def _clause(scene: Scene, tree: Tree) -> Formula:
    *fronted, subject, predicate = tree.trees
    check_agreement(subject, predicate)
    mood = Mood(
        now=scene.correcting,
        fronted=tuple(fronted),
        forbidding=scene.words[subject.start] in ("no", "nobody", "nothing", "none"),
    )
    if subject.label == "value" and _first_verb(predicate)[0] in ("VZ", "V", "VD"):
        scene.strain += 2
    is_it = subject.label == "pronoun" and subject.leaves()[0].value == ("it", 0)
    if (
        is_it
        and _is_weather(predicate)
        and not (scene.referents.current or scene.referents.earlier)
    ):
        return scene.predicate(predicate, "it", mood)
    said = scene.phrase(subject, lambda term: scene.predicate(predicate, term, mood), Place.SUBJECT)
    if isinstance(said, Quantified) and said.force is Force.GENERIC and _is_past(predicate):
        # "A dog bit Ana" is not about dogs in general.
        return replace(said, force=Force.SOME)
    return said


@SENTENCES.reads("elliptic")
def _elliptic(scene: Scene, tree: Tree) -> Formula:
    """ "But Bo is not" and "so does Bo" repeat the predicate before them."""
    if (predicate := scene.last_predicates.get(bool(tree.leaf("BE")))) is None:
        raise Unreadable
    said = inverted(scene, replace(tree, children=(*tree.children, predicate)))
    return negation(said) if tree.leaf("NEITHER") else said


def _first_verb(predicate: Tree) -> tuple[str, str]:
    for tree in predicate.walk():
        for leaf in tree.leaves(
            "VZ", "V", "VD", "BE", "DO", "HAVE", "MODAL", "EXCEEDS", "OBLIGED", "TEND", "BECOME"
        ):
            return leaf.label, leaf.text
    return "", ""


def _is_past(predicate: Tree) -> bool:
    label, word = _first_verb(predicate)
    return label == "VD" or word in PAST


def _is_weather(predicate: Tree) -> bool:
    """ "It rains" and "it is snowing" need nothing for "it" to stand for."""
    *_, last = predicate.walk()
    return last.label == "verb" and predicate.end - predicate.start <= 3 and not last.trees


def check_agreement(subject: Tree, predicate: Tree) -> None:
    if predicate.label in ("all_of", "any_of", "none_of"):
        for part in predicate.trees:
            check_agreement(subject, part)
    plural = _is_plural(subject)
    label, word = _first_verb(predicate)
    singular_verb, plural_verb = (
        label == "VZ" or word in _SINGULAR_VERBS,
        label == "V" or word in _PLURAL_VERBS,
    )
    if (plural is True and singular_verb) or (plural is False and plural_verb and word != "were"):
        raise Unreadable("its verb does not agree with its subject", predicate.start)


def _is_plural(phrase: Tree) -> bool | None:
    if phrase.label in ("quantified", "bare", "definite", "possessed"):
        nominal = Nominal.of(phrase.trees[-1 if phrase.label == "possessed" else 0])
        return None if nominal.groups[1:] else nominal.group.plural
    if phrase.label == "someone":
        return phrase.word("SOMEONE") in ("those", "others")
    if phrase.label == "only":
        return _is_plural(phrase.trees[0])
    return {
        "all_things": True,
        "name": False,
        "variable": False,
        "titled": False,
        "value": False,
    }.get(phrase.label)


@SENTENCES.reads("asked_be", "asked_do")
def inverted(scene: Scene, tree: Tree, mood: Mood | None = None) -> Formula:
    subject, *rest = tree.trees
    predicate = replace(tree, children=(*tree.leaves(), *rest))

    def asked(term: Term) -> Formula:
        with scene.referents.speaking_of(term):
            return auxiliary(scene, predicate, term, mood or Mood())

    return scene.phrase(subject, asked, Place.SUBJECT)


@SENTENCES.reads("there_is")
def _there_is(scene: Scene, tree: Tree) -> Formula:
    [phrase] = tree.trees
    if phrase.label not in ("quantified", "bare", "someone", "counted"):
        raise Unreadable
    return scene.phrase(phrase, lambda _: TRUE, Place.OWNER)


@SENTENCES.reads("all_clauses", "any_clause", "no_clause", "because")
def _joined(scene: Scene, tree: Tree) -> Formula:
    parts = [scene.sentence(part) for part in tree.trees]
    if tree.label == "all_clauses" and isinstance(first := parts[0], Quantified):
        # "Interns are employees, but they get no pension" goes on about the same interns.
        later = [
            claim.atom for part in parts[1:] for claim in claimed(part) if isinstance(claim, Said)
        ]
        if first.force is not Force.SOME and any(
            atom and first.var in atom.terms for atom in later
        ):
            return replace(first, inner=both(first.inner, *parts[1:]))
    if tree.label != "because":
        return joined(tree.label, parts, only_one=bool(tree.leaf("NOT_BOTH")))
    if scene.general or scene.asking:
        raise Unreadable("a cause is not a condition; use 'if'", tree.trees[0].end)
    return both(*parts)


@SENTENCES.reads("untrue", "unknown", "usually")
def _wrapped(scene: Scene, tree: Tree) -> Formula:
    inner = scene.sentence(tree.trees[0])
    return {"untrue": negation, "unknown": Unknown, "usually": Usually}[tree.label](inner)


@SENTENCES.reads(
    "if_first",
    "if_last",
    "if_first_unless",
    "if_otherwise",
    "if_last_otherwise",
    "only_if",
    "iff",
    "unless",
    "unless_first",
    "if_asked",
    "asked_if",
)
def _conditional(scene: Scene, tree: Tree) -> Formula:
    scene.general = scene.conditional = True
    first, second, *rest = (scene.sentence(part) for part in tree.trees)
    match tree.label:
        case "if_first" | "if_asked":
            return When(first, second)
        case "if_last" | "asked_if":
            return _provided(first, second)
        case "if_first_unless":
            return When(both(first, Unknown(second)), rest[0])
        case "unless" | "unless_first":
            rule, exception = (first, second) if tree.label == "unless" else (second, first)
            return When(Unknown(exception), rule, strict=False)
        case "only_if":
            return _failing(second, negation(first))
        case "iff":
            return both(
                When(second, first), _failing(second, negation(first)), *_reversed(first, second)
            )
        case "if_otherwise":
            return both(When(first, second), _failing(first, rest[0]))
    return both(When(second, first), _failing(second, _within(first, rest[0])))


def _provided(rule: Formula, condition: Formula) -> Formula:
    """Keeps the conditions in the order in which they were said."""
    if isinstance(rule, Quantified) and rule.force in UNIVERSAL:
        return When(
            rule.restriction, Quantified(Force.ANY, rule.var, TRUE, When(condition, rule.inner))
        )
    return When(condition, rule)


def _failing(condition: Formula, then: Formula) -> Formula:
    """When a condition fails. The things that it is about stay outside the denial."""
    if isinstance(condition, Quantified) and condition.force in (
        Force.GENERIC,
        Force.ANY,
        Force.SOME,
    ):
        return When(condition.restriction, _failing(condition.inner, then))
    return When(Not(condition), then)


def _within(outer: Formula, inner: Formula) -> Formula:
    return replace(outer, inner=inner) if isinstance(outer, Quantified) else inner


def _reversed(first: Formula, second: Formula) -> tuple[Formula, ...]:
    """The other direction of "if and only if", where that states no more than plain atoms."""
    plain = isinstance(second, Said) and second.atom is not None and not second.tested
    return (When(first, second),) if plain else ()


@SENTENCES.reads("for_every")
def _for_every(scene: Scene, tree: Tree) -> Formula:
    scene.general = True
    said = scene.sentence(tree.trees[0])
    for leaf in tree.leaves("VARIABLE"):
        said = Quantified(Force.ALL, Var(leaf.value), TRUE, said)
    return said


@SENTENCES.reads("excepting")
def _excepting(scene: Scene, tree: Tree) -> Formula:
    rule = scene.sentence(tree.trees[0])
    subjects = [r.terms[0] for r in scene.referents.current.values() if r.subject]
    if not isinstance(rule, Quantified) or subjects[:1] != [rule.var]:
        raise Unreadable("it is not clear what the exception is an exception to", tree.trees[0].end)
    return replace(rule, restriction=both(rule.restriction, unlike(scene, tree.trees[1], rule.var)))
