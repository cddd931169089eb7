"""Head rankers that agree on the mentions first, and then all rank those."""

from __future__ import annotations

from dataclasses import replace

import torch

from korcoref.analysis.analysis import Analysis
from korcoref.systems.neural.ensemble import Ensemble, mean_probability
from korcoref.systems.neural.head_ranker.network import HeadRanker, HeadScores
from korcoref.systems.registry import register


@register("head_ranker_ensemble")
class RankerEnsemble(Ensemble[HeadScores]):
    member = HeadRanker

    def forward(self, text: Analysis) -> HeadScores:
        views = [member.find(text) for member in self.members]
        agreed = replace(
            views[0],
            start=mean_probability([view.start for view in views]),
            logits=torch.stack([view.logits for view in views]).mean(dim=0),
        )
        kept = self.members[0].prune(text, agreed)
        scores = [member.rank(view, kept) for member, view in zip(self.members, views, strict=True)]
        # Rounding must not lift a masked score, so the mean is taken in double precision.
        antecedent = torch.stack(scores).double().mean(dim=0).float()
        return HeadScores(agreed, kept.rows, kept.extents, antecedent)
