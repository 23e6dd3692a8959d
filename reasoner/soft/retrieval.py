"""Finds the artifacts that bear on a question: by meaning, by words, and through its names."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache
from itertools import chain, islice
from typing import TYPE_CHECKING

from artifact_bank.artifacts import Artifact
from artifact_bank.bank import Bank
from artifact_bank.form import Fact
from reasoner import models
from reasoner.english.mentions import content_words, mentions, shared_words
from reasoner.english.sentence import is_closed
from reasoner.logic.knowledge import Knowledge
from reasoner.progress import shown
from reasoner.soft.passages import Passage

if TYPE_CHECKING:
    from artifact_bank.index import VectorIndex

_NEAREST = 12
_BY_WORDS = 8
_EDGES_A_THING = 24
_THINGS = 6
_CHOICES_WEIGHED = 8
# A word in one artifact adds about this much to a cosine, and a word in `_COMMON` adds nothing.
_RARE_WORD, _COMMON = 0.06, 400


class Retriever:
    def __init__(self, bank: Bank) -> None:
        self._bank = bank
        self._index: VectorIndex | None = None

    def retrieve(
        self, question: str, knowledge: Knowledge, encoder: str, choices: Sequence[str] = ()
    ) -> list[Passage]:
        """The best first: near to the question with all its choices, and with any one of them."""
        bank, encode, index = knowledge.bank, models.encoder(encoder).encode, self._for(encoder)
        whole = " ".join((question, *choices))
        queries = [f"{question} {choice}" for choice in choices[:_CHOICES_WEIGHED]] or [whole]
        vector, *vectors = encode([whole, *queries]) if choices else [*encode([whole])] * 2
        nearest = [id for id, _ in index.search(bank, vector, _NEAREST + len(bank.without))]
        searched = content_words(whole) if whole.isascii() else whole.split()
        ids = dict.fromkeys([*nearest, *bank.matching(searched, None, _BY_WORDS)])
        found = chain(filter(None, map(bank.get, ids)), bank.assumed, _edges(whole, knowledge))
        passages = {
            artifact.id: _as_taught(artifact, knowledge)
            for artifact in found
            if artifact.id not in bank.without and artifact.is_told
        }
        stored = [id for id, p in passages.items() if id > 0 and p.text == p.artifact.text]
        worded = [id for id in passages if id not in stored]
        fresh = encode([passages[id].text for id in worded]) if worded else ()
        overall, *each = (
            index.cosines(bank, query, stored)
            | {id: float(own @ query) for id, own in zip(worded, fresh, strict=True)}
            for query in (vector, *vectors)
        )
        scored = [
            Passage(p.artifact, p.text, (overall[id] + max(cosines[id] for cosines in each)) / 2)
            for id, p in passages.items()
        ]
        return _by_meaning_and_words(scored, queries, knowledge)

    def hop(
        self, question: str, first: Passage, knowledge: Knowledge, encoder: str
    ) -> list[Passage]:
        """What joins a word that the first passage brought in to what it left of the question."""
        asked = content_words(question)
        left = [word for word in asked if word not in shared_words(first.text, asked)]
        own = content_words(first.text)
        bridges = [word for word in own if word not in shared_words(question, own)]
        if not left or not bridges:
            return []
        return [
            passage
            for passage in self.retrieve(" ".join([*bridges, *left]), knowledge, encoder)
            if passage.artifact.id != first.artifact.id
            and shared_words(passage.text, bridges)
            and 2 * len(shared_words(passage.text, left)) >= len(set(left))
        ]

    def save(self) -> None:
        """Stores the vectors that retrieval had to compute. Call it outside any transaction."""
        if self._index:
            self._index.save(self._bank)

    def _for(self, encoder: str) -> VectorIndex:
        if self._index is None or self._index.encoder != encoder:
            from artifact_bank.index import VectorIndex

            self._index = VectorIndex(
                encoder, models.encoder(encoder).encode, lambda ids: shown(ids, "Indexing")
            )
        return self._index


def _as_taught(artifact: Artifact, knowledge: Knowledge) -> Passage:
    """A model reads a whole sentence better than its parts, if none of them may have lost force."""
    parts = knowledge.bank.parts(artifact) if artifact.part_of and artifact.id > 0 else []
    atoms = (part.reading.atom for part in parts if isinstance(part.reading, Fact))
    is_rivalled = any(any(knowledge.rivalry(a.relation, len(a.args), a.negated)) for a in atoms)
    if parts and not is_rivalled and knowledge.bank.without.isdisjoint(part.id for part in parts):
        return Passage(artifact, artifact.part_of)
    return Passage.of(artifact, knowledge.things)


def _by_meaning_and_words(
    passages: list[Passage], queries: Sequence[str], knowledge: Knowledge
) -> list[Passage]:
    wordings = [content_words(query) for query in queries]

    @cache
    def worth(word: str) -> float:
        frequency = max(1, knowledge.bank.frequency(word, _COMMON))
        return _RARE_WORD * (1 - math.log(frequency, _COMMON))

    def rank(passage: Passage) -> tuple[float, int]:
        bonus = max(math.fsum(map(worth, shared_words(passage.text, said))) for said in wordings)
        return -round(passage.score + bonus, 4), passage.artifact.id

    return sorted(passages, key=rank)


def _edges(query: str, knowledge: Knowledge) -> list[Artifact]:
    """The facts about the things that the query names, then those about their values."""
    named = [
        m for m in mentions(query, knowledge) if not all(map(is_closed, m.text.lower().split()))
    ]
    longest = [
        m
        for m in named
        if not any(o is not m and o.start <= m.start and m.end <= o.end for o in named)
    ]
    things = [thing for mention in longest for thing in mention.things][:_THINGS]
    found = [artifact for thing in things for artifact in _around(thing, knowledge)]
    values = (
        term for a in found if isinstance(a.reading, Fact) for term in a.reading.atom.args[1:]
    )
    further = islice(
        dict.fromkeys(v for v in values if isinstance(v, str) and v not in things), _THINGS
    )
    return found + [
        a for thing in further for a in knowledge.bank.facts(None, [thing], limit=_THINGS)
    ]


def _around(thing: str, knowledge: Knowledge) -> list[Artifact]:
    spellings = knowledge.things.spellings(thing)
    ends = (spellings, None), (None, spellings)
    return [
        artifact
        for end in ends
        for artifact in knowledge.bank.facts(None, *end, limit=_EDGES_A_THING)
    ]
