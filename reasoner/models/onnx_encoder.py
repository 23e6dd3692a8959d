"""The default encoder, in int8 on onnxruntime."""

import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from reasoner.cache import cached
from reasoner.models.hub import fetch
from reasoner.progress import shown

_EXPORT = "Xenova/all-MiniLM-L6-v2"
_FILES = ["tokenizer.json", "onnx/model_quantized.onnx"]
_LONGEST = 256
_MANY = 16


class OnnxEncoder:
    def __init__(self) -> None:
        folder = cached("all-MiniLM-L6-v2-int8", _download)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_LONGEST)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        model = str(folder / "model_quantized.onnx")
        self._session = onnxruntime.InferenceSession(
            model, options, providers=["CPUExecutionProvider"]
        )

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        # The int8 model scales each batch as a whole, so a batch would make vectors depend on
        # order.
        if len(texts) < _MANY:
            return np.stack([self._one(text) for text in texts])
        with ThreadPoolExecutor() as pool:
            jobs = [pool.submit(self._one, text) for text in texts]
            return np.stack([job.result() for job in shown(jobs, "Indexing")])

    def _one(self, text: str) -> NDArray[np.float32]:
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        vector: NDArray[np.float32] = self._session.run(None, inputs)[0][0].mean(axis=0)
        return vector / np.linalg.norm(vector)


def _download(folder: Path) -> None:
    source = fetch(_EXPORT, _FILES)
    folder.mkdir()
    for name in _FILES:
        shutil.copy(source / name, folder)
