"""Compares a row with another, or with what a source said of a thing when it was loaded."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TypeAlias

from artifact_bank.form import Fact
from artifact_bank.snapshot import Snapshot
from artifact_bank.terms import fold, plain
from reasoner.english.values import read_value
from reasoner.files.cells import is_value
from reasoner.files.rosters import Member, Roster
from reasoner.files.tables import parts

Profile: TypeAlias = dict[str, set[str]]
"""A thing's values under each heading, in a spelling that can be compared."""


def row_profile(roster: Roster, member: Member) -> Profile:
    profile, header = defaultdict(set), roster.table.header
    for _, cells in member.rows:
        for place in roster.table.places(but=[roster.key]):
            for cell in parts(cells[place]):
                value = read_value(cell) if is_value(cell) else None
                profile[header[place]].add(fold(cell if value is None else plain(value)))
    return dict(profile)


def stored_profile(bank: Snapshot, key: str, source: str) -> Profile:
    profile = defaultdict(set)
    for artifact in bank.facts(None, [key]):
        if artifact.origin.source == source and isinstance(fact := artifact.reading, Fact):
            for value in fact.atom.args[1:]:
                profile[fact.atom.relation].add(fold(plain(value)))
    return dict(profile)


def agreements(mine: Profile, theirs: Profile) -> Iterator[bool]:
    """For each heading that both have, whether they share a value under it."""
    return (not mine[heading].isdisjoint(theirs[heading]) for heading in mine.keys() & theirs)


def are_other_rows(pairs: list[tuple[Profile, Profile]], *, by_numbers: bool) -> bool:
    """Whether rows with equal ids disagree in most cells. It takes `by_numbers` if none is text."""
    agreed = [agrees for pair in pairs for agrees in agreements(*pair)]
    shared = (value for mine, theirs in pairs for h in mine.keys() & theirs for value in mine[h])
    return 2 * sum(agreed) < len(agreed) and (by_numbers or not all(map(is_value, shared)))
