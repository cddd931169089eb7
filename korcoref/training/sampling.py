"""Drawing batches: by weight, and of texts of like length, so that little is padding."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

_BATCHES_A_ROUND = 64
_MOST_GAIN = 2.5


def genre_weights(genres: Sequence[str]) -> np.ndarray:
    """Each text's chance. A rare genre is drawn more often, but not so as to be memorised."""
    sizes = Counter(genres)
    largest = max(sizes.values(), default=1)
    weights = np.array([min((largest / sizes[genre]) ** 0.5, _MOST_GAIN) for genre in genres])
    return np.asarray(weights / (weights.sum() or 1))


def draw_batches(
    lengths: Sequence[int], weights: np.ndarray, batch_morphemes: int, seed: int
) -> Iterator[list[int]]:
    """Without end. A batch with its padding has at most `batch_morphemes`, or else one text."""
    sizes, chances = np.array(lengths), weights / weights.sum()
    texts_a_round = max(1, round(_BATCHES_A_ROUND * batch_morphemes / (sizes @ chances)))
    # Each text earns credit at its own rate, so it comes round evenly, as it would in epochs.
    credit = np.random.default_rng(seed).random(len(sizes))
    for number in count():
        generator = np.random.default_rng([seed, number])
        credit += chances * texts_a_round
        times = credit.astype(int)
        credit -= times
        drawn = np.repeat(np.arange(len(sizes)), times)
        batches: list[list[int]] = []
        longest = 0
        for text in drawn[np.argsort(sizes[drawn] * generator.uniform(0.9, 1.1, len(drawn)))]:
            longest = max(longest, sizes[text])
            if not batches or longest * (len(batches[-1]) + 1) > batch_morphemes:
                batches.append([])
                longest = sizes[text]
            batches[-1].append(int(text))
        yield from (batches[place] for place in generator.permutation(len(batches)))
