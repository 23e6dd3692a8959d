"""The one way from a question to its outcome: read, solve, weigh, gate."""

from dataclasses import replace

from artifact_bank.errors import ReasonerError
from artifact_bank.form import Query, pattern
from artifact_bank.supposing import Supposed
from artifact_bank.terms import Var, fold
from artifact_bank.vocabulary import Role
from reasoner import gate
from reasoner.english.meaning.questions import Connection
from reasoner.english.programs import read_program
from reasoner.english.reader import Reader
from reasoner.graph.answers import GraphReader
from reasoner.logic.clingo_syntax import ANSWER
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget
from reasoner.outcomes import Evidence, Outcome, Question, Reason, Via
from reasoner.overrides import override
from reasoner.proving import Hard, Proving
from reasoner.settings import Settings
from reasoner.soft.retrieval import Retriever
from reasoner.soft.weighing import Weigher

_NOTHING = Hard(Evidence(obstacle=Reason.UNKNOWN))


def answer(
    question: Question, knowledge: Knowledge, settings: Settings, retriever: Retriever
) -> Outcome:
    evidence = override(question, knowledge)
    if evidence is None:
        hard = _NOTHING if question.via is Via.MODEL else _prove(question, knowledge, settings)
        evidence = Weigher(retriever, knowledge, settings).weigh(
            question, _among_choices(question, hard)
        )
    return gate.decide(question, evidence, settings)


def _prove(question: Question, knowledge: Knowledge, settings: Settings) -> Hard:
    budget = Budget.of(settings)
    if question.logic:
        return _run_program(question, knowledge, budget)
    parsed = Reader(knowledge, question.speaker, question.on).question(question.text)
    proving, graph = (
        Proving(question, knowledge, budget),
        GraphReader(question, knowledge, settings, budget),
    )
    if parsed.readings and isinstance(connection := parsed.readings[0], Connection):
        return graph.connect(connection)
    readings = [reading for reading in parsed.readings if not isinstance(reading, Connection)]
    return graph.improve(readings, proving.best(readings) if readings else _NOTHING, proving)


def _run_program(question: Question, knowledge: Knowledge, budget: Budget) -> Hard:
    supposed = Supposed(knowledge.bank, read_program(question.text, "The question", budget))
    arities = {usage.arity for usage in supposed.usages(ANSWER) if usage.role is not Role.BODY}
    if arities not in ({0}, {1}):
        raise ReasonerError(
            f"The question must derive {ANSWER}, for yes or no, or {ANSWER}(X), for values. "
            "explain shows any English question as such a program."
        )
    goal = pattern(ANSWER, arities.pop())
    query = Query((goal,), Var("V0") if goal.args else None)
    return Proving(question, knowledge.within(supposed), budget).best([(query,)])


def _among_choices(question: Question, hard: Hard) -> Hard:
    """A proof settles a question with choices only if its values pick out one of them."""
    evidence = hard.evidence
    if not question.choices or not evidence.values:
        return hard
    values = set(map(fold, evidence.values))
    fitting = [
        c
        for c in question.choices
        if fold(c) in values or (fold(c.partition(" ")[2]) in values and _is_bare(c))
    ]
    if len(fitting) == 1:
        return replace(hard, evidence=replace(evidence, values=(fitting[0],)))
    return Hard(Evidence(obstacle=evidence.obstacle or Reason.UNKNOWN, reading=evidence.reading))


def _is_bare(choice: str) -> bool:
    """Whether a choice's first word is only the "in" of "in the cabinet"."""
    return choice.split()[0].lower() in ("in", "at", "on")
