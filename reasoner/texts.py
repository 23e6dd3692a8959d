"""Checks the text that people give."""

import re

from artifact_bank.errors import ReasonerError
from artifact_bank.terms import composed

LONGEST_LESSON = 100_000


def check_text(text: str, what: str, longest: int = LONGEST_LESSON) -> str:
    if not text.strip(".!? \t\r\n") or not text.strip():
        raise ReasonerError(f"The {what} is empty. Write it out in words.")
    if len(text) > longest:
        raise ReasonerError(
            f"The {what} is longer than {longest:,} characters. Shorten it or split it."
        )
    if found := re.search(r"[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff]", text):
        raise ReasonerError(f"The {what} holds {found.group()!a}, which is not text. Remove it.")
    return composed(text).strip()
