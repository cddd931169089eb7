"""Several head-pointers as one, by the mean of their probabilities."""

from __future__ import annotations

import math
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from korcoref.korean.analysis import Analysis
from korcoref.korean.targets import Targets
from korcoref.links import Link
from korcoref.nn.head_pointer import HeadPointer, PointerScores
from korcoref.nn.network import Network


class PointerEnsemble(Network[PointerScores]):
    def __init__(self, members: Sequence[HeadPointer]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)
        self._first = [members[0]]  # In a list, or torch would register it a second time.

    def forward(self, text: Analysis) -> PointerScores:
        scores = [member(text) for member in self.members]
        starts = [each.start for each in scores if each.start is not None]
        entity = _mean([each.entity for each in scores])
        return PointerScores(scores[0].heads, entity, _mean(starts) if starts else None)

    def loss(self, scores: PointerScores, targets: Targets) -> Tensor:
        return self._first[0].loss(scores, targets)

    def decode(self, scores: PointerScores, text: Analysis) -> list[Link]:
        return self._first[0].decode(scores, text)


def _mean(log_probabilities: list[Tensor]) -> Tensor:
    return torch.stack(log_probabilities).logsumexp(dim=0) - math.log(len(log_probabilities))
