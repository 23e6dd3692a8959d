"""Turns prompts and options into the tokens that a local model expects."""

from collections.abc import Sequence
from itertools import permutations
from typing import Any

from jinja2 import TemplateError

from reasoner.models.chat import messages, system_message
from reasoner.models.prompting import shortened

# Memory grows with a prompt's length, and some models state no limit.
_LONGEST_CONTEXT = 8192
_LONGEST_OPTION = 64


class Framing:
    def __init__(self, tokenizer: Any, config: Any) -> None:
        self._tokenizer = tokenizer
        self._causal = not config.is_encoder_decoder
        self.chats = self._causal and bool(tokenizer.chat_template)
        self._has_system_role = self.chats and self._shows_system_message()
        positions = getattr(config.get_text_config(), "max_position_embeddings", None)
        self.context: int = min(
            positions or tokenizer.model_max_length or _LONGEST_CONTEXT, _LONGEST_CONTEXT
        )

    def prompt(self, prompt: str, reply: int) -> list[int]:
        """Leaves room for a reply of that many tokens."""
        room = self.context - reply * self._causal
        # Otherwise a note could end the user's turn and speak as the system.
        for special in self._specials():
            prompt = prompt.replace(special, f"{special[0]} {special[1:]}")
        while len(ids := self._framed(prompt)) > room:
            if len(cut := shortened(prompt, 0.95 * room / len(ids))) >= len(prompt):
                return ids[-room:]
            prompt = cut
        return ids

    def spellings(self, options: Sequence[str]) -> list[list[list[int]]]:
        """The ways to write each option as a reply."""
        longest = min(_LONGEST_OPTION, self.context // 2)
        if not self._causal:
            return [[self._tokenizer.encode(option)[:longest]] for option in options]
        # "Red" would otherwise take the probability of "red wine" as well as its own.
        overlap = any(a.lower().startswith(b.lower()) for a, b in permutations(options, 2))
        end = [self._tokenizer.eos_token_id] * overlap
        return [
            [
                self._tokenizer.encode(text, add_special_tokens=False)[:longest] + end
                for text in self._cases(option)
            ]
            for option in options
        ]

    def _cases(self, option: str) -> list[str]:
        space = "" if self.chats else " "
        return [space + text for text in dict.fromkeys([option, option[:1].upper() + option[1:]])]

    def _specials(self) -> list[str]:
        added = self._tokenizer.added_tokens_decoder.values()
        return [token.content for token in added if token.special and len(token.content) > 1]

    def _framed(self, prompt: str) -> list[int]:
        if self.chats:
            prompt = self._rendered(prompt, self._has_system_role)
        elif self._causal:
            prompt += "\nAnswer:"
        return list(self._tokenizer.encode(prompt, add_special_tokens=not self.chats))

    def _rendered(self, prompt: str, has_system_role: bool) -> str:
        text: str = self._tokenizer.apply_chat_template(
            messages(prompt, has_system_role=has_system_role),
            tokenize=False,
            add_generation_prompt=True,
            enable_thinking=False,
        )
        # Some templates start the model thinking whatever they are told.
        return f"{text}\n</think>\n\n" if text.rstrip().endswith("<think>") else text

    def _shows_system_message(self) -> bool:
        try:
            return system_message() in self._rendered("?", has_system_role=True)
        except TemplateError:
            return False
