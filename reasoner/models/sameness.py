"""Has a model confirm, in both directions, that two texts mean the same."""

from reasoner.models import LanguageModel
from reasoner.models.prompting import template

_SURELY = 0.95


def say_the_same(model: LanguageModel, first: str, second: str) -> bool:
    return _both_ways(model, "entails", first, second)


def ask_the_same(model: LanguageModel, first: str, second: str) -> bool:
    return _both_ways(model, "asks_the_same", first, second)


def _both_ways(model: LanguageModel, name: str, first: str, second: str) -> bool:
    prompt = template("reasoner.models", name)
    return all(
        model.choose(prompt.format(*pair), ["yes", "no"])[0] >= _SURELY
        for pair in ((first, second), (second, first))
    )
