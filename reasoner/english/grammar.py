"""Loads grammar.lark as a trie of productions and a table of function words."""

import json
import re
import zlib
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from reasoner.cache import cached

STARTS = ("lesson", "question", "relation", "period", "as_of")

_SOURCE = Path(__file__).with_name("grammar.lark")
_COSTS = {"_SELDOM": 0.5, "_RARELY": 2.0}


class Production(NamedTuple):
    """`label` is empty when the children take the production's own place."""

    label: str
    cost: float
    passes_one: bool
    kept: tuple[bool, ...]


@dataclass(slots=True, eq=False)
class State:
    """The productions of one symbol that share a beginning."""

    symbol: str
    next: dict[str, "State"] = field(default_factory=dict)
    ends: list[Production] = field(default_factory=list)


@dataclass(frozen=True)
class Grammar:
    roots: dict[str, State]
    phrases: dict[str, list[str]]
    """The terminals of each function word or fixed phrase."""
    firsts: dict[str, frozenset[str]]
    """The terminals with which each symbol can begin."""

    def has(self, terminal: str, phrase: str) -> bool:
        return terminal in self.phrases.get(phrase, ())


@cache
def grammar() -> Grammar:
    version = zlib.crc32(_SOURCE.read_bytes() + Path(__file__).read_bytes())
    compiled = json.loads(cached(f"grammar-{version:x}.json", _compile).read_bytes())
    roots: dict[str, State] = {}
    for symbol, parts, label, cost, passes_one, kept in compiled["productions"]:
        state = roots.get(symbol) or roots.setdefault(symbol, State(symbol))
        for part in parts:
            state = state.next.get(part) or state.next.setdefault(part, State(symbol))
        state.ends.append(Production(label, cost, passes_one, kept))
    firsts = {symbol: frozenset(first) for symbol, first in compiled["firsts"].items()}
    return Grammar(roots, compiled["phrases"], firsts)


def _compile(path: Path) -> None:
    from lark import Lark

    source = _SOURCE.read_text(encoding="utf-8")
    # Lark drops the terminals that no rule uses, but the lattice reads some of them.
    listed = " | ".join(re.findall(r"^(_?[A-Z_]+):", source, re.MULTILINE))
    loaded = Lark(f"{source}\nlisted: {listed}", start=[*STARTS, "listed"], lexer="basic")
    phrases: dict[str, list[str]] = {}
    for phrase in dict.fromkeys(re.findall(r'"([^"\n]+)"', source)):
        matching = (t.name for t in loaded.terminals if re.fullmatch(t.pattern.to_regexp(), phrase))
        if terminals := list(matching):
            phrases[phrase] = terminals
    rules = [rule for rule in loaded.rules if rule.origin.name != "listed"]
    productions = list(_without_empties(rules))
    compiled = {"productions": productions, "phrases": phrases, "firsts": _firsts(productions)}
    path.write_text(json.dumps(compiled), encoding="utf-8")


def _without_empties(rules: list[Any]) -> Any:
    """The productions, with each symbol that can match nothing also left out, at its cost."""
    empty = dict(_COSTS)
    while fresh := {
        rule.origin.name: sum(empty[part.name] for part in rule.expansion)
        for rule in rules
        if rule.origin.name not in empty and all(part.name in empty for part in rule.expansion)
    }:
        empty |= fresh
    for rule in rules:
        name = str(rule.origin.name)
        label = rule.alias or ("" if name.startswith("_") else name)
        passes_one = rule.options.expand1 and not rule.alias
        ways = [
            (False,) if p.name in _COSTS else (True, False) if p.name in empty else (True,)
            for p in rule.expansion
        ]
        for present in product(*ways):
            parts = [part for part, there in zip(rule.expansion, present, strict=True) if there]
            cost = sum(
                empty[p.name] for p, there in zip(rule.expansion, present, strict=True) if not there
            )
            kept = [not (part.is_term and part.filter_out) for part in parts]
            if parts:
                yield name, [str(part.name) for part in parts], str(label), cost, passes_one, kept


def _firsts(productions: list[Any]) -> dict[str, list[str]]:
    corners: dict[str, set[str]] = {}
    for symbol, parts, *_ in productions:
        corners.setdefault(symbol, set()).add(parts[0])
    firsts = {}
    for symbol, direct in corners.items():
        reached = list(direct)
        for corner in reached:
            reached += corners.get(corner, set()).difference(reached)
        firsts[symbol] = sorted(corner for corner in reached if corner not in corners)
    return firsts
