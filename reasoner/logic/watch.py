"""What answering one question looked at, which tells the changes that can alter its outcome."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from artifact_bank.form import Atom, Compare, Condition, Period, nested
from artifact_bank.terms import TODAY, Calc, Term
from reasoner.logic.supports import Support


@dataclass
class Watch:
    sought: set[Atom] = field(default_factory=set)
    held: set[Atom] = field(default_factory=set)
    """What was found, which a rival could hide."""
    around: set[str] = field(default_factory=set)
    """The things of which any fact may count."""
    periods: set[Period] = field(default_factory=set)
    is_dated: bool = False
    """The outcome may be another on another day."""
    is_read: bool = False
    """Text was retrieved for a model."""

    def seeking(self, wanted: Atom, supports: Iterable[Support]) -> Iterator[Support]:
        self.sought.add(wanted)
        for support in supports:
            if support.artifact and support.artifact.period:
                self.periods.add(support.artifact.period)
                self.is_dated = True
            self.notice(*support.body)
            yield support

    def notice(self, *conditions: Condition) -> None:
        comparisons = (c for c in nested(conditions) if isinstance(c, Compare))
        self.is_dated |= any(_has_today(c.left) or _has_today(c.right) for c in comparisons)


def _has_today(term: Term) -> bool:
    return isinstance(term, Calc) and (term == TODAY or any(map(_has_today, term.args)))
