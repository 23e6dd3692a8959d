"""Noun phrases that say what something is, as after "is" or "except"."""

from dataclasses import replace
from fractions import Fraction

from artifact_bank.form import AGE, Atom
from artifact_bank.terms import Definite, Term, Var
from reasoner.english.chart import Tree
from reasoner.english.meaning.formulas import (
    TRUE,
    Equal,
    Formula,
    Not,
    Or,
    Said,
    Unknown,
    Unreadable,
    both,
    joined,
)
from reasoner.english.meaning.nominals import Nominal, narrowed, role
from reasoner.english.meaning.roles import is_role_value, possessor
from reasoner.english.meaning.scene import (
    DESCRIPTIONS,
    PREDICATES,
    Place,
    Scene,
)
from reasoner.english.words import tags

EVERY = ("all", "every", "each", "all the", "every one")
NONE = ("no", "none")
LISTS = ("all_things", "any_thing", "no_thing")


def excepting(scene: Scene, tree: Tree, said: Formula, var: Term, parts: int) -> Formula:
    exceptions = [t for t in tree.trees[parts:] if t.label not in PREDICATES]
    return both(said, *(unlike(scene, exception, var) for exception in exceptions))


def unlike(scene: Scene, tree: Tree, term: Term) -> Formula:
    """That a term is not known to be among the things that a phrase lists or describes."""
    said = among(scene, tree, term)
    options = said.parts if isinstance(said, Or) else (said,)
    return both(
        *(Not(option) if isinstance(option, Equal) else Unknown(option) for option in options)
    )


def among(scene: Scene, tree: Tree, term: Term) -> Formula:
    if tree.label in LISTS[:2]:
        return Or(tuple(among(scene, part, term) for part in tree.trees))
    if tree.label == "pronoun":
        return Or(
            tuple(
                Equal(term, other)
                for other in scene.referents.by_pronoun(tree.leaves()[0].value, tree.start)
            )
        )
    if tree.label == "portion":
        return among(scene, tree.trees[0], term)
    if tree.label == "quantified" and tree.word("DETERMINER") in EVERY:
        return excepting(scene, tree, Nominal.of(tree.trees[0]).said_of(scene, term), term, 1)
    return scene.description(tree, term)


@DESCRIPTIONS.reads("someone", "whoever")
def said_of_someone(scene: Scene, tree: Tree, term: Term) -> Formula:
    adjective = both(*(Said(Atom(leaf.value, (term,), manner="be")) for leaf in tree.leaves("ADJ")))
    return narrowed(scene, term, adjective, tuple(t for t in tree.trees if t.label in PREDICATES))


@DESCRIPTIONS.reads(*LISTS)
def _described_by_list(scene: Scene, tree: Tree, term: Term) -> Formula:
    return joined(tree.label, [scene.description(part, term) for part in tree.trees])


@DESCRIPTIONS.reads("quantified", "bare", "definite")
def _described(scene: Scene, tree: Tree, term: Term) -> Formula:
    word, nominal = tree.word("A", "DETERMINER"), Nominal.of(tree.trees[0])
    if word in EVERY or (word in ("a", "an") and nominal.group.plural):
        raise Unreadable
    if tree.label == "bare" and not nominal.group.plural and not nominal.owner:
        if nominal.posts:
            raise Unreadable
        scene.strain += 1.5 if nominal.group.adjectives else 0.2
    if tree.label == "definite" and (
        nominal.is_simple and not nominal.group.plural and term in scene.values
    ):
        return _same(scene, tree, term)
    if (
        tree.label == "bare"
        and not nominal.group.plural
        and nominal.is_simple
        and term in scene.values
    ):
        return _same(scene, tree, term)
    if (
        tree.label == "definite"
        and nominal.owner
        and is_role_value(term)
        and not nominal.group.plural
    ):
        return _same(scene, tree, term)
    scene.strain += 1.5 * (
        nominal.group.plural
        and scene.words[tree.start - 1] in ("is", "was")
        and not word
        and isinstance(term, str)
    )
    if isinstance(term, str) and not nominal.owner:
        for referent in scene.referents.current.values():
            referent.noun = nominal.group.noun if referent.terms == (term,) else referent.noun
    said = nominal.said_of(scene, term, sole=tree.label == "definite")
    if (
        tree.label == "bare"
        and not nominal.group.plural
        and nominal.is_simple
        and isinstance(said, Said)
        and said.atom
    ):
        said = replace(said, atom=replace(said.atom, manner="be"))
    if said == TRUE and not scene.general and not scene.asking:
        said = Said(Atom(nominal.group.noun, (term,), manner="a"))
    return Not(said) if word in NONE else excepting(scene, tree, said, term, 1)


@DESCRIPTIONS.reads("possessed")
def _described_as_owned(scene: Scene, tree: Tree, term: Term) -> Formula:
    nominal = Nominal.of(tree.trees[-1])
    if (is_role_value(term) and not nominal.group.plural) or nominal.owner:
        return _same(scene, tree, term)
    owned = possessor(
        scene, tree, lambda owner: role(scene, nominal.group, owner, term), Place.OWNER
    )
    return narrowed(scene, term, owned, nominal.posts)


@DESCRIPTIONS.reads("portion")
def _one_of(scene: Scene, tree: Tree, term: Term) -> Formula:
    if tree.word("PORTION") != "one":
        raise Unreadable
    return among(scene, tree.trees[0], term)


@DESCRIPTIONS.reads("*")
def _same(scene: Scene, tree: Tree, term: Term) -> Formula:
    if tree.label in ("only", "titled", "counted", "more_than", "extreme", "bounded"):
        raise Unreadable

    def same(other: Term) -> Formula:
        if not isinstance(term, str) or isinstance(other, Var):
            return Equal(term, other)
        if isinstance(other, Fraction) and not isinstance(term, Definite):
            return Said(Atom(AGE, (term, other), manner="of"), sole=True)
        if (
            isinstance(term, Definite)
            and isinstance(other, str)
            and not scene.knowledge.things.meanings(term)
        ):
            return _member_of_the(term, other)
        raise Unreadable("it says that two things are one")

    return scene.phrase(tree, same, Place.OWNER)


def _member_of_the(group: str, member: str) -> Formula:
    """ "The nurses are Ana and Bo" says what Ana and Bo are."""
    *start, last = group.lower().split()
    if member.islower() and not isinstance(member, Definite):
        raise Unreadable
    return Said(Atom("_".join([*start, tags(last).get("NNS", last)]), (member,), manner="a"))
