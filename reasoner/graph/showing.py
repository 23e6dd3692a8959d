"""Turns a chosen reading into evidence: its words, its values, and the edges that it rests on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from artifact_bank.artifacts import Artifact
from artifact_bank.form import Query
from reasoner.confidence import Route, Sign
from reasoner.english.wording import sentence
from reasoner.graph.edges import Ground
from reasoner.graph.naming import Naming
from reasoner.graph.reading.readings import Readings
from reasoner.graph.running import Trail, grounds_of
from reasoner.graph.steps import Find, Follow, Is, Steps, query_of
from reasoner.graph.telling import told
from reasoner.logic.clingo_syntax import program
from reasoner.logic.instances import Proof
from reasoner.logic.prover import YES, Finding, Result, by_trust
from reasoner.outcomes import Evidence, Question, Reason, Step
from reasoner.proving import PROOF_CONFIDENCE, Hard, Proving, listed
from reasoner.rationale import MOST_BRANCHES, cites, unshown, wording_steps

# Lower than a proof's, since the reading was ranked and not parsed.
_RANKED = 0.97


class Showing:
    def __init__(self, question: Question, readings: Readings, proving: Proving) -> None:
        self._results = readings.runner.results
        self._knowledge = readings.edges.schema.knowledge
        self._proving = proving
        self._is_check = readings.is_check
        self._asks_why_not = question.missing is not None

    def worded(self, steps: Steps) -> str:
        if self._is_check:
            return self._proving.worded(self._query(steps))
        return sentence(f"what is {self._told(steps)}", "?")

    def unsettled(self, steps: Steps, why: Evidence) -> Hard:
        """The reading, with its results as a guess."""
        query, results = self._query(steps), list(self._results(steps))
        values = (YES,) * bool(results) if self._is_check else self._proving.named(results)
        evidence = replace(why, values=values, reading=self.worded(steps), program=program(query))
        return Hard(evidence, understood=why.obstacle is not Reason.UNKNOWN, reading=query)

    def proved(
        self, steps: Steps, wording: Sequence[Artifact], signs: tuple[Sign, ...] = ()
    ) -> Hard:
        """`wording` holds the synonyms and corrections that gave the words their meaning.

        A reading has `signs` if it rests on likeness too.
        """
        hard = self._solved(steps)
        evidence = replace(hard.evidence, reading=self.worded(steps))
        if evidence.obstacle:
            return replace(hard, evidence=evidence)
        route, confidence = (Route.LIKENESS, PROOF_CONFIDENCE) if signs else (Route.GRAPH, _RANKED)
        evidence = replace(evidence, confidence=confidence, route=route, signs=signs)
        hard = replace(hard, evidence=evidence)
        return hard.resting_on(wording_steps(wording, self._knowledge.things))

    def _solved(self, steps: Steps) -> Hard:
        """The trails are the proof. What they cannot settle, such as a no, goes to the solver."""
        query, results = self._query(steps), self._results(steps)
        found = list(dict.fromkeys(grounds_of(tuple(results.values()))))
        grounds = [ground for ground in found if ground is not None]
        if self._is_check or self._asks_why_not or len(grounds) < len(found):
            return self._proving.best([(query,)])
        if not results:
            return self._lacking(steps)
        proofs = tuple(islice((p for g in grounds for p in self._proofs(g)), MOST_BRANCHES))
        values = by_trust([*results], lambda value: self._along(results[value]), self._knowledge)
        hard = self._proving.settled(query, Finding(Result.PROVED, tuple(values), proofs))
        if not all(isinstance(step, Find | Follow | Is) for step in steps):
            hard = self._headed(hard, steps)
        solved = (proof for ground in grounds if isinstance(ground, tuple) for proof in ground)
        ids = {ground for ground in grounds if isinstance(ground, int)}.union(cites(solved))
        return hard.resting_on(unshown(len(grounds)), ids)

    def _lacking(self, steps: Steps) -> Hard:
        """Where the bank says that it knows all, nothing is an answer. Elsewhere it is unknown."""
        query = self._query(steps)
        if self._knowledge.declarations.completeness(query.claim) is not None:
            return self._proving.best([(query,)])
        first = next(steps[:n] for n in range(1, len(steps) + 1) if not self._results(steps[:n]))
        advice = (
            f"The bank does not know {self._told(first)}. "
            "Teach it, or give the answer with correct."
        )
        hard = self.unsettled(steps, Evidence(obstacle=Reason.UNKNOWN, advice=advice, query=query))
        return replace(hard, understood=True)

    def _headed(self, hard: Hard, steps: Steps) -> Hard:
        """A total, an extreme or an absence says what was searched."""
        evidence = hard.evidence
        assert evidence.rationale
        facts = (evidence.rationale,) if evidence.rationale.artifact else evidence.rationale.because
        heading = sentence(f"{self._told(steps)} is {listed(evidence.values)}")
        return replace(hard, evidence=replace(evidence, rationale=Step(heading, because=facts)))

    def _along(self, trail: Trail) -> Iterator[Proof]:
        return (
            p for ground in grounds_of(trail) if ground is not None for p in self._proofs(ground)
        )

    def _proofs(self, ground: Ground) -> tuple[Proof, ...]:
        if isinstance(ground, tuple):
            return ground
        artifact = self._knowledge.bank.get(ground)
        assert artifact
        return (Proof(self._knowledge.things.atom_of(artifact), artifact),)

    def _query(self, steps: Steps) -> Query:
        return query_of(steps, yes_or_no=self._is_check)

    def _told(self, steps: Steps) -> str:
        return told(steps, self._knowledge.kept(Naming))
