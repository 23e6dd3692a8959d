"""Finds the artifacts that bear on a question: by meaning, by words, and through its names."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import chain, islice
from typing import TYPE_CHECKING

from artifact_bank.artifacts import Artifact, ArtifactKind, Notation
from artifact_bank.bank import Bank
from artifact_bank.form import Fact
from reasoner import models
from reasoner.english.describing import reading_of, text_of
from reasoner.english.mentions import content_words, mentions
from reasoner.english.sentence import is_closed
from reasoner.logic.knowledge import Knowledge
from reasoner.progress import shown

if TYPE_CHECKING:
    from artifact_bank.index import VectorIndex

_NEAREST = 8
_BY_WORDS = 4
_EDGES_A_THING = 24
_THINGS = 6


@dataclass(frozen=True)
class Passage:
    artifact: Artifact
    text: str
    score: float


class Retriever:
    def __init__(self, bank: Bank) -> None:
        self._bank = bank
        self._index: VectorIndex | None = None

    def retrieve(self, query: str, knowledge: Knowledge, encoder: str) -> list[Passage]:
        """Candidates with their cosines to the query, nearest first."""
        bank, encode = knowledge.bank, models.encoder(encoder).encode
        [vector] = encode([query])
        nearest = dict(self._index_for(encoder).search(bank, vector, _NEAREST + len(bank.without)))
        stored = filter(
            None, map(bank.get, [*nearest, *bank.matching(content_words(query), None, _BY_WORDS)])
        )
        found = {
            artifact.id: artifact
            for artifact in chain(stored, bank.assumed, _edges(query, knowledge))
            if artifact.id not in bank.without and artifact.kind is not ArtifactKind.CORRECTION
        }
        texts = {id: _passage(artifact, knowledge) for id, artifact in found.items()}
        as_stored = [id for id in found if id not in nearest and texts[id] == found[id].text]
        nearest |= self._index_for(encoder).cosines(bank, vector, as_stored)
        if unscored := [id for id in found if id not in nearest]:
            nearest |= zip(
                unscored, map(float, encode([texts[id] for id in unscored]) @ vector), strict=True
            )
        passages = (Passage(found[id], texts[id], nearest[id]) for id in found)
        return sorted(passages, key=lambda passage: (-round(passage.score, 4), passage.artifact.id))

    def save(self) -> None:
        """Stores the vectors that retrieval had to compute. Call it outside any transaction."""
        if self._index:
            self._index.save(self._bank)

    def _index_for(self, encoder: str) -> VectorIndex:
        if self._index is None or self._index.encoder != encoder:
            from artifact_bank.index import VectorIndex

            self._index = VectorIndex(
                encoder, models.encoder(encoder).encode, lambda ids: shown(ids, "Indexing")
            )
        return self._index


def _passage(artifact: Artifact, knowledge: Knowledge) -> str:
    is_formal = artifact.notation is Notation.CLINGO
    return (is_formal and reading_of(artifact, knowledge.things)) or text_of(
        artifact, knowledge.things
    )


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
