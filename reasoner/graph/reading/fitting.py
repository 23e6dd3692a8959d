"""How well one word of a question fits one hop."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from reasoner.english import words
from reasoner.english.families import pieces
from reasoner.english.grammar import grammar
from reasoner.english.sentence import Sentence
from reasoner.graph.naming import PLACE_NOUNS, Name, Naming
from reasoner.graph.reading.cues import Cue, Kind, sense
from reasoner.graph.reading.evidence import Fit, marked
from reasoner.graph.reading.forms import Form
from reasoner.graph.reading.grain import Grain
from reasoner.graph.reading.resemblance import Resemblance
from reasoner.graph.schema import TIME_NOUNS, Hop

_STANDS_FOR = {Form.WHO: "person", Form.WHERE: "place", Form.WHEN: "date"}
_ALIKE = ("in", "at", "on", "where", "when", "inside")
_MOST_CLASSES = 100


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
        self._grain = Grain(naming, sentence)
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

    def has_other_verb(self, hop: Hop) -> bool:
        """If so, a time is that of the verb's event, and not whatever date its subject has."""
        verbs = (cue for cue in self._cues if cue.form.is_verb and not cue.is_light)
        return any(hop.relation not in self.spelled(verb) for verb in verbs)

    def has_object(self, word: Cue) -> bool:
        """Whether a name or a value follows a verb, as in "not written by X"."""
        operands = (cue for cue in self._cues if cue.kind in (Kind.NAME, Kind.VALUE))
        end = word.end + bool(word.preposition)
        return word.form.is_verb and any(word.end <= cue.start <= end for cue in operands)

    def is_repeated(self, cue: Cue) -> bool:
        """A verb that is said twice is a hop each time."""
        verbs = [other for other in self._cues if other.form.is_verb and other.key == cue.key]
        return len(verbs) > 1 and cue.form.is_verb and not cue.is_light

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
        name, far = self.spelled(cue).get(hop.relation), self._schema.range(hop)
        if name:
            fit = self.spelling(cue, name) + marked(f"open {cue.form}")
        else:
            fit = self._resembling(cue, hop, "open") + marked(f"open unspelled {cue.form}")
            fit += marked(*["one value"] * (len(far.values) == 1))
        direction = self._grain.of(cue, hop, name, after)
        is_unmeasured = cue.form is Form.MEASURE and not far.ordered
        fit += marked(*direction.features, *["measure of names"] * is_unmeasured)
        meant = sense(cue, hop.relation)
        directed = f"{meant}{direction.sign}"
        if name and direction.is_sure and not (fit.doubts or is_unmeasured):
            return Fit(fit.features, () if self.is_bound(cue) else (meant, directed), (), fit.links)
        # "Buy from" is not "buy".
        is_governing = cue.form.is_verb or cue.form is Form.WHERE
        if is_governing and cue.preposition not in ("", "by", *_ALIKE):
            meant, directed = (f"{each}/{cue.preposition}" for each in (meant, directed))
        doubt = directed if self._schema.loops(hop.relation) else meant
        return Fit(fit.features, (meant, directed), (doubt,), fit.links)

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
        is_noun = not cue.form.is_verb and cue.form is not Form.MODIFIER
        names = self._schema.classes[:_MOST_CLASSES] if is_noun else []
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
        differ = len(both - {"", "of"}) == 2 and not both <= set(_ALIKE)
        return differ and not self._has(name) and (cue.form.is_verb or name.preposition != "by")

    def _resembling(self, cue: Cue, hop: Hop | None, use: str) -> Fit:
        """How like the hop the word is, and how like any relation."""
        word = _STANDS_FOR.get(cue.form) or (cue.scale == "size" and cue.scale) or cue.text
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


def _said(cue: Cue) -> list[str]:
    """The words that a cue may spell."""
    if cue.form in (Form.WHERE, Form.WHEN) and cue.kind is Kind.WORD:
        return [_STANDS_FOR[cue.form]]
    verb = cue.text.split()[:1] if cue.form.is_verb else []
    return [cue.text, cue.scale] if cue.scale else [cue.text, *verb]
