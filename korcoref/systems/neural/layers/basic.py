"""Small layers that the networks share."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
import torch
from torch import Tensor, nn

# Far below any score, yet finite in half precision, so that a masked row has no NaN.
MASKED = -1e4


def indices(values: Sequence[int] | np.ndarray, like: Tensor) -> Tensor:
    # A blocking copy would wait for all that a GPU has yet to do.
    return torch.as_tensor(np.asarray(values), dtype=torch.long).to(like.device, non_blocking=True)


class Dropout(nn.Dropout):
    """On a CPU, drawing the mask is a large part of a step. This gets four draws from each."""

    def forward(self, input: Tensor) -> Tensor:
        if not self.training or not self.p or input.device.type != "cpu":
            return super().forward(input)
        bits = torch.empty(input.numel() // 4 + 1, dtype=torch.int64).random_(-(2**63), None)
        draws = bits.view(torch.int16)[: input.numel()].view(input.shape).to(input.dtype)
        return input * draws.ge_(self.p * 2**16 - 2**15).mul_(1 / (1 - self.p))


class ScoreHead(nn.Sequential):
    """A feed-forward scorer after its first linear layer, which callers compute in parts."""

    def __init__(self, size: int, layers: int, dropout: float, outputs: int = 1) -> None:
        steps: list[nn.Module] = []
        for width in [size] * (layers - 1) + [outputs]:
            steps += [nn.ReLU(), Dropout(dropout), nn.Linear(size, width)]
        super().__init__(*steps)


class CategoricalInput(nn.Module):
    """Embeds several features, joins them and applies a linear layer, as one matrix product."""

    def __init__(self, sizes: Sequence[int], embedding_size: int, output_size: int) -> None:
        super().__init__()
        self.embeddings = nn.ParameterList(torch.randn(size, embedding_size) for size in sizes)
        self.linear = nn.Linear(len(sizes) * embedding_size, output_size, bias=False)
        self._offsets = np.array([0, *accumulate(sizes)][:-1])

    def table(self) -> Tensor:
        """[all values of all features, output]"""
        return self.linear(torch.block_diag(*self.embeddings))

    def rows(self, features: Sequence[np.ndarray]) -> Tensor:
        """[items, features]: the rows of the table whose sum is each item's output."""
        return indices(np.stack(features, axis=1) + self._offsets, self.linear.weight)

    def encode(self, features: Sequence[np.ndarray]) -> Tensor:
        """[items, all values of all features], with a 1 for each feature's value."""
        columns = self.rows(features)
        width = sum(len(embedding) for embedding in self.embeddings)
        return self.linear.weight.new_zeros(len(columns), width).scatter_(1, columns, 1.0)

    def forward(self, features: Sequence[np.ndarray]) -> Tensor:
        return self.encode(features) @ self.table()
