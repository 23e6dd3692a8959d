"""What speaks for a reading over the graph and against it, for the gate to weigh."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import permutations

from reasoner import models
from reasoner.confidence import Doubt, Sign, log_odds
from reasoner.english import words
from reasoner.english.grammar import grammar
from reasoner.english.mentions import roots
from reasoner.graph.naming import Name, Naming, spaced
from reasoner.graph.reading.cues import Cue, Kind
from reasoner.graph.reading.forms import WH_FORMS, Form
from reasoner.graph.reading.passing import GENERAL_SCALES
from reasoner.graph.reading.readings import Readings
from reasoner.graph.reading.search import Candidate
from reasoner.graph.schema import Hop
from reasoner.graph.steps import Total, hops_in

_TEACH = "Give the right answer with correct, and it learns the wording."
_CHOOSE = (
    "Ask again in the bank's own words, which `schema` lists, or give the answer with correct."
)
# The judge compares two words inside a sentence that says nothing else.
_ROLE, _ASKED = "Sam is Lee's {}.", "Who is the {}?"
_DEEDS = "They {} it.", "Who did {} it?"
_LIKELY, _SURE, _NEAR, _FITTING = 0.5, 0.9, 0.4, 0.15
# The models cannot tell these from a question about something that the graph lacks.
_UNJUDGED = ("pass noun", "noun for verb", "other scale")
_CLASSES = (Form.ASKED, Form.WANTED, Form.OWNER, Form.DESCRIBED)
_PRONOUNS = ("he", "she", "it", "they", "them", "his", "her", "its", "their")

Features = dict[str, float]


@dataclass(frozen=True)
class _Stretch:
    """A word that a reading takes for a relation, passes over, or reaches in some other way."""

    sense: str
    cue: Cue
    use: str
    name: Name | None

    @property
    def word(self) -> str:
        cue = self.cue
        return cue.scale or (cue.text if cue.form.is_verb else words.singular(cue.text))

    @property
    def is_allowed(self) -> bool:
        """An unknown name, an adjective or an "only" changes the question, whatever models say."""
        cue = self.cue
        if self.use == "other":
            return False
        if cue.kind is Kind.NAME or cue.form is Form.PROPER:
            initials = "".join(part[0] for part in self.name.parts) if self.name else None
            return self.use == "map" and cue.text.lower() == initials
        if cue.form is Form.FUNCTION:
            return self.use == "pass" and cue.text in _PRONOUNS
        is_light = any(grammar().has("LIGHT_VERB", root) for root in roots(cue.text))
        return cue.form is not Form.MODIFIER or (is_light and self.use == "pass")


class Signs:
    def __init__(self, question: str, readings: Readings) -> None:
        self._question, self._readings = question, readings
        self._naming = readings.edges.schema.knowledge.kept(Naming)

    def of_results(self, best: Candidate, ranked: Sequence[Candidate]) -> Sign:
        """The share of the sound readings, by their odds, that give the same answer."""
        results = self._readings.runner.results
        sound = {best.steps: best} | {c.steps: c for c in ranked if not c.fit.is_unsound}
        odds = {steps: math.exp(c.score - best.score) for steps, c in sound.items()}
        own = sum(odds[s] for s in odds if results(s).keys() == results(best.steps).keys())
        share = own / sum(odds.values())
        why = f"Other readings, with {1 - share:.0%} of the odds, give another answer."
        features = {"agreeing": log_odds(share), "total": float(isinstance(best.steps[-1], Total))}
        return Sign(Doubt.AMBIGUITY, features, why, _CHOOSE)

    def may_be_right(self, best: Candidate) -> bool:
        stretches = list(self._stretches(best))
        is_whole = len(stretches) == len(set(self._readings.doubts(best)))
        is_allowed = all(s.is_allowed and self._kind(s) not in _UNJUDGED for s in stretches)
        return is_whole and is_allowed and not best.fit.is_unsound

    def is_refuted(self, best: Candidate, reading: str) -> bool:
        """By a word with another meaning, or by a list: a sister is not all the siblings."""
        last = [hop.relation for hop in hops_in(best.steps)[-1:]]
        is_list = len(self._readings.runner.results(best.steps)) > 1
        stretches = [s for s in self._stretches(best) if s.name]
        ends = (s for s in stretches if is_list and s.name and [s.name.relation] == last)
        return any(self._differs(stretch, reading) for stretch in stretches) or any(
            _sameness([_ROLE], *self._pair(s)) < _LIKELY for s in ends if self._kind(s) == "noun"
        )

    def taken(self, best: Candidate) -> Iterator[str]:
        for stretch in self._stretches(best):
            if stretch.use == "map" and stretch.name:
                yield f'Taking "{stretch.cue.text}" to mean {spaced(stretch.name)}.'
            elif stretch.use == "pass":
                yield f'Taking "{stretch.cue.text}" to need no step of its own.'

    def of_words(self, best: Candidate, reading: str) -> Iterator[Sign]:
        whole = partial(_judged, "question", "{}", self._question, reading)
        for stretch in self._stretches(best):
            near = f" The nearest that it has is {spaced(stretch.name)}." if stretch.name else ""
            why = f'The bank does not say what "{stretch.cue.text}" means here.{near}'
            for features in self._features(stretch, whole):
                yield Sign(Doubt.NOVELTY, features, why, _TEACH)

    def _features(self, stretch: _Stretch, whole: Callable[[], Features]) -> Iterator[Features]:
        """Two nouns can be compared by themselves. Anything else takes the `whole` question too,
        and both the encoder and the judge have a veto, since they are fooled by different things.
        """
        kind, word, name = self._kind(stretch), stretch.word, stretch.name
        if stretch.use != "map" or name is None or kind == "class":
            yield {kind: 1.0} | {f"idle {key}": value for key, value in whole().items()}
            return
        resemblance, pair = self._readings.resemblance, self._pair(stretch)
        like = {
            f"like {kind}": 1.0,
            "like among names": resemblance.names(word).get(name.relation, 0.0),
            "like name": resemblance.between(*pair),
            "backwards": float(stretch.sense.endswith("-")),
        }
        if kind == "noun":
            like = {f"noun {key}": value for key, value in like.items()}
            yield like | _judged("role", _ROLE, *pair) | _judged("asked", _ASKED, *pair)
            return
        yield like | whole()
        if kind != "verb":
            yield {kind: 1.0} | {f"loose {key}": value for key, value in whole().items()}

    def _kind(self, stretch: _Stretch) -> str:
        cue, name = stretch.cue, stretch.name
        if name and cue.form in _CLASSES and self._is_spelled(name, cue):
            return "class"
        if stretch.use != "map" or name is None:
            is_noun = not cue.form.is_verb and cue.form not in (Form.FUNCTION, Form.MODIFIER)
            return f"{stretch.use} noun" if is_noun else stretch.use
        if cue.kind is Kind.EXTREME or cue.form is Form.MEASURE:
            return "scale" if cue.scale in GENERAL_SCALES else "other scale"
        if cue.form in WH_FORMS:
            return "wh"
        if name.relation in self._naming.spelled(cue.text):
            return "part"
        verbs = cue.form.is_verb + self._naming.is_verb(name.relation)
        return ("noun", "verb for noun" if cue.form.is_verb else "noun for verb", "verb")[verbs]

    def _is_spelled(self, name: Name, apart: Cue) -> bool:
        """Then the noun in "which city is the capital" only says what the answer is."""
        others = (cue for cue in self._readings.cuttings[0] if cue.key != apart.key)
        return any(name.relation in self._naming.spelled(cue.text) for cue in others)

    def _pair(self, stretch: _Stretch) -> tuple[str, str]:
        assert stretch.name
        said = spaced(stretch.name)
        is_verb = self._naming.is_verb(stretch.name.relation)
        return stretch.word, said if is_verb else words.singular(said)

    def _differs(self, stretch: _Stretch, reading: str) -> bool:
        """The judge lets "edit" imply "write" and "salary" "profession", but seldom both ways."""
        pair = self._pair(stretch)
        match self._kind(stretch):
            case "verb":
                verbs = (text.split()[0] for text in pair)
                bases = (words.lemma(verb, "VBD", "VBN", "VBZ", "VBG") or verb for verb in verbs)
                return _sameness(_DEEDS, *bases) < _SURE
            case "noun":
                is_far = self._readings.resemblance.between(*pair) < _NEAR
                return is_far and _sameness([_ROLE], *pair) < _SURE
            case "class":
                assert stretch.name
                hop = Hop(stretch.name.relation)
                return self._readings.resemblance.values(stretch.word, hop) < _FITTING
            case "wh" | "verb for noun":
                return _sameness(["{}"], self._question, reading) < _LIKELY
        return False

    def _stretches(self, best: Candidate) -> Iterator[_Stretch]:
        cues = {cue.key: cue for cues in self._readings.cuttings[::-1] for cue in cues}
        for sense in dict.fromkeys(self._readings.doubts(best)):
            key, _, meaning = sense.partition(">")
            relation = re.split("[/@]", meaning.lstrip("~"))[0]
            name = next(iter(self._naming.names.get(relation, ())), None)
            use = "pass" if meaning[:1] in "~" else "map" if name else "other"
            if key in cues:
                yield _Stretch(sense, cues[key], "via" if meaning.startswith("via:") else use, name)


def _sameness(frames: Sequence[str], *wordings: str) -> float:
    """How surely each of two wordings implies the other, in each frame."""
    pairs = (pair for frame in frames for pair in permutations(map(frame.format, wordings)))
    return min(models.judge().stance(*pair).entails for pair in pairs)


def _judged(label: str, frame: str, said: str, meant: str) -> Features:
    """Whether each of two wordings implies the other, and whether they clash."""
    said, meant = frame.format(said), frame.format(meant)
    forth, back = models.judge().stance(said, meant), models.judge().stance(meant, said)
    chances = {"implies": forth.entails, "is implied": back.entails, "clashes": forth.contradicts}
    return {f"{label} {key}": log_odds(min(max(p, 0.01), 0.99)) / 4 for key, p in chances.items()}
