"""What English says of the order in which a question's cues become hops.

Possessives bind first, then the words before a name back to the start of its clause, then the verb
of that clause, and so outwards.
"""

from collections.abc import Sequence

from reasoner.english import words
from reasoner.english.grammar import grammar
from reasoner.english.sentence import Sentence
from reasoner.graph.reading.cues import Cue
from reasoner.graph.reading.evidence import Fit, marked, unsound
from reasoner.graph.reading.forms import Form
from reasoner.graph.reading.islands import Island
from reasoner.graph.reading.moves import Gap
from reasoner.graph.steps import Best, Find, Having

_ATTACHED = (Form.POSSESSED, Form.COMPOUND)
_RELATIVES = ("that", "which", "who", "whom", "where", "when")
_NARROWING = ("with", "without", "whose", "that", "which")
_IN_ORDER = Fit()
_INTO_A_RELATIVE = unsound("that", "into a relative")
_TOO_EARLY = unsound("of", "right too early")
_BEFORE_ITS_NOUN = unsound("of", "before a possessive")
_BEFORE_A_RELATIVE = unsound("that", "before a relative")


class Order:
    def __init__(self, sentence: Sentence, cues: Sequence[Cue]) -> None:
        self._words = sentence.words
        self._cues = cues

    def gap(self, island: Island, after: bool) -> Gap:
        inside = self._cues[island.left : island.right]
        if after:
            start, end = max((cue.end for cue in inside), default=0), self._cues[island.right].start
        else:
            start, end = self._cues[island.left - 1].end, min(cue.start for cue in inside)
        return tuple(self._words[start:end])

    def crosses(self, island: Island) -> bool:
        """Whether a clause, whose verb is still to come, starts just left of the island."""
        cue, gap = self._cues[island.left - 1], self.gap(island, False)
        has_verb = any(grammar().has("BE", word) or grammar().has("DO", word) for word in gap)
        is_contact = cue.form is Form.DESCRIBED and set(gap) <= {"the"}
        is_wh = cue.form.asks or cue.form is Form.WANTED
        return is_wh or has_verb or is_contact or not set(gap).isdisjoint(_RELATIVES)

    def rightward(self, island: Island) -> Fit:
        """What it costs to take a hop on the right now."""
        cue, gap = self._cues[island.right], self.gap(island, True)
        if self._is_attached(island):
            return _IN_ORDER
        is_relative = cue.form is not Form.ASKED and not set(gap).isdisjoint(
            _RELATIVES + _NARROWING
        )
        is_filtered = bool(island.steps) and isinstance(island.steps[-1], Best | Having)
        goes_on = is_filtered and island.right > island.start + 1 and "of" not in gap
        is_noun = not (cue.form.is_verb or cue.form.asks)
        if (is_relative and island.here.opener is None) or (is_noun and (is_relative or goes_on)):
            return _INTO_A_RELATIVE
        if island.left > 0 and not self.crosses(island):
            return _TOO_EARLY
        return marked(*["into a relative"] * is_relative)

    def leftward(self, island: Island) -> Fit:
        """What it costs to take a hop on the left now."""
        if island.right == len(self._cues):
            return _IN_ORDER
        if island.right == island.start + 1 and self._cues[island.start].form is Form.MODIFIER:
            return _BEFORE_ITS_NOUN
        if self._is_attached(island):
            return marked("before a possessive")
        is_at_noun = bool(island.steps) and not isinstance(island.steps[0], Find)
        is_narrowed = not set(self.gap(island, True)).isdisjoint(_NARROWING)
        if is_at_noun and is_narrowed and island.right == island.start + 1:
            return _BEFORE_A_RELATIVE
        if not (island.owes and self.crosses(island)):
            return _IN_ORDER
        has_verb = any(cue.form.is_verb for cue in self._cues[island.right :])
        return marked("left before a verb" if has_verb else "left too early")

    def _is_attached(self, island: Island) -> bool:
        """As in "X's novel", "the X novel" and "the editor of X illustrated novels"."""
        cue, following = self._cues[island.right], self._cues[island.right + 1 : island.right + 2]
        if cue.form.is_verb and island.right == island.start + 1 and island.left and following:
            is_noun = following[0].form is Form.NOUN and following[0].start == cue.end
            return (
                is_noun
                and not self.gap(island, True)
                and not {"of", "in"}.isdisjoint(self.gap(island, False))
                and "VBN" in words.possible_tags(cue.text)
            )
        is_owned = not {"'s", "'"}.isdisjoint(self.gap(island, True))
        return is_owned or self._cues[island.right].form in _ATTACHED
