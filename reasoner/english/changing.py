"""Lessons that tell of a change: "now", "no longer", "actually"."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from artifact_bank.form import Fact, Reading
from reasoner.english.grammar import grammar

_LONGEST_PHRASE = 3


def says(terminal: str, words: Sequence[str]) -> bool:
    sizes = range(1, _LONGEST_PHRASE + 1)
    phrases = (" ".join(words[n : n + size]) for n in range(len(words)) for size in sizes)
    return any(grammar().has(terminal, phrase) for phrase in phrases)


def is_correcting(words: Sequence[str]) -> bool:
    """ "Actually, Ana also speaks French" adds a value, and takes none away."""
    is_marked = says("CORRECTING", words) or list(words[:1]) == ["now"]
    return is_marked and not _adds(words)


def tells_a_change(words: Sequence[str]) -> bool:
    return says("CORRECTING", words) or says("CHANGED", words)


def as_change(
    readings: Sequence[Reading], words: Sequence[str], today: date
) -> tuple[Reading, ...]:
    """Several new values of one subject take the place of its old ones, and not of each other."""
    facts = [reading for reading in readings if isinstance(reading, Fact)]
    counts, begun = Counter(_slot(fact) for fact in facts if fact.sole), set[object]()

    def changed(fact: Fact) -> Fact:
        if _adds(words) and fact.atom.manner.split()[:1] != ["of"]:
            fact = replace(fact, sole=False)
        elif fact.sole and counts[_slot(fact)] > 1:
            fact = replace(fact, sole=False, renews=_slot(fact) not in begun)
            begun.add(_slot(fact))
        return replace(fact, changed_on=today)

    return tuple(changed(r) if isinstance(r, Fact) else r for r in readings)


def _adds(words: Sequence[str]) -> bool:
    return says("_CLOSER", words)


def _slot(fact: Fact) -> object:
    return fact.atom.relation, fact.atom.args[:1]
