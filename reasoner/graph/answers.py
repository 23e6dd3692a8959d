"""Chooses among a question's readings over the graph: an answer, a guess, or neither."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from artifact_bank.artifacts import Artifact
from artifact_bank.terms import Term
from reasoner.graph.namesakes import ambiguity, contenders, namesakes
from reasoner.graph.reading.cues import Kind
from reasoner.graph.reading.readings import NARROW, Readings
from reasoner.graph.reading.search import Candidate
from reasoner.graph.running import Trail
from reasoner.graph.showing import Showing
from reasoner.graph.signs import Signs
from reasoner.graph.steps import Find, Follow, Steps, Total
from reasoner.logic.limits import LimitReached
from reasoner.logic.programs import NoAnswerSet
from reasoner.models import ModelUnavailable
from reasoner.outcomes import Evidence, Question, Reason, Step
from reasoner.proving import Hard, Proving

# Margins between scores, which are log odds.
_GUESS_WINS_BY = 2.0
_EMPTY_LOSES_BY = 6.0
_CLOSE = 1.0

_MOST_TRIED = 6
_OMISSIONS = {"pass marked name", "only the name", "other type", "choice of one"}
_OMISSIONS |= {f"drop {kind}" for kind in ("not", "value", "extreme", "count")}
_OMISSIONS_IN_A_CHECK = _OMISSIONS | {"pass unsure", "pass named"}


class GraphAnswers:
    def __init__(self, question: Question, readings: Readings, proving: Proving) -> None:
        self._readings = readings
        self._knowledge = readings.edges.schema.knowledge
        self._showing = Showing(question, readings, proving)
        self._signs = Signs(question.text, readings)

    def best(self, *, understood: bool) -> Hard | None:
        """An answer needs a reading that accounts for every word. Any other gives only a guess.

        If the grammar `understood` every word, no noun is taken for a class without a name.
        """
        ranked = self._readings.ranked(NARROW)
        clear = [
            candidate
            for candidate in ranked
            if not self._readings.doubts(candidate)
            and not (understood and "pass class" in candidate.fit.features)
            and not self._is_split(candidate.steps)
        ]
        sure = [each for each in clear if each.score > ranked[0].score - _GUESS_WINS_BY]
        if any(self._results(each.steps) for each in _distinct(sure)):
            return self._settled(sure)
        guess = self._guessed(ranked)
        likely = (c for c in clear if not guess or c.score > ranked[0].score - _EMPTY_LOSES_BY)
        if not (meant := sure or [candidate for candidate in likely if candidate.empty]):
            return guess
        hard = self._settled(meant)
        if guess and hard.evidence.obstacle is Reason.UNKNOWN and not hard.evidence.values:
            return replace(hard, evidence=replace(hard.evidence, values=guess.evidence.values))
        return hard if sure else guess or hard

    def _is_split(self, steps: Steps) -> bool:
        """Nothing is both a cat and a dog, but "how many cats and dogs" does not ask that."""
        is_joined = isinstance(steps[-1], Total) and "and" in self._readings.said
        return is_joined and not self._results(steps[:-1])

    def _settled(self, sure: list[Candidate]) -> Hard:
        close = _distinct([each for each in sure if each.score > sure[0].score - _CLOSE])
        best, *rivals = [each for each in close if self._results(each.steps)] or close[:1]
        steps = best.steps
        names = (cue.text for cue in self._readings.cuttings[0] if cue.kind is Kind.NAME)
        if self._readings.is_check and (shared := namesakes(names, self._knowledge)):
            return Hard(shared, understood=True)
        if isinstance(steps[0], Find):
            starts = contenders(steps, self._readings.runner, self._knowledge)
            if isinstance(starts, str):
                return self._showing.unsettled(steps, ambiguity(starts, self._knowledge))
            steps = (Find(starts), *steps[1:])
        found = self._results(best.steps).keys()
        if others := [rival for rival in rivals if self._results(rival.steps).keys() != found]:
            return self._torn([best, *others])
        return self._showing.proved(steps, self._wording(best))

    def _wording(self, candidate: Candidate) -> list[Artifact]:
        vouched = filter(None, map(self._readings.lexicon.vouched.get, candidate.fit.doubts))
        corrections = filter(None, map(self._knowledge.bank.get, dict.fromkeys(vouched)))
        return [*candidate.fit.links, *corrections]

    def _torn(self, rivals: Sequence[Candidate]) -> Hard:
        options = tuple(dict.fromkeys(self._showing.worded(rival.steps) for rival in rivals))
        advice = (
            f"It could mean: {' Or: '.join(options)} "
            "Ask one of these, or give the answer with correct."
        )
        why = Evidence(obstacle=Reason.AMBIGUOUS, options=options, advice=advice)
        return self._showing.unsettled(rivals[0].steps, why)

    def _guessed(self, ranked: list[Candidate]) -> Hard | None:
        omissions = _OMISSIONS_IN_A_CHECK if self._readings.is_check else _OMISSIONS
        plausible = [c for c in ranked if omissions.isdisjoint(c.fit.features) and not c.empty]
        best = next((each for each in _distinct(plausible) if self._results(each.steps)), None)
        if best is None:
            return None
        keys = tuple(doubt.partition(">")[0] for doubt in self._readings.doubts(best))
        unknown = dict.fromkeys(f'"{self._readings.words.get(key, key)}"' for key in keys)
        advice = (
            f"The bank does not say what {' or '.join(unknown) or 'the question'} means here. "
            "The guess answers the reading shown. Give the right answer with correct, "
            "and it learns the wording."
        )
        why = Evidence(obstacle=Reason.UNKNOWN, advice=advice, strange=keys)
        hard = self._showing.unsettled(best.steps, why)
        return replace(hard, likely=partial(self._likely, best, _distinct(ranked)))

    def _likely(self, best: Candidate, ranked: list[Candidate]) -> Hard | None:
        """The guess as an answer, unless it leaves out a word that may carry meaning."""
        steps = best.steps
        if self._readings.is_check or self._is_split(steps) or not self._signs.may_be_right(best):
            return None
        if isinstance(steps[0], Find):
            starts = contenders(steps, self._readings.runner, self._knowledge)
            if isinstance(starts, str):
                return None
            steps = (Find(starts), *steps[1:])
        reading = self._showing.worded(steps).replace("_", " ")
        try:
            if self._signs.is_refuted(best, reading):
                return None
            signs = (
                *self._signs.of_words(best, reading),
                self._signs.of_results(best, ranked),
            )
            hard = self._showing.proved(steps, self._wording(best), signs)
        except (ModelUnavailable, LimitReached, NoAnswerSet):
            return None
        asides = [Step(text, role="assumed wording") for text in self._signs.taken(best)]
        return None if hard.evidence.obstacle else hard.resting_on(asides)

    def _results(self, steps: Steps) -> dict[Term, Trail]:
        return self._readings.runner.results(steps)


def _distinct(candidates: list[Candidate]) -> list[Candidate]:
    """The first few, counting a path that may return to its start as one that may not."""
    found: dict[Steps, Candidate] = {}
    for candidate in candidates:
        plain = tuple(Follow(s.hop) if isinstance(s, Follow) else s for s in candidate.steps)
        if len(found) < _MOST_TRIED:
            found.setdefault(plain, candidate)
    return list(found.values())
