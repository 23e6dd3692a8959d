"""A T5 language model in int8 on CTranslate2, converted once through transformers."""

from __future__ import annotations

import json
import math
import os
import re
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from pathlib import Path

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from reasoner.cache import cached
from reasoner.models.hub import convert, fetch, quiet_transformers
from reasoner.models.letters import keeps_letters

_DEEPEST_CHOICE = 24
_BATCH = 32


class _NotT5(Exception):
    pass


class Int8Model:
    is_strong = False

    def __init__(self, folder: Path) -> None:
        with ThreadPoolExecutor(1) as pool:
            loading = pool.submit(Tokenizer.from_file, str(folder / "tokenizer.json"))
            self._translator = ctranslate2.Translator(
                str(folder), compute_type="int8", intra_threads=_cores()
            )
        self._tokenizer = loading.result()
        self._tokenizer.no_padding()

    @classmethod
    def load(cls, name: str) -> Int8Model | None:
        """The model, if it is of the family that this runtime serves."""
        files = sorted(Path(name).glob("*.safetensors")) if Path(name).is_dir() else []
        identity = repr([name, *((str(file.resolve()), file.stat().st_mtime) for file in files)])
        label = re.sub(r"\W+", "-", name)[-40:]
        try:
            return cls(
                cached(
                    f"{label}-{zlib.crc32(identity.encode()):x}-int8", lambda to: _convert(name, to)
                )
            )
        except _NotT5:
            return None

    def choose(self, prompt: str, options: Sequence[str]) -> list[float]:
        """Decodes once, and splits the probability wherever the options' tokens part."""
        paths = [tuple(self._tokenizer.encode(option).ids) for option in options]
        shares, alive, start = [0.0] * len(options), list(range(len(options))), 0
        mass = 1.0
        while len({paths[number] for number in alive}) > 1:
            # The model usually spells out the option itself. If it strays, it is set back on
            # course.
            start = _shared([paths[number] for number in alive])
            for step, logits in self._logits(prompt, paths, alive, start):
                branches = defaultdict(list)
                for number in alive:
                    branches[paths[number][step]].append(number)
                weights = _softmax(logits[list(branches)])
                for members, weight in zip(branches.values(), weights, strict=True):
                    for number in members:
                        shares[number] = float(mass * weight / len(members))
                token = list(branches)[int(weights.argmax())]
                alive, mass = branches[token], mass * float(weights.max())
                if len({paths[number] for number in alive}) == 1 or token != logits.argmax():
                    break
        return shares if any(shares) else [1 / len(options)] * len(options)

    def choose_each(self, prompts: Sequence[str], options: Sequence[str]) -> list[list[float]]:
        """A short prompt spends its time on reading the weights, which a batch does once."""
        firsts = [self._tokenizer.encode(option).ids[0] for option in options]
        results = self._translator.translate_batch(
            [self._tokenizer.encode(prompt).tokens for prompt in prompts],
            max_batch_size=_BATCH,
            beam_size=1,
            max_decoding_length=1,
            return_logits_vocab=True,
        )
        return [_softmax(np.array(result.logits[0][0])[firsts]).tolist() for result in results]

    def can_read(self, text: str) -> bool:
        return keeps_letters(self._tokenizer, self._tokenizer.token_to_id("<unk>"), text)

    def write(self, prompt: str, longest: int = 32) -> tuple[str, float]:
        [result] = self._translator.translate_batch(
            [self._tokenizer.encode(prompt).tokens],
            beam_size=1,
            max_decoding_length=longest,
            return_scores=True,
            length_penalty=0,
        )
        ids = [self._tokenizer.token_to_id(token) or 0 for token in result.hypotheses[0]]
        return self._tokenizer.decode(ids).strip(), math.exp(result.scores[0] / (len(ids) + 1))

    def _logits(
        self, prompt: str, paths: list[tuple[int, ...]], alive: list[int], start: int
    ) -> Iterator[tuple[int, np.ndarray]]:
        pairs = ((paths[a], paths[b]) for a in alive for b in alive if paths[a] != paths[b])
        depth = min(max(_shared(pair) for pair in pairs), start + _DEEPEST_CHOICE) + 1
        prefix = [self._tokenizer.id_to_token(token) for token in paths[alive[0]][:start]]
        [result] = self._translator.translate_batch(
            [self._tokenizer.encode(prompt).tokens],
            target_prefix=[prefix],
            beam_size=1,
            min_decoding_length=0,
            max_decoding_length=depth,
            return_logits_vocab=True,
            return_end_token=True,
        )
        return (
            (step, np.array(result.logits[0][step])) for step in range(start, len(result.logits[0]))
        )


def _softmax(logits: np.ndarray) -> np.ndarray:
    weights = np.exp(logits - logits.max())
    return np.asarray(weights / weights.sum())


def _shared(paths: Sequence[tuple[int, ...]]) -> int:
    """How many tokens all the paths begin with."""
    return sum(
        1 for _ in takewhile(lambda tokens: len(set(tokens)) == 1, zip(*paths, strict=False))
    )


def _convert(name: str, folder: Path) -> None:
    source = fetch(name, ["config.json"])
    if json.loads((source / "config.json").read_bytes()).get("model_type") != "t5":
        raise _NotT5
    source = fetch(name)
    if not any(source.glob("*.safetensors")):
        raise ValueError("it has no safetensors weights")
    convert(__name__, name, source, folder)


def _cores() -> int:
    return min(
        8, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )


if __name__ == "__main__":
    from ctranslate2.converters import TransformersConverter
    from transformers import AutoTokenizer

    quiet_transformers()
    TransformersConverter(sys.argv[1]).convert(sys.argv[2], quantization="int8")
    AutoTokenizer.from_pretrained(sys.argv[1]).backend_tokenizer.save(
        f"{sys.argv[2]}/tokenizer.json"
    )
