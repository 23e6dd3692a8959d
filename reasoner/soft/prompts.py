"""All that the language model is asked."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from string import ascii_uppercase

from artifact_bank.terms import fold
from reasoner.english.mentions import asks_yes_or_no
from reasoner.english.statements import clauses
from reasoner.english.tokens import sentences
from reasoner.logic.prover import NO, YES
from reasoner.models import LanguageModel
from reasoner.models.prompting import template

_UNANSWERABLE = "unanswerable"
_REMEMBERED = 1024
_MOST_LETTERED = 8
_LONGEST_EXPLANATION = 48
# Raw probabilities overstate a choice, and understate an answer that has several spellings.
_CHOICE_TEMPERATURE, _SPELLED_TEMPERATURE = 1.5, 3.0


@dataclass(frozen=True)
class Candidate:
    value: str
    likelihood: float


def candidates(
    model: LanguageModel, context: str, question: str, choices: Sequence[str] = ()
) -> list[Candidate]:
    """The model's answers, the likeliest first. It may have none to a question without choices."""
    asked = f"{context}\n\n{question}".strip()
    if choices:
        return _ranked(choices, _shares(model, asked, choices))
    if asks_yes_or_no(question):
        yes = credence(model, question, context)
        return _ranked((YES, NO), (yes, 1 - yes))
    answer, probability = model.write(
        template("reasoner.soft", "short_answer").format(context, question) if context else question
    )
    answer = answer.partition("\n")[0].rstrip(".")
    is_answer = fold(answer) not in ("", _UNANSWERABLE)
    return [Candidate(answer, probability ** (1 / _SPELLED_TEMPERATURE))] * is_answer


def pooled(*readings: Sequence[Candidate]) -> list[Candidate]:
    """The geometric mean of several readings of the same choices."""
    products = dict.fromkeys((candidate.value for candidate in readings[0]), 1.0)
    for candidate in chain(*readings):
        products[candidate.value] *= candidate.likelihood ** (1 / len(readings))
    return _ranked([*products], [*products.values()])


def credence(model: LanguageModel, claim: str, context: str = "") -> float:
    """How far the model believes a statement, or that a question's answer is yes."""
    for clause in clauses(claim)[:1]:
        # Small models overlook the "not" of a question, so they are asked the affirmative.
        affirmed = _yes(model, f"{context}\n\n{clause.asked()}".strip())
        return 1 - affirmed if clause.negated else affirmed
    asked = claim if claim.endswith("?") else f"Is it true that {claim.rstrip('.')}?"
    return _yes(model, f"{context}\n\n{asked}".strip())


def credences(model: LanguageModel, questions: Sequence[str]) -> list[float]:
    return [yes for yes, _ in model.choose_each(questions, (YES, NO))]


@lru_cache(maxsize=_REMEMBERED)
def follows(model: LanguageModel, context: str, claim: str) -> float:
    prompt = template("reasoner.soft", "follows").format(context, claim)
    return model.choose(prompt, ("Yes", "It's impossible to say", "No"))[0]


def ask_the_same(model: LanguageModel, first: str, second: str) -> float:
    return _yes(model, template("reasoner.soft", "same_question").format(first, second))


def reasons(model: LanguageModel, context: str, claim: str) -> list[str]:
    """Sentences from which the model thinks that the claim follows."""
    prompt = template("reasoner.soft", "reasons").format(context, claim).strip()
    said = sentences(model.write(prompt, _LONGEST_EXPLANATION)[0])
    return [text for _, text in said if text.endswith(".") and "answer" not in text.lower()]


@lru_cache(maxsize=_REMEMBERED)
def _yes(model: LanguageModel, prompt: str) -> float:
    return model.choose(prompt, (YES, NO))[0]


def _shares(model: LanguageModel, asked: str, choices: Sequence[str]) -> list[float]:
    """A letter takes one step to decode, and favours no choice for its first word."""
    if len(choices) <= _MOST_LETTERED:
        letters = ascii_uppercase[: len(choices)]
        listed = "\n".join(f"{n}) {choice}" for n, choice in zip(letters, choices, strict=True))
        shares = model.choose(f"{asked}\n{listed}\nAnswer with the letter.", list(letters))
        return [share ** (1 / _CHOICE_TEMPERATURE) for share in shares]
    listed = "\n".join(f"- {choice}" for choice in choices)
    shares = model.choose(f"{asked}\nOptions:\n{listed}", choices)
    return [share ** (1 / _SPELLED_TEMPERATURE) for share in shares]


def _ranked(values: Sequence[str], weights: Sequence[float]) -> list[Candidate]:
    found = (Candidate(v, w / sum(weights)) for v, w in zip(values, weights, strict=True))
    return sorted(found, key=lambda candidate: -candidate.likelihood)
