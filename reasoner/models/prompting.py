"""Prompts: kept in text files, and cut to a model's context."""

from functools import cache
from importlib.resources import files


@cache
def template(package: str, name: str) -> str:
    return (files(package) / "templates" / f"{name}.txt").read_text(encoding="utf-8").strip()


def shortened(prompt: str, share: float) -> str:
    """Cuts out the middle, since the best passage comes first and the question last."""
    kept = int(len(prompt) * share)
    head = kept // 3
    return f"{prompt[:head]}\n{prompt[len(prompt) - (kept - head) :]}"
