"""Finds the fewest passages that imply an answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from reasoner import models
from reasoner.english.mentions import (
    asks_yes_or_no,
    content_words,
    covers,
    proper_words,
    shared_words,
)
from reasoner.english.statements import clauses, is_affirmed, statement, subject_of
from reasoner.models import LanguageModel
from reasoner.outcomes import Step
from reasoner.soft import prompts
from reasoner.soft.lookalikes import swaps_modifier
from reasoner.soft.passages import Passage, context, read_from
from reasoner.soft.proposals import Premises, may_show, proposals

ENTAILED = 0.5

# What the language model must give a step: by whether the judge agrees, and whether it goes from a
# kind to a member, which is common sense that models are shy of calling a conclusion.
_NEEDED = {
    (True, True): 0.15,
    (True, False): ENTAILED,
    (False, True): 0.45,
    (False, False): 0.7,
}
# When nothing but the subject is shared, since models go from "strong" to "brave" with ease.
_IN_OTHER_WORDS = 0.93
_PARTICULAR = re.compile(r"(the|this|that|these|those|our|my|we|i)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Support:
    claim: str
    passages: Premises
    strength: float

    def step(self) -> Step:
        return read_from(self.claim, self.passages, self.strength)


def support(
    question: str,
    value: str,
    passages: Sequence[Passage],
    model: LanguageModel | None = None,
    *,
    was_chosen: bool = False,
) -> Support | None:
    """The judge alone is believed only where the passages have the claim's own words.

    It takes "bought" for "kept", and has no common sense, so any longer step needs the `model`.
    For a value that `was_chosen` with confidence, the model has as good as had its say.
    """
    claim, proposed = statement(question, value), proposals(question, value, passages)
    if model is None and not was_chosen:
        proposed = [premises for premises in proposed if is_literal(claim, premises)]
    if not proposed:
        return None
    judged = (_judged(claim, premises) for premises in proposed)
    found = next((_trimmed(s, question, value) for s in judged if s.strength >= ENTAILED), None)
    premises = found.passages if found else proposed[0]
    is_general = is_of_kinds(question, premises)
    if found and is_literal(claim, premises):
        return found
    if found and was_chosen and is_general:
        return found if _is_close(claim, premises, model) else None
    if model is None or (was_chosen and is_general and not is_literal(question, premises)):
        return None
    is_swapped = not found and swaps_modifier(context(premises), subject_of(question) or question)
    is_reworded = not _has_predicate(question, premises)
    if is_swapped or (is_reworded and (not found or _is_believed_anyway(question, claim))):
        return None
    # A statement loses the "what time" or "how long" that the answer has to fit.
    is_open = question.endswith("?") and not asks_yes_or_no(question)
    follows = prompts.follows(
        model, context(premises), f"{question} {value}." if is_open else claim
    )
    is_common_sense = is_general and (bool(found) or is_affirmed(question, value))
    if follows < (_IN_OTHER_WORDS if is_reworded else _NEEDED[bool(found), is_common_sense]):
        return None
    strength = 0.7 * found.strength + 0.3 * follows if found else (1 + follows) / 2
    return Support(claim, premises, strength)


def is_literal(claim: str, premises: Premises) -> bool:
    return covers(context(premises), content_words(claim))


def is_of_kinds(question: str, premises: Premises) -> bool:
    """Whether they speak of kinds, of which the model may know the members."""
    texts = (passage.text for passage in premises)
    return not proper_words(question) and any(
        not proper_words(text) and not _PARTICULAR.match(text) for text in texts
    )


def _is_close(claim: str, premises: Premises, model: LanguageModel | None) -> bool:
    """The judge takes a plausible claim as implied by almost any passage on its subject."""
    said, text = set(content_words(claim)), context(premises)
    if 3 * len(shared_words(text, said)) > len(said):
        return True
    return model is not None and prompts.follows(model, text, claim) >= ENTAILED


def _has_predicate(question: str, premises: Premises) -> bool:
    said = (content_words(clause.rest) for clause in clauses(question)[: asks_yes_or_no(question)])
    return all(shared_words(context(premises), words) for words in said)


def _is_believed_anyway(question: str, claim: str) -> bool:
    """Whether a mere mention of the subject is enough for the judge."""
    return models.judge().stance(f"I saw {subject_of(question)}.", claim).entails >= ENTAILED


def _judged(claim: str, premises: Premises) -> Support:
    return Support(claim, premises, models.judge().stance(context(premises), claim).entails)


def _trimmed(found: Support, question: str, value: str) -> Support:
    said = list(shared_words(context(found.passages), content_words(found.claim)))
    for fewer in combinations(found.passages, len(found.passages) - 1):
        is_fit = fewer and covers(context(fewer), said) and may_show(fewer, question, value)
        if is_fit and (smaller := _judged(found.claim, fewer)).strength >= ENTAILED:
            return _trimmed(smaller, question, value)
    return found
