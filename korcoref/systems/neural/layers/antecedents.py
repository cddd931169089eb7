"""Ranking each mention's earlier mentions against a dummy that scores zero."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from korcoref.core.links import Extent, Link
from korcoref.core.settings import Settings, Size
from korcoref.systems.neural.layers.basic import MASKED, CategoricalInput, ScoreHead, indices

_PAIRS_AT_ONCE = 20_000
_PAIRS_IN_CACHE = 1024


class ScorerSettings(Settings):
    size: Size
    layers: Size
    feature_size: Size


@dataclass(frozen=True)
class Pairs:
    """The pairs worth scoring, as parallel arrays of mention numbers."""

    mentions: np.ndarray
    antecedents: np.ndarray

    @classmethod
    def nearest(cls, count: int, limit: int) -> Pairs:
        earlier = np.tri(count, k=-1, dtype=bool)
        return cls(*np.nonzero(earlier & ~np.tri(count, k=-1 - limit, dtype=bool)))

    @classmethod
    def best(cls, scores: Tensor, limit: int) -> Pairs:
        """Each mention's `limit` best earlier mentions by `scores`, [mentions, mentions]."""
        earlier = torch.ones_like(scores, dtype=torch.bool).tril(-1)
        top = scores.masked_fill(~earlier, MASKED).topk(min(limit, len(scores)), dim=1).indices
        chosen = torch.zeros_like(earlier).scatter_(1, top, True) & earlier
        return cls(*np.nonzero(chosen.cpu().numpy()))

    def spread(self, values: Tensor, base: Tensor) -> Tensor:
        """[mentions, 1 + mentions]: the dummy, then `base + values` for these pairs alone."""
        flat = indices(self.mentions * len(base) + self.antecedents, base)
        chosen = base.float().flatten().index_select(0, flat) + values.float()
        scores = chosen.new_full((base.numel(),), MASKED).index_copy(0, flat, chosen)
        return nn.functional.pad(scores.view_as(base), (1, 0))


class PairScorer(nn.Module):
    """A feed-forward network over both vectors, their product and the pair's features."""

    def __init__(
        self, input_size: int, features: Sequence[int], settings: ScorerSettings, dropout: float
    ) -> None:
        super().__init__()
        self.mention = nn.Linear(input_size, settings.size)
        self.antecedent = nn.Linear(input_size, settings.size, bias=False)
        self.product = nn.Linear(input_size, settings.size, bias=False)
        self.features = CategoricalInput(features, settings.feature_size, settings.size)
        self.head = ScoreHead(settings.size, settings.layers, dropout)

    def forward(self, vectors: Tensor, pairs: Pairs, features: Sequence[np.ndarray]) -> Tensor:
        """[pairs]"""
        if not torch.is_grad_enabled() and vectors.device.type == "cpu":
            return self._predict(vectors, pairs, features)
        as_mention, as_antecedent = self.mention(vectors), self.antecedent(vectors)
        scores = []
        for start in range(0, len(pairs.mentions) or 1, _PAIRS_AT_ONCE):
            chunk = slice(start, start + _PAIRS_AT_ONCE)
            i, j = (
                indices(pairs.mentions[chunk], vectors),
                indices(pairs.antecedents[chunk], vectors),
            )
            hidden = (
                as_mention.index_select(0, i)
                + as_antecedent.index_select(0, j)
                + self.product(vectors.index_select(0, i) * vectors.index_select(0, j))
                + self.features([ids[chunk] for ids in features])
            )
            scores.append(self.head(hidden)[:, 0])
        return torch.cat(scores)

    def _predict(self, vectors: Tensor, pairs: Pairs, features: Sequence[np.ndarray]) -> Tensor:
        """The same scores. All of the first layer but the product is a sum of rows of one table,
        which is quick to look up, though slow to differentiate."""
        table = torch.cat([self.mention(vectors), self.antecedent(vectors), self.features.table()])
        i, j = indices(pairs.mentions, vectors), indices(pairs.antecedents, vectors)
        of_features = self.features.rows(features).add_(2 * len(vectors))
        rows = torch.column_stack([i, j + len(vectors), of_features])
        scores = vectors.new_empty(len(i))
        for start in range(0, len(i), _PAIRS_IN_CACHE):
            chunk = slice(start, start + _PAIRS_IN_CACHE)
            hidden = nn.functional.embedding_bag(rows[chunk], table, mode="sum")
            products = vectors.index_select(0, i[chunk]).mul_(vectors.index_select(0, j[chunk]))
            scores[chunk] = self.head(hidden.addmm_(products, self.product.weight.T))[:, 0]
        return scores


def marginal_loss(scores: Tensor, entities: Sequence[int]) -> Tensor:
    """Any earlier mention of the entity is right; with none, the dummy is. -1 is no entity."""
    numbers = indices(entities, scores)
    right = (numbers[:, None] == numbers) & (numbers[:, None] >= 0) & (scores[:, 1:] > MASKED)
    right = torch.cat([~right.any(dim=1, keepdim=True), right], dim=1)
    return (scores.logsumexp(dim=1) - scores.masked_fill(~right, MASKED).logsumexp(dim=1)).sum()


@dataclass(frozen=True)
class Ranking:
    """Mentions, each with its scores for the dummy and for the others."""

    extents: Sequence[Extent]
    scores: Tensor  # [mentions, 1 + mentions]

    def links(self, apart: np.ndarray | None = None) -> list[Link]:
        scores = self.scores
        if apart is not None:
            forbidden = indices(np.pad(apart, ((0, 0), (1, 0))), scores).bool()
            scores = scores.masked_fill(forbidden, MASKED)
        return best_links(self.extents, scores)


def best_links(extents: Sequence[Extent], scores: Tensor) -> list[Link]:
    """Each mention's best antecedent. The confidence is the probability of that one's entity."""
    probabilities = scores.detach().softmax(dim=1)[:, 1:].cpu().numpy()
    entity_of = np.arange(len(extents))
    links = []
    for row, choice in enumerate(scores.argmax(dim=1).tolist()):
        if choice:
            entity_of[row] = entity_of[choice - 1]
            confidence = float(probabilities[row, entity_of == entity_of[row]].sum())
            links.append(Link(extents[row], extents[choice - 1], confidence))
    return links
