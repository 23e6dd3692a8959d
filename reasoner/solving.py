"""Reads a question and solves it: as a correction read it, by the grammar, or over the graph."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from artifact_bank.artifacts import Artifact, ArtifactKind, Draft, Notation
from artifact_bank.errors import ReasonerError
from artifact_bank.form import Query, atoms_in, pattern, terms_in
from artifact_bank.readings import Correction, Reading
from artifact_bank.supposing import Supposed
from artifact_bank.terms import Var
from artifact_bank.vocabulary import Role, names_in
from reasoner.english.meaning.questions import Connection
from reasoner.english.mentions import asks_yes_or_no, mentions
from reasoner.english.programs import read_program
from reasoner.english.reader import Reader
from reasoner.english.sentence import Sentence
from reasoner.graph.answers import GraphAnswers
from reasoner.graph.edges import Edges
from reasoner.graph.linking import respelled
from reasoner.graph.namesakes import did_you_mean, namesakes
from reasoner.graph.reading.forms import Words
from reasoner.graph.reading.readings import Readings
from reasoner.graph.schema import Schema, has_data
from reasoner.graph.shapes import Program, bound_reading
from reasoner.logic.clingo_syntax import ANSWER, statement
from reasoner.logic.inquiry import Inquiry
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget, LimitReached
from reasoner.logic.programs import NoAnswerSet
from reasoner.outcomes import Evidence, Question, Reason
from reasoner.overrides import corrections
from reasoner.proving import Hard, Proving, stopped
from reasoner.rationale import MOST_BRANCHES, wording_steps
from reasoner.settings import Settings
from reasoner.stepping import numbered

NOTHING = Hard(Evidence(obstacle=Reason.UNKNOWN))

_BRIEF_MB = 4


class Solving:
    def __init__(self, question: Question, knowledge: Knowledge, settings: Settings) -> None:
        self._question = question
        self._knowledge = knowledge
        self._settings = settings
        self._budget = Budget.of(settings)
        self._proving = Proving(question, knowledge, self._budget)

    def solve(self) -> Hard:
        hard = self._joined(self._solve())
        if not self._question.whole:
            return hard
        from reasoner.graph.exploring import neighbourhood

        knowledge, query = (
            self._knowledge,
            hard.reading if isinstance(hard.reading, Query) else None,
        )
        budget, today = Budget.of(self._settings), self._question.on
        names = map(knowledge.things.resolve, _names(query) if query else ())
        steps = numbered(query, Inquiry(knowledge, budget, today)) if query else ()
        edges = Edges(knowledge.kept(Schema), Budget.of(self._settings), today)
        try:
            around = neighbourhood(names, hard.evidence.cites, edges)
        except (LimitReached, NoAnswerSet):
            around = ()
        return replace(hard, evidence=replace(hard.evidence, steps=steps, neighbourhood=around))

    def _solve(self) -> Hard:
        if self._question.logic:
            drafts = read_program(self._question.text, "The question", self._budget)
            return self.run(tuple(draft.reading for draft in drafts if draft.reading))
        if found := self._corrected() or self._about():
            return found
        hard = self._read()
        is_open = hard.evidence.obstacle is Reason.UNKNOWN
        if is_open and (mended := respelled(self._question.text, self._knowledge)):
            again = replace(self._question, text=mended[0])
            found = Solving(again, self._knowledge, self._settings)._read()
            reading = f"{found.evidence.reading or again.text} (Taking the name to be {mended[1]}.)"
            return replace(found, evidence=replace(found.evidence, reading=reading), likely=None)
        return hard

    def _joined(self, hard: Hard) -> Hard:
        """An answer rests on whatever made two of the names that it uses one thing."""
        things, bank = self._knowledge.things, self._knowledge.bank
        if not things.has_joins or hard.evidence.obstacle:
            return hard
        cited = filter(None, map(bank.get, hard.evidence.cites[:MOST_BRANCHES]))
        names = [name for artifact in cited for name in names_in(artifact.reading)]
        names += (mention.text for mention in mentions(self._question.text, self._knowledge))
        joins = (a for name in dict.fromkeys(names) for a in things.joins(name))
        return hard.resting_on(wording_steps(joins, things))

    def run(self, program: Program) -> Hard:
        """Proves a query, or the `answer` of a clingo program."""
        if isinstance(program, Query):
            if shared := namesakes(_names(program), self._knowledge):
                return Hard(shared, understood=True)
            return self._proving.best([(program,)])
        supposed = Supposed(self._knowledge.bank, map(_as_clingo, program))
        arities = {usage.arity for usage in supposed.usages(ANSWER) if usage.role is not Role.BODY}
        if arities not in ({0}, {1}):
            raise ReasonerError(
                f"The program must derive {ANSWER}, for yes or no, or {ANSWER}(X), for values. "
                "explain shows any English question as such a program."
            )
        goal = pattern(ANSWER, arities.pop())
        query = Query((goal,), Var("V0") if goal.args else None)
        proving = Proving(self._question, self._knowledge.within(supposed), self._budget)
        return proving.best([(query,)], program)

    def graph_readings(self) -> Readings:
        question, encoder = self._question, self._settings.encoder
        return Readings(question.text, self._knowledge, encoder, self._budget, question.on)

    def _corrected(self) -> Hard | None:
        """A correction fixes the reading of its own question, and perhaps of all of its shape."""
        if not self._knowledge.bank.has(ArtifactKind.CORRECTION):
            return None
        for artifact in corrections(self._question, self._knowledge)[-1:]:
            if isinstance(correction := artifact.reading, Correction) and correction.shape:
                read = None if correction.shape.binds else self._read()
                is_kept = (
                    read and read.reading == correction.shape.reading and not read.evidence.obstacle
                )
                return self._citing(
                    read if read and is_kept else self.run(correction.shape.reading), artifact
                )
        if bound := bound_reading(self._question.text, self._knowledge):
            return self._citing(self.run(bound[0]), bound[1])
        return None

    def _citing(self, hard: Hard, correction: Artifact) -> Hard:
        is_cited = correction.id in hard.evidence.cites
        return (
            hard
            if is_cited
            else hard.resting_on(wording_steps([correction], self._knowledge.things))
        )

    def _about(self) -> Hard | None:
        """ "What do you know about X?" """
        said = Words(Sentence(self._question.text), ())
        if not (asking := said.phrase(0, "ABOUT")) or asking[1] == len(said.said):
            return None
        from reasoner.graph.exploring import described

        edges = Edges(self._knowledge.kept(Schema), self._budget, self._question.on)
        return described(said.sentence.span(asking[1], len(said.said)), edges)

    def _read(self) -> Hard:
        """The grammar's reading comes first, unless a word shows that it cannot be understood."""
        is_strange = self._graph is not None and self._graph.has_strange_word
        if is_strange and (walked := self._walk(understood=False)):
            return walked
        question, knowledge = self._question, self._knowledge
        parsed = Reader(knowledge, question.speaker, question.on).question(question.text)
        if parsed.readings and isinstance(asked := parsed.readings[0], Connection):
            from reasoner.graph.connections import connect

            return connect(asked, knowledge, self._budget, question.on)
        readings = [reading for reading in parsed.readings if not isinstance(reading, Connection)]
        names = _names(readings[0][0]) if readings else []
        if any(self._proving.is_known(queries[0]) for queries in readings):
            hard = self._understood(readings, names)
        elif not is_strange and (walked := self._walk(understood=False)):
            hard = walked
        else:
            hard = self._proving.best(readings) if readings else NOTHING
        if hard.evidence.obstacle is Reason.UNKNOWN and (near := did_you_mean(names, knowledge)):
            return replace(hard, evidence=replace(hard.evidence, advice=near))
        return hard

    def _understood(self, readings: Sequence[tuple[Query, ...]], names: Sequence[str]) -> Hard:
        """The graph may still tell namesakes apart, find a name, or see what a bare "in" means."""
        knowledge = self._knowledge
        is_lost = not all(len(knowledge.things.meanings(name)) == 1 for name in names)
        is_check = asks_yes_or_no(self._question.text)
        shared = namesakes(names, knowledge)
        hard = Hard(shared, understood=True) if shared else self._proved(readings)
        if hard.evidence.values == ("0",) and isinstance(hard.reading, Query) and self._graph:
            return self._zero(hard, hard.reading)
        is_open = shared or hard.evidence.obstacle is Reason.UNKNOWN
        if not is_open or (is_check and not is_lost):
            return hard
        if not (walked := self._walk(understood=not is_lost)):
            return hard
        if walked.evidence.obstacle is not Reason.UNKNOWN or (shared and walked.understood):
            return walked
        guess = hard.evidence.values or walked.evidence.values
        return replace(hard, evidence=replace(hard.evidence, values=guess))

    def _zero(self, hard: Hard, query: Query) -> Hard:
        """Any misreading counts nothing, so the graph must agree with a 0 from a file."""
        schema = self._knowledge.kept(Schema)
        atoms = list(atoms_in(query.claim))
        is_ruled = any(schema.is_ruled(atom.relation, len(atom.args)) for atom in atoms)
        if is_ruled or not any(schema.is_from_file(atom) for atom in atoms):
            return hard
        walked = self._walk(understood=False)
        if walked and not walked.evidence.obstacle:
            return hard if walked.evidence.values == hard.evidence.values else walked
        advice = "Nothing matches, but the question may not mean what the bank's relations do."
        return replace(
            hard,
            evidence=replace(
                hard.evidence, obstacle=Reason.UNKNOWN, cites=(), confidence=0.0, advice=advice
            ),
        )

    def _proved(self, readings: Sequence[tuple[Query, ...]]) -> Hard:
        """A proof that grows large may be at a hub, which the graph takes in one step."""
        if self._graph and not self._graph.is_check and not self._knowledge.has_clingo:
            brief = Proving(
                self._question, self._knowledge, replace(self._budget, megabytes=_BRIEF_MB)
            )
            if (hard := brief.best(readings)).evidence.obstacle is not Reason.LIMIT:
                return hard
            if (walked := self._walk(understood=True)) and not walked.evidence.obstacle:
                return walked
        return self._proving.best(readings)

    @cached_property
    def _graph(self) -> Readings | None:
        """A bank of lessons is read by the grammar alone, until a correction teaches words."""
        knowledge = self._knowledge
        is_graph = has_data(knowledge)
        if self._question.choices or not (is_graph or knowledge.bank.has(ArtifactKind.CORRECTION)):
            return None
        readings = self.graph_readings()
        return readings if is_graph or readings.lexicon.vouched else None

    def _walk(self, *, understood: bool) -> Hard | None:
        if self._graph is None:
            return None
        answers = GraphAnswers(self._question, self._graph, self._proving)
        try:
            return answers.best(understood=understood)
        except LimitReached as limit:
            return stopped(limit, Evidence())
        except NoAnswerSet:
            return None


def _names(query: Query) -> list[str]:
    terms = terms_in(query.given + query.claim)
    return list(dict.fromkeys(term for term in terms if isinstance(term, str)))


def _as_clingo(reading: Reading) -> Draft:
    return Draft(reading, statement(reading), Notation.CLINGO)
