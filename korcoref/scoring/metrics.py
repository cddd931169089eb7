"""Coreference metrics as counts, which add up over documents as the reference scorer's do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import comb
from typing import Any

import numpy as np
from scorch import scores as scorch

Clusters = Sequence[set[int]]

METRICS = ("muc", "bcub", "ceafe", "ceafm", "blanc", "lea", "mentions")
ROWS = ("muc", "bcub", "ceafe", "ceafm", "lea", "mentions", "links", "non_links")
"""Each row of counts is: recall's numerator and denominator, then precision's."""


def no_counts() -> np.ndarray:
    return np.zeros((len(ROWS), 4))


def count(gold: Clusters, system: Clusters) -> np.ndarray:
    """For one document, whose clusters are disjoint and not empty."""
    counts = no_counts()
    counts[:, 1], counts[:, 3] = _denominators(gold), _denominators(system)
    shared = len(set().union(*gold) & set().union(*system))
    if shared:  # Without overlap every ratio is 0, and scorch's CEAF raises.
        links, non_links = (pair or (0, 0) for pair in scorch.fast_detailed_blanc(gold, system))
        ratios = [
            *(f(gold, system) for f in (scorch.muc, scorch.b_cubed, scorch.ceaf_e, scorch.ceaf_m)),
            (_lea(gold, system), _lea(system, gold)),
            (shared / counts[5, 1], shared / counts[5, 3]),
            links,
            non_links,
        ]
        counts[:, ::2] = np.array([ratio[:2] for ratio in ratios]) * counts[:, 1::2]
    return counts


def summarise(counts: np.ndarray) -> dict[str, Any]:
    """Precision, recall and F1 of each metric, and the CoNLL mean, from summed counts."""
    rows = dict(zip(ROWS, np.stack(_ratios(counts), axis=-1), strict=True))
    # BLANC leaves out a kind of link that the gold does not have.
    present = [rows[name] for name in ROWS[-2:] if counts[ROWS.index(name), 1]]
    rows["blanc"] = np.mean(present, axis=0) if present else np.zeros(3)
    keys = ("precision", "recall", "f1")
    summary: dict[str, Any] = {m: dict(zip(keys, rows[m].tolist(), strict=True)) for m in METRICS}
    return summary | {"conll": float(conll(counts))}


def conll(counts: np.ndarray) -> np.ndarray:
    """The mean F1 of MUC, B³ and CEAF-e, for counts of shape [..., rows, 4]."""
    return np.asarray(_ratios(counts)[2][..., :3].mean(axis=-1))


def _ratios(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    recall = _divide(counts[..., 0], counts[..., 1])
    precision = _divide(counts[..., 2], counts[..., 3])
    return precision, recall, _divide(2 * precision * recall, precision + recall)


def _divide(numerator: np.ndarray, denominator: np.ndarray) -> np.ndarray:
    return np.asarray(numerator / np.where(denominator > 0, denominator, 1))


def _denominators(clusters: Clusters) -> list[int]:
    mentions = sum(map(len, clusters))
    links = sum(comb(len(cluster), 2) for cluster in clusters)
    return [
        *(mentions - len(clusters), mentions, len(clusters), mentions, mentions, mentions),
        *(links, comb(mentions, 2) - links),
    ]


def _lea(key: Clusters, response: Clusters) -> float:
    """Moosavi and Strube (2016). A singleton has one link, to itself."""
    cluster_of = {mention: n for n, cluster in enumerate(response) for mention in cluster}
    total = 0.0
    for cluster in key:
        shares = Counter(cluster_of[mention] for mention in cluster if mention in cluster_of)
        if len(cluster) == 1:
            total += sum(len(response[n]) == 1 for n in shares)
        else:
            total += len(cluster) * sum(comb(n, 2) for n in shares.values()) / comb(len(cluster), 2)
    return total / sum(map(len, key))
