"""Several trained networks of one kind as one."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor, nn

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.targets import Targets
from korcoref.core.links import Link
from korcoref.systems.neural.head_pointer.network import PointerScores
from korcoref.systems.neural.head_ranker.network import HeadScores
from korcoref.systems.neural.network import Network, Scores


class Ensemble(Network[Scores]):
    def __init__(self, members: Sequence[Network[Scores]]) -> None:
        super().__init__()
        self.members: Any = nn.ModuleList(members)

    def loss(self, scores: Scores, targets: Targets) -> Tensor:
        first: Network[Scores] = self.members[0]
        return first.loss(scores, targets)

    def decode(self, scores: Scores, text: Analysis) -> list[Link]:
        first: Network[Scores] = self.members[0]
        return first.decode(scores, text)


class PointerEnsemble(Ensemble[PointerScores]):
    def forward(self, text: Analysis) -> PointerScores:
        scores = [member(text) for member in self.members]
        starts = [each.start for each in scores if each.start is not None]
        entity = _mean_probability([each.entity for each in scores])
        return PointerScores(scores[0].heads, entity, _mean_probability(starts) if starts else None)


class RankerEnsemble(Ensemble[HeadScores]):
    """The members agree on the mentions first, and then all rank those."""

    def forward(self, text: Analysis) -> HeadScores:
        own = [member.find(text) for member in self.members]
        found = replace(
            own[0],
            start=_mean_probability([each.start for each in own]),
            logits=torch.stack([each.logits for each in own]).mean(dim=0),
        )
        kept = self.members[0].prune(text, found)
        scores = [member.rank(each, kept) for member, each in zip(self.members, own, strict=True)]
        # Rounding must not lift a masked score, so the mean is taken in double precision.
        antecedent = torch.stack(scores).double().mean(dim=0).float()
        return HeadScores(found, kept.rows, kept.extents, antecedent)


def _mean_probability(log_probabilities: list[Tensor]) -> Tensor:
    return torch.stack(log_probabilities).logsumexp(dim=0) - math.log(len(log_probabilities))
