"""What the model's replies are worth as evidence."""

from collections.abc import Sequence
from dataclasses import replace

from reasoner.confidence import Doubt, Route, Sign, log_odds
from reasoner.english.statements import allows_several
from reasoner.outcomes import Basis, Evidence, Question, Reason, Step
from reasoner.soft.passages import cited
from reasoner.soft.reading import Reply
from reasoner.soft.texts import Retrieved


def evidence_of(question: Question, replies: Sequence[Reply], retrieved: Retrieved) -> Evidence:
    """What the best reply is worth. Without support it is only a guess."""
    if not replies or not replies[0].support:
        values = tuple(reply.value for reply in replies[:1])
        said = (
            f'The model guessed "{values[0]}", but nothing in the bank bears that out.'
            if values
            else "The model found no answer in what was retrieved."
        )
        guess = Evidence(
            values=values,
            basis=Basis.MODEL if values else None,
            rationale=Step(said, because=retrieved.asides()),
            obstacle=Reason.UNKNOWN,
        )
        return _chosen(guess, replies[0], retrieved) if question.choices and replies else guess
    return _with_asides(_weighed(question, replies[0]), retrieved)


def _chosen(guess: Evidence, reply: Reply, retrieved: Retrieved) -> Evidence:
    """A choice is likelier right if the model leans to it both with and without the passages."""
    features = {"read": log_odds(reply.confidence)}
    if reply.unaided is not None:
        features |= {"asked twice": 1.0, "unaided": log_odds(reply.unaided)}
    why = f'The model gives the other choices {1 - reply.confidence:.0%} beside "{reply.value}".'
    help = "Teach what would tell them apart, or give the answer with correct."
    signs = (Sign(Doubt.AMBIGUITY, features, why, help),)
    guess = replace(guess, confidence=1.0, route=Route.CHOICE, signs=signs)
    if not reply.help:
        return guess
    step = _step(replace(reply, support=reply.help))
    aside = f"These do not imply it. Without them the model gives it {reply.unaided:.0%}."
    step = replace(step, because=(*step.because, Step(aside, role="common sense")))
    hope = replace(guess, basis=Basis.TEXT, obstacle=None, cites=cited(step), rationale=step)
    return replace(guess, hope=_with_asides(hope, retrieved))


def _with_asides(found: Evidence, retrieved: Retrieved) -> Evidence:
    assert found.rationale
    shown = [step.artifact for step in found.rationale.walk() if step.artifact]
    because = found.rationale.because + retrieved.asides(shown)
    return replace(found, rationale=replace(found.rationale, because=because))


def _weighed(question: Question, reply: Reply) -> Evidence:
    """Two answers with support are a conflict, unless one has the higher trust or both can hold."""
    if reply.rival is None:
        return _evidence([reply], _step(reply))
    sides = [reply, reply.rival]
    if not question.choices and allows_several(question.text):
        return _evidence(sides, Step("Both of these hold.", because=tuple(map(_step, sides))))
    winner, loser = sorted(sides, key=_trust, reverse=True)
    if _trust(winner) > _trust(loser):
        step, outranked = _step(winner), replace(_step(loser), role="outranked")
        return _evidence([winner], replace(step, because=(*step.because, outranked)))
    both = _evidence(sides, Step("These disagree.", because=tuple(map(_step, sides))))
    return replace(
        both, obstacle=Reason.CONFLICT, confidence=0.0, values=(reply.value,), options=both.values
    )


def _evidence(replies: Sequence[Reply], rationale: Step) -> Evidence:
    return Evidence(
        values=tuple(reply.value for reply in replies),
        confidence=min(reply.confidence for reply in replies),
        basis=Basis.TEXT,
        route=Route.TEXT,
        cites=cited(rationale),
        rationale=rationale,
    )


def _step(reply: Reply) -> Step:
    assert reply.support
    step = reply.support.step()
    return replace(step, because=(*step.because, *(p.step("also") for p in reply.echoes)))


def _trust(reply: Reply) -> float:
    """What a question supposes outranks all that is stored."""
    assert reply.support
    artifacts = [passage.artifact for passage in reply.support.passages]
    return (
        float("inf") if any(a.id < 0 for a in artifacts) else min(a.origin.trust for a in artifacts)
    )
