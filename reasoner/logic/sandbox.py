"""Hands users' own clingo to a worker process, since it can crash clingo or ground without end."""

import re
import subprocess
import sys
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from artifact_bank import codec
from artifact_bank.artifacts import Draft, Notation
from artifact_bank.errors import ReasonerError
from artifact_bank.form import Atom
from artifact_bank.terms import Term, fold, plain
from reasoner.logic.clingo_syntax import LARGEST
from reasoner.logic.limits import Budget, LimitReached
from reasoner.logic.things import Things

# These act while the text is parsed, so they are refused wherever they stand.
_UNSAFE = re.compile(r"#\s*(include|script)|\x00")


def read(text: str, where: str, budget: Budget) -> list[Draft]:
    """The statements of a program, as facts and rules wherever those can hold them."""
    if unsafe := _UNSAFE.search(text):
        line = text.count("\n", 0, unsafe.start()) + 1
        raise ReasonerError(
            f"{where}, line {line}: {unsafe.group()!r} is not allowed, even in a comment, "
            "because it could read files or run code. Remove it."
        )
    try:
        kind, content = _call(("read", text), budget)
    except LimitReached as limit:
        raise ReasonerError(f"{where}: {limit}. Simplify the program, or split it.") from limit
    if kind == "refused":
        raise ReasonerError(f"{where}, {content}")
    return [Draft(reading, text, Notation.CLINGO, line) for reading, text, line in content]


def solve(
    statements: Sequence[str], inputs: Sequence[Atom], things: Things, budget: Budget
) -> dict[Atom, bool] | None:
    """Each atom of some best answer set, and whether all have it.

    None if there is no answer set.
    """
    values: dict[str, Term] = {}

    def sent(term: Term) -> Term:
        if isinstance(term, Fraction) and term.denominator == 1 and abs(term) <= LARGEST:
            return term
        if not isinstance(term, str) and any(mark in " ".join(statements) for mark in "<>+*"):
            raise LimitReached(f"choices and constraints cannot compute with {plain(term)}")
        name = fold(things.called(term))
        if values.setdefault(name, term) != term:
            values[name := f"{name} {len(values)}"] = term
        return name

    facts = [atom.mapped(sent) for atom in inputs]
    kind, content = _call(("solve", "\n".join(statements), facts), budget)
    if kind == "refused":
        raise LimitReached(content)
    if content is None:
        return None

    def received(term: Term) -> Term:
        return values.get(fold(term), things.resolve(term)) if isinstance(term, str) else term

    return {atom.mapped(received): in_all for atom, in_all in content}


def _call(request: tuple[object, ...], budget: Budget) -> Any:
    seconds = budget.seconds_left()
    command = [
        sys.executable,
        "-P",
        "-m",
        "reasoner.logic.worker",
        str(seconds),
        str(budget.megabytes),
    ]
    try:
        done = subprocess.run(
            command,
            input=codec.dumps(request).encode(),
            capture_output=True,
            timeout=seconds,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise budget.out_of_time() from None
    if done.returncode == 0:
        return codec.loads(done.stdout.decode())
    if re.search(rb"MemoryError|bad_alloc|allocate", done.stderr):
        raise budget.out_of_memory()
    raise LimitReached("clingo crashed on this program")
