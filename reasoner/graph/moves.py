"""The ways of reading the next cue: as a hop, as a sort of thing, as a total, or as no step."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from reasoner.english import words
from reasoner.english.grammar import grammar
from reasoner.english.sentence import is_closed
from reasoner.graph.cues import Cue, Kind
from reasoner.graph.fitting import Fit, Fitter, marked, sense, unread
from reasoner.graph.forms import WH_FORMS, Form
from reasoner.graph.islands import Here, Island, Move
from reasoner.graph.lexicon import Lexicon
from reasoner.graph.naming import TIME_NOUNS
from reasoner.graph.schema import Hop
from reasoner.graph.sorts import Sort, sorts_of
from reasoner.graph.spots import Spot, Spots
from reasoner.graph.steps import Find, Follow, Having, Is, Measure, Steps, Total

MOST_HOPS = 4

BARE = ("", "in", "at", "on", "of", "with", "and", "for", "has", "have", "by")
"""Before a value, these mean whichever relation holds it."""
_OWNED = (Form.OWNER, Form.POSSESSED, Form.COMPOUND, Form.WANTED, Form.NOUN)
_CLASS_FORMS = (Form.ASKED, Form.DESCRIBED, Form.TITLE, Form.NOUN)
_ASKING = (Form.ASKED, *WH_FORMS)
_MOST_UNSPELLED = 12
_MOST = 0.3


class Moves:
    def __init__(self, fitter: Fitter, spots: Spots, lexicon: Lexicon, *, checks: bool) -> None:
        self.checks = checks
        self.fitter = fitter
        self.spots = spots
        self._schema = fitter.naming.schema
        self._lexicon = lexicon
        self.sorts = cache(lambda cue: sorts_of(cue, fitter, lexicon.meanings(cue.key)))
        self.hops = cache(self._hops)
        self.by_class = cache(self._by_class)

    def of(self, cue: Cue, island: Island, after: bool, gap: tuple[str, ...]) -> Iterator[Move]:
        """`after` if the cue is on the island's right. `gap` holds the words between them."""
        spot, here = self.spots.after(island.steps), island.here
        yield Move((), *self.passing(cue, here, spot))
        if spot.things is None or any(isinstance(step, Total) for step in island.steps):
            return
        yield from self._totals(cue, island.steps, here, spot)
        # In "the rooms in the wing" and "rooms in X", the rooms are not the wing and not X.
        is_linked = any(grammar().has("PREP", word) for word in gap)
        is_second = is_linked and (bool(here.noun) or here.opener is None) and not after
        for sort in self.sorts(cue):
            if self._admits(spot, here, sort):
                fit = sort.fit + marked(f"filter {sort.kind}", f"filter {cue.form}")
                if is_second and cue.form is not Form.MODIFIER:
                    fit += Fit({"second noun": 1.0}, doubts=(sense(cue, "!"),))
                if sort.kind == "role" and cue.form not in (
                    *_CLASS_FORMS[:3],
                    Form.MODIFIER,
                    Form.WANTED,
                ):
                    continue
                yield Move((sort.step,), fit, _named(here, cue))
        is_answered = cue.form in WH_FORMS and here.hop and self._is_type(cue, here, spot)
        if (
            not here.asked
            and not is_answered
            and sum(isinstance(s, Follow) for s in island.steps) < MOST_HOPS
        ):
            yield from self._openings(cue, island, spot, after, gap)

    def _hops(self, cue: Cue, spot: Spot) -> list[Hop]:
        """The hops that a cue may stand for. One that it names is listed even if it is not there."""
        taught = (m for m in self._lexicon.meanings(cue.key) if m in self._schema.aliases)
        meant = [*self.fitter.spelled(cue), *taught]
        hops = [Hop(relation, way) for relation in meant for way in (True, False)]
        if not self.fitter.is_bound(cue) and cue.kind is Kind.WORD or cue.form is Form.MEASURE:
            derived = (Hop(r, way) for r in self._schema.ruled for way in (True, False))
            others = [hop for hop in dict.fromkeys((*spot.hops, *derived)) if hop not in hops]
            hops += self.fitter.likeliest(cue, others, _MOST_UNSPELLED)
        return list(dict.fromkeys(hops))

    def _openings(
        self, cue: Cue, island: Island, spot: Spot, after: bool, gap: tuple[str, ...]
    ) -> Iterator[Move]:
        last = last_hop(island.steps)
        asked = cue.form in _ASKING
        if (
            cue.kind is Kind.SHARE
            and last
            and not (island.here.opener and island.here.opener.kind is Kind.SHARE)
        ):
            yield Move((Follow(last.back()),), marked("share"), Here(last.back(), cue))
        for hop in self.hops(cue, spot) if cue.kind is not Kind.NAME else ():
            fit = in_class(self.fitter.opening(cue, hop, after), cue, hop, spot)
            if self._is_bare(cue, hop, island, spot, gap):
                fit = Fit(fit.features | {"only hop": 1.0}, fit.senses)
            said = (cue,) * (hop.relation in self.fitter.spelled(cue))
            yield Move((Follow(hop),), fit, Here(hop, cue, said, asked=asked))
        sorts = [sort for sort in self.sorts(cue) if sort.kind in ("class", "value")]
        is_unnamed = (
            island.here.opener is not None
            and not island.here.noun
            and island.here.opener.form.is_verb
        )
        if is_unnamed and any(
            isinstance(s.step, Is) and s.step.name in spot.classes for s in sorts
        ):
            return
        direct = [move for sort in sorts for move in self._reaching(cue, sort, spot, gap)]
        yield from direct
        is_here = any(hop.relation in self.fitter.spelled(cue) for hop in spot.hops)
        if not direct and not is_here and not spot.empty and cue.kind is Kind.WORD:
            yield from self._bridged(cue, island, spot, after)

    def _bridged(self, cue: Cue, island: Island, spot: Spot, after: bool) -> Iterator[Move]:
        """What a word names may be one hop further on: a ship's country is that of its port."""
        spelled = [Hop(r, way) for r in self.fitter.spelled(cue) for way in (True, False)]
        classes = [sort for sort in self.sorts(cue) if sort.kind == "class" and not sort.fit.doubts]
        here = Here(None, cue, (cue,), asked=cue.form in _ASKING)
        for bridge in spot.hops if spelled or classes else ():
            if not self._schema.range(bridge).named or bridge.back() == last_hop(island.steps):
                continue
            meant = (sense(cue, f"via:{bridge.relation}"),)
            fit = Fit({"bridge": 1.0, "bridge backward": float(not bridge.forward)}, meant, meant)
            beyond = self.spots.typical(bridge)
            for hop in (hop for hop in spelled if hop in beyond.hops):
                opened = fit + self.fitter.opening(cue, hop, after)
                yield Move((Follow(bridge), Follow(hop)), opened, here._replace(hop=hop))
            for sort in classes:
                for move in self._reaching(cue, sort, beyond, ()):
                    yield Move((Follow(bridge), *move.steps), fit + move.fit, move.here)

    def _reaching(self, cue: Cue, sort: Sort, spot: Spot, gap: tuple[str, ...]) -> Iterator[Move]:
        """ "The rooms in X" follows whichever hop leads to rooms."""
        arriving = self.spots.after((sort.step,)).hops
        peers = (self.spots.after((Is(name),)).hops for name in sorted(spot.classes)[:2])
        for hop in dict.fromkeys([*spot.hops, *(hop for hops in peers for hop in hops)]):
            if hop.back() in arriving:
                fit = sort.fit + self.wordless(hop, gap) + marked(f"reach {sort.kind}")
                fit += marked(f"reach {cue.form}") + self.by_class(cue, sort, hop)
                here = Here(hop, cue, noun=cue.key, asked=cue.form in _ASKING)
                # A capital city is a capital, whether or not the table of cities lists it.
                is_compound = hop.relation in self.fitter.naming.spelled(cue.neighbour)
                yield Move((Follow(hop), *[sort.step] * (not is_compound)), fit, here)

    def _by_class(self, cue: Cue, sort: Sort, hop: Hop) -> Fit:
        """A class stands for a hop that most of its members are at the end of, as few capitals
        are among cities.
        """
        members = self.spots.after((sort.step,)).things or ()
        reached = (
            self.spots.after((Find(members), Having(Measure(hop.back())))) if members else None
        )
        share = len(reached.things or ()) / len(members) if reached and not reached.empty else 0.0
        meant = (sense(cue, hop.relation),)
        is_sure = share > _MOST or hop.relation in self.fitter.spelled(
            cue
        ) | self.fitter.naming.spelled(cue.neighbour)
        return Fit({"share of class": share}, *[meant, meant] * (not is_sure))

    def wordless(self, hop: Hop, gap: tuple[str, ...]) -> Fit:
        """A hop that only a preposition stands for, or nothing at all."""
        said = next((word for word in reversed(gap) if grammar().has("PREP", word)), "")
        own = {name.preposition for name in self.fitter.naming.names[hop.relation]}
        meant = (f"{said}>{hop.relation}",)
        fit = Fit({"preposition": float(bool(said) and said in own)})
        is_sure = said in own or said in BARE
        fit += marked("wordless forward" if hop.forward else "wordless backward")
        return fit if is_sure else fit + Fit({"other preposition": 1.0}, meant, meant)

    def _is_bare(
        self, cue: Cue, hop: Hop, island: Island, spot: Spot, gap: tuple[str, ...]
    ) -> bool:
        """ "Which books are in X" asks for whatever holds X, if only one relation does."""
        if spot.hops != [hop] or hop.forward or len(island.steps) > 1 or self.fitter.spelled(cue):
            return False
        own = {name.preposition for name in self.fitter.naming.names[hop.relation]}
        links = {"in", "at", "with", "has", "have"} | own - {"", "of"}
        return (
            cue.form in (Form.ASKED, Form.WHO) and not links.isdisjoint(gap) and not self.sorts(cue)
        )

    def _admits(self, spot: Spot, here: Here, sort: Sort) -> bool:
        if isinstance(sort.step, Having):
            return sort.step.measure.hop in spot.hops
        if sort.step.name in spot.classes or not self._schema.members(sort.step.name):
            return True
        typical = self.spots.after((sort.step,))
        return (
            bool(spot.classes & typical.classes)
            or (not spot.whole and here.hop is not None and here.hop.back() in typical.hops)
            or (not spot.classes and not set(spot.hops).isdisjoint(typical.hops))
        )

    def _totals(self, cue: Cue, steps: Steps, here: Here, spot: Spot) -> Iterator[Move]:
        is_amount = spot.range.ordered and not spot.range.timed
        if cue.kind is Kind.COUNT and not is_amount:
            yield Move((Total("count"),), marked("count"), here._replace(asked=True))
        if cue.kind is Kind.TOTAL and is_amount and last_hop(steps):
            yield Move((Total(cue.op),), marked("total"), here._replace(asked=True))

    def passing(self, cue: Cue, here: Here, spot: Spot) -> tuple[Fit, Here]:
        """The cue adds no step. That is sound if it only repeats what the steps so far say."""
        if here.hop and (name := self.fitter.spelled(cue).get(here.hop.relation)):
            repeats = cue.form not in (Form.ASKED, Form.WANTED, *WH_FORMS) and any(
                name.part_for(other.text) == name.part_for(cue.text) for other in here.said
            )
            repeats |= (
                here.filtered
                and cue.form in (*_OWNED[:4], Form.ASKED, Form.MEASURE)
                and cue.neighbour not in ("by", "in")
            )
            fit = marked("pass repeated" if repeats else "pass spelled")
            doubts = (sense(cue, "!"),) * repeats
            return fit + Fit(doubts=doubts), here._replace(
                said=(*here.said, cue), asked=here.asked or cue.form in _ASKING
            )
        if cue.kind is Kind.WORD:
            return self._passing_word(cue, here, spot)
        is_amount = spot.range.ordered and not spot.range.timed
        if cue.kind is Kind.COUNT and is_amount:
            return marked("amount"), here
        if cue.kind is Kind.TOTAL and cue.op == "sum" and here.asked and not is_amount:
            return Fit(), here
        if cue.kind is Kind.SHARE:
            return marked("pass share"), here
        if cue.kind is Kind.NAME:
            kind = "marked" if cue.links[0].marked else "unmarked"
            return Fit({f"pass {kind} name": 1.0}, (sense(cue),), (sense(cue),)), here
        return unread(cue), here

    def _passing_word(self, cue: Cue, here: Here, spot: Spot) -> tuple[Fit, Here]:
        is_named = any(sort.kind != "rare value" for sort in self.sorts(cue) if not sort.fit.doubts)
        is_named |= self.fitter.is_bound(cue)
        fit = marked(f"pass {cue.form}") + self.fitter.resembling(cue, here.hop, "pass")
        if is_named or self.fitter.spelled(cue):
            named = "pass named modifier" if cue.form is Form.MODIFIER else "pass named"
            fit += marked(named if is_named else "pass part of a name")
        is_sound = cue.is_light or self._is_type(cue, here, spot)
        if not is_sound and not is_named and self._is_class(cue, here, spot):
            is_sound, here, fit = True, here._replace(noun=cue.key), fit + marked("pass class")
        fit += marked(
            "pass sound"
            if is_sound
            else "pass unsound wh"
            if cue.form in WH_FORMS
            else "pass unsound"
        )
        meant = (sense(cue, f"~{here.hop.relation}"),) if here.hop else ()
        doubt = meant[0] if meant and cue.form in (*_ASKING, Form.WANTED) else sense(cue)
        # A word with a meaning of its own can be idle only beside a certain other word.
        if is_named:
            is_paired = cue.neighbour.isalpha() and not is_closed(cue.neighbour)
            doubt, meant = sense(cue, f"~{cue.neighbour}" if is_paired else "!"), ()
        senses = tuple(dict.fromkeys((doubt, *meant, *[sense(cue)] * (not is_named))))
        fit += Fit({}, senses, () if is_sound else (doubt,))
        return fit, here._replace(asked=here.asked or cue.form in _ASKING)

    def _is_type(self, cue: Cue, here: Here, spot: Spot) -> bool:
        """Whether the word asks for the type of value that is here."""
        if cue.form is Form.WHEN or words.singular(cue.text) in TIME_NOUNS:
            return spot.range.timed
        if cue.form is Form.MEASURE:
            return spot.range.ordered and cue.scale in ("amount", "size", "height")
        if cue.form not in WH_FORMS and not grammar().has("LIGHT", words.singular(cue.text)):
            return False
        is_place = bool(
            here.hop and here.hop.forward and self.fitter.naming.is_place(here.hop.relation)
        )
        if cue.form is Form.WHERE:
            return spot.range.named and is_place
        return spot.things is None or (
            spot.range.named and not (is_place and cue.form is Form.WHO and self._is_site(here))
        )

    def _is_site(self, here: Here) -> bool:
        names = self.fitter.naming.names[here.hop.relation] if here.hop else []
        return any(
            name.is_place and name.preposition not in ("to", "from", "under") for name in names
        )

    def _is_class(self, cue: Cue, here: Here, spot: Spot) -> bool:
        """Whether the noun may stand for a class that the graph does not name.

        In "which religion does X's wife have" it does not, for the wife has her noun already.
        """
        is_noun = cue.form in _CLASS_FORMS and (cue.form is not Form.NOUN or cue.text.endswith("s"))
        if (
            not is_noun
            or here.noun not in ("", cue.key)
            or not (spot.range.named or spot.things is None)
        ):
            return False
        if words.singular(cue.text) in TIME_NOUNS:
            return False
        if here.opener is None:
            return cue.titles or spot.things is None
        return (
            here.opener.form not in _OWNED
            or here.opener.kind is Kind.SHARE
            or not (here.hop and here.hop.forward)
        )


def in_class(fit: Fit, cue: Cue, hop: Hop, spot: Spot) -> Fit:
    """What "large" or "where" means may differ from one class to the next."""
    if not spot.classes or cue.form not in (Form.MEASURE, Form.WHERE):
        return fit
    meant = (sense(cue, f"{hop.relation}@{min(spot.classes)}"),)
    return Fit(fit.features, fit.senses + meant, meant if fit.doubts else (), fit.links)


def last_hop(steps: Steps) -> Hop | None:
    return next((step.hop for step in reversed(steps) if isinstance(step, Follow)), None)


def _named(here: Here, cue: Cue) -> Here:
    is_head = cue.form is not Form.MODIFIER
    return here._replace(
        noun=cue.key if is_head else here.noun, asked=here.asked or cue.form in _ASKING
    )
