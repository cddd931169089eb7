"""From pointers, wherever they point, to links between mentions."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np
from torch import Tensor

from korcoref.analysis.analysis import Analysis
from korcoref.core.links import Extent, Link
from korcoref.systems.neural.layers.basic import indices


def decode_pointers(
    text: Analysis,
    heads: Sequence[int],
    entity: Tensor,
    start: Tensor | None,
    by_entity: bool = False,
) -> list[Link]:
    """A head takes its likeliest target among the dummy and the heads; no other position can be
    a mention. Chains and cycles become one cluster when the links are joined."""
    allowed = indices([-1, *heads], entity) + 1
    probabilities = entity.detach().index_select(1, allowed).cpu().double().exp().numpy()
    choices = (_likeliest_entities if by_entity else _likeliest_positions)(probabilities)
    # One copy, since each read from a GPU waits for it. Column 0 is the dummy's.
    start_scores = None if start is None else start.detach().cpu().numpy()[:, 1:]

    @cache
    def extent(row: int) -> Extent:
        head = heads[row]
        starts = text.possible_starts(head)
        if start_scores is None:
            return (starts[-1] if text.given else text.word_start(head)), head
        return starts[start_scores[row].take(starts).argmax()], head

    return [
        Link(extent(row), None if choice - 1 == row else extent(choice - 1), confidence)
        for row, (choice, confidence) in enumerate(choices)
        if choice
    ]


def _likeliest_positions(probabilities: np.ndarray) -> list[tuple[int, float]]:
    """For each row of [heads, 1 + heads], a column and its probability."""
    return list(zip(probabilities.argmax(1).tolist(), probabilities.max(1).tolist(), strict=True))


def _likeliest_entities(probabilities: np.ndarray) -> list[tuple[int, float]]:
    """Likewise, in reading order, with the probabilities of an entity's mentions so far summed."""
    entity_of = np.arange(probabilities.shape[1])  # By column. The dummy's entity is 0.
    choices = []
    for column, row in enumerate(probabilities, 1):
        totals = np.bincount(entity_of, row, len(row))
        best = int(totals.argmax())
        choices.append((int(np.where(entity_of == best, row, -1).argmax()), float(totals[best])))
        if best:
            entity_of[entity_of == entity_of[column]] = best
    return choices
