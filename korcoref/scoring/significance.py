"""How much of a CoNLL F1 score is the luck of the documents chosen.

Counts are [seeds, documents, rows, 4]. `sources` names each document's source, as `evaluate` gives
it. Scenes of one novel are not independent, so all documents of a source make one unit. Without
`sources`, each document is a unit.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.stats import permutation_test

from korcoref.scoring.metrics import conll

SAMPLES = 2000
PERMUTATIONS = 9999
LEVEL = 0.05


def bootstrap_interval(
    counts: np.ndarray, sources: Sequence[str] | None = None
) -> tuple[float, float] | None:
    """The 95% interval of the mean over seeds. A single unit has none."""
    counts = _by_source(counts, sources)
    if (units := counts.shape[1]) < 2:
        return None
    draws = np.random.RandomState(0).multinomial(units, [1 / units] * units, SAMPLES)
    scores = conll(np.tensordot(draws, counts, axes=(1, 1))).mean(axis=1)
    low, high = np.quantile(scores, [0.025, 0.975])
    return float(low), float(high)


def paired_test(
    counts: np.ndarray, baseline: np.ndarray, sources: Sequence[str] | None = None
) -> float:
    """The two-sided p-value of a paired permutation test, which swaps the two systems' answers
    unit by unit. Seeds are averaged first. With up to 13 units, every swap is tried."""
    both = np.concatenate([_by_source(side, sources).mean(axis=0) for side in (counts, baseline)])
    if len(both) < 4:
        return 1.0

    def difference(first: np.ndarray, second: np.ndarray, axis: int) -> np.ndarray:
        lead = conll(both[first].sum(axis=-3)) - conll(both[second].sum(axis=-3))
        return np.abs(lead).round(12)  # Sums in another order must still tie.

    result = permutation_test(
        np.arange(len(both)).reshape(2, -1),
        difference,
        permutation_type="samples",
        alternative="greater",
        n_resamples=PERMUTATIONS,
        batch=100,
        random_state=0,
    )
    return float(result.pvalue)


def holm(p_values: Sequence[float]) -> list[float]:
    """The p-values of one family of comparisons after Holm's correction, in the order given."""
    order = np.argsort(p_values)
    stepped = np.maximum.accumulate(np.sort(p_values) * np.arange(len(order), 0, -1))
    return [float(p) for p in np.minimum(stepped, 1)[np.argsort(order)]]


def too_few_units(units: int, comparisons: int = 1) -> str | None:
    """A warning if no difference, however large, could be significant after the correction."""
    if units < 2:
        return "the documents have a single source, so there is no interval and no test"
    if (smallest := min(1, comparisons * 2 * 0.5**units)) < LEVEL:
        return None
    corrected = f" after correcting for {comparisons} comparisons" if comparisons > 1 else ""
    return (
        f"the documents have only {units} independent sources, so p cannot go below "
        f"{smallest:.2g}{corrected}, and the intervals are too narrow"
    )


def _by_source(counts: np.ndarray, sources: Sequence[str] | None) -> np.ndarray:
    if sources is None:
        return counts
    units: defaultdict[str, list[int]] = defaultdict(list)
    for document, source in enumerate(sources):
        units[source].append(document)
    return np.stack([counts[:, documents].sum(axis=1) for documents in units.values()], axis=1)
