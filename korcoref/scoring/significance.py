"""How much of a CoNLL F1 score is the luck of the documents chosen."""

from __future__ import annotations

import numpy as np

from korcoref.scoring.metrics import conll

SAMPLES = 2000


def bootstrap_interval(counts: np.ndarray) -> tuple[float, float]:
    """The 95% interval of the mean over seeds. `counts` is [seeds, documents, rows, 4]."""
    low, high = np.quantile(_resampled(counts), [0.025, 0.975])
    return float(low), float(high)


def paired_test(counts: np.ndarray, baseline: np.ndarray) -> float:
    """The two-sided p-value of a paired bootstrap: both systems get the same resamples."""
    differences = _resampled(counts) - _resampled(baseline)
    against = min((differences <= 0).sum(), (differences >= 0).sum())
    return float(min(1, 2 * (against + 1) / (SAMPLES + 1)))


def _resampled(counts: np.ndarray) -> np.ndarray:
    documents = counts.shape[1]
    draws = np.random.RandomState(0).multinomial(documents, [1 / documents] * documents, SAMPLES)
    return np.asarray(conll(np.tensordot(draws, counts, axes=(1, 1))).mean(axis=1))
