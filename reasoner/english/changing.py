"""Lessons that tell of a change: "now", "no longer", "actually"."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from artifact_bank.form import WHEN, Fact, Rule
from artifact_bank.readings import Reading
from reasoner.english.grammar import grammar

_LONGEST_PHRASE = 3


def says(terminal: str, words: Sequence[str]) -> bool:
    sizes = range(1, _LONGEST_PHRASE + 1)
    phrases = (" ".join(words[n : n + size]) for n in range(len(words)) for size in sizes)
    return any(grammar().has(terminal, phrase) for phrase in phrases)


def is_correcting(words: Sequence[str]) -> bool:
    """ "Actually, Ana also speaks French" adds a value, and takes none away."""
    is_marked = says("CORRECTING", words) or words[0] == "now" or words[-1] == "instead"
    return (is_marked or list(words[:2]) == ["no", ","]) and not _adds(words)


def as_change(
    readings: Sequence[Reading], words: Sequence[str], today: date
) -> tuple[Reading, ...]:
    """Marks what a sentence tells as a change, or as one more value."""
    is_change = says("CORRECTING", words) or says("CHANGED", words) or is_correcting(words)
    facts = [reading for reading in readings if isinstance(reading, Fact)]
    counts, begun = Counter(_slot(fact) for fact in facts if fact.sole), set[object]()

    def marked(fact: Fact) -> Fact:
        atom = fact.atom
        is_role = atom.manner.split()[:1] == ["of"] and fact.sole
        if _adds(words) and len(atom.args) == 2 and not atom.negated and not is_role:
            return replace(fact, sole=False, adds=True)
        if not is_change or not fact.sole or (is_role and counts[_slot(fact)] == 1):
            return fact
        if WHEN in dict(atom.qualifiers):
            # One event does not undo another.
            return replace(fact, sole=False)
        if counts[_slot(fact)] == 1 and (isinstance(atom.args[1], str) or not atom.qualifiers):
            return fact
        # Several new values take the place of the old ones, and not of each other.
        is_first = _slot(fact) not in begun
        begun.add(_slot(fact))
        return replace(fact, sole=False, renews=is_first)

    told = (marked(reading) if isinstance(reading, Fact) else reading for reading in readings)
    return tuple(
        replace(r, changed_on=today) if is_change and isinstance(r, Fact | Rule) else r
        for r in told
    )


def _adds(words: Sequence[str]) -> bool:
    return says("ADDING", words) or words[-1] == "too"


def _slot(fact: Fact) -> object:
    return fact.atom.relation, fact.atom.args[:1]
