"""oneDNN's float32 linear layer, for prediction. The default one, MKL's, is slow on AMD's CPUs."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

import torch
from torch import Tensor

_USUAL_ROWS = 256


@cache
def has_kernel() -> bool:
    try:
        result = prepacked(torch.ones(16, 64), torch.ones(16))(torch.ones(2, 64))
    except (AttributeError, RuntimeError):
        return False
    return bool((result == 65).all())


def prepacked(weight: Tensor, bias: Tensor) -> Callable[[Tensor], Tensor]:
    packed = torch.ops.mkldnn._reorder_linear_weight(weight, _USUAL_ROWS)
    return lambda rows: torch.ops.mkldnn._linear_pointwise(rows, packed, bias, "none", [], "")
