"""From pointers, wherever they point, to links between mentions."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from torch import Tensor

from korcoref.analysis.analysis import Analysis
from korcoref.core.links import Extent, Link
from korcoref.systems.neural.layers.basic import indices


def decode_pointers(
    text: Analysis, heads: Sequence[int], entity: Tensor, start: Tensor | None
) -> list[Link]:
    """A head takes its likeliest target among the dummy and the heads; no other position can be
    a mention. Chains and cycles become one cluster when the links are joined."""
    allowed = indices([-1, *heads], entity) + 1
    best, choices = entity.detach().index_select(1, allowed).max(dim=1)
    confidences = best.exp().tolist()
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
        Link(extent(row), None if choice - 1 == row else extent(choice - 1), confidences[row])
        for row, choice in enumerate(choices.tolist())
        if choice
    ]
