"""Finds what all and what some of a program's best answer sets hold. Runs in the worker."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction

import clingo
from clingo import ast

from artifact_bank.form import IS, Atom
from artifact_bank.terms import Term, fold
from reasoner.logic.clingo_reader import Refused
from reasoner.logic.clingo_syntax import LARGEST, identifier

_CHECKED: dict[ast.BinaryOperator, Callable[[int, int], int]] = {
    ast.BinaryOperator.Plus: operator.add,
    ast.BinaryOperator.Minus: operator.sub,
    ast.BinaryOperator.Multiplication: operator.mul,
    ast.BinaryOperator.Power: lambda base, power: base ** min(power, 64) if power >= 0 else 0,
}
_TOO_LARGE = f"choices and constraints cannot compute with numbers past {LARGEST:,}"


class _Arithmetic:
    """Stands in for clingo's own, which wraps round in silence."""

    def checked(
        self, op: clingo.Symbol, left: clingo.Symbol, right: clingo.Symbol
    ) -> list[clingo.Symbol]:
        if left.type != clingo.SymbolType.Number or right.type != clingo.SymbolType.Number:
            return []
        result = _CHECKED[ast.BinaryOperator(op.number)](left.number, right.number)
        if abs(result) > LARGEST:
            raise Refused(_TOO_LARGE)
        return [clingo.Number(result)]


class _Prepared(ast.Transformer):
    """Spells names as the inputs do, and checks arithmetic wherever it need not be inverted."""

    def __init__(self) -> None:
        self.spellings: dict[clingo.Symbol, str] = {}

    def visit_SymbolicTerm(self, term: ast.AST, **_: bool) -> ast.AST:
        symbol = term.symbol
        if symbol.type == clingo.SymbolType.String:
            self.spellings[_symbol(symbol.string)] = symbol.string
            return term.update(symbol=_symbol(symbol.string))
        return term

    def visit_Rule(self, rule: ast.AST) -> ast.AST:
        return rule.update(head=self(rule.head, computes=True), body=self.visit_sequence(rule.body))

    def visit_ConditionalLiteral(self, literal: ast.AST, computes: bool = False) -> ast.AST:
        condition = self.visit_sequence(literal.condition)
        return literal.update(literal=self(literal.literal, computes=computes), condition=condition)

    def visit_Comparison(self, comparison: ast.AST, **_: bool) -> ast.AST:
        return comparison.update(**self.visit_children(comparison, computes=True))

    def visit_Function(self, call: ast.AST, computes: bool = False) -> ast.AST:
        call = call.update(**self.visit_children(call, computes=computes))
        if (
            call.name == IS
            and len(call.arguments) == 2
            and identifier(name := str(call.arguments[1]))
        ):
            return call.update(name=name, arguments=call.arguments[:1])
        return call

    def visit_BinaryOperation(self, term: ast.AST, computes: bool = False) -> ast.AST:
        term = term.update(**self.visit_children(term, computes=computes))
        if not computes or ast.BinaryOperator(term.operator_type) not in _CHECKED:
            return term
        op = ast.SymbolicTerm(term.location, clingo.Number(term.operator_type))
        return ast.Function(term.location, "checked", [op, term.left, term.right], 1)


def solve(text: str, facts: Sequence[Atom]) -> list[tuple[Atom, bool]] | None:
    control, prepared = clingo.Control(["--opt-mode=optN", "--models=0", "-Wnone"]), _Prepared()
    numbers = [abs(term) for fact in facts for term in fact.args if isinstance(term, Fraction)]
    if "#sum" in text and sum(numbers) > LARGEST:
        raise Refused(_TOO_LARGE)
    with control.backend() as backend:
        for fact in facts:
            symbol = clingo.Function(fact.relation, list(map(_symbol, fact.args)), not fact.negated)
            backend.add_rule([backend.add_atom(symbol)])
    with ast.ProgramBuilder(control) as builder:
        ast.parse_string(text, lambda statement: builder.add(prepared(statement)))
    control.ground(context=_Arithmetic())
    in_some = _consequences(control, "brave")
    if in_some is None:
        return None
    in_all = set(_consequences(control, "cautious") or ())
    return [(_atom(symbol, prepared.spellings), symbol in in_all) for symbol in sorted(in_some)]


def _consequences(control: clingo.Control, mode: str) -> Sequence[clingo.Symbol] | None:
    control.configuration.solve.enum_mode = mode  # type: ignore[union-attr]
    found = None
    with control.solve(yield_=True) as models:
        for model in models:
            found = list(model.symbols(shown=True))
    return found


def _symbol(term: Term) -> clingo.Symbol:
    if isinstance(term, Fraction):
        return clingo.Number(int(term))
    name = fold(str(term))
    constant = name.replace(" ", "_")
    return clingo.Function(constant) if identifier(constant) else clingo.String(name)


def _atom(symbol: clingo.Symbol, spellings: dict[clingo.Symbol, str]) -> Atom:
    def term(value: clingo.Symbol) -> Term:
        if value.type == clingo.SymbolType.Number:
            return Fraction(value.number)
        return spellings.get(value) or (
            value.string if value.type == clingo.SymbolType.String else str(value)
        )

    return Atom(symbol.name, tuple(map(term, symbol.arguments)), symbol.negative)
