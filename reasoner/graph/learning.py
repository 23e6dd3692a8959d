"""Finds the readings of a question that give a person's answer, for the lexicon to learn from."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from artifact_bank.form import Query
from artifact_bank.readings import Rival
from artifact_bank.terms import Term, plain
from reasoner.graph.lexicon import lexicon_for
from reasoner.graph.reading.cues import sense
from reasoner.graph.reading.evidence import Fit
from reasoner.graph.reading.forms import Form
from reasoner.graph.reading.readings import NARROW, WIDE, Readings
from reasoner.graph.reading.search import Candidate
from reasoner.graph.running import Runner, TooLarge
from reasoner.graph.schema import Hop
from reasoner.graph.steps import Follow, Steps, Total, query_of
from reasoner.graph.thresholds import parting, taught_thresholds

_FAR_FETCHED = 9.0
_MOST_RIGHT = 6
_MOST_WRONG = 12
_MOST_RUN = 400
_LARGEST_HOP = 2000

Judge = Callable[[Sequence[Term]], bool]
"""Whether some results are the answer."""


@dataclass(frozen=True)
class Learned:
    """`senses` are those of the best right reading that needed a person's word."""

    query: Query
    senses: tuple[str, ...]
    rivals: tuple[Rival, ...]


def learn(readings: Readings, judge: Judge, answers: Sequence[Term]) -> Learned | None:
    """`answers` are the things and values that the answer may name."""
    for beam in NARROW, WIDE:
        ranked = readings.ranked(beam)
        likely = [each for each in ranked if each.score > ranked[0].score - _FAR_FETCHED]
        judged = list(judged_readings(readings, likely, judge, answers))
        right = [candidate for candidate, is_right in judged if is_right][:_MOST_RIGHT]
        right = right or list(_limited(readings, judged, judge, answers))
        if right:
            wrong = [candidate for candidate, is_right in judged if not is_right][:_MOST_WRONG]
            rivals = (*(_rival(c, True) for c in right), *(_rival(c, False) for c in wrong))
            query = query_of(right[0].steps, yes_or_no=readings.is_check)
            return Learned(query, tuple(dict.fromkeys(right[0].fit.doubts)), rivals)
    return None


def _limited(
    readings: Readings, judged: list[tuple[Candidate, bool]], judge: Judge, answers: Sequence[Term]
) -> Iterator[Candidate]:
    """The best reading that passes over an adjective, with that adjective as a limit instead."""
    adjectives = {
        sense(cue): cue for cues in readings.cuttings for cue in cues if cue.form is Form.MODIFIER
    }
    for candidate, _ in judged[:_MOST_WRONG]:
        fit = candidate.fit
        idle = [adjectives[doubt] for doubt in fit.doubts if doubt in adjectives]
        if not idle or readings.is_check or candidate.fit.is_unsound:
            continue
        things = readings.runner.results(candidate.steps)
        wanted = set(answers).intersection(things)
        for cue in idle[:1] if judge(list(wanted)) else ():
            for threshold in parting(things, wanted, readings.edges):
                meant = sense(cue, threshold.meaning), sense(cue, str(threshold))
                senses, doubts = (
                    (*(s for s in old if not s.startswith(sense(cue))), *meant)
                    for old in (fit.senses, fit.doubts)
                )
                limited = Fit(fit.features, senses, doubts)
                yield replace(candidate, steps=(*candidate.steps, threshold.step), fit=limited)
            return


def judged_readings(
    readings: Readings, ranked: Sequence[Candidate], judge: Judge, answers: Sequence[Term]
) -> Iterator[tuple[Candidate, bool]]:
    """A reading that drops a number or a "not" is never right, whatever it gives."""
    runner = Runner(readings.edges, _LARGEST_HOP + 20 * len(answers))
    arriving = set(readings.edges.schema.at(answers[:20])[0])
    verdicts: dict[Steps, bool] = {}
    for candidate in ranked:
        steps = candidate.steps
        if steps not in verdicts:
            is_worth_running = len(verdicts) < _MOST_RUN and _may_arrive(steps, arriving, readings)
            try:
                verdicts[steps] = is_worth_running and judge(list(runner.results(steps)))
            except TooLarge:
                verdicts[steps] = False
        yield candidate, verdicts[steps] and not candidate.fit.is_unsound


def _may_arrive(steps: Steps, arriving: set[Hop], readings: Readings) -> bool:
    last = next((s for s in reversed(steps) if isinstance(s, Follow | Total)), None)
    if not isinstance(last, Follow) or not arriving:
        return True
    return last.hop.back() in arriving or readings.edges.schema.is_derived(last.hop.relation)


def _rival(candidate: Candidate, right: bool) -> Rival:
    senses = dict.fromkeys((*candidate.fit.senses, *candidate.fit.doubts))
    return Rival(round(candidate.fit.score, 2), " ".join(senses), right)


def lessons_of(learned: Learned, readings: Readings) -> tuple[str, ...]:
    """What a correction taught, in words."""
    lexicon = lexicon_for(readings.words, readings.edges.schema.knowledge, learned.rivals)
    lessons = []
    for each in learned.senses:
        key, _, meaning = each.partition(">")
        word = readings.words.get(key, key)
        if each not in lexicon.vouched:
            lessons.append(
                f"More than one meaning of '{word}' fits. Another correction will settle it."
            )
        elif not meaning or meaning.startswith("~"):
            lessons.append(f"Learned that '{word}' needs no step of its own.")
        elif limits := taught_thresholds([meaning]):
            limit = f"{limits[0].relation} {limits[0].side} {plain(limits[0].limit)}"
            lessons.append(f"Learned that '{word}' means {limit}.")
        elif meaning == "back":
            lessons.append(f"Learned that '{word}' goes back along the hop before it.")
        elif meaning.startswith("via:"):
            lessons.append(f"Learned that '{word}' is reached through {meaning[4:]}.")
        elif not meaning.startswith(("over:", "under:")):
            relation = re.split("[/@]", meaning.rpartition(":")[2])[0]
            lessons.append(f"Learned that '{word}' means {relation}.")
    return tuple(dict.fromkeys(lessons))
