"""Whatever people do to a bank, it is its only memory, and a correction holds."""

import tempfile
from contextlib import closing
from datetime import date
from itertools import groupby
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from artifact_bank.bank import Bank
from reasoner import Reasoner, ReasonerError

LESSONS = [
    "Ana is a nurse.",
    "Ana is no longer a nurse.",
    "Bo and Cy are nurses.",
    "Every nurse is an employee.",
    "No employee is a contractor.",
    "Bo is a contractor.",
    "Employees get a bonus unless they are on probation.",
    "Nurses do not get a bonus.",
    "Bo is on probation.",
    "The manager of Ana is Bo.",
    "Ana's manager is now Cy.",
    "Bo's manager is Eve.",
    "From 2020, the manager of Bo is Ana.",
    "Until 2020, the team of Ana is Audit.",
    "The team of Cy is Sales.",
    "Anyone whose team is Sales is a contractor.",
    "Boss means manager.",
    "The boss of Bo is Dee.",
    "Dee is another name for Eve.",
    "Everyone has only one manager.",
    "The list of nurses is complete.",
]
TABLES = [
    "name,team,manager\nAna,Sales,Bo\nBo,Legal,Cy\n",
    "name,team,manager\nAna,Legal,Bo\nBo,Legal,Dee\nCy,Sales,\n",
    "name,team,manager\nAna,Sales,Cy\nCy,Audit,Dee\n",
]
ANSWERS = {
    "Is Ana a nurse?": ["yes", "no"],
    "Does Bo get a bonus?": ["yes", "no"],
    "Is Cy a contractor?": ["yes", "no"],
    "Who is an employee?": ["Ana", "Bo"],
    "Who is Ana's boss?": ["Bo", "Cy"],
    "Who is the manager of Ana?": ["Cy", "Dee"],
    "Who is the manager of the manager of Ana?": ["Dee", "Ana"],
    "Whose manager is Bo?": ["Ana", "Cy"],
    "What is the team of Ana?": ["Legal", "Sales"],
    "How many nurses are there?": ["2", "3"],
    "Which team is the manager of Ana in?": ["Legal", "Audit"],
}
PARTS = ("status", "values", "guess", "reason", "basis", "confidence", "reading", "cites")

people = st.sampled_from(["mira", "mira", "noor", "piet"])
questions = st.sampled_from(list(ANSWERS))
picks = st.integers(0, 60)


def outcomes(reasoner):
    found = {question: reasoner.ask(question) for question in ANSWERS}
    found["past"] = reasoner.ask("What is the team of Ana?", on=date(2019, 1, 1))
    return {q: {part: getattr(outcome, part) for part in PARTS} for q, outcome in found.items()}


def gist(outcome):
    return outcome["reason"], set(outcome["values"])


class Teaching(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.bank = Bank(":memory:")
        self.reasoner = Reasoner(self.bank)
        self.now, self.hidden, self.conflicts = outcomes(self.reasoner), set(), 0
        self.last = None
        """Who made the last change, and the outcomes before it."""

    def teardown(self):
        self.reasoner.close()
        self.folder.cleanup()

    def change(self, person, act):
        """Makes a change, and holds all that it reports against what has really changed."""
        self.reasoner.author = person
        before, tests, revisions = self.now, self.tests(), len(self.reasoner.history())
        live = self.live()
        try:
            change = act(self.reasoner)
        except ReasonerError:
            assert outcomes(self.reasoner) == before and self.live() == live
            return None
        self.now = outcomes(self.reasoner)
        self.last = (person, before) if len(self.reasoner.history()) > revisions else self.last
        standing = {id: question for id, question in self.tests().items() if id in tests}
        altered = {q for q in standing.values() if gist(self.now[q]) != gist(before[q])}
        assert {each.question for each in change.impact if each.test in tests} == altered
        was_hidden, self.hidden = self.hidden, self.hidden_facts()
        kept = live & self.live()
        assert {entry.id for entry in change.hidden} == (self.hidden - was_hidden) & kept
        assert {entry.id for entry in change.restored} == (was_hidden - self.hidden) & kept
        old, self.conflicts = self.conflicts, len(self.reasoner.check().conflicts)
        assert len(change.conflicts) >= self.conflicts - old
        self.assert_equals_a_fresh_bank()
        return change

    def live(self):
        return {entry.id for entry in self.reasoner.list()}

    def tests(self):
        """For each question, its most trusted test, and then the newest."""
        found = [e for e in self.reasoner.list() if e.kind in ("correction", "confirmation")]
        current = {entry.text: entry.id for entry in sorted(found, key=lambda entry: entry.trust)}
        return {id: question for question, id in current.items()}

    def hidden_facts(self):
        shown = (self.reasoner.show(entry.id) for entry in self.reasoner.list(kind="fact"))
        return {entry.id for entry in shown if "hidden" in " ".join(entry.remarks)}

    def assert_equals_a_fresh_bank(self):
        with self.bank.reading() as snapshot:
            survivors, vocabulary = list(snapshot.artifacts()), snapshot.usages("", prefix=True)
            names, kept = list(snapshot.names()), snapshot.settings()
        with closing(Bank(":memory:")) as bank:
            with bank.changing("load", "nobody") as writer:
                writer.configure(kept)
                for origin, run in groupby(survivors, lambda artifact: artifact.origin):
                    writer.restore(origin, ((artifact.id, artifact.draft()) for artifact in run))
            assert outcomes(Reasoner(bank, self.reasoner.author)) == self.now
            with bank.reading() as fresh:
                assert (fresh.usages("", prefix=True), list(fresh.names())) == (vocabulary, names)

    @initialize(texts=st.lists(st.sampled_from(LESSONS), min_size=4, max_size=8))
    def begin(self, texts):
        self.change("mira", lambda r: r.teach(*texts))
        for question in ANSWERS:
            if self.now[question]["values"]:
                self.reasoner.confirm(question)
        self.last = None

    @rule(person=people, text=st.sampled_from(LESSONS), replacing=st.booleans())
    def teach(self, person, text, replacing):
        self.reasoner.author = person
        tried = self.reasoner.teach(text, replace=replacing, dry_run=True)
        change = self.change(person, lambda r: r.teach(text, replace=replacing))
        assert (tried.impact, tried.hidden) == (change.impact, change.hidden)

    @rule(person=people, name=st.sampled_from(["hr", "payroll"]), table=st.sampled_from(TABLES))
    def load(self, person, name, table):
        (path := Path(self.folder.name, f"{name}.csv")).write_text(table)
        self.change(person, lambda r: r.load(path, source=name))

    @rule(person=people, question=questions, pick=picks, repair=st.sampled_from([None, None, 1]))
    def correct(self, person, question, pick, repair):
        answer = ANSWERS[question][pick % 2]
        change = self.change(person, lambda r: r.correct(question, answers=[answer], repair=repair))
        if change and change.added and not self.is_outranked(change.added[-1]):
            assert self.now[question]["values"] == change.outcome.values
            assert change.outcome.values in [(answer,), (answer.replace("Dee", "Eve"),)]

    def is_outranked(self, entry):
        return any(other.trust > entry.trust for other in self.reasoner.list())

    @rule(person=people, question=questions)
    def confirm(self, person, question):
        before = self.now
        self.change(person, lambda r: r.confirm(question))
        assert self.now == before

    @rule(name=st.sampled_from(["noor", "piet", "hr"]), level=st.sampled_from([0, 30, 60, 90]))
    def trust(self, name, level):
        self.change("mira", lambda r: r.trust(name, level))

    @precondition(lambda self: self.live())
    @rule(person=people, pick=picks, text=st.none() | st.sampled_from(LESSONS))
    def forget_or_edit(self, person, pick, text):
        id = sorted(self.live())[pick % len(self.live())]
        self.change(person, lambda r: r.edit(id, text) if text else r.forget(id))

    @rule(name=st.sampled_from(["noor", "hr"]), approving=st.booleans())
    def set_aside_or_approve(self, name, approving):
        self.change("mira", lambda r: r.approve(by=name) if approving else r.aside(name))

    @rule(person=people)
    def undo(self, person):
        last, self.last = self.last, None
        is_undo = self.reasoner.history()[-1].action == "undo"
        change = self.change(person, lambda r: r.undo())
        if change and last and last[0] == person and not is_undo and not change.waiting:
            assert self.now == last[1]

    @rule()
    def check(self):
        found = self.reasoner.check()
        assert all(broken.change for broken in found.broken)
        if any(outcome["reason"] == "conflict" for q, outcome in self.now.items() if q != "past"):
            assert found.conflicts


TestTeaching = Teaching.TestCase
TestTeaching.settings = settings(
    max_examples=settings.default.max_examples // 8, stateful_step_count=16, phases=[Phase.generate]
)
