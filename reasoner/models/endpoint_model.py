"""A chat model behind an OpenAI-compatible endpoint."""

import re
from collections.abc import Sequence
from typing import Any

from reasoner.models.chat import Ballot, messages
from reasoner.models.completions import Completion
from reasoner.models.endpoint_client import Client, Rejected
from reasoner.models.environment import Endpoint
from reasoner.models.prompting import shortened

_LONGEST_CHOICE = 24
_LONGEST_THOUGHT = 4096
_SHORTEST_PROMPT = 200
_RIVALS = 10
_TOO_LONG = re.compile(r"context.(length|size|window)|too (long|large)|maximum model length")


class EndpointModel:
    """Servers differ in what they accept, so it learns from their complaints."""

    is_strong = True

    def __init__(self, name: str, endpoint: Endpoint) -> None:
        self._client = Client(name, endpoint)
        self._wishes: dict[str, Any] = {"temperature": 0, "logprobs": True, "top_logprobs": _RIVALS}
        self._limit = "max_tokens"
        self._takes_system = True
        self._thought = 0

    def choose(self, prompt: str, options: Sequence[str]) -> list[float]:
        ballot = Ballot.of(prompt, options)
        reply = self._reply(ballot.prompt, _LONGEST_CHOICE)
        return ballot.shares(reply.text, reply.first_tokens)

    def choose_each(self, prompts: Sequence[str], options: Sequence[str]) -> list[list[float]]:
        return [self.choose(prompt, options) for prompt in prompts]

    def write(self, prompt: str, longest: int = 32) -> tuple[str, float]:
        reply = self._reply(prompt, longest)
        # Room for thoughts can be spent on the answer. A word is at least one token.
        return "".join(re.findall(r"\s*\S+", reply.text)[:longest]), reply.probability

    def can_read(self, text: str) -> bool:
        return True

    def _reply(self, prompt: str, longest: int) -> Completion:
        reply = self._accepted(prompt, longest + self._thought)
        if not reply.is_cut_by_thinking:
            return reply
        if self._thought:
            raise self._client.unreadable(
                f"was still thinking after {self._thought:,} tokens",
                "Turn thinking off on the server, or choose another model",
            )
        self._thought = _LONGEST_THOUGHT
        return self._reply(prompt, longest)

    def _accepted(self, prompt: str, longest: int) -> Completion:
        while True:
            turns = messages(prompt, has_system_role=self._takes_system)
            request = {"messages": turns, self._limit: longest, **self._wishes}
            try:
                body = self._client.complete(request)
            except Rejected as rejected:
                if _TOO_LONG.search(rejected.complaint) and len(prompt) > _SHORTEST_PROMPT:
                    prompt = shortened(prompt, 0.5)
                elif not self._gives_way(rejected.complaint):
                    raise
                continue
            if reply := Completion.parse(body):
                return reply
            raise self._client.unreadable("sent something that is not a chat completion")

    def _gives_way(self, complaint: str) -> bool:
        """Drops what the server has objected to, if there is any such thing."""
        refused = [wish for wish in self._wishes if wish.removeprefix("top_") in complaint]
        if refused:
            self._wishes = {k: v for k, v in self._wishes.items() if k not in refused}
        elif "max_completion_tokens" in complaint and self._limit == "max_tokens":
            self._limit = "max_completion_tokens"
        elif "system" in complaint and self._takes_system:
            self._takes_system = False
        else:
            return False
        return True
