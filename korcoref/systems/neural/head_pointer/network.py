"""Park et al.'s model: each noun points to its mention's start and its entity's first mention."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import torch
from torch import Tensor, nn

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.inventories import Inventories
from korcoref.analysis.pairs import REPEATS, STRING_AND_DISTANCE, pair_features
from korcoref.analysis.targets import Targets
from korcoref.core.links import Link
from korcoref.core.settings import Size
from korcoref.encoders.encoder import Encoder
from korcoref.systems.neural.features.inputs import MorphemeInputs
from korcoref.systems.neural.head_pointer.decoding import decode_pointers
from korcoref.systems.neural.head_pointer.pointers import Attention, GatedSelfMatching, Pointer
from korcoref.systems.neural.layers.basic import indices
from korcoref.systems.neural.layers.rnn import BiRnn
from korcoref.systems.neural.network import Network, NetworkSettings
from korcoref.systems.registry import register

DUMMY = 0
"""The position of the dummy. Morpheme `n` is position `n + 1`."""


class HeadPointerSettings(NetworkSettings):
    pointer_size: Size
    attention: Attention = "biaffine"
    mention_detection: bool = True
    decoding: Literal["position", "entity"] = "position"
    """Whether a head takes its likeliest target, as published, or its likeliest entity."""


@dataclass(frozen=True)
class PointerScores:
    heads: list[int]
    entity: Tensor  # [heads, 1 + morphemes], log-probabilities
    start: Tensor | None  # Likewise; None without mention detection.


@register("head_pointer")
class HeadPointer(Network[PointerScores]):
    Settings = HeadPointerSettings

    def __init__(self, settings: HeadPointerSettings, encoder: Encoder) -> None:
        super().__init__()
        self.settings = settings
        self.inputs = MorphemeInputs(encoder, settings.inputs, REPEATS if settings.pairs else ())
        self.dummy = nn.Parameter(
            settings.inputs.feature_scale * torch.randn(1, self.inputs.output_size)
        )
        self.text_rnn = BiRnn(self.inputs.output_size, settings.rnn, settings.dropout)
        size = self.text_rnn.output_size
        self.head_rnn = BiRnn(size, settings.rnn, settings.dropout)
        self.self_matching = GatedSelfMatching(size)
        self.matched_rnn = BiRnn(2 * size, settings.rnn, settings.dropout)
        self._entity_pairs = STRING_AND_DISTANCE if settings.pairs else ()
        self._start_pairs = ("offset",) if settings.pairs else ()

        def pointer(pairs: Sequence[str]) -> Pointer:
            sizes = [pair_features(settings.inputs.inventories)[name].size for name in pairs]
            return Pointer(size, settings.pointer_size, settings.attention, settings.dropout, sizes)

        self.entity_pointer = pointer(self._entity_pairs)
        self.start_pointer = pointer(self._start_pairs) if settings.mention_detection else None

    def forward(self, text: Analysis) -> PointerScores:
        heads = text.mention_heads
        positions = self.text_rnn(torch.cat([self.dummy, self.inputs(text)]))
        states = self.head_rnn(positions.index_select(0, indices(heads, positions) + 1))
        states = self.matched_rnn(self.self_matching(states))  # [heads, size]

        def point(pointer: Pointer, pairs: Sequence[str]) -> Tensor:
            features = [
                text.derived(_pair_ids, name, self.settings.inputs.inventories) for name in pairs
            ]
            return pointer(states, positions, features).float().log_softmax(dim=1)

        start = point(self.start_pointer, self._start_pairs) if self.start_pointer else None
        return PointerScores(heads, point(self.entity_pointer, self._entity_pairs), start)

    def loss(self, scores: PointerScores, targets: Targets) -> Tensor:
        starts, entities = pointer_targets(scores.heads, targets)
        loss = nn.functional.nll_loss(
            scores.entity, indices(entities, scores.entity), reduction="sum"
        )
        if scores.start is None:
            return loss
        return loss + nn.functional.nll_loss(scores.start, indices(starts, loss), reduction="sum")

    def decode(self, scores: PointerScores, text: Analysis) -> list[Link]:
        by_entity = self.settings.decoding == "entity"
        return decode_pointers(text, scores.heads, scores.entity, scores.start, by_entity)


def pointer_targets(heads: Sequence[int], targets: Targets) -> tuple[list[int], list[int]]:
    """For each head, the positions of its mention's start and of its entity's first head."""
    mentions = targets.by_head(heads)
    entity_of = {head: targets.entity_of[extent] for head, extent in sorted(mentions.items())}
    first_head = {entity: head for head, entity in reversed(entity_of.items())}
    sizes = Counter(entity_of.values())
    entities = {head: first_head[e] + 1 for head, e in entity_of.items() if sizes[e] > 1}
    return (
        [mentions[head][0] + 1 if head in mentions else DUMMY for head in heads],
        [entities.get(head, DUMMY) for head in heads],
    )


def _pair_ids(text: Analysis, name: str, inventories: Inventories) -> np.ndarray:
    heads, positions = np.array(text.mention_heads)[:, None], np.arange(len(text))[None]
    return pair_features(inventories)[name].compute(text, heads, positions).astype(np.int8)
