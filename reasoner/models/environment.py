"""An endpoint's address, key and time-out. They come from the environment, never from a bank."""

import math
import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from reasoner.models import ENDPOINT_VARIABLE, ModelUnavailable

_DEFAULT_SECONDS = 60
_MOST_SECONDS = 86400


@dataclass(frozen=True)
class Endpoint:
    url: str
    key: str = field(repr=False)
    seconds: float

    @classmethod
    def from_environment(cls) -> "Endpoint":
        return cls(_url(), _key(), _seconds())

    @property
    def is_local(self) -> bool:
        return urlsplit(self.url).hostname in ("localhost", "127.0.0.1", "::1")


def _url() -> str:
    url = os.environ[ENDPOINT_VARIABLE].strip().rstrip("/")
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    # The value is not shown, because a password or a query may be a secret.
    if not is_sound or not url.isprintable() or "@" in parts.netloc or parts.query:
        raise ModelUnavailable(
            f"{ENDPOINT_VARIABLE} is not a plain address. Give one like "
            "http://localhost:11434/v1, and put any key in REASONER_API_KEY."
        )
    return url.removesuffix("/chat/completions") if parts.path else f"{url}/v1"


def _key() -> str:
    key = os.environ.get("REASONER_API_KEY", "").strip()
    if not (key.isascii() and key.isprintable()):
        raise ModelUnavailable(
            "REASONER_API_KEY holds a character that cannot be sent. Copy the key again."
        )
    return key


def _seconds() -> float:
    text = os.environ.get("REASONER_TIMEOUT", "").strip()
    try:
        seconds = float(text or _DEFAULT_SECONDS)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= _MOST_SECONDS:
        raise ModelUnavailable(
            f'REASONER_TIMEOUT: "{text}" will not do. Give a number of seconds, such as 120.'
        )
    return seconds
