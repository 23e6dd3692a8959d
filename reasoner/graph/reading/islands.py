"""A partial reading. It starts at one cue, and grows outwards through those on either side."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from reasoner.graph.reading.cues import Cue
from reasoner.graph.reading.evidence import Fit
from reasoner.graph.schema import Hop
from reasoner.graph.steps import Steps, Total


class Here(NamedTuple):
    """What has been said of the things at which a reading stands."""

    hop: Hop | None = None
    """The hop that led to them, or the one that last filtered them."""
    opener: Cue | None = None
    """The cue for the hop that led to them."""
    said: tuple[Cue, ...] = ()
    """The cues that spelled `hop`."""
    noun: str = ""
    """The noun for their class."""
    filtered: bool = False
    """`hop` is that of a filter."""
    asked: bool = False
    """They are what the question asks for, so no hop may follow."""

    def asking(self, cue: Cue) -> Here:
        return self._replace(asked=True) if cue.form.asks else self


class Move(NamedTuple):
    """One way of reading some cues."""

    steps: Steps
    fit: Fit
    here: Here


@dataclass(slots=True)
class Island:
    """It has read the cues from `left` up to, but not including, `right`."""

    start: int
    left: int
    right: int
    steps: Steps
    here: Here
    score: float
    fits: tuple[Fit, ...]
    owes: bool = False
    """It has crossed into an outer clause since it last read to the right."""
    settled: bool = False
    """Its last step has been tried on the graph."""

    @property
    def is_totalled(self) -> bool:
        return bool(self.steps) and isinstance(self.steps[-1], Total)
