"""Reads a cue as no step at all, which is sound only if it repeats what the steps already say."""

from collections.abc import Callable

from reasoner.english import words
from reasoner.english.grammar import grammar
from reasoner.english.sentence import is_closed
from reasoner.graph.naming import PLACE_NOUNS, Name, Shape
from reasoner.graph.reading.cues import Cue, Kind, sense
from reasoner.graph.reading.evidence import Fit, doubted, marked, unsound
from reasoner.graph.reading.fitting import Fitter
from reasoner.graph.reading.forms import CLASS_FORMS, ROLE_FORMS, WH_FORMS, Form
from reasoner.graph.reading.islands import Here
from reasoner.graph.reading.sorts import Sort, names_a_kind
from reasoner.graph.reading.spots import Spot
from reasoner.graph.schema import TIME_NOUNS

GENERAL_SCALES = ("amount", "size", "height")
"""Their adjectives measure anything: the most, the largest, the highest."""

_TO_PEOPLE = ("to", "from", "under")


class Passer:
    def __init__(self, fitter: Fitter, sorts: Callable[[Cue], list[Sort]]) -> None:
        self._fitter = fitter
        self._sorts = sorts

    def passing(self, cue: Cue, here: Here, spot: Spot) -> tuple[Fit, Here]:
        if self._fitter.is_repeated(cue):
            return unsound(cue.text, "pass repeated"), here
        if here.hop and (name := self._fitter.spelled(cue).get(here.hop.relation)):
            is_class = cue.form in CLASS_FORMS and any(
                s.kind == "class" and not s.fit.doubts for s in self._sorts(cue)
            )
            repeats = is_class or _repeats(cue, name, here)
            fit = unsound(cue.text, "pass repeated") if repeats else marked("pass spelled")
            return fit, here.asking(cue)._replace(said=(*here.said, cue))
        match cue.kind:
            case Kind.WORD:
                return self._word(cue, here, spot)
            case Kind.COUNT if spot.range.is_amount:
                return marked("amount"), here
            case Kind.TOTAL if cue.op == "sum" and here.asked and not spot.range.is_amount:
                return Fit(), here
            case Kind.SHARE:
                return marked("pass share"), here
            case Kind.NAME:
                kind = "marked" if cue.links[0].marked else "unmarked"
                return doubted(sense(cue), f"pass {kind} name"), here
        return unsound(cue.text, f"drop {cue.kind}"), here

    def _word(self, cue: Cue, here: Here, spot: Spot) -> tuple[Fit, Here]:
        fit = marked(f"pass {cue.form}") + self._fitter.resembling(cue, here.hop, "pass")
        is_typed = cue.is_light or self.is_type(cue, here, spot)
        if spot.kinds and cue.form is Form.ASKED and names_a_kind(cue, spot.schema):
            is_typed = False
        if not is_typed and self._has_meaning(cue):
            return fit + _beside(cue), here.asking(cue)
        fit += marked("pass part of a name") if self._fitter.spelled(cue) else Fit()
        here_only = sense(cue, f"~{here.hop.relation}") if here.hop else sense(cue)
        fit += Fit(senses=tuple(dict.fromkeys((sense(cue), here_only))))
        if is_typed:
            return fit + marked("pass sound"), here.asking(cue)
        if _may_be_class(cue, here, spot):
            fit += Fit(doubts=(here_only,) * self._is_other_noun(cue, here))
            return fit + marked("pass sound", "pass class"), here.asking(cue)._replace(noun=cue.key)
        # What is asked for is idle only at the end of the hop that a correction showed.
        doubt = here_only if cue.form.asks or cue.form is Form.WANTED else sense(cue)
        feature = "pass unsure wh" if cue.form in WH_FORMS else "pass unsure"
        return fit + Fit({feature: 1.0}, doubts=(doubt,)), here.asking(cue)

    def _is_other_noun(self, cue: Cue, here: Here) -> bool:
        """What `country_of_origin` leads to is a country, and need not be what is asked for."""
        if cue.form is not Form.ASKED or not (here.hop and here.hop.forward):
            return False
        name = self._fitter.naming.names[here.hop.relation][0]
        is_place = name.head in PLACE_NOUNS[:2] and words.singular(cue.text) in PLACE_NOUNS
        return name.shape is Shape.NOUN and not is_place

    def _has_meaning(self, cue: Cue) -> bool:
        sorts = (sort for sort in self._sorts(cue) if not sort.fit.doubts)
        return self._fitter.is_bound(cue) or any(sort.kind != "rare value" for sort in sorts)

    def is_type(self, cue: Cue, here: Here, spot: Spot) -> bool:
        """Whether the word asks for the type of value that is here."""
        noun = words.singular(cue.text)
        if cue.form is Form.WHEN or noun in TIME_NOUNS:
            return spot.range.timed
        if cue.form is Form.MEASURE:
            return spot.range.ordered and cue.scale in GENERAL_SCALES
        forward = here.hop and here.hop.forward
        names = self._fitter.naming.names[here.hop.relation] if here.hop and forward else []
        places = [name for name in names if name.is_place]
        if cue.form is Form.WHERE:
            return spot.range.named and bool(places)
        if cue.form is Form.WHO and any(name.preposition not in _TO_PEOPLE for name in places):
            return False
        is_general = cue.form is Form.WHO or grammar().has("LIGHT", noun)
        return is_general and (spot.things is None or spot.range.named)


def _repeats(cue: Cue, name: Name, here: Here) -> bool:
    """In "the parent of X's parent" and "the size of the largest", a word needs its own hop.

    So does one that spells a hop for which another word only stood in.
    """
    if here.filtered and (cue.form in ROLE_FORMS or cue.form.asks or cue.form is Form.MEASURE):
        return cue.neighbour not in ("by", "in")
    if here.opener and here.opener.kind is Kind.WORD and not here.said and not here.noun:
        is_one_phrase = here.opener.form in WH_FORMS or cue.end == here.opener.start
        return not (here.filtered or is_one_phrase)
    is_said = any(name.part_for(other.text) == name.part_for(cue.text) for other in here.said)
    return is_said and not cue.form.asks and cue.form is not Form.WANTED


def _beside(cue: Cue) -> Fit:
    """A word with a meaning of its own can be idle only as part of a phrase with another word."""
    feature = "pass named modifier" if cue.form is Form.MODIFIER else "pass named"
    if cue.neighbour.isalpha() and not is_closed(cue.neighbour):
        return doubted(sense(cue, f"~{cue.neighbour}"), feature)
    return unsound(cue.text, feature)


def _may_be_class(cue: Cue, here: Here, spot: Spot) -> bool:
    """Whether the noun may stand for a class that the graph does not name.

    In "which hobby does X's wife have" it does not, for the wife has her noun already.
    """
    is_noun = (
        cue.form in CLASS_FORMS
        or (cue.titles and cue.form is Form.HAD)
        or (cue.form is Form.NOUN and cue.text.endswith("s"))
    )
    is_named = spot.range.named or spot.things is None
    if not (is_noun and is_named) or here.noun not in ("", cue.key):
        return False
    if words.singular(cue.text) in TIME_NOUNS or spot.kinds:
        return False
    if here.opener is None:
        return cue.titles or not spot.whole
    is_role = here.opener.form in (*ROLE_FORMS, Form.NOUN) and here.opener.kind is Kind.WORD
    return not (is_role and here.hop and here.hop.forward)
