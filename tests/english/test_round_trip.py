"""Every reading of English prints as English that parses back to the same reading."""

from collections import Counter
from dataclasses import replace
from datetime import date
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from artifact_bank.bank import Bank
from artifact_bank.form import Absent, Compare, Either, Query, Rule, Tally, substituted, variables
from artifact_bank.terms import Var
from reasoner.english.askback import ask_back
from reasoner.english.inflector import inflect
from reasoner.english.readback import read_back
from reasoner.english.reader import Reader
from reasoner.logic.knowledge import Knowledge

WORDS = {
    "name": [
        "Ana",
        "Tomas Eyre",
        "db-7",
        "the blue van",
        "Order 88",
        '"Gone with the Tide"',
        "O'Neil",
    ],
    "noun": ["tenant", "parcel", "night nurse", "invoice", "visitor", "child"],
    "nouns": ["tenants", "parcels", "night nurses", "invoices", "senior visitors", "children"],
    "role": ["landlord", "weight", "due date", "monthly rent", "supplier"],
    "adjective": ["overdue", "fragile", "remote", "very tall", "suspended"],
    "verbs": ["manages", "depends on", "owns", "picks up", "belongs to", "supplies"],
    "verb": ["manage", "depend on", "own", "pick up", "belong to", "supply"],
    "verbed": ["signed", "wrote", "took", "applied for"],
    "done": ["signed", "written", "approved"],
    "modal": ["can", "must", "may", "cannot", "may not", "must not", "should"],
    "value": ["5", "12.50", "$1,200", "1.5 g", "15%", "2 million", "90 days", "-3"],
    "date": ["on 3 May 2021", "in 2019", "in March 2020"],
    "bound": ["more than", "at least", "under", "at most"],
    "object": ["{name}", "{name}", "a {noun}", "{nouns}"],
    "is": [
        "{adjective}",
        "a {noun}",
        "in {name}",
        "responsible for {object}",
        "{done} by {name}",
        "taller than {name}",
    ],
    "does": [
        "is {is}",
        "is not {is}",
        "{verbs} {object}",
        "does not {verb} {object}",
        "{modal} {verb} {object}",
        "{verbed} {name} {date}",
        "has a {noun}",
        "has no {noun}",
        "sleeps",
        "{modal} be {done}",
        "weighs {value}",
    ],
    "do": [
        "are {adjective}",
        "{verb} {object}",
        "do not {verb} {object}",
        "{modal} {verb} {object}",
    ],
    "condition": [
        "it {does}",
        "it {does} and {does}",
        "it {does} or {does}",
        "its {role} is {bound} {value}",
        "its {role} is {name}",
        "it {verbs} something that {does}",
        "it started before 2020",
        "it started {bound} 90 days ago",
        "it has {bound} 3 {nouns}",
        "its {role} is {bound} twice the {role} of {name}",
        "it {verbs} {bound} 2 {nouns}",
    ],
    "lesson": [
        "{name} {does}.",
        "{name} {does}.",
        "The {role} of {name} is {value}.",
        "{name}'s {role} is {name}.",
        "{name} has 3 children.",
        "{name} is either {adjective} or {adjective}.",
        "{name} gave {name} a {noun} {date}.",
        "Every {noun} {does}.",
        "No {noun} {verbs} {object}.",
        "{nouns} {do}.",
        "Only {nouns} can {verb} {name}.",
        "A {noun} {does} if {condition}.",
        "A {noun} {does} if {condition}.",
        "Every {noun} {does} unless {condition}.",
        "If A {verbs} B and B {verbs} C, then A {verbs} C.",
        "If {name} {does}, then {name} {does}.",
        "A {noun} can {verb} {name} only if {condition}.",
        "The list of {noun}s is complete.",
        "Everything {does}.",
        "Every {noun} has only one {role}.",
        '"{verbs}" is transitive.',
        '"{verbs}" is the inverse of "sends".',
        "The fee of a {noun} is 15% of its {role}.",
        "A grandparent is a parent of a parent.",
    ],
    "question": [
        "Is {name} {is}?",
        "Does {name} {verb} {object}?",
        "Who {does}?",
        "What does {name} {verb}?",
        "Which {nouns} {do}?",
        "What is the {role} of the {role} of {name}?",
        "How many {nouns} {do}?",
        "When did {name} start?",
        "Where does {name} sleep?",
        "What is the total {role} of all {nouns}?",
        "Which {noun} has the highest {role}?",
        "Is the {role} of {name} {bound} {value}?",
        "Which {nouns} have a {role} {bound} {value}?",
        "Can a {noun} {verb} {name}?",
        "How many {nouns} does {name} have?",
    ],
}


@st.composite
def phrases(draw, kind):
    class Words(dict):
        def __missing__(self, key):
            return draw(phrases(key))

    return draw(st.sampled_from(WORDS[kind])).format_map(Words())


@pytest.fixture(scope="module")
def reader():
    with Bank(":memory:").reading() as snapshot:
        yield lambda: Reader(Knowledge(snapshot, inflect, closed=False), "mira", date(2027, 1, 2))


def unordered(conditions):
    def one(condition):
        match condition:
            case Either(options):
                return frozenset(map(unordered, options))
            case Absent(inner, complete):
                return "absent", complete, unordered(inner)
            case Tally():
                return replace(condition, conditions=()), unordered(condition.conditions)
            case Compare("=", left, right):
                return "=", frozenset((left, right))
        return condition

    return frozenset(Counter(map(one, conditions)))


def shapes(reading):
    """The reading under every naming of its variables, with its conditions in no order."""
    if not isinstance(reading, Rule | Query):
        return {reading}
    is_rule = isinstance(reading, Rule)
    parts = (
        (reading.heads, reading.body)
        if is_rule
        else (reading.given, reading.claim, reading.suppose)
    )
    names = variables(*(condition for part in parts for condition in part))
    found = set()
    for order in permutations(range(len(names))):
        renaming = {name: Var(str(number)) for name, number in zip(names, order, strict=True)}
        renamed = tuple(
            unordered(substituted(part, lambda t, r=renaming: r.get(t, t))) for part in parts
        )
        found.add(
            (
                renamed,
                reading.default if is_rule else (renaming.get(reading.find), reading.strictly),
            )
        )
    return found


@settings(max_examples=settings.default.max_examples * 5)
@given(phrases("lesson"))
def test_a_lesson_reads_back_to_itself(reader, sentence):
    parsed = reader().lesson(sentence.replace("childs", "children"))
    assert parsed.readings, parsed.stop
    for reading in parsed.readings[0]:
        again = reader().lesson(read_back(reading))
        assert again.readings, (read_back(reading), again.stop)
        assert shapes(again.readings[0][0]) == shapes(reading), read_back(reading)


@settings(max_examples=settings.default.max_examples * 3)
@given(phrases("question"))
def test_a_question_reads_back_to_itself(reader, question):
    parsed = reader().question(question)
    assert parsed.readings, parsed.stop
    query = parsed.readings[0][0]
    again = reader().question(ask_back(query))
    assert again.readings, (ask_back(query), again.stop)
    assert shapes(again.readings[0][0]) == shapes(query), ask_back(query)
