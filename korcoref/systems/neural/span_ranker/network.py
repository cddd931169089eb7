"""Span ranking: e2e (Lee et al., 2017) and, with two settings, c2f (Lee et al., 2018)."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.features import BUCKETS, bucket
from korcoref.analysis.pairs import REPEATS, STRING_AND_DISTANCE, number_keys, pair_features
from korcoref.analysis.targets import Targets
from korcoref.core.links import Extent, Link
from korcoref.core.settings import Share, Size, Weight
from korcoref.encoders.encoder import Encoder
from korcoref.systems.neural.features.inputs import MorphemeInputs
from korcoref.systems.neural.layers.antecedents import (
    Pairs,
    PairScorer,
    Ranking,
    ScorerSettings,
    marginal_loss,
)
from korcoref.systems.neural.layers.basic import Dropout, indices
from korcoref.systems.neural.layers.rnn import BiRnn
from korcoref.systems.neural.network import Network, NetworkSettings
from korcoref.systems.neural.span_ranker.spans import SpanVectors, candidate_spans, prune_spans
from korcoref.systems.registry import register

_FEWEST_SPANS = 8  # The ratio alone would leave a short text with one span.


class SpanRankerSettings(NetworkSettings):
    scorer: ScorerSettings
    max_width: Size
    spans_per_morpheme: Share
    max_antecedents: Size
    span_size: Size | None = None
    """Narrows span vectors before pairs of them are scored."""
    coarse_to_fine: bool = False
    rounds: Size = 1
    """How often antecedents are scored; between rounds each span mixes with its antecedents."""
    genres: tuple[str, ...] = ()
    mention_loss: Weight = 0.0
    learn_names: bool = False
    """Whether the mention loss also counts the training data's named entities as mentions."""


@dataclass(frozen=True)
class SpanScores:
    candidates: np.ndarray  # [candidates, 2]
    mention: Tensor  # [candidates]
    kept: list[Extent]
    antecedent: Tensor  # [kept, 1 + kept]


@register("span_ranker")
class SpanRanker(Network[SpanScores]):
    Settings = SpanRankerSettings

    def __init__(self, settings: SpanRankerSettings, encoder: Encoder) -> None:
        super().__init__()
        self.settings = settings
        self.inputs = MorphemeInputs(encoder, settings.inputs, REPEATS if settings.pairs else ())
        self.rnn = BiRnn(self.inputs.output_size, settings.rnn, settings.dropout)
        self.spans = SpanVectors(
            self.rnn.output_size, self.inputs.encoded_size, settings.scorer, settings.dropout
        )
        size = settings.span_size or self.spans.output_size
        self.narrow = (
            nn.Linear(self.spans.output_size, size) if settings.span_size else nn.Identity()
        )
        self._pair_names = ("same_speaker", *(STRING_AND_DISTANCE if settings.pairs else ()))
        sizes = [BUCKETS, 1 + len(settings.genres), *[2] * settings.pairs]
        sizes += [
            pair_features(settings.inputs.inventories)[name].size for name in self._pair_names
        ]
        self.pair_scorer = PairScorer(size, sizes, settings.scorer, settings.dropout)
        self.coarse = nn.Linear(size, size) if settings.coarse_to_fine else None
        self.gate = nn.Linear(2 * size, size) if settings.rounds > 1 else None
        self.dropout = Dropout(settings.dropout)

    def forward(self, text: Analysis) -> SpanScores:
        inputs = self.inputs(text)
        states, words = self.rnn(inputs), inputs[:, : self.inputs.encoded_size]
        candidates = text.derived(candidate_spans, self.settings.max_width)
        mention = self.spans.mention_scores(candidates, states, words)
        rows = list(range(len(candidates)))
        if text.given is None:
            count = math.ceil(self.settings.spans_per_morpheme * len(text))
            rows = prune_spans(candidates, mention, max(count, _FEWEST_SPANS))
        spans = candidates[rows]
        vectors = self.narrow(self.spans(spans, states, words))  # [kept, size]
        antecedent = self._rank(text, spans, vectors, mention[indices(rows, mention)])
        return SpanScores(candidates, mention, [(a, b) for a, b in spans.tolist()], antecedent)

    def loss(self, scores: SpanScores, targets: Targets) -> Tensor:
        loss = marginal_loss(scores.antecedent, [targets.entity_of.get(s, -1) for s in scores.kept])
        if not self.settings.mention_loss:
            return loss
        wanted = [*targets.entity_of, *(targets.names if self.settings.learn_names else ())]
        scale = np.array([scores.candidates.max() + 1, 1])
        labels = np.isin(scores.candidates @ scale, np.array(wanted).reshape(-1, 2) @ scale)
        return loss + self.settings.mention_loss * nn.functional.binary_cross_entropy_with_logits(
            scores.mention.float(), indices(labels, loss).float(), reduction="sum"
        )

    def decode(self, scores: SpanScores, text: Analysis) -> list[Link]:
        return self.choices(scores).links()

    def choices(self, scores: SpanScores) -> Ranking:
        return Ranking(scores.kept, scores.antecedent)

    def _rank(self, text: Analysis, spans: np.ndarray, vectors: Tensor, mention: Tensor) -> Tensor:
        base = mention[:, None] + mention
        if self.coarse is None:
            pairs = Pairs.nearest(len(spans), self.settings.max_antecedents)
        else:
            base = base + self.dropout(self.coarse(vectors)) @ self.dropout(vectors).T
            pairs = Pairs.best(base.detach(), self.settings.max_antecedents)
        features = self._pair_features(text, spans, pairs)
        scores = pairs.spread(self.pair_scorer(vectors, pairs, features), base)
        for _ in range(self.settings.rounds - 1):
            vectors = self._refine(vectors, scores)
            scores = pairs.spread(self.pair_scorer(vectors, pairs, features), base)
        return scores

    def _refine(self, vectors: Tensor, scores: Tensor) -> Tensor:
        """Gate each span with its expected antecedent; for the dummy, that is the span itself."""
        assert self.gate is not None
        probabilities = scores.softmax(dim=1)
        expected = probabilities[:, :1] * vectors + probabilities[:, 1:] @ vectors
        keep = self.gate(torch.cat([vectors, expected], dim=1)).sigmoid()
        return keep * vectors + (1 - keep) * expected

    def _pair_features(self, text: Analysis, spans: np.ndarray, pairs: Pairs) -> list[np.ndarray]:
        i, j, genres = pairs.mentions, pairs.antecedents, self.settings.genres
        genre = genres.index(text.genre) + 1 if text.genre in genres else 0
        features = [bucket(i - j), np.full_like(i, genre)]
        if self.settings.pairs:
            strings = number_keys(text.key(*span) for span in spans.tolist())
            features.append(strings[i] == strings[j])
        lasts, known = spans[:, 1], pair_features(self.settings.inputs.inventories)
        return features + [known[n].compute(text, lasts[i], lasts[j]) for n in self._pair_names]
