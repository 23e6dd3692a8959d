"""Any other encoder or language model, through sentence-transformers and transformers."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from reasoner.models.hub import fetch, quiet_transformers

_LONGEST_REPLY = 32


class SentenceEncoder:
    def __init__(self, name: str) -> None:
        from sentence_transformers import SentenceTransformer

        quiet_transformers()
        self._model = SentenceTransformer(str(fetch(name)), model_kwargs={"use_safetensors": True})

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return np.asarray(
            self._model.encode(list(texts), normalize_embeddings=True), dtype=np.float32
        )


class TransformersModel:
    """A sequence-to-sequence or a chat model."""

    def __init__(self, name: str) -> None:
        from transformers import (
            AutoConfig,
            AutoModelForCausalLM,
            AutoModelForSeq2SeqLM,
            AutoTokenizer,
        )

        quiet_transformers()
        folder = fetch(name)
        config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
        self._causal = not config.is_encoder_decoder
        loader: Any = AutoModelForCausalLM if self._causal else AutoModelForSeq2SeqLM
        self._tokenizer: Any = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        self._model = loader.from_pretrained(
            folder, use_safetensors=True, trust_remote_code=False, dtype=torch.float32
        )

        self._model.requires_grad_(False)

    def choose(self, prompt: str, options: Sequence[str]) -> list[float]:
        source = self._encoded(prompt)
        scores = [self._log_probability(source, option) for option in options]
        return list(map(float, torch.stack(scores).softmax(0)))

    def write(self, prompt: str) -> tuple[str, float]:
        result = self._model.generate(
            self._encoded(prompt),
            max_new_tokens=_LONGEST_REPLY,
            do_sample=False,
            num_beams=1,
            output_scores=True,
            return_dict_in_generate=True,
        )
        scores = self._model.compute_transition_scores(
            result.sequences, result.scores, normalize_logits=True
        )
        reply = self._tokenizer.decode(
            result.sequences[0, -len(result.scores) :], skip_special_tokens=True
        )
        return reply.strip().partition("\n")[0], float(scores.mean().exp())

    def _encoded(self, prompt: str) -> torch.Tensor:
        chats = self._causal and self._tokenizer.chat_template
        if chats:
            turn = [{"role": "user", "content": prompt}]
            prompt = self._tokenizer.apply_chat_template(
                turn, tokenize=False, add_generation_prompt=True
            )
        elif self._causal:
            prompt += "\nAnswer:\n"
        ids: torch.Tensor = self._tokenizer(
            prompt, add_special_tokens=not chats, return_tensors="pt"
        ).input_ids
        return ids

    def _log_probability(self, source: torch.Tensor, option: str) -> torch.Tensor:
        target = self._tokenizer(
            option, add_special_tokens=not self._causal, return_tensors="pt"
        ).input_ids
        if self._causal:
            logits = self._model(torch.cat([source, target], dim=1)).logits[
                :, source.shape[1] - 1 : -1
            ]
        else:
            logits = self._model(source, labels=target).logits
        total: torch.Tensor = logits.log_softmax(-1).gather(2, target.unsqueeze(2)).sum()
        return total
