"""How likely each expert is to get one question right."""

from contextlib import suppress
from datetime import date

from artifact_bank.readings import Expert
from reasoner import models
from reasoner.english.mentions import content_words, shared_words
from reasoner.experts.records import Result, results, subjects
from reasoner.experts.staff import staff
from reasoner.logic.knowledge import Knowledge

# Before any ticket: with no topics; on nobody's topic; and what one's own or another's changes.
GENERAL, _UNCLAIMED, _OWN, _ANOTHERS = 0.9, 0.885, 0.055, 0.25
# One mistake should not write anyone off.
_PRIOR_WEIGHT = 12
# What a reply to a question with none of the same words counts for.
_UNLIKE = 0.25
_FAR, _NEAR = 0.15, 0.4


class Skills:
    def __init__(self, knowledge: Knowledge, _revision: int, encoder: str, today: date) -> None:
        self.experts = staff(knowledge.bank)
        self._encoder = encoder
        self._results = results(self.experts, knowledge.bank, today)

    def overall(self, name: str) -> float:
        """`name` is a fold, here and in what `on` gives."""
        return _updated(GENERAL, self._results[name], None)

    def on(self, text: str) -> dict[str, float]:
        """Topics give the prior, and replies to like questions move it most."""
        words, topical = subjects(text), [name for name, e in self.experts.items() if e.topics]
        fits = {name: self._fit(self.experts[name], text, len(topical) > 1) for name in topical}
        best = max(fits.values(), default=0.0)
        priors = dict.fromkeys(self.experts, GENERAL) | {
            name: _UNCLAIMED + _OWN * fit - _ANOTHERS * (best - fit) for name, fit in fits.items()
        }
        return {name: _updated(p, self._results[name], words) for name, p in priors.items()}

    def _fit(self, expert: Expert, text: str, has_rivals: bool) -> float:
        if shared_words(text, content_words(" ".join(expert.topics))):
            return 1.0
        with suppress(models.ModelUnavailable):
            if has_rivals:
                asked, *topics = models.word_vectors(self._encoder, [text, *expert.topics])
                cosine = max(float(asked @ topic) for topic in topics)
                return min(max((cosine - _FAR) / (_NEAR - _FAR), 0.0), 0.95)
        return 0.0


def _updated(prior: float, record: list[Result], words: frozenset[str] | None) -> float:
    hits, count = prior * _PRIOR_WEIGHT, float(_PRIOR_WEIGHT)
    for result in record:
        shared = (
            len(words & result.words) / max(min(len(words), len(result.words)), 1)
            if words is not None
            else 1
        )
        weight = result.weight * (_UNLIKE + (1 - _UNLIKE) * shared)
        hits, count = hits + weight * result.right, count + weight
    return hits / count
