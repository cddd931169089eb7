"""Head-pointers that average their probabilities."""

from __future__ import annotations

from korcoref.analysis.analysis import Analysis
from korcoref.systems.neural.ensemble import Ensemble, mean_probability
from korcoref.systems.neural.head_pointer.network import HeadPointer, PointerScores
from korcoref.systems.registry import register


@register("head_pointer_ensemble")
class PointerEnsemble(Ensemble[PointerScores]):
    member = HeadPointer

    def forward(self, text: Analysis) -> PointerScores:
        scores = [member(text) for member in self.members]
        starts = [each.start for each in scores if each.start is not None]
        entity = mean_probability([each.entity for each in scores])
        return PointerScores(scores[0].heads, entity, mean_probability(starts) if starts else None)
