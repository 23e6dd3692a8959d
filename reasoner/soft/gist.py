"""Guesses whether a thing has a quality from the gist of loosely worded sentences.

The gist of a general sentence is a rule over the qualities that it shares with other sentences.
That leaves words out, so what follows from it is never more than a guess.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from artifact_bank.artifacts import ArtifactKind, Notation
from artifact_bank.form import Atom, Query, Rule, atoms_in
from reasoner.english.grammar import grammar
from reasoner.english.mentions import (
    content_words,
    covers,
    is_adjective,
    proper_words,
    shared_words,
)
from reasoner.english.sentence import Sentence
from reasoner.logic.knowledge import STATING
from reasoner.logic.prover import NO, YES
from reasoner.outcomes import Basis, Evidence, Reason, Step
from reasoner.proving import Hard
from reasoner.soft.passages import Passage, cited, read_from
from reasoner.soft.witnesses import PLAUSIBLE, Witnesses

_MOST_SENTENCES = 12
_DEEPEST = 6
_ADVICE = "This follows only from the gist of what is cited. Teach that in plainer words."


def guess_from_gist(hard: Hard, witnesses: Witnesses) -> Evidence | None:
    match hard.reading:
        case Query((Atom(quality, (str(thing),), negated, ()),), None, (), ()):
            if not witnesses.knowledge.bank.has(ArtifactKind.NOTE) or not is_adjective(quality):
                return None
        case _:
            return None
    step = _Gist(thing, witnesses).shows(quality, ())
    if step is None:
        return None
    return replace(
        hard.evidence,
        values=(NO if negated else YES,),
        obstacle=Reason.UNSURE,
        basis=Basis.TEXT,
        cites=cited(step),
        rationale=step,
        advice=_ADVICE,
    )


class _Gist:
    def __init__(self, thing: str, witnesses: Witnesses) -> None:
        self._name = witnesses.knowledge.things.called(thing)
        self._witnesses = witnesses
        self._sentences = cache(self._find_sentences)
        self._shown: dict[str, Step] = {}
        self._tries = iter(range(200))

    def shows(self, quality: str, path: tuple[str, ...]) -> Step | None:
        is_spent = quality in path or len(path) > _DEEPEST or next(self._tries, None) is None
        if quality not in self._shown and not is_spent:
            for step in self._grounds(quality, path):
                self._shown[quality] = step
                break
        return self._shown.get(quality)

    def _grounds(self, quality: str, path: tuple[str, ...]) -> Iterator[Step]:
        claim = f"{self._name} is {quality}."
        for passage in self._sentences(quality):
            if covers(passage.text, content_words(self._name)) and self._is_loose(passage, []):
                yield from self._read(claim, passage)
        for passage in self._sentences(quality):
            conditions = self._conditions(passage.text, quality)
            met = [step for c in conditions if (step := self.shows(c, (*path, quality)))]
            if conditions and len(met) == len(conditions) and self._is_loose(passage, conditions):
                rule = f"Someone who is {' and '.join(conditions)} is {quality}."
                yield from (Step(claim, because=(gist, *met)) for gist in self._read(rule, passage))

    def _is_loose(self, passage: Passage, kept: list[str]) -> bool:
        """A condition that the grammar read, and that the bank states of others, must stay."""
        rule, wordings = passage.artifact.reading, self._witnesses.knowledge.wordings
        atoms = atoms_in(rule.body) if isinstance(rule, Rule) else ()
        said = ((atom, " ".join([atom.relation, *map(str, atom.terms)])) for atom in atoms)
        return all(shared_words(text, kept) or not wordings.plays(a, *STATING) for a, text in said)

    def _read(self, claim: str, passage: Passage) -> Iterator[Step]:
        if (strength := self._witnesses.follows(passage.evidence, claim)) >= PLAUSIBLE:
            yield read_from(claim, [passage], strength)

    def _conditions(self, text: str, quality: str) -> list[str]:
        """The other qualities of a general sentence that leads to this one."""
        if proper_words(text):
            return []
        said = Sentence(text).words
        shared = [(n, w) for n, w in enumerate(said) if is_adjective(w) and self._ties(w, quality)]
        if not shared:
            return []
        # "... if ..." puts its conclusion first, and any other sentence last.
        turn = next(
            (n for n, w in enumerate(said) if n > shared[0][0] and grammar().has("_IF", w)), 0
        )
        # The "calm" of "whoever is strong and calm" ends a list of conditions.
        last = shared[-1][0]
        if shared[1:] and shared[-2][0] == last - 2 and said[last - 1] == "and" and not turn:
            return []
        before = [w for n, w in shared if n < turn]
        conclusion = before[-1] if len(before) == 1 else shared[-1][1]
        return list(dict.fromkeys(w for _, w in shared if w != quality)) * (conclusion == quality)

    def _ties(self, word: str, quality: str) -> bool:
        return word == quality or len({passage.text for passage in self._sentences(word)}) > 1

    def _find_sentences(self, word: str) -> list[Passage]:
        things = self._witnesses.knowledge.things
        found = self._witnesses.having([word], None, _MOST_SENTENCES)
        told = (a for a in found if a.is_told and a.notation is Notation.ENGLISH)
        return [p for a in told if covers((p := Passage.of(a, things)).evidence, [word])]
