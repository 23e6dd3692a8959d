import sqlite3
import zlib
from contextlib import closing

import numpy as np
import pytest

from artifact_bank import codes
from artifact_bank.artifacts import Draft, State
from artifact_bank.index import VectorIndex
from reasoner import models
from reasoner.settings import DEFAULT_ENCODER


class Encoder:
    """A text is the sum of a random vector for each word, so shared words bring texts close."""

    def __init__(self, dimensions=200):
        self.dimensions, self.seen = dimensions, []

    def __call__(self, texts):
        self.seen += texts
        return np.stack([self.vector(text) for text in texts])

    def vector(self, text):
        seeds = (np.random.default_rng(zlib.crc32(word.encode())) for word in text.split())
        total = sum(seed.standard_normal(self.dimensions, dtype=np.float32) for seed in seeds)
        return total / np.linalg.norm(total)


@pytest.fixture
def encode():
    return Encoder()


@pytest.fixture(params=[10**6, 0], ids=["exact", "approximate"])
def new_index(request, encode):
    return lambda name="words", encode=encode: VectorIndex(name, encode, most_exact=request.param)


def varied(count):
    return [f"a{n % 7} b{n % 31} c{n % 101} d{n}" for n in range(count)]


def alike(count):
    return [f"the server that we call db{n} is kept in rack r{n % 150}" for n in range(count)]


def found(index, bank, question, count=1, encode=None):
    with bank.reading() as snapshot:
        hits = index.search(snapshot, (encode or Encoder()).vector(question), count)
        return [(snapshot.get(id).text, cosine) for id, cosine in hits]


def nearest(*arguments, **options):
    return [text for text, _ in found(*arguments, **options)]


@pytest.mark.parametrize("texts", [varied(2500), alike(2500)], ids=["varied", "alike"])
def test_search_finds_the_nearest_with_their_exact_cosines(bank, new_index, encode, texts):
    bank.add(*texts)
    index, vectors, kept = new_index(), encode(texts), []
    for question in (text.rpartition(" ")[0] for text in texts[::100]):
        truth = dict(zip(texts, vectors @ encode.vector(question), strict=True))
        hits = found(index, bank, question, 10)
        assert [cosine for _, cosine in hits] == pytest.approx([truth[text] for text, _ in hits])
        kept.append(len({*sorted(truth, key=truth.get)[-10:]} & dict(hits).keys()))
    assert np.mean(kept) >= 9.5


def test_a_bank_with_fewer_artifacts_than_asked_for_gives_them_all(bank, new_index):
    assert found(index := new_index(), bank, "red", 5) == []
    ids = bank.add("blue van", "red van")
    assert nearest(index, bank, "red", 5) == ["red van", "blue van"]
    bank.forget(*ids)
    assert found(index, bank, "red", 5) == []


def test_results_equal_a_fresh_banks_across_the_threshold_and_back(bank, fresh, encode):
    texts = [*alike(300), *alike(1) * 80]
    index, ids, live = VectorIndex("words", encode, most_exact=200), [], []

    def check():
        given = fresh.add(*live)
        for question in texts[0], "server db120 rack", "rack r7":
            anew = VectorIndex("words", encode, most_exact=200)
            assert found(index, bank, question, 10) == found(anew, fresh, question, 10)
        fresh.forget(*given)

    for some in texts[:150], texts[150:]:
        ids += bank.add(*some)
        live += some
        check()
    for _ in range(2):
        index.save(bank)
        bank.forget(*ids[::3])
        del ids[::3], live[::3]
        check()


def test_only_a_large_bank_is_searched_by_its_codes(bank, encode):
    ids = bank.add(*(texts := varied(300)))
    found(index := VectorIndex("words", encode), bank, "a1")
    index.save(bank)
    with closing(sqlite3.connect(bank.location)) as other, other:
        other.execute("UPDATE codes SET code = (SELECT code FROM codes) WHERE artifact = 250")
    index = VectorIndex("words", encode, most_exact=299)
    assert nearest(index, bank, texts[249]) != [texts[249]]
    bank.forget(ids[1])
    assert nearest(index, bank, texts[249]) == [texts[249]]
    bank.add("one more")
    assert nearest(index, bank, texts[249]) != [texts[249]]


def test_a_rolled_back_revision_leaves_no_trace(bank, new_index, encode):
    [van, _] = bank.add("red van", "old shed")
    index = new_index()
    with bank.changing("correct", "mira", dry_run=True) as writer:
        [lost] = writer.add([Draft(None, "green door")])
        assert index.search(writer.snapshot(), encode.vector("red van"), 1)[0][0] == van
        writer.move([writer.snapshot().get(van)], State.FORGOTTEN)
        assert index.search(writer.snapshot(), encode.vector("red van door"), 1)[0][0] == lost
    assert bank.add("blue kettle") == [lost]
    for each in index, new_index():
        index.save(bank)
        for text in "red van", "blue kettle":
            assert found(each, bank, text) == [(text, pytest.approx(1))]
    assert encode.seen == ["red van", "old shed", "green door", "blue kettle"]


def test_saved_vectors_are_not_computed_again_but_another_encoders_are(bank, new_index, encode):
    bank.add(*(texts := varied(100)))
    before = found(index := new_index(), bank, "a1 b1", 3)
    index.save(bank)
    assert found(new_index(), bank, "a1 b1", 3) == before
    assert encode.seen == texts
    other = new_index("shorter", shorter := Encoder(64))
    assert nearest(other, bank, texts[9], encode=shorter) == [texts[9]]
    other.save(bank)
    assert shorter.seen == texts
    assert found(index, bank, "a1 b1", 3) == before


@pytest.mark.parametrize("obstacle", ["writer", "reader", "read-only"])
def test_vectors_wait_until_the_bank_can_take_them(bank, new_index, encode, obstacle):
    bank.add(*(texts := varied(100)))
    before = found(index := new_index(), bank, "a1 b1", 3)
    with closing(sqlite3.connect(bank.location)) as other:
        bank._sql.execute(f"PRAGMA query_only = {obstacle == 'read-only'}")
        if obstacle != "read-only":
            other.execute("BEGIN IMMEDIATE" if obstacle == "writer" else "BEGIN")
            other.execute("SELECT * FROM artifacts").fetchall()
        index.save(bank)
        assert other.execute("SELECT count(*) FROM vectors").fetchone() == (0,)
        assert found(index, bank, "a1 b1", 3) == before
    bank._sql.execute("PRAGMA query_only = false")
    index.save(bank)
    assert found(new_index(), bank, "a1 b1", 3) == before
    assert encode.seen == texts


def test_nothing_is_kept_of_a_forgotten_artifact(bank, new_index):
    [saved, kept] = bank.add("red van", "old shed")
    found(index := new_index(), bank, "van")
    index.save(bank)
    [unsaved] = bank.add("green door")
    found(index, bank, "van")
    bank.forget(saved, unsaved)
    index.save(bank)
    with closing(sqlite3.connect(bank.location)) as stored:
        sql = "SELECT artifact FROM vectors UNION ALL SELECT artifact FROM codes"
        assert stored.execute(sql).fetchall() == [(kept,), (kept,)]


def test_interrupted_indexing_goes_on_where_it_stopped(bank, encode):
    bank.add(*(texts := [f"w{n}" for n in range(4500)]))
    shown = []

    def progress(ids):
        for id in ids:
            shown.append(id)
            if len(shown) == 3000:
                raise KeyboardInterrupt
            yield id

    index = VectorIndex("words", encode, progress, most_exact=0)
    with pytest.raises(KeyboardInterrupt):
        found(index, bank, "w1")
    assert 0 < len(encode.seen) < 3000
    assert nearest(index, bank, "w2999") == ["w2999"]
    index.save(bank)
    assert nearest(VectorIndex("words", encode), bank, "w4499") == ["w4499"]
    assert encode.seen == texts


def test_cosines_are_those_of_search_and_only_of_live_artifacts(bank, new_index, encode):
    [van, shed, door] = bank.add("red van", "red shed", "green door")
    bank.forget(door)
    index, query = new_index(), encode.vector("red")
    with bank.reading() as snapshot:
        cosines = index.cosines(snapshot, query, [shed, door, van, -1])
        assert cosines == dict(index.search(snapshot, query, 5))
    assert cosines[van] == pytest.approx(encode.vector("red van") @ query)
    assert sorted(encode.seen) == ["red shed", "red van"]


def test_a_code_is_the_same_in_any_batch_and_in_any_version(encode):
    vectors = encode(varied(200))
    alone = np.concatenate([codes.rotated(vector[None]) for vector in vectors])
    assert (codes.rotated(vectors) == alone).all()
    assert zlib.crc32(codes.encoded(np.eye(384, dtype=np.float32)[:4])) == 3781929857


def test_the_default_encoder_gives_a_text_the_same_vector_among_any_others():
    encode = models.encoder(DEFAULT_ENCODER).encode
    texts = [f"Shelf {n} holds the {'very ' * (n % 3)}old maps." for n in range(20)]
    texts += ["A kitten is asleep.", "", "word " * 400, "The young cat sleeps."]
    together = encode(texts)
    assert (together == np.concatenate([encode([text]) for text in texts])).all()
    assert together[20] @ together[23] > 0.6 > 0.3 > together[20] @ together[0]
