"""Reads lessons and questions: parses each sentence, and keeps the cheapest sound readings."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import islice
from typing import Generic, TypeVar

from artifact_bank.form import Declaration, Link, Query, Reading, Rule
from reasoner.english import meaning  # noqa: F401
from reasoner.english.canonical import canonical
from reasoner.english.chart import Chart, Tree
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

LONGEST_SENTENCE = 120
_MOST_TREES = 400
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
        self._today = today
        self._earlier: list[Referent] = []

    def lesson(self, sentence: str) -> Parsed[tuple[Reading, ...]]:
        if sentence.rstrip().endswith("?"):
            return Parsed(stop=Stop("?", "it is a question"))
        return self._read(sentence, "lesson", self._stated, _CLOSE)

    def question(self, sentence: str) -> Parsed[tuple[Query, ...] | Connection]:
        return self._read(sentence, "question", self._asked, _CLOSE * 2)

    def new_paragraph(self) -> None:
        self._earlier = []

    def _stated(self, scene: Scene, tree: Tree) -> tuple[Reading, ...]:
        readings: list[Reading] = []
        for said in declared(scene, tree, self._relation) or [scene.sentence(tree)]:
            is_reading = isinstance(said, Rule | Link | Declaration)
            readings += [said] if is_reading else asserted(said, self._today)  # type: ignore[arg-type, list-item]
        return tuple(dict.fromkeys(map(canonical, readings)))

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

    def _read(
        self, sentence: str, start: str, interpret: Callable[[Scene, Tree], T], margin: float
    ) -> Parsed[T]:
        tokens = (whole := Sentence(sentence)).tokens
        if stop := _obstacle(tokens):
            self._earlier = []
            return Parsed(stop=stop)
        chart = self._chart(whole, start)
        found: dict[T, tuple[float, Scene]] = {}
        failure, limit = None, None
        for cost, tree in islice(chart.trees(), _MOST_TREES):
            limit = cost + _STRAINED if limit is None else limit
            if cost > limit:
                break
            try:
                reading, scene = self._interpret(tree, tokens, interpret)
            except Unreadable as unreadable:
                failure = failure or (unreadable if str(unreadable) else None)
                continue
            cost += scene.strain
            limit = min(limit, cost + margin) if found else cost + margin
            if reading not in found or cost < found[reading][0]:
                found[reading] = cost, scene
        best = sorted(
            (r for r in found if limit is None or found[r][0] <= limit), key=lambda r: found[r][0]
        )
        self._earlier = found[best[0]][1].referents.remembered() if best else []
        return Parsed(best, None if best else _stop(tokens, chart.reached, failure))

    def _interpret(
        self, tree: Tree, tokens: list[Token], interpret: Callable[[Scene, Tree], T]
    ) -> tuple[T, Scene]:
        revisited: frozenset[int] = frozenset()
        while True:
            earlier = [Referent(**vars(referent)) for referent in self._earlier]
            scene = Scene(
                self.knowledge,
                Referents(self._speaker, earlier, revisited),
                [t.word for t in tokens],
                self._today,
            )
            try:
                return interpret(scene, tree), scene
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
