"""The layers that read every two nodes together."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, pad

from korcoref.systems.neural.head_linker.relations import RELATIONS
from korcoref.systems.neural.head_linker.settings import ATTENTION_HEADS

_BANDS = 8


class RelationAttention(nn.Module):
    """A transformer layer over nodes, whose attention leans on their relations."""

    def __init__(self, size: int, dropout: float) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(size)
        self.project = nn.Linear(size, 3 * size)
        self.bias = nn.Linear(RELATIONS, ATTENTION_HEADS, bias=False)
        # Each attention head starts out drawn to some relations and away from others.
        nn.init.normal_(self.bias.weight, std=0.3)
        self.merge = nn.Linear(size, size)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(size), nn.Linear(size, 2 * size), nn.GELU(), nn.Linear(2 * size, size)
        )
        self.dropout = nn.Dropout(dropout)
        self._head_size = size // ATTENTION_HEADS

    def forward(self, nodes: Tensor, relations: Tensor, log_weights: Tensor) -> Tensor:
        shape = nodes.size(0), nodes.size(1), 3, ATTENTION_HEADS, self._head_size
        parts = self.project(self.norm(nodes)).view(shape).permute(2, 0, 3, 1, 4)
        queries, keys, values = parts.unbind(0)  # [texts, attention heads, nodes, head size]
        scores = queries @ keys.transpose(2, 3) * self._head_size**-0.5
        leanings = (4 * self.bias.weight)[None] @ relations.flatten(2)
        scores = scores + leanings.view_as(scores) + log_weights[:, None, None]
        attended = (scores.softmax(dim=3) @ values).transpose(1, 2).flatten(2)
        nodes = nodes + self.dropout(self.merge(attended))
        return nodes + self.dropout(self.feed_forward(nodes))


class PointerScorer(nn.Module):
    """How well each source points to each target: a bilinear term and a small network.

    With `points_back`, the sources are the targets, and only the scores of earlier ones count.
    """

    def __init__(self, size: int, pair_size: int, dropout: float, points_back: bool) -> None:
        super().__init__()
        self._points_back = points_back
        self._sizes = [size, pair_size, pair_size, 1]
        self.source = nn.Sequential(nn.Dropout(dropout), nn.Linear(size, sum(self._sizes)))
        self.target = nn.Sequential(nn.Dropout(dropout), nn.Linear(size, sum(self._sizes)))
        self.relations = nn.Linear(RELATIONS, pair_size, bias=False)
        nn.init.normal_(self.relations.weight, std=0.3)
        self.hidden = nn.Linear(pair_size, pair_size // 2)
        self.output = nn.Linear(pair_size // 2, 1)

    def forward(self, sources: Tensor, targets: Tensor, relations: Tensor) -> Tensor:
        """[texts, sources, targets]"""
        query, addend, factor, alone = self.source(sources).split(self._sizes, dim=2)
        key, target_addend, target_factor, target_alone = self.target(targets).split(self._sizes, 2)

        def band(rows: slice, columns: slice) -> Tensor:
            pairs = factor[:, rows, None] * target_factor[:, columns][:, None]
            pairs = pairs + self.relations(relations[:, :, rows, columns].permute(0, 2, 3, 1))
            pairs = (pairs + addend[:, rows, None] + target_addend[:, columns][:, None]).relu()
            return self.output(gelu(self.hidden(pairs)))[..., 0].float() * 4

        if self._points_back and not self.training and sources.device.type == "cpu":
            scores = _lower_triangle(band, sources.size(1))
        else:
            scores = band(slice(None), slice(None))
        bilinear = query @ key.transpose(1, 2) * self._sizes[0] ** -0.5
        return scores + bilinear + alone + target_alone.transpose(1, 2)


def _lower_triangle(band: Callable[[slice, slice], Tensor], count: int) -> Tensor:
    """Little more than half of the pairs, and few at a time. The number of bands is fixed, so that
    one traced graph serves any count."""
    ends = [(count * number + _BANDS - 1) // _BANDS for number in range(_BANDS + 1)]
    bands = [pad(band(slice(a, b), slice(b)), (0, count - b)) for a, b in pairwise(ends)]
    return torch.cat(bands, dim=1)
