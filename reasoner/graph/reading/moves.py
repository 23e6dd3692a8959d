"""The ways of reading the next cue: as a hop, as a sort of thing, as a total, or as no step."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import chain

from reasoner.english import words
from reasoner.english.grammar import grammar
from reasoner.graph.lexicon import Lexicon
from reasoner.graph.reading.cues import Cue, Kind, sense
from reasoner.graph.reading.evidence import Fit, doubted, marked, unsound
from reasoner.graph.reading.fitting import Fitter
from reasoner.graph.reading.forms import CLASS_FORMS, ROLE_FORMS, WH_FORMS, Form
from reasoner.graph.reading.islands import Here, Island, Move
from reasoner.graph.reading.passing import Passer
from reasoner.graph.reading.sorts import Sort, sorts_of
from reasoner.graph.reading.spots import Spot, Spots
from reasoner.graph.schema import Hop
from reasoner.graph.steps import Find, Follow, Having, Is, Measure, Total, hops_in

MOST_HOPS = 4

BARE = ("", "in", "at", "on", "of", "with", "and", "for", "by")
"""Before a value, these mean whichever relation holds it."""

Gap = tuple[str, ...]
"""The function words between an island and its next cue."""

_FURTHER = ("other", "another", "else", "too")
_MOST_UNSPELLED = 12
_MOST_OF_A_CLASS = 0.3


class Moves:
    def __init__(self, fitter: Fitter, spots: Spots, lexicon: Lexicon, *, checks: bool) -> None:
        self.checks = checks
        self.fitter = fitter
        self.spots = spots
        self._schema = fitter.naming.schema
        self._lexicon = lexicon
        self.sorts = cache(lambda cue: sorts_of(cue, fitter, lexicon.meanings(cue.key)))
        self.passer = Passer(fitter, self.sorts)
        self.hops = cache(self._hops)
        self.by_class = cache(self._by_class)

    def of(self, cue: Cue, island: Island, after: bool, gap: Gap) -> Iterator[Move]:
        """`after` if the cue is on the island's right."""
        spot, here = self.spots.after(island.steps), island.here
        passed, named = self.passer.passing(cue, here, spot)
        if (
            cue.form.is_verb
            and here.hop
            and "pass spelled" in passed.features
            and not here.filtered
        ):
            is_shared = here.opener is not None and here.opener.kind is Kind.SHARE
            if not is_shared and self.fitter.opening(cue, here.hop, after).is_against:
                passed += unsound(cue.text)
        if not after and _is_apart(cue, here, gap) and "pass spelled" not in passed.features:
            passed += unsound(cue.text)
        yield Move((), passed, named)
        if spot.things is None or island.is_totalled:
            return
        if cue.kind is Kind.COUNT and not spot.range.is_amount:
            yield Move((Total("count"),), marked("count"), here._replace(asked=True))
        if cue.kind is Kind.TOTAL and spot.range.is_amount and hops_in(island.steps):
            yield Move((Total(cue.op),), marked("total"), here._replace(asked=True))
        yield from self._filters(cue, here, spot, not after and _preposition(gap) != "")
        is_answered = cue.form in WH_FORMS and here.hop and self.passer.is_type(cue, here, spot)
        is_answered = is_answered or (cue.form is Form.WHO and "is" in gap and bool(here.said))
        if not (here.asked or is_answered) and len(hops_in(island.steps)) < MOST_HOPS:
            opening = self._by_word(cue, island, spot, after, gap)
            for move in chain(opening, self._by_sort(cue, island, spot, after, gap)):
                is_sound = self._may_open(cue, here) or "only hop" in move.fit.features
                yield move if is_sound else move._replace(fit=move.fit + unsound(cue.text))

    def _may_open(self, cue: Cue, here: Here) -> bool:
        """ "Which moons did X visit" names what was visited, and not something one hop further.

        A place is the exception: what is in a town is in its country too.
        """
        if cue.form is Form.WHO:
            return False
        if here.noun or not (here.opener and here.opener.form.is_verb and here.hop):
            return True
        is_place = here.hop.forward and self.fitter.naming.is_place(here.hop.relation)
        is_its_noun = cue.kind is Kind.WORD and cue.form in CLASS_FORMS
        is_chained = cue.form.is_verb and cue.end == here.opener.start
        return not (is_chained or (is_its_noun and not is_place))

    def _hops(self, cue: Cue, spot: Spot) -> list[Hop]:
        """The hops that a cue may stand for. One that it names is listed even where it is not."""
        meanings = (meaning.partition("/")[0] for meaning in self._lexicon.meanings(cue.key))
        taught = (meaning for meaning in meanings if meaning in self._schema.aliases)
        hops = Hop.both_ways([*self.fitter.spelled(cue), *taught])
        if cue.form is Form.MEASURE or (cue.kind is Kind.WORD and not self.fitter.is_bound(cue)):
            others = dict.fromkeys((*spot.hops, *Hop.both_ways(self._schema.ruled)))
            hops += self.fitter.likeliest(cue, list(others), _MOST_UNSPELLED)
        return list(dict.fromkeys(hops))

    def _filters(self, cue: Cue, here: Here, spot: Spot, is_linked: bool) -> Iterator[Move]:
        """In "the rooms in the wing" and "rooms in X", the rooms are not the wing and not X."""
        modifies = cue.form is Form.MODIFIER
        is_another = is_linked and not modifies and (bool(here.noun) or here.opener is None)
        named = here.asking(cue)._replace(noun=here.noun if modifies else cue.key)
        for sort in self.sorts(cue):
            is_role = cue.form in (*CLASS_FORMS, Form.MODIFIER, Form.WANTED)
            is_object = (
                here.opener and here.opener.form.is_verb and not here.noun and not sort.fit.doubts
            )
            if (sort.kind != "role" or is_role) and (
                self._admits(spot, here, sort) or (is_object and sort.kind == "class")
            ):
                fit = sort.fit + marked(f"filter {sort.kind}", f"filter {cue.form}")
                yield Move(
                    (sort.step,),
                    fit + unsound(cue.text, "second noun") if is_another else fit,
                    named,
                )

    def _admits(self, spot: Spot, here: Here, sort: Sort) -> bool:
        """Whether things of the kind that is here are ever of the sort."""
        if isinstance(sort.step, Having):
            return sort.step.measure.hop in spot.hops
        if sort.step.name in spot.classes or not self._schema.members(sort.step.name):
            return True
        typical = self.spots.after((sort.step,))
        if not spot.whole and here.hop and here.hop.back() in typical.hops:
            return True
        return spot.is_like(typical)

    def _by_word(
        self, cue: Cue, island: Island, spot: Spot, after: bool, gap: Gap
    ) -> Iterator[Move]:
        opener = island.here.opener
        turns = (
            cue.kind is Kind.SHARE
            and cue.text not in _FURTHER
            and cue.neighbour not in ("who", "what")
        )
        if turns and not (opener and opener.kind is Kind.SHARE):
            for last in hops_in(island.steps)[-1:]:
                yield Move((Follow(last.back()),), marked("share"), Here(last.back(), cue))
        for hop in self.hops(cue, spot) if cue.kind is not Kind.NAME else ():
            fit = in_class(self.fitter.opening(cue, hop, after), cue, hop, spot)
            if self._is_whose(cue, hop, island):
                fit = doubted(sense(cue, "back"), "noun goes back")
            if len(island.steps) == 1 and self._is_bare(cue, hop, spot, gap):
                fit = Fit(fit.features | {"only hop": 1.0}, fit.senses)
            said = (cue,) * (hop.relation in self.fitter.spelled(cue))
            yield Move((Follow(hop),), fit, Here(hop, cue, said).asking(cue))

    def _is_whose(self, cue: Cue, hop: Hop, island: Island) -> bool:
        """ "The books of the author of X" goes back along whichever hop led to the author."""
        is_class = cue.kind is Kind.WORD and not cue.form.is_verb and not self.fitter.spelled(cue)
        is_plural = words.singular(cue.text) != cue.text
        return (
            is_class
            and is_plural
            and not hop.forward
            and hops_in(island.steps)[-1:] == [hop.back()]
        )

    def _is_bare(self, cue: Cue, hop: Hop, spot: Spot, gap: Gap) -> bool:
        """ "Which books are in X" asks for whatever holds X, if only one relation does."""
        if (
            [each for each in spot.hops if not each.forward] != [hop]
            or self.fitter.spelled(cue)
            or self.sorts(cue)
        ):
            return False
        own = {name.preposition for name in self.fitter.naming.names[hop.relation]} - {"", "of"}
        links = own | {"in", "at", "with", "has", "have"}
        return cue.form in (Form.ASKED, Form.WHO) and not links.isdisjoint(gap)

    def _by_sort(
        self, cue: Cue, island: Island, spot: Spot, after: bool, gap: Gap
    ) -> Iterator[Move]:
        """A modifier narrows its noun, and leads nowhere."""
        sorts = [sort for sort in self.sorts(cue) if sort.kind in ("class", "value")]
        here = island.here
        if cue.form is Form.MODIFIER and here.noun and not gap:
            return
        yield from (
            direct := [move for sort in sorts for move in self._reaching(cue, sort, spot, gap)]
        )
        is_here = any(hop.relation in self.fitter.spelled(cue) for hop in spot.hops)
        if not (direct or is_here or spot.empty) and cue.kind is Kind.WORD:
            yield from self._bridged(cue, island, spot, after)

    def _reaching(self, cue: Cue, sort: Sort, spot: Spot, gap: Gap) -> Iterator[Move]:
        """ "The rooms in X" follows whichever hop leads to rooms, from X or from its peers."""
        peers = (self.spots.after((Is(name),)).hops for name in sorted(spot.classes)[:2])
        for hop in dict.fromkeys([*spot.hops, *(hop for hops in peers for hop in hops)]):
            if self.leads_to(hop, sort):
                fit = (
                    sort.fit + self.wordless(hop, _preposition(gap)) + self.by_class(cue, sort, hop)
                )
                fit += marked(f"reach {sort.kind}", f"reach {cue.form}")
                # A home town is a home, whether or not the table of towns lists it.
                is_compound = hop.relation in self.fitter.naming.spelled(cue.neighbour)
                steps = (Follow(hop),) if is_compound else (Follow(hop), sort.step)
                yield Move(steps, fit, Here(hop, cue, noun=cue.key).asking(cue))

    def leads_to(self, hop: Hop, sort: Sort) -> bool:
        return hop.back() in self.spots.after((sort.step,)).hops

    def _bridged(self, cue: Cue, island: Island, spot: Spot, after: bool) -> Iterator[Move]:
        """What a word names may be one hop further on: a desk's floor is that of its room."""
        spelled = Hop.both_ways(self.fitter.spelled(cue))
        classes = [sort for sort in self.sorts(cue) if sort.kind == "class" and not sort.fit.doubts]
        for bridge in spot.hops if spelled or classes else ():
            if (
                not self._schema.range(bridge).named
                or [bridge.back()] == hops_in(island.steps)[-1:]
                or (cue.form.is_verb and not bridge.forward)
            ):
                continue
            fit = doubted(
                sense(cue, f"via:{bridge.relation}"),
                "bridge" if bridge.forward else "bridge backward",
            )
            beyond = self.spots.typical(bridge)
            for hop in (hop for hop in spelled if hop in beyond.hops):
                opened = fit + self.fitter.opening(cue, hop, after)
                yield Move(
                    (Follow(bridge), Follow(hop)), opened, Here(hop, cue, (cue,)).asking(cue)
                )
            for move in (
                move for sort in classes for move in self._reaching(cue, sort, beyond, ())
            ):
                yield Move((Follow(bridge), *move.steps), fit + move.fit, move.here)

    def _by_class(self, cue: Cue, sort: Sort, hop: Hop) -> Fit:
        """A class stands for a hop that leads to many of its members. "Staff" is not `head`."""
        members = self.spots.after((sort.step,)).things or ()
        reached = self.spots.after((Find(members), Having(Measure(hop.back()))))
        share = len(reached.things or ()) / len(members) if members and not reached.empty else 0.0
        named = (*self.fitter.spelled(cue), *self.fitter.naming.spelled(cue.neighbour))
        fit = Fit({"share of class": share})
        is_sure = share > _MOST_OF_A_CLASS or hop.relation in named
        return fit if is_sure else fit + doubted(sense(cue, hop.relation))

    def wordless(self, hop: Hop, preposition: str) -> Fit:
        """A hop that only a preposition stands for, or nothing at all."""
        own = {name.preposition for name in self.fitter.naming.names[hop.relation]} - {""}
        fit = marked("wordless forward" if hop.forward else "wordless backward")
        if preposition in own:
            return fit + marked("preposition")
        is_bare = preposition in BARE and not own & {"from", "to"}
        return (
            fit if is_bare else fit + doubted(f"{preposition}>{hop.relation}", "other preposition")
        )


def in_class(fit: Fit, cue: Cue, hop: Hop, spot: Spot) -> Fit:
    """What "large" or "where" means may differ from one class to the next."""
    if not spot.classes or cue.form not in (Form.MEASURE, Form.WHERE):
        return fit
    meant = (sense(cue, f"{hop.relation}@{min(spot.classes)}"),)
    return Fit(fit.features, fit.senses + meant, meant if fit.doubts else (), fit.links)


def _is_apart(cue: Cue, here: Here, gap: Gap) -> bool:
    """In "books for the editor of X", the books are not the editor."""
    is_role = here.opener is not None and here.opener.form in ROLE_FORMS and not here.filtered
    is_plural = cue.kind is Kind.WORD and words.singular(cue.text) != cue.text
    return is_role and is_plural and not cue.form.is_verb and _preposition(gap) not in ("", "of")


def _preposition(gap: Gap) -> str:
    return next((word for word in reversed(gap) if grammar().has("PREP", word)), "")
