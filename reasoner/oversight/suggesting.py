"""What a person could teach next: missing facts, and rules that the facts bear out."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import date
from itertools import islice
from typing import Any

from artifact_bank.artifacts import Draft
from artifact_bank.errors import ReasonerError
from artifact_bank.form import Atom, Fact, Rule, atoms_in
from artifact_bank.supposing import Supposed
from reasoner.answering import Answering
from reasoner.english.readback import read_back
from reasoner.english.reader import Reader
from reasoner.graph.edges import Edges
from reasoner.graph.schema import Schema
from reasoner.logic.inquiry import Inquiry
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget, LimitReached
from reasoner.logic.programs import NoAnswerSet
from reasoner.oversight.gaps import Gap, gaps
from reasoner.oversight.regularities import LEAST_SUPPORT, Miner, Regularity
from reasoner.teaching.changes import Change
from reasoner.teaching.teacher import Teacher

_EXAMPLES = 3
# The support that a rule needs if it would add nothing yet.
_WORTH_SAYING = 5
# The support that a rule needs to be worded without a "normally".
_STRICTLY = 20
# The share of its conclusions that must be right, among those that the bank can judge and of all.
_PRECISE, _BORNE_OUT = 0.85, 0.6


@dataclass(frozen=True)
class Proposal:
    """A rule, with how many stated facts it gives, goes against, and would add."""

    id: str
    text: str
    support: int
    against: int
    new: int
    counterexamples: tuple[str, ...]
    examples: tuple[str, ...]
    """Some of what it would add."""


@dataclass(frozen=True)
class Suggestions:
    facts: tuple[Gap, ...]
    rules: tuple[Proposal, ...]
    remarks: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def suggestions(answering: Answering, today: date, limit: int) -> Suggestions:
    facts = gaps(answering, today)[:limit]
    rules, is_whole = proposals(answering.knowledge, Budget.of(answering.settings), today)
    remark = (
        "The search for rules stopped at the time limit. Raise time_limit with config for more."
    )
    return Suggestions(tuple(facts), (*islice(rules, limit),), () if is_whole else (remark,))


def accepted(teacher: Teacher, ids: Sequence[str]) -> Change:
    """Proposals are not stored, so their ids are looked up in a fresh search."""
    found = {p.id: p.text for p in proposals(teacher.knowledge, teacher.budget(), teacher.today)[0]}
    for id in (id for id in ids or [""] if id not in found):
        raise ReasonerError(f'No rule "{id}" is proposed now. `suggest` shows the ids.')
    return teacher.teach([found[id] for id in ids], None, strict=True)


def proposals(knowledge: Knowledge, budget: Budget, today: date) -> tuple[Iterator[Proposal], bool]:
    """Those that would add something come first. Also says whether the search ran to its end."""
    found, is_whole = list[Regularity](), False
    with suppress(LimitReached, NoAnswerSet):
        for each in Miner(Edges(knowledge.kept(Schema), budget, today)).regularities():
            found += [each] * _is_sound(each, knowledge.kept(Schema))
        is_whole = True
    found.sort(
        key=lambda each: (not each.new, len(each.against) / len(each.support), -len(each.support))
    )
    worded = (_proposal(each, knowledge, budget.anew(), today) for each in found)
    return filter(None, worded), is_whole


def _is_sound(found: Regularity, schema: Schema) -> bool:
    support, judged = len(found.support), len(found.support) + len(found.against)
    head, [condition, *_] = found.rule.heads[0], atoms_in(found.rule.body)
    # Every row of a table is of the table's class, which is no news.
    is_given = not head.args[1:] and (condition.args[1:] or schema.is_from_file(head))
    if not found.new and (support < _WORTH_SAYING or is_given):
        return False
    return support >= max(LEAST_SUPPORT, _PRECISE * judged, _BORNE_OUT * (judged + len(found.new)))


def _proposal(
    found: Regularity, knowledge: Knowledge, budget: Budget, today: date
) -> Proposal | None:
    """It is offered only if its English, when taught, gives a fact that the bank needs it for."""

    def said(atom: Atom) -> str:
        return read_back(Fact(_as_taught(atom, knowledge)), knowledge.things.called)

    heads, body = (
        (*(_as_taught(a, knowledge) for a in part if isinstance(a, Atom)),)
        for part in (found.rule.heads, found.rule.body)
    )
    is_default = bool(found.against) or len(found.support) < _STRICTLY
    text = read_back(Rule(heads, body, default=is_default), knowledge.things.called)
    readings = next(iter(Reader(knowledge, "", today).lesson(text).readings), ())
    atom, id = next(iter(found.support.items()))
    views = (Supposed(knowledge.bank, map(Draft, added), [id]) for added in ((), readings))
    with suppress(LimitReached, NoAnswerSet):
        before, after = (
            Inquiry(knowledge.within(view), budget, today).rows((atom,)) for view in views
        )
        is_known = any(
            isinstance(p.artifact and p.artifact.reading, Rule) for p in before.proofs(before.sure)
        )
        if after.sure and not is_known:
            return Proposal(
                "r" + hashlib.sha256(text.encode()).hexdigest()[:6],
                text,
                len(found.support),
                len(found.against),
                len(found.new),
                tuple(map(said, found.against[:_EXAMPLES])),
                tuple(map(said, found.new[:_EXAMPLES])),
            )
    return None


def _as_taught(atom: Atom, knowledge: Knowledge) -> Atom:
    """With the manner of a stored fact of its relation, so that it is worded as that was."""
    facts = (artifact.reading for artifact in knowledge.bank.facts(atom.relation, limit=1))
    return replace(atom, manner=next((f.atom.manner for f in facts if isinstance(f, Fact)), ""))
