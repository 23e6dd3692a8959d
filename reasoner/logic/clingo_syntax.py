"""Writes the logic form as a clingo program, for people to read, edit and ask."""

import re
from collections.abc import Iterator
from fractions import Fraction

from artifact_bank.form import (
    Absent,
    Atom,
    Compare,
    Condition,
    Conditions,
    Either,
    Fact,
    Program,
    Query,
    Rule,
    Tally,
    variables,
)
from artifact_bank.readings import Reading
from artifact_bank.terms import Calc, Date, Kind, Term, Var, plain
from reasoner.logic.planning import alternatives, binds, range_of
from reasoner.logic.supports import THING

LARGEST = 2**31 - 1
ANSWER = "answer"

# Terms that carry what clingo has no syntax for.
VALUE, KIND, WITH, DIVIDE, AMOUNT = "value", "some", "with", "divide", "amount"
PERIODS = {"in": "date_within", "out": "date_outside"}
WRITTEN = "\nvalue "
"""Marks the text of a value that is yet to be read. No name starts with white space."""
QUOTED = "quoted_relation"

_IDENTIFIER = re.compile(r"_*[a-z][A-Za-z0-9_']*")
_OPERATORS = {"//": "/"}


def identifier(text: str) -> bool:
    return bool(_IDENTIFIER.fullmatch(text)) and text != "not"


class ProgramWriter:
    """Collects statements, with a helper predicate for each exception that is not one atom."""

    def __init__(self) -> None:
        self.statements: list[str] = []
        self._helpers = 0

    def rule(self, head: Atom, body: Conditions, *others: Atom) -> None:
        heads = " ; ".join(map(_atom, (head, *others)))
        for conditions in alternatives(body):
            bound = {variable for condition in conditions for variable in binds(condition)}
            ranges = (
                range_of(variable, conditions)
                for variable in variables(head)
                if variable not in bound
            )
            parts = ", ".join(
                self._body((*(r for r in ranges if r.relation != THING), *conditions), ())
            )
            self.statements.append(f"{heads} :- {parts}." if parts else f"{heads}.")

    def _body(self, conditions: Conditions, outer: Conditions) -> Iterator[str]:
        context = (*outer, *(c for c in conditions if not isinstance(c, Absent)))
        for condition in conditions:
            yield self._condition(condition, tuple(c for c in context if c is not condition))

    def _condition(self, condition: Condition, context: Conditions) -> str:
        match condition:
            case Atom():
                return _atom(condition)
            case Compare("in" | "out" as op, left, right):
                return f"{PERIODS[op]}({_term(left)}, {_term(right)})"
            case Compare(op, left, right):
                return f"{_term(left)} {op} {_term(right)}"
            case Absent(inner):
                return f"not {self._helper(inner, context)}"
            case Either():
                return self._helper((condition,), context)
            case Tally():
                return self._tally(condition, context)

    def _helper(self, conditions: Conditions, context: Conditions) -> str:
        outer = {variable for condition in context for variable in binds(condition)}
        if len(conditions) == 1 and isinstance(only := conditions[0], Atom):
            return _atom(
                only.mapped(lambda t: Var("_") if isinstance(t, Var) and t not in outer else t)
            )
        self._helpers += 1
        shared = tuple(variable for variable in variables(*conditions) if variable in outer)
        head = Atom(f"case_{self._helpers}", shared)
        self.rule(head, tuple(c for c in context if isinstance(c, Atom)) + conditions)
        return _atom(head)

    def _tally(self, tally: Tally, context: Conditions) -> str:
        over = f"{AMOUNT}({tally.over})" if tally.op == AMOUNT else str(tally.over)
        terms = ", ".join([over, *map(str, tally.per)])
        options = (", ".join(self._body(c, context)) for c in alternatives(tally.conditions))
        elements = "; ".join(f"{terms} : {option}" for option in options)
        if tally.op == "mean":
            total, count = f"Sum{tally.result}", f"Count{tally.result}"
            sums = f"{total} = #sum {{ {elements} }}, {count} = #count {{ {elements} }}"
            return f"{sums}, {tally.result} = {DIVIDE}({total}, {count})"
        return f"{tally.result} = #{'count' if tally.op == AMOUNT else tally.op} {{ {elements} }}"


def statement(reading: Reading) -> str:
    """A clingo statement's reading, written out again."""
    writer = ProgramWriter()
    match reading:
        case Fact(atom):
            writer.rule(atom, ())
        case Rule((head, *others), body):
            writer.rule(head, body, *others)
        case Program(text):
            return text
    return "\n".join(writer.statements)


def program(query: Query) -> str:
    """A question as rules for `answer`, which `ask --logic` takes."""
    writer = ProgramWriter()
    for atom in query.suppose:
        writer.rule(atom, ())
    writer.rule(Atom(ANSWER, (query.find,) if query.find else ()), query.given + query.claim)
    return "\n".join(writer.statements)


def _atom(atom: Atom) -> str:
    terms = [
        *map(_term, atom.args),
        *(f"{WITH}({_term(p)}, {_term(t)})" for p, t in atom.qualifiers),
    ]
    name = atom.relation
    if not identifier(name):
        name, terms = QUOTED, [_string(name), *terms]
    return "-" * atom.negated + name + (f"({', '.join(terms)})" if terms else "")


def _term(term: Term) -> str:
    match term:
        case Var(name):
            return name
        case str():
            return term if identifier(term) else _string(term)
        case Fraction() if term.denominator == 1 and abs(term) <= LARGEST:
            return str(term)
        case Kind(classes):
            return f"{KIND}({', '.join(map(_term, classes))})"
        case Calc("/", (left, right)):
            return f"{DIVIDE}({_term(left)}, {_term(right)})"
        case Calc(op, (left, right)):
            return f"({_term(left)} {_OPERATORS.get(op, op)} {_term(right)})"
        case Calc(op):
            return f"{VALUE}({_string(op)})"
    is_year = isinstance(term, Date) and plain(term).isdigit()
    return f"{VALUE}({_string('the year ' * is_year + plain(term))})"


def _string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'
