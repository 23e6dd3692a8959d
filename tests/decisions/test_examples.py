import csv
import io
from pathlib import Path

import pytest

from reasoner import Reasoner, ReasonerError

from .conftest import ROW

LEGAL = [f"My lawyer will take you to court {when}" for when in ("today", "soon", "now", "again")]


def said(outcome, role):
    return " ".join(step.text for step in outcome.rationale.walk() if step.role == role)


def test_a_decision_shows_its_words_and_its_nearest_examples(routing, decide):
    outcome = decide()
    assert outcome.values == ("shipping",) and "parcel" in said(outcome, "words")
    nearest = [routing.show(id) for id in outcome.cites]
    assert len(nearest) == 3 and all(e.reading.endswith("is shipping.") for e in nearest)


def test_examples_count_at_once_and_leave_no_trace_when_forgotten(routing, decide, table):
    threat = {"message": "You will hear from my lawyer in court"}
    before = decide(threat)
    more = [ROW | {"id": f"x{n}", "message": text, "desk": "legal"} for n, text in enumerate(LEGAL)]
    routing.task_add("routing", table("more.csv", more))
    after = decide(threat)
    assert (after.values or after.guess) == ("legal",)
    routing.forget(source="routing/more.csv")
    assert decide(threat) == before


def test_adding_a_file_again_applies_only_the_difference(routing, past):
    assert not routing.task_add("routing", past).added
    past.write_text(past.read_text().replace("a week late", "a month late"))
    change = routing.task_add("routing", past)
    assert [e.text for e in (*change.removed, *change.added)] == [
        "The delivery is a week late",
        "The delivery is a month late",
    ]


def test_a_new_file_under_an_old_name_takes_no_example_away(routing, table):
    february = [ROW | {"id": "feb", "message": LEGAL[0], "desk": "legal"}]
    for _ in range(2):
        assert not routing.task_add("routing", table("past.csv", february)).removed
    assert routing.task_list()[0].labels == {"billing": 6, "shipping": 6, "legal": 1}


def test_a_word_that_is_to_mean_nothing_changes_no_decision(routing, decide):
    routing.teach("'Parcel' does not mean shipping.", task="routing")
    plain, worded = (decide({"message": f"Where is my {word} thing"}) for word in ("", "PARCELS"))
    assert (worded.confidence, worded.cites) == (plain.confidence, plain.cites)


def test_the_smallest_flip_is_true_and_an_ignored_column_changes_nothing(reasoner, table, loans):
    reasoner.task_add("loans", table("past.csv", loans(400)), label="outcome", id="id")

    def decide(score, area="north"):
        row = table("new.csv", [{"id": "n", "score": score, "area": area}])
        return reasoner.task_decide("loans", row)[0].outcome

    outcome = decide(30)
    assert outcome.values == ("bad",) and "score 30" in said(outcome, "columns")
    *_, column, _, value = said(outcome, "flip").rstrip(".").split()
    flipped, short = decide(value), decide(float(value) - 3)
    assert column == "score" and 45 < float(value) < 56
    assert (flipped.values or flipped.guess, short.values or short.guess) == (("good",), ("bad",))
    reasoner.teach("Ignore the area.", task="loans")
    assert decide(45, "north").confidence == decide(45, "south").confidence


def test_a_users_own_scores_can_be_the_only_column(reasoner, table):
    rows = [{"score": n / 50, "spam": "yes" if n > 25 else "no"} for n in range(50)]
    reasoner.task_add("spam", table("past.csv", rows), label="spam")
    decided = reasoner.task_decide("spam", table("new.csv", [{"score": 0.02}, {"score": 0.97}]))
    assert [(d.id, d.outcome.values) for d in decided] == [("2", ("no",)), ("3", ("yes",))]


def test_two_examples_prove_little_and_one_label_does_not_crash(reasoner, write):
    reasoner.task_add("t", write("a.csv", "size,kind\n1,a\n2,a\n"), label="kind")
    [decision] = reasoner.task_decide("t", write("b.csv", "size\n900\n"))
    assert (decision.outcome.reason, decision.outcome.guess) == ("unsure", ("a",))


def test_rows_unlike_the_examples_get_a_warning(reasoner, table, loans):
    reasoner.task_add("loans", table("past.csv", loans(300)), label="outcome", id="id")
    fresh = loans(100, seed=1)
    assert not reasoner.task_decide("loans", table("new.csv", fresh))[0].outcome.warning
    moved = table("new.csv", [row | {"area": "east"} for row in fresh])
    assert "a new or empty area" in reasoner.task_decide("loans", moved)[0].outcome.warning


def test_the_rows_to_label_next_are_doubtful_and_unlike_each_other(reasoner, table, loans):
    past = [row for row in loans(200) if row["area"] == "north"]
    reasoner.task_add("loans", table("past.csv", past), label="outcome", id="id")
    scores = [50.1] * 5 + [48, 3, 97]
    pool = [
        {"id": f"p{n}", "score": s, "area": "north", "outcome": ""} for n, s in enumerate(scores)
    ]
    wanted = reasoner.task_suggest("loans", table("pool.csv", pool + past), limit=2)
    assert sorted(scores[int(each.id[1:])] for each in wanted) == [48, 50.1]


@pytest.mark.parametrize(
    ("content", "options", "said"),
    [
        ("id,text,kind\na,one,x\na,two,y\n", {"id": "id"}, "line 3.*line 2 too"),
        ("text,kind\none,x\n", {"id": "ref"}, 'no column "ref"'),
        ("kind\nx\n", {}, "no column to decide from"),
        ("text,kind\none,x\n", {"id": "kind"}, "different columns"),
        ("n,kind\n" + "".join(f"1,k{n}\n" for n in range(300)), {}, "more than 256 labels"),
    ],
)
def test_a_bad_file_of_examples_adds_nothing(reasoner, write, content, options, said):
    with pytest.raises(ReasonerError, match=said):
        reasoner.task_add("t", write("a.csv", content), label="kind", **options)
    assert not reasoner.list()


def test_a_file_that_lacks_a_column_is_refused_until_that_is_ignored(routing, table):
    rows = table("new.csv", [{"id": "n"} | {k: v for k, v in ROW.items() if k != "plan"}])
    with pytest.raises(ReasonerError, match="Ignore the plan"):
        routing.task_decide("routing", rows)
    routing.teach("Ignore the plan.", task="routing")
    assert routing.task_decide("routing", rows)[0].outcome.values == ("shipping",)


def test_a_stored_or_exported_task_decides_alike_and_a_purge_clears_it(tmp_path, past, table):
    rows, path = table("new.csv", [{"id": "n"} | ROW]), tmp_path / "team.bank"
    past.write_text(past.read_text().replace("a week late", "late for Zebulon Quirk"))
    with Reasoner.open(path) as first:
        first.task_add("routing", past, label="desk", id="id")
        first.teach("If the amount is between 1 and 5, defer.", "Ignore the plan.", task="routing")
        decided = first.task_decide("routing", rows)
        first.export(tmp_path / "all.jsonl")
        assert first.export(tmp_path / "all.lp").left_out["task rule"] == 2
    with Reasoner.open(path) as again, Reasoner.open() as copy:
        copy.load(tmp_path / "all.jsonl")
        assert again.task_decide("routing", rows) == copy.task_decide("routing", rows) == decided
        assert again.forget(about="Zebulon Quirk", purge=True).count("removed") == 1
    assert b"zebulon" not in Path(path).read_bytes().lower()


def test_removing_a_task_can_be_undone(routing, decide):
    before = decide()
    routing.task_remove("Routing")
    assert not routing.list() and not routing.task_list()
    routing.undo()
    assert decide() == before


def test_the_command_writes_csv_that_no_spreadsheet_runs(command, past, table, tmp_path):
    command("task", "add", "routing", past, "--label", "desk", "--id", "id")
    rows = table("new.csv", [{"id": "=1+1"} | ROW])
    done = command("task", "decide", "routing", rows)
    [row] = csv.DictReader(io.StringIO(done.stdout))
    assert (row["id"], row["label"], done.stderr) == ("'=1+1", "shipping", "Rows: 1 answered.\n")
    document = command("task", "decide", "routing", rows, "--out", "out.csv", "--json").document
    assert document[0]["id"] == "=1+1" and "shipping" in (tmp_path / "out.csv").read_text()
    assert command("task", "decide", "routing", rows, "--out", rows).returncode == 1
    assert "Task routing" in command("report", "--html", "report.html").stdout
    assert "Task routing</h2>" in (tmp_path / "report.html").read_text()
