"""Reads lessons and questions: parses each sentence, and keeps the cheapest sound readings."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from itertools import islice
from typing import Generic, TypeVar

from artifact_bank.form import Declaration, Link, Merger, Query, Rule
from artifact_bank.readings import Reading
from reasoner.english import meaning  # noqa: F401
from reasoner.english.canonical import canonical
from reasoner.english.changing import as_change, is_correcting
from reasoner.english.chart import Chart, Tangled, Tree
from reasoner.english.grammar import grammar
from reasoner.english.lattice import lattice
from reasoner.english.meaning.declarations import declared
from reasoner.english.meaning.formulas import Unreadable
from reasoner.english.meaning.lessons import asserted
from reasoner.english.meaning.questions import Connection, asked
from reasoner.english.meaning.referents import Referent, Referents, Revisit
from reasoner.english.meaning.scene import Scene
from reasoner.english.sentence import Sentence
from reasoner.english.tokens import Token
from reasoner.english.values import read_dates
from reasoner.logic.knowledge import Knowledge

T = TypeVar("T")
Interpreter = Callable[[Scene, Tree], T]

LONGEST_SENTENCE = 250
_MOST_TREES = 400
_MOST_STEPS = 10_000
_CLOSE = 0.45
_STRAINED = 2.4


@dataclass(frozen=True)
class Stop:
    """Where reading stopped and, if that is known, why."""

    word: str
    why: str = ""


@dataclass
class Parsed(Generic[T]):
    """The sound readings of a sentence, best first, or else where reading stopped."""

    readings: list[T] = field(default_factory=list)
    stop: Stop | None = None


class Reader:
    """Remembers what a lesson's earlier sentences named, for the pronouns of its later ones."""

    def __init__(self, knowledge: Knowledge, speaker: str, today: date) -> None:
        self.knowledge = knowledge
        self._speaker = speaker
        self.today = today
        self._earlier: list[Referent] = []

    def lesson(self, sentence: str, *, dated: bool = False) -> Parsed[tuple[Reading, ...]]:
        """`dated` says that a period was taken off the sentence."""
        if sentence.rstrip().endswith("?"):
            return Parsed(stop=Stop("?", "it is a question"))
        return self._read(sentence, "lesson", partial(self._stated, dated=dated), _CLOSE)

    def question(self, sentence: str) -> Parsed[tuple[Query, ...] | Connection]:
        return self._read(sentence, "question", self._asked, _CLOSE * 2)

    def new_paragraph(self) -> None:
        self._earlier = []

    def _stated(self, scene: Scene, tree: Tree, *, dated: bool) -> tuple[Reading, ...]:
        scene.dated, scene.correcting = dated, is_correcting(scene.words)
        readings: list[Reading] = []
        for said in declared(scene, tree, self._relation) or [scene.sentence(tree)]:
            is_reading = isinstance(said, Rule | Link | Merger | Declaration)
            readings += [said] if is_reading else asserted(said, self.today)  # type: ignore[arg-type, list-item]
        return as_change(tuple(dict.fromkeys(map(canonical, readings))), scene.words, self.today)

    def _asked(self, scene: Scene, tree: Tree) -> tuple[Query, ...] | Connection:
        scene.asking = True
        queries = asked(scene, tree)
        if not queries:
            raise Unreadable
        return queries if isinstance(queries, Connection) else tuple(map(canonical, queries))

    def _relation(self, text: str) -> Iterator[Tree]:
        return (tree for _, tree in self._chart(Sentence(text.lower()), "relation").trees())

    def _chart(self, sentence: Sentence, start: str) -> Chart:
        return Chart(grammar(), start, lattice(sentence, self.knowledge))

    def _read(self, text: str, start: str, interpret: Interpreter[T], margin: float) -> Parsed[T]:
        sentence = Sentence(text)
        earlier, self._earlier = self._earlier, []
        if stop := _obstacle(sentence.tokens):
            return Parsed(stop=stop)
        steps = iter(range(_MOST_STEPS))

        def scene(revisited: frozenset[int]) -> Scene:
            referents = Referents(self._speaker, [replace(r) for r in earlier], revisited)
            return Scene(self.knowledge, referents, sentence.words, self.today, steps)

        try:
            chart = self._chart(sentence, start)
            found, failure = _sound(chart, partial(_interpreted, scene, interpret), margin)
        except (Tangled, RecursionError):
            return Parsed(stop=Stop(sentence.tokens[-1].text, "it has too many parts; split it"))
        if not found:
            return Parsed(stop=_stop(sentence.tokens, chart.reached, failure))
        self._earlier = found[0][1].referents.remembered()
        return Parsed([reading for reading, _ in found])


def _sound(
    chart: Chart, interpret: Callable[[Tree], tuple[T, Scene]], margin: float
) -> tuple[list[tuple[T, Scene]], Unreadable | None]:
    """The readings that cost about as little as the best, and why the first parse had none."""
    found: dict[T, tuple[float, Scene]] = {}
    failure, limit = None, math.inf
    for cost, tree in islice(chart.trees(), _MOST_TREES):
        limit = cost + _STRAINED if limit == math.inf else limit
        if cost > limit:
            break
        try:
            reading, scene = interpret(tree)
        except Unreadable as unreadable:
            failure = failure or (unreadable if str(unreadable) else None)
            continue
        except Tangled:
            if found:
                break
            raise
        cost += scene.strain
        limit = min(limit, cost + margin) if found else cost + margin
        if reading not in found or cost < found[reading][0]:
            found[reading] = cost, scene
    ranked = sorted(found.items(), key=lambda item: item[1][0])
    return [(reading, scene) for reading, (cost, scene) in ranked if cost <= limit], failure


def _interpreted(
    fresh: Callable[[frozenset[int]], Scene], interpret: Interpreter[T], tree: Tree
) -> tuple[T, Scene]:
    revisited: frozenset[int] = frozenset()
    while True:
        try:
            return interpret(scene := fresh(revisited), tree), scene
        except Revisit as revisit:
            if revisit.at in revisited:
                raise Unreadable from None
            revisited |= {revisit.at}


def _obstacle(tokens: list[Token]) -> Stop | None:
    if not tokens:
        return Stop("", "it has no words")
    if len(tokens) > LONGEST_SENTENCE:
        return Stop(tokens[LONGEST_SENTENCE].text, f"it has more than {LONGEST_SENTENCE} words")
    for token in tokens:
        if len(read_dates(token.text)) > 1 and not token.quoted:
            return Stop(token.text, "that could be either of two dates; write it like 2026-04-03")
    return None


def _stop(tokens: list[Token], reached: int, failure: Unreadable | None) -> Stop:
    if failure:
        at = len(tokens) if failure.at is None else failure.at
        return Stop(tokens[min(at, len(tokens) - 1)].text, str(failure))
    unread = (token for token in tokens[: reached + 1] if grammar().has("UNREAD", token.word))
    return Stop(next(unread, tokens[min(reached, len(tokens) - 1)]).text)
