"""Nouns with what stands before and after them: "senior managers in Berlin who are remote"."""

from dataclasses import dataclass

from artifact_bank.form import AGE, Atom
from artifact_bank.terms import Kind, Term
from reasoner.english.chart import Tree
from reasoner.english.grammar import grammar
from reasoner.english.meaning.formulas import Equal, Formula, Or, Said, Unreadable, both
from reasoner.english.meaning.scene import PREDICATES, Gap, Mood, Place, Scene


@dataclass(frozen=True)
class Group:
    """A noun in the singular, with the words before it."""

    adjectives: tuple[str, ...]
    compound: tuple[str, ...]
    plural: bool
    text: str

    @classmethod
    def of(cls, tree: Tree) -> "Group":
        adjectives: list[str] = []
        compound: list[str] = []
        degree = ""
        for leaf in tree.leaves():
            if leaf.label in ("DEGREE", "ADV"):
                degree = f"{leaf.value}_".replace(" ", "_")
            elif leaf.label != "MODIFIER":
                compound.append(leaf.value)
            elif (
                leaf.value.is_adjective
                and not compound
                and not grammar().has("PRIVATIVE", leaf.text)
            ):
                adjectives.append(degree + leaf.value.word)
                degree = ""
            else:
                compound.append(leaf.value.word.replace(" ", "_"))
        # Commas and "and" may part adjectives, but not the words of a compound.
        parted = sum(leaf.end - leaf.start for leaf in tree.leaves()) < tree.end - tree.start
        if degree or (parted and (compound[1:] or not adjectives[1:])):
            raise Unreadable
        noun = tree.leaves("NOUN", "NOUNS")[0]
        text = " ".join(leaf.text for leaf in tree.leaves())
        return cls(tuple(adjectives), tuple(compound), noun.label == "NOUNS", text)

    @property
    def noun(self) -> str:
        return "_".join(self.compound)

    @property
    def whole(self) -> str:
        """All of its words as one relation: "maximum dose"."""
        return "_".join(self.adjectives + self.compound)

    @property
    def is_light(self) -> bool:
        return grammar().has("LIGHT", self.noun)

    def classes(self, scene: Scene) -> tuple[str, ...]:
        if self.adjectives and 1 in scene.arities(self.whole):
            return (self.whole,)
        return (*self.adjectives, self.noun)

    def kind(self, scene: Scene) -> Kind:
        return Kind(self.classes(scene), self.plural)

    def said_of(self, scene: Scene, term: Term, *, bare: bool = True) -> Formula:
        """A light noun, as in "young people", says nothing unless it is all that is said."""
        *adjectives, noun = self.classes(scene)
        said = [property_of(adjective, term) for adjective in adjectives]
        if self.is_light and (adjectives or not bare or noun != "person" or scene.conditional):
            return both(*said)
        exact = "of" in self.compound or any(
            grammar().has("PRIVATIVE", w) for w in self.compound[:-1]
        )
        head = Said(Atom(self.compound[-1], (term,), manner="a"))
        entails = (head,) if self.compound[1:] and not exact else ()
        return both(*said, Said(Atom(noun, (term,), manner="a"), entails=entails))


def property_of(adjective: str, term: Term) -> Said:
    """Very tall is tall."""
    degree, _, plain = adjective.rpartition("_")
    entails = (
        (property_of(plain, term),) if grammar().has("DEGREE", degree.replace("_", " ")) else ()
    )
    return Said(Atom(adjective, (term,), manner="be"), entails=entails)


@dataclass(frozen=True)
class Nominal:
    groups: tuple[Group, ...]
    owner: Tree | None
    posts: tuple[Tree, ...]
    loosely_owned: bool = False
    """As in "the interest on an account", which only a definite noun can be."""

    @classmethod
    def of(cls, tree: Tree) -> "Nominal":
        if tree.label == "group":
            return cls((Group.of(tree),), None, ())
        groups = tuple(Group.of(child) for child in tree.trees if child.label == "group")
        rest = tree.trees[len(groups) :]
        owner = rest.pop(0) if tree.leaf("OF", "OWNED_AS") else None
        return cls(groups, owner, tuple(rest), loosely_owned=bool(tree.leaf("OWNED_AS")))

    @property
    def group(self) -> Group:
        return self.groups[-1]

    @property
    def is_simple(self) -> bool:
        return len(self.groups) == 1 and not self.owner and not self.posts

    def said_of(self, scene: Scene, term: Term, *, sole: bool = False) -> Formula:
        if self.loosely_owned and not (sole and 2 in scene.arities(self.group.whole)):
            raise Unreadable
        scene.strain -= self.loosely_owned
        if self.owner:
            own = role_of(scene, self.group, self.owner, term, sole=sole)
        else:
            options = tuple(
                group.said_of(scene, term, bare=not self.posts) for group in self.groups
            )
            own = options[0] if len(options) == 1 else Or(options)
        return narrowed(scene, term, own, self.posts)


def narrowed(scene: Scene, term: Term, said: Formula, posts: tuple[Tree, ...]) -> Formula:
    # A second clause more often belongs to the noun that ends the first.
    scene.strain += 0.6 * sum(post.label.endswith("relative") for post in posts[1:])
    for post in posts:
        scene.classes[term] = said
        said = both(said, scene.predicate(post, term))
    scene.classes[term] = said
    return said


def role(scene: Scene, group: Group, owner: Term, value: Term, *, sole: bool = False) -> Said:
    """That a value is the owner's manager, dose or whatever the group names."""
    if not isinstance(value, str):
        scene.values.add(value)
    return Said(Atom(group.whole, (owner, value), manner="of"), sole and not group.plural)


def measured(relation: str, subject: Term, value: Term, *, sole: bool = False) -> Said:
    """That a value says how tall, heavy or old the subject is."""
    return Said(
        Atom(relation, (subject, value), manner="of" if relation == AGE else "measure"), sole
    )


def role_of(scene: Scene, group: Group, owner: Tree, value: Term, *, sole: bool) -> Formula:
    def owned(term: Term) -> Formula:
        if isinstance(term, Kind):
            return Said(Atom(f"{group.whole}_of", (value, term), manner="a"))
        return role(scene, group, term, value, sole=sole)

    return scene.phrase(owner, owned)


def gapped(scene: Scene, subject: Tree, predicate: Tree, gap: Gap) -> Formula:
    """A clause whose object is missing, because it has been named already."""
    said = scene.phrase(
        subject, lambda term: scene.predicate(predicate, term, Mood(gap=gap)), Place.OWNER
    )
    if not gap.filled:
        raise Unreadable
    return said


@PREDICATES.reads("subject_relative", "reduced")
def _relative(scene: Scene, tree: Tree, term: Term, mood: Mood) -> Formula:
    [inner] = tree.trees
    if tree.label == "reduced" and len(inner.children) == 1 and inner.label == "adjective":
        raise Unreadable
    scene.strain += scene.words[tree.start] == "aged" and inner.label != "aged"
    if tree.label == "subject_relative" and scene.words[tree.start] in ("who", "whom"):
        for referent in scene.referents.current.values():
            referent.person = True if referent.terms == (term,) else referent.person
    return scene.predicate(inner, term)


@PREDICATES.reads("object_relative")
def _object_relative(scene: Scene, tree: Tree, term: Term, mood: Mood) -> Formula:
    subject, predicate = tree.trees
    return gapped(scene, subject, predicate, Gap(term))


@PREDICATES.reads("prepositional_relative")
def _prepositional(scene: Scene, tree: Tree, term: Term, mood: Mood) -> Formula:
    subject, predicate = tree.trees
    mood = Mood(parts=((tree.word("PREP"), term),))
    return scene.phrase(subject, lambda other: scene.predicate(predicate, other, mood), Place.OWNER)


@PREDICATES.reads("called")
def _called(scene: Scene, tree: Tree, term: Term, mood: Mood) -> Formula:
    return scene.phrase(tree.trees[0], lambda name: Equal(term, name))
