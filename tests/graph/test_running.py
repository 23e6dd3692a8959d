"""Running steps a set at a time gives what the solver proves of the same reading."""

from datetime import date
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from artifact_bank.artifacts import Draft, Notation
from artifact_bank.bank import Bank
from artifact_bank.form import Atom, Fact, Rule
from artifact_bank.terms import Var
from reasoner.english.inflector import inflect
from reasoner.graph.edges import Edges
from reasoner.graph.running import Runner, grounds_of
from reasoner.graph.schema import Hop, Schema
from reasoner.graph.steps import (
    Best,
    Find,
    Follow,
    Having,
    Is,
    Measure,
    Total,
    not_returning,
    query_of,
)
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget
from reasoner.logic.prover import Prover

TODAY = date(2030, 1, 1)
X, Y, Z = map(Var, "XYZ")
RULE = Rule((Atom("far", (X, Z)),), (Atom("next", (X, Y)), Atom("peer", (Y, Z))))

things = st.sampled_from(["A1", "B2", "C3", "D4"])
numbers = st.integers(1, 4).map(Fraction)
edges = st.builds(Atom, st.sampled_from(["next", "peer"]), st.tuples(things, things))
sizes = st.builds(Atom, st.just("size"), st.tuples(things, numbers))
members = st.builds(Atom, st.just("hut"), st.tuples(things))
stored = st.lists(st.builds(Fact, edges | sizes | members), min_size=12, max_size=24, unique=True)
taught = st.lists(
    st.builds(Fact, edges | sizes, replaces=st.booleans())
    | st.builds(Fact, edges.map(Atom.opposite)),
    max_size=3,
)

hops = st.builds(Hop, st.sampled_from(["next", "peer", "far"]), st.booleans())
size = st.just(Measure(Hop("size")))
measures = size | st.builds(Measure, hops, st.just(True), st.sampled_from([None, "hut"]))
middles = st.one_of(
    st.builds(Follow, hops),
    st.builds(Is, st.just("hut"), st.booleans()),
    st.builds(
        Having, st.builds(Measure, hops), st.tuples(things) | st.just(()), negated=st.booleans()
    ),
    st.builds(Having, measures, st.tuples(numbers), st.sampled_from(["<", ">="])),
    st.builds(Having, size, st.tuples(things), st.just(">"), likewise=st.just(True)),
    st.builds(Best, measures, st.sampled_from(["max", "min"])),
)
starts = st.just((Is("hut"),)) | st.tuples(
    st.builds(Find, st.tuples(things)), st.builds(Follow, hops)
)
ends = st.sampled_from([(), (Total("count"),), (Follow(Hop("size")), Total("sum"))])


@given(stored, taught, starts, st.lists(middles, max_size=3), ends, st.booleans())
def test_steps_agree_with_the_solver(stored, taught, start, middle, end, returns):
    steps = (*start, *middle, *end)
    steps = steps if returns else not_returning(steps)
    always = [Atom("next", ("A1", "B2")), Atom("peer", ("C3", "D4")), Atom("hut", ("A1",))]
    facts = dict.fromkeys([*stored, *map(Fact, [*always, Atom("size", ("D4", Fraction(1)))])])
    with Bank(":memory:").changing("teach", "mira") as writer:
        writer.add((Draft(fact, None, Notation.DATA) for fact in facts), "graph", "graph.csv")
        writer.add(Draft(reading, "taught") for reading in (RULE, *taught))
        knowledge = Knowledge(writer.snapshot(), inflect, closed=False)
        results = Runner(Edges(Schema(knowledge), Budget(10, 1024), TODAY)).results(steps)
        finding = Prover(query_of(steps), knowledge, Budget(10, 1024), TODAY).prove()
    if None not in grounds_of(tuple(results.values())):
        assert set(results) == set(finding.values)
