"""Full-text search of written artifacts, which reads a bounded number of them.

FTS5's own ranking counts and scores every artifact that holds any of the words, so it is not used.
"""

import heapq
import json
import math
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, combinations

from artifact_bank.artifacts import ArtifactKind
from artifact_bank.database import IN_LIST
from artifact_bank.spelling import of_kind, phrases, pieces

_COMMON = 1000
"""Words are counted no further, so those with this many uses weigh the same."""
_SCORED = 500
"""The rarest words are followed to every artifact, up to this many in all."""
_MOST_WORDS = 32
_COMBINED = 3
_SPARE = 16


class FullText:
    """Searches the artifacts of one kind, or of any."""

    def __init__(self, connection: sqlite3.Connection, kind: str | None = None) -> None:
        self._sql = connection
        self._kind = kind and ArtifactKind(kind)

    def having(self, words: Iterable[str], limit: int) -> list[int]:
        wanted = [phrase for word in words for phrase in phrases(word)]
        return self._newest(self._all(wanted), limit) if wanted else []

    def frequency(self, word: str, cap: int) -> int:
        return self._count(self._all(wanted), cap) if (wanted := phrases(word)) else 0

    def matching(self, words: Iterable[str], limit: int) -> list[int]:
        """Ranks by the summed rarity of the words held, then the shorter, then the newer."""
        wanted = {piece for word in words for piece in pieces(word)}
        uses = {word: n for word in wanted if (n := self._count(self._all([word]), _COMMON))}
        ordered = sorted(uses, key=lambda word: (uses[word], word))[:_MOST_WORDS]
        # Whole numbers, so that equal sets of words tie in whatever order they are added.
        weights = {word: round(1000 * math.log(1 + 2 * _COMMON / uses[word])) for word in ordered}
        cut = sum(total <= _SCORED for total in accumulate(uses[word] for word in ordered))
        scores = self._scores(ordered[:cut], ordered[cut:], weights)
        for weight, group in sorted(_groups(ordered[cut:], weights), reverse=True):
            if sum(score > weight for score in scores.values()) >= limit:
                break
            scores = dict.fromkeys(self._newest(self._all(group), limit + _SPARE), weight) | scores
        return self._best(scores, limit)

    def _scores(
        self, rare: Sequence[str], common: Sequence[str], weights: Mapping[str, int]
    ) -> dict[int, int]:
        """The full score of each artifact that holds a rare word."""
        scores: dict[int, int] = defaultdict(int)
        any_rare = " OR ".join(self._all([word]) for word in rare)
        for word in [*rare, *common] if rare else []:
            query = self._all([word]) if word in rare else f"({any_rare}) AND {self._all([word])}"
            for id in self._newest(query, _SCORED):
                scores[id] += weights[word]
        return scores

    def _best(self, scores: Mapping[int, int], limit: int) -> list[int]:
        leading = heapq.nlargest(limit + _SPARE, zip(scores.values(), scores, strict=True))
        sql = f"SELECT id, length(text) FROM artifacts WHERE id {IN_LIST}"
        lengths = dict(self._sql.execute(sql, (json.dumps([id for _, id in leading]),)))
        return sorted(lengths, key=lambda id: (-scores[id], lengths[id], -id))[:limit]

    def _all(self, wanted: Iterable[str]) -> str:
        spelled = (of_kind(phrase, self._kind) if self._kind else phrase for phrase in wanted)
        return " AND ".join(f'"{phrase}"' for phrase in spelled)

    def _newest(self, query: str, limit: int) -> list[int]:
        sql = "SELECT rowid FROM words WHERE words MATCH ? ORDER BY rowid DESC LIMIT ?"
        return [id for (id,) in self._sql.execute(sql, (query, limit))]

    def _count(self, query: str, cap: int) -> int:
        sql = "SELECT count(*) FROM (SELECT 1 FROM words WHERE words MATCH ? LIMIT ?)"
        return int(self._sql.execute(sql, (query, cap)).fetchone()[0])


def _groups(
    common: Sequence[str], weights: Mapping[str, int]
) -> Iterator[tuple[int, tuple[str, ...]]]:
    """The sets of common words to look for: all, each alone, and any of the rarest few."""
    few = (group for n in range(2, _COMBINED + 1) for group in combinations(common[:_COMBINED], n))
    groups = {tuple(common), *zip(common), *few} - {()}
    return ((sum(weights[word] for word in group), group) for group in groups)
