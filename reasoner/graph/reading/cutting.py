"""Cuts a question into cues."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from reasoner.english import words
from reasoner.english.families import family, joined, pole
from reasoner.english.grammar import grammar
from reasoner.english.mentions import asks_yes_or_no
from reasoner.english.sentence import is_closed
from reasoner.graph.reading.cues import Cue, Kind
from reasoner.graph.reading.forms import WH_FORMS, Form, Words
from reasoner.graph.reading.operands import operand

_GRADING = ("more", "less", "most", "least")
_SHORTEST_RELATIVE = 3


def read_cues(said: Words, knows: Callable[[str], bool]) -> list[Cue]:
    """`knows` says whether the bank uses a word, which is then never taken apart."""
    return list(_Cutter(said, knows).cues())


def is_check(said: Words) -> bool:
    """ "Is it a cat or a dog?" asks which, and "rooms near the lift" states nothing to check."""
    first, has = said.word(0), grammar().has
    if any(pair in (("or", "a"), ("or", "an")) for pair in pairwise(said.said)):
        return False
    is_inverted = any(has(kind, first) for kind in ("BE", "DO", "HAVE", "MODAL"))
    has_subject = first == "the" or any(start < 2 for start in said.links)
    has_more = any((has("BE", word) and word != "'s") or word[:1].isdigit() for word in said.said)
    is_open = not {"this", "anyone", "anything"}.isdisjoint(said.said[-2:])
    is_stated = has_subject and (has_more or len(said.links) > 1) and not is_open
    return (is_inverted or is_stated) and asks_yes_or_no(said.sentence.text)


class _Cutter:
    def __init__(self, said: Words, knows: Callable[[str], bool]) -> None:
        self._said = said
        self._word = said.word
        self._knows = knows
        self._first = 0
        while (request := said.phrase(self._first, "REQUEST")) and said.word(request[1]) != "of":
            self._first = request[1]

    def cues(self) -> Iterator[Cue]:
        place, comparing = self._first, ""
        while place < len(self._said.said):
            cue = (
                operand(self._said, place, comparing)
                or self._operator(place)
                or self._degree(place)
            )
            cues = [cue] if cue else self._plain(place)
            comparing = self._comparing(place) or comparing
            yield from cues
            place = max([place + 1, *(each.end for each in cues)])

    def _operator(self, place: int) -> Cue | None:
        word, after, before = self._word(place), self._word(place + 1), self._word(place - 1)
        is_phone_like = word == "number" and before[:1].isalpha() and not is_closed(before)
        for terminal, kind, op in (
            ("NEGATIVE", Kind.NOT, "="),
            ("SUMMING", Kind.TOTAL, "sum"),
            ("AVERAGING", Kind.TOTAL, "mean"),
            *[("COUNTING", Kind.COUNT, "=")]
            * (not is_phone_like or bool(self._said.phrase(place - 1, "SUMMING", "AVERAGING"))),
        ):
            if found := self._said.phrase(place, terminal):
                return Cue(kind, place, found[1], word, op=op)
        if word == "other" and not after.endswith("s"):
            form = self._said.form(place + 1)
            if form in (Form.OWNER, Form.POSSESSED):
                return Cue(Kind.WORD, place, place + 2, f"{word} {after}", form)
        is_verb = family(word) == family("share") and self._said.form(place).is_verb
        return (
            Cue(Kind.SHARE, place, place + 1, word, neighbour=before)
            if is_verb or grammar().has("SHARING", word)
            else None
        )

    def _degree(self, place: int) -> Cue | None:
        """ "How long" and "longer than" are words for a measure. "Longest" and "longer" pick."""
        word, after = self._word(place), self._word(place + 1)
        if word == "how" and (after == "much" or _is_gradable(after)):
            return Cue(Kind.WORD, place, place + 2, after, Form.MEASURE)
        if self._comparing(place) and "than" in self._said.said[place:]:
            return None if _is_bare(word) else Cue(Kind.WORD, place, place + 1, word, Form.MEASURE)
        if not (self._comparing(place) or _is_superlative(word)) or self._said.phrase(place, "DAY"):
            return None
        text, end = word, place + 1
        if word in _GRADING and _is_gradable(after):
            text, end = after, place + 2
        elif (after, self._word(place + 2)) == ("number", "of"):
            text, end = "most", place + 3
        return Cue(
            Kind.EXTREME,
            place,
            end,
            text,
            Form.MEASURE,
            op="max" if self._is_high(place) else "min",
        )

    def _comparing(self, place: int) -> str:
        """The comparison that a comparative makes with whatever follows "than"."""
        word = self._word(place)
        tags = words.tags(word)
        is_comparative = {"JJR", "RBR"} & tags.keys() and ("NN" not in tags or pole(word))
        return (">" if self._is_high(place) else "<") if is_comparative or _is_bare(word) else ""

    def _is_high(self, place: int) -> bool:
        """ "Most expensive" and "least cheap" are high. An unlisted adjective is taken to be."""
        places = (place, place + 1) if self._word(place) in _GRADING else (place,)
        poles = (pole(self._word(n)) for n in places)
        return sum(not found.high for found in poles if found) % 2 == 0

    def _plain(self, place: int) -> list[Cue]:
        word, form = self._word(place), self._said.form(place)
        if self._is_weighty(place):
            return [Cue(Kind.WORD, place, place + 1, word, Form.FUNCTION)]
        if not self._is_content(place, form):
            return []
        named = place + 1 + (self._word(place + 1) in ("called", "named"))
        cue = Cue(Kind.WORD, place, place + 1, word, form, preposition=self._governed(place))
        neighbour = self._word(place + 1 if form is Form.MODIFIER else place - 1)
        return self._parts(replace(cue, neighbour=neighbour, titles=named in self._said.links))

    def _parts(self, cue: Cue) -> list[Cue]:
        """A word as the cues that it holds: "co-author", "grandson", "came out"."""
        word, after = cue.text, self._word(cue.end) if cue.form.is_verb else ""
        if word.startswith("co-") or after in ("together", "alongside"):
            end = cue.end + (not word.startswith("co-"))
            partner = replace(cue, end=end, text=word.removeprefix("co-"), form=Form.PARTNER)
            return [Cue(Kind.SHARE, cue.start, end, "co"), partner]
        if grammar().has("PARTICLE", after):
            governed = self._governed(cue.end)
            return [replace(cue, end=cue.end + 1, text=f"{word} {after}", preposition=governed)]
        if self._knows(word) or cue.form is Form.PROPER:
            return [cue]
        greats, grand, relative = word.replace("-", "").rpartition("grand")
        is_relative = len(relative) == _SHORTEST_RELATIVE or words.tags(grand + relative)
        if grand and not greats.replace("great", "") and words.tags(relative) and is_relative:
            return [replace(cue, text=relative) for _ in range(2 + greats.count("great"))]
        # Of two words run together, the one that is nearer to the thing is read first.
        halves = () if words.tags(word) else joined(word)[:: -1 if cue.form is Form.OWNER else 1]
        return [replace(cue, text=half) for half in halves] or [cue]

    def _is_weighty(self, place: int) -> bool:
        word, has = self._word(place), grammar().has
        has_noun = not all(map(is_closed, self._said.said[self._first : place]))
        if has("PERSONAL", word):
            return not self._is_topic(place)
        if has("OWNING", word) or self._said.phrase(place, "DAY"):
            return True
        if word == "whose":
            return place == self._first and not has("BE", self._word(place + 2))
        if word in ("this", "these"):
            return not has_noun
        if word == "all":
            return has_noun and self._word(place - 1) not in ("of", "in")
        if word in ("can", "could"):
            return self._word(place + 1) != "be"
        return has("WEIGHTY", word) and not (_is_bare(word) and "than" in self._said.said[place:])

    def _is_topic(self, place: int) -> bool:
        """In "Ana, where was she born?" the name takes the pronoun's place, before the verb."""
        links = self._said.links
        between = self._said.said[links[0].mention.end : place] if list(links) == [0] else []
        return between[:1] == [","] and all(map(is_closed, between[1:]))

    def _is_content(self, place: int, form: Form) -> bool:
        word, has = self._word(place), grammar().has
        if form in WH_FORMS or has("UNREAD", word):
            return True
        if form is Form.PROPER:
            return word not in ("the", "a", "an")
        if word == "do":
            return any(has("DO", earlier) for earlier in self._said.said[self._first : place])
        is_idle = has("IDLE", word) or has("PREP", word) or (word == "one" and place > 0)
        asks_name = word in ("name", "names") and self._word(place + 1) == "of"
        return word[0].isalnum() and not (is_closed(word) or is_idle or asks_name)

    def _governed(self, place: int) -> str:
        """A word's preposition, which a question may have moved in front of "which"."""
        asking = (n for n in range(place, 0, -1) if self._word(n) in ("which", "what", "whom"))
        fronted = self._said.preposition(next(asking, 0) - 1)
        if self._said.form(place) is Form.WHERE:
            return self._said.preposition(len(self._said.said) - 1)
        return self._said.preposition(place + 1) or fronted * self._said.form(place).is_verb


def _is_bare(word: str) -> bool:
    return word in ("more", "less", "fewer")


def _is_superlative(word: str) -> bool:
    is_listed = grammar().has("EXTREME", word) or word in ("first", "last")
    return is_listed or (bool({"JJS", "RBS"} & words.tags(word).keys()) and word.endswith("st"))


def _is_gradable(word: str) -> bool:
    return bool(pole(word)) or (
        bool({"JJ", "RB"} & words.tags(word).keys()) and not is_closed(word)
    )
