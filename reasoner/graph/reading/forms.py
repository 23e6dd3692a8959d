"""The part that a word plays in a question, judged by the function words around it."""

from collections.abc import Sequence
from enum import StrEnum

from reasoner.english import words
from reasoner.english.grammar import grammar
from reasoner.english.sentence import Sentence, is_closed
from reasoner.graph.linking import Link


class Form(StrEnum):
    OWNER = "owner"
    """The author of X."""
    POSSESSED = "possessed"
    """X's author."""
    COMPOUND = "compound"
    """The X author."""
    PARTNER = "partner"
    """X's co-author."""
    HAD = "had"
    """With the author X, whose author is X."""
    TITLE = "title"
    """The author X."""
    DESCRIBED = "described"
    """The author who, the books written by."""
    ASKED = "asked"
    """Which author wrote X."""
    WANTED = "wanted"
    """What colour is X."""
    MODIFIER = "modifier"
    NOUN = "noun"
    VERB = "verb"
    PASSIVE = "passive"
    MEASURE = "measure"
    """How long, longer, longest."""
    PROPER = "proper"
    """It has the look of a name, but the bank has no such name."""
    FUNCTION = "function"
    """A function word that no step stands for, such as "only", "my" or "against"."""
    WHO = "who"
    WHERE = "where"
    WHEN = "when"

    @property
    def is_verb(self) -> bool:
        return self in (Form.VERB, Form.PASSIVE)

    @property
    def asks(self) -> bool:
        """Whether it stands for the answer."""
        return self is Form.ASKED or self in WH_FORMS


WH_FORMS = (Form.WHO, Form.WHERE, Form.WHEN)
ROLE_FORMS = (Form.OWNER, Form.POSSESSED, Form.COMPOUND, Form.WANTED)
"""Where a noun names a value of something."""
CLASS_FORMS = (Form.ASKED, Form.DESCRIBED, Form.TITLE)
"""Where a noun may just say what kind of thing is meant."""

_DETERMINERS: tuple[str, ...] = (
    "the",
    "a",
    "an",
    "which",
    "what",
    "whose",
    "many",
    "no",
    "all",
    "any",
    "same",
)
_DETERMINERS += ("other", "their", "its", "his", "her", "'s", "'", "of", "most", "each", "every")
_RELATIVES = ("that", "which", "who", "whom", "whose", "where")
_HAVING = ("with", "whose", "has", "have", "had", "having", "without")
_SHARING = ("share", "shares", "shared", "sharing", "same")
_NAME, _EDGE = "", "."
_LONGEST_PHRASE = 6


class Words:
    """A question's words, with those of its names left empty."""

    def __init__(self, sentence: Sentence, links: Sequence[Link]) -> None:
        self.sentence = sentence
        self.links = {link.mention.start: link for link in links}
        named = {n for link in links for n in range(link.mention.start, link.mention.end)}
        self.said = [_NAME if n in named else word for n, word in enumerate(sentence.words)]

    def word(self, place: int) -> str:
        return self.said[place] if 0 <= place < len(self.said) else _EDGE

    def phrase(self, start: int, *terminals: str) -> tuple[str, int] | None:
        """The longest phrase of one of the grammar's lists that starts here, and its end."""
        for end in reversed(self.sentence.ends(start, _LONGEST_PHRASE)):
            phrase = " ".join(self.said[start:end])
            if not set(terminals).isdisjoint(grammar().phrases.get(phrase, ())):
                return phrase, end
        return None

    def preposition(self, place: int) -> str:
        return self.word(place) if grammar().has("PREP", self.word(place)) else ""

    def form(self, place: int) -> Form:
        word = self.word(place)
        if word in ("who", "whom", "where", "when"):
            before = self.word(place - 1)
            is_relative = before == _NAME or self._is_nominal(place - 1)
            if not is_relative or self.word(place + 1) == _EDGE:
                return Form(word.removesuffix("m"))
        if self.sentence.is_marked(place) or word.startswith('"'):
            return Form.PROPER
        return self._verb(place) or self._noun(place)

    def _tags(self, place: int) -> dict[str, str]:
        word = self.word(place)
        is_open = word[:1].isalpha() and not is_closed(word) and not grammar().has("PREP", word)
        return words.possible_tags(word.removeprefix("co-")) if is_open else {}

    def _is_nominal(self, place: int) -> bool:
        return bool({"NN", "NNS"} & self._tags(place).keys()) and not self._verb(place)

    def _verb(self, place: int) -> Form | None:
        tags, before, after = self._tags(place), self.word(place - 1), self.word(place + 1)
        if not any(tag.startswith("V") for tag in tags):
            return None
        is_noun = bool({"NN", "NNS"} & tags.keys())
        if (before in _DETERMINERS or before in _SHARING) and not self._is_subject(
            place - 1, is_noun
        ):
            return None
        if is_noun and after == "of" and not grammar().has("BE", before):
            return None
        if "VBN" in tags and self._is_passive(place):
            return Form.PASSIVE
        if is_noun and not {"VBG", "VBD"} & tags.keys():
            if after in ("of", "'s") or grammar().has("PREP", before) or before == _EDGE:
                return None
            if before in _HAVING or grammar().has("BE", before) or grammar().has("BE", after):
                return None
            if before == _NAME:
                return Form.VERB if self._completes_clause(place) else None
            earlier = self._tags(place - 1)
            is_object = "VBD" in earlier and self.word(place - 2) in ("who", "that", "which")
            if ({"JJ", "JJS"} & earlier.keys() or is_object) and "NNS" in tags:
                return None
            if earlier and not ("NNS" in earlier or ("VBZ" in tags and self._has_object(place))):
                return Form.VERB if self._awaits_verb(place) and "VB" in tags else None
        return Form.VERB

    def _is_subject(self, place: int, noun_follows: bool) -> bool:
        """ "Which" and "what" may be a verb's subject, and need not be a noun's determiner."""
        has_verb = any(grammar().has(kind, self.word(place + 2)) for kind in ("BE", "DO", "HAVE"))
        if self.word(place) not in ("which", "what") or (has_verb and place == 0):
            return False
        return not noun_follows or (place > 0 and self._has_object(place + 1))

    def _has_object(self, place: int) -> bool:
        after = self.word(place + 1)
        return after in (_NAME, "the", "a", "an") or grammar().has("PREP", after)

    def _completes_clause(self, place: int) -> bool:
        """After a name, "stars" is a verb unless "the" or a preposition opened a noun phrase."""
        start = place - 1
        while self.word(start) == _NAME:
            start -= 1
        if "VB" in self._tags(place) and self._awaits_verb(place):
            return True
        opener = self.word(start)
        return "VBZ" in self._tags(place) and (
            opener in (_EDGE, *_RELATIVES) or bool(self._tags(start))
        )

    def _awaits_verb(self, place: int) -> bool:
        is_last = not {"NN", "VB"} & self._tags(place + 1).keys() or self.word(place - 1) == _NAME
        return is_last and any(grammar().has("DO", word) for word in self.said[:place])

    def _is_passive(self, place: int) -> bool:
        """A participle is active after "who" or "has", and when its subject stands alone."""
        before, after = self.word(place - 1), self.word(place + 1)
        if after == "by" or grammar().has("BE", before) or before == "been":
            return True
        if before == _NAME and "NNS" in self._tags(place + 1):
            return False
        if not {"VBD", "VB"} & self._tags(place).keys():
            return before not in _HAVING
        if before in (*_RELATIVES, "what", *_HAVING, "also") or after in (_NAME, "the"):
            return False
        auxiliaries = [
            word
            for word in self.said[:place]
            if word in _RELATIVES or (word != "'s" and grammar().has("BE", word))
        ]
        is_reduced = before != _NAME and grammar().has("PREP", after)
        return is_reduced or (bool(auxiliaries) and auxiliaries[-1] not in _RELATIVES)

    def _noun(self, place: int) -> Form:
        after = self.word(place + 1)
        if self._is_nominal(place + 1) or (self._is_adjective(place) and after != _EDGE):
            return Form.MODIFIER
        start = place - 1
        while self._tags(start) and not self._verb(start):
            start -= 1
        start -= self.word(start) == "other"
        opener = self.word(start)
        if opener in ("'s", "'") or opener == _NAME:
            return Form.COMPOUND if opener == _NAME else Form.POSSESSED
        if opener in ("which", "what", "many"):
            is_copula = grammar().has("BE", after) and self.word(place + 2) in (_NAME, "the")
            return Form.WANTED if after == "of" or is_copula else Form.ASKED
        if after == "of":
            return Form.OWNER
        governor = self.word(start - (opener in ("the", "a", "an", "no")))
        if governor in _SHARING:
            return Form.OWNER
        if governor in _HAVING:
            return Form.HAD
        if after == _NAME and not self._verb(self._after_name(place + 1)):
            return Form.TITLE
        is_fronted = grammar().has("PREP", after) and self.word(place + 2) in ("which", "whom")
        described = after in (_NAME, *_RELATIVES, "with") or is_fronted or self._verb(place + 1)
        return Form.DESCRIBED if described else Form.NOUN

    def _is_adjective(self, place: int) -> bool:
        return not {"NN", "NNS", "VBZ"} & self._tags(place).keys()

    def _after_name(self, place: int) -> int:
        while self.word(place) == _NAME:
            place += 1
        return place
