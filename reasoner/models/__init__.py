"""Encoders and language models. Each is loaded once a process, and only when it is needed."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from threading import Lock
from typing import TYPE_CHECKING, Protocol

from artifact_bank.errors import ReasonerError
from reasoner.settings import DEFAULT_ENCODER, DEFAULT_MODEL

if TYPE_CHECKING:
    from artifact_bank.index import Vectors
    from reasoner.models.environment import Endpoint
    from reasoner.models.onnx_judge import Judge

ENDPOINT_VARIABLE = "REASONER_ENDPOINT"
JUDGE = "cross-encoder/nli-deberta-v3-small"

_LOADING_MODEL, _LOADING_JUDGE = Lock(), Lock()


class ModelUnavailable(ReasonerError):
    pass


class Encoder(Protocol):
    def encode(self, texts: Sequence[str]) -> Vectors:
        """Unit vectors, one a row. A text's vector does not depend on its neighbours."""


class LanguageModel(Hashable, Protocol):
    """`choose` and `write` raise `ModelUnavailable` when the model fails after it has loaded."""

    @property
    def is_strong(self) -> bool:
        """Whether it can be trusted with more than reading, such as restating a sentence."""

    def choose(self, prompt: str, options: Sequence[str]) -> list[float]:
        """How likely each option is as the reply, among these options.

        The prompt is complete. It may list the options under "Options:", each after a dash.
        """

    def choose_each(self, prompts: Sequence[str], options: Sequence[str]) -> list[list[float]]:
        """`choose` for many prompts, with options that are single words."""

    def write(self, prompt: str, longest: int = 32) -> tuple[str, float]:
        """A reply of at most `longest` tokens, and the geometric mean of their probabilities."""

    def can_read(self, text: str) -> bool:
        """False when the tokenizer would lose some of the text's letters."""


@cache
def encoder(name: str) -> Encoder:
    with _loading("encoder", name):
        if name == DEFAULT_ENCODER:
            from reasoner.models.onnx_encoder import OnnxEncoder

            return OnnxEncoder()
        from reasoner.models.sentence_encoder import SentenceEncoder

        return SentenceEncoder(name)


def language_model(name: str) -> LanguageModel:
    """The model of that name at the environment's endpoint or, without one, on this machine."""
    if not _has_endpoint():
        with _LOADING_MODEL:
            return _local_model(name)
    from reasoner.models.environment import Endpoint

    return _endpoint_model(name, Endpoint.from_environment())


def is_strong(name: str) -> bool:
    """What `language_model(name).is_strong` would be, without loading or downloading it."""
    if _has_endpoint():
        return True
    if name == DEFAULT_MODEL:
        return False
    from reasoner.models.hub import on_disk
    from reasoner.models.strength import is_large_chat_model

    try:
        with _loading("model", name):
            return (folder := on_disk(name)) is not None and is_large_chat_model(folder)
    except ModelUnavailable:
        return False


def _has_endpoint() -> bool:
    return bool(os.environ.get(ENDPOINT_VARIABLE, "").strip())


@cache
def _endpoint_model(name: str, endpoint: Endpoint) -> LanguageModel:
    from reasoner.models.endpoint_model import EndpointModel

    return EndpointModel(name, endpoint)


@cache
def _local_model(name: str) -> LanguageModel:
    with _loading("model", name):
        from reasoner.models.devices import accelerator

        if accelerator() is None:
            from reasoner.models.int8_model import Int8Model

            if model := Int8Model.load(name):
                return model
        from reasoner.models.transformers_model import TransformersModel

        return TransformersModel(name)


def cause_of(error: BaseException) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")


def judge() -> Judge:
    with _LOADING_JUDGE:
        return _judge()


@cache
def _judge() -> Judge:
    with _loading("entailment model", JUDGE):
        from reasoner.models.onnx_judge import Judge

        return Judge(JUDGE)


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Loads a language model and the judge side by side, while the block gets on with its work."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(2) as pool:
        pool.submit(language_model, name)
        pool.submit(judge)
        yield


@contextmanager
def _loading(setting: str, name: str) -> Iterator[None]:
    try:
        yield
    # The hub, its HTTP client and the model libraries share no narrower class of error.
    except Exception as error:
        raise ModelUnavailable(
            f'The {setting} "{name}" cannot be loaded: {cause_of(error)}. Check the name and the '
            f"connection, or choose another with `config {setting} NAME_OR_FOLDER`. "
            "Proofs work without it: ask with --via proof."
        ) from error


def word_vectors(name: str, words: Sequence[str]) -> Vectors:
    """Vectors of words and short phrases, which come up again and again and so are remembered."""
    import numpy as np

    return np.stack([_word_vector(name, word) for word in words])


@lru_cache(maxsize=20_000)
def _word_vector(name: str, word: str) -> Vectors:
    vector: Vectors = _word_encoder(name).encode([word])[0]
    return vector


@cache
def _word_encoder(name: str) -> Encoder:
    """The graph reader's weights and thresholds are fitted to the published model's cosines."""
    if name != DEFAULT_ENCODER:
        return encoder(name)
    with _loading("encoder", name):
        from reasoner.models.onnx_encoder import OnnxEncoder

        return OnnxEncoder(as_published=True)
