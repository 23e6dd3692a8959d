"""How well one word of a question fits one hop."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from artifact_bank.artifacts import Artifact
from reasoner.english import words
from reasoner.english.families import pieces
from reasoner.english.grammar import grammar
from reasoner.english.sentence import Sentence
from reasoner.graph.cues import Cue, Kind, sense
from reasoner.graph.evidence import Fit, marked
from reasoner.graph.forms import Form
from reasoner.graph.naming import PLACE_NOUNS, TIME_NOUNS, Name, Naming, Shape
from reasoner.graph.resemblance import Resemblance
from reasoner.graph.schema import Hop

_STANDS_FOR = {Form.WHO: "person", Form.WHERE: "place", Form.WHEN: "date"}
_ALIKE = ("in", "at", "on", "where", "when", "inside")
_MOST_CLASSES = 100
_DOERS = ("er", "or", "ant", "ent", "ist")


class Fitter:
    def __init__(
        self, naming: Naming, resemblance: Resemblance, sentence: Sentence, cues: Sequence[Cue]
    ) -> None:
        self.naming = naming
        self._schema = naming.schema
        self._resemblance = resemblance
        self._sentence = sentence
        said = [word for cue in cues if cue.kind is not Kind.NAME for word in _said(cue)]
        self._said = [*said, *(half for word in said for half in pieces(word))]
        self.spelled = cache(self._spelled)
        self._cues = cues
        self.is_bound = cache(self._is_bound)
        self.opening = cache(self._opening)
        self.resembling = cache(self._resembling)

    def _spelled(self, cue: Cue) -> dict[str, Name]:
        """The relations that a cue spells. "Longest" spells length, and "where" a bare place."""
        if cue.form in (Form.WHERE, Form.WHEN):
            general = ("place", "location") if cue.form is Form.WHERE else TIME_NOUNS
            names = (name for word in general for name in self.naming.spelled(word).values())
            return {name.relation: name for name in names if len(name.parts) == 1}
        names = (name for word in _said(cue) for name in self.naming.with_part(word))
        # Part of a synonym says nothing, for "looks" is no part of what "looks after" means.
        whole = (n for n in names if not n.links or all(self._says(n, part) for part in n.parts))
        return {} if cue.form is Form.WHO else {name.relation: name for name in whole}

    def _is_bound(self, cue: Cue) -> bool:
        """Whether it is the whole name of a relation or a class, and so can mean no other."""
        classes = [] if cue.form.is_verb else self.naming.classes(cue.text)
        names = (*self.spelled(cue).values(), *classes)
        is_word = cue.form not in (Form.MEASURE, *_STANDS_FOR)
        return is_word and any(len(name.parts) == 1 for name in names)

    def is_said(self, hop: Hop) -> bool:
        return any(self.is_bound(cue) and hop.relation in self.spelled(cue) for cue in self._cues)

    def is_named(self, hop: Hop) -> bool:
        """Whether a word that follows "by" is the whole name of the hop's relation."""
        return any(
            self.is_bound(cue)
            and hop.relation in self.spelled(cue)
            and cue.neighbour in ("by", "in", "of")
            for cue in self._cues
        )

    def _opening(self, cue: Cue, hop: Hop, after: bool) -> Fit:
        """The cue as the word for a hop. `after` if it follows what the hop starts from."""
        name = self.spelled(cue).get(hop.relation)
        own = name or self.naming.names[hop.relation][0]
        acts, expected = self._grain(cue, own, after, name is not None)
        meant = sense(cue, hop.relation)
        directed = f"{meant}/{'+-'[hop.forward == acts]}"
        fit = self.spelling(cue, name) if name else self._resembling(cue, hop, "open")
        is_sure = name is not None and not fit.doubts
        fit += marked(f"open {cue.form}" if name else f"open unspelled {cue.form}")
        if self._schema.loops(hop.relation) and self._schema.is_symmetric(hop.relation):
            fit += marked("forward" if hop.forward else "backward")
            directed = meant
        elif expected is None:
            is_sure &= not self._schema.loops(hop.relation) or hop.forward == after
            fit += marked("backward" if not hop.forward else "forward")
        elif (expected != own.flipped) != hop.forward:
            is_sure = False
            loops = "loop" if self._schema.loops(hop.relation) else "grain"
            fit += marked(f"against {loops}" if name else f"against unspelled {loops}")
        if name and name.shape is Shape.EITHER and self.naming.has_verbs and not cue.form.is_verb:
            is_sure &= words.singular(cue.text) != words.singular(
                name.head
            ) or not self._schema.loops(hop.relation)
        if name is None and len(self._schema.range(hop).values) == 1:
            fit += marked("one value")
        if cue.form is Form.MEASURE and not self._schema.range(hop).ordered:
            is_sure, fit = False, fit + marked("measure of names")
        doubts = () if is_sure else (directed if self._schema.loops(hop.relation) else meant,)
        senses = () if is_sure and self.is_bound(cue) else (meant, directed)
        return Fit(fit.features, senses, doubts, fit.links)

    def spelling(self, cue: Cue, name: Name) -> Fit:
        """A word that spells part of a name is in doubt if the rest of the name matters."""
        missing = [part for part in name.parts if not self._says(name, part)]
        located = () if cue.preposition in _ALIKE else (*PLACE_NOUNS[:2], *TIME_NOUNS)
        features = {"spelled": 1.0, "name left out": len(missing) / len(name.parts)}
        matters = name.compound or any(
            grammar().has("PRIVATIVE", part) or part in located for part in missing
        )
        clashes = self._clashes(cue, name)
        features |= {"preposition clashes": float(clashes), "preposition": float(self._has(name))}
        is_doubtful = clashes or (bool(missing) and matters)
        return Fit(features, (), (sense(cue, name.relation),) * is_doubtful, name.links)

    def likeliest(self, cue: Cue, hops: list[Hop], most: int) -> list[Hop]:
        scores = self._resemblance.names(cue.text) if len(hops) > most else {}
        return sorted(hops, key=lambda hop: -scores.get(hop.relation, 0.0))[:most]

    def classes_like(self, cue: Cue) -> dict[str, float]:
        """The one class whose name a noun is most like, and how like it."""
        names = (
            []
            if cue.form.is_verb or cue.form is Form.MODIFIER
            else self._schema.classes[:_MOST_CLASSES]
        )
        scores = {n: self._resemblance.between(cue.text, n.replace("_", " ")) for n in names}
        return dict(sorted(scores.items(), key=lambda item: -item[1])[:1])

    def _says(self, name: Name, part: str) -> bool:
        if any(name.part_for(word) == part for word in self._said):
            return True
        for general in PLACE_NOUNS, TIME_NOUNS:
            if part in general and not set(general).isdisjoint(self._said):
                return True
        return part in TIME_NOUNS and any(word[:1].isdigit() for word in self._said)

    def _has(self, name: Name) -> bool:
        return name.preposition not in ("", "of", "by") and name.preposition in self._sentence.words

    def _clashes(self, cue: Cue, name: Name) -> bool:
        """ "Works for" does not spell `works_with`."""
        both = {cue.preposition, name.preposition}
        return len(both - {"", "of"}) == 2 and not both <= set(_ALIKE) and not self._has(name)

    def _resembling(self, cue: Cue, hop: Hop | None, use: str) -> Fit:
        """How like the hop the word is, and how like any relation."""
        word = _STANDS_FOR.get(cue.form) or cue.text
        if self.is_bound(cue) or not (scores := self._resemblance.names(word)):
            return Fit()
        use = f"{use} wh" if cue.form in _STANDS_FOR else use
        features = {f"{use}: like any name": max(scores.values())}
        if hop:
            features[f"{use}: like name"] = scores.get(hop.relation, 0.0)
            features[f"{use}: like values"] = self._resemblance.values(word, hop)
            halves = pieces(words.singular(word))[1:]
            inside = any(hop.relation in self.naming.spelled(half) for half in halves)
            features[f"{use}: ends in name"] = float(inside)
        return Fit(features)

    def _grain(self, cue: Cue, name: Name, after: bool, spelled: bool) -> tuple[bool, bool | None]:
        """Whether the hop starts at the word's doer or bearer, and so whether it runs forward."""
        if not cue.form.is_verb:
            bears = self._bears(cue, after)
            is_doer = spelled and _is_doer(cue.text)
            is_verb = name.shape is Shape.ACTIVE or (
                name.shape is Shape.EITHER and self.naming.has_verbs
            )
            is_other = name.shape is Shape.EITHER and words.singular(cue.text) != words.singular(
                name.head
            )
            inverts = name.shape is Shape.NOUN_OF or ((is_verb or is_other) and is_doer)
            is_class = cue.form in (Form.ASKED, Form.DESCRIBED) or cue.preposition not in ("", "in")
            is_aside = bears and name.part_for(cue.text) != name.head if spelled else is_class
            return bears, None if is_aside else bears == inverts
        is_active = cue.form is Form.VERB
        acts, by = after == is_active, cue.preposition == "by"
        if name.shape in (Shape.ACTIVE, Shape.EITHER):
            return acts, acts if spelled or by else after
        if name.shape is Shape.PASSIVE:
            return acts, not acts if name.preposition == "by" else after
        if spelled and name.part_for(cue.text) == name.head and _is_doer(name.head):
            return acts, acts == (name.shape is Shape.NOUN_OF)
        is_oblique = cue.preposition not in ("", "by") or (not is_active and not by)
        return acts, after if is_oblique and not spelled else None

    def _bears(self, cue: Cue, after: bool) -> bool:
        """Whether the thing is the noun, as in "X is the author of", and does not just have one."""
        if cue.form in (Form.PARTNER, Form.TITLE) or cue.form is Form.HAD:
            return not after or cue.form is Form.PARTNER
        if not after or cue.form not in (Form.OWNER, Form.NOUN, Form.DESCRIBED):
            return False
        earlier = (
            w for w in reversed(self._sentence.words[: cue.start]) if w not in ("the", "a", "an")
        )
        before = next(earlier, "")
        return (
            not grammar().has("PREP", before)
            and before != "of"
            and bool(cue.preposition or cue.form is Form.OWNER)
        )


def _is_doer(noun: str) -> bool:
    """Whether the noun is made from a verb, for whoever does it."""
    base = words.singular(noun)
    stems = (base.removesuffix(ending) for ending in _DOERS if base.endswith(ending))
    return any(
        "VB" in words.tags(verb)
        for stem in stems
        for verb in (stem, f"{stem}e", stem[:-1], f"{stem[:-1]}y")
    )


def _said(cue: Cue) -> list[str]:
    """The words that a cue may spell."""
    if cue.form in (Form.WHERE, Form.WHEN) and cue.kind is Kind.WORD:
        return [_STANDS_FOR[cue.form]]
    return (
        [cue.text, cue.scale] if cue.scale else [cue.text, *cue.text.split()[:1] * cue.form.is_verb]
    )
