import tracemalloc

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from korcoref import Document, InputError, score
from korcoref.scoring.assignment import best_total
from korcoref.scoring.metrics import count, summarise


def test_the_sparse_assignment_agrees_with_scipy():
    random = np.random.default_rng(0)
    for trial in range(300):
        shape = random.integers(1, 14, 2)
        table = random.integers(1, 4, shape) if trial % 2 else random.random(shape)
        table = table * (random.random(shape) < random.random())
        weights = {place: weight for place, weight in np.ndenumerate(table) if weight}
        expected = table[linear_sum_assignment(table, maximize=True)].sum()
        assert best_total(weights) == pytest.approx(expected)


PAIRS = [{n, n + 1} for n in range(0, 10_000, 2)]


@pytest.mark.parametrize(
    ("system", "muc", "ceafm"),
    [
        (PAIRS, 1, 1),
        ([{n + 1 for n in pair} for pair in PAIRS], 0, 0.5),
        ([set(range(10_000))], 1, 2 / 10_000),
    ],
    ids=["equal", "one chain", "one cluster"],
)
def test_memory_follows_the_overlaps(system, muc, ceafm):
    tracemalloc.start()
    try:
        found = summarise(count(PAIRS, system))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (found["muc"]["recall"], found["ceafm"]["recall"]) == (muc, ceafm)
    assert peak < 20e6  # A byte for each pair of mentions would be 100 MB.


def test_the_limits_are_named(monkeypatch):
    text = Document("가 " * 600 + "사람", "long")
    nested = text.with_clusters([[(start, len(text.text)) for start in range(0, 1200, 2)]])
    with pytest.raises(InputError, match="600 mentions with one head and the limit is 500"):
        score([nested], [nested])
    assert score([nested], [nested], "exact")["conll"] == 1
    monkeypatch.setattr("korcoref.scoring.matching.MAX_MENTIONS", 599)
    with pytest.raises(InputError, match="'long' has 600 mentions and the scorer's limit is 599"):
        score([nested], [nested], "exact")


def test_only_one_large_tangle_is_refused(monkeypatch):
    monkeypatch.setattr("korcoref.scoring.assignment.MAX_TANGLE", 100)
    chain = {(n, n + step): 1 for n in range(500) for step in (0, 1)}
    squares = {(n, n ^ step): 1 + step for n in range(500) for step in (0, 1)}
    assert (best_total(chain), best_total(squares)) == (500, 1000)
    with pytest.raises(InputError, match="one tangle, and the limit is 100"):
        best_total(chain | {(0, 500): 1})
