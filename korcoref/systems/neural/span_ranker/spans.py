"""Candidate spans: listing, representing, scoring and pruning them (Lee et al., 2017)."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor, nn

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.features import BUCKETS, bucket
from korcoref.systems.neural.layers.antecedents import ScorerSettings
from korcoref.systems.neural.layers.basic import MASKED, ScoreHead, indices


def candidate_spans(text: Analysis, max_width: int) -> np.ndarray:
    """[spans, 2], first and last morpheme, in order: those given, or all within a sentence."""
    if text.given is not None:
        return np.array(sorted(text.given))
    firsts = np.repeat(np.arange(len(text)), max_width)
    lasts = firsts + np.tile(np.arange(max_width), len(text))
    sentence_of = np.array([*text.sentence_of, *[-1] * max_width])
    return np.stack([firsts, lasts], axis=1)[sentence_of[firsts] == sentence_of[lasts]]


def prune_spans(spans: np.ndarray, scores: Tensor, count: int) -> list[int]:
    """The rows of the best `count` spans of which no two cross, in order."""
    latest_last: dict[int, int] = {}  # By first morpheme.
    earliest_first: dict[int, int] = {}  # By last morpheme.
    kept = []
    order = scores.argsort(descending=True, stable=True).cpu().numpy()
    for row, (first, last) in zip(order, map(np.ndarray.tolist, spans[order]), strict=True):
        if any(
            latest_last.get(p + 1, last) > last or earliest_first.get(p, first) < first
            for p in range(first, last)
        ):
            continue
        latest_last[first] = max(last, latest_last.get(first, last))
        earliest_first[last] = min(first, earliest_first.get(last, first))
        kept.append(int(row))
        if len(kept) == count:
            break
    return sorted(kept)


class SpanVectors(nn.Module):
    """A span is its two boundary states, its attended head and its width."""

    def __init__(
        self, state_size: int, word_size: int, scorer: ScorerSettings, dropout: float
    ) -> None:
        super().__init__()
        self.attention = nn.Linear(state_size, 1)
        self.widths = nn.Parameter(torch.randn(BUCKETS, scorer.feature_size))
        self._part_sizes = [state_size, state_size, word_size, scorer.feature_size]
        self.output_size = sum(self._part_sizes)
        self.first_layer = nn.Linear(self.output_size, scorer.size)
        self.mention_head = ScoreHead(scorer.size, scorer.layers, dropout)

    def forward(self, spans: np.ndarray, states: Tensor, words: Tensor) -> Tensor:
        """[spans, output_size]"""
        return torch.cat(self._parts(spans, states, [states, states, words, self.widths]), dim=1)

    def mention_scores(self, spans: np.ndarray, states: Tensor, words: Tensor) -> Tensor:
        """[spans]. The first layer is linear, so it runs on morphemes, of which there are fewer."""
        weights = self.first_layer.weight.split(self._part_sizes, dim=1)
        tables = [
            t @ w.T for t, w in zip([states, states, words, self.widths], weights, strict=True)
        ]
        hidden = sum(self._parts(spans, states, tables), self.first_layer.bias)
        return self.mention_head(hidden)[:, 0]

    def _parts(self, spans: np.ndarray, states: Tensor, tables: list[Tensor]) -> list[Tensor]:
        firsts, lasts = indices(spans, states).T
        widths = spans[:, 1] - spans[:, 0]
        # Spans that start together share one window of morphemes, and one matrix product.
        steps = torch.arange(int(widths.max()) + 1, device=states.device)
        windows = (torch.arange(len(states), device=steps.device)[:, None] + steps).clamp_max(
            len(states) - 1
        )
        starts, start_of = firsts.unique(return_inverse=True)
        windows = windows[starts].flatten()
        logits = self.attention(states).index_select(0, windows).view(-1, 1, len(steps))
        weights = logits.masked_fill(steps > steps[:, None], MASKED).softmax(dim=2)
        values = tables[2].index_select(0, windows).view(len(starts), len(steps), -1)
        attended = (weights.to(values.dtype) @ values).flatten(0, 1)  # [starts * widths, size]
        return [
            tables[0].index_select(0, firsts),
            tables[1].index_select(0, lasts),
            attended.index_select(0, start_of * len(steps) + lasts - firsts),
            tables[3].index_select(0, indices(bucket(widths), states)),
        ]
