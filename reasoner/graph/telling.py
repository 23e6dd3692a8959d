"""Words a reading's steps in English, so that whoever asked can check what was understood."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from artifact_bank.terms import Term
from reasoner.english import words
from reasoner.english.wording import spaced
from reasoner.graph.naming import Naming, Shape
from reasoner.graph.schema import Hop
from reasoner.graph.steps import Best, Find, Follow, Having, Is, Measure, Step, Steps, Total

_OPS = {"<": "less than ", "<=": "at most ", ">": "more than ", ">=": "at least ", "in": "in "}
_TIMES = {"<": "before ", ">": "after "}
_TOTALS = {"count": "the number of", "sum": "the total of", "mean": "the average of"}


@dataclass(frozen=True)
class _Phrase:
    """A noun and the clauses that narrow it. With no noun, it is "the thing"."""

    noun: str = ""
    clauses: tuple[str, ...] = ()
    other: bool = False

    def __str__(self) -> str:
        noun = self.noun or "the thing"
        noun = noun.replace("the ", "the other ", 1) if self.other else noun
        return " ".join([noun, " and ".join(self.clauses)]).strip()

    def narrowed(self, clause: str) -> _Phrase:
        return replace(self, clauses=(*self.clauses, clause))


def told(steps: Steps, naming: Naming) -> str:
    """A noun phrase for what the steps give."""
    teller, phrase = _Teller(naming), _Phrase()
    for step in steps:
        phrase = teller.after(phrase, step)
    return str(phrase)


class _Teller:
    def __init__(self, naming: Naming) -> None:
        self._naming = naming
        self._things = naming.schema.knowledge.things

    def after(self, phrase: _Phrase, step: Step) -> _Phrase:
        match step:
            case Find(things):
                return _Phrase(self._named(things))
            case Follow(hop, others):
                source = str(phrase) if phrase != _Phrase() else "anything"
                found = self._followed(hop, source)
                return replace(found, other=True) if others else found
            case Is(name, negated):
                noun = spaced(name)
                if not phrase.noun and not negated:
                    return replace(phrase, noun=f"the {noun}")
                is_noun = "NN" in words.possible_tags(noun.split()[-1])
                return phrase.narrowed(
                    f"that is {'not ' * negated}{f'{words.article(noun)} ' * is_noun}{noun}"
                )
            case Having():
                return phrase.narrowed(self._having(step))
            case Best(measure, op):
                end = "highest" if op == "max" else "lowest"
                if measure.hop is None:
                    return _Phrase(f"the {end} of {phrase}")
                return phrase.narrowed(f"that has the {end} {self._measure(measure)}")
            case Total(op):
                return _Phrase(f"{_TOTALS[op]} {_plural(phrase) if op == 'count' else phrase}")

    def _named(self, things: tuple[Term, ...]) -> str:
        return " or ".join(dict.fromkeys(map(self._things.called, things)))

    def _role(self, hop: Hop) -> tuple[str, bool] | None:
        """The relation's noun if it has one, and whether the hop leads to its bearer."""
        name = self._naming.names[hop.relation][0]
        noun = spaced(hop.relation).removeprefix("has ").removeprefix("is ")
        if name.shape is Shape.NOUN_OF:
            return noun.removesuffix(" of"), not hop.forward
        return (noun, hop.forward) if name.shape is Shape.NOUN else None

    def _verb(self, hop: Hop) -> str:
        verb = spaced(hop.relation)
        is_passive = self._naming.names[hop.relation][0].shape is Shape.PASSIVE
        needs_is = is_passive or not self._naming.names[hop.relation][0].parts
        return f"is {verb}" if needs_is and not verb.startswith(("is ", "was ")) else verb

    def _followed(self, hop: Hop, source: str) -> _Phrase:
        role = self._role(hop)
        if role and role[1]:
            return _Phrase(f"the {role[0]} of {source}")
        return _Phrase().narrowed(self._clause(hop.back(), source))

    def _clause(self, hop: Hop, value: str) -> str:
        """Says of a thing that the hop leads from it to the value."""
        if role := self._role(hop):
            return f"whose {role[0]} is {value}" if role[1] else f"that is the {role[0]} of {value}"
        if hop.forward:
            return f"that {self._verb(hop)} {value}"
        # The other voice keeps the value last, so that a long path does not nest.
        verb, *rest = hop.relation.split("_")
        if rest == ["by"] and (base := words.lemma(verb, "VBN")):
            return f"that {words.inflect(base, 'VBD')} {value}"
        if not rest and (base := words.lemma(verb, "VBZ", "VBD")):
            return f"that is {words.inflect(base, 'VBN')} by {value}"
        return f"that {value} {self._verb(hop)}"

    def _measure(self, measure: Measure) -> str:
        assert measure.hop
        if not measure.counted:
            return (self._role(measure.hop) or (spaced(measure.hop.relation),))[0]
        counted = self._followed(measure.hop, "it")
        counted = self.after(counted, Is(measure.among)) if measure.among else counted
        return f"number of {_plural(counted)}"

    def _having(self, step: Having) -> str:
        hop, value = step.measure.hop, self._named(step.terms)
        is_timed = hop and self._naming.schema.range(hop).timed
        bound = (is_timed and _TIMES.get(step.op)) or _OPS.get(step.op, "")
        value = f"{bound}{'that of ' * step.likewise}{value}"
        if hop is None:
            return f"that is {'not ' * step.negated}{value}"
        if step.measure.counted:
            return f"whose {self._measure(step.measure)} is {'not ' * step.negated}{value}"
        if not step.terms:
            noun = spaced(step.measure.among or "thing")
            return self._clause(hop, f"no known {noun}" if step.negated else "something")
        return self._clause(hop, f"{'something, but not ' * step.negated}{value}")


def _plural(phrase: _Phrase) -> str:
    noun = (phrase.noun or "the thing").removeprefix("the ")
    clauses = tuple(re.sub("^that is ", "that are ", clause) for clause in phrase.clauses)
    noun = noun if noun.split()[0].endswith("s") else words.plural(noun)
    return str(_Phrase("other " * phrase.other + noun, clauses))
