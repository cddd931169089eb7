"""Decoding and the steps after it, for torch and ONNX Runtime alike."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from korcoref.analysis.analysis import Analysis
from korcoref.core.links import Extent, Link
from korcoref.systems.neural.head_linker.decoding import Decoding, Scores, decode, kept_extents
from korcoref.systems.steps import Context, Step, run_steps


@dataclass(frozen=True)
class Choices:
    text: Analysis
    scores: Scores[np.ndarray]
    settings: Decoding

    @cached_property
    def extents(self) -> list[Extent]:
        return kept_extents(self.text, self.scores)

    def links(self, apart: np.ndarray) -> list[Link]:
        """Between mentions. The other choices share the probability of those that are barred."""
        antecedent = np.where(np.pad(apart, ((0, 0), (1, 0))), -np.inf, self.scores.antecedent)
        antecedent -= np.logaddexp.reduce(antecedent, axis=1, keepdims=True)
        links = decode(self.text, self.scores._replace(antecedent=antecedent), self.settings)
        return [link for link in links if not link.is_dropped_subject]

    def after(self, steps: Sequence[Step], passes: tuple[str, ...]) -> list[Link]:
        links = decode(self.text, self.scores, self.settings)
        return run_steps(steps, links, Context(self.text, passes, self))
