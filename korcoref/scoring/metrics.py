"""Coreference metrics as counts, which add up over documents as the reference scorer's do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from math import comb
from typing import Any

import numpy as np

from korcoref.scoring.assignment import best_total

Clusters = Sequence[set[int]]

METRICS = ("muc", "bcub", "ceafe", "ceafm", "blanc", "lea", "mentions")
ROWS = ("muc", "bcub", "ceafe", "ceafm", "lea", "mentions", "links", "non_links")
"""Each row of counts is: recall's numerator and denominator, then precision's."""


def no_counts() -> np.ndarray:
    return np.zeros((len(ROWS), 4))


def count(gold: Clusters, system: Clusters) -> np.ndarray:
    """For one document, whose clusters are disjoint and not empty.

    Every metric follows from how many mentions each gold cluster shares with each system cluster,
    so the cost follows the pairs of clusters that overlap.
    """
    cluster_of = {mention: s for s, cluster in enumerate(system) for mention in cluster}
    overlaps = Counter(
        (g, cluster_of[m]) for g, cluster in enumerate(gold) for m in cluster if m in cluster_of
    )
    sizes = [(shared, len(gold[g]), len(system[s])) for (g, s), shared in overlaps.items()]
    mentions, links = overlaps.total(), _links(overlaps.values())
    # Pairs of shared mentions that the gold joins, and those that the system joins.
    joined = (
        _links(Counter(pair[side] for pair in overlaps.elements()).values()) for side in (0, 1)
    )
    similarities = {
        (g, s): 2 * n / (len(gold[g]) + len(system[s])) for (g, s), n in overlaps.items()
    }
    numerators = {
        "muc": mentions - len(overlaps),
        "bcub": (sum(n * n / g for n, g, _ in sizes), sum(n * n / s for n, _, s in sizes)),
        "ceafe": best_total(similarities),
        "ceafm": best_total(overlaps),
        "lea": (sum(_lea(n, g, s) for n, g, s in sizes), sum(_lea(n, s, g) for n, g, s in sizes)),
        "mentions": mentions,
        "links": links,
        "non_links": comb(mentions, 2) - sum(joined) + links,
    }
    counts = no_counts()
    counts[:, 1], counts[:, 3] = _denominators(gold), _denominators(system)
    for row, name in zip(counts, ROWS, strict=True):
        row[::2] = numerators[name]
    return counts


def summarise(counts: np.ndarray) -> dict[str, Any]:
    """Precision, recall and F1 of each metric, and the CoNLL mean, from summed counts."""
    rows = dict(zip(ROWS, np.stack(_ratios(counts), axis=-1), strict=True))
    # BLANC leaves out a kind of link that the gold does not have.
    present = [rows[name] for name in ROWS[-2:] if counts[ROWS.index(name), 1]]
    rows["blanc"] = np.mean(present, axis=0) if present else np.zeros(3)
    summary: dict[str, Any] = {metric: _named(rows[metric].tolist()) for metric in METRICS}
    return summary | {"conll": float(conll(counts))}


def summarise_row(counts: np.ndarray) -> dict[str, float]:
    """Precision, recall and F1 from one row of counts."""
    return _named(map(float, _ratios(counts)))


def conll(counts: np.ndarray) -> np.ndarray:
    """The mean F1 of MUC, B³ and CEAF-e, for counts of shape [..., rows, 4]."""
    return np.asarray(_ratios(counts)[2][..., :3].mean(axis=-1))


def _named(values: Iterable[float]) -> dict[str, float]:
    return dict(zip(("precision", "recall", "f1"), values, strict=True))


def _ratios(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    recall = _divide(counts[..., 0], counts[..., 1])
    precision = _divide(counts[..., 2], counts[..., 3])
    return precision, recall, _divide(2 * precision * recall, precision + recall)


def _divide(numerator: np.ndarray, denominator: np.ndarray) -> np.ndarray:
    return np.asarray(numerator / np.where(denominator > 0, denominator, 1))


def _denominators(clusters: Clusters) -> list[int]:
    mentions = sum(map(len, clusters))
    links = _links(map(len, clusters))
    return [
        *(mentions - len(clusters), mentions, len(clusters), mentions, mentions, mentions),
        *(links, comb(mentions, 2) - links),
    ]


def _links(sizes: Iterable[int]) -> int:
    return sum(comb(size, 2) for size in sizes)


def _lea(shared: int, size: int, other_size: int) -> float:
    """Moosavi and Strube (2016), for one overlap. A singleton has one link, to itself."""
    return float(other_size == 1) if size == 1 else size * comb(shared, 2) / comb(size, 2)
