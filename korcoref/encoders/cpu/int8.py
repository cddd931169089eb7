"""A linear layer in 8-bit integers, whose result for a row depends on that row alone."""

from __future__ import annotations

from functools import cache

import torch
from torch import Tensor

# Without VNNI a CPU adds two products in 16 bits. With weights of 7 bits that cannot overflow,
# so every CPU computes the same integers.
_WEIGHT_LIMIT = 63
_INPUT_LIMIT = 255
_SMOOTHING = 0.5
_TINY = 1e-6


class Int8Linear:
    """Each row has its own scale. `sample` is typical input, [rows, inputs].

    A few columns of a transformer's states dwarf the others and would use up that scale. As in
    SmoothQuant (Xiao et al., 2023), the weights take over part of their size; the bias takes their
    mean.
    """

    def __init__(self, weight: Tensor, bias: Tensor, sample: Tensor) -> None:
        mean = sample.mean(dim=0)
        spread = (sample - mean).abs().amax(dim=0)
        spread = spread.clamp_min(spread.median() / 2 + _TINY)  # A sample misses rare features.
        sizes = weight.abs().amax(dim=0).clamp_min(_TINY)
        smoothing = spread**_SMOOTHING / sizes ** (1 - _SMOOTHING)
        self._mean, self._factor = mean, 1 / smoothing
        self._bias = bias + weight @ mean
        weight = weight * smoothing
        self._scales = weight.abs().amax(dim=1).clamp_min(_TINY) / _WEIGHT_LIMIT
        whole = weight.div_(self._scales[:, None]).round_().to(torch.int8)
        self._packed = torch.ops.onednn.qlinear_prepack(whole, None)
        self._zeros = torch.zeros(len(weight), dtype=torch.long)

    def __call__(self, rows: Tensor) -> Tensor:
        rows = (rows - self._mean).mul_(self._factor)
        step = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True))
        step = step.clamp_min_(_TINY).div_(_INPUT_LIMIT // 2)
        # The conversion cuts the fraction off, so the half makes it round. torch does it four
        # times as fast by way of int16.
        whole = rows.mul_(1 / step).add_(128.5).to(torch.int16).to(torch.uint8)
        product: Tensor = torch.ops.onednn.qlinear_pointwise(
            *(whole, 1.0, 128, self._packed, self._scales, self._zeros, None),
            *(1.0, 0, torch.float32, "none", [], ""),
        )
        return product.mul_(step).add_(self._bias)


@cache
def is_available() -> bool:
    """Whether this build of torch has the kernel, and it is right at the largest values."""
    weight, rows = torch.ones(16, 64), torch.tensor([[1.0], [-1.0]]).repeat(1, 64)
    try:
        result = Int8Linear(weight, torch.zeros(16), rows)(rows)
    except (AttributeError, RuntimeError):
        return False
    return torch.allclose(result, rows @ weight.T, rtol=0.01)
