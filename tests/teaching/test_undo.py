import pytest

from reasoner import ReasonerError

FIRST, SECOND = "name,team\nAna,Sales\nBo,Legal\n", "name,team\nAna,Audit\nBo,Legal\n"


def test_each_undo_steps_further_back_through_ones_own_changes(reasoner, write):
    states = []
    for act in (
        lambda: reasoner.teach("Ana and Bo are nurses."),
        lambda: reasoner.load(write("staff.csv", FIRST)),
        lambda: reasoner.load(write("staff.csv", SECOND)),
        lambda: reasoner.configure(world="closed"),
        lambda: reasoner.correct("Is Ana a nurse?", wrong=[1], because=["Ana is a cook."]),
        lambda: reasoner.merge("Ana", "Bo"),
        lambda: reasoner.aside("staff.csv"),
        lambda: reasoner.forget(about="Bo"),
    ):
        states.append((reasoner.list(), reasoner.list(waiting=True), reasoner.configure()))
        act()
    with reasoner.acting_as("noor"):
        theirs = reasoner.teach("Cy is tall.").added
    for live, waiting, settings in reversed(states):
        reasoner.undo()
        assert (reasoner.list(), reasoner.list(waiting=True)) == (live + theirs, waiting)
        assert reasoner.configure() == settings
    with reasoner.acting_as("piet"), pytest.raises(ReasonerError, match="no change left"):
        reasoner.undo()


def test_a_file_is_read_again_after_its_load_was_undone(reasoner, answer, write):
    for value in "Leeds", "York":
        reasoner.load(path := write("a.tsv", f"subject\trelation\tobject\nAna\tcity\t{value}\n"))
    reasoner.undo()
    assert answer("What is the city of Ana?") == ["Leeds"]
    reasoner.load(path)
    assert answer("What is the city of Ana?") == ["York"]


def test_undoing_a_reload_makes_a_column_one_valued_again(reasoner, answer, write):
    reasoner.load(write("a.csv", FIRST), key="name")
    reasoner.load(write("a.csv", FIRST + "Ana,Audit\n"), key="name")
    assert answer("Is the team of Bo Sales?") == "unknown"
    reasoner.undo()
    assert answer("Is the team of Bo Sales?") == ["no"]


def test_two_versions_are_never_mixed(reasoner, write):
    reasoner.load(write("staff.csv", FIRST))
    with reasoner.acting_as("noor"):
        reasoner.load(write("staff.csv", SECOND))
    with pytest.raises(ReasonerError, match="`undo 3` first"):
        reasoner.undo()
    edited = reasoner.edit(reasoner.teach("Cy is tall.").added[0].id, "Cy is short.")
    with reasoner.acting_as("noor"):
        reasoner.edit(edited.added[0].id, "Cy is tiny.")
    with pytest.raises(ReasonerError, match="edited it again"):
        reasoner.undo()


def test_any_change_can_be_undone_by_number_and_an_undo_too(reasoner, answer):
    with reasoner.acting_as("noor"):
        reasoner.teach("Ana is tall.")
    number = reasoner.history()[-1].number
    reasoner.undo(number)
    assert answer("Is Ana tall?") == "unknown"
    with pytest.raises(ReasonerError, match=f"`undo {number + 1}` brings it back"):
        reasoner.undo(number)
    reasoner.undo(number + 1)
    assert (answer("Is Ana tall?"), reasoner.history()[-3].undone_in) == (["yes"], None)


def test_a_note_that_comes_back_is_found_again(reasoner, answer):
    [note] = reasoner.teach("The spare key, should you need it, is under the mat.").added
    reasoner.teach("Should the alarm go off, call the caretaker.")
    first = reasoner.ask("Where is the spare key?")
    reasoner.forget(note.id)
    assert answer("Where is the spare key?") == "unknown"
    reasoner.undo()
    assert reasoner.ask("Where is the spare key?") == first and first.cites == (note.id,)


def test_names_are_merged_cited_and_parted(reasoner, answer, write):
    reasoner.load(write("staff.csv", "id,name,team\nE-1,Robert Tam,Sales\nE-2,Ana,Legal\n"))
    reasoner.teach("bob plays chess.", "Ana trusts Bob.")
    [merger] = reasoner.merge("Bob", "Robert Tam").added
    assert answer("Who plays chess?") == answer("Who does Ana trust?") == ["Robert Tam"]
    outcome = reasoner.ask("What is the team of Bob?")
    assert outcome.values == ("Sales",) and merger.id in outcome.cites
    assert reasoner.merge("Robert Tam", "Bob").added == ()
    reasoner.part("Bob")
    assert (answer("Who plays chess?"), answer("What is the team of Bob?")) == (["Bob"], "unknown")
    with pytest.raises(ReasonerError, match="was not merged"):
        reasoner.part("Bob")
    with pytest.raises(ReasonerError, match="has no"):
        reasoner.merge("Zed", "Ana")


def test_a_lesson_merges_things_that_only_their_iris_name(reasoner, answer, write):
    reasoner.load(
        write(
            "a.ttl",
            "@prefix e: <http://example.org/> . e:Bob e:team e:Sales . e:Robert e:city e:York .",
        )
    )
    reasoner.teach("Bob is another name for Robert.")
    assert answer("What is the team of Robert?") == ["Sales"]


def test_a_later_load_that_only_removed_rows_counts_too(reasoner, write):
    for names in "ABC", "BCD", "CD":
        reasoner.load(
            write("a.csv", "name,team\n" + "".join(f"P-{n},Sales\n" for n in names)), source="a"
        )
    with pytest.raises(ReasonerError, match="`undo 4` first"):
        reasoner.undo(3)


def test_an_undone_edit_does_not_come_back_beside_a_later_one(reasoner):
    [first] = reasoner.teach("Cy is tall.").added
    reasoner.edit(first.id, "Cy is short.")
    reasoner.undo()
    number = reasoner.history()[-1].number
    reasoner.edit(first.id, "Cy is tiny.")
    with pytest.raises(ReasonerError, match="edited it again"):
        reasoner.undo(number)
