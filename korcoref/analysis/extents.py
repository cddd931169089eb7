"""The spans that each head could end, with features of their words."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

import numpy as np

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.features import BUCKETS, bucket

FEATURE_SIZES = (BUCKETS, 6, 4, 3)


class HeadExtents(NamedTuple):
    """Parallel arrays with an entry for each span, in the order of the heads."""

    rows: np.ndarray
    """Indices into the text's `mention_heads`."""
    firsts: np.ndarray
    columns: np.ndarray
    """0 for a head's shortest span, 1 for the next, and so on."""
    features: list[np.ndarray]
    """Width, place in its run of nouns, how often its words occur, and how often as a whole run."""


def head_extents(text: Analysis, most: int) -> HeadExtents:
    """Each head's `most` shortest spans."""
    spans = [
        (row, first, column, head)
        for row, head in enumerate(text.mention_heads)
        for column, first in enumerate(text.possible_starts(head)[: -most - 1 : -1])
    ]
    rows, firsts, columns, heads = np.array(spans).T
    keys = [text.key(first, head) for _, first, _, head in spans]
    run_starts = np.array(text.run_starts)
    is_whole = (firsts == run_starts[heads]) & (np.append(run_starts, -1)[heads + 1] != firsts)
    anywhere = Counter(keys)
    as_whole = Counter(key for key, whole in zip(keys, is_whole, strict=True) if whole)
    place = 2 * (1 + np.sign(firsts - run_starts[heads])) + np.array(text.starts_word)[firsts]
    features = [
        bucket(heads - firsts),
        place,
        np.minimum([anywhere[key] - 1 for key in keys], 3),
        np.minimum(np.array([as_whole[key] for key in keys]) - is_whole, 2),
    ]
    return HeadExtents(rows, firsts, columns, features)
