"""Tries a question's readings against the facts and rules, and words what came of them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from artifact_bank.form import Atom, Query, atoms_in, variables
from artifact_bank.readings import Reading
from artifact_bank.terms import Kind, Term, fold
from reasoner.confidence import Route
from reasoner.english.askback import ask_back
from reasoner.english.values import read_value
from reasoner.english.wording import sentence
from reasoner.logic.clingo_syntax import program, statement
from reasoner.logic.instances import Proof
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget, LimitReached
from reasoner.logic.programs import NoAnswerSet
from reasoner.logic.proofs import cited
from reasoner.logic.prover import NO, YES, Finding, Prover, Result
from reasoner.outcomes import Basis, Evidence, Question, Reason, Step
from reasoner.rationale import Teller, cites

# A proof is certain, but its reading of the question may be wrong.
PROOF_CONFIDENCE = 0.99
# An absence also needs every lesson that might have filled it to have been read rightly.
_ABSENCE_CONFIDENCE = 0.95

_MOST_READINGS = 4
_TRUTHS = {YES: "true", NO: "false"}
_PLACED = re.compile("^(in|at|on) ", re.IGNORECASE)


@dataclass(frozen=True)
class Hard:
    """What the facts and rules made of a question."""

    evidence: Evidence
    understood: bool = False
    """The question was read, in words that the bank has."""
    claims: tuple[Atom, ...] = ()
    """What a proof shows, or for a closed-world no, all that it looked for."""
    by_absence: bool = False
    reading: Query | tuple[Reading, ...] | None = None
    """The query or the clingo program that was solved."""
    searched: tuple[Atom, ...] = ()
    """All that the solver looked for."""
    likely: "Callable[[], Hard | None] | None" = None
    """Works out the proof of a guess, and how likely it is."""

    def resting_on(self, asides: Sequence[Step], ids: Iterable[int] = ()) -> "Hard":
        """With more steps beneath its rationale, and more artifacts cited."""
        evidence = self.evidence
        if (rationale := evidence.rationale) and asides:
            rationale = replace(rationale, because=(*rationale.because, *asides))
        own = (step.artifact for step in asides if step.artifact and not evidence.obstacle)
        cited = tuple(sorted({*evidence.cites, *ids, *own}))
        return replace(self, evidence=replace(evidence, cites=cited, rationale=rationale))

    def among(self, choices: Sequence[str]) -> "Hard":
        """A proof settles a question with choices only if its values pick out one of them."""
        evidence = self.evidence
        if not choices or not evidence.values:
            return self
        values = set(map(fold, evidence.values))
        values |= {_TRUTHS[value] for value in values & _TRUTHS.keys()}
        fitting = [c for c in choices if {fold(c), fold(_PLACED.sub("", c))} & values]
        if len(fitting) == 1:
            return replace(self, evidence=replace(evidence, values=(fitting[0],)))
        return Hard(
            Evidence(obstacle=evidence.obstacle or Reason.UNKNOWN, reading=evidence.reading)
        )


def stopped(limit: LimitReached, evidence: Evidence) -> Hard:
    why = Step(f"Stopped because {limit}.")
    return Hard(replace(evidence, obstacle=Reason.LIMIT, rationale=why), understood=True)


def listed(values: Sequence[str]) -> str:
    return ", ".join(values[:10]) + ", ..." * (len(values) > 10)


def _points(proofs: Sequence[Proof]) -> tuple[Atom, ...]:
    """What the proofs show, without the stated classes that only narrow a question down."""
    claims = [(p.claim, p.because) for p in proofs[:10] if isinstance(p.claim, Atom)]
    points = [claim for claim, because in claims if because or len(claim.args) > 1]
    return tuple(points or (claim for claim, _ in claims))


class Proving:
    def __init__(
        self,
        question: Question,
        knowledge: Knowledge,
        budget: Budget,
        found: Mapping[int, Step] | None = None,
    ) -> None:
        self._question = question
        self._knowledge = knowledge
        self._budget = budget
        self._teller = Teller(knowledge.things, found)

    def best(self, readings: Sequence[tuple[Query, ...]], clingo: tuple[Reading, ...] = ()) -> Hard:
        """The first reading that settles the question, among those in words that the bank has.

        `clingo` is the program whose `answer` the reading asks for, if there is one.
        """
        hard = self._best(readings)
        if not clingo:
            return hard
        text = self._question.text if self._question.logic else "\n".join(map(statement, clingo))
        return replace(
            hard,
            evidence=replace(hard.evidence, reading=text, program=text, query=None),
            reading=clingo,
        )

    def settled(self, query: Query, finding: Finding) -> Hard:
        """Words what was found without the solver."""
        return self._settled(
            query, Prover(query, self._knowledge, self._budget, self._question.on), finding
        )

    def _best(self, readings: Sequence[tuple[Query, ...]]) -> Hard:
        known = [queries for queries in readings if self.is_known(queries[0])][:_MOST_READINGS]
        queries = [query for queries in known or readings[:1] for query in queries]
        try:
            tried = []
            for query in queries:
                prover = Prover(query, self._knowledge, self._budget, self._question.on)
                tried.append((query, prover, prover.prove()))
                if tried[-1][2].result is not Result.UNKNOWN:
                    return self._settled(*tried[-1])
            query, prover, finding = tried[0]
            evidence = self._unknown(query, prover, bool(known))
            return Hard(evidence, bool(known), reading=query, searched=finding.searched)
        except LimitReached as limit:
            return self._stopped(
                queries[0], Reason.LIMIT, f"Stopped because {limit}.", cited(limit.artifacts)
            )
        except NoAnswerSet as error:
            return self._stopped(
                queries[0], Reason.CONFLICT, "These have no answer set.", cited(error.statements)
            )

    def is_known(self, query: Query) -> bool:
        atoms = atoms_in(query.given + query.claim)
        supposed = {atom.relation for atom in query.suppose}
        return all(atom.relation in supposed or self._knowledge.knows(atom) for atom in atoms)

    def _read(self, query: Query) -> Evidence:
        return Evidence(reading=self.worded(query), program=program(query), query=query)

    def worded(self, query: Query) -> str:
        things = self._knowledge.things
        return ask_back(query, lambda term: things.called(things.resolve(term)))

    def _settled(self, query: Query, prover: Prover, finding: Finding) -> Hard:
        values, doubtful = self.named(finding.values), self.named(finding.doubtful)
        proofs = finding.proofs
        evidence = replace(
            self._read(query),
            basis=Basis.PROOF,
            values=values,
            cites=cites(proofs),
            options=doubtful,
        )
        if finding.result is not Result.PROVED:
            is_conflict = finding.result is Result.CONFLICT
            heading = "These disagree." if is_conflict else "This holds in some cases only."
            advice = (
                None
                if is_conflict
                else f"Possible, but not certain: {', '.join(doubtful)}. Teach which case holds."
            )
            obstacle = Reason.CONFLICT if is_conflict else Reason.AMBIGUOUS
            return Hard(
                replace(
                    evidence,
                    obstacle=obstacle,
                    advice=advice,
                    rationale=self._teller.tell(proofs, heading),
                ),
                True,
            )
        by_absence = (
            values in ((NO,), ("0",), ()) or any(a.negated for a in atoms_in(query.claim))
        ) and finding.rests_on_absence
        rationale = self._teller.tell(
            proofs,
            sentence(listed(values))
            if query.find and values
            else "All of this holds."
            if values != (NO,)
            else "This rules it out.",
        )
        if (missing := self._question.missing) is not None:
            rationale = self._without(query, prover, missing, rationale, values)
        elif by_absence and query.find is None and values == (NO,):
            rationale = replace(
                rationale,
                because=(
                    *rationale.because,
                    self._teller.tell(prover.why_not().proofs, "Nothing shows it."),
                ),
            )
        advice = f"Also possible, but not certain: {', '.join(doubtful)}." if doubtful else None
        evidence = replace(
            evidence,
            confidence=_ABSENCE_CONFIDENCE if by_absence else PROOF_CONFIDENCE,
            route=Route.ABSENCE if by_absence else Route.PARSED,
            rationale=rationale,
            advice=advice,
        )
        claims = finding.searched if by_absence else _points(proofs)
        return Hard(evidence, True, claims, by_absence, query, finding.searched)

    def _without(
        self, query: Query, prover: Prover, missing: str, rationale: Step, values: tuple[str, ...]
    ) -> Step:
        if fold(missing) in map(fold, values):
            return Step(f"{missing} is among the answers.", because=(rationale,))
        failure = prover.why_not(self._value(missing))
        return Step(
            f"{missing} is not among the answers.",
            because=(self._teller.tell(failure.proofs, "This is how far it gets."),),
        )

    def _unknown(self, query: Query, prover: Prover, understood: bool) -> Evidence:
        missing = self._question.missing
        failure = prover.why_not(
            None if missing is None else self._value(missing), briefly=not understood
        )
        guess = (NO,) if failure.refuted and query.find is None else ()
        advice = None
        atoms = [atom for atom in query.claim if isinstance(atom, Atom)]
        if guess and len(query.claim) == len(atoms) == 1:
            denial = sentence(self._teller.claim(atoms[0].opposite()))
            advice = (
                f"Every rule for it fails, but there may be another ground. "
                f'To make it a no, teach "{denial}"'
            )
        elif (first := failure.lacking[:1]) and len(unknown := variables(*first)) == 1:
            needed = self.worded(Query(first, unknown[0]))
            advice = f'The bank does not say. Teach it the answer to "{needed}"'
        elif failure.lacking:
            lessons = (
                f'"{sentence(self._teller.claim(atom))}"' for atom in dict.fromkeys(failure.lacking)
            )
            advice = f"The bank does not say. It would follow from {' and '.join(lessons)}"
        rationale = (
            self._teller.tell(failure.proofs, "This is how far it gets.")
            if failure.proofs
            else None
        )
        return replace(
            self._read(query),
            obstacle=Reason.UNKNOWN,
            values=guess,
            rationale=rationale,
            advice=advice,
            lacking=() if failure.refuted else failure.lacking,
        )

    def _stopped(self, query: Query, reason: Reason, why: str, proofs: tuple[Proof, ...]) -> Hard:
        rationale = Step(why, because=tuple(self._teller.tell([proof], "") for proof in proofs))
        return Hard(
            replace(self._read(query), obstacle=reason, cites=cites(proofs), rationale=rationale),
            True,
        )

    def _value(self, text: str) -> Term:
        value = read_value(text)
        return self._knowledge.things.resolve(text) if value is None else value

    def named(self, terms: Sequence[Term]) -> tuple[str, ...]:
        """ "A dog" is left out beside a dog's name."""
        named = [term for term in terms if not isinstance(term, Kind)] or terms
        return tuple(dict.fromkeys(map(self._knowledge.things.called, named)))
