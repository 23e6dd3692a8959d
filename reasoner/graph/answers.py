"""Answers from the graph what the grammar's own reading could not."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches

from artifact_bank.artifacts import Notation
from artifact_bank.form import Query, terms_in
from artifact_bank.terms import Definite, fold
from reasoner import models
from reasoner.english import words
from reasoner.english.describing import text_of
from reasoner.english.meaning.questions import Connection
from reasoner.english.mentions import Mention, asks_yes_or_no, mentions
from reasoner.english.sentence import is_closed
from reasoner.english.tokens import Token, tokenize
from reasoner.graph.cues import read_cues, spells
from reasoner.graph.paths import Likeness, Path, Walker
from reasoner.logic.knowledge import Knowledge
from reasoner.logic.limits import Budget, LimitReached
from reasoner.outcomes import Basis, Evidence, Question, Reason, Step
from reasoner.proving import PROOF_CONFIDENCE, Hard, Proving
from reasoner.settings import Settings

_LITERAL_CONFIDENCE = 0.9
_ENTITIES_TRIED = 2
_CLOSE_RIVAL = 0.02
_NEIGHBOURING_NAMES = 2000


class GraphReader:
    def __init__(
        self, question: Question, knowledge: Knowledge, settings: Settings, budget: Budget
    ) -> None:
        self._question = question
        self._knowledge = knowledge
        self._settings = settings
        self._budget = budget

    def improve(self, readings: Sequence[tuple[Query, ...]], hard: Hard, proving: Proving) -> Hard:
        terms = (
            term
            for queries in readings[:1]
            for term in terms_in(queries[0].given + queries[0].claim)
        )
        names = list(dict.fromkeys(term for term in terms if isinstance(term, str)))
        if hard.understood and (namesakes := self._namesakes(names)):
            return Hard(replace(namesakes, reading=hard.evidence.reading), understood=True)
        if hard.evidence.obstacle is not Reason.UNKNOWN:
            return hard
        vague = any(
            isinstance(name, Definite) and not self._knowledge.things.meanings(name)
            for name in names
        )
        if (
            (vague or not hard.understood)
            and not self._question.choices
            and (walked := self._walk(proving))
        ):
            is_guess = walked.evidence.obstacle is Reason.UNKNOWN and not walked.understood
            return (
                replace(
                    walked,
                    evidence=replace(walked.evidence, reading=hard.evidence.reading, program=None),
                )
                if is_guess
                else walked
            )
        return replace(
            hard,
            evidence=replace(
                hard.evidence, advice=self._did_you_mean(names) or hard.evidence.advice
            ),
        )

    def connect(self, asked: Connection) -> Hard:
        from reasoner.graph.connections import connection

        things, names = self._knowledge.things, [asked.first, asked.second]
        if namesakes := self._namesakes(names):
            return Hard(namesakes, understood=True)
        first, second = (str(things.resolve(name)) for name in names)
        reading = f"How is {things.called(first)} connected to {things.called(second)}?"
        try:
            found = all(map(things.meanings, names)) and connection(
                first, second, self._knowledge, self._budget, self._question.on
            )
        except LimitReached as limit:
            return Hard(
                Evidence(
                    obstacle=Reason.LIMIT,
                    reading=reading,
                    rationale=Step(f"Stopped because {limit}."),
                ),
                True,
            )
        if not found:
            return Hard(
                Evidence(
                    obstacle=Reason.UNKNOWN, reading=reading, advice=self._did_you_mean(names)
                ),
                True,
            )
        path = " - ".join(map(things.called, found[0]))
        steps = tuple(
            Step(text_of(fact, things), fact.id if fact.id > 0 else None) for fact in found[1]
        )
        cites = tuple(sorted(step.artifact for step in steps if step.artifact))
        evidence = Evidence(
            values=(path,),
            confidence=PROOF_CONFIDENCE,
            basis=Basis.PROOF,
            reading=reading,
            cites=cites,
            rationale=Step(path, because=steps),
        )
        return Hard(evidence, understood=True)

    def _walk(self, proving: Proving) -> Hard | None:
        """Follows the path that the words spell out. One that only resembles them is a guess."""
        usages = self._knowledge.wordings.usages("", True)
        relations = {u.relation for u in usages if u.arity == 2 and u.notation is Notation.DATA}
        if not relations or asks_yes_or_no(self._question.text):
            return None
        tokens = tokenize(self._question.text)
        named = mentions(self._question.text, self._knowledge)
        salience = {m: _salience(m, tokens, relations) for m in named}
        likeliest = sorted(named, key=lambda m: -salience[m])[:_ENTITIES_TRIED]
        entities = [m for m in likeliest if salience[m] > salience[likeliest[0]] - 1]
        for likeness in (spells, self._resembles):
            ranked: list[tuple[Path, bool, Mention]] = []
            with suppress(models.ModelUnavailable):
                ranked = sorted(
                    (
                        found
                        for m in entities
                        for found in self._paths(m, tokens, relations, likeness)
                    ),
                    key=lambda f: -f[0].score,
                )
            if ranked and (ranked[0][1] or (likeness is not spells and ranked[0][0].score > -0.15)):
                return self._followed(ranked, proving)
        return None

    def _paths(
        self, mention: Mention, tokens: list[Token], relations: set[str], likeness: Likeness
    ) -> list[tuple[Path, bool, Mention]]:
        if (cues := read_cues(tokens, mention, relations)) is None:
            return []
        walker = Walker(self._knowledge, cues, likeness)
        return [
            (path, walker.is_literal(path), mention)
            for thing in mention.things
            for path in walker.ranked(thing)[:2]
        ]

    def _followed(self, ranked: list[tuple[Path, bool, Mention]], proving: Proving) -> Hard | None:
        path, literal, mention = ranked[0]
        hard = proving.best([(path.query(),)])
        rivals = [other for other, _, _ in ranked[1:] if other.score > path.score - _CLOSE_RIVAL]
        if hard.evidence.obstacle:
            return replace(hard, understood=True) if literal else None
        if (
            literal
            and any(rival.start != path.start for rival in rivals)
            and (namesakes := self._namesakes([mention.text]))
        ):
            return Hard(namesakes, understood=True)
        if literal and not rivals:
            return replace(hard, evidence=replace(hard.evidence, confidence=_LITERAL_CONFIDENCE))
        advice = (
            f"The bank does not have those words. The nearest that it can answer is "
            f'"{hard.evidence.reading}" If that is what you meant, teach a synonym, like '
            f'"Boss means manager."'
        )
        return Hard(
            replace(
                hard.evidence,
                obstacle=Reason.UNKNOWN,
                confidence=0.0,
                cites=(),
                rationale=None,
                advice=advice,
            )
        )

    def _resembles(self, text: str, relation: str) -> float:
        if spells(text, relation):
            return 1.0
        name = " ".join(word for word in relation.split("_") if not is_closed(word)) or relation
        first, second = models.word_vectors(self._settings.encoder, [text, name])
        return float(first @ second)

    def _namesakes(self, names: Sequence[str]) -> Evidence | None:
        things = self._knowledge.things
        for name in names:
            if len(found := things.meanings(name)) > 1:
                options = tuple(
                    thing if things.called(thing) == thing else f"{things.called(thing)} ({thing})"
                    for thing in found
                )
                advice = (
                    f'"{name}" could be {" or ".join(options[:10])}. '
                    f"Ask again with the exact name or key."
                )
                return Evidence(obstacle=Reason.AMBIGUOUS, options=options, advice=advice)
        return None

    def _did_you_mean(self, names: Sequence[str]) -> str | None:
        for name in names:
            if not self._knowledge.things.meanings(name):
                near = {
                    fold(other): other
                    for other in self._knowledge.bank.names(fold(name)[:2], _NEIGHBOURING_NAMES)
                }
                close = [near[match] for match in get_close_matches(fold(name), near, 3, 0.8)]
                if close:
                    return f'The bank has no "{name}". Did you mean {" or ".join(close)}?'
        return None


def _salience(mention: Mention, tokens: list[Token], relations: set[str]) -> float:
    """How likely some words are to be the question's entity, and not ordinary words."""
    span = tokens[mention.start : mention.end]
    score = 0.0
    for place, token in enumerate(span, mention.start):
        if token.quoted or (place and token.text != token.text.lower()):
            score += 3
        elif is_closed(token.word) or any(spells(token.word, name) for name in relations):
            score += 0.1
        else:
            score += 1 if words.tags(token.word) else 2
    return score + 0.05 * (mention.text in mention.things)
