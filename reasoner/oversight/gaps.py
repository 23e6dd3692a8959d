"""The missing facts that would settle the most of the questions that went unanswered."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from artifact_bank.form import Query, variables
from artifact_bank.log import Asked
from reasoner.answering import Answering
from reasoner.english.askback import ask_back
from reasoner.logic.limits import Budget
from reasoner.logic.prover import NO, Prover
from reasoner.outcomes import Outcome, Question, Reason
from reasoner.overrides import key
from reasoner.progress import shown
from reasoner.teaching.standing import or_by_proof

_MOST_ASKED = 300
_EXAMPLES = 3


@dataclass(frozen=True)
class Gap:
    """A question for a person. Its answer alone `settles` some asks, and `helps` with more."""

    question: str
    settles: int
    helps: int
    examples: tuple[str, ...]


def gaps(answering: Answering, today: date) -> list[Gap]:
    settles, helps, examples = Counter[str](), Counter[str](), defaultdict(list)
    for asked, times in shown(_unanswered(answering), "Asking again"):
        question = Question(asked.text, asked.asker, today, tuple(asked.choices))
        if (outcome := or_by_proof(answering.answer, question)).reason is Reason.UNKNOWN:
            needed = list(dict.fromkeys(_needed(outcome, answering, today)))
            for text in filter(None, needed):
                (helps if needed[1:] else settles)[text] += times
                examples[text].append(asked.text)
    found = (Gap(t, settles[t], helps[t], tuple(own[:_EXAMPLES])) for t, own in examples.items())
    return sorted(found, key=lambda gap: (-2 * gap.settles - gap.helps, -gap.settles))


def _unanswered(answering: Answering) -> list[tuple[Asked, int]]:
    """The most asked of those that went unanswered last time, each with how often it did."""
    last: dict[object, Asked] = {}
    times = Counter[object]()
    for _, asked in answering.knowledge.bank.log.questions():
        last[same := (key(asked.text), *asked.choices)] = asked
        times[same] += asked.reason == Reason.UNKNOWN
    open_ = [
        (last[same], count) for same, count in times.most_common() if count and last[same].reason
    ]
    return open_[:_MOST_ASKED]


def _needed(outcome: Outcome, answering: Answering, today: date) -> Iterator[str]:
    """A question for each missing fact. It is empty for one that depends on another's answer."""
    knowledge, lacking = answering.knowledge, outcome.lacking
    if not lacking and outcome.query and outcome.guess != (NO,):
        lacking = (
            Prover(outcome.query, knowledge, Budget.of(answering.settings), today).why_not().lacking
        )
    if not lacking:
        yield outcome.question
    seen: set[object] = set()
    for atom in lacking:
        unknown = variables(atom)
        is_ready = len(unknown) <= 1 and seen.isdisjoint(unknown)
        query = Query((atom,), next(iter(unknown), None))
        yield ask_back(query, knowledge.things.called) if is_ready else ""
        seen.update(unknown)
