"""The layers that are the head-pointer's own."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Literal

import numpy as np
import torch
from torch import Tensor, nn

from korcoref.systems.neural.layers.basic import Dropout, indices
from korcoref.systems.neural.parts import EITHER, OURS, ByName, Part

Attention = Annotated[Annotated[Literal["biaffine", "bilinear"], OURS] | ByName, EITHER]


class GatedSelfMatching(nn.Module):
    """Equations 2 and 3: each head, gated together with its attention over all heads."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.similarity = nn.Linear(size, size, bias=False)
        self.gate = nn.Linear(2 * size, 2 * size, bias=False)

    def forward(self, heads: Tensor) -> Tensor:
        context = (self.similarity(heads) @ heads.T).softmax(dim=1) @ heads
        joined = torch.cat([heads, context], dim=1)  # [heads, 2 * size]
        return self.gate(joined).sigmoid() * joined


class Pointer(nn.Module):
    """Equations 4 and 5: a score for each head and each position, of which 0 is the dummy."""

    def __init__(
        self, input_size: int, size: int, attention: Attention, dropout: float, pairs: Sequence[int]
    ) -> None:
        super().__init__()
        self.source = nn.Sequential(nn.Linear(input_size, size), nn.ELU(), Dropout(dropout))
        self.target = nn.Sequential(nn.Linear(input_size, size), nn.ELU(), Dropout(dropout))
        self.named = attention.build("Attention", size) if isinstance(attention, Part) else None
        if self.named is None:
            # The bias scores the target. On the source, as the paper prints it, softmax cancels it.
            self.bilinear = nn.Linear(size, size, bias=attention == "biaffine")
        self.pair_weights = nn.ModuleList(nn.Linear(size, values) for values in pairs)

    def forward(self, heads: Tensor, positions: Tensor, pairs: Sequence[np.ndarray]) -> Tensor:
        source, target = self.source(heads), self.target(positions)
        # [heads, 1 + morphemes]
        scores = self.named(source, target) if self.named else self.bilinear(source) @ target.T
        if not pairs:
            return scores
        # Each head weighs the features in its own way: a pronoun cares little for equal strings.
        bias = sum(
            weights(source).gather(1, indices(ids, source))
            for weights, ids in zip(self.pair_weights, pairs, strict=True)
        )
        return scores + nn.functional.pad(torch.as_tensor(bias), (1, 0))
