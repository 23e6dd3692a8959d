"""Any sequence-to-sequence or chat model, through transformers."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

import torch
from transformers import (
    AutoConfig,
    AutoModelForCausalLM,
    AutoModelForSeq2SeqLM,
    AutoTokenizer,
    Cache,
    GenerationConfig,
)

from reasoner.models import ModelUnavailable, cause_of
from reasoner.models.chat import Ballot, without_thoughts
from reasoner.models.devices import accelerator, dtype_on
from reasoner.models.framing import Framing
from reasoner.models.hub import fetch, quiet_transformers
from reasoner.models.letters import keeps_letters
from reasoner.models.strength import is_large_chat_model, parameters

_LOCAL = {"trust_remote_code": False, "local_files_only": True}
# Smaller chat models name an option's letter at random, so the options' own words are scored.
_KNOWS_LETTERS = 1_000_000_000


class TransformersModel:
    def __init__(self, name: str) -> None:
        folder, device = fetch(name), accelerator()
        quiet_transformers()
        config = AutoConfig.from_pretrained(folder, **_LOCAL)
        self._name = name
        self._causal = not config.is_encoder_decoder
        loader = AutoModelForCausalLM if self._causal else AutoModelForSeq2SeqLM
        self._tokenizer = AutoTokenizer.from_pretrained(folder, **_LOCAL)
        self._model = loader.from_pretrained(
            folder, use_safetensors=True, dtype=dtype_on(device), **_LOCAL
        ).to(device or "cpu")
        # The rest of a model's own settings would sample, or ask for a decoder from the hub.
        own = self._model.generation_config.to_dict()
        self._model.generation_config = GenerationConfig(
            **{key: value for key, value in own.items() if key.endswith("_token_id")}
        )
        self._framing = Framing(self._tokenizer, config)
        self._votes = self._framing.chats and parameters(folder) >= _KNOWS_LETTERS
        self.is_strong = is_large_chat_model(folder)

    def choose(self, prompt: str, options: Sequence[str]) -> list[float]:
        if self._votes:
            ballot = Ballot.of(prompt, options)
            prompt, options = ballot.prompt, ballot.labels
        spellings = self._framing.spellings(options)
        targets = [target for each in spellings for target in each]
        with self._running():
            source = self._tensor(self._framing.prompt(prompt, max(map(len, targets))))
            score = self._continuations if self._causal else self._translations
            scores = torch.stack(list(score(source, targets))).split(list(map(len, spellings)))
            return list(map(float, torch.stack([each.logsumexp(0) for each in scores]).softmax(0)))

    def choose_each(self, prompts: Sequence[str], options: Sequence[str]) -> list[list[float]]:
        return [self.choose(prompt, options) for prompt in prompts]

    def write(self, prompt: str, longest: int = 32) -> tuple[str, float]:
        longest = min(longest, self._framing.context // 2)
        with self._running():
            source = self._tensor(self._framing.prompt(prompt, longest))
            result = self._model.generate(
                source,
                attention_mask=torch.ones_like(source),
                max_new_tokens=longest,
                output_scores=True,
                return_dict_in_generate=True,
            )
            written = result.sequences[0, -len(result.scores) :]
            probability = (_log_probability(torch.cat(result.scores), written) / len(written)).exp()
        reply = without_thoughts(self._tokenizer.decode(written, skip_special_tokens=True))
        # A model that was not tuned to answer runs on into questions of its own.
        runs_on = self._causal and not self._framing.chats
        return reply.partition("\n")[0] if runs_on else reply, float(probability)

    def can_read(self, text: str) -> bool:
        unknown = self._tokenizer.unk_token_id
        if not self._tokenizer.is_fast:
            return unknown not in self._tokenizer.encode("".join(filter(str.isalnum, text)))
        return keeps_letters(self._tokenizer.backend_tokenizer, unknown, text)

    def _continuations(self, source: torch.Tensor, targets: list[list[int]]) -> Iterator[Any]:
        """Reads the prompt once, which is all that a target of one token needs."""
        read = self._model(source, use_cache=True, logits_to_keep=1)
        for target in map(self._tensor, targets):
            logits = read.logits[0, -1:]
            if target.shape[1] > 1:
                logits = torch.cat([logits, self._following(read, source, target[:, :-1])])
            yield _log_probability(logits, target[0])

    def _following(self, read: Any, source: torch.Tensor, more: torch.Tensor) -> Any:
        # The cache's name differs among architectures and versions, and some have none.
        memory = {name: value for name, value in read.items() if isinstance(value, Cache)}
        if not memory:
            return self._model(torch.cat([source, more], dim=1)).logits[0, source.shape[1] :]
        return self._model(more, **deepcopy(memory)).logits[0]

    def _translations(self, source: torch.Tensor, targets: list[list[int]]) -> Iterator[Any]:
        read = self._model.get_encoder()(source)
        for target in map(self._tensor, targets):
            logits = self._model(encoder_outputs=read, labels=target).logits
            yield _log_probability(logits[0], target[0])

    def _tensor(self, ids: list[int]) -> torch.Tensor:
        return torch.tensor([ids], device=self._model.device)

    @contextmanager
    def _running(self) -> Iterator[None]:
        try:
            with torch.no_grad():
                yield
        except (RuntimeError, ValueError, IndexError) as error:
            raise ModelUnavailable(
                f'The model "{self._name}" failed on {self._model.device}: {cause_of(error)}. '
                "Free some memory, or choose another with `config model NAME_OR_FOLDER`."
            ) from error


def _log_probability(logits: torch.Tensor, tokens: torch.Tensor) -> Any:
    return logits.float().log_softmax(-1).gather(1, tokens.unsqueeze(1)).sum()
