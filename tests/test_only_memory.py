"""The bank is the only memory: what was forgotten leaves no trace in any outcome."""

from hypothesis import given, settings
from hypothesis import strategies as st

from artifact_bank.bank import Bank
from reasoner import Reasoner

LESSONS = [
    "Ana is a nurse.",
    "ana is not a nurse",
    "Bo and Cy are nurses.",
    "Every nurse is an employee.",
    "Employees get a bonus unless they are on probation.",
    "Nurses do not get a bonus.",
    "Bo is on probation.",
    "The manager of Ana is Bo.",
    "The manager of Ana is Cy.",
    "ANA's manager is Dee.",
    "Boss means manager.",
    "Bo depends on Cy.",
    "Cy depends on Dee.",
    '"Depends on" is transitive.',
    "The list of nurses is complete.",
    "Cy is either tired or hungry.",
    "Anyone who is tired or hungry is grumpy.",
    "Everyone has only one manager.",
]
QUESTIONS = [
    "Is Ana a nurse?",
    "Who is an employee?",
    "Does Bo get a bonus?",
    "Who is Ana's boss?",
    "Who is the manager of ana?",
    "What does Bo depend on?",
    "How many nurses are there?",
    "Is Dee a nurse?",
    "Is Cy grumpy?",
    "How is Ana connected to Dee?",
]
NOTES = [
    "The spare key, should you need it, is under the mat.",
    "Whatever people say, the spare key is in the shed.",
    "Should the alarm go off, call the caretaker.",
]
NOTE_QUESTIONS = ["Where is the spare key?", "Who should I call if the alarm goes off?"]


def steps(lessons, most):
    teach = st.tuples(st.sampled_from(lessons), st.sampled_from(["mira", "noor"]), st.booleans())
    return st.lists(st.one_of(teach, teach, st.integers(0, 30)), min_size=most // 3, max_size=most)


def lived(history, questions, model):
    """A bank after a run of lessons and forgets, with questions asked all along to fill its
    caches.
    """
    bank = Bank(":memory:")
    reasoner = Reasoner(bank)
    reasoner.configure(model=model)
    for number, step in enumerate(history):
        if isinstance(step, tuple):
            text, reasoner.author, replace = step
            reasoner.teach(text, replace=replace)
        elif live := reasoner.list():
            reasoner.forget(live[step % len(live)].id)
        reasoner.ask(questions[number % len(questions)])
    return bank, reasoner


def assert_equals_a_fresh_bank(history, questions, model):
    bank, reasoner = lived(history, questions, model)
    with bank.reading() as snapshot:
        survivors = list(snapshot.artifacts())
    fresh_bank, old_ids = Bank(":memory:"), {}
    for artifact in survivors:
        with fresh_bank.changing("teach", artifact.origin.author) as writer:
            old_ids[writer.add([artifact.draft()])[0]] = artifact.id
    fresh = Reasoner(fresh_bank, reasoner.author)
    fresh.configure(model=model)
    for question in questions:
        first, second = reasoner.ask(question), fresh.ask(question)
        for part in ("status", "values", "guess", "reason", "basis", "confidence", "reading"):
            assert getattr(first, part) == getattr(second, part), (question, part)
        assert first.cites == tuple(old_ids[id] for id in second.cites), question
    assert [entry.id for entry in reasoner.list()] == [artifact.id for artifact in survivors]


@settings(max_examples=settings.default.max_examples // 2)
@given(steps(LESSONS, 24))
def test_proofs_equal_those_of_a_fresh_bank_of_the_survivors(small_model, history):
    assert_equals_a_fresh_bank(history, QUESTIONS, small_model)


@settings(max_examples=8)
@given(steps(NOTES, 6))
def test_model_answers_equal_those_of_a_fresh_bank_of_the_survivors(small_model, history):
    assert_equals_a_fresh_bank(history, NOTE_QUESTIONS, small_model)
