"""The default encoder, in int8 on onnxruntime."""

import os
import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from reasoner.cache import cached
from reasoner.models.hub import fetch

_EXPORT = "Xenova/all-MiniLM-L6-v2"
_TOKENIZER, _MODEL = "tokenizer.json", "onnx/model_quantized.onnx"
_PUBLISHED, _BY_TOKEN = "published.onnx", "by_token.onnx"
_LONGEST = 256
_TOKENS_A_BATCH = 256
_MANY = 16


class OnnxEncoder:
    def __init__(self, *, as_published: bool = False) -> None:
        """As published, the model scales a batch as a whole, so give it one text at a time."""
        folder = cached("all-MiniLM-L6-v2-int8-both", _download)
        self._tokenizer = Tokenizer.from_file(str(folder / _TOKENIZER))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_LONGEST)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            str(folder / (_PUBLISHED if as_published else _BY_TOKEN)),
            options,
            providers=["CPUExecutionProvider"],
        )

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        tokens = [self._tokenizer.encode(text).ids for text in texts]
        batches = list(_batches(tokens))
        inputs = ([tokens[place] for place in batch] for batch in batches)
        if len(texts) < _MANY:
            parts = list(map(self._run, inputs))
        else:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                parts = list(pool.map(self._run, inputs))
        return np.concatenate(parts)[np.argsort(np.concatenate(batches))]

    def _run(self, batch: list[list[int]]) -> NDArray[np.float32]:
        ids = np.array(batch, dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        vectors: NDArray[np.float32] = self._session.run(None, inputs)[0].mean(axis=1)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors


def _batches(tokens: list[list[int]]) -> Iterator[list[int]]:
    """The places of texts of one length, since padding would change the order of the sums."""
    by_length = defaultdict(list)
    for place, ids in enumerate(tokens):
        by_length[len(ids)].append(place)
    for length, places in sorted(by_length.items(), reverse=True):
        size = max(1, _TOKENS_A_BATCH // length)
        yield from (places[start : start + size] for start in range(0, len(places), size))


def _download(folder: Path) -> None:
    from reasoner.models.token_scales import rewrite

    source = fetch(_EXPORT, [_TOKENIZER, _MODEL])
    folder.mkdir()
    shutil.copy(source / _TOKENIZER, folder)
    shutil.copy(source / _MODEL, folder / _PUBLISHED)
    rewrite(source / _MODEL, folder / _BY_TOKEN)
