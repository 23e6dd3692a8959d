"""A weighted Earley parser over a lattice of words. It yields trees lazily, cheapest first."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from reasoner.english.grammar import Grammar, Production, State

_MOST_STEPS = 150_000


class Tangled(Exception):
    """A sentence has too many readings to go through."""


class Leaf(NamedTuple):
    """One way to take the words from `start` to `end`."""

    label: str
    start: int
    end: int
    text: str
    value: Any = None
    cost: float = 0.0


@dataclass(frozen=True, slots=True, eq=False)
class Tree:
    label: str
    start: int
    end: int
    children: tuple[Tree | Leaf, ...]

    @property
    def trees(self) -> list[Tree]:
        return [child for child in self.children if isinstance(child, Tree)]

    def leaves(self, *labels: str) -> list[Leaf]:
        return [
            c for c in self.children if isinstance(c, Leaf) and (not labels or c.label in labels)
        ]

    def leaf(self, *labels: str) -> Leaf | None:
        return next(iter(self.leaves(*labels)), None)

    def word(self, *labels: str) -> str:
        """The function word under one of the labels, or nothing."""
        leaf = self.leaf(*labels)
        return str(leaf.value) if leaf else ""

    def walk(self) -> Iterator[Tree]:
        yield self
        for tree in self.trees:
            yield from tree.walk()


class _Forest:
    """All the ways to build one symbol, or the beginning of one, over one span."""

    __slots__ = ("best", "end", "frontier", "spent", "start", "state", "ways")

    def __init__(self, state: State, start: int, end: int) -> None:
        self.state, self.start, self.end = state, start, end
        self.spent = False
        self.ways: list[tuple[_Forest | None, _Forest | Leaf | Production]] = []
        self.best: list[tuple[float, int, int, int]] = []
        self.frontier: list[tuple[float, int, int, int]] | None = None

    def cost(self, rank: int) -> float | None:
        """The cost of the derivation with this rank, worked out only when it is asked for."""
        if self.frontier is None:
            self.frontier = []
            for way in range(len(self.ways)):
                self._offer(way, 0, 0)
        while len(self.best) <= rank:
            if self.spent:
                return None
            if self.best:
                _, way, left, right = self.best[-1]
                self._offer(way, left, right + 1)
                if right == 0:
                    self._offer(way, left + 1, 0)
            if self.frontier:
                self.best.append(heapq.heappop(self.frontier))
            else:
                self.spent = True
        return self.best[rank][0]

    def _offer(self, way: int, left: int, right: int) -> None:
        before, last = self.ways[way]
        first = before.cost(left) if before else (None if left else 0.0)
        second = last.cost(right) if isinstance(last, _Forest) else (None if right else last.cost)
        if first is not None and second is not None and self.frontier is not None:
            heapq.heappush(self.frontier, (first + second, way, left, right))

    def parts(self, rank: int) -> list[list[Tree | Leaf]]:
        """For each symbol so far, what it puts among its parent's children."""
        _, way, left, right = self.best[rank]
        before, last = self.ways[way]
        parts = before.parts(left) if before else []
        if not isinstance(last, Production):
            return [*parts, *(last.parts(right) if isinstance(last, _Forest) else [[last]])]
        children = [c for part, kept in zip(parts, last.kept, strict=True) if kept for c in part]
        if not last.label or (last.passes_one and len(children) == 1):
            return [children]
        return [[Tree(last.label, self.start, self.end, tuple(children))]]


class Chart:
    """`reached` is the number of words that some reading got through."""

    def __init__(self, grammar: Grammar, start: str, lattice: list[list[Leaf]]) -> None:
        self._grammar = grammar
        self._labels = [{leaf.label for leaf in leaves} for leaves in lattice] + [set()]
        self._waiting: list[dict[str, list[tuple[_Forest | None, State, int]]]] = [
            {} for _ in self._labels
        ]
        self._items: dict[tuple[object, int, int], _Forest] = {}
        self.reached = 0
        self._steps = 0
        self._expect(start, 0)
        arriving = defaultdict(list)
        for leaf in (leaf for leaves in lattice for leaf in leaves):
            arriving[leaf.end].append(leaf)
        for end in range(1, len(lattice) + 1):
            self._agenda: list[_Forest] = []
            for leaf in arriving[end]:
                self._advance(leaf.label, leaf)
            while self._agenda:
                self._extend(self._agenda.pop())
        self._top = self._items.get((start, 0, len(lattice)))

    def trees(self) -> Iterator[tuple[float, Tree]]:
        rank = 0
        while self._top and (cost := self._top.cost(rank)) is not None:
            [[tree]] = self._top.parts(rank)
            assert isinstance(tree, Tree)
            yield cost, tree
            rank += 1

    def _can_begin(self, symbol: str, at: int) -> bool:
        first = self._grammar.firsts.get(symbol)
        return (
            symbol in self._labels[at] if first is None else not first.isdisjoint(self._labels[at])
        )

    def _expect(self, symbol: str, at: int) -> None:
        self._waiting[at][symbol] = []
        if root := self._grammar.roots.get(symbol):
            self._wait(None, root, at, at)

    def _wait(self, item: _Forest | None, state: State, start: int, at: int) -> None:
        waiting = self._waiting[at]
        for symbol, after in state.next.items():
            if symbol not in waiting:
                if not self._can_begin(symbol, at):
                    continue
                self._expect(symbol, at)
            waiting[symbol].append((item, after, start))

    def _advance(self, symbol: str, child: _Forest | Leaf) -> None:
        for before, state, start in self._waiting[child.start].get(symbol, ()):
            if (item := self._items.get((state, start, child.end))) is None:
                item = self._items[state, start, child.end] = _Forest(state, start, child.end)
                self._agenda.append(item)
                self.reached = child.end
            item.ways.append((before, child))
            self._steps += 1
        if self._steps > _MOST_STEPS:
            raise Tangled

    def _extend(self, item: _Forest) -> None:
        self._wait(item, item.state, item.start, item.end)
        for production in item.state.ends:
            key = item.state.symbol, item.start, item.end
            if (whole := self._items.get(key)) is None:
                whole = self._items[key] = _Forest(item.state, item.start, item.end)
                self._advance(item.state.symbol, whole)
            whole.ways.append((item, production))
