"""The best one-to-one pairing of gold and system clusters, which CEAF needs.

SciPy's solvers, the sparse one too, visit every column for every row. So they get only what is
left when the trees of the graph are settled, and get that a few connected parts at a time.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components, min_weight_full_bipartite_matching

from korcoref.core.errors import InputError
from korcoref.core.grouping import groups

MAX_TANGLE = 50_000
Weights = Mapping[tuple[int, int], float]


def best_total(weights: Weights) -> float:
    """The highest sum of `weights[row, column]` that uses no row or column twice."""
    total, rest = _settle_trees(weights)
    if not rest:
        return total
    rows, columns = np.array(list(rest)).T
    columns += rows.max() + 1
    shape = (columns.max() + 1,) * 2
    graph = sparse.csr_array((list(rest.values()), (rows, columns)), shape)
    _, labels = connected_components(graph, directed=False)
    if (largest := np.bincount(labels).max()) > MAX_TANGLE:
        raise InputError(
            f"{largest:,} gold and system clusters of one document overlap in one tangle, and the "
            f"limit is {MAX_TANGLE:,}; split the document"
        )
    parts: defaultdict[int, list[int]] = defaultdict(list)
    for row in np.unique(rows).tolist():
        parts[labels[row]].append(row)
    batches = groups(parts.values(), len, enough=200)
    return total + sum(_solve(graph[np.concatenate(batch)]) for batch in batches)


def _settle_trees(weights: Weights) -> tuple[float, Weights]:
    """Take off each leaf. Its gain is certain, so its neighbour's other pairs are worth less."""
    edges: defaultdict[int, dict[int, float]] = defaultdict(dict)
    for (row, column), weight in weights.items():
        edges[row][~column] = edges[~column][row] = weight
    gained = dict.fromkeys(edges, 0.0)
    leaves = [node for node, neighbours in edges.items() if len(neighbours) == 1]
    total = 0.0
    for leaf in leaves:  # The list grows as new leaves appear.
        if edges[leaf]:
            neighbour, weight = edges[leaf].popitem()
            total += (gain := max(weight - gained[leaf] - gained[neighbour], 0))
            gained[neighbour] += gain
            del edges[neighbour][leaf]
            if len(edges[neighbour]) == 1:
                leaves.append(neighbour)
    return total, {
        (row, column): worth
        for (row, column), weight in weights.items()
        if ~column in edges[row] and (worth := weight - gained[row] - gained[~column]) > 0
    }


def _solve(table: sparse.csr_array) -> float:
    # The solver pairs every row, so each gets a spare column; and it takes 0 for no pair.
    used, columns = np.unique(table.indices, return_inverse=True)
    count = table.shape[0]
    shifted = sparse.csr_array((table.data + 1, columns, table.indptr), (count, len(used)))
    padded = sparse.hstack([shifted, sparse.eye_array(count)], format="csr")
    return float(padded[min_weight_full_bipartite_matching(padded, maximize=True)].sum() - count)
