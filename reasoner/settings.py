"""The settings that a bank keeps."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields

from artifact_bank.errors import ReasonerError

DEFAULT_MODEL = "google/flan-t5-large"
DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"

_RANGES = {
    "abstain_cost": (0, 10**9),
    "error_cost": (10**-6, 10**9),
    "threshold": (0, 1),
    "coverage": (0, 1),
    "panel": (1, 9),
    "review": (0, 1),
    "time_limit": (0.1, 86400),
    "memory_limit": (64, 2**20),
    "approval": (0, 100),
    "log_limit": (0, 10**7),
}
_WHOLE = ("memory_limit", "approval", "log_limit", "panel")
_CHOICES = {
    "world": ("open", "closed"),
    "restate": ("auto", "on", "off"),
    "policy": ("cost", "threshold", "coverage", "risk"),
}
POLICIES = {
    "abstain_cost": "cost",
    "error_cost": "cost",
    "threshold": "threshold",
    "coverage": "coverage",
}
"""Setting one of these keys puts its policy in force."""
# A bank can come from someone else, so it has no say in where text and keys go.
_VARIABLES = {
    "REASONER_ENDPOINT": ("endpoint", "url", "base_url", "api_base", "host"),
    "REASONER_API_KEY": ("api_key", "apikey", "key", "token"),
    "REASONER_TIMEOUT": ("timeout",),
}


@dataclass(frozen=True)
class Settings:
    world: str = "open"
    model: str = DEFAULT_MODEL
    encoder: str = DEFAULT_ENCODER
    restate: str = "auto"
    policy: str = "cost"
    abstain_cost: float = 0.2
    error_cost: float = 1.0
    threshold: float = 0.8
    coverage: float = 0.8
    panel: int = 1
    review: float = 0.0
    time_limit: float = 10.0
    memory_limit: int = 1024
    approval: int = 1
    log_limit: int = 10_000

    @classmethod
    def parse(cls, stored: Mapping[str, object]) -> "Settings":
        return cls(**{key: _checked(key, str(value).strip()) for key, value in stored.items()})  # type: ignore[arg-type]

    @property
    def unsampled_policy(self) -> str:
        """The policy for what a calibration's cases say nothing of."""
        return "threshold" if self.policy == "threshold" else "cost"

    @property
    def cutoff(self) -> float:
        """The confidence from which answering costs no more than abstaining (Chow's rule)."""
        if self.policy == "threshold":
            return self.threshold
        return round(max(0.0, 1 - self.abstain_cost / self.error_cost), 9)

    def to_dict(self) -> dict[str, object]:
        return asdict(self)


def check_key(key: str) -> None:
    for variable, names in _VARIABLES.items():
        if key.lower().replace("-", "_").removeprefix("reasoner_") in names:
            raise ReasonerError(
                f"{key}: a bank never keeps an endpoint's address, key or time-out. "
                f"Set the environment variable {variable} instead."
            )
    if key == "risk":
        raise ReasonerError("risk: a guarantee needs cases. Run `calibrate CASES.jsonl --risk R`.")
    if key not in (keys := [field.name for field in fields(Settings)]):
        raise ReasonerError(f'There is no setting "{key}". The settings are {", ".join(keys)}.')


def _checked(key: str, value: str) -> object:
    check_key(key)
    if key in _RANGES:
        low, high = _RANGES[key]
        try:
            number = float(value)
        except ValueError:
            number = math.nan
        if not low <= number <= high:
            raise ReasonerError(
                f'{key}: "{value}" will not do. Give a number from {low} to {high}.'
            )
        return int(number) if key in _WHOLE else number
    if key in _CHOICES and value not in _CHOICES[key]:
        *others, last = _CHOICES[key]
        raise ReasonerError(f'{key}: "{value}" will not do. Give {", ".join(others)} or {last}.')
    if "://" in value:
        fix = (
            "Set the environment variable REASONER_ENDPOINT to it, and `config model` to the "
            "name that the server gives its model."
            if key == "model"
            else "Give a model's name or folder."
        )
        raise ReasonerError(f"{key}: a bank never keeps an address. {fix}")
    if not value:
        raise ReasonerError(f"{key}: the value is empty. Give a model's name or folder.")
    return value
