"""What follows from the way that English puts things, without anyone teaching it."""

import re
from collections.abc import Iterator

from artifact_bank.form import AGE, HAS, IS, WHEN, Absent, Atom, Compare, pattern
from artifact_bank.snapshot import Snapshot
from artifact_bank.terms import TODAY, Calc, Kind, Var, fold
from reasoner.logic.arithmetic import OWN, YEARS_SINCE
from reasoner.logic.supports import FREE, NAMED, Support
from reasoner.logic.things import Things
from reasoner.logic.wordings import Wordings

_OWNER, _VALUE, _OTHER = Var("Owner"), Var("Value"), Var("Other")
_BORN = f"born_{WHEN}"
_NUMBERED = re.compile(r"#?\d+|[a-z]")


class Idioms:
    def __init__(self, bank: Snapshot, wordings: Wordings, things: Things) -> None:
        self._bank = bank
        self._wordings = wordings
        self._things = things

    def supports(self, wanted: Atom) -> Iterator[Support]:
        if wanted.negated or wanted.qualifiers:
            return
        if len(wanted.args) == 1:
            yield from self._numbered(wanted)
            yield from self._compound(wanted)
        elif len(wanted.args) == 2:
            readers = {HAS: self._having, IS: self._being, AGE: self._aged}
            yield from readers.get(wanted.relation, self._had)(wanted)

    def _numbered(self, wanted: Atom) -> Iterator[Support]:
        """Order 88 is an order."""
        prefix, [thing] = f"{fold(wanted.relation)} ", wanted.args
        for name in self._bank.names(prefix) if thing is FREE else [thing]:
            if (
                isinstance(name, str)
                and fold(name).startswith(prefix)
                and _NUMBERED.fullmatch(fold(name)[len(prefix) :])
            ):
                yield Support(Atom(wanted.relation, (self._things.resolve(name),)))

    def _compound(self, wanted: Atom) -> Iterator[Support]:
        """An account that is gold is a gold account."""
        first, _, rest = wanted.relation.partition("_")
        parts = tuple(Atom(name, (_OWNER,)) for name in (rest, first))
        if rest and all(
            self._wordings.knows(p) and not self._wordings.of(p)[0].is_verb for p in parts
        ):
            yield Support(Atom(wanted.relation, (_OWNER,), manner="a"), parts)

    def _having(self, wanted: Atom) -> Iterator[Support]:
        """Whoever has a value for "manager" has a manager."""
        if isinstance(kind := wanted.args[1], Kind):
            head = Atom(HAS, (_OWNER, kind), manner="do")
            yield Support(head, (Atom("_".join(kind.classes), (_OWNER, _VALUE)),))
            if properties := tuple(Atom(name, (_VALUE,)) for name in kind.classes[:-1]):
                yield Support(head, (Atom(kind.classes[-1], (_OWNER, _VALUE)), *properties))

    def _had(self, wanted: Atom) -> Iterator[Support]:
        """A dog that Ana has is Ana's dog, and if it has no name, "Ana's dog" stands in for one."""
        noun = wanted.relation
        if not self._wordings.knows(pattern(HAS, 2)) or all(
            u.arity != 1 for u in self._wordings.usages(noun, False)
        ):
            return
        head = Atom(noun, (_OWNER, _VALUE), manner="of")
        yield Support(
            head, (Atom(HAS, (_OWNER, _VALUE)), Atom(NAMED, (_VALUE,)), Atom(noun, (_VALUE,)))
        )
        stand_in = Compare("=", _VALUE, Calc(OWN, (_OWNER, noun.replace("_", " "))))
        named = Absent((Atom(noun, (_OWNER, _OTHER)), Compare("!=", _OTHER, _VALUE)))
        yield Support(head, (Atom(HAS, (_OWNER, Kind((noun,)))), stand_in, named), tacit=True)

    def _being(self, wanted: Atom) -> Iterator[Support]:
        for name in dict.fromkeys(
            u.relation for u in self._wordings.usages("", True) if u.arity == 1
        ):
            if not self._wordings.of(pattern(name, 1))[0].is_verb:
                yield Support(
                    Atom(IS, (_OWNER, name.replace("_", " "))), (Atom(name, (_OWNER,)),), tacit=True
                )

    def _aged(self, wanted: Atom) -> Iterator[Support]:
        if self._wordings.knows(pattern(_BORN, 2)):
            age = Compare("=", _VALUE, Calc(YEARS_SINCE, (TODAY, _OTHER)))
            yield Support(
                Atom(AGE, (_OWNER, _VALUE), manner="of"),
                (Atom(_BORN, (_OWNER, _OTHER)), age),
                tacit=True,
            )
