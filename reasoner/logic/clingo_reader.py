"""Checks users' clingo and splits it into artifacts' readings. Runs in the worker."""

import re
from collections.abc import Iterator

import clingo
from clingo import ast
from clingo.ast import AST, ASTType

from artifact_bank.form import Atom, Program, pattern
from artifact_bank.readings import Reading
from reasoner.logic.clingo_rules import Inexpressible, signed_calls, translate
from reasoner.logic.clingo_syntax import LARGEST, VALUE

_HARMLESS = (ASTType.ShowSignature, ASTType.ShowTerm, ASTType.Defined, ASTType.Comment)
_MESSAGE = re.compile(r"<\w+>:(\d+):(\d+)[-:\d]*: (?:error|note): ")
_STRINGS_AND_COMMENTS = re.compile(r'"(?:\\.|[^"\\\n])*"|%\*.*?\*%|%[^\n]*', re.DOTALL)


class Refused(Exception):
    pass


def read(text: str) -> list[tuple[Reading, str, int]]:
    """Each reading, with its statement's text and line."""
    _check_characters(text)
    statements: list[AST] = []
    messages: list[str] = []

    def log(_: clingo.MessageCode, message: str) -> None:
        messages.append(message)

    try:
        ast.parse_string(text, statements.append, logger=log)
        kept = [statement for statement in statements[1:] if _is_kept(statement)]
        control = clingo.Control(["-Wnone"], logger=log)
        with ast.ProgramBuilder(control) as builder:
            for statement in kept:
                builder.add(statement)
        # Grounding no part still checks that every variable is safe.
        control.ground([])
    except RuntimeError as error:
        raise Refused(_explained(messages or [str(error)])) from error
    lines = text.encode().split(b"\n")
    return [
        (reading, source, statement.location.begin.line)
        for statement in kept
        for reading, source in _readings(statement, _source(statement, lines))
    ]


def _check_characters(text: str) -> None:
    code = _STRINGS_AND_COMMENTS.sub(lambda match: re.sub(r".", " ", match.group()), text)
    for found in re.finditer(r"[^\x00-\x7f]|(?<![\w'])\d{10,}", code):
        line = code.count("\n", 0, found.start()) + 1
        if not found.group().isascii():
            raise Refused(f'line {line}: clingo takes {found.group()!r} only in a "quoted name".')
        if len(found.group()) > len(str(LARGEST)) or int(found.group()) > LARGEST:
            raise Refused(
                f"line {line}: clingo's numbers end at {LARGEST}. "
                f'Write {VALUE}("{found.group()}").'
            )


def _is_kept(statement: AST) -> bool:
    line = statement.location.begin.line
    if statement.ast_type in _HARMLESS:
        return False
    if statement.ast_type not in (ASTType.Rule, ASTType.Minimize):
        raise Refused(
            f"line {line}: {str(statement).split()[0]} is not allowed, because it would reach into "
            "other lessons. Use only facts, rules, constraints and #minimize or #maximize."
        )
    for node in _nodes(statement):
        if node.ast_type == ASTType.TheoryAtom or (
            node.ast_type == ASTType.Function and node.external
        ):
            raise Refused(
                f"line {line}: {node} is not allowed. Remove @ functions and theory atoms."
            )
    return True


def _explained(messages: list[str]) -> str:
    first = messages[0]
    place = _MESSAGE.search(first)
    where = f"line {place[1]}, column {place[2]}" if place else "line 1"
    if unsafe := re.findall(r"'(\w+)' is unsafe", first):
        return (
            f"{where}: nothing gives {' or '.join(dict.fromkeys(unsafe))} a value. "
            "Use each variable in a condition without 'not'."
        )
    problem = " ".join(_MESSAGE.sub("", first).split())
    return f"{where}: {problem}. Check the syntax; each statement ends with a full stop."


def _source(statement: AST, lines: list[bytes]) -> str:
    if statement.ast_type == ASTType.Minimize:
        return str(statement)
    begin, end = statement.location.begin, statement.location.end
    span = lines[begin.line - 1 : end.line]
    span[-1] = span[-1][: end.column - 1]
    span[0] = span[0][begin.column - 1 :]
    return b"\n".join(span).decode()


def _readings(statement: AST, source: str) -> Iterator[tuple[Reading, str]]:
    try:
        parts = _spread(statement)
        yield from [(translate(part), source if len(parts) == 1 else str(part)) for part in parts]
    except Inexpressible:
        head = [statement.head] if statement.ast_type == ASTType.Rule else []
        defines = [node for part in head for node in _derived(part)]
        uses = [node for node in _nodes(statement) if node.ast_type == ASTType.SymbolicAtom]
        uses = [
            node for node in uses if all(node.symbol.location != d.symbol.location for d in defines)
        ]
        yield Program(source, _predicates(defines), _predicates(uses)), source


def _spread(statement: AST) -> list[AST]:
    """A fact with pools or intervals, as the facts that it stands for."""
    spreads = any(node.ast_type in (ASTType.Pool, ASTType.Interval) for node in _nodes(statement))
    if not spreads or statement.ast_type != ASTType.Rule or statement.body:
        return [statement]
    if statement.head.ast_type != ASTType.Literal:
        return [statement]
    control, facts = clingo.Control(["-Wnone"]), list[AST]()
    control.add(str(statement))
    control.ground()
    ast.parse_string(" ".join(f"{atom.symbol}." for atom in control.symbolic_atoms), facts.append)
    return facts[1:]


def _derived(node: AST) -> Iterator[AST]:
    """The atoms that a head can make true, leaving out its conditions."""
    if node.ast_type == ASTType.ConditionalLiteral:
        yield from _derived(node.literal)
    elif node.ast_type == ASTType.SymbolicAtom:
        yield node
    else:
        for child in _children(node):
            yield from _derived(child)


def _predicates(atoms: list[AST]) -> tuple[Atom, ...]:
    calls = [
        call for atom in atoms for single in atom.unpool() for call in signed_calls(single.symbol)
    ]
    return tuple(dict.fromkeys(pattern(name, len(args), negated) for name, args, negated in calls))


def _children(node: AST) -> Iterator[AST]:
    for key in node.child_keys:
        child = getattr(node, key)
        yield from [child] if isinstance(child, AST) else child or ()


def _nodes(node: AST) -> Iterator[AST]:
    yield node
    for child in _children(node):
        yield from _nodes(child)
