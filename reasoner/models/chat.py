"""Puts prompts to a chat model, and makes sense of what it says back."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from reasoner.models.prompting import template

# The share of an option that the model did not mention.
_UNSEEN = 1e-6
_PREAMBLE = re.compile(r"^\W*(the )?(correct |right |best )?(answer|option)( is)?\b", re.IGNORECASE)


def system_message() -> str:
    return template("reasoner.models", "system")


def messages(prompt: str, *, has_system_role: bool) -> list[dict[str, str]]:
    if not has_system_role:
        return [{"role": "user", "content": f"{system_message()}\n\n{prompt}"}]
    return [{"role": "system", "content": system_message()}, {"role": "user", "content": prompt}]


def without_thoughts(reply: str) -> str:
    """A template may open the block itself, and a reply may be cut off before it closes."""
    return reply.rpartition("</think>")[2].partition("<think>")[0].strip()


@dataclass(frozen=True)
class Ballot:
    """A prompt that asks for one of the labels. Each label stands for the option in its place."""

    prompt: str
    options: tuple[str, ...]
    labels: tuple[str, ...]

    @classmethod
    def of(cls, prompt: str, options: Sequence[str]) -> "Ballot":
        """Single words stand for themselves. Longer options get letters, so that the reply's
        first token tells them apart.
        """
        if all(option.isalpha() for option in options):
            asked = f"{prompt}\nReply with one word: {' or '.join(options)}."
            return cls(asked, tuple(options), tuple(options))
        few = len(options) <= len(ascii_uppercase)
        labels = [ascii_uppercase[n] if few else str(n + 1) for n in range(len(options))]
        dashed = "".join(f"\n- {option}" for option in options)
        lettered = "".join(f"\n{a}. {b}" for a, b in zip(labels, options, strict=True))
        before, found, after = prompt.rpartition(f"\nOptions:{dashed}")
        asked = f"{before if found else prompt}\nOptions:{lettered}{after if found else ''}"
        asked += f"\nReply with the option's {'letter' if few else 'number'}."
        return cls(asked, tuple(options), tuple(labels))

    def shares(self, reply: str, first_tokens: Mapping[str, float]) -> list[float]:
        """`first_tokens` are the log-probabilities of the ways that the reply might have begun."""
        weights = [_UNSEEN] * len(self.options)
        if (chosen := self._named_in(reply)) is not None:
            for token, log_probability in first_tokens.items():
                if (place := self._begun_by(token)) is not None:
                    weights[place] += math.exp(min(log_probability, 0))
            likeliest = max(first_tokens, key=first_tokens.__getitem__, default="")
            if self._begun_by(likeliest) != chosen:
                weights = [1.0 if n == chosen else _UNSEEN for n in range(len(weights))]
        return [weight / sum(weights) for weight in weights]

    def _named_in(self, reply: str) -> int | None:
        """A name must end its clause: "No idea" is not "no", nor "A penny" the letter A."""
        for said in (reply, _PREAMBLE.sub("", reply)):
            for names in (self.labels, self.options):
                for place, name in sorted(enumerate(names), key=lambda pair: -len(pair[1])):
                    whole = re.escape(name.rstrip(".")) + r" *($|[.,;:!)*\"'`\n](?!\w)|\n|- |\()"
                    if re.match(r"[\s*\"'`(:]*(- )?" + whole, said, re.IGNORECASE):
                        return place
        return None

    def _begun_by(self, token: str) -> int | None:
        start = token.strip(" \n*\"'`(.").casefold()
        labels = [label.casefold() for label in self.labels]
        if start in labels:
            return labels.index(start)
        begun = [n for n, label in enumerate(labels) if start and label.startswith(start)]
        return begun[0] if len(begun) == 1 else None
