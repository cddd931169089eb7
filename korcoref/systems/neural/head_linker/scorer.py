"""From a batch of morpheme vectors to scores. It is tensors alone, so it exports to ONNX."""

from __future__ import annotations

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from korcoref.systems.neural.head_linker.inputs import CATEGORIES, CATEGORY_VALUES, WIDEST_MENTION
from korcoref.systems.neural.head_linker.layers import PointerScorer, RelationAttention
from korcoref.systems.neural.head_linker.relations import pick, relate
from korcoref.systems.neural.head_linker.settings import HeadLinkerSettings
from korcoref.systems.neural.layers.basic import MASKED

_NEIGHBOURS = 2
_FEWEST_KEPT = 12


class Scorer(nn.Module):
    def __init__(self, input_size: int, settings: HeadLinkerSettings) -> None:
        super().__init__()
        size, pair_size, dropout = settings.size, settings.pair_size, settings.dropout
        feature_size = settings.inputs.feature_size
        self._kept_per_morpheme = settings.heads_per_morpheme
        self._least_logit = math.log(settings.least_mention)
        self.input_dropout, self.dropout = nn.Dropout(settings.inputs.dropout), nn.Dropout(dropout)
        self.categories = nn.Embedding(CATEGORY_VALUES, feature_size)
        self.markers = nn.Embedding(len(settings.inputs.markers) or 1, feature_size)
        nn.init.normal_(self.categories.weight, std=0.3)
        self.project = nn.Linear(input_size + (CATEGORIES + 1) * feature_size, size)
        self.neighbours = nn.Linear((2 * _NEIGHBOURS + 1) * size, size)
        self.morpheme_norm = nn.LayerNorm(size)
        self.detector = nn.Sequential(nn.Linear(size, size), nn.GELU(), nn.Linear(size, 1))
        self.as_head = nn.Linear(size, pair_size)
        self.as_start = nn.Linear(size, pair_size, bias=False)
        self.widths = nn.Parameter(0.3 * torch.randn(WIDEST_MENTION, pair_size))
        self.start = nn.Linear(pair_size, 1, bias=False)
        self.mention = nn.Linear(3 * size, size)
        self.predicate = nn.Linear(3 * size, size)
        self.layers = nn.ModuleList(
            RelationAttention(size, dropout) for _ in range(settings.layers)
        )
        self.node_norm = nn.LayerNorm(size)
        self.antecedents = PointerScorer(size, pair_size, dropout, points_back=True)
        self.subjects = PointerScorer(size, pair_size, dropout, points_back=False)

    def forward(
        self,
        vectors: Tensor,  # [texts, morphemes, input size]
        categories: Tensor,  # This and the rest are a batch of `Inputs`.
        keys: Tensor,
        letters: Tensor,
        heads: Tensor,
        predicates: Tensor,
        required: Tensor,
        markers: Tensor,
    ) -> tuple[Tensor, ...]:
        """The fields of `Scores`, for a batch."""
        states = self.read(vectors, categories, markers)
        return self.point(states, categories, keys, letters, heads, predicates, required)

    def point(
        self,
        states: Tensor,
        categories: Tensor,
        keys: Tensor,
        letters: Tensor,
        heads: Tensor,
        predicates: Tensor,
        required: Tensor,
    ) -> tuple[Tensor, ...]:
        """The same, from what `read` gives."""
        is_morpheme, states = categories[:, :, 0] >= 0, self.dropout(states)
        logits = self.detector(pick(states, heads))[:, :, 0].float() - 3
        rows = self._prune(logits.detach(), heads >= 0, required, is_morpheme.sum(dim=1))
        is_kept, kept = rows >= 0, heads.gather(1, rows.clamp_min(0))
        start, mentions = self._spans(states, kept)
        # Kept heads and predicates are the nodes, which look at each other before they point.
        nodes = torch.cat([mentions, self.predicate(pick(states, predicates).flatten(2))], dim=1)
        firsts = torch.cat([kept - start.argmax(dim=2), predicates[:, :, 1]], dim=1)
        relations = relate(firsts, torch.cat([kept, predicates[:, :, 2]], dim=1), keys, letters)
        likely = functional.logsigmoid(logits.detach().gather(1, rows.clamp_min(0))) / 2
        weights = torch.cat(
            [likely.masked_fill(~is_kept, MASKED), MASKED * (predicates[:, :, 0] < 0)], 1
        )
        for layer in self.layers:
            nodes = layer(nodes, relations, weights)
        nodes, count = self.node_norm(nodes), rows.size(1)
        mentions = nodes[:, :count]
        antecedent = self.antecedents(mentions, mentions, relations[:, :, :count, :count])
        subject = self.subjects(nodes[:, count:], mentions, relations[:, :, count:, :count])
        is_earlier = is_kept[:, None] & (rows[:, None] < rows[:, :, None])
        return (
            logits,
            rows,
            start,
            _choice(antecedent, is_earlier),
            _choice(subject, is_kept[:, None]),
        )

    def read(self, vectors: Tensor, categories: Tensor, markers: Tensor) -> Tensor:
        """[texts, morphemes, size]: each morpheme with its features and its neighbours."""
        mask = categories[:, :, 0] >= 0
        features = self.categories(categories.clamp_min(0)).flatten(2)
        marker = self.markers(markers).expand(-1, vectors.size(1), -1)
        states = self.project(self.input_dropout(torch.cat([vectors, features, marker], dim=2)))
        active = functional.gelu(states * mask[:, :, None])
        edged = functional.pad(active, (0, 0, _NEIGHBOURS, _NEIGHBOURS))
        near = [edged[:, step : step + states.size(1)] for step in range(2 * _NEIGHBOURS + 1)]
        states = states + self.neighbours(torch.cat(near, dim=2))
        return self.morpheme_norm(states)

    def _prune(self, logits: Tensor, is_head: Tensor, required: Tensor, lengths: Tensor) -> Tensor:
        """[texts, kept]: the rows of the heads that may be mentions, in order, and then -1."""
        priority = (logits - MASKED * required).masked_fill(~is_head, MASKED)
        priority, order = priority.sort(dim=1, descending=True)
        ranks = torch.arange(logits.size(1), device=logits.device)
        is_kept = ranks < self._kept_per_morpheme * lengths[:, None] + _FEWEST_KEPT
        is_kept = is_kept & (priority > self._least_logit) | (priority > -MASKED / 2) | (ranks == 0)
        rows = torch.where(is_kept, order, order + logits.size(1)).sort(dim=1).values
        rows = rows[:, : is_kept.sum(dim=1).max()]
        return rows.masked_fill(rows >= logits.size(1), -1)

    def _spans(self, states: Tensor, kept: Tensor) -> tuple[Tensor, Tensor]:
        """Log-probabilities of each mention's width less one, and a vector for the mention."""
        firsts = kept[:, :, None] - torch.arange(WIDEST_MENTION, device=kept.device)
        window = pick(states, firsts)  # [texts, kept, widths, size]
        hidden = self.as_head(window[:, :, :1]) + pick(self.as_start(states), firsts) + self.widths
        scores = 2 * self.start(functional.gelu(hidden))[..., 0].float()
        start = scores.masked_fill(firsts < 0, MASKED).log_softmax(dim=2)
        begins = start.detach().exp()
        inside = 1 - begins.cumsum(dim=2) + begins
        shares = torch.stack([begins, inside / inside.sum(dim=2, keepdim=True)], dim=2)
        pooled = (shares @ window).flatten(2)  # The first morpheme, and the mean of all.
        return start, self.mention(torch.cat([window[:, :, 0], pooled], dim=2))


def _choice(scores: Tensor, is_allowed: Tensor) -> Tensor:
    """Log-probabilities of none, which scores zero, and then of each target."""
    return functional.pad((scores - 3).masked_fill(~is_allowed, MASKED), (1, 0)).log_softmax(dim=2)
