"""Has a strong model restate what the grammar cannot read, and checks what it writes."""

from datetime import date

from artifact_bank.terms import composed
from reasoner import models
from reasoner.english.mentions import asks_yes_or_no
from reasoner.english.reader import LONGEST_SENTENCE, Reader
from reasoner.english.substance import difference
from reasoner.english.tokens import sentences, tokenize
from reasoner.logic.knowledge import Knowledge
from reasoner.models.prompting import template
from reasoner.models.sameness import ask_the_same, say_the_same
from reasoner.settings import Settings

_LABEL = "Plain English:"
_SPARE_TOKENS = 32
_TOKENS_A_WORD = 4
_UNREAD = "could not be read either"
_UNCONFIRMED = "may not mean the same"


class Unsound(Exception):
    """Completes the sentence "The model's restatement ..."."""


def restates(settings: Settings) -> bool:
    return settings.restate == "on" or (
        settings.restate == "auto" and models.is_strong(settings.model)
    )


def restated_lesson(text: str, reader: Reader, settings: Settings) -> str:
    """Sentences that the reader can read. Raises `Unsound` or `ModelUnavailable` otherwise."""
    model = models.language_model(settings.model)
    restated = _written(model, "restate_lesson", text)
    if not all(reader.lesson(sentence).readings for _, sentence in sentences(restated)):
        raise Unsound(_UNREAD)
    if changed := difference(text, restated):
        raise Unsound(changed)
    if not say_the_same(model, text, restated):
        raise Unsound(_UNCONFIRMED)
    return restated


def restated_question(text: str, knowledge: Knowledge, settings: Settings) -> str | None:
    """The same question in words that the grammar reads, if a strong model can find them."""
    if not restates(settings):
        return None
    try:
        model = models.language_model(settings.model)
        restated = _written(model, "restate_question", text)
        is_sound = (
            len(sentences(restated)) == 1
            # Who asks, and on which day, changes what a question means but not whether it parses.
            and Reader(knowledge, "someone", date.today()).question(restated).readings
            and asks_yes_or_no(restated) == asks_yes_or_no(text)
            and not difference(text, restated, asking=True)
            and ask_the_same(model, text, restated)
        )
    except (Unsound, models.ModelUnavailable):
        return None
    return restated if is_sound else None


def _written(model: models.LanguageModel, prompt: str, text: str) -> str:
    length = len(tokenize(text))
    if length > LONGEST_SENTENCE or not model.can_read(text):
        raise Unsound("was not asked for, since it could not read all of the text")
    reply, _ = model.write(
        template("reasoner.soft", prompt).format(text), _SPARE_TOKENS + _TOKENS_A_WORD * length
    )
    lines = (line.strip().removeprefix("- ") for line in reply.removeprefix(_LABEL).splitlines())
    restated = " ".join(_ended(" ".join(line.split())) for line in lines if line)
    if not (restated.isprintable() and sentences(restated)):
        raise Unsound(_UNREAD)
    return composed(restated)


def _ended(line: str) -> str:
    return line if line.endswith((".", "?", "!")) else f"{line}."
