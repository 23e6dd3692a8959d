"""The entailment model, in int8 on onnxruntime, converted once through torch."""

import json
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from reasoner.cache import cached
from reasoner.models.hub import convert, fetch, quiet_transformers

_LONGEST = 384


class Stance(NamedTuple):
    """How likely it is that a text implies a claim, and that it speaks against it."""

    entails: float
    contradicts: float


class Judge:
    """A classifier: unlike a language model, it cannot be told what to say by the text it reads."""

    def __init__(self, name: str) -> None:
        folder = cached(
            f"{name.rpartition('/')[2]}-int8", lambda to: convert(__name__, name, fetch(name), to)
        )
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        # Idle threads that spin would slow the language model, which runs next.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        with ThreadPoolExecutor(1) as pool:
            loading = pool.submit(Tokenizer.from_file, str(folder / "tokenizer.json"))
            self._session = onnxruntime.InferenceSession(
                str(folder / "model.onnx"), options, providers=["CPUExecutionProvider"]
            )
        self._tokenizer = loading.result()
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_LONGEST)
        labels = json.loads((folder / "config.json").read_bytes())["label2id"]
        self._labels = [labels["entailment"], labels["contradiction"]]
        self.stance = lru_cache(maxsize=4096)(self._stance)

    def _stance(self, text: str, claim: str) -> Stance:
        ids = np.array([self._tokenizer.encode(text, claim).ids], dtype=np.int64)
        logits = self._session.run(None, {"input_ids": ids})[0][0]
        weights = np.exp(logits - logits.max())
        return Stance(*map(float, (weights / weights.sum())[self._labels]))


def _convert(source: Path, folder: Path) -> None:
    import torch
    from onnxruntime.quantization import quantize_dynamic
    from transformers import AutoModelForSequenceClassification

    quiet_transformers()
    folder.mkdir()
    traced, folded, small = (folder.with_suffix(f".{n}.onnx") for n in range(3))
    torch.onnx.export(
        AutoModelForSequenceClassification.from_pretrained(source, use_safetensors=True).eval(),
        (torch.ones(1, 12, dtype=torch.long),),
        traced,
        input_names=["input_ids"],
        dynamic_axes={"input_ids": {1: "tokens"}},
        dynamo=False,
    )
    # Folding comes first, or each run would work out the position tables again.
    _optimize(traced, folded, onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC)
    # Seven bits, since full int8 products overflow on processors without VNNI.
    quantize_dynamic(folded, small, per_channel=True, reduce_range=True)
    _optimize(small, folder / "model.onnx", onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED)
    for name in "tokenizer.json", "config.json":
        shutil.copy(source / name, folder)


def _optimize(source: Path, target: Path, level: onnxruntime.GraphOptimizationLevel) -> None:
    """The weights go in a file of their own, which loading maps and need not read."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = level
    options.optimized_model_filepath = str(target)
    options.add_session_config_entry(
        "session.optimized_model_external_initializers_file_name", f"{target.stem}.weights"
    )
    onnxruntime.InferenceSession(str(source), options, providers=["CPUExecutionProvider"])


if __name__ == "__main__":
    _convert(Path(sys.argv[1]), Path(sys.argv[2]))
