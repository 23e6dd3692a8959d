"""A question's names and values, each with the words that compare something to it."""

from artifact_bank.terms import Term
from reasoner.english.meaning.amounts import operator
from reasoner.english.values import read_value
from reasoner.graph.reading.cues import Cue, Kind
from reasoner.graph.reading.forms import Form, Words

_LIMITS = {"since": ">=", "until": "<=", "till": "<=", "exceeding": ">"}
_AMONG = ("between", "among")
_LONGEST_VALUE = 4


def operand(said: Words, place: int, comparing: str) -> Cue | None:
    """`comparing` is what an earlier comparative asks of whatever follows "than"."""
    word, op, start = said.word(place), "=", place
    if word in _AMONG:
        return _between(said, place)
    if bound := said.phrase(place, "BOUND", "WHEN_ORDER", "EXCEEDS"):
        op, start = operator(bound[0]), bound[1]
    elif word in _LIMITS or (word == "than" and comparing):
        op, start = _LIMITS.get(word, comparing), place + 1
    has_than = said.word(start - 1) == "than"
    while start > place and said.word(start) in ("the", "that", "of", "in"):
        start += 1
    is_timed = word in ("since", "until") or said.phrase(place, "WHEN_ORDER")
    form = Form.WHEN if is_timed else Form.NOUN
    if start in said.links and (op == "=" or is_timed or has_than):
        return _names(said, place, start, op, form)
    if not (found := _value(said, start)):
        return None
    value, end = found
    text, before = said.sentence.span(start, end), said.preposition(place - 1)
    if more := said.phrase(end, "OR_MORE"):
        op, end = operator(more[0]), more[1]
    return Cue(Kind.VALUE, place, end, text, form, ((op, value),), preposition=before)


def _between(said: Words, place: int) -> Cue | None:
    if (first := place + 1 + (said.word(place + 1) == "the")) in said.links:
        return _names(said, place + 1, first, "=", Form.NOUN)
    low = _value(said, place + 1)
    if not low or said.word(low[1]) != "and" or not (high := _value(said, low[1] + 1)):
        return None
    return Cue(
        Kind.VALUE, place, high[1], said.word(place), tests=((">=", low[0]), ("<=", high[0]))
    )


def _value(said: Words, start: int) -> tuple[Term, int] | None:
    """ "The one in Oslo" holds no number and no inch."""
    for end in reversed(said.sentence.ends(start, _LONGEST_VALUE)):
        span = said.said[start:end]
        is_pronoun = span == ["one"] or (span[0] in ("a", "an", "the") and len(span) < 3)
        if all(span) and not is_pronoun and span[-1] != "in":
            value = read_value(said.sentence.span(start, end))
            if value is not None:
                return value, end
    return None


def _names(said: Words, place: int, start: int, op: str, form: Form) -> Cue:
    """Names joined by "or" are one cue. So are those that "and" joins in a total or a choice."""
    is_total = any(said.phrase(n, "SUMMING", "AVERAGING") for n in range(len(said.said)))
    joiners = ("or", "and", ",") if is_total or said.word(place - 1) in _AMONG else ("or",)
    links = [said.links[start]]
    while True:
        end = links[-1].mention.end
        joins = said.word(end) in joiners or (said.word(end) == "," and "or" in said.said[end:])
        following = end + 1 + (said.word(end + 1) in ("or", "and", "the"))
        if not joins or following not in said.links:
            break
        links.append(said.links[following])
    before = place - 1 - (said.word(place - 1) == "the")
    preposition = "and" if said.word(before) == "and" else said.preposition(before)
    return Cue(
        Kind.NAME, place, end, links[0].mention.text, form, (), op, tuple(links), preposition
    )
