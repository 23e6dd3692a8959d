import pytest

from artifact_bank.artifacts import Draft
from artifact_bank.form import Atom, Fact


def found(bank, words, kind=None, limit=10, by="matching"):
    with bank.reading() as snapshot:
        return [snapshot.get(id).text for id in getattr(snapshot, by)(words.split(), kind, limit)]


def filler(count):
    """Notes with common words, of which no note has both "server" and "office"."""
    return [f"The {('server', 'office')[n % 2]} is in block x{n}." for n in range(count)]


@pytest.mark.parametrize("kind", [None, "note"])
def test_all_of_the_words_or_the_rare_ones_come_first_among_thousands(bank, kind):
    every, common, rare = "The office server has a gasket.", "An office server.", "A spare gasket."
    bank.add(every, common, rare, *filler(2400))
    assert found(bank, "server office gasket", kind, 3) == [every, rare, common]
    assert found(bank, "server office unheard", kind, 2) == [common, every]
    assert found(bank, "server office block", kind, 1) != []
    assert len(found(bank, "server", kind, 700)) == 700


def test_the_work_of_matching_does_not_grow_with_the_bank(bank):
    def steps():
        ticks = []
        bank._sql.set_progress_handler(lambda: ticks.append(1), 100)
        found(bank, "server block x8")
        bank._sql.set_progress_handler(None, 0)
        return len(ticks)

    bank.add(*(texts := filler(12_000))[:3000])
    before = steps()
    bank.add(*texts[3000:])
    assert steps() < 1.3 * before


def test_results_depend_only_on_the_live_artifacts(bank, fresh):
    texts = [f"w{n % 2} v{n % 5} u{n % 47} {'pad ' * (n % 4)}t{n}" for n in range(3000)]
    bank.forget(*bank.add(*texts)[::3])
    del texts[::3]
    fresh.add(*texts)
    for words in "w0 v1", "w1 v2 u3", "u4 u5 t6 t7 pad", "t3":
        assert found(bank, words) == found(fresh, words)


def test_having_wants_every_word_and_gives_the_newest_first(bank):
    old, other, new = "Magnets attract db-7.", "A magnet hit db-17 in bay 7.", "DB-7 is a magnet."
    bank.add(old, other, new)
    assert found(bank, "magnet db-7", by="having") == [new, old]
    assert found(bank, "magnets", limit=2, by="having") == [new, other]
    assert found(bank, "magnet copper", by="having") == []
    assert found(bank, "db-7")[-1] == other


def test_frequency_counts_live_artifacts_up_to_the_cap(bank):
    bank.forget(bank.add("A magnet.", "Magnets and magnets.", "The magnet.", "A pan.")[0])
    with bank.reading() as snapshot:
        assert [snapshot.frequency("magnet", cap) for cap in (1, 2, 9)] == [1, 2, 2]
        assert [snapshot.frequency(word, 9) for word in ("copper", "?", "note")] == [0, 0, 0]


def test_a_kind_narrows_the_search(bank):
    bank.add(note := "Ana, they say, is on 5 ms.", "Bo ran 5 m.")
    with bank.changing("teach", "mira") as writer:
        writer.add([Draft(Fact(Atom("remote", ("Ana",))), fact := "Ana is remote.")])
    assert [found(bank, "Ana", kind) for kind in ("note", "fact", "rule")] == [[note], [fact], []]
    assert found(bank, "ms", "note") == [note]


@pytest.mark.parametrize(
    ("word", "text", "other"),
    [
        ("钥匙", "备用钥匙放在绿色柜子里。", "汤匙在厨房。"),
        ("猫", "我的猫喜欢鱼。", "我的狗喜欢肉。"),
        ("東京都", "本社は東京都にあります。", "東京と京都に行きます。"),
        ("サーバー", "予備のサーバーは地下にある。", "スーパーは駅の前にある。"),
        ("iPhone", "新しいiPhoneを買った。", "新しい本を買った。"),
        ("กุญแจ", "กุญแจสำรองอยู่ในตู้", "แจกันอยู่บนโต๊ะ"),
        ("서울", "본사는 서울에 있다.", "겨울은 춥다."),
        ("कुल", "कुल पाँच किताबें हैं।", "कल बारिश हुई।"),
        ("ZOE", "Zoë has the key.", "Zoey has the key."),
        ("O'Neil", "Ask O'Neil.", "Ask Neil."),
    ],
)
@pytest.mark.parametrize("kind", [None, "note"])
def test_words_are_found_in_any_script(bank, word, text, other, kind):
    bank.add(text, other)
    assert found(bank, word, kind, by="having") == [text]
    assert found(bank, word, kind)[0] == text


def test_a_question_without_spaces_finds_its_note(bank):
    bank.add(cat := "我的猫喜欢鱼。", key := "备用钥匙放在绿色柜子里。", "会议明天开始。")
    assert found(bank, "备用钥匙在哪里", limit=1) == [key]
    assert found(bank, "猫吃什么", limit=1) == [cat]


@pytest.mark.parametrize(
    "word", ['"', "NOT", "NEAR(a", "tokens:van", "va*", "^", "a\0b", "§nvan x", "\ud800", "\uff02"]
)
def test_a_users_word_is_never_query_syntax(bank, word):
    bank.add("The van is red.")
    assert found(bank, f"red {word}") == ["The van is red."]
    assert found(bank, word, by="having") == []
