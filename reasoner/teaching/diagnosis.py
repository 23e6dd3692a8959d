"""Works out why an answer is wrong, by trying repairs and taking them back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from artifact_bank.errors import ReasonerError
from artifact_bank.form import Query, Tally
from reasoner.english.askback import ask_back
from reasoner.gate import Gate
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.prover import NO, YES
from reasoner.outcomes import Answered, Basis, Outcome, Question, Reason, Via
from reasoner.proving import listed
from reasoner.solving import Solving
from reasoner.teaching.answers import comparable
from reasoner.teaching.changes import Change, Diagnosis, Entry, Repair
from reasoner.teaching.repairs import Plan, proposals
from reasoner.teaching.revising import edit
from reasoner.teaching.teacher import Teacher

_MOST_OFFERED = 4
_MOST_STEPS = 4
_PURSUED = 3
# A trial by proof takes about a thirtieth of the time of one that the model reads for.
_MOST_TRIALS, _MOST_READ = 60, 6
_TESTS_ASKED = 50


@dataclass(frozen=True)
class _Tried:
    plan: Plan
    distance: float
    next: Sequence[Plan] = ()
    breaks: tuple[str, ...] = ()
    hides: bool = False


def diagnosed(
    teacher: Teacher, question: Question, outcome: Outcome, answers: Sequence[str]
) -> Diagnosis:
    is_read = outcome.basis in (Basis.TEXT, Basis.MODEL)
    asked = question if is_read else replace(question, via=Via.PROOF)
    found = _Search(teacher, asked, answers, _MOST_READ if is_read else _MOST_TRIALS).run(outcome)
    repairs = tuple(_repair(tried, teacher.knowledge) for tried in found)
    if outcome.query is None and not is_read and not repairs:
        text = "The question was not understood. Say what it means with --reading."
        return Diagnosis("misread", text)
    if found and (found[0].plan.forget or found[0].plan.edit or found[0].hides):
        return Diagnosis("wrong", "Something that the answer rests on is wrong.", repairs)
    if outcome.guess == (NO,) and not is_read and (failed := _used(outcome)):
        text = f"Every rule for it fails on what is known. If any of {failed} is wrong, edit it."
        return Diagnosis("wrong", text, repairs)
    if found or not outcome.cites or _is_short(outcome, answers):
        return Diagnosis("missing", "The bank lacks something that the answer needs.", repairs)
    text = f"Something that the answer rests on is wrong. Edit or forget one of {_used(outcome)}."
    return Diagnosis("wrong", text)


def _used(outcome: Outcome) -> str:
    steps = outcome.rationale.walk() if outcome.rationale else ()
    return listed([f"#{id}" for id in sorted({step.artifact for step in steps if step.artifact})])


def _is_short(outcome: Outcome, answers: Sequence[str]) -> bool:
    """Whether it is a count or a total that should be larger."""
    given, wanted = (comparable("".join(values[:1])) for values in (outcome.values, answers))
    is_tally = outcome.query and any(
        isinstance(c, Tally) and c.op in ("count", "sum") for c in outcome.query.claim
    )
    return (
        bool(is_tally)
        and isinstance(given, Fraction)
        and isinstance(wanted, Fraction)
        and given < wanted
    )


def misread(meant: Query, repairs: tuple[Repair, ...], knowledge: Knowledge) -> Diagnosis:
    """`repairs` are for the case that the other reading gives the answer only by chance."""
    text = f'The question was misread. It now means "{ask_back(meant, knowledge.things.called)}"'
    doubt = " If it does not, choose a repair instead." * bool(repairs)
    return Diagnosis("misread", text + doubt, repairs)


def applied(repair: Repair | Plan, teacher: Teacher) -> Change:
    change = teacher.forget([*filter(None, map(teacher.knowledge.bank.get, repair.forget))])
    for id, text in repair.edit:
        if artifact := teacher.knowledge.bank.get(id):
            change += edit(teacher, artifact, text)
    if repair.teach:
        change += teacher.teach(repair.teach, None, replaces=repair.replace)
    return change


class _Search:
    """Tries single steps first, and builds on those that bring the answer closer."""

    def __init__(self, teacher: Teacher, question: Question, answers: Sequence[str], trials: int):
        self._teacher, self._question, self._answers = teacher, question, answers
        self._trials = trials
        self._query: Query | None = None
        self._seen: set[tuple[frozenset[object], bool]] = set()

    def run(self, outcome: Outcome) -> list[_Tried]:
        is_proved = outcome.basis is Basis.PROOF and not self._question.choices
        self._query = outcome.query if is_proved else None
        start = _Tried(Plan(), self._distance(outcome), self._proposed(outcome, self._teacher))
        found: list[_Tried] = []
        pursued = [start] if start.distance else []
        for _ in range(_MOST_STEPS):
            tried = [
                (t, base)
                for base in pursued
                for s in base.next
                if (t := self._try(base.plan + s, base.distance, found))
            ]
            found += (each for each, _ in tried if not each.distance)
            closer = (each for each, base in tried if 0 < each.distance < base.distance)
            pursued = sorted(closer, key=lambda each: each.distance)[:_PURSUED]
            if found[1:] or (found and not outcome.cites):
                break
        found.sort(key=lambda t: (len(t.plan.steps), len(t.breaks), len(t.plan.forget)))
        needed = [t for t in found if not any(t.plan.is_needless_beside(o.plan) for o in found)]
        return needed[:_MOST_OFFERED]

    def _try(self, plan: Plan, to_beat: float, found: Sequence[_Tried]) -> _Tried | None:
        identity = plan.steps, plan.replace
        if identity in self._seen or len(self._seen) >= self._trials:
            return None
        if any(plan.is_needless_beside(other.plan) for other in found):
            return None
        self._seen.add(identity)
        with self._teacher.trying() as teacher:
            try:
                change = applied(plan, teacher)
                outcome = self._outcome(teacher)
            except ReasonerError:
                return None
            if distance := self._distance(outcome):
                further = self._proposed(outcome, teacher) if distance < to_beat else []
                return _Tried(plan, distance, further)
            impact = teacher.standing.impact(most=_TESTS_ASKED).impact
            breaks = tuple(each.question for each in impact if each.status == "broken")
            hides = bool(teacher.aftermath.told(change, teacher.knowledge).hidden)
            return _Tried(plan, 0, (), breaks, hides)

    def _outcome(self, teacher: Teacher) -> Outcome:
        """Reading the question is slow, so it is done only once its old reading is mended."""
        if self._query:
            hard = Solving(self._question, teacher.knowledge, teacher.settings).run(self._query)
            outcome = Gate.of(teacher.knowledge, teacher.settings).decide(
                self._question, hard.evidence
            )
            if self._distance(outcome):
                return outcome
        return teacher.ask(self._question)

    def _proposed(self, outcome: Outcome, teacher: Teacher) -> list[Plan]:
        return proposals(self._question, outcome, self._answers, teacher)

    def _distance(self, outcome: Outcome) -> float:
        """How many values are missing or too many. A conflict is a little worse than a gap."""
        wanted = set(map(comparable, self._answers))
        if isinstance(outcome, Answered):
            return len(wanted ^ set(map(comparable, outcome.values)))
        is_check = self._answers[0] in (YES, NO)
        return len(wanted) + (outcome.reason is Reason.CONFLICT) * (0.5 if is_check else 0.25)


def _repair(tried: _Tried, knowledge: Knowledge) -> Repair:
    plan = tried.plan
    gone = (
        Entry.of(a, knowledge.things) for a in filter(None, map(knowledge.bank.get, plan.forget))
    )
    steps = [f'forget #{entry.id} "{entry.text}"' for entry in gone]
    steps += (f'edit #{id} to "{text}"' for id, text in plan.edit)
    steps += (
        f'teach "{text}"' + " in place of the old value" * plan.replace for text in plan.teach
    )
    text = " and ".join(steps)
    return Repair(
        text[0].upper() + text[1:], plan.forget, plan.edit, plan.teach, plan.replace, tried.breaks
    )
