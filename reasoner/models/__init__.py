"""Encoders and language models. Each is loaded once a process, and only when it is needed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Protocol

from artifact_bank.errors import ReasonerError
from reasoner.settings import DEFAULT_ENCODER

if TYPE_CHECKING:
    from artifact_bank.index import Vectors


class ModelUnavailable(ReasonerError):
    pass


class Encoder(Protocol):
    def encode(self, texts: Sequence[str]) -> Vectors:
        """Unit vectors, one a row. A text's vector does not depend on its neighbours."""


class LanguageModel(Protocol):
    def choose(self, prompt: str, options: Sequence[str]) -> list[float]:
        """How likely each option is as the reply, among these options."""

    def write(self, prompt: str) -> tuple[str, float]:
        """A short reply, and the geometric mean of its tokens' probabilities."""


@cache
def encoder(name: str) -> Encoder:
    with _loading("encoder", name):
        if name == DEFAULT_ENCODER:
            from reasoner.models.onnx_encoder import OnnxEncoder

            return OnnxEncoder()
        from reasoner.models.torch_models import SentenceEncoder

        return SentenceEncoder(name)


@cache
def language_model(name: str) -> LanguageModel:
    with _loading("model", name):
        from reasoner.models.int8_model import Int8Model

        if model := Int8Model.load(name):
            return model
        from reasoner.models.torch_models import TransformersModel

        return TransformersModel(name)


@contextmanager
def _loading(setting: str, name: str) -> Iterator[None]:
    try:
        yield
    # The hub, its HTTP client and the model libraries share no narrower class of error.
    except Exception as error:
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise ModelUnavailable(
            f'The {setting} "{name}" cannot be loaded: {cause.rstrip(".")}. Check the name and the '
            f"connection, or choose another with `config {setting} NAME_OR_FOLDER`. "
            "Proofs work without it: ask with --via proof."
        ) from error


def word_vectors(name: str, words: Sequence[str]) -> Vectors:
    """Vectors of words and short phrases, which come up again and again and so are remembered."""
    import numpy as np

    return np.stack([_word_vector(name, word) for word in words])


@lru_cache(maxsize=20_000)
def _word_vector(name: str, word: str) -> Vectors:
    vector: Vectors = encoder(name).encode([word])[0]
    return vector
