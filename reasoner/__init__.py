"""A question-answering engine that people teach."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from artifact_bank.errors import ReasonerError
    from reasoner.engine import Reasoner
    from reasoner.outcomes import Abstained, Answered, Basis, Deferred, Outcome, Reason, Step
    from reasoner.teaching.changes import Change, Entry

__all__ = [
    "Abstained",
    "Answered",
    "Basis",
    "Change",
    "Deferred",
    "Entry",
    "Outcome",
    "Reason",
    "Reasoner",
    "ReasonerError",
    "Step",
]

_HOMES = {
    "Reasoner": "reasoner.engine",
    "ReasonerError": "artifact_bank.errors",
    "Change": "reasoner.teaching.changes",
    "Entry": "reasoner.teaching.changes",
}


def __getattr__(name: str) -> Any:
    """Imports on first use, so that a worker process loads only its own room."""
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module(_HOMES.get(name, "reasoner.outcomes")), name)
