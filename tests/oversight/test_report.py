import random

from reasoner.gate.drift import drift


def ask_about(reasoner, relation, numbers):
    for n in numbers:
        reasoner.ask(f"What is the {relation} of Worker{n}?")


def test_an_empty_bank_has_a_report(reasoner):
    report = reasoner.report()
    assert (report.coverage, report.accuracy, report.drift, report.learning) == (
        None,
        None,
        None,
        (),
    )


def test_it_shows_coverage_the_weakest_topics_and_drift(reasoner):
    reasoner.teach(*(f"The desk of Worker{n} is Desk{n}." for n in range(80)))
    reasoner.expert_add("Rosa", capacity=5)
    ask_about(reasoner, "desk", range(80))
    assert not reasoner.report().drift.drifted
    for n in range(2):
        reasoner.correct(f"What is the desk of Worker{n}?", answers=["Elsewhere"])
    ask_about(reasoner, "locker", range(20))
    report = reasoner.report()
    assert (report.coverage, report.deferred, report.reasons) == (0.8, 5, {"unknown": 20})
    topics = [(t.word, t.questions, t.unanswered, t.wrong) for t in report.topics]
    assert topics == [("locker", 20, 20, 0), ("desk", 80, 0, 2)]
    assert (report.drift.rising, report.drift.falling) == (("locker",), ("desk",))
    assert [each.answered for each in report.learning] == [1] * 8 + [0] * 2
    assert (report.experts[0].today, report.experts[0].open) == (5, 5)
    assert report.accuracy is None and not report.calibration.fair


def test_cases_from_one_source_are_seldom_taken_for_drift():
    chance = random.Random(0)
    samples = ([set(chance.sample("abcdefghij", 3)) for _ in range(150)] for _ in range(100))
    assert sum(drift(cases[:120], cases[120:]).drifted for cases in samples) <= 3


def test_the_commands_print_and_draw_it_with_users_text_as_text(command, write, tmp_path):
    command("teach", *(f"The desk of Worker{n} is Desk{n}." for n in range(3)))
    name = "[bold]<script>Rosa</script>"
    command("expert", "add", name, "--topic", "<b>lockers</b>")
    assert f"I have asked {name}." in command("ask", "What is the locker of Worker1?").stdout
    assert name in command("queue").stdout and name in command("expert", "list").stdout
    cases = write("cases.jsonl", '{"ask": "What is the desk of Worker1?", "answers": ["Desk1"]}')
    assert "unreachable" in command("calibrate", cases, "--risk", "0.05").stdout
    assert "100.0% of those are right" in command("calibrate", cases).stdout
    assert command("resolve", 1, "--answer", "L-1", "--json").document["closed"] == [1]
    assert "1 resolved" in command("report", "--html", "report.html").stdout
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert page.count("data:image/svg+xml") == 3 and "&lt;script&gt;Rosa" in page
    assert "<script>" not in page and "<b>lockers" not in page
    assert command("report", "--html", "test.bank").returncode == 1
