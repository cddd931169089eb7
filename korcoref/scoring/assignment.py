"""The best one-to-one pairing of gold and system clusters, which CEAF needs."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping
from heapq import heappop, heappush
from random import Random

_SCALE = 2**40  # Whole numbers keep ties exact, and a tie ends a search early.


def best_total(weights: Mapping[tuple[int, int], float]) -> float:
    """The highest sum of `weights[row, column]` that uses no row or column twice.

    This is the Hungarian method by shortest augmenting paths. SciPy's solvers, the sparse one too,
    visit every column for every row; this search follows only the pairs that have a weight.
    """
    costs: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for (row, column), weight in weights.items():
        costs[row][column] = -round(weight * _SCALE)
        costs[row][~row] = 0  # A column of the row's own, to stay unpaired.
    row_of: dict[int, int] = {}
    prices: defaultdict[int, int] = defaultdict(int)
    # In the order of the text, each row of a long chain could search the whole chain again.
    for row in Random(0).sample(list(costs), len(costs)):
        _assign(row, costs, row_of, prices)
    return math.fsum(weights.get((row, column), 0) for column, row in row_of.items())


def _assign(
    new_row: int,
    costs: Mapping[int, Mapping[int, int]],
    row_of: dict[int, int],
    prices: defaultdict[int, int],
) -> None:
    """Give `new_row` a column, moving other rows along the cheapest path to a free one."""
    distances: dict[int, int] = {}
    came_from: dict[int, int | None] = {}
    settled: set[int] = set()
    frontier: list[tuple[int, bool, int]] = []
    row, base = new_row, 0
    column: int | None = None
    while True:
        for other, cost in costs[row].items():
            if (distance := base + cost + prices[other]) < distances.get(other, math.inf):
                distances[other], came_from[other] = distance, column
                heappush(frontier, (distance, other in row_of, other))
        while column is None or column in settled:
            nearest, _, column = heappop(frontier)
        if column not in row_of:
            break
        settled.add(column)
        row = row_of[column]
        base = nearest - costs[row][column] - prices[column]
    for other in settled:
        prices[other] += nearest - distances[other]
    while (previous := came_from[column]) is not None:
        row_of[column], column = row_of[previous], previous
    row_of[column] = new_row
