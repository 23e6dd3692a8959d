import re
from datetime import date
from pathlib import Path

import pytest

BLOCKS = Path(__file__).with_name("transcripts.txt").read_text(encoding="utf-8").split("\n## ")[1:]


@pytest.mark.parametrize("block", BLOCKS, ids=[block.partition("\n")[0] for block in BLOCKS])
def test_a_transcript_gets_its_outcomes(reasoner, answer, block):
    for line in filter(None, block.splitlines()[1:]):
        question, asked, expected = line.partition(" => ")
        if asked:
            found = answer(question, via="proof", on=date(2027, 1, 2))
            assert (found if isinstance(found, str) else " | ".join(found)) == expected, question
        else:
            reasoner.teach(line, strict=True)


@pytest.mark.parametrize(
    ("sentence", "word"),
    [
        ("Most pumps are noisy.", "Most"),
        ("Ana is probably remote.", "probably"),
        ("Ana works in Sales until further notice.", "until"),
        ("Birds do not always fly.", "not"),
        ("It is red.", "It"),
        ("Ana started on 03/04/2026.", "03/04/2026"),
        ("The council might fine Vega.", "might"),
        ("Is Ana remote?", "?"),
    ],
)
def test_a_partly_understood_sentence_is_a_note_that_names_the_word(reasoner, sentence, word):
    [note] = reasoner.teach(sentence).added
    assert (note.kind, note.text, note.reading) == ("note", sentence, None)
    assert f'stopped at "{word}"' in note.remarks[0]
    assert "try a form like" in note.remarks[0]


@pytest.mark.parametrize(
    "sentence",
    [
        "Some birds sing.",
        "A dog bit Ana.",
        "Clark Kent is Kal El.",
        "Ana says that Bo is late.",
        "milk, chalk, batteries",
        "鍵はマットの下にあります。",
    ],
)
def test_what_no_reading_can_hold_is_a_note(reasoner, sentence):
    assert [entry.kind for entry in reasoner.teach(sentence).added] == ["note"]


@pytest.mark.parametrize(
    "sentence",
    [
        "A dog " + "that likes a cat " * 40 + "is big.",
        " and ".join(["big dogs chase cats"] * 40),
        "word " * 300,
    ],
)
def test_a_sentence_with_too_many_parts_is_a_note(reasoner, sentence):
    assert [entry.kind for entry in reasoner.teach(sentence).added] == ["note"]


MANUAL = (Path(__file__).parents[2] / "docs/english.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("example", re.findall(r"`([^`]* [^`]*[.?])`", MANUAL))
def test_each_example_in_the_manual_is_read(reasoner, example):
    if example.endswith("?"):
        assert reasoner.ask(example, via="proof").reading
    else:
        assert "note" not in [entry.kind for entry in reasoner.teach(example).added]


def test_an_ambiguous_sentence_shows_its_other_reading(reasoner):
    [rule] = reasoner.teach("If a server hosts a database, it is critical.").added
    assert rule.reading.endswith("then X is critical.")
    assert any(
        "Y is a database" in other and other.endswith("then Y is critical.")
        for other in rule.alternatives
    )


def test_a_plain_sentence_shows_no_other_reading(reasoner):
    added = reasoner.teach(
        "Checkout is public.", "If A needs B and B needs C, then A needs C."
    ).added
    assert [entry.alternatives for entry in added] == [(), ()]


def test_a_condition_that_only_nearly_matches_the_bank_is_pointed_out(reasoner):
    reasoner.teach("Ana's department is Sales.", "Ana's birthplace is Lindow.")
    [rule] = reasoner.teach("If the team of A is Sales, then A is a seller.").added
    assert '"team"' in rule.remarks[0] and '"department"' in rule.remarks[0]
    reasoner.teach(rule.remarks[0].partition("teach ")[2].strip('"'), strict=True)
    assert reasoner.ask("Is Ana a seller?").values == ("yes",)
