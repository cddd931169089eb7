from collections import Counter
from itertools import chain, islice

import numpy as np
import pytest

from korcoref.training.sampling import draw_batches, genre_weights


def test_a_rare_genre_is_drawn_more_often_up_to_a_limit():
    weights = genre_weights(["wiki"] * 100 + ["news"] * 25 + ["chat"])
    assert (weights[[100, 125]] / weights[0]).tolist() == pytest.approx([2, 2.5])


def test_texts_come_by_their_weight_in_batches_of_bounded_size():
    lengths, weights = [10, 20, 30, 150], np.array([4.0, 2, 0, 1])
    batches = list(islice(draw_batches(lengths, weights, 100, seed=1), 2000))
    assert all(len(b) == 1 or len(b) * max(lengths[n] for n in b) <= 100 for b in batches)
    drawn = Counter(chain.from_iterable(batches))
    assert [drawn[n] / drawn[3] for n in range(3)] == pytest.approx([4, 2, 0], rel=0.05)
