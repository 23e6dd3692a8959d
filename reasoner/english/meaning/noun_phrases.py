"""Noun phrases that name things or range over them."""

from artifact_bank.form import Compare
from artifact_bank.terms import Definite, Term, Var
from reasoner.english.chart import Tree
from reasoner.english.grammar import grammar
from reasoner.english.meaning.descriptions import (
    EVERY,
    LISTS,
    NONE,
    among,
    excepting,
    said_of_someone,
)
from reasoner.english.meaning.formulas import (
    TRUE,
    Force,
    Formula,
    Not,
    Quantified,
    Said,
    Unreadable,
    both,
    joined,
    negation,
)
from reasoner.english.meaning.nominals import Group, Nominal
from reasoner.english.meaning.referents import Referent
from reasoner.english.meaning.roles import definite_force, owned
from reasoner.english.meaning.scene import (
    PHRASES,
    PREDICATES,
    Body,
    Place,
    Scene,
)
from reasoner.english.words import tags

_SOME = ("some", "several", "one", "at least one")


@PHRASES.reads("name", "the_name")
def _name(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    name = tree.leaves()[0].value
    return _named(scene, tree, Definite(name) if tree.label == "the_name" else name, body, place)


def _named(
    scene: Scene, tree: Tree, name: Term, body: Body, place: Place, plural: bool = False
) -> Formula:
    scene.referents.add(
        Referent((name,), tree.start, plural=plural, subject=place is Place.SUBJECT)
    )
    return body(name)


@PHRASES.reads("variable")
def _variable(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    letter = tree.word("VARIABLE")
    repeated = scene.words.count(letter.lower()) > 1 and not scene.knowledge.things.meanings(letter)
    if not (scene.general or (scene.asking and repeated)):
        raise Unreadable
    scene.values.add(var := Var(letter))
    return _named(scene, tree, var, body, place)


@PHRASES.reads("pronoun")
def _pronoun(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    avoid = (
        scene.referents.subject
        if scene.words[tree.start] != "they" and place is Place.OBJECT
        else None
    )
    terms = scene.referents.by_pronoun(tree.leaves()[0].value, tree.start, avoid=avoid)
    return both(*map(body, terms))


@PHRASES.reads("titled")
def _titled(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    """ "The database db-7" and "an employee E"."""
    group, leaf = Group.of(tree.trees[0]), tree.leaves("NAME", "VARIABLE", "QUOTED")[0]
    term = Var(leaf.value) if leaf.label == "VARIABLE" else leaf.value
    is_code = any(map(str.isdigit, leaf.text))
    if group.plural or not (
        scene.words[tree.start] == "the"
        or isinstance(term, Var)
        or (is_code and not tree.leaf("A"))
    ):
        raise Unreadable
    if isinstance(term, Var) and not scene.general:
        raise Unreadable
    scene.strain -= 0.5 * is_code
    said = group.said_of(scene, term)
    if isinstance(term, Var):
        return Quantified(Force.ANY, term, said, _named(scene, tree, term, body, place))
    return both(Said(None, entails=(said,), tested=TRUE), _named(scene, tree, term, body, place))


@PHRASES.reads("aside", "narrowed")
def _aside(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    """ "Ana, who leads Sales," says two things of Ana."""
    if tree.leaf("NAME"):
        [remark], main = tree.trees, Tree("name", tree.start, tree.end, tuple(tree.leaves("NAME")))
    else:
        main, remark = tree.trees

    def with_remark(term: Term) -> Formula:
        is_clause = remark.label in PREDICATES
        if is_clause and scene.words[remark.start + 1] in ("are", "were", "have", "both"):
            raise Unreadable
        said = scene.predicate(remark, term) if is_clause else scene.description(remark, term)
        return both(said, body(term))

    return scene.phrase(main, with_remark, place)


@PHRASES.reads("quantified", "bare")
def _quantified(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    word, nominal = tree.word("A", "DETERMINER"), Nominal.of(tree.trees[0])
    group = nominal.group
    is_other = "other" in word
    word = word.removesuffix(" other")
    if word in ("a", "an", "another", "every", "each", "at least one") and group.plural:
        raise Unreadable
    if not word and not group.plural:
        if not nominal.is_simple or tree.trees[1:]:
            raise Unreadable
        if group.text[0].isupper() and " " not in group.text:
            raise Unreadable
        is_class = any(referent.noun == group.noun for referent in scene.referents.current.values())
        scene.strain += 0.3 * (" " in group.text) + 2 * is_class
        return _named(scene, tree, group.text, body, place)
    # "A conflict of interest" is one noun, not the conflict that belongs to interest.
    if nominal.owner and nominal.owner.end - nominal.owner.start == 1:
        [word_of] = [leaf for part in nominal.owner.walk() for leaf in part.leaves()]
        scene.strain += 3 * (
            word_of.label in ("NOUN", "NAME") and word_of.text.islower() and word_of.text.isalpha()
        )
    indefinite = word not in EVERY and not is_other and not tree.trees[1:]
    if (
        place is Place.OBJECT
        and indefinite
        and nominal.is_simple
        and (not group.is_light or (group.plural and group.noun == "person"))
    ) and tree.start not in scene.referents.revisited:
        scene.referents.add(
            Referent((kind := group.kind(scene),), tree.start, group.noun, plural=group.plural)
        )
        return Not(body(kind)) if word in NONE else body(kind)
    var = scene.variable(tree)
    others = [
        r.terms[0]
        for r in scene.referents.current.values()
        if r.noun == group.noun and r.terms != (var,)
    ]
    person = False if group.noun == "thing" else None
    scene.referents.add(
        Referent((var,), tree.start, group.noun, person, group.plural, place is not Place.OBJECT)
    )
    is_anyone = nominal.is_simple and group.is_light and not group.adjectives and _owns(scene, tree)
    restriction = excepting(scene, tree, TRUE if is_anyone else nominal.said_of(scene, var), var, 1)
    if is_other:
        others = others or [term for term in [scene.referents.subject] if term is not None]
        if not others:
            raise Unreadable("it is not clear what it is other than", tree.start)
        restriction = both(restriction, *(Compare("!=", var, other) for other in others[:1]))
    return quantify(scene, word, var, restriction, body, place)


def _owns(scene: Scene, tree: Tree) -> bool:
    before, after = scene.words[tree.start - 1 : tree.start], scene.words[tree.end : tree.end + 1]
    return before == ["of"] or after == ["'s"]


def quantify(
    scene: Scene, word: str, var: Var, restriction: Formula, body: Body, place: Place
) -> Formula:
    scene.general |= place is Place.SUBJECT
    scene.classes[var] = restriction
    if word in NONE:
        said = body(var)
        if said == TRUE:
            return Not(Quantified(Force.SOME, var, restriction, said))
        return Quantified(Force.ALL, var, restriction, negation(said))
    if word in EVERY:
        force = Force.ALL
    elif word == "any":
        force = Force.ANY
    else:
        force = Force.GENERIC if place is Place.SUBJECT and word not in _SOME else Force.SOME
    return Quantified(force, var, restriction, body(var))


@PHRASES.reads("someone", "whoever")
def _someone(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    pronoun, var = tree.word("SOMEONE", "WHOEVER"), scene.variable(tree)
    word = next((w for w in ("every", "any", "no", "some") if pronoun.startswith(w)), "any")
    if pronoun == "those" and not tree.trees:
        raise Unreadable
    person = None if pronoun == "those" else "thing" not in pronoun and pronoun != "whatever"
    others = [r.terms[0] for r in scene.referents.current.values() if r.terms != (var,)]
    scene.referents.add(
        Referent((var,), tree.start, "", person, pronoun == "those", place is not Place.OBJECT)
    )
    restriction = excepting(scene, tree, said_of_someone(scene, tree, var), var, 0)
    if pronoun.endswith(("else", "others")):
        restriction = both(restriction, *(Compare("!=", var, other) for other in others[:1]))
    # "Someone who is late pays a fine" is a rule, where "someone is late" is not.
    word = (
        "any"
        if word == "some"
        and place is Place.SUBJECT
        and (tree.trees or tree.leaf("ADJ") or _owns(scene, tree))
        else word
    )
    return quantify(scene, word, var, restriction, body, place)


@PHRASES.reads("portion")
def _portion(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    if tree.word("PORTION") in EVERY + NONE and tree.trees[0].label in ("pronoun", "all_things"):
        return scene.phrase(
            tree.trees[0],
            (lambda t: negation(body(t))) if tree.word("PORTION") in NONE else body,
            place,
        )
    var = scene.variable(tree)
    return quantify(scene, tree.word("PORTION"), var, among(scene, tree.trees[0], var), body, place)


@PHRASES.reads("only")
def _only(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    """ "Only" gives the no, never the yes."""
    var = scene.variable(tree, "o")
    scene.general = True
    return Quantified(Force.ALL, var, Not(among(scene, tree.trees[0], var)), negation(body(var)))


@PHRASES.reads("definite")
def _definite(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    nominal = Nominal.of(tree.trees[0])
    group = nominal.group
    if nominal.owner:
        return owned(scene, tree, nominal, body, place)
    scene.strain += scene.asking and grammar().has("EXTREME", group.text.split()[0])
    if nominal.is_simple:
        if (
            earlier := scene.referents.by_noun(
                group.noun, tree.start, latest=bool(tree.leaf("THAT_ONE"))
            )
        ) is not None:
            return body(earlier)
        if tree.leaf("THAT_ONE") or group.is_light:
            raise Unreadable(f"it is not clear which {group.text} is meant", tree.start)
        if not (group.plural and 1 in scene.arities(group.noun)):
            return _named(scene, tree, Definite(group.text), body, place, group.plural)
    var = scene.variable(tree)
    scene.strain += 0.6 * (
        bool(nominal.posts)
        and not group.plural
        and bool(scene.knowledge.things.meanings(group.text))
    )
    scene.referents.add(
        Referent((var,), tree.start, group.noun, None, group.plural, place is Place.SUBJECT)
    )
    return Quantified(
        definite_force(scene, group, place), var, nominal.said_of(scene, var), body(var)
    )


@PHRASES.reads(*LISTS)
def _listed(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    parts = tree.trees
    if all(part.label in ("quantified", "bare", "someone") for part in parts):
        scene.referents.shared |= dict.fromkeys(
            (part.start for part in parts), scene.variable(tree)
        )
    # In "tall and thin people" the first word is an adjective, not a thing of its own.
    lone = [scene.words[part.start] for part in parts[:-1] if part.end - part.start == 1]
    if parts[-1].label == "bare" and Nominal.of(parts[-1].trees[0]).group.adjectives:
        scene.strain += 2 * any("JJ" in tags(word) for word in lone)
    # In "anyone who is trained and insured" the last word belongs to the clause before it.
    last = parts[-1]
    is_trait = last.end - last.start == 1 and {"JJ", "VBN"} & tags(scene.words[last.start]).keys()
    is_after_clause = any(tree.leaf("BE") for tree in parts[-2].walk())
    scene.strain += 2 * bool(is_trait and is_after_clause)
    # In "Parks, Roads and Housing" the first capital marks a name too.
    is_lone_class = tree.start == 0 and parts[0].label == "bare" and parts[0].end == 1
    scene.strain += is_lone_class and all(
        part.label == "name" and part.leaves()[0].text.istitle() for part in parts[1:]
    )
    if all(part.label == "name" for part in parts):
        names = tuple(part.leaves()[0].value for part in parts)
        scene.referents.add(
            Referent(names, tree.start, plural=True, subject=place is Place.SUBJECT)
        )
    return joined(tree.label, [scene.phrase(part, body, place) for part in parts])


@PHRASES.reads("but_not")
def _but_not(scene: Scene, tree: Tree, body: Body, place: Place) -> Formula:
    first, second = (scene.phrase(part, body, place) for part in tree.trees)
    return both(first, negation(second))
