"""Sentences about relations themselves, and definitions."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise, permutations

from artifact_bank.form import Atom, Declaration, Link, Merger, Rule, atoms_in, variables
from artifact_bank.readings import Reading
from artifact_bank.terms import Var
from reasoner.english.chart import Tree
from reasoner.english.meaning.descriptions import among
from reasoner.english.meaning.formulas import (
    UNIVERSAL,
    Formula,
    Quantified,
    Said,
    Unreadable,
    When,
    both,
    conditions,
)
from reasoner.english.meaning.nominals import Group, Nominal, role
from reasoner.english.meaning.referents import Referent
from reasoner.english.meaning.scene import Place, Scene
from reasoner.english.words import inflect, tags

X, Y, Z = Var("X"), Var("Y"), Var("Z")

Quoted = Callable[[str], Iterator[Tree]]


def declared(scene: Scene, tree: Tree, parse: Quoted) -> list[Reading | Formula] | None:
    """What a declaration says, or None if the tree is an ordinary sentence."""
    match tree.label:
        case "quality":
            _check_is_relation(scene, tree)
            scene.strain -= 1
            return [_quality(_relation(tree.trees[0], parse), tree.word("QUALITY") or "single")]
        case "synonym":
            return [_synonym(*(_relation(part, parse) for part in tree.trees))]
        case "inverse":
            first, second = (_relation(part, parse) for part in tree.trees)
            return [Link(first, replace(second, args=second.args[::-1]))]
        case "exclusive":
            classes = [_class(part) for part in tree.trees]
            return [
                Rule((second.opposite(),), (first,)) for first, second in permutations(classes, 2)
            ]
        case "complete_list":
            return list(_complete(scene, tree.trees[0]))
        case "closed_list":
            return [scene.sentence(tree.trees[0]), *_complete(scene, tree.trees[1])]
        case "meaning":
            return _meaning(scene, tree, parse)
        case "the_only":
            members, nominal = tree.trees[0], Nominal.of(tree.trees[1])
            said = scene.phrase(members, lambda term: nominal.said_of(scene, term), Place.SUBJECT)
            return [said, *_complete(scene, tree.trees[1])]
        case "merger":
            scene.strain -= 2
            return [Merger(*(_name(scene, part) for part in tree.trees))]
        case "single":
            return [_single(scene, tree)]
    return _defined(scene, tree)


def _name(scene: Scene, phrase: Tree) -> str:
    match scene.phrase(phrase, lambda term: Said(Atom("", (term,))), Place.SUBJECT):
        case Said(Atom(args=(str() as name,))):
            if len(scene.knowledge.things.meanings(name)) > 1:
                raise Unreadable(f'several things are called "{name}"; give its key', phrase.start)
            return name
    raise Unreadable


def _relation(tree: Tree, parse: Quoted) -> Atom:
    """A relation's words as an atom of X and Y, where X is the subject of its sentences."""
    if quoted := tree.leaf("QUOTED"):
        for option in parse(quoted.value):
            with suppress(Unreadable):
                return _relation(option, parse)
        raise Unreadable(f'"{quoted.value}" is not a relation', quoted.start)
    if tree.trees:
        if (group := Group.of(tree.trees[0])).plural and "VBZ" in tags(group.text):
            raise Unreadable
        return Atom(group.whole, (Y, X) if tree.leaf("OF") else (X, Y), manner="of")
    first, *rest = tree.leaves()
    words = [first.text, *(leaf.text for leaf in rest), *["than"] * (first.label == "COMPARATIVE")]
    if first.label == "VN" and words[-1] == "by":
        return Atom(
            "_".join([inflect(first.value, "VBZ"), *words[1:-1]]), (Y, X), manner="do passive"
        )
    is_verb = first.label in ("V", "VZ", "VD", "VG")
    words[0] = inflect(first.value, "VBZ") if is_verb else words[0]
    return Atom("_".join(words).replace(" ", "_"), (X, Y), manner="do" if is_verb else "be")


def _check_is_relation(scene: Scene, tree: Tree) -> None:
    """ "Sibling is symmetric" is about a relation, but "Migration is complete" is about a thing."""
    relation = tree.trees[0]
    said = scene.words[relation.start : relation.end]
    if relation.leaf("QUOTED", "PREP", "OF", "VZ") or said[0] == "the":
        return
    is_everyday = tree.word("QUALITY") in ("complete", "functional", "mutual")
    is_relation = 2 in scene.arities("_".join(said))
    if scene.knowledge.things.meanings(" ".join(said)) or (is_everyday and not is_relation):
        raise Unreadable


def _quality(atom: Atom, word: str) -> Reading:
    def pair(first: Var, second: Var) -> Atom:
        return replace(atom, args=(first, second))

    if "transitive" in word:
        return Rule((pair(X, Z),), (pair(X, Y), pair(Y, Z)))
    if "symmetric" in word or word == "mutual":
        return Rule((pair(Y, X),), (pair(X, Y),))
    if word != "complete" and atom.args[0] != X:
        raise Unreadable
    return Declaration("complete" if word == "complete" else "single", pair(X, Y))


def _synonym(word: Atom, meaning: Atom) -> Link:
    if word.relation == meaning.relation:
        raise Unreadable
    if word.args != meaning.args and not all(
        atom.manner.startswith("do") for atom in (word, meaning)
    ):
        return Link(word, meaning)
    passives = ["passive" in atom.manner for atom in (word, meaning)]
    if passives[0] != passives[1] and any("_" in atom.relation for atom in (word, meaning)):
        return Link(word, meaning)
    return Link(replace(word, args=()), replace(meaning, args=()))


def _class(tree: Tree) -> Atom:
    if tree.trees:
        group = Group.of(tree.trees[0])
        return Atom(group.whole, (X,), manner="be" if "JJ" in tags(group.text.lower()) else "a")
    return Atom(tree.leaves("ADJ")[0].text, (X,), manner="be")


def _complete(scene: Scene, things: Tree) -> list[Declaration]:
    is_nominal = things.label in ("nominal", "either_noun")
    scene.general = True
    said = Nominal.of(things).said_of(scene, X) if is_nominal else among(scene, things, X)
    atoms = list(atoms_in(conditions(said)))
    if (
        atoms != list(conditions(said))
        or len(atoms) != 1
        or atoms[0].negated
        or atoms[0].qualifiers
    ):
        raise Unreadable("a complete list must be of one class or one relation")
    [atom] = atoms
    if len(atom.args) == 1 and scene.arities(atom.relation) == {2}:
        atom = Atom(atom.relation, (X, Y), manner="of")
    return [Declaration("complete", atom)]


def _single(scene: Scene, tree: Tree) -> Declaration:
    subject, group = tree.trees[0], Group.of(tree.trees[1])
    said = scene.phrase(subject, lambda owner: role(scene, group, owner, Y), Place.SUBJECT)
    if not isinstance(said, Quantified) or said.force not in UNIVERSAL:
        raise Unreadable
    scope = conditions(said.restriction)
    if group.plural or any(not isinstance(c, Atom) or c.args != (said.var,) for c in scope):
        raise Unreadable
    classes = tuple(replace(atom, args=(X,)) for atom in atoms_in(scope))
    return Declaration("single", Atom(group.whole, (X, Y), manner="of"), classes)


def _meaning(scene: Scene, tree: Tree, parse: Quoted) -> list[Reading | Formula]:
    """ "'Affiliate' means any company that ..."."""
    quoted, meaning = tree.leaf("QUOTED"), tree.trees[-1]
    words = (
        [option.trees for option in islice(parse(quoted.value), 5) if option.trees]
        if quoted
        else [tree.trees]
    )
    if not words or meaning.label not in ("quantified", "someone") or len(list(meaning.walk())) < 4:
        raise Unreadable
    scene.strain -= 1
    return _definition(scene, Nominal.of(words[0][0]), meaning, tree.start)


def _defined(scene: Scene, tree: Tree) -> list[Reading | Formula] | None:
    """ "A grandparent is a parent of a parent", or "a veteran is someone who ..."."""
    if tree.label != "clause" or tree.trees[0].word("A") not in ("a", "an"):
        return None
    path = list(tree.trees[1].walk())
    if [part.label for part in path[:3]] != ["adverbial", "be", "equals"] or any(
        p.leaves("NOT", "USUALLY") for p in path[:2]
    ):
        return None
    term, meaning = Nominal.of(tree.trees[0].trees[0]), path[3]
    if (
        term.owner
        and not term.posts
        and term.owner.label in ("someone", "variable", "quantified")
        and len(path[2].trees) == 1
    ) and (
        (meaning.label in ("quantified", "definite") and Nominal.of(meaning.trees[0]).owner)
        or _is_defining(scene, term.group, meaning)
    ):
        scene.general = True
        return [
            scene.phrase(
                term.owner,
                lambda owner: When(
                    scene.description(meaning, X), role(scene, term.group, owner, X)
                ),
                Place.SUBJECT,
            )
        ]
    if not term.is_simple or len(path[2].trees) > 1:
        return None
    if chain := _chain(scene, meaning):
        steps = [Var(f"V{number}") for number in range(len(chain) + 1)]
        links = both(
            *(
                role(scene, group, *pair)
                for group, pair in zip(chain[::-1], pairwise(steps), strict=True)
            )
        )
        return [When(links, role(scene, term.group, steps[0], steps[-1]))]
    return (
        _definition(scene, term, meaning, tree.start)
        if _is_defining(scene, term.group, meaning)
        else None
    )


def _definition(scene: Scene, term: Nominal, meaning: Tree, at: int) -> list[Reading | Formula]:
    """What meets the description has the name, and what has the name meets its plain parts."""
    scene.general = True
    scene.referents.add(Referent((X,), at, subject=True))
    described, named = scene.description(meaning, X), term.group.said_of(scene, X)
    known = conditions(described)
    new = both(*(Said(atom) for atom in atoms_in(conditions(named)) if atom not in known))
    plain = [Said(atom) for atom in known if isinstance(atom, Atom) and variables(atom) == [X]]
    return [
        When(described, new),
        *([When(named, both(*plain))] if plain and not term.group.adjectives else []),
    ]


def _chain(scene: Scene, phrase: Tree) -> list[Group]:
    """The relations of "a brother of a parent" or "a parent's brother", outermost first."""
    groups: list[Group] = []
    while phrase.label in ("quantified", "definite", "possessed") and not phrase.leaf(
        "DETERMINER", "POSSESSIVE"
    ):
        nominal = Nominal.of(phrase.trees[-1])
        groups.append(nominal.group)
        owner = phrase.trees[0] if phrase.label == "possessed" else nominal.owner
        if nominal.posts or nominal.groups[1:]:
            return []
        if owner is None:
            is_class = scene.arities(nominal.group.whole) == {1}
            return groups if groups[1:] and phrase.leaf("A") and not is_class else []
        phrase = owner
    return []


def _is_defining(scene: Scene, term: Group, meaning: Tree) -> bool:
    if meaning.label == "someone":
        return bool(meaning.trees)
    if meaning.label != "quantified" or not (nominal := Nominal.of(meaning.trees[0])).posts:
        return False
    stipulated = meaning.word("DETERMINER") == "any" or scene.words[nominal.posts[0].start] in (
        "who",
        "whose",
    )
    in_a_rule = any(
        usage.role == "body" for usage in scene.knowledge.wordings.usages(term.noun, False)
    )
    is_new = not scene.knowledge.wordings.knows(Atom(term.noun, (X,)))
    return (
        stipulated
        or nominal.group.is_light
        or nominal.group.noun == term.compound[-1]
        or (in_a_rule and is_new)
    )
