"""Our head model: likely heads point back over heads, to any earlier mention of their entity."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass
from itertools import compress

import numpy as np
import torch
from torch import Tensor, nn

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.pairs import REPEATS, STRING_AND_DISTANCE
from korcoref.analysis.targets import Targets
from korcoref.core.links import Extent, Link
from korcoref.encoders.encoder import Encoder
from korcoref.systems.neural.features.inputs import MorphemeInputs
from korcoref.systems.neural.head_ranker.mention_finder import CandidateMentions, MentionFinder
from korcoref.systems.neural.head_ranker.settings import HeadRankerSettings
from korcoref.systems.neural.head_ranker.shortlist import PairPlan, Shortlist
from korcoref.systems.neural.layers.antecedents import PairScorer, Ranking, marginal_loss
from korcoref.systems.neural.layers.basic import CategoricalInput, indices
from korcoref.systems.neural.layers.rnn import BiRnn, RnnSettings
from korcoref.systems.neural.network import Network
from korcoref.systems.registry import register
from korcoref.systems.sieve.features import count_statuses, view_sieve

_ATTRIBUTES = ("kind", "number", "gender", "animacy", "quoted", "sentence")
_AGREEMENT = ("dialogue", "kinds", "numbers", "genders", "animacies")
_FEWEST_HEADS = 12  # The ratio alone would leave a short text with too few.
_MOST_COPIES = 4


@dataclass(frozen=True)
class HeadScores:
    found: CandidateMentions
    rows: np.ndarray  # [kept], of `found`
    kept: list[Extent]
    antecedent: Tensor  # [kept, 1 + kept]


@register("head_ranker")
class HeadRanker(Network[HeadScores]):
    Settings = HeadRankerSettings

    def __init__(self, settings: HeadRankerSettings, encoder: Encoder) -> None:
        super().__init__()
        self.settings = settings
        scorer, size, inventories = (
            settings.scorer,
            settings.mention_size,
            settings.inputs.inventories,
        )
        further = REPEATS * settings.pairs + _ATTRIBUTES * settings.agreement
        further += ("form",) * settings.forms
        self.inputs = MorphemeInputs(encoder, settings.inputs, further)
        statuses = count_statuses(inventories.passes)
        self.sieve_status = nn.Embedding(statuses, scorer.feature_size) if settings.sieve else None
        width = self.inputs.output_size + scorer.feature_size * bool(settings.sieve)
        self.rnn = BiRnn(width, settings.rnn, settings.dropout)
        self.finder = MentionFinder(
            width + self.rnn.output_size, size, settings.max_starts, scorer, settings.dropout
        )
        self.copies = (
            CategoricalInput([_MOST_COPIES] * 2, scorer.feature_size, size)
            if settings.pairs
            else None
        )
        over_heads = RnnSettings(cell="lstm", size=max(size // 2, 1), layers=1)
        self.head_rnn = None
        if settings.head_rnn:
            rnn = BiRnn(size, over_heads, settings.dropout)
            self.head_rnn = nn.Sequential(rnn, nn.Linear(rnn.output_size, size))
        self.mention = nn.Linear(size, 1)
        of_heads = STRING_AND_DISTANCE * settings.pairs + _AGREEMENT * settings.agreement
        self._plan = PairPlan(
            settings.max_antecedents, settings.pairs, settings.sieve, of_heads, inventories
        )
        self.pair_scorer = PairScorer(size, self._plan.sizes(), scorer, settings.dropout)

    def forward(self, text: Analysis) -> HeadScores:
        found = self.find(text)
        kept = self.prune(text, found)
        return HeadScores(found, kept.rows, kept.extents, self.rank(found, kept))

    def find(self, text: Analysis) -> CandidateMentions:
        inputs = self.inputs(text)
        if self.sieve_status is not None:
            passes = self.settings.inputs.inventories.passes
            status = text.derived(view_sieve, self.settings.sieve, passes).status
            inputs = torch.cat([inputs, self.sieve_status(indices(status, inputs))], dim=1)
        found: CandidateMentions = self.finder(text, torch.cat([inputs, self.rnn(inputs)], dim=1))
        return found

    def prune(self, text: Analysis, found: CandidateMentions) -> Shortlist:
        """The heads that are likeliest to be mentions, in order."""
        count = max(math.ceil(self.settings.heads_per_morpheme * len(text)), _FEWEST_HEADS)
        order = found.logits[:, 1].argsort(descending=True, stable=True).cpu().numpy()
        return Shortlist(text, found, np.sort(order if text.given is not None else order[:count]))

    def rank(self, found: CandidateMentions, kept: Shortlist) -> Tensor:
        """[kept, 1 + kept]"""
        vectors = found.vectors.index_select(0, indices(kept.rows, found.vectors))
        if self.copies is not None:
            vectors = vectors + self.copies(_count_copies(kept.keys))
        if self.head_rnn is not None:
            vectors = vectors + self.head_rnn(vectors)
        mention = self.mention(vectors)  # [kept, 1]
        pairs, features = kept.pairs(self._plan)
        return pairs.spread(self.pair_scorer(vectors, pairs, features), mention + mention.T)

    def loss(self, scores: HeadScores, targets: Targets) -> Tensor:
        mentions = targets.by_head(scores.found.heads.tolist())
        entity_of = {head: targets.entity_of[extent] for head, extent in mentions.items()}
        links = marginal_loss(scores.antecedent, [entity_of.get(h, -1) for _, h in scores.kept])
        names = targets.names if self.settings.learn_names else []
        starts, detection = scores.found.loss(list(mentions.values()), names)
        return links + starts + detection

    def decode(self, scores: HeadScores, text: Analysis) -> list[Link]:
        # Mentions that link to nothing here may still have an entity in another segment.
        is_likely = (scores.found.logits[:, 1] > 0).cpu().numpy()[scores.rows]
        likely = [Link(extent, None) for extent in compress(scores.kept, is_likely)]
        return self.choices(scores).links() + likely

    def choices(self, scores: HeadScores) -> Ranking:
        return Ranking(scores.kept, scores.antecedent)


def _count_copies(keys: list[str]) -> list[np.ndarray]:
    """How many mentions with the same words stand before each, and after it."""
    total, seen, before = Counter(keys), Counter[str](), []
    for key in keys:
        before.append(seen[key])
        seen[key] += 1
    after = [total[key] - count - 1 for key, count in zip(keys, before, strict=True)]
    return [np.minimum(counts, _MOST_COPIES - 1) for counts in (before, after)]
