"""Random programs, checked against a plain fixpoint over the whole bank."""

from datetime import date
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from artifact_bank.artifacts import Draft
from artifact_bank.bank import Bank
from artifact_bank.form import Absent, Atom, Fact, Rule, variables
from artifact_bank.terms import Var
from reasoner.english.inflector import inflect
from reasoner.logic.inquiry import Inquiry
from reasoner.logic.instances import Standing, bound, steps_in
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget
from reasoner.logic.slicer import unify

THINGS = ("Ada", "Ben", "Cy")
X, Y, Z = Var("X"), Var("Y"), Var("Z")
ARITIES = {"calm": 1, "brave": 1, "eager": 1, "fond": 1, "near": 2, "beside": 2}
GROUND = [
    Atom(relation, args, negated)
    for relation, arity in ARITIES.items()
    for args in product(THINGS, repeat=arity)
    for negated in (False, True)
]


@st.composite
def atoms(draw, terms):
    relation = draw(st.sampled_from(sorted(ARITIES)))
    args = tuple(draw(st.sampled_from(terms)) for _ in range(ARITIES[relation]))
    return Atom(relation, args, draw(st.integers(0, 4)) == 0)


@st.composite
def rules(draw):
    body = draw(st.lists(atoms((X, X, X, Y, Z, "Ada")), min_size=1, max_size=2))
    known = variables(*body) or ["Ben"]
    exceptions = [Absent((atom,)) for atom in draw(st.lists(atoms(known), max_size=1))]
    return Rule((draw(atoms(known)),), (*body, *exceptions), default=draw(st.booleans()))


TRANSITIVE = Rule((Atom("near", (X, Z)),), (Atom("near", (X, Y)), Atom("near", (Y, Z))))
programs = st.tuples(
    st.lists(atoms(THINGS).map(Fact), min_size=5, max_size=14),
    st.lists(rules() | st.just(TRANSITIVE), min_size=3, max_size=10),
).map(lambda parts: [*parts[0], *parts[1]])


def instances(program):
    """Every ground instance: its head, needs, exceptions, and the reading that it came from."""
    for number, reading in enumerate(program):
        if isinstance(reading, Fact):
            yield reading.atom, frozenset(), (), number
            continue
        names = variables(*reading.body)
        for values in product(THINGS, repeat=len(names)):
            head, *body = bound(
                (*reading.heads, *reading.body), dict(zip(names, values, strict=True))
            )
            needs = frozenset(part for part in body if isinstance(part, Atom))
            yield (
                head,
                needs,
                [part.conditions[0] for part in body if isinstance(part, Absent)],
                number,
            )


def closure(start, steps):
    found = set(start)
    while fresh := {head for head, needs in steps if needs <= found} - found:
        found |= fresh
    return found


def whole_bank(program):
    """The sure and the maybe atoms, by the alternating fixpoint."""
    ground = list(instances(program))
    by_rules = [(head, needs) for head, needs, _, n in ground if isinstance(program[n], Rule)]

    def beats(first, second):
        mine, theirs = program[first[3]], program[second[3]]
        if isinstance(mine, Fact) and isinstance(theirs, Fact):
            return first[3] > second[3]
        defaults = [getattr(reading, "default", False) for reading in (mine, theirs)]
        if not all(defaults):
            return defaults == [False, True]
        return second[1] <= closure(first[1], by_rules) and not first[1] <= closure(
            second[1], by_rules
        )

    def applies(instance, holding, excepting):
        return instance[1] <= holding and excepting.isdisjoint(instance[2])

    def rivals(instance):
        return [other for other in ground if other[0] == instance[0].opposite()]

    sure, maybe = set(), set(GROUND)
    while True:
        standing = [
            i
            for i in ground
            if sure.isdisjoint(i[2])
            and not any(applies(r, sure, maybe) and beats(r, i) for r in rivals(i))
        ]
        new_maybe = closure((), [(i[0], i[1]) for i in standing])
        winning = [
            i
            for i in ground
            if new_maybe.isdisjoint(i[2])
            and all(not applies(r, new_maybe, sure) or beats(i, r) for r in rivals(i))
        ]
        new_sure = closure((), [(i[0], i[1]) for i in winning])
        if (new_sure, new_maybe) == (sure, maybe):
            return sure, maybe
        sure, maybe = new_sure, new_maybe


def sliced(program):
    """Each atom with the rows of a question about it alone."""
    bank = Bank(":memory:")
    with bank.changing("teach", "mira") as writer:
        writer.add(map(Draft, program))
    with bank.reading() as snapshot:
        knowledge = Knowledge(snapshot, inflect, closed=False)
        heads = {instance[0] for instance in instances(program)}
        return {
            atom: Inquiry(knowledge, Budget(10, 1024), date.today()).rows((atom,)) for atom in heads
        }


@given(programs)
def test_the_sliced_answer_equals_the_whole_banks(program):
    sure, maybe = whole_bank(program)
    found = sliced(program)
    assert {atom for atom, rows in found.items() if rows.sure} == sure
    assert {atom for atom, rows in found.items() if rows.doubtful} == maybe - sure


def follows(step):
    """Whether a step's claim is its artifact, or an instance of it whose conditions are shown."""
    reading = step.artifact.reading
    if isinstance(reading, Fact):
        return step.claim == reading.atom
    shown = {part.claim for part in step.because if part.standing is Standing.HOLDS}
    if reading == TRANSITIVE:
        edges = [
            claim.args for claim in shown if isinstance(claim, Atom) and claim.relation == "near"
        ]
        reached = closure(
            {("from", step.claim.args[0])},
            [
                (kind, frozenset({source}))
                for a, b in edges
                for source in (("from", a), ("to", a))
                for kind in [("to", b)]
            ],
        )
        return ("to", step.claim.args[1]) in reached
    start = unify(reading.heads[0], step.claim, {})
    names = variables(*reading.body)
    bindings = (
        dict(zip(names, values, strict=True)) | start
        for values in product(THINGS, repeat=len(names))
    )
    return any(shown.issuperset(bound(reading.body, binding)) for binding in bindings)


@given(programs)
def test_every_step_of_a_proof_checks(program):
    sure, maybe = whole_bank(program)
    for atom, rows in sliced(program).items():
        proofs = rows.proofs(rows.sure)
        assert [proof.claim for proof in proofs] == [atom] * (atom in sure)
        for step in steps_in(proofs):
            if isinstance(step.claim, Absent):
                assert step.claim.conditions[0] not in maybe
            elif step.standing is Standing.HOLDS and step.claim is not None:
                assert follows(step), step.claim
            elif step.standing is Standing.BLOCKED:
                assert step.because
