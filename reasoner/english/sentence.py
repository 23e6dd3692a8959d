"""A sentence as a row of tokens."""

from reasoner.english.grammar import grammar
from reasoner.english.tokens import tokenize

_CLOSED = frozenset(
    {"RESERVED", "UNREAD", "PERSONAL", "OWNING", "SOMEONE", "WHOEVER", "USUALLY", "_FILLER"}
)


def is_closed(word: str) -> bool:
    """Whether a word can only be a function word."""
    return not _CLOSED.isdisjoint(grammar().phrases.get(word, ()))


class Sentence:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = tokenize(text)
        self.words = [token.word for token in self.tokens]
        self._shouted = text.isupper() and len(self.tokens) > 2

    def __len__(self) -> int:
        return len(self.tokens)

    def word(self, place: int) -> str:
        """The word at a place, or nothing past either end."""
        return self.words[place] if 0 <= place < len(self) else ""

    def span(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[end - 1].end]

    def ends(self, start: int, longest: int) -> range:
        return range(start + 1, min(start + longest, len(self)) + 1)

    def is_capital(self, place: int) -> bool:
        if not 0 <= place < len(self) or self._shouted or self.tokens[place].quoted:
            return False
        return self.tokens[place].text != self.tokens[place].text.lower()

    def is_marked(self, place: int) -> bool:
        """Whether a word has a capital that the start of the sentence does not explain."""
        return place > 0 and self.is_capital(place)
