"""Proposes sets of passages that may imply an answer, by their words alone.

It holds back those that are known to fool a model.
"""

import re
from collections.abc import Sequence
from itertools import combinations

from reasoner.english.mentions import (
    asks_yes_or_no,
    content_words,
    covers,
    has_condition,
    has_denial,
    is_adjective,
    proper_words,
    shared_words,
)
from reasoner.english.statements import is_affirmed, subject_of
from reasoner.english.tokens import tokenize
from reasoner.logic.prover import NO, YES
from reasoner.soft.lookalikes import has_labels, names_all, swaps_label, swaps_modifier
from reasoner.soft.passages import Passage, context

_MOST_PREMISES = 3
_BEST_COVERS = 2
_DENIAL_REACH = 3
_UNASSERTED = re.compile(
    r"\b(?:whether|wonder\w*|wish\w*|hop(?:e[sd]?|ing|efully)|perhaps|maybe|if only"
    r"|(?:ask\w*|sure|know|idea) if|(?:would|\w+['\u2019]d) [\w ]{1,24} if)\b[^,;]*|[^,;.]*\?",
    re.IGNORECASE,
)

Premises = tuple[Passage, ...]


def proposals(question: str, value: str, passages: Sequence[Passage]) -> list[Premises]:
    """Those with most of the claim's words come first."""
    wanted = content_words(f"{question} {value}")
    sets = [
        premises
        for size in range(1, _MOST_PREMISES + 1)
        for premises in combinations(passages, size)
        if _is_chain(premises, wanted) and may_show(premises, question, value)
    ]

    def held(premises: Premises) -> int:
        return len(set().union(*(shared_words(passage.evidence, wanted) for passage in premises)))

    ranked = sorted(sets, key=lambda premises: (-held(premises), len(premises)))
    # A passage can say the same in other words, so the nearest one is tried in any case.
    alone = [premises for premises in sets if len(premises) == 1][:1]
    return list(dict.fromkeys([*ranked[:_BEST_COVERS], *alone]))


def may_answer(question: str, passages: Sequence[Passage]) -> bool:
    """A check without any model, so that none is run in vain."""
    if not asks_yes_or_no(question):
        return names_all(context(passages), question)
    return any(proposals(question, value, passages) for value in (YES, NO))


def may_show(premises: Premises, question: str, value: str) -> bool:
    """Models overlook a changed name or a wish, and take talk of another thing for a denial."""
    text, asked = context(premises), set(content_words(question))
    if not names_all(text, question) or not shared_words(text, [*asked, *content_words(value)]):
        return False
    if not has_labels(text, subject_of(question) or question * question.endswith("?")):
        return False
    if any(_only_entertains(passage.evidence, question) for passage in premises):
        return False
    if value not in (YES, NO) or not asks_yes_or_no(question):
        return covers(text, [word for word in content_words(value) if word[0].isdigit()])
    subject = subject_of(question)
    if swaps_label(text, subject):
        return False
    has_other_value = shared_words(text, content_words(subject)) and not covers(text, [*asked])
    is_denied = has_other_value or has_denial(text)
    return is_affirmed(question, value) or (is_denied and not swaps_modifier(text, subject))


def _only_entertains(text: str, question: str) -> bool:
    """Whether what it has on the question is a wish, a doubt or a question itself."""
    if _UNASSERTED.search(question.replace("?", "")) or not (frame := _UNASSERTED.search(text)):
        return False
    asked, outside = content_words(question), f"{text[: frame.start()]} {text[frame.end() :]}"
    return len(shared_words(frame.group(), asked)) > len(shared_words(outside, asked))


def _is_chain(premises: Premises, wanted: list[str]) -> bool:
    return len(premises) == 1 or all(
        _is_linked(passage, context(p for p in premises if p is not passage), wanted)
        for passage in premises
    )


def _is_linked(passage: Passage, others: str, wanted: list[str]) -> bool:
    """Premises work together through a word that they share, and that the claim does not have.

    One about somebody must name somebody in play, and a general one must have its conditions met.
    """
    own, known = passage.evidence, " ".join([others, *wanted])
    if not (bridges := shared_words(others, content_words(own)) - set(wanted)):
        return False
    if has_condition(own) and any(_denies(own, w) != _denies(others, w) for w in bridges):
        return False
    if names := proper_words(passage.text):
        return bool(shared_words(known, names))
    said = content_words(own)
    last = max((n for n, word in enumerate(said) if shared_words(word, wanted)), default=0)
    # What follows the claim's words is an aside, unless they may be a condition themselves.
    conditions = said if is_adjective(said[last]) else said[:last]
    return covers(known, [word for word in conditions if is_adjective(word)])


def _denies(text: str, word: str) -> bool:
    said = [token.word for token in tokenize(text)]
    places = (n for n, other in enumerate(said) if covers(other, [word]))
    return any(has_denial(" ".join(said[max(0, n - _DENIAL_REACH) : n])) for n in places)
