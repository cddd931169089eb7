"""A float32 linear layer for prediction on a CPU."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial

import torch
from torch import Tensor
from torch.nn import functional

_USUAL_ROWS = 256


def quick_linear(weight: Tensor, bias: Tensor) -> Callable[[Tensor], Tensor]:
    """oneDNN's kernel if this torch has it. The default one, MKL's, is slow on AMD's CPUs."""
    if has_kernel():
        return _prepacked(weight, bias)
    return partial(functional.linear, weight=weight, bias=bias)


@cache
def has_kernel() -> bool:
    try:
        result = _prepacked(torch.ones(16, 64), torch.ones(16))(torch.ones(2, 64))
    except (AttributeError, RuntimeError):
        return False
    return bool((result == 65).all())


def _prepacked(weight: Tensor, bias: Tensor) -> Callable[[Tensor], Tensor]:
    packed = torch.ops.mkldnn._reorder_linear_weight(weight, _USUAL_ROWS)
    return lambda rows: torch.ops.mkldnn._linear_pointwise(rows, packed, bias, "none", [], "")
