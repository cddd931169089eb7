"""The layers that read every two nodes together."""

from __future__ import annotations

from torch import Tensor, nn
from torch.nn.functional import gelu

from korcoref.systems.neural.head_linker.relations import RELATIONS
from korcoref.systems.neural.head_linker.settings import ATTENTION_HEADS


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
        scores = scores + 4 * self.bias(relations).permute(0, 3, 1, 2) + log_weights[:, None, None]
        attended = (scores.softmax(dim=3) @ values).transpose(1, 2).flatten(2)
        nodes = nodes + self.dropout(self.merge(attended))
        return nodes + self.dropout(self.feed_forward(nodes))


class PointerScorer(nn.Module):
    """How well each source points to each target: a bilinear term and a small network."""

    def __init__(self, size: int, pair_size: int, dropout: float) -> None:
        super().__init__()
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
        pairs = factor[:, :, None] * target_factor[:, None] + self.relations(relations)
        pairs = (pairs + addend[:, :, None] + target_addend[:, None]).relu()
        scores = self.output(gelu(self.hidden(pairs)))[..., 0].float() * 4
        bilinear = query @ key.transpose(1, 2) * self._sizes[0] ** -0.5
        return scores + bilinear + alone + target_alone.transpose(1, 2)
