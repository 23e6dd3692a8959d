"""What stands before a predicate or joins several: "not", modals, "wants to", "and"."""

from dataclasses import replace

from artifact_bank.terms import Term
from reasoner.english.chart import Tree
from reasoner.english.meaning.formulas import (
    Formula,
    Unreadable,
    Usually,
    joined,
    negation,
)
from reasoner.english.meaning.scene import PREDICATES, Mood, Scene
from reasoner.english.meaning.verbs import GERUND
from reasoner.english.words import inflect, tags

_MODALS = {
    "allowed to": "may",
    "permitted to": "may",
    "going to": "will",
    "able to": "can",
    "unable to": "can",
    "could": "can",
    "shall": "must",
    "would": "will",
    "need not": "must",
    "ought to": "should",
}
_DENYING = ("need not", "unable to", "forbidden to")
_SCOPED = ("always", "necessarily", "all", "both", "automatically", "definitely", "often")
PAST = ("was", "were", "did", "had")


def adverbed(scene: Scene, tree: Tree, subject: Term, mood: Mood) -> Formula:
    """The last tree, under the adverbs that stand before it."""
    *early, inner = tree.trees
    mood = replace(mood, now=mood.now or bool(tree.leaf("NOW")), fronted=(*mood.fronted, *early))
    said = scene.predicate(inner, subject, mood)
    negatives = tree.leaves("NOT")
    lacks_auxiliary = (
        tree.word("NOT") == "not"
        and tree.label == "adverbial"
        and inner.label == "verb"
        and not inner.leaf("VG")
    )
    if len(negatives) > 1 or lacks_auxiliary:
        raise Unreadable
    if negatives and (scene.words[negatives[0].end : negatives[0].end + 1] or [""])[0] in _SCOPED:
        raise Unreadable("it denies only part of what follows", negatives[0].start)
    if inner.label not in ("be", "auxiliary", "adverbial"):
        scene.last_predicates[inner.label not in ("verb", "have")] = inner
    # "Not tall and rich" denies only "tall".
    is_list = inner.label == "all_of" or (
        inner.label == "equals" and inner.trees[0].label == "all_things"
    )
    scene.strain += 1.2 * bool(
        negatives and is_list and scene.words[inner.start] != "both" and tree.label != "auxiliary"
    )
    said = negation(said) if negatives else said
    return Usually(said) if tree.leaf("USUALLY", "TEND") else said


@PREDICATES.reads("adverbial", "qualified", "becomes", "be", "auxiliary", "obliged")
def auxiliary(scene: Scene, tree: Tree, subject: Term, mood: Mood) -> Formula:
    word = tree.word("MODAL", "OBLIGED", "PERMITTED", "FORBIDDEN")
    if tree.word("BE", "DO", "HAVE") in PAST or tree.leaf("HAVE", "BEEN"):
        mood = replace(mood, past=not scene.dated)
    if not word or (_MODALS.get(word, word) == "will" and (scene.general or scene.dated)):
        return adverbed(scene, tree, subject, mood)
    forbidden = word == "forbidden to" or bool(tree.leaf("FORBIDDEN"))
    modal = "may" if forbidden else _MODALS.get(word, word if tree.leaf("MODAL") else "must")
    if modal == "must" and (tree.leaf("NOT") or mood.forbidding) and word in ("must", "shall"):
        modal = "may"
    earlier = () if mood.modal == ("will",) else mood.modal
    if earlier[:1] in (("can",), ("may",), ("must",), ("should",)) and len(earlier) == 1:
        raise Unreadable("it has two words such as 'must' and 'can'", tree.start)
    said = adverbed(scene, tree, subject, replace(mood, modal=(*earlier, modal), past=False))
    return negation(said) if forbidden or word in _DENYING else said


@PREDICATES.reads("all_of", "any_of", "none_of")
def _several(scene: Scene, tree: Tree, subject: Term, mood: Mood) -> Formula:
    parts = [scene.predicate(part, subject, mood) for part in tree.trees]
    # In "contains eggs and cables" the last word is a second object, not a second verb.
    lone = (
        scene.words[part.start]
        for part in tree.trees[1:]
        if part.end - part.start == 1 and tree.trees[0].end - tree.trees[0].start > 1
    )
    scene.strain += any("NNS" in tags(word) or "NN" in tags(word) for word in lone) and any(
        t.label == "verb" for t in tree.walk()
    )
    return joined(tree.label, parts, only_one=bool(tree.leaf("NOT_BOTH")))


@PREDICATES.reads("neither_is_nor")
def _neither(scene: Scene, tree: Tree, subject: Term, mood: Mood) -> Formula:
    return joined("none", [scene.predicate(part, subject, mood) for part in tree.trees])


@PREDICATES.reads("chained")
def _chained(scene: Scene, tree: Tree, subject: Term, mood: Mood) -> Formula:
    """ "Wants to leave" is one relation, since wanting to is not leaving."""
    leaf = tree.leaves("VZ", "V", "VD", "ADJ", "VN")[0]
    if tree.leaf("NOT"):
        raise Unreadable
    if leaf.label in ("ADJ", "VN"):
        words = ["be"] * bool(mood.modal) + [leaf.text]
    else:
        words = [leaf.value if mood.modal else inflect(leaf.value, "VBZ")]
    link = "to" if scene.words[leaf.end] == "to" else GERUND
    return adverbed(scene, tree, subject, replace(mood.after(*words, link), past=False))
