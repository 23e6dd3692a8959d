"""The answer in a chat completion, apart from the model's thoughts."""

import json
import math
from dataclasses import dataclass
from itertools import accumulate
from statistics import fmean
from typing import Any

from reasoner.models.chat import without_thoughts


@dataclass(frozen=True)
class Token:
    text: str
    log_probability: float
    rivals: dict[str, float]
    """The log-probabilities of the likeliest tokens in its place, itself included."""


@dataclass(frozen=True)
class Completion:
    """`tokens` is empty when the server gives no probabilities."""

    text: str
    tokens: tuple[Token, ...]
    is_cut_by_thinking: bool

    @classmethod
    def parse(cls, body: bytes) -> "Completion | None":
        try:
            choice = json.loads(body)["choices"][0]
            message = choice["message"]
            content = message.get("content") or ""
            text = without_thoughts(content)
            tokens = [_token(each) for each in (choice.get("logprobs") or {}).get("content") or ()]
        except (ValueError, LookupError, TypeError, AttributeError):
            return None
        # Some servers keep the thoughts to themselves.
        thinks = (
            not text
            or "think>" in content
            or any(map(message.get, ("reasoning", "reasoning_content")))
        )
        return cls(
            text, _spelling(text, tokens), thinks and choice.get("finish_reason") == "length"
        )

    @property
    def probability(self) -> float:
        return math.exp(fmean([token.log_probability for token in self.tokens] or [0]))

    @property
    def first_tokens(self) -> dict[str, float]:
        words = (token for token in self.tokens if any(map(str.isalnum, token.text)))
        return next((token.rivals for token in words), {})


def _token(entry: Any) -> Token:
    rivals = {
        str(each["token"]): min(float(each["logprob"]), 0)
        for each in (*(entry.get("top_logprobs") or ()), entry)
    }
    return Token(text := str(entry["token"]), rivals[text], rivals)


def _spelling(text: str, tokens: list[Token]) -> tuple[Token, ...]:
    """The tokens of the text itself. Those of thoughts come before them."""
    whole = "".join(token.text for token in tokens)
    after_thoughts = len(whole) - len(whole.rpartition("</think>")[2])
    # A token can be a part of a letter, and then the tokens do not spell the text.
    start = max(whole.rfind(text), after_thoughts)
    ends = accumulate(len(token.text) for token in tokens)
    return tuple(token for token, end in zip(tokens, ends, strict=True) if end > start)
