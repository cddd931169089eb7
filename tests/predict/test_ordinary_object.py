"""A resolver in pickles, worker processes and threads."""

import gc
import multiprocessing
import pickle
import shutil
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch

import korcoref
from korcoref.analysis.analysis import Analyser
from korcoref.corpora.sources import load_labelled
from korcoref.encoders.encoder import Encoder, EncoderSettings
from tests.support import FIXTURES, SEJONG, analyse

PACKAGE = FIXTURES / "package-v1"
TEXTS = [SEJONG * 3, *(document.text for document in load_labelled("sample:dev"))]


@pytest.fixture(scope="module", params=["sieve", PACKAGE, FIXTURES / "archive-v1.tar.gz"])
def resolver(request):
    return korcoref.load(request.param, singletons=True, aliases={"세종대왕": ["훈민정음"]})


def test_it_pickles_after_use_without_the_text(resolver):
    before, expected = pickle.dumps(resolver), resolver(SEJONG)
    assert "한반도".encode() not in pickle.dumps(resolver)
    assert pickle.loads(before)(SEJONG) == pickle.loads(pickle.dumps(resolver))(SEJONG) == expected


def test_a_pickle_finds_its_model_from_another_folder_and_changes_with_it(tmp_path, monkeypatch):
    shutil.copytree(PACKAGE, tmp_path / "model")
    monkeypatch.chdir(tmp_path)
    before = pickle.dumps(korcoref.load("model"))
    (tmp_path / "model" / "README.md").write_text("Trained again.")
    assert pickle.dumps(korcoref.load("model")) != before  # `datasets.map` caches by this.
    monkeypatch.chdir(FIXTURES)
    assert pickle.loads(before)(SEJONG) == korcoref.load(PACKAGE)(SEJONG)


@pytest.mark.parametrize(
    "method", sorted({"spawn", "fork"} & {*multiprocessing.get_all_start_methods()})
)
def test_it_works_in_a_worker_after_the_parent_has_used_threads(method):
    usual = torch.get_num_threads()
    resolver = korcoref.load(PACKAGE, threads=np.int64(2))
    try:
        torch.ones(10**6).sum()
        expected = list(map(resolver, TEXTS))
        with multiprocessing.get_context(method).Pool(1) as pool:
            assert pool.map_async(resolver, TEXTS).get(120) == expected
    finally:
        torch.set_num_threads(usual)


def test_threads_get_the_answers_of_one(resolver):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(resolver, TEXTS * 3)) == list(map(resolver, TEXTS)) * 3


def test_numpy_integers_are_written(resolver, tmp_path):
    spans = np.array([(0, 4), (25, 26)])
    found = resolver(SEJONG, mentions=spans, speakers=[(*spans[0], "민수")])
    korcoref.write([found], tmp_path / "out.jsonl")
    (again,) = korcoref.read(tmp_path / "out.jsonl")
    assert again.clusters == found.clusters and again.speakers == ((0, 4, "민수"),)
    assert len(list(resolver.stream(np.array(TEXTS), batch_size=np.int64(2)))) == len(TEXTS)


def test_nothing_of_a_text_outlives_the_call(resolver, monkeypatch):
    made, analyse = [], Analyser.__call__

    def noting(self, document):
        made.append(weakref.ref(text := analyse(self, document)))
        return text

    def pieces():
        gc.collect()
        return sum(type(each).__name__ == "Pieces" for each in gc.get_objects())

    monkeypatch.setattr(Analyser, "__call__", noting)
    before = pieces()
    resolver(SEJONG)
    list(resolver.stream(TEXTS, batch_size=3))
    assert pieces() <= before and made and not any(text() for text in made)


def test_an_ensembles_members_share_one_reading_but_training_holds_none(monkeypatch):
    encoder, readings = Encoder(EncoderSettings(name="tiny-random")), []
    read = encoder.reader.read
    monkeypatch.setattr(encoder.reader, "read", lambda *x: readings.append(1) or read(*x))
    for is_training, expected in [(True, 3), (False, 1)]:
        text = analyse(SEJONG)
        readings.clear()
        for _ in range(3):
            encoder.train(is_training)(text)
        assert len(readings) == expected
