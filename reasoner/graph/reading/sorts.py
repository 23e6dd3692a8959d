"""The sorts of thing that a noun may pick out: a class, the holders of a value, or of a role."""

from dataclasses import dataclass

from artifact_bank.terms import Term, fold
from reasoner.english import words
from reasoner.graph.naming import Naming, Shape
from reasoner.graph.reading.cues import Cue, Kind, sense
from reasoner.graph.reading.evidence import Fit
from reasoner.graph.reading.fitting import Fitter
from reasoner.graph.reading.forms import WH_FORMS, Form
from reasoner.graph.reading.spots import TYPES
from reasoner.graph.schema import SAMPLE, Hop, Schema
from reasoner.graph.steps import Having, Is, Measure
from reasoner.graph.thresholds import taught_thresholds


@dataclass(frozen=True, eq=False)
class Sort:
    step: Is | Having
    fit: Fit
    kind: str
    """class, value, rare value, role or limit."""


def things_named(cue: Cue, schema: Schema) -> tuple[Term, ...]:
    """What a cue may name. A common word names whatever is spelled so, in any case or number."""
    if cue.kind is Kind.NAME:
        return cue.things
    if cue.kind not in (Kind.WORD, Kind.VALUE) or cue.form in (*WH_FORMS, Form.MEASURE):
        return ()
    knowledge = schema.knowledge
    forms = dict.fromkeys([cue.text, words.tags(cue.text).get("NNS", cue.text)])
    spellings = [name for form in forms for name, _ in knowledge.bank.spellings(fold(form))]
    spellings.sort(key=lambda name: name != cue.text)
    return tuple(dict.fromkeys(t for name in spellings for t in knowledge.things.meanings(name)))


def names_a_kind(cue: Cue, schema: Schema) -> bool:
    """Whether the word is a value of a relation like `type`."""
    hops = schema.at(things_named(cue, schema))[0]
    return any(Hop(relation, False) in hops for relation in TYPES)


def sorts_of(cue: Cue, fitter: Fitter, taught: list[str]) -> list[Sort]:
    """`taught` holds the meanings that corrections give the cue."""
    if cue.kind is not Kind.WORD or cue.form in (*WH_FORMS, Form.MEASURE):
        return []
    classes = _classes(cue, fitter, taught)
    if cue.form.is_verb:
        return classes
    roles = [] if classes else _roles(cue, fitter)
    return [*classes, *_values(cue, fitter.naming), *roles, *_limits(cue, taught)]


def _limits(cue: Cue, taught: list[str]) -> list[Sort]:
    meant = ((each.step, (sense(cue, each.meaning),)) for each in taught_thresholds(taught))
    return [Sort(step, Fit({}, senses, senses), "limit") for step, senses in meant]


def _classes(cue: Cue, fitter: Fitter, taught: list[str]) -> list[Sort]:
    found = {name.relation: fitter.spelling(cue, name) for name in fitter.naming.classes(cue.text)}
    guessed = {} if found or fitter.is_bound(cue) else fitter.classes_like(cue)
    for name in fitter.naming.schema.classes:
        if name not in found and (name in guessed or f"is:{name}" in taught):
            meant = (sense(cue, f"is:{name}"),)
            found[name] = Fit(
                {"like class": guessed.get(name, 0.0), "unspelled class": 1.0}, meant, meant
            )
    return [Sort(Is(name), fit, "class") for name, fit in found.items()]


def _values(cue: Cue, naming: Naming) -> list[Sort]:
    """A value that few things hold, such as a stray tag, is seldom what a common noun means.

    Nor is a name what a plain adjective means, though a nice firm may be in Nice. Nor is the object
    of a verb a word for its subject, for those who make anvils are not anvils.
    """
    schema = naming.schema
    sorts, is_adjective = [], cue.form is Form.MODIFIER and words.tags(cue.text).keys() == {"JJ"}
    for thing in things_named(cue, schema):
        for hop in schema.at([thing])[0]:
            if not hop.forward:
                held = schema.knowledge.bank.edges(
                    hop.relation, [thing], forward=False, limit=SAMPLE * 4
                )
                is_common = sum(1 for _ in held) >= min(SAMPLE * 4, schema.uses(hop.relation) / 100)
                kind = "value" if is_common else "rare value"
                step = Having(Measure(hop.back()), (thing,))
                meant = (sense(cue, f"value:{hop.relation}"),)
                is_pun = is_adjective and schema.knowledge.things.called(thing).istitle()
                is_object = cue.form is not Form.MODIFIER and naming.is_verb(hop.relation)
                sorts.append(Sort(step, Fit({}, meant, meant * (is_pun or is_object)), kind))
    return sorts


def _roles(cue: Cue, fitter: Fitter) -> list[Sort]:
    """An author is whatever is the author of something."""
    sorts = []
    for relation, name in fitter.spelled(cue).items():
        is_subject = (name.shape in (Shape.NOUN_OF, Shape.ACTIVE)) != name.flipped
        step = Having(Measure(Hop(relation, is_subject)))
        sorts.append(Sort(step, fitter.spelling(cue, name), "role"))
    return sorts
