"""Answers a question from the graph when the grammar's own reading could not."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from artifact_bank.artifacts import Artifact
from artifact_bank.form import Query
from artifact_bank.terms import Term
from reasoner.english.describing import reading_of
from reasoner.english.wording import sentence
from reasoner.graph.edges import Ground
from reasoner.graph.namesakes import ambiguity, contenders
from reasoner.graph.naming import Naming
from reasoner.graph.reading import Readings
from reasoner.graph.running import Trail
from reasoner.graph.search import Candidate
from reasoner.graph.steps import Find, Follow, Is, Steps, query_of
from reasoner.graph.telling import told
from reasoner.logic.clingo_syntax import program
from reasoner.logic.instances import Proof
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.prover import Finding, Result
from reasoner.outcomes import Evidence, Question, Reason, Step
from reasoner.proving import Hard, Proving
from reasoner.rationale import MOST_BRANCHES, cites

_CONFIDENCE = 0.9
_GUESS_WINS_BY = 2.0
_EMPTY_LOSES_BY = 6.0
_CLOSE = 1.0
_OMISSIONS = {
    "pass marked name",
    "only the name",
    "drop not",
    "drop value",
    "drop extreme",
    "drop count",
}
_MOST_TRIED = 6
_MOST_NAMED = 10


class GraphAnswers:
    def __init__(
        self, question: Question, readings: Readings, knowledge: Knowledge, proving: Proving
    ) -> None:
        self._readings = readings
        self._knowledge = knowledge
        self._proving = proving
        self._is_check = readings.is_check
        self._explains = question.missing is not None

    def best(self, *, understood: bool) -> Hard | None:
        """An answer needs a reading that accounts for every word. Any other gives only a guess.

        If the grammar `understood` every word, no noun is taken for a class without a name.
        """
        if not (ranked := self._readings.ranked()):
            return None
        sure = [
            candidate
            for candidate in ranked
            if candidate.score > ranked[0].score - _GUESS_WINS_BY
            and not self._readings.doubts(candidate)
            and not (understood and "pass class" in candidate.fit.features)
        ]
        if sure and any(self._results(candidate.steps) for candidate in _distinct(sure)):
            return self._settled(sure)
        guess = self._guessed(ranked)
        meant = sure or [c for c in ranked if c.empty and not self._readings.doubts(c)]
        if not meant or (guess and not sure and meant[0].score < ranked[0].score - _EMPTY_LOSES_BY):
            return guess
        hard = self._settled(meant)
        if hard.evidence.obstacle is not Reason.UNKNOWN or hard.evidence.values or not guess:
            return hard if sure else guess or hard
        return replace(hard, evidence=replace(hard.evidence, values=guess.evidence.values))

    def _settled(self, sure: list[Candidate]) -> Hard:
        close = _distinct([c for c in sure if c.score > sure[0].score - _CLOSE])
        best, *rivals = [c for c in close if self._results(c.steps)] or close[:1]
        steps = best.steps
        if isinstance(steps[0], Find):
            starts = contenders(steps, self._readings, self._knowledge)
            if isinstance(starts, str):
                return self._unsettled(steps, ambiguity(starts, self._knowledge))
            steps = (Find(starts), *steps[1:])
        found = self._results(best.steps).keys()
        if others := [rival for rival in rivals if self._results(rival.steps).keys() != found]:
            return self._torn(best, others)
        hard = self._proved(steps)
        hard = replace(hard, evidence=replace(hard.evidence, reading=self._worded(steps)))
        return self._resting_on(hard, best) if hard.evidence.obstacle is None else hard

    def _torn(self, best: Candidate, rivals: list[Candidate]) -> Hard:
        options = tuple(dict.fromkeys(self._worded(c.steps) for c in (best, *rivals)))
        advice = f"It could mean: {' Or: '.join(options)} Ask one of these, or give the answer with correct."
        return self._unsettled(
            best.steps, Evidence(obstacle=Reason.AMBIGUOUS, options=options, advice=advice)
        )

    def _unsettled(self, steps: Steps, why: Evidence) -> Hard:
        """The reading and its results, as a guess."""
        query = self._query(steps)
        evidence = replace(
            why, values=self._values(steps), reading=self._worded(steps), program=program(query)
        )
        return Hard(evidence, understood=why.obstacle is not Reason.UNKNOWN, reading=query)

    def _worded(self, steps: Steps) -> str:
        if self._is_check:
            return self._proving.worded(self._query(steps))
        return sentence(f"what is {told(steps, self._knowledge.kept(Naming))}", "?")

    def _guessed(self, ranked: list[Candidate]) -> Hard | None:
        omissions = {*_OMISSIONS, *["pass unsure", "pass named"] * self._is_check}
        plausible = [c for c in ranked if omissions.isdisjoint(c.fit.features) and not c.empty]
        for candidate in _distinct(plausible):
            if self._results(candidate.steps):
                keys = (doubt.partition(">")[0] for doubt in self._readings.doubts(candidate))
                unknown = dict.fromkeys(f'"{self._readings.words.get(key, key)}"' for key in keys)
                advice = (
                    f"The bank does not say what {' and '.join(unknown) or 'this'} means here. "
                    "The guess answers the reading shown. Give the right answer with correct, "
                    "and it learns the wording."
                )
                return self._unsettled(
                    candidate.steps, Evidence(obstacle=Reason.UNKNOWN, advice=advice)
                )
        return None

    def _query(self, steps: Steps) -> Query:
        return query_of(steps, yes_or_no=self._is_check)

    def _results(self, steps: Steps) -> dict[Term, Trail]:
        return self._readings.runner.results(steps)

    def _values(self, steps: Steps) -> tuple[str, ...]:
        if self._is_check:
            return ("yes",) if self._results(steps) else ()
        return self._proving.named(list(self._results(steps)))

    def _proved(self, steps: Steps) -> Hard:
        """The trails are the proof. What they cannot settle, such as a no, goes to the solver."""
        query, results = self._query(steps), self._results(steps)
        grounds = list(dict.fromkeys(_grounds(tuple(results.values()))))
        if self._is_check or self._explains or None in grounds:
            return self._proving.best([(query,)])
        if not results:
            return self._lacking(steps)
        proofs = tuple(islice((p for g in grounds if g for p in self._proofs(g)), MOST_BRANCHES))
        hard = self._proving.settled(query, Finding(Result.PROVED, tuple(results), proofs))
        if not all(isinstance(step, Find | Follow | Is) for step in steps):
            hard = self._headed(hard, steps)
        solved = (proof for ground in grounds if isinstance(ground, tuple) for proof in ground)
        ids = {ground for ground in grounds if isinstance(ground, int)}.union(cites(solved))
        more = len(grounds) - MOST_BRANCHES
        asides = [Step(f"And {more:,} more, which are cited but not shown.")] * (more > 0)
        return hard.resting_on(asides, ids)

    def _lacking(self, steps: Steps) -> Hard:
        """Where the bank says that it knows all, nothing is an answer. Elsewhere it is unknown."""
        query = self._query(steps)
        if self._knowledge.declarations.completeness(query.claim) is not None:
            return self._proving.best([(query,)])
        first = next(steps[:n] for n in range(1, len(steps) + 1) if not self._results(steps[:n]))
        advice = f"The bank does not know {told(first, self._knowledge.kept(Naming))}. Teach it, or give the answer with correct."
        return replace(
            self._unsettled(steps, Evidence(obstacle=Reason.UNKNOWN, advice=advice)),
            understood=True,
        )

    def _headed(self, hard: Hard, steps: Steps) -> Hard:
        """A total, an extreme or an absence says what was searched."""
        evidence = hard.evidence
        assert evidence.rationale
        facts = (evidence.rationale,) if evidence.rationale.artifact else evidence.rationale.because
        values = ", ".join(evidence.values[:_MOST_NAMED]) + ", ..." * bool(
            evidence.values[_MOST_NAMED:]
        )
        heading = sentence(f"{told(steps, self._knowledge.kept(Naming))} is {values}")
        return replace(hard, evidence=replace(evidence, rationale=Step(heading, because=facts)))

    def _proofs(self, ground: Ground) -> tuple[Proof, ...]:
        if isinstance(ground, tuple):
            return ground
        artifact = self._knowledge.bank.get(ground)
        assert artifact
        return (Proof(self._knowledge.things.atom_of(artifact), artifact),)

    def _resting_on(self, hard: Hard, candidate: Candidate) -> Hard:
        """An answer also rests on the synonyms and corrections that gave its words their meaning."""
        bank, things = self._knowledge.bank, self._knowledge.things
        vouched = (self._readings.lexicon.vouched[doubt] for doubt in candidate.fit.doubts)
        taught: list[Artifact] = [
            *candidate.fit.links,
            *filter(None, map(bank.get, dict.fromkeys(vouched))),
        ]
        asides = [
            Step(reading_of(a, things) or "", a.id if a.id > 0 else None, role="wording")
            for a in dict.fromkeys(taught)
        ]
        hard = hard.resting_on(asides)
        return replace(hard, evidence=replace(hard.evidence, confidence=_CONFIDENCE))


def _distinct(candidates: list[Candidate]) -> list[Candidate]:
    """The first few, counting a path that may return to its start as one that may not."""
    found: dict[Steps, Candidate] = {}
    for candidate in candidates:
        plain = tuple(Follow(s.hop) if isinstance(s, Follow) else s for s in candidate.steps)
        if len(found) < _MOST_TRIED:
            found.setdefault(plain, candidate)
    return list(found.values())


def _grounds(trail: Trail) -> Iterator[Ground | None]:
    """Trails share their beginnings, and each shared part is walked once."""
    waiting: list[Trail | Ground | None] = [trail]
    seen: set[int] = set()
    while waiting:
        part = waiting.pop()
        if not isinstance(part, tuple) or (part and isinstance(part[0], Proof)):
            yield part  # type: ignore[misc]
        elif id(part) not in seen:
            seen.add(id(part))
            waiting += reversed(part)  # type: ignore[arg-type]
