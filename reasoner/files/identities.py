"""Decides which rows of all the tables, in this load and in the bank, are the same thing."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from artifact_bank.sources import Sources
from artifact_bank.terms import fold
from reasoner.files.likeness import Profile, agreements, are_other_rows, row_profile
from reasoner.files.rosters import NODE, Member, Roster, singular, title_words

_MOST_COMPARED = 200
_MOST_NAMESAKES = 50


class Home(NamedTuple):
    """A class that a source gives some things."""

    class_name: str
    source: str


@dataclass(eq=False)
class Thing:
    key: str
    is_stored: bool
    homes: list[Home] = field(default_factory=list)
    members: list[Member] = field(default_factory=list)

    def is_a(self, class_name: str) -> bool:
        return any(home.class_name == class_name for home in self.homes)


class Directory:
    """Things by their keys and labels. It asks the bank only for the names that come up."""

    def __init__(
        self, sources: Sources, called: Callable[[str], str], said: Callable[[str, str], Profile]
    ) -> None:
        """`said` gives what the bank has on a key from a source."""
        self._sources, self._called, self._said = sources, called, said
        self._rosters: dict[Member, Roster] = {}
        self.sizes = Counter(sources.class_sizes())
        self._is_empty = not self.sizes
        self._named: dict[str, list[Thing]] = defaultdict(list)
        self._stored: dict[str, Thing] = {}
        self._fetched: set[str] = set()
        self.things: dict[Member, Thing] = {}

    def named(self, name: str) -> list[Thing]:
        return self._named.get(name, [])

    def fetch(self, names: Iterable[str]) -> None:
        if self._is_empty:
            return
        self._fetched |= (wanted := set(names) - self._fetched)
        for name, key, class_name, source in self._sources.memberships(wanted):
            thing = self._stored.setdefault(key, Thing(key, is_stored=True))
            # A row's first class is its table's. The others are its yes/no cells.
            if all(home.source != source for home in thing.homes):
                thing.homes.append(Home(class_name, source))
            self._list(name, thing)

    def enrol(self, rosters: Iterable[Roster]) -> None:
        """Gives each member its thing. The order of the tables makes no difference."""
        ordered = sorted(
            rosters,
            key=lambda r: (not r.naming, -len(r.members), r.class_name, r.table.input.source),
        )
        self.fetch(name for r in ordered for m in r.members for name in (m.own, m.label))
        for roster in ordered:
            home = Home(roster.class_name, roster.table.input.source)
            self._rosters |= dict.fromkeys(roster.members, roster)
            self._keep_keys(roster, home)
            kin = self._kin(roster, home)
            labels = Counter(member.label for member in roster.members)
            found = [self._known(m, home, kin, labels[m.label] == 1) for m in roster.members]
            for member, known in zip(roster.members, found, strict=True):
                self._place(member, known or Thing(member.own, is_stored=False), home)
            self.sizes[home.class_name] = max(self.sizes[home.class_name], len(roster.members))
        for roster in ordered:
            self._qualify(roster)

    def _keep_keys(self, roster: Roster, home: Home) -> None:
        """When namesakes come or go, each row that was loaded before keeps the key that it had."""
        groups: dict[str, list[Member]] = defaultdict(list)
        for member in () if self._is_empty else roster.members:
            groups[member.name].append(member)
        for name, members in groups.items():
            keys = [t.key for t in self.named(name) if home in t.homes and not t.members]
            is_changed = set(keys) != {member.own for member in members}
            if keys and is_changed and 2 < len(keys) + len(members) <= 2 * _MOST_NAMESAKES:
                _inherit(roster, members, {key: self._said(key, home.source) for key in keys})

    def _list(self, name: str, thing: Thing) -> None:
        if name and thing not in self._named[name][-_MOST_NAMESAKES:]:
            self._named[name].append(thing)

    def _place(self, member: Member, thing: Thing, home: Home) -> None:
        self.things[member] = thing
        thing.members.append(member)
        if home not in thing.homes:
            thing.homes.append(home)
        self._list(member.own, thing)
        self._list(member.label, thing)

    def _candidates(self, member: Member) -> list[Thing]:
        """What has the member's key or, failing that, has its label for a key."""
        return self.named(member.own) or [
            thing
            for thing in self.named(member.label)[:_MOST_NAMESAKES]
            if thing.key == member.label
        ]

    def _kin(self, roster: Roster, own: Home) -> set[Home]:
        """The other tables that are about the same things as this one."""
        pairs: dict[Home, list[tuple[Member, Thing]]] = defaultdict(list)
        for member in roster.members:
            for thing in self._candidates(member):
                for home in thing.homes:
                    pairs[home].append((member, thing))
        return {
            home
            for home, shared in pairs.items()
            if (home == own and not any(thing.members for _, thing in shared))
            or self._is_kin(roster, home, shared)
        }

    def _is_kin(self, roster: Roster, home: Home, shared: list[tuple[Member, Thing]]) -> bool:
        labels = [(m.label, self._label(thing)) for m, thing in shared[:_MOST_COMPARED] if m.label]
        agree = [fold(mine) == fold(theirs) for mine, theirs in labels if theirs]
        if 2 * sum(agree) < len(agree) or roster.key is None:
            return False
        if not agree and self._restarts_ids(roster, home, shared[:_MOST_COMPARED]):
            return False
        if home.class_name == roster.class_name:
            # Every graph has a node 1.
            is_serial = home.class_name == NODE and all(m.own[-1].isdigit() for m, _ in shared)
            return bool(agree) or not is_serial
        count = len({member for member, _ in shared})
        sizes = len(roster.members), self.sizes[home.class_name]
        return are_the_same(count, *sizes, fewest=2 if roster.is_class_stated else 1)

    def _restarts_ids(self, roster: Roster, home: Home, shared: list[tuple[Member, Thing]]) -> bool:
        pairs = [
            (row_profile(roster, member), self._profile(thing, home))
            for member, thing in shared
            if member.own[-1].isdigit()
        ]
        return are_other_rows(pairs, by_numbers=not roster.is_class_stated)

    def _profile(self, thing: Thing, home: Home) -> Profile:
        for member in thing.members:
            if (roster := self._rosters[member]).table.input.source == home.source:
                return row_profile(roster, member)
        return self._said(thing.key, home.source)

    def _label(self, thing: Thing) -> str:
        if thing.members:
            return thing.members[0].label
        return "" if (label := self._called(thing.key)) == thing.key else label

    def _known(
        self, member: Member, own: Home, kin: set[Home], has_own_label: bool
    ) -> Thing | None:
        if not (self.named(member.own) or has_own_label):
            return None
        found = [thing for thing in self._candidates(member) if not kin.isdisjoint(thing.homes)]
        for narrower in (
            [thing for thing in found if own in thing.homes],
            [thing for thing in found if thing.key == member.own],
            found,
        ):
            if len(narrower) == 1:
                return narrower[0]
        return None

    def _qualify(self, roster: Roster) -> None:
        """A new thing keeps its bare key unless another thing goes by that name."""
        source, clashes = roster.table.input.source, []
        for member in roster.members:
            thing = self.things[member]
            others = [
                other
                for other in self.named(member.own)
                if other is not thing and (other.members or other.homes[0].source != source)
            ]
            if others and not thing.is_stored and thing.members[0] is member:
                thing.key = self._free_key(member.own, roster, others)
                clashes.append((member.own, others[0]))
        if clashes:
            roster.table.input.report.remarks.append(_kept_apart(clashes))

    def _free_key(self, name: str, roster: Roster, others: list[Thing]) -> str:
        words = title_words(title := roster.table.input.title)
        marks = [title] if singular(words) == roster.class_name else [" ".join(words), title]
        if not any(other.is_a(roster.class_name) for other in others):
            marks.insert(0, roster.class_name.replace("_", " "))
        taken = {other.key for other in others}
        keys = (f"{name} ({mark})" for mark in (*marks, *range(2, len(others) + 3)))
        return next(key for key in keys if key not in taken)


def _inherit(roster: Roster, members: list[Member], earlier: dict[str, Profile]) -> None:
    """Gives each earlier key to the member that is most like the row that had it."""
    profiles = {member: row_profile(roster, member) for member in members}

    def likeness(pair: tuple[Member, str]) -> tuple[int, bool]:
        member, key = pair
        return sum(agreements(profiles[member], earlier[key])), member.own == key

    heirs: dict[str, Member] = {}
    for member, key in sorted(product(members, earlier), key=likeness, reverse=True):
        if key not in heirs and member not in heirs.values() and any(likeness((member, key))):
            member.alias = member.own if key == member.name != member.own else ""
            heirs[key], member.own, member.label = member, key, member.label or member.name
    for member in members:
        own, number = member.own, 1
        while heirs.setdefault(member.own, member) is not member:
            member.own = f"{own} #{(number := number + 1)}"


def are_the_same(shared: int, *sizes: int, fewest: int = 2) -> bool:
    """Whether two lists with so many names in common are about the same things."""
    return shared >= fewest and 2 * shared > min(sizes)


def _kept_apart(clashes: list[tuple[str, Thing]]) -> str:
    name, other = next((clash for clash in clashes if not clash[1].members), clashes[0])
    source = other.homes[0].source
    more = f" and {len(clashes) - 1:,} more" if clashes[1:] else ""
    again = "" if other.members else f" If cells of {source} refer to these rows, load it again."
    return f'Kept apart from namesakes in {source}: "{name}"{more}.{again}'
