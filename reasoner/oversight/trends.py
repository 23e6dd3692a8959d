"""What the question log shows: how the share answered grows, where it is weak, and drift."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from artifact_bank.log import Asked
from artifact_bank.snapshot import Snapshot
from reasoner.experts.records import subjects
from reasoner.gate.drift import FEWEST, Drift, drift
from reasoner.gate.risk import upper_bound
from reasoner.overrides import key
from reasoner.teaching.answers import same_values
from reasoner.teaching.tests import all_tests

_STRETCHES, _SHORTEST = 20, 10
_TOPICS = 5
_MOST_RECENT, _MOST_EARLIER = 500, 2000


@dataclass(frozen=True)
class Stretch:
    """The shares among the logged questions since the last stretch, up to number `end`."""

    end: int
    answered: float
    deferred: float


@dataclass(frozen=True)
class Topic:
    """A word, and how the questions with it went. `wrong` are answers that were then corrected."""

    word: str
    questions: int
    unanswered: int
    wrong: int
    example: str


def learning_curve(log: Sequence[Asked]) -> tuple[Stretch, ...]:
    count = min(_STRETCHES, len(log) // _SHORTEST) or bool(log)
    ends = [len(log) * n // count for n in range(1, count + 1)]
    parts = (log[start:end] for start, end in zip([0, *ends], ends, strict=False))
    return tuple(
        Stretch(
            end,
            round(sum(not asked.reason for asked in part) / len(part), 4),
            round(sum(bool(asked.ticket) for asked in part) / len(part), 4),
        )
        for end, part in zip(ends, parts, strict=True)
    )


def weakest_topics(log: Sequence[Asked], bank: Snapshot) -> tuple[Topic, ...]:
    """By the share of failures that is sure, so that one failure in one does not come first."""
    tests = {test.artifact.text: test for test in all_tests(bank)}
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    examples, read = dict[str, str](), cache(lambda text: (key(text), subjects(text)))
    for asked in log:
        same, words = read(asked.text)
        test = tests.get(same)
        is_judged = test and test.artifact.origin.time >= asked.time and not asked.reason
        is_wrong = test and is_judged and not same_values(asked.answers, test.reading.answers)
        for word in words:
            counts[word].update(questions=1, unanswered=bool(asked.reason), wrong=bool(is_wrong))
            examples |= {word: asked.text} if asked.reason or is_wrong else {}
    topics = (
        Topic(w, own["questions"], int(own["unanswered"]), int(own["wrong"]), examples[w])
        for w, own in counts.items()
        if own["unanswered"] + own["wrong"] > 1
    )
    ranked = sorted(
        topics, key=lambda t: upper_bound(t.questions - t.unanswered - t.wrong, t.questions, 0.1)
    )
    # Words that always come together are one topic.
    single = {(t.example, t.questions): t for t in reversed(ranked)}
    return tuple(topic for topic in ranked if single[topic.example, topic.questions] is topic)[
        :_TOPICS
    ]


def question_drift(log: Sequence[Asked]) -> Drift | None:
    """The last fifth against those before. A question that is asked again and again counts once."""
    start = len(log) - min(max(len(log) // 5, FEWEST), _MOST_RECENT)
    windows = log[max(start - _MOST_EARLIER, 0) : max(start, 0)], log[max(start, 0) :]
    earlier, recent = ([*map(subjects, dict.fromkeys(a.text for a in own))] for own in windows)
    return drift(earlier, recent)
