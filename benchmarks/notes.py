"""Made-up notes, each with a question about it."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from string import Formatter

from reasoner.english.sentence import is_closed
from reasoner.english.tables import rows
from reasoner.models.hub import fetch
from reasoner.settings import DEFAULT_ENCODER

# A slot is named for a part of speech, and a digit tells two of a kind apart.
VARIED = [
    ("The {JJ1} {NN1} {VBZ1} {NNS1}.", "Which {NN1} {VBZ1} {NNS1}?"),
    ("{JJ1} {NNS1} {VB1} near the {NN1}.", "Where do {JJ1} {NNS1} {VB1}?"),
    ("Never {VB1} {NNS1} without {NNS2}.", "May I {VB1} {NNS1}?"),
    ("Our {NN1} {VBD1} {JJ1} {NNS1}.", "Who {VBD1} the {JJ1} {NNS1}?"),
    ("{NNS1} are {JJ1} after each {NN1}.", "When are {NNS1} {JJ1}?"),
    ("Most {NNS1} {VB1} {JJ1} {NNS2}.", "What do {NNS1} {VB1}?"),
    ("{NN1} {NNS1} {RB1} {VB1} {NNS2}.", "Do {NN1} {NNS1} {VB1} {NNS2}?"),
    ("If {NNS1} {VB1}, {VB2} the {NN1}.", "What happens if {NNS1} {VB1}?"),
]
ALIKE = [
    ("Server db-{code} is in rack {number}.", "Which rack is server db-{code} in?"),
    ("{name} works in office {number}.", "Which office does {name} work in?"),
]
ALIKE_SHARE = 0.2


@dataclass(frozen=True)
class Note:
    text: str
    question: str
    is_alike: bool = False


def made_up(seed: int) -> Iterator[Note]:
    """Distinct notes without end. A fifth differ from thousands of others in a name or a code."""
    chance, seen = random.Random(seed), set()
    fillers = _fillers(chance)
    while True:
        is_alike = chance.random() < ALIKE_SHARE
        text, question = chance.choice(ALIKE if is_alike else VARIED)
        slots = [slot for _, slot, _, _ in Formatter().parse(text) if slot]
        words = {slot: fillers[slot.rstrip("12")]() for slot in slots}
        if (text := text.format(**words)) not in seen:
            seen.add(text)
            yield Note(text[0].upper() + text[1:], question.format(**words), is_alike)


def read(path: Path, seed: int) -> Iterator[Note]:
    """A file's lines in random order. A line's question is half of its words."""
    chance = random.Random(seed)
    lines = sorted({line.strip() for line in path.read_text(encoding="utf-8").splitlines()} - {""})
    chance.shuffle(lines)
    for line in lines:
        words = line.split()
        kept = sorted(chance.sample(range(len(words)), (len(words) + 1) // 2))
        yield Note(line, " ".join(words[place] for place in kept))


def _fillers(chance: random.Random) -> dict[str, Callable[[], str]]:
    """Words follow Zipf's law, in the order of the encoder's vocabulary, commonest first."""
    listed = (fetch(DEFAULT_ENCODER) / "vocab.txt").read_text(encoding="utf-8").split()
    words = [w for w in listed if len(w) > 2 and w.isascii() and w.isalpha() and not is_closed(w)]
    tagged = set(rows("SELECT form, tag FROM forms"))
    known = {form for form, _ in tagged}
    names = [word.title() for word in words if word not in known]

    def part(tag: str) -> Callable[[], str]:
        forms = [word for word in words if (word, tag) in tagged]
        weights = [*accumulate(1 / (rank + 3) for rank in range(len(forms)))]
        return lambda: chance.choices(forms, cum_weights=weights)[0]

    return {tag: part(tag) for tag in ("NN", "NNS", "JJ", "RB", "VB", "VBZ", "VBD")} | {
        "name": lambda: " ".join(chance.sample(names, 2)),
        "code": lambda: str(chance.randrange(100_000)),
        "number": lambda: str(chance.randrange(1, 200)),
    }
