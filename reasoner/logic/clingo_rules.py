"""Translates a plain clingo fact or rule into the logic form, where it gets proofs and exact
numbers.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count

from clingo import SymbolType
from clingo.ast import (
    AST,
    AggregateFunction,
    ASTType,
    BinaryOperator,
    ComparisonOperator,
    Sign,
    UnaryOperator,
)

from artifact_bank.form import IS, Absent, Atom, Compare, Condition, Conditions, Fact, Rule, Tally
from artifact_bank.terms import TODAY, Calc, Kind, Term, Var, fold
from reasoner.logic.arithmetic import OPPOSITE
from reasoner.logic.clingo_syntax import AMOUNT, DIVIDE, KIND, PERIODS, QUOTED, VALUE, WITH, WRITTEN

_COMPARISONS = {
    ComparisonOperator.Equal: "=",
    ComparisonOperator.NotEqual: "!=",
    ComparisonOperator.LessThan: "<",
    ComparisonOperator.LessEqual: "<=",
    ComparisonOperator.GreaterThan: ">",
    ComparisonOperator.GreaterEqual: ">=",
}
_OPERATIONS = {
    BinaryOperator.Plus: "+",
    BinaryOperator.Minus: "-",
    BinaryOperator.Multiplication: "*",
    BinaryOperator.Division: "//",
    BinaryOperator.Modulo: "\\",
}
_TALLIES = {
    AggregateFunction.Count: "count",
    AggregateFunction.Sum: "sum",
    AggregateFunction.Min: "min",
    AggregateFunction.Max: "max",
}


class Inexpressible(Exception):
    """The statement needs clingo's answer sets."""


def translate(statement: AST) -> Fact | Rule:
    if statement.ast_type != ASTType.Rule or statement.head.ast_type != ASTType.Literal:
        raise Inexpressible
    if statement.head.sign != Sign.NoSign or statement.head.atom.ast_type != ASTType.SymbolicAtom:
        raise Inexpressible
    translator = _Translator()
    head, *computed = translator.atom(statement.head.atom.symbol)
    assert isinstance(head, Atom)
    body = (*translator.body(statement.body), *computed)
    return Rule((head,), body) if body else Fact(head)


def signed_calls(symbol: AST) -> Iterator[tuple[str, list[AST], bool]]:
    """An atom's name, terms and sign, with `is(X, remote)` read as `remote(X)`."""
    negated = symbol.ast_type == ASTType.UnaryOperation
    call = symbol.argument if negated else symbol
    if call.ast_type == ASTType.Function:
        name, terms = call.name, list(call.arguments)
        if name == QUOTED and terms:
            name = str(_constant(terms.pop(0)))
        elif name == IS and len(terms) == 2 and terms[1].ast_type == ASTType.SymbolicTerm:
            name = fold(str(_constant(terms.pop())))
        yield name.replace(" ", "_"), terms, negated


class _Translator:
    def __init__(self) -> None:
        self._fresh = (Var(f"_V{number}") for number in count())

    def body(self, literals: list[AST]) -> Conditions:
        return tuple(condition for literal in literals for condition in self._literal(literal))

    def atom(self, symbol: AST) -> Conditions:
        """The atom, then an equation for each sum that stood among its terms."""
        for name, nodes, negated in signed_calls(symbol):
            equations: list[Condition] = []

            def simple(node: AST, equations: list[Condition] = equations) -> Term:
                term = self._term(node)
                if isinstance(term, Calc):
                    equations.append(Compare("=", variable := next(self._fresh), term))
                    return variable
                return term

            extras = [n.arguments for n in nodes if _is_call(n, WITH, 2)]
            args = tuple(simple(node) for node in nodes if not _is_call(node, WITH, 2))
            qualifiers = sorted(
                ((str(_constant(p)), simple(t)) for p, t in extras), key=lambda q: q[0]
            )
            for op, period in PERIODS.items():
                if name == period and len(args) == 2:
                    return (Compare(op, *args), *equations)
            return (Atom(name, args, negated, tuple(qualifiers)), *equations)
        raise Inexpressible

    def _literal(self, literal: AST) -> Conditions:
        if literal.ast_type != ASTType.Literal or literal.sign == Sign.DoubleNegation:
            raise Inexpressible
        atom, negated = literal.atom, literal.sign == Sign.Negation
        if atom.ast_type == ASTType.SymbolicAtom:
            conditions = self.atom(atom.symbol)
            return (Absent(conditions),) if negated else conditions
        if atom.ast_type == ASTType.Comparison and len(atom.guards) == 1:
            op = _COMPARISONS[ComparisonOperator(atom.guards[0].comparison)]
            sides = self._term(atom.term), self._term(atom.guards[0].term)
            return (Compare(OPPOSITE[op] if negated else op, *sides),)
        if atom.ast_type == ASTType.BodyAggregate and len(atom.elements) == 1 and not negated:
            return self._aggregate(atom)
        raise Inexpressible

    def _aggregate(self, aggregate: AST) -> Conditions:
        element, op = aggregate.elements[0], _TALLIES.get(AggregateFunction(aggregate.function))
        nodes = list(element.terms)
        if nodes and _is_call(nodes[0], AMOUNT, 1):
            op, nodes[0] = AMOUNT, nodes[0].arguments[0]
        terms = [self._term(node) for node in nodes]
        named = [term for term in terms if isinstance(term, Var)]
        if op is None or not terms or named != terms:
            raise Inexpressible
        result = next(self._fresh)
        found: list[Condition] = [
            Tally(op, result, named[0], self.body(element.condition), tuple(named[1:]))
        ]
        for guard, on_left in (aggregate.left_guard, True), (aggregate.right_guard, False):
            if guard is not None:
                sides = (
                    (self._term(guard.term), result)
                    if on_left
                    else (result, self._term(guard.term))
                )
                found.append(Compare(_COMPARISONS[ComparisonOperator(guard.comparison)], *sides))
        return tuple(found)

    def _term(self, node: AST) -> Term:
        match node.ast_type:
            case ASTType.Variable:
                return next(self._fresh) if node.name == "_" else Var(node.name)
            case ASTType.UnaryOperation if node.operator_type == UnaryOperator.Minus:
                inner = self._term(node.argument)
                return -inner if isinstance(inner, Fraction) else Calc("-", (Fraction(0), inner))
            case ASTType.BinaryOperation if BinaryOperator(node.operator_type) in _OPERATIONS:
                sides = self._term(node.left), self._term(node.right)
                return Calc(_OPERATIONS[BinaryOperator(node.operator_type)], sides)
        if _is_call(node, DIVIDE, 2):
            return Calc("/", tuple(map(self._term, node.arguments)))
        if _is_call(node, VALUE, 1):
            text = str(_constant(node.arguments[0]))
            return TODAY if text == TODAY.op else WRITTEN + text
        if node.ast_type == ASTType.Function and node.name == KIND and node.arguments:
            return Kind(tuple(str(_constant(argument)) for argument in node.arguments))
        return _constant(node)


def _is_call(node: AST, name: str, arity: int) -> bool:
    return node.ast_type == ASTType.Function and (node.name, len(node.arguments)) == (name, arity)


def _constant(node: AST) -> Term:
    if node.ast_type == ASTType.SymbolicTerm:
        symbol = node.symbol
        if symbol.type == SymbolType.Number:
            return Fraction(symbol.number)
        if symbol.type == SymbolType.String and symbol.string.strip():
            return str(symbol.string.strip())
        if symbol.type == SymbolType.Function and symbol.name:
            return str(symbol.name)
    raise Inexpressible
