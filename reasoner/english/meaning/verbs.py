"""Verbs with their objects and prepositions."""

from collections.abc import Callable
from dataclasses import replace

from artifact_bank.form import WHEN, WHERE, Atom
from artifact_bank.terms import Kind, Term, Var
from reasoner.english.chart import Tree
from reasoner.english.grammar import grammar
from reasoner.english.inflector import as_said
from reasoner.english.meaning import amounts, tallies, times
from reasoner.english.meaning.formulas import (
    Force,
    Formula,
    Not,
    Quantified,
    Said,
    Unreadable,
    Usually,
    both,
    joined,
    negation,
)
from reasoner.english.meaning.nominals import Group, Nominal, narrowed, role
from reasoner.english.meaning.referents import Referent
from reasoner.english.meaning.scene import PREDICATES, Mood, Scene
from reasoner.english.words import inflect, tags

Parts = dict[str, Term]

_TAIL = ("pp", "manner", "early_adverb", "stranded", *times.LABELS)
GERUND = ""


def atom(
    mood: Mood,
    words: list[str],
    subject: Term,
    parts: Parts,
    manner: str,
    object: Term | None = None,
) -> Said:
    """One atom. Without an object, the first preposition joins the relation's name."""
    if manner == "do":
        tag = "VBG" if mood.modal[-1:] == (GERUND,) else "VB" if mood.modal else "VBZ"
        words = [inflect(words[0], tag), *words[1:]]
    elif mood.modal:
        words = ["be", *words]
    parts = dict(parts)
    if object is None and (foldable := [part for part in parts if parts[part] != part]):
        first = min(foldable, key=lambda part: part == WHEN)
        words, object = [*words, first], parts.pop(first)
    relation = "_".join(filter(None, (*mood.modal, *words))).replace(" ", "_")
    args = (subject,) if object is None else (subject, object)
    made = Atom(
        relation,
        args,
        False,
        tuple(sorted(parts.items())),
        f"{manner} past" if mood.past else manner,
    )
    return Said(made, sole=mood.now and not isinstance(object, Kind))


def with_tail(scene: Scene, tree: Tree, mood: Mood, build: Callable[[Parts], Formula]) -> Formula:
    """Finds the terms of a predicate's prepositions, times and adverbs, and builds it from them."""
    adjuncts = [*(t for t in tree.trees if t.label in _TAIL), *mood.fronted]

    def attach(number: int, parts: Parts) -> Formula:
        if number == len(adjuncts):
            return build(parts | dict(mood.parts))
        adjunct = adjuncts[number]
        word = (
            WHEN
            if adjunct.label in times.LABELS
            else adjunct.word("PREP", "OF", "ADV", "ADJ", "ADVERBIAL")
        )
        word = WHERE if word == "at place" else word
        if word in parts or word in dict(mood.parts):
            raise Unreadable
        if word == "of" and number and not scene.is_value([*parts.values()][-1]):
            raise Unreadable

        def then(term: Term) -> Formula:
            return attach(number + 1, parts | {word: term})

        if adjunct.label == "stranded":
            return then(_fill(mood))
        if adjunct.label == "pp":
            if grammar().has("BOUND", word) and adjunct.trees[0].label in (
                *amounts.VALUES,
                "counted",
            ):
                raise Unreadable
            if adjunct.trees[0].label in ("value", "day") and times.is_time(word, adjunct.trees[0]):
                raise Unreadable(
                    "a period must open the sentence, or end a plain one", adjunct.start
                )
            return scene.phrase(adjunct.trees[0], then)
        return times.moment(scene, adjunct, then) if word == WHEN else then(word)

    said = attach(0, {})
    return Usually(said) if tree.leaf("USUALLY") else said


def _fill(mood: Mood) -> Term:
    if mood.gap is None:
        raise Unreadable
    mood.gap.filled = True
    return mood.gap.term


def objects(tree: Tree) -> list[Tree]:
    return [child for child in tree.trees if child.label not in _TAIL]


def _is_stranded(tree: Tree) -> bool:
    return any(child.label == "stranded" for child in tree.trees)


@PREDICATES.reads("verb")
def _verb(scene: Scene, tree: Tree, subject: Term, mood: Mood) -> Formula:
    leaf = tree.leaves("VZ", "V", "VD", "VN", "VG")[0]
    mood = replace(
        mood,
        past=(mood.past or leaf.label == "VD") and not scene.dated,
        now=mood.now or bool(tree.leaf("NOW")),
    )
    passive_like = (
        leaf.label == "VD" and not objects(tree) and any(t.word("PREP") == "by" for t in tree.trees)
    )
    scene.strain += passive_like or leaf.text == "means"
    # The tables allow almost any noun as a verb, but "Ana is feeling blue" is about being blue.
    scene.strain += grammar().has("BECOME", leaf.text) and any(
        "JJ" in tags(word) for word in scene.words[leaf.end : tree.end]
    )
    # "Are meeting rooms" names a class more often than it says what they are doing.
    is_noun = (
        leaf.label == "VG" and "NN" in tags(leaf.text) and scene.words[leaf.start - 1] == "are"
    )
    scene.strain += 1.2 * (is_noun and [t.label for t in tree.trees] == ["bare"])
    return _acted(scene, tree, subject, mood, [leaf.value, *filter(None, [tree.word("PARTICLE")])])


def _acted(scene: Scene, tree: Tree, subject: Term, mood: Mood, words: list[str]) -> Formula:
    def acted(actor: Term, object: Term | None, extra: Parts) -> Formula:
        def build(parts: Parts) -> Formula:
            if (
                "of" in parts
                and object is not None
                and not any(map(scene.is_value, (object, parts["of"])))
            ):
                raise Unreadable
            return atom(mood, words, actor, parts | extra, "do", object)

        return with_tail(scene, tree, mood, build)

    takes_gap = mood.gap is not None and not _is_stranded(tree)
    match objects(tree):
        case [recipient, thing] if (
            recipient.label not in ("bare", "value", "bounded") and not takes_gap
        ):
            return scene.phrase(
                recipient, lambda to: scene.phrase(thing, lambda it: acted(subject, it, {"to": to}))
            )
        case [recipient] if takes_gap and recipient.label in ("name", "pronoun"):
            return scene.phrase(recipient, lambda to: acted(subject, _fill(mood), {"to": to}))
        case [thing] if not takes_gap:
            return tallies.as_object(scene, thing, subject, lambda actor, it: acted(actor, it, {}))
        case []:
            return acted(subject, _fill(mood) if takes_gap else None, {})
    raise Unreadable


@PREDICATES.reads("passive")
def _passive(scene: Scene, tree: Tree, subject: Term, mood: Mood) -> Formula:
    leaf, particle = tree.leaves("VN")[0], list(filter(None, [tree.word("PARTICLE")]))

    def done(object: Term | None) -> Formula:
        def build(parts: Parts) -> Formula:
            if (
                "by" not in parts
                or isinstance(parts["by"], Kind)
                or (scene.is_value(parts["by"]) and not isinstance(parts["by"], Var))
                or object is not None
                or mood.modal[:1] not in ((), ("can",), ("may",), ("will",))
                or mood.modal[1:]
            ):
                return atom(mood, [leaf.text, *particle], subject, parts, "be", object)
            rest = {part: term for part, term in parts.items() if part != "by"}
            said = atom(mood, [leaf.value, *particle], parts["by"], rest, "do", subject)
            assert said.atom is not None
            active = replace(said.atom, manner=f"{said.atom.manner} passive")
            return replace(said, atom=as_said(active) if said.sole else active)

        return with_tail(scene, tree, mood, build)

    return scene.phrase(objects(tree)[0], done) if objects(tree) else done(None)


@PREDICATES.reads("modifying_with")
def _with(scene: Scene, tree: Tree, subject: Term, mood: Mood) -> Formula:
    said = _have(scene, tree, subject, mood)
    return negation(said) if tree.word("WITH") == "without" else said


@PREDICATES.reads("have")
def _have(scene: Scene, tree: Tree, subject: Term, mood: Mood) -> Formula:
    """ "Has a salary over 5" and "has 3 children" speak of the relation that the noun names."""
    mood = replace(mood, past=mood.past or tree.word("HAVE", "HAD") == "had")
    things = objects(tree)
    if len(things) < len(tree.trees) or mood.modal or mood.parts:
        return _acted(scene, tree, subject, mood, ["have"])
    if not things and mood.gap and mood.gap.noun:
        mood.gap.absorbed = True
        return Said(Atom(mood.gap.noun, (subject, _fill(mood)), manner="of"))
    said = _possession(scene, things[0], subject) if things else None
    return said or _acted(scene, tree, subject, mood, ["have"])


def _possession(scene: Scene, thing: Tree, owner: Term) -> Formula | None:
    if thing.label in ("all_things", "any_thing"):
        parts = [
            _have(scene, Tree("have", part.start, part.end, (part,)), owner, Mood())
            for part in thing.trees
        ]
        return joined(thing.label, parts)
    if thing.label == "titled" and (name := thing.leaf("NAME", "QUOTED")):
        return role(scene, Group.of(thing.trees[0]), owner, name.value)
    scene.strain += thing.label == "superlative"
    if thing.label in ("counted", "more_than", "extreme") and thing.trees:
        return tallies.as_possession(scene, thing, owner)
    if thing.label not in ("quantified", "bare") or thing.word("DETERMINER") not in (
        "",
        "no",
        "any",
        "some",
    ):
        return None
    nominal = Nominal.of(thing.trees[0])
    if (nominal.is_simple and thing.start not in scene.referents.revisited) or nominal.groups[1:]:
        return None
    if nominal.owner and nominal.owner.label in amounts.VALUES and not nominal.posts:
        return scene.phrase(nominal.owner, lambda value: role(scene, nominal.group, owner, value))
    if nominal.owner:
        return None
    var = scene.value(thing)
    scene.referents.add(
        Referent((var,), thing.start, nominal.group.noun, plural=nominal.group.plural)
    )
    said = Quantified(
        Force.SOME,
        var,
        narrowed(scene, var, role(scene, nominal.group, owner, var), nominal.posts),
        both(),
    )
    return Not(said) if thing.word("DETERMINER") == "no" else said
