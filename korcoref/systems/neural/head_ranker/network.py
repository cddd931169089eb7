"""Our head model: likely heads point back over heads, to any earlier mention of their entity."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass
from typing import Literal

import numpy as np
import torch
from torch import Tensor, nn

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.attributes import attributes
from korcoref.analysis.pairs import REPEATS, STRING_AND_DISTANCE
from korcoref.analysis.targets import Targets
from korcoref.core.errors import require_choice
from korcoref.core.links import Extent, Link
from korcoref.core.settings import Share, Size
from korcoref.encoders.encoder import Encoder
from korcoref.systems.neural.features.inputs import MorphemeInputs
from korcoref.systems.neural.head_ranker.mention_finder import CandidateMentions, MentionFinder
from korcoref.systems.neural.head_ranker.shortlist import PairPlan, Shortlist
from korcoref.systems.neural.layers.antecedents import (
    PairScorer,
    ScorerSettings,
    best_links,
    marginal_loss,
)
from korcoref.systems.neural.layers.basic import MASKED, CategoricalInput, indices
from korcoref.systems.neural.layers.rnn import BiRnn, RnnSettings
from korcoref.systems.neural.network import Network, NetworkSettings
from korcoref.systems.sieve.features import STATUSES, view_sieve
from korcoref.systems.sieve.passes import PASSES
from korcoref.systems.sieve.personal_names import different_people, join_titles

_ATTRIBUTES = ("kind", "number", "gender", "animacy", "quoted", "sentence")
_AGREEMENT = ("dialogue", "kinds", "numbers", "genders", "animacies")
_FEWEST_HEADS = 12  # The ratio alone would leave a short text with too few.
_MOST_COPIES = 4


class HeadRankerSettings(NetworkSettings):
    scorer: ScorerSettings
    mention_size: Size
    max_starts: Size
    heads_per_morpheme: Share
    max_antecedents: Size
    head_rnn: bool = False
    """A second RNN over the kept heads, through which each sees the mentions round it."""
    forms: bool = False
    """An embedding of each morpheme's own form."""
    agreement: bool = True
    """Features of number, gender, animacy and speakers."""
    sieve: Literal["all", "people"] | None = None
    """The kind of mention of a sieve whose decisions are features."""
    fallback_passes: tuple[str, ...] = ()
    """Passes of that sieve whose links stand where the network finds no antecedent."""
    narrow_fallback: bool = False
    """Leave plurals, and pronouns and repeated words for things and places, to the network."""
    name_rules: bool = False
    """When decoding, join a name with its title, and keep different full names apart."""
    learn_names: bool = False
    """Whether the training data's named entities are also targets of mention detection."""


@dataclass(frozen=True)
class HeadScores:
    found: CandidateMentions
    rows: np.ndarray  # [kept], of `found`
    kept: list[Extent]
    antecedent: Tensor  # [kept, 1 + kept]


class HeadRanker(Network[HeadScores]):
    def __init__(self, settings: HeadRankerSettings, encoder: Encoder) -> None:
        super().__init__()
        self.settings = settings
        for name in settings.fallback_passes:
            require_choice("an entry of fallback_passes", name, PASSES)
        scorer, size = settings.scorer, settings.mention_size
        further = REPEATS * settings.pairs + _ATTRIBUTES * settings.agreement
        further += ("form",) * settings.forms
        self.inputs = MorphemeInputs(encoder, settings.inputs, further)
        self.sieve_status = nn.Embedding(STATUSES, scorer.feature_size) if settings.sieve else None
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
        self._plan = PairPlan(settings.max_antecedents, settings.pairs, settings.sieve, of_heads)
        self.pair_scorer = PairScorer(size, self._plan.sizes(), scorer, settings.dropout)

    def forward(self, text: Analysis) -> HeadScores:
        found = self.find(text)
        kept = self.prune(text, found)
        return HeadScores(found, kept.rows, kept.extents, self.rank(found, kept))

    def find(self, text: Analysis) -> CandidateMentions:
        inputs = self.inputs(text)
        if self.sieve_status is not None:
            status = text.derived(view_sieve, self.settings.sieve).status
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
        antecedent = scores.antecedent
        if self.settings.name_rules:
            apart = indices(
                np.pad(different_people(text, scores.kept), ((0, 0), (1, 0))), antecedent
            )
            antecedent = antecedent.masked_fill(apart.bool(), MASKED)
        links = best_links(scores.kept, antecedent)
        # Mentions that link to nothing here may still have an entity in another segment.
        is_likely = (scores.found.logits[:, 1] > 0).cpu().numpy()[scores.rows]
        mentions = [e for e, likely in zip(scores.kept, is_likely, strict=True) if likely]
        if self.settings.sieve:
            view = text.derived(view_sieve, self.settings.sieve)
            filled = view.fill(links, scores.kept, self.settings.fallback_passes)
            is_wide = not self.settings.narrow_fallback
            links += [link for link in filled if is_wide or _suits_rules(text, link)]
            mentions += [x.mention for x in view.links if text.entities[x.mention[1]] == "PER"]
        if self.settings.name_rules and text.given is None:
            links = join_titles(text, links)
        linked = {link.mention for link in links}
        return links + [Link(extent, None) for extent in mentions if extent not in linked]


def _suits_rules(text: Analysis, link: Link) -> bool:
    head = link.mention[1]
    if link.reason == "exact_string" and text.entities[head] != "PER":
        return False
    found = attributes(text, head)
    return not found.plural and found.kind not in ("place", "thing")


def _count_copies(keys: list[str]) -> list[np.ndarray]:
    """How many mentions with the same words stand before each, and after it."""
    total, seen, before = Counter(keys), Counter[str](), []
    for key in keys:
        before.append(seen[key])
        seen[key] += 1
    after = [total[key] - count - 1 for key, count in zip(keys, before, strict=True)]
    return [np.minimum(counts, _MOST_COPIES - 1) for counts in (before, after)]
