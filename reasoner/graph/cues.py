"""Cuts a question into cues: its names, values, operators and the words that may be relations."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import pairwise

from artifact_bank.terms import Term
from reasoner.english import words
from reasoner.english.families import family, joined, pole
from reasoner.english.grammar import grammar
from reasoner.english.meaning.amounts import operator
from reasoner.english.mentions import asks_yes_or_no
from reasoner.english.sentence import Sentence, is_closed
from reasoner.english.values import read_value
from reasoner.graph.forms import WH_FORMS, Form, form_of
from reasoner.graph.linking import Link


class Kind(StrEnum):
    WORD = "word"
    NAME = "name"
    VALUE = "value"
    EXTREME = "extreme"
    COUNT = "count"
    TOTAL = "total"
    NOT = "not"
    SHARE = "share"


@dataclass(frozen=True, eq=False)
class Cue:
    kind: Kind
    start: int
    end: int
    text: str
    form: Form = Form.NOUN
    tests: tuple[tuple[str, Term], ...] = ()
    """A value's comparisons."""
    op: str = "="
    """How a name is compared, which end an extreme takes, or what a total is."""
    links: tuple[Link, ...] = ()
    preposition: str = ""
    """The one that follows a word, or comes before a name."""
    neighbour: str = ""
    """The noun after a modifier, or else the word before."""
    titles: bool = False
    """A name follows it directly, or after "called"."""

    @cached_property
    def key(self) -> str:
        """What the lexicon knows it by. The two ends of a scale measure one thing."""
        return "_".join(map(family, (self.scale or self.text).split()))

    @property
    def scale(self) -> str:
        scaled = self.form is Form.MEASURE and pole(self.text)
        return scaled.scale if scaled else ""

    @property
    def is_light(self) -> bool:
        """Whether it is a verb that says no more than "is" or "has"."""
        return self.form.is_verb and self.key in map(family, _LIGHT)

    @property
    def things(self) -> tuple[Term, ...]:
        return tuple(thing for link in self.links for thing in link.mention.things)


_NEGATIVE = ("not", "never", "no", "without", "except", "excluding", "besides", "other than")
_SHARING = ("same", "also", "other", "another", "else", "together", "common", "alongside", "too")
_TOTALS = {"total": "sum", "combined": "sum", "sum": "sum", "altogether": "sum"}
_TOTALS |= {"average": "mean", "mean": "mean"}
_LIMITS = {"since": ">=", "until": "<=", "till": "<=", "exceeding": ">"}
# Function words that no step can stand for. They stay cues, so that no reading drops them.
_WEIGHTY = ("or", "nor", "neither", "if", "unless", "only", "why", "how", "because", "than", "ago")
_WEIGHTY += ("before", "after", "during", "between", "per", "every", "each", "none", "more", "less")
_WEIGHTY += ("may", "must", "should", "will", "today", "yesterday", "tomorrow")
_WEIGHTY += ("i", "me", "my", "we", "our", "you", "your", "nobody", "nothing", "against", "behind")
_WEIGHTY += ("under", "over", "above", "below", "near", "outside", "beyond", "worth")
_ANAPHORS = (
    "it",
    "its",
    "he",
    "him",
    "his",
    "she",
    "her",
    "they",
    "them",
    "their",
    "this",
    "these",
)
_OPENERS = (
    "list",
    "name",
    "show",
    "give",
    "find",
    "tell",
    "please",
    "can",
    "could",
    "get",
    "me",
    "you",
    "us",
)
_IDLE = ("do", "please", "currently", "exactly", "named", "called", "ones", "got", "get", "within")
_LIGHT = ("locate", "situate", "find", "base", "belong", "contain", "include", "exist", "lie")
_LIGHT += ("associate", "list", "hold")
_AMONG = ("between", "among")
_ROLES = (Form.OWNER, Form.POSSESSED)
_LONGEST_VALUE = 4
_LONGEST_BOUND = 5


def sense(cue: Cue, meaning: str = "") -> str:
    """That a word means a relation or, with no meaning, that it needs no step of its own."""
    return f"{cue.key}>{meaning}"


def read_cues(sentence: Sentence, links: Sequence[Link], knows: Callable[[str], bool]) -> list[Cue]:
    """The cues in their order, but for a modifier after its noun where the noun is read first."""
    return list(_Cutter(sentence, links, knows).cues())


def is_check(sentence: Sentence, links: Sequence[Link]) -> bool:
    """ "Is it a cat or a dog?" asks which, and "rooms near the lift" states nothing to check."""
    said = sentence.words
    named = {n for link in links for n in range(link.mention.start, link.mention.end)}
    offers = any(pair in (("or", "a"), ("or", "an")) for pair in pairwise(said))
    is_inverted = any(grammar().has(kind, said[0]) for kind in ("BE", "DO", "HAVE", "MODAL"))
    is_stated = any(link.mention.start < 2 for link in links) or said[0] == "the"
    has_two = len(links) > 1 or any(
        (grammar().has("BE", word) and word != "'s") or word[0].isdigit()
        for n, word in enumerate(said)
        if n not in named
    )
    is_open = not {"this", "anyone", "anything"}.isdisjoint(said[-2:])
    is_claim = is_inverted or (is_stated and has_two and not is_open)
    return asks_yes_or_no(sentence.text) and is_claim and not offers


class _Cutter:
    def __init__(
        self, sentence: Sentence, links: Sequence[Link], knows: Callable[[str], bool]
    ) -> None:
        self._knows = knows
        self._sentence = sentence
        self._links = {link.mention.start: link for link in links}
        named = {n for link in links for n in range(link.mention.start, link.mention.end)}
        self._said = ["" if n in named else word for n, word in enumerate(sentence.words)]

    def cues(self) -> Iterator[Cue]:
        place, comparing = 0, ""
        while self._word(place) in _OPENERS and self._word(place + 1) != "of":
            place += 1
        while place < len(self._said):
            found = self._operand(place, comparing) or self._operator(place) or self._plain(place)
            cues, end = found
            comparing = self._comparing(place) or comparing
            yield from cues
            place = end

    def _word(self, place: int) -> str:
        return self._said[place] if 0 <= place < len(self._said) else "."

    def _phrase(self, start: int, *terminals: str) -> tuple[str, int] | None:
        """The longest phrase of one of the grammar's lists that starts here, and its end."""
        for end in range(min(start + _LONGEST_BOUND, len(self._said)), start, -1):
            phrase = " ".join(self._said[start:end])
            if any(grammar().has(terminal, phrase) for terminal in terminals):
                return phrase, end
        return None

    def _comparing(self, place: int) -> str:
        """The comparison that a comparative makes with whatever follows "than"."""
        word = self._word(place)
        if word not in ("more", "less", "fewer") and not self._is_comparative(word):
            return ""
        return ">" if self._is_high(place) else "<"

    def _is_comparative(self, word: str) -> bool:
        tags = words.tags(word)
        return bool({"JJR", "RBR"} & tags.keys()) and ("NN" not in tags or bool(pole(word)))

    def _is_high(self, place: int) -> bool:
        """ "Most expensive" and "least cheap" are high. An unlisted adjective is taken to be."""
        graded = self._word(place) in ("more", "less", "most", "least")
        poles = (pole(self._word(n)) for n in (place, place + 1)[: 1 + graded])
        return sum(not found.high for found in poles if found) % 2 == 0

    def _operand(self, place: int, comparing: str) -> tuple[list[Cue], int] | None:
        """A name or a value, with the words before it that compare something to it."""
        word, op, start = self._word(place), "=", place
        if word == "between" and (low := self._value(place + 1)):
            if high := self._word(low[1]) == "and" and self._value(low[1] + 1):
                tests = (">=", low[0]), ("<=", high[0])
                return [Cue(Kind.VALUE, place, high[1], word, tests=tests)], high[1]
        if word in _AMONG and place + 1 + (self._word(place + 1) == "the") in self._links:
            return self._names(
                place + 1, place + 1 + (self._word(place + 1) == "the"), op, Form.NOUN
            )
        if bound := self._phrase(place, "BOUND", "WHEN_ORDER", "EXCEEDS"):
            op, start = operator(bound[0]), bound[1]
        elif word in _LIMITS or (word == "than" and comparing):
            op, start = _LIMITS.get(word, comparing), place + 1
        while start > place and self._word(start) in ("the", "that", "of", "in"):
            start += 1
        timed = (
            Form.WHEN if word in ("since", "until") or self._phrase(place, "WHEN_ORDER") else None
        )
        if start in self._links and (op == "=" or timed or word == "than" or start > place + 1):
            return self._names(place, start, op, timed or Form.NOUN)
        if value := self._value(start):
            more = self._phrase(value[1], "OR_MORE")
            op, end = (operator(more[0]), more[1]) if more else (op, value[1])
            text, before = self._sentence.span(start, value[1]), self._preposition(place - 1)
            tests = ((op, value[0]),)
            cue = Cue(Kind.VALUE, place, end, text, timed or Form.NOUN, tests, preposition=before)
            return [cue], end
        return None

    def _value(self, start: int) -> tuple[Term, int] | None:
        for end in reversed(self._sentence.ends(start, _LONGEST_VALUE)):
            if (
                all(self._said[start:end])
                and self._said[start:end] not in (["one"], ["a"])
                and self._word(end - 1) != "in"
            ):
                is_led = self._word(start) in ("a", "an", "the") and end - start == 2
                if (
                    not is_led
                    and (value := read_value(self._sentence.span(start, end))) is not None
                ):
                    return value, end
        return None

    def _names(self, place: int, start: int, op: str, form: Form) -> tuple[list[Cue], int]:
        """Names joined by "or" are one cue. So are those that "and" joins in a total."""
        links = [self._links[start]]
        adds_up = not {*_TOTALS, "add"}.isdisjoint(self._said) or self._word(place - 1) in _AMONG
        while True:
            after = links[-1].mention.end
            joins = self._word(after) in (("or", "and", ",") if adds_up else ("or",))
            lists = self._word(after) == "," and "or" in self._said[after:]
            skipped = after + 1 + (self._word(after + 1) in ("or", "and", "the"))
            if not (joins or lists) or not (link := self._links.get(skipped)):
                break
            links.append(link)
        before = place - 1 - (self._word(place - 1) == "the")
        preposition = "and" if self._word(before) == "and" else self._preposition(before)
        text = links[0].mention.text
        return [Cue(Kind.NAME, place, after, text, form, (), op, tuple(links), preposition)], after

    def _operator(self, place: int) -> tuple[list[Cue], int] | None:
        word, after = self._word(place), self._word(place + 1)

        def cue(kind: Kind, size: int = 1, **details: object) -> tuple[list[Cue], int]:
            made = Cue(kind, place, place + size, word)
            return [replace(made, **details)], place + size  # type: ignore[arg-type]

        if f"{word} {after}" in _NEGATIVE or word in _NEGATIVE:
            return cue(Kind.NOT, 1 + (after == "than"))
        if (word, after) in (("how", "many"), ("number", "of"), ("count", "of"), ("count", "the")):
            is_noun = word == "number" and not is_closed(self._word(place - 1))
            if not is_noun or self._word(place - 1) in (".", "", *_TOTALS):
                return cue(Kind.COUNT, 2)
        if (word, after) in (("add", "up"), ("sum", "up")):
            return cue(Kind.TOTAL, 2, op="sum")
        if word in _TOTALS:
            return cue(Kind.TOTAL, op=_TOTALS[word])
        if word == "other" and self._form(place + 1) in _ROLES and not after.endswith("s"):
            return cue(Kind.WORD, 2, text=f"{word} {after}", form=self._form(place + 1))
        if word in _SHARING or (family(word) == "shar" and self._form(place).is_verb):
            return cue(Kind.SHARE)
        if word == "how" and (after == "much" or self._is_gradable(after)):
            return cue(Kind.WORD, 2, text=after, form=Form.MEASURE)
        if self._comparing(place) and "than" in self._said[place:]:
            is_bare = word in ("more", "less", "fewer")
            return ([], place + 1) if is_bare else cue(Kind.WORD, form=Form.MEASURE)
        if self._comparing(place) or self._is_superlative(word):
            graded = word in ("most", "least", "more", "less") and self._is_gradable(after)
            counts = (after, self._word(place + 2)) == ("number", "of")
            text = after if graded else "most" if counts else word
            op = "max" if self._is_high(place) else "min"
            return cue(Kind.EXTREME, 1 + graded + 2 * counts, text=text, op=op, form=Form.MEASURE)
        return None

    def _is_superlative(self, word: str) -> bool:
        is_listed = grammar().has("EXTREME", word) or word in ("first", "last")
        return is_listed or (bool({"JJS", "RBS"} & words.tags(word).keys()) and word.endswith("st"))

    def _is_gradable(self, word: str) -> bool:
        tags = words.tags(word)
        return bool(pole(word)) or (bool({"JJ", "RB"} & tags.keys()) and not is_closed(word))

    def _plain(self, place: int) -> tuple[list[Cue], int]:
        word, form = self._word(place), self._form(place)
        is_able = word in ("can", "could") and self._word(place + 1) != "be"
        has_noun = any(
            not is_closed(other) and other not in _OPENERS for other in self._said[:place]
        )
        is_loose = word in _ANAPHORS and not has_noun
        is_every = word == "all" and has_noun and self._word(place - 1) not in ("of", "in")
        if is_able or is_loose or is_every or word in _WEIGHTY:
            return [Cue(Kind.WORD, place, place + 1, word, Form.FUNCTION)], place + 1
        is_cue = (
            form in (Form.PROPER, *WH_FORMS)
            and word not in ("the", "a", "an")
            or grammar().has("UNREAD", word)
        )
        if not is_cue and (is_closed(word) or word in _IDLE or not self._is_content(place)):
            if word != "do" or not any(grammar().has("DO", w) for w in self._said[:place]):
                return [], place + 1
        neighbour = self._word(place + 1 if form is Form.MODIFIER else place - 1)
        titles = place + 1 + (self._word(place + 1) in ("called", "named")) in self._links
        cue = Cue(
            Kind.WORD,
            place,
            place + 1,
            word,
            form,
            preposition=self._governed(place),
            neighbour=neighbour,
            titles=titles,
        )
        if (
            form.is_verb
            and grammar().has("PARTICLE", self._word(place + 1))
            and self._word(place + 1) not in _SHARING
        ):
            text, governed = f"{word} {self._word(place + 1)}", self._governed(place + 1)
            return [replace(cue, end=place + 2, text=text, preposition=governed)], place + 2
        is_together = form.is_verb and self._word(place + 1) in ("together", "alongside")
        if word.startswith("co-") or is_together:
            end = place + 1 + is_together
            partner = replace(cue, end=end, text=word.removeprefix("co-"), form=Form.PARTNER)
            return [Cue(Kind.SHARE, place, end, "co"), partner], end
        times, _, relative = word.replace("-", "").rpartition("grand")
        if (
            "grand" in word
            and not times.replace("great", "")
            and words.tags(relative)
            and (len(relative) == 3 or words.tags(f"grand{relative}"))
        ):
            return [replace(cue, text=relative) for _ in range(2 + len(times) // 5)], place + 1
        if (
            not (words.tags(word) or self._knows(word))
            and form is not Form.PROPER
            and (halves := joined(word))
        ):
            # The half that is nearer to the thing is read first.
            return [
                replace(cue, text=half) for half in halves[:: -1 if form is Form.OWNER else 1]
            ], place + 1
        return [cue], place + 1

    def _is_content(self, place: int) -> bool:
        word = self._word(place)
        asks_name = word in ("name", "names") and self._word(place + 1) == "of"
        is_pronoun = word == "one" and self._word(place - 1) != "."
        is_link = grammar().has("PREP", word)
        return (word[0].isalnum() or word[0] == '"') and not (asks_name or is_pronoun or is_link)

    def _form(self, place: int) -> Form:
        return form_of(self._sentence, self._said, place)

    def _preposition(self, place: int) -> str:
        return self._word(place) if grammar().has("PREP", self._word(place)) else ""

    def _governed(self, place: int) -> str:
        """A word's preposition, which a question may have moved in front of "which"."""
        fronted = (
            self._preposition(n - 1)
            for n in range(place, 0, -1)
            if self._word(n) in ("which", "what", "whom")
        )
        own = self._preposition(place + 1)
        return own or (next(fronted, "") if self._form(place).is_verb else "")
