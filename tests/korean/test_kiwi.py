import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from korcoref.korean import kiwi


def test_threads_load_it_once_and_get_the_same_morphemes(monkeypatch):
    loaded, loads = kiwi.kiwi(), []

    def load_slowly(**options):
        loads.append(options)
        time.sleep(0.05)  # Lets the other threads arrive.
        return loaded

    texts = [f"민수가 {number}번 왔다. 그는 웃었다. " * 20 for number in range(12)]
    expected = [kiwi.tokenize(text) for text in texts]
    monkeypatch.setattr("kiwipiepy.Kiwi", load_slowly)
    monkeypatch.setattr(kiwi, "_load", cache(kiwi._load.__wrapped__))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(kiwi.tokenize, texts)) == expected
    assert len(loads) == 1
