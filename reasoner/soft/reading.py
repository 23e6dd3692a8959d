"""Has the model answer from passages, and checks that the passages support the answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from artifact_bank.terms import fold
from reasoner.english.mentions import (
    asks_yes_or_no,
    content_words,
    covers,
    proper_words,
    roots,
    roots_in,
)
from reasoner.models import LanguageModel
from reasoner.soft.retrieval import Passage

_UNANSWERABLE = "unanswerable"
_PASSAGE_CHARACTERS = 900

# Raw probabilities overstate a choice, and understate an answer that has several spellings.
_TEMPERATURE = 3.0
# Such a model also splits a true "no" about evenly with "unanswerable".
_MOST_UNANSWERABLE = 0.6


@dataclass(frozen=True)
class Reply:
    """`support` is empty when the passages do not bear the value out."""

    value: str | None
    confidence: float
    support: tuple[Passage, ...] = ()


def read(
    model: LanguageModel, question: str, choices: Sequence[str], passages: Sequence[Passage]
) -> Reply:
    context = "\n".join(passage.text[:_PASSAGE_CHARACTERS] for passage in passages)
    if choices:
        reply = _choose(model, context, question, choices, passages)
    elif asks_yes_or_no(question):
        reply = _decide(model, context, question, passages)
    else:
        reply = _extract(model, context, question, passages)
    # A note about a look-alike is no evidence.
    if covers(" ".join(passage.text for passage in reply.support), proper_words(question)):
        return reply
    return Reply(reply.value, reply.confidence)


def _choose(
    model: LanguageModel,
    context: str,
    question: str,
    choices: Sequence[str],
    passages: Sequence[Passage],
) -> Reply:
    listed = "\n".join(f"- {choice}" for choice in choices)
    shares = model.choose(f"{context}\n\n{question}\nOptions:\n{listed}".strip(), choices)
    softened = [share ** (1 / _TEMPERATURE) for share in shares]
    choice = choices[shares.index(max(shares))]
    return Reply(choice, max(softened) / sum(softened), _needed(passages, f"{question} {choice}"))


def _decide(
    model: LanguageModel, context: str, question: str, passages: Sequence[Passage]
) -> Reply:
    yes, no, unanswerable = model.choose(_prompt(context, question), ("yes", "no", _UNANSWERABLE))
    support = _needed(passages, question)
    spoken_of = covers(" ".join(passage.text for passage in support), content_words(question))
    supported = spoken_of or unanswerable < _MOST_UNANSWERABLE
    return Reply(
        "yes" if yes >= no else "no", max(yes, no) / max(yes + no, 1e-9), support * supported
    )


def _extract(
    model: LanguageModel, context: str, question: str, passages: Sequence[Passage]
) -> Reply:
    answer, probability = model.write(_prompt(context, question))
    answer = answer.rstrip(".")
    if fold(answer) in ("", _UNANSWERABLE):
        return Reply(None, 0.0)
    holders = [
        p
        for p in passages
        if fold(answer) in fold(p.text) and covers(p.text, content_words(answer))
    ]
    source = _needed(holders, question)[:1] or tuple(holders[:1])
    rest = _needed(passages, question, given=source) if source else ()
    return Reply(answer, probability ** (1 / _TEMPERATURE), source + rest)


def _prompt(context: str, question: str) -> str:
    if not context:
        return question
    return f'{context}\n\n{question} (If the question is unanswerable, say "{_UNANSWERABLE}")'


def _needed(
    passages: Sequence[Passage], text: str, given: Sequence[Passage] = ()
) -> tuple[Passage, ...]:
    """The fewest passages that between them hold the words of the text that any holds."""
    vocabularies = {p.artifact.id: roots_in(p.text) for p in (*passages, *given)}

    def uncovered(wanted: list[str], passage: Passage) -> list[str]:
        return [
            word for word in wanted if vocabularies[passage.artifact.id].isdisjoint(roots(word))
        ]

    wanted, chosen = content_words(text), []
    for passage in given:
        wanted = uncovered(wanted, passage)
    while passages:
        best = min(passages, key=lambda passage: len(uncovered(wanted, passage)))
        if (left := uncovered(wanted, best)) == wanted:
            break
        wanted = left
        chosen.append(best)
    return tuple(chosen)
