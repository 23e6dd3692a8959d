"""The time and memory that reasoning may take for one command."""

import time
from dataclasses import dataclass, field

from artifact_bank.artifacts import Artifact
from reasoner.settings import Settings

# A generous figure for one step of the slicer: its bindings, its instance and its table entries.
_BYTES_A_STEP = 1200
_STEPS_BETWEEN_CHECKS = 256


class LimitReached(Exception):
    def __init__(self, what: str, artifacts: tuple[Artifact, ...] = ()) -> None:
        super().__init__(what)
        self.artifacts = artifacts


@dataclass
class Budget:
    seconds: float
    megabytes: int
    steps: int = 0
    started: float = field(default_factory=time.monotonic)

    @classmethod
    def of(cls, settings: Settings) -> "Budget":
        return cls(settings.time_limit, settings.memory_limit)

    def anew(self) -> "Budget":
        return Budget(self.seconds, self.megabytes)

    def spend(self) -> None:
        self.steps += 1
        if self.steps % _STEPS_BETWEEN_CHECKS == 0:
            self.seconds_left()
            if self.steps * _BYTES_A_STEP > self.megabytes * 2**20:
                raise self.out_of_memory()

    def seconds_left(self) -> float:
        left = self.started + self.seconds - time.monotonic()
        if left <= 0:
            raise self.out_of_time()
        return left

    def out_of_time(self) -> LimitReached:
        return LimitReached(f"reasoning took more than {self.seconds:g} seconds")

    def out_of_memory(self) -> LimitReached:
        return LimitReached(f"reasoning needed more than {self.megabytes} MB")
