"""Where a reading may start: at a name or a value, at a sort of thing, or anywhere."""

from collections.abc import Iterator, Sequence

from artifact_bank.terms import Term, fold
from reasoner.graph.reading.cues import Cue, Kind
from reasoner.graph.reading.evidence import Fit, marked
from reasoner.graph.reading.forms import Form
from reasoner.graph.reading.islands import Here, Move
from reasoner.graph.reading.moves import Moves
from reasoner.graph.reading.sorts import things_named
from reasoner.graph.steps import Find, Follow, Having

_MOST_NAMES = 3
_RANGING = (Kind.EXTREME, Kind.VALUE, Kind.NOT)
_HEADS = (Form.POSSESSED, Form.COMPOUND, Form.ASKED)

Start = tuple[list[Cue], int, list[Move]]
"""The cues in the order of reading, the place of the first or -1 for none, and its moves."""


def starts(cues: Sequence[Cue], moves: Moves) -> Iterator[Start]:
    names = [cue for cue in cues if cue.kind is Kind.NAME and cue.op == "="]
    is_marked = any(cue.links[0].marked for cue in names)
    ranges = any(cue.kind in _RANGING or (cue.kind is Kind.NAME and cue.op != "=") for cue in cues)
    for place, cue in enumerate(cues):
        found: list[Move] = []
        if cue in names[-_MOST_NAMES:]:
            found += _named(cue, moves)
        elif not is_marked or (ranges and cue.kind is Kind.VALUE):
            found += _spelled(cue, moves)
        if ranges or not is_marked:
            found += _sorted(cue, moves, ranges)
        if found:
            yield _in_order(cues, place), place, found
    if ranges and cues and cues[0].form not in (Form.ASKED, Form.WHO):
        yield _in_order(cues, -1), -1, [Move((), marked("start anywhere"), Here(asked=True))]


def _named(cue: Cue, moves: Moves) -> Iterator[Move]:
    """The exact spelling wins, but a question without capitals may mean a name that has them."""
    link, knowledge = cue.links[0], moves.fitter.naming.schema.knowledge
    fit = marked("start marked" if link.marked else "start unmarked")
    yield Move((Find(cue.things),), fit, Here())
    if len(cue.links) == 1 and link.exact and cue.text.islower():
        for name, _ in knowledge.bank.spellings(fold(cue.text)):
            if (things := knowledge.things.meanings(name)) != cue.things:
                yield Move((Find(things),), fit + marked("other spelling"), Here())


def _spelled(cue: Cue, moves: Moves) -> Iterator[Move]:
    """A number, or a common word that is a name too."""
    schema = moves.fitter.naming.schema
    things = things_named(cue, schema)
    values: list[Term] = [value for op, value in cue.tests if op == "="]
    if cue.kind is Kind.VALUE and not values:
        return
    for value in values:
        yield Move((Find((value,)),), marked("start value"), Here())
    for spelling in dict.fromkeys(map(schema.knowledge.things.called, things)):
        own = tuple(thing for thing in things if schema.knowledge.things.called(thing) == spelling)
        features = ["start word", f"start {'verb' if cue.form.is_verb else cue.form}"]
        features += ["other spelling"] * (spelling != cue.text)
        features += ["start at a relation"] * bool(moves.fitter.spelled(cue))
        yield Move((Find(own),), marked(*features), Here())


def _sorted(cue: Cue, moves: Moves, ranges: bool) -> Iterator[Move]:
    here = Here(
        noun="" if cue.form is Form.MODIFIER else cue.key, asked=cue.form in (Form.ASKED, Form.WHO)
    )
    sorts = [sort for sort in moves.sorts(cue) if sort.kind not in ("rare value", "limit")]
    for sort in sorts:
        fit = sort.fit + marked(f"start {sort.kind}", f"start sort {cue.form}")
        if sort.kind == "role" and isinstance(sort.step, Having) and sort.step.measure.hop:
            hop = sort.step.measure.hop.back()
            yield Move((Follow(hop),), fit, here._replace(hop=hop, opener=cue, said=(cue,)))
        else:
            yield Move((sort.step,), fit, here)
    is_noun = cue.kind is Kind.WORD and cue.form in (
        Form.ASKED,
        Form.WHO,
        Form.DESCRIBED,
        Form.NOUN,
    )
    if ranges and is_noun and all(sort.fit.doubts for sort in sorts):
        passed: Fit = moves.passer.passing(cue, Here(), moves.spots.after(()))[0]
        yield Move((), passed + marked("start anywhere"), here)


def _in_order(cues: Sequence[Cue], start: int) -> list[Cue]:
    """To the right of the start, a noun is read before its modifiers, as it is to the left."""
    ordered = list(cues)
    for place in range(len(cues) - 2, start, -1):
        cue, following = ordered[place], ordered[place + 1]
        is_prefix = cue.kind is Kind.SHARE and following.form is Form.PARTNER
        modifies = cue.form is Form.MODIFIER or cue.kind in (Kind.EXTREME, Kind.SHARE)
        if is_prefix or (modifies and following.form in _HEADS and following.start >= cue.end):
            ordered[place : place + 2] = following, cue
    return ordered
