"""For each head: where its mention starts, and whether it is a mention at all."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.extents import FEATURE_SIZES, head_extents
from korcoref.core.links import Extent
from korcoref.systems.neural.layers.antecedents import ScorerSettings
from korcoref.systems.neural.layers.basic import MASKED, CategoricalInput, Dropout, indices


@dataclass(frozen=True)
class CandidateMentions:
    heads: np.ndarray  # [heads]
    firsts: np.ndarray  # [heads, starts], the morpheme of each possible start, or -1
    start: Tensor  # [heads, starts], log-probabilities
    vectors: Tensor  # [heads, size]
    logits: Tensor  # [heads, 2]: of being a gold mention, and of being that or a named entity

    def extents(self, rows: np.ndarray) -> list[Extent]:
        best = self.start.argmax(dim=1).cpu().numpy()[rows]
        return list(zip(self.firsts[rows, best].tolist(), self.heads[rows].tolist(), strict=True))

    def loss(self, mentions: list[Extent], names: list[Extent]) -> tuple[Tensor, Tensor]:
        """For the starts, and for the two logits."""
        first_of = {head: first for first, head in (*names, *mentions)}
        wanted = np.array([first_of.get(head, -2) for head in self.heads.tolist()])
        right = indices(self.firsts == wanted[:, None], self.start)
        is_mention = np.isin(self.heads, [head for _, head in mentions])
        labels = indices(np.stack([is_mention, wanted >= 0], axis=1), self.start).float()
        detection = nn.functional.binary_cross_entropy_with_logits(
            self.logits, labels, reduction="sum"
        )
        return -(self.start * right).sum(), detection


class MentionFinder(nn.Module):
    def __init__(
        self, input_size: int, size: int, most_starts: int, scorer: ScorerSettings, dropout: float
    ) -> None:
        super().__init__()
        self._most_starts = most_starts
        self.as_first = nn.Linear(input_size, scorer.size)
        self.as_head = nn.Linear(input_size, scorer.size, bias=False)
        self.features = CategoricalInput(FEATURE_SIZES, scorer.feature_size, scorer.size)
        self.start = nn.Linear(scorer.size, 1, bias=False)
        self.mention = nn.Sequential(
            nn.Linear(input_size + scorer.size, size), nn.GELU(), Dropout(dropout)
        )
        self.detector = nn.Linear(size, 2)

    def forward(self, text: Analysis, states: Tensor) -> CandidateMentions:
        spans, heads = text.derived(head_extents, self._most_starts), np.array(text.mention_heads)
        rows, shape = indices(spans.rows, states), (len(heads), self._most_starts)
        head_states = states.index_select(0, indices(heads, states))
        hidden = (
            self.as_first(states).index_select(0, indices(spans.firsts, states))
            + self.as_head(head_states).index_select(0, rows)
            + self.features(spans.features)
        ).relu()  # [spans, scorer size]
        cells = rows * self._most_starts + indices(spans.columns, states)
        scores = self.start(hidden)[:, 0].float()
        start = scores.new_full(shape, MASKED).put(cells, scores).log_softmax(dim=1)
        weighted = hidden.float() * start.take(cells).exp().detach()[:, None]
        expected = weighted.new_zeros(len(heads), hidden.size(1)).index_add(0, rows, weighted)
        vectors = self.mention(torch.cat([head_states, expected], dim=1))
        firsts = np.full(shape, -1)
        firsts[spans.rows, spans.columns] = spans.firsts
        return CandidateMentions(heads, firsts, start, vectors, self.detector(vectors).float())
